/** @file
 * Custom materials: one effect, written once in GLSL and once in C.
 *
 * Both halves take the colour that the material's sampler found and the place where it looked, and
 * give a new colour. Tints and the built-in constants then apply to that, so opacity works with any
 * shader. Colours are premultiplied. Positions are in texels of the whole texture, with texel
 * centres at +0.5.
 *
 * On a shape or outline text, the shader runs on the paint, and coverage applies last. For a plain
 * colour, `color` is that colour, the image is one texel of it, and `position` is in the shape's
 * own units, from its box's top left corner or its first point; or in the text's units, from its
 * position. For a gradient, the image is its ramp, one row from 0 to 1, and `position` is a texel
 * of that. A pattern is shaded as a sprite is.
 *
 * The GLSL is valid in both GLSL 3.30 and GLSL ES 3.00, has no `#version`, and defines
 *
 *     vec4 shade(vec4 color, vec2 position)
 *
 * It can use the material's own constants by name, `gl_FragCoord.xy` (from the top left), and
 *
 *     uniform sampler2D dip_image;                 // What is being drawn.
 *     uniform sampler2D dip_textures[4];           // The material's textures.
 *     vec4 dip_texel(sampler2D from, ivec2 texel); // As the C functions below.
 *     vec4 dip_sample(sampler2D from, vec2 position); */
#ifndef DIPTYCH_SHADER_H
#define DIPTYCH_SHADER_H

#include "material.h"

/** The longest GLSL source, in bytes. */
#define DIP_MAX_GLSL_LENGTH 1048576

DIP_BEGIN_DECLS

/** A texture's pixels, top row first. */
typedef struct dip_texels {
    const dip_pixel *pixels;
    dip_size size;
    ptrdiff_t stride; /**< Pixels from one row to the next. */
} dip_texels;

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
    DIP_RESERVED(2);
} dip_span;

/** A shader has two halves: `glsl` for the gpu backend and `span` for the bitmap backend. If the
 * running backend's half is NULL, the material draws as the built-in one and warns once.
 *
 * On the gpu backend, dip_material_create() compiles the GLSL, so the context must be current, and
 * an error has the driver's log. If that backend starts later, the first paint that needs the
 * material fails with the log, and from then on it draws as the built-in one. */
typedef struct dip_shader {
    const char *glsl;
    /** Runs on worker threads, on runs that are cut anywhere. It must be pure: each result depends
     * only on that pixel's inputs, and time arrives as a constant. */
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
