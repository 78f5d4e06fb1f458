/* Turns the contours of a path into polylines that lie within FLATNESS of them on the screen.
 *
 * A curve takes even steps, as many as its bulge calls for. One that needs many is first cut in
 * halves, and the halves that are out of sight are left as chords. So a circle a million pixels
 * wide costs no more than the part of it that is seen. */
#include "core/vector/tracer.h"

#include <string.h>

enum {
    MOST_STEPS = 64,      /* A curve that needs more is cut. */
    MOST_ARC_STEPS = 128, /* Roughly the same for an arc. */
    MOST_CUTS = 24,       /* How often in a row a curve or an arc is cut. */
    MOST_COARSENESS = 6,  /* From here on, a curve takes two steps and a quarter circle two. */
    MOST_MEASURING_CUTS = 12,
    MOST_MEASURES = 1 << 24 /* For one path. Past it, lengths are rough. */
};

/* A polyline of n even steps strays from a quarter of the unit circle by at most this over n
 * squared. */
#define QUARTER_BULGE 0.3085
/* Directions that differ by less than this many radians do not make a corner. */
#define SLIGHT_BEND 0.01
/* A chord that is this close to the length of its curve, in pixels, tells that length well enough.
 */
#define SLIGHT_SHORTFALL 0.05

typedef struct Flattener {
    Tracer *tracer;
    Box wanted;
    bool strokes;
    bool measures;        /* The polylines get spans. */
    bool aims_corners;    /* The joins are of a kind whose shape depends on the directions there. */
    double largest_bevel; /* The angle up to which a bevel or a miter looks round. */
    size_t measure_count; /* How many points of curves have been worked out for their lengths. */
    Polyline polyline;
} Flattener;

/* `span` is NULL for a straight line. */
static void add_point(const Flattener *flattener, dip_point point, bool is_smooth,
                      const CurveSpan *span)
{
    Tracer *tracer = flattener->tracer;
    TraceScratch *scratch = tracer->scratch;
    size_t index = scratch->flattened.points.count;
    if (flattener->measures)
        tracer->failed =
            tracer->failed || !ARRAY_RESERVE(tracer->renderer, scratch->spans, index + 1);
    if (polyline_store_add(tracer, &scratch->flattened, point, is_smooth) && flattener->measures)
        scratch->spans.items[index] = span ? *span : (CurveSpan){0};
}

/* Returns how often the steps of curves have doubled in length. */
static int32_t coarseness(const Tracer *tracer)
{
    return clamp_int((int32_t)(tracer->curve_point_count / FINE_POINTS) - 1, 0, MOST_COARSENESS);
}

static double distance(dip_point from, dip_point to)
{
    return point_length(point_subtract(to, from));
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

static dip_point curve_velocity(const Curve *curve, double t)
{
    const dip_point *p = curve->points;
    double s = 1 - t;
    double shares[] = {3 * s * s, 6 * s * t, 3 * t * t};
    dip_point middle = point_subtract(p[2], p[curve->last - 2]);
    if (curve->last == 2) {
        double divisor = s * s + 2 * s * t * curve->weight + t * t;
        double factor = 2 / (divisor * divisor);
        shares[0] = factor * s * s * curve->weight;
        shares[1] = factor * s * t;
        shares[2] = factor * t * t * curve->weight;
    }
    dip_point first = point_scale(point_subtract(p[1], p[0]), shares[0]);
    dip_point last = point_scale(point_subtract(p[curve->last], p[curve->last - 1]), shares[2]);
    return point_add(point_add(first, last), point_scale(middle, shares[1]));
}

/* A part of a curve, by its parameters and its points. */
typedef struct CurvePart {
    double start, end;
    dip_point from, to;
} CurvePart;

/* Returns how much longer the part is than its chord. Two chords make up three quarters of that.
 * The middle of an S lies on its chord, so the gain that was `expected` must be slight as well. */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_MEASURING_CUTS. */
static double shortfall(Flattener *flattener, const Curve *curve, CurvePart part, int cuts,
                        double expected)
{
    double half = (part.start + part.end) / 2;
    dip_point middle = curve_point(curve, half);
    double gain =
        distance(part.from, middle) + distance(middle, part.to) - distance(part.from, part.to);
    if (cuts == MOST_MEASURING_CUTS || ++flattener->measure_count > MOST_MEASURES ||
        max_real(gain, expected) * flattener->tracer->scale < SLIGHT_SHORTFALL)
        return gain * 4 / 3;
    CurvePart first = {part.start, half, part.from, middle};
    CurvePart second = {half, part.end, middle, part.to};
    return gain + shortfall(flattener, curve, first, cuts + 1, gain / 8) +
           shortfall(flattener, curve, second, cuts + 1, gain / 8);
}

/* Adds the point that ends the next part of a curve. */
static void add_part(Flattener *flattener, const Curve *curve, CurvePart *part, double end,
                     bool is_smooth, bool is_seen)
{
    *part = (CurvePart){part->end, end, part->to,
                        end < 1 ? curve_point(curve, end) : curve->points[curve->last]};
    if (!flattener->measures) {
        add_point(flattener, part->to, is_smooth, NULL);
        return;
    }
    CurveSpan span = {shortfall(flattener, curve, *part, 0, is_seen ? 0 : INFINITY),
                      point_scale(curve_velocity(curve, part->start), end - part->start),
                      point_scale(curve_velocity(curve, end), end - part->start)};
    add_point(flattener, part->to, is_smooth, &span);
}

/* Returns the longer radius of the ellipse that a conic is an arc of. `sine` is that of half of its
 * angle, whose cosine is its weight. */
static double ellipse_radius(const Curve *curve, double sine)
{
    const dip_point *p = curve->points;
    dip_point half_chord = point_scale(point_subtract(p[2], p[0]), 0.5);
    dip_point along = point_scale(half_chord, 1 / sine);
    dip_point across = point_scale(point_subtract(point_subtract(p[1], p[0]), half_chord),
                                   curve->weight / (sine * sine));
    double mean = (point_dot(along, along) + point_dot(across, across)) / 2;
    double area = point_cross(along, across);
    return sqrt(mean + sqrt(max_real(mean * mean - area * area, 0)));
}

/* An arc takes steps of an angle that depends only on its ellipse. So when it grows, as a gauge's
 * does, only the pixels at its end change. Returns false if that would take too many steps. */
static bool add_arc(Flattener *flattener, const Curve *curve, bool ends_smoothly)
{
    double cosine = curve->weight;
    double sine = sqrt(1 - cosine * cosine);
    double steps_a_quarter = ceil(
        sqrt(QUARTER_BULGE * ellipse_radius(curve, sine) * flattener->tracer->scale / FLATNESS));
    if (!(steps_a_quarter >= 1 && steps_a_quarter * sine <= MOST_ARC_STEPS))
        return false;
    /* `step` and `reached` are the tangents of half of their angles. */
    dip_point direction = dip_direction(45 / steps_a_quarter);
    double step = direction.y / direction.x;
    CurvePart part = {.to = curve->points[0]};
    double reached = step;
    while (reached * cosine < sine - step / 32) {
        add_part(flattener, curve, &part, reached / (sine + reached * (1 - cosine)), true, true);
        flattener->tracer->curve_point_count++;
        reached = (reached + step) / (1 - reached * step);
    }
    add_part(flattener, curve, &part, 1, ends_smoothly, true);
    return true;
}

/* Adds the points of a curve but its first. A curve that has been cut from another ends smoothly.
 */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_CUTS. */
static void add_curve(Flattener *flattener, const Curve *curve, int cuts, bool ends_smoothly)
{
    Tracer *tracer = flattener->tracer;
    int32_t coarse = coarseness(tracer);
    bool is_seen = !tracer->failed && boxes_touch(curve_box(curve), flattener->wanted);
    double needed = is_seen ? sqrt(bulge(curve) * tracer->scale / FLATNESS) / (1 << coarse) : 1;
    bool is_arc = curve->last == 2 && curve->weight < 1;
    if (is_arc && needed > 1 && coarse == 0 && add_arc(flattener, curve, ends_smoothly))
        return;
    if (needed > MOST_STEPS && cuts < MOST_CUTS && coarse < MOST_COARSENESS) {
        Curve halves[2];
        dip_curve_split(curve, halves);
        tracer->curve_point_count++;
        add_curve(flattener, &halves[0], cuts + 1, true);
        add_curve(flattener, &halves[1], cuts + 1, ends_smoothly);
        return;
    }
    int32_t steps = ceil_int(clamp_real(needed, 1, coarse < MOST_COARSENESS ? MOST_STEPS : 2));
    double step = 1.0 / steps;
    tracer->curve_point_count += (size_t)steps - 1;
    CurvePart part = {.to = curve->points[0]};
    for (int32_t i = 1; i <= steps; i++)
        add_part(flattener, curve, &part, i < steps ? i * step : 1, i < steps || ends_smoothly,
                 is_seen);
}

/* Returns the direction from one end of a curve to the nearest control point that lies elsewhere by
 * more than rounding, or zero if none does. */
static dip_point end_direction(const Flattener *flattener, const Curve *curve, int32_t end,
                               int32_t step)
{
    double shortest = SHORTEST_LEG / flattener->tracer->scale;
    for (int32_t other = end + step; other >= 0 && other <= curve->last; other += step) {
        dip_point run = point_subtract(curve->points[other], curve->points[end]);
        if (fabs(run.x) + fabs(run.y) > shortest)
            return run;
    }
    return (dip_point){0, 0};
}

/* Whether the tangent of the angle between two directions is at least `slope`, or either is
 * zero. */
static bool bends(dip_point in, dip_point out, double slope)
{
    return fabs(point_cross(in, out)) >= slope * point_dot(in, out);
}

/* Gives the segment that leads to point `index` a very short first or last leg, which goes in the
 * curve's own direction. A miter or a bevel there is then that of the curve, and not of its chord.
 */
static void aim_end(const Flattener *flattener, size_t index, dip_point tangent, bool is_last)
{
    Tracer *tracer = flattener->tracer;
    PolylineStore *store = &tracer->scratch->flattened;
    double length = point_length(tangent);
    if (tracer->failed || length == 0)
        return;
    dip_point chord = point_subtract(store->points.items[index], store->points.items[index - 1]);
    double leg = min_real(FLATNESS / tracer->scale, point_length(chord) / 4);
    if (leg < FLATNESS / tracer->scale && !bends(chord, tangent, flattener->largest_bevel))
        return;
    size_t moved = store->points.count - index;
    add_point(flattener, tangent, true, NULL);
    if (tracer->failed)
        return;
    dip_point *points = &store->points.items[index];
    memmove(points + 1, points, moved * sizeof *points);
    *points =
        point_add(points[is_last ? 1 : -1], point_scale(tangent, (is_last ? -leg : leg) / length));
    bool *is_smooth = &store->is_smooth.items[index];
    memmove(is_smooth + 1, is_smooth, moved * sizeof *is_smooth);
    *is_smooth = true;
    if (flattener->measures) {
        CurveSpan *spans = &tracer->scratch->spans.items[index];
        memmove(spans + 1, spans, moved * sizeof *spans);
        spans[is_last] = (CurveSpan){0};
    }
}

static bool is_zero(dip_point vector)
{
    return vector.x == 0 && vector.y == 0;
}

/* Marks a join as smooth if the path goes smoothly through it, and else aims both of its sides. A
 * line joins a curve smoothly only if their chords nearly do so too. The segments lead to the
 * points `in` and `out`. A straight one has a tangent of zero. */
static void shape_join(const Flattener *flattener, size_t in, dip_point in_tangent, size_t out,
                       dip_point out_tangent)
{
    const PolylineStore *store = &flattener->tracer->scratch->flattened;
    if (flattener->tracer->failed || (is_zero(in_tangent) && is_zero(out_tangent)))
        return;
    const dip_point *points = store->points.items;
    dip_point in_chord = point_subtract(points[in], points[in - 1]);
    dip_point out_chord = point_subtract(points[out], points[out - 1]);
    if (!bends(in_tangent, out_tangent, SLIGHT_BEND) ||
        (!bends(is_zero(in_tangent) ? in_chord : in_tangent,
                is_zero(out_tangent) ? out_chord : out_tangent, SLIGHT_BEND) &&
         !bends(in_chord, out_chord, flattener->largest_bevel))) {
        store->is_smooth.items[in] = store->is_smooth.items[out - 1] = true;
    } else if (flattener->aims_corners) {
        /* The later one goes first, since each moves the points after it. */
        if (out > in)
            aim_end(flattener, out, out_tangent, false);
        aim_end(flattener, in, in_tangent, true);
        if (out < in)
            aim_end(flattener, out, out_tangent, false);
    }
}

/* Whether a line to a point would have a direction that is only rounding. */
static bool goes_nowhere(const Flattener *flattener, dip_point to)
{
    const PolylineStore *store = &flattener->tracer->scratch->flattened;
    dip_point run = point_subtract(to, store->points.items[store->points.count - 1]);
    return (fabs(run.x) + fabs(run.y)) * flattener->tracer->scale <= SHORTEST_LEG;
}

static void add_segment(Flattener *flattener, Verb verb, const dip_point *points)
{
    const PolylineStore *store = &flattener->tracer->scratch->flattened;
    Polyline *polyline = &flattener->polyline;
    size_t first = store->points.count; /* The first point that the segment adds. */
    bool has_join = flattener->strokes && first >= 2;
    dip_point before = polyline->end_tangent;
    dip_point after = {0, 0};
    if (verb <= VERB_LINE) {
        if (has_join && goes_nowhere(flattener, points[0]))
            return;
        polyline->end_tangent = after;
        add_point(flattener, points[0], false, NULL);
    } else {
        Curve curve = curve_of(verb, store->points.items[first - 1], points);
        after = end_direction(flattener, &curve, 0, 1);
        polyline->start_tangent = first == 1 ? after : polyline->start_tangent;
        polyline->end_tangent = point_scale(end_direction(flattener, &curve, curve.last, -1), -1);
        add_curve(flattener, &curve, 0, false);
    }
    if (has_join)
        shape_join(flattener, first - 1, before, first, after);
}

/* Adds the line that closes a contour, and treats its start as any other join. */
static void add_closing_joins(Flattener *flattener)
{
    const PolylineStore *store = &flattener->tracer->scratch->flattened;
    const Polyline *polyline = &flattener->polyline;
    dip_point start = store->points.items[0];
    add_segment(flattener, VERB_LINE, &start);
    if (store->points.count > 2)
        shape_join(flattener, store->points.count - 1, polyline->end_tangent, 1,
                   polyline->start_tangent);
}

/* A contour that is only a move draws nothing. One that is closed at once is a dot. */
static void end_contour(Flattener *flattener, bool is_closed, PolylineVisitor visit, void *context)
{
    PolylineStore *store = &flattener->tracer->scratch->flattened;
    Polyline *polyline = &flattener->polyline;
    if (is_closed && flattener->strokes && store->points.count > 1)
        add_closing_joins(flattener);
    polyline->spans = flattener->measures ? flattener->tracer->scratch->spans.items : NULL;
    polyline->points = store->points.items;
    polyline->is_smooth = store->is_smooth.items;
    polyline->count = store->points.count;
    polyline->is_closed = is_closed;
    if (!flattener->tracer->failed && polyline->count + is_closed > 1)
        visit(context, polyline);
    store->points.count = 0;
    *polyline = (Polyline){0};
}

void dip_flatten(Tracer *tracer, const Path *path, const StrokeStyle *style, Box wanted,
                 PolylineVisitor visit, void *context)
{
    if (!path->verbs) {
        if (path->point_count > 0)
            visit(context, &(Polyline){.points = path->points,
                                       .count = path->point_count,
                                       .is_closed = path->is_closed});
        return;
    }
    Flattener flattener = {.tracer = tracer,
                           .wanted = wanted,
                           .strokes = style != NULL,
                           .measures = style && style->dash_count > 0,
                           .aims_corners = style && style->join != DIP_JOIN_ROUND};
    if (style)
        flattener.largest_bevel = sqrt(16 * FLATNESS / (style->width * tracer->scale));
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

/* Whether a stretch of the outline, which strays from its chord by `sag` pixels, may be seen. */
static bool is_near_window(const Tracer *tracer, dip_point from, dip_point to, double sag)
{
    Box box = box_union(box_of_point(matrix_apply(tracer->matrix, from)),
                        box_of_point(matrix_apply(tracer->matrix, to)));
    box = box_grow(box_translate(box, tracer->offset.x, tracer->offset.y), (sag + 1) * FIXED_ONE);
    dip_size size = rect_size(tracer->window);
    return boxes_touch(box, (Box){0, 0, size.width * FIXED_ONE, size.height * FIXED_ONE});
}

/* NOLINTNEXTLINE(misc-no-recursion): it halves the angle until the chord is close enough. */
void dip_flatten_arc(Tracer *tracer, dip_point centre, double radius, dip_point from, dip_point to)
{
    dip_point chord = point_subtract(to, from);
    double square = point_dot(chord, chord);
    /* This form of one less the cosine of half the angle is exact for the smallest angles too. */
    double sag = square / 4 / (1 + sqrt(max_real(1 - square / 4, 0))) * radius * tracer->scale;
    int32_t coarse = coarseness(tracer);
    bool is_eighth = square < 0.6; /* The arc is no more than an eighth of the circle. */
    if (tracer->failed || square < 1e-15 || sag <= FLATNESS ||
        (is_eighth && (coarse == MOST_COARSENESS || sag <= FLATNESS * (1 << 2 * coarse))) ||
        !is_near_window(tracer, point_add(centre, point_scale(from, radius)),
                        point_add(centre, point_scale(to, radius)), sag))
        return;
    dip_point middle = square > 2 ? (dip_point){chord.y, -chord.x} : point_add(from, to);
    middle = point_scale(middle, 1 / point_length(middle));
    tracer->curve_point_count++;
    dip_flatten_arc(tracer, centre, radius, from, middle);
    outline_add(tracer, point_add(centre, point_scale(middle, radius)));
    dip_flatten_arc(tracer, centre, radius, middle, to);
}
