/* Creates and releases shaders, and has the sampling that span functions can use. */
#include "core/resource/shader.h"

#include "core/base/check.h"
#include "core/base/geometry.h"
#include "core/resource/bilinear.h"

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_shader *desc)
{
    if (!desc->glsl && !desc->span)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: the shader has neither glsl nor span", caller);
    else if (desc->reach && *desc->reach < 0)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: reach is %d; it cannot be negative", caller,
                 *desc->reach);
    else
        return !desc->glsl || dip_check_count(renderer, caller, "bytes of GLSL", strlen(desc->glsl),
                                              DIP_MAX_GLSL_LENGTH);
    return false;
}

static bool compile(dip_renderer *renderer, Shader *shader)
{
    dip_constant constants[DIP_MAX_CONSTANTS];
    for (size_t i = 0; i < shader->constant_count; i++)
        constants[i] = (dip_constant){.name = shader->constants[i].name.text,
                                      .type = shader->constants[i].type};
    shader->program = dip_glsl_compile(renderer, shader->glsl, constants, shader->constant_count,
                                       &shader->refusal);
    return shader->refusal.code != DIP_ERROR_MEMORY;
}

Shader *dip_shader_create(dip_renderer *renderer, const char *caller, const dip_shader *desc,
                          Constants constants)
{
    if (!CHECK_DESC(renderer, caller, "the shader", desc) || !check_desc(renderer, caller, desc))
        return NULL;
    size_t constant_bytes = constants.count * sizeof(Constant);
    size_t text_bytes = desc->glsl ? strlen(desc->glsl) + 1 : 0;
    Shader *shader = dip_allocate(renderer, 1, sizeof *shader + constant_bytes + text_bytes);
    if (!shader)
        return NULL;
    atomic_init(&shader->owners, 1);
    shader->span = desc->span;
    shader->user = desc->user;
    shader->reach = desc->reach ? min_int(*desc->reach, DIP_MAX_SIZE) : DIP_MAX_SIZE;
    shader->constant_count = constants.count;
    memcpy(shader->constants, constants.items, constant_bytes);
    if (!desc->glsl)
        return shader;
    /* An editor may have saved a byte order mark, which GL would refuse. */
    size_t skipped = strncmp(desc->glsl, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    shader->glsl =
        memcpy(shader->constants + constants.count, desc->glsl + skipped, text_bytes - skipped);
    if (compile(renderer, shader))
        return shader;
    dip_shader_release(renderer, shader);
    return NULL;
}

Shader *dip_shader_retain(Shader *shader)
{
    atomic_fetch_add(&shader->owners, 1);
    return shader;
}

void dip_shader_release(const dip_renderer *renderer, Shader *shader)
{
    if (!shader || atomic_fetch_sub(&shader->owners, 1) > 1)
        return;
    dip_free(renderer, shader->program);
    dip_free(renderer, shader);
}

/* NaN gives the first texel. */
static int32_t position_tap(float position, int32_t size)
{
    float tap = position * WEIGHT_ONE - (WEIGHT_ONE - 1) / 2.0F;
    float last = (float)((size - 1) * WEIGHT_ONE);
    return tap > 0 ? (int32_t)(tap < last ? tap : last) : 0;
}

dip_pixel dip_sample(const dip_texels *from, dip_vec2 position)
{
    dip_pixel sample = {0};
    if (!from)
        return sample;
    int32_t x = position_tap(position.x, from->size.width);
    int32_t y = position_tap(position.y, from->size.height);
    dip_pixel around[4];
    for (int i = 0; i < 4; i++)
        around[i] = dip_texel(from, (x >> WEIGHT_BITS) + i % 2, (y >> WEIGHT_BITS) + i / 2);
    Pixel texels[4];
    memcpy(texels, around, sizeof texels);
    Pixel mixed = bilinear(texels, 2, (uint32_t)x % WEIGHT_ONE, (uint32_t)y % WEIGHT_ONE);
    memcpy(&sample, &mixed, sizeof sample);
    return sample;
}
