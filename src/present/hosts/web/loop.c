/* The ready-made program's loop in a browser: a turn for each animation frame. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "present/app/app.h"
#include "present/hosts/web/address.h"
#include "present/hosts/web/canvas_host.h"
#include "present/hosts/web/page.h"
#include "present/hosts/web/settings.h"
#include "present/presenter.h"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>

#include <stdio.h>

typedef struct WebApp {
    App app;
    PageSettings settings;
} WebApp;

static bool may_skip_turn(const App *app, double now)
{
    const dip_renderer *renderer = app->renderer;
    double wake = renderer->presenter->cadence.last_reading + dip_idle_seconds(renderer);
    return now < wake && !dip_get_config(renderer)->frames && !dip_web_needs_turn(renderer);
}

/* Returns whether this animation frame gets a turn. The clocks follow the ones that do not, so the
 * turn after a rest has the steps of one frame, as any other has. */
static bool wake_up(const App *app)
{
    dip_renderer *renderer = app->renderer;
    Presenter *presenter = renderer->presenter;
    double now = dip_now(renderer);
    /* A hidden tab gets no animation frames, and is owed no steps for them. */
    if (dip_web_was_hidden(renderer) && !presenter->stopped) {
        dip_cadence_rest(&presenter->cadence, now);
        renderer->scene->time = presenter->cadence.animation;
    }
    if (!may_skip_turn(app, now))
        return true;
    dip_slept_until(renderer, now);
    return false;
}

/* Two failures of a paint do not end the program. A context can go in the middle of one, and the
 * program has only to wait. A change that the page asked for can be refused, and is taken back. */
static bool forgive_failure(WebApp *self)
{
    App *app = &self->app;
    bool is_harmless =
        dip_web_context_is_lost(app->renderer) || dip_page_settings_refused(&self->settings);
    if (app->status != STATUS_FAILED || !is_harmless ||
        dip_quit_requested(app->renderer, &app->status))
        return false;
    app->status = STATUS_DONE;
    return true;
}

/* Returns whether the program goes on. */
static bool take_turn(WebApp *self)
{
    App *app = &self->app;
    dip_page_settings_take(&self->settings);
    bool rests = !app->config.headless && !wake_up(app);
    bool goes_on = rests || dip_app_turn(app) || forgive_failure(self);
    if (goes_on || app->status != STATUS_FAILED)
        dip_page_settings_publish(&self->settings);
    return goes_on;
}

static void destroy(WebApp *self)
{
    dip_renderer *renderer = self->app.renderer;
    dip_page_settings_close(&self->settings);
    dip_free(renderer, self);
    dip_renderer_destroy(renderer);
}

static void end_program(int status)
{
    dip_page_refuse_requests();
    dip_page_exit(status);
}

static EM_BOOL animate(double milliseconds, void *user)
{
    (void)milliseconds; /* Every other reading comes from dip_now(). */
    WebApp *self = user;
    if (take_turn(self))
        return EM_TRUE;
    int status = dip_app_finish(&self->app);
    destroy(self);
    end_program(status);
    return EM_FALSE;
}

/* Headless keeps its made-up clock but has a canvas, since a page has nowhere to save a picture. */
static bool open_host(App *app, bool asked_for_threads)
{
    if (asked_for_threads)
        dip_log(app->renderer, DIP_LOG_INFO, "using the single loop, since a page has one thread");
    return dip_open_window(app->renderer, app->desc->title) == DIP_OK;
}

/* Returns STATUS_DONE if the loop is on its way. */
static int start_program(App *app)
{
    dip_error error;
    if (dip_config_read_address(&app->config, &error) != DIP_OK) {
        dip_error_set(&error, error.code, "in the address, %s", error.message);
        fprintf(stderr, "%s: %s\n", app->name, error.message);
        dip_page_error(error.message);
        return STATUS_USAGE;
    }
    bool asked_for_threads = app->config.loop == DIP_LOOP_THREADED;
    app->config.loop = DIP_LOOP_SINGLE;
    dip_renderer *renderer = app->renderer = dip_app_create_renderer(app, true);
    WebApp *lasting = renderer ? dip_allocate(renderer, 1, sizeof *lasting) : NULL;
    if (!lasting) {
        dip_renderer_destroy(renderer);
        return STATUS_FAILED;
    }
    lasting->app = *app;
    dip_page_settings_open(&lasting->settings, renderer);
    if (!open_host(app, asked_for_threads) ||
        (app->desc->init && !app->desc->init(renderer, app->desc->user))) {
        destroy(lasting);
        return STATUS_FAILED;
    }
    emscripten_request_animation_frame_loop(animate, lasting);
    return STATUS_DONE;
}

/* Returning would end main(), whose locals hold the program's state. This leaves by a JavaScript
 * exception instead, which does not move the stack pointer back past them. */
int dip_app_main(App *app)
{
    int status = start_program(app);
    if (status != STATUS_DONE)
        end_program(status);
    emscripten_exit_with_live_runtime();
    return status;
}
