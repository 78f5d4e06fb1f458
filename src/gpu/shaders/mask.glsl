// The coverage of a masked instance, and its warp: exactly what the functions of warp.h give.

#if MASKED
uniform sampler2D dip_mask_levels;
// 1 in the first of the two passes of replace blending, which only clears the way; else 0.
uniform float dip_erases;
// 1 for keep-inside blending, to which what the mask leaves out is opaque; else 0.
uniform float dip_keeps;

// From 0 to 1.
float dip_mask_coverage(uvec2 pixel)
{
    uvec2 place = pixel - dip_halves(dip_piece.x);
#if MOST_GENERAL >= QUAD_OBLIQUE // With multisampling, the instance is drawn over all of its quad.
    if (any(greaterThanEqual(place, dip_halves(dip_piece.y - dip_piece.x))))
        discard;
#endif
    if (dip_piece.z == 0xffffffffu)
        return 1.0;
    uint index = (dip_piece.z & 0xffffffu) + place.y * ((dip_piece.z >> 24) + 1u) + place.x;
    ivec2 texel = ivec2(index & 2047u, index >> 11);
    return round(texelFetch(dip_mask_levels, texel, 0).r * 255.0) * (1.0 / 255.0);
}
#endif

#if WARPS
const uint dip_warp_constant = 1u, dip_warp_plane = 2u, dip_warp_radial = 3u;

uint dip_warp_kind()
{
    return dip_piece.w & 7u;
}

ivec2 dip_warp_bits()
{
    return ivec2(dip_piece.ww >> uvec2(5, 10) & 31u);
}

int dip_warp_length(ivec2 point)
{
    int square = point.x * point.x + point.y * point.y;
    int guess = int(sqrt(float(square)));
    int excess = square - guess * guess;
    return guess - int(excess < 0) + int(excess > 2 * guess);
}

int dip_warp_angle(ivec2 point)
{
    ivec2 size = abs(point);
    int ratio = (min(size.x, size.y) << 15) / max(max(size.x, size.y), 1);
    int square = ratio * ratio >> 15;
    int angle = ratio * (41528 - (square * (12044 - (square * 3310 >> 15)) >> 15)) >> 17;
    angle = size.y > size.x ? 16384 - angle : angle;
    angle = point.x < 0 ? 32768 - angle : angle;
    return point.y < 0 ? 65535 - angle : angle;
}

// `size` is the frame's.
uvec2 dip_warp(uvec2 mapped, ivec2 size)
{
    uint kind = dip_warp_kind();
    if (kind == 0u)
        return mapped;
    ivec2 along = ivec2(mapped);
    int factor = int(dip_piece.w >> 16);
    if (kind > dip_warp_plane) {
        ivec2 point = along >> 16;
        along = ivec2(kind == dip_warp_radial ? dip_warp_length(point) - (point.x * factor >> 15)
                                              : dip_warp_angle(point) * factor,
                      0);
    }
    ivec2 bits = dip_warp_bits();
    uint extend = dip_piece.w >> 3 & 3u;
    ivec2 past_end = ivec2(0);
    if (extend == 0u) {
        along = max(along, 0);
        past_end = ((ivec2(1) << bits) - 1 - along) >> 31;
    } else if (extend == 2u) {
        along ^= -ivec2(uvec2(along) >> bits & 1u);
    }
    uvec2 phase = uvec2(along) << (32 - bits) | uvec2(past_end);
    int border = kind == dip_warp_plane ? factor : 0;
    uvec2 span = uvec2(size - 2 * border);
    return (phase >> 16) * span + ((phase & 0xffffu) * span >> 16) + uint(border << 16);
}
#endif
