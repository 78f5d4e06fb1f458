/* The overview of a tile map: a cached picture of it, which a view draws in place of tiles that are
 * only a few pixels wide. A frame's cost then grows with its pixels, not with the cells in view.
 *
 * Each level (overview_level.h) is cut into pages, which are ordinary textures made when a view
 * first needs them. Up to level 0 their texels are composed from the tiles. Above it, each texel is
 * the mean of four of the level below, or for the nearest sampler one of them. That mean is also a
 * page's first mip level, so a zoom passes from level to level smoothly.
 *
 * A texel follows from the map alone, so the cache never affects a picture. An edit only marks
 * texels as stale. A map has an overview from the first frame that draws one until some time after
 * the last, and meanwhile keeps the pages that are in view and a few more. */
#ifndef DIP_CORE_COMPONENTS_TILEMAP_OVERVIEW_H
#define DIP_CORE_COMPONENTS_TILEMAP_OVERVIEW_H

#include "core/components/tilemap/thumbnails.h"

enum {
    STALE_BLOCK_SIDE = 32, /* A page keeps the bounds of its stale texels in each such square. */
    STALE_BLOCKS = PAGE_SIDE / STALE_BLOCK_SIDE
};

typedef struct PageKey {
    dip_point origin; /* The page's first texel. */
    int32_t level;
    bool is_filtered; /* The page is for the linear sampler. */
} PageKey;

typedef struct OverviewPage {
    PageKey key;
    Texture *texture; /* NULL as long as every texel is transparent. */
    uint64_t used_frame;
    bool is_in_view, is_stale;
    Rect stale[STALE_BLOCKS * STALE_BLOCKS];
} OverviewPage;

typedef struct Overview {
    struct Overview *next; /* The next in the renderer's list. */
    const Node *node;
    ARRAY(OverviewPage *) pages;
    Thumbnails thumbnails;
    uint64_t shown_frame; /* The last frame in which some view chose an overview. */
    uint64_t type_bit;    /* The bit of the component type that draws it. */

    /* For dip_overview_follow_atlas(). */
    uint64_t revision;
    uint64_t last_version; /* The resources' version when the atlas was last checked. */
    uint64_t followed_frame;

    /* For making texels. */
    int32_t spare_pages; /* How many pages that no view needs this frame may still add. */
    ARRAY(const Chunk *) chunks;
    ARRAY(uint32_t) cells;
    ARRAY(CoveredTexel) composed;
    Pixel *blocks[COARSEST_LEVEL + 1]; /* Room for some texels of each level. */
} Overview;

/* Returns the node's overview, which is made if it has none, or NULL. */
Overview *dip_overview_ensure(dip_renderer *renderer, const Node *node);
/* `overview` may be NULL. */
void dip_overview_destroy(dip_renderer *renderer, Overview *overview);

/* Begins a scene frame for every overview: follows the atlas, and frees what is no longer shown. */
void dip_overviews_advance(dip_renderer *renderer);

/* dip_overview_find_page() returns NULL if there is no such page, and dip_overview_add_page() if
 * one cannot be added. A new page is all stale. */
OverviewPage *dip_overview_find_page(const Overview *overview, PageKey key);
OverviewPage *dip_overview_add_page(dip_renderer *renderer, Overview *overview, PageKey key);

/* Marks the texels that some stored cells affect as stale. */
void dip_overview_invalidate(Overview *overview, Rect cells);

/* Invalidates and damages the cells of an edit, whether or not the node has an overview yet. */
void dip_overview_change(dip_renderer *renderer, const Node *node, Rect cells);
/* Reports what else changes when a map's extent or reach has grown from that of `old`. */
void dip_overview_grow(dip_renderer *renderer, const Node *node, const Tilemap *old, Box old_box);

/* Makes all of a page's stale texels again, so that it changes at most once in a frame. */
bool dip_overview_refresh(dip_renderer *renderer, Overview *overview, OverviewPage *page);

/* Composes texels of a level up to 0, from the key's origin on. */
bool dip_overview_compose(dip_renderer *renderer, Overview *overview, PageKey key, dip_size size,
                          Pixel *texels, ptrdiff_t stride);

/* Finds the cells whose frames have stepped or had their texels updated, and invalidates them. With
 * `reports` it also damages them. */
void dip_overview_follow_atlas(dip_renderer *renderer, Overview *overview, bool reports);

/* Registers a node that a view shows as an overview. */
bool dip_overview_register(Registration *registration, const Node *node, OverviewLevel chosen);
void dip_overview_draw(const DrawContext *context, const OverviewPart *part);

/* Returns a page's box, in the map's units. */
static inline Box page_box(const Tilemap *map, PageKey key)
{
    return texels_box(box_translate((Box){0, 0, PAGE_SIDE, PAGE_SIDE}, key.origin.x, key.origin.y),
                      texel_size(map, key.level));
}

#endif
