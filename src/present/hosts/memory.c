/* The host that paints into the caller's own pixel buffer. */
#include "core/base/memory.h"
#include "core/base/check.h"
#include "present/hosts/host.h"

typedef struct MemoryHost {
    Host base;
    Destination destination;
    dip_size points;
} MemoryHost;

static HostSize measure(Host *self)
{
    const MemoryHost *host = (MemoryHost *)self;
    return (HostSize){host->destination.size, host->points, host->destination.rotation};
}

static dip_result acquire(Host *self, Destination *destination)
{
    *destination = ((MemoryHost *)self)->destination;
    return DIP_OK;
}

static dip_result commit(Host *self, const dip_rect *rects, size_t count)
{
    (void)rects, (void)count;
    ((MemoryHost *)self)->destination.age = 1;
    return DIP_OK;
}

static void destroy(Host *self)
{
    dip_free(self->renderer, self);
}

static const HostOps memory_ops = {
    .measure = measure, .acquire = acquire, .commit = commit, .destroy = destroy};

static size_t packed_pitch(const dip_pixel_buffer *buffer)
{
    return (size_t)buffer->size.width * format_bytes(buffer->format);
}

static bool check_buffer(dip_renderer *renderer, const char *caller, const dip_pixel_buffer *buffer)
{
    if (!CHECK_DESC(renderer, caller, "buffer", buffer) ||
        !dip_check_size(renderer, caller, "the buffer", buffer->size, 0) ||
        !dip_check_size(renderer, caller, "window_size", buffer->window_size, 0) ||
        !dip_check_size(renderer, caller, "alignment", buffer->alignment, 0) ||
        !dip_check_enum(renderer, caller, "format", buffer->format, DIP_FORMAT_RGB565_SWAPPED) ||
        !dip_check_enum(renderer, caller, "rotation", buffer->rotation, DIP_ROTATION_270) ||
        !dip_check_enum(renderer, caller, "age", buffer->age, INT32_MAX))
        return false;
    if (buffer->pitch != 0 &&
        (buffer->pitch < packed_pitch(buffer) || buffer->pitch > PTRDIFF_MAX / DIP_MAX_SIZE)) {
        dip_fail(renderer, DIP_ERROR_ARGUMENT,
                 "%s: a pitch of %zu bytes does not suit rows of %zu bytes", caller, buffer->pitch,
                 packed_pitch(buffer));
        return false;
    }
    return size_is_empty(buffer->size) ||
           dip_check_pointer(renderer, caller, "the buffer's pixels", buffer->pixels);
}

dip_result dip_use_pixels(dip_renderer *renderer, const dip_pixel_buffer *buffer)
{
    if (!dip_check_idle(renderer, __func__) || !check_buffer(renderer, __func__, buffer))
        return dip_failure(renderer);
    MemoryHost wanted = {
        .base = {&memory_ops, renderer, DIP_BACKEND_BITMAP},
        .destination = {.size = buffer->size,
                        .pixels = buffer->pixels,
                        .pitch = buffer->pitch ? buffer->pitch : packed_pitch(buffer),
                        .format = buffer->format,
                        .rotation = buffer->rotation,
                        .alignment = buffer->alignment,
                        .age = buffer->age},
        .points = size_is_empty(buffer->window_size) ? buffer->size : buffer->window_size,
    };
    Host *current = dip_current_host(renderer);
    bool is_current = current && current->ops == &memory_ops;
    MemoryHost *host = is_current ? (MemoryHost *)current : dip_allocate(renderer, 1, sizeof *host);
    if (!host)
        return dip_failure(renderer);
    *host = wanted;
    return is_current ? DIP_OK : dip_host_attach(renderer, &host->base);
}
