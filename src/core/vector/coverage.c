/* Adds the edges of contours to a block's cells. */
#include "core/vector/coverage.h"

/* The integral, up to `x`, of a ramp that rises from 0 to 1 between those two. */
static double ramp_integral(double x)
{
    double ramp = clamp_real(x, 0, 1);
    return ramp * (x - ramp / 2);
}

static void touch(Coverage *coverage, int32_t row, int32_t first, int32_t last)
{
    coverage->touched[row / STRIP_HEIGHT] |=
        UINT64_MAX << first / GROUP_WIDTH & UINT64_MAX >> (63 - last / GROUP_WIDTH);
}

/* The part of an edge within one row, which runs between two x and descends by `height`. */
static void add_crossing(Coverage *coverage, int32_t width, int32_t row, double low, double high,
                         int32_t height)
{
    if (high <= 0)
        coverage->sums[row] += (uint32_t)height;
    if (high <= 0 || low >= width)
        return;
    uint32_t *cells = coverage->cells[row];
    int32_t first = (int32_t)max_real(low, 0);
    int32_t last = (int32_t)min_real(high, width - 1);
    int32_t given = 0;
    if (high - low < 1e-4 || (low >= first && high <= first + 1)) {
        last = first;
        given = (int32_t)(height * (first + 1 - (low + high) / 2));
        cells[first] += (uint32_t)given;
    } else {
        double share = height / (high - low);
        for (int32_t x = first; x <= last; x++) {
            double area = ramp_integral(x + 1 - low) - ramp_integral(x + 1 - high);
            int32_t covered = (int32_t)clamp_real(share * area, -FULL_COVER, FULL_COVER);
            cells[x] += (uint32_t)(covered - given);
            given = covered;
        }
    }
    if (last + 1 < width)
        cells[++last] += (uint32_t)(height - given);
    touch(coverage, row, first, last);
}

/* Every edge that meets at a point rounds it alike, so each row's heights sum to nothing. */
static int32_t fixed_y(double y, int32_t height)
{
    return (int32_t)(clamp_real(y, 0, height) * FULL_COVER);
}

static void add_edge(Coverage *coverage, dip_size size, dip_point from, dip_point to)
{
    int32_t sign = from.y < to.y ? 1 : -1;
    dip_point top = sign > 0 ? from : to;
    dip_point bottom = sign > 0 ? to : from;
    int32_t y = fixed_y(top.y, size.height);
    int32_t end = fixed_y(bottom.y, size.height);
    if (y == end || min_real(from.x, to.x) >= size.width)
        return;
    double slope = (bottom.x - top.x) / (bottom.y - top.y);
    double x = top.y < 0 ? top.x - top.y * slope : top.x;
    for (int32_t row = y / FULL_COVER; y < end; row++) {
        int32_t next_y = min_int((row + 1) * FULL_COVER, end);
        double next_x = row + 1 < bottom.y ? top.x + (row + 1 - top.y) * slope : bottom.x;
        add_crossing(coverage, size.width, row, min_real(x, next_x), max_real(x, next_x),
                     sign * (next_y - y));
        x = next_x;
        y = next_y;
    }
}

static dip_point place(Matrix matrix, dip_point offset, dip_point point)
{
    point = matrix_apply(matrix, point);
    return (dip_point){point.x + offset.x, point.y + offset.y};
}

void dip_coverage_add(Coverage *coverage, dip_size size, const Contours *contours, Matrix matrix,
                      dip_point offset)
{
    const dip_point *points = contours->points.items;
    for (size_t contour = 0, i = 0; contour < contours->ends.count; contour++) {
        size_t end = contours->ends.items[contour];
        dip_point from = place(matrix, offset, points[end - 1]);
        for (; i < end; i++) {
            dip_point to = place(matrix, offset, points[i]);
            add_edge(coverage, size, from, to);
            from = to;
        }
    }
}
