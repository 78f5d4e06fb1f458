/* The headless host: a destination that nobody sees. On the bitmap backend it is plain memory, and
 * SDL is never started. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "present/hosts/sdl/hosts.h"

typedef struct HeadlessHost {
    Host host;
    HiddenContext context; /* The context is open only on the gpu backend. */
    Pixel *pixels;
    dip_size size; /* The size of `pixels`. */
    int32_t age;
} HeadlessHost;

static void replace_pixels(HeadlessHost *self, Pixel *pixels, dip_size size)
{
    dip_free(self->host.renderer, self->pixels);
    self->pixels = pixels;
    self->size = size;
    self->age = 0;
}

static dip_result start(Host *host, dip_backend backend, dip_error *error)
{
    HeadlessHost *self = (HeadlessHost *)host;
    replace_pixels(self, NULL, (dip_size){0});
    dip_hidden_context_close(&self->context);
    if (backend == DIP_BACKEND_BITMAP)
        return DIP_OK;
    return dip_hidden_context_open(&self->context, host->renderer, error);
}

static HostSize measure(Host *host)
{
    dip_size size = dip_window_size(dip_get_config(host->renderer));
    return (HostSize){.pixels = size, .points = size};
}

static HostContext bind_context(Host *host)
{
    return dip_hidden_context_bind(&((HeadlessHost *)host)->context);
}

static dip_result acquire(Host *host, Destination *destination)
{
    HeadlessHost *self = (HeadlessHost *)host;
    dip_size size = measure(host).pixels;
    if (self->context.window) {
        *destination = (Destination){.size = size, .offscreen = true, .age = self->age};
        return DIP_OK;
    }
    if (!size_equal(size, self->size)) {
        Pixel *pixels =
            dip_allocate(host->renderer, (size_t)size.width * (size_t)size.height, sizeof *pixels);
        if (!pixels)
            return dip_failure(host->renderer);
        replace_pixels(self, pixels, size);
    }
    *destination = (Destination){.size = size,
                                 .pixels = (uint8_t *)self->pixels,
                                 .pitch = (size_t)size.width * sizeof *self->pixels,
                                 .format = DIP_FORMAT_RGBA,
                                 .age = self->age};
    return DIP_OK;
}

static dip_result commit(Host *host, const dip_rect *rects, size_t count)
{
    (void)rects;
    if (count > 0)
        ((HeadlessHost *)host)->age = 1;
    return DIP_OK;
}

static void destroy(Host *host)
{
    HeadlessHost *self = (HeadlessHost *)host;
    dip_hidden_context_close(&self->context);
    dip_free(host->renderer, self->pixels);
    dip_free(host->renderer, self);
}

static const HostOps headless_ops = {.start = start,
                                     .measure = measure,
                                     .bind_context = bind_context,
                                     .acquire = acquire,
                                     .commit = commit,
                                     .destroy = destroy};

dip_result dip_open_headless(dip_renderer *renderer)
{
    if (!dip_check_idle(renderer, __func__))
        return dip_failure(renderer);
    HeadlessHost *self = dip_allocate(renderer, 1, sizeof *self);
    if (!self)
        return dip_failure(renderer);
    self->host = (Host){.ops = &headless_ops, .renderer = renderer};
    return dip_host_attach(renderer, &self->host);
}
