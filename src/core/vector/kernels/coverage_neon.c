/* The coverage kernels, compiled for NEON. */
#include "core/base/cpu.h"

#ifdef DIP_HAS_NEON_KERNELS
#define LANE_COUNT 4
#include "core/vector/kernels/coverage_kernels.h"

const CoverageKernels *dip_neon_coverage_kernels(void)
{
    return &coverage_kernels;
}
#endif
