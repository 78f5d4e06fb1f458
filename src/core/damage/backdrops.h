/* The damage of blurred backdrops.
 *
 * A backdrop carries a change as far as its blur reaches, which is damage like any other. It also
 * reads that far, and what it would read outside the dirty region has since been drawn over. So a
 * frame draws a wider region, and then puts back the pixels that it borrowed. */
#ifndef DIP_CORE_DAMAGE_BACKDROPS_H
#define DIP_CORE_DAMAGE_BACKDROPS_H

#include "core/damage/sink.h"

/* Spreads a render target's damage through this frame's backdrops, from `first` on. */
void dip_damage_backdrops(dip_renderer *renderer, uint32_t target, size_t first);

/* Returns the region that has to be drawn to get the dirty one right: that itself, or a wider one
 * which lasts until the next search. Returns NULL for all of the target. Only for a wider one is
 * `*borrowed` set, to the difference. */
const Region *dip_region_to_draw(dip_renderer *renderer, uint32_t target, const Region **borrowed);

#endif
