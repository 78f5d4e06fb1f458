/* A pixmap is a reference-counted block of pixels. One that has more than one owner is never
 * written, so a frame record can keep a texture's pixels while another thread renders them. */
#ifndef DIP_CORE_RESOURCE_PIXMAP_H
#define DIP_CORE_RESOURCE_PIXMAP_H

#include "core/base/compiler.h"
#include "core/base/pixel.h"

#include <diptych/renderer.h>
#include <stdatomic.h>

/* Kernels load whole vectors, and give a weight of zero to neighbours past an edge. So that they
 * need no bounds checks, one more row and this many more pixels follow the last row. */
enum {
    PIXMAP_SLACK = 32
};

enum {
    LINE_PIXELS = LINE_BYTES / sizeof(Pixel)
};

typedef struct Pixmap {
    Pixel *pixels; /* Aligned to a cache line. NULL for a target, whose pixels are the backend's. */
    dip_size size;
    int32_t stride; /* Pixels from one row to the next. */
    atomic_int owners;
    /* A pixmap that was decoded apart from any renderer is freed with the allocator that made it.
     */
    bool has_own_allocator;
    dip_allocator allocator;
} Pixmap;

/* Returns a transparent pixmap with one owner, or NULL. Each row is followed by at least
 * `row_slack` pixels that belong to no other row. */
Pixmap *dip_pixmap_create(dip_renderer *renderer, dip_size size, int32_t row_slack);
/* Returns a pixmap that has a size but no pixels, for a target. */
Pixmap *dip_pixmap_create_hollow(dip_renderer *renderer, dip_size size);
Pixmap *dip_pixmap_retain(Pixmap *pixmap);
void dip_pixmap_release(const dip_renderer *renderer, Pixmap *pixmap);

static inline Pixel *pixmap_at(const Pixmap *pixmap, int32_t x, int32_t y)
{
    return pixmap->pixels + (ptrdiff_t)y * pixmap->stride + x;
}

#endif
