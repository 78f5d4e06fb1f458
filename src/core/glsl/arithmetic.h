/* Defines the operations of a span program that are functions of their operands. The compiler, the
 * prologue and each instruction set's interpreter all use this one definition. Define LANE_COUNT
 * first.
 *
 * Where GLSL leaves a result undefined, these still give one, and never trap. */
#ifndef DIP_CORE_GLSL_ARITHMETIC_H
#define DIP_CORE_GLSL_ARITHMETIC_H

#include "core/glsl/elementary.h"
#include "core/glsl/program.h"

/* NaN gives zero, and what is out of range the nearest int that a float can hold. */
static ALWAYS_INLINE Ints ints_of_any(Floats v)
{
    return ints_of(floats_clamp(v, floats_splat(-2147483648.0F), floats_splat(2147483520.0F))) &
           (floats_abs(v) >= 1);
}

static ALWAYS_INLINE Ints uints_of_any(Floats v)
{
    Ints is_large = v >= 2147483648.0F;
    return ints_of_any(floats_select(is_large, v - 2147483648.0F, v)) | (is_large & INT32_MIN);
}

/* Doubles hold these quotients closely enough, and unlike ints they can be divided as vectors.
 * Dividing by zero is dividing by one. The loop is left for the compiler to vectorise, because an
 * unoptimised gcc 12 crashes on converting sixteen ints to doubles at once. */
static ALWAYS_INLINE Ints ints_divide(Ints a, Ints b)
{
    b = ints_select((b == 0) | ((b == -1) & (a == INT32_MIN)), ints_splat(1), b);
    for (int i = 0; i < LANE_COUNT; i++)
        a[i] = (int32_t)((double)a[i] / b[i]);
    return a;
}

/* It is meant to be called with a constant operation, as is the next function. */
static ALWAYS_INLINE Ints operate_on_floats(Operation operation, Floats a, Floats b, Floats c)
{
    switch (operation) {
    case OP_ADD:
        return (Ints)(a + b);
    case OP_SUBTRACT:
        return (Ints)(a - b);
    case OP_MULTIPLY:
        return (Ints)(a * b);
    case OP_DIVIDE:
        return (Ints)(a / b);
    case OP_MULTIPLY_ADD:
        return (Ints)(a * b + c);
    case OP_MIN:
        return (Ints)floats_min(a, b);
    case OP_MAX:
        return (Ints)floats_max(a, b);
    case OP_CLAMP:
        return (Ints)floats_clamp(a, b, c);
    case OP_MIX:
        return (Ints)(a * (1 - c) + b * c);
    case OP_FLOOR:
        return (Ints)floats_floor(a);
    case OP_FRACT:
        return (Ints)(a - floats_floor(a));
    case OP_ROUND:
        return (Ints)floats_round(a);
    case OP_SQRT:
        return (Ints)floats_sqrt(a);
    case OP_SINE:
        return (Ints)floats_sine(a, 0);
    case OP_COSINE:
        return (Ints)floats_sine(a, 0.5F);
    case OP_ARCTANGENT:
        return (Ints)floats_arctangent(a, b);
    case OP_EXP2:
        return (Ints)floats_exp2(a);
    case OP_LOG2:
        return (Ints)floats_log2(a);
    case OP_LESS:
        return a < b;
    case OP_LESS_EQUAL:
        return a <= b;
    case OP_EQUAL:
        return a == b;
    case OP_INT_OF_FLOAT:
        return ints_of_any(a);
    default:
        return uints_of_any(a);
    }
}

static ALWAYS_INLINE Ints operate_on_ints(Operation operation, Uints a, Uints b, Uints c)
{
    switch (operation) {
    case OP_SELECT:
        return ints_select((Ints)a, (Ints)b, (Ints)c);
    case OP_INT_ADD:
        return (Ints)(a + b);
    case OP_INT_SUBTRACT:
        return (Ints)(a - b);
    case OP_INT_MULTIPLY:
        return (Ints)(a * b);
    case OP_INT_DIVIDE:
        return ints_divide((Ints)a, (Ints)b);
    case OP_UINT_DIVIDE:
        return (Ints)(a / (b - (Uints)(b == 0)));
    case OP_AND:
        return (Ints)(a & b);
    case OP_AND_NOT:
        return (Ints)(a & ~b);
    case OP_OR:
        return (Ints)(a | b);
    case OP_XOR:
        return (Ints)(a ^ b);
    case OP_SHIFT_LEFT:
        return (Ints)(a << (b & 31));
    case OP_INT_SHIFT_RIGHT:
        return (Ints)a >> (Ints)(b & 31);
    case OP_UINT_SHIFT_RIGHT:
        return (Ints)(a >> (b & 31));
    case OP_INT_LESS:
        return (Ints)a < (Ints)b;
    case OP_UINT_LESS:
        return a < b;
    case OP_INT_EQUAL:
        return a == b;
    case OP_FLOAT_OF_INT:
        return (Ints)floats_of((Ints)a);
    case OP_FLOAT_OF_UINT:
        return (Ints)(floats_of((Ints)(a >> 16)) * 65536 + floats_of((Ints)(a & 0xffff)));
    case OP_CHANNEL: /* The byte of a that starts at bit b, from 0 to 1. */
        return (Ints)(floats_of((Ints)(a >> (b[0] & 31) & 255)) * (1 / 255.0F));
    default:
        return (Ints)a;
    }
}

static ALWAYS_INLINE Ints operate(Operation operation, Ints a, Ints b, Ints c)
{
    return operation < OP_COPY ? operate_on_floats(operation, (Floats)a, (Floats)b, (Floats)c)
                               : operate_on_ints(operation, (Uints)a, (Uints)b, (Uints)c);
}

#endif
