/* Keeps particles where they are on the layer while their emitter, or a group around it, moves.
 *
 * An emitter in a group is indexed, drawn and damaged in the group's coordinates, like any child.
 * So when the group moves, the particles of one that is not attached move the other way in it. */
#include "core/components/particles/emitter.h"

/* Groups that together scale by less or more than this count as scaled to nothing. With the limit
 * on places, that keeps a particle's numbers and an emitter's bounds within a float. */
#define LEAST_PARENT_SCALE 1e-12
#define MOST_PARENT_SCALE 1e12
#define FARTHEST_PLACE 1e28

static double within_reach(double coordinate)
{
    return clamp_real(coordinate, -FARTHEST_PLACE, FARTHEST_PLACE);
}

Box dip_emitter_box_in_parent(const Emitter *emitter, Box box)
{
    const Member *member = &emitter->node->member;
    const Placement *parent = &emitter->parent;
    if (emitter->desc.attached)
        return node_box_on_layer(emitter->node, box);
    if (!member_has_parent(member))
        return box;
    if (matrix_determinant(parent->matrix) == 0)
        return box_translate((Box){0}, member->position.x, member->position.y);
    box = matrix_apply_box(matrix_invert(parent->matrix),
                           box_translate(box, -parent->offset.x, -parent->offset.y));
    return (Box){within_reach(box.left), within_reach(box.top), within_reach(box.right),
                 within_reach(box.bottom)};
}

static Placement parent_placement(const Scene *scene, const Member *member)
{
    Placement placement = dip_group_placement(scene, member_parent(scene, member));
    Matrix m = placement.matrix;
    double size = fabs(m.xx) + fabs(m.xy) + fabs(m.yx) + fabs(m.yy);
    if (size > MOST_PARENT_SCALE || fabs(matrix_determinant(m)) <= size * LEAST_PARENT_SCALE)
        placement.matrix = (Matrix){0};
    placement.offset =
        (dip_point){within_reach(placement.offset.x), within_reach(placement.offset.y)};
    return placement;
}

/* Lists the emitters that are the member, or are anywhere inside it. They are changed only after
 * this walk, since that moves them within the indexes. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_GROUP_DEPTH. */
static bool list_moving(void *context, const Member *member)
{
    Emitter **first = context;
    const Group *group = member_as_group(member);
    if (group && group->holds >> MEMBERS_EMITTERS & 1) {
        dip_index_visit_all(&group->members, list_moving, first);
    } else if (member->kind == MEMBERS_EMITTERS) {
        Emitter *emitter = ((const Node *)member)->content;
        emitter->next_moving = *first;
        *first = emitter;
    }
    return true;
}

/* Whether the emitter has bounds on the layer: those of its particles, or of those to come. */
static bool has_bounds_on_layer(const Emitter *emitter)
{
    return !emitter->desc.attached && emitter->bounds.left <= emitter->bounds.right;
}

/* A sleeping emitter's particles since the last frame start from its new place. */
void dip_emitters_will_move(dip_renderer *renderer, Node *node)
{
    Emitter *emitter = NULL;
    list_moving(&emitter, &node->member);
    for (; emitter; emitter = emitter->next_moving) {
        if (emitter->is_asleep && (has_bounds_on_layer(emitter) || passes_on_velocity(emitter)))
            dip_emitter_wake(renderer, emitter, last_frame_time(renderer));
        if (has_bounds_on_layer(emitter))
            member_will_change(renderer, &emitter->node->member);
    }
}

void dip_emitters_have_moved(dip_renderer *renderer, Node *node)
{
    Emitter *emitter = NULL;
    list_moving(&emitter, &node->member);
    for (; emitter; emitter = emitter->next_moving) {
        emitter->parent = parent_placement(renderer->scene, &emitter->node->member);
        if (has_bounds_on_layer(emitter))
            member_measure(&emitter->node->member);
    }
}
