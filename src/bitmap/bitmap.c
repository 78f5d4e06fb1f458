/* The bitmap backbuffer's operations. */
#include "bitmap/bitmap.h"

#include "bitmap/bands.h"
#include "bitmap/compose.h"
#include "bitmap/dirty.h"
#include "bitmap/history.h"
#include "bitmap/refresh.h"
#include "core/base/error.h"
#include "core/render/pipeline.h"

#include <string.h>

/* Everything whose size follows the logical size. */
typedef struct Surface {
    Pixmap *pixmap;
    Region dirty;
    History history;
} Surface;

typedef ARRAY(Rect) Rects;

typedef struct Bitmap {
    Backbuffer base;
    dip_renderer *renderer;
    Crew crew;
    Surface surface;
    RefreshQueues queues;
    Bands bands;

    /* How the last presentation was made. */
    uint64_t serial;
    dip_format format;
    dip_rotation rotation;
    bool marking;

    ComposeScratch scratch;
    Rects rects, marks;
    ARRAY(dip_rect) presented;
} Bitmap;

static void free_surface(const dip_renderer *renderer, Surface *surface)
{
    dip_pixmap_release(renderer, surface->pixmap);
    dip_region_free(renderer, &surface->dirty);
    dip_history_free(renderer, &surface->history);
}

static bool replace_surface(Bitmap *bitmap, dip_size size)
{
    dip_renderer *renderer = bitmap->renderer;
    Surface surface = {.pixmap = dip_pixmap_create(renderer, size, ROW_SLACK)};
    if (!surface.pixmap || !dip_region_init(renderer, &surface.dirty, size) ||
        !dip_history_init(renderer, &surface.history, size)) {
        free_surface(renderer, &surface);
        return false;
    }
    dip_region_add(&surface.dirty, rect_of_size(size));
    free_surface(renderer, &bitmap->surface);
    bitmap->surface = surface;
    return true;
}

static bool ensure_crew(Bitmap *bitmap, const SurfaceDesc *desc)
{
    const Kernels *kernels = dip_choose_kernels(desc->simd);
    if (!kernels) {
        dip_fail(bitmap->renderer, DIP_ERROR_UNSUPPORTED,
                 "this processor lacks the instruction set that `simd` names; use auto");
        return false;
    }
    if (desc->threads != bitmap->crew.threads) {
        Workers *workers = dip_workers_create(bitmap->renderer, desc->threads);
        if (!workers)
            return false;
        dip_workers_destroy(bitmap->renderer, bitmap->crew.workers);
        bitmap->crew.workers = workers;
        bitmap->crew.threads = desc->threads;
    }
    bitmap->crew.kernels = kernels;
    return true;
}

static dip_result ensure(Backbuffer *self, const SurfaceDesc *desc, bool *is_new)
{
    Bitmap *bitmap = (Bitmap *)self;
    const Pixmap *pixmap = bitmap->surface.pixmap;
    bool fits = pixmap && size_equal(pixmap->size, desc->size);
    if (!ensure_crew(bitmap, desc) || (!fits && !replace_surface(bitmap, desc->size)))
        return dip_failure(bitmap->renderer);
    *is_new = !fits;
    return DIP_OK;
}

static bool invalidate(Backbuffer *self, const Damage *damage)
{
    Bitmap *bitmap = (Bitmap *)self;
    Region *dirty = &bitmap->surface.dirty;
    if (damage->kind == DAMAGE_LAYER)
        dip_refresh_add(&bitmap->queues, damage->layer, damage->box,
                        &bitmap->renderer->pipeline->drawn, dirty);
    else
        dip_region_add(dirty, damage->rect);
    return !region_is_full(dirty);
}

static const Region *region(Backbuffer *self)
{
    Bitmap *bitmap = (Bitmap *)self;
    dip_refresh_flush(&bitmap->queues, &bitmap->renderer->pipeline->drawn, &bitmap->surface.dirty);
    return &bitmap->surface.dirty;
}

static bool list_rects(Bitmap *bitmap, const Region *cells, Rects *rects)
{
    if (!ARRAY_RESERVE(bitmap->renderer, *rects, dip_region_rect_limit(cells)))
        return false;
    rects->count = dip_region_rects(cells, rects->items);
    return true;
}

static dip_result render(Backbuffer *self, const FrameRecord *record)
{
    Bitmap *bitmap = (Bitmap *)self;
    dip_renderer *renderer = bitmap->renderer;
    Surface *surface = &bitmap->surface;
    if (!dip_refresh_reserve(renderer, &bitmap->queues) ||
        !list_rects(bitmap, &surface->dirty, &bitmap->rects))
        return dip_failure(renderer);

    if (surface->dirty.cell_count > 0) {
        if (!dip_render_bands(renderer, &bitmap->bands, &bitmap->crew, record, &surface->dirty,
                              surface->pixmap))
            return dip_failure(renderer);
        for (size_t i = 0; i < record->objects.count; i++)
            renderer->stats.draw_calls += record->objects.items[i].kind != OBJECT_CLEAR;
        for (size_t i = 0; i < bitmap->rects.count; i++)
            renderer->stats.pixels_repainted += rect_area(bitmap->rects.items[i]);
    }
    dip_history_add_frame(&surface->history, &surface->dirty, bitmap->marking);
    dip_region_clear(&surface->dirty);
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

/* Writes what `missing` covers, or all of the destination if that is NULL. */
static bool write_destination(Bitmap *bitmap, const Presentation *presentation,
                              const Destination *destination, const Region *missing,
                              RectList *written)
{
    if (missing ? !map_region(bitmap, presentation, missing, &bitmap->rects)
                : !ARRAY_RESERVE(bitmap->renderer, bitmap->rects, 1))
        return false;
    if (!missing) {
        bitmap->rects.items[0] = rect_of_size(presentation->fitting.destination);
        bitmap->rects.count = 1;
    }
    bitmap->marks.count = 0;
    if (presentation->show_dirty && bitmap->surface.pixmap &&
        !map_region(bitmap, presentation, &bitmap->surface.history.painted, &bitmap->marks))
        return false;

    *written = (RectList){bitmap->rects.items, bitmap->rects.count};
    Composition composition = {presentation, destination, bitmap->surface.pixmap, *written,
                               (RectList){bitmap->marks.items, bitmap->marks.count}};
    return dip_compose(bitmap->renderer, &bitmap->scratch, &bitmap->crew, &composition);
}

static dip_result present(Backbuffer *self, const Presentation *presentation,
                          const Destination *destination, Presented *presented)
{
    Bitmap *bitmap = (Bitmap *)self;
    History *history = &bitmap->surface.history;
    if (!bitmap->surface.pixmap || presentation->serial != bitmap->serial ||
        destination->format != bitmap->format || destination->rotation != bitmap->rotation)
        history->known = 0;
    bitmap->serial = presentation->serial;
    bitmap->format = destination->format;
    bitmap->rotation = destination->rotation;
    bitmap->marking = presentation->show_dirty;

    RectList written;
    if (!write_destination(bitmap, presentation, destination,
                           dip_history_missing(history, destination->age), &written) ||
        !ARRAY_RESERVE(bitmap->renderer, bitmap->presented, bitmap->rects.capacity))
        return dip_failure(bitmap->renderer);
    dip_history_add_presentation(history);
    for (size_t i = 0; i < written.count; i++)
        bitmap->presented.items[i] = rect_to_public(dip_turn_rect(destination, written.items[i]));
    *presented = (Presented){bitmap->presented.items, written.count};
    return DIP_OK;
}

static dip_result read_pixels(Backbuffer *self, const Presentation *presentation, void *pixels)
{
    Bitmap *bitmap = (Bitmap *)self;
    const Pixmap *pixmap = bitmap->surface.pixmap;
    dip_size size = presentation ? presentation->fitting.destination : pixmap->size;
    size_t pitch = (size_t)size.width * sizeof(Pixel);
    if (!presentation) {
        for (int32_t y = 0; y < size.height; y++)
            memcpy((uint8_t *)pixels + (size_t)y * pitch, pixmap_at(pixmap, 0, y), pitch);
        return DIP_OK;
    }
    Destination copy = {.size = size, .pixels = pixels, .pitch = pitch};
    RectList written;
    return write_destination(bitmap, presentation, &copy, NULL, &written)
               ? DIP_OK
               : dip_failure(bitmap->renderer);
}

static void destroy(Backbuffer *self, bool context_lost)
{
    (void)context_lost;
    Bitmap *bitmap = (Bitmap *)self;
    const dip_renderer *renderer = bitmap->renderer;
    dip_workers_destroy(renderer, bitmap->crew.workers);
    free_surface(renderer, &bitmap->surface);
    dip_free(renderer, bitmap->queues.items);
    dip_free(renderer, bitmap->bands.items.items);
    dip_free(renderer, bitmap->scratch.items);
    dip_free(renderer, bitmap->rects.items);
    dip_free(renderer, bitmap->marks.items);
    dip_free(renderer, bitmap->presented.items);
    dip_free(renderer, bitmap);
}

Backbuffer *dip_bitmap_create(dip_renderer *renderer)
{
    static const BackbufferOps ops = {.ensure = ensure,
                                      .invalidate = invalidate,
                                      .region = region,
                                      .render = render,
                                      .present = present,
                                      .read = read_pixels,
                                      .destroy = destroy};
    Bitmap *bitmap = dip_allocate(renderer, 1, sizeof *bitmap);
    if (!bitmap)
        return NULL;
    bitmap->base = (Backbuffer){&ops, 1};
    bitmap->renderer = renderer;
    bitmap->crew = (Crew){.kernels = dip_choose_kernels(DIP_SIMD_AUTO), .threads = 1};
    return &bitmap->base;
}
