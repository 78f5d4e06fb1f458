/* The life of a relay, and calls across it. */
#include "present/relay/relay.h"

void dip_relay_init(Relay *relay, dip_renderer *window)
{
    /* It then presents only a new frame, a new fit or a window that was uncovered. */
    window->presenter->config.on_demand = true;
    *relay = (Relay){.window = window, .wishes.window = window->presenter->config.window};
    dip_lock_init(&relay->lock);
    dip_condition_init(&relay->answered);
    dip_relay_report(relay, DIP_OK);
}

void dip_parcel_free(const dip_renderer *renderer, Parcel *parcel)
{
    dip_record_free(renderer, &parcel->record);
    dip_free(renderer, parcel->damage.items);
    dip_free(renderer, parcel->released.items);
}

void dip_relay_free(Relay *relay)
{
    dip_parcel_free(relay->window, &relay->drawing);
    dip_parcel_free(relay->window, &relay->waiting);
    dip_free(relay->window, relay->events.items);
    dip_condition_destroy(&relay->answered);
    dip_lock_destroy(&relay->lock);
}

void dip_relay_close(Relay *relay)
{
    dip_lock(&relay->lock);
    relay->closed = true;
    wake(relay->window);
    dip_unlock(&relay->lock);
}

dip_result dip_relay_call(Relay *relay, dip_renderer *engine, Call call)
{
    dip_lock(&relay->lock);
    relay->call = &call;
    wake(relay->window);
    while (relay->call)
        dip_condition_wait(&relay->answered, &relay->lock);
    dip_unlock(&relay->lock);
    if (call.result != DIP_OK)
        engine->error = call.error; /* The window's renderer has logged it. */
    return call.result;
}
