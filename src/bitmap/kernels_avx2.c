/* The vector kernels, compiled for AVX2. */
#include "bitmap/vector_avx2.h"

#include "bitmap/vector_draw.h"
#include "bitmap/vector_present.h"

const Kernels *dip_avx2_kernels(void)
{
    static const Kernels kernels = {fill, draw, stretch, widen, mix_rows, convert};
    return &kernels;
}
