/* Obeys the directives, and expands macros. */
#include "core/base/strings.h"
#include "core/glsl/tokens.h"

typedef struct Macro {
    GlslTokens parameters, body;
    bool is_function, is_expanding;
} Macro;

/* An #if that has not ended yet. */
typedef struct Conditional {
    SourceSpot spot;
    bool is_taken; /* The lines that follow are kept. */
    bool is_settled, has_else;
} Conditional;

typedef struct Preprocessor {
    Compiler *compiler;
    GlslTokens pending; /* What is still to be scanned for macros, with the next token last. */
    ARRAY(Conditional) conditionals;
} Preprocessor;

typedef ARRAY(GlslTokens) MacroArguments;

static GlslToken number_token(Compiler *compiler, SourceSpot spot, int32_t number)
{
    char text[16];
    int length = snprintf(text, sizeof text, "%d", number);
    return (GlslToken){
        dip_glsl_spell(compiler, text, (size_t)length), spot, TOKEN_NUMBER, false, false, false};
}

static void put_back(Preprocessor *preprocessor, const GlslToken *tokens, size_t count)
{
    dip_glsl_spend(preprocessor->compiler, count);
    while (count-- > 0)
        GLSL_APPEND(preprocessor->compiler, preprocessor->pending, tokens[count]);
}

/* Returns the next pending token above `floor` without taking it, or NULL. */
static const GlslToken *peek(Preprocessor *preprocessor, size_t floor)
{
    GlslTokens *pending = &preprocessor->pending;
    for (; pending->count > floor; pending->count--) {
        const GlslToken *token = &pending->items[pending->count - 1];
        if (token->kind != TOKEN_MACRO_END)
            return token;
        token->spelling->macro->is_expanding = false;
    }
    return NULL;
}

static GlslToken take(Preprocessor *preprocessor)
{
    GlslToken token = preprocessor->pending.items[--preprocessor->pending.count];
    token.is_spent |= token.spelling->macro && token.spelling->macro->is_expanding;
    return token;
}

static MacroArguments take_arguments(Preprocessor *preprocessor, size_t floor,
                                     const GlslToken *name)
{
    Compiler *compiler = preprocessor->compiler;
    MacroArguments arguments = {0};
    GlslTokens argument = {0};
    take(preprocessor);
    for (int32_t depth = 0; depth >= 0;) {
        if (!peek(preprocessor, floor))
            dip_glsl_fail(compiler, name->spot, "the arguments of the macro \"%.60s\" never end",
                          token_text(name));
        GlslToken token = take(preprocessor);
        depth += token_is(&token, "(") - token_is(&token, ")");
        if (depth < 0 || (depth == 0 && token_is(&token, ","))) {
            GLSL_APPEND(compiler, arguments, argument);
            argument = (GlslTokens){0};
        } else {
            GLSL_APPEND(compiler, argument, token);
        }
    }
    size_t wanted = name->spelling->macro->parameters.count;
    arguments.count -= wanted == 0 && arguments.count == 1 && arguments.items[0].count == 0;
    if (arguments.count != wanted)
        dip_glsl_fail(compiler, name->spot, "the macro \"%.60s\" takes %zu arguments, not %zu",
                      token_text(name), wanted, arguments.count);
    return arguments;
}

/* The body's own tokens take the place of the macro's name, so errors in them point there. */
static void put_back_body(Preprocessor *preprocessor, GlslToken name, MacroArguments arguments)
{
    Macro *macro = name.spelling->macro;
    name.kind = TOKEN_MACRO_END;
    put_back(preprocessor, &name, 1);
    macro->is_expanding = true;
    for (size_t i = macro->body.count; i-- > 0;) {
        GlslToken token = macro->body.items[i];
        token.spot = name.spot;
        size_t index = 0;
        while (index < arguments.count && macro->parameters.items[index].spelling != token.spelling)
            index++;
        dip_glsl_spend(preprocessor->compiler, index);
        if (index < arguments.count)
            put_back(preprocessor, arguments.items[index].items, arguments.items[index].count);
        else
            put_back(preprocessor, &token, 1);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): dip_glsl_descend() bounds it. */
static void expand(Preprocessor *preprocessor, const GlslToken *tokens, size_t count,
                   GlslTokens *out)
{
    Compiler *compiler = preprocessor->compiler;
    dip_glsl_descend(compiler);
    size_t floor = preprocessor->pending.count;
    put_back(preprocessor, tokens, count);
    while (peek(preprocessor, floor)) {
        GlslToken token = take(preprocessor);
        compiler->spot = token.spot;
        const Macro *macro = token.is_spent ? NULL : token.spelling->macro;
        const GlslToken *next = macro && macro->is_function ? peek(preprocessor, floor) : NULL;
        if (!macro || (macro->is_function && !(next && token_is(next, "(")))) {
            if (token_is(&token, "__LINE__"))
                token = number_token(compiler, token.spot, token.spot.line);
            GLSL_APPEND(compiler, *out, token);
            continue;
        }
        MacroArguments arguments =
            next ? take_arguments(preprocessor, floor, &token) : (MacroArguments){0};
        for (size_t i = 0; i < arguments.count; i++) {
            GlslTokens given = arguments.items[i];
            arguments.items[i] = (GlslTokens){0};
            expand(preprocessor, given.items, given.count, &arguments.items[i]);
        }
        put_back_body(preprocessor, token, arguments);
    }
    glsl_ascend(compiler);
}

/* Here and below, a directive's tokens end at one that starts a line. */
static const GlslToken *expect_word(Compiler *compiler, const GlslToken *token)
{
    if (token->starts_line || token->kind != TOKEN_WORD)
        dip_glsl_fail(compiler, token[-1].spot, "a name must follow \"%.60s\"",
                      token_text(token - 1));
    return token;
}

static const GlslToken *expect_closing(Compiler *compiler, const GlslToken *token)
{
    if (token->starts_line || !token_is(token, ")"))
        dip_glsl_fail(compiler, token[-1].spot, "\")\" must follow \"%.60s\"",
                      token_text(token - 1));
    return token;
}

static bool are_spelt_alike(GlslTokens a, GlslTokens b)
{
    bool are_alike = a.count == b.count;
    for (size_t i = 0; are_alike && i < a.count; i++)
        are_alike = a.items[i].spelling == b.items[i].spelling;
    return are_alike;
}

static void define(Compiler *compiler, const GlslToken *name)
{
    Macro *macro = GLSL_NEW(compiler, Macro);
    const GlslToken *token = name + 1;
    macro->is_function = !token->follows_space && token_is(token, "(");
    if (macro->is_function) {
        for (bool has_more = !token_is(++token, ")"); has_more; token += has_more) {
            GLSL_APPEND(compiler, macro->parameters, *expect_word(compiler, token));
            has_more = !(++token)->starts_line && token_is(token, ",");
        }
        expect_closing(compiler, token++);
    }
    for (; !token->starts_line; token++) {
        if (token_is(token, "##"))
            dip_glsl_leave_out(compiler, token->spot, "the operator ##");
        GLSL_APPEND(compiler, macro->body, *token);
    }
    const Macro *old = name->spelling->macro;
    if (old &&
        !(old->is_function == macro->is_function && are_spelt_alike(old->body, macro->body) &&
          are_spelt_alike(old->parameters, macro->parameters)))
        dip_glsl_fail(compiler, name->spot, "the macro \"%.60s\" already has another meaning",
                      token_text(name));
    name->spelling->macro = macro;
}

static bool test_condition(Preprocessor *preprocessor, const GlslToken *directive)
{
    Compiler *compiler = preprocessor->compiler;
    if (token_is(directive, "ifdef") || token_is(directive, "ifndef"))
        return !expect_word(compiler, directive + 1)->spelling->macro ==
               token_is(directive, "ifndef");
    GlslTokens line = {0};
    for (const GlslToken *token = directive + 1; !token->starts_line; token++) {
        GlslToken added = *token;
        if (token_is(token, "defined")) {
            bool is_bracketed = !token[1].starts_line && token_is(token + 1, "(");
            token = expect_word(compiler, token + 1 + is_bracketed);
            added = number_token(compiler, token->spot, token->spelling->macro != NULL);
            token = is_bracketed ? expect_closing(compiler, token + 1) : token;
        }
        GLSL_APPEND(compiler, line, added);
    }
    GlslTokens expanded = {0};
    expand(preprocessor, line.items, line.count, &expanded);
    GLSL_APPEND(compiler, expanded,
                (GlslToken){.spelling = dip_glsl_spell(compiler, "", 0), .spot = directive->spot});
    return dip_glsl_condition_holds(compiler, expanded.items);
}

static bool keeps_lines(const Preprocessor *preprocessor)
{
    size_t count = preprocessor->conditionals.count;
    return count == 0 || preprocessor->conditionals.items[count - 1].is_taken;
}

static void obey_conditional(Preprocessor *preprocessor, const GlslToken *directive)
{
    Compiler *compiler = preprocessor->compiler;
    if (token_text(directive)[0] == 'i') {
        Conditional opened = {.spot = directive->spot, .is_settled = !keeps_lines(preprocessor)};
        GLSL_APPEND(compiler, preprocessor->conditionals, opened);
    }
    if (preprocessor->conditionals.count == 0)
        dip_glsl_fail(compiler, directive->spot, "this #%s has no #if", token_text(directive));
    Conditional *open = &preprocessor->conditionals.items[preprocessor->conditionals.count - 1];
    if (token_is(directive, "endif")) {
        preprocessor->conditionals.count--;
        return;
    }
    if (open->has_else)
        dip_glsl_fail(compiler, directive->spot, "#%s cannot follow #else", token_text(directive));
    open->has_else = token_is(directive, "else");
    open->is_taken =
        !open->is_settled && (open->has_else || test_condition(preprocessor, directive));
    open->is_settled |= open->is_taken;
}

static noreturn void obey_error(Compiler *compiler, const GlslToken *directive)
{
    Phrase message = {"#error"};
    for (const GlslToken *token = directive + 1; !token->starts_line; token++)
        dip_phrase_add(&message, token->follows_space ? " " : "", token_text(token));
    dip_glsl_fail(compiler, directive->spot, "%s", message.text);
}

static void obey(Preprocessor *preprocessor, const GlslToken *directive)
{
    Compiler *compiler = preprocessor->compiler;
    const char *name = token_text(directive);
    if (dip_glsl_is_among(name, " if ifdef ifndef elif else endif "))
        obey_conditional(preprocessor, directive);
    else if (!keeps_lines(preprocessor) || token_is(directive, "pragma"))
        return;
    else if (token_is(directive, "define"))
        define(compiler, expect_word(compiler, directive + 1));
    else if (token_is(directive, "undef"))
        expect_word(compiler, directive + 1)->spelling->macro = NULL;
    else if (token_is(directive, "error"))
        obey_error(compiler, directive);
    else if (token_is(directive, "version"))
        dip_glsl_fail(compiler, directive->spot,
                      "remove the #version, since the library adds its own");
    else if (dip_glsl_is_among(name, " extension line "))
        dip_glsl_leave_out(compiler, directive->spot, name[0] == 'e' ? "#extension" : "#line");
    else
        dip_glsl_fail(compiler, directive->spot, "there is no directive #%.60s", name);
}

static void run_lines(Preprocessor *preprocessor, const GlslToken *token, GlslTokens *out)
{
    while (token->kind != TOKEN_END) {
        const GlslToken *first = token++;
        bool is_directive = token_is(first, "#");
        while (!token->starts_line ||
               !(is_directive || token->kind == TOKEN_END || token_is(token, "#")))
            token++;
        if (is_directive && token > first + 1)
            obey(preprocessor, first + 1);
        else if (!is_directive && keeps_lines(preprocessor))
            expand(preprocessor, first, (size_t)(token - first), out);
    }
    GLSL_APPEND(preprocessor->compiler, *out, *token);
}

const GlslToken *dip_glsl_preprocess(Compiler *compiler, const GlslToken *tokens)
{
    static const char predefined[] = "#define GL_ES 1\n"
                                     "#define GL_FRAGMENT_PRECISION_HIGH 1\n"
                                     "#define __VERSION__ 300\n"
                                     "#define __FILE__ 0\n";
    Preprocessor preprocessor = {.compiler = compiler};
    run_lines(&preprocessor, dip_glsl_lex(compiler, predefined), &(GlslTokens){0});
    GlslTokens out = {0};
    run_lines(&preprocessor, tokens, &out);
    if (preprocessor.conditionals.count > 0)
        dip_glsl_fail(compiler, preprocessor.conditionals.items[0].spot, "this #if has no #endif");
    return out.items;
}
