/* The vector operations that the vector kernels are written in, for AVX2. A vector is LANES pixels,
 * or as many signed 32-bit numbers. */
#ifndef DIP_BITMAP_VECTOR_AVX2_H
#define DIP_BITMAP_VECTOR_AVX2_H

#include "core/base/compiler.h"
#include "core/render/quad.h"

#include <immintrin.h>

enum {
    LANES = 8
};

typedef __m256i Vector;

/* LANES pixels with 16 bits to a channel. */
typedef struct WideVector {
    Vector low, high;
} WideVector;

#define SAME_IN_BOTH_HALVES(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

static ALWAYS_INLINE Vector vector_load(const void *memory)
{
    return _mm256_loadu_si256(memory);
}

static ALWAYS_INLINE void vector_store(void *memory, Vector v)
{
    _mm256_storeu_si256(memory, v);
}

static ALWAYS_INLINE Vector vector_splat(int32_t value)
{
    return _mm256_set1_epi32(value);
}

static ALWAYS_INLINE Vector vector_lane_numbers(void)
{
    return _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
}

static ALWAYS_INLINE int32_t vector_first(Vector v)
{
    return _mm256_cvtsi256_si32(v);
}

static ALWAYS_INLINE Vector vector_or(Vector a, Vector b)
{
    return _mm256_or_si256(a, b);
}

static ALWAYS_INLINE Vector vector_not(Vector v)
{
    return _mm256_xor_si256(v, vector_splat(-1));
}

/* The first `count` lanes of a, and the rest of b. */
static ALWAYS_INLINE Vector vector_join(Vector a, Vector b, int32_t count)
{
    return _mm256_blendv_epi8(b, a, _mm256_cmpgt_epi32(vector_splat(count), vector_lane_numbers()));
}

/* ---- Numbers. They wrap. ---- */

static ALWAYS_INLINE Vector numbers_add(Vector a, Vector b)
{
    return _mm256_add_epi32(a, b);
}

static ALWAYS_INLINE Vector numbers_multiply(Vector a, Vector b)
{
    return _mm256_mullo_epi32(a, b);
}

/* Both from 0 to 32767. */
static ALWAYS_INLINE Vector numbers_multiply_small(Vector a, Vector b)
{
    return _mm256_madd_epi16(a, b);
}

static ALWAYS_INLINE Vector numbers_clamp(Vector v, Vector high)
{
    return _mm256_min_epi32(_mm256_max_epi32(v, _mm256_setzero_si256()), high);
}

/* `v` is not negative, and every lane of `bits` is the same. */
static ALWAYS_INLINE Vector numbers_shift_right(Vector v, Vector bits)
{
    return _mm256_srlv_epi32(v, bits);
}

static ALWAYS_INLINE Vector taps_texels(Vector taps)
{
    return _mm256_srli_epi32(taps, WEIGHT_BITS);
}

/* ---- Pixels ---- */

/* From four channels, each from 0 to 255. */
static ALWAYS_INLINE Vector pixels_pack(Vector r, Vector g, Vector b, Vector a)
{
    return vector_or(vector_or(r, _mm256_slli_epi32(g, 8)),
                     vector_or(_mm256_slli_epi32(b, 16), _mm256_slli_epi32(a, 24)));
}

static ALWAYS_INLINE Vector pixels_add_saturated(Vector a, Vector b)
{
    return _mm256_adds_epu8(a, b);
}

/* Each pixel's alpha, in all four of its channels. */
static ALWAYS_INLINE Vector pixels_alpha(Vector v)
{
    return _mm256_shuffle_epi8(
        v, SAME_IN_BOTH_HALVES(3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15));
}

static ALWAYS_INLINE Vector pixels_swap_red_and_blue(Vector v)
{
    return _mm256_shuffle_epi8(
        v, SAME_IN_BOTH_HALVES(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15));
}

/* divide_255() of each product of 16-bit lanes. */
static ALWAYS_INLINE Vector scale_words(Vector a, Vector b)
{
    Vector biased = _mm256_add_epi16(_mm256_mullo_epi16(a, b), _mm256_set1_epi16(128));
    return _mm256_mulhi_epu16(biased, _mm256_set1_epi16(257));
}

static ALWAYS_INLINE Vector even_channels(Vector v)
{
    return _mm256_and_si256(v, _mm256_set1_epi16(255));
}

static ALWAYS_INLINE Vector odd_channels(Vector v)
{
    return _mm256_srli_epi16(v, 8);
}

static ALWAYS_INLINE Vector scale_channels(Vector v, Vector even_factors, Vector odd_factors)
{
    return vector_or(scale_words(even_channels(v), even_factors),
                     _mm256_slli_epi16(scale_words(odd_channels(v), odd_factors), 8));
}

/* divide_255(a * b), channel by channel. */
static ALWAYS_INLINE Vector pixels_multiply(Vector a, Vector b)
{
    return scale_channels(a, even_channels(b), odd_channels(b));
}

/* For each pixel, the sum of its channels times these weights. */
static ALWAYS_INLINE Vector pixels_weigh(Vector v, const int16_t weights[4])
{
    Vector even =
        _mm256_unpacklo_epi16(_mm256_set1_epi16(weights[0]), _mm256_set1_epi16(weights[2]));
    Vector odd =
        _mm256_unpacklo_epi16(_mm256_set1_epi16(weights[1]), _mm256_set1_epi16(weights[3]));
    return numbers_add(_mm256_madd_epi16(even_channels(v), even),
                       _mm256_madd_epi16(odd_channels(v), odd));
}

/* divide_255(target * (255 - the source's alpha)). */
static ALWAYS_INLINE Vector pixels_behind(Vector source, Vector target)
{
    Vector clear =
        _mm256_shuffle_epi8(vector_not(source), SAME_IN_BOTH_HALVES(3, -1, 3, -1, 7, -1, 7, -1, 11,
                                                                    -1, 11, -1, 15, -1, 15, -1));
    return scale_channels(target, clear, clear);
}

/* ---- Fetching texels ---- */

static ALWAYS_INLINE Vector texels_gather(const Pixel *texels, Vector offsets)
{
    return _mm256_i32gather_epi32((const int *)texels, offsets, sizeof(Pixel));
}

/* The same, for offsets from 0 to LANES - 1. Others give some texel of the window. */
static ALWAYS_INLINE Vector texels_from_window(const Pixel *window, Vector offsets)
{
    return _mm256_permutevar8x32_epi32(vector_load(window), offsets);
}

/* Pairs are texels with their right neighbours, laid out for pairs_mix(): channel beside channel,
 * less 128 since one side of the multiply is signed. */
static ALWAYS_INLINE WideVector pairs_from_window(const Pixel *window, Vector offsets)
{
    Vector bias = _mm256_set1_epi8(-128);
    Vector left = _mm256_xor_si256(texels_from_window(window, offsets), bias);
    Vector right = _mm256_xor_si256(texels_from_window(window + 1, offsets), bias);
    return (WideVector){_mm256_unpacklo_epi8(left, right), _mm256_unpackhi_epi8(left, right)};
}

static ALWAYS_INLINE Vector load_pair(const Pixel *texels)
{
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const void *)texels));
}

/* The pairs at offsets 0, 1, 4 and 5. Plain loads are faster than the gather instruction. */
static ALWAYS_INLINE Vector gather_four_pairs(const Pixel *texels, const uint32_t *offsets)
{
    Vector front =
        _mm256_blend_epi32(load_pair(texels + offsets[0]), load_pair(texels + offsets[1]), 0xcc);
    Vector back =
        _mm256_blend_epi32(load_pair(texels + offsets[4]), load_pair(texels + offsets[5]), 0xcc);
    Vector interleaved = _mm256_shuffle_epi8(
        _mm256_blend_epi32(front, back, 0xf0),
        SAME_IN_BOTH_HALVES(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15));
    return _mm256_xor_si256(interleaved, _mm256_set1_epi8(-128));
}

static ALWAYS_INLINE WideVector pairs_gather(const Pixel *texels, const uint32_t offsets[LANES])
{
    return (WideVector){gather_four_pairs(texels, offsets), gather_four_pairs(texels, offsets + 2)};
}

/* ---- bilinear(), in two steps ---- */

/* Repeats the low 16 bits of each lane for the four channels of its pixel. */
static ALWAYS_INLINE WideVector spread_words(Vector v)
{
    Vector low = SAME_IN_BOTH_HALVES(0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5);
    Vector high = SAME_IN_BOTH_HALVES(8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13);
    return (WideVector){_mm256_shuffle_epi8(v, low), _mm256_shuffle_epi8(v, high)};
}

static ALWAYS_INLINE WideVector column_weights(Vector taps)
{
    Vector right = _mm256_and_si256(taps, vector_splat(WEIGHT_ONE - 1));
    Vector left = _mm256_sub_epi32(vector_splat(WEIGHT_ONE), right);
    return spread_words(vector_or(left, _mm256_slli_epi32(right, 8)));
}

static ALWAYS_INLINE WideVector row_weights(Vector taps)
{
    Vector lower = _mm256_and_si256(taps, vector_splat(WEIGHT_ONE - 1));
    return spread_words(_mm256_slli_epi32(lower, 15 - WEIGHT_BITS));
}

static ALWAYS_INLINE WideVector pairs_mix(WideVector pairs, WideVector weights)
{
    return (WideVector){_mm256_maddubs_epi16(weights.low, pairs.low),
                        _mm256_maddubs_epi16(weights.high, pairs.high)};
}

/* The rounding multiply supplies the odd 64 of BILINEAR_ROUNDING, and `restore` the rest of it
 * along with the 128 that each texel was short. */
static ALWAYS_INLINE Vector mix_words(Vector above, Vector below, Vector weights)
{
    Vector restore = _mm256_set1_epi16(128 * WEIGHT_ONE + WEIGHT_ONE / 2);
    Vector toward_below = _mm256_mulhrs_epi16(_mm256_sub_epi16(below, above), weights);
    return _mm256_srli_epi16(_mm256_add_epi16(_mm256_add_epi16(above, restore), toward_below),
                             WEIGHT_BITS);
}

static ALWAYS_INLINE Vector rows_mix(WideVector above, WideVector below, WideVector weights)
{
    return _mm256_packus_epi16(mix_words(above.low, below.low, weights.low),
                               mix_words(above.high, below.high, weights.high));
}

#endif
