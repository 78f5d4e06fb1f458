/* Keeps, reuses and frees spare pixmaps. */
#include "core/resource/spare_pixmaps.h"

#include "core/base/geometry.h"

Pixmap *dip_spare_pixmap_take(dip_renderer *renderer, SparePixmaps *spares, dip_size size)
{
    for (size_t i = 0; i < spares->count; i++) {
        Pixmap *pixmap = spares->items[i].pixmap;
        if (size_equal(pixmap->size, size) && atomic_load(&pixmap->owners) == 1) {
            spares->items[i] = spares->items[--spares->count];
            return pixmap;
        }
    }
    return dip_pixmap_create(renderer, size, 0);
}

void dip_spare_pixmap_keep(const dip_renderer *renderer, SparePixmaps *spares, Pixmap *pixmap)
{
    if (spares->count == MOST_SPARE_PIXMAPS) {
        dip_pixmap_release(renderer, pixmap);
        return;
    }
    spares->items[spares->count].pixmap = pixmap;
    spares->items[spares->count++].age = 0;
}

void dip_spare_pixmaps_age(const dip_renderer *renderer, SparePixmaps *spares, int32_t frames)
{
    for (size_t i = spares->count; i-- > 0;) {
        spares->items[i].age += frames;
        if (spares->items[i].age >= SPARE_PIXMAP_FRAMES) {
            dip_pixmap_release(renderer, spares->items[i].pixmap);
            spares->items[i] = spares->items[--spares->count];
        }
    }
}
