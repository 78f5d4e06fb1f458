/* The members of a layer: a spatial index that also reports their damage.
 *
 * A member that has stood still for a few frames is *static* in a grid. One that changes goes on a
 * plain list of *dynamic* members, which every query walks. So what stands still far away costs
 * nothing, and when everything moves there is no grid to keep up, only one linear pass. */
#ifndef DIP_CORE_SCENE_SPATIAL_INDEX_H
#define DIP_CORE_SCENE_SPATIAL_INDEX_H

#include "core/base/renderer.h"
#include "core/damage/sink.h"
#include "core/scene/layer_view.h"

typedef enum MemberState {
    MEMBER_ABSENT, /* Hidden, and so in no set. */
    MEMBER_DYNAMIC,
    MEMBER_STATIC
} MemberState;

/* The first field of whatever lies on a layer. */
typedef struct Member {
    dip_point position;
    struct {
        float left, top, right, bottom;
    } extent; /* About the position. It holds everything that the member draws. */
    struct Member *next, **link;
    union {
        uint32_t cell;          /* While static. */
        uint32_t changed_frame; /* While dynamic. */
    };
    uint16_t layer; /* A slot. */
    uint8_t state;
    uint8_t margin; /* Pixels around the extent that it may draw on too. */
} Member;

enum {
    GRID_LEVELS = 16
};

/* All zero, it is empty. It must not move while it has members. */
typedef struct SpatialIndex {
    Member *dynamic, **dynamic_end;
    uint32_t dynamic_count;
    uint32_t changed_count; /* Loose members that have changed in this frame. */
    uint32_t frame;

    Member **buckets; /* Cells are hashed to these, so the world needs no bounds. */
    uint32_t bucket_count;
    uint32_t static_count;
    struct {
        uint32_t count;
        double reach; /* No member at this level is wider or taller. */
    } levels[GRID_LEVELS];
} SpatialIndex;

/* Returns false to end the query. */
typedef bool (*MemberVisitor)(void *context, const Member *member);

/* Never fails: without memory for a larger grid, queries are only slower. */
void dip_index_add(const dip_renderer *renderer, SpatialIndex *index, Member *member);
void dip_index_remove(SpatialIndex *index, Member *member, DamageSink *sink);
void dip_index_make_dynamic(SpatialIndex *index, Member *member);

/* Reports where the changed members now are, and settles the idle ones. */
void dip_index_end_frame(SpatialIndex *index, DamageSink *sink);

/* Visits, in no set order, the members that touch the area. False if the visitor ended it. */
bool dip_index_query(const SpatialIndex *index, const Area *area, MemberVisitor visit,
                     void *context);

void dip_index_free(const dip_renderer *renderer, SpatialIndex *index);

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

static inline bool member_has_changed(const SpatialIndex *index, const Member *member)
{
    return member->state == MEMBER_DYNAMIC && member->changed_frame == index->frame;
}

/* Call it before changing anything that a member's pixels depend on. However often that is in a
 * frame, the damage is where the member was last drawn and where it ends up. */
static inline void member_will_change(SpatialIndex *index, Member *member, DamageSink *sink)
{
    if (member->state == MEMBER_ABSENT || member_has_changed(index, member))
        return;
    if (sink->listening)
        damage_layer(sink, member->layer, member_bounds(member), member->margin);
    if (member->state == MEMBER_STATIC)
        dip_index_make_dynamic(index, member);
    member->changed_frame = index->frame;
    index->changed_count++;
}

/* Call it before changing the extent of a member that reports the damage within it by itself. */
static inline void member_will_grow(SpatialIndex *index, Member *member)
{
    if (member->state != MEMBER_STATIC)
        return;
    dip_index_make_dynamic(index, member);
    member->changed_frame = index->frame - 1;
}

#endif
