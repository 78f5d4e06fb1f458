/* The texel kernels, compiled for one lane at a time. */
#define LANE_COUNT 1
#include "core/resource/kernels/texel_kernels.h"

const TexelKernels *dip_scalar_texel_kernels(void)
{
    return &texel_kernels;
}
