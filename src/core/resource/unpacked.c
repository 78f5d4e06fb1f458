/* Makes the unpacked sources of an atlas's page, and makes them again after the page changes. */
#include "core/resource/unpacked.h"

/* Returns the last copy whose cell starts no later than a texel, in the order of rows. */
static TextureCopy *last_copy_up_to(const Texture *page, int32_t x, int32_t y)
{
    TextureCopy *found = page->imported.items;
    for (size_t count = page->imported.count; count > 1; count -= count / 2) {
        const TextureCopy *middle = found + count / 2;
        if (middle->cell_y < y || (middle->cell_y == y && middle->cell_x <= x))
            found += count / 2;
    }
    return found;
}

TextureCopy *dip_page_find_copy(const Texture *page, int32_t x, int32_t y)
{
    return last_copy_up_to(page, x, last_copy_up_to(page, INT32_MAX, y)->cell_y);
}

static void forget_unpacked(dip_renderer *renderer, Texture *page)
{
    dip_texture_release(renderer, page->unpacked);
    page->unpacked = NULL;
    page->unpacked_version = page->state.version;
    for (size_t i = 0; i < page->imported.count; i++)
        page->imported.items[i].unpacked = NULL;
}

const Texture *dip_page_unpack(dip_renderer *renderer, Texture *page, const TextureCopy *copy)
{
    if (page->unpacked_version != page->state.version)
        forget_unpacked(renderer, page);
    if (copy->unpacked && size_equal(copy->unpacked->state.pixmap->size, copy->source_size))
        return copy->unpacked;
    Pixmap *pixmap = dip_pixmap_create(renderer, copy->source_size, 0);
    TextureCopy *end = page->imported.items + page->imported.count;
    for (const TextureCopy *one = page->imported.items; pixmap && one < end; one++) {
        if (one->source_serial == copy->source_serial)
            dip_copy_restore(pixmap, one, page->state.pixmap);
    }
    Texture *unpacked = dip_texture_adopt_cache(renderer, dip_texels_count(renderer->simd, pixmap));
    if (!unpacked)
        return NULL;
    unpacked->unpacked = page->unpacked;
    page->unpacked = unpacked;
    for (TextureCopy *one = page->imported.items; one < end; one++) {
        if (one->source_serial == copy->source_serial)
            one->unpacked = unpacked;
    }
    return unpacked;
}
