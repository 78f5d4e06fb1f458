/* The weights that shrink the backbuffer by area along one axis, laid out for the kernels. */
#ifndef DIP_BITMAP_AREA_TABLE_H
#define DIP_BITMAP_AREA_TABLE_H

#include "bitmap/kernels/kernels.h"
#include "core/base/memory.h"
#include "core/record/presentation.h"

/* All zero, it is empty. */
typedef struct AreaTable {
    ARRAY(int32_t) entries; /* The rows that AreaTaps points into. */
    ptrdiff_t stride;
    int32_t texels, numerator, denominator; /* What the table was made for. */
    int32_t reach; /* No kernel reads further than this many texels from a pixel's first. */
} AreaTable;

/* Makes the table for a side of `texels` shrunk to `pixels`, unless it has that already. */
bool dip_area_table_update(dip_renderer *renderer, AreaTable *table, const Fitting *fitting,
                           int32_t pixels, int32_t texels);

/* The taps from one pixel of the image on. */
static inline AreaTaps area_table_at(const AreaTable *table, int32_t pixel)
{
    const int32_t *column = table->entries.items + pixel;
    return (AreaTaps){column, column + table->stride, column + 2 * table->stride, table->stride};
}

#endif
