/* A loaded map. It keeps the description that the game reads, which also lists the layers and atlas
 * that loading added to the scene, so that destroying the map can remove them. */
#ifndef DIP_CORE_ASSETS_TILED_MAP_H
#define DIP_CORE_ASSETS_TILED_MAP_H

#include "core/base/arena.h"
#include "core/base/geometry.h"

#include <diptych/map.h>

enum {
    MAP_BLENDS = DIP_BLEND_SCREEN + 1 /* Those of Tiled's blend modes that a material can have. */
};

typedef struct Map {
    Arena arena; /* Holds all that `info` points to. */
    dip_map_info info;
    dip_material materials[MAP_BLENDS]; /* One for each blend mode, or zero if no layer uses it. */
} Map;

/* dip_maps_destroy() frees only the maps' own memory, since the whole renderer is being
 * destroyed. */
bool dip_maps_create(dip_renderer *renderer);
void dip_maps_destroy(dip_renderer *renderer);

/* Returns the map from an object's own coordinates to those of its layer, about its position.
 * On an isometric map, an object's coordinates count a cell's height along both axes. */
static inline Matrix map_projection(const dip_grid *grid)
{
    double width = grid->cell.width;
    double height = grid->cell.height;
    if (grid->shape == DIP_GRID_ISOMETRIC)
        return (Matrix){width / (2 * height), -width / (2 * height), 0.5, 0.5};
    if (grid->shape == DIP_GRID_OBLIQUE)
        return (Matrix){1, grid->skew_x / height, grid->skew_y / width, 1};
    return (Matrix){1, 0, 0, 1};
}

/* Compares entries of dip_map_info.tiles, which is sorted in this order. */
int dip_map_tiles_compare(const void *first, const void *second);

#endif
