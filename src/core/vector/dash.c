/* Cuts a polyline into dashes, as SVG does. The pattern starts afresh on each contour, and one with
 * an odd number of lengths is used twice over. On a closed contour, a dash that runs through the
 * start is one dash, with a join there. */
#include "core/vector/tracer.h"

typedef struct Dasher {
    Tracer *tracer;
    const Polyline *polyline;
    const double *distances; /* From the start to each point. A closed polyline has one more. */
    size_t segment_count;
    size_t segment; /* The one that the last dash ended in. */
    Polyline dash;
    Box wanted;
    PolylineVisitor visit;
    void *context;
} Dasher;

static dip_point vertex(const Dasher *dasher, size_t index)
{
    return dasher->polyline->points[index < dasher->polyline->count ? index : 0];
}

static dip_point segment_run(const Dasher *dasher)
{
    return point_subtract(vertex(dasher, dasher->segment + 1), vertex(dasher, dasher->segment));
}

static void add_at(const Dasher *dasher, double distance)
{
    const double *ends = &dasher->distances[dasher->segment];
    double fraction = ends[1] > ends[0] ? (distance - ends[0]) / (ends[1] - ends[0]) : 0;
    dip_point point = point_between(vertex(dasher, dasher->segment),
                                    vertex(dasher, dasher->segment + 1), fraction);
    polyline_store_add(dasher->tracer, &dasher->tracer->scratch->dash,
                       fraction < 1 ? point : vertex(dasher, dasher->segment + 1), false);
}

/* Adds the part between two distances to the dash in hand. */
static void add_stretch(Dasher *dasher, double from, double to)
{
    PolylineStore *store = &dasher->tracer->scratch->dash;
    const bool *is_smooth = dasher->polyline->is_smooth;
    size_t last = dasher->segment_count - 1;
    while (dasher->segment < last && dasher->distances[dasher->segment + 1] <= from)
        dasher->segment++;
    if (store->points.count == 0)
        dasher->dash.start_tangent = segment_run(dasher);
    add_at(dasher, from);
    while (dasher->segment < last && dasher->distances[dasher->segment + 1] < to) {
        dasher->segment++;
        polyline_store_add(dasher->tracer, store, vertex(dasher, dasher->segment),
                           is_smooth && is_smooth[dasher->segment]);
    }
    add_at(dasher, to);
    dasher->dash.end_tangent = segment_run(dasher);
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
    for (size_t i = 0; i < dasher->segment_count; i++)
        distances[i + 1] =
            distances[i] + point_length(point_subtract(vertex(dasher, i + 1), vertex(dasher, i)));
    dasher->distances = distances;
    tracer->scratch->dash.points.count = 0;
    return dasher->segment_count > 0;
}

void dip_dash(Tracer *tracer, const Polyline *polyline, const StrokeStyle *style,
              const float *dashes, Box wanted, PolylineVisitor visit, void *context)
{
    Dasher dasher = {.tracer = tracer,
                     .polyline = polyline,
                     .wanted = wanted,
                     .visit = visit,
                     .context = context};
    if (!measure(&dasher))
        return;
    double length = dasher.distances[dasher.segment_count];
    uint32_t count = style->dash_count;
    double period = 0;
    for (uint32_t i = 0; i < count << count % 2; i++)
        period += dashes[i % count];
    double phase = fmod(style->dash_offset, period);

    double first_end = 0; /* The dash at the start of a closed polyline is left until the end. */
    double from = phase < 0 ? -phase - period : -phase;
    for (uint32_t i = 0; (from < length || from <= 0) && !tracer->failed; i += 2) {
        double to = from + dashes[i % count];
        if (polyline->is_closed && from <= 0 && to > 0) {
            first_end = to;
        } else if (to > 0 || from == 0) {
            end_dash(&dasher);
            add_stretch(&dasher, max_real(from, 0), min_real(to, length));
            if (to < length)
                end_dash(&dasher);
        }
        from = to + dashes[(i + 1) % count];
    }
    if (first_end > 0 && first_end >= length) {
        end_dash(&dasher);
        visit(context, polyline);
    } else if (first_end > 0) {
        dasher.segment = 0;
        add_stretch(&dasher, 0, first_end);
    }
    end_dash(&dasher);
}
