/* A draw's frustum, and the bounding volumes that can be tested against it. */
#include "core/render/frustum.h"

#include <cglm/frustum.h>

#include <string.h>

/* The planes come from floats. This keeps their rounding from culling what only just touches. */
#define RELATIVE_TOLERANCE 1e-6

Frustum dip_frustum_make(const float matrix[16], dip_point origin, bool near_and_far)
{
    mat4 view_projection;
    memcpy(view_projection, matrix, sizeof view_projection);
    vec4 planes[6];
    glm_frustum_planes(view_projection, planes);

    Frustum frustum = {.origin = origin, .plane_count = near_and_far ? 6 : 4};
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

bool dip_frustum_touches_box(const Frustum *frustum, dip_point centre, double z, Matrix half_axes)
{
    double x = centre.x - frustum->origin.x;
    double y = centre.y - frustum->origin.y;
    for (int i = 0; i < frustum->plane_count; i++) {
        Plane plane = frustum->planes[i];
        double reach = fabs(plane.x * half_axes.xx + plane.y * half_axes.yx) +
                       fabs(plane.x * half_axes.xy + plane.y * half_axes.yy);
        double height = plane.x * x + plane.y * y + plane.z * z + plane.distance;
        if (height + reach < -RELATIVE_TOLERANCE * (fabs(plane.distance) + reach))
            return false;
    }
    return true;
}
