/* Rectangles, boxes and affine maps. Everything here gives the same bits on every platform. */
#ifndef DIP_CORE_BASE_GEOMETRY_H
#define DIP_CORE_BASE_GEOMETRY_H

#include <diptych/base.h>

#include <math.h>

/* A half-open rectangle of whole pixels. It is empty unless left < right and top < bottom. */
typedef struct Rect {
    int32_t left, top, right, bottom;
} Rect;

/* A closed rectangle in continuous coordinates. */
typedef struct Box {
    double left, top, right, bottom;
} Box;

/* x' = xx * x + xy * y, and y' = yx * x + yy * y. */
typedef struct Matrix {
    double xx, xy, yx, yy;
} Matrix;

static inline int32_t min_int(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t clamp_int(int32_t value, int32_t low, int32_t high)
{
    return min_int(max_int(value, low), high);
}

/* Unlike fmin() and fmax(), these compile to one instruction. No argument is ever NaN. */
static inline double min_real(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_real(double a, double b)
{
    return a > b ? a : b;
}

static inline double clamp_real(double value, double low, double high)
{
    return min_real(max_real(value, low), high);
}

/* The value must fit the result. */
static inline int32_t floor_int(double value)
{
    int32_t whole = (int32_t)value;
    return whole - (value < whole);
}

static inline int32_t ceil_int(double value)
{
    int32_t whole = (int32_t)value;
    return whole + (value > whole);
}

static inline bool point_equal(dip_point a, dip_point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline bool size_equal(dip_size a, dip_size b)
{
    return a.width == b.width && a.height == b.height;
}

static inline bool size_is_empty(dip_size size)
{
    return size.width <= 0 || size.height <= 0;
}

static inline Rect rect_of_size(dip_size size)
{
    return (Rect){0, 0, size.width, size.height};
}

static inline dip_size rect_size(Rect rect)
{
    return (dip_size){rect.right - rect.left, rect.bottom - rect.top};
}

static inline Rect rect_transpose(Rect rect)
{
    return (Rect){rect.top, rect.left, rect.bottom, rect.right};
}

static inline Rect rect_from_public(dip_rect rect)
{
    return (Rect){rect.x, rect.y, rect.x + rect.width, rect.y + rect.height};
}

static inline dip_rect rect_to_public(Rect rect)
{
    return (dip_rect){rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top};
}

static inline bool rect_is_empty(Rect rect)
{
    return rect.left >= rect.right || rect.top >= rect.bottom;
}

static inline bool rect_equal(Rect a, Rect b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static inline uint64_t rect_area(Rect rect)
{
    if (rect_is_empty(rect))
        return 0;
    return (uint64_t)(rect.right - rect.left) * (uint64_t)(rect.bottom - rect.top);
}

static inline Rect rect_intersect(Rect a, Rect b)
{
    return (Rect){max_int(a.left, b.left), max_int(a.top, b.top), min_int(a.right, b.right),
                  min_int(a.bottom, b.bottom)};
}

static inline Rect rect_union(Rect a, Rect b)
{
    if (rect_is_empty(a))
        return b;
    if (rect_is_empty(b))
        return a;
    return (Rect){min_int(a.left, b.left), min_int(a.top, b.top), max_int(a.right, b.right),
                  max_int(a.bottom, b.bottom)};
}

static inline Rect rect_translate(Rect rect, int32_t x, int32_t y)
{
    return (Rect){rect.left + x, rect.top + y, rect.right + x, rect.bottom + y};
}

static inline Rect rect_grow(Rect rect, int32_t margin)
{
    return (Rect){rect.left - margin, rect.top - margin, rect.right + margin, rect.bottom + margin};
}

static inline bool rect_holds(Rect rect, dip_point point)
{
    return point.x >= rect.left && point.x < rect.right && point.y >= rect.top &&
           point.y < rect.bottom;
}

static inline Box box_of_rect(Rect rect)
{
    return (Box){rect.left, rect.top, rect.right, rect.bottom};
}

/* A negative side reaches the other way. */
static inline Box box_from_public(dip_box box)
{
    double x = box.x + box.width;
    double y = box.y + box.height;
    return (Box){min_real(box.x, x), min_real(box.y, y), max_real(box.x, x), max_real(box.y, y)};
}

/* Returns the box of a frame of this size, in texels about its pivot. */
static inline Box box_about_pivot(int32_t width, int32_t height, dip_vec2 pivot)
{
    double left = -(double)pivot.x * width;
    double top = -(double)pivot.y * height;
    return (Box){left, top, left + width, top + height};
}

static inline dip_box box_to_public(Box box)
{
    return (dip_box){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

static inline Box box_translate(Box box, double x, double y)
{
    return (Box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline Box box_grow(Box box, double margin)
{
    return (Box){box.left - margin, box.top - margin, box.right + margin, box.bottom + margin};
}

/* Returns the Minkowski sum: every sum of a point of `a` and a point of `b`. */
static inline Box box_add(Box a, Box b)
{
    return (Box){a.left + b.left, a.top + b.top, a.right + b.right, a.bottom + b.bottom};
}

static inline Box box_negate(Box box)
{
    return (Box){-box.right, -box.bottom, -box.left, -box.top};
}

static inline Box box_union(Box a, Box b)
{
    return (Box){min_real(a.left, b.left), min_real(a.top, b.top), max_real(a.right, b.right),
                 max_real(a.bottom, b.bottom)};
}

/* The result's sides cross if the two have nothing in common. */
static inline Box box_intersect(Box a, Box b)
{
    return (Box){max_real(a.left, b.left), max_real(a.top, b.top), min_real(a.right, b.right),
                 min_real(a.bottom, b.bottom)};
}

static inline bool box_has_area(Box box)
{
    return box.left < box.right && box.top < box.bottom;
}

/* An empty box with which to start a union. */
#define NO_BOX ((Box){INFINITY, INFINITY, -INFINITY, -INFINITY})

static inline Box box_take_in(Box box, dip_vec2 point)
{
    return box_union(box, (Box){point.x, point.y, point.x, point.y});
}

/* A box that no transform changes. It is finite, so that arithmetic on it gives no NaN. */
#define EVERYWHERE ((Box){-1e30, -1e30, 1e30, 1e30})

static inline bool box_is_everywhere(Box box)
{
    return box.left <= EVERYWHERE.left / 2 || box.right >= EVERYWHERE.right / 2;
}

static inline bool box_holds(Box outer, Box inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && inner.right <= outer.right &&
           inner.bottom <= outer.bottom;
}

/* Grows a box about the origin by more than rounding to float can take away. */
static inline Box box_pad(Box box)
{
    double reach = max_real(max_real(-box.left, box.right), max_real(-box.top, box.bottom));
    return box_grow(box, 2e-7 * reach);
}

static inline bool boxes_touch(Box a, Box b)
{
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline Box box_clamp(Box box, Rect limit)
{
    return (Box){clamp_real(box.left, limit.left, limit.right),
                 clamp_real(box.top, limit.top, limit.bottom),
                 clamp_real(box.right, limit.left, limit.right),
                 clamp_real(box.bottom, limit.top, limit.bottom)};
}

/* The coverage rule: the pixels of `limit` whose centres lie in the box, taking its left and top
 * edges but not its right and bottom. */
static inline Rect box_pixels(Box box, Rect limit)
{
    box = box_clamp(box, limit);
    return (Rect){ceil_int(box.left - 0.5), ceil_int(box.top - 0.5), ceil_int(box.right - 0.5),
                  ceil_int(box.bottom - 0.5)};
}

static inline bool matrix_equal(Matrix a, Matrix b)
{
    return a.xx == b.xx && a.xy == b.xy && a.yx == b.yx && a.yy == b.yy;
}

static inline dip_point matrix_apply(Matrix m, dip_point p)
{
    return (dip_point){m.xx * p.x + m.xy * p.y, m.yx * p.x + m.yy * p.y};
}

/* Returns the map that applies `b` first, then `a`. */
static inline Matrix matrix_multiply(Matrix a, Matrix b)
{
    return (Matrix){a.xx * b.xx + a.xy * b.yx, a.xx * b.xy + a.xy * b.yy, a.yx * b.xx + a.yy * b.yx,
                    a.yx * b.xy + a.yy * b.yy};
}

static inline double matrix_determinant(Matrix m)
{
    return m.xx * m.yy - m.xy * m.yx;
}

static inline Matrix matrix_invert(Matrix m)
{
    double scale = 1 / matrix_determinant(m);
    return (Matrix){m.yy * scale, -m.xy * scale, -m.yx * scale, m.xx * scale};
}

/* Whether the matrix keeps rectangles axis-aligned: any scale, and any number of quarter turns. */
static inline bool matrix_is_upright(Matrix m)
{
    return (m.xy == 0 && m.yx == 0) || (m.xx == 0 && m.yy == 0);
}

/* Whether the matrix is upright and takes whole numbers to whole numbers. */
static inline bool matrix_is_whole(Matrix m)
{
    return matrix_is_upright(m) && floor(m.xx + m.xy) == m.xx + m.xy &&
           floor(m.yx + m.yy) == m.yx + m.yy;
}

/* Returns the bounds of a box's image. */
static inline Box matrix_apply_box(Matrix m, Box box)
{
    dip_point x_from_x = {m.xx * box.left, m.xx * box.right};
    dip_point x_from_y = {m.xy * box.top, m.xy * box.bottom};
    dip_point y_from_x = {m.yx * box.left, m.yx * box.right};
    dip_point y_from_y = {m.yy * box.top, m.yy * box.bottom};
    return (Box){min_real(x_from_x.x, x_from_x.y) + min_real(x_from_y.x, x_from_y.y),
                 min_real(y_from_x.x, y_from_x.y) + min_real(y_from_y.x, y_from_y.y),
                 max_real(x_from_x.x, x_from_x.y) + max_real(x_from_y.x, x_from_y.y),
                 max_real(y_from_x.x, y_from_x.y) + max_real(y_from_y.x, y_from_y.y)};
}

/* Returns the cosine and sine of an angle, as x and y. Quarter turns are exact. */
dip_point dip_direction(double degrees);

/* Returns e to the power of -x, for an x that is not negative, with the same bits on every
 * platform.
 */
static inline double decay(double x)
{
    x = min_real(x, 64) / 64;
    double growth = 1 + x * (1 + x / 2 * (1 + x / 3 * (1 + x / 4)));
    for (int i = 0; i < 6; i++)
        growth *= growth;
    return 1 / growth;
}

/* Returns dip_direction() in floats, as members keep it. */
static inline dip_vec2 short_direction(float degrees)
{
    dip_point direction = degrees == 0 ? (dip_point){1, 0} : dip_direction(degrees);
    return (dip_vec2){(float)direction.x, (float)direction.y};
}

/* Returns the map that scales, and then turns the x axis to `direction`. */
static inline Matrix matrix_scale_and_turn(dip_vec2 scale, dip_vec2 direction)
{
    double cosine = direction.x;
    double sine = direction.y;
    return (Matrix){cosine * scale.x, -sine * scale.y, sine * scale.x, cosine * scale.y};
}

#endif
