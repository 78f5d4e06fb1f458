/* A loaded map: what it tells the game, and what it has added to the scene. */
#ifndef DIP_CORE_ASSETS_TILED_MAP_H
#define DIP_CORE_ASSETS_TILED_MAP_H

#include "core/base/arena.h"

#include <diptych/map.h>

enum {
    MAP_BLENDS = DIP_BLEND_SCREEN + 1
};

typedef struct Map {
    Arena arena; /* Holds all that `info` points to. */
    dip_map_info info;
    dip_material materials[MAP_BLENDS]; /* By blend mode. Those that no layer uses are zero. */
} Map;

/* The second frees only the maps' own memory: it is for when the whole renderer is going. */
bool dip_maps_create(dip_renderer *renderer);
void dip_maps_destroy(dip_renderer *renderer);

/* The order of dip_map_info.tiles. */
int dip_map_tiles_compare(const void *first, const void *second);

#endif
