/* Post-scene hooks: their public functions, and their place in a plan. */
#include "core/frame/pipeline.h"

static bool read_rect(dip_renderer *renderer, const char *caller, const dip_rect *given, Rect *rect)
{
    if (given && !dip_check_rect(renderer, caller, "rect", *given))
        return false;
    *rect = given ? rect_from_public(*given) : NO_CLIP;
    return true;
}

dip_hook dip_hook_create(dip_renderer *renderer, const dip_hook_desc *desc)
{
    dip_hook id = {0};
    Rect rect;
    if (!dip_check_editable(renderer, __func__) || !CHECK_DESC(renderer, __func__, "desc", desc) ||
        !read_rect(renderer, __func__, desc->rect, &rect))
        return id;
    if (!desc->canvas && !desc->raw) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: both canvas and raw are NULL", __func__);
        return id;
    }
    Hooks *hooks = &renderer->pipeline->hooks;
    if (!ARRAY_RESERVE(renderer, hooks->order, hooks->order.count + 1))
        return id;
    Hook *hook = dip_pool_add(renderer, &hooks->pool, &id.id);
    if (!hook)
        return id;
    *hook = (Hook){.desc = *desc, .rect = rect};
    hook->desc.rect = NULL;
    hooks->order.items[hooks->order.count++] = &hook->rank;
    return id;
}

dip_result dip_hook_remove(dip_renderer *renderer, const char *caller, dip_hook hook, bool *is_raw)
{
    if (!dip_check_open(renderer, caller))
        return dip_failure(renderer);
    Hooks *hooks = &renderer->pipeline->hooks;
    const Hook *found = pool_find(renderer, &hooks->pool, caller, hook.id);
    if (!found)
        return dip_failure(renderer);
    *is_raw = found->desc.raw != NULL;
    dip_ranking_remove(&hooks->order, &found->rank);
    dip_pool_retire(&hooks->pool, id_slot(hook.id));
    dip_pool_recycle(&hooks->pool, id_slot(hook.id));
    return DIP_OK;
}

dip_result dip_hook_set_rect(dip_renderer *renderer, dip_hook hook, const dip_rect *rect)
{
    if (!dip_check_editable(renderer, __func__))
        return dip_failure(renderer);
    Hook *found = pool_find(renderer, &renderer->pipeline->hooks.pool, __func__, hook.id);
    return found && read_rect(renderer, __func__, rect, &found->rect) ? DIP_OK
                                                                      : dip_failure(renderer);
}

static bool has_a_view(const Scene *scene, const Plan *plan)
{
    bool found = false;
    for (size_t i = 0; i < scene->view_order.count; i++)
        found |= view_in_order(scene, i)->visible;
    for (size_t i = 0; i < plan->passes.count; i++)
        found |= plan->passes.items[i].view.id != 0;
    return found;
}

bool dip_hooks_run(dip_renderer *renderer, Plan *plan)
{
    Pipeline *pipeline = renderer->pipeline;
    const Ranking *order = &pipeline->hooks.order;
    size_t count = order->count; /* A hook that another hook adds begins with the next frame. */
    if (count == 0 || !has_a_view(renderer->scene, plan))
        return true;
    ViewSurface surface = renderer->scene->surface;
    if (!dip_plan_add_pass(renderer, plan, MAIN_TARGET, surface, NULL) ||
        !ARRAY_RESERVE(renderer, plan->raw_hooks, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const Hook *hook = (const Hook *)order->items[i];
        recorder_start(&renderer->canvases->script_recorder, &plan->display_list);
        if (hook->desc.canvas)
            hook->desc.canvas(renderer, hook->desc.user);
        if (!dip_recorder_check_closed(renderer, &renderer->canvases->script_recorder))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        const Hook *hook = (const Hook *)order->items[i];
        Rect rect = displaced_pixels(surface.to_pixels, box_of_rect(hook->rect),
                                     rect_of_size(surface.pixels));
        if (hook->desc.raw)
            plan->raw_hooks.items[plan->raw_hooks.count++] =
                (RawHook){hook->desc.raw, hook->desc.user, rect_is_empty(rect) ? (Rect){0} : rect};
    }
    return !renderer->canvases->script_recorder.is_incomplete;
}
