/* Custom materials whose two halves agree to the last bit. */
#include "property/shaders.h"

/* Reads its neighbours, within its declared reach. */
static const char shift_glsl[] = "vec4 shade(vec4 color, vec2 position)\n"
                                 "{\n"
                                 "    vec4 near = dip_sample(dip_image, position + offset.xy);\n"
                                 "    return vec4(near.rg, color.ba);\n"
                                 "}\n";

static void shift_span(const dip_span *span)
{
    const float *offset = span->constants[0].value;
    for (int32_t i = 0; i < span->count; i++) {
        dip_vec2 at = span->positions[i];
        dip_pixel near = dip_sample(&span->image, (dip_vec2){at.x + offset[0], at.y + offset[1]});
        span->colors[i].r = near.r;
        span->colors[i].g = near.g;
    }
}

/* Reads anywhere. */
static const char mirror_glsl[] = "vec4 shade(vec4 color, vec2 position)\n"
                                  "{\n"
                                  "    return dip_texel(dip_image, ivec2(position.yx)).gbra;\n"
                                  "}\n";

static void mirror_span(const dip_span *span)
{
    for (int32_t i = 0; i < span->count; i++) {
        dip_vec2 at = span->positions[i];
        dip_pixel far = dip_texel(&span->image, (int32_t)at.y, (int32_t)at.x);
        span->colors[i] = (dip_pixel){far.g, far.b, far.r, far.a};
    }
}

/* Shows another texture on every other pixel of the screen. */
static const char weave_glsl[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    ivec2 pixel = ivec2(gl_FragCoord.xy);\n"
    "    vec4 other = dip_texel(dip_textures[3], pixel % 32 + ivec2(offset.xy));\n"
    "    return (pixel.x + pixel.y) % 2 == 0 ? color : other;\n"
    "}\n";

static void weave_span(const dip_span *span)
{
    const float *offset = span->constants[0].value;
    for (int32_t i = (span->x + span->y + 1) % 2; i < span->count; i += 2)
        span->colors[i] = dip_texel(&span->textures[3], (span->x + i) % 32 + (int32_t)offset[0],
                                    span->y % 32 + (int32_t)offset[1]);
}

const dip_shader *test_shader(int32_t index)
{
    static const int32_t three = 3;
    static const int32_t none = 0;
    static const dip_shader shaders[TEST_SHADERS] = {
        {.glsl = shift_glsl, .span = shift_span, .reach = &three},
        {.glsl = mirror_glsl, .span = mirror_span},
        {.glsl = weave_glsl, .span = weave_span, .reach = &none},
    };
    return &shaders[index];
}
