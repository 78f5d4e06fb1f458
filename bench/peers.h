/* A peer is one renderer in the benchmark, Diptych included. Each draws a workload through a
 * driver, so that all are checked and timed alike. */
#ifndef DIP_BENCH_PEERS_H
#define DIP_BENCH_PEERS_H

#include "meter.h"
#include "scene.h"

#include <diptych/config.h>

/* Everything here outlives the driver that it is given to. */
typedef struct Stage {
    const Scene *scene; /* The scene changes between draws. */
    Picture *screen;    /* All the peers share the screen. */
    dip_config config;  /* Diptych's settings. */
    Meter *meter;       /* This peer's own meter. */
    int32_t threads;    /* For a driver with workers. Zero draws synchronously. */
} Stage;

/* One library's way to draw. Only draw() is timed, and a failure in any of these ends the run. */
typedef struct Driver {
    /* Does what a program does once, such as making textures, and returns the others' `state`. */
    void *(*open)(const Stage *stage);
    /* Draws the scene as it now is, and returns only when the last pixel is written. */
    void (*draw)(void *state, const Scene *scene);
    /* Copies the last frame to the screen, if it is not there. NULL if draw() always draws there.
     */
    void (*read)(void *state, Picture *screen);
    void (*close)(void *state);
    bool keeps_screen; /* draw() writes only what changed, unless Scene::screen_is_stale. */
    bool has_workers;  /* The peer runs synchronously, and with each of Diptych's counts of threads.
                        */
} Driver;

/* How a peer differs from the one that it is set against. All roles but the last are Diptych. */
typedef enum Role {
    ROLE_DIPTYCH,
    ROLE_SMALLER, /* Diptych draws workload_smaller(). */
    ROLE_FULL_REDRAW,
    ROLE_UNGROUPED,
    ROLE_SPAN, /* A span function runs in place of the GLSL. */
    ROLE_GPU,  /* The gpu backend draws. */
    ROLE_PEER
} Role;

typedef struct Peer {
    Kind kind;
    Role role;
    const char *name;
    const Driver *driver;
    Difference tolerance; /* How far its picture may be from the reference. */
} Peer;

extern const Peer peers[];
extern const size_t peer_count;

extern const Driver diptych_sprites, diptych_stamps, diptych_unrasterised, diptych_stretch;
extern const Driver diptych_shapes, diptych_text, diptych_gui, diptych_particles, diptych_showcase;
extern const Driver diptych_characters, diptych_ungrouped, diptych_cards, diptych_backdrop;
extern const Driver diptych_labels, diptych_lights, diptych_svg, diptych_glsl, diptych_span;
extern const Driver blend2d_sprites, blend2d_stretch, blend2d_shapes, blend2d_text;
extern const Driver cairo_shapes, cairo_text;
extern const Driver librsvg_svg;
extern const Driver pixman_sprites, pixman_stretch;
extern const Driver sdl_sprites, sdl_stretch, sdl_gui, sdl_rle_blits, sdl_opengl_sprites;

#endif
