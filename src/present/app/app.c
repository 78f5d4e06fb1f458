/* The ready-made program's steps: its renderer, its host, one turn of its loop, and its end. */
#include "present/app/app.h"

#include "core/base/error.h"
#include "present/app/totals.h"
#include "present/hosts/sdl/hosts.h"
#include "present/presenter.h"
#include "present/readback.h"

#include <diptych/present.h>

#include <errno.h>
#include <string.h>

/* The most time that the first paint is given: a little over a frame. */
#define LONGEST_FIRST_PAINT_SECONDS 0.02

enum {
    HEADLESS_PAINTS_PER_SECOND = 60,
    HEADLESS_DEFAULT_PAINTS = 120
};

int dip_app_complain(const App *app, const char *message, int status)
{
    fprintf(stderr, "%s: %s\n", app->name, message);
    if (status == STATUS_USAGE)
        fprintf(stderr, "Try '%s --help'.\n", app->name);
    return status;
}

int dip_app_flush_output(const App *app)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return STATUS_DONE;
    dip_error error;
    dip_error_set(&error, DIP_ERROR_FILE, "cannot write to standard output: %s", strerror(errno));
    return dip_app_complain(app, error.message, STATUS_FAILED);
}

dip_renderer *dip_app_create_renderer(const App *app, bool runs_program)
{
    const dip_app_desc *given = app->desc;
    dip_renderer_desc desc = {
        .config = app->config, .allocator = given->allocator, .logger = given->logger};
    if (runs_program) {
        desc.user = given->user;
        desc.step = given->step;
        desc.frame = given->frame;
        desc.resized = given->resized;
        desc.steps_per_second = given->steps_per_second;
        desc.max_steps = given->max_steps;
    }
    dip_error error;
    dip_renderer *renderer = dip_renderer_create(&desc, &error);
    if (!renderer)
        dip_app_complain(app, error.message, STATUS_FAILED);
    return renderer;
}

static dip_result do_without_display(App *app, dip_renderer *renderer, const char *reason)
{
    dip_log(renderer, DIP_LOG_INFO, "running headless: %s", reason);
    app->lacks_display = true;
    dip_config *config = &app->config;
    config->headless = true;
    dip_result result = dip_set_config(renderer, config);
    return result == DIP_OK ? dip_open_headless(renderer) : result;
}

dip_result dip_app_open_host(App *app, dip_renderer *renderer)
{
    if (app->config.headless)
        return dip_open_headless(renderer);
    const char *title = app->desc->title ? app->desc->title : app->name;
    Host *host = NULL;
    dip_error no_display;
    dip_result result = dip_window_host_create(renderer, title, &host, &no_display);
    if (result == DIP_ERROR_UNSUPPORTED)
        return do_without_display(app, renderer, no_display.message);
    return result == DIP_OK ? dip_host_attach(renderer, host) : result;
}

/* Returns false once the program is to end. */
static bool deliver_events(App *app)
{
    dip_event event;
    bool closed = false;
    while (!closed && dip_poll_event(app->renderer, &event)) {
        if (app->desc->event)
            app->desc->event(app->renderer, &event, app->desc->user);
        closed = event.type == DIP_EVENT_QUIT;
    }
    return !dip_quit_requested(app->renderer, &app->status) && !closed;
}

/* A change of backend or GL API that is refused is taken back, and the program goes on. */
static bool paint(App *app)
{
    const dip_config *config = dip_get_config(app->renderer);
    dip_backend backend = config->backend;
    dip_gl_api gl_api = config->gl_api;
    app->paints++;
    double seconds = app->config.headless ? (double)app->paints / HEADLESS_PAINTS_PER_SECOND
                                          : dip_now(app->renderer);
    /* What `init` starts must not lose the time that loading took. */
    if (app->paints == 1)
        dip_cadence_skip(&app->renderer->presenter->cadence,
                         max_real(seconds - LONGEST_FIRST_PAINT_SECONDS, 0));
    if (dip_paint(app->renderer, seconds) == DIP_OK || config->backend != backend ||
        config->gl_api != gl_api)
        return true;
    app->status = STATUS_FAILED;
    return false;
}

static bool has_painted_enough(const App *app)
{
    int32_t frames = dip_get_config(app->renderer)->frames;
    if (frames == 0)
        return app->config.headless && app->paints >= HEADLESS_DEFAULT_PAINTS;
    return app->paints >= frames;
}

bool dip_app_turn(App *app)
{
    return deliver_events(app) && paint(app) && !dip_quit_requested(app->renderer, &app->status) &&
           !has_painted_enough(app);
}

/* Saves the picture that a program with no display could not show. A name of the library's choosing
 * is never just the program's, since a later run could load that file as its art. */
static int save_in_place_of_window(const App *app, const char *path)
{
    char stem[PATH_CAPACITY];
    char chosen[PATH_CAPACITY];
    snprintf(stem, sizeof stem, "%s-screenshot", app->name);
    dip_result result = path[0] ? dip_save_screenshot(app->renderer, path)
                                : dip_save_new_screenshot(app->renderer, stem, chosen);
    if (result != DIP_OK)
        return STATUS_FAILED;
    const char *saved = path[0] ? path : chosen;
    char absolute[PATH_CAPACITY];
    dip_log(app->renderer, DIP_LOG_INFO, "saved the picture as %s",
            dip_disk_resolve(saved, absolute) ? absolute : saved);
    return STATUS_DONE;
}

static int save_screenshot(const App *app)
{
    const char *path = dip_get_config(app->renderer)->screenshot;
    /* A program that quits from `init` has no picture to offer in place of its window. */
    if (app->lacks_display)
        return app->paints > 0 ? save_in_place_of_window(app, path) : STATUS_DONE;
    return !path[0] || dip_save_screenshot(app->renderer, path) == DIP_OK ? STATUS_DONE
                                                                          : STATUS_FAILED;
}

int dip_app_finish(App *app)
{
    int status = app->status == STATUS_DONE ? save_screenshot(app) : app->status;
    if (dip_get_config(app->renderer)->stats) {
        dip_print_totals(stdout, app->renderer);
        if (dip_app_flush_output(app) != STATUS_DONE && status == STATUS_DONE)
            status = STATUS_FAILED;
    }
    if (app->desc->cleanup)
        app->desc->cleanup(app->renderer, app->desc->user);
    return status;
}
