/* Renders a frame record into the dirty region of a pixmap. */
#ifndef DIP_BITMAP_BANDS_H
#define DIP_BITMAP_BANDS_H

#include "bitmap/crew.h"
#include "core/base/region.h"
#include "core/render/record.h"

/* A quad in one band's list. It repeats what is needed to pass over it. */
typedef struct BandItem {
    uint32_t object, quad;
    int16_t left, right;
    bool hides; /* It replaces every row of the band between those columns. */
} BandItem;

/* Memory that is kept from frame to frame. */
typedef struct Bands {
    ARRAY(BandItem) items;
    size_t ends[DIP_MAX_SIZE / CELL_SIZE]; /* Band n's items follow band n - 1's, up to here. */
} Bands;

/* The target's rows must have ROW_SLACK. On failure nothing has been drawn. */
bool dip_render_bands(dip_renderer *renderer, Bands *bands, const Crew *crew,
                      const FrameRecord *record, const Region *dirty, Pixmap *target);

#endif
