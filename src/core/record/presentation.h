/* These structs tell a backbuffer where and how to show itself. A Destination is the memory or the
 * framebuffer that a host gives. A Presentation is the fit and the filter, worked out once in
 * integers so that both backends give the same pixels. */
#ifndef DIP_CORE_RECORD_PRESENTATION_H
#define DIP_CORE_RECORD_PRESENTATION_H

#include "core/base/geometry.h"
#include "core/base/pixel.h"

#include <diptych/gl.h>
#include <diptych/host.h>

/* What a host gives for one paint. Some fields suit only one backend, and are filled in only when
 * that backend is running. */
typedef struct Destination {
    dip_size size; /* The size in pixels, as the destination is stored. */

    uint8_t *pixels;
    size_t pitch;
    dip_pixel_format format;
    dip_rotation rotation;
    dip_size alignment;

    /* The destination shows colours over black whatever its format, as a window does. */
    bool opaque;
    int32_t age; /* As in dip_pixel_buffer. For GL, only whether it is zero matters. */

    uint32_t framebuffer;
    bool offscreen; /* There is no framebuffer to show: the backbuffer supplies one itself. */
} Destination;

static inline size_t format_bytes(dip_pixel_format format)
{
    return format == DIP_FORMAT_RGB565 || format == DIP_FORMAT_RGB565_SWAPPED ? 2 : 4;
}

/* How many bits a destination keeps of red, green, blue and alpha. With no alpha it is opaque. */
typedef struct ChannelBits {
    int32_t bits[4];
} ChannelBits;

/* Returns the channel bits of a destination in memory. */
static inline ChannelBits destination_bits(const Destination *destination)
{
    if (format_bytes(destination->format) == 2)
        return (ChannelBits){{5, 6, 5, 0}};
    bool has_alpha = !destination->opaque && destination->format != DIP_FORMAT_XRGB;
    return (ChannelBits){{8, 8, 8, has_alpha ? 8 : 0}};
}

static inline bool lacks_color_bits(ChannelBits depth)
{
    return min_int(min_int(depth.bits[0], depth.bits[1]), depth.bits[2]) < 8;
}

/* Rounds tightly packed pixels, at any alignment, to the levels that such a destination shows. */
void dip_quantize_pixels(uint8_t *pixels, dip_size size, ChannelBits depth);

/* Returns the picture's size in a destination, before it is rotated. */
static inline dip_size upright_size(dip_size size, dip_rotation rotation)
{
    return rotation % 2 ? (dip_size){size.height, size.width} : size;
}

/* Where the backbuffer lies in the upright destination. The scale is a ratio of whole numbers,
 * which keeps everything derived from it exact. */
typedef struct Fitting {
    dip_size source, destination;
    Rect whole; /* All of the stretched source, which may reach past the destination. */
    Rect image; /* The part of it that is in the destination. */
    int32_t numerator, denominator;
} Fitting;

/* A fitting along one axis. */
typedef struct FittedSide {
    int32_t texels, pixels; /* The side of the source, and of the whole. */
    int32_t first, count;   /* The pixels of the whole that are in the image. */
} FittedSide;

static inline FittedSide fitted_side(const Fitting *fitting, bool vertical)
{
    dip_rect whole = rect_to_public(fitting->whole);
    dip_rect image = rect_to_public(fitting->image);
    return vertical
               ? (FittedSide){fitting->source.height, whole.height, image.y - whole.y, image.height}
               : (FittedSide){fitting->source.width, whole.width, image.x - whole.x, image.width};
}

enum {
    TAP_SLACK = 16 /* Each table of taps repeats its last one this many times. */
};

/* A destination pixel in the image is the bilinear() mix that its column's and its row's taps
 * name, in the format of linear_tap(), or else an average by area. The rest have the clear colour.
 * Nothing is blended. */
typedef struct Presentation {
    Fitting fitting;
    /* These start at the image's top left and never descend. */
    const int32_t *column_taps, *row_taps;
    bool mixes;    /* Some tap has a weight. */
    bool averages; /* The image is shrunk by area, as Footprint describes, and has no taps. */
    Pixel clear;
    bool show_dirty;
    bool dithers; /* A destination with fewer than 8 bits a channel gets an ordered dither. */
    /* The serial changes whenever a field above does. When the destination is only to be cleared,
     * the image is empty, there are no taps, and the backbuffer need have no surface. */
    uint64_t serial;
} Presentation;

/* What one pixel of a shrunk image covers along one axis, in units of which a texel has the
 * fitting's `numerator`. A texel's weight is the length that it shares with the footprint. Rows are
 * averaged first and rounded to 8 bits, and then columns are. */
typedef struct Footprint {
    int32_t start, end;
} Footprint;

enum {
    AREA_SCALE_BITS = 24 /* An average is the weighted sum times footprint_scale(), over 2^this. */
};

/* The whole's side is rounded to pixels, so its last pixel takes the rest of the backbuffer's side,
 * and every texel counts. `pixel` counts from the image's edge. */
static inline Footprint pixel_footprint(const Fitting *fitting, FittedSide side, int32_t pixel)
{
    pixel += side.first;
    int32_t start = pixel * fitting->denominator;
    return (Footprint){start, pixel + 1 < side.pixels ? start + fitting->denominator
                                                      : side.texels * fitting->numerator};
}

/* A footprint is at most 1.5 * DIP_MAX_SIZE long, so rounding this costs under 0.2 of a level. */
static inline int32_t footprint_scale(Footprint footprint)
{
    int32_t length = footprint.end - footprint.start;
    return ((1 << AREA_SCALE_BITS) + length / 2) / length;
}

/* Returns the part of the upright destination that can show a rectangle of the backbuffer. */
Rect dip_presentation_map(const Presentation *presentation, Rect source);

#endif
