/** @file
 * Layers hold a scene's content and put it in order. A sprite or a node on a layer is called a
 * member of that layer.
 *
 * A view draws its world layers, then its overlays, each kind from the lowest `order` up and then
 * oldest first. Within a layer the order is z, then y if the layer asks for it, then oldest
 * first. */
#ifndef DIPTYCH_LAYER_H
#define DIPTYCH_LAYER_H

#include "base.h"

#define DIP_MAX_LAYERS 4096
/** A layer that repeats is not drawn in a view that needs more copies than this, and warns once. */
#define DIP_MAX_LAYER_COPIES 16384

DIP_BEGIN_DECLS

/** Bits for dip_layer_desc::flags. */
enum dip_layer_flag {
    /** Positions are view pixels: the camera and the parallax do not apply. */
    DIP_LAYER_OVERLAY = 1,
    /** At equal z, a member that is lower on the screen is in front. A sprite sorts by its
     * position, so put its pivot at its feet. */
    DIP_LAYER_Y_SORT = 2,
    /** Members that tie in depth may be grouped by material and texture, for fewer draw calls. The
     * order is still the same on every frame and every run. */
    DIP_LAYER_FREE_ORDER = 4,
    /** The camera moves by whole pixels, so that still things keep their distance while it glides.
     * Each member is rounded to whole pixels too, unless that could open a seam. */
    DIP_LAYER_SNAP = 8
};

typedef struct dip_layer_desc {
    int32_t order;
    uint32_t flags; /**< Any of dip_layer_flag. */
    bool hidden;
    /** From 0 to 1; default 1. Each member is faded separately, so they show through one
     * another, unless the layer is composed: see dip_layer_compose(). */
    const float *opacity;
    /** How much of the camera's position applies: (0, 0) stands still. Default (1, 1). */
    const dip_point *parallax;
    dip_point offset;     /**< Added to every member's position. */
    const dip_rect *clip; /**< A clip rectangle in view pixels. Default: none. */
    dip_point repeat;     /**< As for dip_layer_set_repeat(). */
    DIP_RESERVED(6);
} dip_layer_desc;

typedef struct dip_layer_info {
    int32_t order;
    uint32_t flags;
    bool visible;
    bool clipped;
    float opacity;
    dip_point parallax;
    dip_point offset;
    dip_rect clip; /**< Valid only if `clipped`. */
    dip_point repeat;
    double time_scale;
    double time; /**< The layer's clock, in seconds. */
    DIP_RESERVED(4);
} dip_layer_info;

/** Returns the layer that content goes on when it names no layer. It has order 0, and can be
 * changed but not destroyed.
 * @fails Nothing. @ownership The renderer's. @thread The renderer's. */
DIP_API dip_layer dip_default_layer(const dip_renderer *renderer);

/** Creates a layer. `desc` may be NULL.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Yours until dip_layer_destroy().
 * @thread The renderer's. */
DIP_API dip_layer dip_layer_create(dip_renderer *renderer, const dip_layer_desc *desc);

/** Destroys the layer and everything on it.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id, and the ids of its members.
 * @thread The renderer's. */
DIP_API dip_result dip_layer_destroy(dip_renderer *renderer, dip_layer layer);

/** Describes a layer.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_get(dip_renderer *renderer, dip_layer layer, dip_layer_info *info);

/** Sets a layer's place in the drawing order.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_set_order(dip_renderer *renderer, dip_layer layer, int32_t order);

/** Replaces a layer's dip_layer_flag bits.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_set_flags(dip_renderer *renderer, dip_layer layer, uint32_t flags);

/** Shows or hides a layer.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_set_visible(dip_renderer *renderer, dip_layer layer, bool visible);

/** Fades each member of a layer. A finite opacity outside 0 to 1 is clamped.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_set_opacity(dip_renderer *renderer, dip_layer layer, float opacity);

/** Sets how much of the camera's position applies to a layer.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_set_parallax(dip_renderer *renderer, dip_layer layer,
                                          dip_point parallax);

/** Sets the offset that is added to the position of every member of a layer.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_set_offset(dip_renderer *renderer, dip_layer layer, dip_point offset);

/** Clips a layer to a rectangle of view pixels. NULL removes the clip.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_set_clip(dip_renderer *renderer, dip_layer layer,
                                      const dip_rect *clip);

/** Repeats all of a layer endlessly, with this period on each axis. Zero means no repeat. Keep its
 * members from zero to the period; they may overhang that by as much again. Copies sort among each
 * other, and a pick finds any of them.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_set_repeat(dip_renderer *renderer, dip_layer layer, dip_point period);

/** Makes a layer's clock run this many times as fast as dip_time(). Zero freezes it. The
 * animations, particles, tweens and flicker of its members follow that clock. An atlas's animated
 * tiles follow the layer on which a tile map of it was last put.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_set_time_scale(dip_renderer *renderer, dip_layer layer, double scale);

DIP_END_DECLS
#endif
