/* The coverage kernels, compiled for AVX-512. */
#include "core/base/cpu.h"

#ifdef DIP_HAS_X86_KERNELS
#define LANE_COUNT 16
#include "core/vector/kernels/coverage_kernels.h"

const CoverageKernels *dip_avx512_coverage_kernels(void)
{
    return &coverage_kernels;
}
#endif
