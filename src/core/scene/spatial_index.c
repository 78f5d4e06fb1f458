/* Moves members between the lists and the trees of a spatial index. */
#include "core/scene/spatial_index.h"

#include "core/base/memory.h"

enum {
    /* Something that is moved by a slower clock than the frames' should stay dynamic. */
    FRAMES_UNTIL_STATIC = 4,
    /* Entering and leaving the tree costs as much as many frames on the list. */
    FRAMES_UNTIL_STATIC_IF_RESTLESS = 32,
    MANY_RESTLESS = 1024,
    IDLE_SHARE = 16
};

static MemberTree *tree_of(SpatialIndex *index, const Member *member)
{
    return member->flags & MEMBER_IS_ASLEEP ? &index->asleep : &index->still;
}

/* Appends at the end, so that members changed in the order of their creation need no sorting. */
static void append_dynamic(SpatialIndex *index, Member *member)
{
    member_link_at(index->dynamic ? index->dynamic_end : &index->dynamic, member);
    index->dynamic_end = &member->next;
    index->dynamic_count++;
    member->state = MEMBER_DYNAMIC;
}

void dip_index_remove(SpatialIndex *index, Member *member)
{
    if (member->state == MEMBER_STATIC && member->leaf)
        dip_tree_remove(tree_of(index, member), member);
    else if (member->state != MEMBER_UNLISTED)
        member_unlink(member);
    if (member->state == MEMBER_DYNAMIC) {
        if (!member->next)
            index->dynamic_end = member->link;
        index->changed_count -= member_has_changed(index, member);
        index->dynamic_count--;
    }
    member->state = MEMBER_UNLISTED;
}

void dip_index_show(SpatialIndex *index, Member *member)
{
    dip_index_make_dynamic(index, member);
    index_mark_changed(index, member);
}

void dip_index_hide(SpatialIndex *index, Member *member)
{
    dip_index_remove(index, member);
    member_link_at(&index->hidden, member);
    member->state = MEMBER_HIDDEN;
}

void dip_index_make_dynamic(SpatialIndex *index, Member *member)
{
    if (member->state == MEMBER_STATIC)
        member->flags |=
            member->flags & MEMBER_WAS_DISTURBED ? MEMBER_IS_RESTLESS : MEMBER_WAS_DISTURBED;
    dip_index_remove(index, member);
    append_dynamic(index, member);
    member->changed_frame = index->frame - 1;
}

void dip_index_make_static(SpatialIndex *index, Member *member)
{
    dip_index_remove(index, member);
    member->state = MEMBER_STATIC;
    member->leaf = 0;
    if (member_has_size(member))
        dip_tree_add(tree_of(index, member), member);
    else
        member_link_at(&index->hidden, member);
}

static void make_idle_static(const dip_renderer *renderer, SpatialIndex *index)
{
    uint32_t restless_count = 0;
    index->frames_until_idle = FRAMES_UNTIL_STATIC;
    for (Member *member = index->dynamic, *next = NULL; member; member = next) {
        next = member->next;
        /* A tree could not skip it, and a group's mask must not widen the tree's bounds. */
        if (box_is_everywhere(member_bounds(member)))
            continue;
        bool is_restless = member->flags & MEMBER_IS_RESTLESS;
        uint32_t wait = is_restless ? FRAMES_UNTIL_STATIC_IF_RESTLESS : FRAMES_UNTIL_STATIC;
        uint32_t age = index->frame - member->changed_frame;
        if (age < wait) {
            restless_count += is_restless;
            if (wait - age < index->frames_until_idle)
                index->frames_until_idle = wait - age;
            continue;
        }
        if (is_restless)
            member->flags &= (uint8_t) ~(MEMBER_WAS_DISTURBED | MEMBER_IS_RESTLESS);
        if (!dip_tree_reserve(renderer, &index->still))
            return;
        dip_index_make_static(index, member);
    }
    /* The others can wait rather than have this walk pass over so many again soon. */
    if (restless_count > MANY_RESTLESS && restless_count > index->dynamic_count / 2)
        index->frames_until_idle = FRAMES_UNTIL_STATIC_IF_RESTLESS;
}

void dip_index_end_frame(const dip_renderer *renderer, SpatialIndex *index)
{
    index->frames_until_idle -= index->frames_until_idle > 0;
    /* Finding a few idle members among many would cost more than leaving them dynamic. */
    if (index->frames_until_idle == 0 &&
        index->dynamic_count - index->changed_count > index->dynamic_count / IDLE_SHARE)
        make_idle_static(renderer, index);
    index_forget_changes(index);
}

void dip_index_drain(SpatialIndex *index, void (*remove)(dip_renderer *renderer, Member *member),
                     dip_renderer *renderer)
{
    while (index->dynamic)
        remove(renderer, index->dynamic);
    while (index->hidden)
        remove(renderer, index->hidden);
    while (index->still.root)
        remove(renderer, dip_tree_any(&index->still));
    while (index->asleep.root)
        remove(renderer, dip_tree_any(&index->asleep));
}

bool dip_index_query(const SpatialIndex *index, const Area *area, MemberVisitor visit,
                     void *context)
{
    return dip_tree_query(&index->still, area, visit, context) &&
           dip_index_query_asleep(index, area, visit, context) &&
           dip_members_query(index->dynamic, area, visit, context);
}

bool dip_index_visit_all(const SpatialIndex *index, MemberVisitor visit, void *context)
{
    const Area all = {.bounds = {-INFINITY, -INFINITY, INFINITY, INFINITY}};
    return dip_index_query(index, &all, visit, context) &&
           dip_members_query(index->hidden, &all, visit, context);
}

bool dip_index_query_asleep(const SpatialIndex *index, const Area *area, MemberVisitor visit,
                            void *context)
{
    return dip_tree_query(&index->asleep, area, visit, context);
}

void dip_index_free(const dip_renderer *renderer, SpatialIndex *index)
{
    dip_free(renderer, index->still.nodes);
    dip_free(renderer, index->asleep.nodes);
}
