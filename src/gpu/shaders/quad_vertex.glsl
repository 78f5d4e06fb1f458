// One corner of a quad. The triangles only have to reach every pixel that the quad covers: the
// fragment shader decides the rest. With multisampling, though, they are the quad's true edges.

layout(location = 0) in uvec4 bounds_frame; // These three inputs are a Quad, word for word.
layout(location = 1) in uvec4 tint_kind_start;
layout(location = 2) in uvec4 quad_steps;
#if SHARES
layout(location = 13) in uint shared_place; // The frame's first texel on the shared page.
#endif
#if MASKED
layout(location = 13) in uvec4 piece;
#endif
#if MINIFIES
layout(location = 11) in uvec4 minification_window;
layout(location = 12) in uvec4 minification_mips;
#endif
#if INPUTS // These are a QuadInputs, word for word. A triangle has no values.
#if CUSTOM && MOST_GENERAL != QUAD_TRIANGLE
layout(location = 3) in uvec4 value_bits;
#endif
layout(location = 14) in uvec4 frame_kept;
layout(location = 15) in uvec4 inputs;
#endif

uniform ivec3 dip_placement; // The surface's width, height and samples.

// Rounding here, clipping and snapping to a sixteenth move an edge by less than this many pixels.
const float MARGIN = 0.25;

ivec2 corner_side()
{
    return ivec2(gl_VertexID & 1, gl_VertexID >> 1);
}

uvec4 bytes(uint word)
{
    return (uvec4(word) >> uvec4(0, 8, 16, 24)) & 255u;
}

#if MOST_GENERAL == QUAD_OBLIQUE
// Edges that meet at an angle with a smaller sine give corners that are far off and imprecise.
const float FLATTEST = 0.2;

// The pixels where 0 <= u < extent form a strip. Returns its two edges as distances along
// `normal` from the centre of the first pixel, where u is `start`, cut down to what the bounds
// reach so that they stay small and exact however far a texel is stretched.
vec2 strip(int start, int extent, float slope, vec2 normal, vec2 size)
{
    // In integers where floats would cancel, and in floats where integers would overflow.
    float rest = start >= 0 ? float(extent - start) : float(extent) - float(start);
    // The nudge settles the ties when there is no slope, and the strip is everything or nothing.
    vec2 edges = (vec2(-float(start), rest) - 0.001) / max(slope, 1e-9);
    float middle = dot(normal, 0.5 * size - 0.5);
    float reach = dot(abs(normal), 0.5 * size) + 1.0;
    return clamp(edges, middle - reach, middle + reach);
}

// Moves a corner of the bounds, taken from their top left, to the same corner of the frame, unless
// the bounds serve better. Returns whether it did.
bool turn_corner(inout vec2 corner, vec2 size, ivec2 start, ivec2 extent, bool true_edges)
{
    vec2 u_gradient = vec2(ivec2(quad_steps.xz));
    vec2 v_gradient = vec2(ivec2(quad_steps.yw));
    float u_slope = length(u_gradient);
    float v_slope = length(v_gradient);
    vec2 v_normal = v_slope > 0.0 ? v_gradient / v_slope : vec2(0.0, 1.0);
    vec2 u_normal = u_slope > 0.0 ? u_gradient / u_slope : vec2(v_normal.y, -v_normal.x);
    if (v_slope == 0.0)
        v_normal = vec2(-u_normal.y, u_normal.x);
    float sine = u_normal.x * v_normal.y - u_normal.y * v_normal.x;
    if (abs(sine) < FLATTEST)
        return false;

    vec2 margin = true_edges ? vec2(0.0) : vec2(-MARGIN, MARGIN);
    vec2 u_edges = strip(start.x, extent.x, u_slope, u_normal, size) + margin;
    vec2 v_edges = strip(start.y, extent.y, v_slope, v_normal, size) + margin;
    float area = (u_edges.y - u_edges.x) * (v_edges.y - v_edges.x) / abs(sine);
    // Across only two pixels, a step can have wrapped without the result doing so.
    if (!true_edges && (area >= size.x * size.y || min(size.x, size.y) <= 2.0))
        return false;

    ivec2 side = corner_side();
    float along_u = side.x == 0 ? u_edges.x : u_edges.y;
    float along_v = side.y == 0 ? v_edges.x : v_edges.y;
    corner = 0.5 + (along_u * vec2(v_normal.y, -v_normal.x) +
                    along_v * vec2(-u_normal.y, u_normal.x)) / sine;
    return true;
}
#endif

void main()
{
    uvec2 first_pixel = dip_halves(bounds_frame.x);
    ivec2 size = ivec2(dip_halves(bounds_frame.y) - first_pixel);
#if SHARES
    ivec2 first_texel = ivec2(dip_halves(shared_place));
#else
    ivec2 first_texel = ivec2(dip_halves(bounds_frame.z));
#endif
    vec2 corner = vec2(corner_side() * size);
    bool true_edges = dip_placement.z > 1;

#if MOST_GENERAL == QUAD_COPY
    dip_pixel_to_texel = first_texel - ivec2(first_pixel);
#else
    uvec2 frame_size = dip_halves(bounds_frame.w);
    uvec3 kind_shift = bytes(tint_kind_start.y).xyz;
    uvec2 start = tint_kind_start.zw;
    dip_steps = quad_steps;
    dip_start_shift = uvec4(start - first_pixel.x * quad_steps.xy - first_pixel.y * quad_steps.zw,
                            kind_shift.yz);
    dip_quad_frame = ivec4(first_texel, ivec2(frame_size) - 1);
#endif

    uvec2 last_covered = ~uvec2(0);
#if MOST_GENERAL == QUAD_OBLIQUE
    if (int(kind_shift.x) == QUAD_OBLIQUE) {
#if CUSTOM // As quad_with_padding() in quad_inputs.h.
        if (inputs.z >> 16 != 0u) {
            start += dip_halves(inputs.y) << kind_shift.yz;
            frame_size = dip_upright_size(frame_kept, inputs) + 2u * (inputs.z >> 16);
        }
#endif
        uvec2 extent = frame_size << kind_shift.yz;
        // A hard edge gives all of a pixel's samples or none, so its triangles must reach them all.
        bool hard_edged = (bytes(tint_kind_start.y).w & 1u) != 0u;
        bool turned = !(hard_edged && true_edges) &&
                      turn_corner(corner, vec2(size), ivec2(start), ivec2(extent), true_edges);
        if (!(turned && true_edges))
            last_covered = extent - 1u;
    }
#endif
#if MOST_GENERAL >= QUAD_OBLIQUE
    dip_coverage = uvec4(bounds_frame.x, bounds_frame.y - bounds_frame.x - 0x10001u, last_covered);
#endif

    corner += vec2(first_pixel);
#if MOST_GENERAL == QUAD_TRIANGLE
    pass_triangle_on(first_pixel, true_edges);
    if (true_edges)
        corner = triangle_corner(min(gl_VertexID, 2));
    else
        wrap_triangle(corner, corner_side(), vec2(size), MARGIN);
#else
    dip_tint = vec4(bytes(tint_kind_start.x)) / 255.0;
#endif
#if MASKED
    dip_piece = piece;
    if (!true_edges || int(bytes(tint_kind_start.y).x) < QUAD_OBLIQUE)
        corner = vec2(dip_halves(piece.x) + uvec2(corner_side()) * dip_halves(piece.y - piece.x));
#endif
#if INPUTS
    dip_inputs = inputs;
#endif
#if CUSTOM
    dip_frame_kept = frame_kept;
#if MOST_GENERAL != QUAD_TRIANGLE
    dip_own_values = uintBitsToFloat(value_bits);
#endif
#endif
#if MINIFIES
    dip_window = minification_window;
    dip_mips = minification_mips;
#endif
    gl_Position = vec4(corner * 2.0 / vec2(dip_placement.xy) - 1.0, 0.0, 1.0);
}
