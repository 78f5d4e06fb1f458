/* Turns the coverage of one block into pieces in the raster cache. */
#ifndef DIP_CORE_VECTOR_RASTER_BLOCK_H
#define DIP_CORE_VECTOR_RASTER_BLOCK_H

#include "core/vector/coverage.h"
#include "core/vector/raster_cache.h"

enum {
    RAMP_SIZE = 1024
};

/* What a second set of contours does to the first. */
typedef enum SecondSet {
    SECOND_ABSENT,
    SECOND_IS_FILL,   /* The rest of the first is border. */
    SECOND_IS_BORDER, /* Where it lies within the first. */
    SECOND_WIDENS     /* Both are fill. */
} SecondSet;

typedef struct GradientRamp {
    bool radial;
    /* From the contours' units to a space in which x, or the distance from the origin, goes from 0
     * to 1 over the colours. */
    Matrix matrix;
    dip_point offset;
    Pixel colors[RAMP_SIZE];
} GradientRamp;

typedef struct Paint {
    SecondSet second;
    bool crisp; /* A pixel is in if half of it is. */
    Pixel fill, border;
    const GradientRamp *ramp; /* In place of `fill`, or NULL. */
} Paint;

typedef struct RasterBlock {
    dip_renderer *renderer;
    RasterCache *cache;
    dip_size size;
    Coverage *first, *second;
    Paint paint;
    Matrix to_ramp; /* As the ramp's own, but from the block's pixels. */
    dip_point ramp_offset;
    size_t first_piece;
} RasterBlock;

/* Adds the block's pieces, and leaves its coverages zero unless it fails. */
bool dip_block_resolve(const RasterBlock *block);

#endif
