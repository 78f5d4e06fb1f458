/* The blend modes follow W3C's Compositing and Blending step by step, in doubles. They share none
 * of the kernels' short cuts. */
#include "backends/filter_reference.h"

#include <math.h>
#include <stdlib.h>

typedef struct Color {
    double c[3];
} Color;

static uint32_t input(const FilterSource *source, const Picture *targets, int32_t x, int32_t y,
                      int channel)
{
    Rect rect = source->rect;
    int32_t column = clamp_int(x + source->x, rect.left, rect.right - 1);
    int32_t row = clamp_int(y + source->y, rect.top, rect.bottom - 1);
    if (!source->clamps && (column != x + source->x || row != y + source->y))
        return 0;
    const Picture *picture = &targets[source->target];
    return pixel_channel(picture->pixels[row * picture->size.width + column],
                         source->is_alpha ? 3 : channel);
}

static uint32_t halved(const FilterPass *pass, const Picture *targets, int32_t x, int32_t y,
                       int channel)
{
    static const uint32_t weights[] = {1, 3, 3, 1};
    bool across = pass->axes & AXIS_X;
    bool down = pass->axes & AXIS_Y;
    uint32_t sum = 0;
    uint32_t total = 0;
    for (int32_t j = 0; j < (down ? 4 : 1); j++) {
        for (int32_t i = 0; i < (across ? 4 : 1); i++) {
            total += weights[i] * weights[j];
            sum += weights[i] * weights[j] *
                   input(&pass->source, targets, across ? 2 * x - 1 + i : x,
                         down ? 2 * y - 1 + j : y, channel);
        }
    }
    return (sum + total / 2) / total;
}

static uint32_t convolved(const FilterPass *pass, const Picture *targets, int32_t x, int32_t y,
                          int channel)
{
    bool across = pass->axes == AXIS_X;
    uint32_t sum = 128;
    for (int32_t i = -pass->radius; i <= pass->radius; i++)
        sum += pass->weights[abs(i)] *
               input(&pass->source, targets, across ? x + i : x, across ? y : y + i, channel);
    return (uint32_t)min_int(((int32_t)(sum >> 8) * pass->gain + GAIN_ONE / 2) / GAIN_ONE, 255);
}

static uint32_t dilated(const FilterPass *pass, const Picture *targets, int32_t x, int32_t y)
{
    uint32_t best = 0;
    for (int32_t j = -pass->radius; j <= pass->radius; j++) {
        for (int32_t i = -pass->radius; i <= pass->radius; i++) {
            uint32_t alpha = input(&pass->source, targets, x + i, y + j, 3);
            uint32_t level = (128 + dilation_weight(pass, i, j) * alpha) >> 8;
            best = level > best ? level : best;
        }
    }
    return best;
}

static double hard_light(double under, double over)
{
    return over <= 0.5 ? under * 2 * over : under + (2 * over - 1) - under * (2 * over - 1);
}

static double soft_light(double b, double s)
{
    if (s <= 0.5)
        return b - (1 - 2 * s) * b * (1 - b);
    return b + (2 * s - 1) * ((b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b)) - b);
}

static double separable(dip_blend blend, double b, double s)
{
    switch (blend) {
    case DIP_BLEND_OVERLAY:
        return hard_light(s, b);
    case DIP_BLEND_DARKEN:
        return fmin(b, s);
    case DIP_BLEND_LIGHTEN:
        return fmax(b, s);
    case DIP_BLEND_COLOR_DODGE:
        return b == 0 ? 0 : s == 1 ? 1 : fmin(1, b / (1 - s));
    case DIP_BLEND_COLOR_BURN:
        return b == 1 ? 1 : s == 0 ? 0 : 1 - fmin(1, (1 - b) / s);
    case DIP_BLEND_HARD_LIGHT:
        return hard_light(b, s);
    case DIP_BLEND_SOFT_LIGHT:
        return soft_light(b, s);
    case DIP_BLEND_DIFFERENCE:
        return fabs(b - s);
    default:
        return b + s - 2 * b * s;
    }
}

static double least(Color color)
{
    return fmin(fmin(color.c[0], color.c[1]), color.c[2]);
}

static double greatest(Color color)
{
    return fmax(fmax(color.c[0], color.c[1]), color.c[2]);
}

static double luminosity(Color color)
{
    return 0.3 * color.c[0] + 0.59 * color.c[1] + 0.11 * color.c[2];
}

static Color set_luminosity(Color color, double l)
{
    double shift = l - luminosity(color);
    for (int i = 0; i < 3; i++)
        color.c[i] += shift;
    double low = least(color);
    double high = greatest(color);
    for (int i = 0; i < 3; i++) {
        if (low < -1e-12)
            color.c[i] = l + (color.c[i] - l) * l / (l - low);
        if (high > 1 + 1e-12)
            color.c[i] = l + (color.c[i] - l) * (1 - l) / (high - l);
    }
    return color;
}

static Color take_saturation(Color color, Color from)
{
    double low = least(color);
    double range = greatest(color) - low;
    for (int i = 0; i < 3; i++)
        color.c[i] = range > 0 ? (color.c[i] - low) * (greatest(from) - least(from)) / range : 0;
    return color;
}

static double mixed(dip_blend blend, Color b, Color s, int channel)
{
    switch (blend) {
    case DIP_BLEND_HUE:
        return set_luminosity(take_saturation(s, b), luminosity(b)).c[channel];
    case DIP_BLEND_SATURATION:
        return set_luminosity(take_saturation(b, s), luminosity(b)).c[channel];
    case DIP_BLEND_COLOR:
        return set_luminosity(s, luminosity(b)).c[channel];
    case DIP_BLEND_LUMINOSITY:
        return set_luminosity(b, luminosity(s)).c[channel];
    default:
        return separable(blend, b.c[channel], s.c[channel]);
    }
}

double blended_level(const FilterPass *pass, const Picture *targets, int32_t x, int32_t y,
                     int channel)
{
    double alpha = input(&pass->source, targets, x, y, 3);
    double backdrop_alpha = input(&pass->backdrop, targets, x, y, 3);
    if (channel == 3)
        return alpha;
    Color source;
    Color backdrop;
    for (int i = 0; i < 3; i++) {
        source.c[i] = input(&pass->source, targets, x, y, i) / fmax(alpha, 1);
        backdrop.c[i] = input(&pass->backdrop, targets, x, y, i) / fmax(backdrop_alpha, 1);
    }
    double share = backdrop_alpha / 255;
    return alpha * ((1 - share) * source.c[channel] +
                    share * mixed(pass->blend, backdrop, source, channel));
}

Pixel filtered_pixel(const FilterPass *pass, const Picture *targets, int32_t x, int32_t y)
{
    if (pass->kind == FILTER_DILATE)
        return dilated(pass, targets, x, y) * 0x01010101U;
    Pixel pixel = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t level = pass->kind == FILTER_HALVE ? halved(pass, targets, x, y, i)
                         : pass->kind == FILTER_CONVOLVE
                             ? convolved(pass, targets, x, y, i)
                             : (uint32_t)lround(blended_level(pass, targets, x, y, i));
        pixel |= level << 8 * i;
    }
    return pixel;
}
