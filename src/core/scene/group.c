/* Walks up and down the hierarchy. */
#include "core/scene/group.h"

void dip_group_touch(Scene *scene, Group *group)
{
    for (; group && !group->is_edited; group = member_parent(scene, &group->node->member)) {
        Member *member = &group->node->member;
        group->is_stale = group->is_edited = true;
        if (member->state == MEMBER_STATIC)
            dip_index_make_dynamic(member_index(scene, member), member);
        if (group->active_link)
            continue;
        group->next_active = scene->active_groups;
        group->active_link = &scene->active_groups;
        if (group->next_active)
            group->next_active->active_link = &group->next_active;
        scene->active_groups = group;
    }
}

void dip_group_deactivate(Group *group)
{
    if (!group->active_link)
        return;
    *group->active_link = group->next_active;
    if (group->next_active)
        group->next_active->active_link = group->active_link;
    group->active_link = NULL;
}

/* The margin only grows, which spares a walk over the children that stand still. */
void dip_group_measure(const Resources *resources, const Group *group, Box *content,
                       int32_t *margin)
{
    const SpatialIndex *index = &group->members;
    Box children = box_union(dip_tree_bounds(&index->still), dip_tree_bounds(&index->asleep));
    *margin = max_int(group->margin, ANTIALIASING_MARGIN);
    for (const Member *child = index->dynamic; child; child = child->next) {
        const Group *inner = member_as_group(child);
        if (member_has_size(child) && !(inner && style_in(&inner->style)->mask))
            children = box_union(children, member_bounds(child));
        *margin = max_int(*margin, member_margin(resources, child));
    }
    *content = dip_group_content(style_in(&group->style), children);
}

bool dip_group_enter(const Group *group, const LayerView *outer, LayerView *inner)
{
    const Node *node = group->node;
    const Member *member = &node->member;
    bool is_tracked = member == outer->followed || point_equal(member->position, outer->focus);
    const GroupStyle *style = style_in(&group->style);
    if ((style->mask && !member_has_parent(member)) ||
        !dip_view_enter(outer, node->matrix, member->position, is_tracked, inner))
        return false;
    inner->flags |= style->sorts_by_y ? DIP_LAYER_Y_SORT : 0;
    inner->clip = layer_view_clip(inner, node->clip);
    inner->tint = color_multiply(inner->tint, member->tint);
    inner->opacity *= member->opacity;
    return !rect_is_empty(inner->clip);
}

static bool enter_loosely(const Group *group, const LayerView *outer, LayerView *inner)
{
    GroupForm form = group_form(group);
    return member_is_shown(&group->node->member) && dip_group_enter(group, outer, inner) &&
           dip_view_loosen(inner, &form);
}

bool dip_member_view(const Scene *scene, const Member *member, const LayerView *layer_view,
                     LayerView *view)
{
    const Group *ancestors[DIP_MAX_GROUP_DEPTH];
    size_t count = 0;
    for (const Group *group = NULL; (group = member_parent(scene, member));
         member = &group->node->member)
        ancestors[count++] = group;
    *view = *layer_view;
    while (count-- > 0) {
        LayerView outer = *view;
        if (!enter_loosely(ancestors[count], &outer, view))
            return false;
    }
    return true;
}

typedef struct KindWalk {
    const Area *area;
    MemberKind kind;
    AreaVisitor visit;
    void *context;
} KindWalk;

static bool visit_of_kind(void *context, const Member *member)
{
    const KindWalk *walk = context;
    if (member->kind == walk->kind)
        walk->visit(walk->context, member, walk->area);
    return true;
}

static bool visit_inside(void *context, const Member *member);

/* The two indexes are the same in a group. */
static void walk_indexes(KindWalk walk, const LayerView *view, int32_t margin,
                         const SpatialIndex *members, const SpatialIndex *groups)
{
    Area area;
    if ((index_is_empty(members) && index_is_empty(groups)) ||
        !dip_layer_view_area(view, view->clip, NULL, &area))
        return;
    Area of_kind = area_grown(area, ANTIALIASING_MARGIN);
    Area of_groups = area_grown(area, margin);
    walk.area = &of_kind;
    if (walk.kind == MEMBERS_SPRITES)
        dip_index_query_asleep(members, &of_kind, visit_of_kind, &walk);
    else
        dip_index_query(members, &of_kind, visit_of_kind, &walk);
    dip_index_query(groups, &of_groups, visit_inside, &walk);
}

static bool visit_inside(void *context, const Member *member)
{
    const KindWalk *walk = context;
    const Group *group = member_as_group(member);
    LayerView view;
    if (group && group->holds >> walk->kind & 1 &&
        enter_loosely(group, walk->area->layer_view, &view))
        walk_indexes(*walk, &view, group->margin, &group->members, &group->members);
    return true;
}

void dip_layer_visit(const Scene *scene, const LayerView *layer_view, MemberKind kind,
                     AreaVisitor visit, void *context)
{
    static const SpatialIndex none;
    const Layer *layer = scene_layer(scene, id_slot(layer_view->layer.id));
    walk_indexes((KindWalk){NULL, kind, visit, context}, layer_view, scene->group_margin,
                 &layer->members[kind],
                 layer->holds >> kind & 1 ? &layer->members[MEMBERS_GROUPS] : &none);
}

Placement dip_group_placement(const Scene *scene, const Group *group)
{
    Placement whole = {.matrix = {1, 0, 0, 1}};
    for (; group; group = member_parent(scene, &group->node->member))
        whole = placement_nest(node_placement(group->node), whole);
    return whole;
}

dip_point dip_member_position(const Scene *scene, const Member *member)
{
    dip_point point =
        placement_apply(dip_group_placement(scene, member_parent(scene, member)), member->position);
    return (dip_point){clamp_real(point.x, -DIP_MAX_COORDINATE, DIP_MAX_COORDINATE),
                       clamp_real(point.y, -DIP_MAX_COORDINATE, DIP_MAX_COORDINATE)};
}
