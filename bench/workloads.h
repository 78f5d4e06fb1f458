/* The workloads: what is to be drawn, by name. */
#ifndef DIP_BENCH_WORKLOADS_H
#define DIP_BENCH_WORKLOADS_H

#include "art.h"

/* Workloads of one kind are drawn by the same code, and differ only in numbers and art. */
typedef enum Kind {
    KIND_BLITS,           /* Sprites at their own size, on whole pixels. */
    KIND_ROTATIONS,       /* Sprites turned and scaled, anywhere, sampled linearly. */
    KIND_MAP,             /* Three layers of tiles, and blits over them. */
    KIND_STRETCH_NEAREST, /* The art over the whole screen. */
    KIND_STRETCH_LINEAR,
    KIND_SHAPES, /* A rounded rectangle in place of each sprite. */
    KIND_TEXT,
    KIND_PARTICLES
} Kind;

typedef struct Workload {
    const char *name;
    const char *summary;
    Kind kind;
    dip_size screen;
    Look look;
    dip_size art_size;
    int32_t cell_side;    /* A sprite shows one cell of the art. */
    int32_t scroll_speed; /* Of a map's camera, in pixels a frame. */
    int32_t particle_count;
    bool between_pixels; /* Positions are fractions. */
    bool on_gpu;
    size_t mover_count; /* Of the sprites on a map. */
    size_t sprite_count;
} Workload;

enum {
    MAX_WORKLOADS = 64
};

extern const Workload workloads[];
extern const size_t workload_count;

#endif
