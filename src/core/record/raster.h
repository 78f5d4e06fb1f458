/* The rasteriser, for shapes and outline glyphs. Core makes their pixels, and the backends only
 * copy them, so the two cannot disagree about an edge.
 *
 * A stencil is cut into blocks, from its own top left. Only those that are wanted are made, and
 * each is cached, so one that moves by whole pixels is made once. */
#ifndef DIP_CORE_RECORD_RASTER_H
#define DIP_CORE_RECORD_RASTER_H

#include "core/record/writer.h"
#include "core/vector/raster_block.h"

/* They are kept apart so that shapes in motion, which fill theirs quickly, evict no glyphs. */
typedef enum CacheKind {
    CACHE_SHAPES,
    CACHE_GLYPHS,
    CACHE_KINDS
} CacheKind;

typedef struct Tracing {
    Contours first, second;
    Paint paint;       /* It starts as plain white. */
    GradientRamp ramp; /* For the paint to point at. */
} Tracing;

typedef struct PathSource {
    CacheKind cache;
    uint64_t key; /* A hash of the matrix, and of all that tracing depends on. */
    Box box;      /* Holds the contours. */
    Matrix matrix;
    dip_point position; /* On the surface. It is rounded to 1/256 of a pixel. */
    /* Runs only if a block is missing. A failure is left in the contours. */
    void (*trace)(const void *source, Tracing *tracing);
    const void *source;
} PathSource;

typedef struct Rasteriser {
    RasterCache caches[CACHE_KINDS];
    Tracing tracing;
    Coverage *coverages; /* Two. */
} Rasteriser;

/* The look's texture is ignored. `clip` is within the surface. */
void dip_raster_write(Writer *writer, const BatchState *batch_state, const PathSource *path,
                      Rect clip, Pixel tint);

/* Brings a finished record's copies of the pages up to date. One that is `kept` past the frame gets
 * pixels that will not be written again while it holds them. */
bool dip_raster_publish(dip_renderer *renderer, FrameRecord *record, bool kept);

/* For when no record holds a page. */
void dip_raster_trim(Rasteriser *rasteriser);

/* Sets renderer->rasteriser. */
bool dip_rasteriser_create(dip_renderer *renderer);
void dip_rasteriser_destroy(dip_renderer *renderer);

#endif
