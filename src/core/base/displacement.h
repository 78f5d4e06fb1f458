/* A displacement is a uniform scale and a move. Transitions displace a picture, and at native
 * resolution one takes logical pixels to the backbuffer's. */
#ifndef DIP_CORE_BASE_DISPLACEMENT_H
#define DIP_CORE_BASE_DISPLACEMENT_H

#include "core/base/geometry.h"

/* A point p goes to scale * p + offset. */
typedef struct Displacement {
    double scale;
    dip_point offset;
} Displacement;

#define NO_DISPLACEMENT ((Displacement){.scale = 1})

static inline dip_point displace_point(Displacement displacement, dip_point point)
{
    return (dip_point){point.x * displacement.scale + displacement.offset.x,
                       point.y * displacement.scale + displacement.offset.y};
}

static inline Box displace_box(Displacement displacement, Box box)
{
    dip_point first = displace_point(displacement, (dip_point){box.left, box.top});
    dip_point last = displace_point(displacement, (dip_point){box.right, box.bottom});
    return (Box){first.x, first.y, last.x, last.y};
}

static inline bool displaces(Displacement displacement)
{
    return displacement.scale != 1 || !point_equal(displacement.offset, (dip_point){0, 0});
}

static inline dip_point undisplace_point(Displacement displacement, dip_point point)
{
    return (dip_point){(point.x - displacement.offset.x) / displacement.scale,
                       (point.y - displacement.offset.y) / displacement.scale};
}

static inline bool displacements_equal(Displacement a, Displacement b)
{
    return a.scale == b.scale && point_equal(a.offset, b.offset);
}

/* Returns the pixels of `limit` that a displaced box covers. A scale that is a ratio of two sizes
 * can put an edge exactly on a pixel's centre, and rounding must not then decide which way it
 * falls.
 */
static inline Rect displaced_pixels(Displacement displacement, Box box, Rect limit)
{
    const double rounding = 1e-6;
    box = box_translate(displace_box(displacement, box), -rounding, -rounding);
    return rect_intersect(box_pixels(box, limit), limit);
}

#endif
