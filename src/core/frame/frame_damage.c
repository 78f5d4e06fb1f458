/* Finds a frame's damage, by asking each part of core/damage in turn.
 *
 * Two of those need things to be drawn before they can tell which pixels have changed: the users of
 * a resource, and the entries of users' component types. They get a record that is never rendered.
 */
#include "core/frame/pipeline.h"

#include "core/damage/backdrops.h"
#include "core/damage/member_damage.h"
#include "core/damage/plan_changes.h"
#include "core/damage/resource_users.h"
#include "core/damage/scroll.h"
#include "core/record/compose/offscreens.h"

enum {
    MOST_ENTRIES_TO_MEASURE = 1024 /* With more entries, the whole layer view is damaged. */
};

static bool damage_entries_in_view(dip_renderer *renderer, const Backbuffer *backbuffer,
                                   const Plan *plan, const LayerView *layer_view)
{
    RenderList *list = &renderer->pipeline->list;
    FrameRecord *record = &renderer->pipeline->record;
    const Pass *pass = plan_pass(plan, layer_view->pass);
    bool is_measured = pool_has(&renderer->scene->layers, layer_view->layer.id) &&
                       !layer_view->is_loose && !layer_view->style;
    if (is_measured &&
        !dip_list_register(renderer, list, layer_view, 1,
                           (Selection){layer_view->clip, NULL, list->user_types, false}))
        return false;
    if (!is_measured || list->entries.count > MOST_ENTRIES_TO_MEASURE) {
        damage_in_view(renderer->damage, plan, layer_view, layer_view->clip);
        return true;
    }
    Writer writer;
    dip_writer_start(&writer, renderer, record, PURPOSE_MEASURE, backbuffer);
    if (!dip_list_select(renderer, list, &(Draw){0}))
        return false;
    dip_list_dispatch(list, list->survivors.items, list->survivors.count, &writer, NULL);
    for (size_t i = 0; i < record->quads.count; i++)
        damage_pass(renderer->damage, pass, quad_bounds(&record->quads.items[i]));
    dip_record_reset(renderer, record);
    return !writer.failed;
}

/* A user's entries have no bounds, so those in the layer views that changed are drawn to find them.
 */
static bool damage_user_entries(dip_renderer *renderer, const Backbuffer *backbuffer,
                                const Plan *plan)
{
    for (size_t i = 0; renderer->pipeline->list.user_types && i < plan->layer_views.count; i++) {
        const LayerView *layer_view = &plan->layer_views.items[i];
        if (layer_view->has_changed &&
            damage_region(renderer->damage, plan_pass(plan, layer_view->pass)->render_target) &&
            !damage_entries_in_view(renderer, backbuffer, plan, layer_view))
            return false;
    }
    return true;
}

/* Searches for the users of the shown plan's targets. That also refuses whatever samples a target
 * that is no longer drawn before it. */
static void search_old_targets(Resources *resources, const Plan *shown)
{
    for (size_t i = 0; i + 1 < shown->render_targets.count; i++) {
        Texture *target = texture_in_slot(resources, shown->render_targets.items[i].number);
        if (target->serial == shown->render_targets.items[i].serial)
            dip_texture_search(resources, target);
    }
}

static bool damage_backdrops(dip_renderer *renderer, const Backbuffer *backbuffer,
                             const RenderTarget *target)
{
    if (renderer->scene->backdrop_count == 0 || !damage_region(renderer->damage, target->number))
        return true;
    size_t first = renderer->offscreens->backdrops.count;
    Writer writer;
    dip_writer_start(&writer, renderer, &renderer->pipeline->record, PURPOSE_BACKDROPS, backbuffer);
    dip_record_target(&writer, target, NULL);
    dip_record_reset(renderer, writer.record);
    dip_damage_backdrops(renderer, target->number, first);
    return !writer.failed;
}

/* This goes through the render targets in order, since a dirty one is a changed texture for those
 * that come after it. */
static bool damage_resource_users(dip_renderer *renderer, const Backbuffer *backbuffer)
{
    Pipeline *pipeline = renderer->pipeline;
    Resources *resources = renderer->resources;
    FrameRecord *record = &pipeline->record;
    const Plan *plan = pipeline->next;
    if (dip_plan_reorders_targets(pipeline->shown, plan))
        search_old_targets(resources, pipeline->shown);
    if (!dip_damage_kept_targets(renderer, backbuffer))
        return false;
    for (size_t i = 0; i < plan->render_targets.count && damage_is_tracking(renderer->damage);
         i++) {
        const RenderTarget *target = &plan->render_targets.items[i];
        if (target->keeps_contents)
            continue;
        const Region *region = dip_search_region(renderer, target);
        if (region) {
            Writer writer;
            dip_writer_start(&writer, renderer, record, PURPOSE_SEARCH, backbuffer);
            dip_record_target(&writer, target, region);
            if (writer.failed)
                return false;
            if (writer.needs_script_order && !pipeline->needs_script_order)
                dip_damage_all(renderer->damage);
            dip_damage_resource_users(renderer, record, target->number);
            dip_note_usage(resources, record, (Range){0, record->objects.count}, target->size);
            dip_record_reset(renderer, record);
        }
        if (!damage_backdrops(renderer, backbuffer, target))
            return false;
        const Region *dirty = damage_region(renderer->damage, target->number);
        if (target->number != MAIN_TARGET && (!dirty || dirty->cell_count > 0)) {
            Texture *texture = texture_in_slot(resources, target->number);
            texture->changed_frame = resources->frame;
            dip_texture_search(resources, texture);
        }
    }
    return true;
}

static bool damage_plan_changes(dip_renderer *renderer, const Backbuffer *backbuffer)
{
    const Pipeline *pipeline = renderer->pipeline;
    dip_damage_plan_changes(renderer, pipeline->shown, pipeline->next);
    return damage_user_entries(renderer, backbuffer, pipeline->next) &&
           damage_user_entries(renderer, backbuffer, pipeline->shown);
}

static bool may_scroll(const dip_renderer *renderer, const Backbuffer *backbuffer,
                       SurfaceContents contents)
{
    const Pipeline *pipeline = renderer->pipeline;
    return backbuffer->backend == DIP_BACKEND_BITMAP && contents == SURFACE_CURRENT &&
           !pipeline->list.user_types && renderer->scene->backdrop_count == 0 &&
           renderer->resources->search.cells == 0 &&
           dip_plans_differ_by_panning(pipeline->shown, pipeline->next);
}

static bool report_damage(dip_renderer *renderer, const Backbuffer *backbuffer,
                          SurfaceContents contents)
{
    const Pipeline *pipeline = renderer->pipeline;
    DamageSink *sink = renderer->damage;
    /* The plans go first where they can, since that often makes the members' damage needless. */
    bool tries_scroll = may_scroll(renderer, backbuffer, contents);
    if (!tries_scroll && !damage_plan_changes(renderer, backbuffer))
        return false;
    dip_damage_changed_members(renderer);
    dip_damage_flush(sink);
    if (tries_scroll && damage_is_tracking(sink) &&
        !dip_damage_scroll(renderer, pipeline->shown, pipeline->next) &&
        !damage_plan_changes(renderer, backbuffer))
        return false;
    return damage_resource_users(renderer, backbuffer);
}

bool dip_find_damage(dip_renderer *renderer, const Backbuffer *backbuffer, SurfaceContents contents)
{
    /* Smooth edges reach pixels where a material's users were never noted, and change the margins
     * of the damage that has been reported. */
    if (renderer->resources->edges_switched_frame == renderer->resources->frame)
        dip_damage_all(renderer->damage);
    /* Each render target may have the same passes as before, and yet sample others at other times.
     */
    const Pipeline *pipeline = renderer->pipeline;
    if (pipeline->shows_old_contents ||
        (pipeline->needs_script_order &&
         dip_plan_reorders_targets(pipeline->shown, pipeline->next)))
        dip_damage_all(renderer->damage);
    renderer->offscreens->backdrops.count = 0;
    bool found =
        !damage_is_tracking(renderer->damage) || report_damage(renderer, backbuffer, contents);
    dip_scene_end_edits(renderer);
    return found;
}
