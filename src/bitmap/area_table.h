/* The area table holds the weights that shrink the backbuffer by area along one axis. They depend
 * only on the scale and the size, so they are computed once, in the layout that the kernels
 * read. */
#ifndef DIP_BITMAP_AREA_TABLE_H
#define DIP_BITMAP_AREA_TABLE_H

#include "bitmap/kernels/kernels.h"
#include "core/base/memory.h"
#include "core/record/presentation.h"

/* A zeroed table is empty. */
typedef struct AreaTable {
    ARRAY(int32_t) entries; /* The rows that AreaTaps points into. */
    ptrdiff_t stride;
    /* The size and the scale that the table was made for. */
    FittedSide side;
    int32_t numerator, denominator;
    int32_t reach; /* No kernel reads further than this many texels from a pixel's first. */
} AreaTable;

/* Makes the table for the image's columns or rows, unless it is up to date. */
bool dip_area_table_update(dip_renderer *renderer, AreaTable *table, const Fitting *fitting,
                           bool vertical);

/* Returns the taps that start at one pixel of the image. */
static inline AreaTaps area_table_at(const AreaTable *table, int32_t pixel)
{
    const int32_t *column = table->entries.items + pixel;
    return (AreaTaps){column, column + table->stride, column + 2 * table->stride, table->stride};
}

#endif
