/* The kernel that shades sampled pixels. Define LANE_COUNT first, and what interpreter.h asks for.
 *
 * It works out where each pixel lies in its frame. For a span program it then packs the vectors of
 * many short rows into full blocks, so a small sprite costs no more for each pixel than a large
 * one. */
#ifndef DIP_BITMAP_KERNELS_SHADING_KERNEL_H
#define DIP_BITMAP_KERNELS_SHADING_KERNEL_H

#include "bitmap/kernels/interpreter.h"
#include "bitmap/kernels/kernels.h"

/* Takes one of a quad's coordinates to a position in the upright frame, as sample_position() does.
 * A padded quad's are not held within the frame. */
typedef struct LocatingAxis {
    int32_t low, high;
    int left_shift, right_shift;
    int32_t offset, fine_low, fine_high;
    int32_t start; /* In fine units, from the untrimmed frame's edge. */
} LocatingAxis;

typedef struct Locator {
    Quad quad;
    const Brush *brush;
    QuadInputs inputs;
    LocatingAxis x, y;
} Locator;

typedef struct Located {
    Floats local_x, local_y, x, y;
} Located;

/* `kept` is the size of what a minified quad samples, and `offset` leads there. */
static LocatingAxis locating_axis(int shift, int32_t size, int32_t offset, int32_t kept,
                                  int32_t start, bool is_padded)
{
    return (LocatingAxis){is_padded ? INT32_MIN : 0,
                          is_padded ? INT32_MAX : (size << shift) - 1,
                          max_int(FINE_BITS - shift, 0),
                          max_int(shift - FINE_BITS, 0),
                          offset,
                          is_padded ? INT32_MIN : 0,
                          is_padded ? INT32_MAX : kept * FINE_ONE - 1,
                          start * FINE_ONE};
}

static Locator make_locator(const Quad *quad, const Brush *brush)
{
    const QuadInputs *inputs = brush->inputs;
    MipSource base = brush->sampler.minification
                         ? base_source(quad, brush->sampler.minification)
                         : (MipSource){.width = quad->frame_width, .height = quad->frame_height};
    return (Locator){*quad, brush, *inputs,
                     locating_axis(quad->u_shift, quad->frame_width, base.u_offset, base.width,
                                   quad->frame_x - inputs->upright_x, inputs->padding > 0),
                     locating_axis(quad->v_shift, quad->frame_height, base.v_offset, base.height,
                                   quad->frame_y - inputs->upright_y, inputs->padding > 0)};
}

static ALWAYS_INLINE Floats locate_along(const LocatingAxis *axis, int32_t first, int32_t step)
{
    Ints at = (Ints)((Uints)ints_lane_numbers() * (uint32_t)step + (uint32_t)first);
    at = ints_min(ints_max(at, ints_splat(axis->low)), ints_splat(axis->high)) >> axis->right_shift;
    at = (Ints)(((Uints)at << axis->left_shift) + (uint32_t)axis->offset);
    at = ints_min(ints_max(at, ints_splat(axis->fine_low)), ints_splat(axis->fine_high));
    return floats_of((Ints)((Uints)at + (uint32_t)axis->start)) * (1.0F / FINE_ONE);
}

static NEVER_INLINE void locate_warped(const Locator *locator, int32_t x, int32_t y,
                                       Located *located)
{
    for (int32_t i = 0; i < LANE_COUNT; i++) {
        dip_vec2 position = sample_position(&locator->brush->sampler, &locator->quad, x + i, y);
        located->local_x[i] = position.x - (float)locator->inputs.upright_x;
        located->local_y[i] = position.y - (float)locator->inputs.upright_y;
    }
}

/* Locates a vector of pixels, and clears the samples of those that lie in the padding. */
static ALWAYS_INLINE Located locate(const Locator *locator, int32_t x, int32_t y, Ints *colors)
{
    const Quad *quad = &locator->quad;
    const QuadInputs *inputs = &locator->inputs;
    Located at = {.local_x = locate_along(&locator->x, quad_u(quad, x, y), quad->du_dx),
                  .local_y = locate_along(&locator->y, quad_v(quad, x, y), quad->dv_dx)};
    if (locator->brush->sampler.warp) {
        Located warped = at;
        locate_warped(locator, x, y, &warped);
        at = warped;
    }
    if (inputs->padding > 0) {
        dip_size size = inputs_upright_size(inputs);
        *colors &= (at.local_x >= 0) & (at.local_x < (float)size.width) & (at.local_y >= 0) &
                   (at.local_y < (float)size.height);
    }
    int turns = inputs->quarter_turns;
    at.x = turns % 2 ? at.local_y : at.local_x;
    at.y = turns % 2 ? at.local_x : at.local_y;
    at.x = turns == 1 || turns == 2 ? (float)(inputs->frame_x + inputs->frame_width) - at.x
                                    : (float)inputs->frame_x + at.x;
    at.y = turns >= 2 ? (float)(inputs->frame_y + inputs->frame_height) - at.y
                      : (float)inputs->frame_y + at.y;
    return at;
}

/* The other kernels count on no colour being above alpha. */
static ALWAYS_INLINE Ints pack_levels(Ints r, Ints g, Ints b, Ints a)
{
    return ints_min(r, a) | ints_min(g, a) << 8 | ints_min(b, a) << 16 | (Ints)((Uints)a << 24);
}

static void call_span_function(const Locator *locator, PixelRun run, Pixel *colors)
{
    dip_vec2 positions[LONGEST_SPAN];
    for (int32_t i = 0; i == 0 || i < run.count; i += LANE_COUNT) {
        Ints samples = ints_load(colors + i);
        Located at = locate(locator, run.x + i, run.y, &samples);
        ints_store(colors + i, samples);
        ints_store_interleaved(positions + i, (Ints)at.x, (Ints)at.y);
    }
    dip_shading_call(locator->brush->shading, &locator->inputs, run, positions, colors);
    for (int32_t i = 0; i < run.count; i += LANE_COUNT) {
        Ints result = ints_load(colors + i);
        ints_store(colors + i, pack_levels(result & 255, result >> 8 & 255, result >> 16 & 255,
                                           result >> 24 & 255));
    }
}

/* `read` has a bit for each input that the program reads. The rest may be left as they were. */
static ALWAYS_INLINE void fill_inputs(const Locator *locator, uint32_t read, int32_t x, int32_t y,
                                      const Pixel *samples, int32_t *lanes)
{
    const uint32_t position = 1U << INPUT_POSITION_X | 1U << INPUT_POSITION_Y;
    const uint32_t local = 1U << INPUT_LOCAL_X | 1U << INPUT_LOCAL_Y;
    const uint32_t pixel = 1U << INPUT_PIXEL_X | 1U << INPUT_PIXEL_Y;
    Ints colors = ints_load(samples);
    if (read & (position | local) || locator->inputs.padding > 0) {
        Located at = locate(locator, x, y, &colors);
        ints_store(lanes + INPUT_POSITION_X * BLOCK_PIXELS, (Ints)at.x);
        ints_store(lanes + INPUT_POSITION_Y * BLOCK_PIXELS, (Ints)at.y);
        ints_store(lanes + INPUT_LOCAL_X * BLOCK_PIXELS, (Ints)at.local_x);
        ints_store(lanes + INPUT_LOCAL_Y * BLOCK_PIXELS, (Ints)at.local_y);
    }
    ints_store(lanes + INPUT_COLOR * BLOCK_PIXELS, colors);
    if (read & pixel) {
        ints_store(lanes + INPUT_PIXEL_X * BLOCK_PIXELS,
                   (Ints)(floats_of(ints_lane_numbers() + x) + 0.5F));
        ints_store(lanes + INPUT_PIXEL_Y * BLOCK_PIXELS, (Ints)floats_splat((float)y + 0.5F));
    }
}

static ALWAYS_INLINE Ints output_levels(const int32_t *lanes, uint16_t output)
{
    Floats levels = (Floats)ints_load(lanes + output * BLOCK_PIXELS) * 255 + 0.5F;
    return ints_of(floats_clamp(levels, floats_splat(0), floats_splat(255)));
}

/* The lanes past `count` repeat the first vector, so that they take no branch of their own. */
static void shade_block(const Shading *shading, int32_t count, Pixel *colors, int32_t *discarded)
{
    const SpanProgram program = *shading->shader->program;
    int32_t *registers = shading->scratch->registers;
    int32_t padded_count = (count + STRIDE_PIXELS - 1) & -STRIDE_PIXELS;
    for (int32_t i = count; i < padded_count; i += LANE_COUNT) {
        for (int32_t *input = registers; input < registers + PROGRAM_INPUTS * BLOCK_PIXELS;
             input += BLOCK_PIXELS)
            ints_store(input + i, ints_load(input));
    }
    run_body(shading, padded_count);
    for (int32_t i = 0; i < count; i += LANE_COUNT) {
        const int32_t *lanes = registers + i;
        Ints is_discarded = ints_load(lanes + program.outputs[OUTPUT_DISCARDED] * BLOCK_PIXELS);
        ints_store(discarded + i, is_discarded);
        ints_store(colors + i,
                   ~is_discarded & pack_levels(output_levels(lanes, program.outputs[0]),
                                               output_levels(lanes, program.outputs[1]),
                                               output_levels(lanes, program.outputs[2]),
                                               output_levels(lanes, program.outputs[3])));
    }
}

/* Replaces the samples of up to LONGEST_SPAN pixels. A discarded pixel becomes transparent. If
 * shading_discards(), `discarded` gets a bool for each pixel as well. */
static void shade_runs(const Quad *quad, const Brush *brush, const PixelRun *runs,
                       int32_t run_count, Pixel *colors, int32_t *discarded)
{
    const Locator locator = make_locator(quad, brush);
    const Shading *shading = brush->shading;
    if (!bitmap_program(shading->shader)) {
        for (int32_t i = 0; i < run_count;
             colors += (runs[i++].count + LANE_COUNT - 1) & -LANE_COUNT)
            call_span_function(&locator, runs[i], colors);
        return;
    }
    dip_shading_prepare(shading, brush->inputs);
    int32_t *registers = shading->scratch->registers;
    uint32_t read = shading->shader->program->inputs_read;
    int32_t filled = 0;
    for (const PixelRun *run = runs; run < runs + run_count; run++) {
        for (int32_t x = run->x; x < run->x + run->count; x += LANE_COUNT) {
            fill_inputs(&locator, read, x, run->y, colors + filled, registers + filled);
            filled += LANE_COUNT;
            if (filled < BLOCK_PIXELS)
                continue;
            shade_block(shading, filled, colors, discarded);
            colors += filled;
            discarded += filled;
            filled = 0;
        }
    }
    if (filled > 0)
        shade_block(shading, filled, colors, discarded);
}

#endif
