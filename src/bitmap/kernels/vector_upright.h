/* The vector kernel for a quad that is scaled, flipped or between pixels, but not turned. Include
 * it after an instruction set's vector operations.
 *
 * Every row of such a quad reads the same columns, so it is drawn a strip of LANES columns at a
 * time, and each row of texels is mixed sideways once, however many rows of pixels use it. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_UPRIGHT_H
#define DIP_BITMAP_KERNELS_VECTOR_UPRIGHT_H

#include "bitmap/kernels/vector_blend.h"
#include "bitmap/kernels/vector_color.h"
#include "bitmap/kernels/vector_sampling.h"

enum {
    STRIP_HEIGHT = 32,
    MOST_SHRINKING = 2 /* Beyond this factor, some rows of texels would be mixed and never used. */
};

typedef struct Strip {
    Pixel *target;
    ptrdiff_t stride;
    int32_t lanes, height; /* `lanes` may exceed LANES. */
    Pixel tint;
    const int32_t *row_taps; /* With nearest sampling, these are plain texel rows. */
    Vector column_taps;      /* With nearest sampling, these are plain texel columns. */
} Strip;

static bool is_separable(const Quad *quad, const Brush *brush)
{
    const Minification *minification = brush->sampler.minification;
    int level = minification ? mip_v_level(minification, MIP_FINE) : 0;
    int64_t steepest = (int64_t)MOST_SHRINKING << (quad->v_shift + level);
    return quad->kind <= QUAD_UPRIGHT && quad->dv_dx == 0 && quad->du_dy == 0 && !brush->inputs &&
           !brush->sampler.warp && !brush->color_matrix &&
           !(minification && minification->method == MINIFY_BOX) &&
           (brush->sampler.filter == DIP_SAMPLER_NEAREST ||
            (quad->dv_dy >= -steepest && quad->dv_dy <= steepest));
}

static ALWAYS_INLINE void blend_strip_row(const Strip *strip, int32_t y, Vector source,
                                          dip_blend blend)
{
    if (strip->tint != PIXEL_WHITE)
        source = pixels_multiply(source, vector_splat((int32_t)strip->tint));
    Pixel *target = strip->target + y * strip->stride;
    Vector old = vector_load(target);
    vector_store_first(target, blend_vector(source, old, blend), old, strip->lanes);
}

static ALWAYS_INLINE void draw_nearest_strip(Strip strip, const Sampling *sampling, dip_blend blend)
{
    ptrdiff_t stride = sampling->stride;
    Vector columns = strip.column_taps;
    if (sampling->windowed) {
        const Pixel *window = sampling->frame + enter_window(sampling, 1, &columns);
        for (int32_t y = 0; y < strip.height; y++)
            blend_strip_row(
                &strip, y, texels_from_window(window + strip.row_taps[y] * stride, columns), blend);
    } else {
        const Pixel *frame = sampling->frame;
        for (int32_t y = 0; y < strip.height; y++)
            blend_strip_row(&strip, y, texels_gather(frame + strip.row_taps[y] * stride, columns),
                            blend);
    }
}

static ALWAYS_INLINE void mix_sideways(const Sampling *sampling, Vector taps, int32_t first_row,
                                       int32_t count, WideVector *mixed)
{
    ptrdiff_t stride = sampling->stride;
    const Pixel *row = sampling->frame + first_row * stride;
    WideVector weights = column_weights(taps);
    Vector columns = taps_texels(taps);
    if (sampling->windowed) {
        row += enter_window(sampling, 1, &columns);
        for (int32_t i = 0; i < count; i++)
            mixed[i] = pairs_mix(pairs_from_window(row + i * stride, columns), weights);
    } else if (LANES >= 8 && sampling->fits_two_windows) {
        row += enter_window(sampling, 2, &columns);
        for (int32_t i = 0; i < count; i++, row += stride)
            mixed[i] = pairs_mix(pairs_of(texels_from_two_windows(row, columns),
                                          texels_from_two_windows(row + 1, columns)),
                                 weights);
    } else {
        uint32_t offsets[LANES];
        vector_store(offsets, columns);
        for (int32_t i = 0; i < count; i++)
            mixed[i] = pairs_mix(pairs_gather(row + i * stride, offsets), weights);
    }
}

/* The rows of texels that a strip reads, mixed sideways. */
typedef struct MixedRows {
    WideVector rows[MOST_SHRINKING * STRIP_HEIGHT + 1];
} MixedRows;

/* Mixes the texel rows that a strip reads, and returns the number of the first. */
static ALWAYS_INLINE int32_t mix_strip_rows(const Strip *strip, const Sampling *sampling,
                                            MixedRows *mixed)
{
    int32_t top = strip->row_taps[0] >> WEIGHT_BITS;
    int32_t bottom = strip->row_taps[strip->height - 1] >> WEIGHT_BITS;
    int32_t first = min_int(top, bottom);
    mix_sideways(sampling, strip->column_taps, first, max_int(top, bottom) + 2 - first,
                 mixed->rows);
    return first;
}

static ALWAYS_INLINE Vector mix_down(const MixedRows *mixed, int32_t first, int32_t tap)
{
    const WideVector *above = &mixed->rows[(tap >> WEIGHT_BITS) - first];
    return rows_mix(above[0], above[1], row_weights(vector_splat(tap)));
}

static ALWAYS_INLINE void draw_linear_strip(Strip strip, const Sampling *sampling, dip_blend blend)
{
    MixedRows mixed;
    int32_t first = mix_strip_rows(&strip, sampling, &mixed);
    for (int32_t y = 0; y < strip.height; y++)
        blend_strip_row(&strip, y, mix_down(&mixed, first, strip.row_taps[y]), blend);
}

static ALWAYS_INLINE void draw_strips(const Patch *patch, const Quad *quad, const Brush *brush,
                                      dip_blend blend)
{
    Rect rect = patch->rect;
    const Sampling sampling = choose_sampling(quad, brush);
    Slope across = make_slope(quad->du_dx);
    Slope down = make_slope(quad->dv_dy);
    int32_t row_taps[STRIP_HEIGHT];
    Strip strip = {.stride = patch->stride, .tint = quad->tint, .row_taps = row_taps};
    for (int32_t y = rect.top; y < rect.bottom; y += STRIP_HEIGHT) {
        strip.height = min_int(rect.bottom - y, STRIP_HEIGHT);
        Vector v = slope_from(down, quad_v(quad, rect.left, y));
        for (int32_t i = 0; i < STRIP_HEIGHT; i += LANES, v = numbers_add(v, down.step))
            vector_store(row_taps + i, apply_rule(sampling.v, v));

        Vector u = slope_from(across, quad_u(quad, rect.left, y));
        strip.target = patch->pixels + (y - rect.top) * patch->stride;
        for (strip.lanes = rect.right - rect.left; strip.lanes > 0; strip.lanes -= LANES) {
            strip.column_taps = apply_rule(sampling.u, u);
            if (sampling.linear)
                draw_linear_strip(strip, &sampling, blend);
            else
                draw_nearest_strip(strip, &sampling, blend);
            strip.target += LANES;
            u = numbers_add(u, across.step);
        }
    }
}

/* `u` has the strip's fine coordinates, and `row_taps` its taps in each level. */
static ALWAYS_INLINE void draw_minified_strip(Strip strip, const LevelSamplings *levels, Vector u,
                                              int32_t row_taps[MIP_ROLES][STRIP_HEIGHT],
                                              dip_blend blend)
{
    WideVector sums[STRIP_HEIGHT];
    MixedRows mixed;
    for (int i = 0; i < levels->count; i++) {
        strip.row_taps = row_taps[i];
        strip.column_taps = apply_rule(levels->items[i].u, u);
        int32_t first = mix_strip_rows(&strip, &levels->items[i], &mixed);
        for (int32_t y = 0; y < strip.height; y++)
            sums[y] = shares_add(i == 0 ? shares_start() : sums[y],
                                 mix_down(&mixed, first, row_taps[i][y]), levels->shares[i]);
    }
    for (int32_t y = 0; y < strip.height; y++)
        blend_strip_row(&strip, y, shares_end(sums[y]), blend);
}

static void draw_minified_strips(const Patch *patch, const Quad *quad, const Brush *brush)
{
    Rect rect = patch->rect;
    LevelSamplings levels;
    choose_level_samplings(&levels, quad, &brush->sampler);
    const AxisRule fine_u = fine_rule(quad->u_shift, quad->frame_width);
    const AxisRule fine_v = fine_rule(quad->v_shift, quad->frame_height);
    Slope across = make_slope(quad->du_dx);
    Slope down = make_slope(quad->dv_dy);
    int32_t row_taps[MIP_ROLES][STRIP_HEIGHT];
    Strip strip = {.stride = patch->stride, .tint = quad->tint};
    for (int32_t y = rect.top; y < rect.bottom; y += STRIP_HEIGHT) {
        strip.height = min_int(rect.bottom - y, STRIP_HEIGHT);
        Vector v = slope_from(down, quad_v(quad, rect.left, y));
        for (int32_t row = 0; row < strip.height; row += LANES, v = numbers_add(v, down.step)) {
            for (int i = 0; i < levels.count; i++)
                vector_store(row_taps[i] + row,
                             apply_rule(levels.items[i].v, apply_rule(fine_v, v)));
        }
        Vector u = slope_from(across, quad_u(quad, rect.left, y));
        strip.target = patch->pixels + (y - rect.top) * patch->stride;
        for (strip.lanes = rect.right - rect.left; strip.lanes > 0; strip.lanes -= LANES) {
            if (brush->blend == DIP_BLEND_NORMAL)
                draw_minified_strip(strip, &levels, apply_rule(fine_u, u), row_taps,
                                    DIP_BLEND_NORMAL);
            else
                draw_minified_strip(strip, &levels, apply_rule(fine_u, u), row_taps, brush->blend);
            strip.target += LANES;
            u = numbers_add(u, across.step);
        }
    }
}

static void draw_upright(const Patch *patch, const Quad *quad, const Brush *brush)
{
    if (quad->minified)
        draw_minified_strips(patch, quad, brush);
    else if (brush->blend == DIP_BLEND_NORMAL)
        draw_strips(patch, quad, brush, DIP_BLEND_NORMAL);
    else if (brush->blend == DIP_BLEND_REPLACE)
        draw_strips(patch, quad, brush, DIP_BLEND_REPLACE);
    else
        draw_strips(patch, quad, brush, brush->blend);
}

#endif
