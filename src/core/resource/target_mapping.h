/* A target mapping says where a target appears on the surface that samples it. Picks and
 * conversions use it to reach a view that is drawn on that target. */
#ifndef DIP_CORE_RESOURCE_TARGET_MAPPING_H
#define DIP_CORE_RESOURCE_TARGET_MAPPING_H

#include "core/base/geometry.h"

/* The point p of the surface shows the point matrix * p + offset of the target. */
typedef struct TargetMapping {
    Matrix matrix;
    dip_point offset;
    Rect bounds; /* The shown part's bounds on the surface. Empty if the target was not found. */
} TargetMapping;

static inline dip_point target_mapping_apply(const TargetMapping *mapping, dip_point point)
{
    point = matrix_apply(mapping->matrix, point);
    return (dip_point){point.x + mapping->offset.x, point.y + mapping->offset.y};
}

#endif
