/* The texel kernels, compiled for AVX-512. */
#include "core/base/cpu.h"

#ifdef DIP_HAS_X86_KERNELS
#define LANE_COUNT 16
#include "core/resource/kernels/texel_kernels.h"

const TexelKernels *dip_avx512_texel_kernels(void)
{
    return &texel_kernels;
}
#endif
