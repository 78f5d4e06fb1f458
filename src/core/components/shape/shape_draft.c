/* Checks a shape, and drafts its drawable. */
#include "core/base/hash.h"
#include "core/components/path/paths.h"
#include "core/components/shape/shape.h"

#include <stdio.h>

#define LARGEST_MITER_LIMIT 1000.0

/* A shape that has been checked. */
typedef struct ShapeDesc {
    const dip_shape *given;
    Path path; /* Of a shape that has no box. */
    PaintDesc fill, stroke_paint;
    float border_width;
    const dip_stroke *stroke; /* NULL if there is none to draw. */
    double dash_period;       /* The sum of its dash pattern. */
} ShapeDesc;

/* Like dip_check_range() from zero, but with no call for a number that is good. */
static inline bool check_length(dip_renderer *renderer, const char *caller, const char *name,
                                double length, double longest)
{
    return (length >= 0 && length <= longest) ||
           dip_check_range(renderer, caller, name, length, 0, longest);
}

static inline bool check_choice(dip_renderer *renderer, const char *caller, const char *name,
                                uint32_t value, uint32_t last)
{
    return value <= last || dip_check_enum(renderer, caller, name, (int32_t)value, last);
}

static bool check_points(dip_renderer *renderer, const char *caller, const dip_shape *shape)
{
    if (!dip_check_count(renderer, caller, "points", shape->point_count, DIP_MAX_POINTS) ||
        (shape->point_count > 0 && !dip_check_pointer(renderer, caller, "points", shape->points)))
        return false;
    for (size_t i = 0; i < shape->point_count; i++) {
        dip_point point = shape->points[i];
        if (!(fabs(point.x) <= DIP_MAX_COORDINATE && fabs(point.y) <= DIP_MAX_COORDINATE)) {
            char name[32];
            snprintf(name, sizeof name, "points[%zu]", i);
            return dip_check_position(renderer, caller, name, point);
        }
    }
    return true;
}

static bool check_geometry(dip_renderer *renderer, const char *caller, ShapeDesc *desc)
{
    const dip_shape *shape = desc->given;
    if (shape->kind == DIP_SHAPE_PATH) {
        const PathBuilder *builder = find_path(renderer, caller, shape->path);
        desc->path = builder ? builder_path(builder) : (Path){0};
        return builder != NULL;
    }
    if (!kind_has_box(shape->kind)) {
        desc->path = (Path){.points = shape->points, .point_count = shape->point_count};
        return check_points(renderer, caller, shape);
    }
    for (int i = 0; shape->radii && i < 4; i++) {
        if (!check_length(renderer, caller, "a corner's radius", shape->radii[i], FLT_MAX))
            return false;
    }
    return dip_check_box(renderer, caller, "the box", shape->box) &&
           dip_check_finite(renderer, caller, "start_degrees", shape->start_degrees) &&
           dip_check_finite(renderer, caller, "sweep_degrees", shape->sweep_degrees);
}

static bool check_dashes(dip_renderer *renderer, const char *caller, ShapeDesc *desc)
{
    const dip_stroke *stroke = desc->stroke;
    if (!dip_check_count(renderer, caller, "dash lengths", stroke->dash_count,
                         DIP_MAX_DASH_LENGTHS) ||
        (stroke->dash_count > 0 && !dip_check_pointer(renderer, caller, "dashes", stroke->dashes)))
        return false;
    for (size_t i = 0; i < stroke->dash_count; i++) {
        if (!(stroke->dashes[i] >= 0 && stroke->dashes[i] <= DIP_MAX_COORDINATE)) {
            char name[32];
            snprintf(name, sizeof name, "dashes[%zu]", i);
            return dip_check_range(renderer, caller, name, stroke->dashes[i], 0,
                                   DIP_MAX_COORDINATE);
        }
        desc->dash_period += stroke->dashes[i];
    }
    return dip_check_finite(renderer, caller, "dash_offset", stroke->dash_offset);
}

static bool check_stroke(dip_renderer *renderer, const char *caller, ShapeDesc *desc)
{
    const dip_stroke *stroke = desc->stroke;
    desc->stroke_paint = (PaintDesc){
        .color = stroke->color, .gradient = stroke->gradient, .pattern = stroke->pattern};
    if (!CHECK_DESC(renderer, caller, "the stroke", stroke) ||
        !check_length(renderer, caller, "the stroke's width", stroke->width, DIP_MAX_FACTOR) ||
        !check_choice(renderer, caller, "the stroke's align", stroke->align, DIP_STROKE_OUTSIDE) ||
        !check_choice(renderer, caller, "the stroke's cap", stroke->cap, DIP_CAP_SQUARE) ||
        !check_choice(renderer, caller, "the stroke's join", stroke->join, DIP_JOIN_BEVEL) ||
        (stroke->miter_limit != 0 &&
         !dip_check_range(renderer, caller, "miter_limit", stroke->miter_limit, 1,
                          LARGEST_MITER_LIMIT)) ||
        !check_dashes(renderer, caller, desc) ||
        !dip_paint_check(renderer, caller, &desc->stroke_paint))
        return false;
    desc->stroke = stroke->width > 0 ? stroke : NULL;
    return true;
}

static bool check_shape(dip_renderer *renderer, const char *caller, ShapeDesc *desc, bool is_clip)
{
    const dip_shape *shape = desc->given;
    if (!CHECK_DESC(renderer, caller, "shape", shape) ||
        !check_choice(renderer, caller, "kind", shape->kind, DIP_SHAPE_PIE) ||
        !check_length(renderer, caller, "radius", shape->radius, FLT_MAX) ||
        !check_length(renderer, caller, "width", shape->width, DIP_MAX_FACTOR) ||
        !check_choice(renderer, caller, "cap", shape->cap, DIP_CAP_SQUARE) ||
        !check_choice(renderer, caller, "join", shape->join, DIP_JOIN_BEVEL) ||
        !check_choice(renderer, caller, "fill_rule", shape->fill_rule, DIP_FILL_EVEN_ODD) ||
        !check_geometry(renderer, caller, desc))
        return false;
    if (is_clip)
        return true;
    desc->fill =
        (PaintDesc){.color = shape->color, .gradient = shape->gradient, .pattern = shape->pattern};
    desc->border_width = shape->border_width;
    desc->stroke = shape->stroke;
    return check_length(renderer, caller, "border_width", shape->border_width, DIP_MAX_FACTOR) &&
           dip_paint_check(renderer, caller, &desc->fill) &&
           (!shape->shadow || dip_shadow_check(renderer, caller, shape)) &&
           (!shape->stroke || check_stroke(renderer, caller, desc)) &&
           (desc->path.point_count <= DIP_MAX_STROKED_POINTS ||
            !(desc->stroke || desc->border_width > 0) ||
            dip_check_count(renderer, caller, "points in a path with a stroke or a border",
                            desc->path.point_count, DIP_MAX_STROKED_POINTS));
}

static bool are_in_line(const dip_point *points, size_t count)
{
    dip_point first = {0, 0};
    for (size_t i = 1; i < count; i++) {
        dip_point run = point_subtract(points[i], points[0]);
        if (first.x * run.y != first.y * run.x)
            return false;
        first = first.x == 0 && first.y == 0 ? run : first;
    }
    return true;
}

/* Two points in one place still make a line, which its caps show as a dot. */
static bool draws_nothing(const ShapeDesc *desc)
{
    const dip_shape *shape = desc->given;
    if (kind_has_box(shape->kind))
        return shape->kind >= DIP_SHAPE_ARC && shape->sweep_degrees == 0;
    if (shape->kind == DIP_SHAPE_POLYGON && !desc->stroke)
        return are_in_line(shape->points, shape->point_count);
    return desc->path.point_count < (shape->kind == DIP_SHAPE_PATH ? 1 : 2);
}

static size_t words_for(size_t bytes)
{
    return (bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
}

static void take_box(Shape *shape, const dip_shape *given)
{
    Box box = box_from_public(given->box);
    shape->drawable.origin = (dip_point){box.left, box.top};
    shape->form.size = (dip_point){fabs(given->box.width), fabs(given->box.height)};
    shape->drawable.box = (Box){0, 0, shape->form.size.x, shape->form.size.y};
    for (int i = 0; given->kind == DIP_SHAPE_RECT && i < 4; i++)
        shape->form.radii[i] = given->radii ? given->radii[i] : given->radius;
    if (given->kind >= DIP_SHAPE_ARC) {
        shape->form.start_degrees = given->start_degrees;
        shape->form.sweep_degrees = given->sweep_degrees;
    }
}

static void take_geometry(Shape *shape, const ShapeDesc *desc)
{
    const dip_shape *given = desc->given;
    const Path *path = &desc->path;
    shape->form = (ShapeForm){.border_width = desc->border_width,
                              .point_count = (uint32_t)path->point_count,
                              .verb_count = (uint32_t)path->verb_count,
                              .kind = (uint8_t)given->kind,
                              .cap = (uint8_t)given->cap,
                              .join = (uint8_t)given->join,
                              .is_closed = given->closed || given->kind == DIP_SHAPE_POLYGON,
                              .fill_rule = (uint8_t)given->fill_rule};
    if (shape_is_band(shape))
        shape->form.width = given->width > 0 ? given->width : 1;
    if (kind_has_box(given->kind)) {
        take_box(shape, given);
    } else {
        shape->drawable.origin = path->points[0];
        shape->drawable.box = dip_path_copy_points(path, path->points[0], shape->points);
        if (path->verbs)
            memcpy(&shape->points[path->point_count], path->verbs, path->verb_count);
    }
    shape->key = hash_bytes(hash_bytes(0, &shape->form, sizeof shape->form), shape->points,
                            path->point_count * sizeof(dip_point) + path->verb_count);
}

/* Drafts a paint at `*words` into the shape, and moves that on. */
static ShapePaint take_paint(Shape *shape, const PaintDesc *desc, Box box, size_t *words)
{
    size_t size = paint_words(desc);
    if (size == 0)
        return (ShapePaint){pixel_from_color(desc->color), 0};
    Paint *paint = (void *)((uint64_t *)(void *)shape + *words);
    dip_paint_draft(desc, shape->drawable.origin, box, paint);
    shape->drawable.hash = hash_bytes(shape->drawable.hash, paint, sizeof *paint);
    *words += size;
    return (ShapePaint){PIXEL_WHITE, (uint32_t)(*words - size)};
}

static size_t stroke_words(const ShapeDesc *desc)
{
    return desc->stroke ? words_for(sizeof(ShapeStroke) + desc->stroke->dash_count * sizeof(float))
                        : 0;
}

static bool take_dashes(dip_renderer *renderer, const char *caller, const Shape *shape,
                        const ShapeDesc *desc, ShapeStroke *stroke)
{
    OutlineStore store;
    /* An arc's stroke may lie on a larger ellipse. */
    Path path =
        dip_shape_outline(shape, shape_is_band(shape) ? -stroke->style.width / 2 : 0, &store);
    size_t count = desc->stroke->dash_count;
    stroke->style.dash_count = (uint32_t)count;
    stroke->style.dash_offset = desc->stroke->dash_offset;
    memcpy(stroke->dashes, desc->stroke->dashes, count * sizeof(float));
    double dashes = dip_dash_count_bound(&path, &stroke->style, stroke->dashes);
    if (dashes > DIP_MAX_DASHES) {
        dip_fail(renderer, DIP_ERROR_LIMIT,
                 "%s: the stroke's dash pattern makes some %.3g dashes; the limit is %d", caller,
                 dashes, DIP_MAX_DASHES);
        return false;
    }
    return true;
}

static bool take_stroke(dip_renderer *renderer, const char *caller, Shape *shape,
                        const ShapeDesc *desc, Box box, size_t words)
{
    const dip_stroke *given = desc->stroke;
    ShapeStroke *stroke = (void *)((uint64_t *)(void *)shape + words);
    shape->stroke = (uint32_t)words;
    words += stroke_words(desc);
    stroke->paint = take_paint(shape, &desc->stroke_paint, box, &words);
    stroke->align = shape->form.kind == DIP_SHAPE_LINE ? DIP_STROKE_CENTER : given->align;
    stroke->style = (StrokeStyle){.width = given->width,
                                  .miter_limit = given->miter_limit > 0 ? given->miter_limit
                                                                        : DEFAULT_MITER_LIMIT,
                                  .cap = (uint8_t)given->cap,
                                  .join = (uint8_t)given->join};
    if (desc->dash_period > 0 && !take_dashes(renderer, caller, shape, desc, stroke))
        return false;
    stroke->key = hash_bytes(hash_bytes(stroke->align, &stroke->style, sizeof stroke->style),
                             stroke->dashes, stroke->style.dash_count * sizeof(float));
    shape->drawable.hash =
        hash_word(hash_join(shape->drawable.hash, stroke->key), stroke->paint.color);

    bool is_inside = stroke->align == DIP_STROKE_INSIDE && shape->form.kind != DIP_SHAPE_ARC;
    double reach = stroke_reach(&stroke->style, shape_has_sharp_corners(shape)) *
                   (stroke->align == DIP_STROKE_CENTER ? 1 : 2);
    shape->drawable.box = box_union(shape->drawable.box, box_grow(box, is_inside ? 0 : reach));
    return true;
}

const Drawable *dip_shape_draft(dip_renderer *renderer, const char *caller, const dip_shape *given,
                                bool is_clip)
{
    /* It is set a field at a time, since a compiler would clear the whole of it slowly. */
    ShapeDesc desc;
    desc.given = given;
    desc.path = (Path){0};
    desc.fill = (PaintDesc){0};
    desc.border_width = 0;
    desc.stroke = NULL;
    desc.dash_period = 0;
    if (!check_shape(renderer, caller, &desc, is_clip))
        return NULL;
    if (draws_nothing(&desc)) {
        Shape *empty = dip_drawable_draft(renderer, dip_shape_drawable_kind(), sizeof *empty);
        if (empty)
            empty->drawable.origin =
                desc.path.point_count > 0 ? desc.path.points[0] : (dip_point){0, 0};
        return empty ? &empty->drawable : NULL;
    }
    size_t words =
        words_for(sizeof(Shape) + desc.path.point_count * sizeof(dip_point) + desc.path.verb_count);
    size_t total = words + paint_words(&desc.fill) + stroke_words(&desc) +
                   (desc.stroke ? paint_words(&desc.stroke_paint) : 0);
    const dip_shadow *shadow = is_clip ? NULL : given->shadow;
    Shape *shape =
        dip_drawable_draft(renderer, dip_shape_drawable_kind(),
                           total * sizeof(uint64_t) + (shadow ? sizeof(ShapeShadow) : 0));
    if (!shape)
        return NULL;
    take_geometry(shape, &desc);
    Box box = shape->drawable.box;
    if (shape_is_band(shape)) {
        StrokeStyle style = dip_shape_line_style(shape, shape->form.width);
        shape->drawable.box = box_grow(box, stroke_reach(&style, shape_has_sharp_corners(shape)));
    }
    shape->drawable.hash = shape->key;
    shape->fill = take_paint(shape, &desc.fill, shape->drawable.box, &words);
    shape->border_color = desc.border_width > 0 ? pixel_from_color(given->border_color) : 0;
    shape->drawable.hash =
        hash_word(shape->drawable.hash, (uint64_t)shape->border_color << 32 | shape->fill.color);
    if (desc.stroke && !take_stroke(renderer, caller, shape, &desc, box, words))
        return NULL;
    if (shadow)
        dip_shadow_draft(shape, shadow, total);
    return &shape->drawable;
}
