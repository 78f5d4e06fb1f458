/** @file
 * Paths: contours of lines, curves and arcs, for shapes of the kind DIP_SHAPE_PATH.
 *
 * A path is only geometry. A shape takes a copy of it, so the path may be changed, used again or
 * destroyed as soon as the shape has been set or drawn. Its functions may be called from any
 * callback.
 *
 * A segment starts at the end of the last one. After dip_path_close() it starts a new contour where
 * the closed one began, and in an empty path it starts at its own first point. A call that fails
 * leaves the path as it was.
 */
#ifndef DIPTYCH_PATH_H
#define DIPTYCH_PATH_H

#include "base.h"

#define DIP_MAX_PATHS 1048576       /**< In one renderer. */
#define DIP_MAX_PATH_POINTS 4194304 /**< In one path. A curve takes three, and an arc up to 13. */

DIP_BEGIN_DECLS

typedef struct dip_path {
    uint64_t id;
} dip_path;

/** Creates a path from SVG path data, such as "M0 0h40v40z", or with NULL an empty one.
 * @fails As dip_path_add_svg(). @ownership Yours until dip_path_destroy(). @thread The renderer's.
 */
DIP_API dip_path dip_path_create(dip_renderer *renderer, const char *svg);

/** Destroys a path. Shapes that were made from it stay as they are.
 * @fails ARGUMENT, STALE_ID. @ownership Ends yours. @thread The renderer's. */
DIP_API dip_result dip_path_destroy(dip_renderer *renderer, dip_path path);

/** Empties a path, but keeps its memory, so that building it again in each frame allocates nothing.
 * @fails ARGUMENT, STALE_ID. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_path_clear(dip_renderer *renderer, dip_path path);

/** Adds the contours of SVG path data: the `d` attribute of a `<path>`, with all of its commands.
 * An error gives the byte at which the data goes wrong.
 * @fails ARGUMENT, STALE_ID, FORMAT, MEMORY, LIMIT. @ownership Unchanged. @thread The renderer's.
 */
DIP_API dip_result dip_path_add_svg(dip_renderer *renderer, dip_path path, const char *svg);

/** Starts a new contour.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_path_move_to(dip_renderer *renderer, dip_path path, dip_point to);

/** Adds a straight line.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_path_line_to(dip_renderer *renderer, dip_path path, dip_point to);

/** Adds a quadratic Bezier curve.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_path_quad_to(dip_renderer *renderer, dip_path path, dip_point control,
                                    dip_point to);

/** Adds a cubic Bezier curve.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_path_cubic_to(dip_renderer *renderer, dip_path path, dip_point first_control,
                                     dip_point second_control, dip_point to);

/** Adds an arc of the ellipse that fits `box`. If a contour is open, a line leads to the arc's
 * start; otherwise the arc starts a contour. Angles go clockwise from the x axis, and the sweep is
 * cut down to a whole turn either way.
 * @fails ARGUMENT, STALE_ID, MEMORY, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_path_arc(dip_renderer *renderer, dip_path path, dip_box box,
                                double start_degrees, double sweep_degrees);

/** Ends the contour with a line to its start, where a stroke then has a join and no caps. A fill
 * closes every contour by itself.
 * @fails ARGUMENT, STALE_ID, MEMORY. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_path_close(dip_renderer *renderer, dip_path path);

DIP_END_DECLS
#endif
