/* Records the plan of a frame. */
#include "core/render/plan.h"

#include "core/render/resources.h"

void dip_plan_reset(Plan *plan, Pixel clear)
{
    plan->clear = clear;
    plan->passes.count = 0;
    plan->placements.count = 0;
    plan->commands.count = 0;
}

void dip_plan_free(const dip_renderer *renderer, Plan *plan)
{
    dip_free(renderer, plan->passes.items);
    dip_free(renderer, plan->placements.items);
    dip_free(renderer, plan->commands.items);
}

bool dip_plan_add_pass(dip_renderer *renderer, Plan *plan, const View *view)
{
    const Scene *scene = renderer->scene;
    if (!ARRAY_RESERVE(renderer, plan->placements,
                       plan->placements.count + scene->layer_order.count))
        return false;
    Pass *pass = ARRAY_PUSH(renderer, plan->passes);
    if (!pass)
        return false;
    *pass = (Pass){
        .view = view->id,
        .viewport = rect_intersect(dip_view_viewport(scene, view), rect_of_size(scene->size)),
        .first_placement = plan->placements.count,
        .first_command = plan->commands.count,
    };
    for (size_t i = 0; i < scene->layer_order.count; i++) {
        const Layer *layer = layer_in_order(scene, i);
        if (!view_shows(view, layer))
            continue;
        Placement placement = dip_place_layer(scene, view, layer);
        if (rect_is_empty(placement.clip))
            continue;
        plan->placements.items[plan->placements.count++] = placement;
        pass->placement_count++;
    }
    return true;
}

static bool add_command(dip_renderer *renderer, Plan *plan, const Command *command)
{
    Command *added = ARRAY_PUSH(renderer, plan->commands);
    if (!added)
        return false;
    *added = *command;
    plan->passes.items[plan->passes.count - 1].command_count++;
    return true;
}

bool dip_plan_add_fill(dip_renderer *renderer, Plan *plan, Pixel color, dip_blend blend)
{
    return add_command(renderer, plan,
                       &(Command){.kind = COMMAND_FILL, .color = color, .blend = blend});
}

bool dip_plan_add_draw(dip_renderer *renderer, Plan *plan, Draw draw)
{
    draw.retaggings = tags_are_empty(&draw.predicate) ? 0 : renderer->resources->retaggings;
    return add_command(renderer, plan, &(Command){.kind = COMMAND_DRAW, .draw = draw});
}

bool dip_plan_default(dip_renderer *renderer, Plan *plan)
{
    const Scene *scene = renderer->scene;
    for (size_t i = 0; i < scene->view_order.count; i++) {
        const View *view = view_in_order(scene, i);
        if (!view->visible)
            continue;
        /* No frustum: only what touches the viewport is registered in the first place. */
        if (!dip_plan_add_pass(renderer, plan, view) ||
            !dip_plan_add_fill(renderer, plan, pixel_from_color(view->background),
                               DIP_BLEND_NORMAL) ||
            !dip_plan_add_draw(renderer, plan, (Draw){0}))
            return false;
    }
    return true;
}
