/* The damage of tile maps in the views that show an overview, where a tile's colour spreads to the
 * pixels around it. Other views are left to tilemap_damage.c. */
#include "core/components/tilemap/overview.h"

typedef struct ViewDamage {
    DamageSink *sink;
    const Node *node;
    const LayerView *layer_view;
} ViewDamage;

/* A search of the chunks for the frames that have changed. */
typedef struct FrameSearch {
    dip_renderer *renderer;
    Overview *overview;
    TileFilter changed;
    bool reports;
} FrameSearch;

/* Gives the units of the map that a view shows as an overview, or returns false. */
static bool find_overview_box(const Node *node, const LayerView *layer_view, Box *box)
{
    OverviewLevel chosen;
    Area area;
    if (!dip_overview_choose(node, node->content, layer_view, &chosen) ||
        !dip_layer_view_area(layer_view, layer_view->clip, NULL, &area))
        return false;
    double margin = OVERVIEW_REACH * layer_view_pixel_size(layer_view);
    *box = box_on_map(node, box_grow(area.bounds, margin));
    return true;
}

static void damage_box(void *context, Box box)
{
    const ViewDamage *damage = context;
    const LayerView *layer_view = damage->layer_view;
    Rect pixels =
        layer_view_reach(layer_view, node_box_on_layer(damage->node, box), OVERVIEW_REACH);
    if (damage_is_tracking(damage->sink))
        damage_in_view(damage->sink, damage->sink->shown, layer_view,
                       rect_intersect(pixels, layer_view_clip(layer_view, damage->node->clip)));
}

static void damage_change(dip_renderer *renderer, const Node *node, Rect cells)
{
    DamageSink *sink = renderer->damage;
    ShownViews views = {0};
    for (const LayerView *layer_view = NULL;
         (layer_view = dip_next_shown_view(renderer, &node->member, &views));) {
        Box box;
        if (find_overview_box(node, layer_view, &box))
            dip_tilemap_walk_repeats(node->content, cells, box, damage_box,
                                     &(ViewDamage){sink, node, layer_view});
    }
}

void dip_overview_change(dip_renderer *renderer, const Node *node, Rect cells)
{
    const Tilemap *map = node->content;
    if (rect_is_empty(cells))
        return;
    if (map->overview)
        dip_overview_invalidate(map->overview, cells);
    if (node_changes_in_part(renderer, node))
        damage_change(renderer, node, cells);
}

/* An overview is cut off at the node's box, so it spreads past each side that has moved. */
static void damage_moved_sides(ViewDamage *damage, Box old, Box grown)
{
    if (grown.left < old.left)
        damage_box(damage, (Box){old.left, old.top, old.left, old.bottom});
    if (grown.top < old.top)
        damage_box(damage, (Box){old.left, old.top, old.right, old.top});
    if (grown.right > old.right)
        damage_box(damage, (Box){old.right, old.top, old.right, old.bottom});
    if (grown.bottom > old.bottom)
        damage_box(damage, (Box){old.left, old.bottom, old.right, old.bottom});
}

void dip_overview_grow(dip_renderer *renderer, const Node *node, const Tilemap *old, Box old_box)
{
    DamageSink *sink = renderer->damage;
    ShownViews views = {0};
    for (const LayerView *layer_view = NULL;
         node_changes_in_part(renderer, node) &&
         (layer_view = dip_next_shown_view(renderer, &node->member, &views));) {
        ViewDamage damage = {sink, node, layer_view};
        OverviewLevel before = {0};
        OverviewLevel after = {0};
        bool had_overview = dip_overview_choose(node, old, layer_view, &before);
        dip_overview_choose(node, node->content, layer_view, &after);
        if (before.level != after.level || before.share != after.share ||
            before.is_small != after.is_small)
            damage_box(&damage, node->box);
        else if (had_overview)
            damage_moved_sides(&damage, old_box, node->box);
    }
}

/* Returns whether the frame looks different from when its source was last updated. */
static bool update_source(TileSource *source, const AtlasFrame *frame)
{
    TileSource old = *source;
    source->shown = frame_shown(frame);
    const TextureState *texture = &source->shown->texture->state;
    source->version = texture->version;
    if (old.shown != source->shown || old.version == texture->version)
        return old.shown && old.shown != source->shown;
    return old.version < texture->base_version ||
           !rect_is_empty(rect_intersect(texture->changed, source->shown->rect));
}

static bool search_chunk(void *context, Chunk *chunk, Rect cells)
{
    const FrameSearch *search = context;
    Overview *overview = search->overview;
    if (!tile_filters_meet(&chunk->numbers, &search->changed))
        return true;
    Rect changed = {0};
    for (int32_t y = cells.top; y < cells.bottom; y++) {
        for (int32_t x = cells.left; x < cells.right; x++) {
            uint32_t number = *chunk_tile(chunk, (dip_cell){x, y}) & DIP_TILE_NUMBER;
            if (number && overview->thumbnails.sources[number - 1].revision == overview->revision)
                changed = rect_union(changed, (Rect){x, y, x + 1, y + 1});
        }
    }
    search->renderer->visits.primitives += rect_area(cells);
    if (rect_is_empty(changed))
        return true;
    dip_overview_invalidate(overview, changed);
    if (search->reports)
        damage_change(search->renderer, overview->node, changed);
    return true;
}

/* Returns the cells that lie on a page or in a view. */
static Rect cells_to_search(const dip_renderer *renderer, const Overview *overview)
{
    const Node *node = overview->node;
    const Tilemap *map = node->content;
    if (tilemap_wraps(map))
        return map->extent;
    Rect cells = {0};
    for (size_t i = 0; i < overview->pages.count; i++) {
        Box box = with_placing_error(map, page_box(map, overview->pages.items[i]->key), 0);
        cells = rect_union(cells, dip_tilemap_cells_over(map, box));
    }
    ShownViews views = {0};
    for (const LayerView *view = NULL;
         (view = dip_next_shown_view(renderer, &node->member, &views));) {
        Box box;
        if (find_overview_box(node, view, &box))
            cells = rect_union(cells, dip_tilemap_cells_over(map, box));
    }
    return cells;
}

void dip_overview_follow_atlas(dip_renderer *renderer, Overview *overview, bool reports)
{
    const Node *node = overview->node;
    const Tilemap *map = node->content;
    const Atlas *atlas = map->atlas;
    uint64_t frame = renderer->resources->frame;
    if (overview->last_version == renderer->resources->last_version &&
        (!atlas->has_stepped || overview->followed_frame == frame))
        return;
    overview->last_version = renderer->resources->last_version;
    overview->followed_frame = frame;
    overview->revision++;

    /* No quad of a page names the tiles' textures, so their updates would not lead a search here.
     */
    Usage everywhere = {.cells = UINT64_MAX,
                        .bounds = {0, 0, DIP_MAX_SIZE, DIP_MAX_SIZE},
                        .types = overview->type_bit,
                        .texels = UINT64_MAX};
    FrameSearch search = {renderer, overview,
                          .reports = reports && node_changes_in_part(renderer, node)};
    bool any_changed = false;
    for (int32_t i = 0; i < atlas->frame_count; i++) {
        TileSource *source = &overview->thumbnails.sources[i];
        if (!atlas->frames[i].texture)
            continue;
        usage_add(&atlas->frames[i].texture->usage, &everywhere);
        if (update_source(source, &atlas->frames[i])) {
            source->revision = overview->revision;
            tile_filter_add(&search.changed, (uint32_t)i + 1);
            any_changed = true;
        }
    }
    if (any_changed)
        dip_chunks_walk(&map->chunks, cells_to_search(renderer, overview), search_chunk, &search);
}
