/* The scene frame: from the scene, through the render list, into the backbuffer. */
#include "core/frame/pipeline.h"

#include "core/base/compiler.h"

static bool pass_on_damage(void *context, const Damage *damage)
{
    Backbuffer *backbuffer = context;
    return backbuffer->ops->invalidate(backbuffer, damage);
}

static void empty_layer(dip_renderer *renderer, dip_layer layer)
{
    const RenderList *list = &renderer->pipeline->list;
    renderer->phase = PHASE_DRAWING;
    for (uint64_t left = list->live_types; left; left &= left - 1) {
        const dip_component_desc *type = &list_type(list, (uint32_t)lowest_bit(left))->desc;
        if (type->layer_destroyed)
            type->layer_destroyed(layer, type->user);
    }
    renderer->phase = PHASE_OPEN;
}

bool dip_pipeline_create(dip_renderer *renderer)
{
    Pipeline *pipeline = dip_allocate(renderer, 1, sizeof *pipeline);
    if (!pipeline)
        return false;
    pipeline->clear = pixel_pack(0, 0, 0, 255);
    pipeline->list.types = (Pool){.noun = "component type",
                                  .item_size = sizeof(ComponentType),
                                  .limit = MAX_COMPONENT_TYPES,
                                  .page_shift = 3};
    pipeline->hooks.pool =
        (Pool){.noun = "hook", .item_size = sizeof(Hook), .limit = DIP_MAX_HOOKS, .page_shift = 2};
    renderer->pipeline = pipeline;
    renderer->scene->empty_layer = empty_layer;
    return true;
}

void dip_pipeline_destroy(dip_renderer *renderer)
{
    Pipeline *pipeline = renderer->pipeline;
    if (!pipeline)
        return;
    dip_pool_free(renderer, &pipeline->hooks.pool);
    dip_free(renderer, pipeline->hooks.order.items);
    for (size_t i = 0; i < pipeline->canvases.layers.count; i++)
        dip_display_list_free(renderer, &pipeline->canvases.layers.items[i]);
    dip_free(renderer, pipeline->canvases.layers.items);
    dip_display_list_free(renderer, &pipeline->canvases.entry_display_list);
    dip_plan_free(renderer, &pipeline->drawn);
    dip_plan_free(renderer, &pipeline->next);
    dip_plan_free(renderer, &pipeline->picked);
    dip_list_free(renderer, &pipeline->list);
    dip_record_free(renderer, &pipeline->record);
    dip_free(renderer, pipeline->draft.items);
    dip_raster_free(renderer, &pipeline->rasteriser);
    dip_free(renderer, pipeline->trace.steps.items);
    dip_free(renderer, pipeline->trace.text.items);
    dip_free(renderer, pipeline);
}

void dip_pipeline_set_tracker(dip_renderer *renderer, Backbuffer *tracker)
{
    renderer->pipeline->tracker = tracker;
    renderer->scene->damage = (DamageSink){.take = pass_on_damage, .context = tracker};
}

void dip_pipeline_set_backbuffer(dip_renderer *renderer, Backbuffer *backbuffer)
{
    renderer->pipeline->backbuffer = backbuffer;
    dip_pipeline_set_tracker(renderer,
                             backbuffer && backbuffer->ops->invalidate ? backbuffer : NULL);
}

static void animate(dip_renderer *renderer)
{
    Pipeline *pipeline = renderer->pipeline;
    pipeline->canvases.script_recorder.display_list = NULL;
    pipeline->next_change = INFINITY;
    for (uint64_t left = pipeline->list.live_types; left; left &= left - 1) {
        const dip_component_desc *type =
            &list_type(&pipeline->list, (uint32_t)lowest_bit(left))->desc;
        if (type->animate)
            pipeline->next_change =
                fmin(pipeline->next_change, type->animate(renderer->scene->time, type->user));
    }
}

static bool make_plan(dip_renderer *renderer, Plan *plan)
{
    dip_plan_reset(plan);
    renderer->phase = PHASE_RECORDING;
    animate(renderer);
    bool made = dip_script_run(renderer, plan) && dip_hooks_run(renderer, plan) &&
                dip_plan_finish(renderer, plan);
    if (dip_cameras_advance(renderer->scene))
        renderer->pipeline->next_change = renderer->scene->time;
    renderer->phase = PHASE_DRAWING;
    plan->clear = renderer->pipeline->clear;
    return made;
}

static bool track_targets(dip_renderer *renderer, const Plan *plan)
{
    Backbuffer *tracker = renderer->pipeline->tracker;
    for (size_t i = 0; tracker && i + 1 < plan->render_targets.count; i++) {
        const Texture *target =
            texture_in_slot(renderer->resources, plan->render_targets.items[i].number);
        if (tracker->ops->track_target(tracker, &target->state) != DIP_OK)
            return false;
    }
    return true;
}

/* Gives the tracker all the damage that can be known without recording anything. */
static bool report_damage(dip_renderer *renderer, bool tracks)
{
    Pipeline *pipeline = renderer->pipeline;
    DamageSink *sink = &renderer->scene->damage;
    Plan *plan = &pipeline->next;
    if (tracks && !dip_plan_fingerprint(renderer, plan, &pipeline->canvases))
        return false;
    sink->listening &= tracks;
    /* The plans go first where they can, since that often makes the scene's damage needless. */
    bool may_scroll = sink->listening && pipeline->tracker->ops->scroll &&
                      !renderer->resources->changed &&
                      dip_plans_differ_by_panning(&pipeline->drawn, plan);
    if (!may_scroll)
        dip_plan_report_changes(&pipeline->drawn, plan, sink);
    dip_scene_end_edits(renderer->scene);
    if (may_scroll && sink->listening && !pipeline->scroll(renderer))
        dip_plan_report_changes(&pipeline->drawn, plan, sink);

    Backbuffer *tracker = pipeline->tracker;
    for (size_t i = 0; tracker && i < plan->render_targets.count; i++) {
        const RenderTarget *render_target = &plan->render_targets.items[i];
        if (!sink->listening)
            pass_on_damage(tracker, &(Damage){.kind = DAMAGE_SURFACE,
                                              .render_target = render_target->number,
                                              .rect = rect_of_size(render_target->size)});
        tracker->ops->region(tracker, render_target->number); /* While the old plan is at hand. */
    }
    return true;
}

static bool is_clean(const Pipeline *pipeline)
{
    Backbuffer *tracker = pipeline->tracker;
    for (size_t i = 0; i < pipeline->drawn.render_targets.count; i++) {
        if (tracker->ops->region(tracker, pipeline->drawn.render_targets.items[i].number)
                ->cell_count > 0)
            return false;
    }
    return pipeline->drawn.raw_hooks.count == 0;
}

static dip_result hand_over(dip_renderer *renderer)
{
    Pipeline *pipeline = renderer->pipeline;
    Backbuffer *backbuffer = pipeline->backbuffer;
    Backbuffer *tracker = pipeline->tracker;
    if (!dip_raster_publish(renderer, &pipeline->rasteriser, &pipeline->record,
                            backbuffer->ops->keep != NULL))
        return dip_failure(renderer);
    dip_result result = backbuffer->ops->render(backbuffer, &pipeline->record);
    if (result == DIP_OK && tracker && tracker != backbuffer)
        result = tracker->ops->render(tracker, &pipeline->record);
    if (result == DIP_OK && backbuffer->ops->keep)
        backbuffer->ops->keep(backbuffer, &pipeline->record);
    return result;
}

static dip_result render(dip_renderer *renderer, FrameOptions options, bool *rendered)
{
    Pipeline *pipeline = renderer->pipeline;
    bool planned = make_plan(renderer, &pipeline->next);
    pipeline->trace.steps.count = 0;
    pipeline->trace.before = renderer->stats;
    if (!planned)
        return dip_failure(renderer);

    /* The script may have made some other GL context current. */
    if (!pipeline->bind_backbuffer(renderer))
        return dip_fail(renderer, DIP_ERROR_BACKEND, "the GL context was lost during a frame");
    if (!track_targets(renderer, &pipeline->next) || !report_damage(renderer, !options.full_redraw))
        return dip_failure(renderer);

    /* Only recording all that is visible can show what these have damaged. */
    bool searches = dip_plan_reorders_targets(&pipeline->drawn, &pipeline->next) ||
                    renderer->resources->changed;
    Plan old = pipeline->drawn;
    pipeline->drawn = pipeline->next;
    pipeline->next = old;
    if (options.skips_unchanged && !searches && is_clean(pipeline))
        return DIP_OK;
    if (!dip_record_plan(renderer, searches || pipeline->tracker != pipeline->backbuffer))
        return dip_failure(renderer);
    if (options.skips_unchanged && is_clean(pipeline))
        return DIP_OK;
    dip_result result = hand_over(renderer);
    *rendered = result == DIP_OK;
    return result;
}

dip_result dip_render_scene_frame(dip_renderer *renderer, FrameOptions options, bool *rendered)
{
    Pipeline *pipeline = renderer->pipeline;
    options.full_redraw |= !pipeline->tracker;
    options.skips_unchanged &= !options.full_redraw;
    *rendered = false;
    dip_result result = render(renderer, options, rendered);
    renderer->phase = PHASE_OPEN;
    dip_record_reset(renderer, &pipeline->record);
    dip_raster_trim(&pipeline->rasteriser);
    dip_display_list_clear(renderer, &pipeline->drawn.display_list);
    dip_display_list_clear(renderer, &pipeline->next.display_list);
    pipeline->trace.after = renderer->stats;
    pipeline->trace.succeeded = result == DIP_OK;

    /* A sink that is not listening makes the next frame a full one. */
    renderer->scene->damage.listening = result == DIP_OK && !options.full_redraw;
    renderer->resources->frame++;
    renderer->resources->changed = false;
    return result;
}
