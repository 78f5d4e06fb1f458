/* The texel kernels, compiled for NEON. */
#include "core/base/cpu.h"

#ifdef DIP_HAS_NEON_KERNELS
#define LANE_COUNT 4
#include "core/resource/kernels/texel_kernels.h"

const TexelKernels *dip_neon_texel_kernels(void)
{
    return &texel_kernels;
}
#endif
