/** @file
 * The immediate canvas: draw everything again each frame, and let the renderer find what changed.
 * Call order is draw order. Drawing the same picture again repaints nothing.
 *
 * A renderer has one canvas. Where it draws depends on where it is called from:
 *
 * | called | draws | in |
 * |---|---|---|
 * | after dip_canvas_begin(), until a paint ends | on that layer, by default on top | world units |
 * | in a render script | at that point in the script | pixels of the viewport |
 * | in a canvas hook | over all views | logical pixels |
 * | after dip_batch_select() | as that entry | world units |
 *
 * Anywhere else it is refused. Each of these, and each choice of a view or target, starts with no
 * transform, clip or material.
 */
#ifndef DIPTYCH_CANVAS_H
#define DIPTYCH_CANVAS_H

#include "mesh.h"
#include "sprite.h"

/** Drawing calls on one layer, or in one script with its hooks. */
#define DIP_MAX_CANVAS_CALLS 16777216
/** Calls of dip_canvas_save() that are not yet restored. */
#define DIP_MAX_CANVAS_DEPTH 64

DIP_BEGIN_DECLS

/** An image to draw. It gives the same pixels as a sprite with the same fields. */
typedef struct dip_stamp {
    dip_texture texture; /**< This or `atlas_frame` is required. */
    dip_rect frame;      /**< In texels, inside the texture. Default: all of it. */
    dip_atlas_frame atlas_frame;
    dip_material material; /**< Default: the canvas's. */
    dip_point position;
    const dip_vec2 *size;  /**< What the frame is stretched to, before `scale`. Default: its own. */
    dip_vec2 pivot;        /**< Fractions of the frame. Default: the atlas frame's. */
    const dip_vec2 *scale; /**< Default (1, 1). */
    float rotation_degrees;
    dip_flip flip;
    const dip_color *tint;  /**< Default: white. */
    const float *opacity;   /**< From 0 to 1; default 1. */
    bool own_pivot;         /**< `pivot` counts as given even if it is (0, 0). */
    const dip_color *flash; /**< A colour to add. Default: none. */
    dip_vec4 values;        /**< What a custom material reads as `dip_values`. */
    DIP_RESERVED(1);
} dip_stamp;

/** Takes (x, y) to (xx * x + xy * y + dx, yx * x + yy * y + dy). */
typedef struct dip_transform {
    double xx, xy, dx;
    double yx, yy, dy;
} dip_transform;

/** Wipes what the canvas drew on a layer, and starts again. A zero id means the default layer. The
 * drawing stays until the layer's next dip_canvas_begin().
 * @fails ARGUMENT, STALE_ID, MEMORY, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_begin(dip_renderer *renderer, dip_layer layer);

/** @name Drawing
 * See also dip_canvas_text(), dip_canvas_shape() and dip_canvas_panel().
 * @{ */

/** Draws an image.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_image(dip_renderer *renderer, const dip_stamp *stamp);

/** Fills a rectangle. A negative width or height reaches the other way.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_rect(dip_renderer *renderer, dip_box box, dip_color color);

/** Draws a border just inside a rectangle. No pixel of it is blended twice.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_outline(dip_renderer *renderer, dip_box box, float width,
                                      dip_color color);

/** Draws a line with square ends, which reach half of `width` past each point. A line of width 1
 * along a row or column, between two pixel centres, covers both.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_line(dip_renderer *renderer, dip_point from, dip_point to,
                                   float width, dip_color color);

/** Draws triangles, as a mesh does.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_triangles(dip_renderer *renderer, const dip_triangles *triangles);

/** @} */

/** @name State
 * It applies to what is drawn afterwards.
 * @{ */

/** A zero id means the default material, or in a batch the batch's.
 * @fails ARGUMENT, STALE_ID, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_set_material(dip_renderer *renderer, dip_material material);

/** Replaces the overrides of the material's constants.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_set_constants(dip_renderer *renderer, const dip_constant *constants,
                                            size_t count);

/** In view pixels, whatever the transform. NULL removes the clip.
 * @fails ARGUMENT, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_set_clip(dip_renderer *renderer, const dip_rect *clip);

/** What dip_pick() gives as the user value of anything drawn on a layer. It starts as zero.
 * @fails ARGUMENT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_set_user(dip_renderer *renderer, uint64_t user);

/** Makes what is drawn on a layer sort among the layer's sprites and nodes, as one with this z and
 * y would. At the same depth it is in front of them. A z of INFINITY, with which the canvas starts,
 * is over everything. Inside a group, and anywhere but on a layer, only call order counts.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_set_depth(dip_renderer *renderer, float z, double y);

/** Moves the canvas's axes. What is drawn goes through the latest transform first.
 * @fails ARGUMENT, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_translate(dip_renderer *renderer, double x, double y);

/** Scales the canvas's axes.
 * @fails ARGUMENT, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_scale(dip_renderer *renderer, double x, double y);

/** Turns the canvas's axes.
 * @fails ARGUMENT, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_rotate(dip_renderer *renderer, double degrees);

/** Puts the canvas's axes through any transform.
 * @fails ARGUMENT, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_transform(dip_renderer *renderer, const dip_transform *transform);

/** Keeps all of the state, for the matching dip_canvas_restore() to bring back.
 * @fails ARGUMENT, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_save(dip_renderer *renderer);

/** Brings back the state of the latest dip_canvas_save().
 * @fails ARGUMENT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_restore(dip_renderer *renderer);

/** @} */

DIP_END_DECLS
#endif
