/* What SDL2's drivers share. */
#ifndef DIP_BENCH_DRIVERS_SDL_H
#define DIP_BENCH_DRIVERS_SDL_H

#include "peers.h"

#include <SDL.h>

/* Ends the run with SDL's message, unless a call `succeeded`. */
void sdl_require(bool succeeded);

/* The surface shares the picture's memory. */
SDL_Surface *sdl_wrap_screen(const Picture *screen);

/* Copies art with straight alpha, as SDL2 has no normal blend in software for premultiplied colour.
 * Opaque art gets the screen's own format, which SDL then neither blends nor converts. */
SDL_Surface *sdl_copy_art(const Picture *art, dip_rect part, bool opaque);

static inline SDL_Rect to_sdl_rect(dip_rect rect)
{
    return (SDL_Rect){rect.x, rect.y, rect.width, rect.height};
}

#endif
