/* Stores an outline as closed polylines in fixed point, under a tree of their bounds.
 *
 * What lies outside the window is pressed flat against its sides, which changes no winding within
 * it. The tree lets a block of pixels skip the edges that are elsewhere. */
#include "core/vector/tracer.h"

enum {
    CHILDREN = 8
};

void dip_outline_begin(Tracer *tracer)
{
    tracer->first_node = tracer->data->nodes.count;
    tracer->contour_start = tracer->data->points.count;
    tracer->join_count = tracer->tight_join_count = tracer->curve_point_count = 0;
}

static void push_point(Tracer *tracer, FixedPoint point)
{
    MaskData *data = tracer->data;
    tracer->failed =
        tracer->failed || !ARRAY_RESERVE(tracer->renderer, data->points, data->points.count + 1);
    if (!tracer->failed)
        data->points.items[data->points.count++] = point;
}

/* Along a side of the window, only the last of several points matters. */
static void push_held(Tracer *tracer, dip_point placed)
{
    MaskData *data = tracer->data;
    FixedPoint point = held_in_window(tracer, placed);
    if (data->points.count >= tracer->contour_start + 2) {
        FixedPoint *last = &data->points.items[data->points.count - 1];
        if ((last[-1].x == point.x && last->x == point.x) ||
            (last[-1].y == point.y && last->y == point.y)) {
            *last = point;
            return;
        }
    }
    push_point(tracer, point);
}

typedef struct Cut {
    double along;
    dip_point point;
} Cut;

/* Adds, in order, the points where a segment crosses the lines of the window's sides. */
static void push_cuts(Tracer *tracer, dip_point from, dip_point to)
{
    dip_size size = rect_size(tracer->window);
    const double sides[] = {0, size.width * FIXED_ONE, 0, size.height * FIXED_ONE};
    Cut cuts[4];
    int count = 0;
    for (int side = 0; side < 4; side++) {
        double start = (side < 2 ? from.x : from.y) - sides[side];
        double end = (side < 2 ? to.x : to.y) - sides[side];
        if ((start < 0) == (end < 0))
            continue;
        /* It is measured from the nearer end, which is the more exact. */
        Cut cut = {start / (start - end), fabs(start) < fabs(end)
                                              ? point_between(from, to, start / (start - end))
                                              : point_between(to, from, end / (end - start))};
        *(side < 2 ? &cut.point.x : &cut.point.y) = sides[side];
        int place = count++;
        for (; place > 0 && cuts[place - 1].along > cut.along; place--)
            cuts[place] = cuts[place - 1];
        cuts[place] = cut;
    }
    for (int i = 0; i < count; i++)
        push_held(tracer, cuts[i].point);
}

void dip_outline_add_slowly(Tracer *tracer, dip_point placed)
{
    if (!tracer->may_leave_window) {
        push_point(tracer, held_in_window(tracer, placed));
        return;
    }
    if (tracer->data->points.count == tracer->contour_start)
        tracer->first = placed;
    else
        push_cuts(tracer, tracer->last, placed);
    push_held(tracer, placed);
    tracer->last = placed;
}

static EdgeNode make_leaf(const FixedPoint *points, size_t first, size_t last)
{
    Rect fixed = {INT32_MAX, INT32_MAX, 0, 0};
    for (size_t i = first; i <= last; i++)
        fixed = (Rect){min_int(fixed.left, points[i].x), min_int(fixed.top, points[i].y),
                       max_int(fixed.right, points[i].x), max_int(fixed.bottom, points[i].y)};
    Rect pixels = {fixed.left >> FIXED_SHIFT, fixed.top >> FIXED_SHIFT,
                   (fixed.right >> FIXED_SHIFT) + 1, (fixed.bottom >> FIXED_SHIFT) + 1};
    return (EdgeNode){short_rect(pixels), (uint32_t)first, (uint32_t)last, 0, 0, true};
}

void dip_outline_close_contour(Tracer *tracer)
{
    MaskData *data = tracer->data;
    size_t start = tracer->contour_start;
    if (tracer->failed || data->points.count == start)
        return;
    if (tracer->may_leave_window)
        push_cuts(tracer, tracer->last, tracer->first);
    push_point(tracer, data->points.items[start]);
    size_t last = data->points.count - 1;
    tracer->failed =
        tracer->failed || !ARRAY_RESERVE(tracer->renderer, data->nodes,
                                         data->nodes.count + (last - start) / LEAF_EDGES + 1);
    if (tracer->failed || last - start < 3) {
        data->points.count = start;
        return;
    }
    for (size_t first = start; first < last; first += LEAF_EDGES)
        data->nodes.items[data->nodes.count++] = make_leaf(
            data->points.items, first, first + LEAF_EDGES < last ? first + LEAF_EDGES : last);
    tracer->contour_start = data->points.count;
}

static EdgeNode make_parent(const EdgeNode *nodes, size_t first, size_t end)
{
    EdgeNode parent = nodes[first];
    parent.first_child = (uint32_t)first;
    parent.child_count = (uint8_t)(end - first);
    for (size_t i = first + 1; i < end; i++) {
        parent.bounds =
            short_rect(rect_union(long_rect(parent.bounds), long_rect(nodes[i].bounds)));
        parent.is_connected &= nodes[i].is_connected && nodes[i].first_point == parent.last_point;
        parent.last_point = nodes[i].last_point;
    }
    return parent;
}

Coverage dip_outline_end(Tracer *tracer, dip_fill_rule rule)
{
    MaskData *data = tracer->data;
    size_t first = tracer->first_node;
    while (!tracer->failed && data->nodes.count - first > 1) {
        size_t end = data->nodes.count;
        tracer->failed =
            !ARRAY_RESERVE(tracer->renderer, data->nodes, end + (end - first) / CHILDREN + 1);
        for (; !tracer->failed && first < end; first += CHILDREN)
            data->nodes.items[data->nodes.count++] = make_parent(
                data->nodes.items, first, first + CHILDREN < end ? first + CHILDREN : end);
        first = end;
    }
    if (tracer->failed || data->nodes.count == first)
        return (Coverage){.kind = COVERAGE_NONE};
    return (Coverage){.kind = COVERAGE_EDGES,
                      .is_even_odd = rule == DIP_FILL_EVEN_ODD,
                      .x = (int16_t)tracer->window.left,
                      .y = (int16_t)tracer->window.top,
                      .root = (uint32_t)first};
}
