/* The texel kernels, compiled for SSE2. */
#define LANE_COUNT 4
#include "core/resource/kernels/texel_kernels.h"

const TexelKernels *dip_sse2_texel_kernels(void)
{
    return &texel_kernels;
}
