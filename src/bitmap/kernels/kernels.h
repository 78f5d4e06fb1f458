/* Kernels are the loops that touch pixels. Each instruction set has a table of them, and all tables
 * give the same bytes. The scalar table is the reference. The others are compiled from one source,
 * vector_kernels.h, over the vector operations that each instruction set defines. */
#ifndef DIP_BITMAP_KERNELS_KERNELS_H
#define DIP_BITMAP_KERNELS_KERNELS_H

#include "bitmap/kernels/shading.h"
#include "core/primitive/filter.h"
#include "core/primitive/minification.h"
#include "core/primitive/triangle.h"
#include "core/resource/color_matrix.h"

#include <diptych/config.h>
#include <diptych/host.h>

/* Kernels work in whole vectors. Every row that they read or write, except an output of bytes, must
 * be followed by this many pixels that no other thread is writing. The drawing kernels leave those
 * pixels unchanged. */
enum {
    ROW_SLACK = 16
};

/* A rectangle of pixels to draw on. */
typedef struct Patch {
    Pixel *pixels; /* The rectangle's top left pixel. */
    ptrdiff_t stride;
    Rect rect;
} Patch;

/* A block of texels to tint and blend without scaling. Most frames are nearly all blits. */
typedef struct Blit {
    Pixel *target;
    const Pixel *source; /* The leftmost texel that the first row shows. */
    int32_t source_stride;
    Pixel tint;
    int16_t width, height;
    uint8_t blend;
    bool is_reversed; /* Each row's texels are shown from right to left. */
} Blit;

/* A colour or a block of pixels to blend through a mask. The source is first multiplied by the
 * mask's level. Replace and keep-inside blending also keep as much of the target as the level
 * leaves. */
typedef struct MaskedBlit {
    const Pixel *source; /* NULL for `color`. */
    ptrdiff_t source_stride;
    const uint8_t *levels;
    ptrdiff_t level_stride;
    Pixel color;
    dip_blend blend;
} MaskedBlit;

/* Says which of a band's 32 rows a quad draws on, and which it hides. Each column has a word, with
 * the top row in its lowest bit. */
typedef struct OcclusionColumns {
    /* Both are NULL for a plain rectangle. A column's word starts `shift` bits into these words,
     * and continues in the words `stride` later. */
    const uint32_t *drawn, *solid;
    int32_t stride, shift;
    uint32_t drawn_rows, solid_rows; /* Masks of the rows that count. */
} OcclusionColumns;

/* How a quad's pixels are made: sampled, shaded, tinted, recoloured, flashed and then blended. */
typedef struct Brush {
    Sampler sampler;
    dip_blend blend;
    /* Each of these may be NULL. */
    const Triangle *triangle;
    const Shading *shading;
    const ColorMatrix *color_matrix;
    const QuadInputs *inputs; /* It is set if there is shading or a flash. */
} Brush;

/* One pixel mixed with its right neighbour and not yet rounded, in the kernels' own layout. */
typedef uint64_t WidePixel;

/* How to average texels by area, for a run of pixels along one axis: see Footprint. Each array has
 * an item for each pixel, and TAP_SLACK more that repeat the last `first` with no weight. */
typedef struct AreaTaps {
    const int32_t *first, *scale; /* Each pixel's first texel and its footprint_scale(). */
    /* The weights of two texels, in the low and the high 16 bits. Those of the next two are
     * `stride` items later, and so on until an item is zero. */
    const int32_t *weights;
    ptrdiff_t stride;
} AreaTaps;

enum {
    MOST_TAPS = 2 * MOST_CONVOLVED_RADIUS + 1,
    FILTER_SLACK = 2 * ROW_SLACK /* How many items past its inputs a filter kernel may read. */
};

/* The weight of each of a convolution's inputs, and its gain, in the units of filter.h. */
typedef struct Convolution {
    int32_t taps;
    uint16_t gain;
    uint16_t weights[MOST_TAPS];
} Convolution;

/* These make one row of a filter pass. They may write anything to the ROW_SLACK after it. */
typedef struct FilterKernels {
    /* Halves along both axes. Each row starts at the first output's first input. */
    void (*halve)(Pixel *out, const Pixel *const rows[4], int32_t count);
    /* Output x is made from item x of each input. */
    void (*convolve)(Pixel *out, const Pixel *const *inputs, const Convolution *convolution,
                     int32_t count);
    void (*spread_alphas)(Pixel *pixels, int32_t count); /* Sets every channel to the alpha. */
    void (*take_alphas)(int16_t *out, const Pixel *row, int32_t count);
    /* The rows have the alphas from the radius above and to the left of the output, to the radius
     * below and to the right. `scratch` has room for three such rows, each with FILTER_SLACK. */
    void (*dilate)(Pixel *out, const int16_t *const *rows, const FilterPass *pass, int16_t *scratch,
                   int32_t count);
    void (*mix_with_backdrop)(Pixel *out, const Pixel *source, const Pixel *backdrop,
                              dip_blend blend, int32_t count);
} FilterKernels;

typedef struct Kernels {
    void (*fill)(const Patch *patch, Pixel color, dip_blend blend);
    /* Draws the blits in order. The array ends with a spare copy of the last, for prefetching. */
    void (*blit)(const Blit *blits, size_t count, ptrdiff_t stride);
    void (*blit_masked)(const Patch *patch, const MaskedBlit *blit);
    /* Draws the part of a quad in the patch, which must lie within the quad's bounds. */
    void (*draw)(const Patch *patch, const Quad *quad, const Brush *brush);
    /* Returns the bounds of the drawn pixels that are not yet hidden, and then hides the solid
     * ones. It is NULL in the scalar table, which draws everything. */
    Rect (*test_occlusion)(uint32_t *hidden, const OcclusionColumns *occluder, int32_t width);

    /* These kernels present one row at a time. `taps` are as in Presentation. */
    void (*stretch)(Pixel *out, const Pixel *row, const int32_t *taps, int32_t count);
    void (*widen)(WidePixel *out, const Pixel *row, const int32_t *taps, int32_t count);
    void (*mix_rows)(uint8_t *out, const WidePixel *above, const WidePixel *below, int32_t weight,
                     int32_t count, dip_pixel_format format);
    void (*convert)(uint8_t *out, const Pixel *row, int32_t count, dip_pixel_format format);
    /* These shrink by area. average_rows() reads down from `top`, by the first pixel's taps. */
    void (*average_rows)(Pixel *out, const Pixel *top, ptrdiff_t stride, const AreaTaps *taps,
                         int32_t count);
    void (*average_columns)(Pixel *out, const Pixel *row, const AreaTaps *taps, int32_t count);

    const FilterKernels *filters;
} Kernels;

/* Returns NULL if this build or this processor lacks the instruction set. */
const Kernels *dip_choose_kernels(dip_simd simd);

/* The scalar kernels are the reference that the others are tested against. */
const Kernels *dip_scalar_kernels(void);
const Kernels *dip_sse2_kernels(void);
const Kernels *dip_avx2_kernels(void);
const Kernels *dip_avx512_kernels(void);
const Kernels *dip_neon_kernels(void);
const Kernels *dip_wasm_kernels(void);

#endif
