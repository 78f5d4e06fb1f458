/* Reports the bounds of members. */
#include "core/damage/member_damage.h"

void dip_damage_member(const dip_renderer *renderer, const Member *member)
{
    if (member_has_ink(member))
        dip_damage_node_ink(renderer, (const Node *)member);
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
