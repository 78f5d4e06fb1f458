/* Works out the integers of a warped quad, with as many fraction bits as fit over its bounds. */
#include "core/primitive/warp.h"

/* A paint that goes through more periods than this within a quad is widened, which moves no edge
 * of a padded one by more than a fraction of a pixel. */
#define MOST_PERIODS 8000.0
/* Room for the rounding of the steps. */
#define HEADROOM 1.01

/* One coordinate: its value at the quad's first pixel, and its steps across and down. */
typedef struct Affine {
    double start, per_x, per_y;
} Affine;

/* The largest magnitude within the quad. */
static double affine_range(Affine affine, dip_size size)
{
    double across = affine.per_x * (size.width - 1) / 2;
    double down = affine.per_y * (size.height - 1) / 2;
    return fabs(affine.start + across + down) + fabs(across) + fabs(down);
}

static Affine affine_scale(Affine affine, double factor)
{
    return (Affine){affine.start * factor, affine.per_x * factor, affine.per_y * factor};
}

/* Returns the fraction bits with which numbers up to `range` fit 31 bits. */
static uint8_t fitting_bits(double range)
{
    int exponent = 0;
    frexp(max_real(range, 1) * HEADROOM, &exponent);
    return (uint8_t)max_int(31 - exponent, 1);
}

/* Rounds, and wraps to 32 bits. */
static int32_t wrap(double value)
{
    value = fabs(value) < 0x1p62 ? value : fmod(value, 0x1p32);
    return (int32_t)(uint32_t)(int64_t)floor(value + 0.5);
}

static void set_affines(Quad *quad, Affine u, Affine v)
{
    quad->u = wrap(u.start);
    quad->du_dx = wrap(u.per_x);
    quad->du_dy = wrap(u.per_y);
    quad->v = wrap(v.start);
    quad->dv_dx = wrap(v.per_x);
    quad->dv_dy = wrap(v.per_y);
}

/* A coordinate that repeats may wrap, since its period is a power of two. */
static Affine fit_axis(Affine affine, dip_size size, Warp warp, uint8_t *bits)
{
    double range = warp.extend == DIP_EXTEND_PAD ? affine_range(affine, size) : 1;
    if (warp.kind == WARP_PLANE && range > MOST_PERIODS) {
        affine.start -= 0.5;
        affine = affine_scale(affine, MOST_PERIODS / range);
        affine.start += 0.5;
        range = MOST_PERIODS + 1;
    }
    *bits = fitting_bits(range);
    return affine_scale(affine, 1 << *bits);
}

/* Only the upper halves of a radial or conic warp's coordinates count, so they are rounded. */
static void set_halves(Quad *quad, Affine u, Affine v, double scale)
{
    u = affine_scale(u, scale);
    v = affine_scale(v, scale);
    u.start += 1 << 15;
    v.start += 1 << 15;
    set_affines(quad, u, v);
}

/* The focus is at the origin, and the centre of the unit circle at (focus, 0). A point (x, y) then
 * lies at t = (sqrt(x^2 + (1 - f^2) y^2) - f x) / (1 - f^2). */
static void map_radial(Quad *quad, Warp *warp, double focus, Affine u, Affine v)
{
    dip_size size = rect_size(quad_bounds(quad));
    warp->factor = (uint16_t)(focus * (1 << FACTOR_BITS) + 0.5);
    double squeeze = 1 - focus * focus;
    u = affine_scale(u, 1 / squeeze);
    v = affine_scale(v, 1 / sqrt(squeeze));
    double range = max_real(affine_range(u, size), affine_range(v, size));
    double widening = range > MOST_PERIODS ? MOST_PERIODS / range : 1;
    int bits = fitting_bits(range * widening);
    warp->u_bits = (uint8_t)(bits - 16);
    set_halves(quad, u, v, widening * (1 << bits));
}

static void map_conic(Quad *quad, Warp *warp, double repeats, Affine u, Affine v)
{
    dip_size size = rect_size(quad_bounds(quad));
    int bits = max_int(fitting_bits(repeats) - 16, 0);
    warp->factor = (uint16_t)min_real(repeats * (1 << bits) + 0.5, (1 << FACTOR_BITS) - 1);
    warp->u_bits = (uint8_t)(16 + bits);
    double range = max_real(affine_range(u, size), affine_range(v, size));
    set_halves(quad, u, v, range > 1e-200 ? 0x1p31 / HEADROOM / range : 0);
}

Warp dip_map_warp(Quad *quad, Warp warp, double parameter, Matrix matrix, dip_point origin,
                  dip_point offset)
{
    dip_point start =
        matrix_apply(matrix, (dip_point){quad->left - origin.x + 0.5, quad->top - origin.y + 0.5});
    Affine u = {start.x + offset.x, matrix.xx, matrix.xy};
    Affine v = {start.y + offset.y, matrix.yx, matrix.yy};
    quad->kind = QUAD_UPRIGHT;
    quad->u_shift = quad->v_shift = WARP_SHIFT;
    warp.v_bits = 1;
    if (warp.kind == WARP_RADIAL) {
        map_radial(quad, &warp, parameter, u, v);
    } else if (warp.kind == WARP_CONIC) {
        map_conic(quad, &warp, parameter, u, v);
    } else {
        dip_size size = rect_size(quad_bounds(quad));
        warp.factor = (uint16_t)parameter;
        u = fit_axis(u, size, warp, &warp.u_bits);
        set_affines(quad, u, fit_axis(v, size, warp, &warp.v_bits));
    }
    return warp;
}
