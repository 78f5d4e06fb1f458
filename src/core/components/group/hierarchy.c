/* The public functions that give members parents, and convert points between nodes. */
#include "core/components/node/node.h"
#include "core/components/sprite/sprite.h"

#include <diptych/group.h>

#define DEGREES_A_RADIAN 57.29577951308232

static bool find_height(void *context, const Member *member);

/* Returns how many groups lie one inside another, from this member down. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_GROUP_DEPTH. */
static int32_t height_of(const Member *member)
{
    const Group *group = member_as_group(member);
    int32_t below = 0;
    if (group && group->holds >> MEMBERS_GROUPS & 1)
        dip_index_visit_all(&group->members, find_height, &below);
    return group ? below + 1 : 0;
}

static bool find_height(void *context, const Member *member)
{
    int32_t *height = context;
    *height = max_int(*height, height_of(member));
    return true;
}

static bool check_parent(dip_renderer *renderer, const char *caller, const Member *member,
                         const Group *parent)
{
    for (const Group *above = parent; above;
         above = member_parent(renderer->scene, &above->node->member)) {
        if (&above->node->member == member) {
            dip_fail(renderer, DIP_ERROR_ARGUMENT,
                     "%s: the parent is the group itself, or lies inside it", caller);
            return false;
        }
    }
    return dip_check_nesting(renderer, caller, parent, height_of(member));
}

/* Returns the angle of a vector in degrees, with the same bits on every platform. Newton's method
 * starts from the nearest eighth of a turn, and gains three times the digits in each step. */
static double angle_of(dip_point vector)
{
    double length = sqrt(vector.x * vector.x + vector.y * vector.y);
    double degrees = 0;
    if (fabs(vector.y) > fabs(vector.x))
        degrees = vector.y > 0 ? 90 : -90;
    else if (vector.x < 0)
        degrees = vector.y >= 0 ? 180 : -180;
    for (int i = 0; i < 4 && length > 0; i++) {
        dip_point unit = dip_direction(degrees);
        degrees += (unit.x * vector.y - unit.y * vector.x) / length * DEGREES_A_RADIAN;
    }
    return degrees;
}

typedef struct LocalValues {
    dip_point position;
    dip_vec2 scale;
    float rotation_degrees;
} LocalValues;

/* Gives the values that keep a member where it is, under another parent. The x axis is kept, and so
 * are the area and the sign of the x scale. */
static bool keep_place(dip_renderer *renderer, const char *caller, const Member *member,
                       const Group *parent, LocalValues *values)
{
    Placement from = dip_group_placement(renderer->scene, member_parent(renderer->scene, member));
    Placement to = dip_group_placement(renderer->scene, parent);
    if (matrix_determinant(to.matrix) == 0) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the parent is scaled to nothing", caller);
        return false;
    }
    *values = (LocalValues){placement_undo(to, placement_apply(from, member->position)),
                            member->scale, member->rotation_degrees};
    if (!matrix_equal(from.matrix, to.matrix)) {
        Matrix change = matrix_multiply(matrix_invert(to.matrix), from.matrix);
        dip_point axis =
            matrix_apply(change, (dip_point){member->direction.x, member->direction.y});
        double length = sqrt(axis.x * axis.x + axis.y * axis.y);
        double across = length > 0 ? matrix_determinant(change) / length : 0;
        if (!dip_check_pair(renderer, caller, "the scale", member->scale.x * length,
                            member->scale.y * across, DIP_MAX_FACTOR))
            return false;
        values->scale =
            (dip_vec2){(float)(member->scale.x * length), (float)(member->scale.y * across)};
        values->rotation_degrees = (float)angle_of(axis);
    }
    return dip_check_position(renderer, caller, "the position", values->position);
}

static dip_result set_parent(dip_renderer *renderer, const char *caller, Member *member,
                             dip_node parent, dip_keep keep)
{
    const Node *found =
        member && parent.id ? dip_node_find(renderer, caller, parent, dip_group_kind()) : NULL;
    const Group *group = found ? found->content : NULL;
    if (!member || (parent.id && !found) ||
        !dip_check_enum(renderer, caller, "keep", keep, DIP_KEEP_PLACE))
        return dip_failure(renderer);
    if (group == member_parent(renderer->scene, member))
        return DIP_OK;
    if (!dip_check_groupable(renderer, caller, member->kind))
        return dip_failure(renderer);
    LocalValues values = {member->position, member->scale, member->rotation_degrees};
    if (!check_parent(renderer, caller, member, group) ||
        (keep == DIP_KEEP_PLACE && !keep_place(renderer, caller, member, group, &values)))
        return dip_failure(renderer);
    member_will_move(renderer, member);
    dip_member_move_to(renderer, member,
                       group ? group_container(group)
                             : member_root(renderer->scene, member)->container);
    member_set_position(renderer, member, values.position);
    member_set_factors(renderer, member, &member->scale, values.scale);
    member_set_rotation(renderer, member, values.rotation_degrees);
    member_measure(member);
    member_has_moved(renderer, member);
    return DIP_OK;
}

dip_result dip_sprite_set_parent(dip_renderer *renderer, dip_sprite sprite, dip_node parent,
                                 dip_keep keep)
{
    return set_parent(renderer, __func__, (Member *)edit_sprite(renderer, __func__, sprite), parent,
                      keep);
}

dip_result dip_node_set_parent(dip_renderer *renderer, dip_node node, dip_node parent,
                               dip_keep keep)
{
    return set_parent(renderer, __func__, (Member *)dip_node_edit(renderer, __func__, node, NULL),
                      parent, keep);
}

/* Gives the map from a node's content to its layer, which for a zero id is the identity. */
static bool find_placement(dip_renderer *renderer, const char *caller, dip_node id,
                           Placement *placement)
{
    const Node *node = id.id ? dip_node_find(renderer, caller, id, NULL) : NULL;
    *placement = dip_group_placement(renderer->scene,
                                     node ? member_parent(renderer->scene, &node->member) : NULL);
    if (node)
        *placement = placement_nest(*placement, node_placement(node));
    return node || !id.id;
}

dip_result dip_node_convert(dip_renderer *renderer, dip_node from, dip_node to, dip_point *point)
{
    Placement source;
    Placement target;
    if (!renderer || !dip_check_pointer(renderer, __func__, "point", point) ||
        !dip_check_position(renderer, __func__, "the point", *point) ||
        !find_placement(renderer, __func__, from, &source) ||
        !find_placement(renderer, __func__, to, &target))
        return dip_failure(renderer);
    dip_point converted = placement_undo(target, placement_apply(source, *point));
    if (!isfinite(converted.x) || !isfinite(converted.y))
        return dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: `to` is scaled to nothing", __func__);
    *point = converted;
    return DIP_OK;
}
