// One pixel of a destination that has fewer than 8 bits a channel, dithered as bitmap/dither.h
// describes. The result is exactly one of the destination's levels, so no driver rounds it.

in vec2 position;
layout(location = 0) out vec4 color;

uniform ivec3 dip_highest; // The highest level of each channel of the destination.

void main()
{
    ivec2 pixel = ivec2(position);
    int mixed = pixel.x ^ pixel.y;
    int threshold = (mixed & 1) << 3 | (pixel.y & 1) << 2 | (mixed & 2) | (pixel.y & 2) >> 1;

    ivec4 levels = ivec4(dip_levels(dip_image, pixel));
    ivec3 lower = levels.rgb * dip_highest / 255;
    ivec3 below = (lower * 255 + dip_highest / 2) / dip_highest;
    ivec3 above = ((lower + 1) * 255 + dip_highest / 2) / dip_highest;
    bvec3 goes_up = greaterThan(32 * (levels.rgb - below), (2 * threshold + 1) * (above - below));
    color = vec4(vec3(lower + ivec3(goes_up)) / vec3(dip_highest), float(levels.a) / 255.0);
}
