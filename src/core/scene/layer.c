/* The public functions of layers. */
#include "core/base/check.h"
#include "core/base/pixel.h"
#include "core/scene/scene.h"

static bool check_parallax(dip_renderer *renderer, const char *caller, dip_point parallax)
{
    return dip_check_pair(renderer, caller, "parallax", parallax.x, parallax.y, DIP_MAX_FACTOR);
}

static bool check_repeat(dip_renderer *renderer, const char *caller, dip_point period)
{
    return dip_check_limit(renderer, caller, "the period", period.x, 0, DIP_MAX_COORDINATE) &&
           dip_check_limit(renderer, caller, "the period", period.y, 0, DIP_MAX_COORDINATE);
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_layer_desc *desc)
{
    return CHECK_DESC(renderer, caller, "desc", desc) &&
           dip_check_enum(renderer, caller, "flags", desc->flags, ALL_LAYER_FLAGS) &&
           (!desc->opacity || dip_check_finite(renderer, caller, "opacity", *desc->opacity)) &&
           (!desc->parallax || check_parallax(renderer, caller, *desc->parallax)) &&
           dip_check_position(renderer, caller, "offset", desc->offset) &&
           check_repeat(renderer, caller, desc->repeat) &&
           (!desc->clip || dip_check_rect(renderer, caller, "clip", *desc->clip));
}

static void rank_layer(Scene *scene, Layer *layer)
{
    layer->rank.order = layer->order + (layer->flags & DIP_LAYER_OVERLAY ? INT64_C(1) << 32 : 0);
    dip_ranking_insert(&scene->layer_order, &layer->rank);
}

static void set_clip(Layer *layer, const dip_rect *clip)
{
    layer->clipped = clip != NULL;
    layer->clip = clip ? rect_from_public(*clip) : (Rect){0};
}

dip_layer dip_default_layer(const dip_renderer *renderer)
{
    return renderer ? renderer->scene->default_layer : (dip_layer){0};
}

dip_layer dip_layer_create(dip_renderer *renderer, const dip_layer_desc *desc)
{
    static const dip_layer_desc defaults;
    desc = desc ? desc : &defaults;
    dip_layer id = {0};
    if (!dip_check_editable(renderer, __func__) || !check_desc(renderer, __func__, desc))
        return id;
    Scene *scene = renderer->scene;
    if (!ARRAY_RESERVE(renderer, scene->layer_order, scene->layer_order.count + 1))
        return id;
    Layer *layer = dip_pool_add(renderer, &scene->layers, &id.id);
    if (!layer)
        return id;

    *layer = (Layer){
        .rank.serial = ++scene->last_serial,
        .id = id,
        .order = desc->order,
        .flags = desc->flags,
        .visible = !desc->hidden,
        .opacity = desc->opacity ? clamp_opacity(*desc->opacity) : 1,
        .parallax = desc->parallax ? *desc->parallax : (dip_point){1, 1},
        .offset = desc->offset,
        .repeat = desc->repeat,
        .clock.scale = 1,
        .transition = NO_TRANSITION,
    };
    set_clip(layer, desc->clip);
    rank_layer(scene, layer);
    return id;
}

void dip_scene_remove_layer(dip_renderer *renderer, Layer *layer)
{
    Scene *scene = renderer->scene;
    for (int kind = 0; kind < MEMBER_KINDS; kind++)
        dip_index_free(renderer, &layer->members[kind]);
    dip_styles_release(renderer, &layer->style);
    dip_free(renderer, layer->style.items);
    uint32_t slot = id_slot(layer->id.id);
    for (size_t i = 0; i < scene->view_order.count; i++)
        view_in_order(scene, i)->shown[slot / 64] &= ~(UINT64_C(1) << slot % 64);
    dip_ranking_remove(&scene->layer_order, &layer->rank);
    dip_pool_retire(&scene->layers, slot);
    dip_pool_recycle(&scene->layers, slot);
}

dip_result dip_layer_get(dip_renderer *renderer, dip_layer layer, dip_layer_info *info)
{
    const Layer *found = find_layer(renderer, __func__, layer);
    if (!found || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    *info = (dip_layer_info){
        .order = found->order,
        .flags = found->flags,
        .visible = found->visible,
        .clipped = found->clipped,
        .opacity = found->opacity,
        .parallax = found->parallax,
        .offset = found->offset,
        .clip = rect_to_public(found->clip),
        .repeat = found->repeat,
        .time_scale = found->clock.scale,
        .time = layer_time(found, renderer->scene->time),
    };
    return DIP_OK;
}

dip_result dip_layer_set_order(dip_renderer *renderer, dip_layer layer, int32_t order)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    if (!found)
        return dip_failure(renderer);
    found->order = order;
    dip_ranking_remove(&renderer->scene->layer_order, &found->rank);
    rank_layer(renderer->scene, found);
    return DIP_OK;
}

dip_result dip_layer_set_flags(dip_renderer *renderer, dip_layer layer, uint32_t flags)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    if (!found || !dip_check_enum(renderer, __func__, "flags", flags, ALL_LAYER_FLAGS))
        return dip_failure(renderer);
    found->flags = flags;
    dip_ranking_remove(&renderer->scene->layer_order, &found->rank);
    rank_layer(renderer->scene, found);
    return DIP_OK;
}

dip_result dip_layer_set_visible(dip_renderer *renderer, dip_layer layer, bool visible)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    if (!found)
        return dip_failure(renderer);
    found->visible = visible;
    return DIP_OK;
}

dip_result dip_layer_set_opacity(dip_renderer *renderer, dip_layer layer, float opacity)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    if (!found || !dip_check_finite(renderer, __func__, "opacity", opacity))
        return dip_failure(renderer);
    found->opacity = clamp_opacity(opacity);
    return DIP_OK;
}

dip_result dip_layer_set_parallax(dip_renderer *renderer, dip_layer layer, dip_point parallax)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    if (!found || !check_parallax(renderer, __func__, parallax))
        return dip_failure(renderer);
    found->parallax = parallax;
    return DIP_OK;
}

dip_result dip_layer_set_offset(dip_renderer *renderer, dip_layer layer, dip_point offset)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    if (!found || !dip_check_position(renderer, __func__, "offset", offset))
        return dip_failure(renderer);
    found->offset = offset;
    return DIP_OK;
}

dip_result dip_layer_set_clip(dip_renderer *renderer, dip_layer layer, const dip_rect *clip)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    if (!found || (clip && !dip_check_rect(renderer, __func__, "clip", *clip)))
        return dip_failure(renderer);
    set_clip(found, clip);
    return DIP_OK;
}

dip_result dip_layer_set_repeat(dip_renderer *renderer, dip_layer layer, dip_point period)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    if (!found || !check_repeat(renderer, __func__, period))
        return dip_failure(renderer);
    found->repeat = period;
    return DIP_OK;
}

dip_result dip_layer_set_time_scale(dip_renderer *renderer, dip_layer layer, double scale)
{
    Layer *found = edit_layer(renderer, __func__, layer);
    if (!found || !dip_check_limit(renderer, __func__, "the scale", scale, 0, DIP_MAX_TIME_SCALE))
        return dip_failure(renderer);
    Scene *scene = renderer->scene;
    if (scale != found->clock.scale) {
        found->clock = (LayerClock){scale, scene->time, layer_time(found, scene->time)};
        scene->retimings++;
    }
    return DIP_OK;
}
