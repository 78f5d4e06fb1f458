/* Generates the tile map, and lists the tiles that its camera sees. */
#include "map.h"

#include "art.h"
#include "support.h"

#include <stdlib.h>

Map map_create(const Workload *workload)
{
    dip_size screen = workload->screen;
    dip_size art = {TILE_ART_SIDE, TILE_ART_SIDE};
    size_t most = (size_t)(screen.width / TILE_SIDE + 2) * (size_t)(screen.height / TILE_SIDE + 1);
    return (Map){.sheets = {art_create(LOOK_OPAQUE, art, TILE_SIDE),
                            art_create(LOOK_CUTOUT, art, TILE_SIDE)},
                 .zoom = workload->zoom ? workload->zoom : 1,
                 .tiles = allocate(MAX_MAP_LAYERS * most, sizeof(Tile))};
}

void map_destroy(Map *map)
{
    for (int i = 0; i < TILE_SHEETS; i++)
        picture_destroy(&map->sheets[i]);
    free(map->tiles);
}

int32_t map_kind_at(int32_t layer, int32_t column, int32_t row)
{
    static const uint32_t percent_full[MAX_MAP_LAYERS] = {100, 30, 10};
    uint32_t bits = (uint32_t)((layer * 256 + row) * 256 + column) * 0x9e3779b1U;
    bits = (bits ^ bits >> 15) * 0x85ebca77U;
    bits ^= bits >> 13;
    return bits % 100 < percent_full[layer] ? (int32_t)(bits / 100 % TILE_KINDS) : -1;
}

void map_scroll_to(Map *map, const Workload *workload, int32_t camera_x)
{
    dip_size screen = workload->screen;
    int32_t side = TILE_SIDE * map->zoom;
    map->camera_x = camera_x % (workload->map_side * side - screen.width);
    map->tile_count = 0;
    for (int32_t layer = 0; layer < workload->map_layers; layer++) {
        for (int32_t y = 0; y < screen.height; y += side) {
            for (int32_t x = -map->camera_x % side; x < screen.width; x += side) {
                int32_t kind = map_kind_at(layer, (x + map->camera_x) / side, y / side);
                if (kind >= 0)
                    map->tiles[map->tile_count++] =
                        (Tile){layer > 0 ? SHEET_CUTOUT : SHEET_GROUND, kind, x, y};
            }
        }
    }
}
