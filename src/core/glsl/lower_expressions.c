/* Lowers expressions. Operands are run from left to right, as GLSL asks. */
#include "core/base/geometry.h"
#include "core/glsl/built_ins.h"

/* Slots that an assignment writes if a condition holds. */
typedef struct SlotChoice {
    Scalar condition;
    const uint32_t *slots;
} SlotChoice;

/* What can be assigned to. An index that is not known makes it one of several lists of slots. */
typedef struct Lvalue {
    ARRAY(SlotChoice) choices;
    int32_t scalar_count;
} Lvalue;

/* Returns the part of a list that a field or a swizzle names. It serves for scalars and slots. */
static const uint32_t *take_member(Compiler *compiler, const Expression *member,
                                   const uint32_t *whole)
{
    if (member->kind == EXPRESSION_FIELD)
        return whole + member->first_scalar;
    uint32_t *part = new_scalars(compiler, member->type.rows);
    for (int32_t i = 0; i < member->type.rows; i++)
        part[i] = whole[member->components[i]];
    return part;
}

/* As for a value that is read, an index out of range stands for the nearest element. */
static Scalar index_picks(Compiler *compiler, Scalar index, int32_t element, int32_t count)
{
    Scalar is_later =
        element == count - 1
            ? SCALAR_ZERO
            : emit_binary(compiler, OP_INT_LESS, emit_bits(compiler, (uint32_t)element), index);
    Scalar is_earlier = element == 0 ? SCALAR_ZERO
                                     : emit_binary(compiler, OP_INT_LESS, index,
                                                   emit_bits(compiler, (uint32_t)element));
    return emit_not(compiler, emit_binary(compiler, OP_OR, is_later, is_earlier));
}

static Lvalue index_lvalue(Compiler *compiler, Lvalue whole, Scalar index, int32_t count)
{
    Lvalue part = {.scalar_count = whole.scalar_count / count};
    bool is_known = is_literal(compiler, index);
    int32_t first = is_known ? clamp_int((int32_t)literal_bits(compiler, index), 0, count - 1) : 0;
    for (int32_t element = first; element < (is_known ? first + 1 : count); element++) {
        Scalar is_picked = index_picks(compiler, index, element, count);
        for (size_t i = 0; i < whole.choices.count; i++) {
            SlotChoice choice = {
                emit_binary(compiler, OP_AND, whole.choices.items[i].condition, is_picked),
                whole.choices.items[i].slots + element * part.scalar_count};
            GLSL_APPEND(compiler, part.choices, choice);
        }
    }
    return part;
}

static const Scalar *load(Compiler *compiler, Lvalue lvalue)
{
    const Scalar *slots = compiler->lowering->slots.items;
    Scalar *value = new_scalars(compiler, lvalue.scalar_count);
    for (size_t i = 0; i < lvalue.choices.count; i++) {
        SlotChoice choice = lvalue.choices.items[i];
        for (int32_t k = 0; k < lvalue.scalar_count; k++)
            value[k] = emit_select(compiler, i == 0 ? SCALAR_TRUE : choice.condition,
                                   slots[choice.slots[k]], value[k]);
    }
    return value;
}

static void store(Compiler *compiler, Lvalue lvalue, const Scalar *value)
{
    Scalar *slots = compiler->lowering->slots.items;
    for (size_t i = 0; i < lvalue.choices.count; i++) {
        SlotChoice choice = lvalue.choices.items[i];
        for (int32_t k = 0; k < lvalue.scalar_count; k++)
            slots[choice.slots[k]] =
                emit_select(compiler, choice.condition, value[k], slots[choice.slots[k]]);
    }
}

static const Scalar *read_variable(Compiler *compiler, const GlslVariable *variable)
{
    int32_t count = scalar_count(variable->type);
    return variable->fixed ? variable->fixed
                           : memcpy(new_scalars(compiler, count),
                                    &compiler->lowering->slots.items[variable->first_slot],
                                    (size_t)count * sizeof(Scalar));
}

/* NOLINTBEGIN(misc-no-recursion): dip_glsl_descend() bounds it. */
static Lvalue lower_lvalue(Compiler *compiler, const Expression *target)
{
    Lvalue lvalue = {0};
    dip_glsl_descend(compiler);
    if (target->kind == EXPRESSION_VARIABLE) {
        uint32_t *slots = new_scalars(compiler, scalar_count(target->type));
        for (int32_t i = 0; i < scalar_count(target->type); i++)
            slots[i] = target->variable->first_slot + (uint32_t)i;
        GLSL_APPEND(compiler, lvalue.choices, (SlotChoice){SCALAR_TRUE, slots});
    } else {
        lvalue = lower_lvalue(compiler, target->operands.items[0]);
    }
    if (target->kind == EXPRESSION_INDEX) {
        Scalar index = *dip_lower_expression(compiler, target->operands.items[1]);
        lvalue =
            index_lvalue(compiler, lvalue, index, element_count(target->operands.items[0]->type));
    } else if (target->kind != EXPRESSION_VARIABLE) {
        for (size_t i = 0; i < lvalue.choices.count; i++)
            lvalue.choices.items[i].slots =
                take_member(compiler, target, lvalue.choices.items[i].slots);
    }
    lvalue.scalar_count = scalar_count(target->type);
    glsl_ascend(compiler);
    return lvalue;
}

static TypedValue lower_operand(Compiler *compiler, const Expression *expression, size_t index)
{
    const Expression *operand = expression->operands.items[index];
    return (TypedValue){operand->type, dip_lower_expression(compiler, operand)};
}

static const Scalar *lower_index(Compiler *compiler, const Expression *expression)
{
    TypedValue whole = lower_operand(compiler, expression, 0);
    Scalar index = *lower_operand(compiler, expression, 1).scalars;
    int32_t count = scalar_count(expression->type);
    Scalar *element = new_scalars(compiler, count);
    for (int32_t i = 0; i < count; i++)
        element[i] =
            dip_emit_choice(compiler, index, whole.scalars + i, element_count(whole.type), count);
    return element;
}

static const Scalar *lower_unary(Compiler *compiler, const Expression *expression)
{
    TypedValue operand = lower_operand(compiler, expression, 0);
    Scalar *out = new_scalars(compiler, scalar_count(operand.type));
    for (int32_t i = 0; i < scalar_count(operand.type); i++) {
        if (expression->kind == EXPRESSION_COMPLEMENT)
            out[i] = emit_not(compiler, operand.scalars[i]);
        else if (operand.type.basic == BASIC_FLOAT)
            out[i] = emit_negation(compiler, operand.scalars[i]);
        else
            out[i] = emit_binary(compiler, OP_INT_SUBTRACT, SCALAR_ZERO, operand.scalars[i]);
    }
    return out;
}

static const Scalar *lower_binary(Compiler *compiler, const Expression *expression)
{
    TypedValue left = lower_operand(compiler, expression, 0);
    TypedValue right = lower_operand(compiler, expression, 1);
    return dip_lower_binary(compiler, expression->op, expression->type, left, right);
}

static const Scalar *lower_choice(Compiler *compiler, const Expression *expression)
{
    Scalar condition = *lower_operand(compiler, expression, 0).scalars;
    if (is_literal(compiler, condition))
        return lower_operand(compiler, expression, condition == SCALAR_TRUE ? 1 : 2).scalars;
    FlowFork fork = dip_flow_fork(compiler, condition);
    const Scalar *then = lower_operand(compiler, expression, 1).scalars;
    dip_flow_switch_sides(compiler, &fork);
    const Scalar *otherwise = lower_operand(compiler, expression, 2).scalars;
    dip_flow_rejoin(compiler, &fork);
    Scalar *out = new_scalars(compiler, scalar_count(expression->type));
    for (int32_t i = 0; i < scalar_count(expression->type); i++)
        out[i] = emit_select(compiler, condition, then[i], otherwise[i]);
    return out;
}

static const Scalar *lower_assignment(Compiler *compiler, const Expression *expression)
{
    Lvalue target = lower_lvalue(compiler, expression->operands.items[0]);
    TypedValue value = lower_operand(compiler, expression, 1);
    TypedValue old = {expression->type, NULL};
    if (expression->op != OPERATOR_NONE) {
        old.scalars = load(compiler, target);
        value.scalars = dip_lower_binary(compiler, expression->op, expression->type, old, value);
    }
    store(compiler, target, value.scalars);
    return expression->gives_old_value ? old.scalars : value.scalars;
}

static bool copies_out(const Expression *call, size_t index)
{
    if (call->kind == EXPRESSION_CALL)
        return call->function->parameters.items[index]->copies_out;
    return call->kind == EXPRESSION_BUILT_IN && index == 1 && built_in_writes(call->built_in);
}

/* Lowers a constructor, or a call of either kind. */
static const Scalar *lower_call(Compiler *compiler, const Expression *call)
{
    size_t count = call->operands.count;
    TypedValue *arguments = dip_glsl_allocate(compiler, count, sizeof *arguments);
    Lvalue *targets = dip_glsl_allocate(compiler, count, sizeof *targets);
    for (size_t i = 0; i < count; i++) {
        if (copies_out(call, i)) {
            targets[i] = lower_lvalue(compiler, call->operands.items[i]);
            arguments[i] = (TypedValue){call->operands.items[i]->type, load(compiler, targets[i])};
        } else {
            arguments[i] = lower_operand(compiler, call, i);
        }
    }
    compiler->spot = call->spot;
    const Scalar *result = NULL;
    if (call->kind == EXPRESSION_CONSTRUCTOR)
        result = dip_lower_constructor(compiler, call->type, arguments, count);
    else if (call->kind == EXPRESSION_BUILT_IN)
        result = dip_lower_built_in(compiler, call->built_in, call->type, arguments);
    else
        result = dip_lower_call(compiler, call->function, arguments);
    for (size_t i = 0; i < count; i++)
        store(compiler, targets[i], arguments[i].scalars);
    return result;
}

static const Scalar *lower_by_kind(Compiler *compiler, const Expression *expression)
{
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        return expression->scalars;
    case EXPRESSION_VARIABLE:
        return read_variable(compiler, expression->variable);
    case EXPRESSION_FIELD:
    case EXPRESSION_SWIZZLE:
        return take_member(compiler, expression, lower_operand(compiler, expression, 0).scalars);
    case EXPRESSION_INDEX:
        return lower_index(compiler, expression);
    case EXPRESSION_NEGATION:
    case EXPRESSION_COMPLEMENT:
        return lower_unary(compiler, expression);
    case EXPRESSION_BINARY:
        return lower_binary(compiler, expression);
    case EXPRESSION_CHOICE:
        return lower_choice(compiler, expression);
    case EXPRESSION_ASSIGNMENT:
        return lower_assignment(compiler, expression);
    case EXPRESSION_SEQUENCE:
        lower_operand(compiler, expression, 0);
        return lower_operand(compiler, expression, 1).scalars;
    default:
        return lower_call(compiler, expression);
    }
}

const Scalar *dip_lower_expression(Compiler *compiler, const Expression *expression)
{
    dip_glsl_descend(compiler);
    const Scalar *scalars = lower_by_kind(compiler, expression);
    glsl_ascend(compiler);
    return scalars;
}

const Scalar *dip_lower_call(Compiler *compiler, GlslFunction *function, TypedValue *arguments)
{
    if (!function->body || function->is_being_inlined)
        dip_glsl_fail(compiler, compiler->spot, "\"%.60s\" %s", function->name->text,
                      function->body ? "calls itself, and GLSL has no recursion"
                                     : "is never defined");
    FlowMark caller = dip_flow_mark(compiler);
    GlslVariable *const *parameters = function->parameters.items;
    for (size_t i = 0; i < function->parameters.count; i++)
        dip_flow_declare(compiler, parameters[i],
                         parameters[i]->copies_in ? arguments[i].scalars : NULL);
    dip_flow_declare(compiler, function->result, NULL);

    FlowMark callee = dip_flow_mark(compiler);
    function->is_being_inlined = true;
    dip_lower_block(compiler, function->body->body);
    function->is_being_inlined = false;
    dip_flow_finish(compiler, callee, STATEMENT_RETURN);

    for (size_t i = 0; i < function->parameters.count; i++) {
        if (parameters[i]->copies_out)
            arguments[i].scalars = read_variable(compiler, parameters[i]);
    }
    const Scalar *result = read_variable(compiler, function->result);
    dip_flow_unwind(compiler, caller);
    return result;
}
/* NOLINTEND(misc-no-recursion) */
