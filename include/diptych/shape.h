/** @file
 * Shapes: antialiased rectangles, ellipses, lines and polygons, as nodes or on the canvas.
 *
 * A shape is worked out afresh for each scale and angle, so it is sharp under any camera. Its
 * material gives it a blend mode and the built-in constants. A custom shader is not run on it, and
 * replace blending acts as normal.
 */
#ifndef DIPTYCH_SHAPE_H
#define DIPTYCH_SHAPE_H

#include "node.h"

#define DIP_MAX_POINTS 65536 /**< In one line or polygon. */
#define DIP_MAX_STOPS 256    /**< In one gradient. */

DIP_BEGIN_DECLS

typedef enum dip_gradient_kind {
    DIP_GRADIENT_LINEAR = 0,
    DIP_GRADIENT_RADIAL = 1 /**< `from` is the centre, and `to` any point of the rim. */
} dip_gradient_kind;

typedef struct dip_gradient_stop {
    float at; /**< From 0 to 1, and not below the one before. */
    dip_color color;
} dip_gradient_stop;

/** Beyond its first and last stops it keeps their colours. Colours are mixed premultiplied, so a
 * fade to any transparent colour has no fringe. */
typedef struct dip_gradient {
    dip_gradient_kind kind;
    /** In the shape's coordinates. If they are the same, the last stop's colour fills it. */
    dip_point from, to;
    const dip_gradient_stop *stops;
    size_t stop_count; /**< At least one. */
    DIP_RESERVED(4);
} dip_gradient;

typedef enum dip_shape_kind {
    DIP_SHAPE_RECT = 0,    /**< `box`, with corners rounded by `radius`. */
    DIP_SHAPE_ELLIPSE = 1, /**< The one that fits `box`: a circle, if that is square. */
    DIP_SHAPE_LINE = 2,    /**< Through `points`, `width` wide. Fewer than two draw nothing. */
    /** Within `points`, so it draws nothing if they are all in line. It may be concave. Where it
     * crosses itself, all that it winds round is filled. */
    DIP_SHAPE_POLYGON = 3
} dip_shape_kind;

typedef enum dip_line_cap {
    DIP_CAP_BUTT = 0,
    DIP_CAP_ROUND = 1,
    DIP_CAP_SQUARE = 2
} dip_line_cap;

typedef enum dip_line_join {
    DIP_JOIN_MITER = 0, /**< Bevelled where the tip would lie over two widths from the point. */
    DIP_JOIN_ROUND = 1,
    DIP_JOIN_BEVEL = 2
} dip_line_join;

typedef struct dip_shape {
    dip_shape_kind kind;
    dip_box box;  /**< A negative side reaches the other way, and a side of zero draws nothing. */
    float radius; /**< It is cut down to half of the shorter side. */
    const dip_point *points;
    size_t point_count;

    float width; /**< Of a line. Default 1. */
    bool closed; /**< The line goes back to its first point. */
    dip_line_cap cap;
    dip_line_join join; /**< Of a line, or of a polygon's border. */

    dip_color color;              /**< The fill. Zero leaves only the border. */
    const dip_gradient *gradient; /**< Fills it instead of `color`. */
    /** The border lies inside the shape, in place of the fill. A line's butt ends have none. */
    float border_width;
    dip_color border_color;
    DIP_RESERVED(8);
} dip_shape;

/** Creates a shape. `node` may be NULL.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Yours until dip_node_destroy().
 * @thread The renderer's. */
DIP_API dip_node dip_shape_create(dip_renderer *renderer, const dip_node_desc *node,
                                  const dip_shape *shape);

/** Replaces a node's shape.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_shape_set(dip_renderer *renderer, dip_node node, const dip_shape *shape);

/** Draws a shape on the canvas.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_shape(dip_renderer *renderer, const dip_shape *shape);

DIP_END_DECLS
#endif
