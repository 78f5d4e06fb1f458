/* The tile map of the workloads that have one. */
#include "map.h"

#include "art.h"
#include "support.h"

#include <stdlib.h>

Map map_create(dip_size screen)
{
    dip_size art = {TILE_ART_SIDE, TILE_ART_SIDE};
    size_t most = (size_t)(screen.width / TILE_SIDE + 2) * (size_t)(screen.height / TILE_SIDE + 1);
    return (Map){.sheets = {art_create(LOOK_OPAQUE, art, TILE_SIDE),
                            art_create(LOOK_CUTOUT, art, TILE_SIDE)},
                 .tiles = allocate(MAP_LAYERS * most, sizeof(Tile))};
}

void map_destroy(Map *map)
{
    for (int i = 0; i < TILE_SHEETS; i++)
        picture_destroy(&map->sheets[i]);
    free(map->tiles);
}

int32_t map_kind_at(int32_t layer, int32_t column, int32_t row)
{
    static const uint32_t percent_full[MAP_LAYERS] = {100, 30, 10};
    uint32_t bits = (uint32_t)((layer * MAP_SIDE + row) * MAP_SIDE + column) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca77U;
    bits ^= bits >> 13;
    return bits % 100 < percent_full[layer] ? (int32_t)(bits / 100 % TILE_KINDS) : -1;
}

void map_scroll_to(Map *map, int32_t camera_x, dip_size screen)
{
    map->camera_x = camera_x % (MAP_SIDE * TILE_SIDE - screen.width);
    map->tile_count = 0;
    for (int32_t layer = 0; layer < MAP_LAYERS; layer++) {
        for (int32_t y = 0; y < screen.height; y += TILE_SIDE) {
            for (int32_t x = -map->camera_x % TILE_SIDE; x < screen.width; x += TILE_SIDE) {
                int32_t kind = map_kind_at(layer, (x + map->camera_x) / TILE_SIDE, y / TILE_SIDE);
                if (kind >= 0)
                    map->tiles[map->tile_count++] =
                        (Tile){layer > 0 ? SHEET_CUTOUT : SHEET_GROUND, kind, x, y};
            }
        }
    }
}
