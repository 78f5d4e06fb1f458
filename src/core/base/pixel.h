/* The one pixel format that the library stores, and its arithmetic: premultiplied, with bytes R, G,
 * B, A. */
#ifndef DIP_CORE_BASE_PIXEL_H
#define DIP_CORE_BASE_PIXEL_H

#include <diptych/base.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Diptych needs a little-endian processor"
#endif

/* A pixel is 0xAABBGGRR. No colour channel is above alpha, except in a texture that holds data. */
typedef uint32_t Pixel;

#define PIXEL_WHITE 0xffffffffU

/* Divides by 255, rounding to nearest. */
static inline uint32_t divide_255(uint32_t value)
{
    return (value + 127) / 255;
}

/* Channel 0 is red, and 3 alpha. */
static inline uint32_t pixel_channel(Pixel pixel, int channel)
{
    return pixel >> 8 * channel & 255;
}

static inline uint32_t pixel_alpha(Pixel pixel)
{
    return pixel >> 24;
}

static inline Pixel pixel_pack(uint32_t r, uint32_t g, uint32_t b, uint32_t a)
{
    return r | g << 8 | b << 16 | a << 24;
}

/* A spread pixel has 16 bits to a channel, so that one addition or multiplication serves all four.
 * The order is red, blue, green, alpha. */
#define SPREAD_ONES UINT64_C(0x0001000100010001)

static inline uint64_t pixel_spread(Pixel pixel)
{
    return (pixel & 0x00ff00ffU) | (uint64_t)(pixel & 0xff00ff00U) << 24;
}

static inline uint32_t spread_channel(uint64_t spread, int channel)
{
    return (uint16_t)(spread >> (channel % 2 * 32 + channel / 2 * 16));
}

/* Takes the low eight bits of each channel. */
static inline Pixel pixel_narrow(uint64_t spread)
{
    return ((Pixel)spread & 0x00ff00ffU) | ((Pixel)(spread >> 24) & 0xff00ff00U);
}

static inline Pixel pixel_from_color(dip_color color)
{
    uint32_t a = color.a;
    if (a == 255)
        return pixel_pack(color.r, color.g, color.b, a);
    return pixel_pack(divide_255(color.r * a), divide_255(color.g * a), divide_255(color.b * a), a);
}

static inline bool color_equal(dip_color a, dip_color b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static inline dip_color color_multiply(dip_color a, dip_color b)
{
    if (color_equal(b, (dip_color){255, 255, 255, 255}))
        return a;
    return (dip_color){
        (uint8_t)divide_255((uint32_t)a.r * b.r), (uint8_t)divide_255((uint32_t)a.g * b.g),
        (uint8_t)divide_255((uint32_t)a.b * b.b), (uint8_t)divide_255((uint32_t)a.a * b.a)};
}

/* Reads a tint that a descriptor may leave out. */
static inline dip_color color_or_white(const dip_color *color)
{
    return color ? *color : (dip_color){255, 255, 255, 255};
}

static inline float clamp_opacity(float opacity)
{
    opacity = opacity > 0 ? opacity : 0;
    return opacity < 1 ? opacity : 1;
}

/* `opacity` is from 0 to 1. */
static inline Pixel pixel_from_faded_color(dip_color color, float opacity)
{
    color.a = (uint8_t)((uint32_t)((float)color.a * opacity * 2 + 1) / 2);
    return pixel_from_color(color);
}

/* `fraction` is from 0 to 1. */
static inline Pixel pixel_between(Pixel from, Pixel to, float fraction)
{
    uint32_t weight = (uint32_t)(fraction * 65536);
    Pixel mixed = 0;
    for (int i = 0; i < 4; i++) {
        uint32_t sum = pixel_channel(from, i) * (65536 - weight) + pixel_channel(to, i) * weight;
        mixed |= (sum + 32768) >> 16 << 8 * i;
    }
    return mixed;
}

static inline dip_color pixel_to_color(Pixel pixel)
{
    uint32_t a = pixel_alpha(pixel);
    if (a == 0)
        return (dip_color){0};
    uint8_t straight[3];
    for (int i = 0; i < 3; i++) {
        uint32_t value = (pixel_channel(pixel, i) * 255 + a / 2) / a;
        straight[i] = (uint8_t)(value < 255 ? value : 255);
    }
    return (dip_color){straight[0], straight[1], straight[2], (uint8_t)a};
}

#endif
