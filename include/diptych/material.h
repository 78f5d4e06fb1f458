/** @file
 * Materials: how texels are sampled and blended, and the tags by which a draw selects them.
 */
#ifndef DIPTYCH_MATERIAL_H
#define DIPTYCH_MATERIAL_H

#include "base.h"

#define DIP_MAX_MATERIALS 65536
#define DIP_MAX_TAGS 32       /**< On one material, or in one predicate. */
#define DIP_MAX_TAG_NAMES 256 /**< Different names in one renderer. */
#define DIP_MAX_NAME_LENGTH 63

DIP_BEGIN_DECLS

/** The equations apply to all four premultiplied channels, from 0 to 1: s is the source, sa its
 * alpha and d the destination. */
typedef enum dip_blend {
    DIP_BLEND_NORMAL = 0,   /**< s + d(1 - sa) */
    DIP_BLEND_ADD = 1,      /**< min(s + d, 1) */
    DIP_BLEND_MULTIPLY = 2, /**< d(s + 1 - sa); it leaves transparent pixels transparent. */
    DIP_BLEND_SCREEN = 3,   /**< s + d(1 - s) */
    DIP_BLEND_REPLACE = 4   /**< s */
} dip_blend;

/** Neither sampler reads outside a sprite's frame, so atlases need no padding. */
typedef enum dip_sampler {
    DIP_SAMPLER_LINEAR = 0,
    DIP_SAMPLER_NEAREST = 1
} dip_sampler;

typedef struct dip_material_desc {
    dip_blend blend;
    dip_sampler sampler;
    const char *tags; /**< Names with spaces between them, as in "world lit". Default: none. */
    DIP_RESERVED(16);
} dip_material_desc;

/** The material of whatever names none: normal blending, linear sampling, no tags. It can be
 * changed (to nearest, for pixel art) but not destroyed. */
DIP_API dip_material dip_default_material(const dip_renderer *renderer);

DIP_API dip_material dip_material_create(dip_renderer *renderer, const dip_material_desc *desc);

/** Gives up the id. Whatever uses the material keeps it until it lets go. */
DIP_API dip_result dip_material_destroy(dip_renderer *renderer, dip_material material);

DIP_API dip_result dip_material_set_blend(dip_renderer *renderer, dip_material material,
                                          dip_blend blend);
DIP_API dip_result dip_material_set_sampler(dip_renderer *renderer, dip_material material,
                                            dip_sampler sampler);
/** Replaces the tags. NULL or "" leaves none. */
DIP_API dip_result dip_material_set_tags(dip_renderer *renderer, dip_material material,
                                         const char *tags);

DIP_END_DECLS
#endif
