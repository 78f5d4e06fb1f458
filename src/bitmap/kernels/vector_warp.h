/* Warps a list of coordinates, exactly as core/primitive/warp.h does one. Floats only guess at a
 * square root or a quotient, and integers then correct the guess. Include it after an instruction
 * set's vector operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_WARP_H
#define DIP_BITMAP_KERNELS_VECTOR_WARP_H

#include "bitmap/kernels/kernels.h"

static ALWAYS_INLINE Ints lengths_of(Ints x, Ints y)
{
    Ints square = x * x + y * y;
    Ints length = ints_of(floats_sqrt(floats_of(square)));
    Ints excess = square - length * length;
    return length + (excess < 0) - (excess > length + length);
}

static ALWAYS_INLINE Ints angles_of(Ints x, Ints y)
{
    Ints across = ints_abs(x);
    Ints down = ints_abs(y);
    Ints dividend = ints_min(across, down) << 15;
    Ints divisor = ints_max(ints_max(across, down), ints_splat(1));
    Ints ratio = ints_of(floats_of(dividend) / floats_of(divisor));
    ratio += ratio * divisor > dividend;
    Ints square = ratio * ratio >> 15;
    Ints angle = ratio * (ATAN_1 - (square * (ATAN_3 - (square * ATAN_5 >> 15)) >> 15)) >> 17;
    angle = ints_select(down > across, TURN / 4 - angle, angle);
    angle = ints_select(x < 0, TURN / 2 - angle, angle);
    return ints_select(y < 0, TURN - 1 - angle, angle);
}

static void extend_list(Warp warp, Vector *list, int32_t count, int bits, int32_t side)
{
    dip_extend extend = warp.extend;
    uint32_t border = (uint32_t)warp_border(&warp);
    int32_t size = side - 2 * (int32_t)border;
    bool is_power_of_two = border == 0 && (size & (size - 1)) == 0;
    int shift = 16 - lowest_bit((uint32_t)size);
    for (int32_t i = 0; i < count; i++) {
        Ints along = (Ints)list[i];
        Ints past_end = {0};
        if (extend == DIP_EXTEND_PAD) {
            along = ints_max(along, (Ints){0});
            past_end = (ints_splat((1 << bits) - 1) - along) >> 31;
        } else if (extend == DIP_EXTEND_REFLECT) {
            along ^= (Ints)((Uints)along << (31 - bits)) >> 31;
        }
        Uints phase = (Uints)along << (32 - bits) | (Uints)past_end;
        list[i] = (Vector)(is_power_of_two ? phase >> shift
                                           : (phase >> 16) * (uint32_t)size +
                                                 ((phase & 0xffff) * (uint32_t)size >> 16) +
                                                 (border << WARP_SHIFT));
    }
}

/* The `v` of a frame that is one texel high is left as it is, since sampling clamps it. */
static void warp_list(Warp warp, const Quad *quad, Vector *u, Vector *v, int32_t count)
{
    for (int32_t i = 0; warp.kind > WARP_PLANE && i < count; i++) {
        Ints x = (Ints)u[i] >> 16;
        Ints y = (Ints)v[i] >> 16;
        u[i] =
            (Vector)(warp.kind == WARP_CONIC ? angles_of(x, y) * warp.factor
                                             : lengths_of(x, y) - (x * warp.factor >> FACTOR_BITS));
    }
    extend_list(warp, u, count, warp.u_bits, quad->frame_width);
    if (quad->frame_height > 1)
        extend_list(warp, v, count, warp.v_bits, quad->frame_height);
}

#endif
