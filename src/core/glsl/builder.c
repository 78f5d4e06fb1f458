/* Adds instructions, and makes them fewer as it does. */
#include "core/glsl/builder.h"

#include "core/base/geometry.h"
#include "core/base/hash.h"

#define NO_SCALAR UINT32_MAX

enum {
    FEWEST_IN_TABLE = 5 /* Among fewer choices, selecting is faster than looking up. */
};

void dip_builder_start(Compiler *compiler)
{
    compiler->builder = GLSL_NEW(compiler, CodeBuilder);
    dip_open_stretch(compiler, false);
    dip_emit_unique(compiler, (Instruction){.operation = OP_LITERAL});
    dip_emit_unique(compiler, (Instruction){.operation = OP_LITERAL, .immediate = UINT32_MAX});
}

void dip_open_stretch(Compiler *compiler, bool is_loop)
{
    CodeBuilder *builder = compiler->builder;
    CodeStretch opened = {
        .outer = builder->stretch, .first = next_scalar(compiler), .is_loop = is_loop};
    builder->stretch = (uint32_t)builder->stretches.count;
    GLSL_APPEND(compiler, builder->stretches, opened);
}

void dip_end_stretch(Compiler *compiler)
{
    CodeBuilder *builder = compiler->builder;
    CodeStretch *stretch = &builder->stretches.items[builder->stretch];
    stretch->has_ended = true;
    stretch->last = next_scalar(compiler) - 1;
    builder->stretch = stretch->outer;
}

Scalar dip_emit_unique(Compiler *compiler, Instruction instruction)
{
    CodeBuilder *builder = compiler->builder;
    bool is_hoisted = instruction.rate != RATE_VARYING || instruction.operation == OP_INPUT;
    instruction.stretch = is_hoisted ? 0 : builder->stretch;
    GLSL_APPEND(compiler, builder->instructions, instruction);
    return next_scalar(compiler) - 1;
}

static Scalar find_or_add(Compiler *compiler, Instruction wanted)
{
    CodeBuilder *builder = compiler->builder;
    dip_glsl_spend(compiler, 1);
    uint64_t hash = hash_bytes(hash_word(wanted.operation, wanted.immediate), wanted.operands,
                               sizeof wanted.operands);
    Scalar *recent = &builder->recent[(hash >> 32) % RECENT_INSTRUCTIONS];
    const Instruction *found = instruction_of(compiler, *recent);
    if (found->operation != wanted.operation || found->immediate != wanted.immediate ||
        memcmp(found->operands, wanted.operands, sizeof wanted.operands) != 0 ||
        builder->stretches.items[found->stretch].has_ended)
        *recent = dip_emit_unique(compiler, wanted);
    return *recent;
}

Scalar dip_emit_read(Compiler *compiler, Operation operation, uint32_t immediate, Scalar a,
                     Scalar b)
{
    if (operation == OP_LITERAL && (immediate == 0 || immediate == UINT32_MAX))
        return immediate ? SCALAR_TRUE : SCALAR_ZERO;
    ScalarRate rate = operation == OP_LITERAL   ? RATE_LITERAL
                      : operation == OP_UNIFORM ? RATE_UNIFORM
                                                : RATE_VARYING;
    return find_or_add(compiler, (Instruction){.operation = (uint8_t)operation,
                                               .rate = (uint8_t)rate,
                                               .operands = {a, b},
                                               .immediate = immediate});
}

static bool has_bits(const Compiler *compiler, Scalar scalar, uint32_t bits)
{
    return is_literal(compiler, scalar) && literal_bits(compiler, scalar) == bits;
}

static bool commutes(Operation operation)
{
    return operation == OP_ADD || operation == OP_MULTIPLY || operation == OP_INT_ADD ||
           operation == OP_INT_MULTIPLY || operation == OP_AND || operation == OP_OR ||
           operation == OP_XOR;
}

/* Returns NO_SCALAR unless `tested` is known to have no bits or all. */
static Scalar by_bits(Scalar tested, Scalar if_none, Scalar if_all)
{
    return tested == SCALAR_ZERO ? if_none : tested == SCALAR_TRUE ? if_all : NO_SCALAR;
}

/* Returns a scalar that already has the result, or NO_SCALAR. */
static Scalar find_identity(const Compiler *compiler, Operation operation, Scalar a, Scalar b,
                            Scalar c)
{
    switch (operation) {
    case OP_SELECT:
        return b == c ? b : by_bits(a, c, b);
    case OP_MULTIPLY:
        return has_bits(compiler, b, float_bits(1)) ? a : by_bits(b, SCALAR_ZERO, NO_SCALAR);
    case OP_AND:
        return by_bits(b, SCALAR_ZERO, a);
    case OP_AND_NOT:
        return a == SCALAR_ZERO ? a : by_bits(b, a, SCALAR_ZERO);
    case OP_OR:
        return by_bits(b, a, SCALAR_TRUE);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_INT_ADD:
    case OP_INT_SUBTRACT:
        return by_bits(b, a, NO_SCALAR);
    default:
        return NO_SCALAR;
    }
}

/* Whether dividing by a scalar is exactly multiplying by its reciprocal. */
static bool is_power_of_two(const Compiler *compiler, Scalar scalar)
{
    uint32_t bits = is_literal(compiler, scalar) ? literal_bits(compiler, scalar) : 0;
    return (bits & 0x7fffffU) == 0 && bits >= float_bits(0x1p-64F) && bits <= float_bits(0x1p64F);
}

static bool is_varying_product(const Compiler *compiler, Scalar scalar)
{
    const Instruction *instruction = instruction_of(compiler, scalar);
    return instruction->operation == OP_MULTIPLY && instruction->rate == RATE_VARYING;
}

Scalar dip_emit(Compiler *compiler, Operation operation, Scalar a, Scalar b, Scalar c)
{
    Instruction added = {.operation = (uint8_t)operation, .operands = {a, b, c}};
    for (size_t i = 0; i < COUNT_OF(added.operands); i++)
        added.rate =
            (uint8_t)max_int(added.rate, instruction_of(compiler, added.operands[i])->rate);
    if (added.rate == RATE_LITERAL)
        return emit_bits(compiler,
                         dip_operate(operation, literal_bits(compiler, a),
                                     literal_bits(compiler, b), literal_bits(compiler, c)));
    if (commutes(operation) && is_literal(compiler, a)) {
        added.operands[0] = b;
        added.operands[1] = a;
    } else if (operation == OP_DIVIDE && is_power_of_two(compiler, b)) {
        added.operation = OP_MULTIPLY;
        added.operands[1] = emit_bits(
            compiler, dip_operate(OP_DIVIDE, float_bits(1), literal_bits(compiler, b), 0));
    }
    Scalar known =
        find_identity(compiler, added.operation, added.operands[0], added.operands[1], c);
    if (known != NO_SCALAR)
        return known;
    /* A step costs its loads and stores, so one that does two things is nearly twice as fast. */
    if (operation == OP_ADD &&
        (is_varying_product(compiler, a) || is_varying_product(compiler, b))) {
        Scalar product = is_varying_product(compiler, b) ? b : a;
        added = *instruction_of(compiler, product);
        added.operation = OP_MULTIPLY_ADD;
        added.operands[2] = product == b ? a : b;
    }
    return find_or_add(compiler, added);
}

/* Returns the first scalar of a table of these choices. All that index one array share one. */
static Scalar find_table(Compiler *compiler, const Scalar *choices, int32_t count, int32_t stride)
{
    CodeBuilder *builder = compiler->builder;
    for (size_t i = 0; i < builder->tables.count; i++) {
        LookupTable known = builder->tables.items[i];
        const Instruction *copies = instruction_of(compiler, known.first);
        int32_t same = 0;
        while (known.count == count && same < count &&
               copies[same].operands[0] == choices[same * stride])
            same++;
        dip_glsl_spend(compiler, 1 + (size_t)same / 4);
        if (same == count)
            return known.first;
    }
    LookupTable added = {next_scalar(compiler), count};
    GLSL_APPEND(compiler, builder->tables, added);
    for (int32_t i = 0; i < count; i++)
        dip_emit_unique(compiler, (Instruction){.operation = OP_COPY,
                                                .rate = RATE_UNIFORM,
                                                .operands = {choices[i * stride]}});
    return added.first;
}

Scalar dip_emit_choice(Compiler *compiler, Scalar index, const Scalar *choices, int32_t count,
                       int32_t stride)
{
    if (is_literal(compiler, index))
        return choices[clamp_int((int32_t)literal_bits(compiler, index), 0, count - 1) * stride];
    bool is_table =
        count >= FEWEST_IN_TABLE && instruction_of(compiler, index)->rate == RATE_VARYING;
    for (int32_t i = 0; is_table && i < count; i++)
        is_table = instruction_of(compiler, choices[i * stride])->rate != RATE_VARYING;
    if (is_table) {
        Scalar table = find_table(compiler, choices, count, stride);
        return dip_emit_read(compiler, OP_LOOKUP, table, index,
                             emit_bits(compiler, (uint32_t)count - 1));
    }
    Scalar chosen = choices[0];
    for (int32_t i = 1; i < count; i++) {
        Scalar is_earlier =
            emit_binary(compiler, OP_INT_LESS, index, emit_bits(compiler, (uint32_t)i));
        chosen = emit_select(compiler, is_earlier, chosen, choices[i * stride]);
    }
    return chosen;
}
