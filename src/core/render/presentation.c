/* Maps damage from the backbuffer to the destination. */
#include "core/render/presentation.h"

/* `halves` is a distance in half logical pixels; it is negative only just outside the image. */
static int32_t scale_edge(const Fitting *fitting, int32_t halves, bool round_up)
{
    int64_t divisor = 2 * (int64_t)fitting->denominator;
    int64_t scaled = (int64_t)max_int(halves, 0) * fitting->numerator;
    return (int32_t)((scaled + (round_up ? divisor - 1 : 0)) / divisor);
}

Rect dip_presentation_map(const Presentation *presentation, Rect logical)
{
    const Fitting *fitting = &presentation->fitting;
    if (rect_is_empty(fitting->image))
        return (Rect){0};
    int32_t reach = presentation->mixes; /* A texel is mixed in up to its neighbours' centres. */
    Rect mapped = {scale_edge(fitting, 2 * logical.left - reach, false),
                   scale_edge(fitting, 2 * logical.top - reach, false),
                   scale_edge(fitting, 2 * logical.right + reach, true),
                   scale_edge(fitting, 2 * logical.bottom + reach, true)};
    if (presentation->averages) { /* The last column and row reach to the backbuffer's edge. */
        mapped.left = min_int(mapped.left, fitting->image.right - fitting->image.left - 1);
        mapped.top = min_int(mapped.top, fitting->image.bottom - fitting->image.top - 1);
    }
    return rect_intersect(rect_translate(mapped, fitting->image.left, fitting->image.top),
                          fitting->image);
}
