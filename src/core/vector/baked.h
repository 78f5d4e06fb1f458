/* Baking turns a mask into plain coverage, for the cache. That pays for a glyph, which is drawn
 * many times, and for a complex path that stands still, which then need not be flattened and
 * stroked again. A baked mask gives exactly the levels of the mask that it was made from. */
#ifndef DIP_CORE_VECTOR_BAKED_H
#define DIP_CORE_VECTOR_BAKED_H

#include "core/vector/mask.h"

typedef struct BakeRequest {
    const MaskData *data;
    const Mask *mask;
    Rect bounds; /* The baked runs count from its top left. */
    uint64_t key;
    bool is_urgent; /* As for dip_cache_make_room(). It may also use the last of the budget. */
} BakeRequest;

/* Returns a new entry of the cache, with one user. It returns NULL, which is no failure, if there
 * is no room for it. */
BakedMask *dip_bake(dip_renderer *renderer, Rasteriser *rasteriser, const BakeRequest *request);

#endif
