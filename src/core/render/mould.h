/* A mould: all of the mapping of a small, unturned stamp that does not depend on where it is.
 * Stamps of one size and scale share one, and each then takes only a few operations to cast. */
#ifndef DIP_CORE_RENDER_MOULD_H
#define DIP_CORE_RENDER_MOULD_H

#include "core/base/compiler.h"
#include "core/render/quad.h"

#include <diptych/sprite.h>
#include <string.h>

/* Places are kept in pixels with 32 fraction bits. A double that is near FINE_BIAS has just those
 * at the end of its mantissa, so adding that does the converting. A place that is too far away for
 * it to work still comes out far from any surface. */
#define FINE_PIXEL (UINT64_C(1) << 32)
#define FINE_BIAS 0x1.8p20

typedef struct MouldAxis {
    /* From the biased corner to a place whose whole part is the first pixel that is covered. */
    uint64_t to_first;
    uint64_t length;
    int64_t at_edge; /* The coordinate where the stamp begins, with 32 more bits that round it. */
    int32_t step;
    uint16_t texels;
    uint8_t shift;
} MouldAxis;

/* All zero, it is for no stamp. */
typedef struct Mould {
    MouldAxis x, y;
    dip_point scale;
    dip_flip flip;
    bool is_unscaled, is_nearest;
} Mould;

static ALWAYS_INLINE uint64_t biased_fine(double pixels)
{
    uint64_t bits = 0;
    pixels += FINE_BIAS;
    memcpy(&bits, &pixels, sizeof bits);
    return bits;
}

static ALWAYS_INLINE int32_t whole_part(uint64_t fine)
{
    return (int32_t)(fine >> 32);
}

/* For an unturned stamp. False, and the mould is as it was, if it is too large or too small. */
bool dip_mould_make(Mould *mould, dip_point scale, dip_size frame, dip_flip flip, bool is_nearest);

/* Makes it a stamp's mould, unless it is that already. False if the stamp is not of a kind that has
 * one. The surface must not be multisampled. */
static ALWAYS_INLINE bool mould_adapt(Mould *mould, Matrix matrix, dip_size frame, dip_flip flip,
                                      dip_sampler sampler)
{
    dip_point scale = {matrix.xx, matrix.yy};
    bool is_nearest = sampler == DIP_SAMPLER_NEAREST;
    if (matrix.xy != 0 || matrix.yx != 0 || size_is_empty(frame))
        return false;
    return (point_equal(mould->scale, scale) && mould->x.texels == frame.width &&
            mould->y.texels == frame.height && mould->flip == flip &&
            mould->is_nearest == is_nearest) ||
           dip_mould_make(mould, scale, frame, flip, is_nearest);
}

/* From the stamp's edge to the centre of its first pixel. */
static ALWAYS_INLINE uint32_t first_centre(uint64_t place)
{
    return ~(uint32_t)place;
}

/* The coordinate `skipped` pixels after the first, by whole steps so that no clip can change it. */
static ALWAYS_INLINE int32_t cast_coordinate(const MouldAxis *axis, uint64_t place, int32_t skipped)
{
    int64_t first = axis->at_edge + (int64_t)first_centre(place) * axis->step;
    return quad_step(whole_part((uint64_t)first), axis->step, skipped, 0, 0);
}

/* For a stamp whose frame starts at texel (x, y). False if it covers no pixel of the clip. */
static ALWAYS_INLINE bool cast_mould(const Mould *mould, Rect clip, dip_point corner, int32_t x,
                                     int32_t y, Pixel tint, Quad *quad)
{
    uint64_t across = biased_fine(corner.x) + mould->x.to_first;
    uint64_t down = biased_fine(corner.y) + mould->y.to_first;
    Rect whole = {whole_part(across), whole_part(down), whole_part(across + mould->x.length),
                  whole_part(down + mould->y.length)};
    Rect bounds = rect_intersect(whole, clip);
    if (rect_is_empty(bounds))
        return false;
    bool shows_texels =
        mould->is_unscaled && (mould->is_nearest || (first_centre(across) == FINE_PIXEL / 2 &&
                                                     first_centre(down) == FINE_PIXEL / 2));
    if (shows_texels && mould->flip == DIP_FLIP_NONE) {
        quad_set_copy(quad, bounds, x + bounds.left - whole.left, y + bounds.top - whole.top, tint);
        return true;
    }
    if (shows_texels)
        across = down = FINE_PIXEL / 2 - 1; /* Texel centres, as in a copy. */
    *quad = (Quad){.frame_x = (uint16_t)x,
                   .frame_y = (uint16_t)y,
                   .frame_width = mould->x.texels,
                   .frame_height = mould->y.texels,
                   .tint = tint,
                   .kind = QUAD_UPRIGHT,
                   .mirrored = shows_texels,
                   .u_shift = mould->x.shift,
                   .v_shift = mould->y.shift,
                   .u = cast_coordinate(&mould->x, across, bounds.left - whole.left),
                   .v = cast_coordinate(&mould->y, down, bounds.top - whole.top),
                   .du_dx = mould->x.step,
                   .dv_dy = mould->y.step};
    quad_set_bounds(quad, bounds);
    return true;
}

#endif
