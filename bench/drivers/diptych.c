/* Sets Diptych up for a workload, paints, and reads the result. */
#include "drivers/diptych.h"

#include "drivers/gl.h"
#include "support.h"

#include <stdlib.h>

void require(const Diptych *diptych, bool succeeded)
{
    if (!succeeded)
        give_up("Diptych", dip_last_error(diptych->renderer)->message);
}

void ignore_log(dip_log_level level, const char *message, void *user)
{
    (void)level;
    (void)message;
    (void)user;
}

Diptych *diptych_create(const Stage *stage, dip_renderer_desc desc, dip_size logical)
{
    desc.config.fps = DIP_FPS_EVERY_PAINT;
    desc.config.logical = logical;
    desc.logger.write = ignore_log;
    desc.allocator = meter_allocator(stage->meter);
    dip_error error;
    Diptych *diptych = allocate(1, sizeof *diptych);
    diptych->meter = stage->meter;
    if (desc.config.backend == DIP_BACKEND_BITMAP)
        diptych->destination = (dip_pixel_buffer){.pixels = stage->screen->pixels,
                                                  .size = stage->screen->size,
                                                  .format = DIP_FORMAT_XRGB};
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

void diptych_use_screen(Diptych *diptych)
{
    require(diptych, dip_use_pixels(diptych->renderer, &diptych->destination) == DIP_OK);
}

void diptych_read(void *state, Picture *screen)
{
    Diptych *diptych = state;
    if (diptych->destination.pixels)
        return;
    dip_result result = dip_read_pixels(diptych->renderer, DIP_READ_BACKBUFFER, screen->pixels,
                                        picture_area(screen) * sizeof *screen->pixels);
    require(diptych, result == DIP_OK);
    picture_swap_red_and_blue(screen);
}

Diptych *diptych_open_with(const Stage *stage, dip_renderer_desc desc)
{
    bool on_gpu = desc.config.backend == DIP_BACKEND_GPU;
    if (on_gpu) {
        gl_start();
        desc.config.window = (dip_size){1, 1};
        desc.config.filter = DIP_FILTER_NEAREST; /* Other filters would average the backbuffer. */
    }
    Diptych *diptych = diptych_create(stage, desc, stage->screen->size);
    dip_renderer *renderer = diptych->renderer;
    if (on_gpu) {
        require(diptych, dip_open_headless(renderer) == DIP_OK);
        gl_name_renderer(stage->meter);
    } else {
        diptych_use_screen(diptych);
    }
    require(diptych, dip_set_clear_color(renderer, to_color(stage->scene->background)) == DIP_OK);
    return diptych;
}

Diptych *diptych_open(const Stage *stage)
{
    return diptych_open_with(stage, (dip_renderer_desc){.config = stage->config});
}

void diptych_paint(Diptych *diptych, const Scene *scene)
{
    dip_renderer *renderer = diptych->renderer;
    if (scene->screen_is_stale && diptych->destination.pixels)
        diptych_use_screen(diptych);
    require(diptych, dip_paint(renderer, scene->seconds) == DIP_OK);
    if (dip_last_paint(renderer)->backend == DIP_BACKEND_GPU)
        gl_finish();
    diptych->meter->draw_calls = dip_get_stats(renderer)->draw_calls;
}
