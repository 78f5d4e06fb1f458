/* Reports the bounds of members. */
#include "core/damage/member_damage.h"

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
        dip_ink_visit_box(&query, sprite_box((const Sprite *)member));
    }
}

/* A member's ink depends on the view, so it does not wait in a refresh queue. */
static void damage_ink(const dip_renderer *renderer, const Member *member)
{
    DamageSink *sink = renderer->damage;
    for (uint32_t view = sink->queues.items[member->layer].first_view;
         view && damage_is_tracking(sink); view = sink->next_views.items[view - 1]) {
        const LayerView *layer_view = &sink->shown->layer_views.items[view - 1];
        dip_member_visit_ink(renderer->resources, member, layer_view, dip_damage_ink,
                             &(InkDamage){sink, plan_pass(sink->shown, layer_view->pass)});
    }
}

static bool may_have_little_ink(const DamageSink *sink, const Member *member)
{
    if (!damage_is_tracking(sink) || member->layer >= sink->queues.count)
        return false;
    if (member->kind == MEMBERS_SHAPES)
        return true;
    if (member->kind != MEMBERS_SPRITES && !((const Node *)member)->kind->visit_ink)
        return false;
    double side = max_real(member->extent.right - member->extent.left,
                           member->extent.bottom - member->extent.top);
    return side * side * sink->queues.items[member->layer].area_scale >
           LEAST_FOLLOWED_SIDE * LEAST_FOLLOWED_SIDE;
}

void dip_damage_member(const dip_renderer *renderer, const Member *member)
{
    if (may_have_little_ink(renderer->damage, member))
        damage_ink(renderer, member);
    else
        dip_damage_layer(renderer->damage, member->layer,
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
}
