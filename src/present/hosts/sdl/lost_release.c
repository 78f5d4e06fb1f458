/* Makes up the button releases that SDL loses, and filters out the ones that then come twice. */
#include "present/hosts/sdl/lost_release.h"

#include "core/base/memory.h"
#include "present/hosts/sdl/video.h"

#if defined(SDL_VIDEO_DRIVER_X11) && __has_include(<X11/Xlib.h>)
#define HAS_X11_HEADERS
#include <SDL_syswm.h>
#endif

/* Returns the buttons that have a release waiting in SDL's queue. A later press of one is a new
 * press. */
static uint32_t queued_releases(void)
{
    SDL_Event events[64];
    int count = SDL_PeepEvents(events, (int)COUNT_OF(events), SDL_PEEKEVENT, SDL_MOUSEBUTTONUP,
                               SDL_MOUSEBUTTONUP);
    uint32_t buttons = 0;
    for (int i = 0; i < count; i++)
        buttons |= button_bit(&events[i].button);
    return buttons;
}

static void queue_button(const InputState *state, SDL_Window *window, int button, bool down)
{
    SDL_PushEvent(&(SDL_Event){.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .windowID = SDL_GetWindowID(window),
                                          .button = (Uint8)button,
                                          .state = down ? SDL_PRESSED : SDL_RELEASED,
                                          .clicks = 1,
                                          .x = (Sint32)state->mouse.x,
                                          .y = (Sint32)state->mouse.y}});
}

#ifdef HAS_X11_HEADERS
/* SDL has no call for this, so the releases go at the head of Xlib's queue, where SDL reads them
 * next. They do not reach the server. Xlib is loaded at run time, as it is by SDL. */
static void put_back_releases(SDL_Window *window, uint32_t buttons)
{
    static const unsigned x_buttons[] = {1, 2, 3, 8, 9}; /* X's buttons 4 to 7 are the wheels. */
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (!buttons || !SDL_GetWindowWMInfo(window, &info) || info.subsystem != SDL_SYSWM_X11)
        return;
    void *library = SDL_LoadObject("libX11.so.6");
    int (*put_back)(Display *, XEvent *) = NULL;
    if (library && dip_sdl_find_symbol(library, "XPutBackEvent", &put_back)) {
        XEvent release = {.xbutton = {.type = ButtonRelease,
                                      .display = info.info.x11.display,
                                      .window = info.info.x11.window}};
        for (size_t i = 0; i < COUNT_OF(x_buttons); i++) {
            release.xbutton.button = x_buttons[i];
            if (buttons >> i & 1)
                put_back(info.info.x11.display, &release);
        }
    }
    SDL_UnloadObject(library);
}
#else
static void put_back_releases(SDL_Window *window, uint32_t buttons)
{
    (void)window, (void)buttons;
}
#endif

void dip_sdl_reset_buttons(SDL_Window *window)
{
    /* A press that is still in the queue came after the focus was lost. */
    if (window && !SDL_HasEvent(SDL_MOUSEBUTTONDOWN))
        put_back_releases(window, SDL_GetMouseState(NULL, NULL) & ~queued_releases());
}

void dip_sdl_release_held_buttons(InputState *state, SDL_Window *window)
{
    uint32_t buttons = state->held & ~queued_releases();
    put_back_releases(window, buttons);
    for (int button = SDL_BUTTON_LEFT; button <= SDL_BUTTON_X2; button++) {
        if (buttons >> (button - SDL_BUTTON_LEFT) & 1)
            queue_button(state, window, button, false);
    }
    state->released_early |= buttons;
}

/* On Wayland nothing can correct SDL. A release that comes after the focus has returned therefore
 * ends a click whose press SDL dropped. On Windows SDL corrects itself, and on macOS a release goes
 * to the window that had the press. */
static bool ends_a_dropped_press(SDL_Window *window)
{
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), "wayland") == 0 &&
           SDL_GetKeyboardFocus() == window;
}

bool dip_sdl_track_buttons(InputState *state, const SDL_Event *native, SDL_Window *window)
{
    if (native->type != SDL_MOUSEBUTTONDOWN && native->type != SDL_MOUSEBUTTONUP)
        return true;
    uint32_t button = button_bit(&native->button);
    if (native->type == SDL_MOUSEBUTTONDOWN) {
        state->held |= button;
        state->released_early &= ~button;
        return true;
    }
    if (state->held & button || !(state->released_early & button)) {
        state->held &= ~button;
        return true;
    }
    state->released_early &= ~button;
    if (ends_a_dropped_press(window)) {
        state->mouse = (dip_point){native->button.x, native->button.y};
        queue_button(state, window, native->button.button, true);
        queue_button(state, window, native->button.button, false);
    }
    return false;
}
