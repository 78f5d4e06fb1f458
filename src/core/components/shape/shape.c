/* The public functions of shapes: checking one, and drafting its drawable. */
#include "core/components/shape/shape.h"

#include "core/base/hash.h"
#include "core/components/canvas/canvas.h"
#include "core/components/node/drawable_node.h"
#include "core/vector/contours.h"

/* Closer together than this, a gradient's ends count as one point. */
#define SHORTEST_GRADIENT 1e-12

static bool check_gradient(dip_renderer *renderer, const char *caller, const dip_gradient *gradient)
{
    if (!CHECK_DESC(renderer, caller, "the gradient", gradient) ||
        !dip_check_enum(renderer, caller, "the gradient's kind", gradient->kind,
                        DIP_GRADIENT_RADIAL) ||
        !dip_check_position(renderer, caller, "the gradient's from", gradient->from) ||
        !dip_check_position(renderer, caller, "the gradient's to", gradient->to) ||
        !dip_check_count(renderer, caller, "stops", gradient->stop_count, DIP_MAX_STOPS))
        return false;
    const char *fault = NULL;
    if (!gradient->stops || gradient->stop_count == 0)
        fault = "has no stops";
    for (size_t i = 0; !fault && i < gradient->stop_count; i++) {
        float at = gradient->stops[i].at;
        if (!(at >= (i > 0 ? gradient->stops[i - 1].at : 0) && at <= 1))
            fault = "must have its stops in order, from 0 to 1";
    }
    if (fault)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the gradient %s", caller, fault);
    return !fault;
}

static bool are_in_line(const dip_point *points, size_t count)
{
    dip_point first = {0, 0};
    for (size_t i = 1; i < count; i++) {
        dip_point run = {points[i].x - points[0].x, points[i].y - points[0].y};
        if (first.x * run.y != first.y * run.x)
            return false;
        first = first.x == 0 && first.y == 0 ? run : first;
    }
    return true;
}

static bool check_points(dip_renderer *renderer, const char *caller, const dip_shape *shape)
{
    if (!dip_check_count(renderer, caller, "points", shape->point_count, DIP_MAX_POINTS) ||
        (shape->point_count > 0 && !dip_check_pointer(renderer, caller, "points", shape->points)))
        return false;
    for (size_t i = 0; i < shape->point_count; i++) {
        if (!dip_check_position(renderer, caller, "a point", shape->points[i]))
            return false;
    }
    return true;
}

/* Two points in one place still make a line, which its caps show as a dot. */
static bool points_have_no_area(const dip_shape *shape)
{
    if (shape->kind == DIP_SHAPE_POLYGON)
        return are_in_line(shape->points, shape->point_count);
    return shape->kind == DIP_SHAPE_LINE && shape->point_count < 2;
}

static bool has_points(const dip_shape *shape)
{
    return shape->kind == DIP_SHAPE_LINE || shape->kind == DIP_SHAPE_POLYGON;
}

static bool check_shape(dip_renderer *renderer, const char *caller, const dip_shape *shape)
{
    return CHECK_DESC(renderer, caller, "shape", shape) &&
           dip_check_enum(renderer, caller, "kind", shape->kind, DIP_SHAPE_POLYGON) &&
           dip_check_range(renderer, caller, "radius", shape->radius, 0, FLT_MAX) &&
           dip_check_range(renderer, caller, "width", shape->width, 0, DIP_MAX_FACTOR) &&
           dip_check_range(renderer, caller, "border_width", shape->border_width, 0,
                           DIP_MAX_FACTOR) &&
           dip_check_enum(renderer, caller, "cap", shape->cap, DIP_CAP_SQUARE) &&
           dip_check_enum(renderer, caller, "join", shape->join, DIP_JOIN_BEVEL) &&
           (has_points(shape) ? check_points(renderer, caller, shape)
                              : dip_check_box(renderer, caller, "the box", shape->box)) &&
           (!shape->gradient || check_gradient(renderer, caller, shape->gradient));
}

static dip_point from_origin(const Shape *shape, dip_point point)
{
    return (dip_point){point.x - shape->drawable.origin.x, point.y - shape->drawable.origin.y};
}

static void take_box(Shape *shape, const dip_shape *given)
{
    Box box = box_from_public(given->box);
    dip_point size = {fabs(given->box.width), fabs(given->box.height)};
    shape->drawable.origin = (dip_point){box.left, box.top};
    shape->drawable.box = (Box){0, 0, size.x, size.y};
    shape->form.size = size;
    shape->form.radius = min_real(given->radius, min_real(size.x, size.y) / 2);
}

static void take_points(Shape *shape, const dip_shape *given)
{
    shape->drawable.origin = given->points[0];
    Box box = NO_BOX;
    for (size_t i = 0; i < given->point_count; i++) {
        dip_point point = from_origin(shape, given->points[i]);
        shape->points[i] = point;
        box = box_union(box, (Box){point.x, point.y, point.x, point.y});
    }
    shape->form.point_count = (uint32_t)given->point_count;
    shape->form.join = (uint8_t)given->join;
    if (given->kind == DIP_SHAPE_LINE) {
        shape->form.width = given->width > 0 ? given->width : 1;
        shape->form.cap = (uint8_t)given->cap;
        shape->form.closed = given->closed;
        double half_widths = given->cap == DIP_CAP_SQUARE ? 1.5 : 1;
        if (given->join == DIP_JOIN_MITER && given->point_count > 2)
            half_widths = MITER_LIMIT;
        box = box_grow(box, half_widths * shape->form.width / 2);
    }
    shape->drawable.box = box;
}

static void take_paint(Shape *shape, const dip_shape *given)
{
    const dip_gradient *gradient = given->gradient;
    bool is_plain = !gradient && given->border_width == 0;
    shape->tint = is_plain ? pixel_from_color(given->color) : PIXEL_WHITE;
    shape->form.fill = is_plain || gradient ? PIXEL_WHITE : pixel_from_color(given->color);
    shape->form.border_width = given->border_width;
    shape->form.border = given->border_width > 0 ? pixel_from_color(given->border_color) : 0;
    if (!gradient)
        return;
    shape->form.radial = gradient->kind == DIP_GRADIENT_RADIAL;
    shape->form.from = from_origin(shape, gradient->from);
    shape->form.to = from_origin(shape, gradient->to);
    shape->form.stop_count = (uint32_t)gradient->stop_count;
    memcpy(&shape->points[shape->form.point_count], gradient->stops,
           gradient->stop_count * sizeof *gradient->stops);
}

/* The plain shape that one with no area, or with a gradient of no length, comes down to. */
static dip_shape simplify(const dip_shape *given)
{
    if (points_have_no_area(given)) {
        dip_point at = given->point_count > 0 ? given->points[0] : (dip_point){0, 0};
        return (dip_shape){.box = {at.x, at.y, 0, 0}};
    }
    dip_shape shape = *given;
    const dip_gradient *gradient = given->gradient;
    if (gradient &&
        fabs(gradient->to.x - gradient->from.x) + fabs(gradient->to.y - gradient->from.y) <
            SHORTEST_GRADIENT) {
        shape.color = gradient->stops[gradient->stop_count - 1].color;
        shape.gradient = NULL;
    }
    return shape;
}

static const Drawable *draft(dip_renderer *renderer, const char *caller, const dip_shape *given)
{
    if (!check_shape(renderer, caller, given))
        return NULL;
    dip_shape simple = simplify(given);
    given = &simple;
    size_t tail = (has_points(given) ? given->point_count * sizeof(dip_point) : 0) +
                  (given->gradient ? given->gradient->stop_count * sizeof(dip_gradient_stop) : 0);
    Shape *shape = dip_drawable_draft(renderer, dip_shape_drawable_kind(), sizeof *shape + tail);
    if (!shape)
        return NULL;
    shape->form.kind = (uint8_t)given->kind;
    if (has_points(given))
        take_points(shape, given);
    else
        take_box(shape, given);
    take_paint(shape, given);
    shape->raster_key =
        hash_bytes(hash_bytes(0, &shape->form, sizeof shape->form), shape->points, tail);
    shape->drawable.hash = hash_word(shape->raster_key, shape->tint);
    return &shape->drawable;
}

const NodeKind *dip_shape_node_kind(void)
{
    static const NodeKind kind = {.noun = "shape",
                                  .key_name = "set of constants",
                                  .members = MEMBERS_SHAPES,
                                  .content_size = sizeof(Words),
                                  .release = dip_drawable_node_release,
                                  .batch = dip_drawable_node_batch};
    return &kind;
}

dip_node dip_shape_create(dip_renderer *renderer, const dip_node_desc *node, const dip_shape *shape)
{
    return node_id(dip_drawable_node_add(renderer, __func__, dip_shape_node_kind(), node,
                                         draft(renderer, __func__, shape)));
}

dip_result dip_shape_set(dip_renderer *renderer, dip_node node, const dip_shape *shape)
{
    Node *found = dip_node_edit(renderer, __func__, node, dip_shape_node_kind());
    return found ? dip_drawable_node_set(renderer, found, draft(renderer, __func__, shape))
                 : dip_failure(renderer);
}

dip_result dip_canvas_shape(dip_renderer *renderer, const dip_shape *shape)
{
    const Recorder *recorder = find_recorder(renderer, __func__);
    return recorder ? dip_canvas_add_drawable(renderer, __func__, recorder, (dip_point){0, 0},
                                              draft(renderer, __func__, shape))
                    : dip_failure(renderer);
}
