/* The paint callback, which is the one source of frames on every host. A paint runs the simulation
 * steps that are due, renders a scene frame into the backbuffer if one is due, and presents the
 * backbuffer. */
#include "core/base/check.h"
#include "core/base/clock.h"
#include "core/components/tween/tween.h"
#include "core/record/canvases.h"
#include "present/presenter.h"

enum {
    DEFAULT_FPS = 60
};

/* Tells the program of the surface that this paint has. */
static void announce_size(dip_renderer *renderer, HostSize host)
{
    Presenter *presenter = renderer->presenter;
    ViewSurface surface = renderer->scene->surface;
    dip_describe_density(renderer, host);
    if (!presenter->running.has_surface)
        return;
    dip_describe_fitting(renderer, surface.size, host);
    presenter->last_paint.logical = surface.size;
    presenter->last_paint.backbuffer = surface.pixels;
    presenter->last_paint.visible = rect_to_public(surface.visible);
    if (size_equal(surface.size, presenter->announced.size) &&
        rect_equal(surface.visible, presenter->announced.visible))
        return;
    presenter->announced = surface;
    if (presenter->callbacks.resized)
        presenter->callbacks.resized(renderer, surface.size, presenter->callbacks.user);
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
    for (; steps > 0 && cadence_speed(cadence) > 0 && !presenter->stopped; steps--) {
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

/* The destination is acquired before the frame is drawn, so that the backbuffer can write each part
 * of it while that part is in the cache. */
static dip_result render_scene_frame(dip_renderer *renderer, Acquired *acquired)
{
    Presenter *presenter = renderer->presenter;
    double started = dip_clock_seconds();
    dip_tweens_advance(renderer);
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
    Showing next = {&presenter->transform.presentation, &acquired->destination};
    if (backbuffer && dip_acquire(renderer, acquired, renderer->scene->surface.pixels))
        options.next = &next;
    bool rendered = false;
    dip_result result = dip_frame_draw(renderer, backbuffer, options, &rendered);
    dip_tweens_end_frame(renderer, presenter->config.on_demand);
    renderer->stats.scene_frame_seconds += dip_clock_seconds() - started;
    presenter->running.has_picture = result == DIP_OK;
    presenter->last_paint.rendered = rendered;
    presenter->owes_targets &= !rendered;
    /* A scene is not known to be still until the simulation has had a chance to move it. */
    bool awaits_step = presenter->callbacks.step && cadence_speed(&presenter->cadence) > 0 &&
                       (!presenter->has_stepped || atomic_load(&presenter->has_news));
    presenter->lull.activity.callback_edited |= renderer->edited;
    bool awaits_change = awaits_slow_change(renderer, rendered, awaits_step);
    presenter->is_at_rest = result == DIP_OK && !rendered && !awaits_step && !awaits_change;
    presenter->has_stepped = false;
    renderer->stats.scene_frames += rendered;
    return latest(acquired->result, result);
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
    HostSize host = host_size(presenter);
    bool can_draw = renderer->presenter->backbuffer && !size_is_empty(host.pixels);
    if (can_draw && !presenter->stopped) {
        result = latest(result, dip_ensure_surface(renderer, host));
        presenter->last_paint.samples = renderer->presenter->backbuffer->samples;
        announce_size(renderer, host);
    }

    note_causes(renderer, seconds);
    tick(renderer, seconds);
    presenter->lull.activity.callback_edited |= renderer->edited;
    presenter->is_at_rest = presenter->stopped;
    if (!can_draw)
        return result;

    bool shows_scene = running->has_surface && !presenter->stopped;
    Acquired acquired = {0};
    if (shows_scene && (atomic_exchange(&presenter->frame_pending, false) || !running->has_picture))
        result = latest(result, render_scene_frame(renderer, &acquired));
    if (acquired.result != DIP_OK)
        presenter->running.has_presented = false;
    else if (dip_backend_bind(renderer))
        result =
            latest(result, dip_present(renderer, &acquired, shows_scene && running->has_picture));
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
    presenter->last_paint.lost_targets = presenter->owes_targets;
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
