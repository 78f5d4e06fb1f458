/* Keeping a camera within bounds, and zooming it about a point. */
#include "core/scene/scene.h"

/* Where a logical point is, from the camera's position. */
static dip_point from_camera(const Scene *scene, const View *view, dip_point logical)
{
    dip_point anchor = view_anchor(view, dip_view_viewport(scene, view));
    return matrix_apply(matrix_invert(view_matrix(view)),
                        (dip_point){logical.x - anchor.x, logical.y - anchor.y});
}

static double confine(double position, double lowest, double highest)
{
    return lowest <= highest ? clamp_real(position, lowest, highest) : (lowest + highest) / 2;
}

void dip_view_confine(const Scene *scene, View *view)
{
    dip_point *position = &view->camera.position;
    if (view->bounded) {
        Rect viewport = dip_view_viewport(scene, view);
        dip_point anchor = view_anchor(view, viewport);
        Box seen = matrix_apply_box(matrix_invert(view_matrix(view)),
                                    box_translate(box_of_rect(viewport), -anchor.x, -anchor.y));
        position->x =
            confine(position->x, view->bounds.left - seen.left, view->bounds.right - seen.right);
        position->y =
            confine(position->y, view->bounds.top - seen.top, view->bounds.bottom - seen.bottom);
    }
    position->x = clamp_real(position->x, -DIP_MAX_COORDINATE, DIP_MAX_COORDINATE);
    position->y = clamp_real(position->y, -DIP_MAX_COORDINATE, DIP_MAX_COORDINATE);
}

dip_result dip_view_set_bounds(dip_renderer *renderer, dip_view view, const dip_box *bounds)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found || (bounds && !dip_check_box(renderer, __func__, "bounds", *bounds)))
        return dip_failure(renderer);
    found->bounded = bounds != NULL;
    found->bounds = bounds ? box_from_public(*bounds) : (Box){0};
    dip_view_confine(renderer->scene, found);
    return DIP_OK;
}

dip_result dip_view_zoom_about(dip_renderer *renderer, dip_view view, dip_point logical,
                               double zoom)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found || !dip_check_position(renderer, __func__, "the point", logical) ||
        !dip_check_limit(renderer, __func__, "zoom", zoom, 1 / DIP_MAX_FACTOR, DIP_MAX_FACTOR))
        return dip_failure(renderer);
    dip_point before = from_camera(renderer->scene, found, logical);
    found->camera.zoom = zoom;
    dip_point after = from_camera(renderer->scene, found, logical);
    found->camera.position.x += before.x - after.x;
    found->camera.position.y += before.y - after.y;
    dip_view_confine(renderer->scene, found);
    return DIP_OK;
}
