/* Removes the overlaps of an outline.
 *
 * Adding areas counts twice what is covered twice, which shows where that happens within the pixels
 * of an edge. This file counts the winding exactly instead, along sixteen lines in each row of
 * pixels, and replaces the outline with a thin rectangle for each span that is inside. It costs
 * sixteen times as much, so it is used only where it matters. */
#include "core/vector/tracer.h"

enum {
    LINE_SHIFT = FIXED_SHIFT - 4,
    LINE_HEIGHT = 1 << LINE_SHIFT,
    MOST_CROSSINGS = 1 << 20, /* An outline with more is left as it is. */
    X_BITS = 24
};

/* Returns the first line whose middle is at or below `y`. */
static int32_t first_line(int32_t y)
{
    return (y + LINE_HEIGHT / 2 - 1) >> LINE_SHIFT;
}

/* A crossing's key is its line, its x, and in the lowest bit whether the edge goes up. */
static SortItem *list_crossings(FixedPoint from, FixedPoint to, SortItem *crossing)
{
    uint64_t rises = from.y > to.y;
    FixedPoint top = rises ? to : from;
    FixedPoint bottom = rises ? from : to;
    int32_t end = first_line(bottom.y);
    double slope = (double)(bottom.x - top.x) / max_int(bottom.y - top.y, 1);
    for (int32_t line = first_line(top.y); line < end; line++) {
        int32_t x =
            (int32_t)(top.x + (line * LINE_HEIGHT + LINE_HEIGHT / 2.0 - top.y) * slope + 0.5);
        *crossing++ = (SortItem){((uint64_t)line << X_BITS | (uint32_t)x) << 1 | rises, NULL};
    }
    return crossing;
}

/* Lists the crossings of all of the outline's edges. With NULL for `crossings` it only counts. */
static size_t find_crossings(const Tracer *tracer, SortItem *crossings)
{
    const MaskData *data = tracer->data;
    size_t count = 0;
    for (size_t node = tracer->first_node; node < data->nodes.count; node++) {
        const EdgeNode *leaf = &data->nodes.items[node];
        for (uint32_t i = leaf->first_point; i < leaf->last_point; i++) {
            const FixedPoint *ends = &data->points.items[i];
            int32_t lines = first_line(ends[1].y) - first_line(ends[0].y);
            if (crossings && lines != 0)
                list_crossings(ends[0], ends[1], crossings + count);
            count += (size_t)max_int(lines, -lines);
        }
    }
    return count;
}

static void add_span(Tracer *tracer, int32_t line, int32_t left, int32_t right)
{
    MaskData *data = tracer->data;
    tracer->failed = !ARRAY_RESERVE(tracer->renderer, data->points, data->points.count + 4);
    if (tracer->failed || left == right)
        return;
    int32_t top = line * LINE_HEIGHT;
    const FixedPoint corners[] = {
        {left, top}, {right, top}, {right, top + LINE_HEIGHT}, {left, top + LINE_HEIGHT}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        data->points.items[data->points.count++] = corners[i];
    dip_outline_close_contour(tracer);
}

void dip_outline_remove_overlaps(Tracer *tracer)
{
    MaskData *data = tracer->data;
    size_t count = tracer->failed ? 0 : find_crossings(tracer, NULL);
    if (count == 0 || count > MOST_CROSSINGS)
        return;
    tracer->failed = !ARRAY_RESERVE(tracer->renderer, tracer->scratch->sorting, 2 * count);
    if (tracer->failed)
        return;
    find_crossings(tracer, tracer->scratch->sorting.items);
    const SortItem *crossings = dip_radix_sort(tracer->scratch->sorting.items, count);

    tracer->contour_start = data->points.count = data->nodes.items[tracer->first_node].first_point;
    data->nodes.count = tracer->first_node;
    bool may_leave_window = tracer->may_leave_window;
    tracer->may_leave_window = false;
    int32_t winding = 0;
    int32_t left = 0;
    for (size_t i = 0; i < count && !tracer->failed; i++) {
        uint64_t key = crossings[i].key;
        int32_t x = (int32_t)(key >> 1 & ((1U << X_BITS) - 1));
        left = winding == 0 ? x : left;
        winding += key & 1 ? 1 : -1;
        if (winding == 0)
            add_span(tracer, (int32_t)(key >> (X_BITS + 1)), left, x);
    }
    tracer->may_leave_window = may_leave_window;
}
