/* Makes the mask of a path for a frame record: from the cache if it is there, and else by tracing.
 *
 * A glyph is baked into the cache at once. Any other path is baked only if it is complex and has
 * been seen before, so what moves never fills the cache. Where there is no room, the record gets
 * the edges, which give the same pixels. */
#ifndef DIP_CORE_RECORD_TRACING_H
#define DIP_CORE_RECORD_TRACING_H

#include "core/record/writer.h"
#include "core/vector/tracer.h"

#include <diptych/shape.h>

enum {
    SCRATCH_BYTES_AN_EDGE = 128 /* Generously, what tracing needs for each edge that it makes. */
};

typedef struct PathSource {
    uint64_t key;   /* A hash of the matrix, the box and all that tracing depends on. */
    Box box;        /* It holds all that the mask covers. */
    bool overhangs; /* Its coverages may reach past that, where the formula cuts them off. */
    Matrix matrix;
    dip_point position; /* On the surface. It is rounded to the grid of fixed point. */
    bool is_glyph;
    uint8_t role; /* A path that a frame draws once in each of several roles has not stood still. */
    MaskFormula formula;
    /* Gives the first coverage, and the second if the formula has an op. */
    void (*trace)(const void *source, Tracer *tracer, Coverage coverages[2]);
    const void *source;
} PathSource;

/* The keys of the paths that were lately traced, as two Bloom filters: this frame's and the last's.
 */
typedef struct Sightings {
    ARRAY(uint64_t) filters;
    size_t current; /* Where this frame's filter starts. */
    bool has_new;
} Sightings;

/* The operand that a canvas's clip path last became. */
typedef struct ClipMemo {
    uint64_t key;
    uint32_t operand;
    Rect bounds;
} ClipMemo;

typedef struct Tracing {
    TraceScratch scratch;
    Demand scratch_demand;
    int32_t frames_without_baking; /* How many are left, after memory has run short. */
    Rasteriser *rasteriser;        /* For baking and picking. It is NULL until it is needed. */
    Sightings sightings;
    ClipMemo clips[DIP_MAX_CLIP_DEPTH]; /* By depth. */
} Tracing;

/* Notes a key, and returns whether it was seen in this frame or the last. It may err toward yes. */
bool dip_sight(Writer *writer, uint64_t key);

/* Sets renderer->tracing. */
bool dip_tracing_create(dip_renderer *renderer);
void dip_tracing_destroy(dip_renderer *renderer);
void dip_tracing_end_frame(dip_renderer *renderer);

/* Returns NULL after a failure. */
Rasteriser *dip_tracing_rasteriser(dip_renderer *renderer);

/* Gives a path's mask, and the pixels of the viewport that it can cover. Returns false if none of
 * those is wanted within `clip`, or after a failure. */
bool dip_trace_mask(Writer *writer, const PathSource *path, Rect viewport, Rect clip, Mask *mask,
                    Rect *bounds);

/* Adds an operand to the record, and returns its index plus one; or zero after a failure. */
uint32_t dip_add_operand(Writer *writer, const Mask *mask);

/* Whether any of `pixels` is to be drawn. */
static inline bool writer_wants(const Writer *writer, Rect pixels)
{
    return !rect_is_empty(pixels) && (!writer->region || region_touches(writer->region, pixels));
}

#endif
