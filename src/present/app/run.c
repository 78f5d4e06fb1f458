/* The ready-made program: settings, a renderer, a window or none, and the loop. */
#include "core/base/clock.h"
#include "core/base/error.h"
#include "present/app/pacer.h"
#include "present/app/totals.h"
#include "present/config/config.h"
#include "present/sdl/hosts.h"

#include <diptych/app.h>
#include <diptych/present.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATUS_DONE = 0,
    STATUS_FAILED = 1,
    STATUS_USAGE = 2
};

enum {
    HEADLESS_PAINTS_PER_SECOND = 60,
    HEADLESS_DEFAULT_PAINTS = 120
};

typedef struct App {
    const dip_app_desc *desc;
    const char *name; /* The program's, without its folder. */
    dip_renderer *renderer;
    bool headless;
    bool lacks_display; /* It is headless without having been asked. */
    int64_t paints;
    int status;
} App;

static const char *program_name(int argc, char *const *argv)
{
    const char *path = argc > 0 && argv && argv[0] ? argv[0] : "";
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return *name ? name : "diptych";
}

/* For failures that no renderer has logged. */
static int complain(const App *app, const char *message, int status)
{
    fprintf(stderr, "%s: %s\n", app->name, message);
    if (status == STATUS_USAGE)
        fprintf(stderr, "Try '%s --help'.\n", app->name);
    return status;
}

static int flush_output(const App *app)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return STATUS_DONE;
    dip_error error;
    dip_error_set(&error, DIP_ERROR_FILE, "cannot write to standard output: %s", strerror(errno));
    return complain(app, error.message, STATUS_FAILED);
}

static dip_result do_without_display(App *app, const char *reason)
{
    dip_log(app->renderer, DIP_LOG_INFO, "running headless: %s", reason);
    app->headless = true;
    app->lacks_display = true;
    dip_config config = *dip_get_config(app->renderer);
    config.headless = true;
    if (!config.screenshot[0])
        snprintf(config.screenshot, sizeof config.screenshot, "%s.png", app->name);
    dip_result result = dip_set_config(app->renderer, &config);
    return result == DIP_OK ? dip_open_headless(app->renderer) : result;
}

static dip_result open_host(App *app)
{
    if (app->headless)
        return dip_open_headless(app->renderer);
    const char *title = app->desc->title ? app->desc->title : app->name;
    Host *host = NULL;
    dip_error no_display;
    dip_result result = dip_window_host_create(app->renderer, title, &host, &no_display);
    if (result == DIP_ERROR_UNSUPPORTED)
        return do_without_display(app, no_display.message);
    return result == DIP_OK ? dip_host_attach(app->renderer, host) : result;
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
    double seconds =
        app->headless ? (double)app->paints / HEADLESS_PAINTS_PER_SECOND : dip_now(app->renderer);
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
        return app->headless && app->paints >= HEADLESS_DEFAULT_PAINTS;
    return app->paints >= frames;
}

/* One turn of the loop, which returns whether another is wanted. It never waits, so anything that
 * calls back once a refresh can drive it. */
static bool turn(App *app)
{
    return deliver_events(app) && paint(app) && !dip_quit_requested(app->renderer, &app->status) &&
           !has_painted_enough(app);
}

/* With nothing to show, as when minimised, even a loop without vsync is paced. */
static void loop(App *app)
{
    dip_renderer *renderer = app->renderer;
    Pacer pacer = {dip_now(renderer)};
    while (turn(app)) {
        Host *host = dip_current_host(renderer);
        bool unpaced = dip_get_config(renderer)->no_vsync && dip_last_paint(renderer)->presented;
        if (host && host->ops->refresh_seconds && !unpaced)
            dip_sleep(dip_pacer_next(&pacer, dip_now(renderer), host->ops->refresh_seconds(host)));
    }
}

static int save_screenshot(const App *app)
{
    const char *path = dip_get_config(app->renderer)->screenshot;
    /* A program that quits from `init` has no picture to offer in place of its window. */
    if (!path[0] || (app->lacks_display && app->paints == 0))
        return STATUS_DONE;
    if (dip_save_screenshot(app->renderer, path) != DIP_OK)
        return STATUS_FAILED;
    if (app->lacks_display) {
        char *absolute = realpath(path, NULL);
        dip_log(app->renderer, DIP_LOG_INFO, "saved the picture as %s", absolute ? absolute : path);
        free(absolute);
    }
    return STATUS_DONE;
}

static int finish(App *app)
{
    int status = app->status == STATUS_DONE ? save_screenshot(app) : app->status;
    if (dip_get_config(app->renderer)->stats) {
        dip_print_totals(stdout, app->renderer);
        if (flush_output(app) != STATUS_DONE && status == STATUS_DONE)
            status = STATUS_FAILED;
    }
    if (app->desc->cleanup)
        app->desc->cleanup(app->renderer, app->desc->user);
    return status;
}

static int run(App *app, const dip_config *config)
{
    const dip_app_desc *desc = app->desc;
    dip_renderer_desc renderer_desc = {.config = *config,
                                       .allocator = desc->allocator,
                                       .logger = desc->logger,
                                       .user = desc->user,
                                       .step = desc->step,
                                       .frame = desc->frame,
                                       .resized = desc->resized,
                                       .steps_per_second = desc->steps_per_second,
                                       .max_steps = desc->max_steps};
    dip_error error;
    app->renderer = dip_renderer_create(&renderer_desc, &error);
    if (!app->renderer)
        return complain(app, error.message, STATUS_FAILED);
    app->headless = config->headless;

    int status = STATUS_FAILED;
    if (open_host(app) == DIP_OK && (!desc->init || desc->init(app->renderer, desc->user))) {
        loop(app);
        status = finish(app);
    }
    dip_renderer_destroy(app->renderer);
    return status;
}

int dip_run(const dip_app_desc *desc, int argc, char *const *argv)
{
    static const dip_app_desc defaults = {0};
    App app = {.desc = desc ? desc : &defaults, .name = program_name(argc, argv)};
    dip_command_line command_line = {.argc = argc,
                                     .argv = argv,
                                     .options = app.desc->options,
                                     .option_count = app.desc->option_count};
    if (dip_config_wants_help(&command_line)) {
        dip_config_print_usage(stdout, &command_line);
        return flush_output(&app);
    }
    dip_config config = app.desc->config;
    dip_error error;
    if (dip_config_load(&config, &command_line, &error) != DIP_OK)
        return complain(&app, error.message,
                        error.code == DIP_ERROR_FILE ? STATUS_FAILED : STATUS_USAGE);
    return run(&app, &config);
}
