/* The kernels of filter passes. They are written in lanes.h's vectors, so the scalar table has the
 * same source as the others. Define LANE_COUNT first. */
#ifndef DIP_BITMAP_KERNELS_FILTER_KERNELS_H
#define DIP_BITMAP_KERNELS_FILTER_KERNELS_H

#include "bitmap/kernels/blend_modes.h"

enum {
    SHORT_COUNT = 2 * LANE_COUNT /* How many 16-bit numbers a vector has. */
};

/* Pixels with 16 bits for each channel. */
typedef struct ChannelSums {
    Ushorts red_blue, green_alpha;
} ChannelSums;

static ALWAYS_INLINE ChannelSums load_channels(const Pixel *pixels)
{
    Ushorts both = (Ushorts)ints_load(pixels);
    return (ChannelSums){both & 255, both >> 8};
}

static ALWAYS_INLINE void store_channels(Pixel *pixels, Ushorts red_blue, Ushorts green_alpha)
{
    ints_store(pixels, (Ints)(red_blue | green_alpha << 8));
}

static ALWAYS_INLINE Ushorts weigh_1331(Ushorts a, Ushorts b, Ushorts c, Ushorts d)
{
    return a + d + (b + c) * 3;
}

static ALWAYS_INLINE ChannelSums halve_down(const Pixel *const rows[4], int32_t x)
{
    ChannelSums a = load_channels(rows[0] + x);
    ChannelSums b = load_channels(rows[1] + x);
    ChannelSums c = load_channels(rows[2] + x);
    ChannelSums d = load_channels(rows[3] + x);
    return (ChannelSums){weigh_1331(a.red_blue, b.red_blue, c.red_blue, d.red_blue),
                         weigh_1331(a.green_alpha, b.green_alpha, c.green_alpha, d.green_alpha)};
}

/* `c` and `d` start two pixels after `a` and `b`. */
static ALWAYS_INLINE Ushorts halve_across(Ushorts a, Ushorts b, Ushorts c, Ushorts d)
{
    Ushorts sum = weigh_1331((Ushorts)ints_every_other((Ints)a, (Ints)b, 0),
                             (Ushorts)ints_every_other((Ints)a, (Ints)b, 1),
                             (Ushorts)ints_every_other((Ints)c, (Ints)d, 0),
                             (Ushorts)ints_every_other((Ints)c, (Ints)d, 1));
    return (sum + 32) >> 6;
}

static void halve(Pixel *out, const Pixel *const given[4], int32_t count)
{
    const Pixel *const rows[4] = {given[0], given[1], given[2], given[3]};
    for (int32_t x = 0; x < count; x += LANE_COUNT) {
        ChannelSums a = halve_down(rows, 2 * x);
        ChannelSums b = halve_down(rows, 2 * x + LANE_COUNT);
        ChannelSums c = halve_down(rows, 2 * x + 2);
        ChannelSums d = halve_down(rows, 2 * x + 2 + LANE_COUNT);
        store_channels(out + x, halve_across(a.red_blue, b.red_blue, c.red_blue, d.red_blue),
                       halve_across(a.green_alpha, b.green_alpha, c.green_alpha, d.green_alpha));
    }
}

static ALWAYS_INLINE Ushorts apply_gain(Ushorts sum, uint16_t gain)
{
    Ushorts gained = (((sum + FILTER_ONE / 2) >> 8) * gain + GAIN_ONE / 2) / GAIN_ONE;
    return (Ushorts)shorts_min((Shorts)gained, (Shorts){0} + 255);
}

static void convolve(Pixel *out, const Pixel *const *inputs, const Convolution *convolution,
                     int32_t count)
{
    const int32_t taps = convolution->taps;
    const uint16_t gain = convolution->gain;
    Ushorts weights[MOST_TAPS];
    for (int32_t i = 0; i < taps; i++)
        weights[i] = (Ushorts){0} + convolution->weights[i];
    for (int32_t x = 0; x < count; x += LANE_COUNT) {
        ChannelSums sum = {0};
        for (int32_t i = 0; i < taps; i++) {
            ChannelSums input = load_channels(inputs[i] + x);
            sum.red_blue += input.red_blue * weights[i];
            sum.green_alpha += input.green_alpha * weights[i];
        }
        store_channels(out + x, apply_gain(sum.red_blue, gain), apply_gain(sum.green_alpha, gain));
    }
}

static ALWAYS_INLINE Ints in_every_channel(Uints level)
{
    level |= level << 8;
    return (Ints)(level | level << 16);
}

static void spread_alphas(Pixel *pixels, int32_t count)
{
    for (int32_t x = 0; x < count; x += LANE_COUNT)
        ints_store(pixels + x, in_every_channel((Uints)ints_load(pixels + x) >> 24));
}

static void take_alphas(int16_t *out, const Pixel *row, int32_t count)
{
    typedef int16_t Alphas __attribute__((vector_size(2 * LANE_COUNT)));
    for (int32_t x = 0; x < count; x += LANE_COUNT) {
        Alphas alphas = __builtin_convertvector((Uints)ints_load(row + x) >> 24, Alphas);
        memcpy(out + x, &alphas, sizeof alphas);
    }
}

static ALWAYS_INLINE Shorts load_larger(const int16_t *a, const int16_t *b)
{
    return shorts_max((Shorts)ints_load(a), (Shorts)ints_load(b));
}

/* Raises each of `best` to the weighted larger of the alphas `distance` to its left and right. */
static ALWAYS_INLINE void raise_to(int16_t *best, const int16_t *alphas, int32_t distance,
                                   uint16_t weight, int32_t count)
{
    for (int32_t x = 0; x < count; x += SHORT_COUNT) {
        Ushorts larger = (Ushorts)load_larger(alphas + x - distance, alphas + x + distance);
        if (weight != FILTER_ONE)
            larger = (larger * weight + FILTER_ONE / 2) >> 8;
        ints_store(best + x, (Ints)shorts_max((Shorts)larger, (Shorts)ints_load(best + x)));
    }
}

/* It works outward from the middle row, keeping the largest alpha so far in each column. A column
 * of the solid disc is then read once, at the row where it ends, so the cost grows with the radius
 * and not with the area. */
static void dilate(Pixel *out, const int16_t *const *rows, const FilterPass *pass, int16_t *scratch,
                   int32_t count)
{
    const int32_t radius = pass->radius;
    const int32_t width = count + 2 * radius;
    const ptrdiff_t length = width + FILTER_SLACK;
    int16_t *pair = scratch;
    int16_t *columns = scratch + length;
    int16_t *best = scratch + 2 * length;
    memset(columns, 0, 2 * (size_t)length * sizeof *columns);
    for (int32_t j = 0; j <= radius; j++) {
        for (int32_t x = 0; x < width; x += SHORT_COUNT) {
            Shorts larger = load_larger(rows[radius - j] + x, rows[radius + j] + x);
            ints_store(pair + x, (Ints)larger);
            ints_store(columns + x, (Ints)shorts_max(larger, (Shorts)ints_load(columns + x)));
        }
        for (int32_t i = 0; i <= radius; i++) {
            uint16_t weight = (uint16_t)dilation_weight(pass, i, j);
            bool is_solid = i * i + j * j <= pass->solid_reach;
            if (is_solid && (j == radius || i * i + (j + 1) * (j + 1) > pass->solid_reach))
                raise_to(best, columns + radius, i, FILTER_ONE, count);
            else if (!is_solid && weight > 0)
                raise_to(best, pair + radius, i, weight, count);
        }
    }
    for (int32_t x = 0; x < count; x += LANE_COUNT)
        ints_store(out + x, in_every_channel((Uints)ints_load_pairs((const uint8_t *)(best + x))));
}

static const FilterKernels filter_kernels = {halve,       convolve, spread_alphas,
                                             take_alphas, dilate,   mix_with_backdrop};

#endif
