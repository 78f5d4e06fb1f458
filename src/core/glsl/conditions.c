/* Evaluates the condition of an #if. Unlike the rest of GLSL, it has only ints, and any but zero is
 * true. */
#include "core/glsl/tokens.h"

typedef struct ConditionReader {
    Compiler *compiler;
    const GlslToken *next;
    bool is_needed; /* No && or || has already settled the result. */
} ConditionReader;

static uint32_t apply(GlslOperator op, uint32_t a, uint32_t b)
{
    static const Operation operations[OPERATOR_NONE] = {[OPERATOR_OR] = OP_OR,
                                                        [OPERATOR_XOR] = OP_XOR,
                                                        [OPERATOR_AND] = OP_AND,
                                                        [OPERATOR_SHIFT_LEFT] = OP_SHIFT_LEFT,
                                                        [OPERATOR_SHIFT_RIGHT] = OP_INT_SHIFT_RIGHT,
                                                        [OPERATOR_ADD] = OP_INT_ADD,
                                                        [OPERATOR_SUBTRACT] = OP_INT_SUBTRACT,
                                                        [OPERATOR_MULTIPLY] = OP_INT_MULTIPLY,
                                                        [OPERATOR_DIVIDE] = OP_INT_DIVIDE};
    switch (op) {
    case OPERATOR_EITHER:
        return a || b;
    case OPERATOR_DIFFER:
        return !a != !b;
    case OPERATOR_BOTH:
        return a && b;
    case OPERATOR_EQUAL:
        return a == b;
    case OPERATOR_UNEQUAL:
        return a != b;
    case OPERATOR_LESS:
        return (int32_t)a < (int32_t)b;
    case OPERATOR_GREATER:
        return (int32_t)a > (int32_t)b;
    case OPERATOR_AT_MOST:
        return (int32_t)a <= (int32_t)b;
    case OPERATOR_AT_LEAST:
        return (int32_t)a >= (int32_t)b;
    case OPERATOR_REMAINDER:
        return a - dip_operate(OP_INT_DIVIDE, a, b, 0) * b;
    default:
        return dip_operate(operations[op], a, b, 0);
    }
}

static noreturn void refuse(const ConditionReader *reader, const GlslToken *token)
{
    if (token->kind == TOKEN_END)
        dip_glsl_fail(reader->compiler, token->spot, "the condition ends too soon");
    dip_glsl_fail(reader->compiler, token->spot,
                  token->kind == TOKEN_WORD ? "\"%.60s\" is not a macro; test it with defined()"
                                            : "a condition cannot have \"%.60s\" here",
                  token_text(token));
}

/* NOLINTBEGIN(misc-no-recursion): dip_glsl_descend() bounds it. */
static uint32_t read_operands(ConditionReader *reader, int least_precedence);

static uint32_t read_operand(ConditionReader *reader)
{
    const GlslToken *token = reader->next++;
    uint32_t value = 0;
    dip_glsl_descend(reader->compiler);
    if (token_is(token, "(")) {
        value = read_operands(reader, 1);
        if (!token_is(reader->next, ")"))
            refuse(reader, reader->next);
        reader->next++;
    } else if (dip_glsl_is_among(token_text(token), " + - ~ ! ")) {
        value = read_operand(reader);
        value = token_is(token, "-") ? -value : token_is(token, "~") ? ~value : value;
        value = token_is(token, "!") ? !value : value;
    } else if (token->kind == TOKEN_NUMBER
                   ? !dip_glsl_read_integer(reader->compiler, token, &value, &(bool){false})
                   : token->kind != TOKEN_WORD || reader->is_needed) {
        refuse(reader, token);
    }
    glsl_ascend(reader->compiler);
    return value;
}

static uint32_t read_operands(ConditionReader *reader, int least_precedence)
{
    uint32_t value = read_operand(reader);
    bool is_needed = reader->is_needed;
    for (;;) {
        GlslOperator op = dip_glsl_operator(reader->next, false);
        if (dip_glsl_precedence(op) < least_precedence)
            return value;
        reader->next++;
        reader->is_needed &= op != (value ? OPERATOR_EITHER : OPERATOR_BOTH);
        value = apply(op, value, read_operands(reader, dip_glsl_precedence(op) + 1));
        reader->is_needed = is_needed;
    }
}
/* NOLINTEND(misc-no-recursion) */

bool dip_glsl_condition_holds(Compiler *compiler, const GlslToken *tokens)
{
    ConditionReader reader = {compiler, tokens, true};
    uint32_t value = read_operands(&reader, 1);
    if (reader.next->kind != TOKEN_END)
        refuse(&reader, reader.next);
    return value != 0;
}
