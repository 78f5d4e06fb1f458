/* Folds the built-in constants into a colour matrix. On premultiplied colour, all three are linear.
 *
 * The products are taken in doubles and not with cglm, whose vector code rounds differently from
 * one processor to the next. The integers, and so the pixels, must be the same on all. */
#include "core/resource/color_matrix.h"

bool dip_color_matrix_make(const Constant constants[BUILT_IN_CONSTANTS], ColorMatrix *color_matrix)
{
    const float *matrix = constants[CONSTANT_COLOR_MATRIX].value;
    const float *tint = constants[CONSTANT_TINT].value;
    const float *flash = constants[CONSTANT_FLASH].value;
    bool changes = false;
    for (int column = 0; column < 4; column++) {
        double alpha = (double)matrix[4 * column + 3] * tint[3];
        for (int row = 0; row < 4; row++) {
            double tinted = (double)matrix[4 * column + row] * tint[row] * tint[3];
            double weight = row < 3 ? tinted + alpha * flash[row] * flash[3] : alpha;
            int32_t fixed = floor_int(clamp_real(weight * COLOR_MATRIX_ONE + 0.5,
                                                 -COLOR_MATRIX_LIMIT, COLOR_MATRIX_LIMIT));
            color_matrix->rows[row][column] = (int16_t)fixed;
            changes |= fixed != (row == column ? COLOR_MATRIX_ONE : 0);
        }
    }
    return changes;
}
