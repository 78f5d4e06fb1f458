/* The raster context holds what rendering and composing share: the threads and the kernels. */
#ifndef DIP_BITMAP_RASTER_CONTEXT_H
#define DIP_BITMAP_RASTER_CONTEXT_H

#include "bitmap/kernels/kernels.h"
#include "core/base/workers.h"

typedef struct RasterContext {
    const Kernels *kernels;
    dip_simd simd;
    Workers *workers;
    int32_t threads;
} RasterContext;

/* Returns the workers for a job that costs about as much as blending `cost` pixels, or NULL. Below
 * some 50 microseconds of work, the job is done before a sleeping thread could have joined it. */
static inline Workers *workers_for(const RasterContext *raster, uint64_t cost)
{
    return cost >= 250000 ? raster->workers : NULL;
}

#endif
