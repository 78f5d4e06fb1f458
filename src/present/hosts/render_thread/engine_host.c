/* The engine's proxy for the window. It answers from the window's last report. */
#include "present/hosts/render_thread/render_thread.h"

#include <stdio.h>

typedef struct RenderThreadHost {
    Host base;
    RenderThread *thread;
    bool lockstep;
    bool has_news; /* The window has something to do since it was last woken. */
} RenderThreadHost;

static RenderThread *lock(Host *host)
{
    RenderThread *thread = ((RenderThreadHost *)host)->thread;
    dip_lock(&thread->lock);
    return thread;
}

static HostSize measure(Host *host)
{
    RenderThread *thread = lock(host);
    HostSize size = thread->report.size;
    dip_unlock(&thread->lock);
    return size;
}

static double refresh_seconds(Host *host)
{
    RenderThread *thread = lock(host);
    double seconds = thread->report.refresh_seconds;
    dip_unlock(&thread->lock);
    return seconds;
}

/* The window's thread repaints an uncovered window by itself. */
static dip_result acquire(Host *host, Destination *destination)
{
    *destination = (Destination){.size = measure(host).pixels, .age = 1};
    return DIP_OK;
}

static dip_result commit(Host *host, const dip_rect *rects, size_t count)
{
    (void)rects, (void)count;
    ((RenderThreadHost *)host)->has_news = true;
    return DIP_OK;
}

static bool poll_event(Host *host, dip_event *event)
{
    RenderThread *thread = lock(host);
    bool found = dip_event_queue_take(host->renderer, &thread->events, event);
    dip_unlock(&thread->lock);
    return found;
}

static dip_result unlock_and_wake(RenderThread *thread)
{
    dip_unlock(&thread->lock);
    wake(thread->window);
    return DIP_OK;
}

static dip_result set_title(Host *host, const char *title)
{
    if (!dip_check_count(host->renderer, "dip_set_title", "bytes", strlen(title),
                         sizeof((WindowRequest *)0)->title - 1))
        return dip_failure(host->renderer);
    RenderThread *thread = lock(host);
    thread->request.is_new.title = true;
    snprintf(thread->request.title, sizeof thread->request.title, "%s", title);
    return unlock_and_wake(thread);
}

static dip_result set_fullscreen(Host *host, bool fullscreen)
{
    RenderThread *thread = lock(host);
    thread->request.is_new.fullscreen = true;
    thread->request.fullscreen = thread->report.is_fullscreen = fullscreen;
    return unlock_and_wake(thread);
}

static bool is_fullscreen(Host *host)
{
    RenderThread *thread = lock(host);
    bool fullscreen = thread->report.is_fullscreen;
    dip_unlock(&thread->lock);
    return fullscreen;
}

static dip_result set_cursor(Host *host, dip_cursor cursor)
{
    RenderThread *thread = lock(host);
    thread->request.is_new.cursor = true;
    thread->request.cursor = cursor;
    return unlock_and_wake(thread);
}

static void set_text_input(Host *host, const dip_rect *area)
{
    RenderThread *thread = lock(host);
    thread->request.is_new.text_input = true;
    thread->request.takes_text = area != NULL;
    thread->request.text_area = area ? *area : (dip_rect){0};
    unlock_and_wake(thread);
}

/* With no text it requests the clipboard. In lockstep the answer has come when this returns. */
static dip_result call_clipboard(Host *host, const char *text)
{
    RenderThread *thread = lock(host);
    bool is_queued =
        dip_event_queue_push(host->renderer, &thread->clipboard_calls, (dip_event){.string = text});
    unlock_and_wake(thread);
    if (((RenderThreadHost *)host)->lockstep)
        dip_render_thread_call(thread, host->renderer, (RemoteCall){0});
    return is_queued ? DIP_OK : dip_failure(host->renderer);
}

static dip_result request_clipboard(Host *host)
{
    return call_clipboard(host, NULL);
}

static Backbuffer *start_remote(Host *host, dip_backend backend)
{
    return dip_render_thread_create_backbuffer(((RenderThreadHost *)host)->thread, host->renderer,
                                               backend);
}

static dip_result take_report(Host *host)
{
    dip_renderer *engine = host->renderer;
    RenderThread *thread = lock(host);
    const dip_stats *drawn = &thread->report.stats;
    engine->stats.presents = drawn->presents;
    engine->stats.present_seconds = drawn->present_seconds;
    engine->stats.draw_calls = drawn->draw_calls;
    engine->stats.pixels_repainted = drawn->pixels_repainted;
    engine->stats.pixels_presented = drawn->pixels_presented;
    dip_result result = thread->report.error.code;
    if (result != DIP_OK)
        engine->error = thread->report.error;
    thread->report.error.code = DIP_OK;
    dip_unlock(&thread->lock);
    return result;
}

static dip_result collect(Host *host)
{
    RenderThreadHost *self = (RenderThreadHost *)host;
    const dip_config *config = &host->renderer->presenter->config;
    RenderThread *thread = lock(host);
    WindowRequest *request = &thread->request;
    self->has_news |= !size_equal(request->window, config->window);
    request->window = config->window;
    request->no_vsync = config->no_vsync;
    dip_unlock(&thread->lock);
    if (self->lockstep)
        dip_render_thread_call(thread, host->renderer, (RemoteCall){0});
    else if (self->has_news)
        wake(thread->window);
    self->has_news = false;
    return take_report(host);
}

static void destroy(Host *host)
{
    RenderThread *thread = lock(host);
    thread->engine = NULL;
    dip_unlock(&thread->lock);
    dip_free(host->renderer, host);
}

static const HostOps render_thread_ops = {.measure = measure,
                                          .acquire = acquire,
                                          .commit = commit,
                                          .poll_event = poll_event,
                                          .set_title = set_title,
                                          .set_fullscreen = set_fullscreen,
                                          .is_fullscreen = is_fullscreen,
                                          .set_cursor = set_cursor,
                                          .set_text_input = set_text_input,
                                          .set_clipboard = call_clipboard,
                                          .request_clipboard = request_clipboard,
                                          .refresh_seconds = refresh_seconds,
                                          .start_remote = start_remote,
                                          .collect = collect,
                                          .destroy = destroy};

dip_result dip_render_thread_attach(dip_renderer *engine, RenderThread *thread, bool lockstep)
{
    RenderThreadHost *self = dip_allocate(engine, 1, sizeof *self);
    if (!self)
        return dip_failure(engine);
    *self = (RenderThreadHost){
        {.ops = &render_thread_ops, .renderer = engine}, thread, lockstep, false};
    lock(&self->base)->engine = engine;
    dip_unlock(&thread->lock);
    return dip_host_attach(engine, &self->base);
}

void dip_render_thread_wait(dip_renderer *engine)
{
    Host *host = engine->presenter->host;
    if (host && host->ops == &render_thread_ops)
        dip_render_thread_call(((RenderThreadHost *)host)->thread, engine, (RemoteCall){0});
}

dip_result dip_render_thread_flush(dip_renderer *engine)
{
    Host *host = dip_current_host(engine);
    if (!host || host->ops != &render_thread_ops)
        return DIP_OK;
    dip_render_thread_wait(engine);
    return take_report(host);
}
