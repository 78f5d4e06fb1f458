/* Mapping turns a stamp, which is a frame of a texture placed on the surface, into a quad. It
 * inverts the stamp's matrix in doubles and rounds the result to the quad's integers. Tiles that
 * must meet exactly use tile_mapping.h instead. */
#ifndef DIP_CORE_PRIMITIVE_MAPPING_H
#define DIP_CORE_PRIMITIVE_MAPPING_H

#include "core/primitive/aligned_setup.h"
#include "core/primitive/minification.h"
#include "core/primitive/quad_inputs.h"

#include <diptych/sprite.h>

/* How many transparent texels were cut from each side of a frame, and are not in the texture. On
 * each trimmed side the texture still holds one transparent texel. */
typedef struct Trim {
    uint16_t left, top, right, bottom;
} Trim;

/* A frame placed on the surface. Its point t, in texels from its top left, is at matrix * t +
 * corner. */
typedef struct Stamp {
    Matrix matrix;
    dip_point corner;
    Rect frame;
    Trim trim;
    dip_flip flip;
    Pixel tint;
    int32_t padding;           /* Texels to cover on each side of the frame, as well. */
    const StampExtras *extras; /* It may be NULL. */
} Stamp;

typedef struct Mapper {
    /* The mapping is derived from the part of the quad in the viewport. The clip only narrows the
     * result, so it never changes a pixel that it keeps. */
    Rect viewport, clip;
    dip_sampler sampler;
    bool multisampled;
    AlignedSetup *setup; /* The last stamp's setup, which the next stamp may share. */
} Mapper;

/* Returns false if the stamp covers no pixel. */
bool dip_map_stamp(const Mapper *mapper, const Stamp *stamp, Quad *quad);

/* Returns the pixels of a quad whose colour can depend on a rectangle of its texture. */
Rect dip_quad_pixels_reading(const Quad *quad, const Sampler *sampler, Rect texels);

static inline bool is_trimmed(Trim trim)
{
    return trim.left | trim.top | trim.right | trim.bottom;
}

/* Returns the part of a frame of this size that trimming keeps, measured from its top left. */
static inline Rect trimmed_rect(dip_size size, Trim trim)
{
    return (Rect){trim.left, trim.top, size.width - trim.right, size.height - trim.bottom};
}

/* Returns where part of a frame of this size goes when the frame is flipped. */
static inline Rect flip_rect(Rect part, dip_size size, dip_flip flip)
{
    if (flip & DIP_FLIP_X)
        part = (Rect){size.width - part.right, part.top, size.width - part.left, part.bottom};
    if (flip & DIP_FLIP_Y)
        part = (Rect){part.left, size.height - part.bottom, part.right, size.height - part.top};
    return part;
}

#endif
