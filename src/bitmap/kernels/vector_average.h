/* Vector kernels that shrink the backbuffer by area for presentation. Include it after an
 * instruction set's vector operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_AVERAGE_H
#define DIP_BITMAP_KERNELS_VECTOR_AVERAGE_H

#include "bitmap/kernels/vector_present.h"

/* The weighted sums of LANES pixels, with 32 bits to a channel. */
typedef struct AreaSums {
    Vector red, green, blue, alpha;
} AreaSums;

/* `pairs` is from pixels_pair_up(), and `weights` is as in AreaTaps. */
static ALWAYS_INLINE AreaSums weigh_pairs(WideVector pairs, Vector weights)
{
    return (AreaSums){numbers_dot((Vector)even_channels(pairs.low), weights),
                      numbers_dot((Vector)odd_channels(pairs.low), weights),
                      numbers_dot((Vector)even_channels(pairs.high), weights),
                      numbers_dot((Vector)odd_channels(pairs.high), weights)};
}

static ALWAYS_INLINE AreaSums add_sums(AreaSums a, AreaSums b)
{
    return (AreaSums){numbers_add(a.red, b.red), numbers_add(a.green, b.green),
                      numbers_add(a.blue, b.blue), numbers_add(a.alpha, b.alpha)};
}

static ALWAYS_INLINE Vector scale_sum(Vector sum, Vector scale)
{
    Vector half = vector_splat(1 << (AREA_SCALE_BITS - 1));
    return numbers_shift_right(numbers_add(numbers_multiply(sum, scale), half),
                               vector_splat(AREA_SCALE_BITS));
}

static ALWAYS_INLINE Vector sums_to_pixels(AreaSums sums, Vector scale)
{
    return pixels_pack(scale_sum(sums.red, scale), scale_sum(sums.green, scale),
                       scale_sum(sums.blue, scale), scale_sum(sums.alpha, scale));
}

/* The lower row may have no weight and lie past the last row, where a pixmap has a spare one. */
static ALWAYS_INLINE AreaSums weigh_rows(const Pixel *upper, ptrdiff_t stride, int32_t weights)
{
    prefetch_beyond(upper, PREFETCH_BYTES);
    prefetch_beyond(upper + stride, PREFETCH_BYTES);
    return weigh_pairs(pixels_pair_up(vector_load(upper), vector_load(upper + stride)),
                       vector_splat(weights));
}

static void average_rows(Pixel *out, const Pixel *top, ptrdiff_t stride, const AreaTaps *taps,
                         int32_t count)
{
    /* A copy, since the compiler must assume that `out` overlaps `taps`. */
    const AreaTaps own = *taps;
    Vector scale = vector_splat(*own.scale);
    int32_t first_weights = *own.weights;
    for (int32_t x = 0; x < count; x += LANES) {
        const Pixel *upper = top + x;
        AreaSums sums = weigh_rows(upper, stride, first_weights);
        for (const int32_t *pair = own.weights + own.stride; *pair; pair += own.stride) {
            upper += 2 * stride;
            sums = add_sums(sums, weigh_rows(upper, stride, *pair));
        }
        vector_store(out + x, sums_to_pixels(sums, scale));
    }
}

static void average_columns(Pixel *out, const Pixel *row, const AreaTaps *taps, int32_t count)
{
    const AreaTaps own = *taps;
    for (int32_t x = 0; x < count; x += LANES) {
        const uint32_t *firsts = (const uint32_t *)own.first + x;
        const Pixel *texels = row;
        AreaSums sums =
            weigh_pairs(neighbours_pair_up(texels, firsts), vector_load(own.weights + x));
        for (const int32_t *pair = own.weights + x + own.stride;
             vector_nonzero_lanes(vector_load(pair)); pair += own.stride) {
            texels += 2;
            sums =
                add_sums(sums, weigh_pairs(neighbours_pair_up(texels, firsts), vector_load(pair)));
        }
        vector_store(out + x, sums_to_pixels(sums, vector_load(own.scale + x)));
    }
}

#endif
