/* A mesh's spatial index: it finds the triangles near the wanted pixels, whatever their order.
 *
 * The triangles are sorted along a Z-order curve, and a box tree is built over that sequence. A
 * query marks what it finds in a bitset, and reading the bitset gives it back in drawing order. */
#ifndef DIP_CORE_COMPONENTS_MESH_TRIANGLE_INDEX_H
#define DIP_CORE_COMPONENTS_MESH_TRIANGLE_INDEX_H

#include "core/record/cull.h"

#include <diptych/mesh.h>

typedef struct TriangleIndex TriangleIndex;

typedef void (*TriangleVisitor)(void *context, size_t triangle);

/* `vertices` has three for each triangle. The index is one allocation, which dip_free() frees. It
 * is only for speed, so without memory this returns NULL and reports no error. */
TriangleIndex *dip_triangle_index_create(dip_renderer *renderer, const dip_vertex *vertices,
                                         size_t triangle_count);

/* Visits the triangles that may be wanted, in drawing order. The vertices must have the positions
 * that the index was made from. */
void dip_triangle_index_query(TriangleIndex *index, const dip_vertex *vertices, const Cull *cull,
                              TriangleVisitor visit, void *context);

static inline Box triangle_box(const dip_vertex corners[3])
{
    Box box = box_take_in(NO_BOX, corners[0].position);
    return box_take_in(box_take_in(box, corners[1].position), corners[2].position);
}

#endif
