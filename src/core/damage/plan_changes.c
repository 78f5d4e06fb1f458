/* Compares two plans: their passes, the layer views of each pass, and their fingerprints. */
#include "core/damage/plan_changes.h"

#include "core/damage/layer_damage.h"

typedef struct PlannedPass {
    const Plan *plan;
    const Pass *pass;
} PlannedPass;

static bool commands_equal(PlannedPass before, const Command *a, PlannedPass after,
                           const Command *b)
{
    return a->kind == b->kind && a->color == b->color && a->blend == b->blend &&
           tags_equal(&a->draw.predicate, &b->draw.predicate) &&
           dip_frusta_equal(&a->draw.frustum, &b->draw.frustum) && a->draw.order == b->draw.order &&
           a->draw.material.id == b->draw.material.id && a->draw.retaggings == b->draw.retaggings &&
           dip_constants_equal(stored_constants(&before.plan->constants, a->draw.constants),
                               stored_constants(&after.plan->constants, b->draw.constants));
}

/* Returns the next clear or draw from `*index` on, or NULL. */
static const Command *next_command(PlannedPass side, size_t *index)
{
    while (*index < side.pass->command_count) {
        const Command *command = pass_command(side.plan, side.pass, (*index)++);
        if (command->kind != COMMAND_DRAW_OPS)
            return command;
    }
    return NULL;
}

static bool passes_do_the_same(PlannedPass before, PlannedPass after)
{
    if (!rect_equal(before.pass->pixels.viewport, after.pass->pixels.viewport) ||
        before.pass->loose.style_hash != after.pass->loose.style_hash ||
        (after.pass->loose.style &&
         !dip_layer_views_equal(&before.pass->loose, &after.pass->loose)))
        return false;
    for (size_t old_index = 0, index = 0;;) {
        const Command *old = next_command(before, &old_index);
        const Command *now = next_command(after, &index);
        if (!old || !now)
            return old == now;
        if (!commands_equal(before, old, after, now))
            return false;
    }
}

static bool have_same_layers(const LayerView *old, size_t old_count, const LayerView *now,
                             size_t count)
{
    for (size_t i = 0; i < count && count == old_count; i++) {
        if (old[i].layer.id != now[i].layer.id)
            return false;
    }
    return count == old_count;
}

static void compare_views(LayerView *old, LayerView *now, bool culls)
{
    bool culls_alike = !culls || point_equal(old->to_world, now->to_world);
    old->has_changed = now->has_changed = !culls_alike || !dip_layer_views_equal(old, now);
    if (!now->has_changed || !culls_alike || now->is_loose || now->style)
        return;
    LayerView reclipped = *old;
    reclipped.clip = now->clip;
    if (dip_layer_views_equal(&reclipped, now))
        old->unchanged = now->unchanged = rect_intersect(old->clip, now->clip);
}

/* Both lists are in order of rank, so they are merged. A layer whose rank has changed pairs with
 * nothing, unless that has left the order as it was. */
static void mark_changed_views(Plan *shown, const Pass *before, Plan *next, const Pass *after)
{
    LayerView *old = pass_layer_views(shown, before);
    LayerView *now = pass_layer_views(next, after);
    size_t old_count = before->layer_view_count;
    size_t count = after->layer_view_count;
    bool pairs_by_index = have_same_layers(old, old_count, now, count);
    for (size_t i = 0, j = 0; i < old_count || j < count;) {
        if (j == count ||
            (i < old_count && !pairs_by_index && ranks_below(&old[i].rank, &now[j].rank))) {
            old[i++].has_changed = true;
        } else if (i == old_count || (!pairs_by_index && ranks_below(&now[j].rank, &old[i].rank))) {
            now[j++].has_changed = true;
        } else {
            compare_views(&old[i++], &now[j++], after->culls);
        }
    }
}

/* Returns the first pass from this one on, on its render target, that clears or draws; or NULL. */
static const Pass *painting_pass(const Plan *plan, uint32_t index)
{
    const Pass *pass = plan_pass(plan, index);
    while (pass && !pass->fills && !pass->draws && !pass->loose.style)
        pass = plan_pass(plan, pass->next);
    return pass;
}

/* Damages a pass that the other plan lacks. One that fills nothing changes only its content. */
static void damage_unpaired(DamageSink *sink, Plan *plan, const Pass *pass)
{
    bool is_whole = pass->fills || pass->loose.style;
    if (is_whole)
        damage_pass(sink, pass, pass->pixels.viewport);
    for (size_t i = 0; !is_whole && i < pass->layer_view_count; i++)
        pass_layer_views(plan, pass)[i].has_changed = true;
}

static void damage_passes(DamageSink *sink, Plan *plan, const Pass *first, const Pass *end)
{
    for (const Pass *pass = first; pass != end; pass = painting_pass(plan, pass->next))
        damage_unpaired(sink, plan, pass);
}

/* Each new pass is paired with the next old one of the same view. The pairs keep their order, so
 * only the passes that are left over and the pairs that differ are damage. */
static void compare_passes(DamageSink *sink, Plan *shown, const RenderTarget *before, Plan *next,
                           const RenderTarget *after)
{
    const Pass *unpaired = painting_pass(shown, before->first_pass);
    for (const Pass *now = painting_pass(next, after->first_pass);
         now && damage_region(sink, after->number); now = painting_pass(next, now->next)) {
        const Pass *old = unpaired;
        while (old && old->view.id != now->view.id)
            old = painting_pass(shown, old->next);
        if (!old || !passes_do_the_same((PlannedPass){shown, old}, (PlannedPass){next, now})) {
            damage_unpaired(sink, next, now);
            continue;
        }
        if (now->draws)
            mark_changed_views(shown, old, next, now);
        damage_passes(sink, shown, unpaired, old);
        unpaired = painting_pass(shown, old->next);
    }
    damage_passes(sink, shown, unpaired, NULL);
}

static uint64_t fingerprint(const Plan *plan, const RenderTarget *target, size_t cell)
{
    return target->cell_count > 0 ? plan->cells.items[target->first_cell + cell] : 0;
}

static void compare_cells(DamageSink *sink, const Plan *shown, const RenderTarget *before,
                          const Plan *next, const RenderTarget *after)
{
    if (before->cell_count + after->cell_count == 0)
        return;
    size_t cell = 0;
    for (int32_t y = 0; y < after->size.height && damage_region(sink, after->number);
         y += CELL_SIZE) {
        for (int32_t x = 0; x < after->size.width; x += CELL_SIZE, cell++) {
            if (fingerprint(shown, before, cell) != fingerprint(next, after, cell))
                dip_damage_pixels(sink, after->number, (Rect){x, y, x + 1, y + 1}, NULL);
        }
    }
}

/* Returns the plan's entry for the very same render target, or NULL if it did not draw on that. */
static const RenderTarget *find_same_target(const Plan *plan, const RenderTarget *like)
{
    const RenderTarget *target = plan_target(plan, like->number);
    return target && target->serial == like->serial && size_equal(target->size, like->size) ? target
                                                                                            : NULL;
}

/* Whether a tile map that wraps is drawn at all depends on the size of the clip. */
static bool has_maps(const Scene *scene, dip_layer layer)
{
    const Layer *found = scene_layer(scene, id_slot(layer.id));
    return !index_is_empty(&found->members[MEMBERS_TILEMAPS]) ||
           found->holds >> MEMBERS_TILEMAPS & 1;
}

static void damage_changed_view(dip_renderer *renderer, const Plan *plan,
                                const LayerView *layer_view)
{
    if (rect_is_empty(layer_view->unchanged) || has_maps(renderer->scene, layer_view->layer)) {
        dip_damage_layer_content(renderer, plan, layer_view, NULL, NULL);
        return;
    }
    Rect strips[4];
    rect_around(layer_view->clip, layer_view->unchanged, strips);
    LayerView strip = *layer_view;
    for (size_t i = 0; i < COUNT_OF(strips); i++) {
        strip.clip = strips[i];
        dip_damage_layer_content(renderer, plan, &strip, NULL, NULL);
    }
}

static void damage_changed_views_and_hooks(dip_renderer *renderer, const Plan *plan)
{
    for (size_t i = 0; i < plan->layer_views.count; i++) {
        if (plan->layer_views.items[i].has_changed)
            damage_changed_view(renderer, plan, &plan->layer_views.items[i]);
    }
    for (size_t i = 0; i < plan->raw_hooks.count; i++)
        dip_damage_pixels(renderer->damage, MAIN_TARGET, plan->raw_hooks.items[i].rect, NULL);
}

void dip_damage_plan_changes(dip_renderer *renderer, Plan *shown, Plan *next)
{
    DamageSink *sink = renderer->damage;
    for (size_t i = 0; i < shown->layer_views.count; i++) {
        shown->layer_views.items[i].has_changed = false;
        shown->layer_views.items[i].unchanged = (Rect){0};
    }
    for (size_t i = 0; i < next->render_targets.count && damage_is_tracking(sink); i++) {
        const RenderTarget *after = &next->render_targets.items[i];
        const RenderTarget *before = find_same_target(shown, after);
        if (after->keeps_contents) /* What the last frame drew on it makes no difference. */
            continue;
        if (!before || (after->number == MAIN_TARGET && shown->clear != next->clear)) {
            dip_damage_pixels(sink, after->number, rect_of_size(after->size), NULL);
            continue;
        }
        compare_passes(sink, shown, before, next, after);
        compare_cells(sink, shown, before, next, after);
    }
    damage_changed_views_and_hooks(renderer, next);
    damage_changed_views_and_hooks(renderer, shown);
}

bool dip_plans_differ_by_panning(const Plan *before, const Plan *after)
{
    if (before->render_targets.count != 1 || after->render_targets.count != 1 ||
        !find_same_target(before, &after->render_targets.items[0]) ||
        before->clear != after->clear || before->passes.count != after->passes.count)
        return false;
    for (size_t i = 0; i < after->passes.count; i++) {
        PlannedPass old = {before, &before->passes.items[i]};
        PlannedPass now = {after, &after->passes.items[i]};
        if (old.pass->layer_view_count != now.pass->layer_view_count || now.pass->loose.style ||
            !passes_do_the_same(old, now))
            return false;
    }
    for (size_t i = 0; i < after->layer_views.count; i++) {
        LayerView moved = before->layer_views.items[i];
        moved.origin = after->layer_views.items[i].origin;
        moved.anchor = after->layer_views.items[i].anchor;
        if ((moved.style &&
             !dip_layer_views_equal(&before->layer_views.items[i], &after->layer_views.items[i])) ||
            !dip_layer_views_equal(&moved, &after->layer_views.items[i]))
            return false;
    }
    return true;
}

bool dip_plan_reorders_targets(const Plan *before, const Plan *after)
{
    if (before->render_targets.count <= 1)
        return false;
    if (before->passes.count != after->passes.count)
        return true;
    for (size_t i = 0; i < after->passes.count; i++) {
        const Pass *old = &before->passes.items[i];
        const Pass *now = &after->passes.items[i];
        if (old->render_target != now->render_target || old->command_count != now->command_count ||
            old->draws != now->draws || old->fills != now->fills)
            return true;
    }
    return false;
}
