/* A filter pass sets each pixel of a rectangle from pixels of other render targets. Blurs, outlines
 * and the blend modes that GL lacks are made of these. This file defines what the numbers mean, and
 * every kernel and shader must give exactly that. The exception is FILTER_BLEND, which is worked in
 * floats, so that GL may differ by a level. */
#ifndef DIP_CORE_PRIMITIVE_FILTER_H
#define DIP_CORE_PRIMITIVE_FILTER_H

#include "core/base/geometry.h"
#include "core/base/pixel.h"

#include <diptych/material.h>

enum {
    MOST_CONVOLVED_RADIUS = 12,
    MOST_DILATED_RADIUS = 32,
    MOST_FILTER_WEIGHTS = 2 * MOST_DILATED_RADIUS + 2,
    FILTER_ONE = 256, /* A weight of one. */
    GAIN_ONE = 16
};

/* CSS's multiply, which unlike DIP_BLEND_MULTIPLY shows the source over a transparent backdrop. */
#define BLEND_CSS_MULTIPLY ((dip_blend)(DIP_BLEND_LUMINOSITY + 1))

/* Below, s(x, y) is the source's pixel for the output's pixel (x, y), and sums are by channel. */
typedef enum FilterKind {
    /* Along each of `axes`, output x is made from inputs 2x - 1 to 2x + 2, weighted 1, 3, 3, 1.
     * Along the other it is input x. The sum is rounded once, with halves going up. */
    FILTER_HALVE,
    /* Along the one of `axes`, (128 + the sum of weights[|i|] s(x + i)) >> 8, for i from -radius to
     * radius. The weights add up to FILTER_ONE, so a radius of zero is a copy. Each channel then
     * becomes min((channel * gain + GAIN_ONE / 2) / GAIN_ONE, 255). */
    FILTER_CONVOLVE,
    /* Every channel is the largest (128 + dilation_weight(i, j) times the alpha of s(x + i, y + j))
     * >> 8, for i and j from -radius to radius. */
    FILTER_DILATE,
    /* The source's colour mixed with the backdrop's by `blend`, with the source's alpha: in the
     * terms of W3C's Compositing and Blending, as (1 - ab) Cs + ab B(Cb, Cs), premultiplied and
     * rounded to nearest. Normal blending of that onto the backdrop completes the mode. */
    FILTER_BLEND
} FilterKind;

enum {
    AXIS_X = 1,
    AXIS_Y = 2
};

typedef struct FilterSource {
    uint32_t target; /* A render target's number. It is never the one that the pass writes. */
    Rect rect;       /* The part of it that may be read. It is not empty. */
    int32_t x, y;    /* These are added to an input's coordinates, to give the target's. */
    bool clamps;     /* Outside `rect` is its nearest pixel, and not transparency. */
    bool is_alpha;   /* Every channel is read as the pixel's alpha. */
} FilterSource;

typedef struct FilterPass {
    FilterKind kind;
    Rect rect; /* The pixels to write. It is not empty. The target's others may become anything. */
    FilterSource source;
    FilterSource backdrop; /* Only FILTER_BLEND has one. */
    dip_blend blend;
    uint32_t axes;
    int32_t radius;
    int32_t gain;        /* From GAIN_ONE to 16 times that. */
    int32_t solid_reach; /* For a dilation: the largest square of a distance with full weight. */
    uint16_t weights[MOST_FILTER_WEIGHTS];
} FilterPass;

static inline uint32_t dilation_weight(const FilterPass *pass, int32_t i, int32_t j)
{
    int32_t beyond = i * i + j * j - pass->solid_reach;
    if (beyond <= 0)
        return FILTER_ONE;
    return beyond <= MOST_FILTER_WEIGHTS ? pass->weights[beyond - 1] : 0;
}

#endif
