/* WebGL 2 contexts, for the canvas host and for the headless one. */
#include "present/hosts/web/webgl.h"

#include "core/base/error.h"
#include "present/hosts/sdl/hosts.h"

#include <diptych/renderer.h>

#include <GLES3/gl3.h>
#include <emscripten/html5_webgl.h>

#include <stdio.h>
#include <string.h>

enum {
    UNMASKED_RENDERER_WEBGL = 0x9246
};

/* Chromium names every renderer "WebKit WebGL", which would hide a software one from `auto`. */
static const GLubyte *get_string(GLenum name)
{
    if (name == GL_RENDERER &&
        emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(),
                                          "WEBGL_debug_renderer_info"))
        name = UNMASKED_RENDERER_WEBGL;
    return glGetString(name);
}

static void *load(const char *name)
{
    if (strcmp(name, "glGetString") == 0)
        return (void *)get_string;
    return emscripten_webgl_get_proc_address(name);
}

dip_result dip_webgl_open(WebGl *webgl, const dip_config *config, dip_error *error)
{
    if (config->gl_api == DIP_GL_API_CORE)
        return dip_error_set(error, DIP_ERROR_UNSUPPORTED,
                             "a browser has no OpenGL 3.3 core; set gl-api to auto or es");
    /* The canvas only ever takes a finished, opaque picture. */
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.depth = attributes.antialias = false;
    attributes.enableExtensionsByDefault = false;

    Easel easel = dip_easel_create();
    char target[32];
    snprintf(target, sizeof target, "!diptych%d", easel);
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context(target, &attributes);
    if (context <= 0) {
        dip_easel_destroy(easel, false);
        return dip_error_set(error, DIP_ERROR_BACKEND, "this browser gives no WebGL 2 context");
    }
    dip_easel_use_first_vertex(easel);
    *webgl = (WebGl){easel, context};
    return DIP_OK;
}

HostContext dip_webgl_bind(WebGl webgl)
{
    emscripten_webgl_make_context_current(webgl.context);
    return (HostContext){.load = dip_easel_is_lost(webgl.easel) ? NULL : load,
                         .serial = dip_easel_losses(webgl.easel)};
}

void dip_webgl_close(WebGl webgl, bool keeps_picture)
{
    if (!webgl.context)
        return;
    emscripten_webgl_destroy_context(webgl.context);
    dip_easel_destroy(webgl.easel, keeps_picture);
}

/* A hidden context is one whose canvas is in no container. Its two pointers hold the two numbers.
 */
static WebGl hidden_webgl(const HiddenContext *context)
{
    return (WebGl){(Easel)(intptr_t)context->window,
                   (EMSCRIPTEN_WEBGL_CONTEXT_HANDLE)(intptr_t)context->handle};
}

dip_result dip_hidden_context_open(HiddenContext *context, dip_renderer *renderer, dip_error *error)
{
    WebGl webgl = {0};
    dip_result result = dip_webgl_open(&webgl, dip_get_config(renderer), error);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): they are never followed. */
    *context = (HiddenContext){(void *)(intptr_t)webgl.easel, (void *)(intptr_t)webgl.context};
    return result;
}

HostContext dip_hidden_context_bind(const HiddenContext *context)
{
    return dip_webgl_bind(hidden_webgl(context));
}

void dip_hidden_context_close(HiddenContext *context)
{
    dip_webgl_close(hidden_webgl(context), false);
    *context = (HiddenContext){0};
}
