/* The workloads: what is to be drawn, by name, and what is expected of Diptych there. */
#ifndef DIP_BENCH_WORKLOADS_H
#define DIP_BENCH_WORKLOADS_H

#include "art.h"
#include "shaders.h"

#include <diptych/material.h>

/* Workloads of one kind have the same peers and tolerances: see peers.c. */
typedef enum Kind {
    KIND_BLITS,   /* Sprites at their own size, on whole pixels, over a map if there is one. */
    KIND_EFFECTS, /* Blits that are tinted, flipped or blended in another way. */
    KIND_ROTATIONS,
    KIND_ROTATIONS_NEAREST,
    KIND_SUBPIXELS,
    KIND_ZOOMED_MAP,
    KIND_CANVAS, /* Blits, which Diptych is given through its canvas. */
    KIND_GL_SPRITES,
    KIND_GL_CANVAS,

    /* In these kinds, Diptych is set against itself. */
    KIND_GROWTH,
    KIND_GL_GROWTH,
    KIND_GL_BUILD, /* Nothing is rasterised while it is timed. */
    KIND_TRACKING,
    KIND_SHADERS,    /* With no sprites, the art is drawn once, over the whole screen. */
    KIND_CHARACTERS, /* Here and in the next, each sprite stands for a group of parts. */

    KIND_CARDS,
    KIND_LABELS, /* Each sprite stands for a label. */
    KIND_LIGHTS, /* Here and in the next, each sprite stands for a light. */
    KIND_GL_LIGHTS,

    /* These have no sprites. */
    KIND_STRETCH_NEAREST, /* The art over the whole screen. */
    KIND_STRETCH_LINEAR,
    KIND_SHRINK, /* The art over a smaller screen, averaged by area. */
    KIND_RECTS,
    KIND_CIRCLES,
    KIND_POLYGONS,
    KIND_LINES,
    KIND_GL_RECTS,
    KIND_GL_POLYGONS,
    KIND_GUI,
    KIND_TEXT,
    KIND_SVG,
    KIND_PARTICLES,
    KIND_BACKDROP, /* The art, under a blur. */
    KIND_SHOWCASE,
    KIND_GL_SHOWCASE
} Kind;

typedef enum ShapeKind {
    SHAPE_ROUNDED_RECT, /* Half as high as it is wide. */
    SHAPE_CIRCLE,
    SHAPE_GRADIENT_CIRCLE,
    SHAPE_POLYGON, /* Its corners fall at random in a square, and it is filled by non-zero. */
    SHAPE_LINE     /* It has butt ends and bevel joins. */
} ShapeKind;

/* The least ratios of the fastest peer's time to Diptych's, each at its best count of threads. Zero
 * is no target. */
typedef struct Target {
    double usual;
    double on_software_gl;
} Target;

/* What is reported besides ratios. */
typedef enum Measure {
    MEASURE_ALLOCATIONS, /* A frame's count. Every workload has it, with a limit of zero. */
    MEASURE_DRAW_CALLS,  /* A frame's count. */
    MEASURE_SPRITE_NS,
    MEASURE_SMALLER_SPRITE_NS,
    MEASURE_SPRITE_BYTES,
    MEASURE_TILE_BYTES,
    MEASURE_COUNT
} Measure;

typedef struct Workload {
    const char *name;
    const char *summary;
    Kind kind;
    dip_size screen;
    uint32_t background; /* Default: a dark blue. */

    Look look;
    dip_size art_size;   /* The size of one texture. */
    int32_t cell_side;   /* A sprite shows one cell of the art. */
    int32_t sheet_count; /* Textures, which the sprites take in turn. Default 1. */
    dip_sampler sampler;
    dip_blend blend;
    float scale; /* Each sprite's scale. Default 1. */

    size_t sprite_count;
    size_t mover_count;      /* If this is set, the other sprites stand still. */
    size_t sprites_a_screen; /* If this is set, the sprites spread far enough to be this dense. */
    bool sets_still_sprites; /* Diptych is given the still ones again in every frame. */
    bool keeps_cells;        /* Sprites only move, instead of also taking a new cell. */
    bool between_pixels;     /* Positions are fractions. */
    bool turned;             /* Sprites turn to any angle, at scales from 0.5 to 1.5. */
    bool tinted;
    bool flipped;
    bool y_sorted;
    bool full_redraw;

    size_t shape_count;
    size_t shape_points; /* How many points a polygon or a line has. */
    double shape_size;   /* A line's width, or the most pixels that another shape is wide. */
    ShapeKind shape;
    bool opaque_shapes;
    bool text_grows;
    bool illustration_turns;

    const ShaderEffect *shader;

    size_t part_count; /* The sprites in each group. */
    float sigma;
    bool filters_shadows; /* A card's shadow is its group's effect, and not its shape's own. */

    bool on_gpu;

    int32_t map_layers;
    int32_t map_side;     /* The map's side in cells. */
    int32_t zoom;         /* The map's zoom. Default 1. */
    int32_t scroll_speed; /* The camera's speed, in pixels a frame. */
    int32_t particle_count;

    /* The "smaller" peer has its sprites, or its map's side, divided by this. */
    int32_t growth;
    Target target;
    double limits[MEASURE_COUNT]; /* Each measure's limit. Those left zero are not reported. */
} Workload;

enum {
    MAX_WORKLOADS = 96,
    MAX_SHEETS = 8
};

extern const Workload workloads[];
extern const size_t workload_count;

/* The case that a workload with a `growth` is set against. */
Workload workload_smaller(const Workload *workload);

/* Returns the same workload with no more than `most` sprites or shapes. A shader gets a sixteenth
 * of its pixels. */
Workload workload_capped(const Workload *workload, size_t most);

/* Whether each texel of a sprite falls on one pixel. */
static inline bool workload_blits(const Workload *workload)
{
    return !workload->turned && !workload->between_pixels && workload->scale == 0;
}

/* Whether the workload shrinks sprites under the linear sampler. */
static inline bool workload_minifies(const Workload *workload)
{
    return workload->sampler == DIP_SAMPLER_LINEAR &&
           (workload->turned || (workload->scale > 0 && workload->scale < 1));
}

#endif
