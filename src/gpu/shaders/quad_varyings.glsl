// What the vertex shader tells the fragment shader about a quad. None of it is interpolated.
// None may depend on the corner either, since the provoking vertex can be the first or the last.

#if MOST_GENERAL == QUAD_TRIANGLE
// As in triangle.h, but from pixel (0, 0): the values there, for each pixel across, and down.
flat VARYING uvec3 dip_edges, dip_edges_dx, dip_edges_dy;
flat VARYING uvec4 dip_color, dip_color_dx, dip_color_dy;
#else
flat VARYING vec4 dip_tint; // From 0 to 1.
#endif

#if MOST_GENERAL == QUAD_COPY
flat VARYING ivec2 dip_pixel_to_texel;
#else
// The mapping is unsigned, so that it wraps as in quad.h.
flat VARYING uvec4 dip_steps;       // (u, v) for each pixel across, then for each pixel down.
flat VARYING uvec4 dip_start_shift; // (u, v) at pixel (0, 0), then their fraction bits.
flat VARYING ivec4 dip_quad_frame;  // The first texel, then the size less one.
#endif

#if MOST_GENERAL >= QUAD_OBLIQUE
// The first pixel of the bounds and their size less one, two halves to a word; then the largest
// (u, v) that is covered.
flat VARYING uvec4 dip_coverage;
#endif

#if MINIFIES
flat VARYING uvec4 dip_window, dip_mips; // The first eight words of a Minification.
#endif

#if MASKED
flat VARYING uvec4 dip_piece; // A MaskPiece, word for word.
#endif

#if CUSTOM
flat VARYING uvec4 dip_frame_kept; // The second four words of a QuadInputs.
#if MOST_GENERAL != QUAD_TRIANGLE
flat VARYING vec4 dip_own_values;
#endif
#endif
#if INPUTS
// Its third four words: the upright corner, the inset, the turns with the padding, and the flash.
flat VARYING uvec4 dip_inputs;
#endif

ivec2 dip_signed_halves(uint word)
{
    return ivec2(uvec2(word << 16, word)) >> 16;
}

uvec2 dip_halves(uint word)
{
    return uvec2(word & 0xffffu, word >> 16);
}

#if CUSTOM
// As inputs_upright_size() in quad_inputs.h.
uvec2 dip_upright_size(uvec4 frame_kept, uvec4 inputs)
{
    return (inputs.z & 1u) != 0u ? dip_halves(frame_kept.y).yx : dip_halves(frame_kept.y);
}
#endif
