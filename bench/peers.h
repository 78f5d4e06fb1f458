/* The peers: Diptych and its peers, behind one interface. */
#ifndef DIP_BENCH_PEERS_H
#define DIP_BENCH_PEERS_H

#include "meter.h"
#include "scene.h"

#include <diptych/config.h>

/* Everything here outlives the driver that it is given to. */
typedef struct Stage {
    const Scene *scene; /* It changes between draws. */
    Picture *screen;    /* Shared by all the peers. */
    dip_config config;  /* For Diptych. */
    Meter *meter;       /* This peer's own. */
} Stage;

/* One library's way to draw. Only draw() is timed, and a failure in any of these ends the run. */
typedef struct Driver {
    /* Does what a program does once, such as making textures, and returns the others' `state`. */
    void *(*open)(const Stage *stage);
    /* Draws the scene as it now is, and returns only when the last pixel is written. */
    void (*draw)(void *state, const Scene *scene);
    /* Copies the last frame to the screen. NULL if draw() draws there. */
    void (*read)(void *state, Picture *screen);
    void (*close)(void *state);
} Driver;

/* How a peer differs from the one that it is set against. All but the last are Diptych. */
typedef enum Role {
    ROLE_DIPTYCH,
    ROLE_SMALLER, /* It draws workload_smaller(). */
    ROLE_FULL_REDRAW,
    ROLE_PEER
} Role;

typedef struct Peer {
    Kind kind;
    Role role;
    const char *name;
    const Driver *driver;
    Difference tolerance; /* From the reference. */
} Peer;

extern const Peer peers[];
extern const size_t peer_count;

extern const Driver diptych_sprites, diptych_stamps, diptych_unrasterised, diptych_stretch;
extern const Driver diptych_shapes, diptych_text, diptych_particles, diptych_showcase;
extern const Driver cairo_shapes, cairo_text;
extern const Driver pixman_sprites, pixman_stretch;
extern const Driver sdl_sprites, sdl_stretch, sdl_rle_blits, sdl_opengl_sprites;

#endif
