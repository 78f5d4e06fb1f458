/* The public functions that decode an image file, and that give it to a texture. */
#include "core/assets/image/image.h"
#include "core/components/texture_replace.h"

struct dip_decoded_image {
    Texels texels;
    /* What decoding warned of, for the log of a renderer that takes the image; or an empty text. */
    dip_error warning;
};

static bool check_file(dip_renderer *renderer, const char *caller, const dip_image_file *file)
{
    if (!CHECK_DESC(renderer, caller, "file", file) ||
        !dip_check_range(renderer, caller, "max_size.width", file->max_size.width, 0, INT32_MAX) ||
        !dip_check_range(renderer, caller, "max_size.height", file->max_size.height, 0, INT32_MAX))
        return false;
    bool has_file = file->path || file->bytes;
    bool has_options =
        file->premultiplied || file->is_data || file->max_size.width || file->max_size.height;
    if (file->decoded && (has_file || has_options))
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: with `decoded`, give no file and no options; dip_image_decode() takes those",
                 caller);
    else if (!file->decoded && !has_file)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: path and bytes are both NULL", caller);
    else
        return true;
    return false;
}

/* Returns the file's texels, with a reference for the caller. */
static Texels get_texels(dip_renderer *renderer, const char *caller, const dip_image_file *file,
                         ImageMetadata metadata)
{
    const dip_decoded_image *decoded = file->decoded;
    if (!decoded)
        return dip_image_read(renderer, caller, file, metadata, NULL);
    if (decoded->warning.message[0])
        dip_log(renderer, DIP_LOG_WARNING, "%s", decoded->warning.message);
    dip_pixmap_retain(decoded->texels.pixmap);
    return decoded->texels;
}

dip_texture dip_image_load(dip_renderer *renderer, const char *caller, const dip_image_file *file,
                           ImageMetadata metadata)
{
    if (!dip_check_editable(renderer, caller))
        return (dip_texture){0};
    return dip_texture_add(renderer, get_texels(renderer, caller, file, metadata));
}

dip_texture dip_texture_import(dip_renderer *renderer, const dip_image_file *file)
{
    if (!check_file(renderer, __func__, file))
        return (dip_texture){0};
    return dip_image_load(renderer, __func__, file, METADATA_APPLIED);
}

dip_texture dip_texture_load(dip_renderer *renderer, const char *path)
{
    if (!dip_check_pointer(renderer, __func__, "path", path))
        return (dip_texture){0};
    return dip_image_load(renderer, __func__, &(dip_image_file){.path = path}, METADATA_APPLIED);
}

dip_texture dip_texture_decode(dip_renderer *renderer, const void *bytes, size_t size)
{
    if (!dip_check_pointer(renderer, __func__, "bytes", bytes))
        return (dip_texture){0};
    return dip_image_load(renderer, __func__, &(dip_image_file){.bytes = bytes, .size = size},
                          METADATA_APPLIED);
}

dip_result dip_texture_reload(dip_renderer *renderer, dip_texture texture,
                              const dip_image_file *file)
{
    Texture *found = dip_check_open(renderer, __func__)
                         ? dip_texture_edit_pixels(renderer, __func__, texture)
                         : NULL;
    if (!found || !check_file(renderer, __func__, file))
        return dip_failure(renderer);
    Texels texels = get_texels(renderer, __func__, file, METADATA_APPLIED);
    bool is_replaced =
        texels.pixmap && dip_texture_replace_texels(renderer, __func__, found, texels);
    dip_pixmap_release(renderer, texels.pixmap);
    return is_replaced ? DIP_OK : dip_failure(renderer);
}

static void keep_warning(dip_log_level level, const char *message, void *user)
{
    if (level == DIP_LOG_WARNING)
        dip_error_set(user, DIP_OK, "%s", message);
}

static dip_decoded_image *decode_apart(dip_renderer *apart, const char *caller,
                                       const dip_image_file *file)
{
    if (!check_file(apart, caller, file))
        return NULL;
    if (file->decoded) {
        dip_fail(apart, DIP_ERROR_ARGUMENT, "%s: `decoded` is set; give path or bytes", caller);
        return NULL;
    }
    dip_decoded_image *image = dip_allocate(apart, 1, sizeof *image);
    if (!image)
        return NULL;
    apart->logger.user = &image->warning;
    image->texels = dip_image_read(apart, caller, file, METADATA_APPLIED, NULL);
    if (!image->texels.pixmap) {
        dip_free(apart, image);
        return NULL;
    }
    image->texels.pixmap->has_own_allocator = true;
    image->texels.pixmap->allocator = apart->allocator;
    return image;
}

dip_decoded_image *dip_image_decode(const dip_image_file *file, const dip_allocator *allocator,
                                    dip_error *error)
{
    /* The decoders reach memory and report errors through a renderer, so they get an empty one. */
    dip_renderer apart = {.allocator = allocator ? *allocator : (dip_allocator){0},
                          .logger.write = keep_warning};
    dip_decoded_image *image = decode_apart(&apart, __func__, file);
    if (!image && error)
        *error = apart.error;
    return image;
}

void dip_image_free(dip_decoded_image *image)
{
    if (!image)
        return;
    const dip_renderer apart = {.allocator = image->texels.pixmap->allocator};
    dip_pixmap_release(&apart, image->texels.pixmap);
    dip_free(&apart, image);
}
