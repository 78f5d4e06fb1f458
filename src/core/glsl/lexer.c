/* Cuts GLSL into tokens, and reads its numbers and operators. */
#include "core/base/hash.h"
#include "core/base/strings.h"
#include "core/glsl/tokens.h"

#include <float.h>
#include <math.h>

enum {
    BUCKETS = 1024,
    LONGEST_TOKEN = 1024 /* As in GLSL ES. */
};

typedef struct Lexicon {
    Spelling *buckets[BUCKETS];
} Lexicon;

typedef struct Lexer {
    const char *next;
    SourceSpot spot;
} Lexer;

static const struct {
    char text[3];
    uint8_t precedence;
    bool assigns;
} operators[OPERATOR_NONE + 1] = {
    {"||", 1, false}, {"^^", 2, false}, {"&&", 3, false}, {"|", 4, true},  {"^", 5, true},
    {"&", 6, true},   {"==", 7, false}, {"!=", 7, false}, {"<", 8, false}, {">", 8, false},
    {"<=", 8, false}, {">=", 8, false}, {"<<", 9, true},  {">>", 9, true}, {"+", 10, true},
    {"-", 10, true},  {"*", 11, true},  {"/", 11, true},  {"%", 11, true}};

void dip_lexicon_start(Compiler *compiler)
{
    compiler->lexicon = GLSL_NEW(compiler, Lexicon);
}

Spelling *dip_glsl_spell(Compiler *compiler, const char *text, size_t length)
{
    Spelling **bucket = &compiler->lexicon->buckets[(hash_bytes(0, text, length) >> 32) % BUCKETS];
    for (Spelling *known = *bucket; known; known = known->next) {
        if (strncmp(known->text, text, length) == 0 && known->text[length] == 0)
            return known;
        dip_glsl_spend(compiler, 1);
    }
    Spelling *added = GLSL_NEW(compiler, Spelling);
    added->text = memcpy(dip_glsl_allocate(compiler, length + 1, 1), text, length);
    added->next = *bucket;
    *bucket = added;
    return added;
}

bool dip_glsl_is_among(const char *word, const char *list)
{
    for (const char *found = list; word[0] && (found = strstr(found + 1, word));) {
        if (found[-1] == ' ' && found[strlen(word)] == ' ')
            return true;
    }
    return false;
}

static size_t line_end_length(const char *text)
{
    return text[0] == '\r' && text[1] == '\n' ? 2 : text[0] == '\r' || text[0] == '\n';
}

/* Takes a byte, or the end of a line. */
static void take(Lexer *lexer)
{
    size_t line_end = line_end_length(lexer->next);
    lexer->next += line_end ? line_end : 1;
    if (line_end)
        lexer->spot = (SourceSpot){lexer->spot.line + 1, 1};
    else
        lexer->spot.column += (*lexer->next & 0xc0) != 0x80;
}

/* Takes a backslash and the end of a line, if those come next. */
static bool take_continuation(Lexer *lexer)
{
    if (lexer->next[0] != '\\' || !line_end_length(lexer->next + 1))
        return false;
    take(lexer);
    take(lexer);
    return true;
}

static bool take_comment(Compiler *compiler, Lexer *lexer)
{
    if (strncmp(lexer->next, "//", 2) == 0) {
        while (*lexer->next && !line_end_length(lexer->next)) {
            if (!take_continuation(lexer))
                take(lexer);
        }
        return true;
    }
    if (strncmp(lexer->next, "/*", 2) != 0)
        return false;
    const char *end = strstr(lexer->next + 2, "*/");
    if (!end)
        dip_glsl_fail(compiler, lexer->spot, "the comment never ends");
    while (lexer->next < end + 2)
        take(lexer);
    return true;
}

static void take_space(Compiler *compiler, Lexer *lexer, GlslToken *token)
{
    for (;; token->follows_space = true) {
        token->starts_line |= line_end_length(lexer->next) > 0;
        if (*lexer->next && strchr(" \t\v\f\r\n", *lexer->next))
            take(lexer);
        else if (!take_continuation(lexer) && !take_comment(compiler, lexer))
            return;
    }
}

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_letter(char character)
{
    return character == '_' || ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

static size_t number_length(const char *text)
{
    bool is_hexadecimal = text[0] == '0' && (text[1] | 0x20) == 'x';
    size_t length = 1;
    while (is_digit(text[length]) || is_letter(text[length]) || text[length] == '.' ||
           (!is_hexadecimal && (text[length - 1] | 0x20) == 'e' &&
            (text[length] == '+' || text[length] == '-')))
        length++;
    return length;
}

static size_t symbol_length(const char *text)
{
    if (text[1] == text[0] && strchr("<>", text[0]))
        return text[2] == '=' ? 3 : 2;
    return (text[1] == text[0] && strchr("+-&|^#", text[0])) ||
                   (text[1] == '=' && strchr("+-*/%&|^<>=!", text[0]))
               ? 2
               : 1;
}

static size_t measure_token(const char *text, GlslToken *token)
{
    size_t length = 1;
    if (is_letter(text[0])) {
        token->kind = TOKEN_WORD;
        while (is_letter(text[length]) || is_digit(text[length]))
            length++;
    } else if (is_digit(text[0]) || (text[0] == '.' && is_digit(text[1]))) {
        token->kind = TOKEN_NUMBER;
        length = number_length(text);
    } else if (strchr("+-*/%&|^<>=!~?:;,.()[]{}#", text[0])) {
        token->kind = TOKEN_SYMBOL;
        length = symbol_length(text);
    } else {
        token->kind = TOKEN_STRAY;
        while ((text[length] & 0xc0) == 0x80)
            length++;
    }
    return length;
}

const GlslToken *dip_glsl_lex(Compiler *compiler, const char *source)
{
    GlslTokens tokens = {0};
    Lexer lexer = {source, {1, 1}};
    for (bool has_ended = false; !has_ended;) {
        GlslToken token = {.starts_line = tokens.count == 0};
        take_space(compiler, &lexer, &token);
        has_ended = !*lexer.next;
        token.starts_line |= has_ended;
        token.spot = compiler->spot = lexer.spot;
        size_t length = has_ended ? 0 : measure_token(lexer.next, &token);
        if (length > LONGEST_TOKEN)
            dip_glsl_exceed(compiler, "characters in one name or number", LONGEST_TOKEN);
        token.spelling = dip_glsl_spell(compiler, lexer.next, length);
        while (length-- > 0)
            take(&lexer);
        GLSL_APPEND(compiler, tokens, token);
    }
    return tokens.items;
}

bool dip_glsl_read_integer(Compiler *compiler, const GlslToken *token, uint32_t *bits,
                           bool *is_unsigned)
{
    const char *text = token_text(token);
    uint32_t base = text[0] != '0' ? 10 : (text[1] | 0x20) == 'x' ? 16 : 8;
    if (base != 16 && strpbrk(text, ".eE"))
        return false;
    const char *first = base == 16 ? text + 2 : text;
    const char *next = first;
    uint64_t number = 0;
    for (;; next++) {
        uint32_t digit = is_digit(*next)    ? (uint32_t)(*next - '0')
                         : is_letter(*next) ? (uint32_t)((*next | 0x20) - 'a' + 10)
                                            : base;
        if (digit >= base)
            break;
        number = number * base + digit;
        if (number > UINT32_MAX)
            dip_glsl_fail(compiler, token->spot, "%.40s does not fit 32 bits", text);
    }
    *is_unsigned = (*next | 0x20) == 'u';
    if (next == first || next[*is_unsigned])
        dip_glsl_fail(compiler, token->spot, "\"%.40s\" is not a number", text);
    *bits = (uint32_t)number;
    return true;
}

float dip_glsl_read_float(Compiler *compiler, const GlslToken *token)
{
    Text text = dip_text(token_text(token));
    text.length -= (text.start[text.length - 1] | 0x20) == 'f';
    double number = 0;
    if (!dip_text_to_number(text, &number))
        dip_glsl_fail(compiler, token->spot, "\"%.40s\" is not a number", text.start);
    /* The limit is half way from the largest float to the next power of two. */
    return number >= 0x1.ffffffp127 ? INFINITY : (float)fmin(number, FLT_MAX);
}

GlslOperator dip_glsl_operator(const GlslToken *token, bool assigns)
{
    const char *text = token_text(token);
    for (GlslOperator op = 0; token->kind == TOKEN_SYMBOL && op < OPERATOR_NONE; op++) {
        size_t length = strlen(operators[op].text);
        if (strncmp(text, operators[op].text, length) == 0 &&
            strcmp(text + length, assigns ? "=" : "") == 0 && (!assigns || operators[op].assigns))
            return op;
    }
    return OPERATOR_NONE;
}

int dip_glsl_precedence(GlslOperator op)
{
    return operators[op].precedence;
}
