/* Runs the body of a span program on one block of pixels. Define LANE_COUNT first. Each step is a
 * short loop with no branch, so choosing the step costs little beside it.
 *
 * Whoever includes this defines the two functions that read texels. */
#ifndef DIP_BITMAP_KERNELS_INTERPRETER_H
#define DIP_BITMAP_KERNELS_INTERPRETER_H

#include "bitmap/kernels/shading.h"
#include "core/glsl/arithmetic.h"

/* A tap is as in quad.h. Both take only places that lie within the pixmap. */
static ALWAYS_INLINE Ints read_texels(const Pixmap *pixmap, Ints columns, Ints rows);
static ALWAYS_INLINE Ints read_taps(const Pixmap *pixmap, Ints x_taps, Ints y_taps);

/* The registers of one step. */
typedef struct StepRegisters {
    int32_t *out;
    const int32_t *a, *b, *c;
} StepRegisters;

static ALWAYS_INLINE Ints ints_clamp(Ints v, int32_t last)
{
    return ints_min(ints_max(v, ints_splat(0)), ints_splat(last));
}

static ALWAYS_INLINE void run_arithmetic(Operation operation, StepRegisters step)
{
#pragma GCC unroll 4
    for (int i = 0; i < BLOCK_PIXELS; i += LANE_COUNT)
        ints_store(step.out + i, operate(operation, ints_load(step.a + i), ints_load(step.b + i),
                                         ints_load(step.c + i)));
}

static void run_texel(const Pixmap *given, StepRegisters step)
{
    const Pixmap pixmap = {.pixels = given->pixels, .size = given->size, .stride = given->stride};
    for (int i = 0; i < BLOCK_PIXELS; i += LANE_COUNT)
        ints_store(step.out + i,
                   read_texels(&pixmap, ints_clamp(ints_load(step.a + i), pixmap.size.width - 1),
                               ints_clamp(ints_load(step.b + i), pixmap.size.height - 1)));
}

/* As in dip_sample(). */
static ALWAYS_INLINE Ints position_taps(const int32_t *positions, int32_t size)
{
    Floats taps = (Floats)ints_load(positions) * (float)WEIGHT_ONE - (WEIGHT_ONE - 1) / 2.0F;
    return ints_of(
        floats_clamp(taps, floats_splat(0), floats_splat((float)((size - 1) * WEIGHT_ONE))));
}

static void run_sample(const Pixmap *given, StepRegisters step)
{
    const Pixmap pixmap = {.pixels = given->pixels, .size = given->size, .stride = given->stride};
    for (int i = 0; i < BLOCK_PIXELS; i += LANE_COUNT)
        ints_store(step.out + i, read_taps(&pixmap, position_taps(step.a + i, pixmap.size.width),
                                           position_taps(step.b + i, pixmap.size.height)));
}

static void run_lookup(const uint32_t *table, StepRegisters step)
{
    int32_t last = step.b[0];
    for (int i = 0; i < BLOCK_PIXELS; i++)
        step.out[i] = (int32_t)table[clamp_int(step.a[i], 0, last)];
}

static ALWAYS_INLINE bool holds_anywhere(const int32_t *mask)
{
    Ints any = {0};
    for (int i = 0; i < BLOCK_PIXELS; i += LANE_COUNT)
        any |= ints_load(mask + i);
    return ints_any(any);
}

#define RUN_ARITHMETIC(operation)                                                                  \
    case operation:                                                                                \
        run_arithmetic(operation, operands);                                                       \
        break;

static void run_body(const Shading *shading)
{
    const SpanProgram *program = shading->shader->program;
    int32_t *registers = shading->scratch->registers;
    for (const ProgramStep *next = program->body, *end = next + program->body_length; next < end;) {
        const ProgramStep *step = next++;
        StepRegisters operands = {
            registers + step->out * BLOCK_PIXELS, registers + step->a * BLOCK_PIXELS,
            registers + step->b * BLOCK_PIXELS, registers + step->c * BLOCK_PIXELS};
        switch (step->operation) {
            EACH_FLOAT_OPERATION(RUN_ARITHMETIC)
            EACH_INT_OPERATION(RUN_ARITHMETIC)
        case OP_TEXEL:
            run_texel(shading->samplers[step->immediate], operands);
            break;
        case OP_SAMPLE:
            run_sample(shading->samplers[step->immediate], operands);
            break;
        case OP_LOOKUP:
            run_lookup(shading->scratch->numbers + step->immediate, operands);
            break;
        default:
            if (holds_anywhere(operands.a) == (step->operation == OP_REPEAT))
                next = program->body + step->immediate;
        }
    }
}

#undef RUN_ARITHMETIC

#endif
