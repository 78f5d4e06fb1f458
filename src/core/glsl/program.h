/* A span program is a material's GLSL, compiled for the bitmap backend. It is plain data that an
 * interpreter runs, so it needs no executable memory.
 *
 * Every vector, matrix, array and struct has been taken apart into 32-bit numbers, every call has
 * been inlined, and branches have become selections. What is left is two lists of steps:
 *
 * - The *prologue* works out the numbers that are the same for all of a quad's pixels. Step i
 *   writes number i of an array, and its operands are earlier numbers.
 * - The *body* runs on a block of pixels at once. Its operands are registers, each of which holds a
 *   number for every pixel of the block. So the cost of interpreting a step is shared by the block.
 *
 * A pixel's result never depends on the other pixels of its block. */
#ifndef DIP_CORE_GLSL_PROGRAM_H
#define DIP_CORE_GLSL_PROGRAM_H

#include "core/base/error.h"

#include <diptych/shader.h>

/* These give each lane a function of its operands a, b and c. arithmetic.h defines them. */
#define EACH_FLOAT_OPERATION(X)                                                                    \
    X(OP_ADD)                                                                                      \
    X(OP_SUBTRACT)                                                                                 \
    X(OP_MULTIPLY)                                                                                 \
    X(OP_DIVIDE)                                                                                   \
    X(OP_MULTIPLY_ADD)                                                                             \
    X(OP_MIN)                                                                                      \
    X(OP_MAX)                                                                                      \
    X(OP_CLAMP)                                                                                    \
    X(OP_MIX)                                                                                      \
    X(OP_FLOOR)                                                                                    \
    X(OP_FRACT)                                                                                    \
    X(OP_ROUND)                                                                                    \
    X(OP_SQRT)                                                                                     \
    X(OP_SINE)                                                                                     \
    X(OP_COSINE)                                                                                   \
    X(OP_ARCTANGENT)                                                                               \
    X(OP_EXP2)                                                                                     \
    X(OP_LOG2) X(OP_LESS) X(OP_LESS_EQUAL) X(OP_EQUAL) X(OP_INT_OF_FLOAT) X(OP_UINT_OF_FLOAT)
#define EACH_INT_OPERATION(X)                                                                      \
    X(OP_COPY)                                                                                     \
    X(OP_SELECT)                                                                                   \
    X(OP_INT_ADD)                                                                                  \
    X(OP_INT_SUBTRACT)                                                                             \
    X(OP_INT_MULTIPLY)                                                                             \
    X(OP_INT_DIVIDE)                                                                               \
    X(OP_UINT_DIVIDE)                                                                              \
    X(OP_AND)                                                                                      \
    X(OP_AND_NOT)                                                                                  \
    X(OP_OR)                                                                                       \
    X(OP_XOR)                                                                                      \
    X(OP_SHIFT_LEFT)                                                                               \
    X(OP_INT_SHIFT_RIGHT)                                                                          \
    X(OP_UINT_SHIFT_RIGHT)                                                                         \
    X(OP_INT_LESS)                                                                                 \
    X(OP_UINT_LESS) X(OP_INT_EQUAL) X(OP_FLOAT_OF_INT) X(OP_FLOAT_OF_UINT) X(OP_CHANNEL)

#define AS_ENUMERATOR(operation) operation,
typedef enum Operation {
    EACH_FLOAT_OPERATION(AS_ENUMERATOR)
    EACH_INT_OPERATION(AS_ENUMERATOR)

        /* Only the prologue has these. */
        OP_LITERAL, /* The immediate itself. */
    OP_UNIFORM,     /* The word of the uniforms that the immediate names. */

    /* Only the body has these. For the first two, the immediate is a sampler's number. */
    OP_TEXEL,  /* The stored pixel at the ints (a, b). */
    OP_SAMPLE, /* The stored pixel that dip_sample() gives at the floats (a, b). */
    OP_LOOKUP, /* The prologue's number at the immediate plus a, which is held from 0 to b. */
    OP_SKIP,   /* Goes to the step that the immediate names, unless a holds in some lane. */
    OP_REPEAT, /* Goes there if a holds in some lane. */

    /* Only the compiler has these. */
    OP_INPUT, /* The input that the immediate names. */
    OP_CELL,  /* A value that a loop changes. It starts as a. */
    OP_SET    /* Gives cell b the value a. */
} Operation;
#undef AS_ENUMERATOR

/* A bool has all bits set or none. */
typedef struct ProgramStep {
    uint16_t operation, out, a, b, c;
    uint32_t immediate;
} ProgramStep;

/* The body's first registers, which it finds filled. All but the first are floats. */
typedef enum ProgramInput {
    INPUT_COLOR, /* A stored pixel. */
    INPUT_POSITION_X,
    INPUT_POSITION_Y,
    INPUT_LOCAL_X, /* The position from the top left of the upright frame. */
    INPUT_LOCAL_Y,
    INPUT_PIXEL_X, /* The pixel's centre. */
    INPUT_PIXEL_Y,
    PROGRAM_INPUTS
} ProgramInput;

enum {
    SAMPLERS = 1 + DIP_MATERIAL_TEXTURES, /* The image, and then the material's textures. */

    /* The first word of each uniform. Those before UNIFORM_SIZES may differ from quad to quad. */
    UNIFORM_FRAME = 0,
    UNIFORM_KEPT = UNIFORM_FRAME + 4, /* The left, top, right and bottom of what has texels. */
    UNIFORM_UPRIGHT_SIZE = UNIFORM_KEPT + 4,
    UNIFORM_VALUES = UNIFORM_UPRIGHT_SIZE + 2,
    UNIFORM_SIZES = UNIFORM_VALUES + 4, /* Two ints for each sampler. The rest are floats. */
    UNIFORM_CONSTANTS = UNIFORM_SIZES + 2 * SAMPLERS, /* Sixteen words for each. */
    UNIFORM_WORDS = UNIFORM_CONSTANTS + 16 * DIP_MAX_CONSTANTS,

    OUTPUT_DISCARDED = 4, /* A bool that follows the four floats of the colour. */
    PROGRAM_OUTPUTS
};

typedef struct SpanProgram {
    const ProgramStep *prologue, *body;
    /* The prologue's numbers that fill the registers after the inputs. The body keeps those. */
    const uint16_t *splats;
    uint32_t prologue_length, body_length, splat_count, register_count;
    uint16_t outputs[PROGRAM_OUTPUTS]; /* Registers. */
    uint32_t inputs_read;              /* A bit for each ProgramInput. */
    bool reads_image, reads_quad, discards;
} SpanProgram;

/* Compiles a source that can use these constants. dip_free() frees the result. A NULL result leaves
 * the cause in `error`. It has been reported only if it is DIP_ERROR_MEMORY. */
SpanProgram *dip_glsl_compile(dip_renderer *renderer, const char *source,
                              const dip_constant *constants, size_t constant_count,
                              dip_error *error);

/* Runs the prologue. `numbers` has room for a number for each of its steps. */
void dip_program_prepare(const SpanProgram *program, const uint32_t uniforms[UNIFORM_WORDS],
                         uint32_t *numbers);

/* Applies an operation of arithmetic.h to one lane. */
uint32_t dip_operate(Operation operation, uint32_t a, uint32_t b, uint32_t c);

#endif
