/* A host is where paints go: a window, a buffer or a GL context. Presentation sees each through
 * this one interface. A paint acquires a destination from the host, has the backbuffer present to
 * it, and commits the rectangles that were written. */
#ifndef DIP_PRESENT_HOSTS_HOST_H
#define DIP_PRESENT_HOSTS_HOST_H

#include "core/record/backbuffer.h"
#include "present/hosts/input.h"

#include <diptych/config.h>
#include <diptych/event.h>

typedef struct Host Host;

/* The destination as it is at this moment. A side is zero while there is nothing to draw on. */
typedef struct HostSize {
    dip_size pixels; /* The size as it is stored, before any rotation is undone. */
    dip_size points;
    dip_rotation rotation;
} HostSize;

typedef struct HostContext {
    dip_gl_loader load; /* NULL while the context is lost. */
    uint64_t serial;    /* It differs from one context to the next, between two `start`s. */
} HostContext;

/* Operations report their own failures, except `start`. Those marked optional may be NULL. */
typedef struct HostOps {
    /* Gets ready for the bitmap or the gpu backend, giving up what the other one used. No
     * backbuffer exists at that moment. Since `auto` may go on without GL, a failure is written to
     * `error` and not reported; a later `start` must still work. Optional. */
    dip_result (*start)(Host *self, dip_backend backend, dip_error *error);

    HostSize (*measure)(Host *self);

    /* Makes the GL context current. Only called once the gpu backend has been started. */
    HostContext (*bind_context)(Host *self);

    /* Gives the destination of one paint, which may have no size. */
    dip_result (*acquire)(Host *self, Destination *destination);
    /* Shows what was written to an acquired destination; `count` may be zero. Optional. */
    dip_result (*commit)(Host *self, const dip_rect *rects, size_t count);

    /* The operations from here on are optional, except `destroy`. */

    /* The event has a `window_position`, but no `position` yet. */
    bool (*poll_event)(Host *self, dip_event *event);
    dip_result (*set_title)(Host *self, const char *title);
    dip_result (*set_fullscreen)(Host *self, bool fullscreen);
    bool (*is_fullscreen)(Host *self);
    dip_result (*set_cursor)(Host *self, dip_cursor cursor);
    /* `area` is the caret in points, or NULL to turn text input off. */
    void (*set_text_input)(Host *self, const dip_rect *area);
    dip_result (*set_clipboard)(Host *self, const char *text);
    /* Sees to it that one DIP_EVENT_CLIPBOARD follows. */
    dip_result (*request_clipboard)(Host *self);
    /* Returns the time between two refreshes of the display. */
    double (*refresh_seconds)(Host *self);
    /* Sleeps until there is an event, for at most `seconds`. Another thread may interrupt it. */
    void (*wait)(Host *self, double seconds);
    void (*interrupt)(void *self);

    /* Only a host whose backend runs on another thread has these. `start_remote` takes the place of
     * `start`, and gives a proxy for the backbuffer, or NULL after reporting a failure. `collect`
     * ends each paint, and gives that thread's failure if it has had one. */
    Backbuffer *(*start_remote)(Host *self, dip_backend backend);
    dip_result (*collect)(Host *self);

    void (*destroy)(Host *self);
} HostOps;

/* The first member of each host's own struct. */
struct Host {
    const HostOps *ops;
    dip_renderer *renderer;
    /* The only backend that the host can show, or DIP_BACKEND_AUTO if it can try either. */
    dip_backend only_backend;
};

/* Whether the renderer exists and is not inside a paint; reports it if not. */
bool dip_check_idle(dip_renderer *renderer, const char *caller);

/* Makes `host` the renderer's, and starts the configured backend in it. On failure the new host is
 * destroyed and the old one stays. */
dip_result dip_host_attach(dip_renderer *renderer, Host *host);

/* Returns NULL if there is no host, or no renderer. */
Host *dip_current_host(const dip_renderer *renderer);

/* Returns dip_config::window, with its default filled in. */
dip_size dip_window_size(const dip_config *config);

/* If the event has a `window_position`, works out its `position` and `inside`. */
void dip_locate_event(dip_renderer *renderer, dip_event *event);

/* Sleeps until an event or dip_request_frame(), for at most `seconds`. It may end sooner. */
void dip_sleep_until_woken(dip_renderer *renderer, double seconds);

/* Returns whether dip_quit() has been called, and gives its exit status. */
bool dip_quit_requested(const dip_renderer *renderer, int *status);

#endif
