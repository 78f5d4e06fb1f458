/* The steps of a scene frame, in order. */
#include "core/frame/pipeline.h"

#include "core/base/compiler.h"
#include "core/damage/member_damage.h"
#include "core/damage/plan_changes.h"
#include "core/record/compose/offscreens.h"
#include "core/record/tracing.h"

bool dip_pipeline_create(dip_renderer *renderer)
{
    Pipeline *pipeline = dip_allocate(renderer, 1, sizeof *pipeline);
    if (!pipeline)
        return false;
    pipeline->list.types = (Pool){.noun = "component type",
                                  .item_size = sizeof(ComponentType),
                                  .limit = MAX_COMPONENT_TYPES,
                                  .page_shift = 3};
    pipeline->list.root = &pipeline->list;
    pipeline->hooks.pool =
        (Pool){.noun = "hook", .item_size = sizeof(Hook), .limit = DIP_MAX_HOOKS, .page_shift = 2};
    pipeline->shown = &pipeline->plans[0];
    pipeline->next = &pipeline->plans[1];
    renderer->pipeline = pipeline;
    return true;
}

void dip_pipeline_destroy(dip_renderer *renderer)
{
    Pipeline *pipeline = renderer->pipeline;
    if (!pipeline)
        return;
    dip_pool_free(renderer, &pipeline->hooks.pool);
    dip_free(renderer, pipeline->hooks.order.items);
    dip_plan_free(renderer, pipeline->shown);
    dip_plan_free(renderer, pipeline->next);
    dip_plan_free(renderer, &pipeline->picked);
    dip_list_free(renderer, &pipeline->list);
    dip_free(renderer, pipeline->moved_views.items);
    dip_record_free(renderer, &pipeline->record);
    dip_free(renderer, pipeline->trace.steps.items);
    dip_free(renderer, pipeline->trace.text.items);
    dip_free(renderer, pipeline);
}

double dip_frame_next_change(const dip_renderer *renderer)
{
    return renderer->pipeline->next_change;
}

bool dip_frame_has_callbacks(const dip_renderer *renderer)
{
    return renderer->pipeline->script.run || renderer->pipeline->hooks.order.count > 0;
}

static void animate(dip_renderer *renderer)
{
    Pipeline *pipeline = renderer->pipeline;
    renderer->canvases->script_recorder.display_list = NULL;
    pipeline->next_change = INFINITY;
    for (uint64_t left = pipeline->list.live_types; left; left &= left - 1) {
        const ComponentType *type = list_type(&pipeline->list, (uint32_t)lowest_bit(left));
        if (!type->desc.animate)
            continue;
        double next_change = type->desc.animate(renderer->scene->time, type->desc.user);
        if (!type->animate_shown)
            pipeline->next_change = fmin(pipeline->next_change, next_change);
    }
}

static void animate_shown(dip_renderer *renderer, bool may_sleep)
{
    Pipeline *pipeline = renderer->pipeline;
    for (uint64_t left = pipeline->list.live_types; left; left &= left - 1) {
        const ComponentType *type = list_type(&pipeline->list, (uint32_t)lowest_bit(left));
        if (type->animate_shown)
            pipeline->next_change =
                fmin(pipeline->next_change,
                     type->animate_shown(pipeline->next, may_sleep, type->desc.user));
    }
}

void dip_frame_plan(dip_renderer *renderer)
{
    Pipeline *pipeline = renderer->pipeline;
    Plan *plan = pipeline->next;
    dip_plan_reset(plan);
    renderer->phase = PHASE_RECORDING;
    animate(renderer);
    pipeline->is_planned =
        dip_recorder_check_closed(renderer, &renderer->canvases->layer_recorder) &&
        dip_script_run(renderer, plan) && dip_hooks_run(renderer, plan) &&
        dip_plan_finish(renderer, plan);
    if (pipeline->is_planned)
        dip_find_leading_draws(renderer, plan);
    if (dip_cameras_advance(renderer->scene))
        pipeline->next_change = renderer->scene->time;
    renderer->phase = PHASE_DRAWING;
    plan->clear = renderer->scene->clear;
}

/* Tells the sink and the backbuffer which textures were destroyed. A slot may have a new texture by
 * now, but nothing has drawn that yet. */
static void release_textures(dip_renderer *renderer, Backbuffer *backbuffer)
{
    Resources *resources = renderer->resources;
    while (resources->released.count > 0) {
        uint32_t slot = resources->released.items[--resources->released.count];
        resources->is_released.items[slot] = false;
        dip_damage_forget_target(renderer, slot);
        backbuffer->ops->release_texture(backbuffer, slot);
    }
}

static dip_result render(dip_renderer *renderer, Backbuffer *backbuffer, FrameOptions options,
                         bool partial)
{
    FrameRecord *record = &renderer->pipeline->record;
    dip_offscreens_begin_frame(renderer, options.contents);
    if (!dip_record_frame(renderer, backbuffer, partial))
        return dip_failure(renderer);
    record->presents_all = options.full_redraw;
    renderer->pipeline->shows_old_contents =
        renderer->pipeline->needs_script_order && record_adds_to_targets(record);
    return backbuffer->ops->render(backbuffer, record, options.next);
}

/* A failed allocation cannot evict the masks, blocks and offscreens that the record holds, so the
 * frame is tried again without them. The first try may have scrolled the picture or borrowed pixels
 * for a backdrop, and then all is repainted.
 */
static dip_result render_uncached(dip_renderer *renderer, Backbuffer *backbuffer,
                                  FrameOptions options, bool partial)
{
    Pipeline *pipeline = renderer->pipeline;
    bool has_spoilt = pipeline->record.scroll.x != 0 || pipeline->record.scroll.y != 0 ||
                      renderer->offscreens->backdrops.count > 0;
    dip_record_reset(renderer, &pipeline->record);
    dip_cache_purge(renderer);
    dip_offscreens_purge(renderer);
    release_textures(renderer, backbuffer);
    pipeline->trace.steps.count = 0;
    renderer->tracing->frames_without_baking = CACHE_MEMORY_FRAMES;
    dip_result result = render(renderer, backbuffer, options, partial && !has_spoilt);
    if (result != DIP_OK) /* The edges may take more memory than the masks did. */
        renderer->tracing->frames_without_baking = 0;
    return result;
}

static dip_result draw(dip_renderer *renderer, Backbuffer *backbuffer, FrameOptions options,
                       bool *rendered)
{
    Pipeline *pipeline = renderer->pipeline;
    if (!pipeline->is_planned)
        return dip_failure(renderer);
    if (!backbuffer)
        return dip_fail(renderer, DIP_ERROR_BACKEND, "the GL context was lost during a frame");
    dip_groups_settle(renderer);
    animate_shown(renderer, options.skips_unchanged);
    dip_groups_settle(renderer);
    release_textures(renderer, backbuffer);

    bool repaints_parts = backbuffer->backend == DIP_BACKEND_BITMAP;
    bool tracks = !options.full_redraw && (repaints_parts || options.skips_unchanged);
    if (!dip_damage_begin_frame(renderer, pipeline->next, tracks,
                                options.contents != SURFACE_NEW) ||
        (tracks && !dip_plan_fingerprint(renderer, pipeline->next)) ||
        !dip_find_damage(renderer, backbuffer, options.contents))
        return dip_failure(renderer);
    if (options.skips_unchanged && dip_damage_is_clean(renderer->damage, pipeline->next))
        return DIP_OK;

    if (options.contents == SURFACE_BEHIND)
        dip_damage_repeat_last(renderer->damage, pipeline->next);
    dip_result result = render(renderer, backbuffer, options, repaints_parts);
    if (result == DIP_ERROR_MEMORY && !backbuffer->lost_targets &&
        (pipeline->record.mask_data.held.count + pipeline->record.blocks.count > 0 ||
         renderer->offscreens->kept_bytes > 0 || renderer->offscreens->spare))
        result = render_uncached(renderer, backbuffer, options, repaints_parts);
    *rendered = result == DIP_OK;
    if (*rendered)
        dip_kept_targets_end_frame(renderer);
    return result;
}

/* Lets go of what the frame held, and gives back memory that has long been unused. */
static void release_frame(dip_renderer *renderer, Plan *plan)
{
    Pipeline *pipeline = renderer->pipeline;
    Trace *trace = &pipeline->trace;
    demand_note(&trace->demand, ARRAY_USED_BYTES(trace->steps));
    if (dip_demand_has_fallen(&trace->demand, ARRAY_BYTES(trace->steps)))
        ARRAY_TRIM(renderer, trace->steps);
    dip_record_end_frame(renderer, &pipeline->record);
    dip_offscreens_end_frame(renderer);
    dip_list_end_frame(renderer, &pipeline->list);
    dip_display_list_clear(renderer, &plan->display_list);
    dip_display_list_end_frame(renderer, &plan->display_list);
    dip_canvases_end_frame(renderer);
    dip_tracing_end_frame(renderer);
    dip_cache_age(renderer);
}

dip_result dip_frame_draw(dip_renderer *renderer, Backbuffer *backbuffer, FrameOptions options,
                          bool *rendered)
{
    Pipeline *pipeline = renderer->pipeline;
    pipeline->trace.steps.count = 0;
    pipeline->trace.before = renderer->stats;
    *rendered = false;
    dip_result result = draw(renderer, backbuffer, options, rendered);
    pipeline->trace.after = renderer->stats;
    pipeline->trace.succeeded = result == DIP_OK;

    Plan *plan = pipeline->next;
    pipeline->next = pipeline->shown;
    pipeline->shown = plan;
    dip_damage_end_frame(renderer->damage, result == DIP_OK ? plan : NULL, *rendered);
    renderer->phase = PHASE_OPEN;
    release_frame(renderer, plan);
    if (result != DIP_OK)
        dip_offscreens_purge(renderer);
    dip_resources_end_frame(renderer);
    return result;
}
