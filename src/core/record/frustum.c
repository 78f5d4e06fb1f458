/* Makes frusta, and tests bounding volumes against them. */
#include "core/record/frustum.h"

#include <diptych/component.h>

#include <cglm/frustum.h>

#include <string.h>

/* The planes come from floats. This keeps their rounding from culling what only just touches. */
#define RELATIVE_TOLERANCE 1e-6

Frustum dip_frustum_make(const dip_frustum_desc *desc)
{
    mat4 view_projection;
    memcpy(view_projection, desc->matrix, sizeof view_projection);
    vec4 planes[6];
    glm_frustum_planes(view_projection, planes);

    Frustum frustum = {.origin = desc->origin, .plane_count = desc->near_and_far ? 6 : 4};
    for (int i = 0; i < frustum.plane_count; i++)
        frustum.planes[i] = (Plane){planes[i][0], planes[i][1], planes[i][2], planes[i][3]};
    return frustum;
}

bool dip_frusta_equal(const Frustum *a, const Frustum *b)
{
    if (a->plane_count != b->plane_count || !point_equal(a->origin, b->origin))
        return false;
    for (int i = 0; i < a->plane_count; i++) {
        Plane p = a->planes[i];
        Plane q = b->planes[i];
        if (p.x != q.x || p.y != q.y || p.z != q.z || p.distance != q.distance)
            return false;
    }
    return true;
}

/* Tests a flat box grown by `radius`. The columns of `half_axes` are the vectors from its centre to
 * two neighbouring sides. */
static bool touches(const Frustum *frustum, dip_point centre, double z, Matrix half_axes,
                    double radius)
{
    double x = centre.x - frustum->origin.x;
    double y = centre.y - frustum->origin.y;
    for (int i = 0; i < frustum->plane_count; i++) {
        Plane plane = frustum->planes[i];
        double reach = fabs(plane.x * half_axes.xx + plane.y * half_axes.yx) +
                       fabs(plane.x * half_axes.xy + plane.y * half_axes.yy) + radius +
                       frustum->margin;
        double height = plane.x * x + plane.y * y + plane.z * z + plane.distance;
        if (height + reach < -RELATIVE_TOLERANCE * (fabs(plane.distance) + reach))
            return false;
    }
    return true;
}

bool dip_frustum_touches(const Frustum *frustum, Matrix matrix, Box box, dip_point position,
                         double z)
{
    dip_point centre =
        matrix_apply(matrix, (dip_point){(box.left + box.right) / 2, (box.top + box.bottom) / 2});
    Matrix half_size = {(box.right - box.left) / 2, 0, 0, (box.bottom - box.top) / 2};
    return touches(frustum, (dip_point){centre.x + position.x, centre.y + position.y}, z,
                   matrix_multiply(matrix, half_size), 0);
}

bool dip_frustum_touches_sphere(const dip_frustum *frustum, dip_point center, float z,
                                double radius)
{
    return !frustum || touches(frustum, center, z, (Matrix){0}, fabs(radius));
}

bool dip_frustum_touches_box(const dip_frustum *frustum, dip_box box, float z)
{
    return dip_frustum_touches_oriented_box(frustum, box, z, 0);
}

bool dip_frustum_touches_oriented_box(const dip_frustum *frustum, dip_box box, float z,
                                      float rotation_degrees)
{
    if (!frustum || !isfinite(rotation_degrees))
        return true;
    dip_point turn = dip_direction(rotation_degrees);
    dip_point half = {box.width / 2, box.height / 2};
    return touches(frustum, (dip_point){box.x + half.x, box.y + half.y}, z,
                   (Matrix){turn.x * half.x, -turn.y * half.y, turn.y * half.x, turn.x * half.y},
                   0);
}
