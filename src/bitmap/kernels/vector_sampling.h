/* How the vector kernels turn a quad's coordinates into texels. Include it after an instruction
 * set's vector operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_SAMPLING_H
#define DIP_BITMAP_KERNELS_VECTOR_SAMPLING_H

#include "bitmap/kernels/kernels.h"

/* Turns a coordinate into a tap, or for nearest sampling into a texel. */
typedef struct AxisRule {
    Vector bias, limit, shift;
} AxisRule;

typedef struct Sampling {
    AxisRule u, v;
    const Pixel *frame;
    int32_t stride;
    bool linear;
    /* If `windowed`, each vector reads within LANES texels of one row. That window starts
     * `window_start` texels from the texel of the vector's first pixel. */
    bool windowed;
    bool fits_two_windows; /* The same holds for twice as many texels, from twice as far back. */
    int32_t window_start;
} Sampling;

static AxisRule axis_rule(int shift, int32_t size, bool linear)
{
    if (!linear)
        return (AxisRule){vector_splat(0), vector_splat((size << shift) - 1), vector_splat(shift)};
    return (AxisRule){vector_splat(-linear_bias(shift)), vector_splat((size - 1) << shift),
                      vector_splat(shift - WEIGHT_BITS)};
}

static ALWAYS_INLINE Vector apply_rule(AxisRule rule, Vector coordinates)
{
    return numbers_shift_right(numbers_clamp(numbers_add(coordinates, rule.bias), rule.limit),
                               rule.shift);
}

/* Whether every pixel lands on a texel's centre, as in a flipped or quarter-turned sprite. */
static bool hits_centres(int32_t start, int32_t per_x, int32_t per_y, int shift)
{
    uint32_t fraction = (1U << shift) - 1;
    return ((uint32_t)(per_x | per_y) & fraction) == 0 &&
           ((uint32_t)(start - linear_bias(shift)) & fraction) >> (shift - WEIGHT_BITS) == 0;
}

/* `texel` is the size of one that is read, in the quad's u. */
static bool fits_window(const Quad *quad, int64_t texel)
{
    return quad->dv_dx == 0 && quad->du_dx >= -texel && quad->du_dx <= texel;
}

static Sampling choose_sampling(const Quad *quad, const Brush *brush)
{
    bool linear =
        brush->sampler.filter == DIP_SAMPLER_LINEAR &&
        !(!brush->sampler.warp && hits_centres(quad->u, quad->du_dx, quad->du_dy, quad->u_shift) &&
          hits_centres(quad->v, quad->dv_dx, quad->dv_dy, quad->v_shift));
    int32_t texel = 1 << quad->u_shift;
    return (Sampling){
        .frame = pixmap_at(brush->sampler.texture, quad->frame_x, quad->frame_y),
        .stride = brush->sampler.texture->stride,
        .u = axis_rule(quad->u_shift, quad->frame_width, linear),
        .v = axis_rule(quad->v_shift, quad->frame_height, linear),
        .linear = linear,
        .windowed = !brush->sampler.warp && fits_window(quad, texel),
        .fits_two_windows = !brush->sampler.warp && fits_window(quad, 2 * (int64_t)texel),
        .window_start = quad->du_dx < 0 ? 1 - LANES : 0,
    };
}

/* Turns a coordinate into a fine one. */
static AxisRule fine_rule(int shift, int32_t size)
{
    return (AxisRule){vector_splat(0), vector_splat((size << shift) - 1),
                      vector_splat(shift - FINE_BITS)};
}

static AxisRule level_rule(int32_t offset, int level, int32_t size)
{
    AxisRule rule = axis_rule(FINE_BITS + level, size, true);
    rule.bias = numbers_add(rule.bias, vector_splat(offset));
    return rule;
}

/* For one sample of a minified quad. Its rules take fine coordinates. */
static ALWAYS_INLINE Sampling source_sampling(const Quad *quad, const Sampler *sampler,
                                              const Pixmap *pixmap, MipSource source)
{
    int64_t texel = INT64_C(1) << (quad->u_shift + source.u_level);
    return (Sampling){
        .frame = pixmap_at(pixmap, source.x, source.y),
        .stride = pixmap->stride,
        .u = level_rule(source.u_offset, source.u_level, source.width),
        .v = level_rule(source.v_offset, source.v_level, source.height),
        .linear = true,
        .windowed = !sampler->warp && fits_window(quad, texel),
        .fits_two_windows = !sampler->warp && fits_window(quad, 2 * texel),
        .window_start = quad->du_dx < 0 ? 1 - LANES : 0,
    };
}

/* The levels that a minified quad mixes. */
typedef struct LevelSamplings {
    Sampling items[MIP_ROLES];
    uint32_t shares[MIP_ROLES];
    int count;
} LevelSamplings;

static void choose_level_samplings(LevelSamplings *levels, const Quad *quad, const Sampler *sampler)
{
    levels->count = 0;
    for (MipRole role = MIP_FINE; role < MIP_ROLES; role++) {
        uint32_t share = mip_share(sampler->minification, role);
        if (share == 0)
            continue;
        levels->shares[levels->count] = share;
        levels->items[levels->count++] = source_sampling(
            quad, sampler, sampler->levels[role], mip_source(quad, sampler->minification, role));
    }
}

/* Returns the first texel of the window that a vector reads, and makes `columns` relative to it. */
static ALWAYS_INLINE int32_t enter_window(const Sampling *sampling, int32_t windows,
                                          Vector *columns)
{
    int32_t start = max_int(vector_first(*columns) + windows * sampling->window_start, 0);
    *columns = numbers_add(*columns, vector_splat(-start));
    return start;
}

#endif
