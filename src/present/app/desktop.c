/* The ready-made program's loop, on a system that lets it sleep. */
#include "core/base/clock.h"
#include "present/app/app.h"
#include "present/app/pacer.h"

#include <diptych/present.h>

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

/* For an app whose renderer has a host. */
static int run_program(App *app)
{
    if (app->desc->init && !app->desc->init(app->renderer, app->desc->user))
        return STATUS_FAILED;
    loop(app);
    return dip_app_finish(app);
}

int dip_app_main(App *app)
{
    app->renderer = dip_app_create_renderer(app, true);
    bool has_host = app->renderer && dip_app_open_host(app, app->renderer) == DIP_OK;
    int status = has_host ? run_program(app) : STATUS_FAILED;
    dip_renderer_destroy(app->renderer);
    return status;
}
