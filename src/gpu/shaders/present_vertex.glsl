// One corner of the viewport, which is set to the image.

// The image's width and height, then 1 if GL's y leads down it, else -1.
uniform ivec3 dip_placement;

// In pixels from the image's top left. Pixel centres land half-way between whole numbers, so that
// interpolation cannot pick the wrong one. gl_FragCoord would not do: Mesa 22.3 leaves it upside
// down when a program goes from the window's framebuffer to another.
out vec2 position;

void main()
{
    vec2 side = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    position = side * vec2(dip_placement.xy);
    gl_Position = vec4((side * 2.0 - 1.0) * vec2(1, dip_placement.z), 0.0, 1.0);
}
