/* The raster cache's pages, shelves and budget. */
#include "core/vector/raster_cache.h"

#include <string.h>

enum {
    MEBIBYTE = 1 << 20, /* What a page takes. */
    BUDGET_BYTES = 16 * MEBIBYTE,
    MOST_BYTES = 512 * MEBIBYTE,
    MERGE_REACH = 8 /* How many pieces back one of the same colour is looked for. */
};

static size_t used_bytes(const RasterCache *cache)
{
    return cache->used_pages * MEBIBYTE + cache->pieces.count * sizeof(RasterPiece) +
           cache->entries.count * 2 * sizeof(TableSlot);
}

static bool check_room(dip_renderer *renderer, const RasterCache *cache)
{
    if (used_bytes(cache) < MOST_BYTES)
        return true;
    dip_fail(renderer, DIP_ERROR_LIMIT,
             "the shapes or the glyphs of one frame take too much memory; the limit is %d MiB",
             MOST_BYTES / 2 / MEBIBYTE);
    return false;
}

static bool add_page(dip_renderer *renderer, RasterCache *cache)
{
    Resources *resources = renderer->resources;
    if (!ARRAY_RESERVE(renderer, cache->pages, cache->pages.count + 1) ||
        !ARRAY_RESERVE(renderer, resources->raster_pages, resources->raster_pages.count + 1))
        return false;
    RasterPage *page = dip_allocate(renderer, 1, sizeof *page);
    Pixmap *pixmap =
        page ? dip_pixmap_create(renderer, (dip_size){PAGE_SIZE_TEXELS, PAGE_SIZE_TEXELS}, 0)
             : NULL;
    if (!pixmap) {
        dip_free(renderer, page);
        return false;
    }
    pixmap->pixels[0] = PIXEL_WHITE;
    page->texture.state = (TextureState){.pixmap = pixmap,
                                         .slot = (uint32_t)resources->raster_pages.count,
                                         .version = ++resources->last_version,
                                         .is_raster = true};
    cache->pages.items[cache->pages.count++] = page;
    resources->raster_pages.items[resources->raster_pages.count++] = page;
    return true;
}

static bool turn_page(dip_renderer *renderer, RasterCache *cache)
{
    if (cache->used_pages == cache->pages.count && !add_page(renderer, cache))
        return false;
    cache->used_pages++;
    cache->next_y = 1;
    return true;
}

const RasterPage *dip_raster_cache_last_page(dip_renderer *renderer, RasterCache *cache)
{
    if (cache->used_pages == 0 && !turn_page(renderer, cache))
        return NULL;
    return cache->pages.items[cache->used_pages - 1];
}

static bool open_shelf(dip_renderer *renderer, RasterCache *cache, Shelf *shelf, int32_t height)
{
    if ((cache->used_pages == 0 || cache->next_y + height > PAGE_SIZE_TEXELS) &&
        !turn_page(renderer, cache))
        return false;
    *shelf = (Shelf){(uint16_t)(cache->used_pages - 1), (uint16_t)cache->next_y, PAGE_SIZE_TEXELS};
    cache->next_y += height;
    return true;
}

static RasterPiece *add_piece(dip_renderer *renderer, RasterCache *cache, Rect rect, Pixel color)
{
    RasterPiece *piece = check_room(renderer, cache) ? ARRAY_PUSH(renderer, cache->pieces) : NULL;
    if (piece)
        *piece = (RasterPiece){.left = (int16_t)rect.left,
                               .top = (int16_t)rect.top,
                               .right = (int16_t)rect.right,
                               .bottom = (int16_t)rect.bottom,
                               .color = color};
    return piece;
}

Pixel *dip_raster_cache_add_texels(dip_renderer *renderer, RasterCache *cache, Rect rect,
                                   ptrdiff_t *stride)
{
    dip_size size = rect_size(rect);
    int32_t steps = (size.height + SHELF_STEP - 1) / SHELF_STEP;
    Shelf *shelf = &cache->shelves[steps - 1];
    RasterPiece *piece = add_piece(renderer, cache, rect, 0);
    if (!piece ||
        (shelf->room < size.width && !open_shelf(renderer, cache, shelf, steps * SHELF_STEP)))
        return NULL;
    shelf->room = (uint16_t)(shelf->room - size.width);
    piece->page = shelf->page;
    piece->page_x = shelf->room;
    piece->page_y = shelf->y;

    RasterPage *page = cache->pages.items[shelf->page];
    page->unpublished =
        rect_union(page->unpublished, rect_translate(rect_of_size(size), shelf->room, shelf->y));
    *stride = page->texture.state.pixmap->stride;
    return pixmap_at(page->texture.state.pixmap, shelf->room, shelf->y);
}

bool dip_raster_cache_add_color(dip_renderer *renderer, RasterCache *cache, size_t first_piece,
                                Rect rect, Pixel color)
{
    size_t count = cache->pieces.count;
    for (size_t i = count; i > first_piece && i + MERGE_REACH > count; i--) {
        RasterPiece *above = &cache->pieces.items[i - 1];
        if (above->color == color && above->bottom == rect.top && above->left == rect.left &&
            above->right == rect.right) {
            above->bottom = (int16_t)rect.bottom;
            return true;
        }
    }
    return add_piece(renderer, cache, rect, color) != NULL;
}

void dip_raster_cache_publish(dip_renderer *renderer, RasterCache *cache)
{
    for (size_t i = 0; i < cache->used_pages; i++) {
        RasterPage *page = cache->pages.items[i];
        TextureState *state = &page->texture.state;
        if (rect_is_empty(page->unpublished))
            continue;
        state->base_version = state->version;
        state->version = ++renderer->resources->last_version;
        state->changed = page->unpublished;
        page->unpublished = (Rect){0};
    }
}

Pixmap *dip_raster_page_snapshot(dip_renderer *renderer, RasterPage *page)
{
    const TextureState *state = &page->texture.state;
    if (page->snapshot_version == state->version)
        return page->snapshots.items[0];
    size_t unused = 0;
    while (unused < page->snapshots.count &&
           atomic_load(&page->snapshots.items[unused]->owners) > 1)
        unused++;
    if (unused == page->snapshots.count) {
        Pixmap *added = ARRAY_RESERVE(renderer, page->snapshots, unused + 1)
                            ? dip_pixmap_create(renderer, state->pixmap->size, 0)
                            : NULL;
        if (!added)
            return NULL;
        page->snapshots.items[page->snapshots.count++] = added;
    }
    Pixmap *snapshot = page->snapshots.items[unused];
    page->snapshots.items[unused] = page->snapshots.items[0];
    page->snapshots.items[0] = snapshot;
    page->snapshot_version = state->version;
    memcpy(snapshot->pixels, state->pixmap->pixels,
           (size_t)snapshot->stride * PAGE_SIZE_TEXELS * sizeof(Pixel));
    return snapshot;
}

/* The budget grows with what one frame needs, so a large scene is not made afresh in each. */
void dip_raster_cache_trim(RasterCache *cache)
{
    size_t used = used_bytes(cache);
    if (used > cache->kept_bytes + cache->working_bytes)
        cache->working_bytes = used - cache->kept_bytes;
    cache->kept_bytes = used;
    if (used <= BUDGET_BYTES + 2 * cache->working_bytes && used <= MOST_BYTES / 2)
        return;
    dip_table_clear(&cache->entries);
    cache->pieces.count = 0;
    cache->used_pages = 0;
    cache->working_bytes = 0;
    cache->kept_bytes = 0;
    for (size_t i = 0; i < COUNT_OF(cache->shelves); i++)
        cache->shelves[i] = (Shelf){0};
}

void dip_raster_cache_free(const dip_renderer *renderer, RasterCache *cache)
{
    for (size_t i = 0; i < cache->pages.count; i++) {
        RasterPage *page = cache->pages.items[i];
        for (size_t copy = 0; copy < page->snapshots.count; copy++)
            dip_pixmap_release(renderer, page->snapshots.items[copy]);
        dip_free(renderer, page->snapshots.items);
        dip_pixmap_release(renderer, page->texture.state.pixmap);
        dip_free(renderer, page);
    }
    dip_free(renderer, cache->pages.items);
    dip_free(renderer, cache->pieces.items);
    dip_free(renderer, cache->entries.slots);
}
