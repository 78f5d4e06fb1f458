/* Finds the cells of the screen that a path puts ink on, so that a ring does not damage its inside,
 * nor a diagonal its corners.
 *
 * It follows the path itself, widened by the reach of its stroke, and counts the winding at the
 * middle of each cell. That is far cheaper than tracing, allocates nothing, and errs only by
 * marking too much. */
#ifndef DIP_CORE_VECTOR_INK_H
#define DIP_CORE_VECTOR_INK_H

#include "core/vector/path.h"

#include <diptych/mesh.h>

/* Receives disjoint rectangles of pixels, no two of which share a cell. */
typedef void (*InkVisitor)(void *context, Rect pixels);

typedef struct InkQuery {
    Matrix matrix; /* The content's point p is at matrix * p + position on the surface. */
    dip_point position;
    double margin; /* In pixels: how far rounding and antialiasing can spread the ink. */
    Rect bounds;   /* It holds all of the ink that matters, and is within the surface. */
    InkVisitor visit;
    void *context;
} InkQuery;

typedef struct InkStyle {
    bool fills, is_even_odd;
    double reach;       /* How far the ink lies from the path, in its units, */
    double miter_reach; /* and from a sharp corner. */
} InkStyle;

/* Whether following the ink is likely to save more than it costs. */
bool dip_ink_is_worth_finding(Rect bounds, bool fills);

void dip_ink_visit(const InkQuery *query, const Path *path, InkStyle style);

/* These visit the ink of a filled box or triangle. They follow it only if it is a large sliver on
 * the surface, and otherwise visit its bounds. */
void dip_ink_visit_box(const InkQuery *query, Box box);
void dip_ink_visit_triangle(const InkQuery *query, const dip_vertex corners[3]);
/* Visits a short list triangle by triangle, so the rectangles may share cells. */
void dip_ink_visit_triangles(const InkQuery *query, const dip_vertex *vertices, size_t count);

#endif
