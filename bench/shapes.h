/* The shapes of the vector workloads. Each frame has new ones, so no cache of pixels helps. */
#ifndef DIP_BENCH_SHAPES_H
#define DIP_BENCH_SHAPES_H

#include "workloads.h"

typedef struct Shape {
    dip_box box;       /* A polygon and a line have no box. */
    float radius;      /* The radius of the box's corners, which for a circle is half of a side. */
    uint32_t color;    /* 0xAARRGGBB, with straight alpha. */
    dip_point *points; /* There are Workload::shape_points of them. */
} Shape;

typedef struct Shapes {
    size_t count;
    Shape *items; /* From back to front. */
    dip_point *points;
} Shapes;

Shapes shapes_create(const Workload *workload);
void shapes_destroy(Shapes *shapes);
void shapes_seek(Shapes *shapes, const Workload *workload, int32_t frame_number);

/* A gradient runs from the shape's colour, at the top left of its box, to this colour at the bottom
 * right. */
static inline uint32_t shape_far_color(const Shape *shape)
{
    return shape->color | 0xffffff;
}

#endif
