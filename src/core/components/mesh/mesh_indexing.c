/* Decides when a mesh gets its spatial index.
 *
 * Building an index costs many times what testing every triangle does, so a mesh starts without
 * one. It is indexed when it has been drawn and then stayed still for a few frames, or when frames
 * and picks have tested all of it several times. A mesh that changes in every frame is never
 * indexed. */
#include "core/components/mesh/mesh.h"

enum {
    FEWEST_INDEXED = 64, /* A mesh with fewer triangles is never indexed. */
    STILL_FRAMES = 4,
    SCANS_BEFORE_INDEX = 4
};

static void stop_waiting(Mesh *mesh)
{
    if (!mesh->waiting_link)
        return;
    *mesh->waiting_link = mesh->next_waiting;
    if (mesh->next_waiting)
        mesh->next_waiting->waiting_link = mesh->waiting_link;
    mesh->waiting_link = NULL;
}

/* Without the memory for an index, the mesh is drawn as before and waits again. */
static void build_index(dip_renderer *renderer, Mesh *mesh)
{
    stop_waiting(mesh);
    mesh->wasted_tests = 0;
    mesh->index =
        dip_triangle_index_create(renderer, mesh->vertices.items, mesh->vertices.count / 3);
    if (!mesh->index)
        mesh->moved_frame = renderer->nodes->mesh_frame;
}

void dip_mesh_want_index(dip_renderer *renderer, Mesh *mesh)
{
    size_t count = mesh->vertices.count / 3;
    if (mesh->index || count < FEWEST_INDEXED)
        return;
    /* Where every frame is drawn whole, a mesh that is all on screen has no use for an index. */
    bool may_help = mesh->wasted_tests > 0 || renderer->damage->state != DAMAGE_OFF;
    if (mesh->wasted_tests >= SCANS_BEFORE_INDEX * count) {
        build_index(renderer, mesh);
    } else if (may_help && !mesh->waiting_link) {
        mesh->waiting_link = &renderer->nodes->waiting_meshes;
        mesh->next_waiting = *mesh->waiting_link;
        if (mesh->next_waiting)
            mesh->next_waiting->waiting_link = &mesh->next_waiting;
        *mesh->waiting_link = mesh;
    }
}

/* The extra wait keeps a mesh that moves at intervals from being indexed again in every
 * interval. */
void dip_mesh_drop_index(dip_renderer *renderer, Mesh *mesh)
{
    uint64_t frame = renderer->nodes->mesh_frame;
    if (mesh->index)
        mesh->extra_wait = 2 * (frame - mesh->moved_frame);
    stop_waiting(mesh);
    dip_free(renderer, mesh->index);
    mesh->index = NULL;
    mesh->wasted_tests = 0;
    mesh->moved_frame = frame;
}

double dip_meshes_index_still(double seconds, void *user)
{
    (void)seconds;
    dip_renderer *renderer = ((const NodeType *)user)->renderer;
    uint64_t frame = ++renderer->nodes->mesh_frame;
    for (Mesh *mesh = renderer->nodes->waiting_meshes, *next = NULL; mesh; mesh = next) {
        next = mesh->next_waiting;
        if (frame - mesh->moved_frame > STILL_FRAMES + mesh->extra_wait)
            build_index(renderer, mesh);
    }
    return INFINITY;
}
