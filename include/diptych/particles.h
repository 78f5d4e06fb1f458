/** @file
 * Emitters: nodes that give off particles, on their layer's clock.
 *
 * A particle's position follows from the seed and the time alone, so an emitter that stands still
 * looks the same at any frame rate. All of an emitter's particles are one entry of the render list,
 * with the newest in front. */
#ifndef DIPTYCH_PARTICLES_H
#define DIPTYCH_PARTICLES_H

#include "atlas.h"
#include "node.h"

#define DIP_MAX_PARTICLES 4194304 /**< The most live particles in one emitter. */
#define DIP_MAX_LIFE_SECONDS 86400
#define DIP_MAX_PARTICLE_KEYS 16 /**< The most colours, and the most scales, over a life. */

DIP_BEGIN_DECLS

/** Each particle takes a random value between `from` and `to`, which may be in either order. */
typedef struct dip_range {
    float from, to;
} dip_range;

typedef enum dip_spawn_shape {
    DIP_SPAWN_BOX = 0, /**< A line if one side is zero, and a point if both are. */
    DIP_SPAWN_ELLIPSE = 1,
    DIP_SPAWN_RING = 2 /**< The ellipse's edge. */
} dip_spawn_shape;

typedef struct dip_emitter_desc {
    dip_texture texture; /**< Default: a white texel. */
    dip_rect frame;      /**< In texels, inside the texture. Default: all of it. */
    dip_atlas_frame atlas_frame;
    uint64_t seed;
    float rate;         /**< Particles a second. */
    float warm_seconds; /**< The emitter starts as if it had already run for this long. */
    /** The most particles that are alive at once. While the emitter is full, those that `rate` asks
     * for are dropped and counted, with one warning. Default: DIP_MAX_PARTICLES. */
    int32_t capacity;

    dip_spawn_shape spawn;
    dip_vec2 spawn_size; /**< The size of the spawn shape, centred on the node's position. */
    /** The particles move, turn and scale with the node. By default the node only sets where they
     * start. */
    bool attached;

    dip_range life_seconds;      /**< Default 1. */
    dip_range speed;             /**< Units a second. */
    dip_range direction_degrees; /**< The direction of travel; zero is to the right. */
    dip_range size;              /**< The width, in units. Default: the frame's. */
    dip_range rotation_degrees;
    dip_range spin;   /**< Degrees a second. */
    dip_vec2 gravity; /**< An acceleration, in units a second squared. */

    /** Tints, and factors of the size, evenly spaced from birth to death. Default: white, and 1. */
    const dip_color *colors;
    size_t color_count;
    const float *scales;
    size_t scale_count;

    /** A flipbook in place of the image, which each particle plays from its birth. Its frames must
     * lie on one texture, and `size` is the width of the first. */
    dip_animation animation;
    bool animation_spans_life; /**< One pass takes the particle's life, whatever its own length. */
    bool faces_motion; /**< The image's x axis points along the velocity, plus the rotation. */
    /** Lengthens a particle by as far as it travels in this time. It then faces its motion. */
    float stretch_seconds;
    float drag; /**< Slows particles: after 1 / drag seconds, 37% of their first speed is left. */
    /** The share of the emitter's own velocity that a particle starts with, unless it is attached.
     * That is measured between the last two frames, so set this to zero for a frame to jump. */
    float inherited_velocity;
    DIP_RESERVED(4);
} dip_emitter_desc;

typedef struct dip_emitter_info {
    int32_t count;    /**< Particles alive in the last scene frame, or given off since. */
    uint64_t dropped; /**< Particles dropped for lack of capacity since the emitter was created. */
    DIP_RESERVED(4);
} dip_emitter_info;

/** Creates an emitter. `node` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_emitter_create(dip_renderer *renderer, const dip_node_desc *node,
                                    const dip_emitter_desc *desc);

/** Replaces an emitter's settings. Living particles take the new image, colours, scales,
 * gravity, drag and facing, and keep the rest. A change of `attached` removes them.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_emitter_set(dip_renderer *renderer, dip_node emitter,
                                   const dip_emitter_desc *desc);

/** Sets how many particles an emitter gives off each second. Zero stops it, and lets the particles
 * live out their lives.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_emitter_set_rate(dip_renderer *renderer, dip_node emitter, float rate);

/** Gives off particles now. If there is no room for all of them, it fails and gives off none.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_emitter_burst(dip_renderer *renderer, dip_node emitter, int32_t count);

/** Counts an emitter's particles.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_emitter_get(dip_renderer *renderer, dip_node emitter,
                                   dip_emitter_info *info);

DIP_END_DECLS
#endif
