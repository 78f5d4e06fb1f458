/* Records the plan of a frame. */
#include "core/record/plan.h"
#include "core/base/hash.h"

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
    dip_free(renderer, plan->target_indices.items);
    dip_free(renderer, plan->cells.items);
}

/* Content cannot tell that a draw gives it smooth edges, so the layer views take in their margin.
 */
static void smooth_layer_views(Plan *plan, const Pass *pass)
{
    for (size_t i = 0; i < pass->layer_view_count; i++) {
        LayerView *layer_view = &plan->layer_views.items[pass->first_layer_view + i];
        layer_view->slack += layer_view->is_smoothed ? 0 : SMOOTH_EDGE_MARGIN;
        layer_view->is_smoothed = true;
    }
}

static bool append_command(dip_renderer *renderer, Plan *plan, const Command *command)
{
    Command *added = ARRAY_PUSH(renderer, plan->commands);
    if (!added)
        return false;
    *added = *command;
    Pass *pass = &plan->passes.items[plan->passes.count - 1];
    pass->command_count++;
    pass->fills |= command_fills(command);
    pass->is_opaque |= command->kind == COMMAND_FILL && !pass->loose.style &&
                       (command->blend == DIP_BLEND_REPLACE || pixel_alpha(command->color) == 255);
    pass->draws |= command->kind == COMMAND_DRAW;
    pass->culls |= command->draw.frustum.plane_count > 0;
    uint64_t material = command->draw.material.id;
    if (material && material_in_slot(renderer->resources, id_slot(material))->smooth_edges)
        smooth_layer_views(plan, pass);
    return true;
}

/* Makes a command of the ops that the canvas has drawn since the last command. */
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

/* Adds a copy of a style to the plan, with what a transition adds to it. Returns NULL after a
 * failure. */
static const GroupStyle *keep_style(dip_renderer *renderer, Words *styles, const GroupStyle *style,
                                    const Transition *transition, Rect viewport)
{
    GroupStyle plain = *dip_plain_style();
    plain.word_count = sizeof plain / sizeof(uint64_t);
    style = style->word_count > 0 ? style : &plain;
    if (!ARRAY_RESERVE(renderer, *styles, styles->count + style->word_count))
        return NULL;
    GroupStyle *kept = (void *)&styles->items[styles->count];
    dip_style_keep(renderer, styles, style);
    if (dip_transition_composes(transition))
        dip_transition_restyle(transition, viewport, kept);
    return kept;
}

/* Gives a layer view a copy of its layer's or its view's style, and loosens it by that. */
static bool apply_style(dip_renderer *renderer, Plan *plan, LayerView *layer_view,
                        const Words *words, const Transition *transition, bool holds_backdrop)
{
    Words *styles = &plan->display_list.group_styles;
    size_t first_word = styles->count;
    if (words->count == 0 && !dip_transition_composes(transition))
        return true;
    const GroupStyle *style =
        keep_style(renderer, styles, style_in(words), transition, layer_view->whole_viewport);
    if (!style)
        return false;
    GroupForm form = whole_view_form(style, holds_backdrop);
    layer_view->style = (uint32_t)first_word + 1;
    layer_view->style_hash = hash_word(style->hash, form.reads_anywhere);
    layer_view->reads_anywhere = form.reads_anywhere;
    layer_view->paints_all = style->runs_material || style_is_unbounded(style);
    layer_view->outer_clip = layer_view->clip;
    layer_view->outer_viewport = layer_view->viewport;
    dip_view_loosen(layer_view, &form);
    return true;
}

/* The copies of a layer along one axis that may show between two of its coordinates. */
typedef struct CopyRange {
    double first, count;
} CopyRange;

static CopyRange copies_between(double low, double high, double period)
{
    if (period == 0)
        return (CopyRange){0, 1};
    double first = ceil(low / period) - 2;
    return (CopyRange){first, floor(high / period) + 2 - first};
}

/* Adds a layer view to the pass, or one for each copy of a layer that repeats. */
static bool add_layer_views(dip_renderer *renderer, Plan *plan, Pass *pass, Layer *layer,
                            LayerView original)
{
    Area area = {0};
    bool repeats = !point_equal(layer->repeat, (dip_point){0, 0}) &&
                   dip_layer_view_area(&original, original.clip, NULL, &area);
    CopyRange across =
        copies_between(area.bounds.left, area.bounds.right, repeats ? layer->repeat.x : 0);
    CopyRange down =
        copies_between(area.bounds.top, area.bounds.bottom, repeats ? layer->repeat.y : 0);
    double count = across.count * down.count;
    if (!(count >= 1 && count <= DIP_MAX_LAYER_COPIES) ||
        (repeats && count + (double)pass->layer_view_count > UINT16_MAX - DIP_MAX_LAYERS)) {
        if (!layer->has_warned)
            dip_log(renderer, DIP_LOG_WARNING,
                    "a layer that repeats is not drawn: a view needs too many copies of it; the "
                    "limit is %d",
                    DIP_MAX_LAYER_COPIES);
        layer->has_warned = true;
        return true;
    }
    if (!ARRAY_RESERVE(renderer, plan->layer_views, plan->layer_views.count + (size_t)count))
        return false;
    original.flags |= repeats ? LAYER_REPEATS : 0;
    for (int32_t i = 0, columns = (int32_t)across.count; i < (int32_t)count; i++) {
        int32_t row = i / columns;
        LayerView *added = &plan->layer_views.items[plan->layer_views.count++];
        *added = dip_layer_view_shifted(&original,
                                        (dip_point){(across.first + i % columns) * layer->repeat.x,
                                                    (down.first + row) * layer->repeat.y});
        added->is_later_copy = i > 0;
        added->more_copies = i > 0 ? 0 : (uint16_t)(count - 1);
        pass->layer_view_count++;
    }
    return true;
}

/* Adds the layer views of each layer that the view shows. */
static bool place_layers(dip_renderer *renderer, Plan *plan, Pass *pass, const View *view,
                         ViewSurface surface)
{
    const Scene *scene = renderer->scene;
    View resolved = dip_view_resolve(scene, view, surface);
    for (size_t i = 0; i < scene->layer_order.count; i++) {
        Layer *layer = layer_in_order(scene, i);
        if (!view_shows(view, layer))
            continue;
        LayerView layer_view =
            dip_place_layer(scene, &resolved, layer, &pass->loose, surface.to_pixels);
        layer_view.pass = (uint32_t)(pass - plan->passes.items);
        if (rect_is_empty(layer_view.clip))
            continue;
        const DisplayList *canvas = layer_display_list(renderer->canvases, layer->id);
        if (!apply_style(renderer, plan, &layer_view, &layer->style, &layer->transition,
                         layer->holds & HOLDS_BACKDROP || (canvas && canvas->has_backdrop)) ||
            !add_layer_views(renderer, plan, pass, layer, layer_view))
            return false;
    }
    return true;
}

bool dip_plan_add_pass(dip_renderer *renderer, Plan *plan, uint32_t render_target,
                       ViewSurface surface, const View *view)
{
    const Scene *scene = renderer->scene;
    if (!command_draw_ops(renderer, plan))
        return false;
    Pass *pass = ARRAY_PUSH(renderer, plan->passes);
    if (!pass)
        return false;
    *pass = (Pass){
        .render_target = render_target,
        .view = view ? view->id : (dip_view){0},
        .pixels = view ? dip_place_view(scene, view, surface)
                       : dip_place_pixels(rect_of_size(surface.size), surface),
        .first_layer_view = plan->layer_views.count,
        .first_command = plan->commands.count,
    };
    pass->pixels.pass = (uint32_t)(pass - plan->passes.items);
    pass->loose = pass->pixels;
    if (!view)
        return true;
    if (!apply_style(renderer, plan, &pass->loose, &view->style, &view->transition,
                     scene->backdrop_count > 0))
        return false;
    return place_layers(renderer, plan, pass, view, surface);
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

static bool add_render_target(dip_renderer *renderer, Plan *plan, RenderTarget target)
{
    if (!ARRAY_EXTEND(renderer, plan->target_indices, (size_t)target.number + 1) ||
        !ARRAY_RESERVE(renderer, plan->render_targets, plan->render_targets.count + 1))
        return false;
    target.first_pass = target.last_pass = NO_PASS;
    plan->target_indices.items[target.number] = (uint32_t)plan->render_targets.count;
    plan->render_targets.items[plan->render_targets.count++] = target;
    return true;
}

/* When there is no room, the smallest cover gives way to a larger one. */
static void add_cover(Covers *covers, Rect rect)
{
    int32_t place = covers->count;
    if (place == MOST_COVERS) {
        place = 0;
        for (int32_t i = 1; i < MOST_COVERS; i++)
            place = rect_area(covers->rects[i]) < rect_area(covers->rects[place]) ? i : place;
        if (rect_area(rect) <= rect_area(covers->rects[place]))
            return;
    }
    covers->rects[place] = rect;
    covers->count = max_int(covers->count, place + 1);
}

/* Chains the passes of each render target, from its last to its first. A backdrop can carry what
 * is hidden out from under a cover, so then there are none. Nor do they reach back past another
 * render target's pass, which may sample what they hide. */
static void link_passes(Plan *plan, bool has_covers)
{
    for (uint32_t i = (uint32_t)plan->passes.count; i-- > 0;) {
        Pass *pass = &plan->passes.items[i];
        RenderTarget *target = plan_target(plan, pass->render_target);
        pass->previous = NO_PASS;
        pass->next = target->first_pass;
        target->first_pass = i;
        if (pass->next == NO_PASS) {
            target->last_pass = i;
            continue;
        }
        Pass *next = &plan->passes.items[pass->next];
        next->previous = i;
        if (target->number != MAIN_TARGET && pass_ends_run(plan, pass))
            continue;
        pass->covers = next->covers;
        if (has_covers && next->is_opaque && !rect_is_empty(next->pixels.viewport))
            add_cover(&pass->covers, next->pixels.viewport);
    }
}

static bool add_target(dip_renderer *renderer, Plan *plan, const Texture *target)
{
    return add_render_target(renderer, plan,
                             (RenderTarget){.number = target->state.slot,
                                            .serial = target->serial,
                                            .size = target->state.pixmap->size,
                                            .keeps_contents = target->state.keeps_contents});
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
    for (const Texture *kept = resources->kept_targets; kept; kept = kept->next_kept) {
        if (kept->drawn_frame != resources->frame && !add_target(renderer, plan, kept))
            return false;
    }
    for (size_t i = 0; i < plan->passes.count; i++) {
        const Texture *target = texture_in_slot(resources, plan->passes.items[i].render_target);
        if (is_target(&target->state) && target->last_pass == i &&
            !add_target(renderer, plan, target))
            return false;
    }
    if (!add_render_target(
            renderer, plan,
            (RenderTarget){.number = MAIN_TARGET, .size = renderer->scene->surface.pixels}))
        return false;
    link_passes(plan, renderer->scene->backdrop_count == 0);
    return true;
}
