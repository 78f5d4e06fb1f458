/* The sleep on X11, where SDL_WaitEventTimeout() can later end the process. See x_wait.c. */
#ifndef DIP_PRESENT_HOSTS_SDL_X_WAIT_H
#define DIP_PRESENT_HOSTS_SDL_X_WAIT_H

#include <SDL.h>
#include <stdbool.h>

/* Sleeps until SDL's queue has an event, for at most `seconds`. If `window` is not an X11 window,
 * or Xlib cannot be loaded, it returns false at once. */
bool dip_sdl_wait_on_x11(SDL_Window *window, double seconds);

#endif
