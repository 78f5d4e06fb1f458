/* Chooses the kernels for the processor that the program is running on. */
#include "bitmap/kernels/kernels.h"

#include "core/base/cpu.h"

const Kernels *dip_choose_kernels(dip_simd simd)
{
    switch (dip_resolve_simd(simd)) {
#ifdef DIP_HAS_X86_KERNELS
    case DIP_SIMD_AVX512:
        return dip_avx512_kernels();
    case DIP_SIMD_AVX2:
        return dip_avx2_kernels();
    case DIP_SIMD_SSE2:
        return dip_sse2_kernels();
#elif defined(DIP_HAS_NEON_KERNELS)
    case DIP_SIMD_NEON:
        return dip_neon_kernels();
#elif defined(DIP_HAS_WASM_KERNELS)
    case DIP_SIMD_WASM:
        return dip_wasm_kernels();
#endif
    case DIP_SIMD_SCALAR:
        return dip_scalar_kernels();
    default:
        return NULL;
    }
}
