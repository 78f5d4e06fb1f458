/* Records the plan of a frame. */
#include "core/record/plan.h"

void dip_plan_reset(Plan *plan)
{
    plan->passes.count = 0;
    plan->layer_views.count = 0;
    plan->commands.count = 0;
    plan->constants.count = 0;
    plan->commanded_draw_ops = 0;
    plan->raw_hooks.count = 0;
    plan->render_targets.count = 0;
    plan->cells.count = 0;
}

void dip_plan_free(const dip_renderer *renderer, Plan *plan)
{
    dip_free(renderer, plan->passes.items);
    dip_free(renderer, plan->layer_views.items);
    dip_free(renderer, plan->commands.items);
    dip_free(renderer, plan->constants.items);
    dip_display_list_free(renderer, &plan->display_list);
    dip_free(renderer, plan->raw_hooks.items);
    dip_free(renderer, plan->render_targets.items);
    dip_free(renderer, plan->cells.items);
}

static bool append_command(dip_renderer *renderer, Plan *plan, const Command *command)
{
    Command *added = ARRAY_PUSH(renderer, plan->commands);
    if (!added)
        return false;
    *added = *command;
    Pass *pass = &plan->passes.items[plan->passes.count - 1];
    pass->command_count++;
    pass->fills |= command->kind == COMMAND_FILL;
    pass->draws |= command->kind == COMMAND_DRAW;
    pass->culls |= command->draw.frustum.plane_count > 0;
    return true;
}

/* Gives what the canvas has drawn since the last command its place among them. */
static bool command_draw_ops(dip_renderer *renderer, Plan *plan)
{
    size_t count = plan->display_list.ops.count;
    if (count > plan->commanded_draw_ops &&
        !append_command(renderer, plan,
                        &(Command){.kind = COMMAND_DRAW_OPS,
                                   .first_op = plan->commanded_draw_ops,
                                   .op_end = count}))
        return false;
    plan->commanded_draw_ops = count;
    return true;
}

/* Adds a layer view for each layer that the view shows. The plan has room for them. */
static void place_layers(const Scene *scene, Plan *plan, Pass *pass, const View *view,
                         dip_size size)
{
    View resolved = dip_view_resolve(scene, view, size);
    for (size_t i = 0; i < scene->layer_order.count; i++) {
        const Layer *layer = layer_in_order(scene, i);
        if (!view_shows(view, layer))
            continue;
        LayerView layer_view = dip_place_layer(scene, &resolved, layer, size);
        layer_view.render_target = pass->render_target;
        if (rect_is_empty(layer_view.clip))
            continue;
        plan->layer_views.items[plan->layer_views.count++] = layer_view;
        pass->layer_view_count++;
    }
}

bool dip_plan_add_pass(dip_renderer *renderer, Plan *plan, uint32_t render_target, dip_size size,
                       const View *view)
{
    const Scene *scene = renderer->scene;
    size_t layers = view ? scene->layer_order.count : 0;
    if (!command_draw_ops(renderer, plan) ||
        !ARRAY_RESERVE(renderer, plan->layer_views, plan->layer_views.count + layers))
        return false;
    Pass *pass = ARRAY_PUSH(renderer, plan->passes);
    if (!pass)
        return false;
    Rect viewport = view ? view_viewport_on(scene, view, size) : rect_of_size(size);
    *pass = (Pass){
        .render_target = render_target,
        .view = view ? view->id : (dip_view){0},
        .pixels = dip_place_pixels(viewport, size),
        .first_layer_view = plan->layer_views.count,
        .first_command = plan->commands.count,
    };
    if (view)
        place_layers(scene, plan, pass, view, size);
    return true;
}

bool dip_plan_add_fill(dip_renderer *renderer, Plan *plan, Pixel color, dip_blend blend)
{
    return command_draw_ops(renderer, plan) &&
           append_command(renderer, plan,
                          &(Command){.kind = COMMAND_FILL, .color = color, .blend = blend});
}

bool dip_plan_add_draw(dip_renderer *renderer, Plan *plan, Draw draw, Constants constants)
{
    draw.retaggings = tags_are_empty(&draw.predicate) ? 0 : renderer->resources->retaggings;
    return command_draw_ops(renderer, plan) &&
           dip_constants_store(renderer, &plan->constants, constants, &draw.constants) &&
           append_command(renderer, plan, &(Command){.kind = COMMAND_DRAW, .draw = draw});
}

static bool add_render_target(dip_renderer *renderer, Plan *plan, RenderTarget render_target)
{
    RenderTarget *added = ARRAY_PUSH(renderer, plan->render_targets);
    if (added)
        *added = render_target;
    return added != NULL;
}

bool dip_plan_finish(dip_renderer *renderer, Plan *plan)
{
    const Resources *resources = renderer->resources;
    if (!command_draw_ops(renderer, plan))
        return false;
    for (size_t i = 0; i < plan->passes.count; i++) {
        Texture *target = texture_in_slot(resources, plan->passes.items[i].render_target);
        if (!is_target(&target->state))
            continue;
        if (target->drawn_frame != resources->frame)
            target->first_pass = i;
        target->drawn_frame = resources->frame;
        target->last_pass = i;
    }
    for (size_t i = 0; i < plan->passes.count; i++) {
        const Texture *target = texture_in_slot(resources, plan->passes.items[i].render_target);
        if (is_target(&target->state) && target->last_pass == i &&
            !add_render_target(renderer, plan,
                               (RenderTarget){.number = target->state.slot,
                                              .serial = target->serial,
                                              .size = target->state.pixmap->size}))
            return false;
    }
    return add_render_target(renderer, plan,
                             (RenderTarget){.number = MAIN_TARGET, .size = renderer->scene->size});
}
