/* Takes a window's events from SDL's one queue, and acts on those that affect painting. */
#include "core/base/check.h"
#include "present/hosts/sdl/lost_release.h"
#include "present/hosts/sdl/window.h"
#include "present/hosts/sdl/x_wait.h"
#include "present/presenter.h"

#include <diptych/sdl.h>

/* Returns the field in which an event names its window, or NULL if its kind has none. */
static uint32_t *window_field(SDL_Event *event)
{
    switch (event->type) {
    case SDL_WINDOWEVENT:
        return &event->window.windowID;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return &event->key.windowID;
    case SDL_TEXTEDITING:
        return &event->edit.windowID;
#if HAS_LONG_COMPOSITIONS
    case SDL_TEXTEDITING_EXT:
        return &event->editExt.windowID;
#endif
    case SDL_TEXTINPUT:
        return &event->text.windowID;
    case SDL_MOUSEMOTION:
        return &event->motion.windowID;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return &event->button.windowID;
    case SDL_MOUSEWHEEL:
        return &event->wheel.windowID;
    case SDL_FINGERDOWN:
    case SDL_FINGERUP:
    case SDL_FINGERMOTION:
        return &event->tfinger.windowID;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPBEGIN:
    case SDL_DROPCOMPLETE:
        return &event->drop.windowID;
    default:
        return NULL;
    }
}

/* Returns zero for an event of the whole process. */
static uint32_t window_id_of(SDL_Event event)
{
    const uint32_t *field = window_field(&event);
    return field ? *field : 0;
}

static dip_event handle_window_event(WindowHost *self, const SDL_WindowEvent *native)
{
    switch (native->event) {
    case SDL_WINDOWEVENT_SHOWN:
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_RESTORED:
        self->output.intact = false;
        break;
    case SDL_WINDOWEVENT_ENTER:
    case SDL_WINDOWEVENT_LEAVE:
        if (self->cursor != DIP_CURSOR_ARROW)
            dip_sdl_update_cursor();
        if (native->event == SDL_WINDOWEVENT_LEAVE)
            return (dip_event){.type = DIP_EVENT_POINTER_LEAVE};
        break;
    case SDL_WINDOWEVENT_SIZE_CHANGED:
        return (dip_event){.type = DIP_EVENT_RESIZE,
                           .size = self->output.ops->pixel_size(&self->output)};
    case SDL_WINDOWEVENT_FOCUS_GAINED:
        dip_sdl_apply_text_input(self);
        return (dip_event){.type = DIP_EVENT_FOCUS, .focused = true};
    case SDL_WINDOWEVENT_FOCUS_LOST:
        dip_sdl_withdraw_text_input(self);
        dip_sdl_release_held_buttons(&self->input, self->output.window);
        return (dip_event){.type = DIP_EVENT_FOCUS};
    case SDL_WINDOWEVENT_CLOSE:
        self->quit_follows = SDL_HasEvent(SDL_QUIT);
        return (dip_event){.type = DIP_EVENT_QUIT};
    default:
        break;
    }
    return (dip_event){0};
}

static dip_event handle_quit(WindowHost *self)
{
    bool repeats_close = self->quit_follows;
    self->quit_follows = false;
    return (dip_event){.type = repeats_close ? DIP_EVENT_OTHER : DIP_EVENT_QUIT};
}

/* Input that names no window counts as this one's: a console has no focus to give. */
static dip_event handle(WindowHost *self, const SDL_Event *native)
{
    uint32_t window = window_id_of(*native);
    dip_size points = {0};
    SDL_GetWindowSize(self->output.window, &points.width, &points.height);
    dip_event event = {0};
    bool is_ours = window == 0 || window == SDL_GetWindowID(self->output.window);
    if (native->type == SDL_QUIT)
        event = handle_quit(self);
    else if (is_ours && dip_sdl_track_buttons(&self->input, native, self->output.window))
        event = native->type == SDL_WINDOWEVENT
                    ? handle_window_event(self, &native->window)
                    : dip_sdl_translate_input(&self->input, native, points);
    dip_sdl_track_controllers(&self->controllers, native, self->output.window);
    event.native = native;
    return event;
}

typedef struct EventSearch {
    WindowHost *host;
    bool found;
} EventSearch;

/* Returns the host that an event is for, or NULL if any may take it. */
static const WindowHost *owner_of(const SDL_Event *event)
{
    bool is_gamepads = event->type == SDL_CONTROLLERAXISMOTION ||
                       event->type == SDL_CONTROLLERBUTTONDOWN ||
                       event->type == SDL_CONTROLLERBUTTONUP;
    return dip_sdl_host_of(is_gamepads ? SDL_GetKeyboardFocus()
                                       : SDL_GetWindowFromID(window_id_of(*event)));
}

/* An event filter that cuts out the first event which is not another renderer's. */
static int take_first(void *user, SDL_Event *event)
{
    EventSearch *search = user;
    if (search->found)
        return 1;
    const WindowHost *owner = owner_of(event);
    if (event->type == SDL_POLLSENTINEL || (owner && owner != search->host))
        return 1;
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_NONE)
        return 0; /* dip_sdl_interrupt() sent it. */
    search->host->polled = *event;
    search->found = true;
    return 0;
}

static bool is_drop(const SDL_Event *event)
{
    return event->type >= SDL_DROPFILE && event->type <= SDL_DROPCOMPLETE;
}

/* Frees what an event that has been taken from the queue owns. */
static void release_event(SDL_Event *event)
{
    if (event->type == SDL_DROPFILE || event->type == SDL_DROPTEXT)
        SDL_free(event->drop.file);
#if HAS_LONG_COMPOSITIONS
    if (event->type == SDL_TEXTEDITING_EXT)
        SDL_free(event->editExt.text);
#endif
    event->type = SDL_FIRSTEVENT;
}

void dip_sdl_release_polled(WindowHost *self)
{
    release_event(&self->polled);
}

bool dip_sdl_poll_event(Host *host, dip_event *event)
{
    WindowHost *self = (WindowHost *)host;
    dip_sdl_release_polled(self);
    /* Fetching once a round lets the caller's loop end, however fast a mouse reports. */
    if (!self->draining)
        SDL_PumpEvents();
    EventSearch search = {.host = self};
    SDL_FilterEvents(take_first, &search);
    self->draining = search.found;
    if (search.found)
        *event = handle(self, &self->polled);
    else
        dip_sdl_read_controllers(&self->controllers, self->output.window);
    return search.found;
}

void dip_sdl_wait(Host *host, double seconds)
{
    if (!dip_sdl_wait_on_x11(((WindowHost *)host)->output.window, seconds))
        SDL_WaitEventTimeout(NULL, ceil_int(clamp_real(seconds * 1000, 1, INT32_MAX)));
}

/* A window event that says nothing needs no type to be registered, which would be global state. */
const SDL_Event *dip_sdl_blank_event(void)
{
    static const SDL_Event blank = {
        .window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_NONE}};
    return &blank;
}

void dip_sdl_interrupt(void *host)
{
    (void)host;
    SDL_Event blank = *dip_sdl_blank_event();
    SDL_PushEvent(&blank);
}

typedef struct Inheritance {
    uint32_t old_window;
    SDL_Event event;
    bool found;
} Inheritance;

/* An event filter that cuts out the old window's first event. A drop has no portable form, and
 * reaches the program from the queue whichever window it names. */
static int take_inherited(void *user, SDL_Event *event)
{
    Inheritance *search = user;
    if (search->found || is_drop(event) || window_id_of(*event) != search->old_window)
        return 1;
    search->event = *event;
    search->found = true;
    return 0;
}

/* The events cannot be readdressed in SDL's queue: sdl2-compat gives a filter only a copy, and will
 * not take text back. They are posted in their portable form instead. */
void dip_sdl_inherit_events(WindowHost *self, uint32_t old_window)
{
    for (;;) {
        Inheritance search = {.old_window = old_window};
        SDL_FilterEvents(take_inherited, &search);
        uint32_t *window = search.found ? window_field(&search.event) : NULL;
        if (!window)
            return;
        *window = SDL_GetWindowID(self->output.window);
        dip_event event = handle(self, &search.event);
        event.native = dip_sdl_blank_event();
        if (event.type != DIP_EVENT_OTHER)
            dip_post_event(self->host.renderer, event);
        release_event(&search.event);
    }
}

/* Handles an event for a caller who draws in the window, with a context or a buffer, and sees to
 * the window's own events. */
static dip_event handle_for_caller(Host *host, const SDL_Event *native)
{
    dip_event event = {.type = native->type == SDL_QUIT ? DIP_EVENT_QUIT : DIP_EVENT_OTHER};
    if (native->type == SDL_WINDOWEVENT && native->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        dip_sdl_reset_buttons(SDL_GetWindowFromID(native->window.windowID));
    if (host && native->type != SDL_QUIT) {
        InputState state = dip_sdl_latest_input();
        event = dip_sdl_translate_input(&state, native, host->ops->measure(host).points);
    }
    event.native = native;
    return event;
}

bool dip_sdl_handle_event(dip_renderer *renderer, const union SDL_Event *native, dip_event *event)
{
    if (!dip_check_pointer(renderer, __func__, "native", native))
        return false;
    WindowHost *self = dip_sdl_current_host(renderer);
    dip_event portable =
        self ? handle(self, native) : handle_for_caller(dip_current_host(renderer), native);
    EventQueue *posted = &renderer->presenter->input.posted;
    if (portable.type == DIP_EVENT_OTHER && dip_event_queue_take(renderer, posted, &portable))
        portable.native = native;
    dip_finish_event(renderer, &portable);
    dip_follow_caret(renderer);
    if (event)
        *event = portable;
    return portable.type != DIP_EVENT_OTHER;
}

const union SDL_Event *dip_sdl_event(const dip_event *event)
{
    return event ? event->native : NULL;
}
