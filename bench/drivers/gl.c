/* Starts GL, waits for it and asks its name. */
#include "drivers/gl.h"

#include "drivers/diptych.h"
#include "drivers/sdl.h"
#include "support.h"

#include <SDL_opengl.h>
#include <stdio.h>
#include <string.h>

/* SDL's video belongs to the whole process, and so does this state. */
static struct {
    dip_renderer *owner;
    SDL_Window *window;
    SDL_GLContext context;
    void(APIENTRY *finish)(void);
    const GLubyte *(APIENTRY *get_string)(GLenum name);
} gl;

void gl_find(const char *name, void *pointer)
{
    void *address = SDL_GL_GetProcAddress(name);
    if (!address)
        give_up(name, "GL does not have it");
    memcpy(pointer, &address, sizeof address);
}

/* A headless renderer that never paints makes the context, as it knows which of SDL's video drivers
 * work here. It is never destroyed, which also keeps GL's driver loaded for a leak check. */
static void open_spare_context(void)
{
    dip_renderer_desc desc = {.config = {.backend = DIP_BACKEND_GPU, .window = {1, 1}},
                              .logger.write = ignore_log};
    dip_error error;
    gl.owner = dip_renderer_create(&desc, &error);
    if (!gl.owner)
        give_up("starting GL", error.message);
    if (dip_open_headless(gl.owner) != DIP_OK)
        give_up("starting GL", dip_last_error(gl.owner)->message);
    gl.window = SDL_GL_GetCurrentWindow();
    gl.context = SDL_GL_GetCurrentContext();
    gl_find("glFinish", &gl.finish);
    gl_find("glGetString", &gl.get_string);
}

void gl_start(void)
{
    if (!gl.owner)
        open_spare_context();
    sdl_require(SDL_GL_MakeCurrent(gl.window, gl.context) == 0);
}

void gl_finish(void)
{
    gl.finish();
}

void gl_name_renderer(Meter *meter)
{
    const char *name = (const char *)gl.get_string(GL_RENDERER);
    if (!name)
        give_up("GL", "no context is current");
    snprintf(meter->gl_renderer, sizeof meter->gl_renderer, "%s", name);
}
