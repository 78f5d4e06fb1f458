/* A 64-bit hash, for telling one frame's content from the last's. It is never written to a file. */
#ifndef DIP_CORE_BASE_HASH_H
#define DIP_CORE_BASE_HASH_H

#include <stdint.h>
#include <string.h>

/* Adds something that is already a hash. The order of additions matters. */
static inline uint64_t hash_join(uint64_t hash, uint64_t other)
{
    return ((hash << 27 | hash >> 37) + 1 + other) * 0x9e3779b97f4a7c15U;
}

/* Each word is scrambled by itself first, so that a change in one cannot undo a change in the next,
 * and so that the processor can work on several at once. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return hash_join(hash, word ^ word >> 31);
}

/* Returns a number from 0 up to, but not including, 1. Without a last scrambling, two hashes that
 * end in the same word would give numbers that differ by a constant. */
static inline float hash_fraction(uint64_t hash)
{
    return (float)(hash_word(0, hash) >> 40) / (1 << 24);
}

/* The bytes must hold no padding. */
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, bytes = (const char *)bytes + sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_word(hash, word);
    }
    if (size == 0)
        return hash;
    memcpy(&word, bytes, size);
    return hash_word(hash, word);
}

#endif
