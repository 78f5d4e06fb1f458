/* Where content is drawn on a layer that snaps.
 *
 * The camera is always rounded to whole pixels, so that still things keep their distance while it
 * glides. Rounding the content too keeps it sharp and steady, but two neighbours that are not a
 * whole number of pixels wide would round apart and open a seam. So content is rounded only where
 * that covers the same pixels, or where it is an actor, which has no neighbours to meet and must
 * not wobble against the camera. The rest stays exactly where it is. */
#ifndef DIP_CORE_SCENE_SNAPPING_H
#define DIP_CORE_SCENE_SNAPPING_H

#include "core/scene/placement.h"

/* In pixels. It takes an edge off the pixel centres that whole-numbered art often lands on, to the
 * side that rounding would. The two differ so that it does the same for a diagonal. */
#define TIE_NUDGE_X (1.0 / 1024)
#define TIE_NUDGE_Y (1.0 / 2048)

/* What is known of how an image moves. */
typedef enum Motion {
    MOTION_NONE,
    MOTION_UNKNOWN, /* The canvas's. */
    MOTION_MOVES,   /* It has moved before. It is an actor under a whole camera. */
    MOTION_ACTOR
} Motion;

/* Rounding comes before the camera is added, so that it cannot go differently for different
 * cameras. */
static inline dip_point snap_rounded(const Placement *placement, dip_point point)
{
    dip_point snapped = snap_point(matrix_apply(placement->matrix, point));
    return (dip_point){snapped.x + placement->anchor.x, snapped.y + placement->anchor.y};
}

static inline dip_point snap_exact(const Placement *placement, dip_point point)
{
    dip_point turned = matrix_apply(placement->matrix, point);
    return (dip_point){turned.x + placement->anchor.x + TIE_NUDGE_X,
                       turned.y + placement->anchor.y + TIE_NUDGE_Y};
}

/* Where a node that stands at `point` is drawn from, on any layer. `is_whole` says that its units
 * are whole pixels, so that rounding cannot part it from a neighbour. */
static inline dip_point placement_position(const Placement *placement, dip_point point,
                                           bool is_whole)
{
    if (!(placement->flags & DIP_LAYER_SNAP))
        return placement_to_surface(placement, point);
    return is_whole ? snap_rounded(placement, point) : snap_exact(placement, point);
}

/* All that placing an image needs, bar its position. */
typedef struct ImageOffset {
    dip_point to_corner; /* From its pivot, in pixels. */
    bool is_upright;
    bool has_whole_size; /* It is upright, and a whole number of pixels each way. */
} ImageOffset;

/* `matrix` takes the image's texels to the surface. */
static inline ImageOffset image_offset(const Placement *placement, Matrix matrix, Box about_pivot)
{
    ImageOffset offset = {.to_corner =
                              matrix_apply(matrix, (dip_point){about_pivot.left, about_pivot.top})};
    if (!(placement->flags & DIP_LAYER_SNAP) || !matrix_is_upright(matrix))
        return offset;
    dip_point size = matrix_apply(matrix, (dip_point){about_pivot.right - about_pivot.left,
                                                      about_pivot.bottom - about_pivot.top});
    dip_point whole = snap_point(size);
    offset.is_upright = true;
    offset.has_whole_size = fabs(size.x - whole.x) + fabs(size.y - whole.y) < TIE_NUDGE_Y / 4;
    return offset;
}

/* The surface point of the corner of an image whose pivot is at `position`, on any layer. */
static inline dip_point image_corner(const Placement *placement, const ImageOffset *offset,
                                     dip_point position, Motion motion)
{
    dip_point to_corner = offset->to_corner;
    if (!(placement->flags & DIP_LAYER_SNAP)) {
        dip_point pivot = placement_to_surface(placement, position);
        return (dip_point){pivot.x + to_corner.x, pivot.y + to_corner.y};
    }
    bool may_move = motion == MOTION_MOVES || (motion == MOTION_UNKNOWN && offset->has_whole_size);
    if (motion == MOTION_ACTOR || (may_move && placement->is_whole)) {
        dip_point pivot = snap_rounded(placement, position);
        to_corner = offset->is_upright ? snap_point(to_corner) : to_corner;
        return (dip_point){pivot.x + to_corner.x, pivot.y + to_corner.y};
    }
    dip_point pivot = snap_exact(placement, position);
    dip_point corner = {pivot.x + to_corner.x, pivot.y + to_corner.y};
    /* This is the rule for which pixels an edge covers. */
    return offset->has_whole_size ? (dip_point){ceil(corner.x - 0.5), ceil(corner.y - 0.5)}
                                  : corner;
}

#endif
