/* Compares a frame's plan with the last one's. This is how a change to a camera, a view, a layer or
 * the script is noticed: none of their setters has anything to remember. */
#include "core/render/plan.h"

typedef struct Side {
    const Plan *plan;
    const Pass *pass;
} Side;

static bool commands_equal(const Command *a, const Command *b)
{
    return a->kind == b->kind && a->color == b->color && a->blend == b->blend &&
           tags_equal(&a->draw.predicate, &b->draw.predicate) &&
           dip_frusta_equal(&a->draw.frustum, &b->draw.frustum) && a->draw.order == b->draw.order &&
           a->draw.retaggings == b->draw.retaggings;
}

static bool passes_do_the_same(Side before, Side after)
{
    if (!rect_equal(before.pass->viewport, after.pass->viewport) ||
        before.pass->command_count != after.pass->command_count)
        return false;
    for (size_t i = 0; i < after.pass->command_count; i++) {
        if (!commands_equal(&before.plan->commands.items[before.pass->first_command + i],
                            &after.plan->commands.items[after.pass->first_command + i]))
            return false;
    }
    return true;
}

/* Both comparisons below pair each new item with the next old one of the same identity. The pairs
 * keep their order, so only the items left over and the pairs that differ are damage. */

static void compare_placements(Side before, Side after, DamageSink *sink)
{
    const Placement *old = pass_placements(before.plan, before.pass);
    const Placement *now = pass_placements(after.plan, after.pass);
    size_t old_count = before.pass->placement_count;
    size_t next = 0;
    for (size_t i = 0; i < after.pass->placement_count; i++) {
        size_t match = next;
        while (match < old_count && old[match].layer.id != now[i].layer.id)
            match++;
        if (match == old_count || !dip_placements_equal(&old[match], &now[i])) {
            damage_surface(sink, now[i].clip);
            continue;
        }
        for (; next < match; next++)
            damage_surface(sink, old[next].clip);
        next++;
    }
    for (; next < old_count; next++)
        damage_surface(sink, old[next].clip);
}

void dip_plan_report_changes(const Plan *before, const Plan *after, dip_size surface,
                             DamageSink *sink)
{
    if (before->clear != after->clear)
        damage_surface(sink, rect_of_size(surface));

    const Pass *old = before->passes.items;
    size_t next = 0;
    for (size_t i = 0; i < after->passes.count && sink->listening; i++) {
        Side now = {after, &after->passes.items[i]};
        size_t match = next;
        while (match < before->passes.count && old[match].view.id != now.pass->view.id)
            match++;
        if (match == before->passes.count ||
            !passes_do_the_same((Side){before, &old[match]}, now)) {
            damage_surface(sink, now.pass->viewport);
            continue;
        }
        compare_placements((Side){before, &old[match]}, now, sink);
        for (; next < match; next++)
            damage_surface(sink, old[next].viewport);
        next++;
    }
    for (; next < before->passes.count; next++)
        damage_surface(sink, old[next].viewport);
}
