/* A mesh node's content, which its setters and its drawing share. */
#ifndef DIP_CORE_COMPONENTS_MESH_MESH_H
#define DIP_CORE_COMPONENTS_MESH_MESH_H

#include "core/components/mesh/triangle_index.h"
#include "core/components/node/node.h"

typedef struct Mesh {
    Vertices vertices; /* Three for each triangle. */
    Texture *texture;
    Rect frame;
    /* Drawing sets these two, and they change no pixel. Moving a vertex resets both. */
    TriangleIndex *index;  /* NULL until it would have paid for itself. */
    uint64_t wasted_tests; /* Triangles that were tested and left out, for want of an index. */
} Mesh;

void dip_mesh_batch(dip_batch *base, void *user);

#endif
