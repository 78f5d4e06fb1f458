/* The vector kernels, compiled for AVX-512. */
#include "bitmap/kernels/vector_avx512.h"

#include "bitmap/kernels/vector_kernels.h"

const Kernels *dip_avx512_kernels(void)
{
    return &vector_kernels;
}
