/** @file
 * A view is a camera on some layers, shown in a rectangle of the picture. Views are drawn from
 * the lowest `order` up, and then oldest first. */
#ifndef DIPTYCH_VIEW_H
#define DIPTYCH_VIEW_H

#include "base.h"

#define DIP_MAX_VIEWS 256

DIP_BEGIN_DECLS

/** A zeroed camera makes world coordinates the same as view pixels. */
typedef struct dip_camera {
    dip_point position; /**< The world point that appears at the anchor. */
    /** A point of the viewport, as fractions of its size: (0.5, 0.5) is the centre. Zoom and
     * rotation are about it. */
    dip_vec2 anchor;
    double zoom;             /**< Pixels to a world unit, from 1e-6 to 1e6. Default 1. */
    double rotation_degrees; /**< Turning the camera clockwise turns the picture the other way. */
    DIP_RESERVED(4);
} dip_camera;

typedef struct dip_view_desc {
    /** The view's rectangle, in logical pixels; it may reach past the picture. When the logical
     * size changes, the edges scale with it. Default: the whole picture. */
    const dip_rect *viewport;
    dip_camera camera;
    dip_color background; /**< Blended over what is beneath. Default: transparent. */
    int32_t order;
    bool hidden;
    /** The layers to show, in any order. Default (NULL): all of them, future ones too. */
    const dip_layer *layers;
    size_t layer_count;
    DIP_RESERVED(8);
} dip_view_desc;

typedef struct dip_view_info {
    /** The viewport at the current logical size, or on the target that the view is drawn on. */
    dip_rect viewport;
    dip_camera camera; /**< The camera after following and bounds are applied. */
    dip_color background;
    int32_t order;
    bool visible;
    DIP_RESERVED(8);
} dip_view_info;

/** Returns the view that a renderer starts with, which has every default. Change, hide or destroy
 * it when you add your own.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_view dip_default_view(const dip_renderer *renderer);

/** Creates a view. `desc` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_view_destroy().
 * @thread The renderer's. */
DIP_API dip_view dip_view_create(dip_renderer *renderer, const dip_view_desc *desc);

/** Destroys a view. Its layers stay.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_view_destroy(dip_renderer *renderer, dip_view view);

/** Describes a view.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_get(dip_renderer *renderer, dip_view view, dip_view_info *info);

/** Sets a view's rectangle, in logical pixels. NULL means the whole picture.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_set_viewport(dip_renderer *renderer, dip_view view,
                                         const dip_rect *viewport);

/** Replaces a view's camera.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_set_camera(dip_renderer *renderer, dip_view view,
                                       const dip_camera *camera);

/** Sets the colour beneath a view's layers.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_set_background(dip_renderer *renderer, dip_view view, dip_color color);

/** Sets a view's place in the drawing order.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_set_order(dip_renderer *renderer, dip_view view, int32_t order);

/** Shows or hides a view.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_set_visible(dip_renderer *renderer, dip_view view, bool visible);

/** Chooses the layers that a view shows. NULL with a count of zero means every layer.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_set_layers(dip_renderer *renderer, dip_view view,
                                       const dip_layer *layers, size_t count);

/** Returns the topmost visible view whose viewport holds a logical point; zero if there is none, or
 * the point is off the backbuffer.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_view dip_view_at(const dip_renderer *renderer, dip_point logical);

DIP_END_DECLS
#endif
