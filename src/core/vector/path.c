/* Builds paths from segments, arcs and boxes, and measures them. */
#include "core/vector/path.h"

#include <diptych/path.h>

#define QUARTER_WEIGHT                                                                             \
    0.70710678118654752 /* The weight of a conic that is a quarter of an ellipse. */
/* A piece of an arc may be this much more than a quarter turn, in radians or in quarters. Otherwise
 * rounding would leave a last piece too short to have a direction. */
#define SPARE_ANGLE 1e-3
/* An arc of a smaller angle is straight, as far as doubles can tell. */
#define FLAT_ANGLE 1e-8

bool dip_builder_reserve(dip_renderer *renderer, PathBuilder *builder)
{
    return ARRAY_RESERVE(renderer, builder->points, builder->points.count + MOST_ADDED_POINTS) &&
           ARRAY_RESERVE(renderer, builder->verbs, builder->verbs.count + MOST_ADDED_VERBS);
}

void dip_builder_clear(PathBuilder *builder)
{
    builder->points.count = 0;
    builder->verbs.count = 0;
    builder->start = builder->current = (dip_point){0, 0};
}

void dip_builder_free(const dip_renderer *renderer, PathBuilder *builder)
{
    dip_free(renderer, builder->points.items);
    dip_free(renderer, builder->verbs.items);
    *builder = (PathBuilder){0};
}

static void add(PathBuilder *builder, Verb verb, const dip_point *points, dip_point end)
{
    builder->verbs.items[builder->verbs.count++] = (uint8_t)verb;
    for (size_t i = 0; i < verb_points(verb); i++)
        builder->points.items[builder->points.count++] = points[i];
    builder->current = end;
}

static bool is_open(const PathBuilder *builder)
{
    return builder->verbs.count > 0 && builder->verbs.items[builder->verbs.count - 1] != VERB_CLOSE;
}

void dip_builder_move(PathBuilder *builder, dip_point to)
{
    add(builder, VERB_MOVE, &to, to);
    builder->start = to;
}

static void add_segment(PathBuilder *builder, Verb verb, const dip_point *points, dip_point end)
{
    if (!is_open(builder))
        dip_builder_move(builder, builder->verbs.count > 0 ? builder->start : points[0]);
    add(builder, verb, points, end);
}

void dip_builder_line(PathBuilder *builder, dip_point to)
{
    if (builder->verbs.count == 0)
        dip_builder_move(builder, to);
    else
        add_segment(builder, VERB_LINE, &to, to);
}

void dip_builder_conic(PathBuilder *builder, dip_point control, dip_point to, double weight)
{
    add_segment(builder, VERB_CONIC, (dip_point[]){control, to, {weight, 0}}, to);
}

void dip_builder_cubic(PathBuilder *builder, dip_point first, dip_point second, dip_point to)
{
    add_segment(builder, VERB_CUBIC, (dip_point[]){first, second, to}, to);
}

void dip_builder_close(PathBuilder *builder)
{
    if (is_open(builder))
        add(builder, VERB_CLOSE, NULL, builder->start);
}

/* An arc of the unit circle, which `axes` makes an ellipse. It starts at the current point. */
typedef struct Arc {
    Matrix axes;
    dip_point from, to;
    int32_t quarters; /* The whole quarter turns before the last piece, which is at most one. */
    double sign;      /* 1 for clockwise, else -1. */
    dip_point end;
} Arc;

/* Points count from the start, and not from the centre, which for a flat arc is far away. */
static void add_arc(PathBuilder *builder, const Arc *arc)
{
    dip_point start = builder->current;
    dip_point from = arc->from;
    for (int32_t i = 0; i <= arc->quarters; i++) {
        bool is_last = i == arc->quarters;
        dip_point to = is_last ? arc->to : (dip_point){-arc->sign * from.y, arc->sign * from.x};
        double closeness = 1 + point_dot(from, to);
        dip_point control = point_scale(point_add(from, to), 1 / closeness);
        control = point_add(start, matrix_apply(arc->axes, point_subtract(control, arc->from)));
        dip_point end = point_add(start, matrix_apply(arc->axes, point_subtract(to, arc->from)));
        dip_builder_conic(builder, control, is_last ? arc->end : end, sqrt(closeness / 2));
        builder->points.items[builder->points.count - 1].y = !is_last;
        from = to;
    }
}

void dip_builder_arc(PathBuilder *builder, Box box, double start_degrees, double sweep_degrees)
{
    double sweep = clamp_real(sweep_degrees, -360, 360);
    Arc arc = {.axes = {(box.right - box.left) / 2, 0, 0, (box.bottom - box.top) / 2},
               .from = dip_direction(start_degrees),
               .quarters = max_int(ceil_int(fabs(sweep) / 90 - SPARE_ANGLE) - 1, 0),
               .sign = sweep < 0 ? -1 : 1};
    arc.to = point_turn(arc.from, dip_direction(sweep));
    dip_point centre = {box.left + arc.axes.xx, box.top + arc.axes.yy};
    dip_point start = point_add(centre, matrix_apply(arc.axes, arc.from));
    arc.end = point_add(centre, matrix_apply(arc.axes, arc.to));
    if (!is_open(builder))
        dip_builder_move(builder, start);
    else if (!point_equal(builder->current, start))
        dip_builder_line(builder, start);
    if (sweep != 0)
        add_arc(builder, &arc);
}

void dip_builder_arc_to(PathBuilder *builder, dip_point radii, double rotation_degrees,
                        bool is_large, bool is_clockwise, dip_point to)
{
    if (point_equal(builder->current, to))
        return;
    dip_point turn = dip_direction(rotation_degrees);
    radii = (dip_point){fabs(radii.x), fabs(radii.y)};
    /* Half of the chord, in the space in which the ellipse is the unit circle. */
    dip_point half = point_turn(point_scale(point_subtract(to, builder->current), 0.5),
                                (dip_point){turn.x, -turn.y});
    half = (dip_point){half.x / radii.x, half.y / radii.y};
    double length = hypot(half.x, half.y);
    if (!(length > (is_large ? 1e-300 : FLAT_ANGLE) && length < 1e300)) {
        dip_builder_line(builder, to);
        return;
    }
    dip_point along = point_scale(half, 1 / length);
    radii = point_scale(radii, max_real(length, 1)); /* Radii that are too small grow to fit. */
    length = min_real(length, 1);
    double depth = sqrt(1 - length * length) * (is_large == is_clockwise ? -1 : 1);
    dip_point middle = {along.y * depth, -along.x * depth};

    Arc arc = {.axes = {turn.x * radii.x, -turn.y * radii.y, turn.y * radii.x, turn.x * radii.y},
               .from = point_subtract(middle, point_scale(along, length)),
               .to = point_add(middle, point_scale(along, length)),
               .sign = is_clockwise ? 1 : -1,
               .end = to};
    double cosine = point_dot(arc.from, arc.to);
    arc.quarters =
        is_large && fabs(depth) > SPARE_ANGLE ? 2 + (cosine > SPARE_ANGLE) : cosine < -SPARE_ANGLE;
    add_arc(builder, &arc);
}

void dip_builder_rounded_box(PathBuilder *builder, Box box, const double radii[4])
{
    static const dip_point sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const dip_point corners[] = {
        {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}, {box.left, box.top}};
    dip_builder_move(builder, (dip_point){box.left + radii[0], box.top});
    for (int i = 0; i < 4; i++) {
        double radius = radii[(i + 1) % 4];
        dip_builder_line(builder, point_subtract(corners[i], point_scale(sides[i], radius)));
        if (radius > 0)
            dip_builder_conic(builder, corners[i],
                              point_add(corners[i], point_scale(sides[(i + 1) % 4], radius)),
                              QUARTER_WEIGHT);
    }
    dip_builder_close(builder);
}

dip_result dip_builder_check(const PathBuilder *builder, size_t first, const char **reason)
{
    *reason = "the path has too many points; the limit is 4194304";
    if (builder->points.count > DIP_MAX_PATH_POINTS)
        return DIP_ERROR_LIMIT;
    *reason = "the path reaches further than 1e12 from the origin";
    for (size_t i = first; i < builder->points.count; i++) {
        dip_point point = builder->points.items[i];
        if (!(fabs(point.x) <= DIP_MAX_COORDINATE && fabs(point.y) <= DIP_MAX_COORDINATE))
            return DIP_ERROR_LIMIT;
    }
    return DIP_OK;
}

Box dip_path_copy_points(const Path *path, dip_point origin, dip_point *copies)
{
    Box box = NO_BOX;
    const uint8_t *verb = path->verbs;
    for (size_t i = 0; i < path->point_count;) {
        bool is_conic = verb && *verb == VERB_CONIC;
        size_t end = verb ? i + verb_points(*verb++) - is_conic : path->point_count;
        for (; i < end; i++) {
            copies[i] = point_subtract(path->points[i], origin);
            box = box_union(box, box_of_point(copies[i]));
        }
        if (is_conic)
            copies[i++] = path->points[end];
    }
    return box;
}

void dip_curve_split(const Curve *curve, Curve halves[2])
{
    const dip_point *p = curve->points;
    if (curve->last == 2) {
        double share = curve->weight / (1 + curve->weight);
        dip_point first = point_between(p[0], p[1], share);
        dip_point second = point_between(p[2], p[1], share);
        dip_point middle = point_between(first, second, 0.5);
        double weight = sqrt((1 + curve->weight) / 2);
        halves[0] = (Curve){{p[0], first, middle}, weight, 2};
        halves[1] = (Curve){{middle, second, p[2]}, weight, 2};
        return;
    }
    dip_point first = point_between(p[0], p[1], 0.5);
    dip_point across = point_between(p[1], p[2], 0.5);
    dip_point last = point_between(p[2], p[3], 0.5);
    dip_point before = point_between(first, across, 0.5);
    dip_point after = point_between(across, last, 0.5);
    dip_point middle = point_between(before, after, 0.5);
    halves[0] = (Curve){{p[0], first, before, middle}, 0, 3};
    halves[1] = (Curve){{middle, after, last, p[3]}, 0, 3};
}
