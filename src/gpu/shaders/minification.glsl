// The sample of a minified quad: exactly what the functions of minification.h give. Fine coordinates
// have eight fraction bits, and shares add up to 256.

#if MINIFIES
uniform sampler2D dip_fine_page, dip_middle_page, dip_coarse_page;

ivec2 dip_kept_size()
{
    return ivec2(dip_halves(dip_window.w));
}

// What takes the quad's fine coordinates to those of the texels that trimming kept.
ivec2 dip_base_offset()
{
    return (ivec2(dip_halves(dip_window.y)) - ivec2(dip_halves(dip_window.z))) * 256;
}

vec4 dip_source_sample(sampler2D from, ivec2 first, ivec2 last, ivec2 level, ivec2 fine)
{
    ivec2 taps = dip_linear_taps(fine, level + 8, last);
    return dip_bilinear(from, first + (taps >> WEIGHT_BITS), taps & ((1 << WEIGHT_BITS) - 1));
}

vec4 dip_base_sample(ivec2 fine)
{
    return dip_source_sample(dip_image, dip_quad_frame.xy, dip_kept_size() - 1, ivec2(0),
                             fine + dip_base_offset());
}

vec4 dip_level_sample(sampler2D page, uint place, ivec2 level, ivec2 fine)
{
    return dip_source_sample(page, ivec2(dip_halves(place)),
                             (ivec2(dip_halves(dip_window.x)) - 1) >> level, level,
                             fine + ivec2(dip_halves(dip_window.y)) * 256);
}

vec4 dip_end_shares(vec4 sum)
{
    return floor(sum * (1.0 / 256.0) + 0.5);
}

int dip_box_tail(int side, int texels)
{
    return max(side - (2 * texels + 1) * 256, 0) * 128 / side;
}

float dip_box_share(int side, int offset)
{
    int texels = abs(offset);
    return float(texels == 0 ? 256 - 2 * dip_box_tail(side, 0)
                             : dip_box_tail(side, texels - 1) - dip_box_tail(side, texels));
}

vec4 dip_box_sample(ivec2 fine)
{
    ivec2 box = ivec2(dip_halves(dip_mips.x));
    ivec2 reach = (box + 255) >> 9;
    vec4 sum = vec4(0.0);
    for (int y = -reach.y; y <= reach.y; y++) {
        vec4 row = vec4(0.0);
        for (int x = -reach.x; x <= reach.x; x++)
            row += dip_base_sample(fine + ivec2(x, y) * 256) * dip_box_share(box.x, x);
        sum += dip_end_shares(row) * dip_box_share(box.y, y);
    }
    return dip_end_shares(sum);
}

vec4 dip_minified_sample(ivec2 fine)
{
    const uint levels_u = 1u, box = 3u; // Of MinifyMethod.
    uint method = dip_mips.w & 255u;
    if (method == box)
        return dip_box_sample(fine);
    ivec2 level = ivec2(uvec2(dip_mips.w) >> uvec2(8, 12) & 15u);
    vec2 shares = vec2(uvec2(dip_mips.w) >> uvec2(16, 24) & 255u);

    vec4 sum;
    if (level == ivec2(0))
        sum = dip_base_sample(fine);
    else
        sum = dip_level_sample(dip_fine_page, dip_mips.x, level, fine);
    sum *= 256.0 - shares.x - shares.y;
    ivec2 halved = method == levels_u ? ivec2(1, 0) : ivec2(0, 1);
    if (shares.x > 0.0)
        sum += dip_level_sample(dip_middle_page, dip_mips.y, level + halved, fine) * shares.x;
    if (shares.y > 0.0)
        sum += dip_level_sample(dip_coarse_page, dip_mips.z, level + 1, fine) * shares.y;
    return dip_end_shares(sum);
}
#endif
