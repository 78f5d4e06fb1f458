/* Five effects, each in GLSL and in C. The palette swap looks its colour up by an index, and the
 * rest are those of demos/examples, at scale 1. */
#include "shaders.h"

#include <math.h>

static float saturate(float value)
{
    value = value > 0 ? value : 0;
    return value < 1 ? value : 1;
}

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

static float smoothstep(float low, float high, float value)
{
    float part = saturate((value - low) * (1 / (high - low)));
    return part * part * (3 - 2 * part);
}

/* The level is not negative. */
static uint8_t to_byte(float level)
{
    int32_t whole = (int32_t)(level + 0.5F);
    return (uint8_t)(whole < 255 ? whole : 255);
}

/* ---- Dissolve ---- */

static const char DISSOLVE[] =
    "float hash(ivec2 cell)\n"
    "{\n"
    "    uint bits = uint(cell.x) * 0x2c9277b5u + uint(cell.y) * 0x5f356495u;\n"
    "    return float((bits ^ bits >> 15) * 0x2c9277b5u >> 24) / 255.0;\n"
    "}\n"
    "float value_noise(vec2 at)\n"
    "{\n"
    "    ivec2 cell = ivec2(at);\n"
    "    vec2 part = smoothstep(0.0, 1.0, fract(at));\n"
    "    return mix(mix(hash(cell), hash(cell + ivec2(1, 0)), part.x),\n"
    "               mix(hash(cell + ivec2(0, 1)), hash(cell + 1), part.x), part.y);\n"
    "}\n"
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    float fuel = value_noise(dip_uv * 7.0 + dip_values.y) + 0.25 - 1.25 * dip_values.x;\n"
    "    vec4 ember = vec4(1.0, 0.45, 0.1, 1.0) * color.a;\n"
    "    return mix(ember, color, smoothstep(0.1, 0.25, fuel)) * smoothstep(0.0, 0.08, fuel);\n"
    "}\n";

static float hash(uint32_t x, uint32_t y)
{
    uint32_t bits = x * 0x2c9277b5U + y * 0x5f356495U;
    return (float)(int32_t)((bits ^ bits >> 15) * 0x2c9277b5U >> 24) * (1 / 255.0F);
}

static float value_noise(float x, float y)
{
    int32_t column = (int32_t)x;
    int32_t row = (int32_t)y;
    float across = smoothstep(0, 1, x - (float)column);
    float down = smoothstep(0, 1, y - (float)row);
    uint32_t left = (uint32_t)column;
    uint32_t top = (uint32_t)row;
    return mix(mix(hash(left, top), hash(left + 1, top), across),
               mix(hash(left, top + 1), hash(left + 1, top + 1), across), down);
}

static void dissolve_span(const dip_span *span)
{
    dip_rect frame = span->frame->rect;
    dip_vec4 values = span->frame->values;
    dip_vec2 scale = {7 / (float)frame.width, 7 / (float)frame.height};
    const dip_vec2 *positions = span->positions;
    dip_pixel *colors = span->colors;
    for (int32_t i = 0, count = span->count; i < count; i++) {
        float fuel = value_noise((positions[i].x - (float)frame.x) * scale.x + values.y,
                                 (positions[i].y - (float)frame.y) * scale.y + values.y) +
                     0.25F - 1.25F * values.x;
        float cool = smoothstep(0.1F, 0.25F, fuel);
        float kept = smoothstep(0, 0.08F, fuel);
        dip_pixel color = colors[i];
        float alpha = color.a;
        colors[i] =
            (dip_pixel){to_byte(mix(alpha, color.r, cool) * kept),
                        to_byte(mix(0.45F * alpha, color.g, cool) * kept),
                        to_byte(mix(0.1F * alpha, color.b, cool) * kept), to_byte(alpha * kept)};
    }
}

const ShaderEffect shader_dissolve = {DISSOLVE, dissolve_span, 0};

/* ---- Palette swap ---- */

static const char PALETTE[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    ivec2 entry = ivec2(color.r * 255.0 + 0.5, dip_values.y * 8.0);\n"
    "    return dip_texel(dip_textures[0], entry) * color.a;\n"
    "}\n";

static uint8_t fade(uint32_t level, uint32_t alpha)
{
    return (uint8_t)((level * alpha + 127) / 255);
}

static void palette_span(const dip_span *span)
{
    dip_texels palette = span->textures[0];
    int32_t row = (int32_t)(span->frame->values.y * PALETTE_ROWS);
    dip_pixel *colors = span->colors;
    for (int32_t i = 0, count = span->count; i < count; i++) {
        dip_pixel found = dip_texel(&palette, colors[i].r, row);
        uint8_t alpha = colors[i].a;
        colors[i] = (dip_pixel){fade(found.r, alpha), fade(found.g, alpha), fade(found.b, alpha),
                                fade(found.a, alpha)};
    }
}

const ShaderEffect shader_palette = {PALETTE, palette_span, 0};

/* ---- Outline ---- */

static const char OUTLINE[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    float near = 0.0;\n"
    "    for (int y = -1; y <= 1; y++) {\n"
    "        for (int x = -1; x <= 1; x++)\n"
    "            near = max(near, dip_frame_texel(ivec2(floor(position)) + ivec2(x, y)).a);\n"
    "    }\n"
    "    return color + dip_values * near * (1.0 - color.a);\n"
    "}\n";

static uint8_t frame_alpha(const dip_texels *image, dip_rect frame, int32_t x, int32_t y)
{
    bool is_inside = (uint32_t)(x - frame.x) < (uint32_t)frame.width &&
                     (uint32_t)(y - frame.y) < (uint32_t)frame.height;
    return is_inside ? image->pixels[y * image->stride + x].a : 0;
}

/* A position in the padding may be as low as -1, and a cast is faster than floorf(). */
static void outline_span(const dip_span *span)
{
    dip_texels image = span->image;
    dip_rect frame = span->frame->kept;
    dip_vec4 ink = span->frame->values;
    const dip_vec2 *positions = span->positions;
    dip_pixel *colors = span->colors;
    for (int32_t i = 0, count = span->count; i < count; i++) {
        int32_t column = (int32_t)(positions[i].x + 1) - 1;
        int32_t row = (int32_t)(positions[i].y + 1) - 1;
        uint8_t near = 0;
        for (int32_t y = -1; y <= 1; y++) {
            for (int32_t x = -1; x <= 1; x++) {
                uint8_t alpha = frame_alpha(&image, frame, column + x, row + y);
                near = alpha > near ? alpha : near;
            }
        }
        dip_pixel color = colors[i];
        float shown = (float)(near * (255 - color.a)) * (1 / 255.0F);
        colors[i] = (dip_pixel){
            to_byte((float)color.r + ink.x * shown), to_byte((float)color.g + ink.y * shown),
            to_byte((float)color.b + ink.z * shown), to_byte((float)color.a + ink.w * shown)};
    }
}

const ShaderEffect shader_outline = {OUTLINE, outline_span, 1};

/* ---- Water ---- */

static const char WATER[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    float near = 1.0 - dip_uv.y;\n"
    "    float crest = 14.0 / (near + 0.15) + 2.0 * time.x;\n"
    "    float wave = sin(crest + 1.5 * sin(position.x * 0.012 + near * 9.0 - time.x));\n"
    "    vec4 seen = dip_sample(dip_image, position + wave * (near + 0.1) * vec2(14.0, 22.0));\n"
    "    return mix(seen, vec4(0.05, 0.12, 0.3, 1.0) * seen.a, 0.25 + 0.5 * near + 0.06 * wave);\n"
    "}\n";

static void water_span(const dip_span *span)
{
    dip_rect frame = span->frame->rect;
    float time = span->constants[0].value[0];
    float per_row = 1 / (float)frame.height;
    for (int32_t i = 0, count = span->count; i < count; i++) {
        dip_vec2 at = span->positions[i];
        float near = 1 - (at.y - (float)frame.y) * per_row;
        float crest = 14 / (near + 0.15F) + 2 * time;
        float wave = sinf(crest + 1.5F * sinf(at.x * 0.012F + near * 9 - time));
        float shift = wave * (near + 0.1F);
        dip_pixel seen = dip_sample(&span->image, (dip_vec2){at.x + shift * 14, at.y + shift * 22});
        float depth = 0.25F + 0.5F * near + 0.06F * wave;
        float alpha = seen.a;
        span->colors[i] = (dip_pixel){to_byte(mix(seen.r, 0.05F * alpha, depth)),
                                      to_byte(mix(seen.g, 0.12F * alpha, depth)),
                                      to_byte(mix(seen.b, 0.3F * alpha, depth)), seen.a};
    }
}

const ShaderEffect shader_water = {WATER, water_span, 0};

/* ---- CRT ---- */

static const char CRT[] =
    "vec4 shade(vec4 color, vec2 position)\n"
    "{\n"
    "    vec2 glass = dip_uv * 2.0 - 1.0;\n"
    "    glass *= 1.0 + 0.06 * dot(glass, glass);\n"
    "    vec2 at = dip_frame.xy + (glass * 0.5 + 0.5) * dip_frame.zw;\n"
    "    vec3 light = vec3(dip_sample(dip_image, at + vec2(1.0, 0.0)).r,\n"
    "                      dip_sample(dip_image, at).g,\n"
    "                      dip_sample(dip_image, at - vec2(1.0, 0.0)).b);\n"
    "    vec2 rim = smoothstep(0.0, 0.03, 1.0 - abs(glass));\n"
    "    light *= 0.95 + 0.25 * sin(at.y * 1.6);\n"
    "    return vec4(light * rim.x * rim.y * (1.0 - 0.25 * dot(glass, glass)), 1.0);\n"
    "}\n";

static void crt_span(const dip_span *span)
{
    dip_rect frame = span->frame->rect;
    dip_vec2 half = {(float)frame.width / 2, (float)frame.height / 2};
    dip_vec2 middle = {(float)frame.x + half.x, (float)frame.y + half.y};
    for (int32_t i = 0, count = span->count; i < count; i++) {
        float x = (span->positions[i].x - middle.x) / half.x;
        float y = (span->positions[i].y - middle.y) / half.y;
        float bulge = 1 + 0.06F * (x * x + y * y);
        x *= bulge;
        y *= bulge;
        dip_vec2 at = {middle.x + x * half.x, middle.y + y * half.y};
        float red = dip_sample(&span->image, (dip_vec2){at.x + 1, at.y}).r;
        float green = dip_sample(&span->image, at).g;
        float blue = dip_sample(&span->image, (dip_vec2){at.x - 1, at.y}).b;
        float gain = (0.95F + 0.25F * sinf(at.y * 1.6F)) * smoothstep(0, 0.03F, 1 - fabsf(x)) *
                     smoothstep(0, 0.03F, 1 - fabsf(y)) * (1 - 0.25F * (x * x + y * y));
        span->colors[i] =
            (dip_pixel){to_byte(red * gain), to_byte(green * gain), to_byte(blue * gain), 255};
    }
}

const ShaderEffect shader_crt = {CRT, crt_span, 0};
