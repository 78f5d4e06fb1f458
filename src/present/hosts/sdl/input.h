/* Translates SDL's keyboard, mouse and touch events into their portable form. */
#ifndef DIP_PRESENT_HOSTS_SDL_INPUT_H
#define DIP_PRESENT_HOSTS_SDL_INPUT_H

#include <diptych/event.h>

#include <SDL.h>

/* What some of SDL's events leave out. Asking SDL instead would give the state after the last
 * event in the queue, not at this one. */
typedef struct InputState {
    uint32_t modifiers;
    dip_point mouse; /* The mouse's position in points. */
    /* Masks of dip_button: those that the program has been told are down, and those that were
     * released when the focus was lost and that SDL has yet to release itself. */
    uint32_t held, released_early;
} InputState;

/* Returns the event's dip_button, or zero for a finger or a button that has no name. */
static inline uint32_t button_bit(const SDL_MouseButtonEvent *native)
{
    bool is_named = native->button >= SDL_BUTTON_LEFT && native->button <= SDL_BUTTON_X2;
    return is_named && native->which != SDL_TOUCH_MOUSEID ? 1U << (native->button - SDL_BUTTON_LEFT)
                                                          : 0;
}

/* SDL 2.0.22 added the event for a composition that is longer than 31 bytes. */
#define HAS_LONG_COMPOSITIONS SDL_VERSION_ATLEAST(2, 0, 22)

/* Returns the state after the last event in the queue, for a caller that has kept none. */
InputState dip_sdl_latest_input(void);

/* Takes a window's events in order. The result is DIP_EVENT_OTHER for what is not input, and has
 * no `position`, `inside` or `native` yet. Its `string` points into `native`. */
dip_event dip_sdl_translate_input(InputState *state, const SDL_Event *native, dip_size points);

#endif
