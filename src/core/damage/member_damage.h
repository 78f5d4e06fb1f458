/* The damage of sprites and nodes.
 *
 * A member's first change in a frame reports where it was, and the end of the frame reports where
 * it is. However often it is set in between costs nothing more. */
#ifndef DIP_CORE_DAMAGE_MEMBER_DAMAGE_H
#define DIP_CORE_DAMAGE_MEMBER_DAMAGE_H

#include "core/base/compiler.h"
#include "core/damage/sink.h"
#include "core/scene/group.h"

/* Visits rectangles that hold every pixel that the member can draw on. They may overlap. */
void dip_member_visit_ink(const Resources *resources, const Member *member,
                          const LayerView *layer_view, InkVisitor visit, void *context);

/* Reports the member's bounds, or its ink where that is far less. */
void dip_damage_member(const dip_renderer *renderer, const Member *member);

/* Steps through the shown plan's views of what a member lies in. Start it zeroed. */
typedef struct ShownViews {
    uint32_t next;
    LayerView view;
} ShownViews;

/* Returns NULL at the end, or unless the sink is tracking. */
const LayerView *dip_next_shown_view(const dip_renderer *renderer, const Member *member,
                                     ShownViews *views);

/* Reports a box in which only this node has changed, in the coordinates that it lies in. */
void dip_damage_node_part(const dip_renderer *renderer, const Node *node, Box box, int32_t margin);

/* Brings the bounds of stale groups up to date. A composed group whose bounds change has changed
 * whole, since its picture is laid out by them. */
void dip_groups_settle(const dip_renderer *renderer);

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
    if (!member_is_shown(member))
        return;
    member_touch_parent(renderer->scene, member);
    if (member_has_changed(index, member))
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

/* Call this when a part of a node changes. Returns whether the caller should report the part: the
 * node is shown, and has not changed whole. */
static inline bool node_changes_in_part(const dip_renderer *renderer, const Node *node)
{
    if (!member_is_shown(&node->member))
        return false;
    member_touch_parent(renderer->scene, &node->member);
    return !member_has_changed(member_index(renderer->scene, &node->member), &node->member);
}

#endif
