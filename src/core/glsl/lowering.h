/* Lowering runs the tree with scalars in the place of numbers. What it would compute, it writes as
 * instructions, and whatever is already known folds away. That inlines calls, unrolls the loops
 * whose conditions are known, and drops the branches that are never taken.
 *
 * A *flow* is one way through the code: a mask of the pixels that go that way, and the scalar that
 * each variable's slots hold for them. At a branch the flow forks and both sides run. Where flows
 * meet again, each slot that differs becomes a selection. A break, continue or return sets its flow
 * aside as a *jump*, until the place where it lands. */
#ifndef DIP_CORE_GLSL_LOWERING_H
#define DIP_CORE_GLSL_LOWERING_H

#include "core/glsl/syntax.h"

typedef struct Flow {
    Scalar mask;   /* SCALAR_ZERO if no pixel can go this way. The slots are then unused. */
    Scalar *slots; /* As many as were in use. */
} Flow;

typedef struct Jump {
    StatementKind kind;
    Flow flow;
} Jump;

/* An open stretch that a block can skip. */
typedef struct Skippable {
    Scalar skip; /* Its OP_SKIP, whose operand is its mask. */
    size_t first_jump;
} Skippable;

typedef struct Lowering {
    const GlslUnit *unit;
    Scalar mask; /* These two are the flow that is being run. */
    ARRAY(Scalar) slots;
    ARRAY(Jump) jumps;
    ARRAY(Skippable) skippables;
} Lowering;

/* The first slot counts down the rounds that a pixel's loops have left. */
enum {
    ROUNDS_SLOT = 0
};

/* What was open where a statement began. */
typedef struct FlowMark {
    Scalar mask;
    size_t slots, jumps, skippables;
} FlowMark;

/* The two sides of a branch. */
typedef struct FlowFork {
    FlowMark mark;
    Scalar condition;
    Flow other; /* The side that is not being run. */
} FlowFork;

/* ---- flows.c ---- */

void dip_lowering_start(Compiler *compiler);
/* Gives a variable slots, which hold zeros if `initial` is NULL. */
void dip_flow_declare(Compiler *compiler, GlslVariable *variable, const Scalar *initial);
FlowMark dip_flow_mark(const Compiler *compiler);
Flow dip_flow_save(Compiler *compiler);
void dip_flow_resume(Compiler *compiler, Flow flow);
/* Adds another flow's pixels to the running one. `chooser` holds for those, and not for its own. */
void dip_flow_join(Compiler *compiler, Flow other, Scalar chooser);

/* Lets a block skip what follows, if none of its pixels is in the running flow. */
void dip_flow_allow_skip(Compiler *compiler);
/* Ends the stretches and the variables that began after a mark. */
void dip_flow_unwind(Compiler *compiler, FlowMark mark);

/* Sets aside the pixels for which a condition holds. */
void dip_flow_jump(Compiler *compiler, StatementKind kind, Scalar condition);
/* Joins the jumps of one kind that were made after a mark, and returns their mask. */
Scalar dip_flow_land(Compiler *compiler, FlowMark mark, StatementKind kind);
/* Unwinds and lands at the end of a statement, so that all of its pixels that have not jumped
 * further go on. */
void dip_flow_finish(Compiler *compiler, FlowMark mark, StatementKind kind);

/* These run the side where the condition holds, then the other, and then join them. */
FlowFork dip_flow_fork(Compiler *compiler, Scalar condition);
void dip_flow_switch_sides(Compiler *compiler, FlowFork *fork);
void dip_flow_rejoin(Compiler *compiler, const FlowFork *fork);

/* ---- lower_operators.c ---- */

/* A value with its type. */
typedef struct TypedValue {
    GlslType type;
    const Scalar *scalars;
} TypedValue;

Scalar dip_lower_scalars(Compiler *compiler, GlslOperator op, BasicType basic, Scalar a, Scalar b);
Scalar dip_lower_conversion(Compiler *compiler, Scalar scalar, BasicType from, BasicType to);
const Scalar *dip_lower_binary(Compiler *compiler, GlslOperator op, GlslType result,
                               TypedValue left, TypedValue right);
const Scalar *dip_lower_constructor(Compiler *compiler, GlslType type, const TypedValue *arguments,
                                    size_t count);

/* ---- lower_expressions.c, lower_statements.c and lower_loops.c ---- */

/* The scalars that these return never change. */
const Scalar *dip_lower_expression(Compiler *compiler, const Expression *expression);
/* Replaces the arguments of parameters that copy out. */
const Scalar *dip_lower_call(Compiler *compiler, GlslFunction *function, TypedValue *arguments);
/* Runs a list of statements as a scope. */
void dip_lower_block(Compiler *compiler, const Statement *first);
void dip_lower_loop(Compiler *compiler, const Statement *loop);
void dip_lower_unit(Compiler *compiler, const GlslUnit *unit, Scalar outputs[PROGRAM_OUTPUTS]);

static inline bool is_matrix_product(GlslOperator op, GlslType left, GlslType right)
{
    return op == OPERATOR_MULTIPLY && left.rows > 1 && right.rows > 1 &&
           (left.columns > 1 || right.columns > 1);
}

static inline bool flow_is_alive(const Compiler *compiler)
{
    return compiler->lowering->mask != SCALAR_ZERO;
}

/* A scalar operand serves for every component. */
static inline Scalar value_component(TypedValue operand, int32_t index)
{
    return operand.scalars[operand.type.rows == 1 ? 0 : index];
}

#endif
