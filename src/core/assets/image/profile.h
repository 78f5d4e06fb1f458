/* Converts the colours of an image from its embedded ICC profile to sRGB. */
#ifndef DIP_CORE_ASSETS_IMAGE_PROFILE_H
#define DIP_CORE_ASSETS_IMAGE_PROFILE_H

#include "core/assets/image/decoding.h"

typedef struct ColorTransform ColorTransform;

/* Premultiplied rows reach the transform as ROW_RGBA8 with straight alpha, whatever their
 * layout. */
static inline bool is_premultiplied(const Decoding *decoding, RowLayout layout)
{
    return decoding->options.premultiplied && layout != ROW_CMYK8;
}

/* Creates a transform that lasts as long as the decoding's call. Returns NULL if the colours are to
 * stay as they are: the profile is sRGB already, or cannot be used. */
ColorTransform *dip_color_transform_create(Decoding *decoding, RowFormat format);

/* Writes the colours of `to`, and leaves its alpha. Rows of ROW_RGBA8 may be converted in place. */
void dip_color_transform_apply(const ColorTransform *transform, const uint8_t *from, Pixel *to,
                               int32_t count);

#endif
