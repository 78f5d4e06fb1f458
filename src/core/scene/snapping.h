/* Where content is drawn on a layer that snaps.
 *
 * The camera is always rounded to whole pixels, so that still things keep their distance while it
 * glides. Rounding the content too keeps it sharp and steady, but two neighbours that are not a
 * whole number of pixels wide would round apart and open a seam. So content is rounded only where
 * that covers the same pixels, or where it is *tracked*: it has no neighbours to meet and must
 * not wobble against the camera. The rest stays exactly where it is. */
#ifndef DIP_CORE_SCENE_SNAPPING_H
#define DIP_CORE_SCENE_SNAPPING_H

#include "core/scene/layer_view.h"

/* A nudge, in pixels, that moves an edge off the pixel centres where whole-numbered art often
 * lands, to the side that rounding would choose. The two differ, so that a diagonal edge is moved
 * off too. */
#define TIE_NUDGE_X (1.0 / 1024)
#define TIE_NUDGE_Y (1.0 / 2048)

/* What is known of how a piece of content moves. */
typedef enum Motion {
    MOTION_NONE,   /* It has not moved since it was first drawn, or it is on the canvas. */
    MOTION_MOVES,  /* It has moved. It counts as tracked if the layer view `is_whole`. */
    MOTION_TRACKED /* The camera follows it, or it is a particle. */
} Motion;

/* Rounding comes before the camera is added, so that it cannot go differently for different
 * cameras. The origin is zero, except in a copy of a layer that repeats. */
static inline dip_point snap_rounded(const LayerView *layer_view, dip_point point)
{
    dip_point snapped =
        snap_point(matrix_apply(layer_view->matrix, point_subtract(point, layer_view->origin)));
    return (dip_point){snapped.x + layer_view->anchor.x, snapped.y + layer_view->anchor.y};
}

static inline dip_point snap_exact(const LayerView *layer_view, dip_point point)
{
    dip_point exact = layer_view_to_surface(layer_view, point);
    return (dip_point){exact.x + TIE_NUDGE_X, exact.y + TIE_NUDGE_Y};
}

/* Returns the surface point that a node at `point` is drawn from, on any layer. `is_whole` says
 * that its units are whole pixels, so that rounding cannot part it from a neighbour. */
static inline dip_point layer_view_position(const LayerView *layer_view, dip_point point,
                                            bool is_whole)
{
    if (!(layer_view->flags & DIP_LAYER_SNAP))
        return layer_view_to_surface(layer_view, point);
    return is_whole ? snap_rounded(layer_view, point) : snap_exact(layer_view, point);
}

/* Whether `matrix` is upright, and makes the box a whole number of pixels each way. */
static inline bool has_whole_size(Matrix matrix, Box box)
{
    dip_point size = matrix_apply(matrix, (dip_point){box.right - box.left, box.bottom - box.top});
    dip_point whole = snap_point(size);
    return matrix_is_upright(matrix) &&
           fabs(size.x - whole.x) + fabs(size.y - whole.y) < TIE_NUDGE_Y / 4;
}

/* Everything needed to place an image, except its position. */
typedef struct ImageOffset {
    dip_point to_corner; /* From the image's pivot to its corner, in pixels. */
    bool is_upright;
    bool has_whole_size; /* It is upright, and a whole number of pixels each way. */
} ImageOffset;

/* `matrix` takes the image's texels to the surface. */
static inline ImageOffset image_offset(const LayerView *layer_view, Matrix matrix, Box about_pivot)
{
    ImageOffset offset = {.to_corner =
                              matrix_apply(matrix, (dip_point){about_pivot.left, about_pivot.top})};
    if (!(layer_view->flags & DIP_LAYER_SNAP) || !matrix_is_upright(matrix))
        return offset;
    offset.is_upright = true;
    offset.has_whole_size = has_whole_size(matrix, about_pivot);
    return offset;
}

static inline dip_point snap_corner(const LayerView *layer_view, const ImageOffset *offset,
                                    dip_point position, Motion motion)
{
    dip_point to_corner = offset->to_corner;
    if (motion == MOTION_TRACKED ||
        (layer_view->is_whole && (motion == MOTION_MOVES || offset->has_whole_size))) {
        /* The position rounds as a camera there would. The pivot's offset rounds its halves the
         * other way, so that two halves still add up to a whole. */
        dip_point pivot = snap_rounded(layer_view, position);
        if (offset->is_upright)
            to_corner = (dip_point){ceil(to_corner.x - 0.5), ceil(to_corner.y - 0.5)};
        return (dip_point){pivot.x + to_corner.x, pivot.y + to_corner.y};
    }
    dip_point pivot = snap_exact(layer_view, position);
    dip_point exact = {pivot.x + to_corner.x, pivot.y + to_corner.y};
    /* This is the rule for which pixels an edge covers, so the image still meets its neighbours. */
    return offset->has_whole_size ? (dip_point){ceil(exact.x - 0.5), ceil(exact.y - 0.5)} : exact;
}

/* The surface point of the corner of an image whose pivot is at `position`, on any layer. */
static inline dip_point image_corner(const LayerView *layer_view, const ImageOffset *offset,
                                     dip_point position, Motion motion)
{
    if (layer_view->flags & DIP_LAYER_SNAP)
        return snap_corner(layer_view, offset, position, motion);
    dip_point pivot = layer_view_to_surface(layer_view, position);
    return (dip_point){pivot.x + offset->to_corner.x, pivot.y + offset->to_corner.y};
}

#endif
