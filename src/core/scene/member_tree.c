/* Adds members to a radix tree, removes them, and walks it. */
#include "core/scene/member_tree.h"

#include "core/base/compiler.h"
#include "core/base/memory.h"

#include <string.h>

enum {
    LEAVES_ABREAST = 16,
    LEAF_SIZE = 24, /* A leaf holds more only if their keys are all equal. */
    KEY_WORDS = 3,
    /* One addition can split a leaf and then start a branch, and each takes two nodes. */
    NODES_AN_ADDITION = 4,
    MOST_DEPTH = 64 * KEY_WORDS + 1
};

/* Keys are in fixed point. They reach past the largest coordinate, and their step is less than a
 * pixel at the largest zoom. */
#define KEY_STEPS_A_UNIT 0x1p22
#define LARGEST_KEY 0x1.fp62

/* A member's left, top and size. The size is rounded down to a power of two, so large members part
 * from small ones where the tree's cells are about as large as they are. */
typedef struct TreeKey {
    uint64_t words[KEY_WORDS];
} TreeKey;

/* One bit of a key: four times its place in the word, plus the word's number from one. Zero is
 * below every bit. */
typedef uint8_t KeyBit;

typedef struct TreeNode {
    Box bounds;  /* The smallest box that holds every member. */
    TreeKey key; /* Every member's key equals this one above `bit`. */
    union {
        uint32_t children[2]; /* A branch's children, by the value of `bit`. */
        Member *members;
    };
    uint32_t parent; /* In a free node, this is the next free one. */
    uint32_t count;  /* A leaf's members. It is zero in a branch and in a free node. */
    KeyBit bit;
} TreeNode;

static uint64_t to_fixed_point(double value)
{
    return (uint64_t)(int64_t)clamp_real(value * KEY_STEPS_A_UNIT, -LARGEST_KEY, LARGEST_KEY);
}

static TreeKey key_of(Box bounds)
{
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t size =
        to_fixed_point(max_real(bounds.right - bounds.left, bounds.bottom - bounds.top));
    return (TreeKey){{to_fixed_point(bounds.left) ^ sign, to_fixed_point(bounds.top) ^ sign,
                      UINT64_C(1) << highest_bit(size | 1)}};
}

static ALWAYS_INLINE KeyBit highest_difference(const TreeKey *a, const TreeKey *b)
{
    uint64_t top = a->words[1] ^ b->words[1];
    uint64_t size = a->words[2] ^ b->words[2];
    uint64_t any = (a->words[0] ^ b->words[0]) | top | size;
    if (!any)
        return 0;
    int place = highest_bit(any);
    return (KeyBit)(4 * place + 1 + (int)((top | size) >> place) + (int)(size >> place));
}

static uint32_t side_of(const TreeKey *key, KeyBit bit)
{
    return key->words[bit % 4 - 1] >> bit / 4 & 1;
}

bool dip_tree_reserve(const dip_renderer *renderer, MemberTree *tree)
{
    if (tree->used + NODES_AN_ADDITION < tree->capacity)
        return true;
    uint32_t capacity = tree->capacity + tree->capacity / 2 + NODES_AN_ADDITION + 2;
    TreeNode *nodes = dip_reallocate(renderer, tree->nodes, capacity * sizeof *nodes);
    if (!nodes)
        return false;
    for (uint32_t i = 1; i <= tree->used; i++) {
        if (nodes[i].count > 0)
            nodes[i].members->link = &nodes[i].members;
    }
    tree->nodes = nodes;
    tree->capacity = capacity;
    return true;
}

static uint32_t new_node(MemberTree *tree, uint32_t parent)
{
    uint32_t number = tree->first_free ? tree->first_free : ++tree->used;
    if (tree->first_free)
        tree->first_free = tree->nodes[number].parent;
    tree->nodes[number] = (TreeNode){.bounds = NO_BOX, .members = NULL, .parent = parent};
    return number;
}

static void free_node(MemberTree *tree, uint32_t number)
{
    tree->nodes[number].parent = tree->first_free;
    tree->first_free = number;
}

/* Hangs a node where another is now. */
static void replace_node(MemberTree *tree, uint32_t old, uint32_t number)
{
    uint32_t parent = tree->nodes[old].parent;
    tree->nodes[number].parent = parent;
    if (parent)
        tree->nodes[parent].children[tree->nodes[parent].children[1] == old] = number;
    else
        tree->root = number;
}

/* Returns the branch above the node that takes the place of the leaf's parent, or zero. */
static uint32_t remove_empty_leaf(MemberTree *tree, uint32_t leaf)
{
    uint32_t parent = tree->nodes[leaf].parent;
    free_node(tree, leaf);
    if (!parent) {
        tree->root = 0;
        return 0;
    }
    const uint32_t *children = tree->nodes[parent].children;
    uint32_t sibling = children[children[0] == leaf];
    replace_node(tree, parent, sibling);
    free_node(tree, parent);
    return tree->nodes[sibling].parent;
}

static void add_to_leaf(MemberTree *tree, uint32_t number, Member *member, const TreeKey *key)
{
    TreeNode *leaf = &tree->nodes[number];
    if (leaf->count++ == 0)
        leaf->key = *key;
    leaf->bit = (KeyBit)max_int(leaf->bit, highest_difference(key, &leaf->key));
    leaf->bounds = box_union(leaf->bounds, member_bounds(member));
    member->leaf = number;
    member_link_at(&leaf->members, member);
}

/* Returns the node that takes the leaf's place. That is a leaf again if all that were on one side
 * have since been removed. */
static uint32_t split_leaf(MemberTree *tree, uint32_t number)
{
    uint32_t halves[2] = {new_node(tree, number), new_node(tree, number)};
    TreeNode *node = &tree->nodes[number];
    for (Member *member = node->members, *next = NULL; member; member = next) {
        next = member->next;
        TreeKey key = key_of(member_bounds(member));
        add_to_leaf(tree, halves[side_of(&key, node->bit)], member, &key);
    }
    node->count = 0;
    node->children[0] = halves[0];
    node->children[1] = halves[1];
    for (int side = 0; side < 2; side++) {
        if (tree->nodes[halves[side]].count == 0) {
            remove_empty_leaf(tree, halves[side]);
            return halves[!side];
        }
    }
    return number;
}

/* Starts a branch above a node, for a key that differs from all of its members' at this bit.
 * Returns the empty leaf on the other side. */
static uint32_t branch_off(MemberTree *tree, uint32_t number, Box bounds, const TreeKey *key,
                           KeyBit bit)
{
    uint32_t branch = new_node(tree, 0);
    uint32_t leaf = new_node(tree, branch);
    replace_node(tree, number, branch);
    tree->nodes[number].parent = branch;
    TreeNode *node = &tree->nodes[branch];
    node->bounds = box_union(tree->nodes[number].bounds, bounds);
    node->key = *key;
    node->bit = bit;
    node->children[side_of(key, bit)] = leaf;
    node->children[!side_of(key, bit)] = number;
    return leaf;
}

void dip_tree_add(MemberTree *tree, Member *member)
{
    Box bounds = member_bounds(member);
    TreeKey key = key_of(bounds);
    if (!tree->root)
        tree->root = new_node(tree, 0);
    uint32_t number = tree->root;
    for (;;) {
        TreeNode *node = &tree->nodes[number];
        if (node->count < LEAF_SIZE && (node->count > 0 || node->bit == 0))
            break;
        KeyBit bit = highest_difference(&key, &node->key);
        if (bit > node->bit) {
            number = branch_off(tree, number, bounds, &key, bit);
        } else if (node->count == 0) {
            node->bounds = box_union(node->bounds, bounds);
            number = node->children[side_of(&key, node->bit)];
        } else if (node->bit > 0) {
            number = split_leaf(tree, number);
        } else {
            break;
        }
    }
    add_to_leaf(tree, number, member, &key);
    tree->member_count++;
}

static Box measure_node(const MemberTree *tree, const TreeNode *node)
{
    if (node->count == 0)
        return box_union(tree->nodes[node->children[0]].bounds,
                         tree->nodes[node->children[1]].bounds);
    Box bounds = NO_BOX;
    for (const Member *member = node->members; member; member = member->next)
        bounds = box_union(bounds, member_bounds(member));
    return bounds;
}

static bool reaches_edge(Box inner, Box outer)
{
    return inner.left <= outer.left || inner.top <= outer.top || inner.right >= outer.right ||
           inner.bottom >= outer.bottom;
}

/* The bounds stay exact, since a composed group's picture is laid out from them. */
void dip_tree_remove(MemberTree *tree, Member *member)
{
    Box gone = member_bounds(member);
    uint32_t number = member->leaf;
    member_unlink(member);
    tree->member_count--;
    if (--tree->nodes[number].count == 0)
        number = remove_empty_leaf(tree, number);
    while (number && reaches_edge(gone, tree->nodes[number].bounds)) {
        TreeNode *node = &tree->nodes[number];
        node->bounds = measure_node(tree, node);
        number = node->parent;
    }
}

Box dip_tree_bounds(const MemberTree *tree)
{
    return tree->root ? tree->nodes[tree->root].bounds : NO_BOX;
}

Member *dip_tree_any(const MemberTree *tree)
{
    if (!tree->root)
        return NULL;
    const TreeNode *node = &tree->nodes[tree->root];
    while (node->count == 0)
        node = &tree->nodes[node->children[0]];
    return node->members;
}

bool dip_members_query(const Member *list, const Area *area, MemberVisitor visit, void *context)
{
    uint64_t visits = 0;
    for (; list; list = list->next) {
        visits++;
        if (area_touches(area, member_bounds(list)) && !visit(context, list))
            break;
    }
    if (area->visits)
        area->visits->members += visits;
    return !list;
}

/* A leaf's members lie anywhere in memory, and each names the next. Walking several leaves abreast
 * first lets the waits for them overlap. */
static bool query_leaves(const Member *const *lists, size_t count, const Area *area,
                         MemberVisitor visit, void *context)
{
    const Member *ahead[LEAVES_ABREAST];
    memcpy(ahead, lists, count * sizeof(const Member *));
    for (size_t walking = count; walking > 1;) {
        size_t kept = 0;
        for (size_t i = 0; i < walking; i++) {
            prefetch(&ahead[i]->tint);
            ahead[kept] = ahead[i]->next;
            kept += ahead[kept] != NULL;
        }
        walking = kept;
    }
    for (size_t i = 0; i < count; i++) {
        if (!dip_members_query(lists[i], area, visit, context))
            return false;
    }
    return true;
}

bool dip_tree_query(const MemberTree *tree, const Area *area, MemberVisitor visit, void *context)
{
    const Member *lists[LEAVES_ABREAST];
    size_t found = 0;
    /* Which clusters are skipped may depend on what has been visited. */
    size_t at_once = area->skips_cluster ? 1 : LEAVES_ABREAST;
    uint32_t waiting[MOST_DEPTH];
    waiting[0] = tree->root;
    for (size_t count = tree->root != 0; count > 0;) {
        const TreeNode *node = &tree->nodes[waiting[--count]];
        if (area->visits)
            area->visits->tree_nodes++;
        if (!area_touches(area, node->bounds) ||
            (area->skips_cluster && area->skips_cluster(context, node->bounds)))
            continue;
        if (node->count == 0) {
            waiting[count++] = node->children[1];
            waiting[count++] = node->children[0];
            continue;
        }
        lists[found++] = node->members;
        if (found < at_once)
            continue;
        if (!query_leaves(lists, found, area, visit, context))
            return false;
        found = 0;
    }
    return query_leaves(lists, found, area, visit, context);
}
