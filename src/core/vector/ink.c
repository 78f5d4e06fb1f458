/* Marks a coarse grid along a path, and within it. */
#include "core/vector/ink.h"

#include "core/base/region.h"

#include <string.h>

enum {
    GRID_SIDE = 64, /* Over larger bounds, a square of the grid is several cells. */
    FEWEST_CELLS = 16,
    FEWEST_FILLED_CELLS = 49,
    SLIVER_SHARE = 3,         /* A sliver fills less than one part in this many of its bounds. */
    LARGEST_SLIVER = 1 << 20, /* In pixels. Where a larger one is drawn may be less exact. */
    MOST_FOLLOWED_TRIANGLES = 1024,
    MOST_CUTS = 24,
    CUT_BUDGET = 1 << 14 /* For one path. Past it, a curve marks its whole box. */
};

/* Coordinates here are in squares of the grid, from its top left. */
typedef struct InkGrid {
    Matrix matrix;
    dip_point offset;
    Rect squares;
    InkStyle style; /* Its reaches are in squares too. */
    int32_t cuts_left;
    Box pending; /* Short segments gather here, and are marked as one. */
    uint64_t marks[GRID_SIDE];
    int32_t (*windings)[GRID_SIDE + 1]; /* The change from the square to the left. */
} InkGrid;

bool dip_ink_is_worth_finding(Rect bounds, bool fills)
{
    if (rect_is_empty(bounds))
        return false;
    dip_size cells = rect_size(region_cells(bounds));
    return min_int(cells.width, cells.height) > 2 &&
           cells.width * cells.height >= (fills ? FEWEST_FILLED_CELLS : FEWEST_CELLS);
}

static void mark_box(InkGrid *grid, Box box)
{
    if (!boxes_touch(box, box_of_rect(grid->squares)))
        return;
    box = box_clamp(box, (Rect){0, 0, grid->squares.right - 1, grid->squares.bottom - 1});
    uint64_t columns = UINT64_MAX << (int)box.left & UINT64_MAX >> (63 - (int)box.right);
    for (int32_t row = (int32_t)box.top; row <= (int32_t)box.bottom; row++)
        grid->marks[row] |= columns;
}

static bool is_small(Box box)
{
    return box.right - box.left <= 0.5 && box.bottom - box.top <= 0.5;
}

static double x_at(dip_point top, dip_point bottom, double y)
{
    if (y <= top.y || y >= bottom.y)
        return y <= top.y ? top.x : bottom.x;
    return top.x + (bottom.x - top.x) * ((y - top.y) / (bottom.y - top.y));
}

static void mark_long_segment(InkGrid *grid, dip_point top, dip_point bottom)
{
    double reach = grid->style.reach;
    Box rows = box_clamp((Box){0, top.y - reach, 0, bottom.y + reach + 1}, grid->squares);
    for (int32_t row = (int32_t)rows.top; row < (int32_t)rows.bottom; row++) {
        double first = top.y == bottom.y ? top.x : x_at(top, bottom, row - reach);
        double last = top.y == bottom.y ? bottom.x : x_at(top, bottom, row + 1 + reach);
        mark_box(grid,
                 (Box){min_real(first, last) - reach, row, max_real(first, last) + reach, row});
    }
}

static void wind(InkGrid *grid, dip_point top, dip_point bottom, int32_t sign)
{
    Rect rows = box_pixels((Box){0, top.y, 0, bottom.y}, grid->squares);
    for (int32_t row = rows.top; row < rows.bottom; row++) {
        double x = clamp_real(x_at(top, bottom, row + 0.5), 0, grid->squares.right);
        grid->windings[row][ceil_int(x - 0.5)] += sign;
    }
}

static void add_segment(InkGrid *grid, dip_point from, dip_point to)
{
    Box box = box_union(box_of_point(from), box_of_point(to));
    bool descends = from.y < to.y;
    if (grid->style.fills)
        wind(grid, descends ? from : to, descends ? to : from, descends ? 1 : -1);
    if (is_small(box_union(grid->pending, box))) {
        grid->pending = box_union(grid->pending, box);
    } else if (is_small(box)) {
        mark_box(grid, box_grow(grid->pending, grid->style.reach));
        grid->pending = box;
    } else {
        mark_long_segment(grid, descends ? from : to, descends ? to : from);
    }
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_CUTS. */
static void add_curve(InkGrid *grid, const Curve *curve, int cuts)
{
    Box box = curve_box(curve);
    Box reach = box_grow(box, grid->style.reach);
    if (is_small(box) || !boxes_touch(reach, box_of_rect(grid->squares)) || cuts == MOST_CUTS ||
        grid->cuts_left == 0) {
        mark_box(grid, reach);
        add_segment(grid, curve->points[0], curve->points[curve->last]);
        return;
    }
    Curve halves[2];
    dip_curve_split(curve, halves);
    grid->cuts_left--;
    add_curve(grid, &halves[0], cuts + 1);
    add_curve(grid, &halves[1], cuts + 1);
}

static dip_point place(const InkGrid *grid, dip_point point)
{
    return point_add(matrix_apply(grid->matrix, point), grid->offset);
}

static void mark_corner(InkGrid *grid, dip_point point)
{
    if (grid->style.miter_reach > grid->style.reach)
        mark_box(grid, box_grow(box_of_point(point), grid->style.miter_reach));
}

/* A miter at a bend of up to a right angle is within the plain reach. */
static void add_polyline(InkGrid *grid, const Path *path)
{
    const dip_point *points = path->points;
    size_t last = path->point_count - 1;
    bool has_miters = grid->style.miter_reach > grid->style.reach;
    dip_point from = place(grid, points[0]);
    mark_corner(grid, from);
    for (size_t i = 1; i <= last; i++) {
        dip_point to = place(grid, points[i]);
        add_segment(grid, from, to);
        if (has_miters && (i == last || point_dot(point_subtract(points[i], points[i - 1]),
                                                  point_subtract(points[i + 1], points[i])) <= 0))
            mark_corner(grid, to);
        from = to;
    }
    if (path->is_closed || grid->style.fills)
        add_segment(grid, from, place(grid, points[0]));
}

static void add_verbs(InkGrid *grid, const Path *path)
{
    const dip_point *points = path->points;
    dip_point start = place(grid, points[0]);
    dip_point at = start;
    for (size_t i = 0; i < path->verb_count; points += verb_points(path->verbs[i++])) {
        Verb verb = path->verbs[i];
        dip_point to = verb == VERB_CLOSE ? start : place(grid, points[0]);
        if (verb == VERB_MOVE) {
            if (grid->style.fills)
                add_segment(grid, at, start);
            start = to;
        } else if (verb == VERB_LINE || verb == VERB_CLOSE) {
            add_segment(grid, at, to);
        } else {
            Curve curve = curve_of(verb, at, points);
            for (int32_t k = 1; k <= curve.last; k++)
                to = curve.points[k] = place(grid, curve.points[k]);
            add_curve(grid, &curve, 0);
        }
        mark_corner(grid, to);
        at = to;
    }
    if (grid->style.fills)
        add_segment(grid, at, start);
}

static void visit_row(const InkQuery *query, const InkGrid *grid, int32_t row, Rect first_square)
{
    uint64_t marks = grid->marks[row];
    int32_t winding = 0;
    for (int32_t column = 0; grid->style.fills && column < grid->squares.right; column++) {
        winding += grid->windings[row][column];
        marks |= (uint64_t)((grid->style.is_even_odd ? winding % 2 : winding) != 0) << column;
    }
    int32_t side = first_square.right - first_square.left;
    for (int32_t left = 0, right = 0; left < grid->squares.right; left = right + 1) {
        right = left;
        while (right < grid->squares.right && (marks >> right & 1))
            right++;
        Rect pixels =
            rect_translate((Rect){left * side, row * side, right * side, (row + 1) * side},
                           first_square.left, first_square.top);
        if (right > left)
            query->visit(query->context, rect_intersect(pixels, query->bounds));
    }
}

void dip_ink_visit(const InkQuery *query, const Path *path, InkStyle style)
{
    if (path->point_count == 0)
        return;
    Rect cells = region_cells(query->bounds);
    dip_size count = rect_size(cells);
    int32_t cells_a_square = (max_int(count.width, count.height) + GRID_SIDE - 1) / GRID_SIDE;
    int32_t side = cells_a_square * CELL_SIZE;
    Rect first_square =
        rect_translate((Rect){0, 0, side, side}, cells.left * CELL_SIZE, cells.top * CELL_SIZE);
    double scale = matrix_largest_scale(query->matrix);
    style.reach = (style.reach * scale + query->margin) / side;
    style.miter_reach = (style.miter_reach * scale + query->margin) / side;

    int32_t windings[GRID_SIDE][GRID_SIDE + 1];
    InkGrid grid = {.matrix =
                        matrix_multiply((Matrix){1.0 / side, 0, 0, 1.0 / side}, query->matrix),
                    .offset = {(query->position.x - first_square.left) / side,
                               (query->position.y - first_square.top) / side},
                    .squares = {0, 0, (count.width - 1) / cells_a_square + 1,
                                (count.height - 1) / cells_a_square + 1},
                    .style = style,
                    .cuts_left = CUT_BUDGET,
                    .pending = NO_BOX,
                    .windings = windings};
    if (style.fills)
        memset(windings, 0, (size_t)grid.squares.bottom * sizeof windings[0]);
    if (path->verbs)
        add_verbs(&grid, path);
    else
        add_polyline(&grid, path);
    mark_box(&grid, box_grow(grid.pending, style.reach));
    for (int32_t row = 0; row < grid.squares.bottom; row++)
        visit_row(query, &grid, row, first_square);
}

/* `area` is in the content's units. */
static void visit_polygon(const InkQuery *query, const dip_point *points, size_t count, double area)
{
    Box box = NO_BOX;
    for (size_t i = 0; i < count; i++)
        box = box_union(box, box_of_point(matrix_apply(query->matrix, points[i])));
    dip_point size = {box.right - box.left, box.bottom - box.top};
    if (!(max_real(size.x, size.y) < LARGEST_SLIVER)) {
        query->visit(query->context, query->bounds);
        return;
    }
    InkQuery part = *query;
    box = box_translate(box, query->position.x, query->position.y);
    part.bounds = box_pixels(box_grow(box, query->margin), query->bounds);
    if (dip_ink_is_worth_finding(part.bounds, true) &&
        SLIVER_SHARE * fabs(area * matrix_determinant(query->matrix)) < size.x * size.y)
        dip_ink_visit(&part, &(Path){.points = points, .point_count = count, .is_closed = true},
                      (InkStyle){.fills = true});
    else if (!rect_is_empty(part.bounds))
        query->visit(query->context, part.bounds);
}

void dip_ink_visit_box(const InkQuery *query, Box box)
{
    const dip_point corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    visit_polygon(query, corners, 4, (box.right - box.left) * (box.bottom - box.top));
}

void dip_ink_visit_triangle(const InkQuery *query, const dip_vertex corners[3])
{
    dip_point points[3];
    for (int i = 0; i < 3; i++)
        points[i] = (dip_point){corners[i].position.x, corners[i].position.y};
    dip_point a = point_subtract(points[1], points[0]);
    dip_point b = point_subtract(points[2], points[0]);
    visit_polygon(query, points, 3, (a.x * b.y - a.y * b.x) / 2);
}

void dip_ink_visit_triangles(const InkQuery *query, const dip_vertex *vertices, size_t count)
{
    if (count / 3 > MOST_FOLLOWED_TRIANGLES) {
        query->visit(query->context, query->bounds);
        return;
    }
    for (size_t i = 0; i < count; i += 3)
        dip_ink_visit_triangle(query, &vertices[i]);
}
