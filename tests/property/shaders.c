/* Custom materials that give the same bits on both backends. One also has a span function. */
#include "property/shaders.h"

/* Reads its neighbours within its declared reach, and leaves out one row of its frame. */
static const char shift_glsl[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    if (floor(position.y - dip_frame.y) == dip_values.y)\n"
    "        discard;\n"
    "    vec4 near = dip_sample(dip_image, position + offset.xy);\n"
    "    vec4 framed = dip_frame_texel(ivec2(floor(position - offset.xy)));\n"
    "    return max(vec4(near.rg, color.ba), dip_values.x > 0.0 ? framed.bgra : framed);\n"
    "}\n";

/* Reads anywhere. */
static const char mirror_glsl[] = "vec4 shade(vec4 color, vec2 position)\n"
                                  "{\n"
                                  "    return dip_texel(dip_image, ivec2(position.yx)).gbra;\n"
                                  "}\n";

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
        {.glsl = shift_glsl, .reach = &three},
        {.glsl = mirror_glsl},
        {.glsl = weave_glsl, .span = weave_span, .reach = &none},
    };
    return &shaders[index];
}
