/* A box filter shrinks a picture by area averaging. It takes a row at a time, so a large image need
 * never be held whole. */
#ifndef DIP_CORE_ASSETS_IMAGE_BOX_FILTER_H
#define DIP_CORE_ASSETS_IMAGE_BOX_FILTER_H

#include "core/assets/image/codec_call.h"
#include "core/base/pixel.h"

typedef struct BoxFilter BoxFilter;

/* Each incoming pixel stands for a square of `reduction` pixels a side in a picture of size `from`,
 * cut off at the right and the bottom. It may be no larger than an outgoing pixel. */
BoxFilter *dip_box_filter_create(CodecCall *call, dip_size from, int32_t reduction, dip_size to);

/* Returns the outgoing row that this one completes, or NULL. */
const Pixel *dip_box_filter_add(BoxFilter *filter, const Pixel *row);

#endif
