/* The window host: an SDL window of the library's or the caller's, and its settings. */
#include "present/hosts/sdl/window.h"

#include "core/base/check.h"
#include "core/base/memory.h"
#include "present/hosts/sdl/hosts.h"

#include <diptych/sdl.h>

#define HOST_KEY "diptych.host"

enum {
    USUAL_REFRESH_HZ = 60
};

WindowHost *dip_sdl_host_of(SDL_Window *window)
{
    return window ? SDL_GetWindowData(window, HOST_KEY) : NULL;
}

static bool has_flag(const WindowHost *self, uint32_t flags)
{
    return (SDL_GetWindowFlags(self->output.window) & flags) != 0;
}

static bool is_unseen(const WindowHost *self)
{
    bool hidden = has_flag(self, SDL_WINDOW_HIDDEN) && self->has_been_shown;
    return hidden || has_flag(self, SDL_WINDOW_MINIMIZED);
}

/* SDL cannot be asked what a maximised or fullscreen window would go back to. */
static void remember_bounds(WindowHost *self)
{
    if (has_flag(self, SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED | SDL_WINDOW_MINIMIZED))
        return;
    SDL_Rect *bounds = &self->normal_bounds;
    SDL_GetWindowPosition(self->output.window, &bounds->x, &bounds->y);
    SDL_GetWindowSize(self->output.window, &bounds->w, &bounds->h);

    /* On X11 a window reports where its contents are, but is placed by the corner of its frame. */
    int top = 0;
    int left = 0;
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_GetWindowBordersSize(self->output.window, &top, &left, NULL, NULL);
    bounds->x -= left;
    bounds->y -= top;
}

/* Plans the library's first window, or one like the window that it has. */
static WindowPlan plan_window(WindowHost *self)
{
    SDL_Window *window = self->output.window;
    if (!window) {
        dip_size size = dip_window_size(dip_get_config(self->host.renderer));
        SDL_Rect bounds = {SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.width,
                           size.height};
        return (WindowPlan){self->first_title, bounds,
                            SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI};
    }
    const uint32_t kept = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_BORDERLESS |
                          SDL_WINDOW_FULLSCREEN_DESKTOP | SDL_WINDOW_MAXIMIZED |
                          SDL_WINDOW_ALWAYS_ON_TOP;
    remember_bounds(self);
    return (WindowPlan){SDL_GetWindowTitle(window), self->normal_bounds,
                        SDL_GetWindowFlags(window) & kept};
}

static dip_result open_bitmap(Output *output, const WindowPlan *plan, dip_error *error)
{
    SDL_Window *made = NULL;
    if (!output->window)
        output->window = made = dip_sdl_create_window(plan, 0);
    if (!output->window)
        return dip_error_set(error, DIP_ERROR_BACKEND, "cannot open a window: %s", SDL_GetError());
    dip_result result = dip_sdl_has_framebuffer() ? dip_sdl_open_surface(output, error)
                                                  : dip_sdl_open_texture(output, error);
    if (result != DIP_OK && made)
        SDL_DestroyWindow(made);
    return result;
}

static void close_output(WindowHost *self)
{
    if (self->output.ops && self->output.ops->close)
        self->output.ops->close(&self->output);
}

static void leave_window(const WindowHost *self, SDL_Window *window)
{
    SDL_SetWindowData(window, HOST_KEY, NULL);
    if (!self->callers_window)
        dip_sdl_destroy_window(window);
}

static void replace_output(WindowHost *self, const Output *output, dip_backend backend)
{
    SDL_Window *old_window = self->output.window;
    close_output(self);
    self->output = *output;
    self->backend = backend;
    if (output->window == old_window)
        return;
    if (old_window) {
        uint32_t old_id = SDL_GetWindowID(old_window);
        leave_window(self, old_window);
        dip_sdl_inherit_events(self, old_id);
    }
    self->awaits_first_frame = !self->callers_window;
    self->has_been_shown = false;
    SDL_SetWindowData(output->window, HOST_KEY, self);
}

/* Returns NULL if a new window has to be made. On Wayland a new one could not be put where the old
 * one was. */
static SDL_Window *window_to_keep(const WindowHost *self)
{
    if (self->callers_window)
        return self->callers_window;
    return dip_sdl_windows_serve_both() ? self->output.window : NULL;
}

/* The new output is opened before the old one is closed, so a failure leaves the window alone. */
static dip_result start(Host *host, dip_backend backend, dip_error *error)
{
    WindowHost *self = (WindowHost *)host;
    if (backend == DIP_BACKEND_BITMAP && self->backend == backend) {
        self->output.intact = false;
        return DIP_OK;
    }
    WindowPlan plan = plan_window(self);
    Output output;
    SDL_zero(output);
    output.renderer = host->renderer;
    output.window = window_to_keep(self);
    dip_result result = backend == DIP_BACKEND_GPU ? dip_sdl_open_gl(&output, &plan, error)
                                                   : open_bitmap(&output, &plan, error);
    if (result != DIP_OK)
        return result;
    self->normal_bounds = plan.bounds;
    replace_output(self, &output, backend);
    return DIP_OK;
}

static HostSize measure(Host *host)
{
    WindowHost *self = (WindowHost *)host;
    HostSize size = {0};
    if (is_unseen(self))
        return size;
    remember_bounds(self);
    size.pixels = self->output.ops->pixel_size(&self->output);
    SDL_GetWindowSize(self->output.window, &size.points.width, &size.points.height);
    return size;
}

static HostContext bind_context(Host *host)
{
    const WindowHost *self = (WindowHost *)host;
    return dip_sdl_bind_context(self->output.window, self->output.context);
}

static dip_result acquire(Host *host, Destination *destination)
{
    WindowHost *self = (WindowHost *)host;
    *destination = (Destination){0};
    if (size_is_empty(measure(host).pixels))
        return DIP_OK;
    dip_result result = self->output.ops->acquire(&self->output, destination);
    destination->opaque = true;
    return result;
}

static dip_result commit(Host *host, const dip_rect *rects, size_t count)
{
    WindowHost *self = (WindowHost *)host;
    if (is_unseen(self)) {
        self->output.intact = false;
        return DIP_OK;
    }
    if (self->awaits_first_frame)
        SDL_ShowWindow(self->output.window);
    self->awaits_first_frame = false;
    self->has_been_shown |= !has_flag(self, SDL_WINDOW_HIDDEN);
    dip_result result = self->output.ops->commit(&self->output, rects, count);
    self->output.intact = result == DIP_OK && (self->output.intact || count > 0);
    return result;
}

static dip_result set_title(Host *host, const char *title)
{
    SDL_Window *window = ((WindowHost *)host)->output.window;
    /* SDL allocates and calls the window system even for the same title. */
    if (SDL_strcmp(title, SDL_GetWindowTitle(window)) != 0)
        SDL_SetWindowTitle(window, title);
    return DIP_OK;
}

static dip_result set_fullscreen(Host *host, bool fullscreen)
{
    WindowHost *self = (WindowHost *)host;
    remember_bounds(self);
    uint32_t flags = fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
    if (SDL_SetWindowFullscreen(self->output.window, flags) != 0)
        return dip_fail(host->renderer, DIP_ERROR_BACKEND, "dip_set_fullscreen: %s",
                        SDL_GetError());
    return DIP_OK;
}

static bool is_fullscreen(Host *host)
{
    return has_flag((WindowHost *)host, SDL_WINDOW_FULLSCREEN);
}

void dip_sdl_update_cursor(void)
{
    const WindowHost *under = dip_sdl_host_of(SDL_GetMouseFocus());
    SDL_SetCursor(under && under->cursor_shape ? under->cursor_shape : SDL_GetDefaultCursor());
    SDL_ShowCursor(under && under->cursor == DIP_CURSOR_HIDDEN ? SDL_DISABLE : SDL_ENABLE);
}

static dip_result set_cursor(Host *host, dip_cursor cursor)
{
    static const SDL_SystemCursor shapes[] = {
        [DIP_CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
        [DIP_CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
        [DIP_CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
        [DIP_CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,
        [DIP_CURSOR_WAIT] = SDL_SYSTEM_CURSOR_WAIT,
        [DIP_CURSOR_RESIZE_HORIZONTAL] = SDL_SYSTEM_CURSOR_SIZEWE,
        [DIP_CURSOR_RESIZE_VERTICAL] = SDL_SYSTEM_CURSOR_SIZENS,
        [DIP_CURSOR_RESIZE_FALLING] = SDL_SYSTEM_CURSOR_SIZENWSE,
        [DIP_CURSOR_RESIZE_RISING] = SDL_SYSTEM_CURSOR_SIZENESW,
        [DIP_CURSOR_FORBIDDEN] = SDL_SYSTEM_CURSOR_NO,
    };
    WindowHost *self = (WindowHost *)host;
    if (cursor == self->cursor)
        return DIP_OK;
    SDL_Cursor *shape = NULL;
    if (cursor != DIP_CURSOR_ARROW && cursor != DIP_CURSOR_HIDDEN) {
        shape = SDL_CreateSystemCursor(shapes[cursor]);
        if (!shape)
            return dip_fail(host->renderer, DIP_ERROR_UNSUPPORTED, "dip_set_cursor: %s",
                            SDL_GetError());
    }
    SDL_Cursor *old_shape = self->cursor_shape;
    self->cursor = cursor;
    self->cursor_shape = shape;
    dip_sdl_update_cursor();
    SDL_FreeCursor(old_shape);
    return DIP_OK;
}

static double refresh_seconds(Host *host)
{
    int display = SDL_GetWindowDisplayIndex(((WindowHost *)host)->output.window);
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(display, &mode) == 0 && mode.refresh_rate > 0;
    return 1.0 / (known ? mode.refresh_rate : USUAL_REFRESH_HZ);
}

static void destroy(Host *host)
{
    WindowHost *self = (WindowHost *)host;
    set_cursor(host, DIP_CURSOR_ARROW);
    dip_sdl_withdraw_text_input(self);
    dip_sdl_close_controllers(&self->controllers);
    dip_sdl_release_polled(self);
    close_output(self);
    if (self->output.window)
        leave_window(self, self->output.window);
    dip_sdl_release_video();
    dip_free(host->renderer, self);
}

static const HostOps window_ops = {.start = start,
                                   .measure = measure,
                                   .bind_context = bind_context,
                                   .acquire = acquire,
                                   .commit = commit,
                                   .poll_event = dip_sdl_poll_event,
                                   .set_title = set_title,
                                   .set_fullscreen = set_fullscreen,
                                   .is_fullscreen = is_fullscreen,
                                   .set_cursor = set_cursor,
                                   .set_text_input = dip_sdl_set_text_input,
                                   .set_clipboard = dip_sdl_set_clipboard,
                                   .request_clipboard = dip_sdl_request_clipboard,
                                   .refresh_seconds = refresh_seconds,
                                   .wait = dip_sdl_wait,
                                   .interrupt = dip_sdl_interrupt,
                                   .destroy = destroy};

WindowHost *dip_sdl_current_host(const dip_renderer *renderer)
{
    Host *host = dip_current_host(renderer);
    return host && host->ops == &window_ops ? (WindowHost *)host : NULL;
}

/* Takes over a reference to the video subsystem, even if it fails. */
static WindowHost *create_host(dip_renderer *renderer)
{
    WindowHost *self = dip_allocate(renderer, 1, sizeof *self);
    if (!self) {
        dip_sdl_release_video();
        return NULL;
    }
    self->host = (Host){.ops = &window_ops, .renderer = renderer};
    dip_sdl_open_controllers(&self->controllers, renderer);
    return self;
}

dip_result dip_window_host_create(dip_renderer *renderer, const char *title, Host **host,
                                  dip_error *no_display)
{
    if (!dip_sdl_retain_video(VIDEO_FOR_WINDOW))
        return dip_error_set(no_display, DIP_ERROR_UNSUPPORTED, "there is no display (SDL: %s)",
                             SDL_GetError());
    const char *missing = dip_sdl_missing_display();
    if (missing) {
        dip_sdl_release_video();
        return dip_error_set(no_display, DIP_ERROR_UNSUPPORTED, "%s", missing);
    }
    WindowHost *self = create_host(renderer);
    if (!self)
        return dip_failure(renderer);
    self->first_title = title ? title : "Diptych";
    *host = &self->host;
    return DIP_OK;
}

dip_result dip_sdl_use_window(dip_renderer *renderer, struct SDL_Window *window)
{
    if (!dip_check_idle(renderer, __func__) ||
        !dip_check_pointer(renderer, __func__, "window", window))
        return dip_failure(renderer);
    if (window == dip_sdl_window(renderer))
        return DIP_OK;
    if (dip_sdl_host_of(window))
        return dip_fail(renderer, DIP_ERROR_STATE, "%s: another renderer paints this window",
                        __func__);
    if (SDL_GetWindowID(window) == 0 || !dip_sdl_retain_video(VIDEO_FOR_WINDOW))
        return dip_fail(renderer, DIP_ERROR_ARGUMENT, "%s: %s", __func__, SDL_GetError());
    WindowHost *self = create_host(renderer);
    if (!self)
        return dip_failure(renderer);
    self->callers_window = window;
    return dip_host_attach(renderer, &self->host);
}

struct SDL_Window *dip_sdl_window(const dip_renderer *renderer)
{
    const WindowHost *self = dip_sdl_current_host(renderer);
    return self ? self->output.window : NULL;
}
