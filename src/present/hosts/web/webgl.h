/* A WebGL 2 context on a canvas. */
#ifndef DIP_PRESENT_HOSTS_WEB_WEBGL_H
#define DIP_PRESENT_HOSTS_WEB_WEBGL_H

#include "present/hosts/host.h"
#include "present/hosts/web/page.h"

#include <emscripten/html5.h>

/* Zeroed, this is no context. */
typedef struct WebGl {
    Easel easel;
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
} WebGl;

/* Makes a canvas and a context on it. A failure is only written to `error`. */
dip_result dip_webgl_open(WebGl *webgl, const dip_config *config, dip_error *error);
HostContext dip_webgl_bind(WebGl webgl);
/* `keeps_picture` is as for dip_easel_destroy(). */
void dip_webgl_close(WebGl webgl, bool keeps_picture);

#endif
