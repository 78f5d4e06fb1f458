/* A mesh node's content, which its setters and its drawing share. */
#ifndef DIP_CORE_COMPONENTS_MESH_MESH_H
#define DIP_CORE_COMPONENTS_MESH_MESH_H

#include "core/components/mesh/triangle_index.h"
#include "core/components/node/node.h"

typedef struct Mesh {
    Vertices vertices; /* Three for each triangle. */
    Texture *texture;
    Rect frame;

    /* The rest changes no pixel. mesh_indexing.c looks after it. */
    TriangleIndex *index;  /* NULL until it is likely to pay for itself. */
    uint64_t wasted_tests; /* Triangles that were tested and left out, for want of an index. */
    uint64_t moved_frame;  /* The frame in which its vertices last moved. */
    uint64_t extra_wait;   /* In frames. It grows when an index is thrown away. */
    struct Mesh *next_waiting;
    struct Mesh **waiting_link; /* What points to it in that list, or NULL if it is not there. */
} Mesh;

void dip_mesh_batch(dip_batch *base, void *user);

/* Call it when a mesh is about to be drawn. It may build the index, now or in a later frame. */
void dip_mesh_want_index(dip_renderer *renderer, Mesh *mesh);
/* Call it when vertices move, or the mesh goes. */
void dip_mesh_drop_index(dip_renderer *renderer, Mesh *mesh);
/* The kind's `animate`: indexes the meshes that have stayed still for long enough. */
double dip_meshes_index_still(double seconds, void *user);

#endif
