/* The coverage kernels, compiled for AVX2. */
#include "core/base/cpu.h"

#ifdef DIP_HAS_X86_KERNELS
#define LANE_COUNT 8
#include "core/vector/kernels/coverage_kernels.h"

const CoverageKernels *dip_avx2_coverage_kernels(void)
{
    return &coverage_kernels;
}
#endif
