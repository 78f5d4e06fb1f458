/* Hands a span program or a span function what is the same for all of a quad. */
#include "bitmap/kernels/shading.h"

#include <string.h>

bool dip_program_scratch_reserve(dip_renderer *renderer, ProgramScratch *scratch,
                                 uint32_t register_count, uint32_t prologue_length)
{
    size_t lanes = (size_t)register_count * BLOCK_PIXELS;
    size_t bytes = LINE_BYTES + (lanes + prologue_length) * sizeof(uint32_t);
    if (!ARRAY_EXTEND(renderer, scratch->memory, bytes / sizeof(uint64_t) + 1))
        return false;
    char *start = (char *)scratch->memory.items;
    scratch->registers = (int32_t *)(start + -(uintptr_t)start % LINE_BYTES);
    scratch->numbers = (uint32_t *)scratch->registers + lanes;
    scratch->effect = NULL;
    return true;
}

static void gather_uniforms(const Shading *shading, const QuadInputs *inputs,
                            uint32_t uniforms[UNIFORM_WORDS])
{
    dip_size upright = inputs_upright_size(inputs);
    const float own[UNIFORM_SIZES] = {[UNIFORM_FRAME] = inputs->frame_x,
                                      inputs->frame_y,
                                      inputs->frame_width,
                                      inputs->frame_height,
                                      [UNIFORM_KEPT] = inputs->kept_left,
                                      inputs->kept_top,
                                      inputs->kept_right,
                                      inputs->kept_bottom,
                                      [UNIFORM_UPRIGHT_SIZE] = (float)upright.width,
                                      (float)upright.height,
                                      [UNIFORM_VALUES] = inputs->values.x,
                                      inputs->values.y,
                                      inputs->values.z,
                                      inputs->values.w};
    memcpy(uniforms, own, sizeof own);
    for (size_t i = 0; i < SAMPLERS; i++)
        memcpy(&uniforms[UNIFORM_SIZES + 2 * i], &shading->samplers[i]->size, sizeof(dip_size));
    for (size_t i = 0; i < shading->shader->constant_count; i++)
        memcpy(&uniforms[UNIFORM_CONSTANTS + 16 * i], shading->constants[i].value,
               sizeof shading->constants[i].value);
}

void dip_shading_prepare(const Shading *shading, const QuadInputs *inputs)
{
    const SpanProgram *program = shading->shader->program;
    ProgramScratch *scratch = shading->scratch;
    bool is_new = scratch->effect != shading->effect;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*): no input is -0 or NaN. */
    bool is_alike = !program->reads_quad || memcmp(&scratch->inputs, inputs, sizeof *inputs) == 0;
    if (!is_new && is_alike && scratch->image == shading->samplers[0])
        return;
    scratch->effect = shading->effect;
    scratch->image = shading->samplers[0];
    scratch->inputs = *inputs;
    uint32_t uniforms[UNIFORM_WORDS];
    gather_uniforms(shading, inputs, uniforms);
    dip_program_prepare(program, uniforms, scratch->numbers);
    int32_t *splat = scratch->registers + PROGRAM_INPUTS * BLOCK_PIXELS;
    for (uint32_t i = 0; i < program->splat_count; i++, splat += BLOCK_PIXELS) {
        int32_t number = (int32_t)scratch->numbers[program->splats[i]];
        if (!is_new && *splat == number)
            continue;
        for (int32_t lane = 0; lane < BLOCK_PIXELS; lane++)
            splat[lane] = number;
    }
}

static dip_texels pixmap_texels(const Pixmap *pixmap)
{
    return (dip_texels){(const dip_pixel *)pixmap->pixels, pixmap->size, pixmap->stride};
}

void dip_shading_call(const Shading *shading, const QuadInputs *inputs, PixelRun run,
                      /* NOLINTNEXTLINE(readability-non-const-parameter): the span writes them. */
                      const dip_vec2 *positions, Pixel *colors)
{
    dip_span_frame frame = {
        .rect = {inputs->frame_x, inputs->frame_y, inputs->frame_width, inputs->frame_height},
        .kept = rect_to_public(
            (Rect){inputs->kept_left, inputs->kept_top, inputs->kept_right, inputs->kept_bottom}),
        .quarter_turns = inputs->quarter_turns,
        .values = inputs->values};
    dip_span span = {.count = run.count,
                     .colors = (dip_pixel *)colors,
                     .positions = positions,
                     .x = run.x,
                     .y = run.y,
                     .image = pixmap_texels(shading->samplers[0]),
                     .constants = shading->constants,
                     .user = shading->shader->user,
                     .frame = &frame};
    for (int i = 0; i < DIP_MATERIAL_TEXTURES; i++)
        span.textures[i] = pixmap_texels(shading->samplers[1 + i]);
    shading->shader->span(&span);
}
