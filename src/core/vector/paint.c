/* Makes the ramp of a gradient. Colours are mixed premultiplied. */
#include "core/vector/paint.h"

int32_t dip_ramp_length(const Paint *paint)
{
    bool is_even = paint->stop_count == 2 && paint->stops[0].at == 0 && paint->stops[1].at == 1;
    return is_even ? SHORT_RAMP : LONG_RAMP;
}

/* A texel has the colour at its middle. The first and the last are also what a padded gradient
 * keeps beyond its ends, so they have the end stops' own colours. */
void dip_ramp_fill(const Paint *paint, Pixel *ramp)
{
    int32_t length = dip_ramp_length(paint);
    const dip_gradient_stop *stops = paint->stops;
    int32_t count = (int32_t)paint->stop_count;
    int32_t texel = 0;
    for (int32_t i = 0; i <= count; i++) {
        const dip_gradient_stop *from = &stops[max_int(i - 1, 0)];
        const dip_gradient_stop *to = &stops[min_int(i, count - 1)];
        int32_t end = i < count ? ceil_int((double)to->at * length - 0.5) : length;
        uint64_t first = pixel_spread(pixel_from_color(from->color));
        uint64_t second = pixel_spread(pixel_from_color(to->color));
        double span = max_real(((double)to->at - from->at) * length, 1e-3);
        double start = to == from ? 0 : (texel + 0.5 - (double)from->at * length) / span;
        /* The second colour's share of 256, with 16 fraction bits. */
        int64_t share = (int64_t)(start * (1 << 24)) + (1 << 15);
        int64_t step = to == from ? 0 : (int64_t)((1 << 24) / span);
        for (; texel < end; texel++, share += step) {
            uint64_t weight = (uint64_t)share >> 16;
            ramp[texel] =
                pixel_narrow((first * (256 - weight) + second * weight + SPREAD_ONES * 128) >> 8);
        }
    }
    ramp[0] = pixel_from_color(stops[0].color);
    ramp[length - 1] = pixel_from_color(stops[count - 1].color);
}
