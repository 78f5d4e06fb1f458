/* Checks gradients and patterns, and works out how each lies on its shape. */
#include "core/base/hash.h"
#include "core/components/atlas/atlas.h"
#include "core/components/shape/shape.h"

/* Closer together than this, the ends of a gradient or the sides of a pattern count as one. */
#define SHORTEST_PAINT 1e-12
#define FURTHEST_FOCUS 0.99
#define SMALLEST_SWEEP (360.0 / 16384)

static bool check_transform(dip_renderer *renderer, const char *caller,
                            const dip_transform *transform)
{
    const char *name = "the paint's transform";
    return !transform || (dip_check_pair(renderer, caller, name, transform->xx, transform->xy,
                                         DIP_MAX_COORDINATE) &&
                          dip_check_pair(renderer, caller, name, transform->yx, transform->yy,
                                         DIP_MAX_COORDINATE) &&
                          dip_check_pair(renderer, caller, name, transform->dx, transform->dy,
                                         DIP_MAX_COORDINATE));
}

static Matrix matrix_or_identity(const dip_transform *transform)
{
    return transform ? (Matrix){transform->xx, transform->xy, transform->yx, transform->yy}
                     : (Matrix){1, 0, 0, 1};
}

static bool is_flat(const dip_transform *transform)
{
    return fabs(matrix_determinant(matrix_or_identity(transform))) <
           SHORTEST_PAINT * SHORTEST_PAINT;
}

static bool check_stops(dip_renderer *renderer, const char *caller, const dip_gradient *gradient)
{
    if (!gradient->stops || gradient->stop_count == 0) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the gradient has no stops", caller);
        return false;
    }
    for (size_t i = 0; i < gradient->stop_count; i++) {
        float at = gradient->stops[i].at;
        if (!(at >= (i > 0 ? gradient->stops[i - 1].at : 0) && at <= 1)) {
            dip_fail(
                renderer, DIP_ERROR_ARGUMENT,
                "%s: the gradient must have its stops in order, from 0 to 1; stop %zu is at %g",
                caller, i, (double)at);
            return false;
        }
    }
    return true;
}

void dip_paint_simplify(PaintDesc *desc)
{
    const dip_gradient *gradient = desc->gradient;
    dip_point run = point_subtract(gradient->to, gradient->from);
    if (fabs(run.x) + fabs(run.y) < SHORTEST_PAINT || is_flat(gradient->transform))
        *desc = (PaintDesc){.color = gradient->stops[gradient->stop_count - 1].color};
}

static bool check_gradient(dip_renderer *renderer, const char *caller, PaintDesc *desc)
{
    const dip_gradient *gradient = desc->gradient;
    if (!CHECK_DESC(renderer, caller, "the gradient", gradient) ||
        !dip_check_enum(renderer, caller, "the gradient's kind", gradient->kind,
                        DIP_GRADIENT_CONIC) ||
        !dip_check_enum(renderer, caller, "the gradient's extend", gradient->extend,
                        DIP_EXTEND_REFLECT) ||
        !dip_check_position(renderer, caller, "the gradient's from", gradient->from) ||
        !dip_check_position(renderer, caller, "the gradient's to", gradient->to) ||
        (gradient->focus &&
         !dip_check_position(renderer, caller, "the gradient's focus", *gradient->focus)) ||
        !dip_check_number(renderer, caller, "the gradient's sweep_degrees", gradient->sweep_degrees,
                          DIP_MAX_FACTOR) ||
        !check_transform(renderer, caller, gradient->transform) ||
        !dip_check_count(renderer, caller, "stops", gradient->stop_count, DIP_MAX_STOPS) ||
        !check_stops(renderer, caller, gradient))
        return false;
    dip_paint_simplify(desc);
    return true;
}

static bool check_pattern(dip_renderer *renderer, const char *caller, PaintDesc *desc)
{
    const dip_pattern *pattern = desc->pattern;
    AtlasFrame frame;
    if (!CHECK_DESC(renderer, caller, "the pattern", pattern) ||
        !dip_check_enum(renderer, caller, "the pattern's extend", pattern->extend,
                        DIP_EXTEND_REFLECT) ||
        !dip_check_box(renderer, caller, "the pattern's box", pattern->box) ||
        !check_transform(renderer, caller, pattern->transform) ||
        !dip_frame_resolve(renderer, caller, pattern->texture, pattern->frame, pattern->atlas_frame,
                           &frame))
        return false;
    if (is_trimmed(frame.trim)) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: the pattern's atlas frame is trimmed; pack that image whole", caller);
        return false;
    }
    bool shows_nothing = rect_is_empty(frame.rect) || is_flat(pattern->transform) ||
                         (pattern->box.width == 0) != (pattern->box.height == 0);
    *desc = shows_nothing
                ? (PaintDesc){0}
                : (PaintDesc){.pattern = pattern, .texture = frame.texture, .frame = frame.rect};
    return true;
}

bool dip_paint_check(dip_renderer *renderer, const char *caller, PaintDesc *desc)
{
    if (desc->pattern)
        return check_pattern(renderer, caller, desc);
    return !desc->gradient || check_gradient(renderer, caller, desc);
}

/* The warp's point w is at `axes` * w + `start`, before the transform. */
static void place(Paint *paint, Matrix axes, dip_point start, const dip_transform *transform,
                  dip_point origin)
{
    Matrix matrix = matrix_or_identity(transform);
    start = matrix_apply(matrix, start);
    if (transform)
        start = point_add(start, (dip_point){transform->dx, transform->dy});
    paint->matrix = matrix_multiply(matrix_invert(axes), matrix_invert(matrix));
    paint->offset = matrix_apply(paint->matrix, point_subtract(origin, start));
}

/* A stop that shares an end of the gradient with an inner one shows only as padding. */
static void take_stops(const dip_gradient *gradient, Paint *paint)
{
    const dip_gradient_stop *first = gradient->stops;
    const dip_gradient_stop *last = first + gradient->stop_count - 1;
    while (gradient->extend != DIP_EXTEND_PAD && first < last && first[1].at == 0)
        first++;
    while (gradient->extend != DIP_EXTEND_PAD && first < last && last[-1].at == 1)
        last--;
    paint->least_alpha = 255;
    for (; first <= last; first++) {
        paint->stops[paint->stop_count++] = *first;
        paint->least_alpha = (uint8_t)min_int(paint->least_alpha, first->color.a);
    }
    paint->key = hash_bytes(0, paint->stops, paint->stop_count * sizeof paint->stops[0]);
}

static void draft_gradient(const dip_gradient *gradient, dip_point origin, Paint *paint)
{
    static const uint8_t warps[] = {[DIP_GRADIENT_LINEAR] = WARP_PLANE,
                                    [DIP_GRADIENT_RADIAL] = WARP_RADIAL,
                                    [DIP_GRADIENT_CONIC] = WARP_CONIC};
    dip_point start = gradient->from;
    dip_point run = point_subtract(gradient->to, start);
    double handedness = 1;
    if (gradient->kind == DIP_GRADIENT_CONIC) {
        double sweep = gradient->sweep_degrees != 0 ? gradient->sweep_degrees : 360;
        paint->parameter = 360 / max_real(fabs(sweep), SMALLEST_SWEEP);
        handedness = sweep < 0 ? -1 : 1;
    } else if (gradient->kind == DIP_GRADIENT_RADIAL && gradient->focus) {
        dip_point to_centre = point_subtract(start, *gradient->focus);
        double focus = point_length(to_centre) / point_length(run);
        if (focus > 1e-9) {
            paint->parameter = min_real(focus, FURTHEST_FOCUS);
            run = point_scale(to_centre, 1 / focus);
            start = point_subtract(start, point_scale(run, paint->parameter));
        }
    }
    place(paint, (Matrix){run.x, -run.y * handedness, run.y, run.x * handedness}, start,
          gradient->transform, origin);
    paint->warp_kind = warps[gradient->kind];
    paint->extend = (uint8_t)gradient->extend;
    take_stops(gradient, paint);
}

static double not_too_short(double side)
{
    return fabs(side) < SHORTEST_PAINT ? SHORTEST_PAINT : side;
}

void dip_paint_draft(const PaintDesc *desc, dip_point origin, Box box, Paint *paint)
{
    const dip_pattern *pattern = desc->pattern;
    if (!pattern) {
        draft_gradient(desc->gradient, origin, paint);
        return;
    }
    dip_box tile = pattern->box.width != 0 ? pattern->box
                                           : box_to_public(box_translate(box, origin.x, origin.y));
    place(paint, (Matrix){not_too_short(tile.width), 0, 0, not_too_short(tile.height)},
          (dip_point){tile.x, tile.y}, pattern->transform, origin);
    paint->key = desc->texture->serial;
    paint->texture = desc->texture;
    paint->frame = desc->frame;
    paint->is_atlas_frame = pattern->atlas_frame.atlas.id != 0;
    paint->warp_kind = WARP_PLANE;
    paint->extend = (uint8_t)pattern->extend;
    paint->least_alpha = 255;
}
