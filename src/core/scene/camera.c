/* Works out where a view's camera is.
 *
 * A view keeps the camera that the program set. Following and bounds are applied to a copy whenever
 * the view is drawn or asked about, so an answer agrees with the frame that comes next, asking
 * changes nothing, and bounds fit whichever surface the view is drawn on. */
#include "core/scene/group.h"

/* A camera that lags by less than this many pixels has arrived, and stops changing. */
#define ARRIVED (1.0 / 256)

static double close_in(double trail, double kept, double zoom)
{
    return fabs(trail * kept * zoom) < ARRIVED ? 0 : trail * kept;
}

/* Adds without ever rounding down. The sprite's distance from the camera is then a hair short or
 * exact, and an edge that lies on a pixel's centre falls the same way on every frame. */
static double add_upwards(double position, double lead)
{
    double sum = position + lead;
    return sum - position < lead ? sum + fabs(sum) * DBL_EPSILON : sum;
}

/* Returns the point of the sprite's layer that is to be at the camera's anchor. On a layer that
 * snaps, its outermost group at `root` is rounded first, as it is when drawn. */
static dip_point choose_origin(const Scene *scene, const View *view, const Layer *layer,
                               dip_point root, dip_point position, dip_point lead)
{
    if (!(layer->flags & DIP_LAYER_SNAP))
        return (dip_point){add_upwards(position.x, lead.x), add_upwards(position.y, lead.y)};
    double scale = view_surface(scene, view).to_pixels.scale;
    Matrix matrix = matrix_multiply((Matrix){scale, 0, 0, scale}, view_matrix(view));
    dip_point pixel = snap_point(matrix_apply(matrix, root));
    lead = snap_point(matrix_apply(
        matrix, (dip_point){lead.x + (position.x - root.x), lead.y + (position.y - root.y)}));
    return matrix_apply(matrix_invert(matrix), (dip_point){pixel.x + lead.x, pixel.y + lead.y});
}

/* Moves the dead zone's middle on one axis, just far enough to hold the target. On a layer that
 * repeats, it first goes to the copy that is nearest, so a target that wraps is not chased back. */
static void chase(double target, double zone, double period, double *middle, double *trail)
{
    if (period > 0)
        *middle += period * floor((target - *middle) / period + 0.5);
    double moved = clamp_real(*middle, target - zone / 2, target + zone / 2);
    *trail += *middle - moved;
    *middle = moved;
}

/* A point is followed in the world's own coordinates. */
const Layer *dip_followed_layer(const Scene *scene, const Following *following)
{
    static const Layer world = {.parallax = {1, 1}};
    return following->member ? member_layer(scene, following->member) : &world;
}

void dip_view_catch_up(const Scene *scene, View *view)
{
    Following *following = &view->following;
    if (!following->is_active || (following->member && !pool_has(following->pool, following->id))) {
        *following = (Following){0};
        return;
    }
    const dip_follow *desc = &following->desc;
    const Member *member = following->member;
    const Layer *layer = dip_followed_layer(scene, following);
    dip_point position = member ? dip_member_position(scene, member) : following->point;
    /* The steps that a sleep is owed see times that are already past. */
    double passed = max_real(scene->time - following->time, 0);
    double kept = desc->lag_seconds > 0 ? desc->lag_seconds / (desc->lag_seconds + passed) : 0;
    dip_point *middle = &following->position;
    dip_point *trail = &following->trail;
    chase(position.x, desc->dead_zone.x, layer->repeat.x, &middle->x, &trail->x);
    chase(position.y, desc->dead_zone.y, layer->repeat.y, &middle->y, &trail->y);
    trail->x = desc->axes == DIP_FOLLOW_Y ? 0 : close_in(trail->x, kept, view->camera.zoom);
    trail->y = desc->axes == DIP_FOLLOW_X ? 0 : close_in(trail->y, kept, view->camera.zoom);
    following->time = scene->time;

    /* Along an axis on which the target moves freely, the camera must not shift with its rounding.
     */
    dip_point root = member ? member_root(scene, member)->position : position;
    root = (dip_point){middle->x == position.x ? root.x : middle->x,
                       middle->y == position.y ? root.y : middle->y};
    dip_point lead = {desc->offset.x + trail->x, desc->offset.y + trail->y};
    dip_point origin = choose_origin(scene, view, layer, root, *middle, lead);
    dip_point *camera = &view->camera.position;
    if (layer->parallax.x != 0 && desc->axes != DIP_FOLLOW_Y)
        camera->x = (origin.x + layer->offset.x) / layer->parallax.x;
    if (layer->parallax.y != 0 && desc->axes != DIP_FOLLOW_X)
        camera->y = (origin.y + layer->offset.y) / layer->parallax.y;
}

void dip_view_hold(const Scene *scene, View *view)
{
    if (!view->is_held)
        dip_view_catch_up(scene, view);
    view->is_held = true;
}

bool dip_cameras_advance(Scene *scene)
{
    bool moving = false;
    for (size_t i = 0; i < scene->view_order.count; i++) {
        View *view = view_in_order(scene, i);
        dip_view_hold(scene, view);
        view->is_held = false;
        moving |= !point_equal(view->following.trail, (dip_point){0, 0});
    }
    return moving;
}

static double confine(double position, double lowest, double highest)
{
    return lowest <= highest ? clamp_real(position, lowest, highest) : (lowest + highest) / 2;
}

static void keep_in_bounds(View *view, Rect viewport, ViewSurface surface)
{
    dip_point *position = &view->camera.position;
    if (view->bounded) {
        dip_point anchor = view_anchor(view, viewport);
        Rect shown = rect_intersect(viewport, surface.visible);
        if (rect_is_empty(shown) || rect_equal(surface.visible, rect_of_size(surface.size)))
            shown = viewport;
        Box seen = matrix_apply_box(matrix_invert(view_matrix(view)),
                                    box_translate(box_of_rect(shown), -anchor.x, -anchor.y));
        position->x =
            confine(position->x, view->bounds.left - seen.left, view->bounds.right - seen.right);
        position->y =
            confine(position->y, view->bounds.top - seen.top, view->bounds.bottom - seen.bottom);
    }
    position->x = clamp_real(position->x, -DIP_MAX_COORDINATE, DIP_MAX_COORDINATE);
    position->y = clamp_real(position->y, -DIP_MAX_COORDINATE, DIP_MAX_COORDINATE);
}

View dip_view_resolve(const Scene *scene, const View *view, ViewSurface surface)
{
    View resolved = *view;
    dip_view_hold(scene, &resolved);
    keep_in_bounds(&resolved, view_viewport_on(scene, view, surface), surface);
    return resolved;
}

View *dip_view_edit_camera(dip_renderer *renderer, const char *caller, dip_view id)
{
    View *view = edit_view(renderer, caller, id);
    if (view && renderer->phase == PHASE_RECORDING)
        dip_view_hold(renderer->scene, view);
    return view;
}

static dip_point shown_position(const Scene *scene, const View *view)
{
    return dip_view_resolve(scene, view, view_surface(scene, view)).camera.position;
}

dip_result dip_view_set_bounds(dip_renderer *renderer, dip_view view, const dip_box *bounds)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found || (bounds && !dip_check_box(renderer, __func__, "bounds", *bounds)))
        return dip_failure(renderer);
    /* The camera goes on from where the old bounds showed it, so that lifting them is no jump. */
    if (found->was_drawn)
        found->camera.position = shown_position(renderer->scene, found);
    found->bounded = bounds != NULL;
    found->bounds = bounds ? box_from_public(*bounds) : (Box){0};
    return DIP_OK;
}

/* Returns where a logical point is in the world, relative to the camera's position. */
static dip_point from_camera(const Scene *scene, const View *view, dip_point logical)
{
    ViewSurface surface = view_surface(scene, view);
    Rect viewport = view_viewport_on(scene, view, surface);
    dip_point anchor = view_anchor(view, viewport);
    Displacement displacement = dip_transition_displacement(&view->transition, viewport);
    dip_point point = dip_view_from_logical(scene, view, logical);
    point = undisplace_point(displacement, undisplace_point(surface.to_pixels, point));
    return matrix_apply(matrix_invert(view_matrix(view)),
                        (dip_point){point.x - anchor.x, point.y - anchor.y});
}

dip_result dip_view_zoom_about(dip_renderer *renderer, dip_view view, dip_point logical,
                               double zoom)
{
    View *found = dip_view_edit_camera(renderer, __func__, view);
    if (!found || !dip_check_position(renderer, __func__, "the point", logical) ||
        !dip_check_limit(renderer, __func__, "zoom", zoom, 1 / DIP_MAX_FACTOR, DIP_MAX_FACTOR))
        return dip_failure(renderer);
    dip_point position = shown_position(renderer->scene, found);
    dip_point before = from_camera(renderer->scene, found, logical);
    found->camera.zoom = zoom;
    dip_point after = from_camera(renderer->scene, found, logical);
    found->camera.position =
        (dip_point){position.x + (before.x - after.x), position.y + (before.y - after.y)};
    /* The next zoom starts from what is shown, which also keeps the position within its limit. */
    found->camera.position = shown_position(renderer->scene, found);
    return DIP_OK;
}
