/* Reads pixels back, and saves screenshots. */
#include "present/readback.h"

#include "core/assets/image/png_encode.h"
#include "core/assets/io/file.h"
#include "core/base/check.h"
#include "present/presenter.h"

#include <diptych/texture.h>

#include <string.h>

/* Returns the size of what `flags` asks for; empty, after reporting it, if there is nothing to
 * read. */
static dip_size readable_size(dip_renderer *renderer, const char *caller, uint32_t flags)
{
    const Presenter *presenter = renderer->presenter;
    if (!dip_check_phase(renderer, caller, PHASE_OPEN))
        return (dip_size){0};
    if (dip_backend_bind(renderer)) {
        const Fitting *fitting = &presenter->transform.presentation.fitting;
        if (flags & DIP_READ_BACKBUFFER && presenter->running.has_picture)
            return renderer->scene->surface.pixels;
        if (!(flags & DIP_READ_BACKBUFFER) && presenter->running.has_presented &&
            (presenter->running.has_picture || rect_is_empty(fitting->image)))
            return fitting->destination;
    }
    dip_fail(renderer, DIP_ERROR_STATE, "%s: nothing has been painted yet", caller);
    return (dip_size){0};
}

static size_t byte_count(dip_size size)
{
    return (size_t)size.width * (size_t)size.height * sizeof(Pixel);
}

static dip_result read_back(dip_renderer *renderer, uint32_t flags, uint8_t *bytes, size_t count)
{
    Backbuffer *backbuffer = renderer->presenter->backbuffer;
    const Presentation *presentation = &renderer->presenter->transform.presentation;
    dip_result result =
        backbuffer->ops->read(backbuffer, flags & DIP_READ_BACKBUFFER ? NULL : presentation, bytes);
    if (result != DIP_OK || flags & DIP_READ_PREMULTIPLIED)
        return result;
    for (uint8_t *at = bytes; at < bytes + count; at += sizeof(Pixel)) {
        if (at[3] < 255) {
            dip_color color = pixel_to_color(pixel_pack(at[0], at[1], at[2], at[3]));
            memcpy(at, &color, sizeof color);
        }
    }
    return DIP_OK;
}

dip_result dip_read_pixels(dip_renderer *renderer, uint32_t flags, void *pixels, size_t capacity)
{
    if (!dip_check_pointer(renderer, __func__, "pixels", pixels) ||
        !dip_check_enum(renderer, __func__, "flags", flags,
                        DIP_READ_BACKBUFFER | DIP_READ_PREMULTIPLIED))
        return dip_failure(renderer);
    dip_size size = readable_size(renderer, __func__, flags);
    if (size_is_empty(size))
        return dip_failure(renderer);
    if (capacity < byte_count(size))
        return dip_fail(renderer, DIP_ERROR_ARGUMENT,
                        "%s: %dx%d pixels need %zu bytes, but the capacity is %zu", __func__,
                        size.width, size.height, byte_count(size), capacity);
    return read_back(renderer, flags, pixels, byte_count(size));
}

/* Returns the destination as a PNG file in memory, or NULL on failure. Release it with
 * dip_free(). */
static void *encode_destination(dip_renderer *renderer, const char *name, size_t *length)
{
    dip_size size = readable_size(renderer, "dip_save_screenshot", 0);
    uint8_t *pixels = size_is_empty(size) ? NULL : dip_allocate(renderer, byte_count(size), 1);
    if (!pixels)
        return NULL;
    void *png = read_back(renderer, 0, pixels, byte_count(size)) == DIP_OK
                    ? dip_png_encode(renderer, name, size, pixels, length)
                    : NULL;
    dip_free(renderer, pixels);
    return png;
}

dip_result dip_save_screenshot(dip_renderer *renderer, const char *path)
{
    if (!dip_check_pointer(renderer, __func__, "path", path))
        return dip_failure(renderer);
    size_t length = 0;
    void *png = encode_destination(renderer, path, &length);
    if (!png)
        return dip_failure(renderer);
    dip_result result = dip_file_write(renderer, path, png, length);
    dip_free(renderer, png);
    return result;
}

dip_result dip_save_new_screenshot(dip_renderer *renderer, const char *stem,
                                   char path[PATH_CAPACITY])
{
    size_t length = 0;
    void *png = encode_destination(renderer, stem, &length);
    if (!png)
        return dip_failure(renderer);
    dip_result result = dip_file_write_new(renderer, stem, "png", (Contents){png, length}, path);
    dip_free(renderer, png);
    return result;
}
