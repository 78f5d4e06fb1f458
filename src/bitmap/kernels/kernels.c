/* Chooses the kernels for the processor that the program is running on. */
#include "bitmap/kernels/kernels.h"

const Kernels *dip_choose_kernels(dip_simd simd)
{
    bool any = simd == DIP_SIMD_AUTO;
#ifdef DIP_HAS_X86_KERNELS
    /* VBMI is not used. It marks the processors that keep their clock under wide vectors. */
    if (((any && __builtin_cpu_supports("avx512vbmi")) || simd == DIP_SIMD_AVX512) &&
        __builtin_cpu_supports("avx512bw"))
        return dip_avx512_kernels();
    if ((any || simd == DIP_SIMD_AVX2) && __builtin_cpu_supports("avx2"))
        return dip_avx2_kernels();
    if (any || simd == DIP_SIMD_SSE2)
        return dip_sse2_kernels();
#elif defined(DIP_HAS_NEON_KERNELS)
    if (any || simd == DIP_SIMD_NEON)
        return dip_neon_kernels();
#elif defined(DIP_HAS_WASM_KERNELS)
    /* No test is needed: a browser without these instructions refuses the whole module. */
    if (any || simd == DIP_SIMD_WASM)
        return dip_wasm_kernels();
#endif
    return any || simd == DIP_SIMD_SCALAR ? dip_scalar_kernels() : NULL;
}
