/* Who and what draws: the threads and the kernels. */
#ifndef DIP_BITMAP_CREW_H
#define DIP_BITMAP_CREW_H

#include "bitmap/kernels.h"
#include "core/base/workers.h"

typedef struct Crew {
    const Kernels *kernels;
    Workers *workers;
    int32_t threads;
} Crew;

/* The workers for a job that costs about as much as blending this many pixels. Below some 50
 * microseconds of work, the job is done before a sleeping thread could have joined it. */
static inline Workers *crew_for(const Crew *crew, uint64_t cost)
{
    return cost >= 250000 ? crew->workers : NULL;
}

#endif
