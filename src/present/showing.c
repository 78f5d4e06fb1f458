/* The last step of a paint: gets the destination from the host, has the backbuffer draw itself on
 * it, and hands it back. */
#include "core/base/check.h"
#include "core/base/clock.h"
#include "present/presenter.h"

/* Returns whether there is a destination to draw on. */
static bool acquire(dip_renderer *renderer, Acquired *acquired)
{
    Host *host = renderer->presenter->host;
    Destination *destination = &acquired->destination;
    if (!acquired->was_asked) {
        acquired->was_asked = true;
        acquired->result = host->ops->acquire(host, destination);
        if (acquired->result == DIP_OK && !size_is_empty(destination->size) &&
            !dip_check_size(renderer, "dip_paint", "the destination", destination->size, 1))
            acquired->result = dip_failure(renderer);
    }
    return acquired->result == DIP_OK && !size_is_empty(destination->size);
}

static HostSize size_of(const Destination *destination)
{
    return (HostSize){.pixels = destination->size, .rotation = destination->rotation};
}

static bool fit(dip_renderer *renderer, const Destination *destination, dip_size source)
{
    Presenter *presenter = renderer->presenter;
    Fitting fitting = fit_to_host(&presenter->config, source, size_of(destination));
    return dip_transform_update(renderer, &presenter->transform, fitting, &presenter->config,
                                renderer->scene->clear);
}

bool dip_acquire(dip_renderer *renderer, Acquired *acquired, dip_size source)
{
    if (!acquire(renderer, acquired))
        return false;
    if (!fit(renderer, &acquired->destination, source))
        acquired->result = dip_failure(renderer);
    return acquired->result == DIP_OK;
}

/* Shows the backbuffer, or only the clear colour if `source` is empty. In on-demand mode, it
 * leaves alone a destination that already shows that. */
static dip_result draw_destination(dip_renderer *renderer, const Destination *destination,
                                   dip_size source, bool *drawn)
{
    Presenter *presenter = renderer->presenter;
    Backbuffer *backbuffer = renderer->presenter->backbuffer;
    Host *host = presenter->host;
    Presentation *presentation = &presenter->transform.presentation;
    if (!fit(renderer, destination, source))
        return dip_failure(renderer);
    *drawn = !presenter->config.on_demand || presenter->last_paint.rendered ||
             !presenter->running.has_presented || destination->age == 0 ||
             presentation->serial != presenter->transform.shown_serial;
    if (!*drawn)
        return DIP_OK;

    Presented presented = {0};
    dip_result result = backbuffer->ops->present(backbuffer, presentation, destination, &presented);
    if (result == DIP_OK && host->ops->commit)
        result = host->ops->commit(host, presented.rects, presented.count);
    presenter->running.has_presented = result == DIP_OK;
    if (result != DIP_OK) {
        presentation->serial++; /* The destination's contents are now unknown. */
        return result;
    }

    presenter->transform.shown_serial = presentation->serial;
    dip_describe_fitting(renderer, size_is_empty(source) ? source : renderer->scene->surface.size,
                         size_of(destination));
    dip_paint_info *info = &presenter->last_paint;
    info->damage = presented.rects;
    info->damage_count = presented.count;
    info->changed = presented.changed;
    info->changed_count = presented.changed_count;
    return DIP_OK;
}

dip_result dip_present(dip_renderer *renderer, Acquired *acquired, bool has_picture)
{
    Presenter *presenter = renderer->presenter;
    double started = dip_clock_seconds();
    if (!acquire(renderer, acquired))
        return acquired->result;
    const Destination *destination = &acquired->destination;
    bool drawn = false;
    if (!has_picture)
        return draw_destination(renderer, destination, (dip_size){0}, &drawn);

    dip_result result =
        draw_destination(renderer, destination, renderer->scene->surface.pixels, &drawn);
    if (result != DIP_OK)
        return latest(result, draw_destination(renderer, destination, (dip_size){0}, &drawn));
    if (!drawn)
        return DIP_OK;

    dip_paint_info *info = &presenter->last_paint;
    info->presented = true;
    for (size_t i = 0; i < info->damage_count; i++)
        renderer->stats.pixels_presented += rect_area(rect_from_public(info->damage[i]));
    renderer->stats.presents++;
    renderer->stats.present_seconds += dip_clock_seconds() - started;
    return DIP_OK;
}
