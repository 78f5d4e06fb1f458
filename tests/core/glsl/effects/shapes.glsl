// Shapes as signed distances, joined smoothly and lit by their slope.
struct Shape {
    int kind;
    vec2 centre;
    vec3 color;
};

const Shape shapes[3] = Shape[3](Shape(0, vec2(-0.4, -0.3), vec3(1, 0.3, 0.2)),
                                 Shape(1, vec2(0.4, -0.2), vec3(0.2, 1, 0.4)),
                                 Shape(2, vec2(0.01, 0.45), vec3(0.3, 0.4, 1)));

mat2 turn(float angle) { return mat2(cos(angle), sin(angle), -sin(angle), cos(angle)); }

float reach(Shape shape, vec2 p)
{
    p = turn(given.x) * (p - shape.centre);
    switch (shape.kind) {
    case 0:
        return length(p) - 0.35;
    case 1: {
        vec2 beyond = abs(p) - 0.25;
        return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0);
    }
    default:
        return length(p) * (1.0 + 0.2 * sin(5.0 * atan(p.y, p.x))) - 0.3;
    }
}

vec4 scene(vec2 p)
{
    vec4 sum = vec4(0);
    for (int i = 0; i < int(given.y); i++)
        sum += vec4(shapes[i].color, 1) * exp2(-12.0 * reach(shapes[i], p));
    return vec4(sum.rgb / sum.a, -log2(sum.a) / 12.0);
}

vec4 shade(vec4 color, vec2 position)
{
    vec2 p = 2.0 * dip_uv - 1.0, e = vec2(0.05, 0);
    vec4 here = scene(p);
    if (here.a > 0.05)
        return color;
    vec3 normal = normalize(vec3(scene(p + e).a - here.a, scene(p + e.yx).a - here.a, e.x));
    float light = clamp(reflect(vec3(0.6, 0, -0.8), normal).z, 0.2, 1.0);
    return mix(color, vec4(here.rgb * light, 1), 1.0 - smoothstep(-0.05, 0.05, here.a));
}
