/* On-demand mode: works out how long nothing will change, and sleeps until then. */
#include "core/base/check.h"
#include "core/components/tween/tween.h"
#include "present/presenter.h"

dip_result dip_request_frame(dip_renderer *renderer)
{
    if (!renderer)
        return DIP_ERROR_ARGUMENT;
    atomic_store(&renderer->presenter->has_news, true);
    atomic_store(&renderer->presenter->frame_pending, true);
    dip_signal_raise(&renderer->presenter->wake);
    return DIP_OK;
}

dip_result dip_request_frame_at(dip_renderer *renderer, double seconds)
{
    if (!renderer || !dip_check_number(renderer, __func__, "the time", seconds, LATEST_TIME))
        return dip_failure(renderer);
    renderer->presenter->deadline = min_real(renderer->presenter->deadline, seconds);
    return DIP_OK;
}

static bool is_resting(const dip_renderer *renderer)
{
    const Presenter *presenter = renderer->presenter;
    return presenter->config.on_demand && presenter->is_at_rest && !renderer->edited &&
           (!renderer->owes_frame || presenter->stopped);
}

double dip_idle_seconds(const dip_renderer *renderer)
{
    if (!renderer)
        return 0;
    const Presenter *presenter = renderer->presenter;
    const Cadence *cadence = &presenter->cadence;
    if (!is_resting(renderer) || atomic_load(&presenter->frame_pending))
        return 0;
    double seconds = presenter->deadline - cadence->last_reading;
    if (cadence_speed(cadence) > 0 && !presenter->stopped)
        seconds = min_real(seconds, (dip_frame_next_change(renderer) - cadence->animation) /
                                        cadence->time_scale);
    if (presenter->lull.next_poll > 0 && !presenter->stopped)
        seconds = min_real(seconds, presenter->lull.next_poll - cadence->elapsed);
    return max_real(seconds, 0);
}

dip_result dip_slept_until(dip_renderer *renderer, double seconds)
{
    if (!dip_check_idle(renderer, __func__) ||
        !dip_check_number(renderer, __func__, "the time", seconds, LATEST_TIME))
        return dip_failure(renderer);
    Presenter *presenter = renderer->presenter;
    if (is_resting(renderer) && !presenter->stopped) {
        dip_cadence_rest(&presenter->cadence, seconds);
        presenter->lull.slept += cadence_speed(&presenter->cadence) * presenter->cadence.last_gap;
        renderer->scene->time = presenter->cadence.animation;
        presenter->lull.activity.was_woken = true;
        /* What happens next starts from now, and not from the last frame. A camera's lag comes
         * first, so that it spends none of the sleep on a move that a tween makes only now. */
        dip_cameras_advance(renderer->scene);
        dip_tweens_play(renderer);
    }
    return DIP_OK;
}

void dip_sleep_until_woken(dip_renderer *renderer, double seconds)
{
    Presenter *presenter = renderer->presenter;
    Host *host = presenter->host;
    if (!host || !host->ops->wait)
        dip_signal_wait(&presenter->wake, seconds);
    else if (dip_signal_begin_wait(&presenter->wake, host->ops->interrupt, host)) {
        host->ops->wait(host, seconds);
        dip_signal_end_wait(&presenter->wake);
    }
}

dip_result dip_wait(dip_renderer *renderer)
{
    if (!dip_check_idle(renderer, __func__))
        return dip_failure(renderer);
    double until = renderer->presenter->cadence.last_reading + dip_idle_seconds(renderer);
    double now = dip_now(renderer);
    if (until <= now)
        return DIP_OK;
    dip_sleep_until_woken(renderer, until - now);
    return dip_slept_until(renderer, dip_now(renderer));
}
