/* The damage of edited and animated tiles. Repeats and animated tiles are too many to list, so they
 * are looked for only in what the last frame showed. If the next frame shows something else, all of
 * the map is dirty there anyway. Views that show an overview are left to overview_damage.c. */
#include "core/components/tilemap/overview.h"

enum {
    MOST_FOLLOWED_CHUNKS = 256,
    MOST_FOLLOWED_TILES = 64 /* A chunk that holds more counts as all ink. */
};

typedef struct MapInk {
    const Node *node;
    InkQuery query;
} MapInk;

typedef struct TileSearch {
    const dip_renderer *renderer;
    const Node *node;
} TileSearch;

static void damage_cell(const dip_renderer *renderer, const Node *node, dip_cell cell, Box box)
{
    Base base = grid_base(&((const Tilemap *)node->content)->grid, cell.x, cell.y);
    box = node_box_on_layer(node, box_translate(box, (double)base.x, (double)base.y));
    dip_damage_node_part(renderer, node, box, 0);
}

static void damage_repeats(const dip_renderer *renderer, const Node *node, Rect cells,
                           dip_cell cell, Box box)
{
    const Tilemap *map = node->content;
    /* With a period of all cells, an axis that does not wrap has one repeat. */
    int64_t period_x = map->wrap.x ? map->wrap.x : INT64_C(1) << 32;
    int64_t period_y = map->wrap.y ? map->wrap.y : INT64_C(1) << 32;
    int64_t left = cells.left + ((cell.x - cells.left) % period_x + period_x) % period_x;
    int64_t top = cells.top + ((cell.y - cells.top) % period_y + period_y) % period_y;
    for (int64_t y = top; y < cells.bottom; y += period_y) {
        for (int64_t x = left; x < cells.right && damage_is_tracking(renderer->damage);
             x += period_x)
            damage_cell(renderer, node, (dip_cell){(int32_t)x, (int32_t)y}, box);
    }
}

void dip_tile_damage(dip_renderer *renderer, const Node *node, dip_cell cell, uint32_t tile)
{
    if (tile == 0 || !node_changes_in_part(renderer, node) || !damage_is_tracking(renderer->damage))
        return;
    Box box = dip_tile_box(node->content, tile);
    if (!tilemap_wraps(node->content)) {
        damage_cell(renderer, node, cell, box);
        return;
    }
    ShownViews views = {0};
    for (const LayerView *layer_view = NULL;
         (layer_view = dip_next_shown_view(renderer, &node->member, &views));) {
        Area area;
        if (!dip_tilemap_is_too_fine(node, node->content, layer_view) &&
            !dip_overview_choose(node, node->content, layer_view, &(OverviewLevel){0}) &&
            dip_layer_view_area(layer_view, layer_view->clip, NULL, &area))
            damage_repeats(renderer, node, dip_tilemap_cells_near(node, area.bounds), cell, box);
    }
}

static bool damage_stepped_tiles(void *context, dip_cell first, const uint32_t *tiles,
                                 int32_t count)
{
    const TileSearch *search = context;
    const Tilemap *map = search->node->content;
    for (int32_t i = 0; i < count; i++) {
        const Animation *animation = tiles[i] ? tile_frame(map, tiles[i])->tile_animation : NULL;
        if (animation && animation->has_stepped)
            damage_cell(search->renderer, search->node, (dip_cell){first.x + i, first.y},
                        dip_tile_box(map, tiles[i]));
    }
    return damage_is_tracking(search->renderer->damage);
}

static void search_map(void *renderer, const Member *member, const Area *area)
{
    TileSearch search = {renderer, (const Node *)member};
    const Tilemap *map = search.node->content;
    if (map->has_animation && map->atlas->has_stepped &&
        damage_is_tracking(search.renderer->damage) &&
        !dip_overview_choose(search.node, map, area->layer_view, &(OverviewLevel){0}))
        dip_tilemap_walk(search.node, area, damage_stepped_tiles, &search);
}

double dip_tilemaps_animate(double seconds, void *user)
{
    dip_renderer *renderer = ((const NodeType *)user)->renderer;
    Scene *scene = renderer->scene;
    const Plan *plan = renderer->damage->shown;
    bool any_stepped = false;
    double next_change = dip_atlases_advance(renderer, seconds, &any_stepped);
    dip_overviews_advance(renderer);
    for (size_t i = 0;
         any_stepped && damage_is_tracking(renderer->damage) && i < plan->layer_views.count; i++) {
        const LayerView *layer_view = &plan->layer_views.items[i];
        if (pool_has(&scene->layers, layer_view->layer.id))
            dip_layer_visit(scene, layer_view, MEMBERS_TILEMAPS, search_map, renderer);
    }
    return next_change;
}

static void visit_cells(const MapInk *ink, Rect cells)
{
    const Tilemap *map = ink->node->content;
    dip_ink_visit_box(&ink->query, box_add(dip_grid_bases(&map->grid, cells), map->reach));
}

static bool visit_chunk_ink(void *context, Chunk *chunk, Rect cells)
{
    if (chunk->tile_count > MOST_FOLLOWED_TILES) {
        visit_cells(context, cells);
        return true;
    }
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left; x < cells.right; x++) {
            if (*chunk_tile(chunk, (dip_cell){x, y}))
                visit_cells(context, (Rect){x, y, x + 1, y + 1});
        }
    }
    return true;
}

void dip_tilemap_visit_ink(const Node *node, const LayerView *layer_view, Rect pixels,
                           InkVisitor visit, void *context)
{
    const Tilemap *map = node->content;
    Area area;
    if (!dip_layer_view_area(layer_view, pixels, NULL, &area))
        return;
    Rect cells = dip_tilemap_cells_near(node, area_with_margin(area).bounds);
    if (tilemap_wraps(map) ||
        (map->chunks.count > MOST_FOLLOWED_CHUNKS &&
         rect_area(cells) > (int64_t)MOST_FOLLOWED_CHUNKS * CHUNK_SIDE * CHUNK_SIDE) ||
        dip_overview_choose(node, map, layer_view, &(OverviewLevel){0})) {
        visit(context, pixels);
        return;
    }
    MapInk ink = {node, layer_view_ink_query(layer_view, node->matrix, node->member.position,
                                             pixels, visit, context)};
    dip_chunks_walk(&map->chunks, cells, visit_chunk_ink, &ink);
}
