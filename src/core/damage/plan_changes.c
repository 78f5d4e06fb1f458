/* Compares a frame's plan with the last one's. This is how a change to a camera, a view, a layer,
 * the script or the canvas is noticed: none of their setters has anything to remember. */
#include "core/record/plan.h"

typedef struct Side {
    const Plan *plan;
    const Pass *pass;
} Side;

static bool commands_equal(Side before, const Command *a, Side after, const Command *b)
{
    return a->kind == b->kind && a->color == b->color && a->blend == b->blend &&
           tags_equal(&a->draw.predicate, &b->draw.predicate) &&
           dip_frusta_equal(&a->draw.frustum, &b->draw.frustum) && a->draw.order == b->draw.order &&
           a->draw.material.id == b->draw.material.id && a->draw.retaggings == b->draw.retaggings &&
           dip_constants_equal(stored_constants(&before.plan->constants, a->draw.constants),
                               stored_constants(&after.plan->constants, b->draw.constants));
}

/* The next clear or draw from `*index` on, or NULL. */
static const Command *next_command(Side side, size_t *index)
{
    while (*index < side.pass->command_count) {
        const Command *command = pass_command(side.plan, side.pass, (*index)++);
        if (command->kind != COMMAND_DRAW_OPS)
            return command;
    }
    return NULL;
}

static bool passes_do_the_same(Side before, Side after)
{
    if (!rect_equal(before.pass->pixels.viewport, after.pass->pixels.viewport))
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

/* Both comparisons below pair each new item with the next old one of the same identity. The pairs
 * keep their order, so only the items left over and the pairs that differ are damage. */

static void compare_layer_views(Side before, Side after, DamageSink *sink)
{
    const LayerView *old = pass_layer_views(before.plan, before.pass);
    const LayerView *now = pass_layer_views(after.plan, after.pass);
    size_t old_count = before.pass->layer_view_count;
    uint32_t render_target = after.pass->render_target;
    size_t next = 0;
    for (size_t i = 0; i < after.pass->layer_view_count; i++) {
        size_t match = next;
        while (match < old_count && old[match].layer.id != now[i].layer.id)
            match++;
        if (match == old_count || !dip_layer_views_equal(&old[match], &now[i]) ||
            (after.pass->culls && !point_equal(old[match].to_world, now[i].to_world))) {
            damage_surface(sink, render_target, now[i].clip);
            continue;
        }
        for (; next < match; next++)
            damage_surface(sink, render_target, old[next].clip);
        next++;
    }
    for (; next < old_count; next++)
        damage_surface(sink, render_target, old[next].clip);
}

static bool paints(const Pass *pass, uint32_t render_target)
{
    return pass->render_target == render_target && (pass->fills || pass->draws);
}

static void damage_passes(const Plan *plan, size_t first, size_t end, uint32_t render_target,
                          DamageSink *sink)
{
    for (size_t i = first; i < end; i++) {
        if (paints(&plan->passes.items[i], render_target))
            damage_surface(sink, render_target, plan->passes.items[i].pixels.viewport);
    }
}

static void compare_passes(const Plan *before, const Plan *after, uint32_t render_target,
                           DamageSink *sink)
{
    const Pass *old = before->passes.items;
    size_t old_count = before->passes.count;
    size_t next = 0;
    for (size_t i = 0; i < after->passes.count && sink->listening; i++) {
        Side now = {after, &after->passes.items[i]};
        if (!paints(now.pass, render_target))
            continue;
        size_t match = next;
        while (match < old_count &&
               !(paints(&old[match], render_target) && old[match].view.id == now.pass->view.id))
            match++;
        if (match == old_count || !passes_do_the_same((Side){before, &old[match]}, now)) {
            damage_passes(after, i, i + 1, render_target, sink);
            continue;
        }
        if (now.pass->draws)
            compare_layer_views((Side){before, &old[match]}, now, sink);
        damage_passes(before, next, match, render_target, sink);
        next = match + 1;
    }
    damage_passes(before, next, old_count, render_target, sink);
}

static uint64_t fingerprint(const Plan *plan, const RenderTarget *render_target, size_t cell)
{
    return render_target->cell_count > 0 ? plan->cells.items[render_target->first_cell + cell] : 0;
}

static void compare_cells(const Plan *before, const RenderTarget *old, const Plan *after,
                          const RenderTarget *now, DamageSink *sink)
{
    if (old->cell_count + now->cell_count == 0)
        return;
    size_t cell = 0;
    for (int32_t y = 0; y < now->size.height && sink->listening; y += CELL_SIZE) {
        for (int32_t x = 0; x < now->size.width; x += CELL_SIZE, cell++) {
            if (fingerprint(before, old, cell) != fingerprint(after, now, cell))
                damage_surface(sink, now->number, (Rect){x, y, x + 1, y + 1});
        }
    }
}

static const RenderTarget *find_render_target(const Plan *plan, const RenderTarget *like)
{
    for (size_t i = 0; i < plan->render_targets.count; i++) {
        const RenderTarget *render_target = &plan->render_targets.items[i];
        if (render_target->serial == like->serial && size_equal(render_target->size, like->size))
            return render_target;
    }
    return NULL;
}

static void damage_raw_hooks(const Plan *plan, DamageSink *sink)
{
    for (size_t i = 0; i < plan->raw_hooks.count; i++)
        damage_surface(sink, MAIN_TARGET, plan->raw_hooks.items[i].rect);
}

void dip_plan_report_changes(const Plan *before, const Plan *after, DamageSink *sink)
{
    for (size_t i = 0; i < after->render_targets.count && sink->listening; i++) {
        const RenderTarget *now = &after->render_targets.items[i];
        const RenderTarget *old = find_render_target(before, now);
        if (!old || (now->number == MAIN_TARGET && before->clear != after->clear)) {
            damage_surface(sink, now->number, rect_of_size(now->size));
            continue;
        }
        compare_passes(before, after, now->number, sink);
        compare_cells(before, old, after, now, sink);
    }
    damage_raw_hooks(before, sink);
    damage_raw_hooks(after, sink);
}

bool dip_plans_differ_by_panning(const Plan *before, const Plan *after)
{
    if (before->render_targets.count != 1 || after->render_targets.count != 1 ||
        !find_render_target(before, &after->render_targets.items[0]) ||
        before->clear != after->clear || before->passes.count != after->passes.count)
        return false;
    for (size_t i = 0; i < after->passes.count; i++) {
        Side old = {before, &before->passes.items[i]};
        Side now = {after, &after->passes.items[i]};
        if (old.pass->layer_view_count != now.pass->layer_view_count ||
            !passes_do_the_same(old, now))
            return false;
    }
    for (size_t i = 0; i < after->layer_views.count; i++) {
        LayerView moved = before->layer_views.items[i];
        moved.origin = after->layer_views.items[i].origin;
        moved.anchor = after->layer_views.items[i].anchor;
        if (!dip_layer_views_equal(&moved, &after->layer_views.items[i]))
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
        if (old->render_target != now->render_target || old->command_count != now->command_count)
            return true;
    }
    return false;
}
