/* Puts the survivors of a draw in drawing order, in linear time. */
#ifndef DIP_CORE_FRAME_SORT_H
#define DIP_CORE_FRAME_SORT_H

#include "core/base/radix.h"
#include "core/frame/component.h"

#include <diptych/script.h>

/* The entries must come layer by layer, back to front, as they were registered. */
bool dip_sort_entries(dip_renderer *renderer, SortScratch *scratch, const Entry **entries,
                      size_t count, const LayerView *layer_views, dip_draw_order order);

#endif
