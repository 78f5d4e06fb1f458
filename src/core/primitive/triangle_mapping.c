/* Turns a placed triangle into integer edges and mappings.
 *
 * Corners are rounded to a grid, and from there coverage is exact: an edge gives the same numbers,
 * with the other sign, to the triangle on its other side. A pixel centre right on an edge belongs
 * to the triangle that has it as a left or top edge. */
#include "core/primitive/triangle_mapping.h"

#include "core/base/compiler.h"

#include <string.h>

enum {
    GUARD_MARGIN = 512, /* In pixels. Most triangles that cross the viewport need no cutting. */
    MOST_SUBPIXEL_BITS = 8,
    MOST_CORNERS = MOST_PIECES + 2
};

TriangleMapper dip_triangle_mapper(Mapper mapper, Rect frame)
{
    /* An edge's value is at most the area of the triangle's bounds, times the grid's fineness. */
    Rect guard = rect_grow(mapper.viewport, GUARD_MARGIN);
    int bits = 30 - highest_bit(rect_area(rect_grow(guard, 2)) | 1);
    return (TriangleMapper){mapper, frame, box_of_rect(guard), min_int(bits, MOST_SUBPIXEL_BITS)};
}

/* A triangle on the grid, wound so that its area is positive. */
typedef struct Snapped {
    const Corner *corners[3];
    int64_t x[3], y[3];
    int bits;
    Rect bounds;
    /* Gives a value's change from pixel to pixel, from how far it is higher at the second and third
     * corners than at the first. */
    Matrix slopes;
} Snapped;

typedef struct Interpolant {
    int32_t start, per_x, per_y;
} Interpolant;

static int64_t nearest_whole(double value)
{
    return (int64_t)(value + copysign(0.5, value));
}

/* Finds the pixels whose centres lie within the range of three coordinates, or with `touched`, all
 * the pixels that the range touches. */
static void pixel_range(const int64_t at[3], int bits, bool touched, int32_t *first, int32_t *end)
{
    int32_t one = 1 << bits;
    int32_t low = min_int(min_int((int32_t)at[0], (int32_t)at[1]), (int32_t)at[2]);
    int32_t high = max_int(max_int((int32_t)at[0], (int32_t)at[1]), (int32_t)at[2]);
    *first = (low + (touched ? 0 : one / 2 - 1)) >> bits;
    *end = (high + (touched ? one : one / 2) - 1) >> bits;
}

/* Rounds the corners to the grid. Returns false if the triangle can cover no pixel. */
static bool snap(const TriangleMapper *mapper, const Corner *const corners[3], Snapped *snapped)
{
    double one = 1 << mapper->subpixel_bits;
    int64_t x[3];
    int64_t y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = floor_int(corners[i]->values[CORNER_X] * one + 0.5);
        y[i] = floor_int(corners[i]->values[CORNER_Y] * one + 0.5);
    }
    int64_t area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    Rect bounds;
    pixel_range(x, mapper->subpixel_bits, mapper->mapper.multisampled, &bounds.left, &bounds.right);
    pixel_range(y, mapper->subpixel_bits, mapper->mapper.multisampled, &bounds.top, &bounds.bottom);
    bounds = rect_intersect(bounds, mapper->mapper.clip);
    if (area == 0 || rect_is_empty(bounds))
        return false;

    int b = area > 0 ? 1 : 2;
    int c = 3 - b;
    double scale = one / fabs((double)area);
    *snapped = (Snapped){{corners[0], corners[b], corners[c]},
                         {x[0], x[b], x[c]},
                         {y[0], y[b], y[c]},
                         mapper->subpixel_bits,
                         bounds,
                         {(double)(y[c] - y[0]) * scale, (double)(y[0] - y[b]) * scale,
                          (double)(x[0] - x[c]) * scale, (double)(x[b] - x[0]) * scale}};
    return true;
}

static void set_edges(const Snapped *snapped, Triangle *triangle)
{
    int64_t one = INT64_C(1) << snapped->bits;
    int64_t first_x = snapped->bounds.left * one + one / 2;
    int64_t first_y = snapped->bounds.top * one + one / 2;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        int64_t per_x = snapped->y[i] - snapped->y[next];
        int64_t per_y = snapped->x[next] - snapped->x[i];
        bool takes_ties = per_x > 0 || (per_x == 0 && per_y > 0);
        int64_t value = per_x * (first_x - snapped->x[i]) + per_y * (first_y - snapped->y[i]);
        /* Whole pixels add multiples of `one`, so dividing by it keeps every sign. */
        triangle->edges[i] = (int32_t)((value - !takes_ties) >> snapped->bits);
        triangle->edges_dx[i] = (int32_t)per_x;
        triangle->edges_dy[i] = (int32_t)per_y;
        triangle->x[i] = (float)snapped->x[i] / (float)one;
        triangle->y[i] = (float)snapped->y[i] / (float)one;
    }
}

/* Interpolates one of the corners' values with `shift` fraction bits. The value must fit 30 bits. A
 * thin triangle's steps need not: they wrap to the right result on the pixels that it covers. */
static ALWAYS_INLINE Interpolant make_interpolant(const Snapped *snapped, int which, int shift)
{
    double one = 1 << shift;
    double first = snapped->corners[0]->values[which] * one;
    dip_point rises = {snapped->corners[1]->values[which] * one - first,
                       snapped->corners[2]->values[which] * one - first};
    dip_point step = matrix_apply(snapped->slopes, rises);

    /* Start at the first corner's pixel: at the bounds' corner a double could lose the
     * precision. */
    int32_t x = (int32_t)(snapped->x[0] >> snapped->bits);
    int32_t y = (int32_t)(snapped->y[0] >> snapped->bits);
    double grid = 1.0 / (1 << snapped->bits);
    double there = first + step.x * (x + 0.5 - (double)snapped->x[0] * grid) +
                   step.y * (y + 0.5 - (double)snapped->y[0] * grid);
    Interpolant interpolant = {(int32_t)nearest_whole(there), (int32_t)nearest_whole(step.x),
                               (int32_t)nearest_whole(step.y)};
    interpolant.start = quad_step(interpolant.start, interpolant.per_x, snapped->bounds.left - x,
                                  interpolant.per_y, snapped->bounds.top - y);
    return interpolant;
}

static uint8_t texel_shift(const Snapped *snapped, int which, int32_t frame_size)
{
    double largest = frame_size;
    for (int i = 0; i < 3; i++)
        largest = max_real(largest, fabs(snapped->corners[i]->values[which]));
    return (uint8_t)(29 - highest_bit((uint32_t)largest + 1));
}

static void set_texels(const Snapped *snapped, Rect frame, Quad *quad)
{
    *quad = (Quad){.frame_x = (uint16_t)frame.left,
                   .frame_y = (uint16_t)frame.top,
                   .frame_width = (uint16_t)(frame.right - frame.left),
                   .frame_height = (uint16_t)(frame.bottom - frame.top),
                   .kind = QUAD_TRIANGLE};
    quad_set_bounds(quad, snapped->bounds);
    quad->u_shift = texel_shift(snapped, CORNER_U, quad->frame_width);
    quad->v_shift = texel_shift(snapped, CORNER_V, quad->frame_height);
    Interpolant u = make_interpolant(snapped, CORNER_U, quad->u_shift);
    Interpolant v = make_interpolant(snapped, CORNER_V, quad->v_shift);
    quad->u = u.start;
    quad->du_dx = u.per_x;
    quad->du_dy = u.per_y;
    quad->v = v.start;
    quad->dv_dx = v.per_x;
    quad->dv_dy = v.per_y;
}

static void set_colors(const Snapped *snapped, Quad *quad, Triangle *triangle)
{
    bool varies = false;
    for (int i = 0; i < 4; i++) {
        Interpolant interpolant = make_interpolant(snapped, CORNER_COLOR + i, COLOR_BITS);
        triangle->color[i] = (int32_t)((uint32_t)interpolant.start + (1U << COLOR_BITS >> 1));
        triangle->color_dx[i] = interpolant.per_x;
        triangle->color_dy[i] = interpolant.per_y;
        varies |= (interpolant.per_x | interpolant.per_y) != 0;
    }
    quad->shaded = true;
    quad->tint = varies ? PIXEL_WHITE : tint_at_pixel(quad, triangle, quad->left, quad->top);
    quad->shaded = varies;
}

static bool map_piece(const TriangleMapper *mapper, const Corner *const corners[3], Quad *quad,
                      Triangle *triangle)
{
    Snapped snapped;
    if (!snap(mapper, corners, &snapped))
        return false;
    set_edges(&snapped, triangle);
    set_texels(&snapped, mapper->frame, quad);
    set_colors(&snapped, quad, triangle);
    return true;
}

/* Cuts an edge at `limit`, always measuring from its inner end, so that two triangles cut their
 * shared edge alike. */
static Corner cut_edge(const Corner *inner, const Corner *outer, int axis, double limit)
{
    double part = (limit - inner->values[axis]) / (outer->values[axis] - inner->values[axis]);
    Corner cut;
    for (int i = 0; i < CORNER_VALUES; i++) {
        double from = inner->values[i];
        double to = outer->values[i];
        cut.values[i] =
            clamp_real(from + (to - from) * part, min_real(from, to), max_real(from, to));
    }
    cut.values[axis] = limit;
    return cut;
}

/* Keeps the part of a polygon that is on one side of `limit`, and returns its count of corners. */
static int cut_polygon(Corner polygon[MOST_CORNERS], int count, int axis, double limit, double side)
{
    Corner kept[2 * MOST_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const Corner *from = &polygon[i];
        const Corner *to = &polygon[(i + 1) % count];
        bool from_inside = (from->values[axis] - limit) * side >= 0;
        if (from_inside)
            kept[kept_count++] = *from;
        if (from_inside != ((to->values[axis] - limit) * side >= 0))
            kept[kept_count++] =
                from_inside ? cut_edge(from, to, axis, limit) : cut_edge(to, from, axis, limit);
    }
    /* A convex polygon gains one corner at most; only rounding could make it more. */
    kept_count = min_int(kept_count, MOST_CORNERS);
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

static bool is_within(Box box, const Corner *corner)
{
    double x = corner->values[CORNER_X];
    double y = corner->values[CORNER_Y];
    return boxes_touch(box, (Box){x, y, x, y});
}

size_t dip_map_triangle(const TriangleMapper *mapper, const Corner corners[3],
                        Quad quads[MOST_PIECES], Triangle triangles[MOST_PIECES])
{
    Box guard = mapper->guard;
    if (is_within(guard, &corners[0]) && is_within(guard, &corners[1]) &&
        is_within(guard, &corners[2]))
        return map_piece(mapper, (const Corner *[]){&corners[0], &corners[1], &corners[2]}, quads,
                         triangles);

    Corner polygon[MOST_CORNERS];
    memcpy(polygon, corners, 3 * sizeof *corners);
    int count = cut_polygon(polygon, 3, CORNER_X, guard.left, 1);
    count = cut_polygon(polygon, count, CORNER_X, guard.right, -1);
    count = cut_polygon(polygon, count, CORNER_Y, guard.top, 1);
    count = cut_polygon(polygon, count, CORNER_Y, guard.bottom, -1);
    size_t pieces = 0;
    for (int i = 2; i < count; i++)
        pieces += map_piece(mapper, (const Corner *[]){&polygon[0], &polygon[i - 1], &polygon[i]},
                            &quads[pieces], &triangles[pieces]);
    return pieces;
}
