/* Lowers loops. A loop is unrolled while its condition is known and the program is small, since its
 * counter then folds into what it indexes. Its other rounds become a real loop, which repeats while
 * any pixel of the block is still in it. */
#include "core/glsl/lowering.h"

enum {
    MOST_UNROLLED_ROUNDS = 64,
    MOST_UNROLLED_JUMPS = 8, /* Each costs a selection for every slot that the loop changes. */
    MOST_UNROLLED_SCALARS = 1 << 14,
    MOST_UNROLLED_BYTES = 16 << 20 /* Of the compiler's budget. */
};

/* A slot that a real loop can change, and the cell that carries it from round to round. */
typedef struct CarriedSlot {
    uint32_t slot;
    Scalar cell;
} CarriedSlot;

typedef ARRAY(CarriedSlot) CarriedSlots;

static Scalar add_cell(Compiler *compiler, Scalar initial)
{
    return dip_emit_unique(
        compiler, (Instruction){.operation = OP_CELL, .rate = RATE_VARYING, .operands = {initial}});
}

static void carry(Compiler *compiler, CarriedSlots *carried, Scalar first_cell, uint32_t first_slot,
                  int32_t count)
{
    Scalar *slots = compiler->lowering->slots.items;
    dip_glsl_spend(compiler, 1);
    if (slots[first_slot] >= first_cell)
        return;
    for (uint32_t slot = first_slot; slot < first_slot + (uint32_t)count; slot++) {
        slots[slot] = add_cell(compiler, slots[slot]);
        GLSL_APPEND(compiler, *carried, (CarriedSlot){slot, slots[slot]});
    }
}

/* Any function that the loop calls may write a global. */
static CarriedSlots carry_slots(Compiler *compiler, const Statement *loop)
{
    const GlslUnit *unit = compiler->lowering->unit;
    CarriedSlots carried = {0};
    Scalar first_cell = next_scalar(compiler);
    carry(compiler, &carried, first_cell, ROUNDS_SLOT, 1);
    for (const Statement *global = unit->globals; global; global = global->next) {
        const GlslVariable *variable = global->variable;
        carry(compiler, &carried, first_cell, variable->first_slot,
              variable->is_written ? scalar_count(variable->type) : 0);
    }
    for (size_t i = loop->first_write; i < loop->end_write; i++) {
        const GlslVariable *variable = unit->writes.items[i];
        dip_glsl_spend(compiler, 1);
        if (variable->serial < loop->first_serial)
            carry(compiler, &carried, first_cell, variable->first_slot,
                  scalar_count(variable->type));
    }
    return carried;
}

/* `repeat` is the instruction that will end the loop. */
static void set_cell(Compiler *compiler, Scalar cell, Scalar value, Scalar repeat)
{
    Scalar set = dip_emit_unique(compiler, (Instruction){.operation = OP_SET,
                                                         .rate = RATE_VARYING,
                                                         .operands = {value, cell},
                                                         .companion = repeat});
    instruction_of(compiler, cell)->companion = set;
}

/* NOLINTBEGIN(misc-no-recursion): dip_glsl_descend() bounds it. */
static Scalar lower_condition(Compiler *compiler, const Statement *loop)
{
    return loop->expression && flow_is_alive(compiler)
               ? *dip_lower_expression(compiler, loop->expression)
               : SCALAR_TRUE;
}

static void leave_unless(Compiler *compiler, Scalar condition)
{
    dip_flow_jump(compiler, STATEMENT_BREAK, emit_not(compiler, condition));
    dip_flow_allow_skip(compiler);
}

/* Runs all of a round that follows a test at its start. Returns the result of a test at its end. */
static Scalar lower_round(Compiler *compiler, const Statement *loop)
{
    FlowMark mark = dip_flow_mark(compiler);
    dip_lower_block(compiler, loop->body);
    dip_flow_finish(compiler, mark, STATEMENT_CONTINUE);
    if (loop->step && flow_is_alive(compiler))
        dip_lower_expression(compiler, loop->step);
    Scalar condition = loop->tests_last ? lower_condition(compiler, loop) : SCALAR_TRUE;
    leave_unless(compiler, condition);
    return condition;
}

/* Every pixel goes through every round of the block. The cells of those that have left are kept as
 * they were. */
static void lower_real_loop(Compiler *compiler, const Statement *loop)
{
    Lowering *lowering = compiler->lowering;
    CarriedSlots carried = carry_slots(compiler, loop);
    Scalar is_inside = add_cell(compiler, lowering->mask);
    Scalar has_returned = add_cell(compiler, SCALAR_ZERO);
    Flow outside = dip_flow_save(compiler);
    Scalar start = next_scalar(compiler);
    dip_open_stretch(compiler, true);
    lowering->mask = is_inside;
    FlowMark mark = dip_flow_mark(compiler);

    Scalar rounds = emit_binary(compiler, OP_INT_SUBTRACT, lowering->slots.items[ROUNDS_SLOT],
                                emit_bits(compiler, 1));
    lowering->slots.items[ROUNDS_SLOT] = rounds;
    if (!loop->tests_last)
        leave_unless(compiler, lower_condition(compiler, loop));
    lower_round(compiler, loop);
    dip_flow_unwind(compiler, mark);
    Scalar has_rounds =
        emit_binary(compiler, OP_INT_LESS, SCALAR_ZERO, lowering->slots.items[ROUNDS_SLOT]);
    Scalar stays = emit_binary(compiler, OP_AND, lowering->mask, has_rounds);
    dip_flow_land(compiler, mark, STATEMENT_BREAK);
    Scalar returns = dip_flow_land(compiler, mark, STATEMENT_RETURN);
    Scalar all_returned = emit_binary(compiler, OP_OR, has_returned, returns);

    Scalar *slots = lowering->slots.items;
    for (const CarriedSlot *one = carried.items; one < carried.items + carried.count; one++)
        slots[one->slot] = emit_select(compiler, is_inside, slots[one->slot], one->cell);
    Scalar repeat = next_scalar(compiler) + (Scalar)carried.count + 2;
    for (const CarriedSlot *one = carried.items; one < carried.items + carried.count; one++)
        set_cell(compiler, one->cell, slots[one->slot], repeat);
    set_cell(compiler, has_returned, all_returned, repeat);
    set_cell(compiler, is_inside, stays, repeat);
    dip_emit_unique(compiler, (Instruction){.operation = OP_REPEAT,
                                            .rate = RATE_VARYING,
                                            .operands = {is_inside},
                                            .immediate = start});
    dip_end_stretch(compiler);

    dip_flow_resume(compiler, outside);
    if (returns != SCALAR_ZERO)
        dip_flow_jump(compiler, STATEMENT_RETURN, has_returned);
}

/* Runs a round whose test is known, and returns whether the next may be one too. */
static bool unroll_round(Compiler *compiler, const Statement *loop)
{
    if (!loop->tests_last) {
        Flow untested = dip_flow_save(compiler);
        Scalar condition = lower_condition(compiler, loop);
        if (!is_literal(compiler, condition)) {
            dip_flow_resume(compiler, untested);
            return false;
        }
        leave_unless(compiler, condition);
    }
    return is_literal(compiler, lower_round(compiler, loop));
}

void dip_lower_loop(Compiler *compiler, const Statement *loop)
{
    FlowMark mark = dip_flow_mark(compiler);
    for (int32_t round = 0; round < MOST_UNROLLED_ROUNDS && flow_is_alive(compiler); round++) {
        if (compiler->lowering->jumps.count - mark.jumps >= MOST_UNROLLED_JUMPS ||
            next_scalar(compiler) > MOST_UNROLLED_SCALARS ||
            compiler->spent > MOST_UNROLLED_BYTES || !unroll_round(compiler, loop))
            break;
    }
    if (flow_is_alive(compiler))
        lower_real_loop(compiler, loop);
    dip_flow_finish(compiler, mark, STATEMENT_BREAK);
}
/* NOLINTEND(misc-no-recursion) */
