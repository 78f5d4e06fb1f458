/* The coverage kernels, compiled for WebAssembly's SIMD. */
#define LANE_COUNT 4
#include "core/vector/kernels/coverage_kernels.h"

const CoverageKernels *dip_wasm_coverage_kernels(void)
{
    return &coverage_kernels;
}
