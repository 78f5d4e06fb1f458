/* The tile map of the workloads that have one. */
#ifndef DIP_BENCH_MAP_H
#define DIP_BENCH_MAP_H

#include "workloads.h"

enum {
    TILE_SIDE = 16,
    TILE_ART_SIDE = 128,
    TILE_KINDS = (TILE_ART_SIDE / TILE_SIDE) * (TILE_ART_SIDE / TILE_SIDE),
    MAX_MAP_LAYERS = 3
};

/* The ground's art is opaque, and that of the other two layers is cut out. */
enum {
    SHEET_GROUND,
    SHEET_CUTOUT,
    TILE_SHEETS
};

/* A tile on the screen. */
typedef struct Tile {
    int32_t sheet, kind;
    int32_t x, y;
} Tile;

typedef struct Map {
    Picture sheets[TILE_SHEETS];
    int32_t zoom;
    int32_t camera_x; /* The camera's position in pixels. */
    Tile *tiles;      /* The tiles that the camera sees, from back to front. */
    size_t tile_count;
} Map;

Map map_create(const Workload *workload);
void map_destroy(Map *map);
void map_scroll_to(Map *map, const Workload *workload, int32_t camera_x);

/* Returns a kind of tile, or -1 for an empty cell. The layers are 100%, 30% and 10% full. */
int32_t map_kind_at(int32_t layer, int32_t column, int32_t row);

static inline dip_rect tile_frame(int32_t kind)
{
    int32_t columns = TILE_ART_SIDE / TILE_SIDE;
    return (dip_rect){kind % columns * TILE_SIDE, kind / columns * TILE_SIDE, TILE_SIDE, TILE_SIDE};
}

/* The pixels that a tile covers. */
static inline dip_rect tile_rect(const Map *map, Tile tile)
{
    return (dip_rect){tile.x, tile.y, TILE_SIDE * map->zoom, TILE_SIDE * map->zoom};
}

#endif
