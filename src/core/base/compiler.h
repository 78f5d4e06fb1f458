/* The few things that C11 leaves to the compiler. */
#ifndef DIP_CORE_BASE_COMPILER_H
#define DIP_CORE_BASE_COMPILER_H

#include <stdint.h>

/* For inner loops that are specialised by calling them with constant arguments. */
#define ALWAYS_INLINE inline __attribute__((always_inline))

/* `bits` must not be zero, here and in lowest_bit(). */
static inline int highest_bit(uint64_t bits)
{
    return 63 - __builtin_clzll(bits);
}

static inline int lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

static inline int count_bits(uint64_t bits)
{
    return __builtin_popcountll(bits);
}

#endif
