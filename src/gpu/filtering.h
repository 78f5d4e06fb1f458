/* Runs the filter passes of filter.h. Each is one draw over its rectangle. */
#ifndef DIP_GPU_FILTERING_H
#define DIP_GPU_FILTERING_H

#include "gpu/programs.h"
#include "gpu/surface.h"

/* A source or a backdrop that has no surface yet is NULL. */
typedef struct FilterSurfaces {
    Surface *target, *source, *backdrop;
} FilterSurfaces;

/* Runs a pass with the program for its kind. A multisampled target gets the result in its texture,
 * and not in its samples. `vertex_array` is made if it is zero. */
void dip_gpu_filter(const GpuContext *context, const FilterProgram *program, GLuint *vertex_array,
                    const FilterPass *pass, FilterSurfaces surfaces);

#endif
