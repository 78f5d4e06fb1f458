/* The headless host's GL context. SDL ties a context to a window, so it has one of a single pixel
 * that is never shown. */
#include "core/base/error.h"
#include "present/hosts/sdl/hosts.h"
#include "present/hosts/sdl/output.h"

dip_result dip_hidden_context_open(HiddenContext *context, dip_renderer *renderer, dip_error *error)
{
    if (!dip_sdl_retain_video(VIDEO_FOR_HIDDEN_CONTEXT))
        return dip_error_set(error, DIP_ERROR_BACKEND, "SDL's video cannot start: %s",
                             SDL_GetError());
    Output output = {.renderer = renderer};
    dip_result result =
        dip_sdl_open_gl(&output, &(WindowPlan){.title = "", .bounds = {0, 0, 1, 1}}, error);
    if (result == DIP_OK)
        *context = (HiddenContext){output.window, output.context};
    else
        dip_sdl_release_video();
    return result;
}

HostContext dip_hidden_context_bind(const HiddenContext *context)
{
    return dip_sdl_bind_context(context->window, context->handle);
}

void dip_hidden_context_close(HiddenContext *context)
{
    if (!context->window)
        return;
    SDL_GL_DeleteContext(context->handle);
    SDL_DestroyWindow(context->window);
    dip_sdl_release_video();
    *context = (HiddenContext){0};
}
