/* The table of vector kernels. Include it after an instruction set's vector operations. */
#ifndef DIP_BITMAP_KERNELS_VECTOR_KERNELS_H
#define DIP_BITMAP_KERNELS_VECTOR_KERNELS_H

#include "bitmap/kernels/filter_kernels.h"
#include "bitmap/kernels/vector_average.h"
#include "bitmap/kernels/vector_draw.h"
#include "bitmap/kernels/vector_masked.h"
#include "bitmap/kernels/vector_occlusion.h"
#include "bitmap/kernels/vector_present.h"

static const Kernels vector_kernels = {
    fill,  blit,     blit_masked, draw,         test_occlusion,  stretch,
    widen, mix_rows, convert,     average_rows, average_columns, &filter_kernels};

#endif
