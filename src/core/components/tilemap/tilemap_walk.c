/* Finds the tiles of a map that touch an area. */
#include "core/components/tilemap/tilemap.h"

#include <string.h>

enum {
    BLOCK_SIDE =
        4, /* Where only some of an area is wanted, cells are tested this many at a time. */
    MOST_SEPARATE_REPEATS = 256 /* A change that repeats more often is taken to be everywhere. */
};

typedef struct Walk {
    const Node *node;
    const Area *area;
    dip_cell repeat; /* What the current repeat adds to a cell's coordinates. */
    TileVisitor visit;
    void *context;
} Walk;

Box dip_tile_box(const Tilemap *map, uint32_t tile)
{
    const AtlasFrame *frame = tile_frame(map, tile);
    Box box = frame->tile_box;
    dip_point size = {box.right - box.left, box.bottom - box.top};
    if (tile_is_transposed(map, tile))
        return box_translate((Box){box.left, box.bottom - size.x, box.left + size.y, box.bottom},
                             (double)frame->tile_transposed_shift,
                             (double)frame->tile_transposed_shift);
    if (tile_turns(map, tile) % 3 == 0)
        return box;
    dip_point turn = dip_direction(60);
    Box turned = matrix_apply_box((Matrix){turn.x, -turn.y, turn.y, turn.x},
                                  (Box){-size.x / 2, -size.y / 2, size.x / 2, size.y / 2});
    return box_translate(turned, box.left + size.x / 2, box.top + size.y / 2);
}

Rect dip_tilemap_cells_over(const Tilemap *map, Box box)
{
    Rect cells = dip_grid_cells(&map->grid, box_add(box, box_negate(map->reach)));
    Rect all = ALL_CELLS;
    return rect_intersect(cells, (Rect){map->wrap.x ? all.left : map->extent.left,
                                        map->wrap.y ? all.top : map->extent.top,
                                        map->wrap.x ? all.right : map->extent.right,
                                        map->wrap.y ? all.bottom : map->extent.bottom});
}

static Rect cells_near(const Node *node, const Tilemap *map, Box box)
{
    if (rect_is_empty(map->extent) || matrix_determinant(node->matrix) == 0)
        return (Rect){0};
    return dip_tilemap_cells_over(map, box_on_map(node, box));
}

Rect dip_tilemap_cells_near(const Node *node, Box box)
{
    return cells_near(node, node->content, box);
}

bool dip_tilemap_is_too_fine(const Node *node, const Tilemap *map, const LayerView *layer_view)
{
    Area whole;
    return tilemap_wraps(map) && dip_layer_view_area(layer_view, layer_view->clip, NULL, &whole) &&
           rect_area(cells_near(node, map, whole.bounds)) > DIP_MAX_WRAPPED_CELLS;
}

void dip_tilemap_read(const Tilemap *map, Rect cells, uint32_t *tiles)
{
    Chunk *chunk = NULL;
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left, count = 0; x < cells.right; x += count, tiles += count) {
            dip_cell cell = wrap_cell(map, (dip_cell){x, y});
            count = min_int(cells.right - x, CHUNK_SIDE - (cell.x & (CHUNK_SIDE - 1)));
            count = map->wrap.x ? min_int(count, map->wrap.x - cell.x) : count;
            if (!chunk_holds(chunk, cell))
                chunk = dip_chunks_find(&map->chunks, cell);
            if (chunk)
                memcpy(tiles, chunk_tile(chunk, cell), (size_t)count * sizeof *tiles);
            else
                memset(tiles, 0, (size_t)count * sizeof *tiles);
        }
    }
}

/* The repeats of some cells that meet a window, along one axis. */
typedef struct Repeats {
    int64_t first_shift, count;
} Repeats;

static Repeats find_repeats(int32_t low, int32_t high, int32_t window_low, int32_t window_high,
                            int32_t wrap)
{
    if (wrap == 0)
        return (Repeats){0, 1};
    int64_t first = (int64_t)floor(((double)window_low - high) / wrap) + 1;
    int64_t end = (int64_t)ceil(((double)window_high - low) / wrap);
    return (Repeats){first * wrap, end - first};
}

void dip_tilemap_walk_repeats(const Tilemap *map, Rect cells, Box window, BoxVisitor visit,
                              void *context)
{
    if (!tilemap_wraps(map)) {
        Box box = box_add(dip_grid_bases(&map->grid, cells), map->reach);
        if (boxes_touch(box, window))
            visit(context, box);
        return;
    }
    Rect near = dip_tilemap_cells_over(map, window);
    if (rect_is_empty(near))
        return;
    Repeats x = find_repeats(cells.left, cells.right, near.left, near.right, map->wrap.x);
    Repeats y = find_repeats(cells.top, cells.bottom, near.top, near.bottom, map->wrap.y);
    if (x.count * y.count > MOST_SEPARATE_REPEATS) {
        visit(context, window);
        return;
    }
    for (int64_t i = 0; i < x.count * y.count; i++) {
        int64_t column = i % x.count;
        int64_t row = i / x.count;
        Box repeat =
            box_translate(box_of_rect(cells), (double)(x.first_shift + column * map->wrap.x),
                          (double)(y.first_shift + row * map->wrap.y));
        Rect part = box_pixels(repeat, near);
        if (!rect_is_empty(part))
            visit(context, box_add(dip_grid_bases(&map->grid, part), map->reach));
    }
}

/* Returns a box of the layer that holds all that the cells' tiles can draw. */
static Box cells_box(const Walk *walk, Rect cells)
{
    const Tilemap *map = walk->node->content;
    Box bases = dip_grid_bases(&map->grid, rect_translate(cells, walk->repeat.x, walk->repeat.y));
    return node_box_on_layer(walk->node, box_add(bases, map->reach));
}

static bool visit_rows(const Walk *walk, Chunk *chunk, Rect cells)
{
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        if (!walk->visit(walk->context, (dip_cell){cells.left + walk->repeat.x, y + walk->repeat.y},
                         chunk_tile(chunk, (dip_cell){cells.left, y}), cells.right - cells.left))
            return false;
    }
    return true;
}

/* Visits the blocks of cells that touch the area's region. On the surface, each block's box is the
 * first one's, moved by whole steps. */
static bool visit_blocks(const Walk *walk, Chunk *chunk, Rect cells)
{
    const Area *area = walk->area;
    const Tilemap *map = walk->node->content;
    const Rect clip = area->layer_view->clip;
    Matrix steps = matrix_multiply(matrix_multiply(area->layer_view->matrix, walk->node->matrix),
                                   dip_grid_steps(&map->grid));
    Rect first_block = {cells.left, cells.top, cells.left + BLOCK_SIDE, cells.top + BLOCK_SIDE};
    Box first = layer_view_box(area->layer_view, cells_box(walk, first_block), area->margin);
    int32_t last_x = (cells.right - cells.left - 1) / BLOCK_SIDE * BLOCK_SIDE;
    for (int32_t y = 0; cells.top + y < cells.bottom; y += BLOCK_SIDE) {
        Box start = box_translate(first, steps.xy * y, steps.yy * y);
        Box row = box_union(start, box_translate(start, steps.xx * last_x, steps.yx * last_x));
        if (!region_touches(area->region, box_pixels(row, clip)))
            continue;
        for (int32_t x = 0; x <= last_x; x += BLOCK_SIDE) {
            Box box = box_translate(start, steps.xx * x, steps.yx * x);
            if (region_touches(area->region, box_pixels(box, clip)) &&
                !visit_rows(walk, chunk, rect_intersect(cells, rect_translate(first_block, x, y))))
                return false;
        }
    }
    return true;
}

static bool visit_chunk(void *context, Chunk *chunk, Rect cells)
{
    const Walk *walk = context;
    if (!area_touches(walk->area, cells_box(walk, cells)))
        return true;
    return walk->area->region ? visit_blocks(walk, chunk, cells) : visit_rows(walk, chunk, cells);
}

bool dip_tilemap_walk(const Node *node, const Area *area, TileVisitor visit, void *context)
{
    const Tilemap *map = node->content;
    Rect cells = dip_tilemap_cells_near(node, area->bounds);
    if (rect_is_empty(cells) || dip_tilemap_is_too_fine(node, map, area->layer_view))
        return true;
    Walk walk = {.node = node, .area = area, .visit = visit, .context = context};
    /* The walk goes from the corner of one repeat to the next. An axis that does not wrap has one
     * repeat. */
    for (int32_t y = cells.top, height = 0; y < cells.bottom; y += height) {
        for (int32_t x = cells.left, width = 0; x < cells.right; x += width) {
            dip_cell first = wrap_cell(map, (dip_cell){x, y});
            width = min_int(cells.right - x, map->wrap.x ? map->wrap.x - first.x : INT32_MAX);
            height = min_int(cells.bottom - y, map->wrap.y ? map->wrap.y - first.y : INT32_MAX);
            walk.repeat = (dip_cell){x - first.x, y - first.y};
            if (!dip_chunks_walk(&map->chunks,
                                 (Rect){first.x, first.y, first.x + width, first.y + height},
                                 visit_chunk, &walk))
                return false;
        }
    }
    return true;
}
