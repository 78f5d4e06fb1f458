/* The vector kernels, compiled for AVX2. */
#include "core/base/cpu.h"

#ifdef DIP_HAS_X86_KERNELS
#include "bitmap/kernels/vector_avx2.h"

#include "bitmap/kernels/vector_kernels.h"

const Kernels *dip_avx2_kernels(void)
{
    return &vector_kernels;
}
#endif
