/* The render thread links threaded mode's two renderers, each of which keeps to its own thread.
 *
 * The *engine* has the program's scene, and proxies for a host and a backbuffer. The *window's*
 * renderer has the real ones, and no scene. Frames go from one to the other as packets, of which
 * there are three: one being written, one waiting and one being drawn. A new frame replaces a
 * waiting one, so the engine never waits for the window, except for the answer to a remote call.
 * Only a frame that adds to a target that keeps its contents is never replaced: the next paint
 * waits for it. */
#ifndef DIP_PRESENT_HOSTS_RENDER_THREAD_RENDER_THREAD_H
#define DIP_PRESENT_HOSTS_RENDER_THREAD_RENDER_THREAD_H

#include "core/base/thread.h"
#include "present/presenter.h"

/* A frame that replaces a waiting one takes over its work: its record repaints what that one would
 * have, and `released` goes back to the last frame that was taken. */
typedef struct FramePacket {
    FrameRecord record;
    ARRAY(uint32_t) released; /* The slots of destroyed textures. */
    uint64_t surface;         /* The number of the surface that the frame was made for. */
} FramePacket;

/* How the engine wants the window to be. The latest request wins. */
typedef struct WindowRequest {
    dip_size window;
    dip_filter filter;
    dip_fit fit;
    Pixel clear;
    bool no_vsync, dither, show_dirty, shows_picture;

    struct {
        bool title, fullscreen, cursor, text_input;
    } is_new; /* What has been set since the window last took the request. */
    bool fullscreen, takes_text;
    dip_cursor cursor;
    dip_rect text_area;
    char title[1024];
} WindowRequest;

/* The window's state, as it reports it to the engine. */
typedef struct Report {
    HostSize size;
    double refresh_seconds;
    bool is_fullscreen; /* The engine sets it too, until the window has had its request. */
    dip_stats stats;
    bool lost_picture,
        lost_targets; /* These and `error` stay set until the engine has seen them. */
    dip_error error;
} Report;

/* Work that the engine waits for the window's thread to do. */
typedef struct RemoteCall {
    dip_result (*run)(dip_renderer *window, void *argument);
    void *argument;
    bool changes_surface; /* The call runs before a waiting frame. Other calls run after it. */
    dip_result result;
    dip_error error;
} RemoteCall;

typedef struct RenderThread {
    dip_renderer *window;
    FramePacket drawing; /* Only the window's thread uses this packet. */

    Lock lock; /* The lock guards all the fields that follow. */
    Condition answered;
    dip_renderer *engine; /* NULL unless its host is this render thread. */
    FramePacket waiting;
    bool has_waiting;
    uint64_t surface; /* Counts the window's new surfaces. */
    WindowRequest request;
    Report report;
    EventQueue events;
    /* The engine's calls to the clipboard, in order. One with a `string` sets it, and one without
     * requests it. */
    EventQueue clipboard_calls;
    RemoteCall *call;
    bool closed;
} RenderThread;

/* The window's thread calls these. `window` must have its host, and outlive the RenderThread. */
void dip_render_thread_init(RenderThread *thread, dip_renderer *window);
/* Draws frames and passes events on, until the render thread is closed. */
void dip_render_thread_serve(RenderThread *thread);
void dip_render_thread_free(RenderThread *thread);

/* The engine's thread calls these. dip_render_thread_attach() makes the render thread a renderer's
 * host. In `lockstep`, each paint waits until the window has drawn it, so that a run repeats
 * exactly. */
dip_result dip_render_thread_attach(dip_renderer *engine, RenderThread *thread, bool lockstep);
/* If the renderer's host is a render thread, waits for the window and brings the totals up to date.
 */
dip_result dip_render_thread_flush(dip_renderer *engine);
/* If the renderer's host is a render thread, waits for the window. */
void dip_render_thread_wait(dip_renderer *engine);
void dip_render_thread_close(RenderThread *thread);

/* Only the files of this folder use the rest. A remote call with no `run` only waits. Its failure
 * becomes the engine's last error. */
dip_result dip_render_thread_call(RenderThread *thread, dip_renderer *engine, RemoteCall call);
Backbuffer *dip_render_thread_create_backbuffer(RenderThread *thread, dip_renderer *engine,
                                                dip_backend backend);
/* Notes how the window is now. It takes the lock. */
void dip_render_thread_report(RenderThread *thread, dip_result result);
void dip_frame_packet_free(const dip_renderer *renderer, FramePacket *packet);

static inline void packets_swap(FramePacket *a, FramePacket *b)
{
    FramePacket kept = *a;
    *a = *b;
    *b = kept;
}

static inline void wake(dip_renderer *renderer)
{
    dip_signal_raise(&renderer->presenter->wake);
}

#endif
