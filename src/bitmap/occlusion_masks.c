/* Makes occlusion masks, and keeps them up to date. */
#include "bitmap/occlusion_masks.h"

#include <string.h>

static bool resize(const dip_renderer *renderer, OcclusionMask *occlusion_mask, dip_size size)
{
    size_t words = (size_t)size.width * (size_t)((size.height + 31) / 32 + 2) + ROW_SLACK;
    uint32_t *both = dip_reallocate(renderer, NULL, 2 * words * sizeof *both);
    if (!both)
        return false;
    memset(both, 0, 2 * words * sizeof *both);
    dip_free(renderer, occlusion_mask->drawn);
    *occlusion_mask = (OcclusionMask){.drawn = both, .solid = both + words, .size = size};
    return true;
}

static void trace(OcclusionMask *occlusion_mask, const Pixmap *pixmap, Rect texels, dip_flip flip)
{
    dip_size size = pixmap->size;
    ptrdiff_t step = flip & DIP_FLIP_X ? -1 : 1;
    for (int32_t y = texels.top; y < texels.bottom; y++) {
        int32_t row = flip & DIP_FLIP_Y ? size.height - 1 - y : y;
        OcclusionColumns at;
        occlusion_mask_aim(occlusion_mask, flip & DIP_FLIP_X ? size.width - 1 : 0, row, &at);
        uint32_t *drawn = occlusion_mask->drawn + (at.drawn - occlusion_mask->drawn);
        uint32_t *solid = occlusion_mask->solid + (at.solid - occlusion_mask->solid);
        uint32_t bit = 1U << at.shift;
        const Pixel *pixels = pixmap_at(pixmap, 0, y);
        for (ptrdiff_t x = texels.left; x < texels.right; x++) {
            drawn[x * step] = (drawn[x * step] & ~bit) | (pixels[x] != 0 ? bit : 0);
            solid[x * step] = (solid[x * step] & ~bit) | (pixel_alpha(pixels[x]) == 255 ? bit : 0);
        }
    }
}

bool dip_occlusion_mask_update(dip_renderer *renderer, OcclusionMasks *occlusion_masks,
                               const TextureState *texture, dip_flip flip, int32_t *budget)
{
    if (!ARRAY_EXTEND(renderer, *occlusion_masks,
                      occlusion_mask_index(texture->slot, DIP_FLIP_XY) + 1))
        return false;
    OcclusionMask *occlusion_mask =
        &occlusion_masks->items[occlusion_mask_index(texture->slot, flip)];
    dip_size size = texture->pixmap->size;
    if (!size_equal(occlusion_mask->size, size) && !resize(renderer, occlusion_mask, size)) {
        occlusion_mask->stale = rect_of_size(size);
        occlusion_mask->version = 0;
        return true;
    }
    if (occlusion_mask->version != texture->version) {
        bool follows = texture->base_version && occlusion_mask->version == texture->base_version;
        occlusion_mask->stale =
            follows ? rect_union(occlusion_mask->stale, texture->changed) : rect_of_size(size);
        /* A video's mask would be stale again before it was whole, so a large change waits. */
        bool waits = occlusion_mask->version && (int64_t)rect_area(occlusion_mask->stale) > *budget;
        occlusion_mask->version = texture->version;
        if (waits)
            return true;
    }
    Rect part = occlusion_mask->stale;
    if (rect_is_empty(part) || *budget <= 0)
        return true;
    part.bottom = min_int(part.bottom, part.top + *budget / (part.right - part.left) + 1);
    trace(occlusion_mask, texture->pixmap, part, flip);
    *budget -= (int32_t)rect_area(part);
    occlusion_mask->stale.top = part.bottom;
    return true;
}

void dip_occlusion_masks_release(const dip_renderer *renderer, OcclusionMasks *occlusion_masks,
                                 uint32_t slot)
{
    for (size_t i = occlusion_mask_index(slot, DIP_FLIP_NONE);
         i <= occlusion_mask_index(slot, DIP_FLIP_XY) && i < occlusion_masks->count; i++) {
        dip_free(renderer, occlusion_masks->items[i].drawn);
        occlusion_masks->items[i] = (OcclusionMask){0};
    }
}

void dip_occlusion_masks_free(const dip_renderer *renderer, OcclusionMasks *occlusion_masks)
{
    for (size_t i = 0; i < occlusion_masks->count; i++)
        dip_free(renderer, occlusion_masks->items[i].drawn);
    dip_free(renderer, occlusion_masks->items);
}
