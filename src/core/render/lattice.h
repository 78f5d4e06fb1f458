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
    Matrix matrix; /* For an oblique one: from units to the surface. */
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

/* False if it covers no pixel. */
bool dip_map_inlay(const Lattice *lattice, const Inlay *inlay, Quad *quad);

#endif
