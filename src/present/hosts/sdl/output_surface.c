/* The bitmap backend's output where the video driver has a framebuffer: the window's surface is
 * painted in place, and only the rectangles that changed are sent. No GL library is involved. */
#include "core/base/error.h"
#include "present/hosts/sdl/output.h"

#include <assert.h>

static_assert(sizeof(dip_rect) == sizeof(SDL_Rect) &&
                  offsetof(dip_rect, width) == offsetof(SDL_Rect, w),
              "damage is handed to SDL as it is");

static bool find_format(uint32_t native, dip_pixel_format *format)
{
    switch (native) {
    case SDL_PIXELFORMAT_RGB888:
    case SDL_PIXELFORMAT_ARGB8888:
        *format = DIP_FORMAT_XRGB;
        return true;
    case SDL_PIXELFORMAT_BGR888:
    case SDL_PIXELFORMAT_ABGR8888:
        *format = DIP_FORMAT_RGBA;
        return true;
    case SDL_PIXELFORMAT_RGB565:
        *format = DIP_FORMAT_RGB565;
        return true;
    default:
        return false;
    }
}

/* SDL replaces the surface after a resize, perhaps with one of the same size at the same address.
 * Only the lack of a mark tells that it is new. sdl2-compat carries `userdata` over, so the mark is
 * an alpha modulation, which has no effect on what a window shows. */
enum {
    MARK = 254
};

static bool is_marked(SDL_Surface *surface)
{
    Uint8 alpha = 0;
    return surface && SDL_GetSurfaceAlphaMod(surface, &alpha) == 0 && alpha == MARK;
}

static dip_result describe_surface(Output *self, Destination *destination, dip_error *error)
{
    SDL_Surface *surface = SDL_GetWindowSurface(self->window);
    if (!surface)
        return dip_error_set(error, DIP_ERROR_BACKEND, "the window has no surface: %s",
                             SDL_GetError());
    dip_pixel_format format = DIP_FORMAT_XRGB;
    if (!find_format(surface->format->format, &format))
        return dip_error_set(error, DIP_ERROR_UNSUPPORTED,
                             "the display's pixels are %s; the bitmap backend needs 8 bits a "
                             "channel in 32, or RGB565",
                             SDL_GetPixelFormatName(surface->format->format));
    self->intact = self->intact && is_marked(surface);
    SDL_SetSurfaceAlphaMod(surface, MARK);
    *destination = (Destination){.size = {surface->w, surface->h},
                                 .pixels = surface->pixels,
                                 .pitch = (size_t)surface->pitch,
                                 .format = format,
                                 .age = self->intact ? 1 : 0};
    return DIP_OK;
}

static dip_size pixel_size(const Output *self)
{
    const SDL_Surface *surface = SDL_GetWindowSurface(self->window);
    dip_size size = {0};
    if (surface)
        size = (dip_size){surface->w, surface->h};
    else /* The paint then goes on to `acquire`, which says what is wrong. */
        SDL_GetWindowSize(self->window, &size.width, &size.height);
    return size;
}

static dip_result acquire(Output *self, Destination *destination)
{
    dip_error error;
    if (describe_surface(self, destination, &error) != DIP_OK)
        return dip_fail(self->renderer, error.code, "%s", error.message);
    return DIP_OK;
}

static dip_result commit(Output *self, const dip_rect *rects, size_t count)
{
    /* Showing a window can resize it. The next paint fills its new surface. */
    if (count == 0 || !is_marked(SDL_GetWindowSurface(self->window)))
        return DIP_OK;
    if (SDL_UpdateWindowSurfaceRects(self->window, (const SDL_Rect *)rects, (int)count) != 0)
        return dip_fail(self->renderer, DIP_ERROR_BACKEND, "cannot update the window: %s",
                        SDL_GetError());
    return DIP_OK;
}

static const OutputOps surface_ops = {pixel_size, acquire, commit, NULL};

dip_result dip_sdl_open_surface(Output *output, dip_error *error)
{
    /* Otherwise SDL loads GL to show the surface, and sends whole rows for any rectangle. It reads
     * this once, for the first surface. */
    SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_DEFAULT);
    Destination first;
    dip_result result = describe_surface(output, &first, error);
    if (result == DIP_OK)
        output->ops = &surface_ops;
    return result;
}
