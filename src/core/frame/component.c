/* The public functions of component types. */
#include "core/frame/pipeline.h"

#include "core/base/compiler.h"
#include "core/damage/sink.h"

static bool copy_name(dip_renderer *renderer, const char *caller, const char *text,
                      const char *otherwise, Name *name)
{
    text = text ? text : otherwise;
    return dip_name_copy(renderer, caller, "name", text, strlen(text), name);
}

static ComponentType *add_type(dip_renderer *renderer, const char *caller,
                               const dip_component_desc *desc)
{
    ComponentType read = {.desc = *desc};
    read.desc.name = read.desc.key_name = NULL;
    if (!copy_name(renderer, caller, desc->name, "unnamed", &read.name) ||
        !copy_name(renderer, caller, desc->key_name, "batch key", &read.key_name))
        return NULL;
    ComponentType *type = dip_pool_add(renderer, &renderer->pipeline->list.types, &read.id.id);
    if (!type)
        return NULL;
    read.serial = ++renderer->scene->last_serial;
    *type = read;
    renderer->pipeline->list.live_types |= UINT64_C(1) << id_slot(type->id.id);
    dip_damage_all(renderer->damage);
    return type;
}

ComponentType *dip_component_add(dip_renderer *renderer, const dip_component_desc *desc)
{
    ComponentType *type = add_type(renderer, __func__, desc);
    if (type)
        type->built_in = true;
    return type;
}

void dip_component_holds_groups(dip_renderer *renderer, const ComponentType *type)
{
    renderer->pipeline->list.group_types |= UINT64_C(1) << id_slot(type->id.id);
}

void dip_component_serve(dip_renderer *renderer, ComponentType *type, MemberKind kind,
                         MemberVisitor register_member)
{
    type->register_member = register_member;
    renderer->pipeline->list.type_of_kind[kind] = (uint16_t)id_slot(type->id.id);
    if (kind == MEMBERS_GROUPS)
        dip_component_holds_groups(renderer, type);
}

dip_component dip_component_create(dip_renderer *renderer, const dip_component_desc *desc)
{
    if (!dip_check_editable(renderer, __func__) || !CHECK_DESC(renderer, __func__, "desc", desc))
        return (dip_component){0};
    RenderList *list = &renderer->pipeline->list;
    const ComponentType *type = NULL;
    if (!desc->register_entries || !desc->batch)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s is NULL", __func__,
                 desc->batch ? "register_entries" : "batch");
    else if (dip_check_count(renderer, __func__, "component types",
                             (size_t)count_bits(list->user_types) + 1, DIP_MAX_COMPONENTS))
        type = add_type(renderer, __func__, desc);
    if (!type)
        return (dip_component){0};
    list->user_types |= UINT64_C(1) << id_slot(type->id.id);
    return type->id;
}

dip_result dip_component_destroy(dip_renderer *renderer, dip_component component)
{
    if (!dip_check_open(renderer, __func__))
        return dip_failure(renderer);
    RenderList *list = &renderer->pipeline->list;
    const ComponentType *type = pool_find(renderer, &list->types, __func__, component.id);
    if (!type)
        return dip_failure(renderer);
    if (type->built_in)
        return dip_fail(renderer, DIP_ERROR_ARGUMENT,
                        "%s: the built-in type \"%s\" cannot be destroyed", __func__,
                        type->name.text);
    dip_pool_retire(&list->types, id_slot(component.id));
    dip_pool_recycle(&list->types, id_slot(component.id));
    list->live_types &= ~(UINT64_C(1) << id_slot(component.id));
    list->user_types &= list->live_types;
    dip_damage_all(renderer->damage);
    return DIP_OK;
}

/* This is here, and not in scene/layer.c, because the component types have to empty the layer. */
dip_result dip_layer_destroy(dip_renderer *renderer, dip_layer layer)
{
    Layer *found =
        dip_check_open(renderer, __func__) ? find_layer(renderer, __func__, layer) : NULL;
    if (!found)
        return dip_failure(renderer);
    if (layer.id == renderer->scene->default_layer.id)
        return dip_fail(renderer, DIP_ERROR_ARGUMENT,
                        "%s: the default layer cannot be destroyed; hide it instead", __func__);
    const RenderList *list = &renderer->pipeline->list;
    renderer->phase = PHASE_DRAWING;
    for (uint64_t left = list->live_types; left; left &= left - 1) {
        const dip_component_desc *type = &list_type(list, (uint32_t)lowest_bit(left))->desc;
        if (type->layer_destroyed)
            type->layer_destroyed(layer, type->user);
    }
    renderer->phase = PHASE_OPEN;
    dip_scene_remove_layer(renderer, found);
    return DIP_OK;
}

uint64_t dip_new_serial(dip_renderer *renderer)
{
    return renderer ? ++renderer->scene->last_serial : 0;
}

dip_result dip_report_change(dip_renderer *renderer, dip_layer layer, const dip_box *bounds)
{
    const Layer *found = dip_check_editable(renderer, __func__)
                             ? find_layer_or_default(renderer, __func__, layer)
                             : NULL;
    if (!found || (bounds && !dip_check_box(renderer, __func__, "bounds", *bounds)))
        return dip_failure(renderer);
    dip_damage_layer(renderer->damage, id_slot(found->id.id),
                     &(LayerDamage){bounds ? box_from_public(*bounds) : EVERYWHERE, NO_CLIP,
                                    ANTIALIASING_MARGIN});
    return DIP_OK;
}

dip_result dip_register_entry(dip_registration *registration, const dip_entry *entry)
{
    dip_renderer *renderer = registration ? registration->renderer : NULL;
    if (!CHECK_DESC(renderer, __func__, "entry", entry))
        return dip_failure(renderer);
    const Layer *layer = find_layer_or_default(renderer, __func__, entry->layer);
    if (!layer)
        return dip_failure(renderer);
    if (layer->id.id != registration->layer.id)
        return DIP_OK;
    const Material *material = find_material_or_default(renderer, __func__, entry->material);
    if (!material || !dip_check_finite(renderer, __func__, "z", entry->z) ||
        !dip_check_finite(renderer, __func__, "y", entry->y))
        return dip_failure(renderer);

    Registration *whole = (Registration *)registration;
    const ComponentType *type = list_type(&renderer->pipeline->list, whole->type);
    bool added = list_add(whole, (Entry){.data = entry->data,
                                         .serial = entry->serial ? entry->serial : type->serial,
                                         .batch_key = entry->batch_key,
                                         .y = entry->y,
                                         .z = entry->z,
                                         .material = (uint16_t)material->slot});
    return added ? DIP_OK : dip_failure(renderer);
}

void dip_batch_flush(Batch *batch)
{
    if (!batch->selected)
        return;
    dip_renderer *renderer = batch->writer->renderer;
    Canvases *canvases = renderer->canvases;
    DisplayList *display_list = &canvases->entry_display_list;
    batch->writer->failed |= canvases->entry_recorder.is_incomplete ||
                             !dip_recorder_check_closed(renderer, &canvases->entry_recorder);
    /* Its backdrops could not be found beforehand. */
    if (display_list->has_backdrop && !batch->writer->failed) {
        dip_fail(renderer, DIP_ERROR_STATE, "a component type's batch cannot blur a backdrop");
        batch->writer->failed = true;
    }
    for (size_t i = 0; i < display_list->ops.count; i = display_list_next(display_list, i))
        dip_draw_op_write(batch->writer, &batch->layer_views[batch->selected->layer_view],
                          display_list, &display_list->ops.items[i],
                          (OpContext){.material = batch->material});
    dip_display_list_clear(renderer, display_list);
    canvases->entry_recorder.display_list = NULL;
    batch->selected = NULL;
}

const void *dip_batch_select(dip_batch *batch, size_t index)
{
    if (!batch)
        return NULL;
    Batch *whole = (Batch *)batch;
    dip_batch_flush(whole);
    if (index >= batch->count) {
        dip_fail(batch->renderer, DIP_ERROR_ARGUMENT,
                 "%s: the index is %zu, but the batch has %zu entries", __func__, index,
                 batch->count);
        return NULL;
    }
    Canvases *canvases = batch->renderer->canvases;
    canvases->entry_recorder.is_incomplete = false;
    recorder_start(&canvases->entry_recorder, &canvases->entry_display_list);
    canvases->entry_recorder.material = whole->material;
    whole->selected = whole->entries[index];
    return whole->selected->data;
}
