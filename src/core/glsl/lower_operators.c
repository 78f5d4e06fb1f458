/* Takes GLSL's operators and constructors apart into operations on scalars. */
#include "core/glsl/lowering.h"

static Scalar lower_comparison(Compiler *compiler, GlslOperator op, BasicType basic, Scalar a,
                               Scalar b)
{
    if (op == OPERATOR_EQUAL || op == OPERATOR_UNEQUAL) {
        Scalar equal = emit_binary(compiler, basic == BASIC_FLOAT ? OP_EQUAL : OP_INT_EQUAL, a, b);
        return op == OPERATOR_EQUAL ? equal : emit_not(compiler, equal);
    }
    bool is_reversed = op == OPERATOR_GREATER || op == OPERATOR_AT_LEAST;
    Scalar low = is_reversed ? b : a;
    Scalar high = is_reversed ? a : b;
    bool is_strict = op <= OPERATOR_GREATER;
    if (basic == BASIC_FLOAT)
        return emit_binary(compiler, is_strict ? OP_LESS : OP_LESS_EQUAL, low, high);
    Operation less = basic == BASIC_INT ? OP_INT_LESS : OP_UINT_LESS;
    return is_strict ? emit_binary(compiler, less, low, high)
                     : emit_not(compiler, emit_binary(compiler, less, high, low));
}

Scalar dip_lower_scalars(Compiler *compiler, GlslOperator op, BasicType basic, Scalar a, Scalar b)
{
    /* For floats, ints and uints. */
    static const Operation operations[OPERATOR_NONE][3] = {
        [OPERATOR_OR] = {OP_OR, OP_OR, OP_OR},
        [OPERATOR_XOR] = {OP_XOR, OP_XOR, OP_XOR},
        [OPERATOR_AND] = {OP_AND, OP_AND, OP_AND},
        [OPERATOR_SHIFT_LEFT] = {OP_SHIFT_LEFT, OP_SHIFT_LEFT, OP_SHIFT_LEFT},
        [OPERATOR_SHIFT_RIGHT] = {OP_INT_SHIFT_RIGHT, OP_INT_SHIFT_RIGHT, OP_UINT_SHIFT_RIGHT},
        [OPERATOR_ADD] = {OP_ADD, OP_INT_ADD, OP_INT_ADD},
        [OPERATOR_SUBTRACT] = {OP_SUBTRACT, OP_INT_SUBTRACT, OP_INT_SUBTRACT},
        [OPERATOR_MULTIPLY] = {OP_MULTIPLY, OP_INT_MULTIPLY, OP_INT_MULTIPLY},
        [OPERATOR_DIVIDE] = {OP_DIVIDE, OP_INT_DIVIDE, OP_UINT_DIVIDE},
        [OPERATOR_REMAINDER] = {OP_DIVIDE, OP_INT_DIVIDE, OP_UINT_DIVIDE}};
    if (op == OPERATOR_DIFFER)
        return emit_binary(compiler, OP_XOR, a, b);
    if (op >= OPERATOR_EQUAL && op <= OPERATOR_AT_LEAST)
        return lower_comparison(compiler, op, basic, a, b);
    Scalar result = emit_binary(compiler, operations[op][basic - BASIC_FLOAT], a, b);
    if (op == OPERATOR_REMAINDER)
        result = emit_binary(compiler, OP_INT_SUBTRACT, a,
                             emit_binary(compiler, OP_INT_MULTIPLY, result, b));
    return result;
}

/* NOLINTNEXTLINE(misc-no-recursion): structs nest no deeper than the parser allows. */
static Scalar lower_equality(Compiler *compiler, GlslType type, const Scalar *a, const Scalar *b)
{
    Scalar equal = SCALAR_TRUE;
    for (int32_t i = 0; !type.structure && i < scalar_count(type); i++)
        equal = emit_binary(compiler, OP_AND, equal,
                            lower_comparison(compiler, OPERATOR_EQUAL, type.basic, a[i], b[i]));
    for (int32_t first = 0; type.structure && first < scalar_count(type);
         first += type.structure->scalar_count) {
        for (size_t i = 0; i < type.structure->fields.count; i++) {
            const GlslField *field = &type.structure->fields.items[i];
            int32_t start = first + field->first_scalar;
            equal = emit_binary(compiler, OP_AND, equal,
                                lower_equality(compiler, field->type, a + start, b + start));
        }
    }
    return equal;
}

/* A vector on the left is a row. */
static void lower_product(Compiler *compiler, TypedValue left, TypedValue right, Scalar *out)
{
    int32_t rows = left.type.columns > 1 ? left.type.rows : 1;
    for (int32_t i = 0; i < rows * right.type.columns; i++) {
        for (int32_t k = 0; k < right.type.rows; k++) {
            Scalar term = emit_binary(compiler, OP_MULTIPLY, left.scalars[k * rows + i % rows],
                                      right.scalars[i / rows * right.type.rows + k]);
            out[i] = emit_binary(compiler, OP_ADD, out[i], term);
        }
    }
}

const Scalar *dip_lower_binary(Compiler *compiler, GlslOperator op, GlslType result,
                               TypedValue left, TypedValue right)
{
    Scalar *out = new_scalars(compiler, scalar_count(result));
    if (op == OPERATOR_EQUAL || op == OPERATOR_UNEQUAL) {
        Scalar equal = lower_equality(compiler, left.type, left.scalars, right.scalars);
        *out = op == OPERATOR_EQUAL ? equal : emit_not(compiler, equal);
    } else if (is_matrix_product(op, left.type, right.type)) {
        lower_product(compiler, left, right, out);
    } else {
        for (int32_t i = 0; i < scalar_count(result); i++)
            out[i] = dip_lower_scalars(compiler, op, left.type.basic, value_component(left, i),
                                       value_component(right, i));
    }
    return out;
}

Scalar dip_lower_conversion(Compiler *compiler, Scalar scalar, BasicType from, BasicType to)
{
    if (from == to)
        return scalar;
    if (to == BASIC_BOOL)
        return lower_comparison(compiler, OPERATOR_UNEQUAL, from, scalar, SCALAR_ZERO);
    if (from == BASIC_BOOL)
        return emit_binary(compiler, OP_AND, scalar,
                           emit_bits(compiler, to == BASIC_FLOAT ? float_bits(1) : 1));
    if (from == BASIC_FLOAT)
        return emit_unary(compiler, to == BASIC_INT ? OP_INT_OF_FLOAT : OP_UINT_OF_FLOAT, scalar);
    if (to == BASIC_FLOAT)
        return emit_unary(compiler, from == BASIC_INT ? OP_FLOAT_OF_INT : OP_FLOAT_OF_UINT, scalar);
    return scalar;
}

/* A scalar fills the diagonal. Another matrix is cut down, or filled up from the identity. */
static void lower_matrix_of(Compiler *compiler, GlslType type, TypedValue source, Scalar *out)
{
    Scalar diagonal = source.type.rows > 1 ? emit_float(compiler, 1)
                                           : dip_lower_conversion(compiler, source.scalars[0],
                                                                  source.type.basic, BASIC_FLOAT);
    for (int32_t column = 0; column < type.columns; column++) {
        for (int32_t row = 0; row < type.rows; row++, out++) {
            if (source.type.rows > 1 && column < source.type.columns && row < source.type.rows)
                *out = source.scalars[column * source.type.rows + row];
            else
                *out = row == column ? diagonal : SCALAR_ZERO;
        }
    }
}

const Scalar *dip_lower_constructor(Compiler *compiler, GlslType type, const TypedValue *arguments,
                                    size_t count)
{
    int32_t wanted = scalar_count(type);
    Scalar *out = new_scalars(compiler, wanted);
    if (is_matrix_type(type) && count == 1 &&
        (arguments->type.rows == 1 || arguments->type.columns > 1)) {
        lower_matrix_of(compiler, type, *arguments, out);
        return out;
    }
    int32_t filled = 0;
    for (const TypedValue *argument = arguments; argument < arguments + count; argument++) {
        BasicType basic = is_plain_type(type) ? type.basic : argument->type.basic;
        for (int32_t i = 0; i < scalar_count(argument->type) && filled < wanted; i++)
            out[filled++] =
                dip_lower_conversion(compiler, argument->scalars[i], argument->type.basic, basic);
    }
    while (filled < wanted)
        out[filled++] = out[0];
    return out;
}
