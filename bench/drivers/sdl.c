/* Makes SDL2's surfaces from pictures. */
#include "drivers/sdl.h"

#include "support.h"

void sdl_require(bool succeeded)
{
    if (!succeeded)
        give_up("SDL2", SDL_GetError());
}

SDL_Surface *sdl_wrap_screen(const Picture *screen)
{
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(screen->pixels, screen->size.width, screen->size.height,
                                           32, picture_pitch(screen), SDL_PIXELFORMAT_XRGB8888);
    sdl_require(surface != NULL);
    return surface;
}

static uint32_t to_straight_alpha(uint32_t pixel)
{
    uint32_t alpha = channel_of(pixel, 3);
    if (alpha == 0)
        return 0;
    uint32_t straight = alpha << 24;
    for (int channel = 0; channel < 3; channel++)
        straight |= (channel_of(pixel, channel) * 255U + alpha / 2) / alpha << 8 * channel;
    return straight;
}

SDL_Surface *sdl_copy_art(const Picture *art, dip_rect part, bool opaque)
{
    uint32_t format = opaque ? SDL_PIXELFORMAT_XRGB8888 : SDL_PIXELFORMAT_ARGB8888;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, part.width, part.height, 32, format);
    sdl_require(surface != NULL);
    Picture copy = {{surface->pitch / 4, part.height}, surface->pixels};
    for (int32_t y = 0; y < part.height; y++) {
        for (int32_t x = 0; x < part.width; x++) {
            uint32_t texel = *picture_at(art, part.x + x, part.y + y);
            *picture_at(&copy, x, y) = to_straight_alpha(texel);
        }
    }
    return surface;
}
