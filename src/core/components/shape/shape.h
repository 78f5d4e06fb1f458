/* A shape, as a drawable. */
#ifndef DIP_CORE_COMPONENTS_SHAPE_SHAPE_H
#define DIP_CORE_COMPONENTS_SHAPE_SHAPE_H

#include "core/record/drawable.h"

#include <diptych/shape.h>

typedef struct Shape {
    Drawable drawable;
    uint64_t raster_key; /* The hash of all from `form` on, so not of a plain fill's colour. */
    Pixel tint;          /* A plain fill's colour; otherwise white. */

    /* These are hashed as they lie, so they have no padding. Points count from the origin. */
    struct {
        dip_point size;
        double radius, width, border_width;
        dip_point from, to; /* The gradient's. */
        uint32_t point_count, stop_count;
        Pixel fill, border;
        uint8_t kind, cap, join, closed, radial, unused[3];
    } form;
    dip_point points[]; /* The gradient's stops follow them. */
} Shape;

const DrawableKind *dip_shape_drawable_kind(void);

static inline const dip_gradient_stop *shape_stops(const Shape *shape)
{
    return (const void *)&shape->points[shape->form.point_count];
}

#endif
