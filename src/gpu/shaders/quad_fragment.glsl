// The source colour of one pixel: exactly what the functions of quad.h, triangle.h and
// color_matrix.h give.

layout(location = 0) out vec4 dip_source;

#if RECOLORED
uniform mat4 dip_color_matrix;
// 1 for the multiply blend, else 0. Blending as two products would round twice, so the shader gives
// the whole factor, s + 1 - sa.
uniform float dip_multiplies;
#endif
#if CUSTOM
vec4 shade(vec4 color, vec2 position);
#endif

// Clamps levels to a valid stored pixel, which has no colour above alpha.
vec4 dip_limit(vec4 levels)
{
    return clamp(levels, 0.0, clamp(levels.a, 0.0, 255.0));
}

#if MOST_GENERAL == QUAD_COPY
vec4 dip_quad_sample(uvec2 pixel)
{
    return dip_levels(dip_image, ivec2(pixel) + dip_pixel_to_texel);
}
#else
vec4 dip_quad_sample(uvec2 pixel)
{
    uvec2 mapped = dip_start_shift.xy + pixel.x * dip_steps.xy + pixel.y * dip_steps.zw;
    ivec2 shift = ivec2(dip_start_shift.zw);
#if MOST_GENERAL >= QUAD_OBLIQUE
    uvec4 place = uvec4(pixel - dip_halves(dip_coverage.x), mapped);
    if (any(greaterThan(place, uvec4(dip_halves(dip_coverage.y), dip_coverage.zw))))
        discard;
#endif

#if WARPS
    ivec2 unwarped = ivec2(mapped);
    mapped = dip_warp(mapped, dip_frame.zw + 1);
#endif

#if MINIFIES || CUSTOM
    ivec2 inside = clamp(ivec2(mapped), ivec2(0), ((dip_frame.zw + 1) << shift) - 1);
    ivec2 fine = inside >> shift << 8 | ivec2(uvec2(inside) << (32 - shift) >> 24);
#endif

    vec4 levels;
#if MINIFIES
    if (dip_mips.w != 0u) {
        levels = dip_minified_sample(fine);
        fine = clamp(fine + dip_base_offset(), ivec2(0), (dip_kept_size() << 8) - 1);
    } else
#endif
    {
#if MIXES
        ivec2 taps = dip_linear_taps(ivec2(mapped), shift, dip_frame.zw);
        levels = dip_bilinear(dip_image, dip_frame.xy + (taps >> WEIGHT_BITS),
                              taps & ((1 << WEIGHT_BITS) - 1));
#else
        levels = dip_levels(dip_image,
                            dip_frame.xy + clamp(ivec2(mapped) >> shift, ivec2(0), dip_frame.zw));
#endif
    }

#if CUSTOM
    vec2 position = vec2((dip_frame.xy << 8) + fine) * (1.0 / 256.0);
#if WARPS
    if (dip_warp_kind() == dip_warp_constant)
        position = vec2(unwarped) / vec2(ivec2(1) << dip_warp_bits());
#endif
    levels = dip_limit(floor(shade(levels * (1.0 / 255.0), position) * 255.0 + 0.5));
#endif
    return levels;
}
#endif

#if UNCHANGED
void main()
{
    dip_source = dip_quad_sample(uvec2(gl_FragCoord.xy));
}
#else
void main()
{
    uvec2 pixel = uvec2(gl_FragCoord.xy);
#if MOST_GENERAL == QUAD_TRIANGLE
    if (any(lessThan(ivec3(dip_edges + pixel.x * dip_edges_dx + pixel.y * dip_edges_dy), ivec3(0))))
        discard;
    ivec4 fixed_color = ivec4(dip_color + pixel.x * dip_color_dx + pixel.y * dip_color_dy);
    vec4 tint = dip_limit(vec4(fixed_color >> COLOR_BITS)) * (1.0 / 255.0);
#else
    vec4 tint = dip_tint;
#endif

    // A product over 255 is at least 1/510 from a tie, which is far more than a float's error.
    vec4 levels = round(dip_quad_sample(pixel) * tint);
#if RECOLORED
    levels = dip_limit(floor(dip_color_matrix * levels + 0.5));
#endif
#if MASKED
    float coverage = dip_mask_coverage(pixel);
    levels = round(mix(levels, vec4(255.0), dip_erases) * coverage);
    levels.a += round(255.0 - 255.0 * coverage) * dip_keeps;
#endif
#if RECOLORED
    levels += (255.0 - levels.a) * dip_multiplies;
#endif
    dip_source = levels * (1.0 / 255.0);
}
#endif
