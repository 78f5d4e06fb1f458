/* A guard against SDL's crash on a Wayland compositor that has no input devices. */
#ifndef DIP_PRESENT_HOSTS_SDL_WAYLAND_SEAT_H
#define DIP_PRESENT_HOSTS_SDL_WAYLAND_SEAT_H

#include <stdbool.h>

/* Whether a compositor is listening that has no seat, and this SDL needs one. */
bool dip_sdl_wayland_would_crash(void);

#endif
