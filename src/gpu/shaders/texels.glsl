// Reading textures exactly. Colours here are in levels, whole numbers from 0 to 255. No sum needs
// more than 24 bits, so floats hold every one exactly, in any order of evaluation.
//
// A custom material's source shares the fragment shader, so all of its global names begin with dip_.
// So do the names of all uniforms, in any shader: no constant of a material may be taken for one.

uniform sampler2D dip_image;

vec4 dip_levels(sampler2D from, ivec2 texel)
{
#if UNCHANGED // The texel goes to the blend as it is, so it may stay a fraction.
    return texelFetch(from, texel, 0);
#else
    return round(texelFetch(from, texel, 0) * 255.0);
#endif
}

// As linear_tap() in quad.h. `last` is the size less one.
ivec2 dip_linear_taps(ivec2 coordinates, ivec2 shift, ivec2 last)
{
    ivec2 one = ivec2(1) << shift;
    ivec2 bias = (one >> 1) - (one >> (WEIGHT_BITS + 1));
    ivec2 centred = clamp(coordinates - bias, ivec2(0), last << shift);
    uvec2 fraction = uvec2(centred) << (32 - shift);
    return centred >> shift << WEIGHT_BITS | ivec2(fraction >> (32 - WEIGHT_BITS));
}

// As bilinear() in bilinear.h.
vec4 dip_bilinear(sampler2D from, ivec2 first, ivec2 weights)
{
    const float weight_step = 1.0 / float(1 << WEIGHT_BITS);
    // A neighbour without weight may be past the edge, so it is not read.
    ivec2 second = first + min(weights, 1);
    vec2 fraction = vec2(weights) * weight_step;
    vec4 top_right = dip_levels(from, ivec2(second.x, first.y));
    vec4 bottom_left = dip_levels(from, ivec2(first.x, second.y));
    vec4 above = mix(dip_levels(from, first), top_right, fraction.x);
    vec4 below = mix(bottom_left, dip_levels(from, second), fraction.x);
    const float rounding = float(BILINEAR_ROUNDING) * weight_step * weight_step;
    return floor(mix(above, below, fraction.y) + rounding);
}
