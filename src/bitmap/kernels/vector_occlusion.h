/* The vector kernel that finds what is not hidden. Include it after an instruction set's vector
 * operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_OCCLUSION_H
#define DIP_BITMAP_KERNELS_VECTOR_OCCLUSION_H

#include "bitmap/kernels/kernels.h"

static ALWAYS_INLINE Vector column_words(const OcclusionColumns *occluder, const uint32_t *words)
{
    /* The shift takes two steps, since no shift may be by 32. */
    Vector below = vector_load(words + occluder->stride);
    below = numbers_shift_left(numbers_add(below, below), vector_splat(31 - occluder->shift));
    return vector_or(numbers_shift_right(vector_load(words), vector_splat(occluder->shift)), below);
}

/* Tests up to 64 columns from `first`. Returns a bit for each column that shows, and adds the rows
 * that show to `rows`. */
static ALWAYS_INLINE uint64_t test_columns(uint32_t *hidden, const OcclusionColumns *occluder,
                                           bool has_words, int32_t first, int32_t end, Vector *rows)
{
    uint64_t columns = 0;
    for (int32_t x = first; x < end; x += LANES) {
        Vector inside = vector_first_lanes(end - x);
        Vector drawn = vector_and(inside, vector_splat((int32_t)occluder->drawn_rows));
        Vector solid = vector_and(inside, vector_splat((int32_t)occluder->solid_rows));
        if (has_words) {
            drawn = vector_and(drawn, column_words(occluder, occluder->drawn + x));
            solid = vector_and(solid, column_words(occluder, occluder->solid + x));
        }
        Vector covered = vector_load(hidden + x);
        vector_store(hidden + x, vector_or(covered, solid));
        Vector shown = vector_and(drawn, vector_not(covered));
        *rows = vector_or(*rows, shown);
        columns |= (uint64_t)vector_nonzero_lanes(shown) << (x - first);
    }
    return columns;
}

static Rect test_occlusion(uint32_t *hidden, const OcclusionColumns *given, int32_t width)
{
    const OcclusionColumns occluder = *given;
    Vector shown_rows = vector_splat(0);
    int32_t left = width;
    int32_t right = 0;
    for (int32_t x = 0; x < width; x += 64) {
        int32_t end = min_int(x + 64, width);
        uint64_t columns = occluder.drawn
                               ? test_columns(hidden, &occluder, true, x, end, &shown_rows)
                               : test_columns(hidden, &occluder, false, x, end, &shown_rows);
        if (columns) {
            left = min_int(left, x + lowest_bit(columns));
            right = x + highest_bit(columns) + 1;
        }
    }
    if (right == 0)
        return (Rect){0};
    uint32_t rows = vector_or_lanes(shown_rows);
    return (Rect){left, lowest_bit(rows), right, highest_bit(rows) + 1};
}

#endif
