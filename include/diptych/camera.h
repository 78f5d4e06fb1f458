/** @file
 * Moving a view's camera: following a sprite or a node, staying within the world, and zooming about
 * a point.
 */
#ifndef DIPTYCH_CAMERA_H
#define DIPTYCH_CAMERA_H

#include "base.h"

DIP_BEGIN_DECLS

typedef enum dip_follow_axes {
    DIP_FOLLOW_BOTH = 0,
    DIP_FOLLOW_X = 1, /**< The camera's y stays as the program sets it. */
    DIP_FOLLOW_Y = 2
} dip_follow_axes;

typedef struct dip_follow {
    /** The sprite to follow; this, `node` or `point` is required. Following ends when it is
     * destroyed. */
    dip_sprite sprite;
    dip_point offset; /**< The offset from the target to the point that is followed. */
    /** The camera trails a steady mover by about this long. Default: it keeps up exactly. */
    double lag_seconds;
    dip_node node;          /**< A node to follow instead. Either may lie in a group. */
    const dip_point *point; /**< A point of the world to follow instead. Call again to move it. */
    /** The size of a box about the anchor, in world units, in which the target moves freely. */
    dip_vec2 dead_zone;
    dip_follow_axes axes;
    bool jumps; /**< The camera goes straight to the target, even with a lag. */
    DIP_RESERVED(4);
} dip_follow;

/** Keeps the target at the camera's anchor: an anchor of (0.5, 0.5) centres it. Conversions, picks
 * and dip_view_get() see the camera where the next scene frame will have it, and asking does not
 * move it. On a layer that snaps, the camera moves by the same whole pixels as the target, which
 * therefore keeps its place on the screen. NULL stops following.
 *
 * A camera that has been following something else or at another offset, or has been panned by a
 * tween, comes from where it is. Otherwise it starts at the target.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_follow(dip_renderer *renderer, dip_view view, const dip_follow *follow);

/** Keeps all that the view shows within a box of the world, however its camera is set and whatever
 * it is drawn on. On an axis where the box is smaller than the view, the box is centred. What
 * DIP_FIT_COVER cuts off does not count as shown. NULL removes the bounds.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_set_bounds(dip_renderer *renderer, dip_view view,
                                       const dip_box *bounds);

/** Sets the zoom, and moves the camera so that the world stays put at a logical point.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_zoom_about(dip_renderer *renderer, dip_view view, dip_point logical,
                                       double zoom);

DIP_END_DECLS
#endif
