// The Mandelbrot set. The colour fades before the rounds that would magnify rounding.
#define MOST_ROUNDS 200
#define TAU 6.28318530718

bool escapes(vec2 c, out float rounds)
{
    vec2 z = vec2(0);
    int n = 0;
    do {
        z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + c;
        if (dot(z, z) > 4096.0) {
            rounds = float(n) - log2(log2(length(z))) + 3.0;
            return true;
        }
    } while (++n < MOST_ROUNDS);
    rounds = 0.0;
    return false;
}

vec4 shade(vec4 color, vec2 position)
{
    float rounds;
    if (!escapes((dip_uv - vec2(0.7, 0.5)) * 3.0, rounds))
        discard;
    vec3 hue = 0.5 + 0.5 * cos(TAU * (rounds * 0.05 + vec3(0.0, 0.33, 0.67)));
    return vec4(hue * exp(-0.2 * rounds), 1.0);
}
