/* Refresh queues, and their projection onto the pages. */
#include "bitmap/refresh.h"

#include "bitmap/dirty.h"

#define NEARLY_FULL 0.9

bool dip_refresh_reserve(dip_renderer *renderer, RefreshQueues *queues)
{
    return ARRAY_EXTEND(renderer, *queues, renderer->scene->layers.generations.count);
}

static void project(const RefreshQueue *queue, const LayerView *layer_view, const Pages *pages)
{
    Page *page = find_page(pages, layer_view->render_target);
    for (size_t i = 0; page && i < queue->count && !region_is_full(&page->dirty); i++)
        dip_region_add(&page->dirty,
                       layer_view_reach(layer_view, queue->boxes[i], queue->margins[i]));
    /* Amid so many changes, finding the last clean cells would cost more than repainting them. */
    Region *dirty = page ? &page->dirty : NULL;
    if (dirty && queue->count == QUEUE_LENGTH &&
        dirty->cell_count >= dirty->columns * dirty->rows * NEARLY_FULL)
        dip_region_add(dirty, rect_of_size(dirty->size));
}

void dip_refresh_add(RefreshQueues *queues, const Damage *damage, const Plan *plan,
                     const Pages *pages)
{
    uint32_t layer = damage->layer;
    /* A layer has no queue until a frame has been rendered with it. */
    RefreshQueue lone;
    RefreshQueue *queue = layer < queues->count ? &queues->items[layer] : &lone;
    lone.count = 0;
    queue->boxes[queue->count] = damage->box;
    queue->margins[queue->count++] = damage->margin;
    if (queue->count < QUEUE_LENGTH && queue != &lone)
        return;
    for (size_t i = 0; i < plan->layer_views.count; i++) {
        if (id_slot(plan->layer_views.items[i].layer.id) == layer)
            project(queue, &plan->layer_views.items[i], pages);
    }
    queue->count = 0;
}

void dip_refresh_flush(RefreshQueues *queues, const Plan *plan, const Pages *pages)
{
    for (size_t i = 0; i < plan->layer_views.count; i++) {
        const LayerView *layer_view = &plan->layer_views.items[i];
        uint32_t layer = id_slot(layer_view->layer.id);
        if (layer < queues->count)
            project(&queues->items[layer], layer_view, pages);
    }
    for (size_t layer = 0; layer < queues->count; layer++)
        queues->items[layer].count = 0;
}
