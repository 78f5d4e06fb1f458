// The part of the vertex shader that handles a triangle.

#if MOST_GENERAL == QUAD_TRIANGLE
layout(location = 3) in uvec3 edges; // These eight inputs are a Triangle, word for word.
layout(location = 4) in uvec3 edges_dx;
layout(location = 5) in uvec3 edges_dy;
layout(location = 6) in uvec4 color;
layout(location = 7) in uvec4 color_dx;
layout(location = 8) in uvec4 color_dy;
layout(location = 9) in uvec3 x_bits;
layout(location = 10) in uvec3 y_bits;

vec2 triangle_corner(int index)
{
    return uintBitsToFloat(uvec2(x_bits[index % 3], y_bits[index % 3]));
}

void pass_triangle_on(uvec2 first_pixel, bool true_edges)
{
    uint tested = true_edges ? 0u : 1u;
    dip_edges = (edges - first_pixel.x * edges_dx - first_pixel.y * edges_dy) * tested;
    dip_edges_dx = edges_dx * tested;
    dip_edges_dy = edges_dy * tested;
    dip_color = color - first_pixel.x * color_dx - first_pixel.y * color_dy;
    dip_color_dx = color_dx;
    dip_color_dy = color_dy;
}

// Moves a corner of the bounds to that of a rectangle on the triangle's longest side, which holds
// the triangle with `margin` to spare, unless the bounds are smaller.
void wrap_triangle(inout vec2 corner, ivec2 side, vec2 size, float margin)
{
    int longest = 0;
    float base = 0.0;
    for (int i = 0; i < 3; i++) {
        float side_length = distance(triangle_corner(i), triangle_corner(i + 1));
        if (side_length > base) {
            longest = i;
            base = side_length;
        }
    }
    vec2 start = triangle_corner(longest);
    vec2 along = (triangle_corner(longest + 1) - start) / base;
    vec2 inward = vec2(-along.y, along.x);
    vec2 extent = vec2(base, dot(triangle_corner(longest + 2) - start, inward)) + 2.0 * margin;
    if (extent.x * extent.y >= size.x * size.y)
        return;
    vec2 place = vec2(side) * extent - margin;
    corner = start + place.x * along + place.y * inward;
}
#endif
