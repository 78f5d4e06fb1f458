/* A path: contours of lines and curves, in the units of whatever it is the outline of.
 *
 * There are two kinds of curve. A cubic is a Bezier curve. A conic is a rational quadratic one,
 * which with a weight of one is a parabola, and with less is exactly an arc of an ellipse. Arcs
 * therefore stay true at any zoom. */
#ifndef DIP_CORE_VECTOR_PATH_H
#define DIP_CORE_VECTOR_PATH_H

#include "core/base/geometry.h"
#include "core/base/memory.h"

typedef enum Verb {
    VERB_MOVE,  /* One point. Every contour starts with it. */
    VERB_LINE,  /* One point. */
    VERB_CONIC, /* The control point, the end, and an item whose x is the weight. Its y is 1 if
                 * the next conic is more of the same arc. */
    VERB_CUBIC, /* Two control points and the end. */
    VERB_CLOSE  /* No point. */
} Verb;

typedef struct Path {
    const dip_point *points;
    size_t point_count;
    const uint8_t *verbs; /* NULL if the points are one polyline, which `is_closed` or not. */
    size_t verb_count;
    bool is_closed;
} Path;

/* One curve with its first point. A cubic has no weight, and a conic no fourth point. */
typedef struct Curve {
    dip_point points[4];
    double weight;
    int32_t last; /* The index of the end. */
} Curve;

enum {
    /* No function below adds more than this many verbs or points. */
    MOST_ADDED_VERBS = 12,
    MOST_ADDED_POINTS = 24
};

/* A zeroed builder is empty. Adding cannot fail: call dip_builder_reserve() before each addition.
 */
typedef struct PathBuilder {
    ARRAY(dip_point) points;
    ARRAY(uint8_t) verbs;
    dip_point start, current; /* The first and the last point of the last contour. */
} PathBuilder;

bool dip_builder_reserve(dip_renderer *renderer, PathBuilder *builder);
void dip_builder_clear(PathBuilder *builder);
void dip_builder_free(const dip_renderer *renderer, PathBuilder *builder);

/* A segment that follows a closed contour starts a new one in the same place. In an empty path it
 * starts one at its own first point. */
void dip_builder_move(PathBuilder *builder, dip_point to);
void dip_builder_line(PathBuilder *builder, dip_point to);
void dip_builder_conic(PathBuilder *builder, dip_point control, dip_point to, double weight);
void dip_builder_cubic(PathBuilder *builder, dip_point first, dip_point second, dip_point to);
void dip_builder_close(PathBuilder *builder);

/* Adds a line to the start of an arc of the ellipse that fits the box, and then the arc. The sweep
 * is cut down to a whole turn. */
void dip_builder_arc(PathBuilder *builder, Box box, double start_degrees, double sweep_degrees);
/* Adds an arc to a point, as SVG's A command does. */
void dip_builder_arc_to(PathBuilder *builder, dip_point radii, double rotation_degrees,
                        bool is_large, bool is_clockwise, dip_point to);
/* Adds a closed clockwise contour. The radii go clockwise from the top left corner. */
void dip_builder_rounded_box(PathBuilder *builder, Box box, const double radii[4]);

/* Adds the commands of SVG path data, or reports a fault by its place. What was added before a
 * fault stays. */
bool dip_builder_parse_svg(dip_renderer *renderer, const char *caller, PathBuilder *builder,
                           const char *data);

/* Returns the length of the number that a string starts with, as SVG writes one; or zero. */
size_t dip_svg_number_length(const char *start);

/* Checks the size of a path, and the points from `first` on, against the public limits. Returns
 * DIP_OK, or a code with a reason. */
dip_result dip_builder_check(const PathBuilder *builder, size_t first, const char **reason);

/* Copies a path's points, less `origin`, and returns the bounds of the copies. */
Box dip_path_copy_points(const Path *path, dip_point origin, dip_point *copies);

/* Whether a path of closed contours within a box winds twice round some point, or both ways round
 * different ones. It looks along a few dozen lines, so it may miss a sliver. */
bool dip_path_overlaps(const Path *path, Box box);

/* Cuts a curve in the middle. */
void dip_curve_split(const Curve *curve, Curve halves[2]);

static inline Path builder_path(const PathBuilder *builder)
{
    return (Path){builder->points.items, builder->points.count, builder->verbs.items,
                  builder->verbs.count, false};
}

static inline size_t verb_points(Verb verb)
{
    return verb == VERB_CLOSE ? 0 : verb <= VERB_LINE ? 1 : 3;
}

/* `points` are those of a conic's or a cubic's verb. */
static inline Curve curve_of(Verb verb, dip_point from, const dip_point *points)
{
    return (Curve){
        {from, points[0], points[1], points[2]}, points[2].x, verb == VERB_CONIC ? 2 : 3};
}

static inline Box box_of_point(dip_point point)
{
    return (Box){point.x, point.y, point.x, point.y};
}

static inline Box curve_box(const Curve *curve)
{
    Box box = box_of_point(curve->points[0]);
    for (int32_t i = 1; i <= curve->last; i++)
        box = box_union(box, box_of_point(curve->points[i]));
    return box;
}

static inline dip_point point_add(dip_point a, dip_point b)
{
    return (dip_point){a.x + b.x, a.y + b.y};
}

static inline dip_point point_subtract(dip_point a, dip_point b)
{
    return (dip_point){a.x - b.x, a.y - b.y};
}

static inline dip_point point_scale(dip_point point, double factor)
{
    return (dip_point){point.x * factor, point.y * factor};
}

static inline dip_point point_between(dip_point a, dip_point b, double fraction)
{
    return (dip_point){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction};
}

static inline double point_dot(dip_point a, dip_point b)
{
    return a.x * b.x + a.y * b.y;
}

/* It is positive if `b` lies clockwise of `a`. */
static inline double point_cross(dip_point a, dip_point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline double point_length(dip_point point)
{
    return sqrt(point_dot(point, point));
}

/* Turns a point by the angle of a unit vector. */
static inline dip_point point_turn(dip_point point, dip_point direction)
{
    return (dip_point){point.x * direction.x - point.y * direction.y,
                       point.x * direction.y + point.y * direction.x};
}

/* Returns a bound on how much the matrix lengthens any vector. It is exact for a similarity. */
static inline double matrix_largest_scale(Matrix m)
{
    return sqrt(max_real(m.xx * m.xx + m.yx * m.yx, m.xy * m.xy + m.yy * m.yy) +
                fabs(m.xx * m.xy + m.yx * m.yy));
}

#endif
