/* The coverage kernels, compiled for one lane at a time. */
#define LANE_COUNT 1
#include "core/vector/kernels/coverage_kernels.h"

const CoverageKernels *dip_scalar_coverage_kernels(void)
{
    return &coverage_kernels;
}
