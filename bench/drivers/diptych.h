/* What Diptych's drivers share. They all go through the public API. */
#ifndef DIP_BENCH_DRIVERS_DIPTYCH_H
#define DIP_BENCH_DRIVERS_DIPTYCH_H

#include "peers.h"

#include <diptych/diptych.h>

typedef struct Diptych {
    dip_renderer *renderer;
    Meter *meter;
    dip_texture sheets[MAX_SHEETS];
    dip_sprite *sprites;
    dip_text_style style;
    double baseline_ems; /* How far a line's baseline is below its top. */
    dip_node illustration;
    void *game;
    dip_pixel_buffer destination; /* The screen, or zero on the gpu backend. */
} Diptych;

/* Creates a renderer with no host yet. `desc` gives the settings and any callbacks. */
Diptych *diptych_create(const Stage *stage, dip_renderer_desc desc, dip_size logical);
/* The backbuffer has the screen's size. The bitmap backend presents it on the screen. On GL the
 * destination is one pixel, as the peer's frame also ends in a texture that has yet to be shown. */
Diptych *diptych_open(const Stage *stage);
Diptych *diptych_open_with(const Stage *stage, dip_renderer_desc desc);
void diptych_close(void *state);

/* Makes the screen the destination, all of which the next paint then writes. */
void diptych_use_screen(Diptych *diptych);

/* Ends the run with the renderer's message, unless a call `succeeded`. */
void require(const Diptych *diptych, bool succeeded);

/* require() reports the errors, and the rest would break up the progress lines. */
void ignore_log(dip_log_level level, const char *message, void *user);

dip_texture diptych_texture(Diptych *diptych, const Picture *art);
void diptych_add_sprites(Diptych *diptych, const Scene *scene);
/* Hands Diptych what has changed in the scene's sprites. */
void diptych_move_sprites(Diptych *diptych, const Scene *scene);

/* Paints at the scene's time, and waits for the last pixel. */
void diptych_paint(Diptych *diptych, const Scene *scene);
/* Reads the gpu backend's picture. The bitmap backend's is on the screen already. */
void diptych_read(void *state, Picture *screen);

static inline dip_color to_color(uint32_t color)
{
    return (dip_color){channel_of(color, 2), channel_of(color, 1), channel_of(color, 0),
                       channel_of(color, 3)};
}

#endif
