/* The contestants: Diptych and its peers, behind one interface. */
#ifndef DIP_BENCH_CONTESTANTS_H
#define DIP_BENCH_CONTESTANTS_H

#include "meter.h"
#include "scene.h"

#include <diptych/config.h>

/* Everything here outlives the painter that it is given to. */
typedef struct Stage {
    const Scene *scene; /* It changes between draws. */
    Picture *screen;    /* Shared by all the contestants. */
    dip_config config;  /* For Diptych. */
    Meter *meter;       /* This contestant's own. */
} Stage;

/* One library's way to draw. Only draw() is timed, and a failure in any of these ends the run. */
typedef struct Painter {
    /* Does what a program does once, such as making textures, and returns the others' `state`. */
    void *(*open)(const Stage *stage);
    /* Draws the scene as it now is, and returns only when the last pixel is written. */
    void (*draw)(void *state, const Scene *scene);
    /* Copies the last frame to the screen. NULL if draw() draws there. */
    void (*read)(void *state, Picture *screen);
    void (*close)(void *state);
} Painter;

/* How a contestant differs from the one that it is set against. All but the last are Diptych. */
typedef enum Role {
    ROLE_DIPTYCH,
    ROLE_SMALLER, /* It draws workload_smaller(). */
    ROLE_FULL_REDRAW,
    ROLE_PEER
} Role;

typedef struct Contestant {
    Kind kind;
    Role role;
    const char *name;
    const Painter *painter;
    Difference tolerance; /* From the reference. */
} Contestant;

extern const Contestant contestants[];
extern const size_t contestant_count;

extern const Painter diptych_sprites, diptych_stamps, diptych_unrasterised, diptych_stretch;
extern const Painter diptych_shapes, diptych_text, diptych_particles, diptych_showcase;
extern const Painter cairo_shapes, cairo_text;
extern const Painter pixman_sprites, pixman_stretch;
extern const Painter sdl_sprites, sdl_stretch, sdl_rle_blits, sdl_opengl_sprites;

#endif
