// A round Gaussian blur of radius given.y, with a streak along a turned axis.
#ifdef GL_ES
precision highp float;
#endif
#define STREAK_TAPS 7
#define BELL(d, sigma) exp(-dot(d, d) / (2.0 * (sigma) * (sigma)))

void add_tap(inout vec4 sum, inout float total, sampler2D image, vec2 at, float weight)
{
    sum += dip_sample(image, at) * weight;
    total += weight;
}

vec4 shade(vec4 color, vec2 position)
{
    int radius = int(given.y);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = -radius; y <= radius; y++) {
        for (int x = -radius; x <= radius; ++x) {
            if (x * x + y * y > radius * radius)
                continue;
            vec2 offset = vec2(x, y);
            add_tap(sum, total, dip_image, position + offset, BELL(offset, given.y * 0.5));
        }
    }
    vec2 along = vec2(cos(given.x), sin(given.x));
    for (int i = 1; i <= STREAK_TAPS; i++)
        add_tap(sum, total, dip_image, position + along * float(i), 1.0 / float(i));
    return sum / total;
}
