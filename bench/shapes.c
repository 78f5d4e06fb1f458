/* Scatters a frame's shapes over the screen. */
#include "shapes.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

enum {
    CORNER_RADIUS = 8,
    SHAPE_ALPHA = 200,
    /* A line is a sine wave with noise on it. These are in pixels. */
    WAVE_AMPLITUDE = 90,
    NOISE_HEIGHT = 12,
    POINTS_SCROLLED = 7 /* How many points the wave moves along in a frame. */
};

Shapes shapes_create(const Workload *workload)
{
    size_t count = workload->shape_count;
    Shapes shapes = {.count = count,
                     .items = allocate(count, sizeof(Shape)),
                     .points = allocate(count * workload->shape_points, sizeof(dip_point))};
    for (size_t i = 0; i < count; i++)
        shapes.items[i].points = shapes.points + i * workload->shape_points;
    return shapes;
}

void shapes_destroy(Shapes *shapes)
{
    free(shapes->items);
    free(shapes->points);
}

/* Returns the top left corner of a square of `shape_size` that is wholly on the screen. */
static dip_point choose_corner(const Workload *workload, unsigned short seed[3])
{
    double x = erand48(seed) * (workload->screen.width - workload->shape_size);
    double y = erand48(seed) * (workload->screen.height - workload->shape_size);
    return (dip_point){x, y};
}

static void place_box(Shape *shape, const Workload *workload, unsigned short seed[3])
{
    dip_point corner = choose_corner(workload, seed);
    double width = workload->shape_size * (1 + erand48(seed)) / 2;
    bool is_round = workload->shape != SHAPE_ROUNDED_RECT;
    dip_box box = {corner.x, corner.y, width, is_round ? width : width / 2};
    if (!workload->between_pixels)
        box = (dip_box){floor(box.x), floor(box.y), floor(box.width), floor(box.height)};
    shape->box = box;
    shape->radius = is_round ? (float)(box.width / 2) : CORNER_RADIUS;
}

static void place_polygon(Shape *shape, const Workload *workload, unsigned short seed[3])
{
    dip_point corner = choose_corner(workload, seed);
    for (size_t i = 0; i < workload->shape_points; i++) {
        shape->points[i].x = corner.x + erand48(seed) * workload->shape_size;
        shape->points[i].y = corner.y + erand48(seed) * workload->shape_size;
    }
}

/* Each line crosses the screen in a band of its own. */
static void place_line(Shape *shape, const Workload *workload, size_t band, int32_t frame_number,
                       unsigned short seed[3])
{
    double middle = ((double)band + 0.5) * workload->screen.height / (double)workload->shape_count;
    for (size_t i = 0; i < workload->shape_points; i++) {
        double wave = sin(((double)i + frame_number * POINTS_SCROLLED) / 100);
        shape->points[i].x = (double)i * workload->screen.width / (double)workload->shape_points;
        shape->points[i].y = middle + WAVE_AMPLITUDE * wave + NOISE_HEIGHT * erand48(seed);
    }
}

void shapes_seek(Shapes *shapes, const Workload *workload, int32_t frame_number)
{
    unsigned short seed[3] = {0x330e, (unsigned short)frame_number, 0x5a5a};
    uint32_t alpha = workload->opaque_shapes ? 255 : SHAPE_ALPHA;
    for (size_t i = 0; i < shapes->count; i++) {
        Shape *shape = &shapes->items[i];
        shape->color = alpha << 24 | (uint32_t)nrand48(seed) >> 7;
        if (workload->shape == SHAPE_POLYGON)
            place_polygon(shape, workload, seed);
        else if (workload->shape == SHAPE_LINE)
            place_line(shape, workload, i, frame_number, seed);
        else
            place_box(shape, workload, seed);
    }
}
