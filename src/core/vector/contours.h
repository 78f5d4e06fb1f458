/* Contours: closed polygons, with curves flattened finely enough for the scale that they are to be
 * drawn at. All that they wind round is inside. */
#ifndef DIP_CORE_VECTOR_CONTOURS_H
#define DIP_CORE_VECTOR_CONTOURS_H

#include "core/base/geometry.h"
#include "core/base/memory.h"

#include <diptych/shape.h>

typedef struct Contours {
    dip_renderer *renderer;
    double scale; /* The most pixels to a unit, in any direction. */
    bool failed;  /* For lack of memory, which has been reported. Nothing more is added. */
    ARRAY(dip_point) points;
    ARRAY(size_t) ends; /* Of each closed contour, in `points`. */
} Contours;

typedef struct Stroke {
    double width;
    bool closed;
    dip_line_cap cap;
    dip_line_join join;
} Stroke;

/* How far a mitre's tip may lie from its point, in half widths. */
#define MITER_LIMIT 4.0

/* Empties them, but keeps their memory. */
void dip_contours_start(Contours *contours, dip_renderer *renderer, Matrix to_pixels);
void dip_contours_free(const dip_renderer *renderer, Contours *contours);

/* A point begins a contour, or goes on with the open one. A curve must follow a point. */
void dip_contours_add(Contours *contours, dip_point point);
void dip_contours_add_curve(Contours *contours, dip_point first_control, dip_point second_control,
                            dip_point end);
void dip_contours_add_conic(Contours *contours, dip_point control, dip_point end);
void dip_contours_close(Contours *contours);

/* These add whole contours, which wind clockwise. The radii are at most half of the sides. */
void dip_contours_add_rounded(Contours *contours, Box box, dip_point radii);
void dip_contours_add_stroke(Contours *contours, const dip_point *points, size_t count,
                             Stroke stroke);
/* The strokes of all of another set. */
void dip_contours_add_strokes(Contours *contours, const Contours *of, double width,
                              dip_line_join join);

/* How many sides a quarter of a circle needs. */
int32_t dip_contours_arc_steps(const Contours *contours, double radius);

static inline dip_point point_turn(dip_point point, dip_point direction)
{
    return (dip_point){point.x * direction.x - point.y * direction.y,
                       point.x * direction.y + point.y * direction.x};
}

#endif
