/* The vector operations for every instruction set with vectors of 128 bits, in the compiler's own
 * vector types. vector_avx2.h and vector_avx.h say what each does. An instruction set's kernels
 * define the few that are only declared here. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_128_H
#define DIP_BITMAP_KERNELS_VECTOR_128_H

#define LANE_COUNT 4

#include "core/base/lanes.h"
#include "core/primitive/minification.h"

#include <string.h>

enum {
    LANES = LANE_COUNT
};

typedef uint32_t Vector __attribute__((vector_size(16)));
typedef int32_t SignedVector __attribute__((vector_size(16)));
typedef uint16_t WordVector __attribute__((vector_size(16)));

/* LANES pixels with 16 bits to a channel: red and blue in `low`, green and alpha in `high`. Each
 * pixel stays in its lane, so neither widening nor narrowing needs a shuffle. */
typedef struct WideVector {
    Vector low, high;
} WideVector;

static ALWAYS_INLINE Vector pixels_add_saturated(Vector a, Vector b);
static ALWAYS_INLINE Vector numbers_clamp(Vector v, Vector high);
static ALWAYS_INLINE Vector texels_from_window(const Pixel *window, Vector offsets);
static ALWAYS_INLINE uint32_t vector_nonzero_lanes(Vector v);
static ALWAYS_INLINE void vector_store_words(void *memory, Vector v);
/* Returns divide_255() of each product. */
static ALWAYS_INLINE WordVector scale_words(WordVector a, WordVector b);
/* For each lane, the sum of the products of its two signed words. */
static ALWAYS_INLINE Vector words_dot(WordVector a, WordVector b);
/* Signed words times weights, over WEIGHT_ONE, with halves rounded up. */
static ALWAYS_INLINE WordVector words_weigh(WordVector signed_words, WordVector weights);

static ALWAYS_INLINE Vector vector_load(const void *memory)
{
    Vector v;
    memcpy(&v, memory, sizeof v);
    return v;
}

static ALWAYS_INLINE void vector_store(void *memory, Vector v)
{
    memcpy(memory, &v, sizeof v);
}

static ALWAYS_INLINE Vector vector_splat(int32_t value)
{
    return (Vector)(SignedVector){value, value, value, value};
}

static ALWAYS_INLINE Vector vector_lane_numbers(void)
{
    return (Vector){0, 1, 2, 3};
}

static ALWAYS_INLINE int32_t vector_first(Vector v)
{
    return (int32_t)v[0];
}

static ALWAYS_INLINE Vector vector_or(Vector a, Vector b)
{
    return a | b;
}

static ALWAYS_INLINE Vector vector_and(Vector a, Vector b)
{
    return a & b;
}

static ALWAYS_INLINE Vector vector_not(Vector v)
{
    return ~v;
}

static ALWAYS_INLINE Vector vector_first_lanes(int32_t count)
{
    return (Vector)((SignedVector)vector_splat(count) > (SignedVector)vector_lane_numbers());
}

static ALWAYS_INLINE uint32_t vector_or_lanes(Vector v)
{
    return v[0] | v[1] | v[2] | v[3];
}

static ALWAYS_INLINE void vector_store_first(Pixel *memory, Vector v, Vector old, int32_t count)
{
    Vector wanted = vector_first_lanes(count);
    vector_store(memory, (v & wanted) | (old & ~wanted));
}

/* ---- Numbers ---- */

static ALWAYS_INLINE Vector numbers_add(Vector a, Vector b)
{
    return a + b;
}

static ALWAYS_INLINE Vector numbers_multiply(Vector a, Vector b)
{
    return a * b;
}

static ALWAYS_INLINE Vector numbers_multiply_small(Vector a, Vector b)
{
    return words_dot((WordVector)a, (WordVector)b);
}

static ALWAYS_INLINE Vector numbers_shift_right(Vector v, Vector bits)
{
    return v >> bits[0];
}

static ALWAYS_INLINE Vector numbers_shift_left(Vector v, Vector bits)
{
    return v << bits[0];
}

static ALWAYS_INLINE Vector numbers_swap_bytes(Vector v)
{
    return (v >> 8 & 255) | (v & 255) << 8;
}

static ALWAYS_INLINE Vector taps_texels(Vector taps)
{
    return taps >> WEIGHT_BITS;
}

/* ---- Pixels ---- */

static ALWAYS_INLINE Vector pixels_pack(Vector r, Vector g, Vector b, Vector a)
{
    return r | g << 8 | b << 16 | a << 24;
}

/* Repeats the low word of each lane in its high one, which is zero. */
static ALWAYS_INLINE WordVector spread_words(Vector v)
{
    return (WordVector)(v | v << 16);
}

static ALWAYS_INLINE WordVector even_channels(Vector v)
{
    return (WordVector)v & 255;
}

static ALWAYS_INLINE WordVector odd_channels(Vector v)
{
    return (WordVector)v >> 8;
}

static ALWAYS_INLINE Vector join_channels(WordVector even, WordVector odd)
{
    return (Vector)(even | odd << 8);
}

static ALWAYS_INLINE Vector pixels_alpha(Vector v)
{
    return join_channels(spread_words(v >> 24), spread_words(v >> 24));
}

static ALWAYS_INLINE Vector pixels_swap_red_and_blue(Vector v)
{
    Vector even = (Vector)even_channels(v);
    return (v ^ even) | even >> 16 | even << 16;
}

static ALWAYS_INLINE Vector pixels_multiply(Vector a, Vector b)
{
    return join_channels(scale_words(even_channels(a), even_channels(b)),
                         scale_words(odd_channels(a), odd_channels(b)));
}

static ALWAYS_INLINE Vector pixels_scale(Vector v, Vector levels)
{
    return join_channels(scale_words(even_channels(v), spread_words(levels)),
                         scale_words(odd_channels(v), spread_words(levels)));
}

static ALWAYS_INLINE WordVector splat_two_words(int16_t first, int16_t second)
{
    return (WordVector)vector_splat((int32_t)((uint16_t)first | (uint32_t)(uint16_t)second << 16));
}

static ALWAYS_INLINE Vector pixels_weigh(Vector v, const int16_t weights[4])
{
    return words_dot(even_channels(v), splat_two_words(weights[0], weights[2])) +
           words_dot(odd_channels(v), splat_two_words(weights[1], weights[3]));
}

static ALWAYS_INLINE Vector pixels_behind(Vector source, Vector target)
{
    WordVector clear = spread_words(~source >> 24);
    return join_channels(scale_words(even_channels(target), clear),
                         scale_words(odd_channels(target), clear));
}

/* ---- Weighted sums of pixels ---- */

static ALWAYS_INLINE WideVector shares_start(void)
{
    Vector half = (Vector)splat_two_words(SHARE_ONE / 2, SHARE_ONE / 2);
    return (WideVector){half, half};
}

static ALWAYS_INLINE WideVector shares_add(WideVector sum, Vector pixels, uint32_t share)
{
    return (WideVector){(Vector)((WordVector)sum.low + even_channels(pixels) * (uint16_t)share),
                        (Vector)((WordVector)sum.high + odd_channels(pixels) * (uint16_t)share)};
}

static ALWAYS_INLINE Vector shares_end(WideVector sum)
{
    return join_channels(odd_channels(sum.low), odd_channels(sum.high));
}

/* ---- Fetching texels ---- */

static ALWAYS_INLINE Vector texels_gather(const Pixel *texels, Vector offsets)
{
    return (Vector){texels[offsets[0]], texels[offsets[1]], texels[offsets[2]], texels[offsets[3]]};
}

static ALWAYS_INLINE Vector texels_from_two_windows(const Pixel *window, Vector offsets)
{
    return texels_gather(window, offsets & (2 * LANES - 1));
}

/* Pairs have the texels in `low`, and their right neighbours in `high`. */
static ALWAYS_INLINE WideVector pairs_of(Vector left, Vector right)
{
    return (WideVector){left, right};
}

static ALWAYS_INLINE WideVector pairs_from_window(const Pixel *window, Vector offsets)
{
    return pairs_of(texels_from_window(window, offsets), texels_from_window(window + 1, offsets));
}

static ALWAYS_INLINE Vector load_two_pairs(const Pixel *texels, const uint32_t *offsets)
{
    typedef uint64_t Pairs __attribute__((vector_size(16)));
    uint64_t first = 0;
    uint64_t second = 0;
    memcpy(&first, texels + offsets[0], sizeof first);
    memcpy(&second, texels + offsets[1], sizeof second);
    return (Vector)(Pairs){first, second};
}

static ALWAYS_INLINE WideVector pairs_gather(const Pixel *texels, const uint32_t offsets[LANES])
{
    Vector front = load_two_pairs(texels, offsets);
    Vector back = load_two_pairs(texels, offsets + 2);
    return (WideVector){{front[0], front[2], back[0], back[2]},
                        {front[1], front[3], back[1], back[3]}};
}

/* ---- bilinear(), in two steps ---- */

/* Returns the texels' weights in `low`, and their right neighbours' weights in `high`. */
static ALWAYS_INLINE WideVector column_weights(Vector taps)
{
    WordVector right = spread_words(taps & (WEIGHT_ONE - 1));
    return (WideVector){(Vector)(WEIGHT_ONE - right), (Vector)right};
}

static ALWAYS_INLINE WideVector row_weights(Vector taps)
{
    Vector lower = (Vector)spread_words(taps & (WEIGHT_ONE - 1));
    return (WideVector){lower, lower};
}

static ALWAYS_INLINE WideVector pairs_mix(WideVector pairs, WideVector weights)
{
    WordVector left = (WordVector)weights.low;
    WordVector right = (WordVector)weights.high;
    return (WideVector){
        (Vector)(even_channels(pairs.low) * left + even_channels(pairs.high) * right),
        (Vector)(odd_channels(pairs.low) * left + odd_channels(pairs.high) * right)};
}

/* words_weigh() supplies the odd 64 of BILINEAR_ROUNDING. */
static ALWAYS_INLINE WordVector mix_words(Vector above, Vector below, Vector weights)
{
    WordVector toward_below =
        words_weigh((WordVector)below - (WordVector)above, (WordVector)weights);
    return ((WordVector)above + WEIGHT_ONE / 2 + toward_below) >> WEIGHT_BITS;
}

static ALWAYS_INLINE Vector rows_mix(WideVector above, WideVector below, WideVector weights)
{
    return join_channels(mix_words(above.low, below.low, weights.low),
                         mix_words(above.high, below.high, weights.high));
}

/* ---- Averaging by area ---- */

static ALWAYS_INLINE Vector numbers_dot(Vector a, Vector b)
{
    return words_dot((WordVector)a, (WordVector)b);
}

static ALWAYS_INLINE WideVector pixels_pair_up(Vector first, Vector second)
{
    return (WideVector){(first & 0xffff) | second << 16, first >> 16 | (second & 0xffff0000)};
}

static ALWAYS_INLINE WideVector neighbours_pair_up(const Pixel *texels, const uint32_t *offsets)
{
    WideVector pairs = pairs_gather(texels, offsets);
    return pixels_pair_up(pairs.low, pairs.high);
}

#endif
