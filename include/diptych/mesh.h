/** @file
 * Meshes: textured, vertex-coloured triangles.
 *
 * Triangles are drawn in order, and may be wound either way. A pixel on an edge that two triangles
 * share belongs to exactly one of them. */
#ifndef DIPTYCH_MESH_H
#define DIPTYCH_MESH_H

#include "node.h"

/** The most vertices, and the most indices, in one list of triangles. */
#define DIP_MAX_VERTICES 16777216
/** The largest magnitude of a texture coordinate. */
#define DIP_MAX_UV 64

DIP_BEGIN_DECLS

/** A vertex, laid out as Dear ImGui's ImDrawVert. */
typedef struct dip_vertex {
    dip_vec2 position;
    dip_vec2 uv;     /**< Fractions of the frame. Outside it, the nearest texel is taken. */
    dip_color color; /**< Multiplies the texels, so zero draws nothing. */
} dip_vertex;

typedef struct dip_triangles {
    const dip_vertex *vertices;
    size_t vertex_count;
    /** Three indices for each triangle, in either `indices` or `short_indices`. Default: the
     * vertices are taken three at a time. */
    const uint32_t *indices;
    const uint16_t *short_indices;
    size_t index_count;
    dip_texture texture; /**< Default: white. */
    dip_rect frame;      /**< In texels, inside the texture. Default: all of it. */
    DIP_RESERVED(4);
} dip_triangles;

/** Creates a mesh. `node` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_mesh_create(dip_renderer *renderer, const dip_node_desc *node,
                                 const dip_triangles *triangles);

/** Replaces a mesh's triangles.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_mesh_set(dip_renderer *renderer, dip_node mesh,
                                const dip_triangles *triangles);

DIP_END_DECLS
#endif
