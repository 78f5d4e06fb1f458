/* Tile maps: nodes that draw a grid of frames from one atlas. A map can hold millions of cells, so
 * a tile is only a number in a chunk (chunks.h), and is not in the layer's spatial index. Drawing
 * walks just the cells under the wanted area, and an edit damages the tiles that it changes. A view
 * from far away draws a cached picture instead (overview.h). */
#ifndef DIP_CORE_COMPONENTS_TILEMAP_TILEMAP_H
#define DIP_CORE_COMPONENTS_TILEMAP_TILEMAP_H

#include "core/components/atlas/atlas.h"
#include "core/components/node/node.h"
#include "core/components/tilemap/chunks.h"
#include "core/components/tilemap/grid.h"
#include "core/frame/list.h"

typedef struct Tilemap {
    Atlas *atlas;
    Grid grid;
    dip_cell wrap;
    Chunks chunks;
    bool shows_targets; /* Some frame of the atlas is of a target, whose texels core cannot read. */
    dip_point texel;    /* The size of a texel of the overview's level 0, in units. */
    struct Overview *overview; /* NULL unless a view has lately shown the map from far away. */

    /* These sum up every tile that the map has ever held, and so only grow. */
    Rect extent; /* In cells. */
    Box reach;   /* The bounds of any tile, from its base. */
    bool may_overlap;
    bool leaves_mapping; /* Some tile is scaled, between units or turned by 60 degrees. */
    bool has_animation;
    bool has_warned; /* It has warned that it wraps too often. */
} Tilemap;

typedef struct PlacedTile {
    dip_cell cell; /* Where the map wraps, this is the cell in the repeat being drawn. */
    uint32_t tile;
} PlacedTile;

typedef struct OverviewPart OverviewPart;

/* The data of a render list entry: some tiles of a map. */
typedef struct Run {
    const Node *node;
    const PlacedTile *tiles;
    size_t count;
    const OverviewPart *overview; /* If it is not NULL, it takes the place of the tiles. */
} Run;

typedef void (*BoxVisitor)(void *context, Box box);

/* Returns false to end the walk. It gets a row of cells, some of which may be empty. */
typedef bool (*TileVisitor)(void *context, dip_cell first, const uint32_t *tiles, int32_t count);

/* Returns the cells, repeats included, whose tiles may touch a box of the layer. */
Rect dip_tilemap_cells_near(const Node *node, Box box);
/* Works as dip_tilemap_cells_near(), for a box in the map's own units. */
Rect dip_tilemap_cells_over(const Tilemap *map, Box box);

/* Copies the tiles of some cells, repeats included, row by row. */
void dip_tilemap_read(const Tilemap *map, Rect cells, uint32_t *tiles);

/* Visits boxes, in units, that hold everything that the tiles of some stored cells can draw within
 * `window`, in every repeat. */
void dip_tilemap_walk_repeats(const Tilemap *map, Rect cells, Box window, BoxVisitor visit,
                              void *context);

/* Whether the map wraps so often in what a layer view shows that it is not drawn there. */
bool dip_tilemap_is_too_fine(const Node *node, const Tilemap *map, const LayerView *layer_view);

/* Visits at least the tiles that touch an area, in no set order. Returns false if the visitor ended
 * the walk. */
bool dip_tilemap_walk(const Node *node, const Area *area, TileVisitor visit, void *context);

/* Gives the tiles that touch an area, in an order to draw them in. They last as long as the list's
 * entries. */
bool dip_tilemap_gather(dip_renderer *renderer, RenderList *list, const Node *node,
                        const Area *area, PlacedTile **tiles, size_t *count);

/* Returns how a view shows the map's own units. A layer that snaps moves the map as a whole. */
LayerView dip_tilemap_place(const Node *node, LayerView layer_view);

/* `shares` is NULL, or has a factor for each tile's opacity. */
void dip_tilemap_draw_run(const DrawContext *context, const Run *run, const float *shares);

/* Returns a tile that shows this frame as a stamp, in units from its cell's base. */
Stamp dip_tile_stamp(const Tilemap *map, uint32_t tile, const AtlasFrame *shown);

/* Returns the bounds of what a tile draws, from its cell's base. */
Box dip_tile_box(const Tilemap *map, uint32_t tile);

/* Damages a tile that is added or removed, in each repeat that is shown. */
void dip_tile_damage(dip_renderer *renderer, const Node *node, dip_cell cell, uint32_t tile);

/* The hooks of the tile maps' NodeKind. */
double dip_tilemaps_animate(double seconds, void *user);
double dip_tilemaps_animate_shown(const Plan *plan, bool may_sleep, void *user);
bool dip_tilemap_register(void *context, const Member *member);
void dip_tilemap_draw(dip_batch *base, void *user);
bool dip_tilemap_pixel_offset(const dip_renderer *renderer, const Node *node,
                              const LayerView *layer_view, int64_t *x, int64_t *y);
void dip_tilemap_visit_ink(const Node *node, const LayerView *layer_view, Rect pixels,
                           InkVisitor visit, void *context);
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

/* Returns the frame that a tile of `frame` shows now, which differs if the tile is animated. */
static inline const AtlasFrame *frame_shown(const AtlasFrame *frame)
{
    return frame->tile_animation ? frame->tile_animation->current : frame;
}

/* Takes a box of the layer to the map's units. The node must have some area. */
static inline Box box_on_map(const Node *node, Box box)
{
    box = box_translate(box, -node->member.position.x, -node->member.position.y);
    return matrix_apply_box(matrix_invert(node->matrix), box);
}

/* Returns how many times a tile is turned by 60 degrees. */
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
