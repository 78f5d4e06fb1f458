/* An output is one of the three ways in which pixels reach an SDL window: a GL context, the
 * window's surface, or a streaming texture. */
#ifndef DIP_PRESENT_HOSTS_SDL_OUTPUT_H
#define DIP_PRESENT_HOSTS_SDL_OUTPUT_H

#include "present/hosts/host.h"
#include "present/hosts/sdl/video.h"

#include <diptych/renderer.h>

typedef struct Output Output;

/* `acquire` and `commit` are as in HostOps. */
typedef struct OutputOps {
    dip_size (*pixel_size)(const Output *self);
    dip_result (*acquire)(Output *self, Destination *destination);
    dip_result (*commit)(Output *self, const dip_rect *rects, size_t count);
    /* Frees the output, but leaves the window open. Optional. */
    void (*close)(Output *self);
} OutputOps;

struct Output {
    const OutputOps *ops; /* NULL until the output is opened. */
    dip_renderer *renderer;
    SDL_Window *window;
    bool intact;       /* The window still shows all that was committed. */
    int swap_interval; /* The interval last asked of SDL, or -1. */

    union {
        SDL_GLContext context;
        struct {
            SDL_Renderer *blitter;
            SDL_Texture *texture;
            uint8_t *pixels;
            dip_size size;
            bool resized; /* The texture was resized since the last commit. */
        } stream;
    };
};

/* Each opens an output in `output->window`. If that is NULL, the GL output makes one from `plan`,
 * because a window can be tied to one API. Failures are only written to `error`. */
dip_result dip_sdl_open_gl(Output *output, const WindowPlan *plan, dip_error *error);
dip_result dip_sdl_open_surface(Output *output, dip_error *error);
dip_result dip_sdl_open_texture(Output *output, dip_error *error);

HostContext dip_sdl_bind_context(SDL_Window *window, SDL_GLContext context);

/* Brings `swap_interval` into line with the settings, and returns whether SDL has to be told. */
static inline bool output_follow_vsync(Output *output)
{
    int previous = output->swap_interval;
    output->swap_interval = dip_get_config(output->renderer)->no_vsync ? 0 : 1;
    return output->swap_interval != previous;
}

#endif
