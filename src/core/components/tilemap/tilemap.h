/* Tile maps: what their public functions, their damage and their drawing share. */
#ifndef DIP_CORE_COMPONENTS_TILEMAP_TILEMAP_H
#define DIP_CORE_COMPONENTS_TILEMAP_TILEMAP_H

#include "core/components/atlas/atlas.h"
#include "core/components/node/node.h"
#include "core/components/tilemap/chunks.h"
#include "core/components/tilemap/grid.h"

typedef struct Tilemap {
    Atlas *atlas;
    Grid grid;
    dip_cell wrap;
    Chunks chunks;

    /* These sum up every tile that it has ever held, and so only grow. */
    Rect extent; /* In cells. */
    Box reach;   /* Of a tile, from its base. */
    bool may_overlap;
    bool leaves_mapping; /* Some tile is scaled, between units or turned by 60 degrees. */
    bool has_animation;
    bool has_warned; /* That it wraps too often. */
} Tilemap;

typedef struct PlacedTile {
    dip_cell cell; /* Of the repeat that is drawn, where the map wraps. */
    uint32_t tile;
} PlacedTile;

/* An entry's data. */
typedef struct Run {
    const Node *node;
    const PlacedTile *tiles;
    size_t count;
} Run;

/* Returns false to end the walk. It gets a row of cells, some of which may be empty. */
typedef bool (*TileVisitor)(void *context, dip_cell first, const uint32_t *tiles, int32_t count);

/* The cells, repeats included, whose tiles may touch a box of the layer. */
Rect dip_tilemap_cells_near(const Node *node, Box box);

/* Whether the map wraps so often in what a layer view shows that it is not drawn there. */
bool dip_tilemap_is_too_fine(const Node *node, const LayerView *layer_view);

/* Visits at least the tiles that touch an area, in no set order. False if the visitor ended it. */
bool dip_tilemap_walk(const Node *node, const Area *area, TileVisitor visit, void *context);

/* All that a tile draws, from its cell's base. */
Box dip_tile_box(const Tilemap *map, uint32_t tile);

/* Reports a tile that comes or goes, in each repeat that is shown. */
void dip_tile_damage(dip_renderer *renderer, const Node *node, dip_cell cell, uint32_t tile);

/* The callbacks of its NodeKind. */
double dip_tilemaps_animate(double seconds, void *user);
double dip_tilemaps_animate_shown(const Plan *plan, bool may_sleep, void *user);
bool dip_tilemap_register(void *context, const Member *member);
void dip_tilemap_draw(dip_batch *base, void *user);
bool dip_tilemap_pixel_offset(const dip_renderer *renderer, const Node *node,
                              const LayerView *layer_view, int64_t *x, int64_t *y);
void dip_tilemap_describe(const void *data, dip_hit *hit, void *user);

static inline bool tilemap_wraps(const Tilemap *map)
{
    return map->wrap.x || map->wrap.y;
}

static inline int32_t wrap_coordinate(int32_t coordinate, int32_t wrap)
{
    int32_t rest = wrap ? coordinate % wrap : coordinate;
    return wrap && rest < 0 ? rest + wrap : rest;
}

static inline dip_cell wrap_cell(const Tilemap *map, dip_cell cell)
{
    return (dip_cell){wrap_coordinate(cell.x, map->wrap.x), wrap_coordinate(cell.y, map->wrap.y)};
}

static inline const AtlasFrame *tile_frame(const Tilemap *map, uint32_t tile)
{
    return &map->atlas->frames[(tile & DIP_TILE_NUMBER) - 1];
}

/* How many times it is turned by 60 degrees. */
static inline int tile_turns(const Tilemap *map, uint32_t tile)
{
    if (map->grid.desc.shape != DIP_GRID_HEXAGONAL)
        return 0;
    return (tile & DIP_TILE_TURN_60 ? 1 : 0) + (tile & DIP_TILE_TURN_120 ? 2 : 0);
}

static inline bool tile_is_transposed(const Tilemap *map, uint32_t tile)
{
    return tile & DIP_TILE_TRANSPOSE && map->grid.desc.shape != DIP_GRID_HEXAGONAL;
}

#endif
