/* The quad: a frame of a texture with an integer mapping from pixel to texel. Core works out the
 * mapping once and both backends evaluate it, so they cannot disagree about a pixel.
 *
 * At pixel (x, y), in 32-bit arithmetic that may wrap on the way but not in the result:
 *
 *     u = quad.u + (x - left) * du_dx + (y - top) * du_dy        and v likewise
 *
 * u counts texels from the frame's left edge, with `u_shift` fraction bits. Flips and clips are
 * already folded in. The inline functions below define the rest, and every kernel and shader must
 * give exactly what they give. */
#ifndef DIP_CORE_PRIMITIVE_QUAD_H
#define DIP_CORE_PRIMITIVE_QUAD_H

#include "core/base/geometry.h"
#include "core/resource/bilinear.h"

#include <diptych/material.h>

/* Whether a transparent source changes the pixels that it covers, so that it cannot be skipped. */
static inline bool blend_changes_under_transparency(dip_blend blend)
{
    return blend == DIP_BLEND_REPLACE || blend == DIP_BLEND_KEEP_INSIDE;
}

/* The first three kinds go from the cheapest to the most general. Each can also be drawn as any
 * later one, except that only an oblique quad has its coverage tested. */
typedef enum QuadKind {
    QUAD_COPY,    /* The frame is the size of the bounds: one texel a pixel, under any sampler. */
    QUAD_UPRIGHT, /* The quad covers all of its bounds. */
    QUAD_OBLIQUE, /* The quad covers the pixels of its bounds that map inside the frame. */
    QUAD_TRIANGLE /* The quad has a Triangle, which says what it covers. */
} QuadKind;

typedef struct Quad {
    int16_t left, top, right, bottom; /* The bounds: never empty, and within the surface. */
    uint16_t frame_x, frame_y, frame_width, frame_height;
    Pixel tint;
    uint8_t kind;
    uint8_t u_shift, v_shift; /* The fraction bits of u and v, from 1 to 30. */
    bool hard_edged : 1; /* Multisampling must not soften it: it meets its neighbours exactly. */
    bool shaded : 1;     /* The Triangle's colours vary, and take the place of the tint. */
    bool mirrored : 1;   /* The quad would be a copy if it were not flipped. */
    bool minified : 1;   /* It has a Minification, which says how it is sampled. */
    bool is_fringe : 1;  /* It lies outside a mesh's smooth edge, and has no mapping of its own. */
    int32_t u, v;
    int32_t du_dx, dv_dx;
    int32_t du_dy, dv_dy;
} Quad;

enum {
    COPY_SHIFT = 8,
    COPY_STEP = 1 << COPY_SHIFT
};

static inline Rect quad_bounds(const Quad *quad)
{
    return (Rect){quad->left, quad->top, quad->right, quad->bottom};
}

static inline void quad_set_bounds(Quad *quad, Rect bounds)
{
    quad->left = (int16_t)bounds.left;
    quad->top = (int16_t)bounds.top;
    quad->right = (int16_t)bounds.right;
    quad->bottom = (int16_t)bounds.bottom;
}

static inline void quad_set_frame(Quad *quad, Rect frame)
{
    quad->frame_x = (uint16_t)frame.left;
    quad->frame_y = (uint16_t)frame.top;
    quad->frame_width = (uint16_t)(frame.right - frame.left);
    quad->frame_height = (uint16_t)(frame.bottom - frame.top);
}

/* Makes a quad that copies the texels from (x, y) on into `bounds`. */
static inline void quad_set_copy(Quad *quad, Rect bounds, int32_t x, int32_t y, Pixel tint)
{
    static const Quad copy = {.kind = QUAD_COPY,
                              .u_shift = COPY_SHIFT,
                              .v_shift = COPY_SHIFT,
                              .u = COPY_STEP / 2,
                              .v = COPY_STEP / 2,
                              .du_dx = COPY_STEP,
                              .dv_dy = COPY_STEP};
    *quad = copy;
    quad->tint = tint;
    quad_set_bounds(quad, bounds);
    quad_set_frame(quad, rect_translate(bounds, x - bounds.left, y - bounds.top));
}

/* Makes a quad that stretches texel (0, 0) over `bounds`, which must not be empty. */
static inline void quad_set_solid(Quad *quad, Rect bounds, Pixel color)
{
    static const Quad solid = {.frame_width = 1,
                               .frame_height = 1,
                               .kind = QUAD_UPRIGHT,
                               .u_shift = COPY_SHIFT,
                               .v_shift = COPY_SHIFT};
    *quad = solid;
    quad->tint = color;
    quad_set_bounds(quad, bounds);
}

static inline int32_t quad_step(int32_t start, int32_t per_x, int32_t x, int32_t per_y, int32_t y)
{
    return (int32_t)((uint32_t)start + (uint32_t)per_x * (uint32_t)x +
                     (uint32_t)per_y * (uint32_t)y);
}

static inline int32_t quad_u(const Quad *quad, int32_t x, int32_t y)
{
    return quad_step(quad->u, quad->du_dx, x - quad->left, quad->du_dy, y - quad->top);
}

static inline int32_t quad_v(const Quad *quad, int32_t x, int32_t y)
{
    return quad_step(quad->v, quad->dv_dx, x - quad->left, quad->dv_dy, y - quad->top);
}

/* Whether the quad covers a pixel with these coordinates. A frame's shifted size fits 31 bits. */
static inline bool quad_covers(const Quad *quad, int32_t u, int32_t v)
{
    return quad->kind != QUAD_OBLIQUE ||
           ((uint32_t)u < (uint32_t)quad->frame_width << quad->u_shift &&
            (uint32_t)v < (uint32_t)quad->frame_height << quad->v_shift);
}

static inline int32_t nearest_texel(int32_t coordinate, int shift, int32_t size)
{
    return clamp_int(coordinate >> shift, 0, size - 1);
}

/* Moves a coordinate from texel edges to texel centres, and makes its weight round to nearest. */
static inline int32_t linear_bias(int shift)
{
    return (1 << shift >> 1) - (1 << shift >> (WEIGHT_BITS + 1));
}

/* Returns a tap: the first of the two texels to mix, with the second's weight in the low
 * WEIGHT_BITS. */
static inline int32_t linear_tap(int32_t coordinate, int shift, int32_t size)
{
    int32_t centred = clamp_int(coordinate - linear_bias(shift), 0, (size - 1) << shift);
    return shift >= WEIGHT_BITS ? centred >> (shift - WEIGHT_BITS)
                                : centred << (WEIGHT_BITS - shift);
}

static inline Pixel quad_sample(const Quad *quad, const Pixmap *texture, dip_sampler sampler,
                                int32_t u, int32_t v)
{
    if (sampler == DIP_SAMPLER_NEAREST)
        return *pixmap_at(texture,
                          quad->frame_x + nearest_texel(u, quad->u_shift, quad->frame_width),
                          quad->frame_y + nearest_texel(v, quad->v_shift, quad->frame_height));
    int32_t x = linear_tap(u, quad->u_shift, quad->frame_width);
    int32_t y = linear_tap(v, quad->v_shift, quad->frame_height);
    const Pixel *texels =
        pixmap_at(texture, quad->frame_x + (x >> WEIGHT_BITS), quad->frame_y + (y >> WEIGHT_BITS));
    return bilinear(texels, texture->stride, (uint32_t)x % WEIGHT_ONE, (uint32_t)y % WEIGHT_ONE);
}

/* A coordinate held within the frame, with FINE_BITS fraction bits. */
static inline int32_t fine_coordinate(int32_t coordinate, int shift, int32_t size)
{
    int32_t inside = clamp_int(coordinate, 0, (size << shift) - 1);
    return shift >= FINE_BITS ? inside >> (shift - FINE_BITS) : inside << (FINE_BITS - shift);
}

/* Returns the source colour of the blend equation, unless the material has a colour matrix. */
static inline Pixel tint_pixel(Pixel sample, Pixel tint)
{
    Pixel tinted = 0;
    for (int i = 0; i < 4; i++)
        tinted |= divide_255(pixel_channel(sample, i) * pixel_channel(tint, i)) << 8 * i;
    return tinted;
}

#endif
