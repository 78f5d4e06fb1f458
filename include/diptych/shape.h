/** @file
 * Shapes: antialiased rectangles, ellipses, arcs, lines, polygons and paths, as nodes or on the
 * canvas.
 *
 * A shape is worked out afresh for each scale and angle, so it is sharp under any camera. It is
 * drawn as its shadow, then its fill, its border and its stroke. Its material works as on a sprite,
 * and the shape's coverage of a pixel applies last.
 */
#ifndef DIPTYCH_SHAPE_H
#define DIPTYCH_SHAPE_H

#include "node.h"
#include "paint.h"
#include "path.h"

#define DIP_MAX_POINTS 65536           /**< In one line or polygon. */
#define DIP_MAX_DASH_LENGTHS 256       /**< In one dash pattern. */
#define DIP_MAX_DASHES 262144          /**< That the pattern makes along one stroke. */
#define DIP_MAX_CLIP_DEPTH 64          /**< Calls of dip_canvas_clip() that apply at once. */
#define DIP_MAX_STROKED_POINTS 1048576 /**< In a path that has a stroke or a border. */
/** How far the edges of one fill or stroke may run in a view, across plus down. It depends on the
 * camera, so it is the paint that fails. */
#define DIP_MAX_OUTLINE_PIXELS 268435456

DIP_BEGIN_DECLS

typedef enum dip_shape_kind {
    DIP_SHAPE_RECT = 0,    /**< `box`, with corners rounded by `radius` or `radii`. */
    DIP_SHAPE_ELLIPSE = 1, /**< The ellipse that fits `box`: a circle, if the box is square. */
    DIP_SHAPE_LINE = 2,    /**< Through `points`, `width` wide. Fewer than two draw nothing. */
    DIP_SHAPE_POLYGON = 3, /**< Within `points`. It may be concave, and may cross itself. */
    DIP_SHAPE_PATH = 4,    /**< Within `path`. */
    /** A line, `width` wide, along the ellipse that fits `box`, from `start_degrees`. */
    DIP_SHAPE_ARC = 5,
    DIP_SHAPE_PIE = 6 /**< The slice of that ellipse between its centre and such an arc. */
} dip_shape_kind;

/** Which points a polygon or a path holds, by how often its outline winds round them. */
typedef enum dip_fill_rule {
    DIP_FILL_NON_ZERO = 0,
    DIP_FILL_EVEN_ODD = 1
} dip_fill_rule;

typedef enum dip_line_cap {
    DIP_CAP_BUTT = 0,
    DIP_CAP_ROUND = 1,
    DIP_CAP_SQUARE = 2
} dip_line_cap;

typedef enum dip_line_join {
    DIP_JOIN_MITER = 0, /**< Bevelled past the miter limit. */
    DIP_JOIN_ROUND = 1,
    DIP_JOIN_BEVEL = 2
} dip_line_join;

/** Which side of the outline a stroke lies on. A line has no sides, so its stroke is always
 * centred. */
typedef enum dip_stroke_align {
    DIP_STROKE_CENTER = 0,
    DIP_STROKE_INSIDE = 1,
    DIP_STROKE_OUTSIDE = 2
} dip_stroke_align;

/** A line along a shape's outline, drawn over its fill. Where it crosses itself it is blended once.
 */
typedef struct dip_stroke {
    float width; /**< Zero draws nothing. */
    dip_stroke_align align;
    dip_color color;
    const dip_gradient *gradient; /**< Paints it instead of `color`. */
    const dip_pattern *pattern;   /**< Paints it instead of either. */

    dip_line_cap cap; /**< At the ends of open contours and of dashes. */
    dip_line_join join;
    /** The longest miter, in widths, as in SVG. It is from 1 to 1,000. Default 4. */
    float miter_limit;
    /** How far into the dash pattern each contour starts. Count it down to make the dashes march.
     */
    float dash_offset;
    /** The lengths of a dash, a gap, a dash and so on. An odd number of them is used twice over. A
     * dash of no length is a dot, if it has caps. Default, or if all are zero: a solid stroke. */
    const float *dashes;
    size_t dash_count;
    DIP_RESERVED(4);
} dip_stroke;

/** A blurred copy of a shape's area that lies beneath it, like CSS's box-shadow. It is left out
 * where the shape itself is, even one with no fill, and is never picked. Its lengths are in the
 * shape's units, so it turns and stretches with the shape. */
typedef struct dip_shadow {
    dip_color color;
    dip_vec2 offset;
    /** The standard deviation of the Gaussian blur, up to DIP_MAX_SIGMA: half of CSS's blur radius.
     * The shadow fades out over three sigmas. Zero gives a sharp edge. */
    float sigma;
    /** Moves the sides and the round corners outward before the blur, or inward if negative. */
    float spread;
    DIP_RESERVED(2);
} dip_shadow;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): released fields stay in place. */
typedef struct dip_shape {
    dip_shape_kind kind;
    dip_box box;  /**< A negative side reaches the other way, and a side of zero draws nothing. */
    float radius; /**< It is cut down to half of the shorter side. */
    const dip_point *points;
    size_t point_count;

    float width; /**< Of a line or an arc. Default 1. */
    bool closed; /**< The line goes back to its first point. */
    dip_line_cap cap;
    dip_line_join join; /**< Of a line, or of a border. Its miter limit is 4. */

    dip_color color;              /**< The fill. Zero leaves only the border and the stroke. */
    const dip_gradient *gradient; /**< Fills the shape instead of `color`. */
    /** The border lies inside the shape, in place of the fill. A line's butt ends have none. */
    float border_width;
    dip_color border_color;

    dip_path path;
    const dip_stroke *stroke;   /**< Of a line or an arc, it follows the middle. Default: none. */
    const dip_pattern *pattern; /**< Fills the shape instead of `color` or `gradient`. */
    /** Four radii in place of `radius`, clockwise from the top left corner. */
    const float *radii;
    /** Of an arc or a pie, clockwise from the x axis. The sweep is cut down to a whole turn either
     * way, and one of zero draws nothing. */
    float start_degrees, sweep_degrees;
    dip_fill_rule fill_rule;
    /** Only a rectangle or a circle can have one. Any other shape gets its shadow from a group's
     * DIP_EFFECT_SHADOW. Default: none. */
    const dip_shadow *shadow;
    DIP_RESERVED(1);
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

/** Clips all that the canvas draws from now on to what the shape would fill, with antialiased
 * edges. The shape is placed by the canvas's transform as it is now, and its paints, border,
 * stroke and shadow do not count. It narrows any earlier clip, until dip_canvas_restore(). NULL
 * removes all clips to shapes.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT, STATE. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_canvas_clip(dip_renderer *renderer, const dip_shape *shape);

DIP_END_DECLS
#endif
