/* Registers, prunes, sorts and batches the entries of the render list. */
#include "core/frame/list.h"

#include "core/base/compiler.h"
#include "core/damage/resource_users.h"

void dip_list_start(RenderList *list, const LayerView *layer_views)
{
    list->layer_views = layer_views;
    demand_note(&list->demand, ARRAY_USED_BYTES(list->entries));
    list->entries.count = list->followers = 0;
    list->holds_children = false;
    dip_arena_reset(&list->arena);
}

static bool register_composed_layer(Registration *registration, const LayerView *layer_view)
{
    registration->type = registration->list->root->type_of_kind[MEMBERS_GROUPS];
    return list_add(registration,
                    (Entry){.serial = layer_view->rank.serial, .selects_inside = true});
}

bool dip_list_register(dip_renderer *renderer, RenderList *list, const LayerView *layer_views,
                       size_t count, Selection selection)
{
    dip_list_start(list, layer_views);
    list->selection = selection;
    Registration registration = {.list = list, .entries = &list->entries};
    for (size_t layer = 0; layer < count; layer++) {
        const LayerView *layer_view = &list->layer_views[layer];
        registration.base.renderer = renderer;
        registration.layer_view = (uint16_t)layer;
        registration.y_shift = layer_view->shift.y;
        /* Other copies' sprites sort between those of a run. */
        registration.allows_runs = selection.allows_runs && !(layer_view->flags & LAYER_REPEATS);
        if (layer_view->style && !list->is_picking) {
            if (!layer_view->is_later_copy && !register_composed_layer(&registration, layer_view))
                return false;
            continue;
        }
        if (!dip_layer_view_area(layer_view, selection.pixels, selection.region,
                                 &registration.area))
            continue;
        registration.area.visits = &renderer->visits;
        /* A user's type may draw shapes and text, and cannot tell how large a pixel is. */
        Box area = area_with_margin(registration.area).bounds;
        registration.base = (dip_registration){
            .renderer = renderer, .layer = layer_view->layer, .area = box_to_public(area)};
        if (renderer->resources->smooth_materials > 0)
            registration.area = area_with_margin(registration.area);
        for (uint64_t left = list->root->live_types & selection.types; left; left &= left - 1) {
            registration.type = (uint16_t)lowest_bit(left);
            const dip_component_desc *type = &list_type(list, registration.type)->desc;
            type->register_entries(&registration.base, type->user);
            if (registration.failed)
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
        if (passes_all || entry->selects_inside ||
            material_is_selected(material_in_slot(resources, entry->material), predicate))
            list->survivors.items[kept++] = entry;
        else
            list->pruned += entry->followers;
    }
    list->survivors.count = kept;
}

static bool may_use_searched(const Resources *resources, const RenderList *list, const Entry *entry)
{
    const ComponentType *type = list_type(list, entry->type);
    if (!type->built_in || entry->selects_inside ||
        material_is_searched(resources, material_in_slot(resources, entry->material)))
        return true;
    return resources->searched_texture_types >> entry->type & 1 &&
           (!type->key_is_texture ||
            texture_in_slot(resources, (uint32_t)entry->batch_key)->searched_frame ==
                resources->frame);
}

static void prune_by_resources(const Resources *resources, RenderList *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->survivors.count; i++) {
        if (may_use_searched(resources, list, list->survivors.items[i]))
            list->survivors.items[kept++] = list->survivors.items[i];
    }
    list->survivors.count = kept;
}

static void cull(RenderList *list, const Frustum *in_world)
{
    if (in_world->plane_count == 0 || list->holds_children)
        return;
    Frustum on_layer = *in_world;
    size_t kept = 0;
    for (size_t i = 0; i < list->survivors.count; i++) {
        const Entry *entry = list->survivors.items[i];
        const LayerView *layer_view = &list->layer_views[entry->layer_view];
        const dip_component_desc *type = &list_type(list, entry->type)->desc;
        on_layer.origin = (dip_point){in_world->origin.x - layer_view->to_world.x,
                                      in_world->origin.y - layer_view->to_world.y};
        /* Snapping can move an entry by the slack, along both of the surface's axes. */
        on_layer.margin = layer_view->flags & DIP_LAYER_SNAP
                              ? layer_view->slack * sqrt(2 / matrix_determinant(layer_view->matrix))
                              : 0;
        if (!type->is_visible || layer_view->flags & (DIP_LAYER_OVERLAY | LAYER_IS_DISPLACED) ||
            type->is_visible(entry->data, &on_layer, type->user))
            list->survivors.items[kept++] = entry;
    }
    list->survivors.count = kept;
}

bool dip_list_select(dip_renderer *renderer, RenderList *list, const Draw *draw)
{
    if (!ARRAY_RESERVE(renderer, list->survivors, list->entries.count))
        return false;
    list->pruned = 0;
    prune_by_tags(renderer->resources, list, &draw->predicate);
    if (list->is_searching)
        prune_by_resources(renderer->resources, list);
    size_t passed = list->survivors.count;
    list->pruned += list->entries.count - passed;
    cull(list, &draw->frustum);
    list->culled = passed - list->survivors.count;
    return dip_sort_entries(renderer, &list->sort_scratch, list->survivors.items,
                            list->survivors.count, list->layer_views, draw->order);
}

/* Finds the batch that starts the array, and returns why it ends. */
static Break measure_batch(const Entry *const *entries, size_t count, bool one_material,
                           size_t *length)
{
    const Entry *first = entries[0];
    Break ended_by = BREAK_END;
    size_t i = 1;
    for (; i < count; i++) {
        if (entries[i]->type != first->type)
            ended_by = BREAK_TYPE;
        else if (entries[i]->material != first->material && !one_material)
            ended_by = BREAK_MATERIAL;
        else if (entries[i]->batch_key != first->batch_key)
            ended_by = BREAK_KEY;
        if (ended_by != BREAK_END)
            break;
    }
    *length = i;
    return ended_by;
}

/* Hands over the batch that starts the array, and describes it. */
static Step dispatch_batch(RenderList *list, const Entry *const *entries, size_t count,
                           Writer *writer)
{
    const Resources *resources = writer->renderer->resources;
    const ComponentType *type = list_type(list, entries[0]->type);
    const Material *material =
        writer->material ? writer->material : material_in_slot(resources, entries[0]->material);
    Step step = {.kind = STEP_BATCH,
                 .type = type->id,
                 .material = {pool_id(&resources->materials, material->slot)}};
    step.ended_by = measure_batch(entries, count, writer->material != NULL, &step.entries);

    Batch batch = {.base = {.renderer = writer->renderer,
                            .count = step.entries,
                            .material = step.material,
                            .batch_key = entries[0]->batch_key},
                   .entries = entries,
                   .layer_views = list->layer_views,
                   .material = material,
                   .writer = writer,
                   .list = list};
    size_t objects_before = writer->object_count;
    uint64_t outer_types = writer->type_bit;
    writer->type_bit |= UINT64_C(1) << entries[0]->type;
    type->desc.batch(&batch.base, type->desc.user);
    dip_batch_flush(&batch);
    /* The next group's children may be able to join the open object. */
    if (!list->holds_children)
        dip_writer_close(writer);
    writer->type_bit = outer_types;
    step.objects = writer->object_count - objects_before;
    if (!step.material.id)
        step.material.id = material->slot;
    return step;
}

size_t dip_list_dispatch(RenderList *list, const Entry *const *entries, size_t count,
                         Writer *writer, Trace *trace)
{
    uint64_t begun = 0; /* A bit for each type whose `begin` has run. */
    size_t batches = 0;
    for (size_t start = 0; start < count && !writer->failed;) {
        uint16_t slot = entries[start]->type;
        const dip_component_desc *type = &list_type(list, slot)->desc;
        if (!(begun >> slot & 1) && type->begin)
            type->begin(type->user);
        begun |= UINT64_C(1) << slot;

        Step step = dispatch_batch(list, entries + start, count - start, writer);
        size_t end = start + step.entries;
        for (size_t i = start; list->followers > 0 && i < end; i++)
            step.entries += entries[i]->followers;
        writer->failed = writer->failed || !trace_add(writer->renderer, trace, step);
        batches += slot != list->root->type_of_kind[MEMBERS_GROUPS];
        start = end;
    }
    for (; begun; begun &= begun - 1) {
        const dip_component_desc *type = &list_type(list, (uint32_t)lowest_bit(begun))->desc;
        if (type->end)
            type->end(type->user);
    }
    return batches;
}

static void end_frame(const dip_renderer *renderer, RenderList *list)
{
    demand_note(&list->demand, ARRAY_USED_BYTES(list->entries));
    list->entries.count = list->survivors.count = list->sort_scratch.count = 0;
    if (!dip_demand_has_fallen(&list->demand, ARRAY_BYTES(list->entries)))
        return;
    ARRAY_TRIM(renderer, list->entries);
    ARRAY_TRIM(renderer, list->survivors);
    ARRAY_TRIM(renderer, list->sort_scratch);
}

void dip_list_end_frame(const dip_renderer *renderer, RenderList *list)
{
    for (; list; list = list->inner)
        end_frame(renderer, list);
}

void dip_list_free(const dip_renderer *renderer, RenderList *root)
{
    dip_pool_free(renderer, &root->types);
    for (RenderList *list = root, *inner = NULL; list; list = inner) {
        inner = list->inner;
        dip_free(renderer, list->entries.items);
        dip_free(renderer, list->survivors.items);
        dip_free(renderer, list->sort_scratch.items);
        dip_arena_free(renderer, &list->arena);
        dip_free(renderer, list->scratch.items);
        if (list != root)
            dip_free(renderer, list);
    }
}
