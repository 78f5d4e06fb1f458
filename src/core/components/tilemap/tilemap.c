/* The public functions of tile maps. */
#include "core/components/tilemap/overview.h"

enum {
    CHANGE_GAP =
        4 /* Changed cells that lie no further apart are reported to the overview as one. */
};

/* A call that sets a rectangle of cells. */
typedef struct Edit {
    dip_renderer *renderer;
    const char *caller;
    Node *node;
    Tilemap *map;
    Chunk *chunk; /* The last chunk used, which the next cell is likely to be in. */
    Rect changed; /* Cells that have not yet been reported to the overview. */
} Edit;

typedef bool (*EditStep)(Edit *edit, dip_cell cell, uint32_t tile);

static void release(dip_renderer *renderer, void *content)
{
    Tilemap *map = content;
    dip_overview_destroy(renderer, map->overview);
    dip_chunks_free(renderer, &map->chunks);
    dip_atlas_release(renderer, map->atlas);
}

const NodeKind *dip_tilemap_kind(void)
{
    static const NodeKind kind = {.noun = "tile map",
                                  .key_name = "set of constants",
                                  .members = MEMBERS_TILEMAPS,
                                  .content_size = sizeof(Tilemap),
                                  .release = release,
                                  .batch = dip_tilemap_draw,
                                  .animate = dip_tilemaps_animate,
                                  .animate_shown = dip_tilemaps_animate_shown,
                                  .register_parts = dip_tilemap_register,
                                  .describe_part = dip_tilemap_describe,
                                  .pixel_offset = dip_tilemap_pixel_offset,
                                  .visit_ink = dip_tilemap_visit_ink};
    return &kind;
}

static bool has_targets(const Atlas *atlas)
{
    for (int32_t i = 0; i < atlas->frame_count; i++) {
        if (atlas->frames[i].texture && is_target(&atlas->frames[i].texture->state))
            return true;
    }
    return false;
}

dip_node dip_tilemap_create(dip_renderer *renderer, const dip_node_desc *node,
                            const dip_tilemap_desc *desc)
{
    Grid grid;
    Atlas *atlas = CHECK_DESC(renderer, __func__, "desc", desc)
                       ? find_atlas(renderer, __func__, desc->atlas)
                       : NULL;
    if (!atlas || !dip_grid_make(renderer, __func__, &desc->grid, &grid) ||
        !dip_check_limit(renderer, __func__, "wrap.x", desc->wrap.x, 0, DIP_MAX_CELL) ||
        !dip_check_limit(renderer, __func__, "wrap.y", desc->wrap.y, 0, DIP_MAX_CELL))
        return (dip_node){0};
    Node *added = dip_node_add(renderer, __func__, dip_tilemap_kind(), node);
    if (!added)
        return (dip_node){0};
    *(Tilemap *)added->content = (Tilemap){.atlas = atlas,
                                           .grid = grid,
                                           .wrap = {desc->wrap.x, desc->wrap.y},
                                           .shows_targets = has_targets(atlas),
                                           .texel = dip_overview_texel(&grid),
                                           .reach = NO_BOX,
                                           .may_overlap = grid.desc.shape != DIP_GRID_ORTHOGONAL};
    atlas->users++;
    atlas->clock = member_layer(renderer->scene, &added->member)->id;
    return added->id;
}

/* Flags on an empty cell mean nothing. */
static uint32_t plain_tile(uint32_t tile)
{
    return tile & DIP_TILE_NUMBER ? tile : 0;
}

static bool check_and_reserve(Edit *edit, dip_cell cell, uint32_t tile)
{
    const Atlas *atlas = edit->map->atlas;
    uint32_t number = tile & DIP_TILE_NUMBER;
    if (number == 0)
        return true;
    if (number > (uint32_t)atlas->frame_count || !atlas->frames[number - 1].texture) {
        dip_fail(edit->renderer, DIP_ERROR_ARGUMENT,
                 "%s: cell (%d, %d) has tile %u, but the atlas has no such frame", edit->caller,
                 cell.x, cell.y, number);
        return false;
    }
    if (!chunk_holds(edit->chunk, cell))
        edit->chunk = dip_chunks_ensure(edit->renderer, &edit->map->chunks, cell);
    return edit->chunk != NULL;
}

static void take_note_of(Edit *edit, dip_cell cell, uint32_t tile)
{
    Tilemap *map = edit->map;
    const AtlasFrame *frame = tile_frame(map, tile);
    Box box = dip_tile_box(map, tile);
    /* The map may now be too fine to be drawn. */
    if (tilemap_wraps(map) && !box_holds(map->reach, box))
        member_will_change(edit->renderer, &edit->node->member);
    map->reach = box_union(map->reach, box);
    map->extent = rect_union(map->extent, (Rect){cell.x, cell.y, cell.x + 1, cell.y + 1});
    map->has_animation |= frame->tile_animation != NULL;
    map->leaves_mapping |= !frame->tile_is_aligned || tile_turns(map, tile) % 3 != 0;
    map->may_overlap |= !frame->tile_is_aligned ||
                        !box_holds((Box){0, -map->grid.cell.height, map->grid.cell.width, 0}, box);
}

static void report_change(Edit *edit)
{
    dip_overview_change(edit->renderer, edit->node, edit->changed);
    edit->changed = (Rect){0};
}

static void add_to_change(Edit *edit, dip_cell cell)
{
    if (!rect_holds(rect_grow(edit->changed, CHANGE_GAP), (dip_point){cell.x, cell.y}))
        report_change(edit);
    edit->changed = rect_union(edit->changed, (Rect){cell.x, cell.y, cell.x + 1, cell.y + 1});
}

static bool put_tile(Edit *edit, dip_cell cell, uint32_t tile)
{
    Chunks *chunks = &edit->map->chunks;
    if (!chunk_holds(edit->chunk, cell))
        edit->chunk = dip_chunks_find(chunks, cell);
    uint32_t old = edit->chunk ? *chunk_tile(edit->chunk, cell) : 0;
    if (old == tile)
        return true;
    if (tile)
        take_note_of(edit, cell, tile);
    dip_tile_damage(edit->renderer, edit->node, cell, old);
    dip_tile_damage(edit->renderer, edit->node, cell, tile);
    add_to_change(edit, cell);
    dip_chunks_put(chunks, edit->chunk, cell, tile);
    return true;
}

static bool for_each_cell(Edit *edit, Rect cells, const uint32_t *tiles, EditStep step)
{
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left; x < cells.right; x++) {
            if (!step(edit, wrap_cell(edit->map, (dip_cell){x, y}), plain_tile(*tiles++)))
                return false;
        }
    }
    return true;
}

static bool empty_chunk(void *context, Chunk *chunk, Rect cells)
{
    (void)chunk;
    static const uint32_t nothing[CHUNK_SIDE * CHUNK_SIDE];
    return for_each_cell(context, cells, nothing, put_tile);
}

/* On a map that wraps, a rectangle falls into as many as four parts. */
static void empty_cells(Edit *edit, Rect cells)
{
    const Tilemap *map = edit->map;
    dip_cell first = wrap_cell(map, (dip_cell){cells.left, cells.top});
    dip_size size = rect_size(cells);
    size.width = map->wrap.x ? min_int(size.width, map->wrap.x) : size.width;
    size.height = map->wrap.y ? min_int(size.height, map->wrap.y) : size.height;
    for (int i = 0; i < 4; i++) {
        Rect part = rect_translate(rect_of_size(size), first.x - i % 2 * map->wrap.x,
                                   first.y - i / 2 * map->wrap.y);
        dip_chunks_walk(&map->chunks, rect_intersect(part, map->extent), empty_chunk, edit);
    }
}

static void fit_node(const Edit *edit)
{
    const Tilemap *map = edit->map;
    Rect cells = map->extent;
    if (rect_is_empty(cells))
        return;
    if (map->wrap.x)
        cells = (Rect){ALL_CELLS.left, cells.top, ALL_CELLS.right, cells.bottom};
    if (map->wrap.y)
        cells = (Rect){cells.left, ALL_CELLS.top, cells.right, ALL_CELLS.bottom};
    dip_node_grow(edit->renderer, edit->node,
                  box_add(dip_grid_bases(&map->grid, cells), map->reach));
}

static bool check_cell(dip_renderer *renderer, const char *caller, double x, double y)
{
    return dip_check_pair(renderer, caller, "a cell's coordinate", x, y, DIP_MAX_CELL);
}

static dip_result set_tiles(dip_renderer *renderer, const char *caller, dip_node id, dip_rect given,
                            const uint32_t *tiles)
{
    Node *node = dip_node_edit(renderer, caller, id, dip_tilemap_kind());
    if (!node || !check_cell(renderer, caller, given.x, given.y) ||
        !dip_check_limit(renderer, caller, "the width", given.width, 0,
                         DIP_MAX_CELL + 1.0 - given.x) ||
        !dip_check_limit(renderer, caller, "the height", given.height, 0,
                         DIP_MAX_CELL + 1.0 - given.y))
        return dip_failure(renderer);
    Edit edit = {.renderer = renderer, .caller = caller, .node = node, .map = node->content};
    Rect cells = rect_from_public(given);
    Tilemap old = *edit.map;
    Box old_box = node->box;
    bool done = true;
    if (tiles)
        done = for_each_cell(&edit, cells, tiles, check_and_reserve) &&
               for_each_cell(&edit, cells, tiles, put_tile);
    else
        empty_cells(&edit, cells);
    dip_chunks_tidy(renderer, &edit.map->chunks);
    fit_node(&edit);
    report_change(&edit);
    if (!rect_equal(old.extent, edit.map->extent) || !box_holds(old.reach, edit.map->reach))
        dip_overview_grow(renderer, node, &old, old_box);
    return done ? DIP_OK : dip_failure(renderer);
}

dip_result dip_tilemap_set_tile(dip_renderer *renderer, dip_node tilemap, dip_cell cell,
                                uint32_t tile)
{
    return set_tiles(renderer, __func__, tilemap, (dip_rect){cell.x, cell.y, 1, 1}, &tile);
}

dip_result dip_tilemap_set_tiles(dip_renderer *renderer, dip_node tilemap, dip_rect cells,
                                 const uint32_t *tiles)
{
    return set_tiles(renderer, __func__, tilemap, cells, tiles);
}

uint32_t dip_tilemap_get_tile(dip_renderer *renderer, dip_node tilemap, dip_cell cell)
{
    const Node *node = dip_node_find(renderer, __func__, tilemap, dip_tilemap_kind());
    if (!node)
        return 0;
    const Tilemap *map = node->content;
    cell = wrap_cell(map, cell);
    Chunk *chunk = dip_chunks_find(&map->chunks, cell);
    return chunk ? *chunk_tile(chunk, cell) : 0;
}

dip_result dip_tilemap_cell_center(dip_renderer *renderer, dip_node tilemap, dip_cell cell,
                                   dip_point *point)
{
    const Node *node = dip_node_find(renderer, __func__, tilemap, dip_tilemap_kind());
    if (!node || !dip_check_pointer(renderer, __func__, "point", point) ||
        !check_cell(renderer, __func__, cell.x, cell.y))
        return dip_failure(renderer);
    *point =
        node_point_on_layer(node, dip_grid_centre(&((const Tilemap *)node->content)->grid, cell));
    return DIP_OK;
}

dip_result dip_tilemap_cell_at(dip_renderer *renderer, dip_node tilemap, dip_point point,
                               dip_cell *cell)
{
    const Node *node = dip_node_find(renderer, __func__, tilemap, dip_tilemap_kind());
    if (!node || !dip_check_pointer(renderer, __func__, "cell", cell) ||
        !dip_check_position(renderer, __func__, "the point", point))
        return dip_failure(renderer);
    if (matrix_determinant(node->matrix) == 0)
        return dip_fail(renderer, DIP_ERROR_STATE, "%s: the tile map has a scale of zero",
                        __func__);
    point = (dip_point){point.x - node->member.position.x, point.y - node->member.position.y};
    point = dip_grid_cell_at(&((const Tilemap *)node->content)->grid,
                             matrix_apply(matrix_invert(node->matrix), point));
    if (!check_cell(renderer, __func__, point.x, point.y))
        return dip_failure(renderer);
    *cell = (dip_cell){(int32_t)point.x, (int32_t)point.y};
    return DIP_OK;
}
