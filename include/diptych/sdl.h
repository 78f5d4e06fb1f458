/** @file
 * Working with SDL2 directly: the caller's own window and event loop, and the SDL objects behind
 * the library's. This header includes no SDL header.
 */
#ifndef DIPTYCH_SDL_H
#define DIPTYCH_SDL_H

#include "event.h"

DIP_BEGIN_DECLS

struct SDL_Window;
union SDL_Event;

/** Paints into a window that the caller made. The gpu backend needs it to have SDL_WINDOW_OPENGL;
 * the library makes the context and swaps.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE, UNSUPPORTED, BACKEND.
 * @ownership Keeps `window` until the next host or dip_close_host().
 * @thread The main one, which is then the renderer's. */
DIP_API dip_result dip_sdl_use_window(dip_renderer *renderer, struct SDL_Window *window);

/** Shows the renderer an event from the caller's own loop. Pass every event: the renderer has to
 * know when the window was uncovered. Returns whether the event is this window's and has a portable
 * form, which is written to `event` unless that is NULL. For an event of its own making, such as
 * the clipboard's answer, the library puts a blank window event in SDL's queue to be passed here.
 *
 * With dip_gl_use_context() or dip_use_pixels() it translates input and SDL_QUIT, and leaves window
 * events to the caller.
 * @fails ARGUMENT. @ownership `event` points to `native`. @thread The main one. */
DIP_API bool dip_sdl_handle_event(dip_renderer *renderer, const union SDL_Event *native,
                                  dip_event *event);

/** Returns the window being painted, or NULL. A window that the library opened may be replaced when
 * the backend changes.
 * @fails Nothing. @ownership Lent until the host or the backend changes. @thread The renderer's. */
DIP_API struct SDL_Window *dip_sdl_window(const dip_renderer *renderer);

/** Returns the SDL event behind a portable event, or NULL. For a window's gamepad and clipboard
 * events, which the library makes, it is a window event that says nothing.
 * @fails Nothing. @ownership Lent for as long as the event's `native`. @thread Any. */
DIP_API const union SDL_Event *dip_sdl_event(const dip_event *event);

DIP_END_DECLS
#endif
