/* Stands in for the SDL hosts in a build without SDL. */
#include "core/base/error.h"
#include "present/hosts/sdl/hosts.h"

#include <diptych/sdl.h>

#define WITHOUT_SDL "this build has no SDL (it is no_sdl, or DIPTYCH_SDL is off)"

static dip_result refuse_window(dip_renderer *renderer, const char *caller)
{
    if (!dip_check_idle(renderer, caller))
        return dip_failure(renderer);
    return dip_fail(renderer, DIP_ERROR_UNSUPPORTED, "%s: " WITHOUT_SDL, caller);
}

dip_result dip_window_host_create(dip_renderer *renderer, const char *title, Host **host,
                                  dip_error *no_display)
{
    (void)renderer;
    (void)title;
    (void)host;
    return dip_error_set(no_display, DIP_ERROR_UNSUPPORTED, WITHOUT_SDL);
}

dip_result dip_hidden_context_open(HiddenContext *context, dip_renderer *renderer, dip_error *error)
{
    (void)context;
    (void)renderer;
    return dip_error_set(error, DIP_ERROR_UNSUPPORTED, WITHOUT_SDL);
}

HostContext dip_hidden_context_bind(const HiddenContext *context)
{
    (void)context;
    return (HostContext){0};
}

void dip_hidden_context_close(HiddenContext *context)
{
    (void)context;
}

dip_result dip_sdl_use_window(dip_renderer *renderer, struct SDL_Window *window)
{
    (void)window;
    return refuse_window(renderer, __func__);
}

bool dip_sdl_handle_event(dip_renderer *renderer, const union SDL_Event *native, dip_event *event)
{
    (void)renderer;
    (void)native;
    (void)event;
    return false;
}

struct SDL_Window *dip_sdl_window(const dip_renderer *renderer)
{
    (void)renderer;
    return NULL;
}

const union SDL_Event *dip_sdl_event(const dip_event *event)
{
    (void)event;
    return NULL;
}
