/* The window host paints into an SDL window through an output (output.h), and delivers its events.
 * window.c and events.c share this state. */
#ifndef DIP_PRESENT_HOSTS_SDL_WINDOW_H
#define DIP_PRESENT_HOSTS_SDL_WINDOW_H

#include "present/hosts/sdl/input.h"
#include "present/hosts/sdl/output.h"

typedef struct WindowHost {
    Host host;
    Output output;
    dip_backend backend; /* The backend that the output serves. */

    SDL_Window *callers_window; /* NULL if the library makes the windows. */
    const char *first_title;    /* Borrowed until the host has been attached. */
    SDL_Rect normal_bounds;     /* The bounds while last neither maximised nor fullscreen. */
    bool awaits_first_frame;    /* The library's window stays hidden until it has a frame. */
    bool has_been_shown;        /* Until then a hidden window is painted, to be ready. */

    dip_cursor cursor;
    SDL_Cursor *cursor_shape; /* NULL for the arrow and for a hidden cursor. */

    InputState input;
    SDL_Event polled;  /* What the last dip_poll_event() pointed to. */
    bool draining;     /* Events have been fetched from the system, and not all taken yet. */
    bool quit_follows; /* SDL has queued an SDL_QUIT for a close that was already delivered. */
} WindowHost;

/* Returns the host that paints a window, or NULL. `window` may be NULL. */
WindowHost *dip_sdl_host_of(SDL_Window *window);

/* Returns the renderer's host, if that is a window. */
WindowHost *dip_sdl_current_host(const dip_renderer *renderer);

/* Shows the cursor of whichever window the mouse is over. SDL has only one for them all. */
void dip_sdl_update_cursor(void);

bool dip_sdl_poll_event(Host *host, dip_event *event);
void dip_sdl_wait(Host *host, double seconds);
void dip_sdl_interrupt(void *host);

/* Readdresses the queued events of a window that has been replaced, so that no key stays down. */
void dip_sdl_forward_events(uint32_t from_window, uint32_t to_window);

/* Frees what the last polled event owns. */
void dip_sdl_release_polled(WindowHost *self);

#endif
