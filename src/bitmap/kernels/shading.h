/* Shading runs a custom material on pixels that a kernel has sampled: its span function if it has
 * one, and otherwise its span program. shading_kernel.h does that for each instruction set. */
#ifndef DIP_BITMAP_KERNELS_SHADING_H
#define DIP_BITMAP_KERNELS_SHADING_H

#include "core/primitive/minification.h"
#include "core/primitive/quad_inputs.h"
#include "core/resource/shader.h"

enum {
    LONGEST_SPAN = 512,
    BLOCK_PIXELS = 128 /* The most pixels that a span program runs on at once. */
};

/* One thread's memory for span programs. Zeroed, it has room for none. */
typedef struct ProgramScratch {
    Words memory;
    int32_t *registers; /* BLOCK_PIXELS numbers each, aligned to a cache line. */
    uint32_t *numbers;  /* The prologue's results. */
    /* What those were made for. Drawing a quad band by band, or many alike, can then reuse them. */
    const void *effect;
    const Pixmap *image;
    QuadInputs inputs;
} ProgramScratch;

typedef struct Shading {
    const Shader *shader;
    const void *effect; /* It tells one set of constants and textures from another. */
    const dip_constant *constants;
    const Pixmap *samplers[SAMPLERS];
    ProgramScratch *scratch;
} Shading;

/* Pixels of one row. In a list of runs, each one's colours start at a whole vector. */
typedef struct PixelRun {
    int32_t x, y, count;
} PixelRun;

/* Makes room for programs of up to this size, and forgets what the scratch holds. */
bool dip_program_scratch_reserve(dip_renderer *renderer, ProgramScratch *scratch,
                                 uint32_t register_count, uint32_t prologue_length);
/* Runs the prologue and fills the registers that it feeds, unless the scratch has them already. */
void dip_shading_prepare(const Shading *shading, const QuadInputs *inputs);
/* Calls the span function on a run. */
void dip_shading_call(const Shading *shading, const QuadInputs *inputs, PixelRun run,
                      const dip_vec2 *positions, Pixel *colors);

/* Returns NULL if a span function is to run instead. */
static inline const SpanProgram *bitmap_program(const Shader *shader)
{
    return shader->span ? NULL : shader->program;
}

/* Whether anything looks at the samples. `shading` may be NULL, here and below. */
static inline bool shading_needs_samples(const Shading *shading)
{
    const SpanProgram *program = shading ? bitmap_program(shading->shader) : NULL;
    return !program || program->inputs_read & 1U << INPUT_COLOR;
}

static inline bool shading_discards(const Shading *shading)
{
    return shading && bitmap_program(shading->shader) && shading->shader->program->discards;
}

#endif
