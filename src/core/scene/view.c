/* The public functions of views, and how their viewports follow the logical size. */
#include "core/base/check.h"
#include "core/scene/scene.h"

#include <string.h>

enum {
    FARTHEST_EDGE = 1 << 28
};

static int32_t scale_edge(int32_t edge, int32_t from, int32_t to)
{
    if (from == to)
        return edge;
    return floor_int(clamp_real((double)edge * to / from + 0.5, -FARTHEST_EDGE, FARTHEST_EDGE));
}

Rect dip_view_viewport(const Scene *scene, const View *view)
{
    if (view->fills_surface)
        return rect_of_size(scene->surface.size);
    dip_size from = scene->viewport_basis;
    dip_size to = scene->surface.size;
    return (Rect){scale_edge(view->viewport.left, from.width, to.width),
                  scale_edge(view->viewport.top, from.height, to.height),
                  scale_edge(view->viewport.right, from.width, to.width),
                  scale_edge(view->viewport.bottom, from.height, to.height)};
}

static void set_viewport(Scene *scene, View *view, const dip_rect *viewport)
{
    view->fills_surface = !viewport;
    if (!viewport)
        return;
    for (size_t i = 0; i < scene->view_order.count; i++) {
        View *other = view_in_order(scene, i);
        other->viewport = dip_view_viewport(scene, other);
    }
    scene->viewport_basis = scene->surface.size;
    view->viewport = rect_from_public(*viewport);
}

static bool check_camera(dip_renderer *renderer, const char *caller, const dip_camera *camera)
{
    if (!CHECK_DESC(renderer, caller, "camera", camera) ||
        !dip_check_position(renderer, caller, "the camera's position", camera->position) ||
        !dip_check_factors(renderer, caller, "the camera's anchor", camera->anchor) ||
        !dip_check_finite(renderer, caller, "the camera's rotation", camera->rotation_degrees) ||
        !dip_check_number(renderer, caller, "the camera's zoom", camera->zoom, DIP_MAX_FACTOR))
        return false;
    if (camera->zoom != 0 && camera->zoom < 1 / DIP_MAX_FACTOR) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: the camera's zoom is %g; it must be at least %g", caller, camera->zoom,
                 1 / DIP_MAX_FACTOR);
        return false;
    }
    return true;
}

static void set_camera(View *view, const dip_camera *camera)
{
    view->camera = *camera;
    if (camera->zoom == 0)
        view->camera.zoom = 1;
    view->direction = dip_direction(camera->rotation_degrees);
}

bool dip_check_layers(dip_renderer *renderer, const char *caller, const dip_layer *layers,
                      size_t count)
{
    if (count > 0 && !dip_check_pointer(renderer, caller, "layers", layers))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!find_layer(renderer, caller, layers[i]))
            return false;
    }
    return true;
}

static void set_layers(View *view, const dip_layer *layers, size_t count)
{
    view->shows_all = !layers;
    memset(view->shown, 0, sizeof view->shown);
    for (size_t i = 0; layers && i < count; i++) {
        uint32_t slot = id_slot(layers[i].id);
        view->shown[slot / 64] |= UINT64_C(1) << slot % 64;
    }
}

dip_view dip_default_view(const dip_renderer *renderer)
{
    return renderer ? renderer->scene->default_view : (dip_view){0};
}

dip_view dip_view_create(dip_renderer *renderer, const dip_view_desc *desc)
{
    static const dip_view_desc defaults;
    desc = desc ? desc : &defaults;
    dip_view id = {0};
    if (!dip_check_editable(renderer, __func__) || !CHECK_DESC(renderer, __func__, "desc", desc) ||
        (desc->viewport && !dip_check_rect(renderer, __func__, "viewport", *desc->viewport)) ||
        !check_camera(renderer, __func__, &desc->camera) ||
        !dip_check_layers(renderer, __func__, desc->layers, desc->layer_count))
        return id;
    Scene *scene = renderer->scene;
    if (!ARRAY_RESERVE(renderer, scene->view_order, scene->view_order.count + 1))
        return id;
    View *view = dip_pool_add(renderer, &scene->views, &id.id);
    if (!view)
        return id;

    view->rank = (Rank){desc->order, ++scene->last_serial};
    view->id = id;
    view->visible = !desc->hidden;
    view->background = desc->background;
    view->transition = NO_TRANSITION;
    set_viewport(scene, view, desc->viewport);
    set_camera(view, &desc->camera);
    set_layers(view, desc->layers, desc->layer_count);
    dip_ranking_insert(&scene->view_order, &view->rank);
    return id;
}

dip_result dip_view_destroy(dip_renderer *renderer, dip_view view)
{
    View *found = dip_check_open(renderer, __func__) ? find_view(renderer, __func__, view) : NULL;
    if (!found)
        return dip_failure(renderer);
    Scene *scene = renderer->scene;
    dip_styles_release(renderer, &found->style);
    dip_free(renderer, found->style.items);
    dip_ranking_remove(&scene->view_order, &found->rank);
    dip_pool_retire(&scene->views, id_slot(view.id));
    dip_pool_recycle(&scene->views, id_slot(view.id));
    return DIP_OK;
}

dip_result dip_view_get(dip_renderer *renderer, dip_view view, dip_view_info *info)
{
    const View *found = find_view(renderer, __func__, view);
    if (!found || !dip_check_pointer(renderer, __func__, "info", info))
        return dip_failure(renderer);
    const Scene *scene = renderer->scene;
    ViewSurface surface = view_surface(scene, found);
    *info = (dip_view_info){
        .viewport = rect_to_public(view_viewport_on(scene, found, surface)),
        .camera = dip_view_resolve(scene, found, surface).camera,
        .background = found->background,
        .order = (int32_t)found->rank.order,
        .visible = found->visible,
    };
    return DIP_OK;
}

dip_result dip_view_set_viewport(dip_renderer *renderer, dip_view view, const dip_rect *viewport)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found || (viewport && !dip_check_rect(renderer, __func__, "viewport", *viewport)))
        return dip_failure(renderer);
    set_viewport(renderer->scene, found, viewport);
    return DIP_OK;
}

dip_result dip_view_set_camera(dip_renderer *renderer, dip_view view, const dip_camera *camera)
{
    View *found = dip_view_edit_camera(renderer, __func__, view);
    if (!found || !check_camera(renderer, __func__, camera))
        return dip_failure(renderer);
    set_camera(found, camera);
    return DIP_OK;
}

dip_result dip_view_set_background(dip_renderer *renderer, dip_view view, dip_color color)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found)
        return dip_failure(renderer);
    found->background = color;
    return DIP_OK;
}

dip_result dip_view_set_order(dip_renderer *renderer, dip_view view, int32_t order)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found)
        return dip_failure(renderer);
    found->rank.order = order;
    dip_ranking_remove(&renderer->scene->view_order, &found->rank);
    dip_ranking_insert(&renderer->scene->view_order, &found->rank);
    return DIP_OK;
}

dip_result dip_view_set_visible(dip_renderer *renderer, dip_view view, bool visible)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found)
        return dip_failure(renderer);
    found->visible = visible;
    return DIP_OK;
}

dip_result dip_view_set_layers(dip_renderer *renderer, dip_view view, const dip_layer *layers,
                               size_t count)
{
    View *found = edit_view(renderer, __func__, view);
    if (!found || !dip_check_layers(renderer, __func__, layers, count))
        return dip_failure(renderer);
    set_layers(found, layers, count);
    return DIP_OK;
}
