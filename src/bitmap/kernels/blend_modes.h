/* The kernel of FILTER_BLEND, with the formulas of W3C's Compositing and Blending Level 1. Every
 * operation is one that IEEE 754 rounds exactly, so all instruction sets give the same bytes.
 * Define LANE_COUNT first. */
#ifndef DIP_BITMAP_KERNELS_BLEND_MODES_H
#define DIP_BITMAP_KERNELS_BLEND_MODES_H

#include "bitmap/kernels/kernels.h"
#include "core/base/lanes.h"

/* Straight colours, from 0 to 1. */
typedef struct Rgb {
    Floats r, g, b;
} Rgb;

/* No divisor here is this small unless it is zero, or within a rounding error of zero. A quotient
 * by zero thus comes out as zero for a numerator of zero, and as very large for any other. */
static ALWAYS_INLINE Floats safe_quotient(Floats numerator, Floats divisor)
{
    return numerator / floats_max(divisor, floats_splat(1e-9F));
}

static ALWAYS_INLINE Floats at_most_one(Floats v)
{
    return floats_min(v, floats_splat(1));
}

static ALWAYS_INLINE Floats hard_light(Floats backdrop, Floats source)
{
    return floats_select(source <= 0.5F, 2 * source * backdrop,
                         1 - 2 * (1 - source) * (1 - backdrop));
}

static ALWAYS_INLINE Floats soft_light(Floats backdrop, Floats source)
{
    Floats lightest = floats_select(
        backdrop <= 0.25F, ((16 * backdrop - 12) * backdrop + 4) * backdrop, floats_sqrt(backdrop));
    Floats room = floats_select(source <= 0.5F, backdrop * (1 - backdrop), lightest - backdrop);
    return backdrop + (2 * source - 1) * room;
}

static ALWAYS_INLINE Floats mix_channel(Floats backdrop, Floats source, dip_blend blend)
{
    switch (blend) {
    case DIP_BLEND_OVERLAY:
        /* NOLINTNEXTLINE(readability-suspicious-call-argument): overlay swaps the two. */
        return hard_light(source, backdrop);
    case DIP_BLEND_DARKEN:
        return floats_min(backdrop, source);
    case DIP_BLEND_LIGHTEN:
        return floats_max(backdrop, source);
    case DIP_BLEND_COLOR_DODGE:
        return at_most_one(safe_quotient(backdrop, 1 - source));
    case DIP_BLEND_COLOR_BURN:
        return 1 - at_most_one(safe_quotient(1 - backdrop, source));
    case DIP_BLEND_HARD_LIGHT:
        return hard_light(backdrop, source);
    case DIP_BLEND_SOFT_LIGHT:
        return soft_light(backdrop, source);
    case DIP_BLEND_DIFFERENCE:
        return floats_abs(backdrop - source);
    default:
        return backdrop + source - 2 * backdrop * source;
    }
}

static ALWAYS_INLINE Floats least_channel(Rgb color)
{
    return floats_min(floats_min(color.r, color.g), color.b);
}

static ALWAYS_INLINE Floats greatest_channel(Rgb color)
{
    return floats_max(floats_max(color.r, color.g), color.b);
}

static ALWAYS_INLINE Floats luminosity_of(Rgb color)
{
    return at_most_one(0.3F * color.r + 0.59F * color.g + 0.11F * color.b);
}

static ALWAYS_INLINE Floats saturation_of(Rgb color)
{
    return greatest_channel(color) - least_channel(color);
}

/* Moves the channels' `from` to `to`, and scales their distances from it. */
static ALWAYS_INLINE Rgb rescale(Rgb color, Floats from, Floats scale, Floats to)
{
    return (Rgb){(color.r - from) * scale + to, (color.g - from) * scale + to,
                 (color.b - from) * scale + to};
}

/* The specification's SetLum(), whose ClipColor() scales toward grey until every channel fits. */
static ALWAYS_INLINE Rgb with_luminosity(Rgb color, Floats wanted)
{
    Floats own = luminosity_of(color);
    Floats scale = floats_min(safe_quotient(wanted, own - least_channel(color)),
                              safe_quotient(1 - wanted, greatest_channel(color) - own));
    return rescale(color, own, at_most_one(scale), wanted);
}

static ALWAYS_INLINE Rgb with_saturation(Rgb color, Floats wanted)
{
    return rescale(color, least_channel(color), safe_quotient(wanted, saturation_of(color)),
                   floats_splat(0));
}

static ALWAYS_INLINE Rgb mix_colors(Rgb backdrop, Rgb source, dip_blend blend)
{
    if (blend == BLEND_CSS_MULTIPLY)
        return (Rgb){backdrop.r * source.r, backdrop.g * source.g, backdrop.b * source.b};
    if (blend < DIP_BLEND_HUE)
        return (Rgb){mix_channel(backdrop.r, source.r, blend),
                     mix_channel(backdrop.g, source.g, blend),
                     mix_channel(backdrop.b, source.b, blend)};
    Rgb color = blend == DIP_BLEND_HUE          ? with_saturation(source, saturation_of(backdrop))
                : blend == DIP_BLEND_SATURATION ? with_saturation(backdrop, saturation_of(source))
                : blend == DIP_BLEND_COLOR      ? source
                                                : backdrop;
    return with_luminosity(color, luminosity_of(blend == DIP_BLEND_LUMINOSITY ? source : backdrop));
}

/* A channel that equals its alpha gives exactly 1, which dodge and burn depend on. */
static ALWAYS_INLINE Rgb straight_color(Ints pixels, Floats alpha)
{
    return (Rgb){at_most_one(safe_quotient(floats_of(pixels & 255), alpha)),
                 at_most_one(safe_quotient(floats_of(pixels >> 8 & 255), alpha)),
                 at_most_one(safe_quotient(floats_of(pixels >> 16 & 255), alpha))};
}

/* `share` is the backdrop's alpha from 0 to 1, and `alpha` is the source's in levels. */
static ALWAYS_INLINE Ints premultiplied_level(Floats source, Floats mixed, Floats share,
                                              Floats alpha)
{
    return ints_of((source + (mixed - source) * share) * alpha + 0.5F);
}

static void mix_with_backdrop(Pixel *out, const Pixel *source, const Pixel *backdrop,
                              dip_blend blend, int32_t count)
{
    for (int32_t x = 0; x < count; x += LANE_COUNT) {
        Ints above = ints_load(source + x);
        Ints below = ints_load(backdrop + x);
        Floats alpha = floats_of(above >> 24 & 255);
        Floats backdrop_alpha = floats_of(below >> 24 & 255);
        Rgb own = straight_color(above, alpha);
        Rgb mixed = mix_colors(straight_color(below, backdrop_alpha), own, blend);
        Floats share = backdrop_alpha * (1.0F / 255);
        ints_store(out + x, (above & ~0xffffff) |
                                premultiplied_level(own.r, mixed.r, share, alpha) |
                                premultiplied_level(own.g, mixed.g, share, alpha) << 8 |
                                premultiplied_level(own.b, mixed.b, share, alpha) << 16);
    }
}

#endif
