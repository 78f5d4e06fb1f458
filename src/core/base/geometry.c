/* Computes sine and cosine. The C library's results differ in their last bits from one platform to
 * the next, which would move the odd pixel. */
#include "core/base/geometry.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

/* Taylor series, good to 1e-16 within an eighth of a turn of zero. */
static dip_point small_direction(double radians)
{
    static const double cosine_terms[] = {
        1 / 20922789888000.0, -1 / 87178291200.0, 1 / 479001600.0, -1 / 3628800.0,
        1 / 40320.0,          -1 / 720.0,         1 / 24.0,        -1 / 2.0};
    static const double sine_terms[] = {
        1 / 355687428096000.0, -1 / 1307674368000.0, 1 / 6227020800.0, -1 / 39916800.0,
        1 / 362880.0,          -1 / 5040.0,          1 / 120.0,        -1 / 6.0};
    double square = radians * radians;
    double cosine = 0;
    double sine = 0;
    for (int i = 0; i < 8; i++) {
        cosine = (cosine + cosine_terms[i]) * square;
        sine = (sine + sine_terms[i]) * square;
    }
    return (dip_point){1 + cosine, radians + radians * sine};
}

dip_point dip_direction(double degrees)
{
    if (fabs(degrees) > 1e9)
        degrees = fmod(degrees, 360);
    int32_t quarters = floor_int(degrees / 90 + 0.5);
    dip_point rest = small_direction((degrees - 90.0 * quarters) * RADIANS_PER_DEGREE);
    switch ((uint32_t)quarters % 4) {
    case 0:
        return rest;
    case 1:
        return (dip_point){-rest.y, rest.x};
    case 2:
        return (dip_point){-rest.x, -rest.y};
    default:
        return (dip_point){rest.y, -rest.x};
    }
}
