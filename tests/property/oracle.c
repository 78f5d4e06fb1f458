/* Samples fills and strokes by their definitions. */
#include "property/oracle.h"

#include "support/suite.h"

#include <math.h>

#define ACCURACY 0.002 /* In pixels. */

enum {
    ROWS = SIDE * SAMPLES,
    FIRST_STEPS = 64,
    MOST_HALVINGS = 24,
    MOST_STEPS = 1 << 17,
    MOST_CROSSINGS = 1 << 20,
    MOST_CORNERS = 512
};

/* A place on a contour, with the unit tangent there. */
typedef struct Station {
    dip_point point, heading;
    double distance;
} Station;

/* A stretch so short that it counts as straight. */
typedef struct Step {
    Station from, to;
    bool starts_piece;
} Step;

typedef struct Walk {
    Cover *cover;
    const dip_transform *transform;
    const dip_stroke *stroke;
    double scale, half_width;
    Step steps[MOST_STEPS]; /* Of one contour. */
    int count;
    bool is_closed;
} Walk;

typedef struct Crossing {
    int row, column, turn;
} Crossing;

static Walk walk;
static Crossing crossings[MOST_CROSSINGS];
static size_t crossing_count;

static dip_point along(dip_point from, dip_point direction, double distance)
{
    return (dip_point){from.x + direction.x * distance, from.y + direction.y * distance};
}

static dip_point mix(dip_point a, dip_point b, double t)
{
    return along(a, along(b, a, -1), t);
}

static double apart(dip_point a, dip_point b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static dip_point unit(dip_point vector)
{
    return along((dip_point){0, 0}, vector, 1 / hypot(vector.x, vector.y));
}

static dip_point beside(Station station, double distance)
{
    return along(station.point, (dip_point){station.heading.y, -station.heading.x}, distance);
}

dip_point oracle_apply(const dip_transform *t, dip_point point)
{
    return (dip_point){t->xx * point.x + t->xy * point.y + t->dx,
                       t->yx * point.x + t->yy * point.y + t->dy};
}

dip_point oracle_undo(const dip_transform *t, dip_point point)
{
    double determinant = t->xx * t->yy - t->xy * t->yx;
    double x = point.x - t->dx;
    double y = point.y - t->dy;
    return (dip_point){(t->yy * x - t->xy * y) / determinant,
                       (t->xx * y - t->yx * x) / determinant};
}

static dip_point evaluate(const Piece *piece, double t, dip_point *velocity)
{
    dip_point p[4];
    memcpy(p, piece->points, sizeof p);
    if (piece->degree == 0) {
        double angle = p[2].x + t * p[2].y;
        *velocity = (dip_point){-p[1].x * sin(angle) * p[2].y, p[1].y * cos(angle) * p[2].y};
        return (dip_point){p[0].x + p[1].x * cos(angle), p[0].y + p[1].y * sin(angle)};
    }
    for (int count = piece->degree; count > 1; count--) {
        for (int i = 0; i < count; i++)
            p[i] = mix(p[i], p[i + 1], t);
    }
    *velocity = along((dip_point){0, 0}, along(p[1], p[0], -1), piece->degree);
    return mix(p[0], p[1], t);
}

dip_point oracle_point(const Piece *piece, double t)
{
    return evaluate(piece, t, &(dip_point){0});
}

/* Halves a stretch until it is straight enough, or out of sight. Its length is by Boole's rule.
 */
/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than MOST_HALVINGS. */
static void add_steps(const Piece *piece, double start, double end, int halvings)
{
    dip_point points[3];
    dip_point velocities[3];
    double speeds[3];
    for (int i = 0; i < 3; i++) {
        points[i] = evaluate(piece, start + (end - start) * i / 2, &velocities[i]);
        speeds[i] = hypot(velocities[i].x, velocities[i].y);
    }
    double sum = 7 * speeds[0] + 12 * speeds[1] + 7 * speeds[2];
    for (int i = 1; i <= 3; i += 2) {
        dip_point velocity;
        evaluate(piece, start + (end - start) * i / 4, &velocity);
        sum += 32 * hypot(velocity.x, velocity.y);
    }
    double length = (end - start) * sum / 90;
    double turn = apart(unit(velocities[0]), unit(velocities[2]));
    bool is_near = apart(oracle_apply(walk.transform, points[1]), (dip_point){0, 0}) <
                   2 * SIDE + (length + walk.half_width) * walk.scale;
    double stray = (length + walk.half_width * turn) * turn / 8 * walk.scale;
    if (halvings < MOST_HALVINGS && (turn > 0.03 || (is_near && stray > ACCURACY))) {
        add_steps(piece, start, (start + end) / 2, halvings + 1);
        add_steps(piece, (start + end) / 2, end, halvings + 1);
        return;
    }
    if (walk.count == MOST_STEPS)
        ck_abort_msg("the contour has too many steps");
    double distance = walk.count > 0 ? walk.steps[walk.count - 1].to.distance : 0;
    walk.steps[walk.count++] = (Step){{points[0], unit(velocities[0]), distance},
                                      {points[2], unit(velocities[2]), distance + length},
                                      start == 0};
}

/* Lists the steps of the contour that starts with this piece, and returns the next one's start. */
static int walk_contour(const Figure *figure, int index)
{
    walk.count = 0;
    do {
        const Piece *piece = &figure->pieces[index++];
        int steps = piece->degree == 1 ? 1 : FIRST_STEPS;
        for (int i = 0; i < steps; i++)
            add_steps(piece, (double)i / steps, (i + 1.0) / steps, 0);
        walk.is_closed = piece->closes_contour;
    } while (index < figure->count && !figure->pieces[index].starts_contour);
    return index;
}

static void start_walk(Cover *cover, const dip_transform *transform, const dip_stroke *stroke)
{
    memset(cover, 0, sizeof *cover);
    walk.cover = cover;
    walk.transform = transform;
    walk.stroke = stroke;
    walk.scale = hypot(hypot(transform->xx, transform->xy), hypot(transform->yx, transform->yy));
    walk.half_width = stroke ? stroke->width / 2.0 : 0;
}

/* Returns the first sample at or after a coordinate, held within the picture. */
static int sample_at(double pixels)
{
    return (int)fmin(fmax(ceil(pixels * SAMPLES - 0.5), 0), ROWS);
}

static void add_edge(dip_point from, dip_point to)
{
    from = oracle_apply(walk.transform, from);
    to = oracle_apply(walk.transform, to);
    int end = sample_at(fmax(from.y, to.y));
    for (int row = sample_at(fmin(from.y, to.y)); row < end; row++) {
        double t = ((row + 0.5) / SAMPLES - from.y) / (to.y - from.y);
        if (crossing_count == MOST_CROSSINGS)
            ck_abort_msg("the outline has too many crossings");
        crossings[crossing_count++] =
            (Crossing){row, sample_at(mix(from, to, t).x), from.y < to.y ? 1 : -1};
    }
}

static int compare_crossings(const void *first, const void *second)
{
    const Crossing *a = first;
    const Crossing *b = second;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static void add_span(int row, int left, int right, bool is_folded)
{
    Cover *cover = walk.cover;
    for (int x = left / SAMPLES; left < right && x * SAMPLES < right; x++) {
        uint64_t bits = x == left / SAMPLES ? UINT64_MAX << left % SAMPLES : UINT64_MAX;
        bits &= x == right / SAMPLES ? ~(UINT64_MAX << right % SAMPLES) : UINT64_MAX;
        cover->is_shared[row / SAMPLES][x] |= (cover->samples[row][x] & bits) != 0;
        cover->is_folded[row / SAMPLES][x] |= is_folded;
        cover->samples[row][x] |= bits;
    }
}

/* Takes a row's first crossing, and returns the next row's. */
static const Crossing *fill_row(int row, const Crossing *next, dip_fill_rule rule,
                                uint64_t windings[SIDE])
{
    for (int left = 0, winding = 0;; next++) {
        bool crosses = next < crossings + crossing_count && next->row == row;
        int right = crosses ? next->column : ROWS;
        if (rule == DIP_FILL_EVEN_ODD ? winding % 2 : winding)
            add_span(row, left, right, false);
        for (int x = left / SAMPLES; left < right && x * SAMPLES < right; x++)
            windings[x] |= UINT64_C(1) << ((winding + 32) & 63);
        if (!crosses)
            return next;
        winding += next->turn;
        left = right;
    }
}

void oracle_fill(Cover *cover, const Figure *figure, const dip_transform *transform,
                 dip_fill_rule rule)
{
    start_walk(cover, transform, NULL);
    crossing_count = 0;
    for (int next = 0; next < figure->count;) {
        next = walk_contour(figure, next);
        for (int i = 0; i < walk.count; i++) {
            add_edge(walk.steps[i].from.point, walk.steps[i].to.point);
            add_edge(walk.steps[i].to.point, walk.steps[(i + 1) % walk.count].from.point);
        }
    }
    qsort(crossings, crossing_count, sizeof *crossings, compare_crossings);
    uint64_t windings[SIDE][SIDE] = {{0}}; /* A bit for each winding that occurs in the pixel. */
    const Crossing *next = crossings;
    for (int row = 0; row < ROWS; row++)
        next = fill_row(row, next, rule, windings[row / SAMPLES]);
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint64_t seen = windings[i / SIDE][i % SIDE];
        cover->is_shared[i / SIDE][i % SIDE] = seen / (seen & -seen) > 3;
    }
}

/* Adds a polygon that winds round no point twice. */
static void add_polygon(const dip_point *corners, int count, bool is_folded)
{
    crossing_count = 0;
    for (int i = 0; i < count; i++)
        add_edge(corners[i], corners[(i + 1) % count]);
    qsort(crossings, crossing_count, sizeof *crossings, compare_crossings);
    for (size_t i = 0; i + 1 < crossing_count; i += 2)
        add_span(crossings[i].row, crossings[i].column, crossings[i + 1].column, is_folded);
}

/* Adds the slice that the left half of the normal sweeps as it turns, or the right half. */
static void add_slice(Station station, double side, double angle)
{
    dip_point corners[MOST_CORNERS] = {station.point};
    double start = atan2(station.heading.y, station.heading.x);
    int steps = (int)fmin(fabs(angle) * sqrt(walk.half_width * walk.scale / 8 / ACCURACY) + 2,
                          MOST_CORNERS - 2);
    for (int i = 0; i <= steps; i++) {
        station.heading =
            (dip_point){cos(start + angle * i / steps), sin(start + angle * i / steps)};
        corners[i + 1] = beside(station, side * walk.half_width);
    }
    add_polygon(corners, steps + 2, false);
}

static void add_body(Station from, Station to)
{
    for (int side = -1; side <= 1; side += 2) {
        const dip_point corners[] = {from.point, to.point, beside(to, side * walk.half_width),
                                     beside(from, side * walk.half_width)};
        dip_point run = along(corners[2], corners[3], -1);
        add_polygon(corners, 4,
                    run.x * from.heading.x + run.y * from.heading.y <
                        apart(from.point, to.point) / 4);
    }
}

static void add_join(Station in, Station out)
{
    double angle = atan2(in.heading.x * out.heading.y - in.heading.y * out.heading.x,
                         in.heading.x * out.heading.x + in.heading.y * out.heading.y);
    double side = angle > 0 ? 1 : -1;
    dip_point corners[] = {beside(out, side * walk.half_width), in.point,
                           beside(in, side * walk.half_width), in.point};
    corners[3] = along(corners[2], in.heading, walk.half_width * tan(fabs(angle) / 2));
    double limit = walk.stroke->miter_limit > 0 ? walk.stroke->miter_limit : 4;
    if (walk.stroke->join == DIP_JOIN_ROUND)
        add_slice(in, side, angle);
    else
        add_polygon(corners,
                    3 + (walk.stroke->join == DIP_JOIN_MITER && cos(angle / 2) * limit >= 1),
                    false);
}

/* `sign` is 1 at the end of a stretch, and -1 at its start. */
static void add_cap(Station station, double sign)
{
    station.heading = along((dip_point){0, 0}, station.heading, sign);
    if (walk.stroke->cap == DIP_CAP_ROUND)
        add_slice(station, 1, PI);
    if (walk.stroke->cap == DIP_CAP_SQUARE)
        add_body(station, (Station){along(station.point, station.heading, walk.half_width),
                                    station.heading, 0});
}

static Station station_at(const Step *step, double distance)
{
    if (distance <= step->from.distance || distance >= step->to.distance)
        return distance <= step->from.distance ? step->from : step->to;
    double t = (distance - step->from.distance) / (step->to.distance - step->from.distance);
    return (Station){mix(step->from.point, step->to.point, t),
                     unit(mix(step->from.heading, step->to.heading, t)), distance};
}

/* Adds the stroke between two distances. `first` is a step at or before the first of them. */
static void add_stretch(int *first, double from, double to, bool caps_start, bool caps_end)
{
    while (*first + 1 < walk.count && walk.steps[*first].to.distance <= from)
        ++*first;
    const Step *step = &walk.steps[*first];
    if (caps_start)
        add_cap(station_at(step, from), -1);
    for (;; step++) {
        add_body(station_at(step, from), station_at(step, to));
        if (step->to.distance >= to || step == &walk.steps[walk.count - 1])
            break;
        if (step[1].starts_piece)
            add_join(step->to, step[1].from);
    }
    if (caps_end)
        add_cap(station_at(step, to), 1);
}

/* Whether the pattern is within a dash at a distance along the contour. */
static bool is_on(double distance, double period)
{
    const dip_stroke *stroke = walk.stroke;
    double phase = distance + stroke->dash_offset;
    phase -= floor(phase / period) * period;
    size_t i = 0;
    for (; phase >= stroke->dashes[i % stroke->dash_count]; i++)
        phase -= stroke->dashes[i % stroke->dash_count];
    return i % 2 == 0;
}

static void stroke_contour(void)
{
    const dip_stroke *stroke = walk.stroke;
    double length = walk.steps[walk.count - 1].to.distance;
    double period = 0;
    for (size_t i = 0; i < 2 * stroke->dash_count; i++)
        period += stroke->dashes[i % stroke->dash_count];
    bool wraps = walk.is_closed && (period == 0 || (is_on(0, period) && is_on(length, period)));
    if (wraps)
        add_join(walk.steps[walk.count - 1].to, walk.steps[0].from);
    int first = 0;
    if (period == 0) {
        add_stretch(&first, 0, length, !wraps, !wraps);
        return;
    }
    double from = floor(stroke->dash_offset / period) * period - stroke->dash_offset;
    for (size_t i = 0; from < length; i++) {
        double to = from + stroke->dashes[i % stroke->dash_count];
        if (i % 2 == 0 && (to > 0 || from == 0))
            add_stretch(&first, fmax(from, 0), fmin(to, length), !(wraps && from <= 0),
                        !(wraps && to >= length));
        from = to;
    }
}

void oracle_stroke(Cover *cover, const Figure *figure, const dip_transform *transform,
                   const dip_stroke *stroke)
{
    start_walk(cover, transform, stroke);
    for (int next = 0; next < figure->count && stroke->width > 0;) {
        next = walk_contour(figure, next);
        stroke_contour();
    }
}
