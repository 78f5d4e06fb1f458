/* The render list: registering, pruning, sorting and batching. */
#include "core/render/list.h"

#include "core/base/compiler.h"

bool dip_list_register(dip_renderer *renderer, RenderList *list, const Plan *plan, const Pass *pass,
                       Rect pixels, const Region *region)
{
    list->placements = pass_placements(plan, pass);
    list->entries.count = 0;
    Registration registration = {.renderer = renderer, .entries = &list->entries};
    for (size_t layer = 0; layer < pass->placement_count; layer++) {
        if (!dip_placement_area(&list->placements[layer], pixels, region, &registration.area))
            continue;
        registration.placement = (uint16_t)layer;
        for (size_t i = 0; i < list->types.count; i++) {
            const ComponentType *type = &list->types.items[i];
            registration.type = (uint16_t)i;
            if (!type->register_entries(type->context, &registration))
                return false;
        }
    }
    return true;
}

static void prune_by_tags(const Resources *resources, RenderList *list, const TagSet *predicate)
{
    bool passes_all = tags_are_empty(predicate);
    size_t kept = 0;
    for (size_t i = 0; i < list->entries.count; i++) {
        const Entry *entry = &list->entries.items[i];
        if (passes_all ||
            tags_include(&material_in_slot(resources, entry->material)->tags, predicate))
            list->survivors.items[kept++] = entry;
    }
    list->survivors.count = kept;
}

static void cull(RenderList *list, const Frustum *frustum)
{
    if (frustum->plane_count == 0)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < list->survivors.count; i++) {
        const Entry *entry = list->survivors.items[i];
        const ComponentType *type = &list->types.items[entry->type];
        if (!type->is_visible || type->is_visible(type->context, entry, frustum))
            list->survivors.items[kept++] = entry;
    }
    list->survivors.count = kept;
}

bool dip_list_select(dip_renderer *renderer, RenderList *list, const Draw *draw, dip_stats *stats)
{
    if (!ARRAY_RESERVE(renderer, list->survivors, list->entries.count))
        return false;
    prune_by_tags(renderer->resources, list, &draw->predicate);
    size_t tagged = list->survivors.count;
    cull(list, &draw->frustum);
    stats->entries_pruned += list->entries.count - tagged;
    stats->entries_culled += tagged - list->survivors.count;
    return dip_sort_entries(renderer, &list->sort_scratch, list->survivors.items,
                            list->survivors.count, list->placements, draw->order);
}

static size_t batch_length(const Entry *const *entries, size_t count)
{
    const Entry *first = entries[0];
    size_t length = 1;
    while (length < count && entries[length]->type == first->type &&
           entries[length]->material == first->material &&
           entries[length]->batch_key == first->batch_key)
        length++;
    return length;
}

bool dip_list_dispatch(dip_renderer *renderer, const RenderList *list, const Entry *const *entries,
                       size_t count, const Output *output)
{
    uint64_t begun = 0; /* A bit for each type. */
    bool succeeded = true;
    for (size_t start = 0; start < count && succeeded;) {
        const Entry *first = entries[start];
        const ComponentType *type = &list->types.items[first->type];
        if (!(begun >> first->type & 1) && type->begin)
            type->begin(type->context);
        begun |= UINT64_C(1) << first->type;

        Batch batch = {
            .renderer = renderer,
            .entries = entries + start,
            .count = batch_length(entries + start, count - start),
            .placements = list->placements,
            .material = material_in_slot(renderer->resources, first->material),
            .multisampled = output->multisampled,
            .record = output->record,
        };
        succeeded = type->batch(type->context, &batch);
        output->stats->batches++;
        start += batch.count;
    }
    for (; begun; begun &= begun - 1) {
        const ComponentType *type = &list->types.items[lowest_bit(begun)];
        if (type->end)
            type->end(type->context);
    }
    return succeeded;
}

void dip_list_free(const dip_renderer *renderer, RenderList *list)
{
    dip_free(renderer, list->types.items);
    dip_free(renderer, list->entries.items);
    dip_free(renderer, list->survivors.items);
    dip_free(renderer, list->sort_scratch.items);
}
