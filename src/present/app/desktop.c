/* The ready-made program's loop, on a system that lets it sleep. */
#include "core/base/clock.h"
#include "present/app/app.h"
#include "present/app/pacer.h"
#include "present/hosts/render_thread/render_thread.h"

/* With nothing to show, as when minimised, even a loop without vsync is paced. */
static void loop(App *app)
{
    dip_renderer *renderer = app->renderer;
    Pacer pacer = {dip_now(renderer)};
    while (dip_app_turn(app)) {
        Host *host = dip_current_host(renderer);
        if (app->config.headless || !host || !host->ops->refresh_seconds)
            continue;
        if (!dip_get_config(renderer)->no_vsync || !dip_last_paint(renderer)->presented)
            dip_sleep(dip_pacer_next(&pacer, dip_now(renderer), host->ops->refresh_seconds(host)));
        if (dip_idle_seconds(renderer) > 0 && !dip_get_config(renderer)->frames) {
            dip_wait(renderer);
            pacer.turn_start = dip_now(renderer);
        }
    }
}

/* Runs the program. The app's renderer must have a host. */
static int run_program(App *app)
{
    if (app->desc->init && !app->desc->init(app->renderer, app->desc->user))
        return STATUS_FAILED;
    loop(app);
    if (dip_render_thread_flush(app->renderer) != DIP_OK)
        app->status = STATUS_FAILED;
    return dip_app_finish(app);
}

static int run_single(App *app)
{
    app->renderer = dip_app_create_renderer(app, true);
    bool has_host = app->renderer && dip_app_open_host(app, app->renderer) == DIP_OK;
    int status = has_host ? run_program(app) : STATUS_FAILED;
    dip_renderer_destroy(app->renderer);
    return status;
}

typedef struct Engine {
    App *app;
    RenderThread thread;
    int status;
} Engine;

static void run_engine(void *argument)
{
    Engine *engine = argument;
    App *app = engine->app;
    app->renderer = dip_app_create_renderer(app, true);
    if (app->renderer &&
        dip_render_thread_attach(app->renderer, &engine->thread, app->config.headless) == DIP_OK)
        engine->status = run_program(app);
    dip_renderer_destroy(app->renderer);
    dip_render_thread_close(&engine->thread);
}

/* The window stays on the calling thread, since some systems allow it on no other. */
static int run_threaded(App *app)
{
    Engine engine = {.app = app, .status = STATUS_FAILED};
    dip_renderer *window = dip_app_create_renderer(app, false);
    if (window && dip_app_open_host(app, window) == DIP_OK) {
        dip_render_thread_init(&engine.thread, window);
        Thread thread;
        if (dip_thread_start(&thread, run_engine, &engine)) {
            dip_render_thread_serve(&engine.thread);
            dip_thread_join(&thread);
        } else {
            dip_app_complain(app, "the system will not start a thread", STATUS_FAILED);
        }
        dip_render_thread_free(&engine.thread);
    }
    dip_renderer_destroy(window);
    return engine.status;
}

int dip_app_main(App *app)
{
    return app->config.loop == DIP_LOOP_THREADED ? run_threaded(app) : run_single(app);
}
