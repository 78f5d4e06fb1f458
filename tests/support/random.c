/* Seeded random numbers: SplitMix64. */
#include "support/random.h"

#include <stdio.h>
#include <stdlib.h>

uint64_t test_seed(uint64_t own)
{
    const char *text = getenv("DIPTYCH_TEST_SEED");
    uint64_t seed = own + (text ? strtoull(text, NULL, 10) : 0);
    printf("seed %llu\n", (unsigned long long)seed);
    fflush(stdout);
    return seed;
}

uint32_t random_bits(Random *random)
{
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random->state;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return (uint32_t)((bits ^ bits >> 31) >> 32);
}

int32_t random_int(Random *random, int32_t low, int32_t high)
{
    return (int32_t)(low + random_bits(random) % ((int64_t)high - low + 1));
}

double random_real(Random *random, double low, double high)
{
    return low + (high - low) * (random_bits(random) / 4294967296.0);
}

bool one_in(Random *random, int32_t chances)
{
    return random_int(random, 1, chances) == 1;
}
