/* The coverage kernels, compiled for AVX2. */
#define LANE_COUNT 8
#include "core/vector/kernels/coverage_kernels.h"

const CoverageKernels *dip_avx2_coverage_kernels(void)
{
    return &coverage_kernels;
}
