/* The window's thread: passes events on, answers calls, and draws the latest frame. */
#include "present/hosts/render_thread/render_thread.h"

#define USUAL_REFRESH_SECONDS (1.0 / 60)

void dip_render_thread_report(RenderThread *thread, dip_result result)
{
    const dip_renderer *window = thread->window;
    Host *host = window->presenter->host;
    HostSize size = host->ops->measure(host);
    double refresh_seconds =
        host->ops->refresh_seconds ? host->ops->refresh_seconds(host) : USUAL_REFRESH_SECONDS;
    bool is_fullscreen = dip_is_fullscreen(window);
    dip_lock(&thread->lock);
    Report *report = &thread->report;
    bool is_news = result != DIP_OK || !size_equal(size.pixels, report->size.pixels);
    report->size = size;
    report->refresh_seconds = refresh_seconds;
    if (!thread->request.is_new.fullscreen)
        report->is_fullscreen = is_fullscreen;
    report->stats = window->stats;
    if (result != DIP_OK)
        report->error = window->error;
    if (is_news && thread->engine)
        wake(thread->engine);
    dip_unlock(&thread->lock);
}

/* The engine gives pointers their logical positions, so it must know of a resize before them. */
static dip_result pass_events_on(RenderThread *thread)
{
    bool passed = true;
    for (dip_event event; passed && dip_next_event(thread->window, &event);) {
        event.native = NULL; /* The native event would not last until the engine looks. */
        if (event.type == DIP_EVENT_RESIZE)
            dip_render_thread_report(thread, DIP_OK);
        dip_lock(&thread->lock);
        passed = dip_event_queue_push(thread->window, &thread->events, event);
        if (thread->engine)
            wake(thread->engine);
        dip_unlock(&thread->lock);
    }
    return passed ? DIP_OK : dip_failure(thread->window);
}

/* Makes the engine's calls to the clipboard, and passes each answer on at once. */
static dip_result serve_clipboard(RenderThread *thread)
{
    for (dip_result result = DIP_OK;;) {
        dip_event call;
        dip_lock(&thread->lock);
        bool found = dip_event_queue_take(thread->window, &thread->clipboard_calls, &call);
        dip_unlock(&thread->lock);
        if (!found)
            return result;
        if (call.string)
            dip_set_clipboard(thread->window, call.string);
        else if (dip_request_clipboard(thread->window) == DIP_OK)
            result = latest(result, pass_events_on(thread));
    }
}

/* Applies the engine's request. A failure here is logged, and the program goes on. */
static void grant(dip_renderer *window, const WindowRequest *request)
{
    dip_config *config = &window->presenter->config;
    config->window = request->window;
    config->filter = request->filter;
    config->fit = request->fit;
    config->dither = request->dither;
    config->no_vsync = request->no_vsync;
    config->show_dirty = request->show_dirty;
    window->scene->clear = request->clear;
    if (request->is_new.title)
        dip_set_title(window, request->title);
    if (request->is_new.fullscreen)
        dip_set_fullscreen(window, request->fullscreen);
    if (request->is_new.cursor)
        dip_set_cursor(window, request->cursor);
    Host *host = window->presenter->host;
    if (request->is_new.text_input && host->ops->set_text_input)
        host->ops->set_text_input(host, request->takes_text ? &request->text_area : NULL);
}

static void answer(RenderThread *thread, RemoteCall *call)
{
    call->result = call->run ? call->run(thread->window, call->argument) : DIP_OK;
    if (call->result != DIP_OK)
        call->error = thread->window->error;
    dip_render_thread_report(thread, DIP_OK);
    dip_lock(&thread->lock);
    thread->surface += call->changes_surface && call->result == DIP_OK &&
                       !thread->window->presenter->running.has_picture;
    thread->call = NULL;
    dip_condition_wake_one(&thread->answered);
    dip_unlock(&thread->lock);
}

static void ask_for_whole_frame(RenderThread *thread, bool lost_targets)
{
    dip_lock(&thread->lock);
    thread->report.lost_targets |= lost_targets;
    thread->report.lost_picture = true;
    if (thread->engine)
        dip_request_frame(thread->engine);
    dip_unlock(&thread->lock);
}

/* Makes the backbuffer again if its context has been lost, and has the engine fill it. */
static dip_result recover(RenderThread *thread)
{
    dip_renderer *window = thread->window;
    if (dip_backend_bind(window))
        return DIP_OK;
    dip_result result = dip_backend_ensure(window);
    if (window->presenter->backbuffer)
        ask_for_whole_frame(thread, true);
    return result;
}

/* A frame that was made for another surface is dropped, and so is one that would add to a picture
 * that has been lost. Only this thread changes the count of surfaces. */
static dip_result take_packet(RenderThread *thread)
{
    dip_renderer *window = thread->window;
    Presenter *presenter = window->presenter;
    Backbuffer *backbuffer = window->presenter->backbuffer;
    FramePacket *packet = &thread->drawing;
    dip_result result = DIP_OK;
    for (size_t i = 0; backbuffer && i < packet->released.count; i++)
        backbuffer->ops->release_texture(backbuffer, packet->released.items[i]);
    if (backbuffer && presenter->running.has_surface && packet->surface == thread->surface &&
        (presenter->running.has_picture ||
         !(packet->record.is_partial || packet->record.uses_kept_pictures))) {
        result = backbuffer->ops->render(backbuffer, &packet->record, NULL);
        presenter->running.has_picture = result == DIP_OK;
        presenter->last_paint.rendered = result == DIP_OK;
    }
    bool lost_targets = !presenter->last_paint.rendered && record_adds_to_targets(&packet->record);
    if (result != DIP_OK || lost_targets)
        ask_for_whole_frame(thread, lost_targets);
    dip_record_release_textures(window, &packet->record);
    return result;
}

static dip_result show(RenderThread *thread, bool has_packet, bool shows_picture)
{
    dip_renderer *window = thread->window;
    Presenter *presenter = window->presenter;
    presenter->last_paint.rendered = false;
    dip_result result = recover(thread);
    if (has_packet) {
        dip_result rendered = take_packet(thread);
        result = rendered != DIP_OK ? rendered : result;
    }
    /* Until a new surface has its frame, the window keeps what it shows. */
    bool is_ready =
        shows_picture ? presenter->running.has_picture : presenter->running.has_presented;
    if (result != DIP_OK || !is_ready || !dip_backend_bind(window))
        return result;
    return dip_present(window, &(Acquired){0}, shows_picture);
}

/* Returns false once the render thread is closed. */
static bool turn(RenderThread *thread)
{
    dip_result passed = pass_events_on(thread);

    dip_lock(&thread->lock);
    WindowRequest request = thread->request;
    memset(&thread->request.is_new, 0, sizeof thread->request.is_new);
    RemoteCall *call = thread->call;
    bool is_open = !thread->closed;
    bool has_packet = thread->has_waiting;
    if (has_packet)
        packets_swap(&thread->waiting, &thread->drawing);
    thread->has_waiting = false;
    dip_unlock(&thread->lock);

    grant(thread->window, &request);
    passed = latest(passed, serve_clipboard(thread));
    bool goes_first = call && call->changes_surface;
    if (goes_first)
        answer(thread, call);
    dip_result shown = show(thread, has_packet, request.shows_picture);
    dip_render_thread_report(thread, shown != DIP_OK ? shown : passed);
    if (call && !goes_first)
        answer(thread, call);
    return is_open;
}

void dip_render_thread_serve(RenderThread *thread)
{
    while (turn(thread))
        dip_sleep_until_woken(thread->window, INFINITY);
}
