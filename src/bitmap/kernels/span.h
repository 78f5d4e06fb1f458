/* Spans give the pixels of one row that an oblique quad or a triangle covers. They are found from
 * where the edges cross the row, so the vector kernels need not test each pixel. */
#ifndef DIP_BITMAP_KERNELS_SPAN_H
#define DIP_BITMAP_KERNELS_SPAN_H

#include "core/primitive/triangle.h"

typedef struct Span {
    int32_t start, end;
} Span;

typedef struct SpanFinder {
    double pixels_per_u, pixels_per_v;
    double u_limit, v_limit;
} SpanFinder;

static inline double reciprocal_step(int32_t step)
{
    return step != 0 ? 1.0 / step : 1e30; /* A zero step covers the whole row or none of it. */
}

static inline SpanFinder span_finder(const Quad *quad)
{
    return (SpanFinder){reciprocal_step(quad->du_dx), reciprocal_step(quad->dv_dx),
                        (double)(quad->frame_width << quad->u_shift),
                        (double)(quad->frame_height << quad->v_shift)};
}

/* Returns the pixels between two positions in a row, neither of which is a whole number. */
static inline Span span_between(double start, double end, int32_t width)
{
    /* For a number above -1 that is not whole, this is its ceiling. */
    return (Span){(int32_t)(clamp_real(start, -0.5, width - 0.5) + 1),
                  (int32_t)(clamp_real(end, -0.5, width - 0.5) + 1)};
}

/* Finds which of `width` pixels pass quad_covers(), given the coordinates of the first. The result
 * is exact: each limit is crossed half way between two integers, so never at a pixel, and much
 * further from a pixel than a double's rounding error. */
static inline Span find_span(const SpanFinder *finder, int32_t u, int32_t v, int32_t width)
{
    double u_enters = (-0.5 - u) * finder->pixels_per_u;
    double u_leaves = (finder->u_limit - 0.5 - u) * finder->pixels_per_u;
    double v_enters = (-0.5 - v) * finder->pixels_per_v;
    double v_leaves = (finder->v_limit - 0.5 - v) * finder->pixels_per_v;
    double start = max_real(min_real(u_enters, u_leaves), min_real(v_enters, v_leaves));
    double end = min_real(max_real(u_enters, u_leaves), max_real(v_enters, v_leaves));
    return span_between(start, end, width);
}

/* Follows a triangle's edges down the rows. */
typedef struct EdgeWalker {
    double inside_by[3], per_row[3]; /* The edge's value at the row's first pixel, plus a half. */
    double pixels_per_unit[3];
} EdgeWalker;

static inline EdgeWalker edge_walker(const Quad *quad, const Triangle *triangle, int32_t x,
                                     int32_t y)
{
    EdgeWalker walker;
    for (int i = 0; i < 3; i++) {
        walker.inside_by[i] = triangle_edge(quad, triangle, i, x, y) + 0.5;
        walker.per_row[i] = triangle->edges_dy[i];
        walker.pixels_per_unit[i] = -reciprocal_step(triangle->edges_dx[i]);
    }
    return walker;
}

/* Finds which of the row's `width` pixels pass covers_pixel(), and moves down a row. It is exact
 * for the same reason as find_span(). */
static inline Span next_triangle_span(EdgeWalker *walker, int32_t width)
{
    double start = -0.5;
    double end = width;
    for (int i = 0; i < 3; i++) {
        double crossing = walker->inside_by[i] * walker->pixels_per_unit[i];
        if (walker->pixels_per_unit[i] < 0)
            start = max_real(start, crossing);
        else
            end = min_real(end, crossing);
        walker->inside_by[i] += walker->per_row[i];
    }
    return span_between(start, end, width);
}

#endif
