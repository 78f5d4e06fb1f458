// The source colour of one pixel of a quad: exactly what the functions of quad.h give.

layout(location = 0) out vec4 color;

#if MOST_GENERAL == QUAD_COPY
vec4 quad_sample(uvec2 pixel)
{
    return levels_at(ivec2(pixel) + pixel_to_texel);
}
#else
vec4 quad_sample(uvec2 pixel)
{
    uvec2 mapped = start_shift.xy + pixel.x * steps.xy + pixel.y * steps.zw;
    ivec2 shift = ivec2(start_shift.zw);
#if MOST_GENERAL == QUAD_OBLIQUE
    uvec4 place = uvec4(pixel - halves(coverage.x), mapped);
    if (any(greaterThan(place, uvec4(halves(coverage.y), coverage.zw))))
        discard;
#endif

#if MIXES
    ivec2 one = ivec2(1) << shift;
    ivec2 bias = (one >> 1) - (one >> (WEIGHT_BITS + 1));
    ivec2 centred = clamp(ivec2(mapped) - bias, ivec2(0), frame.zw << shift);
    uvec2 fraction = uvec2(centred) << (32 - shift);
    return bilinear(frame.xy + (centred >> shift), ivec2(fraction >> (32 - WEIGHT_BITS)));
#else
    return levels_at(frame.xy + clamp(ivec2(mapped) >> shift, ivec2(0), frame.zw));
#endif
}
#endif

void main()
{
    // A product over 255 is at least 1/510 from a tie, which is far more than a float's error.
    color = round(quad_sample(uvec2(gl_FragCoord.xy)) * tint) * (1.0 / 255.0);
}
