/* The grade: the built-in constants, folded into one matrix of integers. As with a quad's mapping,
 * core works it out once and every kernel and shader must give what grade_pixel() gives. */
#ifndef DIP_CORE_RENDER_GRADE_H
#define DIP_CORE_RENDER_GRADE_H

#include "core/base/geometry.h"
#include "core/base/pixel.h"
#include "core/render/constants.h"

enum {
    GRADE_BITS = 10,
    GRADE_ONE = 1 << GRADE_BITS,
    /* It keeps every sum within the 24 bits that a shader's floats hold exactly. */
    GRADE_LIMIT = 16 * GRADE_ONE
};

typedef struct Grade {
    int16_t rows[4][4]; /* The weights of r, g, b and a in each channel of the result. */
} Grade;

/* Takes the built-in constants, in order. Returns whether the grade changes any colour. */
bool dip_grade_make(const Constant constants[BUILT_IN_CONSTANTS], Grade *grade);

static inline Pixel grade_pixel(const Grade *grade, Pixel pixel)
{
    Pixel graded = 0;
    int32_t limit = 255;
    for (int row = 3; row >= 0; row--) {
        int32_t sum = GRADE_ONE / 2;
        for (int i = 0; i < 4; i++)
            sum += grade->rows[row][i] * (int32_t)pixel_channel(pixel, i);
        int32_t level = clamp_int(sum >> GRADE_BITS, 0, limit);
        if (row == 3)
            limit = level;
        graded |= (uint32_t)level << 8 * row;
    }
    return graded;
}

#endif
