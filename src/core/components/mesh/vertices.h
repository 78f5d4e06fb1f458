/* Validates the triangles that a program passes in, indexed or not, and gives their corners as a
 * flat list with three for each triangle. */
#ifndef DIP_CORE_COMPONENTS_MESH_VERTICES_H
#define DIP_CORE_COMPONENTS_MESH_VERTICES_H

#include "core/resource/resources.h"

#include <diptych/mesh.h>

typedef struct CheckedTriangles {
    const dip_triangles *given;
    size_t corner_count;
    Texture *texture;
    Rect frame;
    Box box; /* The bounds of the vertices that are used. */
} CheckedTriangles;

bool dip_triangles_check(dip_renderer *renderer, const char *caller, const dip_triangles *given,
                         CheckedTriangles *checked);

static inline size_t corner_index(const dip_triangles *given, size_t corner)
{
    if (given->indices)
        return given->indices[corner];
    return given->short_indices ? given->short_indices[corner] : corner;
}

static inline const dip_vertex *triangles_corner(const CheckedTriangles *checked, size_t corner)
{
    return &checked->given->vertices[corner_index(checked->given, corner)];
}

#endif
