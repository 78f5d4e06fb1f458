/* The hierarchy. A group is a node with a spatial index of its own, which holds its children in its
 * own units. Moving a group therefore touches none of them.
 *
 * A change inside a group makes it and its ancestors *stale*, and *active*. Their bounds are
 * brought up to date before anything reads them, and only active groups take part in the end of a
 * frame. So a group in which nothing happens costs a frame nothing. */
#ifndef DIP_CORE_SCENE_GROUP_H
#define DIP_CORE_SCENE_GROUP_H

#include "core/scene/scene.h"

/* Brings a layer's view to the coordinates that a member lies in, loosened by each group on the
 * way. Returns false if one of those is hidden, or shows nothing. */
bool dip_member_view(const Scene *scene, const Member *member, const LayerView *layer_view,
                     LayerView *view);

/* Enters a group from the view that it lies in, and takes in its node's colour and clip. */
bool dip_group_enter(const Group *group, const LayerView *outer, LayerView *inner);

/* The area is all that one layer view shows, in the coordinates that the member lies in. The
 * visitor must not change the spatial index. */
typedef void (*AreaVisitor)(void *context, const Member *member, const Area *area);

/* Visits the members of one kind that a layer view may show, within groups too. Of sprites, which
 * are many, it visits only those that are asleep. */
void dip_layer_visit(const Scene *scene, const LayerView *layer_view, MemberKind kind,
                     AreaVisitor visit, void *context);

/* Takes a group off the list of the active. */
void dip_group_deactivate(Group *group);

/* Works out what a stale group's content and margin now are. Its children must not be stale. */
void dip_group_measure(const Resources *resources, const Group *group, Box *content,
                       int32_t *margin);

/* A map from some coordinates to those of the layer: p is at matrix * p + offset. */
typedef struct Placement {
    Matrix matrix;
    dip_point offset;
} Placement;

/* Returns the map from a group's coordinates, or with NULL the identity. */
Placement dip_group_placement(const Scene *scene, const Group *group);

/* Returns a member's position on its layer, held within DIP_MAX_COORDINATE. */
dip_point dip_member_position(const Scene *scene, const Member *member);

static inline dip_point placement_apply(Placement placement, dip_point point)
{
    point = matrix_apply(placement.matrix, point);
    return (dip_point){point.x + placement.offset.x, point.y + placement.offset.y};
}

/* Returns the map that applies `inner` first. */
static inline Placement placement_nest(Placement outer, Placement inner)
{
    return (Placement){matrix_multiply(outer.matrix, inner.matrix),
                       placement_apply(outer, inner.offset)};
}

/* Returns the map from a node's content to its parent's coordinates. */
static inline Placement node_placement(const Node *node)
{
    return (Placement){node->matrix, node->member.position};
}

static inline dip_point placement_undo(Placement placement, dip_point point)
{
    return matrix_apply(matrix_invert(placement.matrix),
                        (dip_point){point.x - placement.offset.x, point.y - placement.offset.y});
}

/* Returns NULL for a member of another kind. */
static inline Group *member_as_group(const Member *member)
{
    return member->kind == MEMBERS_GROUPS ? ((const Node *)member)->content : NULL;
}

static inline GroupForm group_form(const Group *group)
{
    const GroupStyle *style = style_in(&group->style);
    bool is_composed =
        style->is_isolated || group->mask_count > 0 || group->node->member.opacity < 1;
    return (GroupForm){style, group->content, group->margin, is_composed,
                       is_composed && (style->reads_anywhere || group->holds & HOLDS_BACKDROP)};
}

static inline bool group_shows_backdrop(const Group *group)
{
    return group->holds & HOLDS_BACKDROP || style_in(&group->style)->backdrop_sigma > 0;
}

/* Returns the value of Member.container for the group's children. */
static inline uint32_t group_container(const Group *group)
{
    return DIP_MAX_LAYERS + id_slot(group->node->id.id);
}

#endif
