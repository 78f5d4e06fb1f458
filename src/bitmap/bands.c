/* Renders a frame record in bands: full-width strips, one row of cells high, drawn in place.
 *
 * A band stays in the cache while all its quads are drawn, and belongs to one thread. Since a
 * quad's mapping does not depend on the clip, neither bands nor threads change a pixel. */
#include "bitmap/bands.h"

#include "core/base/workers.h"

#include <string.h>

enum {
    /* The cost of a pixel, relative to one that is only blended. */
    MAPPED_COST = 4,
    MINIFIED_COST = 10,
    SHADED_COST = 24,
    MASKED_COST = 3,
    MASK_SETUP_COST = 512,          /* For each item, however few its pixels. */
    COMPARED_WIDTH = 8 * CELL_SIZE, /* How much of a run is repainted and compared at once. */
    /* With fewer layers of quads that may be opaque, trimming costs more than it saves. */
    CROWDED_LAYERS = 6,
    SAMPLE_SIZE = 16,
    PIXELS_A_MASK_SCRATCH = 1 << 16 /* They take about as much memory as one BandScratch. */
};

typedef struct Work {
    const BandJob *job;
    const Bands *bands;
    size_t hidden_length;
    int32_t first_row; /* The row of cells that the first task draws. */
} Work;

/* Returns the part of a quad in the rows of pixels that `dirty` spans. It may have no height. */
static Rect dirty_rows_of(const Quad *quad, Rect dirty)
{
    return (Rect){quad->left, max_int(quad->top, dirty.top), quad->right,
                  min_int(quad->bottom, dirty.bottom)};
}

/* Gives each band in these rows an empty range of items with room for its quads. */
static void lay_out_bands(Bands *bands, const BandJob *job, Rect cells)
{
    const RenderObject *objects = job->record->objects.items;
    const Rect dirty = job->page->dirty.bounds;

    /* For the moment, `first` and `end` count the quads that start and that end in the band. */
    memset(&bands->bands[cells.top], 0, (size_t)(cells.bottom - cells.top) * sizeof(Band));
    for (size_t i = job->objects.first; i < job->objects.end; i++) {
        const Quad *quad = &job->record->quads.items[objects[i].first_quad];
        for (const Quad *end = quad + objects[i].quad_count; quad < end; quad++) {
            Rect part = dirty_rows_of(quad, dirty);
            if (part.top >= part.bottom)
                continue;
            bands->bands[part.top >> CELL_SHIFT].first++;
            bands->bands[(part.bottom - 1) >> CELL_SHIFT].end++;
        }
    }
    size_t open = 0;
    bands->items.count = 0;
    for (Band *band = bands->bands + cells.top; band < bands->bands + cells.bottom; band++) {
        size_t count = open + band->first;
        open = count - band->end;
        band->first = band->end = bands->items.count;
        bands->items.count += count;
    }
}

static void list_quads(Bands *bands, const BandJob *job, uint32_t index)
{
    const RenderObject *object = &job->record->objects.items[index];
    const Quad *quads = job->record->quads.items;
    const Rect dirty = job->page->dirty.bounds;
    BandItem *items = bands->items.items;
    for (uint32_t q = object->first_quad, end = q + object->quad_count; q < end; q++) {
        Rect rest = dirty_rows_of(&quads[q], dirty);
        for (Band *band = &bands->bands[rest.top >> CELL_SHIFT]; rest.top < rest.bottom; band++) {
            BandItem *item = &items[band->end++];
            int32_t bottom = min_int((rest.top | (CELL_SIZE - 1)) + 1, rest.bottom);
            item->object = index;
            item->quad = q;
            item_set_rect(item, (Rect){rest.left, rest.top, rest.right, bottom});
            rest.top = bottom;
        }
    }
}

static uint64_t pixel_cost(const FrameRecord *record, const RenderObject *object, const Quad *quad)
{
    const Effect *effect = object_effect(record, object);
    if (effect)
        return effect->shader ? SHADED_COST : MAPPED_COST;
    if (quad->minified)
        return MINIFIED_COST;
    if (object->is_masked)
        return object->is_warped ? MINIFIED_COST : MASKED_COST;
    return shows_texels(quad) || quad->frame_width == 1 ? 1 : MAPPED_COST;
}

static bool may_hide(const RenderObject *object, const Quad *quad)
{
    return object->texture.partly_opaque && keeps_opacity(object, quad) &&
           (shows_texels(quad) || fills_bounds(object, quad));
}

/* Samples the band's items to decide whether it is crowded, and returns its estimated cost. */
static uint64_t size_up(Band *band, const BandItem *items, const BandJob *job, int32_t row)
{
    if (band->first == band->end && !job->shown)
        return 0;
    uint64_t dirty = 0;
    Rect run;
    for (int32_t column = 0; dip_region_next_run(&job->page->dirty, row, &column, &run);)
        dirty += rect_area(run);
    uint64_t cost = 0;
    uint64_t cover = 0;
    size_t step = (band->end - band->first) / SAMPLE_SIZE | 1;
    for (size_t i = band->first + step / 2; dirty > 0 && i < band->end; i += step) {
        const RenderObject *object = &job->record->objects.items[items[i].object];
        const Quad *quad = &job->record->quads.items[items[i].quad];
        uint64_t area = rect_area(item_rect(&items[i]));
        area = area < dirty ? area : dirty;
        cost += area * pixel_cost(job->record, object, quad) +
                (object->is_masked ? MASK_SETUP_COST : 0);
        cover += may_hide(object, quad) ? area : 0;
    }
    /* Where little is dirty, most of the quads that were counted lie partly outside it. */
    uint64_t half_band = (uint64_t)job->page->dirty.size.width * CELL_SIZE / 2;
    band->is_crowded = job->kernels->test_occlusion &&
                       cover * step > CROWDED_LAYERS * (dirty > half_band ? dirty : half_band);
    return cost * step + (job->shown ? dirty / 2 : 0);
}

/* Repaints a run, and notes which of its cells come out different. */
static void draw_and_compare(const Work *work, const BandItem *items, size_t count, Rect run,
                             int32_t thread)
{
    const Pixmap *page = work->job->page->pixmap;
    Pixel *old = work->bands->old_pixels.items + (size_t)thread * COMPARED_WIDTH * CELL_SIZE;
    uint64_t *changed = region_row(work->job->changed, run.top >> CELL_SHIFT);
    for (Rect part = run; part.left < run.right; part.left = part.right) {
        part.right = min_int(part.left + COMPARED_WIDTH, run.right);
        for (int32_t y = run.top; y < run.bottom; y++)
            memcpy(old + (y - run.top) * COMPARED_WIDTH, pixmap_at(page, part.left, y),
                   (size_t)(part.right - part.left) * sizeof(Pixel));
        dip_band_draw(work->job, items, count, part, &work->bands->scratch.items[thread]);
        for (int32_t x = part.left; x < part.right; x += CELL_SIZE) {
            size_t bytes = (size_t)min_int(CELL_SIZE, part.right - x) * sizeof(Pixel);
            int32_t y = run.top;
            while (y < run.bottom && memcmp(old + (y - run.top) * COMPARED_WIDTH + (x - part.left),
                                            pixmap_at(page, x, y), bytes) == 0)
                y++;
            changed[x / CELL_SIZE / 64] |= (uint64_t)(y < run.bottom) << x / CELL_SIZE % 64;
        }
    }
}

static void draw_band(void *context, int32_t task, int32_t thread)
{
    const Work *work = context;
    int32_t row = work->first_row + task;
    const Bands *bands = work->bands;
    const Band *band = &bands->bands[row];
    size_t count = band->end - band->first;
    BandItem *items = count > 0 ? &bands->items.items[band->first] : NULL;
    if (band->is_crowded)
        dip_band_trim(work->job, &bands->occlusion_masks, row, items, count,
                      bands->hidden.items + (size_t)thread * work->hidden_length);
    Rect run;
    for (int32_t column = 0;
         count > 0 && dip_region_next_run(&work->job->page->dirty, row, &column, &run);) {
        if (work->job->changed)
            draw_and_compare(work, items, count, run, thread);
        else
            dip_band_draw(work->job, items, count, run, &work->bands->scratch.items[thread]);
    }
    const Region *changed = work->job->changed ? work->job->changed : &work->job->page->dirty;
    for (int32_t column = 0; work->job->shown && dip_region_next_run(changed, row, &column, &run);)
        dip_compose_unscaled(work->job->shown, run);
}

/* The threads' scratch for masks takes no more memory than the backbuffer does. */
static int32_t count_threads(const dip_renderer *renderer, const BandJob *job, uint64_t cost)
{
    int32_t threads = min_int(dip_threads_for(renderer, cost), job->page->dirty.rows);
    uint64_t area = rect_area(rect_of_size(job->pages->items[MAIN_TARGET].dirty.size));
    return job->record->masks.count > 0
               ? clamp_int((int32_t)(area / PIXELS_A_MASK_SCRATCH), 1, threads)
               : threads;
}

bool dip_render_bands(dip_renderer *renderer, Bands *bands, const BandJob *job)
{
    Rect cells = region_cells(job->page->dirty.bounds);
    lay_out_bands(bands, job, cells);
    demand_note(&bands->demand, ARRAY_USED_BYTES(bands->items));
    /* Rounding up keeps the few items of small repaints from growing the array one by one. */
    if (!ARRAY_RESERVE(renderer, bands->items, bands->items.count | 63U))
        return false;
    for (size_t i = job->objects.first; i < job->objects.end; i++)
        list_quads(bands, job, (uint32_t)i);

    uint64_t cost = 0;
    bool any_crowded = false;
    for (int32_t row = cells.top; row < cells.bottom; row++) {
        cost += size_up(&bands->bands[row], bands->items.items, job, row);
        any_crowded |= bands->bands[row].is_crowded;
    }
    int32_t threads = count_threads(renderer, job, cost);
    Work work = {job, bands, (size_t)job->page->dirty.size.width + 2 * (size_t)ROW_SLACK,
                 cells.top};
    if (any_crowded &&
        !(ARRAY_EXTEND(renderer, bands->hidden, (size_t)threads * work.hidden_length) &&
          dip_band_prepare_trim(renderer, &bands->occlusion_masks, job)))
        return false;
    if (!ARRAY_EXTEND(renderer, bands->scratch, (size_t)threads) ||
        !dip_band_prepare_programs(renderer, bands, job, threads) ||
        (job->record->masks.count > 0 && !dip_band_prepare_masks(renderer, bands, threads)) ||
        !ARRAY_RESERVE(renderer, bands->old_pixels,
                       (size_t)(job->changed ? threads : 1) * COMPARED_WIDTH * CELL_SIZE))
        return false;
    dip_workers_run(renderer, threads, cells.bottom - cells.top, draw_band, &work);
    return true;
}

void dip_bands_end_frame(const dip_renderer *renderer, Bands *bands)
{
    bands->items.count = 0;
    if (dip_demand_has_fallen(&bands->demand, ARRAY_BYTES(bands->items)))
        ARRAY_TRIM(renderer, bands->items);
}

void dip_bands_free(const dip_renderer *renderer, Bands *bands)
{
    dip_free(renderer, bands->items.items);
    dip_free(renderer, bands->hidden.items);
    dip_free(renderer, bands->old_pixels.items);
    for (size_t i = 0; i < bands->scratch.count; i++) {
        dip_free(renderer, bands->scratch.items[i].rasteriser);
        dip_free(renderer, bands->scratch.items[i].colors);
        dip_free(renderer, bands->scratch.items[i].program.memory.items);
    }
    dip_free(renderer, bands->scratch.items);
    dip_occlusion_masks_free(renderer, &bands->occlusion_masks);
}
