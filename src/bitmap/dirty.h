/* Changing a region, and turning it into disjoint rectangles. */
#ifndef DIP_BITMAP_DIRTY_H
#define DIP_BITMAP_DIRTY_H

#include "core/base/region.h"
#include "core/base/renderer.h"

/* Makes an empty region. */
bool dip_region_init(dip_renderer *renderer, Region *region, dip_size size);
void dip_region_free(const dip_renderer *renderer, Region *region);

void dip_region_clear(Region *region);
/* The rectangle may be empty, or reach past the surface. */
void dip_region_add(Region *region, Rect pixels);
/* The two must be of one size. */
void dip_region_merge(Region *region, const Region *other);

/* The most rectangles that dip_region_rects() can give. */
size_t dip_region_rect_limit(const Region *region);

/* Writes disjoint rectangles that make up the region, and returns how many. */
size_t dip_region_rects(const Region *region, Rect *rects);

#endif
