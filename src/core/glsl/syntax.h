/* The tree that the parser makes. Every name in it is resolved, and every type is checked. */
#ifndef DIP_CORE_GLSL_SYNTAX_H
#define DIP_CORE_GLSL_SYNTAX_H

#include "core/glsl/builder.h"
#include "core/glsl/types.h"

typedef struct GlslVariable {
    const Spelling *name; /* NULL for one that the source cannot name. */
    GlslType type;
    const Scalar *fixed; /* The value of a constant or a uniform; otherwise NULL. */
    bool is_constant;    /* It can be a part of a constant expression. */
    bool is_read_only, is_written;
    bool copies_in, copies_out; /* For a parameter. */
    uint32_t serial;            /* Variables are numbered as they are declared. */
    /* Where lowering keeps its scalars. GLSL has no recursion, so one place is enough. */
    uint32_t first_slot;
} GlslVariable;

typedef ARRAY(GlslVariable *) GlslVariables;

typedef struct GlslFunction {
    const Spelling *name;
    GlslVariables parameters;
    GlslVariable *result;
    const struct Statement *body; /* NULL while it has only a prototype. */
    struct GlslFunction *overload;
    bool is_being_inlined;
} GlslFunction;

typedef enum ExpressionKind {
    EXPRESSION_CONSTANT,
    EXPRESSION_VARIABLE,
    EXPRESSION_FIELD,
    EXPRESSION_SWIZZLE,
    EXPRESSION_INDEX,
    EXPRESSION_NEGATION,
    EXPRESSION_COMPLEMENT, /* Both ! and ~. */
    EXPRESSION_BINARY,
    EXPRESSION_CHOICE, /* The operator ?:, and also && and ||. */
    EXPRESSION_CONSTRUCTOR,
    EXPRESSION_BUILT_IN,
    /* The kinds from here on are never constant. */
    EXPRESSION_ASSIGNMENT, /* Also ++ and --. */
    EXPRESSION_SEQUENCE,
    EXPRESSION_CALL
} ExpressionKind;

typedef ARRAY(struct Expression *) Expressions;

typedef struct Expression {
    ExpressionKind kind;
    SourceSpot spot;
    GlslType type;
    Expressions operands;
    union {
        const Scalar *scalars;
        GlslVariable *variable;
        int32_t first_scalar;
        uint8_t components[4];
        struct {
            GlslOperator op; /* OPERATOR_NONE for a plain assignment. */
            bool gives_old_value;
        };
        const struct BuiltIn *built_in;
        GlslFunction *function;
    };
} Expression;

typedef enum StatementKind {
    STATEMENT_BLOCK,
    STATEMENT_DECLARATION,
    STATEMENT_EXPRESSION,
    STATEMENT_IF,
    STATEMENT_SWITCH,
    STATEMENT_CASE, /* Without an expression, it is the default. */
    STATEMENT_LOOP,
    STATEMENT_BREAK,
    STATEMENT_CONTINUE,
    STATEMENT_RETURN
} StatementKind;

typedef struct Statement {
    StatementKind kind;
    SourceSpot spot;
    struct Statement *next;
    Expression *expression; /* A condition, a selector, a label or an initialiser; or NULL. */
    struct Statement *body, *otherwise; /* The first of a list, or NULL. */
    GlslVariable *variable;

    /* The rest is for a loop. */
    Expression *step;
    bool tests_last;
    uint32_t first_serial;         /* Of the variables that are declared inside. */
    size_t first_write, end_write; /* The part of GlslUnit.writes that lies inside. */
} Statement;

typedef struct GlslUnit {
    Statement *globals; /* Their declarations. */
    GlslFunction *shade;
    GlslVariable *discarded; /* A global bool, which `discard` sets. */
    GlslVariables writes;    /* The variable of each assignment, in the order of the source. */
} GlslUnit;

GlslUnit dip_glsl_parse(Compiler *compiler, const GlslToken *tokens, const dip_constant *constants,
                        size_t constant_count);

static inline Scalar *new_scalars(Compiler *compiler, int32_t count)
{
    return dip_glsl_allocate(compiler, (size_t)count, sizeof(Scalar));
}

#endif
