/* The texel kernels, compiled for NEON. */
#define LANE_COUNT 4
#include "core/resource/kernels/texel_kernels.h"

const TexelKernels *dip_neon_texel_kernels(void)
{
    return &texel_kernels;
}
