/* The bitmap backbuffer's operations. */
#include "bitmap/bitmap.h"

#include "bitmap/bands.h"
#include "bitmap/compose.h"
#include "bitmap/filters.h"
#include "bitmap/history.h"
#include "bitmap/undo.h"
#include "core/base/error.h"

#include <string.h>

enum {
    /* A frame that repaints more pixels is not compared with the last, since that would cost more
     * than presenting all of them. This takes in the whole of a 1280x800 panel. */
    MOST_COMPARED_PIXELS = 1 << 20,
    SCROLL_ROOM_SHARE = 16 /* The surface has a spare row for each this many, to scroll into. */
};

typedef ARRAY(Rect) Rects;

typedef struct Bitmap {
    Backbuffer base;
    dip_renderer *renderer;
    Pages pages;
    Words scroll_scratch;
    const Kernels *kernels;
    History history; /* The changes to the backbuffer's own page. */
    Bands bands;
    FilterScratch filter_scratch;
    Undo undo;
    uint64_t frame; /* It counts the records that were rendered. */

    /* The settings of the last presentation. */
    uint64_t serial;
    dip_pixel_format format;
    ChannelBits depth;
    dip_rotation rotation;
    bool marking;
    /* The serial of the coming presentation, if its destination has the history's latest cells. */
    uint64_t shown_serial;

    ComposeScratch scratch;
    DitherTable *dither; /* It is made when it is first needed. */
    Rects rects, marks;
    ARRAY(dip_rect) presented;
} Bitmap;

/* The backbuffer's own page has no pixels until the first surface is ensured. */
static Page *main_page(const Bitmap *bitmap)
{
    return &bitmap->pages.items[MAIN_TARGET];
}

static bool replace_surface(Bitmap *bitmap, dip_size size)
{
    dip_renderer *renderer = bitmap->renderer;
    Page page;
    History history = {0};
    if (!dip_page_init(renderer, &page, size, size.height / SCROLL_ROOM_SHARE) ||
        !dip_history_init(renderer, &history, size)) {
        dip_page_free(renderer, &page);
        dip_history_free(renderer, &history);
        return false;
    }
    dip_page_free(renderer, main_page(bitmap));
    dip_history_free(renderer, &bitmap->history);
    *main_page(bitmap) = page;
    bitmap->history = history;
    return true;
}

static dip_result ensure(Backbuffer *self, const SurfaceDesc *desc, SurfaceContents *contents)
{
    Bitmap *bitmap = (Bitmap *)self;
    const Pixmap *pixmap = main_page(bitmap)->pixmap;
    bool fits = pixmap && size_equal(pixmap->size, desc->size);
    const Kernels *kernels = dip_choose_kernels(desc->simd);
    if (!kernels)
        return dip_fail(bitmap->renderer, DIP_ERROR_UNSUPPORTED,
                        "this processor lacks the instruction set that `simd` names; use auto");
    if (!fits && !replace_surface(bitmap, desc->size))
        return dip_failure(bitmap->renderer);
    bitmap->kernels = kernels;
    *contents = fits ? SURFACE_CURRENT : SURFACE_NEW;
    return DIP_OK;
}

static bool list_rects(Bitmap *bitmap, const Region *cells, Rects *rects)
{
    if (!ARRAY_RESERVE(bitmap->renderer, *rects, dip_region_rect_limit(cells)))
        return false;
    rects->count = dip_region_rects(cells, rects->items);
    return true;
}

static bool ensure_page(Bitmap *bitmap, const TextureState *target)
{
    return find_page(&bitmap->pages, target->slot) ||
           (ARRAY_EXTEND(bitmap->renderer, bitmap->pages, (size_t)target->slot + 1) &&
            dip_page_init(bitmap->renderer, &bitmap->pages.items[target->slot],
                          target->pixmap->size, 0));
}

/* Gives a page to each target that the record draws on or samples. */
static bool ensure_pages(Bitmap *bitmap, const FrameRecord *record)
{
    for (size_t i = 0; i < record->stages.count; i++) {
        if (!ensure_page(bitmap, &record->stages.items[i].target))
            return false;
    }
    for (size_t i = 0; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        if (object->kind != OBJECT_CLEAR && is_target(&object->texture) &&
            !ensure_page(bitmap, &object->texture))
            return false;
    }
    for (size_t i = 0; i < record->effects.count; i++) {
        const Effect *effect = &record->effects.items[i];
        for (int unit = 0; effect->shader && unit < DIP_MATERIAL_TEXTURES; unit++) {
            if (is_target(&effect->textures[unit]) && !ensure_page(bitmap, &effect->textures[unit]))
                return false;
        }
    }
    return true;
}

static bool have_same_dirty_rects(const Stage *a, const Stage *b)
{
    return a->is_partial == b->is_partial && a->dirty.first == b->dirty.first &&
           a->dirty.end == b->dirty.end;
}

/* Sets the page's dirty region to the stage's. Returns its area if this is the page's first stage
 * of the frame, and zero for any other. */
static uint64_t start_stage(const Bitmap *bitmap, const FrameRecord *record, const Stage *stage,
                            Page *page)
{
    const Stage *previous = page->frame == bitmap->frame ? page->stage : NULL;
    page->frame = bitmap->frame;
    page->stage = stage;
    if (previous && have_same_dirty_rects(previous, stage))
        return 0;
    Rect whole = rect_of_size(page->dirty.size);
    size_t count = stage->is_partial ? stage->dirty.end - stage->dirty.first : 1;
    uint64_t area = 0;
    dip_region_clear(&page->dirty);
    for (size_t i = 0; i < count; i++) {
        Rect rect = stage->is_partial ? record->dirty_rects.items[stage->dirty.first + i] : whole;
        dip_region_add(&page->dirty, rect);
        area += rect_area(rect);
    }
    return previous ? 0 : area;
}

static bool is_worth_comparing(const Bitmap *bitmap, const FrameRecord *record, uint64_t area)
{
    return bitmap->history.known > 0 && area > 0 && area <= MOST_COMPARED_PIXELS &&
           !record->presents_all && record->raw_hooks.count == 0 && !bitmap->marking &&
           !region_is_full(&bitmap->history.changes[0]);
}

/* Only the stage that `completes` the backbuffer is shown. It is compared with the last frame only
 * if it is also the first, since any earlier one has painted over that frame. */
static bool draw_stage(Bitmap *bitmap, const FrameRecord *record, const Stage *stage,
                       bool completes, const Composition *shown)
{
    dip_renderer *renderer = bitmap->renderer;
    Page *page = &bitmap->pages.items[stage->target.slot];
    uint64_t area = start_stage(bitmap, record, stage, page);
    bool compares = completes && is_worth_comparing(bitmap, record, area);
    BandJob job = {bitmap->kernels,         record, stage->objects,
                   &bitmap->pages,          page,   compares ? &bitmap->history.differing : NULL,
                   completes ? shown : NULL};
    if (page->dirty.cell_count > 0) {
        if (!dip_render_bands(renderer, &bitmap->bands, &job))
            return false;
        for (size_t i = stage->objects.first; i < stage->objects.end; i++)
            renderer->stats.draw_calls += record->objects.items[i].kind != OBJECT_CLEAR;
        renderer->stats.pixels_repainted += stage->target.is_surface ? 0 : area;
    }
    if (completes)
        dip_history_add_frame(&bitmap->history, &page->dirty, compares, bitmap->marking);
    else if (page == main_page(bitmap) && area > 0) /* A later stage may fail. */
        dip_region_merge(&bitmap->history.changes[0], &page->dirty);
    return true;
}

static bool filter_stage(Bitmap *bitmap, const FrameRecord *record, const Stage *stage)
{
    FilterJob job = {bitmap->kernels->filters, &record->filters.items[stage->filter - 1],
                     &bitmap->pages, bitmap->pages.items[stage->target.slot].pixmap};
    bitmap->renderer->stats.draw_calls++;
    return dip_filter_page(bitmap->renderer, &bitmap->filter_scratch, &job);
}

static bool render_stages(Bitmap *bitmap, const FrameRecord *record, const Composition *shown)
{
    const Stage *stages = record->stages.items;
    size_t last = record->stages.count - 1;
    while (stages[last].target.slot != MAIN_TARGET)
        last--;
    for (size_t i = 0; i < record->stages.count; i++) {
        if (stages[i].filter ? !filter_stage(bitmap, record, &stages[i])
                             : !draw_stage(bitmap, record, &stages[i], i == last, shown))
            return false;
    }
    return true;
}

static void run_raw_hooks(const Pixmap *pixmap, const FrameRecord *record)
{
    for (size_t i = 0; i < record->raw_hooks.count; i++) {
        const RawHook *hook = &record->raw_hooks.items[i];
        hook->run(&(dip_raw_surface){.backend = DIP_BACKEND_BITMAP,
                                     .size = pixmap->size,
                                     .rect = rect_to_public(hook->rect),
                                     .pixels = (dip_pixel *)pixmap->pixels,
                                     .stride = pixmap->stride},
                  hook->user);
    }
}

static bool scrolls(const FrameRecord *record)
{
    return record->scroll.x != 0 || record->scroll.y != 0;
}

/* Gives a composition its dither table, if it needs one for a destination of this depth. */
static bool choose_dither(Bitmap *bitmap, Composition *composition, ChannelBits depth)
{
    if (!composition->presentation->dithers || !lacks_color_bits(depth))
        return true;
    if (!bitmap->dither) {
        bitmap->dither = dip_allocate(bitmap->renderer, 1, sizeof *bitmap->dither);
        if (bitmap->dither)
            dip_dither_table_fill(bitmap->dither);
    }
    composition->dither = bitmap->dither;
    return composition->dither != NULL;
}

/* Whether a band's pixels are all that its part of the destination needs. */
static bool can_show_bands(const FrameRecord *record, const Showing *next)
{
    return next && is_unscaled(next->presentation) && !next->presentation->show_dirty &&
           record->raw_hooks.count == 0 && !scrolls(record);
}

static dip_result render(Backbuffer *self, FrameRecord *record, const Showing *next)
{
    Bitmap *bitmap = (Bitmap *)self;
    bitmap->shown_serial = 0;
    bitmap->frame++;
    if (!ensure_pages(bitmap, record) ||
        !dip_undo_save(bitmap->renderer, &bitmap->undo, &bitmap->pages, record, bitmap->frame))
        return dip_failure(bitmap->renderer);
    Page *page = main_page(bitmap);
    bool shows = can_show_bands(record, next);
    Composition shown = {.kernels = bitmap->kernels,
                         .presentation = shows ? next->presentation : NULL,
                         .destination = shows ? next->destination : NULL,
                         .surface = page->pixmap};
    if (shows && !choose_dither(bitmap, &shown, destination_bits(next->destination)))
        return dip_failure(bitmap->renderer);
    if (scrolls(record)) {
        if (!dip_page_scroll(bitmap->renderer, page, &record->scroll, &bitmap->scroll_scratch))
            return dip_failure(bitmap->renderer);
        dip_region_add(&bitmap->history.changes[0], rect_of_size(page->dirty.size));
    }
    if (!render_stages(bitmap, record, shows ? &shown : NULL)) {
        dip_undo_apply(&bitmap->undo, &bitmap->pages);
        return dip_failure(bitmap->renderer);
    }
    bitmap->shown_serial = shows ? next->presentation->serial : 0;
    run_raw_hooks(page->pixmap, record);
    dip_bands_end_frame(bitmap->renderer, &bitmap->bands);
    return DIP_OK;
}

/* Lists the parts of the upright destination that show a region of the surface. */
static bool map_region(Bitmap *bitmap, const Presentation *presentation, const Region *cells,
                       Rects *rects)
{
    if (!list_rects(bitmap, cells, rects))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < rects->count; i++) {
        rects->items[kept] = dip_presentation_map(presentation, rects->items[i]);
        kept += !rect_is_empty(rects->items[kept]);
    }
    rects->count = kept;
    return true;
}

/* Lists in `rects` the region `missing`, or the whole destination if that is NULL. */
static bool list_missing(Bitmap *bitmap, const Presentation *presentation, const Region *missing)
{
    if (missing)
        return map_region(bitmap, presentation, missing, &bitmap->rects);
    if (!ARRAY_RESERVE(bitmap->renderer, bitmap->rects, 1))
        return false;
    bitmap->rects.items[0] = rect_of_size(presentation->fitting.destination);
    bitmap->rects.count = 1;
    return true;
}

/* Lists in `rects` what a destination of this age still lacks once the bands have been shown. */
static bool list_unshown(Bitmap *bitmap, const Presentation *presentation, int32_t age)
{
    Rects *rects = &bitmap->rects;
    if (!map_region(bitmap, presentation, dip_history_missing_bar_latest(&bitmap->history, age),
                    rects))
        return false;
    if (history_knows(&bitmap->history, age))
        return true;
    Rect whole = rect_of_size(presentation->fitting.destination);
    Rect image = presentation->fitting.image;
    const Rect margins[] = {{0, 0, whole.right, image.top},
                            {0, image.top, image.left, image.bottom},
                            {image.right, image.top, whole.right, image.bottom},
                            {0, image.bottom, whole.right, whole.bottom}};
    if (!ARRAY_RESERVE(bitmap->renderer, *rects, rects->count + COUNT_OF(margins)))
        return false;
    memcpy(rects->items + rects->count, margins, sizeof margins);
    rects->count += COUNT_OF(margins);
    return true;
}

/* Writes `rects`. */
static bool write_destination(Bitmap *bitmap, const Presentation *presentation,
                              const Destination *destination)
{
    bitmap->marks.count = 0;
    if (presentation->show_dirty && main_page(bitmap)->pixmap &&
        !map_region(bitmap, presentation, &bitmap->history.painted, &bitmap->marks))
        return false;

    Composition composition = {bitmap->kernels,
                               presentation,
                               destination,
                               main_page(bitmap)->pixmap,
                               (RectList){bitmap->rects.items, bitmap->rects.count},
                               (RectList){bitmap->marks.items, bitmap->marks.count},
                               NULL};
    return choose_dither(bitmap, &composition, bitmap->depth) &&
           dip_compose(bitmap->renderer, &bitmap->scratch, &composition);
}

/* Grows a rectangle to the destination's alignment. Nothing more need be written, since the pixels
 * around the damage are up to date. */
static Rect align_rect(const Destination *destination, Rect rect)
{
    int32_t x = max_int(destination->alignment.width, 1);
    int32_t y = max_int(destination->alignment.height, 1);
    rect = (Rect){rect.left / x * x, rect.top / y * y, (rect.right + x - 1) / x * x,
                  (rect.bottom + y - 1) / y * y};
    return rect_intersect(rect, rect_of_size(destination->size));
}

/* Adds `rects` to the list for the caller, rotated as the destination is stored. */
static bool publish(Bitmap *bitmap, const Destination *destination)
{
    if (!ARRAY_RESERVE(bitmap->renderer, bitmap->presented, 2 * bitmap->rects.capacity))
        return false;
    for (size_t i = 0; i < bitmap->rects.count; i++) {
        Rect rect = align_rect(destination, dip_turn_rect(destination, bitmap->rects.items[i]));
        bitmap->presented.items[bitmap->presented.count++] = rect_to_public(rect);
    }
    return true;
}

static dip_result present(Backbuffer *self, const Presentation *presentation,
                          const Destination *destination, Presented *presented)
{
    Bitmap *bitmap = (Bitmap *)self;
    History *history = &bitmap->history;
    if (!main_page(bitmap)->pixmap || presentation->serial != bitmap->serial ||
        destination->format != bitmap->format || destination->rotation != bitmap->rotation)
        history->known = 0;
    bitmap->serial = presentation->serial;
    bitmap->format = destination->format;
    bitmap->depth = destination_bits(destination);
    bitmap->rotation = destination->rotation;
    bitmap->marking = presentation->show_dirty;

    bitmap->presented.count = 0;
    bool has_shown_latest =
        bitmap->shown_serial > 0 && bitmap->shown_serial == presentation->serial;
    bitmap->shown_serial = 0;
    if (!list_missing(bitmap, presentation, dip_history_missing(history, destination->age)) ||
        !publish(bitmap, destination) ||
        (has_shown_latest && !list_unshown(bitmap, presentation, destination->age)) ||
        !write_destination(bitmap, presentation, destination))
        return dip_failure(bitmap->renderer);
    size_t written = bitmap->presented.count;
    const Region *changed = destination->age <= 1 ? NULL : dip_history_missing(history, 1);
    if (changed && !(map_region(bitmap, presentation, changed, &bitmap->rects) &&
                     publish(bitmap, destination)))
        return dip_failure(bitmap->renderer);
    dip_history_add_presentation(history);
    size_t first_changed = changed ? written : 0;
    *presented =
        (Presented){bitmap->presented.items, written, bitmap->presented.items + first_changed,
                    bitmap->presented.count - first_changed};
    return DIP_OK;
}

static dip_result read_target(Backbuffer *self, uint32_t slot, void *pixels)
{
    const Pixmap *pixmap = ((Bitmap *)self)->pages.items[slot].pixmap;
    size_t pitch = (size_t)pixmap->size.width * sizeof(Pixel);
    for (int32_t y = 0; y < pixmap->size.height; y++)
        memcpy((uint8_t *)pixels + (size_t)y * pitch, pixmap_at(pixmap, 0, y), pitch);
    return DIP_OK;
}

static dip_result read_pixels(Backbuffer *self, const Presentation *presentation, void *pixels)
{
    Bitmap *bitmap = (Bitmap *)self;
    if (!presentation)
        return read_target(self, MAIN_TARGET, pixels);
    dip_size size = presentation->fitting.destination;
    size_t pitch = (size_t)size.width * sizeof(Pixel);
    Destination copy = {.size = size, .pixels = pixels, .pitch = pitch};
    if (!list_missing(bitmap, presentation, NULL) ||
        !write_destination(bitmap, presentation, &copy))
        return dip_failure(bitmap->renderer);
    dip_quantize_pixels(pixels, size, bitmap->depth);
    return DIP_OK;
}

/* There is nothing to do: a material's span function is compiled with the program. */
static dip_result compile(Backbuffer *self, const Shader *shader)
{
    (void)self, (void)shader;
    return DIP_OK;
}

static void release_texture(Backbuffer *self, uint32_t slot)
{
    Bitmap *bitmap = (Bitmap *)self;
    dip_occlusion_masks_release(bitmap->renderer, &bitmap->bands.occlusion_masks, slot);
    Page *page = find_page(&bitmap->pages, slot);
    if (page)
        dip_page_free(bitmap->renderer, page);
}

static void destroy(Backbuffer *self, bool context_lost)
{
    (void)context_lost;
    Bitmap *bitmap = (Bitmap *)self;
    const dip_renderer *renderer = bitmap->renderer;
    dip_history_free(renderer, &bitmap->history);
    dip_undo_free(renderer, &bitmap->undo);
    dip_bands_free(renderer, &bitmap->bands);
    dip_compose_scratch_free(renderer, &bitmap->scratch);
    dip_free(renderer, bitmap->dither);
    dip_free(renderer, bitmap->filter_scratch.items);
    dip_free(renderer, bitmap->rects.items);
    dip_free(renderer, bitmap->marks.items);
    dip_free(renderer, bitmap->presented.items);
    for (size_t i = 0; i < bitmap->pages.count; i++)
        dip_page_free(renderer, &bitmap->pages.items[i]);
    dip_free(renderer, bitmap->pages.items);
    dip_free(renderer, bitmap->scroll_scratch.items);
    dip_free(renderer, bitmap);
}

Backbuffer *dip_bitmap_create(dip_renderer *renderer)
{
    static const BackbufferOps ops = {.ensure = ensure,
                                      .render = render,
                                      .present = present,
                                      .read = read_pixels,
                                      .read_target = read_target,
                                      .compile = compile,
                                      .release_texture = release_texture,
                                      .destroy = destroy};
    Bitmap *bitmap = dip_allocate(renderer, 1, sizeof *bitmap);
    if (!bitmap || !ARRAY_EXTEND(renderer, bitmap->pages, MAIN_TARGET + 1)) {
        dip_free(renderer, bitmap);
        return NULL;
    }
    bitmap->base = (Backbuffer){.ops = &ops, .backend = DIP_BACKEND_BITMAP, .samples = 1};
    bitmap->renderer = renderer;
    bitmap->depth = destination_bits(&(Destination){0});
    bitmap->kernels = dip_choose_kernels(DIP_SIMD_AUTO);
    return &bitmap->base;
}
