/* Stands in for image files in a build without stb. */
#include "core/assets/png_encode.h"
#include "core/base/error.h"

#include <diptych/texture.h>

static dip_result refuse(dip_renderer *renderer)
{
    return dip_fail(renderer, DIP_ERROR_UNSUPPORTED,
                    "this build reads and writes no images: it was made with DIPTYCH_IMAGES=OFF");
}

dip_texture dip_texture_load(dip_renderer *renderer, const char *path)
{
    (void)path;
    refuse(renderer);
    return (dip_texture){0};
}

dip_texture dip_texture_decode(dip_renderer *renderer, const void *bytes, size_t size)
{
    (void)bytes;
    (void)size;
    refuse(renderer);
    return (dip_texture){0};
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
