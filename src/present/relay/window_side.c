/* The window's thread: passes events on, answers calls, and draws the latest frame. */
#include "present/relay/relay.h"

#define USUAL_REFRESH_SECONDS (1.0 / 60)

void dip_relay_report(Relay *relay, dip_result result)
{
    const dip_renderer *window = relay->window;
    Host *host = window->presenter->host;
    HostSize size = host->ops->measure(host);
    double refresh_seconds =
        host->ops->refresh_seconds ? host->ops->refresh_seconds(host) : USUAL_REFRESH_SECONDS;
    dip_lock(&relay->lock);
    Report *report = &relay->report;
    bool is_news = result != DIP_OK || !size_equal(size.pixels, report->size.pixels);
    report->size = size;
    report->refresh_seconds = refresh_seconds;
    report->stats = window->stats;
    if (result != DIP_OK)
        report->error = window->error;
    if (is_news && relay->engine)
        wake(relay->engine);
    dip_unlock(&relay->lock);
}

static dip_result pass_events_on(Relay *relay)
{
    bool passed = true;
    for (dip_event event; passed && dip_poll_event(relay->window, &event);) {
        event.native = NULL; /* It would not last until the engine looks. */
        dip_lock(&relay->lock);
        dip_event *added = ARRAY_PUSH(relay->window, relay->events);
        passed = added != NULL;
        if (added)
            *added = event;
        if (relay->engine)
            wake(relay->engine);
        dip_unlock(&relay->lock);
    }
    return passed ? DIP_OK : dip_failure(relay->window);
}

/* A failure here is logged, and the program goes on. */
static void grant(dip_renderer *window, const Wishes *wishes)
{
    dip_config *config = &window->presenter->config;
    config->window = wishes->window;
    config->filter = wishes->filter;
    config->fit = wishes->fit;
    config->no_vsync = wishes->no_vsync;
    config->show_dirty = wishes->show_dirty;
    window->pipeline->clear = wishes->clear;
    if (wishes->has_title)
        dip_set_title(window, wishes->title);
    if (wishes->has_fullscreen)
        dip_set_fullscreen(window, wishes->fullscreen);
    if (wishes->has_cursor)
        dip_set_cursor(window, wishes->cursor);
}

static void answer(Relay *relay, Call *call)
{
    call->result = call->run ? call->run(relay->window, call->argument) : DIP_OK;
    if (call->result != DIP_OK)
        call->error = relay->window->error;
    dip_relay_report(relay, DIP_OK);
    dip_lock(&relay->lock);
    relay->surface += call->changes_surface && call->result == DIP_OK &&
                      !relay->window->presenter->running.has_picture;
    relay->call = NULL;
    dip_condition_wake_one(&relay->answered);
    dip_unlock(&relay->lock);
}

static void ask_for_whole_frame(Relay *relay)
{
    dip_lock(&relay->lock);
    relay->report.lost_picture = true;
    if (relay->engine)
        dip_request_frame(relay->engine);
    dip_unlock(&relay->lock);
}

/* Makes the backbuffer again if its context has been lost, and has the engine fill it. */
static dip_result recover(Relay *relay)
{
    dip_renderer *window = relay->window;
    if (dip_backend_bind(window))
        return DIP_OK;
    dip_result result = dip_backend_ensure(window);
    if (window->pipeline->backbuffer)
        ask_for_whole_frame(relay);
    return result;
}

static dip_result render(Backbuffer *backbuffer, const Parcel *parcel)
{
    const BackbufferOps *ops = backbuffer->ops;
    const FrameRecord *record = &parcel->record;
    for (size_t i = 0; ops->track_target && i < record->targets.count; i++) {
        dip_result result = ops->track_target(backbuffer, &record->targets.items[i].texture);
        if (result != DIP_OK)
            return result;
    }
    for (size_t i = 0; ops->invalidate && i < parcel->damage.count; i++)
        ops->invalidate(backbuffer, &(Damage){.kind = DAMAGE_SURFACE,
                                              .sheet = parcel->damage.items[i].sheet,
                                              .rect = parcel->damage.items[i].rect});
    return ops->render(backbuffer, record);
}

/* One that was made for another surface is dropped. Only this thread changes that count. */
static dip_result take_parcel(Relay *relay)
{
    dip_renderer *window = relay->window;
    Presenter *presenter = window->presenter;
    Backbuffer *backbuffer = window->pipeline->backbuffer;
    Parcel *parcel = &relay->drawing;
    dip_result result = DIP_OK;
    for (size_t i = 0; backbuffer && i < parcel->released.count; i++)
        backbuffer->ops->release_texture(backbuffer, parcel->released.items[i]);
    if (backbuffer && presenter->running.has_surface && parcel->surface == relay->surface) {
        result = render(backbuffer, parcel);
        presenter->running.has_picture = result == DIP_OK;
        presenter->last_paint.rendered = result == DIP_OK;
        if (result != DIP_OK)
            ask_for_whole_frame(relay);
    }
    dip_record_reset(window, &parcel->record);
    return result;
}

static dip_result show(Relay *relay, bool has_parcel, bool shows_picture)
{
    dip_renderer *window = relay->window;
    Presenter *presenter = window->presenter;
    presenter->last_paint.rendered = false;
    dip_result result = recover(relay);
    if (has_parcel) {
        dip_result rendered = take_parcel(relay);
        result = rendered != DIP_OK ? rendered : result;
    }
    /* Until a new surface has its frame, the window keeps what it shows. */
    bool is_ready =
        shows_picture ? presenter->running.has_picture : presenter->running.has_presented;
    if (result != DIP_OK || !is_ready || !dip_backend_bind(window))
        return result;
    return dip_present(window, shows_picture);
}

/* Returns false once the relay is closed. */
static bool turn(Relay *relay)
{
    dip_result passed = pass_events_on(relay);

    dip_lock(&relay->lock);
    Wishes wishes = relay->wishes;
    relay->wishes.has_title = relay->wishes.has_fullscreen = relay->wishes.has_cursor = false;
    Call *call = relay->call;
    bool is_open = !relay->closed;
    bool has_parcel = relay->has_waiting;
    if (has_parcel)
        parcels_swap(&relay->waiting, &relay->drawing);
    relay->has_waiting = false;
    dip_unlock(&relay->lock);

    grant(relay->window, &wishes);
    bool goes_first = call && call->changes_surface;
    if (goes_first)
        answer(relay, call);
    dip_result shown = show(relay, has_parcel, wishes.shows_picture);
    dip_relay_report(relay, shown != DIP_OK ? shown : passed);
    if (call && !goes_first)
        answer(relay, call);
    return is_open;
}

void dip_relay_serve(Relay *relay)
{
    while (turn(relay))
        dip_sleep_until_woken(relay->window, INFINITY);
}
