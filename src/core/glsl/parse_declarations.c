/* Reads types, variables, structs and functions, and so a whole source. */
#include "core/base/geometry.h"
#include "core/glsl/built_ins.h"
#include "core/glsl/parser.h"

enum {
    MOST_STRUCT_DEPTH = 16
};

static bool is_precision(const GlslToken *token)
{
    return dip_glsl_is_among(token_text(token), " lowp mediump highp ");
}

bool dip_parser_sees_type(const GlslParser *parser)
{
    const Spelling *spelling = parser->next->spelling;
    return spelling->symbol ? spelling->symbol->structure != NULL
                            : dip_glsl_find_type(spelling->text, &(GlslType){0});
}

/* NOLINTBEGIN(misc-no-recursion): dip_glsl_descend() bounds it. */

/* Makes a type an array, if brackets come next. */
static GlslType parse_brackets(GlslParser *parser, GlslType type)
{
    Compiler *compiler = parser->compiler;
    for (SourceSpot spot = parser->next->spot; parser_takes(parser, "[");) {
        if (type.length != 0 || type.basic == BASIC_VOID)
            dip_glsl_fail(compiler, spot, "GLSL ES 3.00 has no arrays of %s",
                          type.length ? "arrays" : "void");
        type.length = UNSIZED;
        if (parser_takes(parser, "]"))
            continue;
        const Expression *size = dip_parse_assignment(parser);
        if (size->kind != EXPRESSION_CONSTANT || !is_integer_type(size->type) ||
            size->type.rows > 1 || (int32_t)literal_bits(compiler, size->scalars[0]) <= 0)
            dip_glsl_fail(compiler, size->spot,
                          "an array's length must be a constant integer above zero");
        int32_t length = (int32_t)literal_bits(compiler, size->scalars[0]);
        if (length > MOST_SCALARS / scalar_count(type))
            dip_glsl_exceed(compiler, "numbers in one variable", MOST_SCALARS);
        type.length = length;
        dip_parser_expect(parser, "]");
    }
    return type;
}

static void require_complete(const GlslParser *parser, SourceSpot spot, GlslType type,
                             bool allows_sampler)
{
    if (type.basic == BASIC_VOID)
        dip_glsl_fail(parser->compiler, spot, "only a function can be void");
    if (type.length == UNSIZED)
        dip_glsl_fail(parser->compiler, spot, "the array needs a length");
    if (type.basic == BASIC_SAMPLER && !allows_sampler)
        dip_glsl_fail(parser->compiler, spot,
                      "only a parameter that is not `out` can be a sampler");
}

static void parse_fields(GlslParser *parser, GlslStruct *structure)
{
    Compiler *compiler = parser->compiler;
    GlslType shared = dip_parse_type(parser);
    do {
        const GlslToken *name = dip_parser_expect_name(parser);
        GlslField field = {name->spelling, parse_brackets(parser, shared), structure->scalar_count};
        require_complete(parser, name->spot, field.type, false);
        dip_glsl_spend(compiler, structure->fields.count);
        for (size_t i = 0; i < structure->fields.count; i++) {
            if (structure->fields.items[i].name == field.name)
                dip_glsl_fail(compiler, name->spot, "there is already a field \"%.60s\"",
                              token_text(name));
        }
        GLSL_APPEND(compiler, structure->fields, field);
        structure->scalar_count += scalar_count(field.type);
        structure->depth =
            max_int(structure->depth, shared.structure ? shared.structure->depth + 1 : 0);
        if (structure->scalar_count > MOST_SCALARS)
            dip_glsl_exceed(compiler, "numbers in one variable", MOST_SCALARS);
        if (structure->depth > MOST_STRUCT_DEPTH)
            dip_glsl_exceed(compiler, "levels of structs", MOST_STRUCT_DEPTH);
    } while (parser_takes(parser, ","));
    dip_parser_expect(parser, ";");
}

static GlslType parse_struct(GlslParser *parser)
{
    const GlslToken *name = token_is(parser->next, "{") ? NULL : dip_parser_expect_name(parser);
    GlslStruct *structure = GLSL_NEW(parser->compiler, GlslStruct);
    structure->name = name ? token_text(name) : "struct";
    dip_parser_expect(parser, "{");
    do
        parse_fields(parser, structure);
    while (!parser_takes(parser, "}"));
    if (name)
        dip_parser_declare(parser, name)->structure = structure;
    return (GlslType){.basic = BASIC_STRUCT, .rows = 1, .columns = 1, .structure = structure};
}

GlslType dip_parse_type(GlslParser *parser)
{
    parser->next += is_precision(parser->next);
    if (!dip_parser_sees_type(parser))
        dip_parser_refuse(parser, "a type");
    const Spelling *spelling = parser->next++->spelling;
    GlslType type = scalar_type(BASIC_STRUCT);
    if (spelling->symbol)
        type.structure = spelling->symbol->structure;
    else
        dip_glsl_find_type(spelling->text, &type);
    return parse_brackets(parser, type);
}

/* A variable's scope starts after its initialiser. */
static void parse_variable(GlslParser *parser, GlslType type, bool is_constant, StatementList *list)
{
    Compiler *compiler = parser->compiler;
    const GlslToken *name = dip_parser_expect_name(parser);
    type = parse_brackets(parser, type);
    Expression *initial = parser_takes(parser, "=") ? dip_parse_assignment(parser) : NULL;
    if (initial && type.length == UNSIZED && initial->type.length > 0)
        type.length = initial->type.length;
    if (initial)
        dip_parser_require(parser, initial, type, "the initial value");
    require_complete(parser, name->spot, type, false);
    if (is_constant && !initial)
        dip_glsl_fail(compiler, name->spot, "the constant \"%.60s\" needs a value",
                      token_text(name));
    if (initial && (is_constant || parser->scope == 0) && initial->kind != EXPRESSION_CONSTANT)
        dip_glsl_fail(compiler, initial->spot, "a %s variable must start as a constant expression",
                      is_constant ? "const" : "global");
    GlslVariable *variable = dip_parser_add_variable(parser, name, type);
    if (is_constant) {
        variable->fixed = initial->scalars;
        variable->is_constant = variable->is_read_only = true;
        return;
    }
    Statement *declaration =
        dip_parser_add_statement(parser, list, STATEMENT_DECLARATION, name->spot);
    declaration->variable = variable;
    declaration->expression = initial;
}

static GlslVariable *parse_parameter(GlslParser *parser)
{
    bool is_read_only = parser_takes(parser, "const");
    bool is_only_out = parser_takes(parser, "out");
    bool copies_out = is_only_out || parser_takes(parser, "inout");
    parser->next += !copies_out && token_is(parser->next, "in");
    SourceSpot spot = parser->next->spot;
    if (is_read_only && copies_out)
        dip_glsl_fail(parser->compiler, spot, "an `out` or `inout` parameter cannot be const");
    GlslType type = dip_parse_type(parser);
    const GlslToken *name =
        parser->next->kind == TOKEN_WORD ? dip_parser_expect_name(parser) : NULL;
    type = parse_brackets(parser, type);
    require_complete(parser, spot, type, !copies_out);
    GlslVariable *parameter = dip_parser_add_variable(parser, name, type);
    parameter->is_read_only = is_read_only || type.basic == BASIC_SAMPLER;
    parameter->copies_in = !is_only_out;
    parameter->copies_out = copies_out;
    return parameter;
}

static GlslVariables parse_parameters(GlslParser *parser)
{
    GlslVariables parameters = {0};
    dip_parser_expect(parser, "(");
    parser->next += token_is(parser->next, "void") && token_is(parser->next + 1, ")");
    if (parser_takes(parser, ")"))
        return parameters;
    do {
        GlslVariable *parameter = parse_parameter(parser);
        GLSL_APPEND(parser->compiler, parameters, parameter);
    } while (parser_takes(parser, ","));
    dip_parser_expect(parser, ")");
    return parameters;
}

/* Returns the overload with these parameters' types, which it adds if there is none. */
static GlslFunction *find_overload(GlslParser *parser, GlslSymbol *symbol, SourceSpot spot,
                                   GlslType result, GlslVariables parameters)
{
    for (GlslFunction *known = symbol->function; known; known = known->overload) {
        bool is_same = known->parameters.count == parameters.count;
        bool agrees = types_equal(known->result->type, result);
        dip_glsl_spend(parser->compiler, 1 + parameters.count);
        for (size_t i = 0; is_same && i < parameters.count; i++) {
            const GlslVariable *old = known->parameters.items[i];
            is_same = types_equal(old->type, parameters.items[i]->type);
            agrees &= old->copies_in == parameters.items[i]->copies_in &&
                      old->copies_out == parameters.items[i]->copies_out;
        }
        if (is_same && !agrees)
            dip_glsl_fail(parser->compiler, spot, "\"%.60s\" was declared differently before",
                          symbol->name->text);
        if (is_same)
            return known;
    }
    GlslFunction *added = GLSL_NEW(parser->compiler, GlslFunction);
    *added = (GlslFunction){.name = symbol->name,
                            .parameters = parameters,
                            .result = dip_parser_add_variable(parser, NULL, result),
                            .overload = symbol->function};
    return symbol->function = added;
}

static void parse_function(GlslParser *parser, GlslType result)
{
    Compiler *compiler = parser->compiler;
    const GlslToken *name = dip_parser_expect_name(parser);
    if (parser->scope > 0)
        dip_glsl_fail(compiler, name->spot, "a function cannot be declared inside another");
    if (token_is(name, "main"))
        dip_glsl_fail(compiler, name->spot,
                      "a material defines shade(), and the library has the main()");
    if (dip_glsl_is_built_in(token_text(name)))
        dip_glsl_fail(compiler, name->spot, "\"%s\" is a built-in function, and cannot be declared",
                      token_text(name));
    if (result.basic != BASIC_VOID)
        require_complete(parser, name->spot, result, false);
    GlslSymbol *symbol = name->spelling->symbol;
    symbol = symbol && symbol->function ? symbol : dip_parser_declare(parser, name);
    parser->scope++;
    GlslVariables parameters = parse_parameters(parser);
    GlslFunction *function = find_overload(parser, symbol, name->spot, result, parameters);
    if (!parser_takes(parser, ";")) {
        if (function->body)
            dip_glsl_fail(compiler, name->spot, "\"%.60s\" is already defined", token_text(name));
        function->parameters = parameters;
        parser->function = function;
        parser->has_returned = result.basic == BASIC_VOID;
        function->body = dip_parse_braces(parser);
        if (!parser->has_returned)
            dip_glsl_fail(compiler, name->spot, "\"%.60s\" never returns a value",
                          token_text(name));
    }
    dip_parser_end_scope(parser);
}

/* Everything has the highest precision, whatever this says. */
static void parse_precision(GlslParser *parser)
{
    if (!is_precision(parser->next))
        dip_parser_refuse(parser, "lowp, mediump or highp");
    if (!dip_glsl_is_among(token_text(++parser->next), " float int sampler2D "))
        dip_parser_refuse(parser, "float, int or sampler2D");
    parser->next++;
    dip_parser_expect(parser, ";");
}

/* A type that starts a statement may also be a constructor, as in `float[2](a, b)[i];`. */
static bool sees_declaration(const GlslParser *parser)
{
    const GlslToken *token = parser->next;
    if (dip_glsl_is_among(token_text(token), " const struct precision ") || is_precision(token))
        return true;
    if (!dip_parser_sees_type(parser))
        return false;
    for (int32_t depth = 0; (++token)->kind != TOKEN_END && (depth > 0 || token_is(token, "["));)
        depth += token_is(token, "[") - token_is(token, "]");
    return !token_is(token, "(");
}

bool dip_parse_declaration(GlslParser *parser, StatementList *list)
{
    if (!sees_declaration(parser))
        return false;
    parser->compiler->spot = parser->next->spot;
    if (parser_takes(parser, "precision")) {
        parse_precision(parser);
        return true;
    }
    bool is_constant = parser_takes(parser, "const");
    GlslType type = parser_takes(parser, "struct") ? parse_struct(parser) : dip_parse_type(parser);
    if (parser_takes(parser, ";"))
        return true;
    if (parser->next->kind == TOKEN_WORD && token_is(parser->next + 1, "(") && !is_constant) {
        parse_function(parser, type);
        return true;
    }
    do
        parse_variable(parser, type, is_constant, list);
    while (parser_takes(parser, ","));
    dip_parser_expect(parser, ";");
    return true;
}
/* NOLINTEND(misc-no-recursion) */

static GlslFunction *find_shade(const GlslParser *parser)
{
    const GlslSymbol *symbol = dip_glsl_spell(parser->compiler, "shade", strlen("shade"))->symbol;
    for (GlslFunction *one = symbol ? symbol->function : NULL; one; one = one->overload) {
        GlslVariable *const *parameters = one->parameters.items;
        if (one->body && one->parameters.count == 2 &&
            types_equal(one->result->type, vector_type(BASIC_FLOAT, 4)) &&
            types_equal(parameters[0]->type, vector_type(BASIC_FLOAT, 4)) &&
            types_equal(parameters[1]->type, vector_type(BASIC_FLOAT, 2)) &&
            !parameters[0]->copies_out && !parameters[1]->copies_out)
            return one;
    }
    dip_glsl_fail(parser->compiler, parser->next->spot,
                  "the source ends without a vec4 shade(vec4 color, vec2 position)");
}

GlslUnit dip_glsl_parse(Compiler *compiler, const GlslToken *tokens, const dip_constant *constants,
                        size_t constant_count)
{
    GlslParser parser = {.compiler = compiler, .next = tokens};
    dip_parser_start(&parser, constants, constant_count);
    StatementList globals = {0};
    parser.unit.discarded = dip_parser_add_variable(&parser, NULL, scalar_type(BASIC_BOOL));
    dip_parser_add_statement(&parser, &globals, STATEMENT_DECLARATION, tokens->spot)->variable =
        parser.unit.discarded;
    while (parser.next->kind != TOKEN_END) {
        if (token_is(parser.next, "uniform"))
            dip_glsl_leave_out(
                compiler, parser.next->spot,
                "`uniform`; give the material a constant of that name, and do not declare it");
        if (dip_glsl_is_among(token_text(parser.next),
                              " in out layout flat smooth centroid invariant "))
            dip_glsl_leave_out(compiler, parser.next->spot,
                               "a shader's own `in` and `out` variables");
        if (!parser_takes(&parser, ";") && !dip_parse_declaration(&parser, &globals))
            dip_parser_refuse(&parser, "a declaration");
    }
    parser.unit.globals = globals.first;
    parser.unit.shade = find_shade(&parser);
    return parser.unit;
}
