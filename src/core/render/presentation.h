/* What a backbuffer is told about where and how to show itself. */
#ifndef DIP_CORE_RENDER_PRESENTATION_H
#define DIP_CORE_RENDER_PRESENTATION_H

#include "core/base/geometry.h"
#include "core/base/pixel.h"

#include <diptych/gl.h>
#include <diptych/host.h>

/* What a host gives for one paint. Only the running backend's half is filled in. */
typedef struct Destination {
    dip_size size; /* In pixels, as stored. */

    uint8_t *pixels;
    size_t pitch;
    dip_pixel_format format;
    dip_rotation rotation;
    dip_size alignment;

    int32_t age; /* As in dip_pixel_buffer. For GL, only whether it is zero matters. */

    uint32_t framebuffer;
    bool offscreen; /* There is no framebuffer to show: the backbuffer supplies one itself. */
} Destination;

static inline size_t format_bytes(dip_pixel_format format)
{
    return format == DIP_FORMAT_RGB565 || format == DIP_FORMAT_RGB565_SWAPPED ? 2 : 4;
}

/* The picture's size in a destination, before it is turned. */
static inline dip_size upright_size(dip_size size, dip_rotation rotation)
{
    return rotation % 2 ? (dip_size){size.height, size.width} : size;
}

/* Where the backbuffer lies in the upright destination. The scale is a ratio of whole numbers,
 * which keeps everything derived from it exact. */
typedef struct Fitting {
    dip_size logical, destination;
    Rect image;
    int32_t numerator, denominator;
} Fitting;

enum {
    TAP_SLACK = 16 /* Each table of taps repeats its last one this many times. */
};

/* A destination pixel in the image is the bilinear() mix that its column's and its row's taps
 * name, in the format of linear_tap(). The rest have the clear colour. Nothing is blended. */
typedef struct Presentation {
    Fitting fitting;
    const int32_t *column_taps, *row_taps; /* From the image's left and top. They never descend. */
    bool mixes;                            /* Some tap has a weight. */
    Pixel clear;
    bool show_dirty;
    /* Changes whenever anything above does. The image is empty, and there are no taps, when the
     * destination is only to be cleared; the backbuffer need have no surface then. */
    uint64_t serial;
} Presentation;

/* The part of the upright destination that can show a rectangle of the backbuffer. */
Rect dip_presentation_map(const Presentation *presentation, Rect logical);

#endif
