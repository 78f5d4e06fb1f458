/* Who draws each kind of workload, and how close to the reference each must come. */
#include "contestants.h"

#include "support.h"

/* SDL's tolerances are the widest because it blends straight alpha, rounding down, and puts a
 * rotated sprite on whole pixels, which can change a pixel at an edge entirely. Cairo puts
 * glyphs on whole pixels, and Diptych on quarters, so its room is a quarter of Cairo's. */
const Contestant contestants[] = {
    {KIND_BLITS, NULL, &diptych_sprites, {.mean = 0, .worst = 0}},
    {KIND_BLITS, "pixman", &pixman_blits, {.mean = 0, .worst = 0}},
    {KIND_BLITS, "sdl2", &sdl_blits, {.mean = 4, .worst = 16}},
    {KIND_BLITS, "sdl2-rle", &sdl_rle_blits, {.mean = 4, .worst = 16}},

    {KIND_ROTATIONS, NULL, &diptych_sprites, {.mean = 0.5, .worst = 4}},
    {KIND_ROTATIONS, "pixman", &pixman_rotations, {.mean = 1, .worst = 6}},
    {KIND_ROTATIONS, "sdl2", &sdl_rotations, {.mean = 16, .worst = 255}},

    {KIND_MAP, NULL, &diptych_map, {.mean = 0, .worst = 0}},
    {KIND_MAP, "pixman", &pixman_blits, {.mean = 0, .worst = 0}},
    {KIND_MAP, "sdl2", &sdl_blits, {.mean = 4, .worst = 16}},
    {KIND_MAP, "sdl2-rle", &sdl_rle_blits, {.mean = 4, .worst = 16}},

    {KIND_STRETCH_NEAREST, NULL, &diptych_stretch, {.mean = 0, .worst = 0}},
    {KIND_STRETCH_NEAREST, "pixman", &pixman_stretch, {.mean = 0, .worst = 0}},
    {KIND_STRETCH_NEAREST, "sdl2", &sdl_stretch, {.mean = 0, .worst = 0}},

    {KIND_STRETCH_LINEAR, NULL, &diptych_stretch, {.mean = 0.5, .worst = 2}},
    {KIND_STRETCH_LINEAR, "pixman", &pixman_stretch, {.mean = 1, .worst = 4}},
    {KIND_STRETCH_LINEAR, "sdl2", &sdl_stretch, {.mean = 1, .worst = 10}},

    {KIND_SHAPES, NULL, &diptych_shapes, {.mean = 0.1, .worst = 12}},
    {KIND_SHAPES, "cairo", &cairo_shapes, {.mean = 0.5, .worst = 40}},

    {KIND_TEXT, NULL, &diptych_text, {.mean = 2, .worst = 40}},
    {KIND_TEXT, "cairo", &cairo_text, {.mean = 8, .worst = 160}},

    {KIND_PARTICLES, NULL, &diptych_particles, {.mean = 0.1, .worst = 2}},
};

const size_t contestant_count = COUNT_OF(contestants);
