/* The tracer turns a path, filled or stroked, into the edges of a mask.
 *
 *     path -> flatten.c -> polylines -> dash.c -> stroke.c -> outline.c -> edges
 *
 * A fill goes straight from the polylines to the outline. Everything up to the outline is in the
 * path's own units, so a stroke is stretched with its path, but is made finely enough for the size
 * at which it is shown. */
#ifndef DIP_CORE_VECTOR_TRACER_H
#define DIP_CORE_VECTOR_TRACER_H

#include "core/base/compiler.h"
#include "core/base/radix.h"
#include "core/vector/boundary.h"
#include "core/vector/mask.h"
#include "core/vector/path.h"

#include <diptych/shape.h>

#define FLATNESS (1.0 / 64) /* How far a polyline may lie from its curve, in pixels. */
#define SHORTEST_LEG                                                                               \
    1e-7 /* In pixels. A far shorter one has a direction that is only rounding.                    \
          */
#define DEFAULT_MITER_LIMIT 4.0F

enum {
    /* Each time that the curves of one outline have taken this many more points, after twice as
     * many at first, their steps double in length. That bounds the memory that a path can take. */
    FINE_POINTS = 1 << 20
};

/* It is hashed as it lies, so it has no padding. */
typedef struct StrokeStyle {
    double width;
    float miter_limit; /* How far a miter's tip may lie from its point, in half widths. */
    float dash_offset;
    uint32_t dash_count; /* Zero for a solid stroke. */
    uint8_t cap, join;
    bool keeps_overlaps; /* Speed matters more than a stroke that crosses itself within a pixel. */
    uint8_t unused;
} StrokeStyle;

/* How a segment of a polyline differs from the span of the path that it stands for. */
typedef struct CurveSpan {
    double shortfall; /* How much longer the path is. */
    /* The path's velocities at the ends, if the span took unit time. Zero for a straight one. */
    dip_point start_velocity, end_velocity;
} CurveSpan;

/* One contour, flattened. */
typedef struct Polyline {
    const dip_point *points;
    const bool *is_smooth;  /* Whether each point lies within a curve. NULL if none does. */
    const CurveSpan *spans; /* That which leads to each point. It may be NULL. */
    size_t count;
    bool is_closed;
    /* The directions of the ends, of any length. Zero means that of the end's own segment. */
    dip_point start_tangent, end_tangent;
} Polyline;

typedef struct PolylineStore {
    ARRAY(dip_point) points;
    ARRAY(bool) is_smooth;
} PolylineStore;

/* A segment of a polyline that is being stroked. */
typedef struct Leg {
    dip_point start, direction;
    double length;
    bool starts_smoothly;
} Leg;

/* The memory that tracing works in, which is kept from one path to the next. */
typedef struct TraceScratch {
    PolylineStore flattened, dash;
    ARRAY(CurveSpan) spans;
    ARRAY(double) distances;
    ARRAY(Leg) legs;
    SortScratch sorting;
    PathBuilder path; /* For a caller that has to build its path first. */
    BoundaryScratch sides;
    Boundary boundary; /* For a caller that keeps none of its own. */
} TraceScratch;

typedef struct Tracer {
    dip_renderer *renderer;
    TraceScratch *scratch;
    MaskData *data;
    bool failed; /* Memory or a limit ran out, which has been reported. Nothing more is added. */

    /* A point p of the path is at matrix * p + offset, in fixed point from the window's top left.
     */
    Matrix matrix;
    dip_point offset;
    double scale; /* The most pixels to a unit of the path. */
    Rect window;  /* The pixels whose coverage must be right. */
    bool may_leave_window;
    bool removes_overlaps; /* Non-zero outlines are known to cover some points twice. */

    /* The outline in hand. */
    size_t first_node, contour_start;
    dip_point first, last; /* The ends of its open contour, before they are held in the window. */
    size_t join_count, tight_join_count;
    size_t curve_point_count; /* How many points its curves, round joins and round caps took. */
} Tracer;

/* The path's point p is at `matrix` * p + `offset`, in pixels from the top left of the window.
 * Unless the path `may_leave_window`, the window holds all of it. */
Tracer dip_tracer_start(dip_renderer *renderer, TraceScratch *scratch, MaskData *data,
                        Matrix matrix, dip_point offset, Rect window, bool may_leave_window);

Coverage dip_trace_box(Tracer *tracer, Box box);
Coverage dip_trace_fill(Tracer *tracer, const Path *path, dip_fill_rule rule);
/* `dashes` has the style's count of lengths. */
Coverage dip_trace_stroke(Tracer *tracer, const Path *path, const StrokeStyle *style,
                          const float *dashes);

/* Returns at least how many dashes a pattern makes along a path, beyond one for each contour. */
double dip_dash_count_bound(const Path *path, const StrokeStyle *style, const float *dashes);

/* Returns how many bytes the scratch memory takes. */
size_t dip_trace_scratch_bytes(const TraceScratch *scratch);
void dip_trace_scratch_free(const dip_renderer *renderer, TraceScratch *scratch);

/* Returns how far a stroke can lie from its path. */
static inline double stroke_reach(const StrokeStyle *style, bool has_corners)
{
    double half_widths = style->cap == DIP_CAP_SQUARE ? 1.5 : 1;
    if (style->join == DIP_JOIN_MITER && has_corners)
        half_widths = max_real(half_widths, style->miter_limit);
    return half_widths * style->width / 2;
}

/* ---- The stages. Only a caller with a plain polygon of its own needs the last of them. ---- */

typedef void (*PolylineVisitor)(void *context, const Polyline *polyline);

/* Visits each contour. Curves that lie outside `wanted` may be replaced by their chords. `style` is
 * that of the stroke that the contours are for, or NULL for a fill. */
void dip_flatten(Tracer *tracer, const Path *path, const StrokeStyle *style, Box wanted,
                 PolylineVisitor visit, void *context);

/* Visits each dash of the path that touches `wanted`. */
void dip_dash(Tracer *tracer, const Path *path, const StrokeStyle *style, const float *dashes,
              Box wanted, PolylineVisitor visit, void *context);

/* Adds to the outline the points strictly between two unit spokes of a circle, going clockwise by
 * at most half a turn. However large the circle, only what lies near the window takes many. */
void dip_flatten_arc(Tracer *tracer, dip_point centre, double radius, dip_point from, dip_point to);

/* Returns a box, in the path's units, that holds all that lies within `reach` of the window. */
Box dip_tracer_wanted(const Tracer *tracer, double reach);

void dip_outline_begin(Tracer *tracer);
/* Adds an arc about the origin, with both of its ends, as chords that stay within `flatness` pixels
 * of it. */
void dip_outline_add_arc(Tracer *tracer, double radius, double from_degrees, double sweep_degrees,
                         double flatness);
void dip_outline_close_contour(Tracer *tracer);
/* Replaces the outline with one that covers the same, by the non-zero rule, and nowhere twice. */
void dip_outline_remove_overlaps(Tracer *tracer);
Coverage dip_outline_end(Tracer *tracer, dip_fill_rule rule);

/* Adds a point in fixed point that may lie outside the window, or for which there is no room yet.
 */
void dip_outline_add_slowly(Tracer *tracer, dip_point placed);

static ALWAYS_INLINE FixedPoint held_in_window(const Tracer *tracer, dip_point placed)
{
    dip_size size = rect_size(tracer->window);
    return (FixedPoint){(int32_t)(clamp_real(placed.x, 0, size.width * FIXED_ONE) + 0.5),
                        (int32_t)(clamp_real(placed.y, 0, size.height * FIXED_ONE) + 0.5)};
}

/* Starts a contour, or goes on with the open one. */
static ALWAYS_INLINE void outline_add(Tracer *tracer, dip_point point)
{
    MaskData *data = tracer->data;
    dip_point placed = point_add(matrix_apply(tracer->matrix, point), tracer->offset);
    if (tracer->may_leave_window || data->points.count == data->points.capacity)
        dip_outline_add_slowly(tracer, placed);
    else
        data->points.items[data->points.count++] = held_in_window(tracer, placed);
}

static inline bool polyline_store_add(Tracer *tracer, PolylineStore *store, dip_point point,
                                      bool is_smooth)
{
    size_t count = store->points.count + 1;
    tracer->failed = tracer->failed || !ARRAY_RESERVE(tracer->renderer, store->points, count) ||
                     !ARRAY_RESERVE(tracer->renderer, store->is_smooth, count);
    if (tracer->failed)
        return false;
    store->is_smooth.items[store->points.count] = is_smooth;
    store->points.items[store->points.count++] = point;
    return true;
}

#endif
