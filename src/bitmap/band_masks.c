/* Draws an item that has a mask. Core gives the mask's coverage a block at a time, as runs. A solid
 * run is drawn as if there were no mask. For any other, the quad's colours are drawn aside first,
 * unless there is only one, and are then blended through the levels. */
#include "bitmap/bands.h"

#include <string.h>

typedef struct MaskedItem {
    const BandJob *job;
    const Quad *quad;
    BandScratch *scratch;
    dip_blend blend;
    const Brush *brush; /* NULL if the quad is all of one colour. */
    Pixel color;
} MaskedItem;

/* Pixels that the quad does not cover must come out unchanged. Under replace blending the target's
 * own colours do that, under keep-inside opaque ones, and under any other transparent ones. */
static void draw_aside(const MaskedItem *item, const Patch *patch)
{
    Patch aside = {item->scratch->colors[0], COLOR_STRIDE, patch->rect};
    dip_size size = rect_size(patch->rect);
    size_t bytes = (size_t)size.width * sizeof(Pixel);
    bool has_gaps = item->quad->kind > QUAD_UPRIGHT || shading_discards(item->brush->shading);
    for (int32_t row = 0; has_gaps && row < size.height; row++) {
        if (item->blend == DIP_BLEND_REPLACE)
            memcpy(item->scratch->colors[row], patch->pixels + row * patch->stride, bytes);
        else
            memset(item->scratch->colors[row], item->blend == DIP_BLEND_KEEP_INSIDE ? 0xff : 0,
                   bytes);
    }
    Brush brush = *item->brush;
    brush.blend = DIP_BLEND_REPLACE;
    item->job->kernels->draw(&aside, item->quad, &brush);
}

static void draw_run(const MaskedItem *item, const MaskRun *run)
{
    const Kernels *kernels = item->job->kernels;
    Patch patch = page_patch(item->job->page, run->rect);
    if (!run->levels && item->brush) {
        kernels->draw(&patch, item->quad, item->brush);
    } else if (!run->levels) {
        fill_color(item->job, &patch, item->color, item->blend);
    } else {
        if (item->brush)
            draw_aside(item, &patch);
        MaskedBlit blit = {item->brush ? item->scratch->colors[0] : NULL,
                           COLOR_STRIDE,
                           run->levels,
                           run->stride,
                           item->color,
                           item->blend};
        kernels->blit_masked(&patch, &blit);
    }
}

void dip_band_draw_masked(const BandJob *job, const BandItem *item, Rect rect, BandScratch *scratch)
{
    const FrameRecord *record = job->record;
    const RenderObject *object = &record->objects.items[item->object];
    const Quad *quad = &record->quads.items[item->quad];
    const Mask *mask = object_mask(record, object, item->quad);
    if (quad->tint == 0 && !blend_changes_under_transparency(object->blend))
        return;
    MaskedItem masked = {.job = job, .quad = quad, .scratch = scratch, .blend = object->blend};
    Brush brush;
    Shading shading;
    if (is_one_color(object, quad)) {
        masked.color = one_color(job, object, quad);
    } else {
        dip_band_brush(job, item, scratch, &brush, &shading);
        masked.brush = &brush;
    }
    if (mask_is_one_run(mask)) {
        MaskRun run = baked_run_part(&mask->first, mask->first.baked->runs, rect);
        draw_run(&masked, &run);
        return;
    }
    for (Rect block = rect; block.left < rect.right; block.left = block.right) {
        block.right = min_int(block.left + BLOCK_WIDTH, rect.right);
        const MaskRun *runs = NULL;
        size_t count = dip_mask_runs(scratch->rasteriser, &record->mask_data, mask, block, &runs);
        for (size_t i = 0; i < count; i++)
            draw_run(&masked, &runs[i]);
    }
}

bool dip_band_prepare_masks(dip_renderer *renderer, Bands *bands, int32_t threads)
{
    for (int32_t i = 0; i < threads; i++) {
        BandScratch *scratch = &bands->scratch.items[i];
        if (!scratch->rasteriser)
            scratch->rasteriser = dip_rasteriser_create(renderer);
        if (scratch->rasteriser && !scratch->colors)
            scratch->colors = dip_allocate(renderer, BLOCK_HEIGHT, sizeof *scratch->colors);
        if (!scratch->colors)
            return false;
        dip_rasteriser_use(scratch->rasteriser, renderer->simd);
    }
    return true;
}
