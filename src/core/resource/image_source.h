/* An image source is a program's dip_image once it has been checked, with its defaults filled in.
 * It is read as stored pixels, a part of a row at a time. */
#ifndef DIP_CORE_RESOURCE_IMAGE_SOURCE_H
#define DIP_CORE_RESOURCE_IMAGE_SOURCE_H

#include "core/resource/kernels/kernels.h"

typedef struct ImagePlane {
    const uint8_t *first;
    size_t pitch;
} ImagePlane;

typedef struct ImageSource {
    dip_size size;
    dip_image_format format;
    bool premultiplied;
    ImagePlane planes[IMAGE_PLANES]; /* The first has no address if the image has no pixels. */
    YuvWeights weights;
} ImageSource;

/* Checks an image, whose sides must be at least `smallest`. */
bool dip_image_source_check(dip_renderer *renderer, const char *caller, const dip_image *image,
                            int32_t smallest, ImageSource *source);

/* Converts `count` pixels of row `y`, from the even column `x` on. `out` must have room for them
 * and for 2 * CONVERTED_BLOCK more. Nothing outside the image's rows is read. `destination` is as
 * in ImageRun. */
void dip_image_source_read(const ImageSource *source, const TexelKernels *kernels, int32_t x,
                           int32_t y, int32_t count, const Pixel *destination, Pixel *out);

static inline bool image_source_is_opaque(const ImageSource *source)
{
    return source->format != DIP_IMAGE_RGBA && source->format != DIP_IMAGE_BGRA;
}

#endif
