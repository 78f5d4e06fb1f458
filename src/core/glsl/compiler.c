/* Runs the compiler's stages, and keeps its memory, its budget and its errors. */
#include "core/base/compiler.h"
#include "core/base/strings.h"
#include "core/glsl/lowering.h"

#include <stdarg.h>
#include <string.h>

enum {
    BUDGET_BYTES = 128 << 20,
    STEP_BYTES = 16, /* What a step of work counts as. */
    MOST_DEPTH = 512
};

static noreturn void escape(Compiler *compiler, dip_result code, SourceSpot spot, const char *cause)
{
    if (spot.line > 0)
        dip_error_set(compiler->error, code, "line %d, column %d: %s", spot.line, spot.column,
                      cause);
    else
        dip_error_set(compiler->error, code, "%s", cause);
    longjmp(compiler->escape, 1);
}

void dip_glsl_fail(Compiler *compiler, SourceSpot spot, const char *format, ...)
{
    Phrase cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    dip_text_mend(cause.text);
    escape(compiler, DIP_ERROR_FORMAT, spot, cause.text);
}

void dip_glsl_leave_out(Compiler *compiler, SourceSpot spot, const char *what)
{
    Phrase cause;
    snprintf(cause.text, sizeof cause.text, "the bitmap backend cannot run %s", what);
    escape(compiler, DIP_ERROR_UNSUPPORTED, spot, cause.text);
}

void dip_glsl_exceed(Compiler *compiler, const char *what, size_t limit)
{
    Phrase cause;
    snprintf(cause.text, sizeof cause.text, "the shader needs more than %zu %s", limit, what);
    escape(compiler, DIP_ERROR_LIMIT, compiler->spot, cause.text);
}

static void spend_bytes(Compiler *compiler, size_t count, size_t size)
{
    if (count > (BUDGET_BYTES - compiler->spent) / size)
        dip_glsl_exceed(compiler,
                        "steps to compile, with its macros expanded and its calls inlined",
                        BUDGET_BYTES / STEP_BYTES);
    compiler->spent += count * size;
}

void dip_glsl_spend(Compiler *compiler, size_t steps)
{
    spend_bytes(compiler, steps, STEP_BYTES);
}

static noreturn void run_out(Compiler *compiler)
{
    *compiler->error = compiler->renderer->error;
    longjmp(compiler->escape, 1);
}

void *dip_glsl_allocate(Compiler *compiler, size_t count, size_t item_size)
{
    spend_bytes(compiler, count, item_size);
    void *memory = dip_arena_allocate(compiler->renderer, &compiler->arena, count, item_size);
    if (!memory)
        run_out(compiler);
    return memory;
}

void dip_glsl_grow(Compiler *compiler, void *items_address, size_t *capacity, size_t item_size)
{
    size_t grown = *capacity ? 2 * *capacity : 4;
    void *items = dip_glsl_allocate(compiler, grown, item_size);
    void *old = NULL;
    memcpy(&old, items_address, sizeof old);
    if (old)
        memcpy(items, old, *capacity * item_size);
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
}

void dip_glsl_descend(Compiler *compiler)
{
    dip_glsl_spend(compiler, 1);
    if (++compiler->depth > MOST_DEPTH)
        dip_glsl_exceed(compiler, "levels of nesting", MOST_DEPTH);
}

/* Moves a program out of the arena, into one allocation. */
static SpanProgram *keep_program(Compiler *compiler, SpanProgram made)
{
    size_t prologue_bytes = made.prologue_length * sizeof(ProgramStep);
    size_t body_bytes = made.body_length * sizeof(ProgramStep);
    size_t splat_bytes = made.splat_count * sizeof *made.splats;
    SpanProgram *program = dip_allocate(compiler->renderer, 1,
                                        sizeof made + prologue_bytes + body_bytes + splat_bytes);
    if (!program)
        run_out(compiler);
    char *arrays = (char *)(program + 1);
    *program = made;
    program->prologue = memcpy(arrays, made.prologue, prologue_bytes);
    program->body = memcpy(arrays + prologue_bytes, made.body, body_bytes);
    program->splats = memcpy(arrays + prologue_bytes + body_bytes, made.splats, splat_bytes);
    return program;
}

static NEVER_INLINE SpanProgram *run_stages(Compiler *compiler, const char *source,
                                            const dip_constant *constants, size_t constant_count)
{
    dip_lexicon_start(compiler);
    dip_builder_start(compiler);
    dip_lowering_start(compiler);
    const GlslToken *tokens = dip_glsl_preprocess(compiler, dip_glsl_lex(compiler, source));
    GlslUnit unit = dip_glsl_parse(compiler, tokens, constants, constant_count);
    Scalar outputs[PROGRAM_OUTPUTS];
    dip_lower_unit(compiler, &unit, outputs);
    compiler->spot = (SourceSpot){0};
    return keep_program(compiler, dip_glsl_schedule(compiler, outputs));
}

static NEVER_INLINE SpanProgram *try_stages(Compiler *compiler, const char *source,
                                            const dip_constant *constants, size_t constant_count)
{
    if (setjmp(compiler->escape) != 0)
        return NULL;
    return run_stages(compiler, source, constants, constant_count);
}

SpanProgram *dip_glsl_compile(dip_renderer *renderer, const char *source,
                              const dip_constant *constants, size_t constant_count,
                              dip_error *error)
{
    Compiler compiler = {.renderer = renderer, .error = error};
    SpanProgram *program = try_stages(&compiler, source, constants, constant_count);
    dip_arena_free(renderer, &compiler.arena);
    return program;
}
