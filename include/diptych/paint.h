/** @file
 * Paints: what fills a shape, or its stroke, when a plain colour is not enough.
 *
 * A paint lies in the coordinates of its shape, and moves, turns and stretches with it.
 */
#ifndef DIPTYCH_PAINT_H
#define DIPTYCH_PAINT_H

#include "canvas.h"

#define DIP_MAX_STOPS 256 /**< In one gradient. */

DIP_BEGIN_DECLS

/** What lies beyond the ends of a gradient, or the edges of an image. */
typedef enum dip_extend {
    DIP_EXTEND_PAD = 0, /**< The colour of the end or the edge goes on. */
    DIP_EXTEND_REPEAT = 1,
    DIP_EXTEND_REFLECT = 2 /**< It repeats, and every other copy is mirrored. */
} dip_extend;

typedef enum dip_gradient_kind {
    DIP_GRADIENT_LINEAR = 0,
    DIP_GRADIENT_RADIAL = 1, /**< `from` is the centre, and `to` any point of the rim. */
    /** It goes round `from`, clockwise, starting in the direction of `to`. */
    DIP_GRADIENT_CONIC = 2
} dip_gradient_kind;

typedef struct dip_gradient_stop {
    float at; /**< From 0 to 1, and not below the stop before. */
    dip_color color;
} dip_gradient_stop;

/** Before its first stop and after its last, a gradient keeps their colours. Colours are mixed
 * premultiplied, so a fade to any transparent colour has no fringe. */
typedef struct dip_gradient {
    dip_gradient_kind kind;
    /** Where 0 and 1 are. If the two are the same, the last stop's colour fills the shape. */
    dip_point from, to;
    const dip_gradient_stop *stops;
    size_t stop_count; /**< At least one. */
    dip_extend extend;
    /** Of a conic gradient: the angle from 0 to 1. A negative one goes anticlockwise. Default 360.
     */
    float sweep_degrees;
    /** Of a radial gradient: where 0 is. It is held within 99% of the radius. Default: the centre.
     */
    const dip_point *focus;
    /** Takes the gradient's points to the shape's, as to make an ellipse. Default: none. */
    const dip_transform *transform;
    DIP_RESERVED(1);
} dip_gradient;

/** An image as a paint. The shape's material says how it is sampled. */
typedef struct dip_pattern {
    dip_texture texture;         /**< This or `atlas_frame` is required. */
    dip_rect frame;              /**< In texels, inside the texture. Default: all of it. */
    dip_atlas_frame atlas_frame; /**< It must not be trimmed. */
    dip_box box; /**< Where one copy of the image lies. Default: over the shape's box or points. */
    dip_extend extend;
    const dip_transform *transform; /**< Takes the box to the shape's coordinates. Default: none. */
    DIP_RESERVED(4);
} dip_pattern;

DIP_END_DECLS
#endif
