/* What filter.h says that a pass gives, worked out one pixel at a time. */
#ifndef DIP_TESTS_BACKENDS_FILTER_REFERENCE_H
#define DIP_TESTS_BACKENDS_FILTER_REFERENCE_H

#include "core/primitive/filter.h"
#include "support/picture.h"

/* `targets` has a picture for each render target's number. */
Pixel filtered_pixel(const FilterPass *pass, const Picture *targets, int32_t x, int32_t y);
/* A channel of FILTER_BLEND's result, in levels and not yet rounded. */
double blended_level(const FilterPass *pass, const Picture *targets, int32_t x, int32_t y,
                     int channel);

#endif
