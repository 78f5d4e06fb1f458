/* The vector operations for AVX-512. vector_avx2.h says what each does. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_AVX512_H
#define DIP_BITMAP_KERNELS_VECTOR_AVX512_H

#define LANE_COUNT 16

#include "core/base/lanes.h"
#include "core/primitive/minification.h"

#include <immintrin.h>

enum {
    LANES = LANE_COUNT
};

typedef __m512i Vector;

#define AVX(operation) _mm512_##operation
#define AVX_WHOLE(operation) _mm512_##operation##_si512
#define IN_EACH_BLOCK(...) _mm512_broadcast_i32x4(_mm_setr_epi8(__VA_ARGS__))

static ALWAYS_INLINE Vector vector_lane_numbers(void)
{
    return _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
}

static ALWAYS_INLINE int32_t vector_first(Vector v)
{
    return _mm_cvtsi128_si32(_mm512_castsi512_si128(v));
}

static ALWAYS_INLINE __mmask16 first_lanes(int32_t count)
{
    return _mm512_cmpgt_epi32_mask(_mm512_set1_epi32(count), vector_lane_numbers());
}

static ALWAYS_INLINE Vector vector_first_lanes(int32_t count)
{
    return _mm512_maskz_set1_epi32(first_lanes(count), -1);
}

static ALWAYS_INLINE uint32_t vector_nonzero_lanes(Vector v)
{
    return _mm512_test_epi32_mask(v, v);
}

static ALWAYS_INLINE uint32_t vector_or_lanes(Vector v)
{
    return (uint32_t)_mm512_reduce_or_epi32(v);
}

static ALWAYS_INLINE void vector_store_first(Pixel *memory, Vector v, Vector old, int32_t count)
{
    (void)old;
    _mm512_mask_storeu_epi32(memory, first_lanes(count), v);
}

static ALWAYS_INLINE void vector_store_words(void *memory, Vector v)
{
    _mm256_storeu_si256(memory, _mm512_cvtepi32_epi16(v));
}

static ALWAYS_INLINE Vector texels_from_window(const Pixel *window, Vector offsets)
{
    return _mm512_permutexvar_epi32(offsets, _mm512_loadu_si512(window));
}

static ALWAYS_INLINE Vector texels_from_two_windows(const Pixel *window, Vector offsets)
{
    return _mm512_permutex2var_epi32(_mm512_loadu_si512(window), offsets,
                                     _mm512_loadu_si512(window + LANES));
}

static ALWAYS_INLINE Vector texels_gather(const Pixel *texels, Vector offsets)
{
    uint32_t places[LANES];
    _mm512_storeu_si512(places, offsets);
    Vector gathered = _mm512_setzero_si512();
#pragma GCC unroll 16
    for (int i = 0; i < LANES; i++)
        gathered = _mm512_mask_broadcastd_epi32(gathered, (__mmask16)(1U << i),
                                                _mm_cvtsi32_si128((int)texels[places[i]]));
    return gathered;
}

static ALWAYS_INLINE __m256i load_pair(const Pixel *texels)
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)texels));
}

static ALWAYS_INLINE __m256i load_four_pairs(const Pixel *texels, const uint32_t *offsets)
{
    __m256i front =
        _mm256_blend_epi32(load_pair(texels + offsets[0]), load_pair(texels + offsets[1]), 0xcc);
    __m256i back =
        _mm256_blend_epi32(load_pair(texels + offsets[4]), load_pair(texels + offsets[5]), 0xcc);
    return _mm256_blend_epi32(front, back, 0xf0);
}

static ALWAYS_INLINE Vector load_pairs(const Pixel *texels, const uint32_t *offsets)
{
    return _mm512_inserti64x4(_mm512_castsi256_si512(load_four_pairs(texels, offsets)),
                              load_four_pairs(texels, offsets + LANES / 2), 1);
}

#include "bitmap/kernels/vector_avx.h"

#endif
