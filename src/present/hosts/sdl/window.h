/* The window host paints into an SDL window through an output (output.h), and delivers its events.
 * window.c, events.c and text_input.c share this state. */
#ifndef DIP_PRESENT_HOSTS_SDL_WINDOW_H
#define DIP_PRESENT_HOSTS_SDL_WINDOW_H

#include "present/hosts/sdl/controllers.h"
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

    TextInput text_input;
    SDL_Rect text_area;    /* The caret, in points. */
    bool has_stopped_text; /* SDL's text input was on, until this window turned it off. */

    Controllers controllers;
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

/* Returns an event that says nothing. It wakes a sleep, and is the `native` of a posted event. */
const SDL_Event *dip_sdl_blank_event(void);

/* Takes over the queued events of the window that the host had before, so that no key stays down.
 */
void dip_sdl_inherit_events(WindowHost *self, uint32_t old_window);

dip_result dip_sdl_set_clipboard(Host *host, const char *text);
dip_result dip_sdl_request_clipboard(Host *host);
void dip_sdl_set_text_input(Host *host, const dip_rect *area);
/* A window applies its text input as it gains the focus, and withdraws it as it loses the focus. */
void dip_sdl_apply_text_input(WindowHost *self);
void dip_sdl_withdraw_text_input(WindowHost *self);

/* Frees what the last polled event owns. */
void dip_sdl_release_polled(WindowHost *self);

#endif
