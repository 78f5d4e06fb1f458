/* A window's gamepads, which SDL calls game controllers. Their events name no window, so each
 * window's host reads them all, and hears them while it has the keyboard's focus. */
#ifndef DIP_PRESENT_HOSTS_SDL_CONTROLLERS_H
#define DIP_PRESENT_HOSTS_SDL_CONTROLLERS_H

#include "present/hosts/gamepads.h"

#include <SDL.h>

typedef struct Controllers {
    Gamepads gamepads;
    SDL_GameController *handles[DIP_MAX_GAMEPADS]; /* By slot. */
    int joystick_count; /* How many joysticks were last searched for gamepads, or -1 to search. */
    bool is_started;    /* It holds a reference to SDL's subsystem. */
} Controllers;

/* A failure is logged, and leaves the window without gamepads. */
void dip_sdl_open_controllers(Controllers *self, dip_renderer *renderer);
void dip_sdl_close_controllers(Controllers *self);

/* Posts events for the gamepads that have come or gone, and for what has changed on the others. */
void dip_sdl_read_controllers(Controllers *self, SDL_Window *window);

/* Takes SDL's events in order. They have the presses that begin and end between two readings. */
void dip_sdl_track_controllers(Controllers *self, const SDL_Event *native, SDL_Window *window);

#endif
