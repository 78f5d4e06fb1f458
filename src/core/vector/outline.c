/* Stores an outline as closed polylines in fixed point, under a tree of their bounds.
 *
 * What lies outside the window is pressed flat against its sides, which changes no winding within
 * it. The tree lets a block of pixels skip the edges that are elsewhere. */
#include "core/base/error.h"
#include "core/vector/tracer.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHILDREN = 8,
    MOST_ARC_CHORDS = 4096,
    MANY_LEAVES = 256,  /* Fewer are not worth sorting, and cannot be too long in any window. */
    SCATTERED_STEP = 32 /* In pixels, from one leaf to the next, on average. */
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

static EdgeNode make_leaf(const FixedPoint *points, size_t first, size_t last, int32_t contour_y)
{
    Rect fixed = {INT32_MAX, INT32_MAX, 0, 0};
    for (size_t i = first; i <= last; i++)
        fixed = (Rect){min_int(fixed.left, points[i].x), min_int(fixed.top, points[i].y),
                       max_int(fixed.right, points[i].x), max_int(fixed.bottom, points[i].y)};
    Rect pixels = {fixed.left >> FIXED_SHIFT, fixed.top >> FIXED_SHIFT,
                   (fixed.right >> FIXED_SHIFT) + 1, (fixed.bottom >> FIXED_SHIFT) + 1};
    return (EdgeNode){
        short_rect(pixels), (uint32_t)first, (uint32_t)last, contour_y, contour_y, 0, 0};
}

void dip_outline_add_arc(Tracer *tracer, double radius, double from_degrees, double sweep_degrees,
                         double flatness)
{
    /* A chord over an angle a lies radius * a * a / 8 from its arc. */
    const double degrees_a_radian = 57.29577951308232;
    double chords =
        sweep_degrees / degrees_a_radian * sqrt(radius * tracer->scale / (8 * flatness));
    int32_t count = ceil_int(clamp_real(chords, 8, MOST_ARC_CHORDS));
    for (int32_t i = 0; i <= count; i++)
        outline_add(tracer,
                    point_scale(dip_direction(from_degrees + sweep_degrees * i / count), radius));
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
            data->points.items, first, first + LEAF_EDGES < last ? first + LEAF_EDGES : last,
            data->points.items[start].y);
    tracer->contour_start = data->points.count;
}

/* The time that an outline takes to draw goes with its length, so that has a limit. */
static void check_length(Tracer *tracer, const EdgeNode *leaves, size_t count)
{
    dip_size size = rect_size(tracer->window);
    if ((double)count * LEAF_EDGES * (size.width + size.height) <= DIP_MAX_OUTLINE_PIXELS)
        return;
    const FixedPoint *points = tracer->data->points.items;
    int64_t length = 0;
    for (const EdgeNode *leaf = leaves; leaf < leaves + count; leaf++) {
        for (uint32_t i = leaf->first_point; i < leaf->last_point; i++)
            length += abs(points[i + 1].x - points[i].x) + abs(points[i + 1].y - points[i].y);
    }
    tracer->failed = length / FIXED_ONE > DIP_MAX_OUTLINE_PIXELS;
    if (tracer->failed)
        dip_fail(tracer->renderer, DIP_ERROR_LIMIT,
                 "the edges of one shape run for %.3g pixels across and down; the limit is %d",
                 (double)length / FIXED_ONE, DIP_MAX_OUTLINE_PIXELS);
}

static bool are_scattered(const EdgeNode *leaves, size_t count)
{
    size_t steps = 0;
    for (size_t i = 1; i < count; i++) {
        if (leaves[i].first_point != leaves[i - 1].last_point)
            steps += (size_t)(abs(leaves[i].bounds.left - leaves[i - 1].bounds.left) +
                              abs(leaves[i].bounds.top - leaves[i - 1].bounds.top));
    }
    return steps / count > SCATTERED_STEP;
}

/* Puts contours in reading order, so that the children of a node lie near each other. The leaves of
 * each contour stay together. */
static void sort_contours(Tracer *tracer, size_t count)
{
    MaskData *data = tracer->data;
    tracer->failed = !ARRAY_RESERVE(tracer->renderer, tracer->scratch->sorting, 2 * count) ||
                     !ARRAY_RESERVE(tracer->renderer, data->nodes, data->nodes.count + count);
    if (tracer->failed)
        return;
    EdgeNode *leaves = &data->nodes.items[tracer->first_node];
    const EdgeNode *copies = memcpy(leaves + count, leaves, count * sizeof *leaves);
    SortItem *items = tracer->scratch->sorting.items;
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || copies[i].first_point != copies[i - 1].last_point)
            key = (uint64_t)(copies[i].bounds.top / BLOCK_HEIGHT) << 16 |
                  (uint64_t)(copies[i].bounds.left / BLOCK_HEIGHT);
        items[i] = (SortItem){key, &copies[i]};
    }
    const SortItem *sorted = dip_radix_sort(items, count);
    for (size_t i = 0; i < count; i++)
        leaves[i] = *(const EdgeNode *)sorted[i].data;
}

static EdgeNode make_parent(const EdgeNode *nodes, size_t first, size_t end)
{
    EdgeNode parent = nodes[first];
    parent.last_point = nodes[end - 1].last_point;
    parent.last_contour_y = nodes[end - 1].last_contour_y;
    parent.first_child = (uint32_t)first;
    parent.child_count = (uint32_t)(end - first);
    for (size_t i = first + 1; i < end; i++)
        parent.bounds =
            short_rect(rect_union(long_rect(parent.bounds), long_rect(nodes[i].bounds)));
    return parent;
}

Coverage dip_outline_end(Tracer *tracer, dip_fill_rule rule)
{
    MaskData *data = tracer->data;
    size_t first = tracer->first_node;
    size_t leaves = data->nodes.count - first;
    if (!tracer->failed && leaves >= MANY_LEAVES) {
        check_length(tracer, &data->nodes.items[first], leaves);
        if (!tracer->failed && are_scattered(&data->nodes.items[first], leaves))
            sort_contours(tracer, leaves);
    }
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
