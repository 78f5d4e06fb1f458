/* Lays out and builds box trees. */
#include "core/base/box_tree.h"

int dip_box_tree_levels(size_t item_count, size_t starts[MOST_BOX_TREE_LEVELS + 1])
{
    int levels = 0;
    starts[0] = 0;
    for (size_t count = (item_count + BOX_TREE_LEAF - 1) / BOX_TREE_LEAF; count > 0; levels++) {
        starts[levels + 1] = starts[levels] + count;
        count = count > 1 ? (count + BOX_TREE_BRANCHES - 1) / BOX_TREE_BRANCHES : 0;
    }
    return levels;
}

size_t dip_box_tree_size(size_t item_count)
{
    size_t starts[MOST_BOX_TREE_LEVELS + 1];
    return starts[dip_box_tree_levels(item_count, starts)];
}

void dip_box_tree_build(Box *tree, size_t item_count)
{
    size_t starts[MOST_BOX_TREE_LEVELS + 1];
    int levels = dip_box_tree_levels(item_count, starts);
    for (int level = 1; level < levels; level++) {
        const Box *children = &tree[starts[level - 1]];
        for (size_t i = 0; i < starts[level] - starts[level - 1]; i++) {
            Box *parent = &tree[starts[level] + i / BOX_TREE_BRANCHES];
            *parent = i % BOX_TREE_BRANCHES == 0 ? children[i] : box_union(*parent, children[i]);
        }
    }
}
