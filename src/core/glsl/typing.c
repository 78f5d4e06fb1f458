/* Makes the nodes for operators, by GLSL ES's rules of types, which have no implicit conversion. */
#include "core/base/compiler.h"
#include "core/glsl/lowering.h"
#include "core/glsl/parser.h"

#define NO_TYPE scalar_type(BASIC_VOID)

Expression *dip_make_expression(GlslParser *parser, ExpressionKind kind, SourceSpot spot,
                                GlslType type, Expression *first, Expression *second)
{
    Expression *expression = GLSL_NEW(parser->compiler, Expression);
    *expression = (Expression){.kind = kind, .spot = spot, .type = type};
    if (first)
        GLSL_APPEND(parser->compiler, expression->operands, first);
    if (second)
        GLSL_APPEND(parser->compiler, expression->operands, second);
    return expression;
}

Expression *dip_fold_expression(GlslParser *parser, Expression *expression)
{
    for (size_t i = 0; i < expression->operands.count; i++) {
        if (expression->operands.items[i]->kind != EXPRESSION_CONSTANT)
            return expression;
    }
    const Scalar *scalars = dip_lower_expression(parser->compiler, expression);
    for (int32_t i = 0; i < scalar_count(expression->type); i++) {
        if (!is_literal(parser->compiler, scalars[i]))
            return expression;
    }
    *expression = (Expression){.kind = EXPRESSION_CONSTANT,
                               .spot = expression->spot,
                               .type = expression->type,
                               .scalars = scalars};
    return expression;
}

Expression *dip_make_literal(GlslParser *parser, SourceSpot spot, BasicType basic, uint32_t bits)
{
    Expression *literal =
        dip_make_expression(parser, EXPRESSION_CONSTANT, spot, scalar_type(basic), NULL, NULL);
    Scalar *scalar = new_scalars(parser->compiler, 1);
    *scalar = emit_bits(parser->compiler, bits);
    literal->scalars = scalar;
    return literal;
}

Expression *dip_make_reference(GlslParser *parser, SourceSpot spot, GlslVariable *variable)
{
    ExpressionKind kind = variable->is_constant ? EXPRESSION_CONSTANT : EXPRESSION_VARIABLE;
    Expression *reference = dip_make_expression(parser, kind, spot, variable->type, NULL, NULL);
    if (variable->is_constant)
        reference->scalars = variable->fixed;
    else
        reference->variable = variable;
    return reference;
}

static const char *conversion_advice(GlslType a, GlslType b)
{
    return is_numeric_type(a) && is_numeric_type(b) && a.basic != b.basic
               ? "; GLSL ES converts nothing by itself, so write 1.0 for a float's 1, or use "
                 "float(), int() or uint()"
               : "";
}

void dip_parser_require(const GlslParser *parser, const Expression *expression, GlslType type,
                        const char *role)
{
    if (!types_equal(expression->type, type))
        dip_glsl_fail(parser->compiler, expression->spot, "%s must be %s, not %s%s", role,
                      dip_glsl_type_name(type).text, dip_glsl_type_name(expression->type).text,
                      conversion_advice(type, expression->type));
}

/* Reads letters that are all from one of the three sets. */
static bool read_swizzle(const char *letters, int32_t rows, uint8_t components[4])
{
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    size_t length = strlen(letters);
    for (size_t set = 0; set < COUNT_OF(sets) && length <= 4; set++) {
        if (strspn(letters, sets[set]) < length)
            continue;
        bool fits = true;
        for (size_t i = 0; i < length; i++) {
            components[i] = (uint8_t)(strchr(sets[set], letters[i]) - sets[set]);
            fits &= components[i] < rows;
        }
        return fits;
    }
    return false;
}

Expression *dip_make_member(GlslParser *parser, Expression *whole, const GlslToken *name)
{
    GlslType type = whole->type;
    Expression *member =
        dip_make_expression(parser, EXPRESSION_FIELD, whole->spot, NO_TYPE, whole, NULL);
    for (size_t i = 0; type.structure && type.length == 0 && i < type.structure->fields.count;
         i++) {
        const GlslField *field = &type.structure->fields.items[i];
        dip_glsl_spend(parser->compiler, 1);
        if (field->name == name->spelling) {
            member->type = field->type;
            member->first_scalar = field->first_scalar;
            return dip_fold_expression(parser, member);
        }
    }
    if (!is_plain_type(type) || type.rows == 1 || type.columns > 1 ||
        !read_swizzle(token_text(name), type.rows, member->components))
        dip_glsl_fail(parser->compiler, name->spot, "%s has no \"%.60s\"",
                      dip_glsl_type_name(type).text, token_text(name));
    member->kind = EXPRESSION_SWIZZLE;
    member->type = vector_type(type.basic, (int32_t)strlen(token_text(name)));
    return dip_fold_expression(parser, member);
}

Expression *dip_make_index(GlslParser *parser, Expression *whole, Expression *index)
{
    Compiler *compiler = parser->compiler;
    GlslType type = whole->type;
    if (type.length == 0 && type.rows == 1)
        dip_glsl_fail(compiler, index->spot, "%s cannot be indexed", dip_glsl_type_name(type).text);
    if (!types_equal(index->type, scalar_type(BASIC_UINT)))
        dip_parser_require(parser, index, scalar_type(BASIC_INT), "an index");
    if (index->kind != EXPRESSION_CONSTANT && type.basic == BASIC_SAMPLER)
        dip_glsl_fail(compiler, index->spot, "a sampler's index must be a constant expression");
    if (index->kind == EXPRESSION_CONSTANT &&
        literal_bits(compiler, index->scalars[0]) >= (uint32_t)element_count(type))
        dip_glsl_fail(compiler, index->spot, "%s has no index %d", dip_glsl_type_name(type).text,
                      (int32_t)literal_bits(compiler, index->scalars[0]));
    return dip_fold_expression(parser, dip_make_expression(parser, EXPRESSION_INDEX, whole->spot,
                                                           element_type(type), whole, index));
}

Expression *dip_make_unary(GlslParser *parser, const GlslToken *token, Expression *operand)
{
    GlslType type = operand->type;
    if (!(token_is(token, "!")   ? types_equal(type, scalar_type(BASIC_BOOL))
          : token_is(token, "~") ? is_integer_type(type)
                                 : is_numeric_type(type)))
        dip_glsl_fail(parser->compiler, token->spot, "\"%s\" cannot take %s", token_text(token),
                      dip_glsl_type_name(type).text);
    if (token_is(token, "+"))
        return operand;
    ExpressionKind kind = token_is(token, "-") ? EXPRESSION_NEGATION : EXPRESSION_COMPLEMENT;
    return dip_fold_expression(parser,
                               dip_make_expression(parser, kind, token->spot, type, operand, NULL));
}

static GlslType product_type(GlslType left, GlslType right)
{
    if (left.columns == 1)
        return left.rows == right.rows ? vector_type(BASIC_FLOAT, right.columns) : NO_TYPE;
    return left.columns == right.rows ? matrix_type(right.columns, left.rows) : NO_TYPE;
}

static GlslType arithmetic_type(GlslOperator op, GlslType left, GlslType right)
{
    bool takes_floats = op >= OPERATOR_ADD && op <= OPERATOR_DIVIDE;
    if (!is_numeric_type(left) || !is_numeric_type(right) || left.basic != right.basic ||
        (left.basic == BASIC_FLOAT && !takes_floats))
        return NO_TYPE;
    if (is_matrix_product(op, left, right))
        return product_type(left, right);
    if (left.rows == 1)
        return right;
    return right.rows == 1 || types_equal(left, right) ? left : NO_TYPE;
}

/* Returns void if the operator cannot take these. */
static GlslType binary_type(GlslOperator op, GlslType left, GlslType right)
{
    const GlslType truth = scalar_type(BASIC_BOOL);
    bool are_alike = types_equal(left, right);
    if (op <= OPERATOR_BOTH)
        return are_alike && types_equal(left, truth) ? truth : NO_TYPE;
    if (op == OPERATOR_EQUAL || op == OPERATOR_UNEQUAL)
        return are_alike && left.basic != BASIC_VOID && left.basic != BASIC_SAMPLER ? truth
                                                                                    : NO_TYPE;
    if (op >= OPERATOR_LESS && op <= OPERATOR_AT_LEAST)
        return are_alike && is_numeric_type(left) && left.rows == 1 ? truth : NO_TYPE;
    if (op != OPERATOR_SHIFT_LEFT && op != OPERATOR_SHIFT_RIGHT)
        return arithmetic_type(op, left, right);
    return is_integer_type(left) && is_integer_type(right) &&
                   (right.rows == 1 || right.rows == left.rows)
               ? left
               : NO_TYPE;
}

static noreturn void refuse_operands(const GlslParser *parser, const GlslToken *token,
                                     GlslType left, GlslType right)
{
    bool wants_mod = token_text(token)[0] == '%' && left.basic == BASIC_FLOAT;
    dip_glsl_fail(parser->compiler, token->spot, "\"%s\" cannot take %s and %s%s",
                  token_text(token), dip_glsl_type_name(left).text, dip_glsl_type_name(right).text,
                  wants_mod ? "; use mod()" : conversion_advice(left, right));
}

Expression *dip_make_binary(GlslParser *parser, const GlslToken *token, Expression *left,
                            Expression *right)
{
    GlslOperator op = dip_glsl_operator(token, false);
    GlslType type = binary_type(op, left->type, right->type);
    if (type.basic == BASIC_VOID)
        refuse_operands(parser, token, left->type, right->type);
    if (op == OPERATOR_BOTH)
        return dip_make_choice(parser, left, right,
                               dip_make_literal(parser, token->spot, BASIC_BOOL, 0));
    if (op == OPERATOR_EITHER)
        return dip_make_choice(
            parser, left, dip_make_literal(parser, token->spot, BASIC_BOOL, UINT32_MAX), right);
    Expression *binary =
        dip_make_expression(parser, EXPRESSION_BINARY, left->spot, type, left, right);
    binary->op = op;
    return dip_fold_expression(parser, binary);
}

Expression *dip_make_choice(GlslParser *parser, Expression *condition, Expression *then,
                            Expression *otherwise)
{
    dip_parser_require(parser, condition, scalar_type(BASIC_BOOL), "the condition");
    dip_parser_require(parser, otherwise, then->type, "what follows the \":\"");
    if (then->type.basic == BASIC_SAMPLER)
        dip_glsl_fail(parser->compiler, then->spot, "\"?\" cannot choose between samplers");
    Expression *choice = dip_make_expression(parser, EXPRESSION_CHOICE, condition->spot, then->type,
                                             condition, then);
    GLSL_APPEND(parser->compiler, choice->operands, otherwise);
    return dip_fold_expression(parser, choice);
}

static bool repeats_component(const Expression *swizzle)
{
    uint32_t seen = 0;
    for (int32_t i = 0; i < swizzle->type.rows; i++)
        seen |= 1U << swizzle->components[i];
    return count_bits(seen) < swizzle->type.rows;
}

void dip_parser_note_write(GlslParser *parser, const Expression *target)
{
    Compiler *compiler = parser->compiler;
    for (; target->kind >= EXPRESSION_FIELD && target->kind <= EXPRESSION_INDEX;
         target = target->operands.items[0]) {
        dip_glsl_spend(compiler, 1);
        if (target->kind == EXPRESSION_SWIZZLE && repeats_component(target))
            dip_glsl_fail(compiler, target->spot,
                          "a swizzle that repeats a component cannot be assigned to");
    }
    if (target->kind != EXPRESSION_VARIABLE)
        dip_glsl_fail(compiler, target->spot,
                      "only a variable that is not const can be assigned to");
    if (target->variable->is_read_only)
        dip_glsl_fail(compiler, target->spot, "\"%.60s\" cannot be assigned to",
                      target->variable->name->text);
    target->variable->is_written = true;
    GLSL_APPEND(compiler, parser->unit.writes, target->variable);
}

Expression *dip_make_assignment(GlslParser *parser, const GlslToken *token, GlslOperator op,
                                Expression *target, Expression *value)
{
    dip_parser_note_write(parser, target);
    if (op == OPERATOR_NONE)
        dip_parser_require(parser, value, target->type, "the value");
    else if (!types_equal(binary_type(op, target->type, value->type), target->type))
        refuse_operands(parser, token, target->type, value->type);
    Expression *assignment = dip_make_expression(parser, EXPRESSION_ASSIGNMENT, target->spot,
                                                 target->type, target, value);
    assignment->op = op;
    return assignment;
}
