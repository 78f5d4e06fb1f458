/* Cuts a path into dashes, as SVG does. The pattern starts afresh on each contour, and one with
 * an odd number of lengths is used twice over. On a closed contour, a dash that runs through the
 * start is one dash, with a join there. */
#include "core/vector/tracer.h"

/* A dash pattern, with an even number of lengths. Distances count from the start of a period. */
typedef struct DashPattern {
    double starts[DIP_MAX_DASH_LENGTHS], ends[DIP_MAX_DASH_LENGTHS]; /* Of each dash. */
    uint32_t count; /* The pattern has this many dashes. */
    double period;
    double phase;   /* Where each contour starts. */
    uint32_t first; /* The first dash that reaches there, or `count` for the next period's first. */
} DashPattern;

/* A dash along a contour. */
typedef struct Dash {
    double from, to;
    uint32_t number; /* It counts on through the periods. */
} Dash;

typedef struct Dasher {
    Tracer *tracer;
    const DashPattern *pattern;
    bool has_caps;
    double closed_gap; /* The caps on either side of a gap up to this long fill it. */
    const Polyline *polyline;
    const double *distances; /* From the start to each point. A closed polyline has one more. */
    size_t segment_count;
    size_t segment; /* The one that the last dash ended in. */
    Polyline dash;
    Box wanted;
    PolylineVisitor visit;
    void *context;
} Dasher;

static void read_pattern(DashPattern *pattern, const StrokeStyle *style, const float *dashes)
{
    uint32_t lengths = style->dash_count;
    pattern->count = lengths % 2 ? lengths : lengths / 2;
    pattern->period = 0;
    for (uint32_t i = 0; i < pattern->count; i++) {
        pattern->starts[i] = pattern->period;
        pattern->ends[i] = pattern->period + dashes[2 * i % lengths];
        pattern->period = pattern->ends[i] + dashes[(2 * i + 1) % lengths];
    }
    double phase = fmod(style->dash_offset, pattern->period);
    pattern->phase = phase < 0 ? phase + pattern->period : phase;
    pattern->first = 0;
    while (pattern->first < pattern->count && pattern->ends[pattern->first] <= pattern->phase &&
           pattern->starts[pattern->first] < pattern->phase)
        pattern->first++;
}

static Dash dash_numbered(const DashPattern *pattern, uint32_t number)
{
    uint32_t periods = number / pattern->count;
    double start = periods * pattern->period - pattern->phase;
    return (Dash){start + pattern->starts[number % pattern->count],
                  start + pattern->ends[number % pattern->count], number};
}

/* Returns how many dashes after its first one start on a contour of this length. */
static double count_further_dashes(const DashPattern *pattern, double length)
{
    double periods = floor((pattern->phase + length) / pattern->period);
    double rest = pattern->phase + length - periods * pattern->period;
    uint32_t low = 0;
    for (uint32_t high = pattern->count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (pattern->starts[middle] <= rest)
            low = middle + 1;
        else
            high = middle;
    }
    return max_real(periods * pattern->count + low - pattern->first - 1, 0);
}

/* No curve is longer than the lines between its control points. */
double dip_dash_count_bound(const Path *path, const StrokeStyle *style, const float *dashes)
{
    DashPattern pattern;
    read_pattern(&pattern, style, dashes);
    double count = 0;
    double length = 0;
    dip_point start = path->point_count > 0 ? path->points[0] : (dip_point){0, 0};
    dip_point at = start;
    const dip_point *points = path->points;
    for (size_t i = 0; i < (path->verbs ? path->verb_count : path->point_count); i++) {
        Verb verb = path->verbs ? path->verbs[i] : VERB_LINE;
        if (verb == VERB_MOVE) {
            count += i > 0 ? count_further_dashes(&pattern, length) : 0;
            length = 0;
            start = at = points[0];
        }
        for (size_t k = 0; k < verb_points(verb) - (verb == VERB_CONIC); at = points[k++])
            length += point_length(point_subtract(points[k], at));
        if (verb == VERB_CLOSE)
            length += point_length(point_subtract(start, at));
        points += verb_points(verb);
    }
    length += path->is_closed ? point_length(point_subtract(start, at)) : 0;
    return count + count_further_dashes(&pattern, length);
}

static dip_point vertex(const Dasher *dasher, size_t index)
{
    return dasher->polyline->points[index < dasher->polyline->count ? index : 0];
}

static dip_point segment_run(const Dasher *dasher, size_t segment)
{
    return point_subtract(vertex(dasher, segment + 1), vertex(dasher, segment));
}

static double fraction_at(const Dasher *dasher, double distance)
{
    const double *ends = &dasher->distances[dasher->segment];
    return ends[1] > ends[0] ? (distance - ends[0]) / (ends[1] - ends[0]) : 0;
}

/* A span is taken to be the cubic that has its ends and its velocities there. The parameter at a
 * distance is that for a speed that changes evenly. */
static dip_point tangent_at(const Dasher *dasher, double distance)
{
    const Polyline *polyline = dasher->polyline;
    dip_point run = segment_run(dasher, dasher->segment);
    if (!polyline->spans || dasher->segment + 1 == polyline->count)
        return run;
    const CurveSpan *span = &polyline->spans[dasher->segment + 1];
    double first = point_length(span->start_velocity);
    double last = point_length(span->end_velocity);
    double fraction = clamp_real(fraction_at(dasher, distance), 0, 1);
    double speed = sqrt(first * first + (last * last - first * first) * fraction);
    if (!(first + speed > 0))
        return run;
    double t = fraction * (first + last) / (first + speed);
    dip_point ends = point_add(point_scale(span->start_velocity, (1 - t) * (1 - 3 * t)),
                               point_scale(span->end_velocity, t * (3 * t - 2)));
    return point_add(ends, point_scale(run, 6 * t * (1 - t)));
}

/* The point is an end of its dash, unless that runs through the start of a closed polyline. */
static void add_at(const Dasher *dasher, double distance)
{
    double fraction = fraction_at(dasher, distance);
    dip_point point = point_between(vertex(dasher, dasher->segment),
                                    vertex(dasher, dasher->segment + 1), fraction);
    polyline_store_add(dasher->tracer, &dasher->tracer->scratch->dash,
                       fraction < 1 ? point : vertex(dasher, dasher->segment + 1),
                       dasher->polyline->is_smooth && dasher->polyline->is_smooth[0]);
}

static void go_to(Dasher *dasher, double distance)
{
    while (dasher->segment + 1 < dasher->segment_count &&
           dasher->distances[dasher->segment + 1] <= distance)
        dasher->segment++;
}

/* Adds the part between two distances to the dash in hand. It starts in the current segment. */
static void add_between(Dasher *dasher, double from, double to)
{
    PolylineStore *store = &dasher->tracer->scratch->dash;
    const bool *is_smooth = dasher->polyline->is_smooth;
    if (store->points.count == 0)
        dasher->dash.start_tangent = tangent_at(dasher, from);
    add_at(dasher, from);
    while (dasher->segment + 1 < dasher->segment_count &&
           dasher->distances[dasher->segment + 1] < to) {
        const double *ends = &dasher->distances[dasher->segment++];
        bool is_in_curve = is_smooth && is_smooth[dasher->segment];
        /* A dash that is shorter than a step of its curve is as good as straight. */
        if (!is_in_curve || to - from > min_real(ends[1] - ends[0], ends[2] - ends[1]))
            polyline_store_add(dasher->tracer, store, vertex(dasher, dasher->segment), is_in_curve);
    }
    add_at(dasher, to);
    dasher->dash.end_tangent = tangent_at(dasher, to);
}

static void end_dash(Dasher *dasher)
{
    PolylineStore *store = &dasher->tracer->scratch->dash;
    Box box = NO_BOX;
    for (size_t i = 0; i < store->points.count; i++)
        box = box_union(box, box_of_point(store->points.items[i]));
    dasher->dash.points = store->points.items;
    dasher->dash.is_smooth = store->is_smooth.items;
    dasher->dash.count = store->points.count;
    if (store->points.count > 0 && !dasher->tracer->failed && boxes_touch(box, dasher->wanted))
        dasher->visit(dasher->context, &dasher->dash);
    store->points.count = 0;
}

static bool measure(Dasher *dasher)
{
    Tracer *tracer = dasher->tracer;
    dasher->segment_count = dasher->polyline->count - 1 + dasher->polyline->is_closed;
    tracer->failed = tracer->failed || !ARRAY_RESERVE(tracer->renderer, tracer->scratch->distances,
                                                      dasher->segment_count + 1);
    if (tracer->failed)
        return false;
    double *distances = tracer->scratch->distances.items;
    distances[0] = 0;
    const CurveSpan *spans = dasher->polyline->spans;
    for (size_t i = 1; i <= dasher->segment_count; i++)
        distances[i] = distances[i - 1] + point_length(segment_run(dasher, i - 1)) +
                       (spans && i < dasher->polyline->count ? max_real(spans[i].shortfall, 0) : 0);
    dasher->segment = 0;
    dasher->distances = distances;
    tracer->scratch->dash.points.count = 0;
    return dasher->segment_count > 0;
}

/* Lengthens a dash over the gaps that caps fill, as far as the current segment goes. Dashes that
 * are drawn over each other would make the pixels of their edges too dark. */
static void bridge_gaps(const Dasher *dasher, Dash *dash, Dash *next)
{
    double end = dasher->distances[dasher->segment + 1];
    bool ends_contour =
        !dasher->polyline->is_closed && dasher->segment + 1 == dasher->segment_count;
    while (next->from - dash->to <= dasher->closed_gap &&
           (ends_contour ? next->from : next->to) < end) {
        dash->to = next->to;
        *next = dash_numbered(dasher->pattern, next->number + 1);
    }
}

static void dash_polyline(void *context, const Polyline *polyline)
{
    Dasher *dasher = context;
    dasher->polyline = polyline;
    if (!measure(dasher))
        return;
    double length = dasher->distances[dasher->segment_count];
    double first_end = 0; /* The dash at the start of a closed polyline is left until the end. */
    Dash next = dash_numbered(dasher->pattern, dasher->pattern->first);
    /* Dashes were counted along the path as it was given. Rounding can make a tiny one longer. */
    uint32_t last = next.number + 2 * DIP_MAX_DASHES;
    while ((next.from < length || next.from <= 0) && next.number < last &&
           !dasher->tracer->failed) {
        Dash dash = next;
        next = dash_numbered(dasher->pattern, dash.number + 1);
        if (polyline->is_closed && dash.from <= 0 && dash.to > 0) {
            first_end = dash.to;
            continue;
        }
        if (dash.to == dash.from && !dasher->has_caps)
            continue;
        end_dash(dasher);
        go_to(dasher, max_real(dash.from, 0));
        bridge_gaps(dasher, &dash, &next);
        add_between(dasher, max_real(dash.from, 0), min_real(dash.to, length));
        if (dash.to < length)
            end_dash(dasher);
    }
    if (first_end > 0 && first_end >= length) {
        end_dash(dasher);
        dasher->visit(dasher->context, polyline);
    } else if (first_end > 0) {
        dasher->segment = 0;
        go_to(dasher, 0);
        add_between(dasher, 0, first_end);
    }
    end_dash(dasher);
}

/* Between round caps, a gap g leaves a notch that is g^2 / 4 widths deep. */
static double closed_gap(const Tracer *tracer, const StrokeStyle *style)
{
    if (style->cap == DIP_CAP_ROUND)
        return min_real(sqrt(4 * style->width * FLATNESS / tracer->scale), style->width / 2);
    return style->cap == DIP_CAP_SQUARE ? style->width : 0;
}

void dip_dash(Tracer *tracer, const Path *path, const StrokeStyle *style, const float *dashes,
              Box wanted, PolylineVisitor visit, void *context)
{
    DashPattern pattern;
    read_pattern(&pattern, style, dashes);
    Dasher dasher = {.tracer = tracer,
                     .pattern = &pattern,
                     .has_caps = style->cap != DIP_CAP_BUTT,
                     .closed_gap = closed_gap(tracer, style),
                     .wanted = wanted,
                     .visit = visit,
                     .context = context};
    dip_flatten(tracer, path, style, wanted, dash_polyline, &dasher);
}
