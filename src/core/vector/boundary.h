/* The boundary of a list of triangles: the sides that no neighbour shares, joined into loops.
 *
 * Corners are matched by position, so indices and texture seams make no difference. Triangles that
 * are linked by shared corners form an *island*, which has an outline of its own. Each triangle
 * counts as wound clockwise, so an island's loops wind round all that any of its triangles covers.
 */
#ifndef DIP_CORE_VECTOR_BOUNDARY_H
#define DIP_CORE_VECTOR_BOUNDARY_H

#include "core/base/radix.h"
#include "core/vector/mask.h"

#include <diptych/mesh.h>

/* An edge has its triangle on its right, with y down. It ends where the next one starts. */
typedef struct BoundaryEdge {
    dip_vec2 start;
    uint32_t previous, next;
    uint32_t corner;     /* The edge is the side from this corner to the next of its triangle. */
    bool starts_concave; /* The loop turns away from the island at the edge's start. */
    bool starts_loop;
} BoundaryEdge;

typedef struct Island {
    Box box;
    uint64_t hash; /* The hash of the edges. */
    uint32_t first_edge, end_edge;
    bool is_folded;      /* Two triangles lie on the same side of an edge that they share. */
    bool is_rectilinear; /* Every edge is horizontal or vertical. */

    /* The island's mask in the frame record, if `placement` is the boundary's. */
    uint64_t placement;
    uint32_t outline, fringe_clip; /* Operands, as in Mask. Both are zero if nothing is wanted. */
    ShortRect pixels;
} Island;

/* Each number is an index plus one, or zero. A triangle without area has no island. */
typedef struct TriangleLinks {
    uint32_t island;
    uint32_t edges[3]; /* The edge of the side from each corner to the next. */
} TriangleLinks;

/* A zeroed boundary is empty. */
typedef struct Boundary {
    ARRAY(TriangleLinks) triangles;
    ARRAY(BoundaryEdge) edges;
    ARRAY(Island) islands;
    uint64_t placement; /* Add one before each time that the triangles are written. */
} Boundary;

/* The memory that finding a boundary works in. */
typedef struct BoundaryScratch {
    SortScratch items;
    ARRAY(uint32_t) numbers;
} BoundaryScratch;

struct Tracer;

/* Replaces the boundary with that of `vertices`, which has three for each triangle. */
bool dip_boundary_find(dip_renderer *renderer, BoundaryScratch *scratch, const dip_vertex *vertices,
                       size_t vertex_count, Boundary *boundary);
void dip_boundary_free(const dip_renderer *renderer, Boundary *boundary);

Coverage dip_trace_island(struct Tracer *tracer, const Boundary *boundary, const Island *island);

/* Returns the vector from an edge's start to its end. */
static inline dip_point boundary_run(const Boundary *boundary, const BoundaryEdge *edge)
{
    dip_vec2 end = boundary->edges.items[edge->next].start;
    return (dip_point){(double)end.x - edge->start.x, (double)end.y - edge->start.y};
}

#endif
