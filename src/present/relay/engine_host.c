/* The engine's stand-in for the window. It answers from the window's last report. */
#include "present/relay/relay.h"

#include <stdio.h>

typedef struct RelayHost {
    Host base;
    Relay *relay;
    bool lockstep;
    bool has_news; /* For the window, since it was last woken. */
} RelayHost;

static Relay *lock(Host *host)
{
    Relay *relay = ((RelayHost *)host)->relay;
    dip_lock(&relay->lock);
    return relay;
}

static HostSize measure(Host *host)
{
    Relay *relay = lock(host);
    HostSize size = relay->report.size;
    dip_unlock(&relay->lock);
    return size;
}

static double refresh_seconds(Host *host)
{
    Relay *relay = lock(host);
    double seconds = relay->report.refresh_seconds;
    dip_unlock(&relay->lock);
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
    ((RelayHost *)host)->has_news = true;
    return DIP_OK;
}

static bool poll_event(Host *host, dip_event *event)
{
    Relay *relay = lock(host);
    bool found = relay->next_event < relay->events.count;
    if (found)
        *event = relay->events.items[relay->next_event++];
    else
        relay->next_event = relay->events.count = 0;
    dip_unlock(&relay->lock);
    return found;
}

static dip_result unlock_and_wake(Relay *relay)
{
    dip_unlock(&relay->lock);
    wake(relay->window);
    return DIP_OK;
}

static dip_result set_title(Host *host, const char *title)
{
    if (!dip_check_count(host->renderer, "dip_set_title", "bytes", strlen(title),
                         sizeof((Wishes *)0)->title - 1))
        return dip_failure(host->renderer);
    Relay *relay = lock(host);
    relay->wishes.has_title = true;
    snprintf(relay->wishes.title, sizeof relay->wishes.title, "%s", title);
    return unlock_and_wake(relay);
}

static dip_result set_fullscreen(Host *host, bool fullscreen)
{
    Relay *relay = lock(host);
    relay->wishes.has_fullscreen = true;
    relay->wishes.fullscreen = fullscreen;
    return unlock_and_wake(relay);
}

static dip_result set_cursor(Host *host, dip_cursor cursor)
{
    Relay *relay = lock(host);
    relay->wishes.has_cursor = true;
    relay->wishes.cursor = cursor;
    return unlock_and_wake(relay);
}

static Backbuffer *start_remote(Host *host, dip_backend backend)
{
    return dip_relay_create_backbuffer(((RelayHost *)host)->relay, host->renderer, backend);
}

static dip_result take_report(Host *host)
{
    dip_renderer *engine = host->renderer;
    Relay *relay = lock(host);
    const dip_stats *drawn = &relay->report.stats;
    engine->stats.presents = drawn->presents;
    engine->stats.present_seconds = drawn->present_seconds;
    engine->stats.draw_calls = drawn->draw_calls;
    engine->stats.pixels_repainted = drawn->pixels_repainted;
    engine->stats.pixels_presented = drawn->pixels_presented;
    dip_result result = relay->report.error.code;
    if (result != DIP_OK)
        engine->error = relay->report.error;
    relay->report.error.code = DIP_OK;
    dip_unlock(&relay->lock);
    return result;
}

static dip_result collect(Host *host)
{
    RelayHost *self = (RelayHost *)host;
    const dip_config *config = &host->renderer->presenter->config;
    Relay *relay = lock(host);
    Wishes *wishes = &relay->wishes;
    self->has_news |= !size_equal(wishes->window, config->window);
    wishes->window = config->window;
    wishes->no_vsync = config->no_vsync;
    dip_unlock(&relay->lock);
    if (self->lockstep)
        dip_relay_call(relay, host->renderer, (Call){0});
    else if (self->has_news)
        wake(relay->window);
    self->has_news = false;
    return take_report(host);
}

static void destroy(Host *host)
{
    Relay *relay = lock(host);
    relay->engine = NULL;
    dip_unlock(&relay->lock);
    dip_free(host->renderer, host);
}

static const HostOps relay_ops = {.measure = measure,
                                  .acquire = acquire,
                                  .commit = commit,
                                  .poll_event = poll_event,
                                  .set_title = set_title,
                                  .set_fullscreen = set_fullscreen,
                                  .set_cursor = set_cursor,
                                  .refresh_seconds = refresh_seconds,
                                  .start_remote = start_remote,
                                  .collect = collect,
                                  .destroy = destroy};

dip_result dip_relay_attach(dip_renderer *engine, Relay *relay, bool lockstep)
{
    RelayHost *self = dip_allocate(engine, 1, sizeof *self);
    if (!self)
        return dip_failure(engine);
    *self = (RelayHost){{.ops = &relay_ops, .renderer = engine}, relay, lockstep, false};
    lock(&self->base)->engine = engine;
    dip_unlock(&relay->lock);
    return dip_host_attach(engine, &self->base);
}

dip_result dip_relay_flush(dip_renderer *engine)
{
    Host *host = dip_current_host(engine);
    if (!host || host->ops != &relay_ops)
        return DIP_OK;
    dip_relay_call(((RelayHost *)host)->relay, engine, (Call){0});
    return take_report(host);
}
