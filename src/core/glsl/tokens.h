/* Tokens, and the words that they are spelt with. Each spelling is kept once, and carries whatever
 * it now means to the preprocessor and to the parser. */
#ifndef DIP_CORE_GLSL_TOKENS_H
#define DIP_CORE_GLSL_TOKENS_H

#include "core/glsl/compiler.h"

#include <string.h>

typedef struct Spelling {
    const char *text;
    struct Spelling *next;     /* In its bucket. */
    struct Macro *macro;       /* These two may be NULL. */
    struct GlslSymbol *symbol; /* The innermost declaration. */
    bool is_keyword;           /* It cannot be a name. */
} Spelling;

typedef enum GlslTokenKind {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER, /* It starts as a number does, but may still be malformed. */
    TOKEN_SYMBOL,
    TOKEN_STRAY,    /* A character that GLSL has no use for. */
    TOKEN_MACRO_END /* The preprocessor's own mark. It is spelt as the macro. */
} GlslTokenKind;

typedef struct GlslToken {
    Spelling *spelling;
    SourceSpot spot;
    uint8_t kind;
    bool starts_line, follows_space;
    bool is_spent; /* It was met inside the macro that it names, and is never expanded. */
} GlslToken;

typedef ARRAY(GlslToken) GlslTokens;

void dip_lexicon_start(Compiler *compiler);
Spelling *dip_glsl_spell(Compiler *compiler, const char *text, size_t length);

/* Both return tokens that end with a TOKEN_END. */
const GlslToken *dip_glsl_lex(Compiler *compiler, const char *source);
const GlslToken *dip_glsl_preprocess(Compiler *compiler, const GlslToken *tokens);

/* Evaluates the condition of an #if, whose macros have been expanded. */
bool dip_glsl_condition_holds(Compiler *compiler, const GlslToken *tokens);

/* Reads a number that has no point and no exponent. Returns false for any other. */
bool dip_glsl_read_integer(Compiler *compiler, const GlslToken *token, uint32_t *bits,
                           bool *is_unsigned);
float dip_glsl_read_float(Compiler *compiler, const GlslToken *token);

/* From the loosest to the tightest. */
typedef enum GlslOperator {
    OPERATOR_EITHER,
    OPERATOR_DIFFER,
    OPERATOR_BOTH,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_AND,
    OPERATOR_EQUAL,
    OPERATOR_UNEQUAL,
    OPERATOR_LESS,
    OPERATOR_GREATER,
    OPERATOR_AT_MOST,
    OPERATOR_AT_LEAST,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_NONE
} GlslOperator;

/* Returns the binary operator that a token is, or with `assigns` the one that it assigns with. */
GlslOperator dip_glsl_operator(const GlslToken *token, bool assigns);
/* A tighter operator has a higher precedence, from one. That of OPERATOR_NONE is zero. */
int dip_glsl_precedence(GlslOperator op);

static inline const char *token_text(const GlslToken *token)
{
    return token->spelling->text;
}

static inline bool token_is(const GlslToken *token, const char *text)
{
    return token_text(token)[0] == text[0] && strcmp(token_text(token), text) == 0;
}

/* Whether a word is in a list that has a space before and after each of its words. */
bool dip_glsl_is_among(const char *word, const char *list);

#endif
