/* The host that paints into the caller's own GL context. */
#include "core/base/check.h"
#include "core/base/memory.h"
#include "present/hosts/host.h"

typedef struct ContextHost {
    Host base;
    dip_gl_destination given;
    uint64_t serial; /* This counts losses too: a context may return under its old number. */
    bool intact;     /* The framebuffer shows the last presentation. */
} ContextHost;

static HostSize measure(Host *self)
{
    const dip_gl_destination *given = &((ContextHost *)self)->given;
    return (HostSize){given->size,
                      size_is_empty(given->window_size) ? given->size : given->window_size,
                      DIP_ROTATION_0};
}

static HostContext bind_context(Host *self)
{
    const ContextHost *host = (ContextHost *)self;
    return (HostContext){host->given.load, host->serial};
}

static dip_result acquire(Host *self, Destination *destination)
{
    const ContextHost *host = (ContextHost *)self;
    *destination = (Destination){
        .size = host->given.size, .framebuffer = host->given.framebuffer, .age = host->intact};
    return DIP_OK;
}

static dip_result commit(Host *self, const dip_rect *rects, size_t count)
{
    (void)rects, (void)count;
    ((ContextHost *)self)->intact = true;
    return DIP_OK;
}

static void destroy(Host *self)
{
    dip_free(self->renderer, self);
}

static const HostOps context_ops = {.measure = measure,
                                    .bind_context = bind_context,
                                    .acquire = acquire,
                                    .commit = commit,
                                    .destroy = destroy};

dip_result dip_gl_use_context(dip_renderer *renderer, const dip_gl_destination *destination)
{
    if (!dip_check_idle(renderer, __func__) ||
        !CHECK_DESC(renderer, __func__, "destination", destination) ||
        !dip_check_size(renderer, __func__, "the destination", destination->size, 0) ||
        !dip_check_size(renderer, __func__, "window_size", destination->window_size, 0))
        return dip_failure(renderer);

    Host *current = dip_current_host(renderer);
    if (current && current->ops == &context_ops) {
        ContextHost *host = (ContextHost *)current;
        bool is_new = !destination->load || destination->context != host->given.context;
        host->serial += is_new;
        host->intact = host->intact && !is_new && !destination->exposed &&
                       destination->framebuffer == host->given.framebuffer &&
                       size_equal(destination->size, host->given.size);
        host->given = *destination;
        return DIP_OK;
    }
    ContextHost *host = dip_allocate(renderer, 1, sizeof *host);
    if (!host)
        return dip_failure(renderer);
    *host = (ContextHost){.base = {&context_ops, renderer, DIP_BACKEND_GPU}, .given = *destination};
    return dip_host_attach(renderer, &host->base);
}
