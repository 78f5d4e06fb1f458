// What a custom material's source can use. Its constants, and then the source, follow this.

uniform sampler2D dip_textures[4];

// The quad itself may sample a repacked page, but the source sees the texture as it was given.
uniform sampler2D dip_given_image;
#define dip_image dip_given_image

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

// These two are as in built_ins_sampling.c.
vec4 dip_frame_texel(ivec2 texel)
{
    bool is_inside = all(greaterThanEqual(texel, ivec2(dip_halves(dip_frame_kept.z)))) &&
                     all(lessThan(texel, ivec2(dip_halves(dip_frame_kept.w))));
    return is_inside ? dip_texel(dip_image, texel) : vec4(0.0);
}

vec4 dip_frame_sample(vec2 position)
{
    vec2 inside = min(max(position, vec2(dip_halves(dip_frame_kept.z)) + 0.5),
                      vec2(dip_halves(dip_frame_kept.w)) - 0.5);
    vec2 shares = max(1.0 - abs(position - inside), 0.0);
    return dip_sample(dip_image, inside) * (shares.x * shares.y);
}

// Undefine all that write_prelude() defines, since the author may use these names.
#undef VARYING
#undef MOST_GENERAL
#undef MIXES
#undef MINIFIES
#undef UNCHANGED
#undef RECOLORED
#undef INPUTS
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
