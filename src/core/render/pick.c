/* Picking: runs the pipeline for one pixel, and tests the quads that it would draw there. */
#include "core/base/check.h"
#include "core/render/pipeline.h"

typedef struct Probe {
    int32_t x, y;
    dip_pick_mode mode;
    dip_stats ignored; /* A pick is not part of any frame. */
} Probe;

static bool quad_is_hit(const RenderObject *object, const Quad *quad, const Probe *probe)
{
    if (!rect_holds(quad_bounds(quad), (dip_point){probe->x, probe->y}))
        return false;
    int32_t u = quad_u(quad, probe->x, probe->y);
    int32_t v = quad_v(quad, probe->x, probe->y);
    if (!quad_covers(quad, u, v))
        return false;
    Pixel sample = quad_sample(quad, object->texture.pixmap, object->sampler, u, v);
    return probe->mode == DIP_PICK_SHAPE || pixel_alpha(tint_pixel(sample, quad->tint)) > 0;
}

static bool record_is_hit(const FrameRecord *record, const Probe *probe)
{
    for (size_t i = 0; i < record->objects.count; i++) {
        const RenderObject *object = &record->objects.items[i];
        for (uint32_t q = 0; q < object->quad_count; q++) {
            if (quad_is_hit(object, &record->quads.items[object->first_quad + q], probe))
                return true;
        }
    }
    return false;
}

static bool pick_in_view(dip_renderer *renderer, const View *view, Probe *probe, dip_hit *hit)
{
    Pipeline *pipeline = renderer->pipeline;
    RenderList *list = &pipeline->list;
    Plan *plan = &pipeline->next;
    Rect pixel = {probe->x, probe->y, probe->x + 1, probe->y + 1};
    dip_plan_reset(plan, 0);
    if (!dip_plan_add_pass(renderer, plan, view) ||
        !dip_list_register(renderer, list, plan, plan->passes.items, pixel, NULL) ||
        !dip_list_select(renderer, list, &(Draw){0}, &probe->ignored))
        return false;

    Output output = {.record = &pipeline->record, .stats = &probe->ignored};
    for (size_t i = list->survivors.count; i-- > 0 && !hit->found;) {
        const Entry *entry = list->survivors.items[i];
        const ComponentType *type = &list->types.items[entry->type];
        if (!type->describe)
            continue;
        bool recorded = dip_list_dispatch(renderer, list, &entry, 1, &output);
        if (recorded && record_is_hit(output.record, probe)) {
            *hit = (dip_hit){
                .found = true, .view = view->id, .layer = list->placements[entry->placement].layer};
            type->describe(type->context, entry, hit);
        }
        dip_record_reset(renderer, output.record);
        if (!recorded)
            return false;
    }
    return true;
}

dip_result dip_pick(dip_renderer *renderer, dip_point logical, dip_pick_mode mode, dip_hit *hit)
{
    if (!dip_check_pointer(renderer, __func__, "hit", hit) ||
        !dip_check_pair(renderer, __func__, "the point", logical.x, logical.y, DBL_MAX) ||
        !dip_check_enum(renderer, __func__, "mode", mode, DIP_PICK_ALPHA))
        return dip_failure(renderer);
    *hit = (dip_hit){0};
    const Scene *scene = renderer->scene;
    if (!rect_holds(rect_of_size(scene->size), logical))
        return DIP_OK;

    Probe probe = {.x = floor_int(logical.x), .y = floor_int(logical.y), .mode = mode};
    for (size_t i = scene->view_order.count; i-- > 0;) {
        const View *view = view_in_order(scene, i);
        if (!view->visible || !rect_holds(dip_view_viewport(scene, view), logical))
            continue;
        if (!pick_in_view(renderer, view, &probe, hit))
            return dip_failure(renderer);
        if (hit->found || view->background.a == 255)
            break;
    }
    return DIP_OK;
}
