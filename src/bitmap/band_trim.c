/* Finds what is hidden in a crowded band, by going through its items from front to back.
 *
 * A band is as high as a word has bits, so one word says which pixels of a column are hidden. That
 * makes trimming a sprite some ten times cheaper than drawing it. */
#include "bitmap/bands.h"

#include "core/base/compiler.h"

#include <assert.h>
#include <string.h>

static_assert(CELL_SIZE == 32, "a column of a band is one word");

enum {
    PREFETCH_DISTANCE = 8, /* How many items ahead to prefetch. */
    /* This budget spreads a large texture's occlusion mask over many frames. */
    TEXELS_TRACED_A_FRAME = 1 << 19
};

static dip_flip quad_flip(const Quad *quad)
{
    return (quad->du_dx < 0 ? DIP_FLIP_X : 0) | (quad->dv_dy < 0 ? DIP_FLIP_Y : 0);
}

/* Points at the occlusion mask of a quad that shows_texels(), for the band that starts at `top`.
 * Returns false if the mask is not ready yet. */
static bool aim_columns(const OcclusionMasks *occlusion_masks, uint32_t slot, const Quad *quad,
                        int32_t top, OcclusionColumns *occluder)
{
    const OcclusionMask *occlusion_mask =
        &occlusion_masks->items[occlusion_mask_index(slot, quad_flip(quad))];
    if (!rect_is_empty(occlusion_mask->stale))
        return false;
    int32_t x = quad->frame_x + (quad->u >> quad->u_shift);
    int32_t y = quad->frame_y + (quad->v >> quad->v_shift);
    x = quad->du_dx < 0 ? occlusion_mask->size.width - 1 - x : x;
    y = quad->dv_dy < 0 ? occlusion_mask->size.height - 1 - y : y;
    occlusion_mask_aim(occlusion_mask, x, y + top - quad->top, occluder);
    return true;
}

/* An object that uses no occlusion mask is tested by its quads' bounds. */
static bool uses_occlusion_masks(const RenderObject *object)
{
    return object->kind == OBJECT_QUADS && object->blend == DIP_BLEND_NORMAL && !object->effect &&
           object->texture.partly_opaque && !object->texture.opaque;
}

bool dip_band_prepare_trim(dip_renderer *renderer, OcclusionMasks *occlusion_masks,
                           const BandJob *job)
{
    int32_t budget = TEXELS_TRACED_A_FRAME;
    for (size_t i = job->objects.first; i < job->objects.end; i++) {
        const RenderObject *object = &job->record->objects.items[i];
        const Quad *quads = &job->record->quads.items[object->first_quad];
        uint32_t count = object->most_general == QUAD_COPY ? 1 : object->quad_count;
        unsigned flips = 0;
        for (uint32_t q = 0; uses_occlusion_masks(object) && q < count; q++)
            flips |= shows_texels(&quads[q]) ? 1U << quad_flip(&quads[q]) : 0;
        for (; flips; flips &= flips - 1) {
            if (!dip_occlusion_mask_update(renderer, occlusion_masks, &object->texture,
                                           (dip_flip)lowest_bit(flips), &budget))
                return false;
        }
    }
    return true;
}

/* Marks the cells that will not be repainted as hidden. */
static void hide_clean_cells(const Region *dirty, int32_t band, uint32_t *hidden)
{
    memset(hidden, 0xff, (size_t)dirty->size.width * sizeof *hidden);
    Rect run;
    for (int32_t column = 0; dip_region_next_run(dirty, band, &column, &run);)
        memset(hidden + run.left, 0, (size_t)(run.right - run.left) * sizeof *hidden);
}

void dip_band_trim(const BandJob *job, const OcclusionMasks *occlusion_masks, int32_t band,
                   BandItem *items, size_t count, uint32_t *hidden)
{
    const Quad *quads = job->record->quads.items;
    int32_t top = band * CELL_SIZE;
    hide_clean_cells(&job->page->dirty, band, hidden);
    for (size_t i = count; i-- > 0;) {
        if (i >= PREFETCH_DISTANCE)
            prefetch(&quads[items[i - PREFETCH_DISTANCE].quad]);
        BandItem *item = &items[i];
        const RenderObject *object = &job->record->objects.items[item->object];
        const Quad *quad = &quads[item->quad];
        uint32_t rows = UINT32_MAX >> (32 - (item->bottom - item->top)) << (item->top - top);
        OcclusionColumns occluder = {.drawn_rows = rows,
                                     .solid_rows = fills_bounds(object, quad) ? rows : 0};
        if (uses_occlusion_masks(object) && shows_texels(quad) &&
            aim_columns(occlusion_masks, object->texture.slot, quad, top, &occluder))
            occluder.solid_rows = keeps_opacity(object, quad) ? rows : 0;
        Rect shown =
            job->kernels->test_occlusion(hidden + item->left, &occluder, item->right - item->left);
        item_set_rect(item, shown.right > 0 ? rect_translate(shown, item->left, top) : shown);
    }
}
