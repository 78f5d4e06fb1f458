/* Occlusion masks: which texels of a texture are not clear, and which are opaque, at a bit each.
 * They are made for the textures of crowded frames, to find the sprites that others hide. */
#ifndef DIP_BITMAP_OCCLUSION_MASKS_H
#define DIP_BITMAP_OCCLUSION_MASKS_H

#include "bitmap/kernels/kernels.h"
#include "core/record/record.h"

#include <diptych/sprite.h>

/* Of a texture as one flip shows it. A word is 32 rows of one column. */
typedef struct OcclusionMask {
    uint32_t *drawn, *solid; /* One allocation, or NULL. */
    dip_size size;
    uint64_t version; /* Of the texture. */
    Rect stale; /* The texels that are yet to be traced. It is of no use until there are none. */
} OcclusionMask;

/* By texture slot, then by flip. */
typedef ARRAY(OcclusionMask) OcclusionMasks;

/* Brings a texture's occlusion mask nearer to date, tracing about `*budget` texels at most and
 * taking them from that. It must have pixels. Without memory for the bits, the occlusion mask stays
 * stale. */
bool dip_occlusion_mask_update(dip_renderer *renderer, OcclusionMasks *occlusion_masks,
                               const TextureState *texture, dip_flip flip, int32_t *budget);
void dip_occlusion_masks_release(const dip_renderer *renderer, OcclusionMasks *occlusion_masks,
                                 uint32_t slot);
void dip_occlusion_masks_free(const dip_renderer *renderer, OcclusionMasks *occlusion_masks);

static inline size_t occlusion_mask_index(uint32_t slot, dip_flip flip)
{
    return (size_t)slot * (DIP_FLIP_XY + 1) + flip;
}

/* Points a stencil at the 32 rows from texel (x, y) down. They may start above the first row. */
static inline void occlusion_mask_aim(const OcclusionMask *occlusion_mask, int32_t x, int32_t y,
                                      OcclusionColumns *columns_of)
{
    uint32_t row = (uint32_t)(y + 32); /* There is a row of spare words above, and one below. */
    size_t first = row / 32 * (size_t)occlusion_mask->size.width + (size_t)x;
    columns_of->drawn = occlusion_mask->drawn + first;
    columns_of->solid = occlusion_mask->solid + first;
    columns_of->stride = occlusion_mask->size.width;
    columns_of->shift = (int32_t)(row % 32);
}

#endif
