/* Chooses the kernels for the processor that the program is running on. */
#include "bitmap/kernels.h"

static const Kernels *avx2_kernels(void)
{
#ifdef DIP_HAS_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2"))
        return dip_avx2_kernels();
#endif
    return NULL;
}

const Kernels *dip_choose_kernels(dip_simd simd)
{
    const Kernels *avx2 = avx2_kernels();
    if (simd == DIP_SIMD_AVX2 || (simd == DIP_SIMD_AUTO && avx2))
        return avx2;
    return dip_scalar_kernels();
}
