/* Tile maps in the render list. A map is one entry, or one for each row on a layer that sorts by y,
 * or one for each tile in a pick. From far away it is left to its overview, but never in a pick. */
#include "core/components/tilemap/overview.h"
#include "core/record/compose/offscreens.h"

typedef struct Gathering {
    dip_renderer *renderer;
    RenderList *list;
    size_t count; /* How many tiles are in the list's scratch bytes. */
} Gathering;

static bool gather(void *context, dip_cell first, const uint32_t *tiles, int32_t count)
{
    Gathering *gathering = context;
    if (!ARRAY_RESERVE(gathering->renderer, gathering->list->scratch,
                       (gathering->count + (size_t)count) * sizeof(PlacedTile)))
        return false;
    PlacedTile *placed = (PlacedTile *)gathering->list->scratch.items;
    size_t used = gathering->count;
    for (int32_t i = 0; i < count; i++) {
        placed[used] = (PlacedTile){{first.x + i, first.y}, tiles[i]};
        used += tiles[i] != 0;
    }
    gathering->count = used;
    gathering->renderer->visits.primitives += (uint64_t)count;
    return true;
}

/* If no tiles overlap, their order does not matter, so they are sorted by texture for fewer draw
 * calls. */
static PlacedTile *keep_in_order(const Gathering *gathering, const Node *node, Rect cells,
                                 bool by_place)
{
    const Tilemap *map = node->content;
    RenderList *list = gathering->list;
    size_t count = gathering->count;
    const PlacedTile *found = (const PlacedTile *)list->scratch.items;
    PlacedTile *kept = dip_arena_allocate(gathering->renderer, &list->arena, count, sizeof *kept);
    if (kept && !by_place && map->atlas->has_one_texture)
        return memcpy(kept, found, count * sizeof *kept);
    if (!kept || !ARRAY_RESERVE(gathering->renderer, list->sort_scratch, 2 * count))
        return NULL;
    for (size_t i = 0; i < count; i++) {
        uint64_t key = by_place ? dip_grid_order(&map->grid, found[i].cell, cells)
                                : tile_frame(map, found[i].tile)->texture->state.slot;
        list->sort_scratch.items[i] = (SortItem){key, &found[i]};
    }
    const SortItem *sorted = dip_radix_sort(list->sort_scratch.items, count);
    for (size_t i = 0; i < count; i++)
        kept[i] = *(const PlacedTile *)sorted[i].data;
    return kept;
}

bool dip_tilemap_gather(dip_renderer *renderer, RenderList *list, const Node *node,
                        const Area *area, PlacedTile **tiles, size_t *count)
{
    const Tilemap *map = node->content;
    Gathering gathering = {.renderer = renderer, .list = list};
    if (!dip_tilemap_walk(node, area, gather, &gathering))
        return false;
    *count = gathering.count;
    if (gathering.count == 0)
        return true;
    *tiles = keep_in_order(&gathering, node, dip_tilemap_cells_near(node, area->bounds),
                           map->may_overlap || area->layer_view->flags & DIP_LAYER_Y_SORT);
    return *tiles != NULL;
}

/* A tile sorts by the y of the middle of its cell's bottom edge. */
static double sorting_y(const Node *node, dip_cell cell)
{
    const Grid *grid = &((const Tilemap *)node->content)->grid;
    Base base = grid_base(grid, cell.x, cell.y);
    return node_point_on_layer(node,
                               (dip_point){(double)base.x + grid->cell.width / 2.0, (double)base.y})
        .y;
}

static bool add_runs(Registration *registration, Run all, bool sorts_by_y)
{
    Entry entry = node_entry(all.node);
    for (size_t start = 0, end = 0; start < all.count; start = end) {
        end = sorts_by_y || registration->list->is_picking ? start + 1 : all.count;
        entry.y = sorting_y(all.node, all.tiles[start].cell);
        while (end < all.count && !registration->list->is_picking &&
               sorting_y(all.node, all.tiles[end].cell) == entry.y)
            end++;
        Run *run = dip_arena_allocate(registration->base.renderer, &registration->list->arena, 1,
                                      sizeof *run);
        if (!run)
            return false;
        *run = (Run){.node = all.node, .tiles = all.tiles + start, .count = end - start};
        entry.data = run;
        if (!list_add(registration, entry))
            return false;
    }
    return true;
}

static void warn_once(dip_renderer *renderer, Tilemap *map)
{
    if (!map->has_warned)
        dip_log(renderer, DIP_LOG_WARNING,
                "a tile map that wraps is not drawn: a view takes in more than %d of its cells",
                DIP_MAX_WRAPPED_CELLS);
    map->has_warned = true;
}

bool dip_tilemap_register(void *context, const Member *member)
{
    Registration *registration = context;
    const Area *area = &registration->area;
    const Node *node = (const Node *)member;
    Tilemap *map = node->content;
    dip_renderer *renderer = registration->base.renderer;
    if (dip_tilemap_is_too_fine(node, map, area->layer_view))
        warn_once(renderer, map);
    OverviewLevel chosen;
    bool has_overview = !registration->list->is_picking &&
                        dip_overview_choose(node, map, area->layer_view, &chosen);
    renderer->offscreens->volatile_count += has_overview || map->has_animation;
    if (has_overview) {
        registration->failed = !dip_overview_register(registration, node, chosen);
        return !registration->failed;
    }
    PlacedTile *tiles = NULL;
    size_t count = 0;
    registration->failed =
        !dip_tilemap_gather(renderer, registration->list, node, area, &tiles, &count) ||
        !add_runs(registration, (Run){.node = node, .tiles = tiles, .count = count},
                  area->layer_view->flags & DIP_LAYER_Y_SORT);
    return !registration->failed;
}

void dip_tilemap_describe(const void *data, dip_hit *hit, void *user)
{
    (void)user;
    const Run *run = data;
    hit->node = run->node->id;
    hit->user = run->node->member.user;
    hit->cell = wrap_cell(run->node->content, run->tiles[0].cell);
    hit->tile = run->tiles[0].tile;
}
