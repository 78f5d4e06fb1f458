/* What the parts of the parser share. It descends recursively, in one pass, since GLSL declares
 * every name before its use. */
#ifndef DIP_CORE_GLSL_PARSER_H
#define DIP_CORE_GLSL_PARSER_H

#include "core/glsl/syntax.h"

/* What a name means in one scope. One of the last three fields is set. */
typedef struct GlslSymbol {
    Spelling *name;
    struct GlslSymbol *hidden;   /* What the name means outside that scope. */
    struct GlslSymbol *previous; /* The symbol that was declared before this one. */
    int32_t scope;
    GlslVariable *variable;
    const GlslStruct *structure;
    GlslFunction *function; /* The first of its overloads. */
} GlslSymbol;

typedef struct GlslParser {
    Compiler *compiler;
    const GlslToken *next;
    GlslSymbol *last_symbol;
    int32_t scope; /* How many scopes are open, beside the global one. */
    uint32_t variable_count;
    GlslFunction *function; /* The function whose body is being read. */
    bool has_returned;
    int32_t loops, switches; /* How many of each are open. */
    GlslUnit unit;
} GlslParser;

/* A list of statements that is being added to. */
typedef struct StatementList {
    Statement *first, *last;
} StatementList;

/* ---- scopes.c ---- */

/* Marks the keywords, and declares the variables that every shader has. */
void dip_parser_start(GlslParser *parser, const dip_constant *constants, size_t constant_count);
void dip_parser_end_scope(GlslParser *parser);
GlslSymbol *dip_parser_declare(GlslParser *parser, const GlslToken *name);
/* The name may be NULL. */
GlslVariable *dip_parser_add_variable(GlslParser *parser, const GlslToken *name, GlslType type);

/* Fails, saying what was wanted in place of the next token. */
noreturn void dip_parser_refuse(const GlslParser *parser, const char *wanted);
void dip_parser_expect(GlslParser *parser, const char *symbol);
const GlslToken *dip_parser_expect_name(GlslParser *parser);

/* ---- parse_declarations.c ---- */

bool dip_parser_sees_type(const GlslParser *parser);
GlslType dip_parse_type(GlslParser *parser);
/* Reads a declaration, with its semicolon, if one comes next. */
bool dip_parse_declaration(GlslParser *parser, StatementList *list);

/* ---- parse_statements.c ---- */

Statement *dip_parser_add_statement(GlslParser *parser, StatementList *list, StatementKind kind,
                                    SourceSpot spot);
/* Reads statements between braces, in the scope that is open. */
Statement *dip_parse_braces(GlslParser *parser);

/* ---- parse_expressions.c ---- */

Expression *dip_parse_expression(GlslParser *parser);
/* Reads an expression that has no comma operator. */
Expression *dip_parse_assignment(GlslParser *parser);

/* ---- typing.c: each checks its operands, and folds the result if they are constant. ---- */

Expression *dip_make_expression(GlslParser *parser, ExpressionKind kind, SourceSpot spot,
                                GlslType type, Expression *first, Expression *second);
Expression *dip_fold_expression(GlslParser *parser, Expression *expression);
Expression *dip_make_literal(GlslParser *parser, SourceSpot spot, BasicType basic, uint32_t bits);
Expression *dip_make_reference(GlslParser *parser, SourceSpot spot, GlslVariable *variable);
Expression *dip_make_member(GlslParser *parser, Expression *whole, const GlslToken *name);
Expression *dip_make_index(GlslParser *parser, Expression *whole, Expression *index);
Expression *dip_make_unary(GlslParser *parser, const GlslToken *token, Expression *operand);
Expression *dip_make_binary(GlslParser *parser, const GlslToken *token, Expression *left,
                            Expression *right);
Expression *dip_make_choice(GlslParser *parser, Expression *condition, Expression *then,
                            Expression *otherwise);
Expression *dip_make_assignment(GlslParser *parser, const GlslToken *token, GlslOperator op,
                                Expression *target, Expression *value);
/* Checks that an expression can be assigned to, and notes that it is. */
void dip_parser_note_write(GlslParser *parser, const Expression *target);
/* `role` says in the error what the expression is. */
void dip_parser_require(const GlslParser *parser, const Expression *expression, GlslType type,
                        const char *role);

/* ---- typing_calls.c ---- */

Expression *dip_make_constructor(GlslParser *parser, SourceSpot spot, GlslType type,
                                 Expressions arguments);
Expression *dip_make_call(GlslParser *parser, const GlslToken *name, Expressions arguments);

/* Takes the next token if it is spelt so. */
static inline bool parser_takes(GlslParser *parser, const char *text)
{
    bool matches = token_is(parser->next, text);
    parser->next += matches;
    return matches;
}

#endif
