/* Picking runs the pipeline for one pixel, and tests the quads that it would draw there. It
 * therefore agrees with drawing, for every component type. */
#include "core/base/check.h"
#include "core/frame/pipeline.h"
#include "core/record/tracing.h"

typedef struct Probe {
    int32_t x, y; /* A pixel of the surface that the view is drawn on. */
    dip_pick_desc desc;
    Rasteriser *rasteriser; /* It may be NULL if the record has no mask. */
} Probe;

static bool looks_at(const Probe *probe, dip_layer layer)
{
    for (size_t i = 0; i < probe->desc.layer_count; i++) {
        if (probe->desc.layers[i].id == layer.id)
            return true;
    }
    return !probe->desc.layers;
}

static uint32_t mask_level(const FrameRecord *record, const Mask *mask, const Probe *probe)
{
    const MaskRun *run = NULL;
    Rect pixel = {probe->x, probe->y, probe->x + 1, probe->y + 1};
    if (mask && dip_mask_runs(probe->rasteriser, &record->mask_data, mask, pixel, &run) == 0)
        return 0;
    return run && run->levels ? *run->levels : 255;
}

static bool quad_is_hit(const FrameRecord *record, const RenderObject *object, uint32_t index,
                        const Probe *probe)
{
    const Quad *quad = &record->quads.items[index];
    const Triangle *triangle = object_triangle(record, object, index);
    int32_t x = probe->x;
    int32_t y = probe->y;
    if (!rect_holds(quad_bounds(quad), (dip_point){x, y}) || !covers_pixel(quad, triangle, x, y))
        return false;
    uint32_t level = mask_level(record, object_mask(record, object, index), probe);
    if (probe->desc.mode == DIP_PICK_SHAPE)
        return level > 0;
    Sampler sampler;
    object_sampler(record, object, index, object->texture.pixmap, &sampler);
    Pixel color = is_target(&object->texture) ? PIXEL_WHITE : sample_pixel(&sampler, quad, x, y);
    color = tint_pixel(color, tint_at_pixel(quad, triangle, x, y));
    const Effect *effect = object_effect(record, object);
    color = effect ? recolor_pixel(&effect->color_matrix, color) : color;
    return divide_255(pixel_alpha(color) * level) > 0;
}

static bool record_is_hit(const FrameRecord *record, const Probe *probe)
{
    for (size_t i = 0; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        for (uint32_t q = 0; q < object->quad_count; q++) {
            if (quad_is_hit(record, object, object->first_quad + q, probe))
                return true;
        }
    }
    return false;
}

static bool pick_in_view(dip_renderer *renderer, const View *view, Probe *probe, dip_hit *hit)
{
    Pipeline *pipeline = renderer->pipeline;
    RenderList *list = &pipeline->list;
    Plan *plan = &pipeline->picked;
    Rect pixel = {probe->x, probe->y, probe->x + 1, probe->y + 1};
    dip_plan_reset(plan);
    if (!dip_plan_add_pass(renderer, plan, MAIN_TARGET, view_surface(renderer->scene, view),
                           view) ||
        !dip_list_register(renderer, list, plan, plan->passes.items,
                           (Selection){pixel, NULL, UINT64_MAX, false}) ||
        !dip_list_select(renderer, list, &(Draw){0}))
        return false;

    Writer writer;
    dip_writer_start(&writer, renderer, &pipeline->record, PURPOSE_PICK, NULL);
    writer.wanted = pixel;
    writer.picks_by_shape = probe->desc.mode == DIP_PICK_SHAPE;
    for (size_t i = list->survivors.count; i-- > 0 && !hit->found && !writer.failed;) {
        const Entry *entry = list->survivors.items[i];
        const ComponentType *type = list_type(list, entry->type);
        dip_layer layer = list->layer_views[entry->layer_view].layer;
        if (!type->desc.describe || !looks_at(probe, layer))
            continue;
        dip_list_dispatch(list, &entry, 1, &writer, NULL);
        if (!writer.failed && writer.record->masks.count > 0) {
            probe->rasteriser = dip_tracing_rasteriser(renderer);
            writer.failed = !probe->rasteriser;
        }
        if (!writer.failed && record_is_hit(writer.record, probe)) {
            *hit =
                (dip_hit){.found = true, .view = view->id, .layer = layer, .component = type->id};
            type->desc.describe(entry->data, hit, type->desc.user);
        }
        dip_record_reset(renderer, writer.record);
    }
    return !writer.failed;
}

static bool pick_in_views(dip_renderer *renderer, dip_point logical, const dip_pick_desc *desc,
                          dip_hit *hit)
{
    const Scene *scene = renderer->scene;
    dip_point centre = {floor(logical.x) + 0.5, floor(logical.y) + 0.5};
    for (size_t i = scene->view_order.count; i-- > 0;) {
        const View *view = view_in_order(scene, i);
        if (!dip_view_shows_point(scene, view, centre))
            continue;
        dip_point point = dip_view_from_logical(scene, view, centre);
        Probe probe = {.x = floor_int(point.x), .y = floor_int(point.y), .desc = *desc};
        if (!pick_in_view(renderer, view, &probe, hit))
            return false;
        if (hit->found || view->background.a == 255)
            break;
    }
    return true;
}

dip_result dip_pick(dip_renderer *renderer, dip_point logical, const dip_pick_desc *desc,
                    dip_hit *hit)
{
    static const dip_pick_desc defaults;
    desc = desc ? desc : &defaults;
    if (!dip_check_phase(renderer, __func__, PHASE_RECORDING) ||
        !dip_check_pointer(renderer, __func__, "hit", hit) ||
        !dip_check_pair(renderer, __func__, "the point", logical.x, logical.y, DBL_MAX) ||
        !CHECK_DESC(renderer, __func__, "desc", desc) ||
        !dip_check_enum(renderer, __func__, "mode", desc->mode, DIP_PICK_ALPHA) ||
        !dip_check_layers(renderer, __func__, desc->layers, desc->layer_count))
        return dip_failure(renderer);
    *hit = (dip_hit){0};
    if (!rect_holds(rect_of_size(renderer->scene->size), logical))
        return DIP_OK;

    Phase phase = renderer->phase;
    renderer->phase = PHASE_DRAWING;
    renderer->pipeline->list.is_picking = true;
    bool picked = pick_in_views(renderer, logical, desc, hit);
    renderer->pipeline->list.is_picking = false;
    renderer->phase = phase;
    return picked ? DIP_OK : dip_failure(renderer);
}
