/* The public functions of meshes, and the damage that a change of vertices causes. */
#include "core/components/mesh/mesh.h"

#include "core/components/mesh/vertices.h"

enum {
    /* A change is damaged triangle by triangle if it touches at most one triangle in DAMAGED_SHARE,
     * and at most MOST_DAMAGED. Past that, damaging the whole mesh is about as cheap. */
    DAMAGED_SHARE = 4,
    MOST_DAMAGED = 512
};

/* The triangles that differ between a mesh and its replacement. */
typedef struct Changes {
    size_t count;
    uint32_t triangles[MOST_DAMAGED];
} Changes;

static void release(dip_renderer *renderer, void *content)
{
    Mesh *mesh = content;
    dip_free(renderer, mesh->vertices.items);
    dip_boundary_free(renderer, &mesh->boundary);
    dip_mesh_drop_index(renderer, mesh);
    if (mesh->texture)
        dip_texture_release(renderer, mesh->texture);
}

static void visit_ink(const Node *node, const LayerView *layer_view, Rect pixels, InkVisitor visit,
                      void *context)
{
    const Mesh *mesh = node->content;
    InkQuery query = layer_view_ink_query(layer_view, node->matrix, node->member.position, pixels,
                                          visit, context);
    dip_ink_visit_triangles(&query, mesh->vertices.items, mesh->vertices.count);
}

const NodeKind *dip_mesh_kind(void)
{
    static const NodeKind kind = {.noun = "mesh",
                                  .key_name = "texture or set of constants",
                                  .members = MEMBERS_MESHES,
                                  .content_size = sizeof(Mesh),
                                  .release = release,
                                  .batch = dip_mesh_batch,
                                  .visit_ink = visit_ink,
                                  .animate = dip_meshes_index_still};
    return &kind;
}

static bool same_position(const dip_vertex *a, const dip_vertex *b)
{
    return a->position.x == b->position.x && a->position.y == b->position.y;
}

static bool same_positions(const Mesh *mesh, const CheckedTriangles *triangles)
{
    bool same = mesh->vertices.count == triangles->corner_count;
    for (size_t i = 0; same && i < triangles->corner_count; i++)
        same = same_position(&mesh->vertices.items[i], triangles_corner(triangles, i));
    return same;
}

/* Lists the triangles that differ. Returns false if there are too many, or if anything that all of
 * them depend on differs. */
static bool find_changes(const Node *node, const CheckedTriangles *triangles, Changes *changes)
{
    const Mesh *mesh = node->content;
    if (mesh->texture != triangles->texture || !rect_equal(mesh->frame, triangles->frame) ||
        mesh->vertices.count != triangles->corner_count || !box_holds(node->box, triangles->box) ||
        !box_holds(triangles->box, node->box))
        return false;
    size_t most = mesh->vertices.count / 3 / DAMAGED_SHARE;
    changes->count = 0;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const dip_vertex *a = &mesh->vertices.items[i];
        const dip_vertex *b = triangles_corner(triangles, i);
        if ((same_position(a, b) && a->uv.x == b->uv.x && a->uv.y == b->uv.y &&
             color_equal(a->color, b->color)) ||
            (changes->count > 0 && changes->triangles[changes->count - 1] == i / 3))
            continue;
        if (changes->count == most || changes->count == MOST_DAMAGED)
            return false;
        changes->triangles[changes->count++] = (uint32_t)(i / 3);
    }
    return true;
}

/* The margin allows for the rounding of the triangle's corners, and for smooth edges. */
static void damage_triangle(dip_renderer *renderer, const Node *node, const dip_vertex corners[3])
{
    if (node_changes_in_part(renderer, node) && damage_is_tracking(renderer->damage))
        dip_damage_node_part(renderer, node, node_box_on_layer(node, triangle_box(corners)),
                             ANTIALIASING_MARGIN);
}

static void apply_changes(dip_renderer *renderer, const Node *node,
                          const CheckedTriangles *triangles, const Changes *changes)
{
    const Mesh *mesh = node->content;
    for (size_t i = 0; i < changes->count; i++) {
        size_t first = 3 * (size_t)changes->triangles[i];
        dip_vertex *corners = &mesh->vertices.items[first];
        damage_triangle(renderer, node, corners);
        for (size_t k = 0; k < 3; k++)
            corners[k] = *triangles_corner(triangles, first + k);
        damage_triangle(renderer, node, corners);
    }
}

static bool set_triangles(dip_renderer *renderer, Node *node, const CheckedTriangles *triangles)
{
    Mesh *mesh = node->content;
    if (!ARRAY_RESERVE(renderer, mesh->vertices, triangles->corner_count))
        return false;
    bool moves = !same_positions(mesh, triangles);
    if (moves)
        dip_mesh_drop_index(renderer, mesh);
    /* One triangle's position can change the outline, and so the smooth edges, of any other. */
    bool changes_outline = moves && mesh->has_boundary;
    mesh->has_boundary &= !moves;
    Changes changes;
    if (!changes_outline && find_changes(node, triangles, &changes)) {
        apply_changes(renderer, node, triangles, &changes);
        return true;
    }
    member_will_change(renderer, &node->member);
    for (size_t i = 0; i < triangles->corner_count; i++)
        mesh->vertices.items[i] = *triangles_corner(triangles, i);
    mesh->vertices.count = triangles->corner_count;
    triangles->texture->users++;
    if (mesh->texture)
        dip_texture_release(renderer, mesh->texture);
    mesh->texture = triangles->texture;
    mesh->frame = triangles->frame;
    member_set_texture(&node->member, mesh->texture->state.slot);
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
