/* From an image file to texels: reads the file, and decodes it. */
#include "core/assets/image/decoding.h"
#include "core/assets/io/file.h"

static dip_result decode(CodecCall *call, void *user)
{
    Decoding *decoding = user;
    decoding->call = call;
    if (decoding->file.size > DIP_MAX_IMAGE_BYTES)
        dip_codec_abandon(call, DIP_ERROR_LIMIT, "the file has %zu bytes; the limit is %d",
                          decoding->file.size, DIP_MAX_IMAGE_BYTES);
    dip_decode_by_format(decoding);
    return DIP_OK;
}

Texels dip_image_read(dip_renderer *renderer, const char *caller, const dip_image_file *file,
                      ImageMetadata metadata, PixelBudget *budget)
{
    Contents contents = {file->bytes, file->size};
    if (!file->bytes && !dip_file_open(renderer, file->path, DIP_MAX_IMAGE_BYTES, &contents))
        return (Texels){0};
    Decoding decoding = {.renderer = renderer,
                         .options = *file,
                         .metadata = metadata,
                         .budget = budget,
                         .file = {contents.bytes, contents.size}};
    dip_result result =
        dip_codec_call(renderer, file->path ? file->path : caller, decode, &decoding);
    if (!file->bytes)
        dip_file_close(renderer, contents);
    if (result == DIP_OK)
        return dip_texels_count(renderer->simd, decoding.pixmap);
    dip_pixmap_release(renderer, decoding.pixmap);
    return (Texels){0};
}
