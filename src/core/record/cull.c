/* Tests boxes of content against the pixels that a writer wants, and walks box trees. */
#include "core/record/cull.h"

typedef struct TreeQuery {
    const Box *tree;
    size_t item_count;
    size_t starts[MOST_BOX_TREE_LEVELS +
                  1]; /* Of each level's boxes, and then the end of the root's. */
    const Cull *cull;
    RangeVisitor visit;
    void *context;
} TreeQuery;

/* Whether the inverse is accurate to well within what box_pad() adds. */
static bool is_well_conditioned(Matrix m)
{
    double norm = m.xx * m.xx + m.xy * m.xy + m.yx * m.yx + m.yy * m.yy;
    return fabs(matrix_determinant(m)) > max_real(1e-7 * norm, 1e-100);
}

Cull dip_cull_start(const Writer *writer, Matrix matrix, dip_point position, Box reach, Rect clip)
{
    Cull cull = {.matrix = matrix,
                 .position = position,
                 .reach = reach,
                 .clip = rect_intersect(clip, writer->wanted),
                 .region = writer->region,
                 .bounds = {-INFINITY, -INFINITY, INFINITY, INFINITY},
                 .visits = &writer->renderer->visits};
    if (is_well_conditioned(matrix)) {
        Box near = box_add(box_of_rect(cull.clip), box_negate(reach));
        near = box_translate(near, -position.x, -position.y);
        cull.bounds = box_pad(matrix_apply_box(matrix_invert(matrix), near));
    }
    return cull;
}

Overlap dip_cull_test(const Cull *cull, Box box)
{
    if (!cull_touches(cull, box))
        return OVERLAP_NONE;
    box = cull_on_surface(cull, box);
    Rect pixels = box_pixels(box_add(box, cull->reach), cull->clip);
    bool is_inside = box_holds(box_add(box_of_rect(cull->clip), box_negate(cull->reach)), box);
    return is_inside && (!cull->region || dip_region_covers(cull->region, pixels)) ? OVERLAP_ALL
                                                                                   : OVERLAP_PART;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than the tree's levels. */
static void query_box(const TreeQuery *query, int level, size_t index)
{
    size_t span = (size_t)BOX_TREE_LEAF << (BOX_TREE_BRANCH_SHIFT * level);
    size_t first = index * span;
    if (first >= query->item_count)
        return;
    query->cull->visits->members++;
    Overlap overlap = dip_cull_test(query->cull, query->tree[query->starts[level] + index]);
    if (overlap == OVERLAP_PART && level > 0) {
        for (size_t i = 0; i < BOX_TREE_BRANCHES; i++)
            query_box(query, level - 1, index * BOX_TREE_BRANCHES + i);
    } else if (overlap != OVERLAP_NONE) {
        size_t end = first + span < query->item_count ? first + span : query->item_count;
        query->visit(query->context, first, end, overlap);
    }
}

void dip_box_tree_query(const Box *tree, size_t item_count, const Cull *cull, RangeVisitor visit,
                        void *context)
{
    TreeQuery query;
    query.tree = tree;
    query.item_count = item_count;
    query.cull = cull;
    query.visit = visit;
    query.context = context;
    int levels = dip_box_tree_levels(item_count, query.starts);
    if (levels > 0)
        query_box(&query, levels - 1, 0);
}
