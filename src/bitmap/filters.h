/* Runs the filter passes of filter.h on pages. It applies each source's edges, so that the kernels
 * see only plain rows, and shares a large pass among the threads by rows. */
#ifndef DIP_BITMAP_FILTERS_H
#define DIP_BITMAP_FILTERS_H

#include "bitmap/kernels/kernels.h"
#include "bitmap/pages.h"

/* The threads' rows of input, kept from frame to frame. */
typedef ARRAY(Pixel) FilterScratch;

typedef struct FilterJob {
    const FilterKernels *kernels;
    const FilterPass *pass;
    const Pages *pages;
    const Pixmap *target;
} FilterJob;

/* On failure nothing has been written. */
bool dip_filter_page(dip_renderer *renderer, FilterScratch *scratch, const FilterJob *job);

#endif
