/* The members of a layer: a spatial index that also reports their damage.
 *
 * A member that has stood still for a few frames is *settled* in a grid. One that changes goes on a
 * plain list of *loose* members, which every query walks. So what stands still far away costs
 * nothing, and when everything moves there is no grid to keep up, only one linear pass. */
#ifndef DIP_CORE_SCENE_MEMBERS_H
#define DIP_CORE_SCENE_MEMBERS_H

#include "core/base/renderer.h"
#include "core/scene/damage.h"
#include "core/scene/placement.h"

typedef enum MemberState {
    MEMBER_ABSENT, /* Hidden, and so in no set. */
    MEMBER_LOOSE,
    MEMBER_SETTLED
} MemberState;

/* The first field of whatever lies on a layer. */
typedef struct Member {
    dip_point position;
    struct {
        float left, top, right, bottom;
    } extent; /* About the position. It holds everything that the member draws. */
    struct Member *next, **link;
    union {
        uint32_t cell;          /* While settled. */
        uint32_t changed_frame; /* While loose. */
    };
    uint16_t layer; /* A slot. */
    uint8_t state;
    uint8_t fringe; /* Pixels around the extent that it may draw on too. */
} Member;

enum {
    GRID_LEVELS = 16
};

/* All zero, it is empty. It must not move while it has members. */
typedef struct MemberSet {
    Member *loose, **loose_end;
    uint32_t loose_count;
    uint32_t changed_count; /* Loose members that have changed in this frame. */
    uint32_t frame;

    Member **buckets; /* Cells are hashed to these, so the world needs no bounds. */
    uint32_t bucket_count;
    uint32_t settled_count;
    struct {
        uint32_t count;
        double reach; /* No member at this level is wider or taller. */
    } levels[GRID_LEVELS];
} MemberSet;

/* Returns false to end the query. */
typedef bool (*MemberVisitor)(void *context, const Member *member);

/* Never fails: without memory for a larger grid, queries are only slower. */
void dip_members_add(const dip_renderer *renderer, MemberSet *set, Member *member);
void dip_members_remove(MemberSet *set, Member *member, DamageSink *sink);
void dip_members_loosen(MemberSet *set, Member *member);

/* Reports where the changed members now are, and settles the idle ones. */
void dip_members_end_frame(MemberSet *set, DamageSink *sink);

/* Visits, in no set order, the members that touch the area. False if the visitor ended it. */
bool dip_members_query(const MemberSet *set, const Area *area, MemberVisitor visit, void *context);

void dip_members_free(const dip_renderer *renderer, MemberSet *set);

static inline Box member_bounds(const Member *member)
{
    Box extent = {member->extent.left, member->extent.top, member->extent.right,
                  member->extent.bottom};
    return box_translate(extent, member->position.x, member->position.y);
}

static inline void member_set_extent(Member *member, Box extent)
{
    extent = box_pad(extent);
    member->extent.left = (float)extent.left;
    member->extent.top = (float)extent.top;
    member->extent.right = (float)extent.right;
    member->extent.bottom = (float)extent.bottom;
}

static inline bool member_has_changed(const MemberSet *set, const Member *member)
{
    return member->state == MEMBER_LOOSE && member->changed_frame == set->frame;
}

/* Call it before changing anything that a member's pixels depend on. However often that is in a
 * frame, the damage is where the member was last drawn and where it ends up. */
static inline void member_will_change(MemberSet *set, Member *member, DamageSink *sink)
{
    if (member->state == MEMBER_ABSENT || member_has_changed(set, member))
        return;
    if (sink->listening)
        damage_layer(sink, member->layer, member_bounds(member), member->fringe);
    if (member->state == MEMBER_SETTLED)
        dip_members_loosen(set, member);
    member->changed_frame = set->frame;
    set->changed_count++;
}

/* Call it before changing the extent of a member that reports the damage within it by itself. */
static inline void member_will_grow(MemberSet *set, Member *member)
{
    if (member->state != MEMBER_SETTLED)
        return;
    dip_members_loosen(set, member);
    member->changed_frame = set->frame - 1;
}

#endif
