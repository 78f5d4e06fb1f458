/* Gives the renderer its host, and passes window calls on to it. */
#include "core/base/check.h"
#include "core/frame/kept_targets.h"
#include "present/hosts/sdl/hosts.h"
#include "present/presenter.h"

bool dip_check_idle(dip_renderer *renderer, const char *caller)
{
    if (renderer && !renderer->presenter->painting)
        return dip_check_phase(renderer, caller, PHASE_OPEN);
    dip_fail(renderer, DIP_ERROR_STATE, "%s: not allowed from a callback, while a paint is running",
             caller);
    return false;
}

Host *dip_current_host(const dip_renderer *renderer)
{
    return renderer ? renderer->presenter->host : NULL;
}

dip_size dip_window_size(const dip_config *config)
{
    if (!size_is_empty(config->window))
        return config->window;
    return size_is_empty(config->logical) ? (dip_size){1280, 720} : config->logical;
}

dip_result dip_host_attach(dip_renderer *renderer, Host *host)
{
    Presenter *presenter = renderer->presenter;
    dip_result result = dip_backend_move(renderer, host);
    Host *unwanted = result == DIP_OK ? presenter->host : host;
    if (result == DIP_OK) {
        presenter->host = host;
        presenter->input.host_is_told = false;
        renderer->edited = true;
        /* From here on, a new logical size must not resize the destination. */
        presenter->config.window = dip_window_size(&presenter->config);
        dip_describe_density(renderer, host_size(presenter));
    }
    if (unwanted)
        unwanted->ops->destroy(unwanted);
    return result;
}

dip_result dip_close_host(dip_renderer *renderer)
{
    if (!dip_check_idle(renderer, __func__))
        return dip_failure(renderer);
    Presenter *presenter = renderer->presenter;
    /* A failure is logged, and the next paint says that the contents were lost. */
    if (dip_backend_bind(renderer))
        dip_kept_targets_save(renderer, presenter->backbuffer);
    dip_backend_release(renderer);
    if (presenter->host)
        presenter->host->ops->destroy(presenter->host);
    presenter->host = NULL;
    presenter->running.backend = presenter->last_paint.backend = DIP_BACKEND_AUTO;
    return DIP_OK;
}

dip_result dip_open_window(dip_renderer *renderer, const char *title)
{
    if (!dip_check_idle(renderer, __func__))
        return dip_failure(renderer);
    Host *host = NULL;
    dip_error no_display;
    dip_result result = dip_window_host_create(renderer, title, &host, &no_display);
    if (result == DIP_ERROR_UNSUPPORTED)
        return dip_fail(renderer, result, "%s: %s; dip_open_headless() needs none", __func__,
                        no_display.message);
    return result == DIP_OK ? dip_host_attach(renderer, host) : result;
}

dip_result dip_set_title(dip_renderer *renderer, const char *title)
{
    if (!dip_check_pointer(renderer, __func__, "title", title))
        return dip_failure(renderer);
    Host *host = dip_current_host(renderer);
    return host && host->ops->set_title ? host->ops->set_title(host, title) : DIP_OK;
}

dip_result dip_set_fullscreen(dip_renderer *renderer, bool fullscreen)
{
    if (!renderer)
        return DIP_ERROR_ARGUMENT;
    Host *host = dip_current_host(renderer);
    return host && host->ops->set_fullscreen ? host->ops->set_fullscreen(host, fullscreen) : DIP_OK;
}

bool dip_is_fullscreen(const dip_renderer *renderer)
{
    Host *host = dip_current_host(renderer);
    return host && host->ops->is_fullscreen && host->ops->is_fullscreen(host);
}

dip_result dip_set_cursor(dip_renderer *renderer, dip_cursor cursor)
{
    if (!renderer || !dip_check_enum(renderer, __func__, "cursor", cursor, DIP_CURSOR_FORBIDDEN))
        return dip_failure(renderer);
    Host *host = dip_current_host(renderer);
    return host && host->ops->set_cursor ? host->ops->set_cursor(host, cursor) : DIP_OK;
}
