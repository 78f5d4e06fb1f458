/* A draw's frustum, and the bounding volumes that can be tested against it. */
#ifndef DIP_CORE_RENDER_FRUSTUM_H
#define DIP_CORE_RENDER_FRUSTUM_H

#include "core/base/geometry.h"

/* A point (x, y, z), with x and y relative to the frustum's origin, is inside where
 * x * plane.x + y * plane.y + z * plane.z + plane.distance >= 0. */
typedef struct Plane {
    double x, y, z, distance;
} Plane;

typedef struct Frustum {
    dip_point origin;
    int32_t plane_count; /* 0, 4 or 6. */
    Plane planes[6];
} Frustum;

/* From a column-major view-projection matrix that takes positions relative to `origin`, so that a
 * distant camera loses nothing to floats. Without `near_and_far`, only the four sides cull. */
Frustum dip_frustum_make(const float matrix[16], dip_point origin, bool near_and_far);

bool dip_frusta_equal(const Frustum *a, const Frustum *b);

/* Touching counts as inside. The box is flat, at depth z; `half_axes` holds the vectors from its
 * centre to two neighbouring sides, as columns. */
bool dip_frustum_touches_box(const Frustum *frustum, dip_point centre, double z, Matrix half_axes);

#endif
