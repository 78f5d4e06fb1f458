/* Makes textures from image files, for the public functions and for the files that name images. */
#ifndef DIP_CORE_ASSETS_IMAGE_IMAGE_H
#define DIP_CORE_ASSETS_IMAGE_IMAGE_H

#include <diptych/texture.h>

/* What becomes of a file's EXIF orientation and its colour profile. */
typedef enum ImageMetadata {
    METADATA_IGNORED,
    METADATA_APPLIED
} ImageMetadata;

/* `file` must have been checked. Messages call an image that has no path by the name `caller`. */
dip_texture dip_image_decode(dip_renderer *renderer, const char *caller, const dip_image_file *file,
                             ImageMetadata metadata);

#endif
