/* Setting Diptych up for a workload, painting, and reading the result. */
#include "contestants/diptych.h"

#include "support.h"

#include <stdlib.h>

void require(const Diptych *diptych, bool succeeded)
{
    if (!succeeded)
        give_up("Diptych", dip_last_error(diptych->renderer)->message);
}

/* require() reports the errors, and the rest would break up the progress lines. */
static void ignore_log(dip_log_level level, const char *message, void *user)
{
    (void)level;
    (void)message;
    (void)user;
}

Diptych *diptych_create(dip_config config, dip_size logical)
{
    config.fps = DIP_FPS_EVERY_PAINT;
    config.logical = logical;
    dip_renderer_desc desc = {.config = config, .logger = {.write = ignore_log}};
    dip_error error;
    Diptych *diptych = allocate(1, sizeof *diptych);
    diptych->renderer = dip_renderer_create(&desc, &error);
    if (!diptych->renderer)
        give_up("Diptych", error.message);
    return diptych;
}

void diptych_close(void *state)
{
    Diptych *diptych = state;
    dip_renderer_destroy(diptych->renderer);
    free(diptych->sprites);
    free(diptych);
}

dip_texture diptych_texture(Diptych *diptych, const Picture *art)
{
    Picture bytes = picture_copy(art);
    picture_swap_red_and_blue(&bytes);
    dip_image image = {.size = bytes.size, .pixels = bytes.pixels, .premultiplied = true};
    dip_texture texture = dip_texture_create(diptych->renderer, &image);
    require(diptych, texture.id != 0);
    picture_destroy(&bytes);
    return texture;
}

void diptych_read(void *state, Picture *screen)
{
    Diptych *diptych = state;
    dip_result result = dip_read_pixels(diptych->renderer, DIP_READ_BACKBUFFER, screen->pixels,
                                        picture_area(screen) * sizeof *screen->pixels);
    require(diptych, result == DIP_OK);
    picture_swap_red_and_blue(screen);
}

Diptych *diptych_open(const Stage *stage)
{
    dip_config config = stage->config;
    config.window = (dip_size){1, 1};
    Diptych *diptych = diptych_create(config, stage->screen->size);
    dip_renderer *renderer = diptych->renderer;
    require(diptych, dip_open_headless(renderer) == DIP_OK &&
                         dip_set_clear_color(renderer, opaque_color(BACKGROUND)) == DIP_OK);
    return diptych;
}

void diptych_paint(Diptych *diptych, const Scene *scene)
{
    dip_renderer *renderer = diptych->renderer;
    require(diptych, dip_paint(renderer, scene->seconds) == DIP_OK);
    if (scene->workload->on_gpu)
        require(diptych, dip_read_pixels(renderer, 0, &diptych->lone_pixel,
                                         sizeof diptych->lone_pixel) == DIP_OK);
}
