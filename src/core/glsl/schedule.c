/* Turns the builder's instructions into a span program. Only those that the outputs need are kept.
 * The uniform ones become the prologue, and the rest share as few registers as they can, so that a
 * block's working set stays in the cache. */
#include "core/glsl/builder.h"

enum {
    MOST_STEPS = UINT16_MAX,
    MOST_REGISTERS = 16384,
    /* Costs are in simple steps. A stretch that costs less than this is not worth a test. */
    LEAST_SKIPPED_COST = 6,
    COSTLY_STEP = 8
};

/* What is worked out about an instruction. */
typedef struct Assignment {
    bool is_needed, is_splat;
    uint16_t number, holder; /* Its index in the prologue, and its register. */
    uint32_t step;           /* How many of the body's steps come before it. */
    Scalar last_use;
    Scalar first_freed, next_freed; /* A list of the scalars whose last use it is. */
} Assignment;

typedef struct Scheduler {
    Compiler *compiler;
    const Instruction *instructions;
    Scalar count;
    Assignment *assignments;
    ARRAY(Scalar) waiting;
    ARRAY(uint16_t) free_registers;
    SpanProgram program;
} Scheduler;

static void mark(Scheduler *scheduler, Scalar scalar)
{
    if (!scheduler->assignments[scalar].is_needed)
        GLSL_APPEND(scheduler->compiler, scheduler->waiting, scalar);
    scheduler->assignments[scalar].is_needed = true;
}

/* Marks a scalar as needed, with all that goes into it. */
static void need(Scheduler *scheduler, Scalar scalar)
{
    mark(scheduler, scalar);
    while (scheduler->waiting.count > 0) {
        const Instruction *instruction =
            &scheduler->instructions[scheduler->waiting.items[--scheduler->waiting.count]];
        for (size_t i = 0; i < COUNT_OF(instruction->operands); i++)
            mark(scheduler, instruction->operands[i]);
        mark(scheduler, instruction->companion);
        if (instruction->operation != OP_LOOKUP)
            continue;
        for (uint32_t i = 0; i <= literal_bits(scheduler->compiler, instruction->operands[1]); i++)
            mark(scheduler, instruction->immediate + i);
    }
}

static bool is_in_body(const Scheduler *scheduler, Scalar scalar)
{
    const Instruction *instruction = &scheduler->instructions[scalar];
    return scheduler->assignments[scalar].is_needed && instruction->rate == RATE_VARYING &&
           instruction->operation != OP_INPUT;
}

static void choose_skips(Scheduler *scheduler)
{
    uint32_t *cost_before =
        dip_glsl_allocate(scheduler->compiler, scheduler->count + 1U, sizeof *cost_before);
    for (Scalar i = 0; i < scheduler->count; i++) {
        Operation operation = scheduler->instructions[i].operation;
        bool is_costly = operation > OP_UNIFORM || (operation >= OP_SINE && operation <= OP_LOG2);
        cost_before[i + 1] = cost_before[i] + (!is_in_body(scheduler, i) ? 0
                                               : is_costly               ? COSTLY_STEP
                                                                         : 1);
    }
    for (Scalar i = 0; i < scheduler->count; i++) {
        const Instruction *instruction = &scheduler->instructions[i];
        if (instruction->operation == OP_SKIP &&
            cost_before[instruction->immediate] - cost_before[i] >= LEAST_SKIPPED_COST)
            need(scheduler, i);
    }
}

/* A scalar that a loop reads, and that comes from before it, must last until the loop ends. */
static void note_use(Scheduler *scheduler, Scalar scalar, Scalar user, uint32_t stretch_index)
{
    const CodeStretch *stretches = scheduler->compiler->builder->stretches.items;
    Assignment *assignment = &scheduler->assignments[scalar];
    assignment->is_splat = scheduler->instructions[scalar].rate != RATE_VARYING;
    for (const CodeStretch *stretch = &stretches[stretch_index];
         !assignment->is_splat && stretch->first > scalar; stretch = &stretches[stretch->outer]) {
        user = stretch->is_loop ? stretch->last : user;
        dip_glsl_spend(scheduler->compiler, 1);
    }
    assignment->last_use = user > assignment->last_use ? user : assignment->last_use;
}

static void find_last_uses(Scheduler *scheduler, const Scalar outputs[PROGRAM_OUTPUTS])
{
    Assignment *assignments = scheduler->assignments;
    for (Scalar i = 0; i < scheduler->count; i++) {
        const Instruction *instruction = &scheduler->instructions[i];
        assignments[i].step = scheduler->program.body_length;
        if (!is_in_body(scheduler, i))
            continue;
        scheduler->program.body_length++;
        for (size_t k = 0; k < COUNT_OF(instruction->operands); k++)
            note_use(scheduler, instruction->operands[k], i, instruction->stretch);
    }
    assignments[scheduler->count].step = scheduler->program.body_length;
    for (size_t i = 0; i < PROGRAM_OUTPUTS; i++)
        note_use(scheduler, outputs[i], scheduler->count, 0);
    for (Scalar i = 0; i < scheduler->count; i++) {
        if (!is_in_body(scheduler, i) || assignments[i].last_use == 0)
            continue;
        assignments[i].next_freed = assignments[assignments[i].last_use].first_freed;
        assignments[assignments[i].last_use].first_freed = i;
    }
}

static uint16_t take_register(Scheduler *scheduler)
{
    if (scheduler->free_registers.count > 0)
        return scheduler->free_registers.items[--scheduler->free_registers.count];
    if (scheduler->program.register_count == MOST_REGISTERS)
        dip_glsl_exceed(scheduler->compiler, "numbers at once", MOST_REGISTERS);
    return (uint16_t)scheduler->program.register_count++;
}

static void write_prologue(Scheduler *scheduler)
{
    SpanProgram *program = &scheduler->program;
    Assignment *assignments = scheduler->assignments;
    ARRAY(ProgramStep) steps = {0};
    ARRAY(uint16_t) splats = {0};
    for (Scalar i = 0; i < scheduler->count; i++) {
        const Instruction *from = &scheduler->instructions[i];
        if (assignments[i].is_needed && from->operation == OP_INPUT) {
            assignments[i].holder = (uint16_t)from->immediate;
            program->inputs_read |= 1U << from->immediate;
        }
        if (!assignments[i].is_needed || from->rate == RATE_VARYING)
            continue;
        if (steps.count == MOST_STEPS)
            dip_glsl_exceed(scheduler->compiler, "steps", MOST_STEPS);
        assignments[i].number = (uint16_t)steps.count;
        GLSL_APPEND(scheduler->compiler, steps,
                    (ProgramStep){from->operation, assignments[i].number,
                                  assignments[from->operands[0]].number,
                                  assignments[from->operands[1]].number,
                                  assignments[from->operands[2]].number, from->immediate});
        if (from->operation == OP_UNIFORM) {
            program->reads_quad |= from->immediate < UNIFORM_SIZES;
            program->reads_image |= from->immediate / 2 == UNIFORM_SIZES / 2;
        }
        if (assignments[i].is_splat) {
            assignments[i].holder = take_register(scheduler);
            GLSL_APPEND(scheduler->compiler, splats, assignments[i].number);
        }
    }
    program->prologue = steps.items;
    program->prologue_length = (uint32_t)steps.count;
    program->splats = splats.items;
    program->splat_count = (uint32_t)splats.count;
}

static ProgramStep make_step(Scheduler *scheduler, Scalar scalar)
{
    const Instruction *from = &scheduler->instructions[scalar];
    Assignment *assignments = scheduler->assignments;
    ProgramStep step = {from->operation,
                        0,
                        assignments[from->operands[0]].holder,
                        assignments[from->operands[1]].holder,
                        assignments[from->operands[2]].holder,
                        from->immediate};
    if (from->operation == OP_SKIP || from->operation == OP_REPEAT)
        step.immediate = assignments[from->immediate].step;
    else if (from->operation == OP_SET)
        step.out = step.b;
    else
        step.out = assignments[scalar].holder = take_register(scheduler);

    if (from->operation == OP_SET || from->operation == OP_CELL)
        step.operation = OP_COPY;
    else if (from->operation == OP_LOOKUP)
        step.immediate = assignments[from->immediate].number;
    else if (from->operation == OP_TEXEL || from->operation == OP_SAMPLE)
        scheduler->program.reads_image |= from->immediate == 0;
    return step;
}

/* A step reads each lane before it writes that lane, so it can write over its own operand. */
static void write_body(Scheduler *scheduler)
{
    const Assignment *assignments = scheduler->assignments;
    if (scheduler->program.body_length > MOST_STEPS)
        dip_glsl_exceed(scheduler->compiler, "steps", MOST_STEPS);
    ProgramStep *steps =
        dip_glsl_allocate(scheduler->compiler, scheduler->program.body_length, sizeof *steps);
    for (Scalar i = 0; i < scheduler->count; i++) {
        for (Scalar freed = assignments[i].first_freed; freed;
             freed = assignments[freed].next_freed)
            GLSL_APPEND(scheduler->compiler, scheduler->free_registers, assignments[freed].holder);
        if (is_in_body(scheduler, i))
            steps[assignments[i].step] = make_step(scheduler, i);
    }
    scheduler->program.body = steps;
}

SpanProgram dip_glsl_schedule(Compiler *compiler, const Scalar outputs[PROGRAM_OUTPUTS])
{
    Scheduler scheduler = {.compiler = compiler,
                           .instructions = compiler->builder->instructions.items,
                           .count = next_scalar(compiler),
                           .program = {.register_count = PROGRAM_INPUTS,
                                       .discards = outputs[OUTPUT_DISCARDED] != SCALAR_ZERO}};
    scheduler.assignments = dip_glsl_allocate(compiler, scheduler.count + 1U, sizeof(Assignment));
    for (size_t i = 0; i < PROGRAM_OUTPUTS; i++)
        need(&scheduler, outputs[i]);
    choose_skips(&scheduler);
    find_last_uses(&scheduler, outputs);
    scheduler.assignments[SCALAR_ZERO].is_splat = true; /* No array of the program is then empty. */
    write_prologue(&scheduler);
    write_body(&scheduler);
    for (size_t i = 0; i < PROGRAM_OUTPUTS; i++)
        scheduler.program.outputs[i] = scheduler.assignments[outputs[i]].holder;
    return scheduler.program;
}
