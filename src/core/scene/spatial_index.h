/* The spatial index: finds the members of one kind, on one layer, that touch an area.
 *
 * A member that has stood still for a few frames is *static*, in a grid. One that changes goes on a
 * plain list of *dynamic* members, which every query walks. So what stands still far away costs
 * nothing, and when everything moves there is no grid to keep up, only one linear pass. The grid's
 * cells follow the size of the members, so the world may be measured in any unit. */
#ifndef DIP_CORE_SCENE_SPATIAL_INDEX_H
#define DIP_CORE_SCENE_SPATIAL_INDEX_H

#include "core/scene/member.h"

enum {
    GRID_LEVELS = 16
};

/* A zeroed index is empty. It must not move while it has members. */
typedef struct SpatialIndex {
    Member *dynamic, **dynamic_end;
    uint32_t dynamic_count;
    uint32_t changed_count; /* Dynamic members that have changed in this frame. */
    uint32_t frame;
    Member *hidden; /* No query walks these: hidden members, and static ones that have no size. */

    Member **buckets; /* Cells are hashed to these, so the world needs no bounds. */
    uint32_t bucket_count;
    uint32_t static_count; /* The members in the grid. */
    int32_t cell_exponent; /* The smallest cells are two to this power wide. */
    int64_t exponent_sum;  /* The sum of the binary exponents of the sizes of those members. */
    struct {
        uint32_t count;
        double reach; /* No member at this level is wider or taller. */
    } levels[GRID_LEVELS];
} SpatialIndex;

/* These move a member to the dynamic list as changed, to the hidden list, and off every list. None
 * can fail: without memory for a larger grid, queries are only slower. */
void dip_index_show(const dip_renderer *renderer, SpatialIndex *index, Member *member);
void dip_index_hide(SpatialIndex *index, Member *member);
void dip_index_remove(SpatialIndex *index, Member *member);

/* Moves a static member to the dynamic list. */
void dip_index_make_dynamic(SpatialIndex *index, Member *member);

/* Makes the idle members static, and forgets which have changed. */
void dip_index_end_frame(SpatialIndex *index);

/* Visits, in no set order, the members that touch the area. Returns false if the visitor
 * stopped. */
bool dip_index_query(const SpatialIndex *index, const Area *area, MemberVisitor visit,
                     void *context);

/* Hands every member, hidden ones too, to a function that must remove it. */
void dip_index_drain(SpatialIndex *index, void (*remove)(dip_renderer *renderer, Member *member),
                     dip_renderer *renderer);

void dip_index_free(const dip_renderer *renderer, SpatialIndex *index);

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

/* Call this before growing the extent of a member that reports the damage within it by itself. */
static inline void member_will_grow(SpatialIndex *index, Member *member)
{
    if (member->state != MEMBER_STATIC)
        return;
    dip_index_make_dynamic(index, member);
    member->changed_frame = index->frame - 1;
}

#endif
