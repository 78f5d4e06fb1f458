/* The spatial index: finds the members of one kind, on one layer, that touch an area.
 *
 * A member that has stood still for a few frames is *static*, in a tree. One that changes goes on a
 * plain list of *dynamic* members, which every query walks. So what stands still far away costs
 * nothing, and when everything moves there is no tree to keep up, only one linear pass. */
#ifndef DIP_CORE_SCENE_SPATIAL_INDEX_H
#define DIP_CORE_SCENE_SPATIAL_INDEX_H

#include "core/scene/member_tree.h"

/* A zeroed index is empty. It must not move while it has members. */
typedef struct SpatialIndex {
    Member *dynamic, **dynamic_end;
    uint32_t dynamic_count;
    uint32_t changed_count; /* Dynamic members that have changed in this frame. */
    uint32_t frame;
    uint32_t frames_until_idle; /* The wait until the next search for idle members. */
    MemberTree still, asleep;   /* The static members, without and with MEMBER_IS_ASLEEP. */
    Member *hidden; /* No query walks these: hidden members, and static ones that have no size. */
} SpatialIndex;

/* These move a member to the dynamic list as changed, to the hidden list, and off every list. */
void dip_index_show(SpatialIndex *index, Member *member);
void dip_index_hide(SpatialIndex *index, Member *member);
void dip_index_remove(SpatialIndex *index, Member *member);

/* Moves a member to the dynamic list, as unchanged. */
void dip_index_make_dynamic(SpatialIndex *index, Member *member);
/* Moves a member to its tree, which needs dip_tree_reserve() first. */
void dip_index_make_static(SpatialIndex *index, Member *member);

/* Makes the idle members static, and forgets which have changed. It cannot fail: without memory for
 * a larger tree, queries are only slower. */
void dip_index_end_frame(const dip_renderer *renderer, SpatialIndex *index);

/* Does that, but leaves every member on its list. */
static inline void index_forget_changes(SpatialIndex *index)
{
    index->changed_count = 0;
    index->frame++;
}

/* Visits, in no set order, the members that touch the area. Returns false if the visitor
 * stopped. */
bool dip_index_query(const SpatialIndex *index, const Area *area, MemberVisitor visit,
                     void *context);

/* Does the same for only the members that are asleep. */
bool dip_index_query_asleep(const SpatialIndex *index, const Area *area, MemberVisitor visit,
                            void *context);

/* Visits every member, hidden ones too. */
bool dip_index_visit_all(const SpatialIndex *index, MemberVisitor visit, void *context);

/* Hands every member, hidden ones too, to a function that must remove it. */
void dip_index_drain(SpatialIndex *index, void (*remove)(dip_renderer *renderer, Member *member),
                     dip_renderer *renderer);

void dip_index_free(const dip_renderer *renderer, SpatialIndex *index);

/* Whether no query can find anything. */
static inline bool index_is_empty(const SpatialIndex *index)
{
    return !index->dynamic && !index->still.root && !index->asleep.root;
}

static inline bool member_has_changed(const SpatialIndex *index, const Member *member)
{
    return member->state == MEMBER_DYNAMIC && member->changed_frame == index->frame;
}

/* Marks a member that is shown and has not changed yet. Call it before its bounds change. */
static inline void index_mark_changed(SpatialIndex *index, Member *member)
{
    if (member->state == MEMBER_STATIC)
        dip_index_make_dynamic(index, member);
    member->changed_frame = index->frame;
    index->changed_count++;
}

#endif
