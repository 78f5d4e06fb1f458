/* Culling within one piece of content, so that a long text or a big mesh costs only the parts of it
 * that a frame has to draw. */
#ifndef DIP_CORE_RECORD_CULL_H
#define DIP_CORE_RECORD_CULL_H

#include "core/base/box_tree.h"
#include "core/record/writer.h"

/* The pixels that a writer wants, as seen from the content's own coordinates. */
typedef struct Cull {
    Matrix matrix; /* The content's point p is at matrix * p + position on the surface. */
    dip_point position;
    Box reach; /* In pixels about each point of the content: how far its drawing may spread. */
    Rect clip;
    const Region *region; /* NULL if all of the clip is wanted. */
    Box bounds;           /* In the content's coordinates. Nothing outside is wanted. */
    Visits *visits;
} Cull;

typedef enum Overlap {
    OVERLAP_NONE,
    OVERLAP_PART,
    OVERLAP_ALL
} Overlap;

/* Receives the items from `first` up to `end`. With OVERLAP_PART, some may not be wanted. */
typedef void (*RangeVisitor)(void *context, size_t first, size_t end, Overlap overlap);

Cull dip_cull_start(const Writer *writer, Matrix matrix, dip_point position, Box reach, Rect clip);

/* How much of a box of the content is wanted. OVERLAP_NONE is certain; the others may overstate. */
Overlap dip_cull_test(const Cull *cull, Box box);

static inline Box cull_on_surface(const Cull *cull, Box box)
{
    return box_translate(matrix_apply_box(cull->matrix, box), cull->position.x, cull->position.y);
}

/* Whether any of a box may be wanted. It is tested along the content's axes and then along the
 * surface's, since either test alone passes far too much of a long box that is turned. */
static inline bool cull_touches(const Cull *cull, Box box)
{
    if (!boxes_touch(cull->bounds, box))
        return false;
    Rect pixels = box_pixels(box_add(cull_on_surface(cull, box), cull->reach), cull->clip);
    return !rect_is_empty(pixels) && (!cull->region || region_touches(cull->region, pixels));
}

/* Visits, in order, ranges that hold every wanted item. */
void dip_box_tree_query(const Box *tree, size_t item_count, const Cull *cull, RangeVisitor visit,
                        void *context);

#endif
