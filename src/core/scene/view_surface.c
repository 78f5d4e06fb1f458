/* Tracks the surface that a view is drawn on, and maps logical points to it when it is a target. */
#include "core/scene/scene.h"

void dip_view_set_surface(View *view, uint32_t render_target, dip_size size)
{
    view->was_drawn = true;
    view->is_on_target = render_target != MAIN_TARGET;
    if (view->is_on_target &&
        (render_target != view->target.render_target || !size_equal(size, view->target.size)))
        view->target = (ViewTarget){.render_target = render_target, .size = size};
}

static TargetMapping backbuffer_to_target(const Scene *scene, const ViewTarget *target)
{
    if (!rect_is_empty(target->mapping.bounds))
        return target->mapping;
    const ViewSurface *surface = &scene->surface;
    Displacement to_pixels = surface->to_pixels;
    Matrix matrix = {target->size.width / (surface->size.width * to_pixels.scale), 0, 0,
                     target->size.height / (surface->size.height * to_pixels.scale)};
    return (TargetMapping){matrix, matrix_apply(matrix, point_scale(to_pixels.offset, -1)),
                           rect_of_size(surface->pixels)};
}

dip_point dip_view_from_logical(const Scene *scene, const View *view, dip_point logical)
{
    dip_point pixel = displace_point(scene->surface.to_pixels, logical);
    if (!view->is_on_target)
        return pixel;
    TargetMapping mapping = backbuffer_to_target(scene, &view->target);
    return target_mapping_apply(&mapping, pixel);
}

dip_point dip_view_to_logical(const Scene *scene, const View *view, dip_point point)
{
    if (view->is_on_target) {
        TargetMapping mapping = backbuffer_to_target(scene, &view->target);
        point = matrix_apply(matrix_invert(mapping.matrix), point_subtract(point, mapping.offset));
    }
    return undisplace_point(scene->surface.to_pixels, point);
}

bool dip_view_shows_point(const Scene *scene, const View *view, dip_point logical)
{
    if (!view->visible ||
        (view->is_on_target && !rect_holds(backbuffer_to_target(scene, &view->target).bounds,
                                           displace_point(scene->surface.to_pixels, logical))))
        return false;
    return rect_holds(dip_place_view(scene, view, view_surface(scene, view)).viewport,
                      dip_view_from_logical(scene, view, logical));
}

dip_view dip_view_at(const dip_renderer *renderer, dip_point logical)
{
    if (!renderer || !rect_holds(rect_of_size(renderer->scene->surface.size), logical))
        return (dip_view){0};
    const Scene *scene = renderer->scene;
    for (size_t i = scene->view_order.count; i-- > 0;) {
        const View *view = view_in_order(scene, i);
        if (dip_view_shows_point(scene, view, logical))
            return view->id;
    }
    return (dip_view){0};
}
