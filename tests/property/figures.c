/* Makes random shapes, and describes their outlines to the oracle. */
#include "property/figures.h"

#include "support/rig.h"

#include <math.h>

#define RADIANS (PI / 180)

static dip_point random_point(Random *random)
{
    double x = random_real(random, -SIDE / 2.0, SIDE / 2.0);
    return (dip_point){x, random_real(random, -SIDE / 2.0, SIDE / 2.0)};
}

static dip_box random_box(Random *random)
{
    dip_point corner = random_point(random);
    double width = random_real(random, 2, SIDE * 0.8);
    double height = one_in(random, 2) ? width : random_real(random, 2, SIDE * 0.8);
    return (dip_box){corner.x / 4 - width / 2, corner.y / 4 - height / 2, width, height};
}

static void add_piece(Figure *figure, Piece piece)
{
    figure->pieces[figure->count++] = piece;
}

static dip_point figure_end(const Figure *figure)
{
    return oracle_point(&figure->pieces[figure->count - 1], 1);
}

static void add_line(Figure *figure, dip_point from, dip_point to)
{
    if (hypot(to.x - from.x, to.y - from.y) > 1e-9)
        add_piece(figure, (Piece){.degree = 1, .points = {from, to}});
}

static Piece arc_of(dip_box box, double start_degrees, double sweep_degrees)
{
    return (Piece){
        .points = {{box.x + box.width / 2, box.y + box.height / 2},
                   {box.width / 2, box.height / 2},
                   {start_degrees * RADIANS, fmin(fmax(sweep_degrees, -360), 360) * RADIANS}}};
}

static void close_contour(Figure *figure, int first)
{
    add_line(figure, figure_end(figure), oracle_point(&figure->pieces[first], 0));
    figure->pieces[figure->count - 1].closes_contour = true;
}

static void add_rectangle(Figure *figure, const dip_shape *shape, dip_box box, double inset)
{
    double radii[4];
    for (int i = 0; i < 4; i++) {
        double radius = fmin(shape->radii ? shape->radii[i] : shape->radius,
                             fmin(shape->box.width, shape->box.height) / 2);
        radii[i] = fmax(radius - inset, 0);
    }
    dip_point at = {box.x + radii[0], box.y};
    for (int turn = 1; turn <= 4; turn++) {
        double size = 2 * radii[turn % 4];
        dip_box circle = {turn <= 2 ? box.x + box.width - size : box.x,
                          turn == 2 || turn == 3 ? box.y + box.height - size : box.y, size, size};
        Piece corner = arc_of(circle, 90.0 * turn - 180, 90);
        add_line(figure, at, oracle_point(&corner, 0));
        if (size > 0)
            add_piece(figure, corner);
        at = oracle_point(&corner, 1);
    }
}

void figure_of_shape(Figure *figure, const dip_shape *shape, double inset)
{
    dip_box box = {shape->box.x + inset, shape->box.y + inset, shape->box.width - 2 * inset,
                   shape->box.height - 2 * inset};
    bool is_whole = shape->kind == DIP_SHAPE_ELLIPSE || fabsf(shape->sweep_degrees) >= 360;
    bool is_closed = shape->kind != DIP_SHAPE_ARC || is_whole;
    figure->count = 0;
    if (shape->points) {
        for (size_t i = 1; i < shape->point_count; i++)
            add_line(figure, shape->points[i - 1], shape->points[i]);
        is_closed = shape->closed || shape->kind == DIP_SHAPE_POLYGON;
    } else if (box.width <= 0 || box.height <= 0) {
        return;
    } else if (shape->kind == DIP_SHAPE_RECT) {
        add_rectangle(figure, shape, box, inset);
    } else {
        Piece arc = arc_of(box, shape->start_degrees,
                           shape->kind == DIP_SHAPE_ELLIPSE ? 360 : shape->sweep_degrees);
        if (shape->kind == DIP_SHAPE_PIE && !is_whole)
            add_line(figure, arc.points[0], oracle_point(&arc, 0));
        add_piece(figure, arc);
    }
    if (is_closed)
        close_contour(figure, 0);
}

/* Adds one segment to both the path and the figure. */
static void add_segment(Specimen *specimen, dip_renderer *renderer, Random *random, dip_point from,
                        int degree)
{
    dip_path path = specimen->shape.path;
    Piece piece = {.degree = degree, .points = {from}};
    dip_point *p = piece.points;
    for (int i = 1; i <= degree; i++)
        p[i] = random_point(random);
    if (degree == 0) {
        dip_box box = random_box(random);
        double start = random_real(random, -400, 400);
        double sweep = random_real(random, -400, 400);
        ASSERT_OK(renderer, dip_path_arc(renderer, path, box, start, sweep));
        piece = arc_of(box, start, sweep);
        add_line(&specimen->figure, from, oracle_point(&piece, 0));
    } else if (degree == 1) {
        ASSERT_OK(renderer, dip_path_line_to(renderer, path, p[1]));
    } else if (degree == 2) {
        ASSERT_OK(renderer, dip_path_quad_to(renderer, path, p[1], p[2]));
    } else {
        ASSERT_OK(renderer, dip_path_cubic_to(renderer, path, p[1], p[2], p[3]));
    }
    add_piece(&specimen->figure, piece);
}

static void make_path(Specimen *specimen, dip_renderer *renderer, Random *random, bool has_curves)
{
    Figure *figure = &specimen->figure;
    dip_path path = {must_exist(renderer, dip_path_create(renderer, NULL).id)};
    specimen->shape.path = path;
    figure->count = 0;
    for (int contours = random_int(random, 1, 2); contours > 0; contours--) {
        int first = figure->count;
        dip_point at = random_point(random);
        ASSERT_OK(renderer, dip_path_move_to(renderer, path, at));
        for (int segments = random_int(random, 2, 3); segments > 0; segments--) {
            add_segment(specimen, renderer, random, at, has_curves ? random_int(random, 0, 3) : 1);
            at = figure_end(figure);
        }
        figure->pieces[first].starts_contour = true;
        if (one_in(random, 2)) {
            ASSERT_OK(renderer, dip_path_close(renderer, path));
            close_contour(figure, first);
        }
    }
}

void specimen_make(Specimen *specimen, dip_renderer *renderer, Random *random, dip_shape_kind kind,
                   bool has_curves)
{
    dip_shape *shape = &specimen->shape;
    *shape = (dip_shape){.kind = kind, .fill_rule = (dip_fill_rule)random_int(random, 0, 1)};
    shape->width = (float)random_real(random, 0.3, 7);
    shape->cap = (dip_line_cap)random_int(random, DIP_CAP_BUTT, DIP_CAP_SQUARE);
    shape->join = (dip_line_join)random_int(random, DIP_JOIN_MITER, DIP_JOIN_BEVEL);
    if (kind == DIP_SHAPE_PATH) {
        make_path(specimen, renderer, random, has_curves);
        return;
    }
    if (kind == DIP_SHAPE_LINE || kind == DIP_SHAPE_POLYGON) {
        shape->points = specimen->points;
        shape->point_count = (size_t)random_int(random, 3, 6);
        shape->closed = one_in(random, 3);
        for (size_t i = 0; i < shape->point_count; i++)
            specimen->points[i] = random_point(random);
    }
    shape->box = random_box(random);
    for (int i = 0; i < 4; i++)
        specimen->radii[i] = one_in(random, 4) ? 0 : (float)random_real(random, 0, 14);
    shape->radius = specimen->radii[0];
    shape->radii = one_in(random, 2) ? specimen->radii : NULL;
    if (kind >= DIP_SHAPE_ARC) {
        shape->start_degrees = (float)random_real(random, -400, 400);
        shape->sweep_degrees = (float)random_real(random, -400, 400);
    }
    figure_of_shape(&specimen->figure, shape, 0);
}

dip_transform random_placement(Random *random, dip_point centre, double zoom)
{
    int freedom = random_int(random, 0, 2);
    double angle = freedom > 0 ? random_real(random, 0, 2 * PI) : 0;
    double across = zoom * random_real(random, 0.7, 1.3);
    double down = freedom == 2 ? zoom * random_real(random, 0.5, 1.5) : across;
    double shear = freedom == 2 ? random_real(random, -0.7, 0.7) : 0;
    down *= one_in(random, 3) ? -1 : 1;
    dip_transform transform = {.xx = across * cos(angle),
                               .xy = down * (shear * cos(angle) - sin(angle)),
                               .yx = across * sin(angle),
                               .yy = down * (shear * sin(angle) + cos(angle))};
    centre = oracle_apply(&transform, centre);
    transform.dx = SIDE / 2.0 + random_real(random, -3, 3) - centre.x;
    transform.dy = SIDE / 2.0 + random_real(random, -3, 3) - centre.y;
    return transform;
}
