/* Building contours from points, curves and rounded boxes. */
#include "core/vector/contours.h"

#define TOLERANCE (1.0 / 64) /* How far a side may lie from its curve, in pixels. */
#define MOST_STEPS 4096.0    /* For one curve, or a quarter of a circle. */

void dip_contours_start(Contours *contours, dip_renderer *renderer, Matrix to_pixels)
{
    Matrix m = to_pixels;
    contours->renderer = renderer;
    contours->scale = sqrt(max_real(m.xx * m.xx + m.yx * m.yx, m.xy * m.xy + m.yy * m.yy) +
                           fabs(m.xx * m.xy + m.yx * m.yy));
    contours->failed = false;
    contours->points.count = 0;
    contours->ends.count = 0;
}

void dip_contours_free(const dip_renderer *renderer, Contours *contours)
{
    dip_free(renderer, contours->points.items);
    dip_free(renderer, contours->ends.items);
}

void dip_contours_add(Contours *contours, dip_point point)
{
    dip_point *added = contours->failed ? NULL : ARRAY_PUSH(contours->renderer, contours->points);
    if (added)
        *added = point;
    contours->failed = !added;
}

void dip_contours_close(Contours *contours)
{
    size_t start = contours->ends.count > 0 ? contours->ends.items[contours->ends.count - 1] : 0;
    if (contours->failed || contours->points.count == start)
        return;
    size_t *end = ARRAY_PUSH(contours->renderer, contours->ends);
    if (end)
        *end = contours->points.count;
    contours->failed = !end;
}

/* For a curve from which one chord would stray by `bulge` units. */
static int32_t count_steps(const Contours *contours, double bulge)
{
    return ceil_int(clamp_real(sqrt(bulge * contours->scale / TOLERANCE), 1, MOST_STEPS));
}

int32_t dip_contours_arc_steps(const Contours *contours, double radius)
{
    return count_steps(contours, radius * 0.3085); /* A right angle squared, over 8. */
}

static double bend(dip_point a, dip_point b, dip_point c)
{
    return fabs(a.x - 2 * b.x + c.x) + fabs(a.y - 2 * b.y + c.y);
}

void dip_contours_add_curve(Contours *contours, dip_point first_control, dip_point second_control,
                            dip_point end)
{
    if (contours->failed)
        return;
    const dip_point p[] = {contours->points.items[contours->points.count - 1], first_control,
                           second_control, end};
    int32_t steps =
        count_steps(contours, 0.75 * max_real(bend(p[0], p[1], p[2]), bend(p[1], p[2], p[3])));
    for (int32_t step = 1; step < steps; step++) {
        double t = (double)step / steps;
        double s = 1 - t;
        const double weights[] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
        dip_point point = {0, 0};
        for (int i = 0; i < 4; i++)
            point = (dip_point){point.x + weights[i] * p[i].x, point.y + weights[i] * p[i].y};
        dip_contours_add(contours, point);
    }
    dip_contours_add(contours, end);
}

void dip_contours_add_conic(Contours *contours, dip_point control, dip_point end)
{
    if (contours->failed)
        return;
    dip_point from = contours->points.items[contours->points.count - 1];
    dip_point first = {(from.x + 2 * control.x) / 3, (from.y + 2 * control.y) / 3};
    dip_point second = {(end.x + 2 * control.x) / 3, (end.y + 2 * control.y) / 3};
    dip_contours_add_curve(contours, first, second, end);
}

void dip_contours_add_rounded(Contours *contours, Box box, dip_point radii)
{
    static const dip_point axes[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}};
    if (!(box.left < box.right && box.top < box.bottom))
        return;
    double radius = max_real(radii.x, radii.y);
    int32_t steps = radius > 0 ? dip_contours_arc_steps(contours, radius) : 0;
    dip_point turn = steps > 1 ? dip_direction(90.0 / steps) : axes[0];
    for (int corner = 0; corner < 4; corner++) {
        dip_point centre = {corner == 0 || corner == 3 ? box.right - radii.x : box.left + radii.x,
                            corner < 2 ? box.bottom - radii.y : box.top + radii.y};
        dip_point spoke = axes[corner];
        for (int32_t step = 0; step <= steps; step++) {
            spoke = step == steps ? axes[corner + 1] : spoke;
            dip_contours_add(
                contours, (dip_point){centre.x + spoke.x * radii.x, centre.y + spoke.y * radii.y});
            spoke = point_turn(spoke, turn);
        }
    }
    dip_contours_close(contours);
}
