/* Takes requests for a logical size, and gives the backbuffer a surface of that size. */
#include "core/base/check.h"
#include "core/base/workers.h"
#include "core/frame/kept_targets.h"
#include "present/presenter.h"

static dip_result scale_size(dip_renderer *renderer, const char *caller, dip_size destination,
                             double scale, dip_size *logical)
{
    if (scale == 0)
        scale = 1;
    double width = max_real(round(destination.width * scale), 1);
    double height = max_real(round(destination.height * scale), 1);
    if (width > DIP_MAX_SIZE || height > DIP_MAX_SIZE)
        return dip_fail(renderer, DIP_ERROR_LIMIT,
                        "%s: a render scale of %g makes %dx%d into %gx%g; the limit is %d a side",
                        caller, scale, destination.width, destination.height, width, height,
                        DIP_MAX_SIZE);
    *logical = (dip_size){(int32_t)width, (int32_t)height};
    return DIP_OK;
}

dip_result dip_request_logical_size(dip_renderer *renderer, const char *caller,
                                    const dip_config *config)
{
    Presenter *presenter = renderer->presenter;
    dip_size size = config->logical;
    dip_size destination = destination_size(presenter);
    if (size_is_empty(size) && !size_is_empty(destination) &&
        scale_size(renderer, caller, destination, config->render_scale, &size) != DIP_OK)
        return dip_failure(renderer);
    presenter->wanted_size = size;
    presenter->awaits_destination = size_is_empty(size);
    renderer->edited = true;
    return DIP_OK;
}

dip_result dip_set_render_scale(dip_renderer *renderer, double scale)
{
    if (!renderer ||
        !dip_check_number(renderer, __func__, "the render scale", scale, DIP_MAX_FACTOR))
        return dip_failure(renderer);
    if (scale <= 0)
        return dip_fail(renderer, DIP_ERROR_ARGUMENT,
                        "%s: the render scale is %g; it must be above 0", __func__, scale);
    dip_config *config = &renderer->presenter->config;
    dip_result result =
        dip_request_logical_size(renderer, __func__, &(dip_config){.render_scale = scale});
    if (result == DIP_OK) {
        config->render_scale = scale;
        config->logical = (dip_size){0};
    }
    return result;
}

dip_result dip_set_logical_size(dip_renderer *renderer, dip_size size)
{
    if (!renderer || !dip_check_size(renderer, __func__, "the logical size", size, 1))
        return dip_failure(renderer);
    renderer->presenter->config.logical = size;
    return dip_request_logical_size(renderer, __func__, &renderer->presenter->config);
}

static SurfaceSettings surface_settings(const dip_config *config)
{
    return (SurfaceSettings){config->logical, config->render_scale, config->msaa, config->threads,
                             config->simd};
}

/* Goes back to what the surface at hand was made for, so that the same failure is not met again on
 * every paint. */
static void withdraw_request(dip_renderer *renderer)
{
    Presenter *presenter = renderer->presenter;
    const SurfaceSettings *settings = &presenter->running.surface;
    presenter->config.logical = settings->logical;
    presenter->config.render_scale = settings->render_scale;
    presenter->config.msaa = settings->msaa;
    presenter->config.threads = settings->threads;
    presenter->config.simd = settings->simd;
    presenter->wanted_size = renderer->scene->size;
    presenter->awaits_destination = false;
}

void dip_set_cache_budget(dip_renderer *renderer)
{
    int32_t kib = renderer->presenter->config.cache_kib;
    uint64_t two_backbuffers = 2 * rect_area(rect_of_size(renderer->scene->size)) * sizeof(Pixel);
    double bytes =
        kib > 0 ? 1024.0 * kib : max_real((double)two_backbuffers, SMALLEST_CACHE_BUDGET);
    renderer->cache.budget = (size_t)min_real(bytes, 1024.0 * DIP_MAX_CACHE_KIB);
}

static dip_result apply_request(dip_renderer *renderer, dip_size destination)
{
    Presenter *presenter = renderer->presenter;
    const dip_config *config = &presenter->config;
    if (presenter->awaits_destination &&
        scale_size(renderer, "dip_paint", destination, config->render_scale,
                   &presenter->wanted_size) != DIP_OK)
        return dip_failure(renderer);
    presenter->awaits_destination = false;

    SurfaceDesc desc = {.size = presenter->wanted_size,
                        .samples = max_int(config->msaa, 1),
                        .threads = config->threads ? config->threads : presenter->default_threads,
                        .simd = config->simd};
    Backbuffer *backbuffer = renderer->presenter->backbuffer;
    /* GL makes its targets again for another count of samples. */
    if (presenter->running.backend == DIP_BACKEND_GPU &&
        config->msaa != presenter->running.surface.msaa &&
        dip_kept_targets_save(renderer, backbuffer) != DIP_OK)
        return dip_failure(renderer);
    SurfaceContents contents = SURFACE_BEHIND;
    dip_result result = backbuffer->ops->ensure(backbuffer, &desc, &contents);
    dip_backend_check_targets(renderer);
    presenter->running.is_behind = contents == SURFACE_BEHIND;
    if (result != DIP_OK)
        return result;
    presenter->running.has_surface = true;
    presenter->running.has_picture &= contents != SURFACE_NEW;
    presenter->running.surface = surface_settings(config);
    dip_scene_set_size(renderer->scene, desc.size);
    dip_set_cache_budget(renderer);
    renderer->simd = desc.simd;
    dip_workers_set_threads(renderer, desc.threads);
    return DIP_OK;
}

dip_result dip_ensure_surface(dip_renderer *renderer, dip_size destination)
{
    dip_result result = apply_request(renderer, destination);
    if (result != DIP_OK && renderer->presenter->running.has_surface)
        withdraw_request(renderer);
    return result;
}
