// What a custom material's source can use. Its constants, and then the source, follow this.

uniform sampler2D dip_textures[4];

vec4 dip_texel(sampler2D from, ivec2 texel)
{
    return texelFetch(from, clamp(texel, ivec2(0), textureSize(from, 0) - 1), 0);
}

// As dip_sample() in C.
vec4 dip_sample(sampler2D from, vec2 position)
{
    const float one = float(1 << WEIGHT_BITS);
    vec2 last = vec2(textureSize(from, 0) - 1) * one;
    ivec2 tap = ivec2(clamp(position * one - 0.5 * (one - 1.0), vec2(0.0), last));
    return dip_bilinear(from, tap >> WEIGHT_BITS, tap & ((1 << WEIGHT_BITS) - 1)) * (1.0 / 255.0);
}

// Undefine all that write_prelude() defines, since the author may use these names.
#undef VARYING
#undef MOST_GENERAL
#undef MIXES
#undef MINIFIES
#undef UNCHANGED
#undef RECOLORED
#undef SHARES
#undef MASKED
#undef WARPS
#undef CUSTOM
#undef QUAD_COPY
#undef QUAD_OBLIQUE
#undef QUAD_TRIANGLE
#undef COLOR_BITS
#undef WEIGHT_BITS
#undef BILINEAR_ROUNDING
