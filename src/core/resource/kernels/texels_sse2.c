/* The texel kernels, compiled for SSE2. */
#include "core/base/cpu.h"

#ifdef DIP_HAS_X86_KERNELS
#define LANE_COUNT 4
#include "core/resource/kernels/texel_kernels.h"

const TexelKernels *dip_sse2_texel_kernels(void)
{
    return &texel_kernels;
}
#endif
