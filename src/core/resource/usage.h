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
    uint64_t types; /* A bit for each component type that drew it. */
} Usage;

static inline void usage_add(Usage *usage, const Usage *more)
{
    usage->cells |= more->cells;
    usage->bounds = rect_union(usage->bounds, more->bounds);
    usage->types |= more->types;
}

#endif
