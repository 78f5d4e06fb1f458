/* The relay: threaded mode's link between two renderers, each of which keeps to its own thread.
 *
 * The *engine* has the program's scene, and stand-ins for a host and a backbuffer. The *window's*
 * renderer has the real ones, and no scene. Frames go from one to the other through a mailbox of
 * three: one being written, one waiting and one being drawn. A new frame replaces a waiting one, so
 * the engine never waits for the window, except for the answer to a call. */
#ifndef DIP_PRESENT_RELAY_RELAY_H
#define DIP_PRESENT_RELAY_RELAY_H

#include "core/base/thread.h"
#include "present/presenter.h"

typedef struct SheetDamage {
    uint32_t sheet;
    Rect rect;
} SheetDamage;

/* The record has all that is visible. The lists go back to the last frame that was taken, or
 * further, which does no harm. */
typedef struct Parcel {
    FrameRecord record;
    ARRAY(SheetDamage) damage;
    ARRAY(uint32_t) released; /* Textures' slots. */
    uint64_t surface;         /* That it was made for. */
} Parcel;

/* How the engine wants the window to be. The latest wins. */
typedef struct Wishes {
    dip_size window;
    dip_filter filter;
    dip_fit fit;
    Pixel clear;
    bool no_vsync, show_dirty, shows_picture;

    bool has_title, has_fullscreen, has_cursor; /* Since they were last taken. */
    bool fullscreen;
    dip_cursor cursor;
    char title[1024];
} Wishes;

/* How the window is. */
typedef struct Report {
    HostSize size;
    double refresh_seconds;
    dip_stats stats;
    bool lost_picture; /* Each of these stays until the engine has seen it. */
    dip_error error;
} Report;

/* Work that the engine waits for the window's thread to do. */
typedef struct Call {
    dip_result (*run)(dip_renderer *window, void *argument);
    void *argument;
    bool changes_surface; /* It goes before a waiting frame. Any other goes after. */
    dip_result result;
    dip_error error;
} Call;

typedef struct Relay {
    dip_renderer *window;
    Parcel drawing; /* The window's thread's own. */

    Lock lock; /* For all that follows. */
    Condition answered;
    dip_renderer *engine; /* NULL unless its host is this relay. */
    Parcel waiting;
    bool has_waiting;
    uint64_t surface; /* Counts the window's new surfaces. */
    Wishes wishes;
    Report report;
    ARRAY(dip_event) events;
    size_t next_event;
    Call *call;
    bool closed;
} Relay;

/* For the window's thread. The renderer has its host, and must outlive the relay. */
void dip_relay_init(Relay *relay, dip_renderer *window);
/* Draws frames and passes events on, until the relay is closed. */
void dip_relay_serve(Relay *relay);
void dip_relay_free(Relay *relay);

/* For the engine's thread. The first makes the relay a renderer's host. In `lockstep`, each paint
 * waits until the window has drawn it, so that a run repeats exactly. */
dip_result dip_relay_attach(dip_renderer *engine, Relay *relay, bool lockstep);
/* If the renderer's host is a relay, waits for the window and brings the totals up to date. */
dip_result dip_relay_flush(dip_renderer *engine);
void dip_relay_close(Relay *relay);

/* Between the files of this folder. A call with no `run` only waits. Its failure becomes the
 * engine's last error. */
dip_result dip_relay_call(Relay *relay, dip_renderer *engine, Call call);
Backbuffer *dip_relay_create_backbuffer(Relay *relay, dip_renderer *engine, dip_backend backend);
/* Notes how the window is now. It takes the lock. */
void dip_relay_report(Relay *relay, dip_result result);
void dip_parcel_free(const dip_renderer *renderer, Parcel *parcel);

static inline void parcels_swap(Parcel *a, Parcel *b)
{
    Parcel kept = *a;
    *a = *b;
    *b = kept;
}

static inline void wake(dip_renderer *renderer)
{
    dip_signal_raise(&renderer->presenter->wake);
}

#endif
