// One pixel of the presented image, from the taps of its column and its row.

in vec2 position;
layout(location = 0) out vec4 color;

uniform isampler2D dip_taps;

void main()
{
    ivec2 pixel = ivec2(position);
    ivec2 tap = ivec2(texelFetch(dip_taps, ivec2(pixel.x, 0), 0).r,
                      texelFetch(dip_taps, ivec2(pixel.y, 1), 0).r);
#if MIXES
    color = dip_bilinear(dip_image, tap >> WEIGHT_BITS, tap & ((1 << WEIGHT_BITS) - 1)) * (1.0 / 255.0);
#else
    color = texelFetch(dip_image, tap >> WEIGHT_BITS, 0);
#endif
}
