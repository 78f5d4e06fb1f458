/* Reads the colour matrices of filter primitives, and turns them into groups' effects. */
#include "core/assets/svg/color_matrices.h"

#define LARGEST_WEIGHT 16
#define UNCHANGED ((SvgMatrix){{{1}, {[1] = 1}, {[2] = 1}, {[3] = 1}}})

#define MATRIX_TYPE_NAMES "matrix saturate hueRotate luminanceToAlpha"

typedef enum MatrixType {
    TYPE_MATRIX,
    TYPE_SATURATE,
    TYPE_HUE_ROTATE,
    TYPE_LUMINANCE_TO_ALPHA
} MatrixType;

#define TRANSFER_TYPE_NAMES "identity linear table discrete gamma"

typedef enum TransferType {
    TRANSFER_IDENTITY,
    TRANSFER_LINEAR,
    TRANSFER_TABLE
} TransferType;

/* For premultiplied colours, an offset is a weight of alpha, and alpha's gain scales them all. */
const Figure *dip_figure_recolor(SvgReader *reader, const Figure *figure, SvgMatrix matrix)
{
    GroupEffect effect = {.kind = DIP_EFFECT_COLOR_MATRIX};
    double gain = clamp_real(matrix.rows[COLUMN_ALPHA][COLUMN_ALPHA], 0, LARGEST_WEIGHT);
    for (size_t row = 0; row < 4; row++) {
        matrix.rows[row][COLUMN_ALPHA] += matrix.rows[row][COLUMN_OFFSET];
        for (size_t column = 0; column < 4; column++)
            effect.matrix[4 * column + row] =
                (float)clamp_real(matrix.rows[row][column] * (row < COLUMN_ALPHA ? gain : 1),
                                  -LARGEST_WEIGHT, LARGEST_WEIGHT);
    }
    return dip_figure_effect(reader, figure, effect);
}

/* Returns the matrix of saturate or of hueRotate, which turns the chroma by `turn` and scales it.
 */
static SvgMatrix turn_chroma(dip_point turn)
{
    static const double luma[] = {0.213, 0.715, 0.072};
    static const double across[3][3] = {
        {-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}};
    SvgMatrix matrix = UNCHANGED;
    for (size_t row = 0; row < 3; row++) {
        for (size_t column = 0; column < 3; column++)
            matrix.rows[row][column] = luma[column] + turn.x * ((row == column) - luma[column]) +
                                       turn.y * across[row][column];
    }
    return matrix;
}

/* The power 5/12 is found by halving, since pow() differs between platforms. */
static double light_to_srgb(double light)
{
    double low = 0;
    double high = 1;
    for (int32_t i = 0; i < 16; i++) {
        double root = (low + high) / 2;
        double square = root * root;
        double fourth = square * square;
        *(fourth * fourth * fourth < light ? &low : &high) = root;
    }
    return light <= 0.0031308 ? 12.92 * light : 1.055 * low * low * low * low * low - 0.055;
}

/* A channel that is set to a constant, as a shadow's are, can be taken from linear light. */
static bool read_values(const char *text, bool is_in_srgb, SvgMatrix *matrix)
{
    for (size_t i = 0; i < 4; i++) {
        double *row = matrix->rows[i];
        if (!text || dip_svg_take_numbers(&text, row, COLUMN_OFFSET + 1) <= COLUMN_OFFSET)
            return false;
        if (!is_in_srgb && i < COLUMN_ALPHA && row[0] == 0 && row[1] == 0 && row[2] == 0 &&
            row[COLUMN_ALPHA] == 0)
            row[COLUMN_OFFSET] = light_to_srgb(clamp_real(row[COLUMN_OFFSET], 0, 1));
    }
    return dip_svg_at_end(&text);
}

bool dip_svg_read_color_matrix(SvgReader *reader, SvgElement *element, SvgMatrix *matrix)
{
    switch ((MatrixType)dip_svg_choice(element, "type", MATRIX_TYPE_NAMES)) {
    case TYPE_SATURATE:
        *matrix = turn_chroma((dip_point){dip_svg_number(element, "values", 1), 0});
        return true;
    case TYPE_HUE_ROTATE:
        *matrix = turn_chroma(dip_direction(dip_svg_number(element, "values", 0)));
        return true;
    case TYPE_LUMINANCE_TO_ALPHA:
        *matrix = (SvgMatrix){.rows[COLUMN_ALPHA] = {0.2125, 0.7154, 0.0721}};
        return true;
    default:
        return read_values(dip_svg_attribute(element, "values"),
                           dip_svg_own_style(reader, element)->filters_in_srgb, matrix);
    }
}

/* A table of two values is linear too. */
static bool read_function(const SvgElement *function, double *slope, double *intercept)
{
    const char *table = dip_svg_attribute(function, "tableValues");
    double n[3] = {0, 1};
    switch (dip_svg_choice(function, "type", TRANSFER_TYPE_NAMES)) {
    case TRANSFER_IDENTITY:
        return true;
    case TRANSFER_LINEAR:
        *slope = dip_svg_number(function, "slope", 1);
        *intercept = dip_svg_number(function, "intercept", 0);
        return true;
    case TRANSFER_TABLE:
        if (table && dip_svg_take_numbers(&table, n, COUNT_OF(n)) % 2 == 1)
            return false;
        *slope = n[1] - n[0];
        *intercept = n[0];
        return true;
    default:
        return false;
    }
}

bool dip_svg_read_transfer(SvgReader *reader, const SvgElement *element, SvgMatrix *matrix)
{
    *matrix = UNCHANGED;
    for (const SvgElement *child = element->first;
         child && dip_svg_spend(reader, child, 1 + child->work); child = child->next) {
        int row =
            dip_svg_take_choice(&(const char *){child->name}, "feFuncR feFuncG feFuncB feFuncA");
        if (row >= 0 &&
            !read_function(child, &matrix->rows[row][row], &matrix->rows[row][COLUMN_OFFSET]))
            return false;
    }
    return true;
}
