/* Making silhouettes, and keeping them up to date. */
#include "bitmap/silhouettes.h"

#include <string.h>

static bool resize(const dip_renderer *renderer, Silhouette *silhouette, dip_size size)
{
    size_t words = (size_t)size.width * (size_t)((size.height + 31) / 32 + 2) + ROW_SLACK;
    uint32_t *both = dip_reallocate(renderer, NULL, 2 * words * sizeof *both);
    if (!both)
        return false;
    memset(both, 0, 2 * words * sizeof *both);
    dip_free(renderer, silhouette->ink);
    *silhouette = (Silhouette){.ink = both, .solid = both + words, .size = size};
    return true;
}

static void trace(Silhouette *silhouette, const Pixmap *pixmap, Rect texels, dip_flip flip)
{
    dip_size size = pixmap->size;
    ptrdiff_t step = flip & DIP_FLIP_X ? -1 : 1;
    for (int32_t y = texels.top; y < texels.bottom; y++) {
        int32_t row = flip & DIP_FLIP_Y ? size.height - 1 - y : y;
        Stencil at;
        silhouette_aim(silhouette, flip & DIP_FLIP_X ? size.width - 1 : 0, row, &at);
        uint32_t *ink = silhouette->ink + (at.ink - silhouette->ink);
        uint32_t *solid = silhouette->solid + (at.solid - silhouette->solid);
        uint32_t bit = 1U << at.shift;
        const Pixel *pixels = pixmap_at(pixmap, 0, y);
        for (ptrdiff_t x = texels.left; x < texels.right; x++) {
            ink[x * step] = (ink[x * step] & ~bit) | (pixels[x] != 0 ? bit : 0);
            solid[x * step] = (solid[x * step] & ~bit) | (pixel_alpha(pixels[x]) == 255 ? bit : 0);
        }
    }
}

bool dip_silhouette_update(dip_renderer *renderer, Silhouettes *silhouettes,
                           const TextureState *texture, dip_flip flip, int32_t *budget)
{
    if (!ARRAY_EXTEND(renderer, *silhouettes, silhouette_index(texture->slot, DIP_FLIP_XY) + 1))
        return false;
    Silhouette *silhouette = &silhouettes->items[silhouette_index(texture->slot, flip)];
    dip_size size = texture->pixmap->size;
    if (!size_equal(silhouette->size, size) && !resize(renderer, silhouette, size)) {
        silhouette->stale = rect_of_size(size);
        silhouette->version = 0;
        return true;
    }
    if (silhouette->version != texture->version) {
        bool follows = texture->base_version && silhouette->version == texture->base_version;
        silhouette->stale =
            follows ? rect_union(silhouette->stale, texture->changed) : rect_of_size(size);
        silhouette->version = texture->version;
    }
    Rect part = silhouette->stale;
    if (rect_is_empty(part) || *budget <= 0)
        return true;
    part.bottom = min_int(part.bottom, part.top + *budget / (part.right - part.left) + 1);
    trace(silhouette, texture->pixmap, part, flip);
    *budget -= (int32_t)rect_area(part);
    silhouette->stale.top = part.bottom;
    return true;
}

void dip_silhouettes_release(const dip_renderer *renderer, Silhouettes *silhouettes, uint32_t slot)
{
    for (size_t i = silhouette_index(slot, DIP_FLIP_NONE);
         i <= silhouette_index(slot, DIP_FLIP_XY) && i < silhouettes->count; i++) {
        dip_free(renderer, silhouettes->items[i].ink);
        silhouettes->items[i] = (Silhouette){0};
    }
}

void dip_silhouettes_free(const dip_renderer *renderer, Silhouettes *silhouettes)
{
    for (size_t i = 0; i < silhouettes->count; i++)
        dip_free(renderer, silhouettes->items[i].ink);
    dip_free(renderer, silhouettes->items);
}
