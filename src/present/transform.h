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

/* The fit of a logical size that follows the destination, and has been rounded up for it. It covers
 * from the top left corner, and by a whole multiple if that is what the size was made for. */
#define FIT_FOLLOWING ((dip_fit)(DIP_FIT_COVER + 1))

static inline dip_fit effective_fit(const dip_config *config)
{
    return config->resize == DIP_RESIZE_FOLLOW ? FIT_FOLLOWING : config->fit;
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
