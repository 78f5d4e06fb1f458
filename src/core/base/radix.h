/* A stable radix sort, which keeps sorting a frame's entries linear. It passes over only the bits
 * of the keys that vary, and returns at once if they already ascend. */
#ifndef DIP_CORE_BASE_RADIX_H
#define DIP_CORE_BASE_RADIX_H

#include "core/base/memory.h"

typedef struct SortItem {
    uint64_t key;
    const void *data;
} SortItem;

typedef ARRAY(SortItem) SortScratch;

/* `items` has room for twice the count. Returns the half of it that holds the result. */
const SortItem *dip_radix_sort(SortItem *items, size_t count);

#endif
