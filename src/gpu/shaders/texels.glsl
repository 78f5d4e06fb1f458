// Reading the image exactly. Colours here are in levels, whole numbers from 0 to 255. No sum needs
// more than 22 bits, so floats hold every one exactly, in any order of evaluation.

uniform sampler2D image;

const float WEIGHT_STEP = 1.0 / float(1 << WEIGHT_BITS);

vec4 levels_at(ivec2 texel)
{
    return round(texelFetch(image, texel, 0) * 255.0);
}

// As bilinear() in quad.h. A neighbour without weight may be past the edge, so it is not read.
vec4 bilinear(ivec2 first, ivec2 weights)
{
    ivec2 second = first + min(weights, 1);
    vec2 fraction = vec2(weights) * WEIGHT_STEP;
    vec4 above = mix(levels_at(first), levels_at(ivec2(second.x, first.y)), fraction.x);
    vec4 below = mix(levels_at(ivec2(first.x, second.y)), levels_at(second), fraction.x);
    const float rounding = float(BILINEAR_ROUNDING) * WEIGHT_STEP * WEIGHT_STEP;
    return floor(mix(above, below, fraction.y) + rounding);
}
