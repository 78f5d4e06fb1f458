/* The loops that touch pixels: one table for each instruction set, all giving the same bytes. */
#ifndef DIP_BITMAP_KERNELS_H
#define DIP_BITMAP_KERNELS_H

#include "bitmap/shading.h"
#include "core/render/grade.h"
#include "core/render/triangle.h"

#include <diptych/config.h>
#include <diptych/host.h>

/* Kernels work in whole vectors. Every row that they read or write, bar the output of `convert`,
 * must be followed by this many pixels that no other thread is writing. `fill` and `draw` leave
 * those as they were. */
enum {
    ROW_SLACK = 16
};

/* A rectangle of pixels to draw on. */
typedef struct Patch {
    Pixel *pixels; /* At the rectangle's top left. */
    ptrdiff_t stride;
    Rect rect;
} Patch;

/* A pixel is sampled, shaded, tinted, graded and then blended. */
typedef struct Brush {
    const Pixmap *texture;
    dip_sampler sampler;
    dip_blend blend;
    /* Each of these may be NULL. */
    const Triangle *triangle;
    const Shading *shading;
    const Grade *grade;
} Brush;

/* One pixel mixed with its right neighbour and not yet rounded, in the kernels' own layout. */
typedef uint64_t WidePixel;

typedef struct Kernels {
    void (*fill)(const Patch *patch, Pixel color, dip_blend blend);
    /* The patch lies within the quad's bounds. */
    void (*draw)(const Patch *patch, const Quad *quad, const Brush *brush);

    /* Presentation, a row at a time. `taps` are as in Presentation. */
    void (*stretch)(Pixel *out, const Pixel *row, const int32_t *taps, int32_t count);
    void (*widen)(WidePixel *out, const Pixel *row, const int32_t *taps, int32_t count);
    void (*mix_rows)(Pixel *out, const WidePixel *above, const WidePixel *below, int32_t weight,
                     int32_t count);
    void (*convert)(uint8_t *out, const Pixel *row, int32_t count, dip_format format);
} Kernels;

/* NULL if this build or this processor lacks the instruction set. */
const Kernels *dip_choose_kernels(dip_simd simd);

/* The reference, which the others are tested against. */
const Kernels *dip_scalar_kernels(void);
const Kernels *dip_avx2_kernels(void);

#endif
