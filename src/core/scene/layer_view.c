/* Works out, and compares, how a view shows a layer. */
#include "core/base/hash.h"
#include "core/scene/group.h"
#include "core/scene/scene.h"

/* This slack, in pixels, is far above any rounding error near the origin, and too little to reach
 * the next pixel's centre from an edge that lies between pixels. */
#define BASE_SLACK (1.0 / 16)

static void shake(LayerView *layer_view, const Transition *transition)
{
    layer_view->anchor.x += transition->shake.x;
    layer_view->anchor.y += transition->shake.y;
    if (!point_equal(transition->shake, (dip_point){0, 0}))
        layer_view->flags |= LAYER_IS_DISPLACED;
}

static void displace(LayerView *layer_view, Displacement displacement)
{
    if (!displaces(displacement))
        return;
    layer_view->anchor = displace_point(displacement, layer_view->anchor);
    layer_view->matrix =
        matrix_multiply((Matrix){displacement.scale, 0, 0, displacement.scale}, layer_view->matrix);
}

static void slide_view_pixels(LayerView *layer_view, const Transition *transition)
{
    dip_size slide = dip_transition_slide(transition, layer_view->whole_viewport);
    Displacement *from_view = &layer_view->from_view;
    from_view->offset = displace_point(*from_view, (dip_point){slide.width, slide.height});
}

/* Applies the transitions, and then goes to the surface's pixels. The layer's clip moves with its
 * picture. */
static void displace_layer(LayerView *layer_view, const View *view, const Layer *layer,
                           Displacement to_pixels)
{
    Rect viewport = layer_view->whole_viewport;
    Displacement own = dip_transition_displacement(&layer->transition, viewport);
    Displacement outer = dip_transition_displacement(&view->transition, viewport);
    shake(layer_view, &layer->transition);
    layer_view->flags |= displaces(own) || displaces(outer) ? LAYER_IS_DISPLACED : 0;
    displace(layer_view, own);
    displace(layer_view, outer);
    displace(layer_view, to_pixels);
    slide_view_pixels(layer_view, &layer->transition);
    Box box = dip_transition_box(&layer->transition, viewport);
    if (layer->clipped)
        box = box_intersect(box,
                            box_translate(box_of_rect(layer->clip), viewport.left, viewport.top));
    if (!box_is_everywhere(box))
        layer_view->clip =
            box_has_area(box)
                ? displaced_pixels(to_pixels, displace_box(outer, displace_box(own, box)),
                                   layer_view->clip)
                : (Rect){0};
}

static void apply_camera(LayerView *layer_view, const View *view, const Layer *layer, Rect viewport)
{
    const dip_camera *camera = &view->camera;
    layer_view->matrix = view_matrix(view);
    layer_view->origin.x += camera->position.x * layer->parallax.x;
    layer_view->origin.y += camera->position.y * layer->parallax.y;
    layer_view->to_world = (dip_point){camera->position.x - layer_view->origin.x,
                                       camera->position.y - layer_view->origin.y};
    layer_view->anchor = view_anchor(view, viewport);
    shake(layer_view, &view->transition);
}

/* Rounds the camera on its own, and leaves an anchor on a whole pixel and no origin. A member's
 * rounded position then does not depend on the camera, and a camera that moves without reaching
 * the next pixel changes nothing. */
static void snap_camera(const Scene *scene, LayerView *layer_view, const View *view)
{
    layer_view->is_whole = matrix_is_whole(layer_view->matrix);
    layer_view->focus = (dip_point){INFINITY, INFINITY};
    if (!layer_view->is_whole && view->following.member)
        layer_view->followed = member_root(scene, view->following.member);
    else if (!layer_view->is_whole)
        layer_view->focus = layer_view->origin;
    dip_point anchor = snap_point(layer_view->anchor);
    dip_point origin = snap_point(matrix_apply(layer_view->matrix, layer_view->origin));
    layer_view->anchor = (dip_point){anchor.x - origin.x, anchor.y - origin.y};
    layer_view->origin = (dip_point){0, 0};
    layer_view->slack += 1; /* Half a pixel for a member's position, and half for its corner. */
}

LayerView dip_place_pixels(Rect viewport, ViewSurface surface)
{
    double scale = surface.to_pixels.scale;
    dip_point corner = displace_point(surface.to_pixels, (dip_point){viewport.left, viewport.top});
    Rect visible =
        displaced_pixels(surface.to_pixels, box_of_rect(viewport), rect_of_size(surface.pixels));
    return (LayerView){.flags = DIP_LAYER_OVERLAY,
                       .opacity = 1,
                       .tint = color_or_white(NULL),
                       .matrix = {scale, 0, 0, scale},
                       .anchor = corner,
                       .slack =
                           BASE_SLACK + (scale < 1), /* A thin line is then widened to a pixel. */
                       .viewport = visible,
                       .whole_viewport = viewport,
                       .clip = visible,
                       .from_view = {scale, corner}};
}

LayerView dip_place_view(const Scene *scene, const View *view, ViewSurface surface)
{
    Rect viewport = view_viewport_on(scene, view, surface);
    LayerView pixels = dip_place_pixels(viewport, surface);
    Displacement displacement = dip_transition_displacement(&view->transition, viewport);
    Box box = dip_transition_box(&view->transition, viewport);
    pixels.flags |= displaces(displacement) ? LAYER_IS_DISPLACED : 0;
    pixels.matrix = (Matrix){1, 0, 0, 1};
    pixels.anchor = (dip_point){viewport.left, viewport.top};
    displace(&pixels, displacement);
    displace(&pixels, surface.to_pixels);
    slide_view_pixels(&pixels, &view->transition);
    if (!box_is_everywhere(box))
        pixels.viewport = pixels.clip =
            displaced_pixels(surface.to_pixels, displace_box(displacement, box), pixels.viewport);
    return pixels;
}

LayerView dip_place_layer(const Scene *scene, const View *view, const Layer *layer,
                          const LayerView *pixels, Displacement to_pixels)
{
    Rect viewport = pixels->whole_viewport;
    LayerView layer_view = *pixels;
    layer_view.style = 0;
    layer_view.style_hash = 0;
    layer_view.paints_all = false;
    layer_view.layer = layer->id;
    layer_view.rank = layer->rank;
    layer_view.flags = layer->flags;
    layer_view.opacity = layer->opacity;
    layer_view.origin = (dip_point){-layer->offset.x, -layer->offset.y};
    layer_view.matrix = (Matrix){1, 0, 0, 1};
    layer_view.anchor = (dip_point){viewport.left, viewport.top};
    if (!(layer->flags & DIP_LAYER_OVERLAY))
        apply_camera(&layer_view, view, layer, viewport);
    displace_layer(&layer_view, view, layer, to_pixels);
    if (layer->flags & DIP_LAYER_SNAP)
        snap_camera(scene, &layer_view, view);

    dip_point far = matrix_apply(layer_view.matrix, layer_view.origin);
    layer_view.slack += RELATIVE_SLACK * (fabs(far.x) + fabs(far.y) + fabs(layer_view.anchor.x) +
                                          fabs(layer_view.anchor.y));
    return layer_view;
}

LayerView dip_layer_view_shifted(const LayerView *layer_view, dip_point shift)
{
    LayerView copy = *layer_view;
    dip_point pixels = matrix_apply(copy.matrix, shift);
    copy.shift = (dip_point){copy.shift.x + shift.x, copy.shift.y + shift.y};
    copy.to_world = (dip_point){copy.to_world.x + shift.x, copy.to_world.y + shift.y};
    copy.slack += RELATIVE_SLACK * (fabs(pixels.x) + fabs(pixels.y));
    copy.origin = point_subtract(copy.origin, shift);
    return copy;
}

bool dip_layer_views_equal(const LayerView *a, const LayerView *b)
{
    return a->layer.id == b->layer.id && a->flags == b->flags && a->opacity == b->opacity &&
           matrix_equal(a->matrix, b->matrix) && point_equal(a->origin, b->origin) &&
           point_equal(a->anchor, b->anchor) && rect_equal(a->viewport, b->viewport) &&
           rect_equal(a->clip, b->clip) && displacements_equal(a->from_view, b->from_view) &&
           a->followed == b->followed && point_equal(a->focus, b->focus) &&
           a->style_hash == b->style_hash && rect_equal(a->outer_clip, b->outer_clip) &&
           rect_equal(a->spread, b->spread) && rect_equal(a->visible, b->visible);
}

uint64_t dip_layer_view_hash(const LayerView *layer_view)
{
    const double numbers[] = {layer_view->flags, layer_view->opacity, layer_view->from_view.scale,
                              pixel_from_color(layer_view->tint)};
    const dip_point points[] = {layer_view->origin, layer_view->anchor, layer_view->focus,
                                layer_view->from_view.offset};
    const Rect rects[] = {layer_view->viewport, layer_view->clip};
    uint64_t hash = hash_word(layer_view->layer.id, (uintptr_t)layer_view->followed);
    hash = hash_bytes(hash, &layer_view->matrix, sizeof layer_view->matrix);
    hash = hash_bytes(hash_bytes(hash, numbers, sizeof numbers), points, sizeof points);
    return hash_bytes(hash, rects, sizeof rects);
}

bool dip_layer_view_area(const LayerView *layer_view, Rect pixels, const Region *region, Area *area)
{
    if (region && region_is_full(region))
        region = NULL;
    pixels = rect_intersect(pixels, layer_view->clip);
    if (region)
        pixels = rect_intersect(pixels, region->bounds);
    if (rect_is_empty(pixels))
        return false;

    Box box = box_grow(box_of_rect(pixels), layer_view->slack);
    box = box_translate(box, -layer_view->anchor.x, -layer_view->anchor.y);
    box = matrix_apply_box(matrix_invert(layer_view->matrix), box);
    *area = (Area){.layer_view = layer_view,
                   .bounds = box_translate(box, layer_view->origin.x, layer_view->origin.y),
                   .region = region};
    return true;
}
