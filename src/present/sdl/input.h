/* SDL's keyboard, mouse and touch events in their portable form. */
#ifndef DIP_PRESENT_SDL_INPUT_H
#define DIP_PRESENT_SDL_INPUT_H

#include <diptych/event.h>

#include <SDL.h>

/* What some of SDL's events leave out. Asking SDL instead would give the state after the last
 * event in the queue, not at this one. */
typedef struct InputState {
    uint32_t modifiers;
    dip_point mouse; /* In points. */
} InputState;

/* The state after the last event in the queue, for where none has been kept. */
InputState dip_sdl_latest_input(void);

/* Takes a window's events in order. The result is DIP_EVENT_OTHER for what is not input, and has
 * no `position`, `inside` or `native` yet. */
dip_event dip_sdl_translate_input(InputState *state, const SDL_Event *native, dip_size points);

#endif
