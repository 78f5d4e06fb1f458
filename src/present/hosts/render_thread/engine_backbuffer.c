/* The engine's stand-in for the backbuffer: it posts frames, and calls across for the rest. */
#include "present/hosts/render_thread/render_thread.h"

enum {
    /* Past this many rectangles, each render target's are replaced by their bounds. */
    MOST_DAMAGE = 8192
};

typedef struct Proxy {
    Backbuffer base;
    RenderThread *thread;
    dip_renderer *engine;
    SurfaceDesc surface; /* As the window last had it ensured. */
    FramePacket writing; /* Its record is the pipeline's until it is posted. */
    ARRAY(uint32_t) released;
    /* For lack of memory. The window's slots could be wrong until it has a new backbuffer. */
    bool lost_a_release;
} Proxy;

static dip_result call(const Proxy *proxy, RemoteCall work)
{
    return dip_render_thread_call(proxy->thread, proxy->engine, work);
}

typedef struct Ensuring {
    const SurfaceDesc *desc;
    bool starts_afresh;
    bool is_new;
    int32_t samples;
} Ensuring;

static dip_result ensure_there(dip_renderer *window, void *argument)
{
    Ensuring *ensuring = argument;
    Presenter *presenter = window->presenter;
    const SurfaceDesc *desc = ensuring->desc;
    if (ensuring->starts_afresh)
        dip_backend_release(window);
    dip_result result = dip_backend_ensure(window);
    if (result != DIP_OK || !window->pipeline->backbuffer)
        return result;
    presenter->config.msaa = desc->samples;
    presenter->config.threads = desc->threads;
    presenter->config.simd = desc->simd;
    dip_set_logical_size(window, desc->size);
    result = dip_ensure_surface(window, desc->size);
    ensuring->is_new = !presenter->running.has_picture;
    ensuring->samples = window->pipeline->backbuffer->samples;
    return result;
}

static dip_result ensure(Backbuffer *self, const SurfaceDesc *desc, bool *is_new)
{
    Proxy *proxy = (Proxy *)self;
    RenderThread *thread = proxy->thread;
    dip_lock(&thread->lock);
    bool lost_picture = thread->report.lost_picture;
    thread->report.lost_picture = false;
    dip_unlock(&thread->lock);
    const SurfaceDesc *old = &proxy->surface;
    *is_new = false;
    if (!lost_picture && !proxy->lost_a_release && size_equal(old->size, desc->size) &&
        old->samples == desc->samples && old->threads == desc->threads && old->simd == desc->simd)
        return DIP_OK;

    Ensuring ensuring = {desc, proxy->lost_a_release, .is_new = true, .samples = 1};
    dip_result result = call(proxy, (RemoteCall){ensure_there, &ensuring, .changes_surface = true});
    /* After a failure the window may have no surface at all, so it is asked again. */
    proxy->surface = result == DIP_OK ? *desc : (SurfaceDesc){0};
    if (result == DIP_OK) {
        proxy->lost_a_release = false;
        self->samples = ensuring.samples;
        *is_new = ensuring.is_new;
    }
    return result;
}

static bool add_damage(Proxy *proxy, uint32_t render_target)
{
    Backbuffer *tracker = proxy->engine->pipeline->tracker;
    const Region *region = tracker->ops->region(tracker, render_target);
    for (int32_t row = 0; row < region->rows && region->cell_count > 0; row++) {
        Rect run;
        for (int32_t column = 0; dip_region_next_run(region, row, &column, &run);) {
            TargetDamage *added = ARRAY_PUSH(proxy->engine, proxy->writing.damage);
            if (!added)
                return false;
            *added = (TargetDamage){render_target, run};
        }
    }
    return true;
}

static void condense_damage(FramePacket *packet)
{
    TargetDamage *items = packet->damage.items;
    size_t kept = 0;
    for (size_t i = 0; i < packet->damage.count; i++) {
        size_t same = 0;
        while (same < kept && items[same].render_target != items[i].render_target)
            same++;
        items[same] = (TargetDamage){items[i].render_target,
                                     same < kept ? rect_union(items[same].rect, items[i].rect)
                                                 : items[i].rect};
        kept += same == kept;
    }
    packet->damage.count = kept;
}

/* Starts the lists with those of a frame that is still waiting, since this one may replace it. */
static bool inherit(Proxy *proxy)
{
    FramePacket *packet = &proxy->writing;
    RenderThread *thread = proxy->thread;
    dip_lock(&thread->lock);
    const FramePacket *waiting = &thread->waiting;
    size_t damage_count = thread->has_waiting ? waiting->damage.count : 0;
    size_t released_count = thread->has_waiting ? waiting->released.count : 0;
    bool has_room =
        ARRAY_RESERVE(proxy->engine, packet->damage, damage_count) &&
        ARRAY_RESERVE(proxy->engine, packet->released, released_count + proxy->released.count);
    packet->damage.count = 0;
    packet->released.count = 0;
    for (size_t i = 0; has_room && i < damage_count; i++)
        packet->damage.items[packet->damage.count++] = waiting->damage.items[i];
    for (size_t i = 0; has_room && i < released_count; i++)
        packet->released.items[packet->released.count++] = waiting->released.items[i];
    dip_unlock(&thread->lock);
    return has_room;
}

/* Gets all that can fail done, for keep() to post. */
static dip_result render(Backbuffer *self, const FrameRecord *record)
{
    Proxy *proxy = (Proxy *)self;
    FramePacket *packet = &proxy->writing;
    if (proxy->lost_a_release)
        return dip_fail(proxy->engine, DIP_ERROR_MEMORY,
                        "out of memory: the window could not be told that a texture had gone");
    if (self->backend == DIP_BACKEND_BITMAP && !proxy->engine->pipeline->tracker)
        return dip_fail(proxy->engine, DIP_ERROR_MEMORY,
                        "out of memory: what changed in the frame could not be tracked");
    if (!inherit(proxy))
        return dip_failure(proxy->engine);
    if (packet->damage.count > MOST_DAMAGE)
        condense_damage(packet);
    for (size_t i = 0; i < proxy->released.count; i++)
        packet->released.items[packet->released.count++] = proxy->released.items[i];
    for (size_t i = 0; self->backend == DIP_BACKEND_BITMAP && i <= record->targets.count; i++) {
        bool is_target = i < record->targets.count;
        if (!add_damage(proxy, is_target ? record->targets.items[i].texture.slot : MAIN_TARGET))
            return dip_failure(proxy->engine);
    }
    return DIP_OK;
}

static void keep(Backbuffer *self, FrameRecord *record)
{
    Proxy *proxy = (Proxy *)self;
    RenderThread *thread = proxy->thread;
    proxy->released.count = 0;
    proxy->writing.record = *record;
    dip_lock(&thread->lock);
    proxy->writing.surface = thread->surface;
    packets_swap(&proxy->writing, &thread->waiting);
    thread->has_waiting = true;
    dip_unlock(&thread->lock);
    *record = proxy->writing.record;
    proxy->writing.record = (FrameRecord){0};
}

static void finish(Backbuffer *self)
{
    call((Proxy *)self, (RemoteCall){0});
}

static dip_result present(Backbuffer *self, const Presentation *presentation,
                          const Destination *destination, Presented *presented)
{
    (void)destination;
    const Proxy *proxy = (Proxy *)self;
    const dip_config *config = &proxy->engine->presenter->config;
    dip_lock(&proxy->thread->lock);
    WindowRequest *request = &proxy->thread->request;
    request->filter = config->filter;
    request->fit = config->fit;
    request->show_dirty = presentation->show_dirty;
    request->clear = presentation->clear;
    request->shows_picture = !rect_is_empty(presentation->fitting.image);
    dip_unlock(&proxy->thread->lock);
    *presented = (Presented){0};
    return DIP_OK;
}

typedef struct PixelRequest {
    const Presentation *presentation;
    void *pixels;
} PixelRequest;

/* By the engine's presentation, since the window may have been resized since. */
static dip_result read_there(dip_renderer *window, void *argument)
{
    const PixelRequest *reading = argument;
    Backbuffer *backbuffer = dip_backend_bind(window);
    bool needs_picture =
        !reading->presentation || !rect_is_empty(reading->presentation->fitting.image);
    if (!backbuffer || (needs_picture && !window->presenter->running.has_picture))
        return dip_fail(window, DIP_ERROR_STATE, "the window has lost its picture");
    if (!reading->presentation)
        return backbuffer->ops->read(backbuffer, NULL, reading->pixels);
    /* A backend knows a presentation by its serial, and the two renderers count theirs apart. */
    Presentation presentation = *reading->presentation;
    uint64_t *serial = &window->presenter->transform.presentation.serial;
    presentation.serial = ++*serial;
    ++*serial;
    return backbuffer->ops->read(backbuffer, &presentation, reading->pixels);
}

static dip_result read_pixels(Backbuffer *self, const Presentation *presentation, void *pixels)
{
    return call((Proxy *)self,
                (RemoteCall){.run = read_there, &(PixelRequest){presentation, pixels}});
}

static dip_result compile_there(dip_renderer *window, void *argument)
{
    Backbuffer *backbuffer = dip_backend_bind(window);
    return backbuffer ? backbuffer->ops->compile(backbuffer, *(const Shader **)argument) : DIP_OK;
}

static dip_result compile(Backbuffer *self, const Shader *shader)
{
    if (self->backend != DIP_BACKEND_GPU)
        return DIP_OK;
    return call((Proxy *)self, (RemoteCall){.run = compile_there, &shader});
}

static void release_texture(Backbuffer *self, uint32_t slot)
{
    Proxy *proxy = (Proxy *)self;
    uint32_t *added = ARRAY_PUSH(proxy->engine, proxy->released);
    if (added)
        *added = slot;
    proxy->lost_a_release |= !added;
}

static void destroy(Backbuffer *self, bool context_lost)
{
    (void)context_lost;
    Proxy *proxy = (Proxy *)self;
    dip_frame_packet_free(proxy->engine, &proxy->writing);
    dip_free(proxy->engine, proxy->released.items);
    dip_free(proxy->engine, proxy);
}

typedef struct Starting {
    dip_backend backend; /* The one asked for, and then the one that runs. */
    dip_gl_api gl_api;
} Starting;

/* With a new backbuffer, which knows nothing of an earlier stand-in's textures. */
static dip_result start_there(dip_renderer *window, void *argument)
{
    Starting *starting = argument;
    Presenter *presenter = window->presenter;
    presenter->config.backend = starting->backend;
    presenter->config.gl_api = starting->gl_api;
    if (presenter->running.has_surface)
        dip_backend_release(window);
    dip_result result = dip_backend_ensure(window);
    starting->backend = presenter->running.backend;
    return result;
}

Backbuffer *dip_render_thread_create_backbuffer(RenderThread *thread, dip_renderer *engine,
                                                dip_backend backend)
{
    static const BackbufferOps ops = {.ensure = ensure,
                                      .render = render,
                                      .keep = keep,
                                      .finish = finish,
                                      .present = present,
                                      .read = read_pixels,
                                      .compile = compile,
                                      .release_texture = release_texture,
                                      .destroy = destroy};
    Starting starting = {backend, engine->presenter->config.gl_api};
    if (dip_render_thread_call(thread, engine,
                               (RemoteCall){start_there, &starting, .changes_surface = true}) !=
        DIP_OK)
        return NULL;
    Proxy *proxy = dip_allocate(engine, 1, sizeof *proxy);
    if (!proxy)
        return NULL;
    *proxy = (Proxy){.base = {&ops, starting.backend, 1}, .thread = thread, .engine = engine};
    return &proxy->base;
}
