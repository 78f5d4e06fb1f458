/* Asks the processor for its instruction sets. */
#include "core/base/cpu.h"

dip_simd dip_resolve_simd(dip_simd wanted)
{
    bool any = wanted == DIP_SIMD_AUTO;
#ifdef DIP_HAS_X86_KERNELS
    /* VBMI is not used. It marks the processors that keep their clock under wide vectors. */
    if (((any && __builtin_cpu_supports("avx512vbmi")) || wanted == DIP_SIMD_AVX512) &&
        __builtin_cpu_supports("avx512bw"))
        return DIP_SIMD_AVX512;
    if ((any || wanted == DIP_SIMD_AVX2) && __builtin_cpu_supports("avx2"))
        return DIP_SIMD_AVX2;
    if (any || wanted == DIP_SIMD_SSE2)
        return DIP_SIMD_SSE2;
#elif defined(DIP_HAS_NEON_KERNELS)
    if (any || wanted == DIP_SIMD_NEON)
        return DIP_SIMD_NEON;
#elif defined(DIP_HAS_WASM_KERNELS)
    /* No test is needed: a browser without these instructions refuses the whole module. */
    if (any || wanted == DIP_SIMD_WASM)
        return DIP_SIMD_WASM;
#endif
    return any || wanted == DIP_SIMD_SCALAR ? DIP_SIMD_SCALAR : DIP_SIMD_AUTO;
}
