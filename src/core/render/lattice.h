/* A lattice: one integer mapping from pixel to unit, shared by all the tiles of a map. Each tile's
 * own mapping is that one moved by whole texels, so tiles that meet divide the pixels between them
 * exactly, at any zoom and rotation. */
#ifndef DIP_CORE_RENDER_LATTICE_H
#define DIP_CORE_RENDER_LATTICE_H

#include "core/render/mapping.h"

/* One coordinate, from the centre of the viewport's first pixel. */
typedef struct LatticeAxis {
    int64_t start;
    int32_t per_x, per_y;
} LatticeAxis;

typedef struct Lattice {
    int64_t first_x, first_y; /* The unit that all the rest count from. */
    Rect reach;               /* The units that the viewport can sample. */
    LatticeAxis x, y;
    int shift;
    QuadKind kind;
    Rect viewport, clip;
    int64_t to_pixel_x, to_pixel_y; /* For one that copies: added to a unit, they give its pixel. */
    Matrix matrix;                  /* For an oblique one: from units to the surface. */
    dip_point corner;
} Lattice;

/* A frame of a texture at one texel to a unit. It is transposed first, then flipped. */
typedef struct Inlay {
    int64_t left, top;
    Rect frame;
    Trim trim;
    bool transposed;
    dip_flip flip;
    Pixel tint;
} Inlay;

/* `placement` takes units to the surface, and no frame has a side above `longest_side`. False if
 * units are too small to be drawn. */
bool dip_lattice_make(const Placement *placement, dip_sampler sampler, int32_t longest_side,
                      Lattice *lattice);

bool dip_map_any_inlay(const Lattice *lattice, const Inlay *inlay, Quad *quad);

/* False if it covers no pixel. It deals with the common case, a plain copy, by itself. */
static inline bool map_inlay(const Lattice *lattice, const Inlay *inlay, Quad *quad)
{
    if (lattice->kind != QUAD_COPY || inlay->transposed || inlay->flip != DIP_FLIP_NONE)
        return dip_map_any_inlay(lattice, inlay, quad);
    int64_t left = inlay->left + lattice->to_pixel_x;
    int64_t top = inlay->top + lattice->to_pixel_y;
    if (left < -DIP_MAX_SIZE || left > DIP_MAX_SIZE || top < -DIP_MAX_SIZE || top > DIP_MAX_SIZE)
        return false;
    Rect pixels = rect_translate(trimmed_rect(rect_size(inlay->frame), inlay->trim), (int32_t)left,
                                 (int32_t)top);
    pixels = rect_intersect(pixels, lattice->clip);
    if (rect_is_empty(pixels))
        return false;
    quad_set_copy(quad, pixels, inlay->frame.left + pixels.left - (int32_t)left,
                  inlay->frame.top + pixels.top - (int32_t)top, inlay->tint);
    return true;
}

#endif
