/* What a quad can carry beside its mapping and its tint: a flash, and all that a shader is told
 * about it. Only the objects that need them have these, so plain quads stay small.
 *
 * A *padded* quad reaches beyond its frame. Its mapping is carried on there, and so are a shader's
 * positions, but its sample is transparent. */
#ifndef DIP_CORE_PRIMITIVE_QUAD_INPUTS_H
#define DIP_CORE_PRIMITIVE_QUAD_INPUTS_H

#include "core/primitive/quad.h"

/* What a sprite or a canvas image has of its own. */
typedef struct StampExtras {
    dip_vec4 values; /* None is -0, so equal extras have equal bytes. */
    dip_color flash;
} StampExtras;

/* Zeroed, it changes nothing about a quad that has no shader. */
typedef struct QuadInputs {
    dip_vec4 values;
    /* The untrimmed frame and the part of it that has texels, in the image that a shader sees. */
    int16_t frame_x, frame_y;
    uint16_t frame_width, frame_height;
    uint16_t kept_left, kept_top, kept_right, kept_bottom;
    int16_t upright_x, upright_y; /* Where the untrimmed frame starts in the quad's own texture. */
    uint16_t inset_x, inset_y; /* If padded: from the padding's top left to where u and v are 0. */
    uint16_t quarter_turns;    /* How the frame lies in the shader's image, clockwise. */
    uint16_t padding;
    Pixel flash;
    /* The index of the record's unpacked image plus one, or zero for the texture. */
    uint32_t image;
} QuadInputs;

static inline dip_size inputs_upright_size(const QuadInputs *inputs)
{
    return inputs->quarter_turns % 2 ? (dip_size){inputs->frame_height, inputs->frame_width}
                                     : (dip_size){inputs->frame_width, inputs->frame_height};
}

/* Returns a quad that covers the same pixels, for quad_covers(). `inputs` may be NULL. */
static inline Quad quad_with_padding(Quad quad, const QuadInputs *inputs)
{
    if (!inputs || inputs->padding == 0)
        return quad;
    quad.u = quad_step(quad.u, 1 << quad.u_shift, inputs->inset_x, 0, 0);
    quad.v = quad_step(quad.v, 1 << quad.v_shift, inputs->inset_y, 0, 0);
    quad.frame_width = (uint16_t)(inputs_upright_size(inputs).width + 2 * inputs->padding);
    quad.frame_height = (uint16_t)(inputs_upright_size(inputs).height + 2 * inputs->padding);
    return quad;
}

static inline dip_vec4 vec4_without_negative_zero(dip_vec4 v)
{
    return (dip_vec4){v.x + 0.0F, v.y + 0.0F, v.z + 0.0F, v.w + 0.0F};
}

static inline bool extras_equal(const StampExtras *a, const StampExtras *b)
{
    return a->values.x == b->values.x && a->values.y == b->values.y && a->values.z == b->values.z &&
           a->values.w == b->values.w && color_equal(a->flash, b->flash);
}

#endif
