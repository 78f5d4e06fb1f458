/* Records the plan of a frame. */
#include "core/render/plan.h"

void dip_plan_reset(Plan *plan)
{
    plan->passes.count = 0;
    plan->placements.count = 0;
    plan->commands.count = 0;
    plan->constants.count = 0;
    plan->commanded_figures = 0;
    plan->raw_hooks.count = 0;
    plan->sheets.count = 0;
    plan->cells.count = 0;
}

void dip_plan_free(const dip_renderer *renderer, Plan *plan)
{
    dip_free(renderer, plan->passes.items);
    dip_free(renderer, plan->placements.items);
    dip_free(renderer, plan->commands.items);
    dip_free(renderer, plan->constants.items);
    dip_sketch_free(renderer, &plan->sketch);
    dip_free(renderer, plan->raw_hooks.items);
    dip_free(renderer, plan->sheets.items);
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
static bool command_figures(dip_renderer *renderer, Plan *plan)
{
    size_t count = plan->sketch.figures.count;
    if (count > plan->commanded_figures &&
        !append_command(renderer, plan,
                        &(Command){.kind = COMMAND_FIGURES,
                                   .first_figure = plan->commanded_figures,
                                   .figure_end = count}))
        return false;
    plan->commanded_figures = count;
    return true;
}

/* Adds a placement for each layer that the view shows. The plan has room for them. */
static void place_layers(const Scene *scene, Plan *plan, Pass *pass, const View *view,
                         dip_size size)
{
    View resolved = dip_view_resolve(scene, view, size);
    for (size_t i = 0; i < scene->layer_order.count; i++) {
        const Layer *layer = layer_in_order(scene, i);
        if (!view_shows(view, layer))
            continue;
        Placement placement = dip_place_layer(scene, &resolved, layer, size);
        placement.sheet = pass->sheet;
        if (rect_is_empty(placement.clip))
            continue;
        plan->placements.items[plan->placements.count++] = placement;
        pass->placement_count++;
    }
}

bool dip_plan_add_pass(dip_renderer *renderer, Plan *plan, uint32_t sheet, dip_size size,
                       const View *view)
{
    const Scene *scene = renderer->scene;
    size_t layers = view ? scene->layer_order.count : 0;
    if (!command_figures(renderer, plan) ||
        !ARRAY_RESERVE(renderer, plan->placements, plan->placements.count + layers))
        return false;
    Pass *pass = ARRAY_PUSH(renderer, plan->passes);
    if (!pass)
        return false;
    Rect viewport = view ? view_viewport_on(scene, view, size) : rect_of_size(size);
    *pass = (Pass){
        .sheet = sheet,
        .view = view ? view->id : (dip_view){0},
        .pixels = dip_place_pixels(viewport, size),
        .first_placement = plan->placements.count,
        .first_command = plan->commands.count,
    };
    if (view)
        place_layers(scene, plan, pass, view, size);
    return true;
}

bool dip_plan_add_fill(dip_renderer *renderer, Plan *plan, Pixel color, dip_blend blend)
{
    return command_figures(renderer, plan) &&
           append_command(renderer, plan,
                          &(Command){.kind = COMMAND_FILL, .color = color, .blend = blend});
}

bool dip_plan_add_draw(dip_renderer *renderer, Plan *plan, Draw draw, Constants constants)
{
    draw.retaggings = tags_are_empty(&draw.predicate) ? 0 : renderer->resources->retaggings;
    return command_figures(renderer, plan) &&
           dip_constants_store(renderer, &plan->constants, constants, &draw.constants) &&
           append_command(renderer, plan, &(Command){.kind = COMMAND_DRAW, .draw = draw});
}

static bool add_sheet(dip_renderer *renderer, Plan *plan, Sheet sheet)
{
    Sheet *added = ARRAY_PUSH(renderer, plan->sheets);
    if (added)
        *added = sheet;
    return added != NULL;
}

bool dip_plan_finish(dip_renderer *renderer, Plan *plan)
{
    const Resources *resources = renderer->resources;
    if (!command_figures(renderer, plan))
        return false;
    for (size_t i = 0; i < plan->passes.count; i++) {
        Texture *target = texture_in_slot(resources, plan->passes.items[i].sheet);
        if (!is_target(&target->state))
            continue;
        if (target->drawn_frame != resources->frame)
            target->first_pass = i;
        target->drawn_frame = resources->frame;
        target->last_pass = i;
    }
    for (size_t i = 0; i < plan->passes.count; i++) {
        const Texture *target = texture_in_slot(resources, plan->passes.items[i].sheet);
        if (is_target(&target->state) && target->last_pass == i &&
            !add_sheet(renderer, plan,
                       (Sheet){.number = target->state.slot,
                               .serial = target->serial,
                               .size = target->state.pixmap->size}))
            return false;
    }
    return add_sheet(renderer, plan, (Sheet){.number = MAIN_SHEET, .size = renderer->scene->size});
}
