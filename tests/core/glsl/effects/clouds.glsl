// Octaves of value noise, from a hash of integers, which no backend rounds.
const int OCTAVES = 5;
const mat2 TWIST = mat2(1.6, 1.2, -1.2, 1.6);

float hash(ivec2 cell)
{
    uvec2 bits = uvec2(cell) * uvec2(0x9e3779b1u, 0x85ebca77u);
    uint mixed = (bits.x ^ bits.y >> 7) * 0x2c1b3c6du + bits.y;
    return float(mixed >> 8) / float(1 << 24);
}

float noise(in vec2 p)
{
    ivec2 cell = ivec2(floor(p));
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    const ivec2 e = ivec2(1, 0);
    return mix(mix(hash(cell), hash(cell + e), t.x), mix(hash(cell + e.yx), hash(cell + 1), t.x), t.y);
}

float layered(vec2 p)
{
    float sum = 0., size = .5;
    for (int i = 0; i < OCTAVES; i++, size *= .5) {
        sum += size * noise(p);
        p *= TWIST;
    }
    return sum;
}

vec4 shade(vec4 color, vec2 position)
{
    vec2 p = dip_uv * 4.0 - given.x;
    float cloud = layered(p + layered(p.yx));
    return vec4(pow(mix(color.rgb, vec3(1), cloud), vec3(1.0 / 2.2)), 1);
}
