/* Stands in for image files in a build without them. */
#include "core/assets/image/image.h"
#include "core/assets/image/png_encode.h"
#include "core/base/error.h"

static dip_result refuse(dip_renderer *renderer)
{
    return dip_fail(renderer, DIP_ERROR_UNSUPPORTED,
                    "this build reads and writes no images: it was made with DIPTYCH_IMAGES=OFF");
}

Texels dip_image_read(dip_renderer *renderer, const char *caller, const dip_image_file *file,
                      ImageMetadata metadata, PixelBudget *budget)
{
    (void)caller;
    (void)file;
    (void)metadata;
    (void)budget;
    refuse(renderer);
    return (Texels){0};
}

void *dip_png_encode(dip_renderer *renderer, const char *name, dip_size size, const void *pixels,
                     size_t *length)
{
    (void)name;
    (void)size;
    (void)pixels;
    *length = 0;
    refuse(renderer);
    return NULL;
}

dip_result dip_save_png(dip_renderer *renderer, const char *path, dip_size size, const void *pixels)
{
    (void)path;
    (void)size;
    (void)pixels;
    return refuse(renderer);
}
