/* The coverage kernels, compiled for SSE2. */
#define LANE_COUNT 4
#include "core/vector/kernels/coverage_kernels.h"

const CoverageKernels *dip_sse2_coverage_kernels(void)
{
    return &coverage_kernels;
}
