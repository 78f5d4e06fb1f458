/* Silhouettes: which texels of a texture are not clear, and which are opaque, at a bit each. They
 * are made for the textures of crowded frames, to find the sprites that others hide. */
#ifndef DIP_BITMAP_SILHOUETTES_H
#define DIP_BITMAP_SILHOUETTES_H

#include "bitmap/kernels.h"
#include "core/render/record.h"

#include <diptych/sprite.h>

/* Of a texture as one flip shows it. A word is 32 rows of one column. */
typedef struct Silhouette {
    uint32_t *ink, *solid; /* One allocation, or NULL. */
    dip_size size;
    uint64_t version; /* Of the texture. */
    Rect stale; /* The texels that are yet to be traced. It is of no use until there are none. */
} Silhouette;

/* By texture slot, then by flip. */
typedef ARRAY(Silhouette) Silhouettes;

/* Brings a texture's silhouette nearer to date, tracing about `*budget` texels at most and taking
 * them from that. It must have pixels. Without memory for the bits, the silhouette stays stale. */
bool dip_silhouette_update(dip_renderer *renderer, Silhouettes *silhouettes,
                           const TextureState *texture, dip_flip flip, int32_t *budget);
void dip_silhouettes_release(const dip_renderer *renderer, Silhouettes *silhouettes, uint32_t slot);
void dip_silhouettes_free(const dip_renderer *renderer, Silhouettes *silhouettes);

static inline size_t silhouette_index(uint32_t slot, dip_flip flip)
{
    return (size_t)slot * (DIP_FLIP_XY + 1) + flip;
}

/* Points a stencil at the 32 rows from texel (x, y) down. They may start above the first row. */
static inline void silhouette_aim(const Silhouette *silhouette, int32_t x, int32_t y,
                                  Stencil *stencil)
{
    uint32_t row = (uint32_t)(y + 32); /* There is a row of spare words above, and one below. */
    size_t first = row / 32 * (size_t)silhouette->size.width + (size_t)x;
    stencil->ink = silhouette->ink + first;
    stencil->solid = silhouette->solid + first;
    stencil->stride = silhouette->size.width;
    stencil->shift = (int32_t)(row % 32);
}

#endif
