/* Writes the triangles of a mesh that are near the wanted pixels, in drawing order. They come from
 * the mesh's index, or from testing each triangle if it has no index yet. */
#include "core/components/mesh/mesh.h"

#include "core/record/smooth_edges.h"

enum {
    ROUNDING_REACH =
        1, /* In pixels: corners are rounded to a grid, and MSAA takes what they touch. */
    GATHERED_TRIANGLES = 128
};

/* Collects triangles that are scattered over a mesh, to write them many at a time. */
typedef struct TriangleBuffer {
    const DrawContext *context;
    Mesh *mesh;
    size_t count;
    dip_vertex vertices[3 * GATHERED_TRIANGLES];
    uint32_t numbers[GATHERED_TRIANGLES];
} TriangleBuffer;

/* `numbers` is as in TriangleList. */
static void write_vertices(const DrawContext *context, Mesh *mesh, const dip_vertex *vertices,
                           const uint32_t *numbers, size_t count)
{
    Boundary *boundary = context_smooths_triangles(context) ? &mesh->boundary : NULL;
    if (count > 0)
        dip_write_triangles(context, &(TriangleList){.vertices = vertices,
                                                     .vertex_count = count,
                                                     .texture = mesh->texture,
                                                     .frame = mesh->frame,
                                                     .boundary = boundary,
                                                     .numbers = numbers});
}

static void gather(void *context, size_t triangle)
{
    TriangleBuffer *buffer = context;
    memcpy(&buffer->vertices[buffer->count], &buffer->mesh->vertices.items[3 * triangle],
           3 * sizeof(dip_vertex));
    buffer->numbers[buffer->count / 3] = (uint32_t)triangle;
    buffer->count += 3;
    if (buffer->count == COUNT_OF(buffer->vertices)) {
        write_vertices(buffer->context, buffer->mesh, buffer->vertices, buffer->numbers,
                       buffer->count);
        buffer->count = 0;
    }
}

/* Returns how many triangles were left out. */
static size_t scan(const Mesh *mesh, const Cull *cull, TriangleBuffer *buffer)
{
    size_t left_out = 0;
    for (size_t i = 0; i < mesh->vertices.count / 3; i++) {
        if (cull_touches(cull, triangle_box(&mesh->vertices.items[3 * i])))
            gather(buffer, i);
        else
            left_out++;
    }
    cull->visits->primitives += left_out;
    return left_out;
}

static void write_part(const DrawContext *context, Mesh *mesh, const Cull *cull)
{
    TriangleBuffer buffer;
    buffer.context = context;
    buffer.mesh = mesh;
    buffer.count = 0;
    if (mesh->index)
        dip_triangle_index_query(mesh->index, mesh->vertices.items, cull, gather, &buffer);
    else
        mesh->wasted_tests += scan(mesh, cull, &buffer);
    write_vertices(context, mesh, buffer.vertices, buffer.numbers, buffer.count);
}

/* Makes the mesh's boundary ready for one more writing of its triangles. */
static bool place_boundary(Writer *writer, Mesh *mesh)
{
    mesh->boundary.placement++;
    mesh->has_boundary =
        mesh->has_boundary || dip_writer_find_boundary(writer, mesh->vertices.items,
                                                       mesh->vertices.count, &mesh->boundary);
    return mesh->has_boundary;
}

static void write_mesh(const DrawContext *context, Mesh *mesh)
{
    bool is_smooth = context_smooths_triangles(context);
    Overlap overlap = OVERLAP_ALL;
    Cull cull;
    if (mesh->vertices.count / 3 > BOX_TREE_LEAF) {
        const LayerView *layer_view = context->layer_view;
        const DrawState *state = &context->state;
        cull = dip_cull_start(
            context->writer, matrix_multiply(layer_view->matrix, state->matrix),
            layer_view_position(layer_view, state->position, layer_view->is_whole),
            box_grow((Box){0}, ROUNDING_REACH + (is_smooth ? SMOOTH_EDGE_MARGIN : 0)),
            context->clip);
        overlap = dip_cull_test(&cull, state->box);
    }
    if (overlap == OVERLAP_NONE || (is_smooth && !place_boundary(context->writer, mesh)))
        return;
    dip_mesh_want_index(context->writer->renderer, mesh);
    if (overlap == OVERLAP_ALL)
        write_vertices(context, mesh, mesh->vertices.items, NULL, mesh->vertices.count);
    else
        write_part(context, mesh, &cull);
}

void dip_mesh_batch(dip_batch *base, void *user)
{
    (void)user;
    const Batch *batch = (const Batch *)base;
    for (size_t i = 0; i < base->count && !batch->writer->failed; i++) {
        const Node *node = batch->entries[i]->data;
        DrawContext context = node_draw_context(batch, i, node);
        write_mesh(&context, node->content);
    }
}
