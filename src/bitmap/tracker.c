/* Turning damage into dirty regions, and the backbuffer that does nothing else. */
#include "bitmap/tracker.h"

#include "bitmap/bitmap.h"
#include "bitmap/dirty.h"
#include "core/frame/pipeline.h"

Tracker *dip_tracker_allocate(dip_renderer *renderer, size_t size, const BackbufferOps *ops)
{
    Tracker *tracker = dip_allocate(renderer, 1, size);
    if (!tracker || !ARRAY_EXTEND(renderer, tracker->pages, MAIN_TARGET + 1)) {
        dip_free(renderer, tracker);
        return NULL;
    }
    tracker->base = (Backbuffer){ops, DIP_BACKEND_BITMAP, 1};
    tracker->renderer = renderer;
    return tracker;
}

void dip_tracker_free(Tracker *tracker)
{
    const dip_renderer *renderer = tracker->renderer;
    for (size_t i = 0; i < tracker->pages.count; i++)
        dip_page_free(renderer, &tracker->pages.items[i]);
    dip_free(renderer, tracker->pages.items);
    dip_free(renderer, tracker->queues.items);
    dip_free(renderer, tracker);
}

dip_result dip_tracker_track_target(Backbuffer *self, const TextureState *target)
{
    Tracker *tracker = (Tracker *)self;
    dip_renderer *renderer = tracker->renderer;
    if (find_page(&tracker->pages, target->slot) ||
        (ARRAY_EXTEND(renderer, tracker->pages, (size_t)target->slot + 1) &&
         dip_page_init(renderer, &tracker->pages.items[target->slot], target->pixmap->size,
                       tracker->has_pixels)))
        return DIP_OK;
    return dip_failure(renderer);
}

void dip_tracker_release_texture(Backbuffer *self, uint32_t slot)
{
    Tracker *tracker = (Tracker *)self;
    Page *page = find_page(&tracker->pages, slot);
    if (page)
        dip_page_free(tracker->renderer, page);
}

bool dip_tracker_invalidate(Backbuffer *self, const Damage *damage)
{
    Tracker *tracker = (Tracker *)self;
    const Plan *plan = &tracker->renderer->pipeline->drawn;
    if (damage->kind == DAMAGE_LAYER)
        dip_refresh_add(&tracker->queues, damage, plan, &tracker->pages);
    else if (find_page(&tracker->pages, damage->render_target))
        dip_region_add(&tracker->pages.items[damage->render_target].dirty, damage->rect);

    if (!region_is_full(&tracker->pages.items[MAIN_TARGET].dirty))
        return true;
    for (size_t i = 0; i < plan->render_targets.count; i++) {
        const Page *page = find_page(&tracker->pages, plan->render_targets.items[i].number);
        if (page && !region_is_full(&page->dirty))
            return true;
    }
    return false;
}

const Region *dip_tracker_region(Backbuffer *self, uint32_t render_target)
{
    Tracker *tracker = (Tracker *)self;
    dip_refresh_flush(&tracker->queues, &tracker->renderer->pipeline->drawn, &tracker->pages);
    return &tracker->pages.items[render_target].dirty;
}

static dip_result forget_damage(Backbuffer *self, const FrameRecord *record)
{
    Tracker *tracker = (Tracker *)self;
    if (!dip_refresh_reserve(tracker->renderer, &tracker->queues))
        return dip_failure(tracker->renderer);
    for (size_t i = 0; i < record->targets.count; i++)
        dip_region_clear(&tracker->pages.items[record->targets.items[i].texture.slot].dirty);
    dip_region_clear(&tracker->pages.items[MAIN_TARGET].dirty);
    return DIP_OK;
}

static void destroy(Backbuffer *self, bool context_lost)
{
    (void)context_lost;
    dip_tracker_free((Tracker *)self);
}

Backbuffer *dip_bitmap_create_tracker(dip_renderer *renderer, dip_size size)
{
    static const BackbufferOps ops = {.track_target = dip_tracker_track_target,
                                      .invalidate = dip_tracker_invalidate,
                                      .region = dip_tracker_region,
                                      .render = forget_damage,
                                      .release_texture = dip_tracker_release_texture,
                                      .destroy = destroy};
    Tracker *tracker = dip_tracker_allocate(renderer, sizeof *tracker, &ops);
    if (tracker && dip_page_init(renderer, &tracker->pages.items[MAIN_TARGET], size, false))
        return &tracker->base;
    if (tracker)
        dip_tracker_free(tracker);
    return NULL;
}
