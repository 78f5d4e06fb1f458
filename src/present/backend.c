/* Chooses, starts and switches the backend. This is the only file that names the two. */
#include "bitmap/bitmap.h"
#include "core/base/error.h"
#include "core/frame/kept_targets.h"
#include "gpu/gpu.h"
#include "present/presenter.h"

/* Leaves the renderer with no backbuffer, and returns the one that it had. */
static Backbuffer *take_backbuffer(dip_renderer *renderer)
{
    Backbuffer *backbuffer = renderer->presenter->backbuffer;
    renderer->presenter->backbuffer = NULL;
    Presenter *presenter = renderer->presenter;
    presenter->running.has_surface = false;
    presenter->running.has_picture = false;
    presenter->running.has_presented = false;
    presenter->last_paint.damage = presenter->last_paint.changed = NULL;
    presenter->last_paint.damage_count = presenter->last_paint.changed_count = 0;
    return backbuffer;
}

static void forget_targets(dip_renderer *renderer)
{
    if (!dip_kept_targets_forget(renderer))
        return;
    Presenter *presenter = renderer->presenter;
    presenter->last_paint.lost_targets = presenter->owes_targets = true;
    atomic_store(&presenter->frame_pending, true);
}

void dip_backend_check_targets(dip_renderer *renderer)
{
    Backbuffer *backbuffer = renderer->presenter->backbuffer;
    if (backbuffer && backbuffer->lost_targets) {
        backbuffer->lost_targets = false;
        forget_targets(renderer);
    }
}

static dip_result save_targets(dip_renderer *renderer)
{
    if (!renderer->resources->kept_targets || !dip_backend_bind(renderer))
        return DIP_OK;
    dip_result result = dip_kept_targets_save(renderer, renderer->presenter->backbuffer);
    dip_backend_check_targets(renderer);
    return result;
}

static void drop_backbuffer(dip_renderer *renderer, bool context_lost)
{
    Backbuffer *backbuffer = take_backbuffer(renderer);
    if (!backbuffer)
        return;
    backbuffer->ops->destroy(backbuffer, context_lost);
    forget_targets(renderer);
}

Backbuffer *dip_backend_bind(dip_renderer *renderer)
{
    const Presenter *presenter = renderer->presenter;
    if (renderer->presenter->backbuffer && presenter->running.backend == DIP_BACKEND_GPU &&
        !presenter->host->ops->start_remote) {
        HostContext context = presenter->host->ops->bind_context(presenter->host);
        if (!context.load || context.serial != presenter->running.context)
            drop_backbuffer(renderer, true);
    }
    return renderer->presenter->backbuffer;
}

void dip_backend_release(dip_renderer *renderer)
{
    dip_backend_bind(renderer);
    drop_backbuffer(renderer, false);
}

/* If the context is lost, this succeeds and makes nothing. */
static dip_result create_gpu(dip_renderer *renderer, Host *host, GpuDriver *driver,
                             dip_error *error)
{
#if DIPTYCH_GPU
    HostContext context = host->ops->bind_context(host);
    if (!context.load)
        return DIP_OK;
    Backbuffer *backbuffer = dip_gpu_create(renderer, context.load, driver, error);
    renderer->presenter->backbuffer = backbuffer;
    renderer->presenter->running.context = context.serial;
    return backbuffer ? DIP_OK : error->code;
#else
    (void)renderer, (void)host, (void)driver;
    return dip_error_set(error, DIP_ERROR_UNSUPPORTED, "this build has DIPTYCH_GPU off");
#endif
}

static dip_result start_host(Host *host, dip_backend backend, dip_error *error)
{
    return host->ops->start ? host->ops->start(host, backend, error) : DIP_OK;
}

static dip_result start_gpu(dip_renderer *renderer, Host *host, GpuDriver *driver, dip_error *error)
{
    dip_result result = DIPTYCH_GPU ? start_host(host, DIP_BACKEND_GPU, error) : DIP_OK;
    return result == DIP_OK ? create_gpu(renderer, host, driver, error) : result;
}

static dip_backend start_automatic(dip_renderer *renderer, Host *host)
{
    GpuDriver driver = {0};
    dip_error error = {0};
    if (start_gpu(renderer, host, &driver, &error) != DIP_OK) {
        dip_log(renderer, DIP_LOG_INFO, "using the bitmap backend, since there is no GL: %s",
                error.message);
        return DIP_BACKEND_BITMAP;
    }
    if (driver.software) {
        drop_backbuffer(renderer, false);
        dip_log(renderer, DIP_LOG_INFO, "using the bitmap backend, since GL here is software: %s",
                driver.name);
        return DIP_BACKEND_BITMAP;
    }
    dip_log(renderer, DIP_LOG_INFO, "using the gpu backend, on %s", driver.name);
    return DIP_BACKEND_GPU;
}

static dip_result refuse_start(dip_renderer *renderer, dip_backend backend, const dip_error *error)
{
    return dip_fail(renderer, error->code, "the %s backend cannot start: %s",
                    dip_backend_name(backend), error->message);
}

/* Fails if the host can never show the backend that the settings name. It starts nothing. */
static dip_result check_host(dip_renderer *renderer, const Host *host)
{
    dip_backend backend = renderer->presenter->config.backend;
    dip_backend only = host->only_backend;
    if (only == DIP_BACKEND_AUTO || backend == DIP_BACKEND_AUTO || backend == only)
        return DIP_OK;
    return dip_fail(renderer, DIP_ERROR_UNSUPPORTED,
                    "the %s backend cannot start: the caller's %s takes only the %s backend",
                    dip_backend_name(backend), only == DIP_BACKEND_GPU ? "GL context" : "buffer",
                    dip_backend_name(only));
}

static dip_result start_here(dip_renderer *renderer, Host *host, dip_backend *backend)
{
    dip_error error = {0};
    dip_result result = DIP_OK;
    if (*backend == DIP_BACKEND_AUTO)
        *backend = start_automatic(renderer, host);
    else if (*backend == DIP_BACKEND_GPU)
        result = start_gpu(renderer, host, &(GpuDriver){0}, &error);
    if (*backend == DIP_BACKEND_BITMAP)
        result = start_host(host, *backend, &error);
    return result == DIP_OK ? DIP_OK : refuse_start(renderer, *backend, &error);
}

static dip_result start_remote(dip_renderer *renderer, Host *host, dip_backend *backend)
{
    Backbuffer *backbuffer = host->ops->start_remote(host, *backend);
    if (!backbuffer)
        return dip_failure(renderer);
    renderer->presenter->backbuffer = backbuffer;
    *backend = backbuffer->backend;
    return DIP_OK;
}

static dip_result start(dip_renderer *renderer, Host *host, dip_backend backend)
{
    dip_result result = host->ops->start_remote ? start_remote(renderer, host, &backend)
                                                : start_here(renderer, host, &backend);
    if (result != DIP_OK)
        return result;
    Presenter *presenter = renderer->presenter;
    presenter->running.backend = backend;
    presenter->running.asked = presenter->config.backend;
    presenter->running.gl_api = presenter->config.gl_api;
    presenter->last_paint.backend = backend;
    return DIP_OK;
}

/* Whether the choice is left to the library, and some material can run only on the CPU. */
static bool needs_bitmap(const dip_renderer *renderer, const Host *host)
{
    return renderer->presenter->config.backend == DIP_BACKEND_AUTO &&
           host->only_backend == DIP_BACKEND_AUTO &&
           renderer->resources->materials_without_glsl > 0;
}

/* The renderer must have no backbuffer. */
static dip_result start_configured(dip_renderer *renderer, Host *host)
{
    dip_backend backend = renderer->presenter->config.backend;
    dip_result result = check_host(renderer, host);
    if (result != DIP_OK)
        return result;
    if (needs_bitmap(renderer, host)) {
        dip_log(renderer, DIP_LOG_INFO,
                "using the bitmap backend, since a material has a span function and no GLSL");
        backend = DIP_BACKEND_BITMAP;
    }
    return start(renderer, host, backend == DIP_BACKEND_AUTO ? host->only_backend : backend);
}

/* Whether binding the old host's context would displace one that the caller has just handed over.
 */
static bool would_displace(const Presenter *presenter, const Host *host)
{
    return host->only_backend == DIP_BACKEND_GPU && presenter->running.backend == DIP_BACKEND_GPU;
}

dip_result dip_backend_move(dip_renderer *renderer, Host *host)
{
    Presenter *presenter = renderer->presenter;
    dip_result result = check_host(renderer, host);
    if (result == DIP_OK && !would_displace(presenter, host))
        result = save_targets(renderer);
    if (result != DIP_OK)
        return result;
    /* The caller's context is current now, and cannot be made so again once the new host starts. */
    if (presenter->host && presenter->host->only_backend == DIP_BACKEND_GPU)
        dip_backend_release(renderer);

    Running running = presenter->running;
    dip_paint_info last_paint = presenter->last_paint;
    Backbuffer *old = take_backbuffer(renderer);
    result = start_configured(renderer, host);
    if (result != DIP_OK) {
        renderer->presenter->backbuffer = old;
        presenter->running = running;
        presenter->last_paint = last_paint;
    } else if (old) {
        /* The old backbuffer's GL objects go with the old host's context. Binding that to delete
         * them would displace a context that the caller has just handed over. */
        old->ops->destroy(old, true);
        forget_targets(renderer);
    }
    return result;
}

static bool running_backend_suits(const dip_renderer *renderer)
{
    const Presenter *presenter = renderer->presenter;
    const Running *running = &presenter->running;
    const dip_config *config = &presenter->config;
    return running->backend != DIP_BACKEND_AUTO &&
           (config->backend == running->asked || config->backend == running->backend) &&
           (running->backend != DIP_BACKEND_GPU ||
            (config->gl_api == running->gl_api && !needs_bitmap(renderer, presenter->host)));
}

/* If the new backend cannot start, the old one and its settings come back. */
static dip_result switch_backend(dip_renderer *renderer)
{
    Presenter *presenter = renderer->presenter;
    dip_backend old = presenter->running.backend;
    dip_result result = save_targets(renderer);
    if (result == DIP_OK) {
        dip_backend_release(renderer);
        presenter->running.backend = presenter->last_paint.backend = DIP_BACKEND_AUTO;
        result = start_configured(renderer, presenter->host);
    }
    if (result != DIP_OK && old != DIP_BACKEND_AUTO) {
        presenter->config.backend = presenter->running.asked;
        presenter->config.gl_api = presenter->running.gl_api;
        if (presenter->running.backend == DIP_BACKEND_AUTO)
            start(renderer, presenter->host, old);
    }
    return result;
}

static dip_result create_backbuffer(dip_renderer *renderer)
{
    const Presenter *presenter = renderer->presenter;
    dip_backend backend = presenter->running.backend;
    if (presenter->host->ops->start_remote)
        return start_remote(renderer, presenter->host, &backend);
    if (backend == DIP_BACKEND_BITMAP) {
        renderer->presenter->backbuffer = dip_bitmap_create(renderer);
        return renderer->presenter->backbuffer ? DIP_OK : dip_failure(renderer);
    }
    dip_error error = {0};
    if (create_gpu(renderer, presenter->host, &(GpuDriver){0}, &error) != DIP_OK)
        return refuse_start(renderer, DIP_BACKEND_GPU, &error);
    return DIP_OK;
}

Backbuffer *dip_backend_create_aside(dip_renderer *renderer)
{
    return dip_bitmap_create(renderer);
}

dip_result dip_backend_ensure(dip_renderer *renderer)
{
    Presenter *presenter = renderer->presenter;
    dip_result switched = DIP_OK;
    if (running_backend_suits(renderer))
        presenter->running.asked = presenter->config.backend;
    else
        switched = switch_backend(renderer);
    if (presenter->running.backend == DIP_BACKEND_AUTO || dip_backend_bind(renderer))
        return switched;
    dip_result created = create_backbuffer(renderer);
    return created != DIP_OK ? created : switched;
}
