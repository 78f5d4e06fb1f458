/* Reads expressions, by precedence climbing. typing.c makes their nodes. */
#include "core/glsl/parser.h"

static Expression *parse_number(GlslParser *parser)
{
    const GlslToken *token = parser->next++;
    uint32_t bits = 0;
    bool is_unsigned = false;
    if (dip_glsl_read_integer(parser->compiler, token, &bits, &is_unsigned))
        return dip_make_literal(parser, token->spot, is_unsigned ? BASIC_UINT : BASIC_INT, bits);
    return dip_make_literal(parser, token->spot, BASIC_FLOAT,
                            float_bits(dip_glsl_read_float(parser->compiler, token)));
}

static Expression *make_variable(GlslParser *parser, const GlslToken *name)
{
    const GlslSymbol *symbol = name->spelling->symbol;
    if (!symbol && strncmp(token_text(name), "gl_", 3) == 0)
        dip_glsl_leave_out(parser->compiler, name->spot, token_text(name));
    if (!symbol || !symbol->variable)
        dip_glsl_fail(parser->compiler, name->spot, "\"%.60s\" is %s", token_text(name),
                      symbol ? "a function, not a variable" : "not declared");
    return dip_make_reference(parser, name->spot, symbol->variable);
}

static bool is_increment(const GlslToken *token)
{
    return token_is(token, "++") || token_is(token, "--");
}

static Expression *make_increment(GlslParser *parser, const GlslToken *token, Expression *target,
                                  bool gives_old_value)
{
    if (!is_numeric_type(target->type))
        dip_glsl_fail(parser->compiler, token->spot, "\"%s\" cannot take %s", token_text(token),
                      dip_glsl_type_name(target->type).text);
    BasicType basic = target->type.basic;
    Expression *one =
        dip_make_literal(parser, token->spot, basic, basic == BASIC_FLOAT ? float_bits(1) : 1);
    Expression *increment = dip_make_assignment(
        parser, token, token_is(token, "++") ? OPERATOR_ADD : OPERATOR_SUBTRACT, target, one);
    increment->gives_old_value = gives_old_value;
    return increment;
}

static Expression *parse_member(GlslParser *parser, Expression *whole)
{
    const GlslToken *name = dip_parser_expect_name(parser);
    if (whole->type.length == 0 || !token_is(name, "length"))
        return dip_make_member(parser, whole, name);
    dip_parser_expect(parser, "(");
    dip_parser_expect(parser, ")");
    return dip_make_literal(parser, whole->spot, BASIC_INT, (uint32_t)whole->type.length);
}

/* NOLINTBEGIN(misc-no-recursion): dip_glsl_descend() bounds it. */
static Expressions parse_arguments(GlslParser *parser)
{
    Expressions arguments = {0};
    dip_parser_expect(parser, "(");
    parser->next += token_is(parser->next, "void") && token_is(parser->next + 1, ")");
    if (parser_takes(parser, ")"))
        return arguments;
    do {
        Expression *argument = dip_parse_assignment(parser);
        GLSL_APPEND(parser->compiler, arguments, argument);
    } while (parser_takes(parser, ","));
    dip_parser_expect(parser, ")");
    return arguments;
}

static Expression *parse_primary(GlslParser *parser)
{
    const GlslToken *token = parser->next;
    if (token->kind == TOKEN_NUMBER)
        return parse_number(parser);
    if (parser_takes(parser, "true") || parser_takes(parser, "false"))
        return dip_make_literal(parser, token->spot, BASIC_BOOL,
                                token_is(token, "true") ? UINT32_MAX : 0);
    if (parser_takes(parser, "(")) {
        Expression *inner = dip_parse_expression(parser);
        dip_parser_expect(parser, ")");
        return inner;
    }
    if (dip_parser_sees_type(parser)) {
        GlslType type = dip_parse_type(parser);
        return dip_make_constructor(parser, token->spot, type, parse_arguments(parser));
    }
    if (token->kind != TOKEN_WORD || token->spelling->is_keyword)
        dip_parser_refuse(parser, "an expression");
    if (token_is(++parser->next, "("))
        return dip_make_call(parser, token, parse_arguments(parser));
    return make_variable(parser, token);
}

static Expression *parse_postfix(GlslParser *parser)
{
    for (Expression *whole = parse_primary(parser);;) {
        if (parser_takes(parser, ".")) {
            whole = parse_member(parser, whole);
        } else if (parser_takes(parser, "[")) {
            whole = dip_make_index(parser, whole, dip_parse_expression(parser));
            dip_parser_expect(parser, "]");
        } else if (is_increment(parser->next)) {
            whole = make_increment(parser, parser->next++, whole, true);
        } else {
            return whole;
        }
    }
}

static Expression *parse_unary(GlslParser *parser)
{
    const GlslToken *token = parser->next;
    parser->compiler->spot = token->spot;
    bool has_prefix =
        token->kind == TOKEN_SYMBOL && dip_glsl_is_among(token_text(token), " + - ! ~ ++ -- ");
    parser->next += has_prefix;
    dip_glsl_descend(parser->compiler);
    Expression *operand = has_prefix ? parse_unary(parser) : parse_postfix(parser);
    glsl_ascend(parser->compiler);
    if (!has_prefix)
        return operand;
    return is_increment(token) ? make_increment(parser, token, operand, false)
                               : dip_make_unary(parser, token, operand);
}

static Expression *parse_binary(GlslParser *parser, int least_precedence)
{
    for (Expression *left = parse_unary(parser);;) {
        const GlslToken *token = parser->next;
        int precedence = dip_glsl_precedence(dip_glsl_operator(token, false));
        if (precedence < least_precedence)
            return left;
        parser->next++;
        dip_glsl_descend(parser->compiler);
        left = dip_make_binary(parser, token, left, parse_binary(parser, precedence + 1));
        glsl_ascend(parser->compiler);
    }
}

Expression *dip_parse_assignment(GlslParser *parser)
{
    dip_glsl_descend(parser->compiler);
    Expression *left = parse_binary(parser, 1);
    const GlslToken *token = parser->next;
    GlslOperator op = dip_glsl_operator(token, true);
    if (parser_takes(parser, "?")) {
        Expression *then = dip_parse_expression(parser);
        dip_parser_expect(parser, ":");
        left = dip_make_choice(parser, left, then, dip_parse_assignment(parser));
    } else if (op != OPERATOR_NONE || token_is(token, "=")) {
        parser->next++;
        left = dip_make_assignment(parser, token, op, left, dip_parse_assignment(parser));
    }
    glsl_ascend(parser->compiler);
    return left;
}

Expression *dip_parse_expression(GlslParser *parser)
{
    Expression *left = dip_parse_assignment(parser);
    while (parser_takes(parser, ",")) {
        Expression *right = dip_parse_assignment(parser);
        left =
            dip_make_expression(parser, EXPRESSION_SEQUENCE, left->spot, right->type, left, right);
    }
    return left;
}
/* NOLINTEND(misc-no-recursion) */
