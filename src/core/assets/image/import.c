/* The public functions that make a texture from an image file. */
#include "core/assets/image/image.h"
#include "core/base/check.h"

dip_texture dip_texture_import(dip_renderer *renderer, const dip_image_file *file)
{
    if (!CHECK_DESC(renderer, __func__, "file", file) ||
        !dip_check_range(renderer, __func__, "fit.width", file->fit.width, 0, INT32_MAX) ||
        !dip_check_range(renderer, __func__, "fit.height", file->fit.height, 0, INT32_MAX))
        return (dip_texture){0};
    if (!file->path && !file->bytes) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: path and bytes are both NULL", __func__);
        return (dip_texture){0};
    }
    return dip_image_decode(renderer, __func__, file, METADATA_APPLIED);
}

dip_texture dip_texture_load(dip_renderer *renderer, const char *path)
{
    if (!dip_check_pointer(renderer, __func__, "path", path))
        return (dip_texture){0};
    return dip_image_decode(renderer, __func__, &(dip_image_file){.path = path}, METADATA_APPLIED);
}

dip_texture dip_texture_decode(dip_renderer *renderer, const void *bytes, size_t size)
{
    if (!dip_check_pointer(renderer, __func__, "bytes", bytes))
        return (dip_texture){0};
    return dip_image_decode(renderer, __func__, &(dip_image_file){.bytes = bytes, .size = size},
                            METADATA_APPLIED);
}
