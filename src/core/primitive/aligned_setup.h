/* An axis-aligned setup is the part of a small, unrotated stamp's mapping that does not depend on
 * its position. Stamps of one size and scale share a setup, so each takes only a few operations to
 * emit as a quad. */
#ifndef DIP_CORE_PRIMITIVE_ALIGNED_SETUP_H
#define DIP_CORE_PRIMITIVE_ALIGNED_SETUP_H

#include "core/base/compiler.h"
#include "core/primitive/quad.h"

#include <diptych/sprite.h>
#include <string.h>

/* Positions are kept in pixels with 32 fraction bits. A double near FINE_BIAS has exactly those
 * bits at the end of its mantissa, so adding FINE_BIAS converts it. A position that is too distant
 * for this to work still comes out far from any surface. */
#define FINE_PIXEL (UINT64_C(1) << 32)
#define FINE_BIAS 0x1.8p20

typedef struct AlignedAxis {
    /* Added to the biased corner, this gives a position whose whole part is the first covered
     * pixel. */
    uint64_t to_first;
    uint64_t length;
    int64_t at_edge; /* The coordinate where the stamp begins, with 32 more bits that round it. */
    int32_t step;
    uint16_t texels;
    uint8_t shift;
} AlignedAxis;

/* A zeroed setup matches no stamp. */
typedef struct AlignedSetup {
    AlignedAxis x, y;
    dip_point scale;
    dip_flip flip;
    bool is_unscaled, is_nearest;
} AlignedSetup;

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

/* Makes the setup of a stamp that is neither turned nor flipped. Returns false, and leaves the
 * setup unchanged, if the stamp is too large or too small. */
bool dip_aligned_setup_make(AlignedSetup *setup, dip_point scale, dip_size frame, bool is_nearest);

/* Mirrors the coordinates exactly, as in mapping.c. Doing so twice restores them. */
static ALWAYS_INLINE void mirror_axis_if(AlignedAxis *axis, bool is_wanted)
{
    int64_t extent = (int64_t)axis->texels << axis->shift << 32;
    axis->at_edge = is_wanted ? extent - 1 - axis->at_edge : axis->at_edge;
    axis->step = is_wanted ? -axis->step : axis->step;
}

/* Makes the setup fit a stamp, unless it does already. Returns false if this kind of stamp has no
 * axis-aligned setup. The surface must not be multisampled. */
static ALWAYS_INLINE bool aligned_setup_reuse(AlignedSetup *setup, Matrix matrix, dip_size frame,
                                              dip_flip flip, dip_sampler sampler)
{
    dip_point scale = {matrix.xx, matrix.yy};
    bool is_nearest = sampler == DIP_SAMPLER_NEAREST;
    if (matrix.xy != 0 || matrix.yx != 0 || size_is_empty(frame))
        return false;
    bool fits = point_equal(setup->scale, scale) && setup->x.texels == frame.width &&
                setup->y.texels == frame.height && setup->is_nearest == is_nearest;
    if (!fits && !dip_aligned_setup_make(setup, scale, frame, is_nearest))
        return false;
    if (setup->flip != flip) {
        mirror_axis_if(&setup->x, (setup->flip ^ flip) & DIP_FLIP_X);
        mirror_axis_if(&setup->y, (setup->flip ^ flip) & DIP_FLIP_Y);
        setup->flip = flip;
    }
    return true;
}

/* Returns the distance from the stamp's edge to the centre of its first pixel. */
static ALWAYS_INLINE uint32_t first_centre(uint64_t place)
{
    return ~(uint32_t)place;
}

/* Returns the coordinate `skipped` pixels after the first. It takes whole steps, so no clip can
 * change it. */
static ALWAYS_INLINE int32_t emit_coordinate(const AlignedAxis *axis, uint64_t place,
                                             int32_t skipped)
{
    int64_t first = axis->at_edge + (int64_t)first_centre(place) * axis->step;
    return quad_step(whole_part((uint64_t)first), axis->step, skipped, 0, 0);
}

/* Returns what the quads of a setup have in common, unless they are copies. */
static ALWAYS_INLINE Quad aligned_model(const AlignedSetup *setup)
{
    return (Quad){.frame_width = setup->x.texels,
                  .frame_height = setup->y.texels,
                  .kind = QUAD_UPRIGHT,
                  .u_shift = setup->x.shift,
                  .v_shift = setup->y.shift,
                  .du_dx = setup->x.step,
                  .dv_dy = setup->y.step};
}

/* A stamp's place along each axis: a position whose whole part is its first pixel. */
typedef struct AlignedPlace {
    uint64_t across, down;
    Rect whole; /* All the pixels that it covers. */
} AlignedPlace;

static ALWAYS_INLINE AlignedPlace aligned_place(const AlignedSetup *setup, dip_point corner)
{
    uint64_t across = biased_fine(corner.x) + setup->x.to_first;
    uint64_t down = biased_fine(corner.y) + setup->y.to_first;
    return (AlignedPlace){across,
                          down,
                          {whole_part(across), whole_part(down),
                           whole_part(across + setup->x.length),
                           whole_part(down + setup->y.length)}};
}

/* Makes the quad of the part `bounds` of a stamp whose frame starts at texel (x, y). */
static ALWAYS_INLINE void emit_part(const AlignedSetup *setup, const Quad *model,
                                    AlignedPlace place, Rect bounds, int32_t x, int32_t y,
                                    Pixel tint, Quad *quad)
{
    int32_t columns = bounds.left - place.whole.left;
    int32_t rows = bounds.top - place.whole.top;
    /* With branches here, gcc takes the rest to be rare, and copies the model slowly. */
    bool is_x_centred = first_centre(place.across) == FINE_PIXEL / 2;
    bool is_y_centred = first_centre(place.down) == FINE_PIXEL / 2;
    bool shows_texels = setup->is_unscaled & (setup->is_nearest | (is_x_centred & is_y_centred));
    if (shows_texels & (setup->flip == DIP_FLIP_NONE)) {
        quad_set_copy(quad, bounds, x + columns, y + rows, tint);
        return;
    }
    *quad = model ? *model : aligned_model(setup);
    if (shows_texels) {
        place.across = place.down =
            FINE_PIXEL / 2 - 1; /* Sample at texel centres, as a copy does. */
        quad->mirrored = true;
    }
    quad_set_bounds(quad, bounds);
    quad->frame_x = (uint16_t)x;
    quad->frame_y = (uint16_t)y;
    quad->tint = tint;
    quad->u = emit_coordinate(&setup->x, place.across, columns);
    quad->v = emit_coordinate(&setup->y, place.down, rows);
}

/* Makes the quad of a stamp whose frame starts at texel (x, y). Returns false if the stamp covers
 * no pixel of the clip. `model` is NULL, or the setup's model, made once for many stamps. Most
 * stamps are not cut, and that case has code of its own. */
static ALWAYS_INLINE bool emit_aligned(const AlignedSetup *setup, const Quad *model, Rect clip,
                                       dip_point corner, int32_t x, int32_t y, Pixel tint,
                                       Quad *quad)
{
    AlignedPlace place = aligned_place(setup, corner);
    Rect whole = place.whole;
    if (whole.left >= clip.left && whole.top >= clip.top && whole.right <= clip.right &&
        whole.bottom <= clip.bottom && !rect_is_empty(whole)) {
        emit_part(setup, model, place, whole, x, y, tint, quad);
        return true;
    }
    Rect bounds = rect_intersect(whole, clip);
    if (rect_is_empty(bounds))
        return false;
    emit_part(setup, model, place, bounds, x, y, tint, quad);
    return true;
}

#endif
