/* The built-in functions that take vectors and matrices as wholes. */
#include "core/base/compiler.h"
#include "core/glsl/built_ins.h"

static Scalar emit_dot(Compiler *compiler, const Scalar *a, const Scalar *b, int32_t count)
{
    Scalar sum = SCALAR_ZERO;
    for (int32_t i = 0; i < count; i++)
        sum = emit_binary(compiler, OP_ADD, sum, emit_binary(compiler, OP_MULTIPLY, a[i], b[i]));
    return sum;
}

static Scalar emit_length(Compiler *compiler, const Scalar *vector, int32_t count)
{
    if (count == 1)
        return emit_with(compiler, OP_AND_NOT, *vector, -0.0F);
    return emit_unary(compiler, OP_SQRT, emit_dot(compiler, vector, vector, count));
}

static Scalar dot_of_arguments(BuiltInCall call, size_t first, size_t second)
{
    return emit_dot(call.compiler, call.arguments[first].scalars, call.arguments[second].scalars,
                    call.count);
}

static void lower_dot(BuiltInCall call)
{
    *call.out = dot_of_arguments(call, 0, 1);
}

static void lower_length(BuiltInCall call)
{
    *call.out = emit_length(call.compiler, call.arguments[0].scalars, call.count);
}

static void lower_distance(BuiltInCall call)
{
    const Scalar *between = dip_lower_binary(call.compiler, OPERATOR_SUBTRACT, call.arguments->type,
                                             call.arguments[0], call.arguments[1]);
    *call.out = emit_length(call.compiler, between, call.count);
}

static void lower_normalize(BuiltInCall call)
{
    Scalar length = emit_length(call.compiler, call.arguments[0].scalars, call.count);
    for (int32_t i = 0; i < call.count; i++)
        call.out[i] = emit_binary(call.compiler, OP_DIVIDE, call.arguments[0].scalars[i], length);
}

static void lower_cross(BuiltInCall call)
{
    const Scalar *a = call.arguments[0].scalars;
    const Scalar *b = call.arguments[1].scalars;
    for (int32_t i = 0; i < 3; i++) {
        Scalar forward = emit_binary(call.compiler, OP_MULTIPLY, a[(i + 1) % 3], b[(i + 2) % 3]);
        Scalar backward = emit_binary(call.compiler, OP_MULTIPLY, a[(i + 2) % 3], b[(i + 1) % 3]);
        call.out[i] = emit_binary(call.compiler, OP_SUBTRACT, forward, backward);
    }
}

static void lower_faceforward(BuiltInCall call)
{
    Scalar faces = emit_with(call.compiler, OP_LESS, dot_of_arguments(call, 1, 2), 0);
    for (int32_t i = 0; i < call.count; i++) {
        Scalar normal = call.arguments[0].scalars[i];
        call.out[i] =
            emit_select(call.compiler, faces, normal, emit_negation(call.compiler, normal));
    }
}

static void lower_reflect(BuiltInCall call)
{
    Scalar factor = emit_with(call.compiler, OP_MULTIPLY, dot_of_arguments(call, 0, 1), -2);
    for (int32_t i = 0; i < call.count; i++)
        call.out[i] = dip_emit(call.compiler, OP_MULTIPLY_ADD, factor, call.arguments[1].scalars[i],
                               call.arguments[0].scalars[i]);
}

static void lower_refract(BuiltInCall call)
{
    Compiler *compiler = call.compiler;
    Scalar ratio = call.arguments[2].scalars[0];
    Scalar cosine = dot_of_arguments(call, 0, 1);
    Scalar less_one = dip_emit(compiler, OP_MULTIPLY_ADD, cosine, cosine, emit_float(compiler, -1));
    Scalar square = emit_binary(compiler, OP_MULTIPLY, ratio, ratio);
    square = dip_emit(compiler, OP_MULTIPLY_ADD, square, less_one, emit_float(compiler, 1));
    Scalar factor = emit_negation(compiler, dip_emit(compiler, OP_MULTIPLY_ADD, ratio, cosine,
                                                     emit_unary(compiler, OP_SQRT, square)));
    Scalar is_reflected = emit_with(compiler, OP_LESS, square, 0);
    for (int32_t i = 0; i < call.count; i++) {
        Scalar bent = emit_binary(compiler, OP_MULTIPLY, ratio, call.arguments[0].scalars[i]);
        bent = dip_emit(compiler, OP_MULTIPLY_ADD, factor, call.arguments[1].scalars[i], bent);
        call.out[i] = emit_binary(compiler, OP_AND_NOT, bent, is_reflected);
    }
}

/* The detail is OP_OR for any(), and OP_AND for all(). */
static void lower_any_or_all(BuiltInCall call)
{
    *call.out = call.arguments[0].scalars[0];
    for (int32_t i = 1; i < call.count; i++)
        *call.out = emit_binary(call.compiler, (Operation)call.built_in->detail, *call.out,
                                call.arguments[0].scalars[i]);
}

static void lower_outer_product(BuiltInCall call)
{
    for (int32_t i = 0; i < call.count * call.arguments[1].type.rows; i++)
        call.out[i] =
            emit_binary(call.compiler, OP_MULTIPLY, call.arguments[0].scalars[i % call.count],
                        call.arguments[1].scalars[i / call.count]);
}

static void lower_transpose(BuiltInCall call)
{
    GlslType type = call.arguments->type;
    for (int32_t i = 0; i < call.count; i++)
        call.out[i] = call.arguments->scalars[i % type.columns * type.rows + i / type.columns];
}

/* Returns the determinant of the columns and the rows that have their bits set. */
/* NOLINTNEXTLINE(misc-no-recursion): a matrix has at most four columns. */
static Scalar emit_minor(Compiler *compiler, TypedValue matrix, uint32_t columns, uint32_t rows)
{
    if (!columns)
        return emit_float(compiler, 1);
    const Scalar *column = matrix.scalars + lowest_bit(columns) * matrix.type.rows;
    Scalar sum = SCALAR_ZERO;
    bool adds = true;
    for (uint32_t left = rows; left; left &= left - 1, adds = !adds) {
        int row = lowest_bit(left);
        Scalar rest = emit_minor(compiler, matrix, columns & (columns - 1), rows & ~(1U << row));
        sum = emit_binary(compiler, adds ? OP_ADD : OP_SUBTRACT, sum,
                          emit_binary(compiler, OP_MULTIPLY, column[row], rest));
    }
    return sum;
}

static void lower_determinant(BuiltInCall call)
{
    uint32_t all = (1U << call.arguments->type.rows) - 1;
    *call.out = emit_minor(call.compiler, *call.arguments, all, all);
}

static void lower_inverse(BuiltInCall call)
{
    Compiler *compiler = call.compiler;
    int32_t size = call.arguments->type.rows;
    uint32_t all = (1U << size) - 1;
    Scalar determinant = emit_minor(compiler, *call.arguments, all, all);
    for (int32_t i = 0; i < call.count; i++) {
        Scalar minor =
            emit_minor(compiler, *call.arguments, all & ~(1U << i % size), all & ~(1U << i / size));
        minor = (i % size + i / size) % 2 ? emit_negation(compiler, minor) : minor;
        call.out[i] = emit_binary(compiler, OP_DIVIDE, minor, determinant);
    }
}

static const BuiltIn rows[] = {{"all", "b:v", OF_BOOLS, OP_AND, NULL, lower_any_or_all},
                               {"any", "b:v", OF_BOOLS, OP_OR, NULL, lower_any_or_all},
                               {"cross", "3:33", 0, 0, NULL, lower_cross},
                               {"determinant", "f:q", OF_FLOATS, 0, NULL, lower_determinant},
                               {"distance", "f:gg", OF_FLOATS, 0, NULL, lower_distance},
                               {"dot", "f:gg", OF_FLOATS, 0, NULL, lower_dot},
                               {"faceforward", "g:ggg", OF_FLOATS, 0, NULL, lower_faceforward},
                               {"inverse", "q:q", OF_FLOATS, 0, NULL, lower_inverse},
                               {"length", "f:g", OF_FLOATS, 0, NULL, lower_length},
                               {"normalize", "g:g", OF_FLOATS, 0, NULL, lower_normalize},
                               {"outerProduct", "x:vw", OF_FLOATS, 0, NULL, lower_outer_product},
                               {"reflect", "g:gg", OF_FLOATS, 0, NULL, lower_reflect},
                               {"refract", "g:ggf", OF_FLOATS, 0, NULL, lower_refract},
                               {"transpose", "t:m", OF_FLOATS, 0, NULL, lower_transpose},
                               {0}};

const BuiltIn *dip_geometry_built_ins(void)
{
    return rows;
}
