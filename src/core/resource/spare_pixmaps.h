/* Pixmaps that were replaced because a frame record still held them. Each can be used again once
 * its records have let go, so a texture that changes in every frame goes round two or three pixmaps
 * and allocates nothing. One that is not wanted for some frames is freed. */
#ifndef DIP_CORE_RESOURCE_SPARE_PIXMAPS_H
#define DIP_CORE_RESOURCE_SPARE_PIXMAPS_H

#include "core/resource/pixmap.h"

enum {
    MOST_SPARE_PIXMAPS = 128,
    SPARE_PIXMAP_FRAMES = 60 /* How many scene frames a spare is kept for. */
};

typedef struct SparePixmaps {
    struct {
        Pixmap *pixmap;
        int32_t age;
    } items[MOST_SPARE_PIXMAPS];
    size_t count;
} SparePixmaps;

/* Returns a pixmap that has one owner and arbitrary pixels, or NULL. */
Pixmap *dip_spare_pixmap_take(dip_renderer *renderer, SparePixmaps *spares, dip_size size);
/* Takes over a reference to a pixmap. */
void dip_spare_pixmap_keep(const dip_renderer *renderer, SparePixmaps *spares, Pixmap *pixmap);
/* Makes the spares older by some frames, and releases those that are then too old. */
void dip_spare_pixmaps_age(const dip_renderer *renderer, SparePixmaps *spares, int32_t frames);

#endif
