/* The engine's proxy for the backbuffer. It posts frames to the window's thread, and makes the
 * other operations remote calls. */
#include "present/hosts/render_thread/render_thread.h"

typedef struct Proxy {
    Backbuffer base;
    RenderThread *thread;
    dip_renderer *engine;
    SurfaceDesc surface; /* What the window's surface was last ensured for. */
    FramePacket writing; /* Between frames the packet's record is empty. */
    ARRAY(uint32_t) released;
    /* A release could not be listed for lack of memory. The window's slots could be wrong until it
     * has a new backbuffer. */
    bool lost_a_release;
} Proxy;

static dip_result call(const Proxy *proxy, RemoteCall work)
{
    return dip_render_thread_call(proxy->thread, proxy->engine, work);
}

typedef struct Ensuring {
    const SurfaceDesc *desc;
    bool starts_afresh;
    bool is_new, lost_targets;
    int32_t samples;
} Ensuring;

static dip_result ensure_there(dip_renderer *window, void *argument)
{
    Ensuring *ensuring = argument;
    Presenter *presenter = window->presenter;
    const SurfaceDesc *desc = ensuring->desc;
    if (ensuring->starts_afresh)
        dip_backend_release(window);
    ensuring->lost_targets = !dip_backend_bind(window);
    dip_result result = dip_backend_ensure(window);
    if (result != DIP_OK || !window->presenter->backbuffer)
        return result;
    presenter->config.msaa = desc->samples;
    presenter->config.threads = desc->threads;
    presenter->config.simd = desc->simd;
    presenter->config.resolution = DIP_RESOLUTION_LOGICAL; /* The engine has chosen the pixels. */
    dip_set_logical_size(window, desc->size);
    result = dip_ensure_surface(window, (HostSize){.pixels = desc->size});
    ensuring->is_new = !presenter->running.has_picture;
    ensuring->samples = window->presenter->backbuffer->samples;
    return result;
}

static dip_result do_nothing(dip_renderer *window, void *argument)
{
    (void)window, (void)argument;
    return DIP_OK;
}

/* A waiting frame that adds to targets must be neither replaced nor dropped with its surface. */
static void await_additions(const Proxy *proxy)
{
    RenderThread *thread = proxy->thread;
    dip_lock(&thread->lock);
    bool must_wait = thread->has_waiting && record_adds_to_targets(&thread->waiting.record);
    dip_unlock(&thread->lock);
    if (must_wait)
        call(proxy, (RemoteCall){.run = do_nothing});
}

static dip_result ensure(Backbuffer *self, const SurfaceDesc *desc, SurfaceContents *contents)
{
    Proxy *proxy = (Proxy *)self;
    RenderThread *thread = proxy->thread;
    await_additions(proxy);
    dip_lock(&thread->lock);
    self->lost_targets |= thread->report.lost_targets;
    thread->report.lost_targets = false;
    bool lost_picture = thread->report.lost_picture;
    thread->report.lost_picture = false;
    *contents = thread->has_waiting ? SURFACE_BEHIND : SURFACE_CURRENT;
    dip_unlock(&thread->lock);
    const SurfaceDesc *old = &proxy->surface;
    if (!lost_picture && !proxy->lost_a_release && size_equal(old->size, desc->size) &&
        old->samples == desc->samples && old->threads == desc->threads && old->simd == desc->simd)
        return DIP_OK;

    Ensuring ensuring = {desc, proxy->lost_a_release, .is_new = true, .samples = 1};
    dip_result result = call(proxy, (RemoteCall){ensure_there, &ensuring, .changes_surface = true});
    self->lost_targets |= ensuring.lost_targets;
    /* After a failure the window may have no surface at all, so it is asked again. */
    proxy->surface = result == DIP_OK ? *desc : (SurfaceDesc){0};
    if (result == DIP_OK) {
        proxy->lost_a_release = false;
        self->samples = ensuring.samples;
        *contents = ensuring.is_new ? SURFACE_NEW : *contents;
    }
    return result;
}

/* Starts the list of released textures with that of a frame that this one is about to replace. The
 * lock must be held. */
static bool list_released(Proxy *proxy)
{
    const RenderThread *thread = proxy->thread;
    FramePacket *packet = &proxy->writing;
    size_t inherited = thread->has_waiting ? thread->waiting.released.count : 0;
    if (!ARRAY_RESERVE(proxy->engine, packet->released, inherited + proxy->released.count))
        return false;
    packet->released.count = 0;
    for (size_t i = 0; i < inherited; i++)
        packet->released.items[packet->released.count++] = thread->waiting.released.items[i];
    for (size_t i = 0; i < proxy->released.count; i++)
        packet->released.items[packet->released.count++] = proxy->released.items[i];
    proxy->released.count = 0;
    return true;
}

/* Posts the record, and gives back the one that it replaces or an empty one. */
static dip_result render(Backbuffer *self, FrameRecord *record, const Showing *next)
{
    (void)next;
    Proxy *proxy = (Proxy *)self;
    RenderThread *thread = proxy->thread;
    if (proxy->lost_a_release)
        return dip_fail(proxy->engine, DIP_ERROR_MEMORY,
                        "out of memory: the window could not be told that a texture had gone");
    dip_lock(&thread->lock);
    bool is_posted = list_released(proxy);
    if (is_posted) {
        proxy->writing.record = *record;
        proxy->writing.surface = thread->surface;
        packets_swap(&proxy->writing, &thread->waiting);
        thread->has_waiting = true;
        *record = proxy->writing.record;
        proxy->writing.record = (FrameRecord){0};
    }
    dip_unlock(&thread->lock);
    return is_posted ? DIP_OK : dip_failure(proxy->engine);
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
    request->fit = effective_fit(config);
    request->dither = presentation->dithers;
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

/* Reads with the engine's presentation, since the window may have been resized since. */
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

typedef struct TargetRequest {
    RenderThread *thread;
    uint32_t slot;
    void *pixels;
    bool is_lost;
} TargetRequest;

static dip_result read_target_there(dip_renderer *window, void *argument)
{
    TargetRequest *reading = argument;
    Backbuffer *backbuffer = dip_backend_bind(window);
    dip_lock(&reading->thread->lock);
    reading->is_lost = !backbuffer || reading->thread->report.lost_targets;
    dip_unlock(&reading->thread->lock);
    return reading->is_lost
               ? DIP_OK
               : backbuffer->ops->read_target(backbuffer, reading->slot, reading->pixels);
}

static dip_result read_target(Backbuffer *self, uint32_t slot, void *pixels)
{
    const Proxy *proxy = (Proxy *)self;
    TargetRequest reading = {proxy->thread, slot, pixels, false};
    dip_result result = call(proxy, (RemoteCall){.run = read_target_there, &reading});
    self->lost_targets |= reading.is_lost;
    return result;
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
    /* A record points into the engine's cache. The window draws any that waits before it answers.
     */
    call(proxy, (RemoteCall){.run = do_nothing});
    dip_frame_packet_free(proxy->engine, &proxy->writing);
    dip_free(proxy->engine, proxy->released.items);
    dip_free(proxy->engine, proxy);
}

typedef struct Starting {
    dip_backend backend; /* The backend that is asked for, and afterwards the one that runs. */
    dip_gl_api gl_api;
} Starting;

/* Starts with a new backbuffer, which knows nothing of an earlier proxy's textures. */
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
                                      .present = present,
                                      .read = read_pixels,
                                      .read_target = read_target,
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
    *proxy = (Proxy){.base = {.ops = &ops, .backend = starting.backend, .samples = 1},
                     .thread = thread,
                     .engine = engine};
    return &proxy->base;
}
