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
vec4 dip_frame, dip_values;
vec2 dip_uv;
vec4 shade(vec4 color, vec2 position);
#endif

// Clamps levels to a valid stored pixel, which has no colour above alpha.
vec4 dip_limit(vec4 levels)
{
    return clamp(levels, 0.0, clamp(levels.a, 0.0, 255.0));
}

#if CUSTOM
// As in shading_kernel.h. `own` is the position in the quad's own texture.
vec4 dip_shade(vec4 levels, vec2 own)
{
    vec2 local = own - vec2(dip_signed_halves(dip_inputs.x));
    vec2 size = vec2(dip_upright_size(dip_frame_kept, dip_inputs));
    bool is_outside = any(lessThan(local, vec2(0.0))) || any(greaterThanEqual(local, size));
    if (dip_inputs.z >> 16 != 0u && is_outside)
        levels = vec4(0.0);
    dip_frame = vec4(dip_signed_halves(dip_frame_kept.x), dip_halves(dip_frame_kept.y));
    dip_uv = local / size;
#if MOST_GENERAL == QUAD_TRIANGLE
    dip_values = vec4(0.0);
#else
    dip_values = dip_own_values;
#endif
    uint turns = dip_inputs.z & 3u;
    vec2 along = (turns & 1u) != 0u ? local.yx : local;
    vec2 position = mix(dip_frame.xy + along, dip_frame.xy + dip_frame.zw - along,
                        bvec2(turns == 1u || turns == 2u, turns >= 2u));
    return dip_limit(floor(shade(levels * (1.0 / 255.0), position) * 255.0 + 0.5));
}
#endif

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
#if CUSTOM
    place.zw += dip_halves(dip_inputs.y) << shift; // The inset is zero without padding.
#endif
    if (any(greaterThan(place, uvec4(dip_halves(dip_coverage.y), dip_coverage.zw))))
        discard;
#endif

#if WARPS
    ivec2 unwarped = ivec2(mapped);
    mapped = dip_warp(mapped, dip_quad_frame.zw + 1);
#endif

#if CUSTOM // A padded quad's positions are not held within its frame.
    ivec2 beyond = ivec2(mapped) >> shift << 8 | ivec2(mapped << (32 - shift) >> 24);
#endif
#if MINIFIES || CUSTOM
    ivec2 inside = clamp(ivec2(mapped), ivec2(0), ((dip_quad_frame.zw + 1) << shift) - 1);
    ivec2 fine = inside >> shift << 8 | ivec2(uvec2(inside) << (32 - shift) >> 24);
#endif

    vec4 levels;
#if MINIFIES
    if (dip_mips.w != 0u) {
        levels = dip_minified_sample(fine);
        fine = clamp(fine + dip_base_offset(), ivec2(0), (dip_kept_size() << 8) - 1);
#if CUSTOM
        beyond += dip_base_offset();
#endif
    } else
#endif
    {
#if MIXES
        ivec2 taps = dip_linear_taps(ivec2(mapped), shift, dip_quad_frame.zw);
        levels = dip_bilinear(dip_image, dip_quad_frame.xy + (taps >> WEIGHT_BITS),
                              taps & ((1 << WEIGHT_BITS) - 1));
#else
        ivec2 texel = clamp(ivec2(mapped) >> shift, ivec2(0), dip_quad_frame.zw);
        levels = dip_levels(dip_image, dip_quad_frame.xy + texel);
#endif
    }

#if CUSTOM
    fine = dip_inputs.z >> 16 != 0u ? beyond : fine;
    vec2 position = vec2((dip_quad_frame.xy << 8) + fine) * (1.0 / 256.0);
#if WARPS
    if (dip_warp_kind() == dip_warp_constant)
        position = vec2(unwarped) / vec2(ivec2(1) << dip_warp_bits());
#endif
    levels = dip_shade(levels, position);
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
#if INPUTS // As flash_matrix() in color_matrix.h.
    uvec3 flash = ((uvec3(dip_inputs.w) >> uvec3(0, 8, 16) & 255u) * 1024u + 127u) / 255u;
    if (dip_inputs.w != 0u)
        levels.rgb = min(floor(levels.rgb + vec3(flash) * levels.a / 1024.0 + 0.5), levels.a);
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
