/* Reads statements. */
#include "core/glsl/parser.h"

Statement *dip_parser_add_statement(GlslParser *parser, StatementList *list, StatementKind kind,
                                    SourceSpot spot)
{
    Statement *statement = GLSL_NEW(parser->compiler, Statement);
    statement->kind = kind;
    statement->spot = spot;
    *(list->last ? &list->last->next : &list->first) = statement;
    return list->last = statement;
}

static void add_assignment(GlslParser *parser, StatementList *list, const GlslToken *token,
                           GlslVariable *variable, Expression *value)
{
    dip_parser_add_statement(parser, list, STATEMENT_EXPRESSION, token->spot)->expression =
        dip_make_assignment(parser, token, OPERATOR_NONE,
                            dip_make_reference(parser, token->spot, variable), value);
}

static Expression *parse_condition(GlslParser *parser)
{
    if (dip_parser_sees_type(parser) && parser->next[1].kind == TOKEN_WORD)
        dip_glsl_leave_out(parser->compiler, parser->next->spot, "a declaration as a condition");
    Expression *condition = dip_parse_expression(parser);
    dip_parser_require(parser, condition, scalar_type(BASIC_BOOL), "the condition");
    return condition;
}

static Expression *parse_bracketed_condition(GlslParser *parser)
{
    dip_parser_expect(parser, "(");
    Expression *condition = parse_condition(parser);
    dip_parser_expect(parser, ")");
    return condition;
}

/* NOLINTBEGIN(misc-no-recursion): dip_glsl_descend() bounds it. */
static void parse_statement(GlslParser *parser, StatementList *list);

/* Reads a statement that has a scope of its own. */
static Statement *parse_body(GlslParser *parser)
{
    StatementList body = {0};
    parser->scope++;
    parse_statement(parser, &body);
    dip_parser_end_scope(parser);
    return body.first;
}

Statement *dip_parse_braces(GlslParser *parser)
{
    Statement *block =
        dip_parser_add_statement(parser, &(StatementList){0}, STATEMENT_BLOCK, parser->next->spot);
    StatementList body = {0};
    dip_parser_expect(parser, "{");
    while (!parser_takes(parser, "}")) {
        if (parser->next->kind == TOKEN_END)
            dip_glsl_fail(parser->compiler, block->spot, "this \"{\" is never closed");
        parse_statement(parser, &body);
    }
    block->body = body.first;
    return block;
}

static void parse_for_header(GlslParser *parser, Statement *loop)
{
    loop->expression = token_is(parser->next, ";") ? NULL : parse_condition(parser);
    dip_parser_expect(parser, ";");
    loop->step = token_is(parser->next, ")") ? NULL : dip_parse_expression(parser);
    dip_parser_expect(parser, ")");
}

/* Reads a declaration or an expression, or nothing, with its semicolon. */
static void parse_simple_statement(GlslParser *parser, StatementList *list)
{
    if (parser_takes(parser, ";") || dip_parse_declaration(parser, list))
        return;
    Statement *statement =
        dip_parser_add_statement(parser, list, STATEMENT_EXPRESSION, parser->next->spot);
    statement->expression = dip_parse_expression(parser);
    dip_parser_expect(parser, ";");
}

/* Returns a list, since a `for` may start with declarations. */
static Statement *parse_loop(GlslParser *parser, const GlslToken *keyword)
{
    StatementList list = {0};
    parser->scope++;
    if (token_is(keyword, "for")) {
        dip_parser_expect(parser, "(");
        parse_simple_statement(parser, &list);
    }
    Statement *loop = dip_parser_add_statement(parser, &list, STATEMENT_LOOP, keyword->spot);
    loop->first_serial = parser->variable_count;
    loop->first_write = parser->unit.writes.count;
    loop->tests_last = token_is(keyword, "do");
    if (token_is(keyword, "for"))
        parse_for_header(parser, loop);
    else if (!loop->tests_last)
        loop->expression = parse_bracketed_condition(parser);
    parser->loops++;
    /* The braces of a `for` or a `while` share the scope of its header. */
    bool shares_scope = !loop->tests_last && token_is(parser->next, "{");
    loop->body = shares_scope ? dip_parse_braces(parser)->body : parse_body(parser);
    parser->loops--;
    if (loop->tests_last) {
        dip_parser_expect(parser, "while");
        loop->expression = parse_bracketed_condition(parser);
        dip_parser_expect(parser, ";");
    }
    loop->end_write = parser->unit.writes.count;
    dip_parser_end_scope(parser);
    return list.first;
}

static void parse_label(GlslParser *parser, const Statement *choice, StatementList *body)
{
    Compiler *compiler = parser->compiler;
    const GlslToken *keyword = parser->next++;
    Expression *value = token_is(keyword, "case") ? dip_parse_expression(parser) : NULL;
    if (value)
        dip_parser_require(parser, value, choice->expression->type, "the label");
    if (value && value->kind != EXPRESSION_CONSTANT)
        dip_glsl_fail(compiler, value->spot, "the label must be a constant expression");
    for (const Statement *other = body->first; other; other = other->next) {
        dip_glsl_spend(compiler, 1);
        if (other->kind == STATEMENT_CASE && !other->expression == !value &&
            (!value || literal_bits(compiler, other->expression->scalars[0]) ==
                           literal_bits(compiler, value->scalars[0])))
            dip_glsl_fail(compiler, keyword->spot, "the switch already has this label");
    }
    dip_parser_expect(parser, ":");
    dip_parser_add_statement(parser, body, STATEMENT_CASE, keyword->spot)->expression = value;
}

static void parse_switch(GlslParser *parser, Statement *choice)
{
    dip_parser_expect(parser, "(");
    choice->expression = dip_parse_expression(parser);
    if (!types_equal(choice->expression->type, scalar_type(BASIC_UINT)))
        dip_parser_require(parser, choice->expression, scalar_type(BASIC_INT),
                           "what a switch tests");
    dip_parser_expect(parser, ")");
    dip_parser_expect(parser, "{");
    StatementList body = {0};
    parser->scope++;
    parser->switches++;
    while (!parser_takes(parser, "}")) {
        if (token_is(parser->next, "case") || token_is(parser->next, "default"))
            parse_label(parser, choice, &body);
        else if (body.first)
            parse_statement(parser, &body);
        else
            dip_parser_refuse(parser, "\"case\"");
    }
    parser->switches--;
    dip_parser_end_scope(parser);
    choice->body = body.first;
}

static void parse_return(GlslParser *parser, StatementList *list, const GlslToken *keyword)
{
    GlslVariable *result = parser->function->result;
    if (token_is(parser->next, ";") != (result->type.basic == BASIC_VOID))
        dip_glsl_fail(parser->compiler, keyword->spot, "\"%.60s\" must return %s",
                      parser->function->name->text,
                      result->type.basic == BASIC_VOID ? "nothing" : "a value");
    if (result->type.basic != BASIC_VOID) {
        Expression *value = dip_parse_expression(parser);
        dip_parser_require(parser, value, result->type, "the result");
        add_assignment(parser, list, keyword, result, value);
    }
    parser->has_returned = true;
    dip_parser_add_statement(parser, list, STATEMENT_RETURN, keyword->spot);
}

/* A shader has no effect but its result, so a pixel that is discarded may as well go on, which
 * costs no selections. It leaves a loop, though, since that may have no other end. */
static void add_discard(GlslParser *parser, StatementList *list, const GlslToken *keyword)
{
    add_assignment(parser, list, keyword, parser->unit.discarded,
                   dip_make_literal(parser, keyword->spot, BASIC_BOOL, UINT32_MAX));
    if (parser->loops > 0)
        dip_parser_add_statement(parser, list, STATEMENT_RETURN, keyword->spot);
}

static void parse_jump(GlslParser *parser, StatementList *list, const GlslToken *keyword)
{
    bool is_break = token_is(keyword, "break");
    if (token_is(keyword, "return"))
        parse_return(parser, list, keyword);
    else if (token_is(keyword, "discard"))
        add_discard(parser, list, keyword);
    else if (parser->loops > 0 || (is_break && parser->switches > 0))
        dip_parser_add_statement(parser, list, is_break ? STATEMENT_BREAK : STATEMENT_CONTINUE,
                                 keyword->spot);
    else
        dip_glsl_fail(parser->compiler, keyword->spot, "this \"%s\" is in no loop",
                      token_text(keyword));
    dip_parser_expect(parser, ";");
}

static void parse_statement(GlslParser *parser, StatementList *list)
{
    const GlslToken *first = parser->next;
    parser->compiler->spot = first->spot;
    dip_glsl_descend(parser->compiler);
    if (token_is(first, "{")) {
        parser->scope++;
        Statement *block = dip_parser_add_statement(parser, list, STATEMENT_BLOCK, first->spot);
        block->body = dip_parse_braces(parser)->body;
        dip_parser_end_scope(parser);
    } else if (parser_takes(parser, "if")) {
        Statement *branch = dip_parser_add_statement(parser, list, STATEMENT_IF, first->spot);
        branch->expression = parse_bracketed_condition(parser);
        branch->body = parse_body(parser);
        branch->otherwise = parser_takes(parser, "else") ? parse_body(parser) : NULL;
    } else if (parser_takes(parser, "switch")) {
        parse_switch(parser, dip_parser_add_statement(parser, list, STATEMENT_SWITCH, first->spot));
    } else if (dip_glsl_is_among(token_text(first), " for while do ")) {
        Statement *block = dip_parser_add_statement(parser, list, STATEMENT_BLOCK, first->spot);
        block->body = parse_loop(parser, parser->next++);
    } else if (dip_glsl_is_among(token_text(first), " return break continue discard ")) {
        parse_jump(parser, list, parser->next++);
    } else {
        parse_simple_statement(parser, list);
    }
    glsl_ascend(parser->compiler);
}
/* NOLINTEND(misc-no-recursion) */
