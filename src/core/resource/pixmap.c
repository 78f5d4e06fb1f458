/* Allocates and frees pixmaps. */
#include "core/resource/pixmap.h"

#include "core/base/memory.h"

/* Rows start on cache lines. An odd number of lines to a row spreads a column over all of the
 * cache's sets, where a power of two would crowd it into a few. */
static int32_t choose_stride(int32_t width)
{
    if (width <= 4 * LINE_PIXELS)
        return width;
    return ((width + LINE_PIXELS - 1) / LINE_PIXELS | 1) * LINE_PIXELS;
}

static Pixmap *allocate(dip_renderer *renderer, dip_size size, size_t more_bytes)
{
    Pixmap *pixmap = dip_allocate(renderer, 1, sizeof *pixmap + more_bytes);
    if (pixmap) {
        pixmap->size = size;
        atomic_init(&pixmap->owners, 1);
    }
    return pixmap;
}

Pixmap *dip_pixmap_create_hollow(dip_renderer *renderer, dip_size size)
{
    return allocate(renderer, size, 0);
}

Pixmap *dip_pixmap_create(dip_renderer *renderer, dip_size size, int32_t row_slack)
{
    int32_t stride = choose_stride(size.width + row_slack);
    size_t pixel_count = (size_t)stride * (size_t)(size.height + 1) + PIXMAP_SLACK;
    Pixmap *pixmap = allocate(renderer, size, LINE_BYTES + pixel_count * sizeof(Pixel));
    if (!pixmap)
        return NULL;
    Pixel *first = (Pixel *)(pixmap + 1);
    pixmap->pixels = first + (LINE_BYTES - (uintptr_t)first % LINE_BYTES) / sizeof(Pixel);
    pixmap->stride = stride;
    return pixmap;
}

Pixmap *dip_pixmap_retain(Pixmap *pixmap)
{
    atomic_fetch_add(&pixmap->owners, 1);
    return pixmap;
}

void dip_pixmap_release(const dip_renderer *renderer, Pixmap *pixmap)
{
    if (pixmap && atomic_fetch_sub(&pixmap->owners, 1) == 1)
        dip_allocator_call(pixmap->has_own_allocator ? pixmap->allocator : renderer->allocator,
                           pixmap, 0);
}
