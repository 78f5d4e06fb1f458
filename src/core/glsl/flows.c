/* Forks and joins flows, and marks the stretches that a block of pixels can skip. */
#include "core/glsl/lowering.h"

void dip_lowering_start(Compiler *compiler)
{
    Lowering *lowering = compiler->lowering = GLSL_NEW(compiler, Lowering);
    lowering->mask = SCALAR_TRUE;
    Scalar rounds = emit_bits(compiler, DIP_MAX_SHADER_ROUNDS);
    GLSL_APPEND(compiler, lowering->slots, rounds);
}

void dip_flow_declare(Compiler *compiler, GlslVariable *variable, const Scalar *initial)
{
    Lowering *lowering = compiler->lowering;
    variable->first_slot = (uint32_t)lowering->slots.count;
    dip_glsl_spend(compiler, (size_t)scalar_count(variable->type) / 4);
    for (int32_t i = 0; i < scalar_count(variable->type); i++)
        GLSL_APPEND(compiler, lowering->slots, initial ? initial[i] : SCALAR_ZERO);
}

FlowMark dip_flow_mark(const Compiler *compiler)
{
    const Lowering *lowering = compiler->lowering;
    return (FlowMark){lowering->mask, lowering->slots.count, lowering->jumps.count,
                      lowering->skippables.count};
}

Flow dip_flow_save(Compiler *compiler)
{
    const Lowering *lowering = compiler->lowering;
    Scalar *slots = new_scalars(compiler, (int32_t)lowering->slots.count);
    return (Flow){lowering->mask,
                  memcpy(slots, lowering->slots.items, ARRAY_USED_BYTES(lowering->slots))};
}

void dip_flow_resume(Compiler *compiler, Flow flow)
{
    Lowering *lowering = compiler->lowering;
    lowering->mask = flow.mask;
    dip_glsl_spend(compiler, lowering->slots.count / 16);
    memcpy(lowering->slots.items, flow.slots, ARRAY_USED_BYTES(lowering->slots));
}

/* Returns a flow with the pixels of both. It has the slots of `into`, which it changes. */
static Flow merge(Compiler *compiler, Flow into, Flow other, Scalar chooser)
{
    size_t count = compiler->lowering->slots.count;
    dip_glsl_spend(compiler, count / 16);
    for (size_t i = 0; i < count; i++) {
        if (other.slots[i] != into.slots[i])
            into.slots[i] = emit_select(compiler, chooser, other.slots[i], into.slots[i]);
    }
    into.mask = emit_binary(compiler, OP_OR, into.mask, other.mask);
    return into;
}

void dip_flow_join(Compiler *compiler, Flow other, Scalar chooser)
{
    Lowering *lowering = compiler->lowering;
    if (other.mask == SCALAR_ZERO)
        return;
    if (flow_is_alive(compiler))
        lowering->mask =
            merge(compiler, (Flow){lowering->mask, lowering->slots.items}, other, chooser).mask;
    else
        dip_flow_resume(compiler, other);
}

void dip_flow_allow_skip(Compiler *compiler)
{
    Lowering *lowering = compiler->lowering;
    size_t open = lowering->skippables.count;
    if (is_literal(compiler, lowering->mask) ||
        (open > 0 &&
         instruction_of(compiler, lowering->skippables.items[open - 1].skip)->operands[0] ==
             lowering->mask))
        return;
    Scalar skip = dip_emit_unique(
        compiler,
        (Instruction){.operation = OP_SKIP, .rate = RATE_VARYING, .operands = {lowering->mask}});
    GLSL_APPEND(compiler, lowering->skippables, (Skippable){skip, lowering->jumps.count});
    dip_open_stretch(compiler, false);
}

/* A mask that a stretch made is anything at all if that was skipped. The stretch's own mask was
 * then empty, and so makes it right. */
static void mend_mask(Compiler *compiler, Scalar skip, Scalar *mask)
{
    if (*mask > skip && instruction_of(compiler, *mask)->rate == RATE_VARYING)
        *mask = emit_binary(compiler, OP_AND, *mask, instruction_of(compiler, skip)->operands[0]);
}

/* The jumps of one kind that leave a stretch all land in one place, so they can leave as one.
 * Otherwise each of a long series of early returns would be mended for every one before it. */
static void merge_jumps(Compiler *compiler, size_t first)
{
    Lowering *lowering = compiler->lowering;
    Jump *jumps = lowering->jumps.items;
    size_t kept = first;
    for (size_t i = first; i < lowering->jumps.count; i++) {
        size_t alike = first;
        while (alike < kept && jumps[alike].kind != jumps[i].kind)
            alike++;
        if (alike == kept)
            jumps[kept++] = jumps[i];
        else
            jumps[alike].flow =
                merge(compiler, jumps[i].flow, jumps[alike].flow, jumps[alike].flow.mask);
    }
    lowering->jumps.count = kept;
}

void dip_flow_unwind(Compiler *compiler, FlowMark mark)
{
    Lowering *lowering = compiler->lowering;
    lowering->slots.count = mark.slots;
    while (lowering->skippables.count > mark.skippables) {
        Skippable ended = lowering->skippables.items[--lowering->skippables.count];
        merge_jumps(compiler, ended.first_jump);
        instruction_of(compiler, ended.skip)->immediate = next_scalar(compiler);
        dip_end_stretch(compiler);
        mend_mask(compiler, ended.skip, &lowering->mask);
        for (size_t i = ended.first_jump; i < lowering->jumps.count; i++)
            mend_mask(compiler, ended.skip, &lowering->jumps.items[i].flow.mask);
    }
}

void dip_flow_jump(Compiler *compiler, StatementKind kind, Scalar condition)
{
    Lowering *lowering = compiler->lowering;
    if (condition == SCALAR_ZERO || !flow_is_alive(compiler))
        return;
    Jump jump = {kind, dip_flow_save(compiler)};
    jump.flow.mask = emit_binary(compiler, OP_AND, lowering->mask, condition);
    GLSL_APPEND(compiler, lowering->jumps, jump);
    lowering->mask = emit_binary(compiler, OP_AND_NOT, lowering->mask, condition);
}

Scalar dip_flow_land(Compiler *compiler, FlowMark mark, StatementKind kind)
{
    Lowering *lowering = compiler->lowering;
    Scalar landed = SCALAR_ZERO;
    size_t kept = mark.jumps;
    dip_glsl_spend(compiler, lowering->jumps.count - mark.jumps);
    for (size_t i = mark.jumps; i < lowering->jumps.count; i++) {
        Jump jump = lowering->jumps.items[i];
        if (jump.kind == kind) {
            dip_flow_join(compiler, jump.flow, jump.flow.mask);
            landed = emit_binary(compiler, OP_OR, landed, jump.flow.mask);
        } else {
            lowering->jumps.items[kept++] = jump;
        }
    }
    lowering->jumps.count = kept;
    return landed;
}

/* Without jumps that go further, the pixels are those that began, and their old mask is cheaper. */
static void simplify_mask(Compiler *compiler, FlowMark mark)
{
    if (compiler->lowering->jumps.count == mark.jumps)
        compiler->lowering->mask = mark.mask;
}

void dip_flow_finish(Compiler *compiler, FlowMark mark, StatementKind kind)
{
    dip_flow_unwind(compiler, mark);
    dip_flow_land(compiler, mark, kind);
    simplify_mask(compiler, mark);
}

FlowFork dip_flow_fork(Compiler *compiler, Scalar condition)
{
    FlowFork fork = {dip_flow_mark(compiler), condition, dip_flow_save(compiler)};
    fork.other.mask = emit_binary(compiler, OP_AND_NOT, fork.mark.mask, condition);
    compiler->lowering->mask = emit_binary(compiler, OP_AND, fork.mark.mask, condition);
    dip_flow_allow_skip(compiler);
    return fork;
}

void dip_flow_switch_sides(Compiler *compiler, FlowFork *fork)
{
    dip_flow_unwind(compiler, fork->mark);
    Flow first = dip_flow_save(compiler);
    dip_flow_resume(compiler, fork->other);
    fork->other = first;
    dip_flow_allow_skip(compiler);
}

void dip_flow_rejoin(Compiler *compiler, const FlowFork *fork)
{
    dip_flow_unwind(compiler, fork->mark);
    dip_flow_join(compiler, fork->other, fork->condition);
    simplify_mask(compiler, fork->mark);
}
