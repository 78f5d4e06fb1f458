/* Feeds the filter kernels. A pass is cut into tiles, and a window of input rows slides down each,
 * so that a row is fetched once however many outputs read it. */
#include "bitmap/filters.h"

#include "core/base/workers.h"

#include <string.h>

enum {
    TILE_WIDTH = 1024,
    TILE_HEIGHT = 32,
    MOST_WINDOW_ROWS = 2 * MOST_DILATED_RADIUS + 1,
    SPARE_ROWS = 3, /* The scratch after the window: for a backdrop, or for dilating. */
    /* The cost of a pixel, relative to one that is only blended. */
    HALVED_COST = 4,
    MIXED_COST = 12
};

/* Along one axis, output x reads `taps` inputs from step * x - before. */
typedef struct Reach {
    int32_t step, before, taps;
} Reach;

typedef struct FilterWork {
    const FilterJob *job;
    Reach across, down;
    Convolution convolution;
    Pixel *scratch;
    ptrdiff_t row_length, thread_length; /* In pixels of the scratch. */
} FilterWork;

static Reach reach_along(const FilterPass *pass, uint32_t axis)
{
    if (pass->kind == FILTER_HALVE && pass->axes & axis)
        return (Reach){2, 1, 4};
    if (pass->kind == FILTER_DILATE || (pass->kind == FILTER_CONVOLVE && pass->axes & axis))
        return (Reach){1, pass->radius, 2 * pass->radius + 1};
    return (Reach){1, 0, 1};
}

static int32_t inputs_for(Reach reach, int32_t outputs)
{
    return reach.step * (outputs - 1) + reach.taps;
}

/* Halving only the height is a convolution at every other row. */
static Convolution convolution_of(const FilterPass *pass)
{
    if (pass->kind != FILTER_CONVOLVE)
        return (Convolution){4, GAIN_ONE, {32, 96, 96, 32}};
    Convolution convolution = {.taps = 2 * pass->radius + 1, .gain = (uint16_t)pass->gain};
    for (int32_t i = 0; i <= pass->radius; i++)
        convolution.weights[pass->radius - i] = convolution.weights[pass->radius + i] =
            pass->weights[i];
    return convolution;
}

static void repeat_pixel(Pixel *out, Pixel pixel, int32_t count)
{
    for (int32_t i = 0; i < count; i++)
        out[i] = pixel;
}

/* Returns `count` inputs from (x, y) on: in the source's page if they lie there as they are, and
 * else in `spare`. */
static const Pixel *fetch_row(const FilterJob *job, const FilterSource *source, int32_t x,
                              int32_t y, int32_t count, Pixel *spare)
{
    const Page *page = find_page(job->pages, source->target);
    Rect rect = source->rect;
    x += source->x;
    y += source->y;
    if (!page || (!source->clamps && (y < rect.top || y >= rect.bottom)))
        return memset(spare, 0, (size_t)count * sizeof *spare);
    const Pixel *row = pixmap_at(page->pixmap, 0, clamp_int(y, rect.top, rect.bottom - 1));
    int32_t start = clamp_int(rect.left - x, 0, count);
    int32_t end = clamp_int(rect.right - x, 0, count);
    if (end - start == count && !source->is_alpha)
        return row + x;
    repeat_pixel(spare, source->clamps ? row[rect.left] : 0, start);
    if (start < end)
        memcpy(spare + start, row + (x + start), (size_t)(end - start) * sizeof *spare);
    repeat_pixel(spare + end, source->clamps ? row[rect.right - 1] : 0, count - end);
    if (source->is_alpha)
        job->kernels->spread_alphas(spare, count);
    return spare;
}

static bool is_copy(const FilterPass *pass)
{
    return pass->kind == FILTER_CONVOLVE ? pass->radius == 0 && pass->gain == GAIN_ONE
                                         : pass->kind == FILTER_HALVE && pass->axes == 0;
}

static void copy_tile(const FilterJob *job, Rect tile)
{
    int32_t count = tile.right - tile.left;
    for (int32_t y = tile.top; y < tile.bottom; y++) {
        Pixel *out = pixmap_at(job->target, tile.left, y);
        const Pixel *row = fetch_row(job, &job->pass->source, tile.left, y, count, out);
        if (row != out)
            memcpy(out, row, (size_t)count * sizeof *out);
    }
}

/* Makes `count` pixels from (x, y) on, out of the window's rows. */
static void filter_row(const FilterWork *work, const Pixel *const *rows, int32_t x, int32_t y,
                       int32_t count, Pixel *spare)
{
    const FilterJob *job = work->job;
    const FilterPass *pass = job->pass;
    Pixel *out = pixmap_at(job->target, x, y);
    const Pixel *inputs[MOST_TAPS];
    if (pass->kind == FILTER_BLEND) {
        job->kernels->mix_with_backdrop(
            out, rows[0], fetch_row(job, &pass->backdrop, x, y, count, spare), pass->blend, count);
    } else if (work->across.step == 2) {
        for (int32_t i = 0; i < 4; i++)
            inputs[i] = rows[work->down.taps > 1 ? i : 0];
        job->kernels->halve(out, inputs, count);
    } else {
        for (int32_t i = 0; i < work->convolution.taps; i++)
            inputs[i] = work->down.taps > 1 ? rows[i] : rows[0] + i;
        job->kernels->convolve(out, inputs, &work->convolution, count);
    }
}

static void filter_tile(const FilterWork *work, Rect tile, Pixel *scratch)
{
    const FilterJob *job = work->job;
    const Reach down = work->down;
    int32_t count = tile.right - tile.left;
    int32_t left = work->across.step * tile.left - work->across.before;
    int32_t top = down.step * tile.top - down.before;
    int32_t width = inputs_for(work->across, count);
    Pixel *spare = scratch + down.taps * work->row_length;
    const Pixel *rows[2 * TILE_HEIGHT + MOST_TAPS] = {0};
    for (int32_t i = 0, fetched = 0; i < tile.bottom - tile.top; i++) {
        for (; fetched < inputs_for(down, i + 1); fetched++)
            rows[fetched] = fetch_row(job, &job->pass->source, left, top + fetched, width,
                                      scratch + fetched % down.taps * work->row_length);
        filter_row(work, rows + (ptrdiff_t)i * down.step, tile.left, tile.top + i, count, spare);
    }
}

/* A dilation's window has alphas of 16 bits instead of pixels. */
static void dilate_tile(const FilterWork *work, Rect tile, Pixel *scratch)
{
    const FilterJob *job = work->job;
    const Reach reach = work->down;
    FilterSource source = job->pass->source;
    source.is_alpha = false;
    int32_t count = tile.right - tile.left;
    int32_t width = inputs_for(reach, count);
    Pixel *spare = scratch + reach.taps * work->row_length;
    const int16_t *rows[TILE_HEIGHT + MOST_WINDOW_ROWS];
    for (int32_t i = 0, fetched = 0; i < tile.bottom - tile.top; i++) {
        for (; fetched < inputs_for(reach, i + 1); fetched++) {
            int16_t *alphas = (int16_t *)(scratch + fetched % reach.taps * work->row_length);
            const Pixel *row = fetch_row(job, &source, tile.left - reach.before,
                                         tile.top - reach.before + fetched, width, spare);
            job->kernels->take_alphas(alphas, row, width);
            rows[fetched] = alphas;
        }
        job->kernels->dilate(pixmap_at(job->target, tile.left, tile.top + i), rows + i, job->pass,
                             (int16_t *)spare, count);
    }
}

static void filter_tiles(void *context, int32_t task, int32_t thread)
{
    const FilterWork *work = context;
    const FilterPass *pass = work->job->pass;
    Pixel *scratch = work->scratch + thread * work->thread_length;
    Rect tile = pass->rect;
    tile.top += task * TILE_HEIGHT;
    tile.bottom = min_int(tile.top + TILE_HEIGHT, tile.bottom);
    for (; tile.left < pass->rect.right; tile.left = tile.right) {
        tile.right = min_int(tile.left + TILE_WIDTH, pass->rect.right);
        if (is_copy(pass))
            copy_tile(work->job, tile);
        else if (pass->kind == FILTER_DILATE)
            dilate_tile(work, tile, scratch);
        else
            filter_tile(work, tile, scratch);
    }
}

static uint64_t pixel_cost(const FilterPass *pass)
{
    if (pass->kind == FILTER_HALVE)
        return HALVED_COST;
    return pass->kind == FILTER_BLEND ? MIXED_COST : 1 + (uint64_t)pass->radius;
}

bool dip_filter_page(dip_renderer *renderer, FilterScratch *scratch, const FilterJob *job)
{
    const FilterPass *pass = job->pass;
    dip_size size = rect_size(pass->rect);
    int32_t tasks = (size.height + TILE_HEIGHT - 1) / TILE_HEIGHT;
    int32_t threads =
        min_int(dip_threads_for(renderer, rect_area(pass->rect) * pixel_cost(pass)), tasks);
    FilterWork work = {.job = job,
                       .across = reach_along(pass, AXIS_X),
                       .down = reach_along(pass, AXIS_Y),
                       .convolution = convolution_of(pass)};
    work.row_length = inputs_for(work.across, min_int(size.width, TILE_WIDTH)) + FILTER_SLACK;
    work.thread_length = (work.down.taps + SPARE_ROWS) * work.row_length;
    if (!ARRAY_EXTEND(renderer, *scratch, (size_t)(threads * work.thread_length)))
        return false;
    work.scratch = scratch->items;
    dip_workers_run(renderer, threads, tasks, filter_tiles, &work);
    return true;
}
