/* Maps damage and colours from the backbuffer to the destination. */
#include "core/record/presentation.h"

/* `halves` is a distance in half texels; it is negative only just outside the image. */
static int32_t scale_edge(const Fitting *fitting, int32_t halves, bool round_up)
{
    int64_t divisor = 2 * (int64_t)fitting->denominator;
    int64_t scaled = (int64_t)max_int(halves, 0) * fitting->numerator;
    return (int32_t)((scaled + (round_up ? divisor - 1 : 0)) / divisor);
}

Rect dip_presentation_map(const Presentation *presentation, Rect source)
{
    const Fitting *fitting = &presentation->fitting;
    if (rect_is_empty(fitting->image))
        return (Rect){0};
    int32_t reach = presentation->mixes; /* A texel is mixed in up to its neighbours' centres. */
    Rect mapped = {scale_edge(fitting, 2 * source.left - reach, false),
                   scale_edge(fitting, 2 * source.top - reach, false),
                   scale_edge(fitting, 2 * source.right + reach, true),
                   scale_edge(fitting, 2 * source.bottom + reach, true)};
    if (presentation->averages) { /* The last column and row reach to the backbuffer's edge. */
        mapped.left = min_int(mapped.left, rect_size(fitting->whole).width - 1);
        mapped.top = min_int(mapped.top, rect_size(fitting->whole).height - 1);
    }
    return rect_intersect(rect_translate(mapped, fitting->whole.left, fitting->whole.top),
                          fitting->image);
}

static uint8_t quantize(uint32_t level, int32_t bits)
{
    if (bits >= 8)
        return (uint8_t)level;
    uint32_t highest = (1U << bits) - 1;
    return (uint8_t)((divide_255(level * highest) * 255 + highest / 2) / highest);
}

void dip_quantize_pixels(uint8_t *pixels, dip_size size, ChannelBits depth)
{
    if (!lacks_color_bits(depth) && depth.bits[3] >= 8)
        return;
    uint8_t shown[4][256];
    for (int i = 0; i < 4; i++) {
        uint8_t absent = i == 3 ? 255 : 0;
        for (uint32_t level = 0; level < 256; level++)
            shown[i][level] = depth.bits[i] > 0 ? quantize(level, depth.bits[i]) : absent;
    }
    size_t count = (size_t)size.width * (size_t)size.height * sizeof(Pixel);
    for (size_t at = 0; at < count; at++)
        pixels[at] = shown[at % 4][pixels[at]];
}
