// One pixel of a filter pass, as filter.h defines it. FILTER is the pass's kind. Colours are in
// levels, and no sum reaches 2^24, so only FILTER_BLEND is ever rounded.

layout(location = 0) out vec4 color;

// For the source and then the backdrop: the first and the last texel that may be read, and then the
// offset, whether it clamps and whether it is alpha.
uniform ivec4 dip_sources[4];
// The axes as an x and a y of 0 or 1, the radius, and the gain, the solid reach or the blend mode.
uniform ivec4 dip_settings;

vec4 fetch(sampler2D from, ivec4 bounds, ivec4 reading, ivec2 pixel)
{
    ivec2 wanted = pixel + reading.xy;
    ivec2 texel = min(max(wanted, bounds.xy), bounds.zw);
    vec4 levels = dip_levels(from, texel);
    levels = reading.w != 0 ? levels.aaaa : levels;
    return reading.z != 0 || texel == wanted ? levels : vec4(0.0);
}

vec4 source_at(ivec2 pixel)
{
    return fetch(dip_image, dip_sources[0], dip_sources[1], pixel);
}

#if FILTER == FILTER_HALVE
vec4 four_along(ivec2 pixel, ivec2 axis)
{
    if (axis == ivec2(0))
        return 8.0 * source_at(pixel);
    return source_at(pixel - axis) + 3.0 * (source_at(pixel) + source_at(pixel + axis)) +
           source_at(pixel + 2 * axis);
}

vec4 filtered(ivec2 pixel)
{
    ivec2 across = ivec2(dip_settings.x, 0);
    ivec2 down = ivec2(0, dip_settings.y);
    pixel <<= dip_settings.xy;
    vec4 sum = four_along(pixel, across);
    if (down.y == 0)
        sum *= 8.0;
    else
        sum = four_along(pixel - down, across) + 3.0 * (sum + four_along(pixel + down, across)) +
              four_along(pixel + 2 * down, across);
    return floor(sum * (1.0 / 64.0) + 0.5);
}
#endif

#if FILTER == FILTER_CONVOLVE
uniform float dip_weights[MOST_CONVOLVED_RADIUS + 1]; // Each is a fraction of one.

vec4 filtered(ivec2 pixel)
{
    vec4 sum = dip_weights[0] * source_at(pixel);
    for (int i = 1; i <= dip_settings.z; i++)
        sum += dip_weights[i] *
               (source_at(pixel - i * dip_settings.xy) + source_at(pixel + i * dip_settings.xy));
    float gain = float(dip_settings.w) * (1.0 / float(GAIN_ONE));
    return min(floor(floor(sum + 0.5) * gain + 0.5), 255.0);
}
#endif

#if FILTER == FILTER_DILATE
uniform float dip_weights[MOST_FILTER_WEIGHTS]; // Each is a fraction of one.

// The four pixels at (i, j) and its mirror images have one weight.
vec4 filtered(ivec2 pixel)
{
    float best = 0.0;
    for (int j = 0; j <= dip_settings.z && best < 255.0; j++) {
        for (int i = 0; i <= dip_settings.z; i++) {
            int beyond = i * i + j * j - dip_settings.w;
            if (beyond > MOST_FILTER_WEIGHTS)
                break;
            float weight = beyond > 0 ? dip_weights[max(beyond - 1, 0)] : 1.0;
            if (weight == 0.0)
                continue;
            float above = max(source_at(pixel + ivec2(-i, -j)).a, source_at(pixel + ivec2(i, -j)).a);
            float below = max(source_at(pixel + ivec2(-i, j)).a, source_at(pixel + ivec2(i, j)).a);
            best = max(best, weight * max(above, below));
        }
    }
    return vec4(floor(best + 0.5));
}
#endif

#if FILTER == FILTER_BLEND // These are the functions of blend_modes.h.
uniform sampler2D dip_backdrop;

const float least_divisor = 1e-9;

vec3 hard_light(vec3 backdrop, vec3 source)
{
    return mix(2.0 * source * backdrop, 1.0 - 2.0 * (1.0 - source) * (1.0 - backdrop),
               greaterThan(source, vec3(0.5)));
}

vec3 soft_light(vec3 backdrop, vec3 source)
{
    vec3 lightest = mix(((16.0 * backdrop - 12.0) * backdrop + 4.0) * backdrop, sqrt(backdrop),
                        greaterThan(backdrop, vec3(0.25)));
    vec3 room = mix(backdrop * (1.0 - backdrop), lightest - backdrop, greaterThan(source, vec3(0.5)));
    return backdrop + (2.0 * source - 1.0) * room;
}

float least_channel(vec3 rgb)
{
    return min(min(rgb.r, rgb.g), rgb.b);
}

float greatest_channel(vec3 rgb)
{
    return max(max(rgb.r, rgb.g), rgb.b);
}

float luminosity_of(vec3 rgb)
{
    return min(dot(rgb, vec3(0.3, 0.59, 0.11)), 1.0);
}

float saturation_of(vec3 rgb)
{
    return greatest_channel(rgb) - least_channel(rgb);
}

vec3 with_luminosity(vec3 rgb, float wanted)
{
    float own = luminosity_of(rgb);
    vec2 scales = vec2(wanted, 1.0 - wanted) /
                  max(vec2(own - least_channel(rgb), greatest_channel(rgb) - own), least_divisor);
    return (rgb - own) * min(min(scales.x, scales.y), 1.0) + wanted;
}

vec3 with_saturation(vec3 rgb, float wanted)
{
    return (rgb - least_channel(rgb)) * (wanted / max(saturation_of(rgb), least_divisor));
}

vec3 mix_colors(vec3 backdrop, vec3 source, int blend)
{
    if (blend == BLEND_CSS_MULTIPLY)
        return backdrop * source;
    if (blend == DIP_BLEND_OVERLAY)
        return hard_light(source, backdrop);
    if (blend == DIP_BLEND_DARKEN)
        return min(backdrop, source);
    if (blend == DIP_BLEND_LIGHTEN)
        return max(backdrop, source);
    if (blend == DIP_BLEND_COLOR_DODGE)
        return min(backdrop / max(1.0 - source, least_divisor), 1.0);
    if (blend == DIP_BLEND_COLOR_BURN)
        return 1.0 - min((1.0 - backdrop) / max(source, least_divisor), 1.0);
    if (blend == DIP_BLEND_HARD_LIGHT)
        return hard_light(backdrop, source);
    if (blend == DIP_BLEND_SOFT_LIGHT)
        return soft_light(backdrop, source);
    if (blend == DIP_BLEND_DIFFERENCE)
        return abs(backdrop - source);
    if (blend == DIP_BLEND_EXCLUSION)
        return backdrop + source - 2.0 * backdrop * source;
    vec3 rgb = blend == DIP_BLEND_HUE          ? with_saturation(source, saturation_of(backdrop))
               : blend == DIP_BLEND_SATURATION ? with_saturation(backdrop, saturation_of(source))
               : blend == DIP_BLEND_COLOR      ? source
                                               : backdrop;
    return with_luminosity(rgb, luminosity_of(blend == DIP_BLEND_LUMINOSITY ? source : backdrop));
}

// GL's division is not exact, and dodge and burn need a full channel to give exactly 1.
vec3 straight_color(vec4 levels)
{
    return mix(levels.rgb / max(levels.a, 1.0), vec3(1.0), greaterThanEqual(levels.rgb, levels.aaa));
}

vec4 filtered(ivec2 pixel)
{
    vec4 above = source_at(pixel);
    vec4 below = fetch(dip_backdrop, dip_sources[2], dip_sources[3], pixel);
    vec3 own = straight_color(above);
    vec3 mixed = mix_colors(straight_color(below), own, dip_settings.w);
    return vec4(floor(mix(own, mixed, below.a * (1.0 / 255.0)) * above.a + 0.5), above.a);
}
#endif

void main()
{
    color = filtered(ivec2(gl_FragCoord.xy)) * (1.0 / 255.0);
}
