/* Where a texture or a material has been drawn.
 *
 * When a resource changes, the pixels that show it have to be found. Its users keep no list: that
 * would make every sprite larger, count those far off screen, and miss a user's own component type.
 * Instead each frame notes roughly where it drew the resource, and a change has only that part of
 * the screen searched (core/damage/resource_users.h). */
#ifndef DIP_CORE_RESOURCE_USAGE_H
#define DIP_CORE_RESOURCE_USAGE_H

#include "core/base/geometry.h"

enum {
    USAGE_GRID = 8 /* A render target is divided into this many columns, and as many rows. */
};

/* A usage covers every pixel that depends on the resource, on any render target, and may cover
 * more. Zeroed, it means that the resource is shown nowhere. */
typedef struct Usage {
    uint64_t cells; /* A bit for each cell of the grid, row by row. */
    Rect bounds;
    uint64_t types;  /* A bit for each component type that drew it. */
    uint64_t texels; /* For a texture: a bit for each cell of a like grid over it that is read. */
    Rect frames;     /* The bounds of what is read, unless every one of those bits is set. */
} Usage;

/* Returns the side of the grid's cells, given that side of a render target or a texture. */
static inline int32_t usage_cell_side(int32_t side)
{
    return (side + USAGE_GRID - 1) / USAGE_GRID;
}

/* Returns a bit for each column, or row, of the grid that a run of pixels touches. The bits are
 * `step` apart. */
static inline uint64_t spanned_cells(int32_t first, int32_t end, int32_t cell_side, int step)
{
    uint64_t cells = 0;
    for (int32_t cell = first / cell_side; cell * cell_side < end; cell++)
        cells |= UINT64_C(1) << cell * step;
    return cells;
}

/* Returns the cells that a rectangle touches, of the grid over something of this size. It must lie
 * within that. */
static inline uint64_t usage_cells(Rect rect, dip_size size)
{
    return spanned_cells(rect.left, rect.right, usage_cell_side(size.width), 1) *
           spanned_cells(rect.top, rect.bottom, usage_cell_side(size.height), USAGE_GRID);
}

static inline void usage_add(Usage *usage, const Usage *more)
{
    usage->cells |= more->cells;
    usage->bounds = rect_union(usage->bounds, more->bounds);
    usage->types |= more->types;
    usage->texels |= more->texels;
    usage->frames = rect_union(usage->frames, more->frames);
}

/* Whether a pixel may depend on these texels of a texture of this size. */
static inline bool usage_reads(const Usage *usage, Rect texels, dip_size size)
{
    return usage->texels == UINT64_MAX || (usage->texels & usage_cells(texels, size) &&
                                           !rect_is_empty(rect_intersect(texels, usage->frames)));
}

#endif
