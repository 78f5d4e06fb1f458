/* Takes requests for a logical size, and gives the backbuffer a surface of that size. */
#include "core/base/check.h"
#include "core/base/workers.h"
#include "core/frame/kept_targets.h"
#include "present/config/config.h"
#include "present/presenter.h"

#define ROUNDING 1e-6 /* A scale such as a third gives whole numbers only to within this. */

/* A logical size that comes from the destination's. It can be past the limit. */
typedef struct DerivedSize {
    dip_size base; /* What `scale` multiplies. */
    double scale, width, height;
} DerivedSize;

/* A size that follows is rounded up, so that the picture leaves no margin. */
static double round_side(bool follows, double side)
{
    return max_real(follows ? ceil(side - ROUNDING) : round(side), 1);
}

static DerivedSize derive_size(const dip_config *config, HostSize host)
{
    bool follows = config->resize == DIP_RESIZE_FOLLOW;
    bool counts_points =
        (follows || config->resolution == DIP_RESOLUTION_NATIVE) && !size_is_empty(host.points);
    dip_size base = counts_points ? host.points : host.pixels;
    double scale = config->render_scale != 0 ? config->render_scale : 1;
    double multiple = floor(host.pixels.width / (base.width * scale) + ROUNDING);
    if (follows && config->fit == DIP_FIT_INTEGER && multiple >= 1) {
        base = host.pixels;
        scale = 1 / multiple;
    }
    base = upright_size(base, host.rotation);
    return (DerivedSize){base, scale, round_side(follows, base.width * scale),
                         round_side(follows, base.height * scale)};
}

dip_size dip_next_logical_size(const dip_renderer *renderer, HostSize host)
{
    const dip_config *config = &renderer->presenter->config;
    if (config->resize != DIP_RESIZE_FOLLOW || size_is_empty(host.pixels))
        return renderer->scene->surface.size;
    DerivedSize size = derive_size(config, host);
    return (dip_size){(int32_t)min_real(size.width, DIP_MAX_SIZE),
                      (int32_t)min_real(size.height, DIP_MAX_SIZE)};
}

static dip_result take_size(dip_renderer *renderer, const char *caller, DerivedSize size,
                            dip_size *logical)
{
    if (size.width > DIP_MAX_SIZE || size.height > DIP_MAX_SIZE)
        return dip_fail(renderer, DIP_ERROR_LIMIT,
                        "%s: a render scale of %g makes %dx%d into %gx%g; the limit is %d a side",
                        caller, size.scale, size.base.width, size.base.height, size.width,
                        size.height, DIP_MAX_SIZE);
    *logical = (dip_size){(int32_t)size.width, (int32_t)size.height};
    return DIP_OK;
}

dip_result dip_request_logical_size(dip_renderer *renderer, const char *caller,
                                    const dip_config *config)
{
    Presenter *presenter = renderer->presenter;
    dip_size size = config->resize == DIP_RESIZE_FOLLOW ? (dip_size){0} : config->logical;
    HostSize host = host_size(presenter);
    if (size_is_empty(size) && !size_is_empty(host.pixels) &&
        take_size(renderer, caller, derive_size(config, host), &size) != DIP_OK)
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
    dip_config config = renderer->presenter->config;
    config.render_scale = scale;
    dip_config_settle_size(&config, (SizeKeys){.render_scale = true});
    dip_result result = dip_request_logical_size(renderer, __func__, &config);
    if (result == DIP_OK)
        renderer->presenter->config = config;
    return result;
}

dip_result dip_set_logical_size(dip_renderer *renderer, dip_size size)
{
    if (!renderer || !dip_check_size(renderer, __func__, "the logical size", size, 1))
        return dip_failure(renderer);
    dip_config *config = &renderer->presenter->config;
    config->logical = size;
    dip_config_settle_size(config, (SizeKeys){.logical = true});
    return dip_request_logical_size(renderer, __func__, config);
}

static SurfaceSettings surface_settings(const dip_config *config)
{
    return (SurfaceSettings){config->logical,    config->render_scale, config->resize,
                             config->resolution, config->msaa,         config->threads,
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
    presenter->config.resize = settings->resize;
    presenter->config.resolution = settings->resolution;
    presenter->config.msaa = settings->msaa;
    presenter->config.threads = settings->threads;
    presenter->config.simd = settings->simd;
    presenter->wanted_size = renderer->scene->surface.size;
    presenter->awaits_destination = false;
}

void dip_set_cache_budget(dip_renderer *renderer)
{
    int32_t kib = renderer->presenter->config.cache_kib;
    uint64_t two_backbuffers =
        2 * rect_area(rect_of_size(renderer->scene->surface.pixels)) * sizeof(Pixel);
    double bytes =
        kib > 0 ? 1024.0 * kib : max_real((double)two_backbuffers, SMALLEST_CACHE_BUDGET);
    renderer->cache.budget = (size_t)min_real(bytes, 1024.0 * DIP_MAX_CACHE_KIB);
}

/* At native resolution, the backbuffer is the part of the fitted picture that the host shows. */
static ViewSurface choose_surface(const dip_config *config, dip_size logical, HostSize host)
{
    Fitting fitting = fit_to_host(config, logical, host);
    ViewSurface surface = unscaled_surface(logical);
    if (rect_is_empty(fitting.image))
        return surface;
    Rect image = fitting.image;
    if (!rect_equal(image, fitting.whole)) {
        dip_point first = fitting_to_logical(&fitting, (dip_point){image.left, image.top});
        dip_point last = fitting_to_logical(&fitting, (dip_point){image.right, image.bottom});
        surface.visible = rect_intersect(
            (Rect){floor_int(first.x), floor_int(first.y), ceil_int(last.x), ceil_int(last.y)},
            surface.visible);
    }
    if (config->resolution == DIP_RESOLUTION_NATIVE) {
        surface.pixels = rect_size(image);
        surface.to_pixels =
            (Displacement){(double)fitting.numerator / fitting.denominator,
                           {fitting.whole.left - image.left, fitting.whole.top - image.top}};
    }
    return surface;
}

static dip_result apply_request(dip_renderer *renderer, HostSize host)
{
    Presenter *presenter = renderer->presenter;
    const dip_config *config = &presenter->config;
    if ((presenter->awaits_destination || config->resize == DIP_RESIZE_FOLLOW) &&
        take_size(renderer, "dip_paint", derive_size(config, host), &presenter->wanted_size) !=
            DIP_OK)
        return dip_failure(renderer);
    presenter->awaits_destination = false;

    ViewSurface surface = choose_surface(config, presenter->wanted_size, host);
    const ViewSurface *old = &renderer->scene->surface;
    SurfaceDesc desc = {.size = surface.pixels,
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
    presenter->running.has_picture &= contents != SURFACE_NEW &&
                                      size_equal(surface.size, old->size) &&
                                      rect_equal(surface.visible, old->visible) &&
                                      displacements_equal(surface.to_pixels, old->to_pixels);
    presenter->running.surface = surface_settings(config);
    dip_scene_set_surface(renderer->scene, surface);
    dip_set_cache_budget(renderer);
    renderer->simd = desc.simd;
    dip_workers_set_threads(renderer, desc.threads);
    return DIP_OK;
}

dip_result dip_ensure_surface(dip_renderer *renderer, HostSize host)
{
    dip_result result = apply_request(renderer, host);
    if (result != DIP_OK && renderer->presenter->running.has_surface)
        withdraw_request(renderer);
    return result;
}

void dip_describe_density(dip_renderer *renderer, HostSize host)
{
    if (!size_is_empty(host.pixels) && !size_is_empty(host.points))
        renderer->presenter->last_paint.density = (double)host.pixels.width / host.points.width;
}

void dip_describe_fitting(dip_renderer *renderer, dip_size logical, HostSize host)
{
    dip_paint_info *info = &renderer->presenter->last_paint;
    Fitting fitting = fit_to_host(&renderer->presenter->config, logical, host);
    info->destination = host.pixels;
    info->image = rect_to_public(fitting.whole);
    info->scale = (double)fitting.numerator / fitting.denominator;
}
