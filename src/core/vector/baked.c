/* Bakes masks, and reads blocks of them back. */
#include "core/vector/baked.h"

#include "core/vector/rasteriser.h"

#include <string.h>

enum {
    SMALL_AREA = 64 * 64 /* A mask of no more pixels is cheapest as a single run. */
};

/* Puts a run's levels into rows that start at the top left of `rect`. */
static void copy_run(uint8_t *levels, ptrdiff_t stride, Rect rect, const MaskRun *run)
{
    size_t width = (size_t)(run->rect.right - run->rect.left);
    levels += (run->rect.top - rect.top) * stride + (run->rect.left - rect.left);
    for (int32_t row = 0; row < run->rect.bottom - run->rect.top; row++) {
        if (run->levels)
            memcpy(levels + row * stride, run->levels + row * run->stride, width);
        else
            memset(levels + row * stride, 255, width);
    }
}

/* One pass over a mask. Without a `baked` it only counts. */
typedef struct Baking {
    dip_renderer *renderer;
    Rasteriser *rasteriser;
    const BakeRequest *request;
    int32_t band_count;
    size_t run_count, byte_count;
    BakedMask *baked;
    BakedRun *runs;
    uint8_t *bytes;
} Baking;

static size_t runs_offset(const Baking *baking)
{
    return sizeof(BakedMask) + ((size_t)baking->band_count + 1) * sizeof(uint32_t);
}

static size_t baked_size(const Baking *baking)
{
    return runs_offset(baking) + baking->run_count * sizeof(BakedRun) + baking->byte_count +
           MASK_SLACK;
}

/* Large masks leave a part of the budget, so that they cannot keep glyphs out. */
static bool make_room(const Baking *baking)
{
    size_t budget = baking->renderer->cache.budget;
    bool is_urgent = baking->request->is_urgent;
    return dip_cache_make_room(baking->renderer, baked_size(baking),
                               is_urgent ? budget : budget / 4 * 3, is_urgent);
}

static void bake_run(Baking *baking, const MaskRun *run)
{
    Rect bounds = baking->request->bounds;
    if (baking->band_count == 0) {
        copy_run(baking->bytes, bounds.right - bounds.left, bounds, run);
        return;
    }
    if (baking->baked) {
        baking->runs[baking->run_count] =
            (BakedRun){short_rect(rect_translate(run->rect, -bounds.left, -bounds.top)),
                       run->levels ? (uint32_t)baking->byte_count : SOLID_RUN};
        if (run->levels)
            copy_run(baking->bytes + baking->byte_count, run->rect.right - run->rect.left,
                     run->rect, run);
    }
    baking->run_count++;
    baking->byte_count += run->levels ? (size_t)rect_area(run->rect) : 0;
}

/* Returns false as soon as counting shows that there will be no room. */
static bool bake_blocks(Baking *baking)
{
    const BakeRequest *request = baking->request;
    Rect bounds = request->bounds;
    for (int32_t band = 0; bounds.top + band * BLOCK_HEIGHT < bounds.bottom; band++) {
        int32_t top = bounds.top + band * BLOCK_HEIGHT;
        for (int32_t left = bounds.left; left < bounds.right; left += BLOCK_WIDTH) {
            Rect block = {left, top, left + BLOCK_WIDTH, top + BLOCK_HEIGHT};
            const MaskRun *runs = NULL;
            size_t count = dip_mask_runs(baking->rasteriser, request->data, request->mask,
                                         rect_intersect(block, bounds), &runs);
            for (size_t i = 0; i < count; i++)
                bake_run(baking, &runs[i]);
        }
        if (baking->baked && baking->band_count > 0)
            baking->baked->band_starts[band + 1] = (uint32_t)baking->run_count;
        if (!baking->baked && !make_room(baking))
            return false;
    }
    return true;
}

BakedMask *dip_bake(dip_renderer *renderer, Rasteriser *rasteriser, const BakeRequest *request)
{
    dip_size size = rect_size(request->bounds);
    bool is_small = rect_area(request->bounds) <= SMALL_AREA && size.width <= BLOCK_WIDTH;
    Baking baking = {.renderer = renderer, .rasteriser = rasteriser, .request = request};
    if (is_small) {
        baking.run_count = 1;
        baking.byte_count = (size_t)rect_area(request->bounds);
    } else {
        baking.band_count = count_of_size(size.height, BLOCK_HEIGHT);
    }
    if (!make_room(&baking) || (!is_small && !bake_blocks(&baking)))
        return NULL;
    CacheEntry like = {.key = request->key, .is_findable = true, .is_optional = true};
    BakedMask *baked = dip_cache_add(renderer, like, baked_size(&baking));
    if (!baked)
        return NULL;

    baking.baked = baked;
    baked->runs = baking.runs = (void *)((char *)baked + runs_offset(&baking));
    baked->bytes = baking.bytes = (uint8_t *)(baking.runs + baking.run_count);
    baked->held_index = 0;
    baked->band_count = baking.band_count;
    baked->band_starts[0] = 0;
    memset(baking.bytes, 0, baking.byte_count + MASK_SLACK);
    if (is_small)
        baking.runs[0] = (BakedRun){short_rect(rect_of_size(size)), 0};
    baking.run_count = baking.byte_count = 0;
    bake_blocks(&baking);
    return baked;
}

size_t dip_baked_runs(const Coverage *coverage, Rect block, MaskRun runs[MOST_BLOCK_RUNS])
{
    const BakedMask *baked = coverage->baked;
    int32_t first = max_int(block.top - coverage->y, 0) / BLOCK_HEIGHT;
    int32_t end = count_of_size(max_int(block.bottom - coverage->y, 0), BLOCK_HEIGHT);
    uint32_t last = baked->band_count ? baked->band_starts[min_int(end, baked->band_count)] : 1;
    size_t count = 0;
    for (uint32_t i = baked->band_starts[min_int(first, baked->band_count)]; i < last; i++) {
        MaskRun part = baked_run_part(coverage, &baked->runs[i], block);
        if (!rect_is_empty(part.rect))
            runs[count++] = part;
    }
    return count;
}

void dip_cover_baked(const Coverage *coverage, Rect block, Tiles *tiles)
{
    MaskRun runs[MOST_BLOCK_RUNS];
    size_t count = dip_baked_runs(coverage, block, runs);
    dip_size size = rect_size(block);
    for (int32_t row = 0; count > 0 && row < size.height; row++)
        memset(tiles->levels[row], 0, (size_t)size.width);
    for (size_t i = 0; i < count; i++) {
        copy_run(tiles->levels[0], LEVEL_STRIDE, block, &runs[i]);
        Rect rect = rect_translate(runs[i].rect, -block.left, -block.top);
        for (int32_t strip = rect.top / STRIP_HEIGHT; strip * STRIP_HEIGHT < rect.bottom; strip++)
            tiles->mixed[strip] |=
                tile_bits(rect.left / TILE_WIDTH, count_of_size(rect.right, TILE_WIDTH));
    }
}
