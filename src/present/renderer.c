/* Puts a renderer together from its modules, and keeps its settings, clocks and exit status. */
#include "core/assets/tiled/map.h"
#include "core/base/check.h"
#include "core/base/clock.h"
#include "core/base/thread.h"
#include "core/base/workers.h"
#include "core/components/components.h"
#include "core/damage/sink.h"
#include "core/record/compose/offscreens.h"
#include "core/record/tracing.h"
#include "present/config/config.h"
#include "present/presenter.h"

#include <diptych/app.h>

enum {
    DEFAULT_STEPS_PER_SECOND = 120,
    MAX_STEPS_PER_SECOND = 100000,
    DEFAULT_MAX_STEPS = 8,
    MOST_DEFAULT_THREADS = 8 /* Beyond this, a frame waits for memory rather than for cores. */
};

static bool check_config(dip_renderer *renderer, const char *caller, const dip_config *config)
{
    dip_error error = {0};
    if (dip_config_check(config, &error) == DIP_OK)
        return true;
    dip_fail(renderer, error.code, "%s: %s", caller, error.message);
    return false;
}

static bool check_desc(dip_renderer *renderer, const char *caller, const dip_renderer_desc *desc)
{
    if (desc->steps_per_second < 0 || desc->steps_per_second > MAX_STEPS_PER_SECOND)
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: steps_per_second is %d; it must be from 1 to %d", caller,
                 desc->steps_per_second, MAX_STEPS_PER_SECOND);
    else if (desc->max_steps < 0)
        dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: max_steps is %d; it cannot be negative", caller,
                 desc->max_steps);
    else
        return CHECK_DESC(renderer, caller, "desc", desc) &&
               check_config(renderer, caller, &desc->config);
    return false;
}

static bool create_presenter(dip_renderer *renderer, const dip_renderer_desc *desc)
{
    Presenter *presenter = dip_allocate(renderer, 1, sizeof *presenter);
    if (!presenter)
        return false;
    renderer->presenter = presenter;
    dip_signal_init(&presenter->wake);
    presenter->deadline = INFINITY;
    presenter->animation_due = INFINITY;
    presenter->config = desc->config;
    presenter->callbacks = (Callbacks){desc->step, desc->frame, desc->resized, desc->user};
    presenter->default_threads = min_int(dip_processor_count(), MOST_DEFAULT_THREADS);
    presenter->created_seconds = dip_clock_seconds();
    presenter->cadence.steps_per_second =
        desc->steps_per_second ? desc->steps_per_second : DEFAULT_STEPS_PER_SECOND;
    presenter->cadence.time_scale = 1;
    presenter->cadence.max_steps = desc->max_steps ? desc->max_steps : DEFAULT_MAX_STEPS;

    presenter->wanted_size = desc->config.logical;
    presenter->awaits_destination = size_is_empty(desc->config.logical);
    presenter->last_paint.logical = desc->config.logical;
    dip_scene_set_surface(renderer->scene, unscaled_surface(desc->config.logical));
    dip_set_cache_budget(renderer);
    return true;
}

/* This copes with a renderer that is only partly made. */
static void destroy_modules(dip_renderer *renderer)
{
    if (renderer->presenter) {
        dip_backend_release(renderer); /* So that no target is read back. */
        dip_close_host(renderer);
        dip_input_free(renderer);
        dip_free(renderer, renderer->presenter->transform.taps.items);
        dip_signal_destroy(&renderer->presenter->wake);
        dip_free(renderer, renderer->presenter);
    }
    dip_maps_destroy(renderer);
    dip_components_destroy(renderer);
    dip_pipeline_destroy(renderer);
    dip_damage_destroy(renderer);
    dip_offscreens_destroy(renderer);
    dip_canvases_destroy(renderer);
    dip_tracing_destroy(renderer);
    dip_resources_destroy(renderer);
    dip_scene_destroy(renderer);
    dip_cache_free(renderer);
    dip_workers_destroy(renderer);
}

dip_renderer *dip_renderer_create(const dip_renderer_desc *desc, dip_error *error)
{
    static const dip_renderer_desc defaults;
    if (!desc)
        desc = &defaults;

    /* The allocator and the log are needed before there is a renderer to keep them in. */
    dip_renderer first = {.allocator = desc->allocator, .logger = desc->logger};
    dip_renderer *renderer =
        check_desc(&first, __func__, desc) ? dip_allocate(&first, 1, sizeof first) : NULL;
    if (renderer) {
        *renderer = first;
        if (dip_workers_create(renderer) && dip_scene_create(renderer) &&
            dip_resources_create(renderer) && dip_tracing_create(renderer) &&
            dip_canvases_create(renderer) && dip_offscreens_create(renderer) &&
            dip_damage_create(renderer) && dip_pipeline_create(renderer) &&
            dip_components_create(renderer) && dip_maps_create(renderer) &&
            create_presenter(renderer, desc))
            return renderer;
        first.error = renderer->error;
        destroy_modules(renderer);
        dip_free(&first, renderer);
    }
    if (error)
        *error = first.error;
    return NULL;
}

dip_result dip_renderer_destroy(dip_renderer *renderer)
{
    if (!renderer)
        return DIP_OK;
    if (!dip_check_idle(renderer, __func__))
        return dip_failure(renderer);
    destroy_modules(renderer);
    dip_free(renderer, renderer);
    return DIP_OK;
}

const dip_config *dip_get_config(const dip_renderer *renderer)
{
    return renderer ? &renderer->presenter->config : NULL;
}

static dip_result set_config(dip_renderer *renderer, const char *caller, dip_config *config)
{
    Presenter *presenter = renderer->presenter;
    if (!check_config(renderer, caller, config))
        return dip_failure(renderer);
    SizeKeys changed = {.logical = !size_equal(config->logical, presenter->config.logical),
                        .render_scale = config->render_scale != presenter->config.render_scale,
                        .resize = config->resize != presenter->config.resize};
    dip_config_settle_size(config, changed);
    if ((changed.logical || changed.render_scale || changed.resize) &&
        dip_request_logical_size(renderer, caller, config) != DIP_OK)
        return dip_failure(renderer);
    if (presenter->host && size_is_empty(config->window))
        config->window = presenter->config.window;
    presenter->config = *config;
    renderer->edited = true;
    return DIP_OK;
}

dip_result dip_set_config(dip_renderer *renderer, const dip_config *config)
{
    if (!dip_check_pointer(renderer, __func__, "config", config))
        return dip_failure(renderer);
    dip_config changed = *config;
    return set_config(renderer, __func__, &changed);
}

dip_result dip_configure(dip_renderer *renderer, const char *key, const char *value)
{
    if (!renderer)
        return DIP_ERROR_ARGUMENT;
    dip_config changed = renderer->presenter->config;
    dip_error error = {0};
    if (dip_config_set(&changed, key, value, &error) != DIP_OK)
        return dip_fail(renderer, error.code, "%s: %s", __func__, error.message);
    return set_config(renderer, __func__, &changed);
}

const dip_stats *dip_get_stats(const dip_renderer *renderer)
{
    return renderer ? &renderer->stats : NULL;
}

double dip_now(const dip_renderer *renderer)
{
    return renderer ? dip_clock_seconds() - renderer->presenter->created_seconds : 0;
}

double dip_time(const dip_renderer *renderer)
{
    return renderer ? renderer->scene->time : 0;
}

double dip_step_fraction(const dip_renderer *renderer)
{
    return renderer ? max_real(renderer->presenter->cadence.steps_owed, 0) : 0;
}

dip_result dip_set_paused(dip_renderer *renderer, bool paused)
{
    if (!renderer)
        return DIP_ERROR_ARGUMENT;
    Cadence *cadence = &renderer->presenter->cadence;
    /* The scene may have been still only for lack of steps. */
    renderer->edited |= cadence->paused && !paused;
    cadence->paused = paused;
    return DIP_OK;
}

bool dip_is_paused(const dip_renderer *renderer)
{
    return renderer && renderer->presenter->cadence.paused;
}

dip_result dip_set_time_scale(dip_renderer *renderer, double scale)
{
    if (!renderer ||
        !dip_check_limit(renderer, __func__, "the scale", scale, 0, DIP_MAX_TIME_SCALE))
        return dip_failure(renderer);
    Cadence *cadence = &renderer->presenter->cadence;
    renderer->edited |= cadence->time_scale == 0 && scale > 0; /* As when a pause ends. */
    cadence->time_scale = scale;
    return DIP_OK;
}

dip_result dip_set_stopped(dip_renderer *renderer, bool stopped)
{
    if (!renderer)
        return DIP_ERROR_ARGUMENT;
    renderer->presenter->stopped = stopped;
    renderer->edited = true;
    return DIP_OK;
}

dip_result dip_quit(dip_renderer *renderer, int status)
{
    if (!renderer)
        return DIP_ERROR_ARGUMENT;
    renderer->presenter->quitting = true;
    renderer->presenter->exit_status = status;
    return DIP_OK;
}

bool dip_quit_requested(const dip_renderer *renderer, int *status)
{
    if (renderer->presenter->quitting)
        *status = renderer->presenter->exit_status;
    return renderer->presenter->quitting;
}
