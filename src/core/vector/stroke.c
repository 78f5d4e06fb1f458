/* Turns polylines into the outline of their stroke: along one side, and back along the other.
 *
 * On the inside of a sharp bend a side goes by way of the polyline's own point. The stroke is then
 * exactly a sum of rectangles and wedges that all wind one way, so it never has a hole. Where the
 * legs are long enough to make that needless, the side takes a shorter way, and less is covered
 * twice. */
#include "core/vector/tracer.h"

enum {
    MOST_QUARTER_STEPS = 64, /* An arc that needs more is left to dip_flatten_arc(). */
    /* A stroke has its overlaps removed once this many joins, and one in TIGHT_SHARE, are tight. */
    FEWEST_TIGHT_JOINS = 8,
    TIGHT_SHARE = 4
};

/* A join is tight if it overlaps its neighbours, between legs of no more than this many pixels.
 * Edge pixels are then covered many times over, which would make the line far too thick. */
#define TIGHT_LEG 1.5

typedef struct Stroker {
    Tracer *tracer;
    const StrokeStyle *style;
    double half_width;
    double least_miter_closeness; /* One plus the cosine of the sharpest bend that has a miter. */
    double tight_leg;             /* In the path's units. */
    dip_point turn;               /* One step of an arc. */
    int32_t quarter_steps;
} Stroker;

/* One of the two legs at a join, as the side in hand goes along it. */
typedef struct Heading {
    dip_point normal; /* To the left. */
    double length;
} Heading;

static dip_point left_of(dip_point direction)
{
    return (dip_point){direction.y, -direction.x};
}

/* `offset` is in half widths. */
static ALWAYS_INLINE void add_beside(const Stroker *stroker, dip_point point, dip_point offset)
{
    outline_add(stroker->tracer, point_add(point, point_scale(offset, stroker->half_width)));
}

/* Adds the points strictly between two spokes, going clockwise by at most half a turn. */
static void add_arc(const Stroker *stroker, dip_point centre, dip_point from, dip_point to)
{
    Tracer *tracer = stroker->tracer;
    if (stroker->quarter_steps > MOST_QUARTER_STEPS || tracer->curve_point_count > FINE_POINTS) {
        dip_flatten_arc(tracer, centre, stroker->half_width, from, to);
        return;
    }
    for (int32_t step = 1; step < 2 * stroker->quarter_steps; step++) {
        from = point_turn(from, stroker->turn);
        if (point_cross(from, to) <= 0)
            return;
        add_beside(stroker, centre, from);
        tracer->curve_point_count++;
    }
}

static ALWAYS_INLINE void add_join(const Stroker *stroker, const Leg *at, Heading in, Heading out)
{
    double sine = point_cross(in.normal, out.normal);
    double cosine = point_dot(in.normal, out.normal);
    double width = stroker->style->width;
    /* Within a curve, or where one runs on into a line, a leg that a dash or a corner has cut short
     * has the room of a whole one. */
    double room = cosine > (at->starts_smoothly ? 0.9 : 0.995) ? max_real(in.length, out.length)
                                                               : min_real(in.length, out.length);
    dip_line_join join = at->starts_smoothly ? DIP_JOIN_ROUND : stroker->style->join;
    bool is_inner = sine < 0;
    /* Inner sides that cross within the near halves of both legs are cut there. A slight outer bend
     * looks the same with any join. */
    bool meets = is_inner
                     ? -sine * width < (1 + cosine) * room
                     : cosine >= stroker->turn.x ||
                           (join == DIP_JOIN_MITER && 1 + cosine >= stroker->least_miter_closeness);
    if (meets) {
        add_beside(stroker, at->start,
                   point_scale(point_add(in.normal, out.normal), 1 / (1 + cosine)));
        return;
    }
    add_beside(stroker, at->start, in.normal);
    if (is_inner) {
        stroker->tracer->tight_join_count += max_real(in.length, out.length) < stroker->tight_leg;
        if (-sine * width > room)
            outline_add(stroker->tracer, at->start);
    } else if (join == DIP_JOIN_ROUND) {
        add_arc(stroker, at->start, in.normal, out.normal);
    }
    add_beside(stroker, at->start, out.normal);
}

/* `along` is the direction of the leg that the cap ends. Where a curve turns by more than a step of
 * an arc between the two directions, its outer side goes round. */
static void add_cap(const Stroker *stroker, dip_point end, dip_point direction, dip_point along)
{
    bool turns = point_dot(along, direction) < stroker->turn.x;
    bool turns_clockwise = point_cross(along, direction) > 0;
    dip_point left = left_of(direction);
    dip_point right = point_scale(left, -1);
    bool is_square = stroker->style->cap == DIP_CAP_SQUARE;
    if (turns && turns_clockwise) {
        add_beside(stroker, end, left_of(along));
        add_arc(stroker, end, left_of(along), left);
    }
    add_beside(stroker, end, left);
    if (is_square) {
        add_beside(stroker, end, point_add(left, direction));
        add_beside(stroker, end, point_add(right, direction));
    } else if (stroker->style->cap == DIP_CAP_ROUND) {
        add_arc(stroker, end, left, right);
    }
    add_beside(stroker, end, right);
    if (turns && !turns_clockwise) {
        dip_point outer = point_scale(left_of(along), -1);
        add_arc(stroker, end, right, outer);
        add_beside(stroker, end, outer);
    }
}

/* Lists the segments that have a length, and returns how many. */
static size_t list_legs(Tracer *tracer, const Polyline *polyline)
{
    tracer->failed =
        tracer->failed || !ARRAY_RESERVE(tracer->renderer, tracer->scratch->legs, polyline->count);
    Leg *legs = tracer->scratch->legs.items;
    size_t count = 0;
    bool is_smooth = true;
    for (size_t i = 0; i + 1 < polyline->count + polyline->is_closed && !tracer->failed; i++) {
        dip_point start = polyline->points[i];
        dip_point run =
            point_subtract(polyline->points[i + 1 < polyline->count ? i + 1 : 0], start);
        double length = point_length(run);
        is_smooth &= polyline->is_smooth && polyline->is_smooth[i];
        if (length * tracer->scale > SHORTEST_LEG) {
            legs[count++] = (Leg){start, point_scale(run, 1 / length), length, is_smooth};
            is_smooth = true;
        }
    }
    return count;
}

static ALWAYS_INLINE Heading heading(const Leg *leg, double sign)
{
    return (Heading){point_scale(left_of(leg->direction), sign), leg->length};
}

/* A cap lies square to the curve that it ends, unless that is far from the polyline's last leg. */
static dip_point cap_direction(dip_point tangent, const Leg *leg)
{
    double length = point_length(tangent);
    if (length == 0)
        return leg ? leg->direction : (dip_point){1, 0};
    tangent = point_scale(tangent, 1 / length);
    return !leg || point_dot(tangent, leg->direction) > 0.9 ? tangent : leg->direction;
}

/* `sign` is 1 at the end of a polyline, and -1 at its start. A dot has no leg. */
static void cap_end(const Stroker *stroker, dip_point end, dip_point tangent, const Leg *leg,
                    double sign)
{
    dip_point direction = point_scale(cap_direction(tangent, leg), sign);
    add_cap(stroker, end, direction, leg ? point_scale(leg->direction, sign) : direction);
}

static void stroke_polyline(void *context, const Polyline *polyline)
{
    const Stroker *stroker = context;
    Tracer *tracer = stroker->tracer;
    size_t count = list_legs(tracer, polyline);
    const Leg *legs = tracer->scratch->legs.items;
    const Leg *first = count > 0 ? legs : NULL;
    const Leg *last = count > 0 ? &legs[count - 1] : NULL;
    bool is_closed = polyline->is_closed && count > 1;
    tracer->join_count += count;

    for (size_t i = 1; i < count; i++)
        add_join(stroker, &legs[i], heading(&legs[i - 1], 1), heading(&legs[i], 1));
    if (is_closed) {
        add_join(stroker, first, heading(last, 1), heading(first, 1));
        dip_outline_close_contour(tracer);
    } else {
        cap_end(stroker, polyline->points[polyline->count - 1], polyline->end_tangent, last, 1);
    }
    for (size_t i = count; i-- > 1;)
        add_join(stroker, &legs[i], heading(&legs[i], -1), heading(&legs[i - 1], -1));
    if (is_closed)
        add_join(stroker, first, heading(first, -1), heading(last, -1));
    else
        cap_end(stroker, polyline->points[0], polyline->start_tangent, first, -1);
    dip_outline_close_contour(tracer);
}

Coverage dip_trace_stroke(Tracer *tracer, const Path *path, const StrokeStyle *style,
                          const float *dashes)
{
    if (!(style->width > 0))
        return (Coverage){.kind = COVERAGE_NONE};
    /* A chord of a quarter circle in n steps strays by the radius times (pi / 2)^2 / 8 / n^2. */
    double needed = sqrt(style->width / 2 * 0.3085 * tracer->scale / FLATNESS);
    int32_t steps = ceil_int(clamp_real(needed, 1, 1e7));
    Stroker stroker = {.tracer = tracer,
                       .style = style,
                       .half_width = style->width / 2,
                       .least_miter_closeness =
                           2 / max_real(style->miter_limit * style->miter_limit, 1),
                       .tight_leg = TIGHT_LEG / tracer->scale,
                       .turn = dip_direction(90.0 / steps),
                       .quarter_steps = steps};
    dip_outline_begin(tracer);
    Box wanted = dip_tracer_wanted(tracer, stroke_reach(style, true));
    if (style->dash_count > 0)
        dip_dash(tracer, path, style, dashes, wanted, stroke_polyline, &stroker);
    else
        dip_flatten(tracer, path, style, wanted, stroke_polyline, &stroker);
    if (tracer->removes_overlaps ||
        (!style->keeps_overlaps && tracer->tight_join_count >= FEWEST_TIGHT_JOINS &&
         tracer->tight_join_count * TIGHT_SHARE >= tracer->join_count))
        dip_outline_remove_overlaps(tracer);
    return dip_outline_end(tracer, DIP_FILL_NON_ZERO);
}
