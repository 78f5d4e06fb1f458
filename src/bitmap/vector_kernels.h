/* The table of vector kernels. Include it after an instruction set's vector operations. */
#ifndef DIP_BITMAP_VECTOR_KERNELS_H
#define DIP_BITMAP_VECTOR_KERNELS_H

#include "bitmap/vector_average.h"
#include "bitmap/vector_draw.h"
#include "bitmap/vector_expose.h"
#include "bitmap/vector_present.h"

static const Kernels vector_kernels = {fill,  blit,     draw,    expose,       stretch,
                                       widen, mix_rows, convert, average_rows, average_columns};

#endif
