/* The damage of sprites and nodes.
 *
 * A member's first change in a frame reports where it was, and the end of the frame reports where
 * it is. However often it is set in between costs nothing more. */
#ifndef DIP_CORE_DAMAGE_MEMBER_DAMAGE_H
#define DIP_CORE_DAMAGE_MEMBER_DAMAGE_H

#include "core/base/compiler.h"
#include "core/damage/sink.h"

/* Visits rectangles that hold every pixel that the member can draw on. They may overlap. */
void dip_member_visit_ink(const Resources *resources, const Member *member,
                          const LayerView *layer_view, InkVisitor visit, void *context);

/* Reports the member's bounds, or its ink where that is far less. */
void dip_damage_member(const dip_renderer *renderer, const Member *member);

/* Reports where each member that has changed in this frame now is. */
void dip_damage_changed_members(const dip_renderer *renderer);

/* Notes that the quads of the member's page are no longer those of earlier frames. */
static ALWAYS_INLINE void member_mark_page(const dip_renderer *renderer, const Member *member)
{
    renderer->scene->page_marks.items[member->page].changed_frame = renderer->scene->frame;
}

/* Call this before changing anything that a member's pixels depend on. */
static ALWAYS_INLINE void member_will_change(const dip_renderer *renderer, Member *member)
{
    SpatialIndex *index = member_index(renderer->scene, member);
    if (!member_is_shown(member) || member_has_changed(index, member))
        return;
    if (damage_is_tracking(renderer->damage))
        dip_damage_member(renderer, member);
    index_mark_changed(index, member);
    member_mark_page(renderer, member);
}

/* Call this instead before changing whether a member is drawn, in what order, or in what batch. */
static inline void member_will_reorder(const dip_renderer *renderer, Member *member)
{
    member_will_change(renderer, member);
    renderer->scene->page_marks.items[member->page] = (PageMarks){renderer->scene->frame, true};
}

/* Whether a node should report a change to part of it: it is shown, and has not changed whole. */
static inline bool node_reports_parts(const dip_renderer *renderer, const Node *node)
{
    return member_is_shown(&node->member) &&
           !member_has_changed(member_index(renderer->scene, &node->member), &node->member);
}

/* Reports a box of the node's layer, in which only this node has changed. */
static inline void damage_node_part(DamageSink *sink, const Node *node, Box box)
{
    dip_damage_layer(sink, node->member.layer,
                     &(LayerDamage){box, node->clip, kind_margin(node->member.kind)});
}

#endif
