/* Affine maps with a shift, in the public form. */
#ifndef DIP_CORE_BASE_TRANSFORM_H
#define DIP_CORE_BASE_TRANSFORM_H

#include "core/base/geometry.h"

#include <diptych/canvas.h>

#define IDENTITY ((dip_transform){.xx = 1, .yy = 1})

static inline Matrix transform_matrix(dip_transform transform)
{
    return (Matrix){transform.xx, transform.xy, transform.yx, transform.yy};
}

static inline dip_point transform_apply(dip_transform transform, dip_point point)
{
    point = matrix_apply(transform_matrix(transform), point);
    return (dip_point){point.x + transform.dx, point.y + transform.dy};
}

/* Returns the map that applies `b` first, then `a`. */
static inline dip_transform transform_multiply(dip_transform a, dip_transform b)
{
    Matrix matrix = matrix_multiply(transform_matrix(a), transform_matrix(b));
    dip_point shift = transform_apply(a, (dip_point){b.dx, b.dy});
    return (dip_transform){matrix.xx, matrix.xy, shift.x, matrix.yx, matrix.yy, shift.y};
}

static inline dip_transform transform_invert(dip_transform transform)
{
    Matrix matrix = matrix_invert(transform_matrix(transform));
    dip_point shift = matrix_apply(matrix, (dip_point){-transform.dx, -transform.dy});
    return (dip_transform){matrix.xx, matrix.xy, shift.x, matrix.yx, matrix.yy, shift.y};
}

/* Returns the bounds of a box's image. NO_BOX stays as it is. */
static inline Box transform_apply_box(dip_transform transform, Box box)
{
    if (box.left > box.right)
        return box;
    return box_translate(matrix_apply_box(transform_matrix(transform), box), transform.dx,
                         transform.dy);
}

static inline dip_transform translation(double x, double y)
{
    return (dip_transform){1, 0, x, 0, 1, y};
}

static inline bool transform_is_identity(dip_transform t)
{
    return t.xx == 1 && t.xy == 0 && t.dx == 0 && t.yx == 0 && t.yy == 1 && t.dy == 0;
}

static inline bool transform_is_within(dip_transform t, double limit)
{
    return fabs(t.xx) + fabs(t.xy) + fabs(t.dx) + fabs(t.yx) + fabs(t.yy) + fabs(t.dy) <= limit;
}

#endif
