/* Makes the nodes for constructors and calls, and chooses among overloads. */
#include "core/glsl/built_ins.h"
#include "core/glsl/parser.h"

static void check_aggregate(const GlslParser *parser, SourceSpot spot, GlslType type,
                            Expressions arguments)
{
    size_t wanted = type.length ? (size_t)type.length : type.structure->fields.count;
    if (arguments.count != wanted)
        dip_glsl_fail(parser->compiler, spot, "%s takes %zu values, not %zu",
                      dip_glsl_type_name(type).text, wanted, arguments.count);
    for (size_t i = 0; i < wanted; i++)
        dip_parser_require(parser, arguments.items[i],
                           type.length ? element_type(type) : type.structure->fields.items[i].type,
                           type.length ? "an element" : "the field");
}

/* Only the last argument may have numbers left over. */
static void check_components(const GlslParser *parser, SourceSpot spot, GlslType type,
                             Expressions arguments)
{
    Compiler *compiler = parser->compiler;
    TypeName name = dip_glsl_type_name(type);
    int32_t count = 0;
    bool is_resized = false;
    for (size_t i = 0; i < arguments.count; i++) {
        const Expression *argument = arguments.items[i];
        is_resized = is_matrix_type(type) && is_matrix_type(argument->type);
        if (!is_plain_type(argument->type) || (is_resized && arguments.count > 1))
            dip_glsl_fail(compiler, argument->spot, "%s cannot be made of this %s", name.text,
                          dip_glsl_type_name(argument->type).text);
        if (count >= scalar_count(type))
            dip_glsl_fail(compiler, argument->spot, "%s is full before this argument", name.text);
        count += scalar_count(argument->type);
    }
    if (count != 1 && count < scalar_count(type) && !is_resized)
        dip_glsl_fail(compiler, spot, "%s takes %d numbers, not %d", name.text, scalar_count(type),
                      count);
}

Expression *dip_make_constructor(GlslParser *parser, SourceSpot spot, GlslType type,
                                 Expressions arguments)
{
    if (type.basic == BASIC_VOID || type.basic == BASIC_SAMPLER || arguments.count == 0)
        dip_glsl_fail(parser->compiler, spot, "%s cannot be made%s", dip_glsl_type_name(type).text,
                      arguments.count ? "" : " of nothing");
    if (type.length == UNSIZED && arguments.count > (size_t)(MOST_SCALARS / scalar_count(type)))
        dip_glsl_exceed(parser->compiler, "numbers in one variable", MOST_SCALARS);
    if (type.length == UNSIZED)
        type.length = (int32_t)arguments.count;
    if (is_plain_type(type))
        check_components(parser, spot, type, arguments);
    else
        check_aggregate(parser, spot, type, arguments);
    Expression *constructor =
        dip_make_expression(parser, EXPRESSION_CONSTRUCTOR, spot, type, NULL, NULL);
    constructor->operands = arguments;
    return dip_fold_expression(parser, constructor);
}

static noreturn void refuse_arguments(const GlslParser *parser, const GlslToken *name,
                                      Expressions arguments)
{
    Phrase types = {""};
    for (size_t i = 0; i < arguments.count; i++)
        dip_phrase_add(&types, i > 0 ? ", " : "",
                       dip_glsl_type_name(arguments.items[i]->type).text);
    dip_glsl_fail(parser->compiler, name->spot, "no \"%.60s\" takes (%.200s)", token_text(name),
                  types.text);
}

static GlslFunction *choose_overload(const GlslParser *parser, GlslFunction *function,
                                     Expressions arguments)
{
    for (; function; function = function->overload) {
        bool matches = function->parameters.count == arguments.count;
        dip_glsl_spend(parser->compiler, 1 + arguments.count);
        for (size_t i = 0; matches && i < arguments.count; i++)
            matches = types_equal(function->parameters.items[i]->type, arguments.items[i]->type);
        if (matches)
            break;
    }
    return function;
}

static Expression *make_built_in_call(GlslParser *parser, const GlslToken *name, Expression *call)
{
    Compiler *compiler = parser->compiler;
    dip_glsl_refuse_left_out(compiler, name);
    if (!dip_glsl_is_built_in(token_text(name)))
        dip_glsl_fail(compiler, name->spot, "there is no function \"%.60s\"%s", token_text(name),
                      token_is(name, "texture2D") ? "; use texture()" : "");
    call->kind = EXPRESSION_BUILT_IN;
    call->built_in = dip_glsl_choose_built_in(token_text(name), call->operands, &call->type);
    if (!call->built_in)
        refuse_arguments(parser, name, call->operands);
    for (size_t i = 0; i < call->operands.count; i++) {
        const Expression *argument = call->operands.items[i];
        if (call->built_in->signature[2 + i] == 'K' && argument->kind != EXPRESSION_CONSTANT)
            dip_glsl_fail(compiler, argument->spot, "the offset must be a constant expression");
    }
    if (built_in_writes(call->built_in))
        dip_parser_note_write(parser, call->operands.items[1]);
    return dip_fold_expression(parser, call);
}

Expression *dip_make_call(GlslParser *parser, const GlslToken *name, Expressions arguments)
{
    Expression *call =
        dip_make_expression(parser, EXPRESSION_CALL, name->spot, (GlslType){0}, NULL, NULL);
    call->operands = arguments;
    const GlslSymbol *symbol = name->spelling->symbol;
    if (!symbol)
        return make_built_in_call(parser, name, call);
    if (symbol->variable)
        dip_glsl_fail(parser->compiler, name->spot, "\"%.60s\" is a variable here, not a function",
                      token_text(name));
    call->function = choose_overload(parser, symbol->function, arguments);
    if (!call->function)
        refuse_arguments(parser, name, arguments);
    call->type = call->function->result->type;
    for (size_t i = 0; i < arguments.count; i++) {
        if (call->function->parameters.items[i]->copies_out)
            dip_parser_note_write(parser, arguments.items[i]);
    }
    return call;
}
