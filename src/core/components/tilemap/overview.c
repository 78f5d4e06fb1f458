/* Creates and frees overviews, and evicts their pages. */
#include "core/components/tilemap/overview.h"

#include "core/frame/pipeline.h"

enum {
    IDLE_FRAMES = 60,      /* An overview that no view has chosen for this long is freed. */
    MOST_SPARE_PAGES = 32, /* A map keeps this many pages that are out of view. */
    SPARE_PAGES_A_FRAME = 16
};

Overview *dip_overview_ensure(dip_renderer *renderer, const Node *node)
{
    Tilemap *map = node->content;
    if (map->overview)
        return map->overview;
    Overview *overview = dip_allocate(renderer, 1, sizeof *overview);
    TileSource *sources =
        overview ? dip_allocate(renderer, (size_t)map->atlas->frame_count, sizeof *sources) : NULL;
    if (!sources) {
        dip_free(renderer, overview);
        return NULL;
    }
    *overview = (Overview){.next = renderer->nodes->overviews,
                           .node = node,
                           .thumbnails.sources = sources,
                           .shown_frame = renderer->resources->frame,
                           .spare_pages = SPARE_PAGES_A_FRAME};
    renderer->nodes->overviews = map->overview = overview;
    return overview;
}

static void remove_page(dip_renderer *renderer, Overview *overview, size_t index)
{
    OverviewPage *page = overview->pages.items[index];
    if (page->texture)
        dip_texture_release(renderer, page->texture);
    dip_free(renderer, page);
    overview->pages.items[index] = overview->pages.items[--overview->pages.count];
}

void dip_overview_destroy(dip_renderer *renderer, Overview *overview)
{
    if (!overview)
        return;
    Overview **link = &renderer->nodes->overviews;
    while (*link != overview)
        link = &(*link)->next;
    *link = overview->next;
    ((Tilemap *)overview->node->content)->overview = NULL;

    while (overview->pages.count > 0)
        remove_page(renderer, overview, 0);
    for (size_t i = 0; i < COUNT_OF(overview->blocks); i++)
        dip_free(renderer, overview->blocks[i]);
    dip_thumbnails_free(renderer, &overview->thumbnails);
    dip_free(renderer, overview->pages.items);
    dip_free(renderer, overview->chunks.items);
    dip_free(renderer, overview->cells.items);
    dip_free(renderer, overview->composed.items);
    dip_free(renderer, overview);
}

/* Notes which pages the last frame had in view, whether or not it had to repaint them. */
static void look_through_views(const dip_renderer *renderer, Overview *overview)
{
    const Node *node = overview->node;
    const Plan *plan = renderer->pipeline->shown;
    for (size_t i = 0; i < overview->pages.count; i++)
        overview->pages.items[i]->is_in_view = false;
    for (size_t v = 0; v < plan->layer_views.count && member_is_shown(&node->member); v++) {
        LayerView view;
        const LayerView *layer_view = &view;
        OverviewLevel chosen;
        if (id_slot(plan->layer_views.items[v].layer.id) !=
                member_root(renderer->scene, &node->member)->container ||
            !dip_member_view(renderer->scene, &node->member, &plan->layer_views.items[v], &view) ||
            !dip_overview_choose(node, node->content, layer_view, &chosen) ||
            rect_is_empty(member_pixels(renderer->resources, &node->member, layer_view)))
            continue;
        overview->shown_frame = renderer->resources->frame;
        for (size_t i = 0; i < overview->pages.count; i++) {
            OverviewPage *page = overview->pages.items[i];
            Box box = node_box_on_layer(node, page_box(node->content, page->key));
            page->is_in_view |= page->key.level == chosen.level &&
                                !rect_is_empty(layer_view_pixels(layer_view, box));
        }
    }
}

/* Removes the spare pages that have gone unused longest. */
static void evict_pages(dip_renderer *renderer, Overview *overview)
{
    for (;;) {
        OverviewPage **pages = overview->pages.items;
        size_t spare = 0;
        size_t oldest = 0;
        for (size_t i = 0; i < overview->pages.count; i++) {
            if (!pages[i]->is_in_view &&
                (spare++ == 0 || pages[i]->used_frame < pages[oldest]->used_frame))
                oldest = i;
        }
        if (spare <= MOST_SPARE_PAGES)
            return;
        remove_page(renderer, overview, oldest);
    }
}

void dip_overviews_advance(dip_renderer *renderer)
{
    for (Overview *overview = renderer->nodes->overviews, *next = NULL; overview; overview = next) {
        next = overview->next;
        look_through_views(renderer, overview);
        if (overview->shown_frame + IDLE_FRAMES < renderer->resources->frame) {
            dip_overview_destroy(renderer, overview);
            continue;
        }
        evict_pages(renderer, overview);
        overview->spare_pages = SPARE_PAGES_A_FRAME;
        dip_overview_follow_atlas(renderer, overview, true);
    }
}

OverviewPage *dip_overview_find_page(const Overview *overview, PageKey key)
{
    for (size_t i = 0; i < overview->pages.count; i++) {
        const PageKey *other = &overview->pages.items[i]->key;
        if (other->level == key.level && point_equal(other->origin, key.origin) &&
            other->is_filtered == key.is_filtered)
            return overview->pages.items[i];
    }
    return NULL;
}

static void mark_stale(OverviewPage *page, Rect texels)
{
    if (rect_is_empty(texels))
        return;
    page->is_stale = true;
    for (int32_t y = texels.top / STALE_BLOCK_SIDE; y * STALE_BLOCK_SIDE < texels.bottom; y++) {
        for (int32_t x = texels.left / STALE_BLOCK_SIDE; x * STALE_BLOCK_SIDE < texels.right; x++) {
            Rect block = rect_translate((Rect){0, 0, STALE_BLOCK_SIDE, STALE_BLOCK_SIDE},
                                        x * STALE_BLOCK_SIDE, y * STALE_BLOCK_SIDE);
            Rect *stale = &page->stale[y * STALE_BLOCKS + x];
            *stale = rect_union(*stale, rect_intersect(block, texels));
        }
    }
}

OverviewPage *dip_overview_add_page(dip_renderer *renderer, Overview *overview, PageKey key)
{
    OverviewPage *page = ARRAY_RESERVE(renderer, overview->pages, overview->pages.count + 1)
                             ? dip_allocate(renderer, 1, sizeof *page)
                             : NULL;
    if (!page)
        return NULL;
    page->key = key;
    mark_stale(page, (Rect){0, 0, PAGE_SIDE, PAGE_SIDE});
    overview->pages.items[overview->pages.count++] = page;
    return page;
}

typedef struct Invalidation {
    const Tilemap *map;
    OverviewPage *page;
} Invalidation;

static void invalidate_box(void *context, Box box)
{
    const Invalidation *invalidation = context;
    const Tilemap *map = invalidation->map;
    PageKey key = invalidation->page->key;
    Box texels = box_texels(with_placing_error(map, box, key.level), texel_size(map, key.level));
    mark_stale(invalidation->page,
               texels_within(texels, key.origin, (Rect){0, 0, PAGE_SIDE, PAGE_SIDE}));
}

void dip_overview_invalidate(Overview *overview, Rect cells)
{
    const Tilemap *map = overview->node->content;
    for (size_t i = 0; i < overview->pages.count; i++) {
        OverviewPage *page = overview->pages.items[i];
        dip_tilemap_walk_repeats(map, cells, with_placing_error(map, page_box(map, page->key), 0),
                                 invalidate_box, &(Invalidation){map, page});
    }
}
