/* Meshes: nodes that draw a list of triangles from the program. A mesh keeps a copy of its
 * vertices, so that a change to a few triangles damages only those. A large mesh that stays still
 * also gets a spatial index, so that repairing a small area does not test every triangle. */
#ifndef DIP_CORE_COMPONENTS_MESH_MESH_H
#define DIP_CORE_COMPONENTS_MESH_MESH_H

#include "core/components/mesh/triangle_index.h"
#include "core/components/node/node.h"
#include "core/vector/boundary.h"

typedef struct Mesh {
    Vertices vertices; /* Three for each triangle. */
    Texture *texture;
    Rect frame;
    Boundary boundary; /* It is found when the mesh is first drawn with smooth edges. */
    bool has_boundary; /* It is that of the vertices as they now lie. */

    /* The remaining fields affect only speed. mesh_indexing.c maintains them. */
    TriangleIndex *index;  /* NULL until an index is likely to pay for itself. */
    uint64_t wasted_tests; /* Triangles that were tested and left out because it has no index. */
    uint64_t moved_frame;  /* The frame in which its vertices last moved. */
    uint64_t extra_wait;   /* Frames added to the wait. It grows when an index is thrown away. */
    struct Mesh *next_waiting;
    struct Mesh **waiting_link; /* The pointer to this mesh in the waiting list, or NULL. */
} Mesh;

void dip_mesh_batch(dip_batch *base, void *user);

/* Call it when a mesh is about to be drawn. It may build the index, now or in a later frame. */
void dip_mesh_want_index(dip_renderer *renderer, Mesh *mesh);
/* Call it when vertices move, or when the mesh is destroyed. */
void dip_mesh_drop_index(dip_renderer *renderer, Mesh *mesh);
/* The node kind's `animate` hook. It indexes the meshes that have stayed still for long enough. */
double dip_meshes_index_still(double seconds, void *user);

#endif
