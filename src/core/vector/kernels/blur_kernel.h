/* The kernel that gives the levels of a blurred box. core/vector/blurred_box.h has the method.
 *
 * Each term is made of factors that depend on one of the box's axes alone. For an upright box those
 * are worked out once for each row and column, and a pixel costs a few multiplications.
 *
 * A corner's factors are exactly zero in the lanes that it does not reach. So skipping a corner
 * that reaches no lane changes no level, whatever the number of lanes. */
#ifndef DIP_CORE_VECTOR_KERNELS_BLUR_KERNEL_H
#define DIP_CORE_VECTOR_KERNELS_BLUR_KERNEL_H

#include "core/base/lanes.h"
#include "core/vector/rasteriser.h"

/* The factors of a corner that goes by the distance to its arc. Lengths are in radii. */
enum {
    FACTOR_SIDE,   /* The blurred side of the sharp corner. */
    FACTOR_SQUARE, /* The square of the distance outward from the arc's centre. */
    FACTOR_NORMAL, /* That square, times the blur's variance. */
    FACTOR_BEND,   /* The blur's variance, times how much of the blur lies on the arc. */
    SMOOTH_FACTORS
};

/* The normal distribution function, to 0.3 of a level. It is exactly 0 or 1 from BLUR_REACH on,
 * where the polynomial has passed a half for good. */
static ALWAYS_INLINE Floats normal_below(Floats t)
{
    Floats square = t * t;
    Floats sum = 3.5612774e-5F * square - 9.3569012e-4F;
    sum = ((sum * square + 1.0373976e-2F) * square - 6.9648062e-2F) * square + 0.40199055F;
    return floats_min(floats_max(0.5F + t * sum, (Floats){0}), floats_splat(1));
}

static ALWAYS_INLINE Floats floats_where(Ints condition, Floats v)
{
    return (Floats)((Ints)v & condition);
}

/* Where some pixels lie along one axis. */
typedef struct AxisFactors {
    Floats inside[2], sides[2]; /* The distance in from each side, and that side blurred. */
} AxisFactors;

static ALWAYS_INLINE void find_inside(AxisFactors *factors, const BlurredAxis *axis, Floats places)
{
    factors->inside[0] = places - axis->low;
    factors->inside[1] = axis->high - places;
}

static ALWAYS_INLINE void find_sides(AxisFactors *factors, const BlurredAxis *axis, Floats places)
{
    find_inside(factors, axis, places);
    factors->sides[0] = normal_below(factors->inside[0]);
    factors->sides[1] = normal_below(factors->inside[1]);
}

/* What lies between the two sides, blurred. */
static ALWAYS_INLINE Floats band_of(const AxisFactors *factors)
{
    return factors->sides[0] + factors->sides[1] - 1;
}

static ALWAYS_INLINE int32_t stair_count(const BlurredCorner *corner)
{
    return corner->stairs ? corner->stairs->count : 0;
}

/* How far in from its side a corner reaches. */
static ALWAYS_INLINE float corner_end(const BlurredCorner *corner, int axis)
{
    float extent = corner->stairs ? corner->stairs->ends[corner->stairs->count - 1] : 1;
    return corner->radii[axis] * extent + BLUR_REACH;
}

/* Returns a bit for each round corner that reaches some lane along this axis. */
static ALWAYS_INLINE uint32_t near_corners(const AxisFactors *factors, const BlurredBox *box,
                                           int axis)
{
    uint32_t corners = 0;
    for (int i = 0; i < 4; i++) {
        const BlurredCorner *corner = &box->corners[i];
        if (corner->radii[axis] > 0 &&
            ints_any(factors->inside[i >> axis & 1] < corner_end(corner, axis)))
            corners |= 1U << i;
    }
    return corners;
}

/* Gives a corner's factors along one axis: one for each of its `count` stairs, if it has any. */
static ALWAYS_INLINE void find_corner(Floats *found, const AxisFactors *factors,
                                      const BlurredCorner *corner, int index, int axis,
                                      int32_t count)
{
    float radius = corner->radii[axis];
    Floats inside = factors->inside[index >> axis & 1];
    Floats from = factors->sides[index >> axis & 1];
    Ints reaches = inside < corner_end(corner, axis);
    for (int32_t k = 0; k < count; k++) {
        Floats to = normal_below(inside - radius * corner->stairs->ends[axis ? k : count - 1 - k]);
        found[k] = floats_where(reaches, from - to);
        from = axis ? to : from;
    }
    if (count > 0)
        return;
    /* The mean square of how far a blurred point lies past the arc's start is close to the square
     * for the point itself, plus the variance times this steeper step. */
    Floats bend = normal_below((radius - inside) * 1.6F);
    float sigma = 1 / radius;
    Floats out = floats_max((radius - inside) * sigma, (Floats){0});
    found[FACTOR_SIDE] = floats_where(reaches, from);
    found[FACTOR_SQUARE] = out * out + 1e-7F; /* The centre itself has a direction too. */
    found[FACTOR_NORMAL] = found[FACTOR_SQUARE] * (sigma * sigma);
    found[FACTOR_BEND] = bend * (sigma * sigma);
}

/* The blur along the arc moves a point outward on average, and the blur across it fades it. */
static ALWAYS_INLINE Floats smooth_piece(const Floats *across, const Floats *down)
{
    Floats square = across[FACTOR_SQUARE] + down[FACTOR_SQUARE];
    Floats variance = (across[FACTOR_NORMAL] + down[FACTOR_NORMAL]) / square;
    square += across[FACTOR_BEND] + down[FACTOR_BEND] - variance;
    Floats inside = (1 - floats_sqrt(floats_max(square, (Floats){0}))) / floats_sqrt(variance);
    return floats_max(across[FACTOR_SIDE] * down[FACTOR_SIDE] - normal_below(inside), (Floats){0});
}

static ALWAYS_INLINE void store_levels(uint8_t *levels, Floats covered)
{
    covered = floats_min(floats_max(covered, (Floats){0}), floats_splat(1));
    ints_store_bytes(levels, ints_of(covered * 255 + 0.5F));
}

/* The factors of each row of a block, for an upright box. */
typedef struct RowFactors {
    float band[BLOCK_HEIGHT];
    float corners[4][MOST_STAIRS][BLOCK_HEIGHT];
    uint32_t near[STRIPS]; /* The corners that may reach each strip. */
} RowFactors;

static void find_rows(RowFactors *rows, const BlurredBox *box, int32_t y)
{
    enum {
        GROUP = LANE_COUNT > STRIP_HEIGHT ? LANE_COUNT : STRIP_HEIGHT, /* Whole strips. */
        VECTORS = GROUP / LANE_COUNT
    };
    for (int32_t top = 0; top < BLOCK_HEIGHT; top += GROUP) {
        AxisFactors factors[VECTORS];
        uint32_t corners = 0;
        for (int32_t v = 0, row = top; v < VECTORS; v++, row += LANE_COUNT) {
            find_sides(&factors[v], &box->axes[1],
                       floats_of(ints_lane_numbers() + (y + row)) * box->axes[1].per_y);
            ints_store(&rows->band[row], (Ints)band_of(&factors[v]));
            corners |= near_corners(&factors[v], box, 1);
        }
        for (int32_t row = top; row < top + GROUP; row += STRIP_HEIGHT)
            rows->near[row / STRIP_HEIGHT] = corners;
        for (; corners; corners &= corners - 1) {
            int i = lowest_bit(corners);
            int32_t count = stair_count(&box->corners[i]);
            for (int32_t v = 0, row = top; v < VECTORS; v++, row += LANE_COUNT) {
                Floats found[MOST_STAIRS];
                find_corner(found, &factors[v], &box->corners[i], i, 1, count);
                for (int32_t k = 0; k < (count > 0 ? count : SMOOTH_FACTORS); k++)
                    ints_store(&rows->corners[i][k][row], (Ints)found[k]);
            }
        }
    }
}

/* The factors of one vector of columns, for an upright box. */
typedef struct ColumnFactors {
    Floats band;
    Floats corners[4][MOST_STAIRS];
} ColumnFactors;

/* Covers one vector of columns of the strip that starts at the row `top`. */
static ALWAYS_INLINE void cover_upright_strip(uint8_t *levels, const BlurredBox *box,
                                              const ColumnFactors *columns, const RowFactors *rows,
                                              int32_t top, uint32_t corners)
{
    Floats covered[STRIP_HEIGHT];
#pragma GCC unroll 8
    for (int32_t row = 0; row < STRIP_HEIGHT; row++)
        covered[row] = columns->band * rows->band[top + row];
    for (; corners; corners &= corners - 1) {
        int i = lowest_bit(corners);
        const Staircase *stairs = box->corners[i].stairs;
        for (int32_t k = 0; stairs && k < stairs->count; k++) {
#pragma GCC unroll 8
            for (int32_t row = 0; row < STRIP_HEIGHT; row++)
                covered[row] -= columns->corners[i][k] * rows->corners[i][k][top + row];
        }
        if (stairs)
            continue;
#pragma GCC unroll 8
        for (int32_t row = 0; row < STRIP_HEIGHT; row++) {
            Floats down[SMOOTH_FACTORS];
            for (int k = 0; k < SMOOTH_FACTORS; k++)
                down[k] = floats_splat(rows->corners[i][k][top + row]);
            covered[row] -= smooth_piece(columns->corners[i], down);
        }
    }
#pragma GCC unroll 8
    for (int32_t row = 0; row < STRIP_HEIGHT; row++, levels += LEVEL_STRIDE)
        store_levels(levels, covered[row]);
}

static void cover_upright(Tiles *tiles, const BlurredBox *box, int32_t x, int32_t y)
{
    RowFactors rows;
    find_rows(&rows, box, y);
    uint32_t mixed = 0;
    uint32_t near_rows = 0;
    for (int32_t strip = 0; strip < STRIPS; strip++) {
        mixed |= tiles->mixed[strip];
        near_rows |= tiles->mixed[strip] ? rows.near[strip] : 0;
    }
    for (; mixed; mixed &= mixed - 1) {
        int tile = lowest_bit(mixed);
        for (int32_t left = tile * TILE_WIDTH; left < (tile + 1) * TILE_WIDTH; left += LANE_COUNT) {
            AxisFactors factors;
            ColumnFactors columns;
            find_sides(&factors, &box->axes[0],
                       floats_of(ints_lane_numbers() + (x + left)) * box->axes[0].per_x);
            columns.band = band_of(&factors);
            uint32_t corners = near_rows ? near_corners(&factors, box, 0) & near_rows : 0;
            for (uint32_t rest = corners; rest; rest &= rest - 1) {
                int i = lowest_bit(rest);
                find_corner(columns.corners[i], &factors, &box->corners[i], i, 0,
                            stair_count(&box->corners[i]));
            }
            for (int32_t strip = 0, top = 0; strip < STRIPS; strip++, top += STRIP_HEIGHT) {
                if (tiles->mixed[strip] >> tile & 1)
                    cover_upright_strip(&tiles->levels[top][left], box, &columns, &rows, top,
                                        corners & rows.near[strip]);
            }
        }
    }
}

/* Finds the bands of each row of a strip, for a turned box. Places run one way down a column, so
 * the first and the last row tell whether a side is near. */
static ALWAYS_INLINE void find_turned_bands(AxisFactors *rows, const BlurredAxis *axis, Floats x,
                                            int32_t y)
{
#pragma GCC unroll 8
    for (int32_t row = 0; row < STRIP_HEIGHT; row++)
        find_inside(&rows[row], axis, x * axis->per_x + (float)(y + row) * axis->per_y);
    for (int side = 0; side < 2; side++) {
        Floats nearest = floats_min(rows[0].inside[side], rows[STRIP_HEIGHT - 1].inside[side]);
        if (ints_any(nearest < BLUR_REACH)) {
#pragma GCC unroll 8
            for (int32_t row = 0; row < STRIP_HEIGHT; row++)
                rows[row].sides[side] = normal_below(rows[row].inside[side]);
        } else {
#pragma GCC unroll 8
            for (int32_t row = 0; row < STRIP_HEIGHT; row++)
                rows[row].sides[side] = floats_splat(1);
        }
    }
}

static ALWAYS_INLINE Ints corner_nears_strip(const AxisFactors *rows, const BlurredBox *box,
                                             int index, int axis)
{
    int side = index >> axis & 1;
    return floats_min(rows[0].inside[side], rows[STRIP_HEIGHT - 1].inside[side]) <
           corner_end(&box->corners[index], axis);
}

/* Takes a corner's piece from each row of a strip. With `count` a constant, the factors of a row
 * stay in registers. It is zero for a corner that has no stairs. */
static ALWAYS_INLINE void take_turned_corner(Floats *covered, const AxisFactors *across,
                                             const AxisFactors *down, const BlurredBox *box,
                                             int index, int32_t count)
{
    const BlurredCorner corner = box->corners[index];
    for (int32_t row = 0; row < STRIP_HEIGHT; row++) {
        Floats factors[2][MOST_STAIRS];
        find_corner(factors[0], &across[row], &corner, index, 0, count);
        find_corner(factors[1], &down[row], &corner, index, 1, count);
        for (int32_t k = 0; k < count; k++)
            covered[row] -= factors[0][k] * factors[1][k];
        if (count == 0)
            covered[row] -= smooth_piece(factors[0], factors[1]);
    }
}

/* Covers one vector of columns of a strip, which starts at (x, y) from the anchor. */
static void cover_turned_strip(uint8_t *levels, const BlurredBox *box, int32_t x, int32_t y)
{
    AxisFactors across[STRIP_HEIGHT];
    AxisFactors down[STRIP_HEIGHT];
    Floats covered[STRIP_HEIGHT];
    find_turned_bands(across, &box->axes[0], floats_of(ints_lane_numbers() + x), y);
    find_turned_bands(down, &box->axes[1], floats_of(ints_lane_numbers() + x), y);
    for (int32_t row = 0; row < STRIP_HEIGHT; row++)
        covered[row] = band_of(&across[row]) * band_of(&down[row]);
    for (int i = 0; i < 4; i++) {
        if (box->corners[i].radii[0] == 0 ||
            !ints_any(corner_nears_strip(across, box, i, 0) & corner_nears_strip(down, box, i, 1)))
            continue;
        int32_t count = stair_count(&box->corners[i]);
        if (count == 0)
            take_turned_corner(covered, across, down, box, i, 0);
        else if (count == 1)
            take_turned_corner(covered, across, down, box, i, 1);
        else
            take_turned_corner(covered, across, down, box, i, count);
    }
    for (int32_t row = 0; row < STRIP_HEIGHT; row++, levels += LEVEL_STRIDE)
        store_levels(levels, covered[row]);
}

static void cover_turned(Tiles *tiles, const BlurredBox *box, int32_t x, int32_t y)
{
    for (int32_t strip = 0, top = 0; strip < STRIPS; strip++, top += STRIP_HEIGHT) {
        for (uint32_t mixed = tiles->mixed[strip]; mixed;) {
            TileRun run = take_tile_run(&mixed);
            for (int32_t left = run.left; left < run.right; left += LANE_COUNT)
                cover_turned_strip(&tiles->levels[top][left], box, x + left, y + top);
        }
    }
}

static void cover_blurred(Tiles *tiles, const BlurredBox *box, int32_t x, int32_t y)
{
    if (box->axes[0].per_y == 0 && box->axes[1].per_x == 0)
        cover_upright(tiles, box, x, y);
    else
        cover_turned(tiles, box, x, y);
}

#endif
