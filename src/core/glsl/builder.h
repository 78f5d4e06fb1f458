/* The builder keeps the instructions that lowering writes. Each gives one scalar, once. As an
 * instruction is added, it is folded if its operands are literals, simplified, and replaced by an
 * equal earlier one if there is any.
 *
 * Instructions lie in nested *stretches*. A loop is one. So is what the pixels under a mask alone
 * need, which a block without such pixels can skip. A scalar from a stretch that has ended is
 * therefore good only for those pixels. */
#ifndef DIP_CORE_GLSL_BUILDER_H
#define DIP_CORE_GLSL_BUILDER_H

#include "core/glsl/compiler.h"

#include <string.h>

/* An instruction's index, which stands for its result. */
typedef uint32_t Scalar;

enum {
    SCALAR_ZERO, /* This is also false, and the operand that an operation does not use. */
    SCALAR_TRUE
};

typedef enum ScalarRate {
    RATE_LITERAL,
    RATE_UNIFORM,
    RATE_VARYING
} ScalarRate;

typedef struct Instruction {
    uint8_t operation, rate;
    Scalar operands[3];
    uint32_t immediate; /* As in a ProgramStep, except that a jump names an instruction. */
    Scalar companion;   /* Another instruction that this one needs: a cell's OP_SET, or its loop. */
    uint32_t stretch;
} Instruction;

typedef struct CodeStretch {
    uint32_t outer;
    Scalar first, last; /* `last` is known once the stretch has ended. */
    bool is_loop, has_ended;
} CodeStretch;

/* A run of the prologue's numbers that an OP_LOOKUP can index. */
typedef struct LookupTable {
    Scalar first;
    int32_t count;
} LookupTable;

enum {
    RECENT_INSTRUCTIONS = 2048
};

typedef struct CodeBuilder {
    ARRAY(Instruction) instructions;
    ARRAY(CodeStretch) stretches;
    ARRAY(LookupTable) tables;
    uint32_t stretch;                   /* The innermost that is open. */
    Scalar recent[RECENT_INSTRUCTIONS]; /* The last instruction with each hash. */
} CodeBuilder;

void dip_builder_start(Compiler *compiler);

/* Adds an instruction as it is, even if there is an equal one. */
Scalar dip_emit_unique(Compiler *compiler, Instruction instruction);
/* Adds an operation of arithmetic.h. */
Scalar dip_emit(Compiler *compiler, Operation operation, Scalar a, Scalar b, Scalar c);
/* Adds an operation that reads a literal, a uniform, an input or a sampler. */
Scalar dip_emit_read(Compiler *compiler, Operation operation, uint32_t immediate, Scalar a,
                     Scalar b);
/* Returns the one of `count` scalars, `stride` apart, that an int picks. The int is held in range.
 */
Scalar dip_emit_choice(Compiler *compiler, Scalar index, const Scalar *choices, int32_t count,
                       int32_t stride);

void dip_open_stretch(Compiler *compiler, bool is_loop);
void dip_end_stretch(Compiler *compiler);

/* Makes the program that gives these outputs. Its arrays are in the compiler's arena. */
SpanProgram dip_glsl_schedule(Compiler *compiler, const Scalar outputs[PROGRAM_OUTPUTS]);

static inline Instruction *instruction_of(const Compiler *compiler, Scalar scalar)
{
    return &compiler->builder->instructions.items[scalar];
}

static inline Scalar next_scalar(const Compiler *compiler)
{
    return (Scalar)compiler->builder->instructions.count;
}

static inline bool is_literal(const Compiler *compiler, Scalar scalar)
{
    return instruction_of(compiler, scalar)->rate == RATE_LITERAL;
}

static inline uint32_t literal_bits(const Compiler *compiler, Scalar literal)
{
    return instruction_of(compiler, literal)->immediate;
}

static inline uint32_t float_bits(float number)
{
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static inline Scalar emit_bits(Compiler *compiler, uint32_t bits)
{
    return dip_emit_read(compiler, OP_LITERAL, bits, 0, 0);
}

static inline Scalar emit_float(Compiler *compiler, float number)
{
    return emit_bits(compiler, float_bits(number));
}

static inline Scalar emit_unary(Compiler *compiler, Operation operation, Scalar a)
{
    return dip_emit(compiler, operation, a, 0, 0);
}

static inline Scalar emit_binary(Compiler *compiler, Operation operation, Scalar a, Scalar b)
{
    return dip_emit(compiler, operation, a, b, 0);
}

/* The second operand is a literal float. */
static inline Scalar emit_with(Compiler *compiler, Operation operation, Scalar a, float b)
{
    return emit_binary(compiler, operation, a, emit_float(compiler, b));
}

static inline Scalar emit_select(Compiler *compiler, Scalar condition, Scalar then,
                                 Scalar otherwise)
{
    return dip_emit(compiler, OP_SELECT, condition, then, otherwise);
}

static inline Scalar emit_not(Compiler *compiler, Scalar a)
{
    return emit_binary(compiler, OP_XOR, a, SCALAR_TRUE);
}

static inline Scalar emit_negation(Compiler *compiler, Scalar a)
{
    return emit_with(compiler, OP_XOR, a, -0.0F);
}

#endif
