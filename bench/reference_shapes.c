/* The reference picture of shapes. Each row of pixels is cut into thin slices. Along the middle of
 * a slice a shape is a set of exact spans, so a part that is covered twice counts once. */
#include "reference_parts.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

enum {
    BOX_SLICES = 32,
    OUTLINE_SLICES = 16,
    EDGES_A_POINT = 7 /* A line has a rectangle for each segment and a triangle for each join. */
};

typedef struct Edge {
    dip_point top, bottom;
    int32_t winding;
} Edge;

typedef struct Crossing {
    double x;
    int32_t winding;
} Crossing;

typedef struct Slicer {
    Picture *screen;
    const Shape *shape;
    bool has_gradient;
    /* How much more each pixel of the row is covered than the one to its left. Only those from
     * `left` up to `right` are not zero. */
    double *steps;
    int32_t left, right;
    size_t edge_count;
    Edge *edges;
    Edge *row_edges; /* The edges that touch the row. */
    Crossing *crossings;
} Slicer;

/* Adds `height` to the coverage of all that lies to the right of x. */
static void add_step(Slicer *slicer, double x, double height)
{
    x = fmin(fmax(x, 0), slicer->screen->size.width);
    int32_t pixel = (int32_t)x;
    slicer->steps[pixel] += height * (pixel + 1 - x);
    slicer->steps[pixel + 1] += height * (x - pixel);
    slicer->left = pixel < slicer->left ? pixel : slicer->left;
    slicer->right = pixel + 2 > slicer->right ? pixel + 2 : slicer->right;
}

static uint32_t color_at(const Slicer *slicer, int32_t x, int32_t y)
{
    const Shape *shape = slicer->shape;
    if (!slicer->has_gradient)
        return reference_color(shape->color, shape->color, 0);
    double along = (x + 0.5 - shape->box.x + y + 0.5 - shape->box.y) / (2 * shape->box.width);
    return reference_color(shape->color, shape_far_color(shape), fmin(fmax(along, 0), 1));
}

static void finish_row(Slicer *slicer, int32_t y)
{
    double coverage = 0;
    for (int32_t x = slicer->left; x < slicer->right; x++) {
        coverage += slicer->steps[x];
        slicer->steps[x] = 0;
        reference_cover(slicer->screen, x, y, color_at(slicer, x, y), coverage);
    }
    slicer->left = INT32_MAX;
    slicer->right = 0;
}

static void draw_box(Slicer *slicer)
{
    dip_box box = slicer->shape->box;
    double radius = slicer->shape->radius;
    for (int32_t y = (int32_t)floor(box.y); y < box.y + box.height; y++) {
        double top = fmax(y, box.y);
        double height = (fmin(y + 1, box.y + box.height) - top) / BOX_SLICES;
        for (int slice = 0; slice < BOX_SLICES; slice++) {
            double down = top + height * (slice + 0.5) - box.y;
            double rise = fmax(radius - fmin(down, box.height - down), 0);
            double inset = radius - sqrt(fmax(radius * radius - rise * rise, 0));
            add_step(slicer, box.x + inset, height);
            add_step(slicer, box.x + box.width - inset, -height);
        }
        finish_row(slicer, y);
    }
}

/* A `direction` of -1 takes the corners in reverse. */
static void add_contour(Slicer *slicer, const dip_point *corners, size_t count, int32_t direction)
{
    for (size_t i = 0; i < count; i++) {
        dip_point from = corners[i];
        dip_point to = corners[(i + 1) % count];
        slicer->edges[slicer->edge_count++] =
            from.y < to.y ? (Edge){from, to, direction} : (Edge){to, from, -direction};
    }
}

static dip_point moved(dip_point point, dip_point step, double times)
{
    return (dip_point){point.x + step.x * times, point.y + step.y * times};
}

/* Adds a line with butt ends and bevel joins, as contours that all wind the same way. */
static void add_stroke(Slicer *slicer, const dip_point *points, size_t count, double width)
{
    dip_point before = {0};
    for (size_t i = 0; i + 1 < count; i++) {
        dip_point from = points[i];
        dip_point to = points[i + 1];
        double scale = width / 2 / hypot(to.x - from.x, to.y - from.y);
        dip_point normal = {(to.y - from.y) * scale, (from.x - to.x) * scale};
        dip_point segment[] = {moved(from, normal, 1), moved(to, normal, 1), moved(to, normal, -1),
                               moved(from, normal, -1)};
        add_contour(slicer, segment, COUNT_OF(segment), 1);
        if (i > 0) {
            int32_t outside = before.x * normal.y > before.y * normal.x ? 1 : -1;
            dip_point bevel[] = {from, moved(from, before, outside), moved(from, normal, outside)};
            add_contour(slicer, bevel, COUNT_OF(bevel), outside);
        }
        before = normal;
    }
}

static int compare_crossings(const void *first, const void *second)
{
    double a = ((const Crossing *)first)->x;
    double b = ((const Crossing *)second)->x;
    return (a > b) - (a < b);
}

/* Adds the spans along `y` where the winding number is not zero. */
static void add_slice(Slicer *slicer, size_t row_edge_count, double y)
{
    size_t count = 0;
    for (const Edge *edge = slicer->row_edges; edge < slicer->row_edges + row_edge_count; edge++) {
        if (y < edge->top.y || y >= edge->bottom.y)
            continue;
        double down = (y - edge->top.y) / (edge->bottom.y - edge->top.y);
        slicer->crossings[count++] =
            (Crossing){edge->top.x + (edge->bottom.x - edge->top.x) * down, edge->winding};
    }
    qsort(slicer->crossings, count, sizeof(Crossing), compare_crossings);
    int32_t winding = 0;
    for (size_t i = 0; i < count; i++) {
        bool was_outside = winding == 0;
        winding += slicer->crossings[i].winding;
        if (was_outside || winding == 0)
            add_step(slicer, slicer->crossings[i].x, (was_outside ? 1.0 : -1.0) / OUTLINE_SLICES);
    }
}

static void draw_outline(Slicer *slicer, const Workload *workload)
{
    slicer->edge_count = 0;
    if (workload->shape == SHAPE_LINE)
        add_stroke(slicer, slicer->shape->points, workload->shape_points, workload->shape_size);
    else
        add_contour(slicer, slicer->shape->points, workload->shape_points, 1);
    for (int32_t y = 0; y < slicer->screen->size.height; y++) {
        size_t count = 0;
        for (const Edge *edge = slicer->edges; edge < slicer->edges + slicer->edge_count; edge++) {
            if (edge->top.y < y + 1 && edge->bottom.y > y)
                slicer->row_edges[count++] = *edge;
        }
        for (int slice = 0; count > 0 && slice < OUTLINE_SLICES; slice++)
            add_slice(slicer, count, y + (slice + 0.5) / OUTLINE_SLICES);
        finish_row(slicer, y);
    }
}

void reference_draw_shapes(const Scene *scene, Picture *screen)
{
    const Workload *workload = scene->workload;
    size_t most_edges = EDGES_A_POINT * workload->shape_points;
    Slicer slicer = {.screen = screen,
                     .has_gradient = workload->shape == SHAPE_GRADIENT_CIRCLE,
                     .steps = allocate((size_t)screen->size.width + 2, sizeof(double)),
                     .left = INT32_MAX,
                     .edges = allocate(most_edges, sizeof(Edge)),
                     .row_edges = allocate(most_edges, sizeof(Edge)),
                     .crossings = allocate(most_edges, sizeof(Crossing))};
    for (size_t i = 0; i < scene->shapes.count; i++) {
        slicer.shape = &scene->shapes.items[i];
        if (workload->shape_points > 0)
            draw_outline(&slicer, workload);
        else
            draw_box(&slicer);
    }
    free(slicer.steps);
    free(slicer.edges);
    free(slicer.row_edges);
    free(slicer.crossings);
}
