/* Runs a custom material's span function. */
#include "bitmap/kernels/shading.h"

void dip_shade(const Shading *shading, const Quad *given, int32_t x, int32_t y, int32_t count,
               Pixel *colors)
{
    const Quad quad = *given;
    dip_vec2 positions[LONGEST_SPAN];
    for (int32_t i = 0; i < count; i++)
        positions[i] = sample_position(&shading->sampler, &quad, x + i, y);
    dip_span span = shading->inputs;
    span.count = count;
    span.colors = (dip_pixel *)colors;
    span.positions = positions;
    span.x = x;
    span.y = y;
    shading->run(&span);

    /* The kernels count on no colour being above alpha. */
    for (int32_t i = 0; i < count; i++) {
        int32_t alpha = (int32_t)pixel_alpha(colors[i]);
        Pixel sound = colors[i] & 0xff000000U;
        for (int channel = 0; channel < 3; channel++)
            sound |= (uint32_t)min_int((int32_t)pixel_channel(colors[i], channel), alpha)
                     << 8 * channel;
        colors[i] = sound;
    }
}
