/* The public functions of the render script. */
#include "core/frame/pipeline.h"

#include <cglm/cam.h>
#include <cglm/mat4.h>

#include <string.h>

enum {
    VIEW_DEPTH = 1000 /* How far from z = 0 a view's own frustum reaches. */
};

dip_result dip_set_script(dip_renderer *renderer,
                          void (*script)(dip_renderer *renderer, void *user), void *user)
{
    if (!dip_check_editable(renderer, __func__))
        return dip_failure(renderer);
    /* Where the old script drew the views says nothing about the new one. */
    const Scene *scene = renderer->scene;
    for (size_t i = 0; script != renderer->pipeline->script.run && i < scene->view_order.count;
         i++) {
        view_in_order(scene, i)->was_drawn = false;
        view_in_order(scene, i)->is_on_target = false;
    }
    renderer->pipeline->script.run = script;
    renderer->pipeline->script.user = user;
    return DIP_OK;
}

/* Returns the running script, if it has room for one more command. */
static Script *find_script(dip_renderer *renderer, const char *caller)
{
    if (!renderer || !renderer->pipeline->script.plan || renderer->phase != PHASE_RECORDING) {
        dip_fail(renderer, DIP_ERROR_STATE,
                 "%s: allowed only inside a render script; see dip_set_script()", caller);
        return NULL;
    }
    Script *script = &renderer->pipeline->script;
    if (!dip_check_count(renderer, caller, "commands", script->command_count + 1, DIP_MAX_COMMANDS))
        return NULL;
    if (!dip_recorder_check_closed(renderer, &renderer->canvases->script_recorder)) {
        script->failed = true;
        return NULL;
    }
    script->command_count++;
    return script;
}

/* A plan that lacks a command would draw a wrong picture, so the frame fails. */
static dip_result outcome(dip_renderer *renderer, Script *script, bool recorded)
{
    script->failed |= !recorded;
    return recorded ? DIP_OK : dip_failure(renderer);
}

static bool add_pass(dip_renderer *renderer, const Script *script, View *view)
{
    const Texture *target = script->target;
    uint32_t render_target = target ? target->state.slot : MAIN_TARGET;
    ViewSurface surface =
        target ? unscaled_surface(target->state.pixmap->size) : renderer->scene->surface;
    if (view) {
        dip_view_hold(renderer->scene, view);
        dip_view_set_surface(view, render_target, surface.size);
    }
    return dip_plan_add_pass(renderer, script->plan, render_target, surface, view);
}

static bool start_pass(dip_renderer *renderer, const Script *script, View *view)
{
    if (!add_pass(renderer, script, view))
        return false;
    recorder_start(&renderer->canvases->script_recorder, &script->plan->display_list);
    return true;
}

/* The default script. It needs no frustum, since only what touches a viewport is registered. */
static bool draw_views(dip_renderer *renderer, const Script *script)
{
    const Scene *scene = renderer->scene;
    for (size_t i = 0; i < scene->view_order.count; i++) {
        View *view = view_in_order(scene, i);
        if (view->visible &&
            !(start_pass(renderer, script, view) &&
              dip_plan_add_fill(renderer, script->plan, pixel_from_color(view->background),
                                DIP_BLEND_NORMAL) &&
              dip_plan_add_draw(renderer, script->plan, (Draw){0}, (Constants){0})))
            return false;
    }
    return true;
}

/* Until the next script, a view that was drawn on several surfaces is taken to be on the
 * backbuffer, if that is one of them, and otherwise on the last. */
static void choose_surfaces(dip_renderer *renderer, const Plan *plan)
{
    const Scene *scene = renderer->scene;
    for (size_t i = 0; i < plan->passes.count; i++) {
        const Pass *pass = &plan->passes.items[i];
        if (pass->draws && pass->render_target != MAIN_TARGET)
            dip_view_set_surface(
                pool_at(&scene->views, id_slot(pass->view.id)), pass->render_target,
                texture_in_slot(renderer->resources, pass->render_target)->state.pixmap->size);
    }
    for (size_t i = 0; i < plan->passes.count; i++) {
        const Pass *pass = &plan->passes.items[i];
        if (pass->draws && pass->render_target == MAIN_TARGET)
            dip_view_set_surface(pool_at(&scene->views, id_slot(pass->view.id)), MAIN_TARGET,
                                 scene->surface.size);
    }
}

bool dip_script_run(dip_renderer *renderer, Plan *plan)
{
    Script *script = &renderer->pipeline->script;
    *script = (Script){.run = script->run, .user = script->user, .plan = plan};
    renderer->canvases->script_recorder.is_incomplete = false;
    if (!script->run)
        script->failed = !draw_views(renderer, script);
    else if (start_pass(renderer, script, NULL))
        script->run(renderer, script->user);
    else
        script->failed = true;
    choose_surfaces(renderer, plan);
    script->plan = NULL;
    return !script->failed &&
           dip_recorder_check_closed(renderer, &renderer->canvases->script_recorder) &&
           !renderer->canvases->script_recorder.is_incomplete;
}

dip_result dip_script_default(dip_renderer *renderer)
{
    Script *script = find_script(renderer, __func__);
    if (!script)
        return dip_failure(renderer);
    return outcome(renderer, script,
                   draw_views(renderer, script) && start_pass(renderer, script, NULL));
}

dip_result dip_script_use_target(dip_renderer *renderer, dip_texture target)
{
    Script *script = find_script(renderer, __func__);
    const Texture *found = script && target.id ? find_texture(renderer, __func__, target) : NULL;
    if (!script || (target.id && !(found && dip_check_target(renderer, __func__, found))))
        return dip_failure(renderer);
    script->target = found;
    return outcome(renderer, script, start_pass(renderer, script, NULL));
}

dip_result dip_script_use_view(dip_renderer *renderer, dip_view view)
{
    Script *script = find_script(renderer, __func__);
    View *found = script && view.id ? find_view(renderer, __func__, view) : NULL;
    if (!script || (view.id && !found))
        return dip_failure(renderer);
    return outcome(renderer, script, start_pass(renderer, script, found));
}

dip_result dip_script_clear(dip_renderer *renderer, dip_color color)
{
    Script *script = find_script(renderer, __func__);
    if (!script)
        return dip_failure(renderer);
    return outcome(
        renderer, script,
        dip_plan_add_fill(renderer, script->plan, pixel_from_color(color), DIP_BLEND_REPLACE));
}

static bool check_frustum(dip_renderer *renderer, const char *caller, const dip_frustum_desc *desc)
{
    for (size_t i = 0; i < COUNT_OF(desc->matrix); i++) {
        if (!dip_check_number(renderer, caller, "the frustum's matrix", desc->matrix[i], 1e18))
            return false;
    }
    return CHECK_DESC(renderer, caller, "the frustum", desc) &&
           dip_check_position(renderer, caller, "the frustum's origin", desc->origin);
}

static bool read_draw(dip_renderer *renderer, const char *caller, const dip_draw_desc *given,
                      Draw *draw, ConstantList *constants)
{
    *draw = (Draw){.order = given->order, .material = given->material};
    if (!CHECK_DESC(renderer, caller, "draw", given) ||
        !dip_check_enum(renderer, caller, "order", given->order, DIP_ORDER_CREATION) ||
        (given->material.id && !find_material(renderer, caller, given->material)) ||
        (given->frustum && !check_frustum(renderer, caller, given->frustum)) ||
        !dip_constants_read(renderer, caller, given->constants, given->constant_count, constants))
        return false;
    if (given->frustum)
        draw->frustum = dip_frustum_make(given->frustum);
    return dip_tags_parse(renderer, caller, &renderer->resources->tag_names, given->tags,
                          &draw->predicate);
}

dip_result dip_script_draw(dip_renderer *renderer, const dip_draw_desc *draw)
{
    static const dip_draw_desc defaults;
    Script *script = find_script(renderer, __func__);
    Draw read;
    ConstantList constants;
    if (!script)
        return dip_failure(renderer);
    if (!read_draw(renderer, __func__, draw ? draw : &defaults, &read, &constants)) {
        script->failed |= dip_failure(renderer) == DIP_ERROR_MEMORY;
        return dip_failure(renderer);
    }
    Plan *plan = script->plan;
    if (plan->passes.items[plan->passes.count - 1].view.id)
        return outcome(renderer, script,
                       dip_plan_add_draw(renderer, plan, read, constants_in(&constants)));

    View *view = find_view(renderer, __func__, dip_default_view(renderer));
    if (!view)
        return dip_failure(renderer);
    return outcome(renderer, script,
                   add_pass(renderer, script, view) &&
                       dip_plan_add_draw(renderer, plan, read, constants_in(&constants)) &&
                       add_pass(renderer, script, NULL));
}

dip_result dip_view_frustum(dip_renderer *renderer, dip_view view, dip_frustum_desc *frustum)
{
    const View *found = find_view_or_default(renderer, __func__, view);
    if (!found || !dip_check_pointer(renderer, __func__, "frustum", frustum))
        return dip_failure(renderer);
    const Scene *scene = renderer->scene;
    const Script *script = &renderer->pipeline->script;
    /* A script asks for the frustum before the draw that first shows where the view goes. */
    bool goes_on_target = script->plan && script->target && !found->was_drawn;
    ViewSurface surface = goes_on_target ? unscaled_surface(script->target->state.pixmap->size)
                                         : view_surface(scene, found);
    dip_rect viewport = rect_to_public(view_viewport_on(scene, found, surface));
    if (viewport.width <= 0 || viewport.height <= 0)
        return dip_fail(renderer, DIP_ERROR_STATE,
                        "%s: the viewport is empty, or its size is not known yet", __func__);

    View resolved = dip_view_resolve(scene, found, surface);
    const dip_camera *camera = &resolved.camera;
    /* The viewport's sides, from the anchor, in world units. The world's y points down. */
    dip_vec2 size = {(float)(viewport.width / camera->zoom),
                     (float)(viewport.height / camera->zoom)};
    dip_vec2 anchor = camera->anchor;
    mat4 matrix;
    glm_ortho(-anchor.x * size.x, (1 - anchor.x) * size.x, (1 - anchor.y) * size.y,
              -anchor.y * size.y, -VIEW_DEPTH, VIEW_DEPTH, matrix);
    float cosine = (float)found->direction.x;
    float sine = (float)found->direction.y;
    mat4 turn = {{cosine, -sine}, {sine, cosine}, {0, 0, 1}, {0, 0, 0, 1}};
    glm_mat4_mul(matrix, turn, matrix);
    *frustum = (dip_frustum_desc){.origin = camera->position};
    memcpy(frustum->matrix, matrix, sizeof frustum->matrix);
    return DIP_OK;
}
