/* The table of workloads, in the order in which they run. */
#include "workloads.h"

#include "support.h"

const Workload workloads[] = {
    {
        .name = "W1",
        .summary = "10,000 moving 32x32 discs",
        .kind = KIND_BLITS,
        .screen = {1920, 1080},
        .look = LOOK_DISC,
        .art_size = {128, 128},
        .cell_side = 32,
        .sprite_count = 10000,
    },
    {
        .name = "W2",
        .summary = "10,000 moving 32x32 sprites, translucent all over",
        .kind = KIND_BLITS,
        .screen = {1920, 1080},
        .look = LOOK_GLASS,
        .art_size = {128, 128},
        .cell_side = 32,
        .sprite_count = 10000,
    },
    {
        .name = "W3",
        .summary = "2,000 rotated and scaled 64x64 discs, linear",
        .kind = KIND_ROTATIONS,
        .screen = {1920, 1080},
        .look = LOOK_DISC,
        .art_size = {256, 256},
        .cell_side = 64,
        .sprite_count = 2000,
        .between_pixels = true,
    },
    {
        .name = "W4",
        .summary = "three layers of 16x16 tiles, scrolling",
        .kind = KIND_MAP,
        .screen = {1920, 1080},
        .look = LOOK_DISC,
        .art_size = {128, 128},
        .cell_side = 32,
        .scroll_speed = 3,
    },
    {
        .name = "W5",
        .summary = "that map standing still, with 2,000 discs of which 20 move",
        .kind = KIND_MAP,
        .screen = {1920, 1080},
        .look = LOOK_DISC,
        .art_size = {128, 128},
        .cell_side = 32,
        .sprite_count = 2000,
        .mover_count = 20,
    },
    {
        .name = "W6n",
        .summary = "640x360 presented at 1920x1080, nearest",
        .kind = KIND_STRETCH_NEAREST,
        .screen = {1920, 1080},
        .look = LOOK_OPAQUE,
        .art_size = {640, 360},
        .cell_side = 40,
    },
    {
        .name = "W6l",
        .summary = "1280x720 presented at 1920x1080, linear",
        .kind = KIND_STRETCH_LINEAR,
        .screen = {1920, 1080},
        .look = LOOK_OPAQUE,
        .art_size = {1280, 720},
        .cell_side = 40,
    },
    {
        .name = "S1",
        .summary = "2,000 moving rounded rectangles, on whole pixels",
        .kind = KIND_SHAPES,
        .screen = {1920, 1080},
        .sprite_count = 2000,
    },
    {
        .name = "S2",
        .summary = "the same between pixels, so that none is drawn twice",
        .kind = KIND_SHAPES,
        .screen = {1920, 1080},
        .sprite_count = 2000,
        .between_pixels = true,
    },
    {
        .name = "T1",
        .summary = "a page of text, scrolling",
        .kind = KIND_TEXT,
        .screen = {1920, 1080},
    },
    {
        .name = "P1",
        .summary = "100,000 particles",
        .kind = KIND_PARTICLES,
        .screen = {1920, 1080},
        .look = LOOK_DISC,
        .art_size = {16, 16},
        .cell_side = 16,
        .particle_count = 100000,
    },
#if BENCH_HAS_GL
    {
        .name = "P2",
        .summary = "the same on the gpu backend",
        .kind = KIND_PARTICLES,
        .screen = {1920, 1080},
        .look = LOOK_DISC,
        .art_size = {16, 16},
        .cell_side = 16,
        .particle_count = 100000,
        .on_gpu = true,
    },
#endif
};

const size_t workload_count = COUNT_OF(workloads);
_Static_assert(COUNT_OF(workloads) <= MAX_WORKLOADS, "raise MAX_WORKLOADS");
