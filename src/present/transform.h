/* The presentation transform: the backbuffer centred in the destination, with its aspect kept. */
#ifndef DIP_PRESENT_TRANSFORM_H
#define DIP_PRESENT_TRANSFORM_H

#include "core/base/memory.h"
#include "core/record/presentation.h"

#include <diptych/config.h>

/* A presentation and the taps that it points to. */
typedef struct Transform {
    Presentation presentation;
    uint64_t shown_serial; /* The serial of the last presentation that was drawn. */
    dip_filter filter;
    ARRAY(int32_t) taps;
} Transform;

/* If either size is empty, so is the image. */
Fitting dip_fit_image(dip_size source, dip_size destination, dip_fit fit);

/* A logical size that follows the destination is rounded, which must not leave a sliver of margin.
 */
static inline dip_fit effective_fit(const dip_config *config)
{
    bool fills = config->resize == DIP_RESIZE_FOLLOW && config->fit == DIP_FIT_CONTAIN;
    return fills ? DIP_FIT_COVER : config->fit;
}

/* Brings the presentation up to date. Its serial changes only if something else does. */
bool dip_transform_update(dip_renderer *renderer, Transform *transform, Fitting fitting,
                          const dip_config *config, Pixel clear);

/* These conversions need a fitting of the logical size, whose image is not empty. */
static inline dip_point fitting_to_logical(const Fitting *fitting, dip_point pixel)
{
    return (dip_point){(pixel.x - fitting->whole.left) * fitting->denominator / fitting->numerator,
                       (pixel.y - fitting->whole.top) * fitting->denominator / fitting->numerator};
}

static inline dip_point fitting_to_destination(const Fitting *fitting, dip_point logical)
{
    return (dip_point){logical.x * fitting->numerator / fitting->denominator + fitting->whole.left,
                       logical.y * fitting->numerator / fitting->denominator + fitting->whole.top};
}

#endif
