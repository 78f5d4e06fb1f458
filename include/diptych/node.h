/** @file
 * A node is any member of a layer that is not a sprite: a mesh, tile map, label, shape, panel,
 * emitter, light or group. Each kind has its own way to be created and given content. All are
 * placed, coloured and destroyed by the functions here.
 *
 * The content is scaled, then rotated about its origin, which is put at the position. Setting a
 * value that a node already has repaints nothing. */
#ifndef DIPTYCH_NODE_H
#define DIPTYCH_NODE_H

#include "material.h"

#define DIP_MAX_NODES 4194304

DIP_BEGIN_DECLS

typedef struct dip_node_desc {
    dip_layer layer;       /**< Default: dip_default_layer(). */
    dip_material material; /**< Default: dip_default_material(). */
    dip_point position;
    const dip_vec2 *scale; /**< Default (1, 1). */
    float rotation_degrees;
    const dip_color *tint; /**< Default: white. */
    const float *opacity;  /**< From 0 to 1; default 1. */
    float z;               /**< Higher is in front, within the layer. */
    bool hidden;
    const dip_rect *clip; /**< A clip rectangle in view pixels. Default: none. */
    uint64_t user;        /**< Your own value, which a pick gives back. */
    /** The group to lie in, whose layer is then the layer. Default: none. */
    dip_node parent;
    DIP_RESERVED(7);
} dip_node_desc;

typedef struct dip_node_info {
    dip_layer layer;
    dip_material material; /**< Zero if the material's id was given up. */
    dip_point position;
    dip_vec2 scale;
    float rotation_degrees;
    dip_color tint;
    float opacity;
    float z;
    bool visible;
    bool clipped;
    dip_rect clip; /**< Valid only if `clipped`. */
    uint64_t user;
    /** The content's bounds, before the node's scale, rotation and position. A tile map's bounds
     * never shrink, and an emitter has none unless it is attached. A group's are
     * those of its visible children, within its clip. */
    dip_box bounds;
    dip_node parent; /**< Zero if it is in no group. */
    DIP_RESERVED(7);
} dip_node_info;

/** Destroys a node of any kind, and all that is in it if it is a group.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Ends the id. @thread The renderer's. */
DIP_API dip_result dip_node_destroy(dip_renderer *renderer, dip_node node);

/** Describes a node.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_get(dip_renderer *renderer, dip_node node, dip_node_info *info);

/** Returns whether the id names a living node. Asking is never an error.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API bool dip_node_exists(const dip_renderer *renderer, dip_node node);

/** Moves a node to a layer, and out of any group. A zero id means the default one.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_layer(dip_renderer *renderer, dip_node node, dip_layer layer);

/** Sets a node's material. A zero id means the default one.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_material(dip_renderer *renderer, dip_node node,
                                         dip_material material);

/** Sets a node's position.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_position(dip_renderer *renderer, dip_node node, dip_point position);

/** Scales a node. A negative factor mirrors it.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_scale(dip_renderer *renderer, dip_node node, dip_vec2 scale);

/** Sets a node's rotation, clockwise about its position.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_rotation(dip_renderer *renderer, dip_node node, float degrees);

/** Sets the colour that a node is multiplied by.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_tint(dip_renderer *renderer, dip_node node, dip_color tint);

/** Fades a node. A finite opacity outside 0 to 1 is clamped.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_opacity(dip_renderer *renderer, dip_node node, float opacity);

/** Sets a node's depth within its layer. Higher is in front.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_z(dip_renderer *renderer, dip_node node, float z);

/** Shows or hides a node.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_visible(dip_renderer *renderer, dip_node node, bool visible);

/** Clips a node to a rectangle of view pixels. NULL removes the clip.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_clip(dip_renderer *renderer, dip_node node, const dip_rect *clip);

/** Sets the value that a pick gives for a node.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_user(dip_renderer *renderer, dip_node node, uint64_t user);

/** Replaces the node's overrides of its material's constants. It starts with none.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_constants(dip_renderer *renderer, dip_node node,
                                          const dip_constant *constants, size_t count);

DIP_END_DECLS
#endif
