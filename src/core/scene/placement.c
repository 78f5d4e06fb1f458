/* Works out, and compares, how a view shows a layer. */
#include "core/scene/scene.h"

/* Far above any rounding error near the origin, and too little to reach the next pixel's centre
 * from an edge that lies between pixels. */
#define BASE_SLACK (1.0 / 16)
/* A few units in the last place of a double. */
#define RELATIVE_SLACK 2e-15

static void apply_camera(Placement *placement, const View *view, const Layer *layer, Rect viewport)
{
    const dip_camera *camera = &view->camera;
    placement->matrix = view_matrix(view);
    placement->origin.x += camera->position.x * layer->parallax.x;
    placement->origin.y += camera->position.y * layer->parallax.y;
    placement->to_world = (dip_point){camera->position.x - placement->origin.x,
                                      camera->position.y - placement->origin.y};
    placement->anchor = view_anchor(view, viewport);
}

/* Rounds the camera on its own, and leaves an anchor on a whole pixel and no origin. A member's
 * rounded position then does not depend on the camera, and a camera that moves without reaching
 * the next pixel changes nothing. */
static void snap_camera(Placement *placement, const View *view)
{
    placement->is_whole = matrix_is_whole(placement->matrix);
    placement->focus = (dip_point){INFINITY, INFINITY};
    if (!placement->is_whole && view->following.member)
        placement->followed = view->following.member;
    else if (!placement->is_whole)
        placement->focus = placement->origin;
    dip_point anchor = snap_point(placement->anchor);
    dip_point origin = snap_point(matrix_apply(placement->matrix, placement->origin));
    placement->anchor = (dip_point){anchor.x - origin.x, anchor.y - origin.y};
    placement->origin = (dip_point){0, 0};
    placement->slack += 1; /* Half a pixel for a member's position, and half for its corner. */
}

Placement dip_place_pixels(Rect viewport, dip_size surface)
{
    Rect visible = rect_intersect(viewport, rect_of_size(surface));
    return (Placement){.flags = DIP_LAYER_OVERLAY,
                       .opacity = 1,
                       .matrix = {1, 0, 0, 1},
                       .anchor = {viewport.left, viewport.top},
                       .slack = BASE_SLACK,
                       .viewport = visible,
                       .clip = visible,
                       .view_x = viewport.left,
                       .view_y = viewport.top};
}

Placement dip_place_layer(const Scene *scene, const View *view, const Layer *layer,
                          dip_size surface)
{
    Rect viewport = view_viewport_on(scene, view, surface);
    Placement placement = dip_place_pixels(viewport, surface);
    placement.layer = layer->id;
    placement.flags = layer->flags;
    placement.opacity = layer->opacity;
    placement.origin = (dip_point){-layer->offset.x, -layer->offset.y};
    if (layer->clipped)
        placement.clip = placement_clip(&placement, layer->clip);
    if (!(layer->flags & DIP_LAYER_OVERLAY))
        apply_camera(&placement, view, layer, viewport);
    if (layer->flags & DIP_LAYER_SNAP)
        snap_camera(&placement, view);

    dip_point far = matrix_apply(placement.matrix, placement.origin);
    placement.slack += RELATIVE_SLACK * (fabs(far.x) + fabs(far.y) + fabs(placement.anchor.x) +
                                         fabs(placement.anchor.y));
    return placement;
}

bool dip_placements_equal(const Placement *a, const Placement *b)
{
    return a->layer.id == b->layer.id && a->flags == b->flags && a->opacity == b->opacity &&
           matrix_equal(a->matrix, b->matrix) && point_equal(a->origin, b->origin) &&
           point_equal(a->anchor, b->anchor) && rect_equal(a->viewport, b->viewport) &&
           rect_equal(a->clip, b->clip) && a->view_x == b->view_x && a->view_y == b->view_y &&
           a->followed == b->followed && point_equal(a->focus, b->focus);
}

bool dip_placement_area(const Placement *placement, Rect pixels, const Region *region, Area *area)
{
    if (region && region_is_full(region))
        region = NULL;
    pixels = rect_intersect(pixels, placement->clip);
    if (region)
        pixels = rect_intersect(pixels, region->bounds);
    if (rect_is_empty(pixels))
        return false;

    Box box = box_grow(box_of_rect(pixels), placement->slack);
    box = box_translate(box, -placement->anchor.x, -placement->anchor.y);
    box = matrix_apply_box(matrix_invert(placement->matrix), box);
    *area =
        (Area){placement, box_translate(box, placement->origin.x, placement->origin.y), region, 0};
    return true;
}
