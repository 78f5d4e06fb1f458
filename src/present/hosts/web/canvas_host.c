/* The window host of a browser: a canvas with WebGL 2 for the gpu backend, or with a 2D context
 * that takes the bitmap backend's dirty rectangles. */
#include "present/hosts/web/canvas_host.h"

#include "core/base/error.h"
#include "core/base/memory.h"
#include "present/hosts/sdl/hosts.h"
#include "present/hosts/web/input.h"
#include "present/hosts/web/webgl.h"
#include "present/presenter.h"

#include <diptych/renderer.h>

typedef struct CanvasHost {
    Host host;
    Container container;
    Easel easel;
    WebGl webgl;   /* Only on the gpu backend. It is on the same easel. */
    Pixel *pixels; /* Only on the bitmap backend. */

    dip_size size;      /* The size that the canvas was last given. */
    dip_size announced; /* The size in the last DIP_EVENT_RESIZE, or as first measured. */
    uint32_t losses;    /* dip_easel_losses() at the last commit. */
    bool committed;     /* A paint was committed since the canvas was made or resized. */

    Gamepads gamepads;
    ARRAY(char) string; /* The `string` of the last event. */
} CanvasHost;

static bool is_intact(const CanvasHost *self)
{
    return self->committed && self->losses == dip_easel_losses(self->easel);
}

static void close_canvas(CanvasHost *self, bool keeps_picture)
{
    if (self->webgl.context)
        dip_webgl_close(self->webgl, keeps_picture);
    else if (self->easel)
        dip_easel_destroy(self->easel, keeps_picture);
    dip_free(self->host.renderer, self->pixels);
    self->pixels = NULL;
    self->size = (dip_size){0};
    self->committed = false;
}

static HostSize measure(Host *host)
{
    HostSize size = {0};
    dip_easel_measure(((CanvasHost *)host)->easel, &size.pixels, &size.points);
    return size;
}

/* The new canvas is opened before the old one is closed, so a failure leaves the page alone. */
static dip_result start(Host *host, dip_backend backend, dip_error *error)
{
    CanvasHost *self = (CanvasHost *)host;
    WebGl webgl = {0};
    if (backend == DIP_BACKEND_GPU &&
        dip_webgl_open(&webgl, dip_get_config(host->renderer), error) != DIP_OK)
        return error->code;
    Easel easel = webgl.context ? webgl.easel : dip_easel_create();
    if (!webgl.context && !dip_easel_use_2d(easel)) {
        dip_easel_destroy(easel, false);
        return dip_error_set(error, DIP_ERROR_BACKEND, "this browser gives no 2D context");
    }
    bool is_first = !self->easel;
    close_canvas(self, false);
    self->easel = easel;
    self->webgl = webgl;
    dip_easel_show(easel, self->container);
    if (is_first)
        self->announced = measure(host).pixels;
    return DIP_OK;
}

static HostContext bind_context(Host *host)
{
    return dip_webgl_bind(((CanvasHost *)host)->webgl);
}

static dip_result follow_size(CanvasHost *self, dip_size size)
{
    dip_renderer *renderer = self->host.renderer;
    if (size_equal(size, self->size))
        return DIP_OK;
    if (!self->webgl.context) {
        Pixel *pixels =
            dip_allocate(renderer, (size_t)size.width * (size_t)size.height, sizeof *pixels);
        if (!pixels)
            return dip_failure(renderer);
        dip_free(renderer, self->pixels);
        self->pixels = pixels;
    }
    self->size = size;
    self->committed = false;
    return DIP_OK;
}

static dip_result acquire(Host *host, Destination *destination)
{
    CanvasHost *self = (CanvasHost *)host;
    dip_size size = measure(host).pixels;
    *destination = (Destination){0};
    if (size_is_empty(size))
        return DIP_OK;
    /* A canvas larger than the limit is stretched by the browser. */
    double excess = max_real(max_int(size.width, size.height) / (double)DIP_MAX_SIZE, 1);
    size = (dip_size){max_int((int32_t)(size.width / excess), 1),
                      max_int((int32_t)(size.height / excess), 1)};
    dip_result result = follow_size(self, size);
    if (result != DIP_OK)
        return result;
    dip_easel_resize(self->easel, &size);
    *destination = (Destination){.size = size,
                                 .pixels = (uint8_t *)self->pixels,
                                 .pitch = (size_t)size.width * sizeof *self->pixels,
                                 .format = DIP_FORMAT_RGBA,
                                 .opaque = true,
                                 .age = is_intact(self)};
    return DIP_OK;
}

/* Browsers disagree about what alpha means on an opaque canvas. Without it, premultiplied colours
 * show over black, as they do in a window. */
static void make_opaque(const CanvasHost *self, dip_rect rect)
{
    Pixel opaque = pixel_from_color((dip_color){0, 0, 0, 255});
    for (int32_t y = rect.y; y < rect.y + rect.height; y++) {
        Pixel *row = self->pixels + (size_t)y * (size_t)self->size.width + rect.x;
        for (int32_t x = 0; x < rect.width; x++)
            row[x] |= opaque;
    }
}

/* WebGL has nothing to swap: the browser shows its drawing buffer once the callback returns. */
static dip_result commit(Host *host, const dip_rect *rects, size_t count)
{
    CanvasHost *self = (CanvasHost *)host;
    if (count == 0)
        return DIP_OK;
    if (self->pixels) {
        for (size_t i = 0; i < count; i++)
            make_opaque(self, rects[i]);
        dip_easel_put(self->easel, self->pixels, rects, count);
    }
    self->committed = true;
    self->losses = dip_easel_losses(self->easel);
    return DIP_OK;
}

/* Returns an empty string after reporting a lack of memory. */
static const char *read_string(CanvasHost *self)
{
    size_t size = dip_container_event_text(self->container, "data", NULL, 0) + 1;
    if (!ARRAY_RESERVE(self->host.renderer, self->string, size))
        return "";
    dip_container_event_text(self->container, "data", self->string.items, size);
    return self->string.items;
}

/* The size is compared and not listened for, since no one DOM event covers layout, zoom, another
 * screen and fullscreen. */
static bool poll_event(Host *host, dip_event *event)
{
    CanvasHost *self = (CanvasHost *)host;
    HostSize size = measure(host);
    if (!size_equal(size.pixels, self->announced)) {
        self->announced = size.pixels;
        *event = (dip_event){.type = DIP_EVENT_RESIZE, .size = size.pixels};
        return true;
    }
    if (!dip_container_next_event(self->container)) {
        dip_web_read_gamepads(&self->gamepads, self->container);
        return false;
    }
    *event = dip_web_translate_event(self->container, size.points);
    if (event->type == DIP_EVENT_COMPOSITION || event->type == DIP_EVENT_CLIPBOARD)
        event->string = read_string(self);
    return true;
}

static dip_result set_title(Host *host, const char *title)
{
    (void)host;
    dip_container_set_title(title);
    return DIP_OK;
}

static dip_result set_fullscreen(Host *host, bool fullscreen)
{
    dip_container_set_fullscreen(((CanvasHost *)host)->container, fullscreen);
    return DIP_OK;
}

static bool is_fullscreen(Host *host)
{
    return dip_container_is_fullscreen(((CanvasHost *)host)->container);
}

static dip_result set_cursor(Host *host, dip_cursor cursor)
{
    static const char *const names[] = {
        [DIP_CURSOR_ARROW] = "default",
        [DIP_CURSOR_HIDDEN] = "none",
        [DIP_CURSOR_HAND] = "pointer",
        [DIP_CURSOR_TEXT] = "text",
        [DIP_CURSOR_MOVE] = "move",
        [DIP_CURSOR_CROSSHAIR] = "crosshair",
        [DIP_CURSOR_WAIT] = "wait",
        [DIP_CURSOR_RESIZE_HORIZONTAL] = "ew-resize",
        [DIP_CURSOR_RESIZE_VERTICAL] = "ns-resize",
        [DIP_CURSOR_RESIZE_FALLING] = "nwse-resize",
        [DIP_CURSOR_RESIZE_RISING] = "nesw-resize",
        [DIP_CURSOR_FORBIDDEN] = "not-allowed",
    };
    dip_container_set_cursor(((CanvasHost *)host)->container, names[cursor]);
    return DIP_OK;
}

static void set_text_input(Host *host, const dip_rect *area)
{
    dip_container_set_text_input(((CanvasHost *)host)->container, area);
}

static dip_result set_clipboard(Host *host, const char *text)
{
    dip_container_set_clipboard(((CanvasHost *)host)->container, text);
    return DIP_OK;
}

static dip_result request_clipboard(Host *host)
{
    dip_container_request_clipboard(((CanvasHost *)host)->container);
    return DIP_OK;
}

static void destroy(Host *host)
{
    CanvasHost *self = (CanvasHost *)host;
    close_canvas(self, self->committed);
    for (int32_t slot = 0; slot < DIP_MAX_GAMEPADS; slot++)
        dip_gamepad_remove(&self->gamepads, slot);
    set_text_input(host, NULL);
    dip_container_close(self->container);
    dip_free(host->renderer, self->string.items);
    dip_free(host->renderer, self);
}

static const HostOps canvas_ops = {.start = start,
                                   .measure = measure,
                                   .bind_context = bind_context,
                                   .acquire = acquire,
                                   .commit = commit,
                                   .poll_event = poll_event,
                                   .set_title = set_title,
                                   .set_fullscreen = set_fullscreen,
                                   .is_fullscreen = is_fullscreen,
                                   .set_cursor = set_cursor,
                                   .set_text_input = set_text_input,
                                   .set_clipboard = set_clipboard,
                                   .request_clipboard = request_clipboard,
                                   .destroy = destroy};

dip_result dip_window_host_create(dip_renderer *renderer, const char *title, Host **host,
                                  dip_error *no_display)
{
    dip_size size = dip_window_size(dip_get_config(renderer));
    Container container = dip_container_open(size.width, size.height);
    if (!container)
        return dip_error_set(no_display, DIP_ERROR_UNSUPPORTED, "there is no document");
    CanvasHost *self = dip_allocate(renderer, 1, sizeof *self);
    if (!self) {
        dip_container_close(container);
        return dip_failure(renderer);
    }
    *self = (CanvasHost){.host = {.ops = &canvas_ops, .renderer = renderer},
                         .container = container,
                         .gamepads.renderer = renderer};
    if (title)
        dip_container_set_title(title);
    *host = &self->host;
    return DIP_OK;
}

static CanvasHost *current_host(const dip_renderer *renderer)
{
    Host *host = dip_current_host(renderer);
    return host && host->ops == &canvas_ops ? (CanvasHost *)host : NULL;
}

bool dip_web_needs_turn(const dip_renderer *renderer)
{
    CanvasHost *self = current_host(renderer);
    if (!self)
        return false;
    dip_web_read_gamepads(&self->gamepads, self->container);
    return dip_container_has_event(self->container) ||
           !event_queue_is_empty(&renderer->presenter->input.posted) || !is_intact(self) ||
           !size_equal(measure(&self->host).pixels, self->announced);
}

bool dip_web_was_hidden(const dip_renderer *renderer)
{
    const CanvasHost *self = current_host(renderer);
    return self && dip_container_was_hidden(self->container);
}

bool dip_web_context_is_lost(const dip_renderer *renderer)
{
    const CanvasHost *self = current_host(renderer);
    return self && dip_easel_is_lost(self->easel);
}
