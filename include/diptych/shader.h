/** @file
 * Custom materials: an effect that is written once, in GLSL, and runs on both backends.
 *
 * The source is GLSL ES 3.00 with no `#version`, and defines
 *
 *     vec4 shade(vec4 color, vec2 position)
 *
 * It takes the colour that the material's sampler found and the place where it looked, and gives a
 * new colour. Tints and the built-in constants then apply to that, so opacity works with any
 * shader. Colours are premultiplied. Positions are in texels of the texture as you gave it, with
 * texel centres at +0.5.
 *
 * It can use the material's own constants by name, `gl_FragCoord.xy` (from the top left), and
 *
 *     sampler2D dip_image;       // What is being drawn.
 *     sampler2D dip_textures[4]; // The material's textures.
 *     vec4 dip_frame;            // The x, y, width and height of the frame in dip_image.
 *     vec2 dip_uv;               // The position, from 0 to 1 over the upright frame.
 *     vec4 dip_values;           // The sprite's or the canvas image's own `values`.
 *
 *     vec4 dip_texel(sampler2D from, ivec2 texel); // As the C functions below.
 *     vec4 dip_sample(sampler2D from, vec2 position);
 *     vec4 dip_frame_texel(ivec2 texel);           // These read dip_image, and take all that is
 *     vec4 dip_frame_sample(vec2 position);        // outside the frame to be transparent.
 *
 * If an atlas has trimmed or rotated frames, its image is transparent outside all of its frames.
 * A panel's frame is one slice, and a group filter's is the group's whole picture.
 *
 * On a shape or outline text, the shader runs on the paint, and coverage applies last. For a plain
 * colour, `color` is that colour, the image is one texel of it, and `position` is in the shape's
 * own units, from its box's top left corner or its first point; or in the text's units, from its
 * position. For a gradient, the image is its ramp, one row from 0 to 1, and `position` is a texel
 * of that. A pattern is shaded as a sprite is. */
#ifndef DIPTYCH_SHADER_H
#define DIPTYCH_SHADER_H

#include "material.h"

/** The longest GLSL source, in bytes. */
#define DIP_MAX_GLSL_LENGTH 1048576
/** On the bitmap backend, how many rounds one pixel's loops may run in all. After that, each loop
 * ends with the round that it is in. Rounds that the compiler unrolls are not counted. */
#define DIP_MAX_SHADER_ROUNDS 16384

DIP_BEGIN_DECLS

/** A texture's pixels, top row first. */
typedef struct dip_texels {
    const dip_pixel *pixels;
    dip_size size;
    ptrdiff_t stride; /**< Pixels from one row to the next. */
} dip_texels;

/** What a span's pixels show. */
typedef struct dip_span_frame {
    dip_rect rect;         /**< As `dip_frame` in GLSL. */
    dip_rect kept;         /**< The part of `rect` that an atlas has not trimmed away. */
    int32_t quarter_turns; /**< How the frame lies in the image, clockwise. */
    dip_vec4 values;       /**< As `dip_values` in GLSL. */
    DIP_RESERVED(2);
} dip_span_frame;

/** A run of pixels in one row. It is valid during the call. */
typedef struct dip_span {
    int32_t count;
    dip_pixel *colors;         /**< The samples, to be replaced by the results. */
    const dip_vec2 *positions; /**< Where each sample was taken. */
    int32_t x, y;              /**< The first pixel, on the backbuffer or the target. */

    dip_texels image;
    dip_texels textures[DIP_MATERIAL_TEXTURES];
    /** The material's own constants, in the order of their declaration, with overrides applied. */
    const dip_constant *constants;
    const void *user;
    const dip_span_frame *frame;
    DIP_RESERVED(1);
} dip_span;

/** dip_material_create() compiles the GLSL, and an error gives its line, column and cause. On the
 * gpu backend the context must be current. There, a source that only GL can run is accepted with a
 * warning, and the bitmap backend would draw it as the built-in material. */
typedef struct dip_shader {
    const char *glsl;
    /** Optional: the same effect in C, which the bitmap backend then runs in place of the GLSL. It
     * runs on worker threads, on runs that are cut anywhere. It must be pure: each result depends
     * only on that pixel's inputs, and time arrives as a constant.
     *
     * A material with no GLSL makes DIP_BACKEND_AUTO take the bitmap backend. If the gpu backend
     * runs anyway, it draws as the built-in material and warns once. */
    void (*span)(const dip_span *span);
    /** Handed to `span`. The library keeps it; what it points to must not change. */
    const void *user;

    /** How many texels from `position` the shader reads the image, at most. When part of the image
     * changes, only what is that near is repainted. Default: it may read anywhere, as it always may
     * in the material's textures. */
    const int32_t *reach;
    DIP_RESERVED(8);
} dip_shader;

/** Returns one texel. A position outside the texture gives the nearest texel. */
static inline dip_pixel dip_texel(const dip_texels *from, int32_t x, int32_t y)
{
    x = x < from->size.width ? x : from->size.width - 1;
    y = y < from->size.height ? y : from->size.height - 1;
    return from->pixels[(y > 0 ? y : 0) * from->stride + (x > 0 ? x : 0)];
}

/** Mixes the four texels about a position, to the same levels as its namesake in GLSL.
 * @fails Nothing. @ownership Unchanged. @thread Any. */
DIP_API dip_pixel dip_sample(const dip_texels *from, dip_vec2 position);

DIP_END_DECLS
#endif
