/* The coverage kernels, written once over core/base/lanes.h. Each instruction set compiles them
 * with its own LANE_COUNT, and the scalar build with one lane. */
#ifndef DIP_CORE_VECTOR_KERNELS_COVERAGE_KERNELS_H
#define DIP_CORE_VECTOR_KERNELS_COVERAGE_KERNELS_H

#include "core/vector/kernels/blur_kernel.h"
#include "core/vector/kernels/edge_kernel.h"

#include <float.h>

static ALWAYS_INLINE Ints area_levels(Uints areas, bool is_even_odd)
{
    Ints area = ints_abs((Ints)areas) & (is_even_odd ? 2 * FULL_AREA - 1 : INT32_MAX);
    area = ints_min(area, is_even_odd ? 2 * FULL_AREA - area : ints_splat(FULL_AREA));
    return ((area << 8) - area + FULL_AREA / 2) >> AREA_SHIFT;
}

static ALWAYS_INLINE void sweep_with(uint8_t *levels, uint32_t *cells, uint32_t *sums,
                                     int32_t width, int32_t rows, bool is_even_odd)
{
    for (int32_t row = 0; row < rows; row++, levels += LEVEL_STRIDE, cells += CELL_STRIDE) {
        Uints carry = (Uints){0} + sums[row];
        for (int32_t x = 0; x < width; x += LANE_COUNT) {
            Uints areas = uints_running_sum((Uints)ints_load(cells + x));
            ints_store(cells + x, (Ints){0});
            ints_store_bytes(levels + x, area_levels(areas + carry, is_even_odd));
            carry += uints_splat_last(areas);
        }
        sums[row] = carry[0];
    }
}

static void sweep(uint8_t *levels, uint32_t *cells, uint32_t *sums, int32_t width, int32_t rows,
                  bool is_even_odd)
{
    if (is_even_odd)
        sweep_with(levels, cells, sums, width, rows, true);
    else
        sweep_with(levels, cells, sums, width, rows, false);
}

/* The top or the bottom corners of a box, as one vector of columns meets them. */
typedef struct CornerColumns {
    Floats radius; /* Less than any distance in the columns that have no corner. */
    Floats across; /* From the centre of the corner's circle, outward. */
    Floats excess; /* The square of that, less the square of the rim's radius. */
    Floats bend;   /* An eighth, over the square of the radius. */
} CornerColumns;

/* Within one pixel, an arc cuts off as much as a straight rim that lies 1 / (24 r) further in. */
static ALWAYS_INLINE CornerColumns corner_columns(Ints is_left, Floats inside, float left_radius,
                                                  float right_radius)
{
    Floats radius = floats_select(is_left, floats_splat(left_radius), floats_splat(right_radius));
    Floats across = radius - inside;
    Floats square = radius * radius;
    return (CornerColumns){
        floats_select((across > 0) & (radius > 0), radius, floats_splat(-FLT_MAX)), across,
        across * across - square + 1.0F / 12, 0.125F / floats_max(square, floats_splat(1))};
}

/* The part of a pixel that a corner's disc covers. The pixel's centre lies `down` from the disc's.
 * The rim is taken to be straight within the pixel, and so cuts off a trapezium or a triangle. All
 * lengths are times the distance d from the centre, and d (d - r) is a series in d^2 - r^2, so no
 * root is needed. */
static ALWAYS_INLINE Floats disc_coverage(const CornerColumns *corners, Floats down)
{
    Floats excess = corners->excess + down * down;
    Floats depth = floats_abs(excess * (0.5F + excess * corners->bend));
    Floats wide = floats_max(corners->across, down);
    Floats narrow = floats_min(corners->across, down);
    Floats tip = floats_max((wide + narrow) * 0.5F - depth, (Floats){0});
    Floats triangle = floats_min(tip, narrow);
    Floats cut = triangle * (tip + tip - triangle) / ((wide + wide) * narrow);
    return floats_select(excess > 0, cut, 1 - cut);
}

/* A pixel's centre is `inside` from the top or the bottom of the box, and `other` from the
 * opposite. */
static ALWAYS_INLINE float row_coverage(float inside, float other)
{
    float down = (inside < 0.5F ? inside : 0.5F) + (other < 0.5F ? other : 0.5F);
    return down > 0 ? down : 0;
}

/* One vector of columns of a box. */
typedef struct BoxColumns {
    Floats across; /* How much of each column the box covers. */
    Floats inside; /* From each column's centre to the nearer side. */
    Ints is_left;
    bool has_left, has_right; /* Whether any column can be in a corner on that side. */
    float height;
} BoxColumns;

/* Covers `rows` rows of the top or the bottom half, going from the box's edge inward. */
static ALWAYS_INLINE void cover_half(uint8_t *levels, ptrdiff_t stride, int32_t rows,
                                     const BoxColumns *columns, float inside, float left_radius,
                                     float right_radius)
{
    float left_reach = columns->has_left ? left_radius : 0;
    float right_reach = columns->has_right ? right_radius : 0;
    float reach = left_reach > right_reach ? left_reach : right_reach;
    if (rows > 0 && reach > 0 && inside < reach) {
        CornerColumns corners =
            corner_columns(columns->is_left, columns->inside, left_radius, right_radius);
        for (; rows > 0 && inside < reach; rows--, levels += stride) {
            Floats covered = columns->across * row_coverage(inside, 1);
            Floats down = corners.radius - inside;
            covered = floats_select(down > 0, floats_min(disc_coverage(&corners, down), covered),
                                    covered);
            ints_store_bytes(levels, ints_of(covered * 255 + 0.5F));
            inside++;
        }
    }
    for (; rows > 0 && inside < 0.5F; rows--, levels += stride) {
        Floats covered = columns->across * row_coverage(inside, columns->height - inside);
        ints_store_bytes(levels, ints_of(covered * 255 + 0.5F));
        inside++;
    }
    uint8_t sides[LANE_COUNT];
    ints_store_bytes(sides, ints_of(columns->across * 255 + 0.5F));
    for (; rows > 0; rows--, levels += stride)
        memcpy(levels, sides, sizeof sides);
}

static void cover_box(uint8_t *levels, const RoundedBox *given, int32_t x, int32_t y, int32_t width,
                      int32_t rows)
{
    const RoundedBox box = *given;
    const float *radii = box.radii;
    float left_end = box.left + (radii[0] > radii[3] ? radii[0] : radii[3]);
    float right_start = box.right - (radii[1] > radii[2] ? radii[1] : radii[2]);
    int32_t top_rows = clamp_int(floor_int(((double)box.top + box.bottom) / 2 + 0.5) - y, 0, rows);
    for (int32_t end = x + width; x < end; x += LANE_COUNT, levels += LANE_COUNT) {
        Floats centres = floats_of(ints_lane_numbers() + x) + 0.5F;
        Floats from_left = centres - box.left;
        Floats from_right = box.right - centres;
        Floats half = floats_splat(0.5F);
        BoxColumns columns = {
            floats_max(floats_min(from_left, half) + floats_min(from_right, half), (Floats){0}),
            floats_min(from_left, from_right), from_left < from_right,
            (float)x<left_end, (float)(x + LANE_COUNT)> right_start, box.bottom - box.top};
        cover_half(levels, LEVEL_STRIDE, top_rows, &columns, (float)y + 0.5F - box.top, radii[0],
                   radii[1]);
        cover_half(levels + (ptrdiff_t)(rows - 1) * LEVEL_STRIDE, -LEVEL_STRIDE, rows - top_rows,
                   &columns, box.bottom + 0.5F - (float)(y + rows), radii[3], radii[2]);
    }
}

/* Multiplies two levels, as divide_255() does. */
static ALWAYS_INLINE Ints levels_multiply(Ints a, Ints b)
{
    Ints product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

static ALWAYS_INLINE Ints apply_formula(MaskFormula formula, Ints p, Ints q)
{
    Ints result = p;
    if (formula.op == MASK_SUBTRACT)
        result = ints_max(p - q, (Ints){0});
    else if (formula.op == MASK_INTERSECT)
        result = levels_multiply(p, q);
    else if (formula.op != MASK_FIRST)
        result = levels_multiply(p, 255 - q) + (formula.op == MASK_UNITE ? q : (Ints){0});
    if (formula.beneath != BENEATH_NONE) {
        Floats border = floats_of(result);
        Floats shown = floats_of(formula.beneath == BENEATH_FIRST ? p : q) * 255 -
                       border * (float)formula.taken;
        Floats uncovered = 255 * 255 - border * (float)formula.alpha;
        Ints levels = ints_of(shown * 255 / floats_max(uncovered, floats_splat(1)) + 0.5F);
        result = ints_min(ints_max(levels, (Ints){0}), ints_splat(255)) & (uncovered > 0);
    }
    return formula.is_crisp ? (result >= 128) & 255 : result;
}

static void combine_behind(uint8_t *first, const uint8_t *second, float alpha, int32_t width,
                           int32_t rows)
{
    for (int32_t row = 0; row < rows; row++, first += LEVEL_STRIDE, second += LEVEL_STRIDE) {
        for (int32_t x = 0; x < width; x += LANE_COUNT) {
            Floats q = floats_of(ints_load_bytes(second + x));
            Floats shown = floats_of(ints_load_bytes(first + x)) * (255 * 255 - q * 255);
            Floats uncovered = floats_max(255 * 255 - q * alpha, floats_splat(1));
            ints_store_bytes(first + x, ints_of(shown / uncovered + 0.5F));
        }
    }
}

static void combine(uint8_t *first, const uint8_t *second, MaskFormula formula, int32_t width,
                    int32_t rows)
{
    if (formula.op == MASK_BEHIND) {
        combine_behind(first, second, formula.alpha, width, rows);
        return;
    }
    for (int32_t row = 0; row < rows; row++, first += LEVEL_STRIDE, second += LEVEL_STRIDE) {
        for (int32_t x = 0; x < width; x += LANE_COUNT)
            ints_store_bytes(first + x, apply_formula(formula, ints_load_bytes(first + x),
                                                      ints_load_bytes(second + x)));
    }
}

static const CoverageKernels coverage_kernels = {add_edges, sweep, cover_box, cover_blurred,
                                                 combine};

#endif
