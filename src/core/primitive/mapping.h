/* Turns a placed frame of a texture into a quad. Tiles that must meet use tile mapping.h instead.
 */
#ifndef DIP_CORE_PRIMITIVE_MAPPING_H
#define DIP_CORE_PRIMITIVE_MAPPING_H

#include "core/primitive/aligned_setup.h"
#include "core/primitive/minification.h"

#include <diptych/sprite.h>

/* How many texels at each side of a frame are transparent and not in the texture. Within each side
 * that has any, one more is transparent and is there. */
typedef struct Trim {
    uint16_t left, top, right, bottom;
} Trim;

/* The point t of the frame, in texels from its top left, is at matrix * t + corner. */
typedef struct Stamp {
    Matrix matrix;
    dip_point corner;
    Rect frame;
    Trim trim;
    dip_flip flip;
    Pixel tint;
} Stamp;

typedef struct Mapper {
    /* The mapping is derived from the part of the quad in the viewport. The clip only narrows the
     * result, so it never changes a pixel that it keeps. */
    Rect viewport, clip;
    dip_sampler sampler;
    bool multisampled;
    AlignedSetup *setup; /* The last stamp's, which the next may well share. */
} Mapper;

/* False if the stamp covers no pixel. */
bool dip_map_stamp(const Mapper *mapper, const Stamp *stamp, Quad *quad);

/* A quad that stretches texel (0, 0) over a rectangle that is not empty. */
Quad dip_solid_quad(Rect bounds, Pixel color);

/* The pixels of a quad whose colour can depend on a rectangle of its texture. */
Rect dip_quad_pixels_reading(const Quad *quad, const Sampler *sampler, Rect texels);

static inline bool is_trimmed(Trim trim)
{
    return trim.left | trim.top | trim.right | trim.bottom;
}

/* What is left of a frame of this size, from its top left. */
static inline Rect trimmed_rect(dip_size size, Trim trim)
{
    return (Rect){trim.left, trim.top, size.width - trim.right, size.height - trim.bottom};
}

/* Where part of a frame of this size goes when the frame is flipped. */
static inline Rect flip_rect(Rect part, dip_size size, dip_flip flip)
{
    if (flip & DIP_FLIP_X)
        part = (Rect){size.width - part.right, part.top, size.width - part.left, part.bottom};
    if (flip & DIP_FLIP_Y)
        part = (Rect){part.left, size.height - part.bottom, part.right, size.height - part.top};
    return part;
}

#endif
