/* Makes the stale texels of a page, by halving those of the level below, down to level 0.
 *
 * The levels between are made a block at a time and thrown away, unless a page of them is at hand.
 * Each block takes along the chunks that touch it, so the empty parts of a map cost nothing. */
#include "core/components/tilemap/overview.h"

#include <string.h>

enum {
    /* Pages of every fourth level are kept on the way, so an edit under a texel that holds very
     * many cells does not go through them all. */
    KEPT_LEVEL_STEP = 4,
    HALVED_SIDE = COMPOSED_SIDE / 2
};

/* Texels to be made. They lie on one page, and are at most COMPOSED_SIDE each way. */
typedef struct TexelBlock {
    PageKey key; /* Its origin is the block's own first texel. */
    dip_size size;
    Pixel *texels;
    ptrdiff_t stride;
    Range chunks; /* A range of the overview's list, with every chunk that touches the block. */
} TexelBlock;

typedef struct ChunkListing {
    dip_renderer *renderer;
    Overview *overview;
} ChunkListing;

static bool make_texels(dip_renderer *renderer, Overview *overview, TexelBlock block);

/* Returns room for a block of a level, or NULL. A page's refresh and the halving of its level share
 * that room, since the halving copies from the page only after the refresh. */
static Pixel *level_scratch(dip_renderer *renderer, Overview *overview, int32_t level)
{
    Pixel **texels = &overview->blocks[max_int(level, 0)];
    if (!*texels)
        *texels = dip_allocate(renderer, (size_t)COMPOSED_SIDE * COMPOSED_SIDE, sizeof(Pixel));
    return *texels;
}

static Box block_box(const Tilemap *map, const TexelBlock *block)
{
    Box texels = box_translate(box_of_rect(rect_of_size(block->size)), block->key.origin.x,
                               block->key.origin.y);
    return texels_box(texels, texel_size(map, block->key.level));
}

static TexelBlock block_part(TexelBlock block, Rect part)
{
    block.key.origin = (dip_point){block.key.origin.x + part.left, block.key.origin.y + part.top};
    block.size = rect_size(part);
    block.texels += part.top * block.stride + part.left;
    return block;
}

static bool list_chunk(void *context, Chunk *chunk, Rect cells)
{
    (void)cells;
    const ChunkListing *listing = context;
    const Chunk **place = ARRAY_PUSH(listing->renderer, listing->overview->chunks);
    if (place)
        *place = chunk;
    return place != NULL;
}

/* Adds the block's chunks that touch it to the end of the list, and makes those its own. Gives the
 * texels that they can reach. A map that wraps lists no chunks. */
static bool narrow_chunks(dip_renderer *renderer, Overview *overview, TexelBlock *block, Rect *used)
{
    const Tilemap *map = overview->node->content;
    Rect cells = dip_tilemap_cells_over(map, with_placing_error(map, block_box(map, block), 0));
    Rect held = tilemap_wraps(map) ? cells : (Rect){0};
    Range given = block->chunks;
    if (!ARRAY_RESERVE(renderer, overview->chunks,
                       overview->chunks.count + given.end - given.first))
        return false;
    block->chunks.first = overview->chunks.count;
    for (size_t i = given.first; i < given.end; i++) {
        const Chunk *chunk = overview->chunks.items[i];
        Rect part = rect_intersect(cells, chunk_cells(chunk));
        if (!rect_is_empty(part)) {
            held = rect_union(held, part);
            overview->chunks.items[overview->chunks.count++] = chunk;
        }
    }
    block->chunks.end = overview->chunks.count;
    *used = (Rect){0};
    if (!rect_is_empty(held)) {
        Box box = with_placing_error(map, box_add(dip_grid_bases(&map->grid, held), map->reach), 0);
        *used = texels_within(box_texels(box, texel_size(map, block->key.level)), block->key.origin,
                              rect_of_size(block->size));
    }
    return true;
}

static void halve(const TexelBlock *block, const Pixel *finer)
{
    /* The nearest sampler takes opposite corners by turns, and so stays near the centre. */
    ptrdiff_t taken = block->key.level % 2 ? COMPOSED_SIDE + 1 : 0;
    for (int32_t y = 0; y < block->size.height; y++) {
        Pixel *row = block->texels + y * block->stride;
        const Pixel *four = finer + (ptrdiff_t)2 * y * COMPOSED_SIDE;
        for (int32_t x = 0; x < block->size.width; x++, four += 2) {
            uint64_t sum = pixel_spread(four[0]) + pixel_spread(four[1]) +
                           pixel_spread(four[COMPOSED_SIDE]) +
                           pixel_spread(four[COMPOSED_SIDE + 1]);
            row[x] =
                block->key.is_filtered ? pixel_narrow((sum + 2 * SPREAD_ONES) >> 2) : four[taken];
        }
    }
}

static void clear_block(const TexelBlock *block)
{
    for (int32_t y = 0; y < block->size.height; y++)
        memset(block->texels + y * block->stride, 0, (size_t)block->size.width * sizeof(Pixel));
}

/* Copies a block from its page if there is one, or should be, and otherwise makes it. */
/* NOLINTNEXTLINE(misc-no-recursion): each call is a level further down. */
static bool fetch_texels(dip_renderer *renderer, Overview *overview, TexelBlock block)
{
    PageKey key = block.key;
    key.origin = (dip_point){floor(key.origin.x / PAGE_SIDE) * PAGE_SIDE,
                             floor(key.origin.y / PAGE_SIDE) * PAGE_SIDE};
    OverviewPage *page = dip_overview_find_page(overview, key);
    bool is_kept = key.level > 0 && key.level % KEPT_LEVEL_STEP == 0 && overview->spare_pages > 0;
    if (!page && !is_kept)
        return make_texels(renderer, overview, block);
    if (!page) {
        overview->spare_pages--;
        page = dip_overview_add_page(renderer, overview, key);
    }
    if (!page || !dip_overview_refresh(renderer, overview, page))
        return false;
    clear_block(&block);
    int32_t left = (int32_t)(block.key.origin.x - key.origin.x);
    int32_t top = (int32_t)(block.key.origin.y - key.origin.y);
    for (int32_t y = 0; page->texture && y < block.size.height; y++)
        memcpy(block.texels + y * block.stride,
               pixmap_at(page->texture->state.pixmap, left, top + y),
               (size_t)block.size.width * sizeof(Pixel));
    return true;
}

/* `block` lies within an aligned square of HALVED_SIDE, so the finer one lies on one page. */
/* NOLINTNEXTLINE(misc-no-recursion): each call is a level further down. */
static bool make_from_finer(dip_renderer *renderer, Overview *overview, TexelBlock block)
{
    Pixel *finer = level_scratch(renderer, overview, block.key.level - 1);
    PageKey key = {{2 * block.key.origin.x, 2 * block.key.origin.y},
                   block.key.level - 1,
                   block.key.is_filtered};
    dip_size size = {2 * block.size.width, 2 * block.size.height};
    if (!finer || !fetch_texels(renderer, overview,
                                (TexelBlock){key, size, finer, COMPOSED_SIDE, block.chunks}))
        return false;
    halve(&block, finer);
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): each call is a level further down. */
static bool make_texels(dip_renderer *renderer, Overview *overview, TexelBlock block)
{
    size_t listed = overview->chunks.count;
    Rect used;
    bool done = narrow_chunks(renderer, overview, &block, &used);
    clear_block(&block);
    if (done && block.key.level <= 0 && !rect_is_empty(used)) {
        block = block_part(block, used);
        done = dip_overview_compose(renderer, overview, block.key, block.size, block.texels,
                                    block.stride);
    }
    /* The block lies within an aligned square of COMPOSED_SIDE, which is cut into quarters. */
    int32_t left = -(int32_t)((int64_t)block.key.origin.x & (COMPOSED_SIDE - 1));
    int32_t top = -(int32_t)((int64_t)block.key.origin.y & (COMPOSED_SIDE - 1));
    for (int32_t i = 0; done && block.key.level > 0 && i < 4; i++) {
        Rect quarter = rect_translate((Rect){0, 0, HALVED_SIDE, HALVED_SIDE},
                                      left + i % 2 * HALVED_SIDE, top + i / 2 * HALVED_SIDE);
        quarter = rect_intersect(quarter, used);
        done = rect_is_empty(quarter) ||
               make_from_finer(renderer, overview, block_part(block, quarter));
    }
    overview->chunks.count = listed;
    return done;
}

static bool store_texels(dip_renderer *renderer, OverviewPage *page, Rect place,
                         const Pixel *texels)
{
    Pixel any = 0;
    for (uint64_t i = 0; !page->texture && i < rect_area(place); i++)
        any |= texels[i];
    if (!page->texture && !any)
        return true;
    if (!page->texture)
        page->texture = dip_texture_create_cache(renderer, (dip_size){PAGE_SIDE, PAGE_SIDE});
    return page->texture && dip_texture_write(renderer, page->texture, place, texels);
}

/* NOLINTNEXTLINE(misc-no-recursion): each call is a level further down. */
bool dip_overview_refresh(dip_renderer *renderer, Overview *overview, OverviewPage *page)
{
    page->used_frame = renderer->resources->frame;
    if (!page->is_stale)
        return true;
    const Tilemap *map = overview->node->content;
    Rect all = {0};
    for (size_t i = 0; i < COUNT_OF(page->stale); i++)
        all = rect_union(all, page->stale[i]);
    Box box = box_translate(box_of_rect(all), page->key.origin.x, page->key.origin.y);
    box = with_placing_error(map, texels_box(box, texel_size(map, page->key.level)), 0);
    Range chunks = {.first = overview->chunks.count};
    bool done =
        tilemap_wraps(map) || dip_chunks_walk(&map->chunks, dip_tilemap_cells_over(map, box),
                                              list_chunk, &(ChunkListing){renderer, overview});
    chunks.end = overview->chunks.count;

    Pixel *texels = done ? level_scratch(renderer, overview, page->key.level) : NULL;
    done = texels != NULL;
    for (size_t i = 0; done && i < COUNT_OF(page->stale); i++) {
        Rect stale = page->stale[i];
        if (rect_is_empty(stale))
            continue;
        TexelBlock block = {page->key, rect_size(stale), texels, rect_size(stale).width, chunks};
        block.key.origin =
            (dip_point){page->key.origin.x + stale.left, page->key.origin.y + stale.top};
        done =
            make_texels(renderer, overview, block) && store_texels(renderer, page, stale, texels);
        page->stale[i] = done ? (Rect){0} : stale;
    }
    overview->chunks.count = chunks.first;
    page->is_stale = !done;
    return done;
}
