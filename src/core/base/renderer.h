/* The renderer itself: what every module needs, and one opaque pointer for each module's state. */
#ifndef DIP_CORE_BASE_RENDERER_H
#define DIP_CORE_BASE_RENDERER_H

#include "core/base/cache.h"

#include <diptych/file.h>
#include <diptych/renderer.h>

/* How far a scene frame has got, which limits what its callbacks may do. */
typedef enum Phase {
    PHASE_OPEN,
    PHASE_RECORDING, /* Animation, the script and the canvas hooks: nothing may be destroyed. */
    PHASE_DRAWING    /* The damage is being found, and the scene is being read. */
} Phase;

/* Counts work that no public counter shows. The tests hold it to the size of a change. */
typedef struct Visits {
    uint64_t members;    /* Members that were tested against an area. */
    uint64_t tree_nodes; /* Nodes of spatial indexes that were tested against an area. */
    uint64_t animations; /* Sprite animations that were looked at for a step. */
    uint64_t primitives; /* Quads, triangles, glyphs and tiles, whether or not they were drawn. */
    uint64_t hashed;     /* Draw ops and triangles of the canvas that were fingerprinted. */
    uint64_t edges;      /* Edges that paths were flattened and stroked into. */
} Visits;

struct dip_renderer {
    dip_allocator allocator;
    dip_logger logger;
    dip_file_reader file_reader;
    dip_error error;
    /* While this is set, failures are not logged. Whoever set it reports them again, with more
     * context. */
    bool holds_back_errors;
    Phase phase;
    bool edited; /* Since the last paint, something may have changed. */
    /* The next scene frame has work that is no edit of the program's, such as a tween to begin. */
    bool owes_frame;
    dip_stats stats;
    Visits visits;
    Cache cache;
    dip_simd simd;          /* The instruction set that the backbuffer was last made for. */
    uint64_t records_reset; /* It tells one frame record's contents from the next's. */

    struct Workers *workers;
    struct Scene *scene;
    struct Resources *resources;
    struct Tracing *tracing;
    struct Canvases *canvases;
    struct Offscreens *offscreens;
    struct DamageSink *damage;
    struct Pipeline *pipeline;
    struct Sprites *sprites;
    struct Nodes *nodes;
    struct Tweens *tweens;
    struct Pool *atlases;
    struct Pool *maps;
    struct Pool *paths;
    struct Pool *svgs;
    struct Fonts *fonts;
    struct Presenter *presenter;
};

#endif
