/* Works on one lane at a time: for the compiler's constants, and for a program's prologue. */
#define LANE_COUNT 1
#include "core/glsl/arithmetic.h"

uint32_t dip_operate(Operation operation, uint32_t a, uint32_t b, uint32_t c)
{
    return (uint32_t)operate(operation, (Ints)(Uints){a}, (Ints)(Uints){b}, (Ints)(Uints){c})[0];
}

void dip_program_prepare(const SpanProgram *program, const uint32_t uniforms[UNIFORM_WORDS],
                         uint32_t *numbers)
{
    for (uint32_t i = 0; i < program->prologue_length; i++) {
        const ProgramStep *step = &program->prologue[i];
        if (step->operation == OP_LITERAL)
            numbers[i] = step->immediate;
        else if (step->operation == OP_UNIFORM)
            numbers[i] = uniforms[step->immediate];
        else
            numbers[i] =
                dip_operate(step->operation, numbers[step->a], numbers[step->b], numbers[step->c]);
    }
}
