/* The easings. Each curve is written once, as it eases in, and is mirrored for the other two forms.
 * They call no function of libm that could round differently elsewhere. */
#include "core/base/geometry.h"

#include <diptych/tween.h>

/* Each bounce is a parabola that takes half the time of the one before, and so is a quarter as
 * high. */
static double bounce_out(double progress)
{
    double time = progress * 2.75;
    double top = 0;
    double half_width = 1;
    while (time > top + half_width && half_width > 0.125) {
        top += 1.5 * half_width;
        half_width /= 2;
    }
    return 1 - half_width * half_width + (time - top) * (time - top);
}

/* `easing` is one that eases in. */
static double ease_in(dip_easing easing, double t)
{
    const double overshoot = 1.70158;      /* The curve then goes a tenth beyond its start. */
    const double ten_halvings = 6.9314718; /* A spring's swing shrinks that much over the tween. */
    switch (easing) {
    case DIP_EASE_IN_QUAD:
        return t * t;
    case DIP_EASE_IN_CUBIC:
        return t * t * t;
    case DIP_EASE_IN_QUART:
        return t * t * t * t;
    case DIP_EASE_IN_QUINT:
        return t * t * t * t * t;
    case DIP_EASE_IN_SINE:
        return 1 - dip_direction(90 * t).x;
    case DIP_EASE_IN_BACK:
        return t * t * ((overshoot + 1) * t - overshoot);
    case DIP_EASE_IN_ELASTIC:
        return decay(ten_halvings * (1 - t)) * dip_direction(1200 * (1 - t)).x;
    default:
        return 1 - bounce_out(1 - t);
    }
}

double dip_ease(dip_easing easing, double progress)
{
    if (!(progress > 0 && progress < 1))
        return progress >= 1;
    if (easing == DIP_EASE_SMOOTHSTEP)
        return progress * progress * (3 - 2 * progress);
    if (easing < DIP_EASE_IN_QUAD || easing > DIP_EASE_IN_OUT_BOUNCE)
        return progress;
    uint32_t form = (easing - DIP_EASE_IN_QUAD) % 3;
    dip_easing in = (dip_easing)(easing - form);
    if (form == DIP_EASE_OUT_QUAD - DIP_EASE_IN_QUAD)
        return 1 - ease_in(in, 1 - progress);
    if (form == DIP_EASE_IN_OUT_QUAD - DIP_EASE_IN_QUAD)
        return progress < 0.5 ? ease_in(in, 2 * progress) / 2
                              : 1 - ease_in(in, 2 - 2 * progress) / 2;
    return ease_in(in, progress);
}
