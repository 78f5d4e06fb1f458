/* A destination that the test owns, on either backend: a buffer of pixels or a GL framebuffer.
 * Unlike the headless host, it can have any size and density, and it shows what was really written
 * to it. */
#ifndef DIP_TESTS_PRESENT_SCREEN_H
#define DIP_TESTS_PRESENT_SCREEN_H

#include "present/props.h"
#if TESTS_HAVE_GL
#include "gpu/owner.h"
#endif

#include <diptych/gl.h>

/* The renderer's clear colour. */
#define CLEAR OPAQUE(20, 40, 90)
/* What a destination holds until it is painted. */
#define UNPAINTED OPAQUE(0, 255, 255)

typedef struct Screen {
    dip_renderer *renderer;
    const dip_paint_info *paint;
    const dip_stats *stats;
    dip_backend backend;
    Picture pixels; /* On the gpu backend, the last copy of the framebuffer. */
#if TESTS_HAVE_GL
    Owner owner;
    dip_gl_destination destination;
#endif
} Screen;

void screen_open(Screen *screen, dip_backend backend, dip_renderer_desc desc, dip_size size);
/* Opens a screen with a fixed logical size, filled with noise_at(). */
void screen_open_noise(Screen *screen, dip_backend backend, dip_size logical, dip_size size);
void screen_close(Screen *screen);

/* Gives the renderer a new, unpainted destination. */
void screen_resize(Screen *screen, int32_t width, int32_t height);
void screen_resize_window(Screen *screen, dip_size pixels, dip_size points);

/* What the destination holds now. It lasts until the next call on the screen. */
const Picture *screen_look(Screen *screen);
/* Paints, and then returns what screen_look() does. */
const Picture *screen_paint(Screen *screen);

bool screen_is_all(Screen *screen, Pixel color);

#endif
