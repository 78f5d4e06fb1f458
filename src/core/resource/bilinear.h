/* The bilinear filter, in integers. Every kernel and shader must give exactly what it gives. */
#ifndef DIP_CORE_RESOURCE_BILINEAR_H
#define DIP_CORE_RESOURCE_BILINEAR_H

#include "core/resource/pixmap.h"

enum {
    FINE_BITS = 8, /* The fraction bits of a fine coordinate, which a float holds exactly. */
    FINE_ONE = 1 << FINE_BITS,
    WEIGHT_BITS = 7,
    WEIGHT_ONE = 1 << WEIGHT_BITS,
    /* The rounding term is half of the weights' product, and 64 more. That is 1/256 of a level too
     * much, but it is what a 16-bit rounding multiply adds, so vector kernels can be exact without
     * widening. */
    BILINEAR_ROUNDING = (1 << (2 * WEIGHT_BITS - 1)) + 64
};

/* Mixes texels[0] and [1] with the two below them. */
static inline Pixel bilinear(const Pixel *texels, ptrdiff_t stride, uint32_t right, uint32_t lower)
{
    Pixel mixed = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t above = pixel_channel(texels[0], i) * (WEIGHT_ONE - right) +
                         pixel_channel(texels[1], i) * right;
        uint32_t below = pixel_channel(texels[stride], i) * (WEIGHT_ONE - right) +
                         pixel_channel(texels[stride + 1], i) * right;
        uint32_t sum = above * (WEIGHT_ONE - lower) + below * lower;
        mixed |= (sum + BILINEAR_ROUNDING) >> 2 * WEIGHT_BITS << 8 * i;
    }
    return mixed;
}

#endif
