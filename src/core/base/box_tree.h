/* A box tree is a bounding volume hierarchy over a sequence of items, stored as a plain array of
 * boxes. Each leaf bounds BOX_TREE_LEAF consecutive items, and each box above bounds a few
 * consecutive boxes of the level below. The leaves come first and the root last. The tree is
 * effective when items that are close in the sequence are close in space. record/cull.h walks it.
 */
#ifndef DIP_CORE_BASE_BOX_TREE_H
#define DIP_CORE_BASE_BOX_TREE_H

#include "core/base/geometry.h"

enum {
    BOX_TREE_LEAF = 8,
    BOX_TREE_BRANCH_SHIFT = 2,
    BOX_TREE_BRANCHES = 1 << BOX_TREE_BRANCH_SHIFT,
    MOST_BOX_TREE_LEVELS = 32
};

/* Gives the start of each level's boxes, and then the end of the root's. Returns the number of
 * levels. */
int dip_box_tree_levels(size_t item_count, size_t starts[MOST_BOX_TREE_LEVELS + 1]);
/* The number of boxes in the tree over this many items. */
size_t dip_box_tree_size(size_t item_count);
/* Fills in the levels above the leaves, which the caller has set. */
void dip_box_tree_build(Box *tree, size_t item_count);

/* Takes an item's box into its leaf. The items must be added in order, from zero. */
static inline void box_tree_add(Box *tree, size_t item, Box box)
{
    Box *leaf = &tree[item / BOX_TREE_LEAF];
    *leaf = item % BOX_TREE_LEAF == 0 ? box : box_union(*leaf, box);
}

#endif
