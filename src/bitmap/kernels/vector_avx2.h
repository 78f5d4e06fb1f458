/* The vector operations that the vector kernels are written in, for AVX2. A vector is LANES pixels,
 * or as many signed 32-bit numbers. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_AVX2_H
#define DIP_BITMAP_KERNELS_VECTOR_AVX2_H

#define LANE_COUNT 8

#include "core/base/lanes.h"
#include "core/primitive/minification.h"

#include <immintrin.h>

enum {
    LANES = LANE_COUNT
};

typedef __m256i Vector;

#define AVX(operation) _mm256_##operation
#define AVX_WHOLE(operation) _mm256_##operation##_si256
#define IN_EACH_BLOCK(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

static ALWAYS_INLINE Vector vector_lane_numbers(void)
{
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}

static ALWAYS_INLINE int32_t vector_first(Vector v)
{
    return _mm256_cvtsi256_si32(v);
}

/* All ones in the first `count` lanes, which may be more than all, and zero in the rest. */
static ALWAYS_INLINE Vector vector_first_lanes(int32_t count)
{
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(count), vector_lane_numbers());
}

/* Returns a bit for each lane that is not zero. */
static ALWAYS_INLINE uint32_t vector_nonzero_lanes(Vector v)
{
    Vector zero = _mm256_cmpeq_epi32(v, _mm256_setzero_si256());
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(zero)) ^ 0xff;
}

/* The bits that are set in any lane. */
static ALWAYS_INLINE uint32_t vector_or_lanes(Vector v)
{
    __m128i four = _mm_or_si128(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
    uint64_t two = (uint64_t)(_mm_cvtsi128_si64(four) | _mm_extract_epi64(four, 1));
    return (uint32_t)(two | two >> 32);
}

/* Stores the first `count` lanes. `old` is what the memory holds. */
static ALWAYS_INLINE void vector_store_first(Pixel *memory, Vector v, Vector old, int32_t count)
{
    _mm256_storeu_si256((void *)memory, _mm256_blendv_epi8(old, v, vector_first_lanes(count)));
}

/* Stores the low 16 bits of each lane, whose other bits are zero. */
static ALWAYS_INLINE void vector_store_words(void *memory, Vector v)
{
    _mm_storeu_si128(memory,
                     _mm_packus_epi32(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1)));
}

static ALWAYS_INLINE Vector texels_gather(const Pixel *texels, Vector offsets)
{
    return _mm256_i32gather_epi32((const int *)texels, offsets, sizeof(Pixel));
}

/* Like texels_gather(), for offsets below LANES. Other offsets give some texel of the window. */
static ALWAYS_INLINE Vector texels_from_window(const Pixel *window, Vector offsets)
{
    return _mm256_permutevar8x32_epi32(_mm256_loadu_si256((const void *)window), offsets);
}

/* Like texels_gather(), for offsets below 2 * LANES. */
static ALWAYS_INLINE Vector texels_from_two_windows(const Pixel *window, Vector offsets)
{
    return _mm256_blendv_epi8(texels_from_window(window, offsets),
                              texels_from_window(window + LANES, offsets),
                              _mm256_cmpgt_epi32(offsets, _mm256_set1_epi32(LANES - 1)));
}

static ALWAYS_INLINE Vector load_pair(const Pixel *texels)
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)texels));
}

/* Loads the pairs at the first two of every four offsets. Plain loads beat the gather
 * instruction. */
static ALWAYS_INLINE Vector load_pairs(const Pixel *texels, const uint32_t *offsets)
{
    Vector front =
        _mm256_blend_epi32(load_pair(texels + offsets[0]), load_pair(texels + offsets[1]), 0xcc);
    Vector back =
        _mm256_blend_epi32(load_pair(texels + offsets[4]), load_pair(texels + offsets[5]), 0xcc);
    return _mm256_blend_epi32(front, back, 0xf0);
}

#include "bitmap/kernels/vector_avx.h"

#endif
