/* Finds the tiles of a map that touch an area. */
#include "core/components/tilemap/tilemap.h"

enum {
    BLOCK_SIDE = 4 /* Where only some of an area is wanted, cells are tested this many at a time. */
};

typedef struct Walk {
    const Node *node;
    const Area *area;
    dip_cell repeat; /* What the repeat at hand adds to a cell. */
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

Rect dip_tilemap_cells_near(const Node *node, Box box)
{
    const Tilemap *map = node->content;
    if (rect_is_empty(map->extent) || matrix_determinant(node->matrix) == 0)
        return (Rect){0};
    box = box_translate(box, -node->member.position.x, -node->member.position.y);
    box = matrix_apply_box(matrix_invert(node->matrix), box);
    Rect cells = dip_grid_cells(&map->grid, box_add(box, box_negate(map->reach)));
    Rect all = ALL_CELLS;
    return rect_intersect(cells, (Rect){map->wrap.x ? all.left : map->extent.left,
                                        map->wrap.y ? all.top : map->extent.top,
                                        map->wrap.x ? all.right : map->extent.right,
                                        map->wrap.y ? all.bottom : map->extent.bottom});
}

bool dip_tilemap_is_too_fine(const Node *node, const LayerView *layer_view)
{
    Area whole;
    return tilemap_wraps(node->content) &&
           dip_layer_view_area(layer_view, layer_view->clip, NULL, &whole) &&
           rect_area(dip_tilemap_cells_near(node, whole.bounds)) > DIP_MAX_WRAPPED_CELLS;
}

static bool cells_touch(const Walk *walk, Rect cells)
{
    const Tilemap *map = walk->node->content;
    Box bases = dip_grid_bases(&map->grid, rect_translate(cells, walk->repeat.x, walk->repeat.y));
    return area_touches(walk->area, node_box_on_layer(walk->node, box_add(bases, map->reach)));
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

static bool visit_chunk(void *context, Chunk *chunk, Rect cells)
{
    const Walk *walk = context;
    if (!cells_touch(walk, cells))
        return true;
    if (!walk->area->region)
        return visit_rows(walk, chunk, cells);
    for (int32_t y = cells.top; y < cells.bottom; y += BLOCK_SIDE) {
        if (!cells_touch(walk, (Rect){cells.left, y, cells.right, y + BLOCK_SIDE}))
            continue;
        for (int32_t x = cells.left; x < cells.right; x += BLOCK_SIDE) {
            Rect block = rect_intersect(cells, (Rect){x, y, x + BLOCK_SIDE, y + BLOCK_SIDE});
            if (cells_touch(walk, block) && !visit_rows(walk, chunk, block))
                return false;
        }
    }
    return true;
}

bool dip_tilemap_walk(const Node *node, const Area *area, TileVisitor visit, void *context)
{
    const Tilemap *map = node->content;
    Rect cells = dip_tilemap_cells_near(node, area->bounds);
    if (rect_is_empty(cells) || dip_tilemap_is_too_fine(node, area->layer_view))
        return true;
    Walk walk = {.node = node, .area = area, .visit = visit, .context = context};
    /* It goes from one corner of a repeat to the next, and an axis that does not wrap has one. */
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
