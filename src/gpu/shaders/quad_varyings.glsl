// What the vertex shader tells the fragment shader about a quad. None of it is interpolated.

flat VARYING vec4 tint; // From 0 to 1.

#if MOST_GENERAL == QUAD_COPY
flat VARYING ivec2 pixel_to_texel;
#else
// The mapping is unsigned, so that it wraps as in quad.h.
flat VARYING uvec4 steps;       // (u, v) for each pixel across, then for each pixel down.
flat VARYING uvec4 start_shift; // (u, v) at pixel (0, 0), then their fraction bits.
flat VARYING ivec4 frame;       // The first texel, then the size less one.
#endif

#if MOST_GENERAL == QUAD_OBLIQUE
// The first pixel of the bounds and their size less one, two halves to a word; then the largest
// (u, v) that is covered.
flat VARYING uvec4 coverage;
#endif

uvec2 halves(uint word)
{
    return uvec2(word & 0xffffu, word >> 16);
}
