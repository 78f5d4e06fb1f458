/** @file
 * Tile maps: a kind of node that shows an atlas's frames on a grid without bounds.
 *
 * A cell holds a *tile*: zero for none, else the frame's index plus one, with any of the flags
 * below. That is also what Tiled calls a global tile id. Memory is taken for each 32x32 cells that
 * hold a tile. Tiles of their own size, at whole units, never show a seam under any camera.
 */
#ifndef DIPTYCH_TILEMAP_H
#define DIPTYCH_TILEMAP_H

#include "node.h"

/** Flags that flip a tile. The transposition comes before the flips, and a tile that is not square
 * then keeps its bottom left corner. */
#define DIP_TILE_FLIP_X 0x80000000U
#define DIP_TILE_FLIP_Y 0x40000000U
#define DIP_TILE_TRANSPOSE 0x20000000U
/** On a hexagonal grid, these flags turn a tile clockwise about its centre after the flips.
 * DIP_TILE_TURN_60 takes the place of the transposition. On other grids DIP_TILE_TURN_120 does
 * nothing. */
#define DIP_TILE_TURN_60 0x20000000U
#define DIP_TILE_TURN_120 0x10000000U
/** The bits of a tile that are not flags. */
#define DIP_TILE_NUMBER 0x0fffffffU

/** The largest magnitude of a cell's coordinate. */
#define DIP_MAX_CELL 1000000000
/** A map that wraps is not drawn in a view that takes in more cells than this, and warns once. */
#define DIP_MAX_WRAPPED_CELLS 16777216

DIP_BEGIN_DECLS

/** Cell (0, 0) lies at the node's origin: its top corner if isometric, else its top left. */
typedef enum dip_grid_shape {
    DIP_GRID_ORTHOGONAL = 0,
    DIP_GRID_ISOMETRIC = 1, /**< x runs down to the right, and y down to the left. */
    DIP_GRID_STAGGERED = 2, /**< Diamonds, with every other row shifted by half a cell. */
    DIP_GRID_HEXAGONAL = 3, /**< Hexagons, with every other row shifted by half a cell. */
    DIP_GRID_OBLIQUE = 4    /**< Orthogonal, then sheared. The tiles themselves stay upright. */
} dip_grid_shape;

/** Which of two overlapping tiles is in front, on an orthogonal or oblique grid. Each names the way
 * along a row, then from row to row. Other grids are drawn down the screen, left to right. */
typedef enum dip_tile_order {
    DIP_TILES_RIGHT_DOWN = 0,
    DIP_TILES_RIGHT_UP = 1,
    DIP_TILES_LEFT_DOWN = 2,
    DIP_TILES_LEFT_UP = 3
} dip_tile_order;

typedef struct dip_grid {
    dip_grid_shape shape;
    /** The cell's size; required. Staggered and hexagonal grids need sides of at least 2. */
    dip_size cell;
    dip_tile_order order;
    bool stagger_columns;   /**< Columns are shifted down, instead of rows to the right. */
    bool stagger_even;      /**< The even rows or columns are shifted, instead of the odd. */
    int32_t hex_side;       /**< The length of the sides that lie along the staggered axis. */
    int32_t skew_x, skew_y; /**< Oblique: each row is moved right, and each column down, by this. */
    DIP_RESERVED(4);
} dip_grid;

typedef struct dip_tilemap_desc {
    dip_atlas atlas; /**< Required. */
    dip_grid grid;
    /** The map repeats endlessly after this many cells on each axis. Zero means no repeat. */
    struct {
        int32_t x, y;
    } wrap;
    DIP_RESERVED(8);
} dip_tilemap_desc;

/** Creates an empty tile map. `node` may be NULL. On a layer that sorts by y, each tile is sorted
 * among the layer's sprites by the bottom of its cell; give the ground a lower z.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_tilemap_create(dip_renderer *renderer, const dip_node_desc *node,
                                    const dip_tilemap_desc *desc);

/** Sets one cell. Where the map wraps, a cell stands for all of its repeats, in this and the other
 * tile functions.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_tilemap_set_tile(dip_renderer *renderer, dip_node tilemap, dip_cell cell,
                                        uint32_t tile);

/** Sets a rectangle of cells from `tiles`, row by row, or with NULL empties it. One bad tile fails
 * the whole call.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_tilemap_set_tiles(dip_renderer *renderer, dip_node tilemap, dip_rect cells,
                                         const uint32_t *tiles);

/** Returns what a cell holds: zero if it is empty, and on failure.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API uint32_t dip_tilemap_get_tile(dip_renderer *renderer, dip_node tilemap, dip_cell cell);

/** Converts a cell to the point of the layer at its centre.
 * @fails ARGUMENT, STALE_ID, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_tilemap_cell_center(dip_renderer *renderer, dip_node tilemap, dip_cell cell,
                                           dip_point *point);

/** Converts a point of the layer to the cell whose outline holds it. The cell is not wrapped.
 * @fails ARGUMENT, STALE_ID, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_tilemap_cell_at(dip_renderer *renderer, dip_node tilemap, dip_point point,
                                       dip_cell *cell);

DIP_END_DECLS
#endif
