/* The coverage kernels, written once over core/base/lanes.h. Each instruction set compiles them
 * with its own LANE_COUNT, and the scalar build with one lane. */
#ifndef DIP_CORE_VECTOR_KERNELS_COVERAGE_KERNELS_H
#define DIP_CORE_VECTOR_KERNELS_COVERAGE_KERNELS_H

#include "core/base/lanes.h"
#include "core/vector/rasteriser.h"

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

/* The part of a pixel that a disc covers. The pixel's centre is at (x, y) from the disc's, and both
 * are positive. The rim is taken to be straight within the pixel, which cuts off a trapezium or a
 * triangle. All lengths are times the distance from the centre, which saves a division. */
static ALWAYS_INLINE Floats disc_coverage(Floats x, Floats y, Floats radius)
{
    Floats distance = floats_sqrt(x * x + y * y);
    Floats outside = (distance - radius) * distance;
    Floats depth = floats_abs(outside);
    Floats wide = floats_max(x, y);
    Floats narrow = floats_min(x, y);
    Floats tip = floats_max((wide + narrow) * 0.5F - depth, (Floats){0});
    Ints is_trapezium = tip >= narrow;
    Floats cut = floats_select(is_trapezium, wide * 0.5F - depth, tip * tip) /
                 floats_select(is_trapezium, wide, (wide + wide) * narrow);
    return floats_select(outside > 0, cut, 1 - cut);
}

/* The corners of the top or of the bottom of a box, as one vector of columns meets them. */
typedef struct CornerColumns {
    Floats radius;
    Floats rim;    /* A straight edge this far from the centre cuts off as much as the arc does. */
    Floats across; /* From the centre of the corner, outward. */
    Ints is_within;
    float reach; /* Rows further inside the box than this have no corner in these columns. */
} CornerColumns;

static ALWAYS_INLINE CornerColumns corner_columns(const RoundedBox *box, int32_t x, Floats centres,
                                                  float left_radius, float right_radius)
{
    Ints is_left = centres + centres < box->left + box->right;
    Floats radius = floats_select(is_left, floats_splat(left_radius), floats_splat(right_radius));
    Floats across = radius - floats_select(is_left, centres - box->left, box->right - centres);
    float left_reach = (float)x < box->left + left_radius ? left_radius : 0;
    float right_reach = (float)(x + LANE_COUNT) > box->right - right_radius ? right_radius : 0;
    float reach = left_reach > right_reach ? left_reach : right_reach;
    return (CornerColumns){radius, radius - (1.0F / 24) / floats_max(radius, floats_splat(1)),
                           across, (across > 0) & (radius > 0), reach > 0 ? reach : -INFINITY};
}

static void cover_box(uint8_t *levels, const RoundedBox *given, int32_t x, int32_t y, int32_t width,
                      int32_t rows)
{
    const RoundedBox box = *given;
    for (int32_t column = 0; column < width; column += LANE_COUNT) {
        Floats lefts = floats_of(ints_lane_numbers() + (x + column));
        Floats across = floats_max(floats_min(lefts + 1, floats_splat(box.right)) -
                                       floats_max(lefts, floats_splat(box.left)),
                                   (Floats){0});
        const CornerColumns halves[] = {
            corner_columns(&box, x + column, lefts + 0.5F, box.radii[0], box.radii[1]),
            corner_columns(&box, x + column, lefts + 0.5F, box.radii[3], box.radii[2])};
        for (int32_t row = 0; row < rows; row++) {
            float below_top = (float)(y + row) + 0.5F - box.top;
            float above_bottom = box.bottom - 0.5F - (float)(y + row);
            float down =
                (below_top < 0.5F ? below_top : 0.5F) + (above_bottom < 0.5F ? above_bottom : 0.5F);
            Floats covered = across * (down > 0 ? down : 0);
            const CornerColumns *corners = &halves[above_bottom < below_top];
            float inside = above_bottom < below_top ? above_bottom : below_top;
            if (inside < corners->reach) {
                Floats outward = corners->radius - inside;
                Floats disc =
                    floats_min(disc_coverage(corners->across, outward, corners->rim), covered);
                covered = floats_select(corners->is_within & (outward > 0), disc, covered);
            }
            ints_store_bytes(levels + row * LEVEL_STRIDE + column, ints_of(covered * 255 + 0.5F));
        }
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

static void combine(uint8_t *first, const uint8_t *second, MaskFormula formula, int32_t width,
                    int32_t rows)
{
    for (int32_t row = 0; row < rows; row++, first += LEVEL_STRIDE, second += LEVEL_STRIDE) {
        for (int32_t x = 0; x < width; x += LANE_COUNT)
            ints_store_bytes(first + x, apply_formula(formula, ints_load_bytes(first + x),
                                                      ints_load_bytes(second + x)));
    }
}

static const CoverageKernels coverage_kernels = {sweep, cover_box, combine};

#endif
