/* Rounding and the elementary functions, for span programs. Define LANE_COUNT first.
 *
 * They use only operations that IEEE 754 rounds exactly, and nothing depends on the sign or the
 * payload of a NaN, so every processor gives the same bits. Each series is Taylor's, cut where the
 * rest is below a float's precision. */
#ifndef DIP_CORE_GLSL_ELEMENTARY_H
#define DIP_CORE_GLSL_ELEMENTARY_H

#include "core/base/lanes.h"

#include <float.h>

#define PI_FLOAT 3.14159265F
#define WHOLE_FROM 8388608.0F /* Every float from this size on is a whole number. */

static ALWAYS_INLINE Floats floats_with_sign(Floats size, Floats sign)
{
    return (Floats)((Ints)size | ((Ints)sign & INT32_MIN));
}

/* NaN gives `low`. */
static ALWAYS_INLINE Floats floats_clamp(Floats v, Floats low, Floats high)
{
    return floats_min(floats_max(v, low), high);
}

static ALWAYS_INLINE Floats floats_within(Floats v, float limit)
{
    return floats_clamp(v, floats_splat(-limit), floats_splat(limit));
}

/* A half goes to the even neighbour. */
static ALWAYS_INLINE Floats floats_round(Floats v)
{
    Floats large = floats_with_sign(floats_splat(WHOLE_FROM), v);
    return floats_select(floats_abs(v) < WHOLE_FROM, v + large - large, v);
}

static ALWAYS_INLINE Floats floats_floor(Floats v)
{
    Floats nearest = floats_round(v);
    return nearest - (Floats)((nearest > v) & (Ints)floats_splat(1));
}

/* Returns sin(x + `half_turns` * pi), where `half_turns` is 0 or 0.5. */
static ALWAYS_INLINE Floats floats_sine(Floats x, float half_turns)
{
    const float rounder = 1.5F * WHOLE_FROM;
    x = floats_within(x, WHOLE_FROM);
    Floats rounded = x * (1 / PI_FLOAT) + half_turns + rounder;
    Floats count = rounded - rounder - half_turns;
    /* Pi is in three parts, so that the first two products are exact for angles up to 12,000. */
    x = x - count * 3.140625F - count * 9.67502593994e-4F - count * 1.50995799098e-7F;
    /* At this float, the last below half of pi, the series gives exactly one. */
    x = floats_within(x, 1.5707962F);
    Floats square = x * x;
    Floats series = square * (1 / 6227020800.0F) - 1 / 39916800.0F;
    series = (series * square + 1 / 362880.0F) * square - 1 / 5040.0F;
    series = (series * square + 1 / 120.0F) * square - 1 / 6.0F;
    Floats sine = floats_within(x + x * square * series, 1);
    return (Floats)((Uints)sine ^ (Uints)rounded << 31);
}

/* Returns the angle of (x, y), from -pi to pi. */
static ALWAYS_INLINE Floats floats_arctangent(Floats y, Floats x)
{
    Floats shorter = floats_min(floats_abs(x), floats_abs(y));
    Floats longer = floats_max(floats_max(floats_abs(x), floats_abs(y)), floats_splat(FLT_MIN));
    Ints is_diagonal = shorter > longer * 0.41421356F;
    Floats ratio = floats_select(is_diagonal, shorter - longer, shorter) /
                   floats_select(is_diagonal, shorter + longer, longer);
    Floats square = ratio * ratio;
    Floats series = (1 / 13.0F - square * (1 / 15.0F)) * square - 1 / 11.0F;
    series = ((series * square + 1 / 9.0F) * square - 1 / 7.0F) * square + 1 / 5.0F;
    Floats angle = ratio + ratio * square * (series * square - 1 / 3.0F);
    angle = floats_select(is_diagonal, angle + 0.25F * PI_FLOAT, angle);
    angle = floats_select(floats_abs(y) > floats_abs(x), 0.5F * PI_FLOAT - angle, angle);
    angle = floats_select(x < 0, PI_FLOAT - angle, angle);
    return floats_select(y < 0, -angle, angle);
}

static ALWAYS_INLINE Floats floats_exp2(Floats x)
{
    x = floats_clamp(x, floats_splat(-127), floats_splat(128));
    Floats whole = floats_round(x);
    Floats rest = (x - whole) * 0.69314718F;
    Floats series = (rest * (1 / 5040.0F) + 1 / 720.0F) * rest + 1 / 120.0F;
    series = ((series * rest + 1 / 24.0F) * rest + 1 / 6.0F) * rest + 0.5F;
    return (1 + rest + rest * rest * series) * (Floats)((ints_of(whole) + 127) << 23);
}

static ALWAYS_INLINE Floats floats_log2(Floats x)
{
    /* The exponent is chosen to leave a factor between the square roots of a half and of two. */
    const uint32_t root_of_half = 0x3f3504f3;
    Uints offset = (Uints)x - root_of_half;
    Floats factor = (Floats)((offset & 0x7fffffU) + root_of_half);
    Floats ratio = (factor - 1) / (factor + 1);
    Floats square = ratio * ratio;
    Floats series = ((square * (1 / 9.0F) + 1 / 7.0F) * square + 1 / 5.0F) * square + 1 / 3.0F;
    Floats logarithm =
        floats_of((Ints)offset >> 23) + (ratio + ratio * square * series) * 2.88539008F;
    logarithm = floats_select(x < FLT_MIN, floats_splat(-INFINITY), logarithm);
    logarithm = floats_select(x > FLT_MAX, x, logarithm);
    return floats_select(x >= 0, logarithm, floats_splat(NAN));
}

#endif
