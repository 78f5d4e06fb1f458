/* Makes textures from image files, for the public functions and for the files that name images. */
#ifndef DIP_CORE_ASSETS_IMAGE_IMAGE_H
#define DIP_CORE_ASSETS_IMAGE_IMAGE_H

#include "core/resource/texels.h"

/* What becomes of a file's EXIF orientation and its colour profile. */
typedef enum ImageMetadata {
    METADATA_IGNORED,
    METADATA_APPLIED
} ImageMetadata;

/* A limit that the images in one file share. Each counts at its stored size, before it is decoded.
 */
typedef struct PixelBudget {
    int64_t used, limit;
} PixelBudget;

/* Reads and decodes a file, which must have been checked. Messages call an image that has no path
 * by the name `caller`. Of the renderer it uses only the allocator, the file reader and the log.
 * `budget` may be NULL. */
Texels dip_image_read(dip_renderer *renderer, const char *caller, const dip_image_file *file,
                      ImageMetadata metadata, PixelBudget *budget);

/* Makes a texture with dip_image_read(). */
dip_texture dip_image_load(dip_renderer *renderer, const char *caller, const dip_image_file *file,
                           ImageMetadata metadata);

#endif
