/* Calls that build paths, and that make shapes or clip to them. */
#include "fuzz/calls.h"

#include "core/base/memory.h"

#include <diptych/diptych.h>

#define A_PATH ((dip_path){any_id(caller, KIND_PATH)})
#define A_TRANSFORM                                                                                \
    ((dip_transform){1 + TAKE_IN(real, FACTOR), TAKE_IN(real, FACTOR), TAKE_IN(real, 1),           \
                     TAKE_IN(real, FACTOR), 1, 0})

dip_result call_path(Caller *caller)
{
    static const char *const data[] = {NULL, "M9 9h60v40z", "M5 40a30 20 9 1 1 50 9t9 9",
                                       "M1 1h9x"};
    dip_path path = A_PATH;
    dip_point to = TAKE_IN(point, 1);
    switch (TAKE(byte) % 9) {
    case 0:
        return CALL(dip_path_line_to, path, to);
    case 1:
        return CALL(dip_path_move_to, path, to);
    case 2:
        return CALL(dip_path_quad_to, path, TAKE_IN(point, 1), to);
    case 3:
        return CALL(dip_path_cubic_to, path, TAKE_IN(point, 1), TAKE_IN(point, 1), to);
    case 4:
        return CALL(dip_path_arc, path, TAKE(box), 15 * to.x, 15 * to.y);
    case 5:
        return CALL(dip_path_close, path);
    case 6:
        return CALL(dip_path_clear, path);
    case 7:
        return CALL(dip_path_add_svg, path, data[TAKE(byte) % COUNT_OF(data)]);
    default:
        return keep_id(caller, KIND_PATH,
                       CALL(dip_path_create, data[TAKE(byte) % COUNT_OF(data)]).id);
    }
}

/* What a shape points to. Each part is read from the tape only if it is used. */
typedef struct ShapeParts {
    dip_point points[4];
    float radii[4], dashes[3];
    dip_gradient_stop stops[2];
    dip_transform transform;
    dip_gradient gradient;
    dip_pattern pattern;
    dip_stroke stroke;
    dip_shadow shadow;
} ShapeParts;

static const dip_transform *take_transform(Caller *caller, ShapeParts *parts)
{
    if (!TAKE(flag))
        return NULL;
    parts->transform = A_TRANSFORM;
    return &parts->transform;
}

static const dip_gradient *take_gradient(Caller *caller, ShapeParts *parts)
{
    if (!TAKE(flag))
        return NULL;
    parts->stops[0].color = TAKE(color);
    parts->stops[1] = (dip_gradient_stop){TAKE_IN(float, 1.0 / 111), TAKE(color)};
    parts->gradient = (dip_gradient){.kind = TAKE_IN(choice, DIP_GRADIENT_CONIC),
                                     .from = parts->points[2],
                                     .to = parts->points[3],
                                     .stops = parts->stops,
                                     .stop_count = 2,
                                     .extend = TAKE_IN(choice, DIP_EXTEND_REFLECT),
                                     .sweep_degrees = TAKE_IN(float, 15),
                                     .focus = TAKE(flag) ? parts->points : NULL,
                                     .transform = take_transform(caller, parts)};
    return &parts->gradient;
}

static const dip_pattern *take_pattern(Caller *caller, ShapeParts *parts)
{
    if (TAKE(byte) % 4 != 1)
        return NULL;
    parts->pattern = (dip_pattern){.box = TAKE(flag) ? TAKE(box) : (dip_box){0},
                                   .extend = TAKE_IN(choice, DIP_EXTEND_REFLECT),
                                   .transform = take_transform(caller, parts)};
    if (TAKE(flag)) {
        parts->pattern.atlas_frame = AN_ATLAS_FRAME;
    } else {
        parts->pattern.texture = A_TEXTURE;
        parts->pattern.frame = A_FRAME;
    }
    return &parts->pattern;
}

static const dip_stroke *take_stroke(Caller *caller, ShapeParts *parts)
{
    if (!TAKE(flag))
        return NULL;
    parts->stroke = (dip_stroke){.width = TAKE_IN(float, 0.25),
                                 .align = TAKE_IN(choice, DIP_STROKE_OUTSIDE),
                                 .color = TAKE(color),
                                 .gradient = take_gradient(caller, parts),
                                 .pattern = take_pattern(caller, parts),
                                 .cap = TAKE_IN(choice, DIP_CAP_SQUARE),
                                 .join = TAKE_IN(choice, DIP_JOIN_BEVEL),
                                 .miter_limit = TAKE_IN(float, 1),
                                 .dash_offset = TAKE_IN(float, 1),
                                 .dashes = parts->dashes,
                                 .dash_count = TAKE(byte) % (COUNT_OF(parts->dashes) + 1)};
    for (size_t i = 0; i < parts->stroke.dash_count; i++)
        parts->dashes[i] = TAKE_IN(float, 0.25);
    return &parts->stroke;
}

/* Most kinds of shape are refused if they have a shadow, so few of those get one. */
static const dip_shadow *take_shadow(Caller *caller, ShapeParts *parts, dip_shape_kind kind)
{
    if (TAKE(byte) % (kind == DIP_SHAPE_RECT ? 2 : 16) != 1)
        return NULL;
    parts->shadow = (dip_shadow){.color = TAKE(color),
                                 .offset = TAKE_IN(vec2, 0.25),
                                 .sigma = TAKE_IN(float, 0.125),
                                 .spread = TAKE_IN(float, 0.125)};
    return &parts->shadow;
}

dip_result call_shape(Caller *caller)
{
    uint8_t use = TAKE(byte) % 4;
    ShapeParts parts = {0};
    dip_point *points = parts.points;
    for (size_t i = 0; i < COUNT_OF(parts.points); i++)
        points[i] = TAKE_IN(point, 1);
    dip_shape shape = {.kind = TAKE_IN(choice, DIP_SHAPE_PIE),
                       .box = {points[0].x, points[0].y, points[1].x, points[1].y},
                       .radius = TAKE_IN(float, 0.25),
                       .points = points,
                       .point_count = 4 - TAKE(byte) % 4U,
                       .width = TAKE_IN(float, 0.25),
                       .closed = TAKE(flag),
                       .cap = TAKE_IN(choice, DIP_CAP_SQUARE),
                       .join = TAKE_IN(choice, DIP_JOIN_BEVEL),
                       .color = TAKE(color),
                       .gradient = take_gradient(caller, &parts),
                       .border_width = TAKE_IN(float, 0.125),
                       .border_color = TAKE(color),
                       .path = A_PATH,
                       .stroke = take_stroke(caller, &parts),
                       .pattern = take_pattern(caller, &parts),
                       .radii = TAKE(flag) ? parts.radii : NULL,
                       .start_degrees = TAKE_IN(float, 15),
                       .sweep_degrees = TAKE_IN(float, 15),
                       .fill_rule = TAKE_IN(choice, DIP_FILL_EVEN_ODD)};
    for (size_t i = 0; shape.radii && i < COUNT_OF(parts.radii); i++)
        parts.radii[i] = TAKE_IN(float, 0.25);
    shape.shadow = take_shadow(caller, &parts, shape.kind);
    if (shape.shadow && shape.kind == DIP_SHAPE_ELLIPSE && TAKE(flag))
        shape.box.height = shape.box.width;
    if (use == 0)
        return keep_id(caller, KIND_NODE, CALL(dip_shape_create, A_PLACE, &shape).id);
    if (use == 1)
        return CALL(dip_shape_set, A_NODE, &shape);
    return use == 2 ? CALL(dip_canvas_shape, &shape)
                    : CALL(dip_canvas_clip, TAKE(byte) % 8 == 7 ? NULL : &shape);
}
