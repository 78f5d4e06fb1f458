/* Puts the survivors of a draw in drawing order, in linear time. */
#ifndef DIP_CORE_RENDER_SORT_H
#define DIP_CORE_RENDER_SORT_H

#include "core/render/component.h"

/* Depth is layer, then z, then y where the layer asks. Ties keep creation order either way. */
typedef enum SortOrder {
    SORT_BACK_TO_FRONT,
    SORT_FRONT_TO_BACK,
    SORT_NONE /* Creation order alone. */
} SortOrder;

typedef struct SortItem {
    uint64_t key;
    const Entry *entry;
} SortItem;

typedef ARRAY(SortItem) SortScratch;

/* The entries must come layer by layer, back to front, as they were registered. */
bool dip_sort_entries(dip_renderer *renderer, SortScratch *scratch, const Entry **entries,
                      size_t count, const Placement *placements, SortOrder order);

#endif
