/* A tree of members that stand still, for finding those that touch an area.
 *
 * It is a binary radix tree over each member's top left corner and size. A branch divides its
 * members at the highest bit in which they differ, and a leaf holds a few. The tree is therefore
 * fine where members are dense, skips empty space, and needs no unit, no bounds and no balancing.
 * Every node has the bounds of its members, and a query reads only those, so the keys need not be
 * exact. */
#ifndef DIP_CORE_SCENE_MEMBER_TREE_H
#define DIP_CORE_SCENE_MEMBER_TREE_H

#include "core/scene/member.h"

/* A zeroed tree is empty. Nodes are numbered from one, and zero means none. */
typedef struct MemberTree {
    struct TreeNode *nodes;
    uint32_t root;
    uint32_t member_count;
    uint32_t used, capacity;
    uint32_t first_free;
} MemberTree;

/* Makes room for one more member. Without memory it returns false, and reports nothing. */
bool dip_tree_reserve(const dip_renderer *renderer, MemberTree *tree);
/* Adds a member that is on no list. Its bounds must not change until it is removed. */
void dip_tree_add(MemberTree *tree, Member *member);
void dip_tree_remove(MemberTree *tree, Member *member);

/* Returns the smallest box that holds every member, or NO_BOX. */
Box dip_tree_bounds(const MemberTree *tree);

/* Returns any one of the members, or NULL. */
Member *dip_tree_any(const MemberTree *tree);

/* These visit the members that touch the area, and return false if the visitor stopped. */
bool dip_tree_query(const MemberTree *tree, const Area *area, MemberVisitor visit, void *context);
bool dip_members_query(const Member *list, const Area *area, MemberVisitor visit, void *context);

static inline void member_link_at(Member **link, Member *member)
{
    member->next = *link;
    member->link = link;
    if (member->next)
        member->next->link = &member->next;
    *link = member;
}

static inline void member_unlink(Member *member)
{
    *member->link = member->next;
    if (member->next)
        member->next->link = member->link;
}

#endif
