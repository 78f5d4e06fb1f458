/* Reports the bounds of members. */
#include "core/damage/member_damage.h"
#include "core/damage/layer_damage.h"

enum {
    /* In pixels. A smaller member damages its bounds unless it is a shape, which is dearer to draw.
     */
    LEAST_FOLLOWED_SIDE = 200
};

void dip_member_visit_ink(const Resources *resources, const Member *member,
                          const LayerView *layer_view, InkVisitor visit, void *context)
{
    Rect pixels = member_pixels(resources, member, layer_view);
    const Node *node = member->kind == MEMBERS_SPRITES ? NULL : (const Node *)member;
    if (!dip_ink_is_worth_finding(pixels, false) || (node && !node->kind->visit_ink)) {
        if (!rect_is_empty(pixels))
            visit(context, pixels);
    } else if (node) {
        node->kind->visit_ink(node, layer_view, pixels, visit, context);
    } else {
        InkQuery query = layer_view_ink_query(layer_view, member_matrix(member), member->position,
                                              pixels, visit, context);
        dip_ink_visit_box(&query, sprite_padded_box((const Sprite *)member));
    }
}

const LayerView *dip_next_shown_view(const dip_renderer *renderer, const Member *member,
                                     ShownViews *views)
{
    const DamageSink *sink = renderer->damage;
    uint32_t layer = member_root(renderer->scene, member)->container;
    while (damage_is_tracking(sink) && layer < sink->queues.count) {
        views->next = views->next ? sink->next_views.items[views->next - 1]
                                  : sink->queues.items[layer].first_view;
        if (!views->next)
            break;
        const LayerView *layer_view = &sink->shown->layer_views.items[views->next - 1];
        if (!member_has_parent(member))
            return layer_view;
        if (dip_member_view(renderer->scene, member, layer_view, &views->view))
            return &views->view;
    }
    return NULL;
}

/* A group that has changed reports all that is in it. */
static bool ancestor_has_changed(const Scene *scene, const Member *member)
{
    for (const Group *group = NULL; (group = member_parent(scene, member));) {
        member = &group->node->member;
        if (member_has_changed(member_index(scene, member), member))
            return true;
    }
    return false;
}

/* A member's ink depends on the view, and so does a group's reach. So those do not wait in a
 * refresh queue. */
static void damage_in_views(const dip_renderer *renderer, const Member *member)
{
    ShownViews views;
    views.next = 0;
    if (ancestor_has_changed(renderer->scene, member))
        return;
    for (const LayerView *view = NULL; (view = dip_next_shown_view(renderer, member, &views));)
        dip_damage_member_in_view(renderer, renderer->damage->shown, view, member);
}

void dip_damage_node_part(const dip_renderer *renderer, const Node *node, Box box, int32_t margin)
{
    DamageSink *sink = renderer->damage;
    if (!member_has_parent(&node->member)) {
        dip_damage_layer(sink, node->member.container, &(LayerDamage){box, node->clip, margin});
        return;
    }
    ShownViews views;
    views.next = 0;
    for (const LayerView *view = NULL;
         (view = dip_next_shown_view(renderer, &node->member, &views));)
        damage_in_view(
            sink, sink->shown, view,
            rect_intersect(layer_view_reach(view, box, margin), layer_view_clip(view, node->clip)));
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than DIP_MAX_GROUP_DEPTH. */
static void settle(const dip_renderer *renderer, Group *group)
{
    Scene *scene = renderer->scene;
    for (const Member *child = group->members.dynamic; child && group->holds >> MEMBERS_GROUPS & 1;
         child = child->next) {
        Group *inner = member_as_group(child);
        if (inner && inner->is_stale)
            settle(renderer, inner);
    }
    Box content;
    int32_t margin = 0;
    dip_group_measure(renderer->resources, group, &content, &margin);
    Node *node = group->node;
    bool has_changed = margin != group->margin || !box_holds(content, group->content) ||
                       !box_holds(group->content, content);
    if (has_changed && group_form(group).is_composed)
        member_will_change(renderer, &node->member);
    const GroupStyle *style = style_in(&group->style);
    group->content = content;
    group->margin = margin;
    group->version += group->is_edited;
    group->is_stale = group->is_edited = false;
    node->box = dip_group_box(style, content);
    node->margin = group_margin(style, margin);
    scene->group_margin = max_int(scene->group_margin, node->margin);
    member_measure(&node->member);
}

/* The ancestors of a stale group that is shown are stale too, so those are settled after it. */
void dip_groups_settle(const dip_renderer *renderer)
{
    for (Group *group = renderer->scene->active_groups; group; group = group->next_active) {
        if (group->is_stale)
            settle(renderer, group);
    }
}

static bool may_have_little_ink(const DamageSink *sink, const Member *member)
{
    if (!damage_is_tracking(sink) || member->container >= sink->queues.count)
        return false;
    if (member->kind == MEMBERS_SHAPES)
        return true;
    if (member->kind != MEMBERS_SPRITES && !((const Node *)member)->kind->visit_ink)
        return false;
    double side = max_real(member->extent.right - member->extent.left,
                           member->extent.bottom - member->extent.top);
    return side * side * sink->queues.items[member->container].area_scale >
           LEAST_FOLLOWED_SIDE * LEAST_FOLLOWED_SIDE;
}

void dip_damage_member(const dip_renderer *renderer, const Member *member)
{
    if (member_draws_nothing(member))
        return;
    if (member_has_parent(member) || member->kind == MEMBERS_GROUPS ||
        may_have_little_ink(renderer->damage, member))
        damage_in_views(renderer, member);
    else
        dip_damage_layer(renderer->damage, member->container,
                         &(LayerDamage){member_bounds(member), member_clip(member),
                                        member_margin(renderer->resources, member)});
}

static void damage_changed(const dip_renderer *renderer, const SpatialIndex *index)
{
    uint32_t left = index->changed_count;
    for (const Member *member = index->dynamic; left > 0 && damage_is_tracking(renderer->damage);
         member = member->next) {
        if (member_has_changed(index, member)) {
            dip_damage_member(renderer, member);
            left--;
        }
    }
}

void dip_damage_changed_members(const dip_renderer *renderer)
{
    const Scene *scene = renderer->scene;
    for (size_t i = 0; i < scene->layer_order.count && damage_is_tracking(renderer->damage); i++) {
        for (int kind = 0; kind < MEMBER_KINDS; kind++)
            damage_changed(renderer, &layer_in_order(scene, i)->members[kind]);
    }
    for (const Group *group = scene->active_groups; group && damage_is_tracking(renderer->damage);
         group = group->next_active)
        damage_changed(renderer, &group->members);
}
