/* Shading runs a custom material's span function on pixels that a kernel has sampled. Every kernel
 * table shares it. */
#ifndef DIP_BITMAP_KERNELS_SHADING_H
#define DIP_BITMAP_KERNELS_SHADING_H

#include "core/primitive/minification.h"

#include <diptych/shader.h>

enum {
    LONGEST_SPAN = 512
};

typedef struct Shading {
    void (*run)(const dip_span *span);
    dip_span inputs; /* The inputs that are the same for every span. */
    Sampler sampler; /* The quad's. */
} Shading;

/* Replaces the samples of up to LONGEST_SPAN pixels of a quad, from (x, y) to the right. */
void dip_shade(const Shading *shading, const Quad *given, int32_t x, int32_t y, int32_t count,
               Pixel *colors);

static inline dip_texels pixmap_texels(const Pixmap *pixmap)
{
    return (dip_texels){(const dip_pixel *)pixmap->pixels, pixmap->size, pixmap->stride};
}

#endif
