// One pixel of an image that is shrunk by area along one axis, as Footprint in presentation.h
// defines it. No weighted sum reaches 2^24, so a float holds it exactly.

in vec2 position;
layout(location = 0) out vec4 color;

uniform ivec3 dip_shrink; // The scale's numerator and denominator, and the axis: 0 for x, 1 for y.
uniform ivec2 dip_side;   // Along that axis, FittedSide's `first` and `pixels`.

void main()
{
    const int scale_bits = 24; // AREA_SCALE_BITS.
    int unit = dip_shrink.x;
    ivec2 along = ivec2(1 - dip_shrink.z, dip_shrink.z);
    ivec2 pixel = ivec2(position);
    ivec2 size = textureSize(dip_image, 0);
    int index = along.x * pixel.x + along.y * pixel.y;
    int start = (dip_side.x + index) * dip_shrink.y;
    int end = dip_side.x + index + 1 < dip_side.y ? start + dip_shrink.y
                                                  : (along.x * size.x + along.y * size.y) * unit;

    int first = start / unit;
    ivec2 texel = pixel + along * (first - index);
    vec4 sum = vec4(0.0);
    for (int edge = first * unit; edge < end; edge += unit, texel += along)
        sum += dip_levels(dip_image, texel) * float(min(edge + unit, end) - max(edge, start));

    uint scale = uint(((1 << scale_bits) + (end - start) / 2) / (end - start));
    color = vec4((uvec4(sum) * scale + (1u << (scale_bits - 1))) >> scale_bits) * (1.0 / 255.0);
}
