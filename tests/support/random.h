/* Seeded random numbers, the same on every platform. */
#ifndef DIP_TESTS_SUPPORT_RANDOM_H
#define DIP_TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Random {
    uint64_t state;
} Random;

/* A property test's seed, which is printed: its own, or DIPTYCH_TEST_SEED added to it. */
uint64_t test_seed(uint64_t own);

uint32_t random_bits(Random *random);
/* From `low` to `high`, both included. */
int32_t random_int(Random *random, int32_t low, int32_t high);
double random_real(Random *random, double low, double high);
bool one_in(Random *random, int32_t chances);

#endif
