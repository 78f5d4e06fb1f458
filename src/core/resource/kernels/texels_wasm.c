/* The texel kernels, compiled for WebAssembly's SIMD. */
#define LANE_COUNT 4
#include "core/resource/kernels/texel_kernels.h"

const TexelKernels *dip_wasm_texel_kernels(void)
{
    return &texel_kernels;
}
