/* The built-in functions that treat each component alike. */
#include "core/glsl/built_ins.h"

#include <math.h>

#define LOG2_OF_E 1.44269504F

static Scalar lower_operation(ComponentCall call)
{
    return dip_emit(call.compiler, (Operation)call.detail, call.x, call.y, call.z);
}

static Scalar lower_operator(ComponentCall call)
{
    return dip_lower_scalars(call.compiler, (GlslOperator)call.detail, call.basic, call.x, call.y);
}

static Scalar is_less(ComponentCall call, Scalar a, Scalar b)
{
    return dip_lower_scalars(call.compiler, OPERATOR_LESS, call.basic, a, b);
}

static Scalar lower_abs(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    if (call.basic == BASIC_FLOAT)
        return emit_with(compiler, OP_AND_NOT, call.x, -0.0F);
    Scalar negated = emit_binary(compiler, OP_INT_SUBTRACT, SCALAR_ZERO, call.x);
    return emit_select(compiler, is_less(call, call.x, SCALAR_ZERO), negated, call.x);
}

/* Negates a float where the call's first argument is negative. */
static Scalar with_sign(ComponentCall call, Scalar size)
{
    Scalar sign = emit_with(call.compiler, OP_AND, is_less(call, call.x, SCALAR_ZERO), -0.0F);
    return emit_binary(call.compiler, OP_XOR, size, sign);
}

static Scalar lower_sign(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    Scalar above =
        dip_lower_conversion(compiler, is_less(call, SCALAR_ZERO, call.x), BASIC_BOOL, call.basic);
    Scalar below =
        dip_lower_conversion(compiler, is_less(call, call.x, SCALAR_ZERO), BASIC_BOOL, call.basic);
    return dip_lower_scalars(compiler, OPERATOR_SUBTRACT, call.basic, above, below);
}

static Scalar lower_trunc(ComponentCall call)
{
    return with_sign(call, emit_unary(call.compiler, OP_FLOOR, lower_abs(call)));
}

static Scalar lower_ceil(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    return emit_binary(compiler, OP_SUBTRACT, SCALAR_ZERO,
                       emit_unary(compiler, OP_FLOOR, emit_negation(compiler, call.x)));
}

static Scalar lower_mod(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    Scalar whole = emit_unary(compiler, OP_FLOOR, emit_binary(compiler, OP_DIVIDE, call.x, call.y));
    return dip_emit(compiler, OP_MULTIPLY_ADD, whole, emit_negation(compiler, call.y), call.x);
}

static void lower_modf(BuiltInCall call)
{
    Scalar *wholes = new_scalars(call.compiler, call.count);
    for (int32_t i = 0; i < call.count; i++) {
        Scalar x = call.arguments[0].scalars[i];
        wholes[i] =
            lower_trunc((ComponentCall){.compiler = call.compiler, .basic = BASIC_FLOAT, .x = x});
        call.out[i] = emit_binary(call.compiler, OP_SUBTRACT, x, wholes[i]);
    }
    call.arguments[1].scalars = wholes;
}

/* The detail is OP_MIN, OP_MAX or OP_CLAMP. */
static Scalar lower_integer_limit(ComponentCall call)
{
    Scalar is_below = is_less(call, call.x, call.y);
    if (call.detail == OP_MIN)
        return emit_select(call.compiler, is_below, call.x, call.y);
    Scalar raised = emit_select(call.compiler, is_below, call.y, call.x);
    return call.detail == OP_MAX
               ? raised
               : emit_select(call.compiler, is_less(call, raised, call.z), raised, call.z);
}

static Scalar lower_mix_by_bools(ComponentCall call)
{
    return emit_select(call.compiler, call.z, call.y, call.x);
}

static Scalar lower_step(ComponentCall call)
{
    return emit_with(call.compiler, OP_AND,
                     emit_binary(call.compiler, OP_LESS_EQUAL, call.x, call.y), 1);
}

static Scalar lower_smoothstep(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    Scalar along = emit_binary(compiler, OP_SUBTRACT, call.z, call.x);
    along =
        emit_binary(compiler, OP_DIVIDE, along, emit_binary(compiler, OP_SUBTRACT, call.y, call.x));
    along = dip_emit(compiler, OP_CLAMP, along, SCALAR_ZERO, emit_float(compiler, 1));
    Scalar slope = emit_with(compiler, OP_ADD, emit_with(compiler, OP_MULTIPLY, along, -2), 3);
    return emit_binary(compiler, OP_MULTIPLY, emit_binary(compiler, OP_MULTIPLY, along, along),
                       slope);
}

static Scalar lower_isnan(ComponentCall call)
{
    return emit_not(call.compiler, emit_binary(call.compiler, OP_EQUAL, call.x, call.x));
}

static Scalar lower_isinf(ComponentCall call)
{
    return emit_with(call.compiler, OP_EQUAL, lower_abs(call), INFINITY);
}

/* Processors give a NaN different bits, so every NaN has the same ones here. */
static Scalar lower_bits(ComponentCall call)
{
    Scalar quiet_nan = emit_bits(call.compiler, 0x7fc00000);
    return emit_select(call.compiler, lower_isnan(call), quiet_nan, call.x);
}

static Scalar lower_not(ComponentCall call)
{
    return emit_not(call.compiler, call.x);
}

static Scalar lower_radians(ComponentCall call)
{
    return emit_with(call.compiler, OP_MULTIPLY, call.x, 0.0174532925F);
}

static Scalar lower_degrees(ComponentCall call)
{
    return emit_with(call.compiler, OP_MULTIPLY, call.x, 57.2957795F);
}

static Scalar lower_tan(ComponentCall call)
{
    Scalar sine = emit_unary(call.compiler, OP_SINE, call.x);
    return emit_binary(call.compiler, OP_DIVIDE, sine,
                       emit_unary(call.compiler, OP_COSINE, call.x));
}

static Scalar one_minus(Compiler *compiler, Scalar x)
{
    return emit_binary(compiler, OP_SUBTRACT, emit_float(compiler, 1), x);
}

/* The detail is OP_SINE or OP_COSINE. */
static Scalar lower_arc(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    Scalar below = one_minus(compiler, call.x);
    Scalar square =
        emit_binary(compiler, OP_MULTIPLY, below, emit_with(compiler, OP_ADD, call.x, 1));
    Scalar other = emit_unary(compiler, OP_SQRT, emit_with(compiler, OP_MAX, square, 0));
    return call.detail == OP_SINE ? emit_binary(compiler, OP_ARCTANGENT, call.x, other)
                                  : emit_binary(compiler, OP_ARCTANGENT, other, call.x);
}

static Scalar lower_atan(ComponentCall call)
{
    return emit_with(call.compiler, OP_ARCTANGENT, call.x, 1);
}

static Scalar emit_exp(Compiler *compiler, Scalar x)
{
    return emit_unary(compiler, OP_EXP2, emit_with(compiler, OP_MULTIPLY, x, LOG2_OF_E));
}

static Scalar emit_log(Compiler *compiler, Scalar x)
{
    return emit_with(compiler, OP_MULTIPLY, emit_unary(compiler, OP_LOG2, x), 1 / LOG2_OF_E);
}

static Scalar lower_exp(ComponentCall call)
{
    return emit_exp(call.compiler, call.x);
}

static Scalar lower_log(ComponentCall call)
{
    return emit_log(call.compiler, call.x);
}

/* Small whole powers are products, as GL's compilers make them. They take a negative base too. */
static Scalar lower_pow(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    Scalar product = call.x;
    for (int power = 1; power <= 4 && is_literal(compiler, call.y); power++) {
        if (literal_bits(compiler, call.y) == float_bits((float)power))
            return product;
        product = emit_binary(compiler, OP_MULTIPLY, product, call.x);
    }
    return emit_unary(
        compiler, OP_EXP2,
        emit_binary(compiler, OP_MULTIPLY, emit_unary(compiler, OP_LOG2, call.x), call.y));
}

static Scalar lower_inversesqrt(ComponentCall call)
{
    Scalar one = emit_float(call.compiler, 1);
    return emit_binary(call.compiler, OP_DIVIDE, one, emit_unary(call.compiler, OP_SQRT, call.x));
}

/* The detail is OP_SUBTRACT for the sine, and OP_ADD for the cosine. */
static Scalar lower_hyperbolic(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    Scalar rising = emit_exp(compiler, call.x);
    Scalar falling = emit_exp(compiler, emit_negation(compiler, call.x));
    return emit_with(compiler, OP_MULTIPLY,
                     emit_binary(compiler, (Operation)call.detail, rising, falling), 0.5F);
}

static Scalar lower_tanh(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    Scalar decay = emit_exp(compiler, emit_with(compiler, OP_MULTIPLY, lower_abs(call), -2));
    Scalar above = one_minus(compiler, decay);
    return with_sign(
        call, emit_binary(compiler, OP_DIVIDE, above, emit_with(compiler, OP_ADD, decay, 1)));
}

/* The detail is 1 for the sine's inverse, and -1 for the cosine's. */
static Scalar lower_inverse_hyperbolic(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    Scalar square = dip_emit(compiler, OP_MULTIPLY_ADD, call.x, call.x,
                             emit_float(compiler, (float)call.detail));
    Scalar root = emit_unary(compiler, OP_SQRT, square);
    return with_sign(call,
                     emit_log(compiler, emit_binary(compiler, OP_ADD, lower_abs(call), root)));
}

static Scalar lower_atanh(ComponentCall call)
{
    Compiler *compiler = call.compiler;
    Scalar above = emit_with(compiler, OP_ADD, call.x, 1);
    return emit_with(
        compiler, OP_MULTIPLY,
        emit_log(compiler, emit_binary(compiler, OP_DIVIDE, above, one_minus(compiler, call.x))),
        0.5F);
}

static const BuiltIn rows[] = {
    {"abs", "g:g", OF_FLOATS | OF_INTS, 0, lower_abs, NULL},
    {"acos", "g:g", OF_FLOATS, OP_COSINE, lower_arc, NULL},
    {"acosh", "g:g", OF_FLOATS, -1, lower_inverse_hyperbolic, NULL},
    {"asin", "g:g", OF_FLOATS, OP_SINE, lower_arc, NULL},
    {"asinh", "g:g", OF_FLOATS, 1, lower_inverse_hyperbolic, NULL},
    {"atan", "g:g", OF_FLOATS, 0, lower_atan, NULL},
    {"atan", "g:gg", OF_FLOATS, OP_ARCTANGENT, lower_operation, NULL},
    {"atanh", "g:g", OF_FLOATS, 0, lower_atanh, NULL},
    {"ceil", "g:g", OF_FLOATS, 0, lower_ceil, NULL},
    {"clamp", "g:gss", OF_FLOATS, OP_CLAMP, lower_operation, NULL},
    {"clamp", "g:gss", OF_NUMBERS, OP_CLAMP, lower_integer_limit, NULL},
    {"cos", "g:g", OF_FLOATS, OP_COSINE, lower_operation, NULL},
    {"cosh", "g:g", OF_FLOATS, OP_ADD, lower_hyperbolic, NULL},
    {"degrees", "g:g", OF_FLOATS, 0, lower_degrees, NULL},
    {"equal", "B:vv", OF_NUMBERS | OF_BOOLS, OPERATOR_EQUAL, lower_operator, NULL},
    {"exp", "g:g", OF_FLOATS, 0, lower_exp, NULL},
    {"exp2", "g:g", OF_FLOATS, OP_EXP2, lower_operation, NULL},
    {"floatBitsToInt", "I:g", OF_FLOATS, 0, lower_bits, NULL},
    {"floatBitsToUint", "U:g", OF_FLOATS, 0, lower_bits, NULL},
    {"floor", "g:g", OF_FLOATS, OP_FLOOR, lower_operation, NULL},
    {"fract", "g:g", OF_FLOATS, OP_FRACT, lower_operation, NULL},
    {"greaterThan", "B:vv", OF_NUMBERS, OPERATOR_GREATER, lower_operator, NULL},
    {"greaterThanEqual", "B:vv", OF_NUMBERS, OPERATOR_AT_LEAST, lower_operator, NULL},
    {"intBitsToFloat", "F:g", OF_INTS, OP_COPY, lower_operation, NULL},
    {"inversesqrt", "g:g", OF_FLOATS, 0, lower_inversesqrt, NULL},
    {"isinf", "B:g", OF_FLOATS, 0, lower_isinf, NULL},
    {"isnan", "B:g", OF_FLOATS, 0, lower_isnan, NULL},
    {"lessThan", "B:vv", OF_NUMBERS, OPERATOR_LESS, lower_operator, NULL},
    {"lessThanEqual", "B:vv", OF_NUMBERS, OPERATOR_AT_MOST, lower_operator, NULL},
    {"log", "g:g", OF_FLOATS, 0, lower_log, NULL},
    {"log2", "g:g", OF_FLOATS, OP_LOG2, lower_operation, NULL},
    {"matrixCompMult", "m:mm", OF_FLOATS, OP_MULTIPLY, lower_operation, NULL},
    {"max", "g:gs", OF_FLOATS, OP_MAX, lower_operation, NULL},
    {"max", "g:gs", OF_NUMBERS, OP_MAX, lower_integer_limit, NULL},
    {"min", "g:gs", OF_FLOATS, OP_MIN, lower_operation, NULL},
    {"min", "g:gs", OF_NUMBERS, OP_MIN, lower_integer_limit, NULL},
    {"mix", "g:ggs", OF_FLOATS, OP_MIX, lower_operation, NULL},
    {"mix", "g:ggB", OF_FLOATS, 0, lower_mix_by_bools, NULL},
    {"mod", "g:gs", OF_FLOATS, 0, lower_mod, NULL},
    {"modf", "g:go", OF_FLOATS, 0, NULL, lower_modf},
    {"not", "v:v", OF_BOOLS, 0, lower_not, NULL},
    {"notEqual", "B:vv", OF_NUMBERS | OF_BOOLS, OPERATOR_UNEQUAL, lower_operator, NULL},
    {"pow", "g:gg", OF_FLOATS, 0, lower_pow, NULL},
    {"radians", "g:g", OF_FLOATS, 0, lower_radians, NULL},
    {"round", "g:g", OF_FLOATS, OP_ROUND, lower_operation, NULL},
    {"roundEven", "g:g", OF_FLOATS, OP_ROUND, lower_operation, NULL},
    {"sign", "g:g", OF_FLOATS | OF_INTS, 0, lower_sign, NULL},
    {"sin", "g:g", OF_FLOATS, OP_SINE, lower_operation, NULL},
    {"sinh", "g:g", OF_FLOATS, OP_SUBTRACT, lower_hyperbolic, NULL},
    {"smoothstep", "g:ssg", OF_FLOATS, 0, lower_smoothstep, NULL},
    {"sqrt", "g:g", OF_FLOATS, OP_SQRT, lower_operation, NULL},
    {"step", "g:sg", OF_FLOATS, 0, lower_step, NULL},
    {"tan", "g:g", OF_FLOATS, 0, lower_tan, NULL},
    {"tanh", "g:g", OF_FLOATS, 0, lower_tanh, NULL},
    {"trunc", "g:g", OF_FLOATS, 0, lower_trunc, NULL},
    {"uintBitsToFloat", "F:g", OF_UINTS, OP_COPY, lower_operation, NULL},
    {0}};

const BuiltIn *dip_component_built_ins(void)
{
    return rows;
}
