/* Renders part of a frame record into the dirty region of a page. */
#ifndef DIP_BITMAP_BANDS_H
#define DIP_BITMAP_BANDS_H

#include "bitmap/crew.h"
#include "bitmap/pages.h"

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

typedef struct Job {
    const Kernels *kernels;
    const FrameRecord *record;
    ObjectRange objects; /* The first clears the page. */
    const Pages *pages;
    const Page *page;
} Job;

/* On failure nothing has been drawn. */
bool dip_render_bands(dip_renderer *renderer, Bands *bands, const Crew *crew, const Job *job);

#endif
