/* The gpu backend's output: a GL context, and its swap. */
#include "core/base/error.h"
#include "core/base/memory.h"
#include "present/hosts/sdl/output.h"
#include "present/hosts/sdl/x_errors.h"

typedef struct ContextVersion {
    int profile, major, minor, flags;
} ContextVersion;

typedef struct Api {
    dip_gl_api id;
    const char *name;
    ContextVersion version;
} Api;

/* The APIs in order of preference. macOS has core contexts only if they are forward-compatible. */
static const Api apis[] = {
    {DIP_GL_API_CORE,
     "OpenGL 3.3 core",
     {SDL_GL_CONTEXT_PROFILE_CORE, 3, 3, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG}},
    {DIP_GL_API_ES, "OpenGL ES 3.0", {SDL_GL_CONTEXT_PROFILE_ES, 3, 0, 0}},
};

static dip_size pixel_size(const Output *self)
{
    dip_size size = {0};
    SDL_GL_GetDrawableSize(self->window, &size.width, &size.height);
    return size;
}

static dip_result acquire(Output *self, Destination *destination)
{
    *destination = (Destination){.size = pixel_size(self), .age = self->intact};
    return DIP_OK;
}

static dip_result commit(Output *self, const dip_rect *rects, size_t count)
{
    (void)rects;
    (void)count;
    /* A driver that refuses leaves the pacing to the loop. */
    if (output_follow_vsync(self))
        SDL_GL_SetSwapInterval(self->swap_interval);
    SDL_GL_SwapWindow(self->window);
    return DIP_OK;
}

static void close_output(Output *self)
{
    SDL_GL_DeleteContext(self->context);
}

static const OutputOps gl_ops = {pixel_size, acquire, commit, close_output};

static ContextVersion get_version(void)
{
    ContextVersion version = {0};
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, &version.profile);
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, &version.major);
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, &version.minor);
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_FLAGS, &version.flags);
    return version;
}

static void set_version(ContextVersion version)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, version.profile);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, version.major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, version.minor);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, version.flags);
}

/* SDL would load the library as it makes the window, but sdl2-compat then replaces the cause of a
 * failure with "Invalid window". The window takes a reference of its own. */
static SDL_Window *create_gl_window(const WindowPlan *plan)
{
    if (SDL_GL_LoadLibrary(NULL) != 0)
        return NULL;
    SDL_Window *window = dip_sdl_create_window(plan, SDL_WINDOW_OPENGL);
    SDL_GL_UnloadLibrary();
    return window;
}

/* On failure, adds the reason to those already in `reasons`. */
static bool try_api(Output *output, const WindowPlan *plan, const Api *api, dip_error *reasons)
{
    set_version(api->version);
    SDL_Window *window = output->window ? output->window : create_gl_window(plan);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) {
        dip_error_set(reasons, DIP_ERROR_BACKEND, "%s%sno %s context (%s)", reasons->message,
                      reasons->message[0] ? " and " : "", api->name, SDL_GetError());
        if (window != output->window)
            SDL_DestroyWindow(window);
        return false;
    }
    output->ops = &gl_ops;
    output->window = window;
    output->context = context;
    output->swap_interval = -1;
    return true;
}

dip_result dip_sdl_open_gl(Output *output, const WindowPlan *plan, dip_error *error)
{
    if (output->window && !(SDL_GetWindowFlags(output->window) & SDL_WINDOW_OPENGL))
        return dip_error_set(error, DIP_ERROR_UNSUPPORTED,
                             "the window was made without SDL_WINDOW_OPENGL");

    /* The attributes belong to the process, so they are put back for its next context. */
    ContextVersion callers = get_version();
    dip_gl_api wanted = dip_get_config(output->renderer)->gl_api;
    dip_error reasons = {0};
    bool opened = false;
    /* With libGL but no driver, SDL's first probe of GLX is an X error that it does not catch. */
    XErrorTrap trap = dip_sdl_trap_x_errors();
    for (size_t index = 0; index < COUNT_OF(apis) && !opened; index++) {
        if (wanted == DIP_GL_API_AUTO || wanted == apis[index].id)
            opened = try_api(output, plan, &apis[index], &reasons);
    }
    dip_sdl_untrap_x_errors(&trap);
    set_version(callers);
    return opened ? DIP_OK : dip_error_set(error, DIP_ERROR_BACKEND, "%s", reasons.message);
}

HostContext dip_sdl_bind_context(SDL_Window *window, SDL_GLContext context)
{
    bool current = SDL_GL_MakeCurrent(window, context) == 0;
    return (HostContext){.load = current ? SDL_GL_GetProcAddress : NULL, .serial = 1};
}
