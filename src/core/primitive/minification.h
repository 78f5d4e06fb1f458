/* How a quad that shrinks its frame is sampled, so that every texel counts and none sparkles.
 *
 * A pixel is a weighted sum of bilinear samples. For a texture, they are taken from up to three mip
 * levels of the frame. A target has no pixels in core to make levels from, so its samples lie one
 * texel apart, over a box the size of the pixel's footprint.
 *
 * The quad keeps the mapping and the coverage that it would have anyway, and has a Minification
 * beside it. The functions below define the result, and every kernel and shader must give exactly
 * what they give. */
#ifndef DIP_CORE_PRIMITIVE_MINIFICATION_H
#define DIP_CORE_PRIMITIVE_MINIFICATION_H

#include "core/primitive/warp.h"
#include "core/resource/mipmap.h"

/* What a quad's texels are read from. */
typedef struct Sampler {
    const Pixmap *texture;
    dip_sampler filter;
    const Minification *minification; /* NULL unless the quad is minified. */
    const Pixmap *levels[MIP_ROLES];  /* If minified: each level's page, or else the texture. */
    const Warp *warp;                 /* NULL unless the quad is warped. */
} Sampler;

/* One bilinear sample of a sum. */
typedef struct MipSource {
    int32_t x, y, width, height;
    int32_t u_offset, v_offset; /* Added to the quad's fine coordinates. */
    int u_level, v_level;
} MipSource;

/* Returns the source that reads the frame's own texels. */
static inline MipSource base_source(const Quad *quad, const Minification *minification)
{
    return (MipSource){
        .x = quad->frame_x,
        .y = quad->frame_y,
        .width = minification->kept_size.x,
        .height = minification->kept_size.y,
        .u_offset = (minification->quad_start.x - minification->kept_start.x) * FINE_ONE,
        .v_offset = (minification->quad_start.y - minification->kept_start.y) * FINE_ONE};
}

static inline MipSource mip_source(const Quad *quad, const Minification *minification, MipRole role)
{
    int u_level = mip_u_level(minification, role);
    int v_level = mip_v_level(minification, role);
    if (u_level + v_level == 0)
        return base_source(quad, minification);
    return (MipSource){.x = minification->places[role].x,
                       .y = minification->places[role].y,
                       .width = mip_side(minification->window_size.x, u_level),
                       .height = mip_side(minification->window_size.y, v_level),
                       .u_offset = minification->quad_start.x * FINE_ONE,
                       .v_offset = minification->quad_start.y * FINE_ONE,
                       .u_level = u_level,
                       .v_level = v_level};
}

/* Returns the share of a box's side that lies more than `texels` + 0.5 from its middle, on one
 * side. */
static inline uint32_t box_tail(int32_t side, int32_t texels)
{
    return (uint32_t)(max_int(side - (2 * texels + 1) * FINE_ONE, 0) * (SHARE_ONE / 2) / side);
}

/* The share of the sample that lies `offset` texels from the middle. */
static inline uint32_t box_share(int32_t side, int32_t offset)
{
    int32_t texels = max_int(offset, -offset);
    return texels == 0 ? SHARE_ONE - 2 * box_tail(side, 0)
                       : box_tail(side, texels - 1) - box_tail(side, texels);
}

/* Rounds a sum of spread pixels, each times its share. */
static inline Pixel pixel_of_shares(uint64_t sum)
{
    return pixel_narrow((sum + SPREAD_ONES * (SHARE_ONE / 2)) >> SHARE_BITS);
}

/* `u` and `v` are fine coordinates, here and in the next two functions. */
static inline Pixel source_sample(const MipSource *source, const Pixmap *pixmap, int32_t u,
                                  int32_t v)
{
    int32_t x = linear_tap(u + source->u_offset, FINE_BITS + source->u_level, source->width);
    int32_t y = linear_tap(v + source->v_offset, FINE_BITS + source->v_level, source->height);
    return bilinear(
        pixmap_at(pixmap, source->x + (x >> WEIGHT_BITS), source->y + (y >> WEIGHT_BITS)),
        pixmap->stride, (uint32_t)x % WEIGHT_ONE, (uint32_t)y % WEIGHT_ONE);
}

static inline Pixel box_sample(const Quad *quad, const Minification *minification,
                               const Pixmap *texture, int32_t u, int32_t v)
{
    MipSource source = base_source(quad, minification);
    ShortPoint box = minification->box;
    uint64_t sum = 0;
    for (int32_t y = -box_reach(box.y); y <= box_reach(box.y); y++) {
        uint64_t row = 0;
        for (int32_t x = -box_reach(box.x); x <= box_reach(box.x); x++) {
            Pixel sample = source_sample(&source, texture, u + x * FINE_ONE, v + y * FINE_ONE);
            row += pixel_spread(sample) * box_share(box.x, x);
        }
        sum += pixel_spread(pixel_of_shares(row)) * box_share(box.y, y);
    }
    return pixel_of_shares(sum);
}

static inline Pixel levels_sample(const Quad *quad, const Sampler *sampler, int32_t u, int32_t v)
{
    const Minification *minification = sampler->minification;
    uint64_t sum = 0;
    for (MipRole role = MIP_FINE; role < MIP_ROLES; role++) {
        if (mip_share(minification, role) == 0)
            continue; /* The level may not have been made. */
        MipSource source = mip_source(quad, minification, role);
        Pixel sample = source_sample(&source, sampler->levels[role], u, v);
        sum += pixel_spread(sample) * mip_share(minification, role);
    }
    return pixel_of_shares(sum);
}

static inline Pixel sample_pixel(const Sampler *sampler, const Quad *quad, int32_t x, int32_t y)
{
    int32_t u = quad_u(quad, x, y);
    int32_t v = quad_v(quad, x, y);
    if (sampler->warp)
        warp_apply(sampler->warp, quad, &u, &v);
    const Minification *minification = sampler->minification;
    if (!minification)
        return quad_sample(quad, sampler->texture, sampler->filter, u, v);
    u = fine_coordinate(u, quad->u_shift, quad->frame_width);
    v = fine_coordinate(v, quad->v_shift, quad->frame_height);
    return minification->method == MINIFY_BOX
               ? box_sample(quad, minification, sampler->texture, u, v)
               : levels_sample(quad, sampler, u, v);
}

/* Where a shader is told that a pixel's sample lies. */
static inline dip_vec2 sample_position(const Sampler *sampler, const Quad *quad, int32_t x,
                                       int32_t y)
{
    const Minification *minification = sampler->minification;
    const Warp *warp = sampler->warp;
    int32_t u = quad_u(quad, x, y);
    int32_t v = quad_v(quad, x, y);
    if (warp && warp->kind == WARP_CONSTANT)
        return (dip_vec2){(float)u / (float)(1 << warp->u_bits),
                          (float)v / (float)(1 << warp->v_bits)};
    if (warp)
        warp_apply(warp, quad, &u, &v);
    u = fine_coordinate(u, quad->u_shift, quad->frame_width);
    v = fine_coordinate(v, quad->v_shift, quad->frame_height);
    if (minification) {
        MipSource base = base_source(quad, minification);
        u = fine_coordinate(u + base.u_offset, FINE_BITS, base.width);
        v = fine_coordinate(v + base.v_offset, FINE_BITS, base.height);
    }
    return (dip_vec2){(float)(quad->frame_x * FINE_ONE + u) / FINE_ONE,
                      (float)(quad->frame_y * FINE_ONE + v) / FINE_ONE};
}

#endif
