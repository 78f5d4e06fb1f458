/* What the rest of src/present takes from SDL. This header includes no SDL header, and in a build
 * without SDL whatever it creates fails with DIP_ERROR_UNSUPPORTED. In a browser, hosts/web defines
 * all of it. */
#ifndef DIP_PRESENT_HOSTS_SDL_HOSTS_H
#define DIP_PRESENT_HOSTS_SDL_HOSTS_H

#include "present/hosts/host.h"

/* Creates a host, not yet attached, that will open a window. With no display to open it on, the
 * result is DIP_ERROR_UNSUPPORTED and the reason is only written to `no_display`, since dip_run()
 * goes on without one. Other failures are reported. */
dip_result dip_window_host_create(dip_renderer *renderer, const char *title, Host **host,
                                  dip_error *no_display);

/* A GL context that shows nothing, and needs no display. Zeroed, it is not open. */
typedef struct HiddenContext {
    struct SDL_Window *window;
    void *handle;
} HiddenContext;

dip_result dip_hidden_context_open(HiddenContext *context, dip_renderer *renderer,
                                   dip_error *error);
HostContext dip_hidden_context_bind(const HiddenContext *context);
void dip_hidden_context_close(HiddenContext *context);

#endif
