/* The damage sink's states, its refresh queues and its regions. */
#include "core/damage/sink.h"

#define NEARLY_FULL 0.9

bool dip_damage_create(dip_renderer *renderer)
{
    renderer->damage = dip_allocate(renderer, 1, sizeof *renderer->damage);
    return renderer->damage != NULL;
}

static void free_regions(const dip_renderer *renderer, TargetDamage *target)
{
    dip_region_free(renderer, &target->dirty);
    dip_region_free(renderer, &target->drawn);
    dip_region_free(renderer, &target->scratch);
    dip_region_free(renderer, &target->spare);
}

void dip_damage_destroy(dip_renderer *renderer)
{
    DamageSink *sink = renderer->damage;
    if (!sink)
        return;
    for (size_t i = 0; i < sink->targets.count; i++)
        free_regions(renderer, &sink->targets.items[i]);
    dip_free(renderer, sink->targets.items);
    dip_free(renderer, sink->queues.items);
    dip_free(renderer, sink->next_views.items);
    dip_free(renderer, sink);
}

void dip_damage_forget_target(dip_renderer *renderer, uint32_t slot)
{
    if (slot < renderer->damage->targets.count)
        free_regions(renderer, &renderer->damage->targets.items[slot]);
}

void dip_damage_all(DamageSink *sink)
{
    if (damage_is_tracking(sink))
        sink->state = DAMAGE_ALL;
}

/* A target that the next plan adds is wholly dirty too, so only the shown plan's are looked at. */
static void stop_if_all_is_dirty(DamageSink *sink)
{
    const Plan *shown = sink->shown;
    while (sink->full_targets < shown->render_targets.count &&
           !damage_region(sink, shown->render_targets.items[sink->full_targets].number))
        sink->full_targets++;
    if (sink->full_targets == shown->render_targets.count)
        dip_damage_all(sink);
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_COVERS. */
static void add_uncovered(Region *region, Rect rect, const Rect *covers, int32_t count)
{
    Rect hidden = {0};
    for (; count > 0 && rect_is_empty(hidden); count--)
        hidden = rect_intersect(rect, *covers++);
    if (rect_is_empty(hidden)) {
        dip_region_add(region, rect);
        return;
    }
    Rect around[4];
    rect_around(rect, hidden, around);
    for (size_t i = 0; i < COUNT_OF(around); i++)
        add_uncovered(region, around[i], covers, count);
}

void dip_damage_pixels(DamageSink *sink, uint32_t target, Rect pixels, const Covers *covers)
{
    if (!damage_region(sink, target))
        return;
    Region *dirty = &sink->targets.items[target].dirty;
    if (covers && covers->count > 0)
        add_uncovered(dirty, pixels, covers->rects, covers->count);
    else
        dip_region_add(dirty, pixels);
    if (region_is_full(dirty))
        stop_if_all_is_dirty(sink);
}

void dip_damage_round_up(DamageSink *sink, const Pass *pass)
{
    const Region *dirty = damage_region(sink, pass->render_target);
    if (dirty && dirty->cell_count >= dirty->columns * dirty->rows * NEARLY_FULL)
        damage_pass(sink, pass, rect_of_size(dirty->size));
}

static void project(DamageSink *sink, const RefreshQueue *queue, const LayerView *layer_view)
{
    const Pass *pass = plan_pass(sink->shown, layer_view->pass);
    for (const LayerDamage *item = queue->items; item < queue->items + queue->count; item++)
        damage_in_view(sink, sink->shown, layer_view,
                       rect_intersect(layer_view_reach(layer_view, item->box, item->margin),
                                      layer_view_clip(layer_view, item->clip)));
    if (queue->count == QUEUE_LENGTH)
        dip_damage_round_up(sink, pass);
}

static void flush_queue(DamageSink *sink, RefreshQueue *queue)
{
    for (uint32_t view = queue->first_view; view && queue->count > 0 && damage_is_tracking(sink);
         view = sink->next_views.items[view - 1])
        project(sink, queue, &sink->shown->layer_views.items[view - 1]);
    queue->count = 0;
}

void dip_damage_layer(DamageSink *sink, uint32_t layer, const LayerDamage *damage)
{
    /* A layer that the shown plan lacks is all new wherever the next one has it. */
    if (!damage_is_tracking(sink) || layer >= sink->queues.count)
        return;
    RefreshQueue *queue = &sink->queues.items[layer];
    queue->items[queue->count++] = *damage;
    if (queue->count == QUEUE_LENGTH)
        flush_queue(sink, queue);
}

void dip_damage_flush(DamageSink *sink)
{
    for (size_t i = 0; i < sink->queues.count; i++)
        flush_queue(sink, &sink->queues.items[i]);
}

static bool ensure_regions(dip_renderer *renderer, const RenderTarget *target)
{
    DamageSink *sink = renderer->damage;
    if (!ARRAY_EXTEND(renderer, sink->targets, (size_t)target->number + 1))
        return false;
    TargetDamage *regions = &sink->targets.items[target->number];
    if (size_equal(regions->dirty.size, target->size))
        return true;
    free_regions(renderer, regions);
    if (dip_region_init(renderer, &regions->dirty, target->size) &&
        dip_region_init(renderer, &regions->drawn, target->size) &&
        dip_region_init(renderer, &regions->scratch, target->size) &&
        dip_region_init(renderer, &regions->spare, target->size))
        return true;
    free_regions(renderer, regions);
    return false;
}

bool dip_damage_begin_frame(dip_renderer *renderer, const Plan *next, bool tracks, bool has_picture)
{
    DamageSink *sink = renderer->damage;
    sink->scroll = (Scroll){0};
    if (!tracks) {
        sink->state = DAMAGE_OFF;
        return true;
    }
    if (!has_picture || sink->state == DAMAGE_OFF)
        sink->state = DAMAGE_ALL;
    for (size_t i = 0; i < next->render_targets.count; i++) {
        if (!ensure_regions(renderer, &next->render_targets.items[i]))
            return false;
    }
    /* Reserve all that the end of the frame needs, since that step cannot fail. */
    return ARRAY_EXTEND(renderer, sink->queues, renderer->scene->layers.generations.count) &&
           ARRAY_RESERVE(renderer, sink->next_views, next->layer_views.count);
}

bool dip_damage_is_clean(const DamageSink *sink, const Plan *next)
{
    for (size_t i = 0; i < next->render_targets.count; i++) {
        const Region *dirty = damage_region(sink, next->render_targets.items[i].number);
        if (!dirty || dirty->cell_count > 0)
            return false;
    }
    return next->raw_hooks.count == 0 && sink->scroll.x == 0 && sink->scroll.y == 0;
}

void dip_damage_repeat_last(DamageSink *sink, const Plan *next)
{
    if (!sink->drew_only_regions)
        dip_damage_all(sink);
    for (size_t i = 0; i < next->render_targets.count && damage_is_tracking(sink); i++) {
        TargetDamage *regions = &sink->targets.items[next->render_targets.items[i].number];
        dip_region_merge(&regions->dirty, &regions->drawn);
    }
}

/* Chains the plan's views of each layer to its queue. */
static void link_views(DamageSink *sink, const Plan *shown)
{
    for (size_t i = 0; i < sink->queues.count; i++)
        sink->queues.items[i].count = sink->queues.items[i].first_view = 0;
    for (uint32_t i = 0; i < shown->layer_views.count; i++) {
        RefreshQueue *queue = &sink->queues.items[id_slot(shown->layer_views.items[i].layer.id)];
        double area_scale = matrix_determinant(shown->layer_views.items[i].matrix);
        queue->area_scale =
            queue->first_view ? max_real(queue->area_scale, area_scale) : area_scale;
        sink->next_views.items[i] = queue->first_view;
        queue->first_view = i + 1;
    }
}

void dip_damage_end_frame(DamageSink *sink, const Plan *shown, bool rendered)
{
    if (!shown)
        dip_damage_all(sink);
    if (!shown || sink->state == DAMAGE_OFF)
        return;
    bool scrolled = sink->scroll.x != 0 || sink->scroll.y != 0;
    sink->has_scrolled = damage_region(sink, MAIN_TARGET) && (sink->has_scrolled || scrolled);
    if (rendered)
        sink->drew_only_regions = damage_is_tracking(sink) && !scrolled;
    for (size_t i = 0; rendered && i < shown->render_targets.count; i++) {
        TargetDamage *regions = &sink->targets.items[shown->render_targets.items[i].number];
        Region drawn = regions->dirty;
        regions->dirty = regions->drawn;
        regions->drawn = drawn;
        dip_region_clear(&regions->dirty);
    }
    link_views(sink, shown);
    sink->state = DAMAGE_TRACKING;
    sink->shown = shown;
    sink->full_targets = 0;
}
