/* Lowers statements other than loops, and the whole shader. */
#include "core/glsl/built_ins.h"

/* NOLINTBEGIN(misc-no-recursion): dip_glsl_descend() bounds it. */
static void lower_statement(Compiler *compiler, const Statement *statement);

static void lower_if(Compiler *compiler, const Statement *branch)
{
    Scalar condition = *dip_lower_expression(compiler, branch->expression);
    if (is_literal(compiler, condition)) {
        dip_lower_block(compiler, condition == SCALAR_TRUE ? branch->body : branch->otherwise);
        return;
    }
    FlowFork fork = dip_flow_fork(compiler, condition);
    dip_lower_block(compiler, branch->body);
    dip_flow_switch_sides(compiler, &fork);
    dip_lower_block(compiler, branch->otherwise);
    dip_flow_rejoin(compiler, &fork);
}

static Scalar label_matches(Compiler *compiler, const Statement *label, Scalar selector)
{
    return emit_binary(compiler, OP_INT_EQUAL, selector, label->expression->scalars[0]);
}

/* A label can jump past a declaration, so a switch gives its variables their slots at the start. */
static void lower_in_switch(Compiler *compiler, const Statement *statement)
{
    if (statement->kind != STATEMENT_DECLARATION) {
        lower_statement(compiler, statement);
    } else if (statement->expression) {
        const Scalar *initial = dip_lower_expression(compiler, statement->expression);
        memcpy(&compiler->lowering->slots.items[statement->variable->first_slot], initial,
               (size_t)scalar_count(statement->variable->type) * sizeof *initial);
    }
}

static void lower_switch(Compiler *compiler, const Statement *choice)
{
    Scalar selector = *dip_lower_expression(compiler, choice->expression);
    FlowMark outside = dip_flow_mark(compiler);
    Scalar unmatched = outside.mask;
    for (const Statement *one = choice->body; one; one = one->next) {
        dip_glsl_spend(compiler, 1);
        if (one->kind == STATEMENT_DECLARATION)
            dip_flow_declare(compiler, one->variable, NULL);
        else if (one->kind == STATEMENT_CASE && one->expression)
            unmatched = emit_binary(compiler, OP_AND_NOT, unmatched,
                                    label_matches(compiler, one, selector));
    }
    FlowMark inside = dip_flow_mark(compiler);
    Flow entering = dip_flow_save(compiler);
    compiler->lowering->mask = SCALAR_ZERO;
    for (const Statement *one = choice->body; one; one = one->next) {
        if (one->kind == STATEMENT_CASE) {
            dip_flow_unwind(compiler, inside);
            entering.mask = one->expression ? emit_binary(compiler, OP_AND, outside.mask,
                                                          label_matches(compiler, one, selector))
                                            : unmatched;
            unmatched = one->expression ? unmatched : SCALAR_ZERO;
            dip_flow_join(compiler, entering, entering.mask);
            dip_flow_allow_skip(compiler);
        } else if (flow_is_alive(compiler)) {
            lower_in_switch(compiler, one);
        }
    }
    dip_flow_unwind(compiler, outside);
    dip_flow_join(compiler, (Flow){unmatched, entering.slots}, unmatched);
    dip_flow_finish(compiler, outside, STATEMENT_BREAK);
}

static void lower_statement(Compiler *compiler, const Statement *statement)
{
    compiler->spot = statement->spot;
    dip_glsl_descend(compiler);
    switch (statement->kind) {
    case STATEMENT_BLOCK:
        dip_lower_block(compiler, statement->body);
        break;
    case STATEMENT_DECLARATION:
        dip_flow_declare(
            compiler, statement->variable,
            statement->expression ? dip_lower_expression(compiler, statement->expression) : NULL);
        break;
    case STATEMENT_EXPRESSION:
        dip_lower_expression(compiler, statement->expression);
        break;
    case STATEMENT_IF:
        lower_if(compiler, statement);
        break;
    case STATEMENT_SWITCH:
        lower_switch(compiler, statement);
        break;
    case STATEMENT_LOOP:
        dip_lower_loop(compiler, statement);
        break;
    default:
        dip_flow_jump(compiler, statement->kind, SCALAR_TRUE);
    }
    glsl_ascend(compiler);
}

void dip_lower_block(Compiler *compiler, const Statement *first)
{
    FlowMark mark = dip_flow_mark(compiler);
    for (const Statement *one = first; one && flow_is_alive(compiler); one = one->next) {
        if (compiler->lowering->mask != mark.mask)
            dip_flow_allow_skip(compiler);
        lower_statement(compiler, one);
    }
    dip_flow_unwind(compiler, mark);
}
/* NOLINTEND(misc-no-recursion) */

void dip_lower_unit(Compiler *compiler, const GlslUnit *unit, Scalar outputs[PROGRAM_OUTPUTS])
{
    compiler->lowering->unit = unit;
    for (const Statement *global = unit->globals; global; global = global->next)
        lower_statement(compiler, global);
    Scalar color[4];
    dip_lower_channels(compiler, dip_emit_read(compiler, OP_INPUT, INPUT_COLOR, 0, 0), color);
    Scalar position[2];
    for (uint32_t i = 0; i < 2; i++)
        position[i] = dip_emit_read(compiler, OP_INPUT, INPUT_POSITION_X + i, 0, 0);
    TypedValue arguments[] = {{vector_type(BASIC_FLOAT, 4), color},
                              {vector_type(BASIC_FLOAT, 2), position}};
    memcpy(outputs, dip_lower_call(compiler, unit->shade, arguments), sizeof color);
    outputs[OUTPUT_DISCARDED] = compiler->lowering->slots.items[unit->discarded->first_slot];
}
