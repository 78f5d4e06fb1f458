/* What Diptych's painters share. They all go through the public API. */
#ifndef DIP_BENCH_CONTESTANTS_DIPTYCH_H
#define DIP_BENCH_CONTESTANTS_DIPTYCH_H

#include "contestants.h"

#include <diptych/diptych.h>

typedef struct Diptych {
    dip_renderer *renderer;
    dip_sprite *sprites;
    dip_text_style style;
    float baseline;
    dip_pixel_buffer destination;
    uint32_t lone_pixel;
} Diptych;

Diptych *diptych_create(dip_config config, dip_size logical);
/* The backbuffer has the screen's size and the destination is one pixel. The peers' pictures also
 * end in a buffer that has yet to be shown, and presenting has workloads of its own. */
Diptych *diptych_open(const Stage *stage);
void diptych_close(void *state);

/* Ends the run with the renderer's message, unless a call `succeeded`. */
void require(const Diptych *diptych, bool succeeded);

dip_texture diptych_texture(Diptych *diptych, const Picture *art);
/* Paints at the scene's time, and waits for the last pixel. */
void diptych_paint(Diptych *diptych, const Scene *scene);
void diptych_read(void *state, Picture *screen);

static inline dip_color opaque_color(uint32_t color)
{
    return (dip_color){channel_of(color, 2), channel_of(color, 1), channel_of(color, 0), 255};
}

#endif
