/* An occlusion mask has two bits for each texel of a texture: whether it draws anything, and
 * whether it is opaque. Crowded bands use the masks to skip sprites that others hide. A mask is
 * made when first needed, a part in each frame. */
#ifndef DIP_BITMAP_OCCLUSION_MASKS_H
#define DIP_BITMAP_OCCLUSION_MASKS_H

#include "bitmap/kernels/kernels.h"
#include "core/record/record.h"

#include <diptych/sprite.h>

/* The mask of one texture under one flip. A word holds 32 rows of one column. */
typedef struct OcclusionMask {
    uint32_t *drawn, *solid; /* Both lie in one allocation, or are NULL. */
    dip_size size;
    uint64_t version; /* The version of the texture that the mask follows. */
    Rect stale;       /* The texels still to be traced. The mask is unusable until this is empty. */
} OcclusionMask;

/* The masks are indexed by texture slot, then by flip. */
typedef ARRAY(OcclusionMask) OcclusionMasks;

/* Traces stale parts of a texture's occlusion mask, about `*budget` texels at most, and subtracts
 * them from the budget. The texture must have pixels. If there is no memory for the bits, the mask
 * stays stale. */
bool dip_occlusion_mask_update(dip_renderer *renderer, OcclusionMasks *occlusion_masks,
                               const TextureState *texture, dip_flip flip, int32_t *budget);
void dip_occlusion_masks_release(const dip_renderer *renderer, OcclusionMasks *occlusion_masks,
                                 uint32_t slot);
void dip_occlusion_masks_free(const dip_renderer *renderer, OcclusionMasks *occlusion_masks);

static inline size_t occlusion_mask_index(uint32_t slot, dip_flip flip)
{
    return (size_t)slot * (DIP_FLIP_XY + 1) + flip;
}

/* Points the columns at the 32 rows from texel (x, y) down, which may start above the first row. */
static inline void occlusion_mask_aim(const OcclusionMask *occlusion_mask, int32_t x, int32_t y,
                                      OcclusionColumns *occluder)
{
    uint32_t row = (uint32_t)(y + 32); /* There is a row of spare words above, and one below. */
    size_t first = row / 32 * (size_t)occlusion_mask->size.width + (size_t)x;
    occluder->drawn = occlusion_mask->drawn + first;
    occluder->solid = occlusion_mask->solid + first;
    occluder->stride = occlusion_mask->size.width;
    occluder->shift = (int32_t)(row % 32);
}

#endif
