/* The few things that C11 leaves to the compiler. */
#ifndef DIP_CORE_BASE_COMPILER_H
#define DIP_CORE_BASE_COMPILER_H

#include <stdint.h>

/* For inner loops that are specialised by calling them with constant arguments. With no optimiser
 * to cut the copies down, a kernel would have more locals than WebAssembly allows. */
#ifdef __OPTIMIZE__
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE inline
#endif

#define NEVER_INLINE __attribute__((noinline))

enum {
    LINE_BYTES = 64 /* The size of a cache line. */
};

static inline void prefetch(const void *memory)
{
    __builtin_prefetch(memory);
}

/* Prefetches `bytes` beyond a pointer. The address need not lie within any object. */
static inline void prefetch_beyond(const void *memory, uintptr_t bytes)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved out of its object. */
    __builtin_prefetch((const void *)((uintptr_t)memory + bytes));
}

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
