/* The vector kernel that finds what is not hidden. Include it after an instruction set's vector
 * operations. */
#ifndef DIP_BITMAP_VECTOR_EXPOSE_H
#define DIP_BITMAP_VECTOR_EXPOSE_H

#include "bitmap/kernels.h"

static ALWAYS_INLINE Vector stencil_words(const Stencil *stencil, const uint32_t *words)
{
    /* In two steps, since no shift may be by 32. */
    Vector below = vector_load(words + stencil->stride);
    below = numbers_shift_left(numbers_add(below, below), vector_splat(31 - stencil->shift));
    return vector_or(numbers_shift_right(vector_load(words), vector_splat(stencil->shift)), below);
}

/* For up to 64 columns from `first`. Returns a bit for each that shows, and adds to `rows`. */
static ALWAYS_INLINE uint64_t expose_columns(uint32_t *hidden, const Stencil *stencil,
                                             bool has_words, int32_t first, int32_t end,
                                             Vector *rows)
{
    uint64_t columns = 0;
    for (int32_t x = first; x < end; x += LANES) {
        Vector inside = vector_first_lanes(end - x);
        Vector ink = vector_and(inside, vector_splat((int32_t)stencil->ink_rows));
        Vector solid = vector_and(inside, vector_splat((int32_t)stencil->solid_rows));
        if (has_words) {
            ink = vector_and(ink, stencil_words(stencil, stencil->ink + x));
            solid = vector_and(solid, stencil_words(stencil, stencil->solid + x));
        }
        Vector covered = vector_load(hidden + x);
        vector_store(hidden + x, vector_or(covered, solid));
        Vector shown = vector_and(ink, vector_not(covered));
        *rows = vector_or(*rows, shown);
        columns |= (uint64_t)vector_nonzero_lanes(shown) << (x - first);
    }
    return columns;
}

static Rect expose(uint32_t *hidden, const Stencil *given, int32_t width)
{
    const Stencil stencil = *given;
    Vector shown_rows = vector_splat(0);
    int32_t left = width;
    int32_t right = 0;
    for (int32_t x = 0; x < width; x += 64) {
        int32_t end = min_int(x + 64, width);
        uint64_t columns = stencil.ink
                               ? expose_columns(hidden, &stencil, true, x, end, &shown_rows)
                               : expose_columns(hidden, &stencil, false, x, end, &shown_rows);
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
