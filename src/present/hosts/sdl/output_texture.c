/* The bitmap backend's output where the video driver has no framebuffer, as on Wayland and macOS:
 * the rectangles that changed are copied into a texture that covers the window.
 *
 * SDL would imitate a window surface in the same way, but SDL 2.26 sizes that in points and
 * stretches it over a HiDPI window, and it uploads whole rows. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "present/hosts/sdl/output.h"

enum {
    BYTES_PER_PIXEL = 4
};

static dip_size pixel_size(const Output *self)
{
    dip_size size = {0};
    SDL_GetRendererOutputSize(self->stream.blitter, &size.width, &size.height);
    return size;
}

static size_t pitch_of(const Output *self)
{
    return (size_t)self->stream.size.width * BYTES_PER_PIXEL;
}

static void release_texture(Output *self)
{
    if (self->stream.texture)
        SDL_DestroyTexture(self->stream.texture);
    dip_free(self->renderer, self->stream.pixels);
}

static dip_result resize(Output *self, dip_size size)
{
    uint8_t *pixels =
        dip_allocate(self->renderer, (size_t)size.width * (size_t)size.height, BYTES_PER_PIXEL);
    if (!pixels)
        return dip_failure(self->renderer);
    SDL_Texture *texture = SDL_CreateTexture(self->stream.blitter, SDL_PIXELFORMAT_RGB888,
                                             SDL_TEXTUREACCESS_STATIC, size.width, size.height);
    if (!texture) {
        dip_free(self->renderer, pixels);
        return dip_fail(self->renderer, DIP_ERROR_BACKEND,
                        "cannot make a %dx%d texture for the window: %s", size.width, size.height,
                        SDL_GetError());
    }
    release_texture(self);
    self->stream.texture = texture;
    self->stream.pixels = pixels;
    self->stream.size = size;
    self->stream.resized = true;
    self->intact = false;
    return DIP_OK;
}

static dip_result acquire(Output *self, Destination *destination)
{
    dip_size size = pixel_size(self);
    dip_result result = size_equal(size, self->stream.size) ? DIP_OK : resize(self, size);
    if (result != DIP_OK)
        return result;
    *destination = (Destination){.size = size,
                                 .pixels = self->stream.pixels,
                                 .pitch = pitch_of(self),
                                 .format = DIP_FORMAT_XRGB,
                                 .age = self->intact ? 1 : 0};
    return DIP_OK;
}

static bool upload(const Output *self, dip_rect rect)
{
    size_t pitch = pitch_of(self);
    const uint8_t *corner =
        self->stream.pixels + (size_t)rect.y * pitch + (size_t)rect.x * BYTES_PER_PIXEL;
    SDL_Rect area = {rect.x, rect.y, rect.width, rect.height};
    return SDL_UpdateTexture(self->stream.texture, &area, corner, (int)pitch) == 0;
}

static bool show(const Output *self)
{
    if (SDL_RenderCopy(self->stream.blitter, self->stream.texture, NULL, NULL) != 0)
        return false;
    SDL_RenderPresent(self->stream.blitter);
    return true;
}

static dip_result commit(Output *self, const dip_rect *rects, size_t count)
{
    if (count == 0)
        return DIP_OK;
    bool sent = true;
    for (size_t index = 0; index < count && sent; index++)
        sent = upload(self, rects[index]);
    if (output_follow_vsync(self))
        SDL_RenderSetVSync(self->stream.blitter, self->swap_interval);
    /* Mesa's software driver takes up a window's new size only after a swap, so it spoils the first
     * picture, which in a still scene would stay. */
    if (self->stream.resized)
        sent = sent && show(self);
    if (!sent || !show(self))
        return dip_fail(self->renderer, DIP_ERROR_BACKEND, "cannot update the window: %s",
                        SDL_GetError());
    self->stream.resized = false;
    return DIP_OK;
}

static void close_output(Output *self)
{
    release_texture(self);
    SDL_DestroyRenderer(self->stream.blitter);
}

static const OutputOps texture_ops = {pixel_size, acquire, commit, close_output};

dip_result dip_sdl_open_texture(Output *output, dip_error *error)
{
    output->stream.blitter = SDL_CreateRenderer(output->window, -1, 0);
    if (!output->stream.blitter) {
        /* sdl2-compat loses the cause. If that is a missing GL library, this finds it again. */
        if (SDL_GL_LoadLibrary(NULL) == 0)
            SDL_GL_UnloadLibrary();
        return dip_error_set(error, DIP_ERROR_BACKEND,
                             "SDL's %s driver has no way to show pixels: %s",
                             SDL_GetCurrentVideoDriver(), SDL_GetError());
    }
    output->ops = &texture_ops;
    output->swap_interval = -1;
    return DIP_OK;
}
