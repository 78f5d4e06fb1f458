/* When a view shows a tile map as an overview, and at which level.
 *
 * An overview is a picture of the map, with an origin at the map's. A texel of level 0 divides the
 * grid's steps evenly, so every cell lies alike on the texels, and each level doubles its sides.
 * The level follows from the map and the layer view alone, never from what is dirty or cached. */
#ifndef DIP_CORE_COMPONENTS_TILEMAP_OVERVIEW_LEVEL_H
#define DIP_CORE_COMPONENTS_TILEMAP_OVERVIEW_LEVEL_H

#include "core/components/tilemap/tilemap.h"

enum {
    PAGE_SIDE = 256, /* In texels. */
    FINEST_LEVEL = -3,
    COARSEST_LEVEL = 40, /* Two of its texels span any map. */
    COMPOSED_SIDE = 64,  /* The most texels each way that are made at a time. */
    OVERVIEW_REACH = 5   /* How many pixels from a tile its filtered colour can show. */
};

typedef struct OverviewLevel {
    int32_t level;
    double share;  /* Below 1, the overview is fading in over the tiles. It is above 0. */
    bool is_small; /* The map has so few cells that only filtering calls for an overview. */
} OverviewLevel;

/* Returns the size of a texel of level 0, in the map's units. */
dip_point dip_overview_texel(const Grid *grid);

/* Returns false if the view shows only tiles. `map` is the node's, or an earlier copy of it. */
bool dip_overview_choose(const Node *node, const Tilemap *map, const LayerView *layer_view,
                         OverviewLevel *chosen);

/* Returns the size of a level's texel, in the map's units. */
static inline dip_point texel_size(const Tilemap *map, int32_t level)
{
    double scale = (double)(INT64_C(1) << (level - FINEST_LEVEL)) / (1 << -FINEST_LEVEL);
    return (dip_point){map->texel.x * scale, map->texel.y * scale};
}

/* Returns the texels that a box of units touches. They are whole, but may not fit 32 bits. */
static inline Box box_texels(Box box, dip_point texel)
{
    return (Box){floor(box.left / texel.x), floor(box.top / texel.y), ceil(box.right / texel.x),
                 ceil(box.bottom / texel.y)};
}

static inline Box texels_box(Box texels, dip_point texel)
{
    return matrix_apply_box((Matrix){texel.x, 0, 0, texel.y}, texels);
}

/* Returns the part of some texels that lies in `limit`, counted from `origin`. */
static inline Rect texels_within(Box texels, dip_point origin, Rect limit)
{
    return box_pixels(box_translate(texels, -origin.x, -origin.y), limit);
}

/* Grows a box of units by more than a tile moves when it is placed on a level's texels. */
static inline Box with_placing_error(const Tilemap *map, Box box, int32_t level)
{
    dip_point texel = texel_size(map, min_int(level, 0));
    return box_add(box, (Box){-texel.x / 4, -texel.y / 4, texel.x / 4, texel.y / 4});
}

#endif
