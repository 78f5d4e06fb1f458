/* Mip levels: which ones a shrunk frame is sampled from, and what their texels are.
 *
 * Levels belong to a frame, not to its texture, so that unpadded art does not bleed. The two axes
 * are halved separately, so that art which is squeezed one way stays sharp the other way. A level's
 * texel is the mean of an aligned block of the frame, and follows from the frame's texels alone. */
#ifndef DIP_CORE_RESOURCE_MIPMAP_H
#define DIP_CORE_RESOURCE_MIPMAP_H

#include "core/primitive/minification.h"

/* Down to this scale, one bilinear sample leaves no texel out by much, and stays the sharpest. */
#define LEAST_PLAIN_SCALE 0.75

/* How many texels of each axis one pixel spans. */
typedef struct MipFootprint {
    double u, v;
} MipFootprint;

/* `matrix` takes texels to pixels. It is the quick test that comes before all the rest. */
static inline bool matrix_minifies(Matrix matrix)
{
    double area = matrix_determinant(matrix) / LEAST_PLAIN_SCALE;
    return max_real(matrix.xy * matrix.xy + matrix.yy * matrix.yy,
                    matrix.xx * matrix.xx + matrix.yx * matrix.yx) > area * area;
}

/* Likewise. A matrix with no area gives a footprint that is not minified. */
static inline MipFootprint matrix_footprint(Matrix matrix)
{
    double area = fabs(matrix_determinant(matrix));
    if (area == 0)
        return (MipFootprint){0, 0};
    return (MipFootprint){sqrt(matrix.xy * matrix.xy + matrix.yy * matrix.yy) / area,
                          sqrt(matrix.xx * matrix.xx + matrix.yx * matrix.yx) / area};
}

/* Chooses the levels and their shares, or with `has_levels` false the box, for a frame of which
 * trimming kept `kept`, and gives the window within the frame. `quad_start`, `places` and `page`
 * are left to the caller. False if the frame is to be sampled plainly. */
bool dip_minification_choose(MipFootprint footprint, dip_size frame, Rect kept, bool has_levels,
                             Minification *minification, Rect *window);

/* How many texels from a pixel's centre a texel may lie and still change the pixel. */
dip_size dip_minification_reach(const Minification *minification);

/* One level of a window, and the texels that it is made from. */
typedef struct MipLevel {
    const Pixel *kept; /* The first of the window's texels that are stored. The rest are clear. */
    ptrdiff_t kept_stride;
    Rect kept_rect; /* Within the window. */
    dip_size window;
    int u_level, v_level;
    Pixel *texels;
    ptrdiff_t stride;
} MipLevel;

/* Brings up to date all of a level that a rectangle of the window affects, and returns the
 * texels that it wrote. */
Rect dip_mip_level_build(const MipLevel *level, Rect stale);

#endif
