/* Vector forms of a triangle's colours and of the colour matrix. Include it after an instruction
 * set's vector operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_COLOR_H
#define DIP_BITMAP_KERNELS_VECTOR_COLOR_H

#include "bitmap/kernels/kernels.h"

/* A number that changes by the same amount from each pixel to the next. */
typedef struct Slope {
    Vector lanes; /* The change from a vector's first pixel to each of its pixels. */
    Vector step;  /* The change from one vector to the next. */
} Slope;

static ALWAYS_INLINE Slope make_slope(int32_t per_pixel)
{
    return (Slope){numbers_multiply(vector_lane_numbers(), vector_splat(per_pixel)),
                   numbers_multiply(vector_splat(LANES), vector_splat(per_pixel))};
}

static ALWAYS_INLINE Vector slope_from(Slope slope, int32_t first)
{
    return numbers_add(slope.lanes, vector_splat(first));
}

/* Makes pixels from channels with `bits` fraction bits, clamping the colours to alpha. */
static ALWAYS_INLINE Vector pixels_from_fixed(const Vector channels[4], int bits)
{
    Vector shift = vector_splat(bits);
    Vector alpha = numbers_clamp(channels[3], vector_splat((256 << bits) - 1));
    return pixels_pack(numbers_shift_right(numbers_clamp(channels[0], alpha), shift),
                       numbers_shift_right(numbers_clamp(channels[1], alpha), shift),
                       numbers_shift_right(numbers_clamp(channels[2], alpha), shift),
                       numbers_shift_right(alpha, shift));
}

static ALWAYS_INLINE Vector recolor_vector(const ColorMatrix *color_matrix, Vector pixels)
{
    Vector channels[4];
    for (int i = 0; i < 4; i++)
        channels[i] = numbers_add(pixels_weigh(pixels, color_matrix->rows[i]),
                                  vector_splat(COLOR_MATRIX_ONE / 2));
    return pixels_from_fixed(channels, COLOR_MATRIX_BITS);
}

/* Gives tint_at_pixel() along a row. */
typedef struct ColorWalker {
    Slope slopes[4];
    Vector channels[4];
} ColorWalker;

static ALWAYS_INLINE void start_colors(ColorWalker *walker, const Triangle *triangle)
{
    for (int i = 0; i < 4; i++)
        walker->slopes[i] = make_slope(triangle->color_dx[i]);
}

static ALWAYS_INLINE void move_colors(ColorWalker *walker, const Quad *quad,
                                      const Triangle *triangle, int32_t x, int32_t y)
{
    for (int i = 0; i < 4; i++)
        walker->channels[i] =
            slope_from(walker->slopes[i], triangle_color(quad, triangle, i, x, y));
}

static ALWAYS_INLINE Vector next_colors(ColorWalker *walker)
{
    Vector pixels = pixels_from_fixed(walker->channels, COLOR_BITS);
    for (int i = 0; i < 4; i++)
        walker->channels[i] = numbers_add(walker->channels[i], walker->slopes[i].step);
    return pixels;
}

#endif
