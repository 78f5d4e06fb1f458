/* Meshes, as a kind of node. */
#include "core/components/mesh/vertices.h"
#include "core/components/node/node.h"

typedef struct Mesh {
    Vertices vertices; /* Three for each triangle. */
    Texture *texture;
    Rect frame;
} Mesh;

static void release(dip_renderer *renderer, void *content)
{
    Mesh *mesh = content;
    dip_free(renderer, mesh->vertices.items);
    if (mesh->texture)
        dip_texture_release(renderer, mesh->texture);
}

static void draw_batch(dip_batch *base, void *user)
{
    (void)user;
    const Batch *batch = (const Batch *)base;
    for (size_t i = 0; i < base->count; i++) {
        const Node *node = batch->entries[i]->data;
        const Mesh *mesh = node->content;
        DrawContext context = node_draw_context(batch, i, node);
        dip_write_triangles(&context, &(TriangleList){.vertices = mesh->vertices.items,
                                                      .vertex_count = mesh->vertices.count,
                                                      .texture = mesh->texture,
                                                      .frame = mesh->frame});
    }
}

const NodeKind *dip_mesh_kind(void)
{
    static const NodeKind kind = {.noun = "mesh",
                                  .key_name = "texture or set of constants",
                                  .members = MEMBERS_MESHES,
                                  .content_size = sizeof(Mesh),
                                  .release = release,
                                  .batch = draw_batch};
    return &kind;
}

static bool already_has(const Mesh *mesh, const CheckedTriangles *triangles)
{
    if (mesh->texture != triangles->texture || !rect_equal(mesh->frame, triangles->frame) ||
        mesh->vertices.count != triangles->corner_count)
        return false;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const dip_vertex *a = &mesh->vertices.items[i];
        const dip_vertex *b = triangles_corner(triangles, i);
        if (a->position.x != b->position.x || a->position.y != b->position.y ||
            a->uv.x != b->uv.x || a->uv.y != b->uv.y || !color_equal(a->color, b->color))
            return false;
    }
    return true;
}

static bool set_triangles(dip_renderer *renderer, Node *node, const CheckedTriangles *triangles)
{
    Mesh *mesh = node->content;
    if (already_has(mesh, triangles))
        return true;
    if (!ARRAY_RESERVE(renderer, mesh->vertices, triangles->corner_count))
        return false;
    member_will_change(renderer, &node->member);
    for (size_t i = 0; i < triangles->corner_count; i++)
        mesh->vertices.items[i] = *triangles_corner(triangles, i);
    mesh->vertices.count = triangles->corner_count;
    triangles->texture->users++;
    if (mesh->texture)
        dip_texture_release(renderer, mesh->texture);
    mesh->texture = triangles->texture;
    mesh->frame = triangles->frame;
    node->member.texture = mesh->texture->state.slot;
    dip_node_set_box(node, triangles->box);
    return true;
}

dip_node dip_mesh_create(dip_renderer *renderer, const dip_node_desc *node,
                         const dip_triangles *triangles)
{
    CheckedTriangles checked;
    Node *added = dip_triangles_check(renderer, __func__, triangles, &checked)
                      ? dip_node_add(renderer, __func__, dip_mesh_kind(), node)
                      : NULL;
    if (!added)
        return (dip_node){0};
    if (set_triangles(renderer, added, &checked))
        return added->id;
    dip_node_remove(renderer, &added->member);
    return (dip_node){0};
}

dip_result dip_mesh_set(dip_renderer *renderer, dip_node mesh, const dip_triangles *triangles)
{
    Node *node = dip_node_edit(renderer, __func__, mesh, dip_mesh_kind());
    CheckedTriangles checked;
    if (!node || !dip_triangles_check(renderer, __func__, triangles, &checked) ||
        !set_triangles(renderer, node, &checked))
        return dip_failure(renderer);
    return DIP_OK;
}
