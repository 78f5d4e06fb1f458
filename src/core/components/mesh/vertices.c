/* Checks the counts, indices and vertices of a program's triangles. */
#include "core/components/mesh/vertices.h"

static bool check_counts(dip_renderer *renderer, const char *caller, const dip_triangles *given,
                         size_t *corner_count)
{
    bool indexed = given->indices || given->short_indices;
    *corner_count = indexed ? given->index_count : given->vertex_count;
    if (given->indices && given->short_indices)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: give indices or short_indices, not both",
                 caller);
    else if (!indexed && given->index_count > 0)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: index_count is %zu, but indices is NULL",
                 caller, given->index_count);
    else if (!dip_check_count(renderer, caller, "vertices", given->vertex_count,
                              DIP_MAX_VERTICES) ||
             !dip_check_count(renderer, caller, "indices", given->index_count, DIP_MAX_VERTICES))
        return false;
    else if (*corner_count % 3 != 0)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s is %zu, which is not a multiple of three",
                 caller, indexed ? "index_count" : "vertex_count", *corner_count);
    else
        return given->vertex_count == 0 ||
               dip_check_pointer(renderer, caller, "vertices", given->vertices);
    return false;
}

static bool check_corner(dip_renderer *renderer, const char *caller, const dip_triangles *given,
                         size_t corner)
{
    size_t index = corner_index(given, corner);
    if (index >= given->vertex_count) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: index %zu is %zu, but there are %zu vertices",
                 caller, corner, index, given->vertex_count);
        return false;
    }
    const dip_vertex *vertex = &given->vertices[index];
    renderer->holds_back_errors = true;
    bool sound = dip_check_pair(renderer, caller, "position", vertex->position.x,
                                vertex->position.y, DIP_MAX_COORDINATE) &&
                 dip_check_pair(renderer, caller, "uv", vertex->uv.x, vertex->uv.y, DIP_MAX_UV);
    renderer->holds_back_errors = false;
    if (!sound)
        dip_fail(renderer, renderer->error.code, "%s (at vertex %zu)", renderer->error.message,
                 index);
    return sound;
}

bool dip_triangles_check(dip_renderer *renderer, const char *caller, const dip_triangles *given,
                         CheckedTriangles *checked)
{
    *checked = (CheckedTriangles){.given = given};
    if (!CHECK_DESC(renderer, caller, "triangles", given) ||
        !check_counts(renderer, caller, given, &checked->corner_count))
        return false;
    checked->texture = find_texture_or_white(renderer, caller, given->texture);
    if (!checked->texture ||
        !dip_resolve_frame(renderer, caller, checked->texture, given->frame, &checked->frame))
        return false;

    Box box = NO_BOX;
    for (size_t i = 0; i < checked->corner_count; i++) {
        if (!check_corner(renderer, caller, given, i))
            return false;
        box = box_take_in(box, triangles_corner(checked, i)->position);
    }
    if (rect_is_empty(checked->frame))
        checked->corner_count = 0;
    if (checked->corner_count > 0)
        checked->box = box;
    return true;
}
