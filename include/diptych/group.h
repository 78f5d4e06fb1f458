/** @file
 * A group is a node whose content is other sprites and nodes, its children. They are placed in the
 * group's own coordinates, and take on its position, scale, rotation, tint and visibility. The
 * group sorts as one thing, by its own z and y, and its children sort inside it.
 *
 * A group with an opacity below 1, a blend mode, a mask among its children or an effect is
 * *composed*: its children are drawn aside, and the result is blended as one picture. The steps are
 * the clip, then the masks, then the effects in order, and last the opacity and the blend mode.
 *
 * The same descriptor composes a layer, a view, or a part of what the canvas draws. */
#ifndef DIPTYCH_GROUP_H
#define DIPTYCH_GROUP_H

#include "shape.h"

#define DIP_MAX_GROUP_DEPTH 32 /**< Groups that lie one inside another. */
#define DIP_MAX_EFFECTS 16     /**< In one descriptor. */
/** However far a camera zooms in, an effect grows no further than these sizes in pixels. */
#define DIP_MAX_SIGMA_PIXELS 256
#define DIP_MAX_SPREAD_PIXELS 32
#define DIP_MAX_OFFSET_PIXELS 1024

DIP_BEGIN_DECLS

typedef enum dip_effect_kind {
    DIP_EFFECT_BLUR = 0, /**< A Gaussian blur of `sigma`. */
    /** Beneath the picture goes its silhouette in `color`, widened by `spread`, blurred by `sigma`
     * and moved by `offset`. With only a spread, that is an outline. */
    DIP_EFFECT_SHADOW = 1,
    /** A shadow of twice the strength, which is therefore full at the picture's edge. */
    DIP_EFFECT_GLOW = 2,
    DIP_EFFECT_OUTLINE = 3,      /**< A shadow whose `spread` is 1 by default. */
    DIP_EFFECT_COLOR_MATRIX = 4, /**< Recolours by `matrix`, as a material's `color_matrix` does. */
    /** Draws the picture through `material`, whose blend mode does not count. A shader's image is
     * the picture, with room around it for the shader's `reach` if that is at most 256. It
     * is in the backbuffer's pixels, and `dip_values.x` is how many of those make a unit. */
    DIP_EFFECT_MATERIAL = 5
} dip_effect_kind;

/** A filter of a composed picture. Its sizes are in the group's units, so they scale with it. */
typedef struct dip_effect {
    dip_effect_kind kind;
    float sigma; /**< The standard deviation of a blur, up to DIP_MAX_SIGMA. */
    dip_color color;
    float spread;
    dip_vec2 offset;
    const float *matrix; /**< 16 numbers, column by column. */
    dip_material material;
    DIP_RESERVED(4);
} dip_effect;

/** What a mask lets through. The luminance of a transparent pixel is zero. */
typedef enum dip_mask {
    DIP_MASK_NONE = 0,
    DIP_MASK_ALPHA = 1,
    DIP_MASK_INVERSE_ALPHA = 2,
    DIP_MASK_LUMINANCE = 3,
    DIP_MASK_INVERSE_LUMINANCE = 4
} dip_mask;

/** How a group is drawn. Zeroed, it only passes its transform on. */
typedef struct dip_group_desc {
    /** From 0 to 1; default 1. It multiplies the opacity of the group's node or layer. */
    const float *opacity;
    /** Replace and keep-inside also apply where the group is empty, as far as its clip. */
    dip_blend blend;
    /** Makes the group a mask. It is then not drawn, but masks all the other children of its
     * parent. A mask that is hidden, or has no parent, does nothing. */
    dip_mask mask;
    /** The children show only where this shape would fill, in the group's coordinates and with
     * antialiased edges. Default: no clip. */
    const dip_shape *clip;
    const dip_effect *effects;
    size_t effect_count;
    /** Blurs what is behind the group by this sigma, within its clip, or without one all over the
     * view. The blurred picture fades with the group. Inside a composed group, only that group's
     * own children are behind. */
    float backdrop_sigma;
    /** Composes the group even if nothing else does. Its children's blend modes then stay within
     * it, and its pixels are kept for as long as it only moves by whole pixels. */
    bool isolated;
    bool y_sort; /**< The children sort as under DIP_LAYER_Y_SORT. */
    DIP_RESERVED(8);
} dip_group_desc;

/** What stays the same when a sprite or a node gets another parent. */
typedef enum dip_keep {
    DIP_KEEP_VALUES = 0, /**< Its position, scale and rotation, which now count from the parent. */
    /** Its place on the layer. Those three values change to suit, as far as no skew is needed. */
    DIP_KEEP_PLACE = 1
} dip_keep;

/** Creates a group. Either argument may be NULL. Destroying it destroys all that is in it.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_group_create(dip_renderer *renderer, const dip_node_desc *node,
                                  const dip_group_desc *desc);

/** Replaces a group's descriptor. NULL means every default.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_group_set(dip_renderer *renderer, dip_node group,
                                 const dip_group_desc *desc);

/** Moves a sprite into a group, or with a zero id out of any and onto the layer.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_sprite_set_parent(dip_renderer *renderer, dip_sprite sprite, dip_node parent,
                                         dip_keep keep);

/** Moves a node into a group, or with a zero id out of any and onto the layer. A group cannot go
 * into itself, or into any group that it holds.
 * @fails ARGUMENT, STALE_ID, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_set_parent(dip_renderer *renderer, dip_node node, dip_node parent,
                                       dip_keep keep);

/** Converts a point in place, from the coordinates of one node's content to another's. A zero id
 * means the layer, from where dip_convert() goes on to the screen. `to` must not be scaled to
 * nothing.
 * @fails ARGUMENT, STALE_ID, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_node_convert(dip_renderer *renderer, dip_node from, dip_node to,
                                    dip_point *point);

/** Draws a layer as a group in the layer's units. It is composed if the descriptor asks for that,
 * and the layer's own opacity then fades it as one picture. NULL ends that. `mask` and `y_sort`
 * must be zero.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_layer_compose(dip_renderer *renderer, dip_layer layer,
                                     const dip_group_desc *desc);

/** Does the same for all that is drawn through a view, background included, in view pixels.
 * Nothing is drawn outside the viewport.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_view_compose(dip_renderer *renderer, dip_view view,
                                    const dip_group_desc *desc);

/** Opens a group on the canvas, in the canvas's coordinates as they are now. It saves the state, as
 * dip_canvas_save() does. `desc` may be NULL, and its `y_sort` must be zero.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_begin_group(dip_renderer *renderer, const dip_group_desc *desc);

/** Closes the canvas's latest group, and restores the state. A group must be closed before the
 * canvas moves on: before the paint, the script's next command or the batch's next entry.
 * @fails ARGUMENT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_end_group(dip_renderer *renderer);

DIP_END_DECLS
#endif
