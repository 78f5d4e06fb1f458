/* The loops that bring a program's pixels into a texture. texel_kernels.h has them, and is compiled
 * once for each instruction set. They use only integers, so all sets give the same bytes. */
#ifndef DIP_CORE_RESOURCE_KERNELS_KERNELS_H
#define DIP_CORE_RESOURCE_KERNELS_KERNELS_H

#include "core/base/pixel.h"

#include <diptych/texture.h>

enum {
    IMAGE_FORMATS = DIP_IMAGE_YUYV + 1,
    IMAGE_PLANES = 3,
    CONVERTED_BLOCK = 32, /* A conversion takes a multiple of this many pixels. */
    CONVERTED_SLACK = 3,  /* It may read this many more. */
    YUV_BITS = 13         /* The most fraction bits with which every weight fits 16 bits. */
};

/* A channel is the sum of its bias and of the weighted samples, with YUV_BITS fraction bits. */
typedef struct YuvWeights {
    int32_t luma, red_v, green_u, green_v, blue_u;
    int32_t red_bias, green_bias, blue_bias;
} YuvWeights;

/* A part of one row of an image. It starts at an even column. */
typedef struct ImageRun {
    const uint8_t *planes[IMAGE_PLANES];
    const YuvWeights *weights;
    bool premultiplied;
    /* Where the pixels will go next. The conversion prefetches that, so that waiting for it
     * overlaps the arithmetic. */
    const Pixel *destination;
} ImageRun;

/* The pixels from `first` up to `end`. */
typedef struct TexelSpan {
    int32_t first, end;
} TexelSpan;

typedef struct TexelKernels {
    void (*convert[IMAGE_FORMATS])(const ImageRun *run, int32_t count, Pixel *out);
    /* Returns the shortest span that holds every difference. */
    TexelSpan (*compare)(const Pixel *a, const Pixel *b, int32_t count);
    uint32_t (*count_translucent)(const Pixel *pixels, int32_t count);
} TexelKernels;

const TexelKernels *dip_scalar_texel_kernels(void);
const TexelKernels *dip_sse2_texel_kernels(void);
const TexelKernels *dip_avx2_texel_kernels(void);
const TexelKernels *dip_avx512_texel_kernels(void);
const TexelKernels *dip_neon_texel_kernels(void);
const TexelKernels *dip_wasm_texel_kernels(void);

#endif
