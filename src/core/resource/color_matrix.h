/* The colour matrix: the built-in constants, folded into one matrix of integers. As with a quad's
 * mapping, core works it out once and every kernel and shader must give what recolor_pixel() gives.
 */
#ifndef DIP_CORE_RESOURCE_COLOR_MATRIX_H
#define DIP_CORE_RESOURCE_COLOR_MATRIX_H

#include "core/base/geometry.h"
#include "core/base/pixel.h"
#include "core/resource/constants.h"

enum {
    COLOR_MATRIX_BITS = 10,
    COLOR_MATRIX_ONE = 1 << COLOR_MATRIX_BITS,
    /* This limit keeps every sum within the 24 bits that a shader's floats hold exactly. */
    COLOR_MATRIX_LIMIT = 16 * COLOR_MATRIX_ONE
};

typedef struct ColorMatrix {
    int16_t rows[4][4]; /* The weights of r, g, b and a in each channel of the result. */
} ColorMatrix;

/* Takes the built-in constants, in order. Returns whether the colour matrix changes any colour. */
bool dip_color_matrix_make(const Constant constants[BUILT_IN_CONSTANTS], ColorMatrix *color_matrix);

/* Returns the matrix that adds a premultiplied colour, in proportion to alpha. */
static inline ColorMatrix flash_matrix(Pixel flash)
{
    ColorMatrix matrix = {0};
    for (int i = 0; i < 4; i++) {
        matrix.rows[i][3] = (int16_t)divide_255(pixel_channel(flash, i) * COLOR_MATRIX_ONE);
        matrix.rows[i][i] = COLOR_MATRIX_ONE;
    }
    return matrix;
}

static inline Pixel recolor_pixel(const ColorMatrix *color_matrix, Pixel pixel)
{
    Pixel recolored = 0;
    int32_t limit = 255;
    for (int row = 3; row >= 0; row--) {
        int32_t sum = COLOR_MATRIX_ONE / 2;
        for (int i = 0; i < 4; i++)
            sum += color_matrix->rows[row][i] * (int32_t)pixel_channel(pixel, i);
        int32_t level = clamp_int(sum >> COLOR_MATRIX_BITS, 0, limit);
        if (row == 3)
            limit = level;
        recolored |= (uint32_t)level << 8 * row;
    }
    return recolored;
}

#endif
