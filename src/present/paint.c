/* The paint callback, which is the one source of frames on every host. A paint runs the simulation
 * steps that are due, renders a scene frame into the backbuffer if one is due, and presents the
 * backbuffer. */
#include "core/base/check.h"
#include "core/base/clock.h"
#include "core/record/canvases.h"
#include "present/presenter.h"

enum {
    DEFAULT_FPS = 60
};

/* A paint goes on after most failures, and returns the latest, which dip_last_error() describes. */
static dip_result latest(dip_result earlier, dip_result later)
{
    return later != DIP_OK ? later : earlier;
}

static void announce_size(dip_renderer *renderer)
{
    Presenter *presenter = renderer->presenter;
    dip_size size = renderer->scene->size;
    if (!presenter->running.has_surface || size_equal(size, presenter->announced_size))
        return;
    presenter->announced_size = size;
    presenter->last_paint.logical = size;
    if (presenter->callbacks.resized)
        presenter->callbacks.resized(renderer, size, presenter->callbacks.user);
}

/* Runs the steps that are due. If a scene frame is due as well, it only sets `frame_pending`. */
static void tick(dip_renderer *renderer, double seconds)
{
    Presenter *presenter = renderer->presenter;
    Cadence *cadence = &presenter->cadence;
    if (presenter->stopped) {
        dip_cadence_skip(cadence, seconds);
        return;
    }
    double started = dip_clock_seconds();
    Lull *lull = &presenter->lull;
    bool catches_up =
        dip_lull_begin_paint(lull, cadence->elapsed + max_real(seconds - cadence->last_reading, 0));
    int32_t steps = catches_up ? dip_cadence_catch_up(cadence, seconds, lull->slept)
                               : dip_cadence_advance(cadence, seconds);
    /* Each step of a sleep sees its own time, unless an edit has already been made at the end. */
    double spacing =
        catches_up && !lull->activity.loop_edited ? 1.0 / cadence->steps_per_second : 0;
    for (; steps > 0 && !cadence->paused && !presenter->stopped; steps--) {
        renderer->scene->time = cadence->animation - (steps - 1) * spacing;
        if (presenter->callbacks.step)
            presenter->callbacks.step(renderer, 1.0 / cadence->steps_per_second,
                                      presenter->callbacks.user);
        renderer->stats.steps++;
        presenter->has_stepped = true;
    }
    renderer->scene->time = cadence->animation;
    renderer->stats.step_seconds += dip_clock_seconds() - started;

    int32_t fps = presenter->config.fps ? presenter->config.fps : DEFAULT_FPS;
    if (dip_cadence_take_frame(cadence, fps))
        atomic_store(&presenter->frame_pending, true);
}

/* Whether the program may be changing something too slowly for each frame to show it. */
static bool awaits_slow_change(dip_renderer *renderer, bool rendered, bool awaits_step)
{
    Presenter *presenter = renderer->presenter;
    const Scene *scene = renderer->scene;
    Activity *activity = &presenter->lull.activity;
    double until_deadline = presenter->deadline - presenter->cadence.last_reading;
    activity->awaits_step = awaits_step;
    activity->has_changed = rendered || scene->has_changed;
    activity->callback_edited |= dip_frame_has_callbacks(renderer);
    /* A deadline that no other follows may be the start of something. */
    activity->was_scheduled = (activity->was_scheduled && isfinite(until_deadline)) ||
                              scene->time >= presenter->animation_due;
    presenter->animation_due =
        dip_frame_next_change(renderer) > scene->time ? dip_frame_next_change(renderer) : INFINITY;
    return dip_lull_end_frame(&presenter->lull, presenter->cadence.elapsed, until_deadline);
}

static dip_result render_scene_frame(dip_renderer *renderer)
{
    Presenter *presenter = renderer->presenter;
    double started = dip_clock_seconds();
    if (presenter->callbacks.frame)
        presenter->callbacks.frame(renderer, presenter->callbacks.user);

    /* The callbacks may have made some other GL context current. */
    if (!dip_backend_bind(renderer))
        return DIP_OK;
    dip_frame_plan(renderer);
    Backbuffer *backbuffer = dip_backend_bind(renderer); /* The frame script may have too. */
    const Running *running = &presenter->running;
    FrameOptions options = {.contents = !running->has_picture ? SURFACE_NEW
                                        : running->is_behind  ? SURFACE_BEHIND
                                                              : SURFACE_CURRENT,
                            .full_redraw = presenter->config.full_redraw,
                            .skips_unchanged = presenter->config.on_demand};
    bool rendered = false;
    dip_result result = dip_frame_draw(renderer, backbuffer, options, &rendered);
    renderer->stats.scene_frame_seconds += dip_clock_seconds() - started;
    presenter->running.has_picture = result == DIP_OK;
    presenter->last_paint.rendered = rendered;
    /* A scene is not known to be still until the simulation has had a chance to move it. */
    bool awaits_step = presenter->callbacks.step && !presenter->cadence.paused &&
                       (!presenter->has_stepped || atomic_load(&presenter->has_news));
    presenter->lull.activity.callback_edited |= renderer->edited;
    bool awaits_change = awaits_slow_change(renderer, rendered, awaits_step);
    presenter->is_at_rest = result == DIP_OK && !rendered && !awaits_step && !awaits_change;
    presenter->has_stepped = false;
    renderer->stats.scene_frames += rendered;
    return result;
}

/* Shows the backbuffer, or only the clear colour if `logical` is empty. In on-demand mode, it
 * leaves alone a destination that already shows that. */
static dip_result draw_destination(dip_renderer *renderer, const Destination *destination,
                                   dip_size logical, bool *drawn)
{
    Presenter *presenter = renderer->presenter;
    Backbuffer *backbuffer = renderer->presenter->backbuffer;
    Host *host = presenter->host;
    Presentation *presentation = &presenter->transform.presentation;
    uint64_t serial = presentation->serial;
    Fitting fitting = dip_fit_image(logical, upright_size(destination->size, destination->rotation),
                                    presenter->config.fit);
    if (!dip_transform_update(renderer, &presenter->transform, fitting, &presenter->config,
                              renderer->scene->clear))
        return dip_failure(renderer);
    *drawn = !presenter->config.on_demand || presenter->last_paint.rendered ||
             !presenter->running.has_presented || destination->age == 0 ||
             presentation->serial != serial;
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

    dip_paint_info *info = &presenter->last_paint;
    info->destination = destination->size;
    info->image = rect_to_public(fitting.image);
    info->scale = (double)fitting.numerator / fitting.denominator;
    info->damage = presented.rects;
    info->damage_count = presented.count;
    info->changed = presented.changed;
    info->changed_count = presented.changed_count;
    return DIP_OK;
}

dip_result dip_present(dip_renderer *renderer, bool has_picture)
{
    Presenter *presenter = renderer->presenter;
    double started = dip_clock_seconds();
    Destination destination = {0};
    dip_result result = presenter->host->ops->acquire(presenter->host, &destination);
    if (result != DIP_OK || size_is_empty(destination.size))
        return result;
    if (!dip_check_size(renderer, "dip_paint", "the destination", destination.size, 1))
        return dip_failure(renderer);
    bool drawn = false;
    if (!has_picture)
        return draw_destination(renderer, &destination, (dip_size){0}, &drawn);

    result = draw_destination(renderer, &destination, renderer->scene->size, &drawn);
    if (result != DIP_OK)
        return latest(result, draw_destination(renderer, &destination, (dip_size){0}, &drawn));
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

/* Records what has happened since the last paint. */
static void note_causes(dip_renderer *renderer, double seconds)
{
    Presenter *presenter = renderer->presenter;
    Activity *activity = &presenter->lull.activity;
    if (seconds >= presenter->deadline) {
        presenter->deadline = INFINITY;
        atomic_store(&presenter->frame_pending, true);
        activity->was_woken = activity->was_scheduled = true;
    }
    if (atomic_exchange(&presenter->has_news, false)) {
        presenter->has_stepped = false;
        activity->has_news = true;
    }
    activity->loop_edited |= renderer->edited;
    renderer->edited = false;
}

static dip_result paint(dip_renderer *renderer, double seconds)
{
    Presenter *presenter = renderer->presenter;
    const Running *running = &presenter->running;

    dip_result result = dip_backend_ensure(renderer);
    dip_size destination = destination_size(presenter);
    bool can_draw = renderer->presenter->backbuffer && !size_is_empty(destination);
    if (can_draw && !presenter->stopped) {
        result = latest(result, dip_ensure_surface(renderer, destination));
        presenter->last_paint.samples = renderer->presenter->backbuffer->samples;
        announce_size(renderer);
    }

    note_causes(renderer, seconds);
    tick(renderer, seconds);
    presenter->lull.activity.callback_edited |= renderer->edited;
    presenter->is_at_rest = presenter->stopped;
    if (!can_draw)
        return result;

    bool shows_scene = running->has_surface && !presenter->stopped;
    if (shows_scene && (atomic_exchange(&presenter->frame_pending, false) || !running->has_picture))
        result = latest(result, render_scene_frame(renderer));
    if (dip_backend_bind(renderer))
        result = latest(result, dip_present(renderer, shows_scene && running->has_picture));
    return result;
}

static void note_coming_sleep(dip_renderer *renderer)
{
    Lull *lull = &renderer->presenter->lull;
    double idle = lull->next_poll > 0 ? dip_idle_seconds(renderer) : 0;
    lull->wake_due = idle > 0 ? renderer->presenter->cadence.elapsed + idle : 0;
    lull->slept = 0;
}

dip_result dip_paint(dip_renderer *renderer, double seconds)
{
    if (!dip_check_idle(renderer, __func__) ||
        !dip_check_number(renderer, __func__, "the time", seconds, LATEST_TIME))
        return dip_failure(renderer);
    Presenter *presenter = renderer->presenter;
    if (!presenter->host)
        return dip_fail(renderer, DIP_ERROR_STATE,
                        "%s: there is nowhere to paint; first call dip_open_window(), "
                        "dip_open_headless() or dip_use_pixels()",
                        __func__);

    double started = dip_clock_seconds();
    presenter->last_paint.rendered = false;
    presenter->last_paint.presented = false;
    presenter->last_paint.damage_count = 0;
    presenter->last_paint.changed_count = 0;
    presenter->painting = true;
    dip_result result = paint(renderer, seconds);
    if (presenter->host->ops->collect)
        result = latest(result, presenter->host->ops->collect(presenter->host));
    presenter->painting = false;
    renderer->edited = false;
    note_coming_sleep(renderer);
    renderer->canvases->layer_recorder.display_list = NULL;
    renderer->stats.paints++;
    renderer->stats.paint_seconds += dip_clock_seconds() - started;
    return result;
}

const dip_paint_info *dip_last_paint(const dip_renderer *renderer)
{
    return renderer ? &renderer->presenter->last_paint : NULL;
}

dip_result dip_set_clear_color(dip_renderer *renderer, dip_color color)
{
    if (!dip_check_editable(renderer, __func__))
        return dip_failure(renderer);
    renderer->scene->clear = pixel_from_color(color);
    return DIP_OK;
}
