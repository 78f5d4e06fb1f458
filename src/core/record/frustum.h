/* A render script can give a draw a frustum, which culls the entries outside it. The frustum is
 * kept as planes about an origin, and boxes and spheres are tested against each plane in turn. */
#ifndef DIP_CORE_RECORD_FRUSTUM_H
#define DIP_CORE_RECORD_FRUSTUM_H

#include "core/base/geometry.h"

#include <diptych/script.h>

/* A point (x, y, z), with x and y relative to the frustum's origin, is inside where
 * x * plane.x + y * plane.y + z * plane.z + plane.distance >= 0. */
typedef struct Plane {
    double x, y, z, distance;
} Plane;

typedef struct dip_frustum {
    dip_point origin;
    int32_t plane_count; /* The count is 0, 4 or 6. */
    Plane planes[6];
    double margin; /* Every volume is taken to be this much larger. */
} Frustum;

Frustum dip_frustum_make(const dip_frustum_desc *desc);

bool dip_frusta_equal(const Frustum *a, const Frustum *b);

/* Whether the image of a box, moved to `position`, may be inside. */
bool dip_frustum_touches(const Frustum *frustum, Matrix matrix, Box box, dip_point position,
                         double z);

#endif
