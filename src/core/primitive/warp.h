/* A warp makes a quad paint a gradient or a repeating image. It takes the quad's coordinates, which
 * are then no longer texels, to the texel coordinates that are sampled: those of the image, or of a
 * gradient's ramp of colours.
 *
 * It is all integer arithmetic, so even a hard stop or a seam falls on the same pixels in both
 * backends. The functions below define it, and every kernel and shader must give exactly what they
 * give. */
#ifndef DIP_CORE_PRIMITIVE_WARP_H
#define DIP_CORE_PRIMITIVE_WARP_H

#include "core/primitive/quad.h"

#include <diptych/paint.h>

typedef enum WarpKind {
    WARP_NONE,
    WARP_CONSTANT, /* The first texel is sampled. The coordinates only give a shader its position.
                    */
    /* The frame spans u and v from 0 to 1, less `factor` texels on each side. Such a border can
     * hold the texels of the opposite side, so that linear sampling leaves no seam between repeats.
     */
    WARP_PLANE,
    WARP_RADIAL, /* The ramp goes by the length of (u, v), less `factor` times u. */
    WARP_CONIC   /* The ramp goes by the angle of (u, v), in turns, times `factor`. */
} WarpKind;

typedef struct Warp {
    uint8_t kind;
    uint8_t extend;         /* A dip_extend. */
    uint8_t u_bits, v_bits; /* The fraction bits of what goes from 0 to 1, from 1 to 30. */
    uint16_t factor;        /* It is below 1 << FACTOR_BITS. */
} Warp;

enum {
    WARP_SHIFT = 16, /* The u_shift and the v_shift of a warped quad. */
    FACTOR_BITS = 15,
    TURN = 1 << 16,
    /* An odd polynomial for the arctangent from 0 to 1, in quarters of 1 / TURN. It is within
     * 1/9000 of a turn. */
    ATAN_1 = 41528,
    ATAN_3 = 12044,
    ATAN_5 = 3310
};

/* Sets the mapping of a quad whose bounds are set, and returns the warp that goes with it. The
 * centre of pixel p is at `matrix` * (p - `origin`) + `offset` in the warp's space. `parameter` is
 * a plane warp's border, a radial one's focus, or how often a conic one's ramp fits a turn. */
Warp dip_map_warp(Quad *quad, Warp warp, double parameter, Matrix matrix, dip_point origin,
                  dip_point offset);

/* Narrows a quad's bounds to a rectangle within them, and changes no pixel that it keeps. */
static inline void quad_narrow(Quad *quad, Rect bounds)
{
    int32_t u = quad_u(quad, bounds.left, bounds.top);
    quad->v = quad_v(quad, bounds.left, bounds.top);
    quad->u = u;
    quad_set_bounds(quad, bounds);
}

static inline int32_t warp_border(const Warp *warp)
{
    return warp->kind == WARP_PLANE ? warp->factor : 0;
}

/* Takes a number that goes from 0 to 1 over a frame's side to a texel coordinate. */
static inline int32_t warp_extend(const Warp *warp, int32_t along, int bits, int32_t side)
{
    dip_extend extend = warp->extend;
    int32_t size = side - 2 * warp_border(warp);
    /* Padding is the very end, which a number with few bits would stop short of. */
    uint32_t past_end = extend == DIP_EXTEND_PAD && along >= 1 << bits ? UINT32_MAX : 0;
    if (extend == DIP_EXTEND_PAD)
        along = max_int(along, 0);
    else if (extend == DIP_EXTEND_REFLECT && ((uint32_t)along >> bits & 1))
        along = ~along;
    uint32_t phase = (uint32_t)along << (32 - bits) | past_end;
    return (int32_t)((phase >> 16) * (uint32_t)size + ((phase & 0xffff) * (uint32_t)size >> 16)) +
           (warp_border(warp) << WARP_SHIFT);
}

/* Returns the whole part of the length of a vector of two 16-bit numbers. */
static inline int32_t warp_length(int32_t x, int32_t y)
{
    return (int32_t)sqrt(x * x + y * y);
}

/* Returns the angle of such a vector, clockwise from the x axis, from 0 to TURN - 1. */
static inline int32_t warp_angle(int32_t x, int32_t y)
{
    int32_t across = max_int(x, -x);
    int32_t down = max_int(y, -y);
    int32_t ratio = (min_int(across, down) << 15) / max_int(max_int(across, down), 1);
    int32_t square = ratio * ratio >> 15;
    int32_t angle = ratio * (ATAN_1 - (square * (ATAN_3 - (square * ATAN_5 >> 15)) >> 15)) >> 17;
    angle = down > across ? TURN / 4 - angle : angle;
    angle = x < 0 ? TURN / 2 - angle : angle;
    return y < 0 ? TURN - 1 - angle : angle;
}

static inline void warp_apply(const Warp *warp, const Quad *quad, int32_t *u, int32_t *v)
{
    int32_t x = *u >> 16;
    int32_t y = *v >> 16;
    int32_t along = warp->kind == WARP_PLANE ? *u : 0;
    if (warp->kind == WARP_RADIAL)
        along = warp_length(x, y) - (x * warp->factor >> FACTOR_BITS);
    else if (warp->kind == WARP_CONIC)
        along = warp_angle(x, y) * warp->factor;
    *u = warp_extend(warp, along, warp->u_bits, quad->frame_width);
    *v = warp->kind == WARP_PLANE ? warp_extend(warp, *v, warp->v_bits, quad->frame_height) : 0;
}

#endif
