/* The vector kernel for the commonest gradient: a linear one that pads. Along a row its texels only
 * rise or only fall, so unless it is steep each vector finds its colours in one short window of the
 * ramp. Include it after an instruction set's vector operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_RAMP_H
#define DIP_BITMAP_KERNELS_VECTOR_RAMP_H

#include "bitmap/kernels/vector_blend.h"

/* Returns the shift that takes the quad's u to a texel. */
static int ramp_shift(const Quad *quad, const Warp *warp)
{
    return warp->u_bits - lowest_bit(quad->frame_width);
}

static bool is_plain_ramp(const Quad *quad, const Brush *brush)
{
    const Warp *warp = brush->sampler.warp;
    return warp && warp->kind == WARP_PLANE && warp->extend == DIP_EXTEND_PAD &&
           quad->frame_height == 1 && (quad->frame_width & (quad->frame_width - 1)) == 0 &&
           ramp_shift(quad, warp) >= 0 && brush->sampler.filter == DIP_SAMPLER_NEAREST &&
           !brush->inputs && !brush->color_matrix;
}

/* `is_windowed` is a constant where it is called, and so are the commonest blends. */
static ALWAYS_INLINE void draw_ramp_with(const Patch *given, const Quad *quad, const Brush *brush,
                                         bool is_windowed, dip_blend blend)
{
    const Patch patch = *given;
    const Pixel *ramp = pixmap_at(brush->sampler.texture, quad->frame_x, quad->frame_y);
    const int shift = ramp_shift(quad, brush->sampler.warp);
    const int32_t last = quad->frame_width - 1;
    const Pixel tint = quad->tint;
    const uint32_t per_x = (uint32_t)quad->du_dx;
    const uint32_t per_y = (uint32_t)quad->du_dy;
    const Uints steps = (Uints)ints_lane_numbers() * per_x;
    const int32_t window_start = quad->du_dx < 0 ? 1 - 2 * LANES : 0;
    const int32_t width = patch.rect.right - patch.rect.left;
    uint32_t row_u = (uint32_t)quad_u(quad, patch.rect.left, patch.rect.top);
    Pixel *row = patch.pixels;
    for (int32_t y = patch.rect.top; y < patch.rect.bottom;
         y++, row += patch.stride, row_u += per_y) {
        uint32_t u = row_u;
        for (int32_t x = 0; x < width; x += LANES, u += LANES * per_x) {
            Ints texels =
                (Ints)numbers_clamp((Vector)((Ints)(steps + u) >> shift), vector_splat(last));
            int32_t start = clamp_int(((int32_t)u >> shift) + window_start, 0, last);
            Vector colors = is_windowed
                                ? texels_from_two_windows(ramp + start, (Vector)(texels - start))
                                : texels_gather(ramp, (Vector)texels);
            if (tint != PIXEL_WHITE)
                colors = pixels_multiply(colors, vector_splat((int32_t)tint));
            Vector old = vector_load(row + x);
            vector_store_first(row + x, blend_vector(colors, old, blend), old, width - x);
        }
    }
}

static void draw_ramp(const Patch *patch, const Quad *quad, const Brush *brush)
{
    int64_t steepest = INT64_C(2) << ramp_shift(quad, brush->sampler.warp);
    if (quad->du_dx > steepest || quad->du_dx < -steepest || LANES < 8)
        draw_ramp_with(patch, quad, brush, false, brush->blend);
    else if (brush->blend == DIP_BLEND_NORMAL)
        draw_ramp_with(patch, quad, brush, true, DIP_BLEND_NORMAL);
    else if (brush->blend == DIP_BLEND_REPLACE)
        draw_ramp_with(patch, quad, brush, true, DIP_BLEND_REPLACE);
    else
        draw_ramp_with(patch, quad, brush, true, brush->blend);
}

#endif
