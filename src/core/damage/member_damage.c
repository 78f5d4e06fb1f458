/* Reports the bounds of members. */
#include "core/damage/member_damage.h"

void dip_damage_member(DamageSink *sink, const Member *member)
{
    if (member_has_ink(member))
        dip_damage_node_ink(sink, (const Node *)member);
    else
        dip_damage_layer(
            sink, member->layer,
            &(LayerDamage){member_bounds(member), member_clip(member), kind_margin(member->kind)});
}

static void damage_changed(DamageSink *sink, const SpatialIndex *index)
{
    uint32_t left = index->changed_count;
    for (const Member *member = index->dynamic; left > 0 && damage_is_tracking(sink);
         member = member->next) {
        if (member_has_changed(index, member)) {
            dip_damage_member(sink, member);
            left--;
        }
    }
}

void dip_damage_changed_members(DamageSink *sink, const Scene *scene)
{
    for (size_t i = 0; i < scene->layer_order.count && damage_is_tracking(sink); i++) {
        for (int kind = 0; kind < MEMBER_KINDS; kind++)
            damage_changed(sink, &layer_in_order(scene, i)->members[kind]);
    }
}
