/* Releases the mouse buttons that are held as a window loses the focus.
 *
 * SDL releases held keys then, but not buttons. It gives up the pointer, so a release outside the
 * window never reaches it, and it drops the next press because it takes the button to be down. */
#ifndef DIP_PRESENT_HOSTS_SDL_LOST_RELEASE_H
#define DIP_PRESENT_HOSTS_SDL_LOST_RELEASE_H

#include "present/hosts/sdl/input.h"

/* Queues a release for each button that the program holds. */
void dip_sdl_release_held_buttons(InputState *state, SDL_Window *window);

/* Releases the buttons of a window whose events are not tracked. It works on X11 only. */
void dip_sdl_reset_buttons(SDL_Window *window);

/* Takes a window's events in order. Returns false for SDL's own release of a button that the
 * program has been told is up. */
bool dip_sdl_track_buttons(InputState *state, const SDL_Event *native, SDL_Window *window);

#endif
