/* The GLSL compiler makes a span program (program.h) in four stages:
 *
 * 1. The lexer and the preprocessor make tokens (tokens.h).
 * 2. The parser checks types as it makes a tree, and folds constant expressions (syntax.h).
 * 3. Lowering runs the tree symbolically, and so writes instructions on scalars (lowering.h).
 * 4. Scheduling drops what is unused, parts the prologue from the body, and assigns registers.
 *
 * All of its memory is one arena, and any failure jumps straight back to dip_glsl_compile(). Time
 * and memory share one budget, so no source takes long to compile or to refuse. */
#ifndef DIP_CORE_GLSL_COMPILER_H
#define DIP_CORE_GLSL_COMPILER_H

#include "core/base/arena.h"
#include "core/glsl/program.h"

#include <setjmp.h>
#include <stdnoreturn.h>

/* A place in the source. Both numbers start at one, and a column is a character. */
typedef struct SourceSpot {
    int32_t line, column;
} SourceSpot;

typedef struct Compiler {
    dip_renderer *renderer;
    Arena arena;
    size_t spent;
    int32_t depth;
    SourceSpot spot; /* Where the work is, for an error that has no better place. */
    dip_error *error;
    jmp_buf escape;

    /* The state of each stage. */
    struct Lexicon *lexicon;
    struct CodeBuilder *builder;
    struct Lowering *lowering;
} Compiler;

PRINTF_LIKE(3)
noreturn void dip_glsl_fail(Compiler *compiler, SourceSpot spot, const char *format, ...);
/* Fails on something that GLSL has and the bitmap backend leaves out. */
noreturn void dip_glsl_leave_out(Compiler *compiler, SourceSpot spot, const char *what);
noreturn void dip_glsl_exceed(Compiler *compiler, const char *what, size_t limit);

/* Counts steps of work against the budget. */
void dip_glsl_spend(Compiler *compiler, size_t steps);
/* Returns zeroed memory. */
void *dip_glsl_allocate(Compiler *compiler, size_t count, size_t item_size);
void dip_glsl_grow(Compiler *compiler, void *items_address, size_t *capacity, size_t item_size);

#define GLSL_NEW(compiler, Type) ((Type *)dip_glsl_allocate(compiler, 1, sizeof(Type)))

/* Appends to an ARRAY in the compiler's arena. The item must not depend on the array's count. */
#define GLSL_APPEND(compiler, array, ...)                                                          \
    do {                                                                                           \
        if ((array).count == (array).capacity)                                                     \
            dip_glsl_grow(compiler, &(array).items, &(array).capacity, ITEM_SIZE(array));          \
        (array).items[(array).count++] = __VA_ARGS__;                                              \
    } while (0)

/* Every recursive function of the compiler goes between these two, which bound its stack. */
void dip_glsl_descend(Compiler *compiler);

static inline void glsl_ascend(Compiler *compiler)
{
    compiler->depth--;
}

#endif
