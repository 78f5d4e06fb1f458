/* Ignores X errors for a while. Xlib is loaded at run time, so that building needs none of it. */
#include "present/hosts/sdl/x_errors.h"

#include "present/hosts/sdl/video.h"

static int ignore(void *display, void *error)
{
    (void)display, (void)error;
    return 0;
}

XErrorTrap dip_sdl_trap_x_errors(void)
{
    XErrorTrap trap = {0};
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0)
        return trap;
    void *library = SDL_LoadObject("libX11.so.6");
    if (!library)
        return trap;
    if (!dip_sdl_find_symbol(library, "XSetErrorHandler", &trap.set_handler)) {
        SDL_UnloadObject(library);
        return trap;
    }
    trap.library = library;
    trap.previous = trap.set_handler(ignore);
    return trap;
}

void dip_sdl_untrap_x_errors(const XErrorTrap *trap)
{
    if (!trap->library)
        return;
    trap->set_handler(trap->previous);
    SDL_UnloadObject(trap->library);
}
