/* Turns a line into the contours of its stroke: along one side, and back along the other.
 *
 * On the inside of a sharp bend a side goes by way of the line's own point. The stroke is then
 * exactly a sum of rectangles and wedges that all wind one way, so it never has a hole. */
#include "core/vector/contours.h"

enum {
    MOST_ARC_STEPS = 1 << 19 /* If every point of one line were a right angle. */
};

typedef struct Stroker {
    Contours *contours;
    Stroke stroke;
    double half_width;
    dip_point turn; /* One step of an arc. */
    int32_t quarter_steps;
} Stroker;

typedef struct Leg {
    dip_point direction;
    double length;
} Leg;

static Leg leg_between(dip_point from, dip_point to)
{
    dip_point run = {to.x - from.x, to.y - from.y};
    double length = sqrt(run.x * run.x + run.y * run.y);
    return length > 0 ? (Leg){{run.x / length, run.y / length}, length} : (Leg){{1, 0}, 0};
}

static dip_point left_of(dip_point direction)
{
    return (dip_point){direction.y, -direction.x};
}

/* `offset` is in half widths. */
static void add_beside(const Stroker *stroker, dip_point point, dip_point offset)
{
    dip_contours_add(stroker->contours, (dip_point){point.x + offset.x * stroker->half_width,
                                                    point.y + offset.y * stroker->half_width});
}

/* The points strictly between two spokes, going clockwise by at most half a turn. */
static void add_arc(const Stroker *stroker, dip_point centre, dip_point from, dip_point to)
{
    for (int32_t step = 1; step < 2 * stroker->quarter_steps; step++) {
        from = point_turn(from, stroker->turn);
        if (from.x * to.y - from.y * to.x <= 0)
            return;
        add_beside(stroker, centre, from);
    }
}

static void add_join(const Stroker *stroker, dip_point point, Leg in, Leg out)
{
    dip_point from = left_of(in.direction);
    dip_point to = left_of(out.direction);
    double sine = from.x * to.y - from.y * to.x;
    double cosine = from.x * to.x + from.y * to.y;
    bool is_inner = sine < 0;
    /* Where the sides cross within the near halves of both legs, nothing need overlap. */
    bool meets =
        is_inner ? -sine * stroker->stroke.width < (1 + cosine) * min_real(in.length, out.length)
                 : stroker->stroke.join == DIP_JOIN_MITER &&
                       (1 + cosine) * MITER_LIMIT * MITER_LIMIT >= 2;
    if (meets) {
        add_beside(stroker, point,
                   (dip_point){(from.x + to.x) / (1 + cosine), (from.y + to.y) / (1 + cosine)});
        return;
    }
    add_beside(stroker, point, from);
    if (is_inner)
        dip_contours_add(stroker->contours, point);
    else if (stroker->stroke.join == DIP_JOIN_ROUND)
        add_arc(stroker, point, from, to);
    add_beside(stroker, point, to);
}

static void add_cap(const Stroker *stroker, dip_point end, dip_point direction)
{
    dip_point left = left_of(direction);
    dip_point right = {-left.x, -left.y};
    dip_point ahead = stroker->stroke.cap == DIP_CAP_SQUARE ? direction : (dip_point){0, 0};
    add_beside(stroker, end, (dip_point){left.x + ahead.x, left.y + ahead.y});
    if (stroker->stroke.cap == DIP_CAP_ROUND)
        add_arc(stroker, end, left, right);
    add_beside(stroker, end, (dip_point){right.x + ahead.x, right.y + ahead.y});
}

/* Goes along the left of the points, forwards or backwards. Repeated ones are passed over. */
static void add_side(const Stroker *stroker, const dip_point *points, size_t count, bool backwards)
{
    bool closed = stroker->stroke.closed;
    dip_point start = points[backwards ? count - 1 : 0];
    dip_point at = start;
    Leg first = {{backwards ? -1 : 1, 0}, 0};
    Leg last = first;
    for (size_t i = 1; i < count + closed; i++) {
        dip_point next = i == count ? start : points[backwards ? count - 1 - i : i];
        Leg leg = leg_between(at, next);
        if (leg.length == 0)
            continue;
        if (last.length > 0)
            add_join(stroker, at, last, leg);
        else
            first = leg;
        last = leg;
        at = next;
    }
    if (closed && last.length > 0) {
        add_join(stroker, at, last, first);
        dip_contours_close(stroker->contours);
    } else {
        add_cap(stroker, at, last.direction);
    }
}

void dip_contours_add_stroke(Contours *contours, const dip_point *points, size_t count,
                             Stroke stroke)
{
    if (!(stroke.width > 0) || count == 0)
        return;
    int32_t steps = min_int(dip_contours_arc_steps(contours, stroke.width / 2),
                            (int32_t)(MOST_ARC_STEPS / count) + 1);
    Stroker stroker = {contours, stroke, stroke.width / 2, dip_direction(90.0 / steps), steps};
    add_side(&stroker, points, count, false);
    add_side(&stroker, points, count, true);
    dip_contours_close(contours);
}

void dip_contours_add_strokes(Contours *contours, const Contours *of, double width,
                              dip_line_join join)
{
    for (size_t i = 0, start = 0; i < of->ends.count; start = of->ends.items[i++])
        dip_contours_add_stroke(contours, &of->points.items[start], of->ends.items[i] - start,
                                (Stroke){.width = width, .closed = true, .join = join});
}
