/* Turns the contours of a path into polylines that lie within FLATNESS of them on the screen.
 *
 * A curve takes even steps, as many as its bulge calls for. One that needs many is first cut in
 * halves, and the halves that are out of sight are left as chords. So a circle a million pixels
 * wide costs no more than the part of it that is seen. */
#include "core/vector/tracer.h"

enum {
    MOST_STEPS = 64, /* A curve that needs more is cut. */
    MOST_CUTS = 24,  /* How often in a row, if the parts that are out of sight are left alone. */
    MOST_BLIND_CUTS = 6, /* How often in a row otherwise. */
    /* Past this many points in one path, curves become coarse, so that no path takes for ever. */
    FINE_POINTS = 1 << 21
};

typedef struct Flattener {
    Tracer *tracer;
    Box wanted;
    size_t earlier_points; /* In the contours before this one. */
    Polyline polyline;
} Flattener;

static void add_point(const Flattener *flattener, dip_point point, bool is_smooth)
{
    Tracer *tracer = flattener->tracer;
    polyline_store_add(tracer, &tracer->scratch->flattened, point, is_smooth);
}

static double bend(dip_point a, dip_point b, dip_point c)
{
    return point_length((dip_point){a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y});
}

/* A polyline of n even steps strays from the curve by at most this over n squared. */
static double bulge(const Curve *curve)
{
    const dip_point *p = curve->points;
    if (curve->last == 2)
        return bend(p[0], p[1], p[2]) / 4;
    return 0.75 * max_real(bend(p[0], p[1], p[2]), bend(p[1], p[2], p[3]));
}

static dip_point curve_point(const Curve *curve, double t)
{
    const dip_point *p = curve->points;
    double s = 1 - t;
    dip_point first = point_subtract(p[1], p[0]);
    dip_point second = point_subtract(p[2], p[0]);
    if (curve->last == 2) {
        double middle = 2 * s * t * curve->weight;
        dip_point sum = point_add(point_scale(first, middle), point_scale(second, t * t));
        return point_add(p[0], point_scale(sum, 1 / (s * s + middle + t * t)));
    }
    dip_point sum =
        point_add(point_scale(first, 3 * s * s * t), point_scale(second, 3 * s * t * t));
    return point_add(p[0], point_add(sum, point_scale(point_subtract(p[3], p[0]), t * t * t)));
}

/* Adds the points strictly between the curve's ends. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_CUTS. */
static void add_inner_points(const Flattener *flattener, const Curve *curve, int cuts_left)
{
    const Tracer *tracer = flattener->tracer;
    if (tracer->failed || !boxes_touch(curve_box(curve), flattener->wanted))
        return;
    bool is_fine =
        flattener->earlier_points + tracer->scratch->flattened.points.count < FINE_POINTS;
    double needed = sqrt(bulge(curve) * tracer->scale / FLATNESS);
    if (needed > MOST_STEPS && cuts_left > 0 && is_fine) {
        Curve halves[2];
        dip_curve_split(curve, halves);
        add_inner_points(flattener, &halves[0], cuts_left - 1);
        add_point(flattener, halves[1].points[0], true);
        add_inner_points(flattener, &halves[1], cuts_left - 1);
        return;
    }
    int32_t steps = ceil_int(clamp_real(needed, 1, is_fine ? MOST_STEPS : 2));
    double step = 1.0 / steps;
    for (int32_t i = 1; i < steps; i++)
        add_point(flattener, curve_point(curve, i * step), true);
}

/* The direction from one end of a curve to the nearest control point that lies elsewhere. */
static dip_point end_direction(const Curve *curve, int32_t end, int32_t step)
{
    int32_t other = end + step;
    while (other > 0 && other < curve->last &&
           point_equal(curve->points[other], curve->points[end]))
        other += step;
    return point_subtract(curve->points[other], curve->points[end]);
}

static void add_segment(Flattener *flattener, Verb verb, const dip_point *points)
{
    const PolylineStore *store = &flattener->tracer->scratch->flattened;
    Polyline *polyline = &flattener->polyline;
    if (verb <= VERB_LINE) {
        polyline->end_tangent = (dip_point){0, 0};
        add_point(flattener, points[0], false);
        return;
    }
    Curve curve = curve_of(verb, store->points.items[store->points.count - 1], points);
    if (store->points.count == 1)
        polyline->start_tangent = end_direction(&curve, 0, 1);
    polyline->end_tangent = point_scale(end_direction(&curve, curve.last, -1), -1);
    add_inner_points(flattener, &curve,
                     isinf(flattener->wanted.left) ? MOST_BLIND_CUTS : MOST_CUTS);
    add_point(flattener, curve.points[curve.last], false);
}

/* A contour that is only a move draws nothing. One that is closed at once is a dot. */
static void end_contour(Flattener *flattener, bool is_closed, PolylineVisitor visit, void *context)
{
    PolylineStore *store = &flattener->tracer->scratch->flattened;
    Polyline *polyline = &flattener->polyline;
    polyline->points = store->points.items;
    polyline->is_smooth = store->is_smooth.items;
    polyline->count = store->points.count;
    polyline->is_closed = is_closed;
    if (!flattener->tracer->failed && polyline->count + is_closed > 1)
        visit(context, polyline);
    flattener->earlier_points += store->points.count;
    store->points.count = 0;
    *polyline = (Polyline){0};
}

void dip_flatten(Tracer *tracer, const Path *path, Box wanted, PolylineVisitor visit, void *context)
{
    if (!path->verbs) {
        if (path->point_count > 0)
            visit(context, &(Polyline){.points = path->points,
                                       .count = path->point_count,
                                       .is_closed = path->is_closed});
        return;
    }
    Flattener flattener = {.tracer = tracer, .wanted = wanted};
    tracer->scratch->flattened.points.count = 0;
    const dip_point *points = path->points;
    for (size_t i = 0; i < path->verb_count && !tracer->failed; i++) {
        Verb verb = path->verbs[i];
        if (verb == VERB_MOVE || verb == VERB_CLOSE)
            end_contour(&flattener, verb == VERB_CLOSE, visit, context);
        if (verb != VERB_CLOSE)
            add_segment(&flattener, verb, points);
        points += verb_points(verb);
    }
    end_contour(&flattener, false, visit, context);
}
