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

enum {
    STRIDE_PIXELS = 4 * LANE_COUNT /* A step's loop does this many pixels in each round. */
};

/* The registers of one step. */
typedef struct StepRegisters {
    int32_t *out;
    const int32_t *a, *b, *c;
    ptrdiff_t count; /* The pixels in use: a multiple of STRIDE_PIXELS, and not zero. */
} StepRegisters;

static ALWAYS_INLINE Ints ints_clamp(Ints v, int32_t last)
{
    return ints_min(ints_max(v, ints_splat(0)), ints_splat(last));
}

static ALWAYS_INLINE void run_arithmetic(Operation operation, StepRegisters step)
{
    for (ptrdiff_t first = 0; first < step.count; first += STRIDE_PIXELS) {
#pragma GCC unroll 4
        for (ptrdiff_t k = 0; k < STRIDE_PIXELS; k += LANE_COUNT) {
            ptrdiff_t i = first + k;
            ints_store(step.out + i, operate(operation, ints_load(step.a + i),
                                             ints_load(step.b + i), ints_load(step.c + i)));
        }
    }
}

static ALWAYS_INLINE bool is_shift(Operation operation)
{
    return operation == OP_SHIFT_LEFT || operation == OP_INT_SHIFT_RIGHT ||
           operation == OP_UINT_SHIFT_RIGHT;
}

/* Shifts all pixels by one count. SSE2 and WebAssembly have no other shift for vectors. */
static ALWAYS_INLINE void run_even_shift(Operation operation, StepRegisters step)
{
    int bits = step.b[0] & 31;
    for (ptrdiff_t i = 0; i < step.count; i += LANE_COUNT) {
        Ints a = ints_load(step.a + i);
        ints_store(step.out + i, operation == OP_SHIFT_LEFT        ? (Ints)((Uints)a << bits)
                                 : operation == OP_INT_SHIFT_RIGHT ? a >> bits
                                                                   : (Ints)((Uints)a >> bits));
    }
}

static void run_texel(const Pixmap *given, StepRegisters step)
{
    const Pixmap pixmap = {.pixels = given->pixels, .size = given->size, .stride = given->stride};
    for (ptrdiff_t i = 0; i < step.count; i += LANE_COUNT)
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
    for (ptrdiff_t i = 0; i < step.count; i += LANE_COUNT)
        ints_store(step.out + i, read_taps(&pixmap, position_taps(step.a + i, pixmap.size.width),
                                           position_taps(step.b + i, pixmap.size.height)));
}

static void run_lookup(const uint32_t *table, StepRegisters step)
{
    int32_t last = step.b[0];
    for (ptrdiff_t i = 0; i < step.count; i++)
        step.out[i] = (int32_t)table[clamp_int(step.a[i], 0, last)];
}

static ALWAYS_INLINE bool holds_anywhere(StepRegisters step)
{
    Ints any = {0};
    for (ptrdiff_t i = 0; i < step.count; i += LANE_COUNT)
        any |= ints_load(step.a + i);
    return ints_any(any);
}

static ALWAYS_INLINE bool is_splat(const SpanProgram *program, uint32_t register_number)
{
    return register_number - PROGRAM_INPUTS < program->splat_count;
}

#define RUN_ARITHMETIC(operation)                                                                  \
    case operation:                                                                                \
        if (is_shift(operation) && is_splat(program, step->b))                                     \
            run_even_shift(operation, operands);                                                   \
        else                                                                                       \
            run_arithmetic(operation, operands);                                                   \
        break;

/* `count` is as in StepRegisters. */
static void run_body(const Shading *shading, int32_t count)
{
    const SpanProgram *program = shading->shader->program;
    int32_t *registers = shading->scratch->registers;
    for (const ProgramStep *next = program->body, *end = next + program->body_length; next < end;) {
        const ProgramStep *step = next++;
        StepRegisters operands = {
            registers + step->out * BLOCK_PIXELS, registers + step->a * BLOCK_PIXELS,
            registers + step->b * BLOCK_PIXELS, registers + step->c * BLOCK_PIXELS, count};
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
            if (holds_anywhere(operands) == (step->operation == OP_REPEAT))
                next = program->body + step->immediate;
        }
    }
}

#undef RUN_ARITHMETIC

#endif
