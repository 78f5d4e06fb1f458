// Dithers to the nearest colour of a palette.
#define RGB(hex) (ivec3(hex) >> ivec3(16, 8, 0) & 0xff)

const ivec3 palette[] = ivec3[](RGB(0x101828), RGB(0x803050), RGB(0x208050), RGB(0xe04030),
                                RGB(0x30a0e0), RGB(0xf0d040), RGB(0xb070d0), RGB(0xf8f0e8));
const int bayer[16] = int[16](0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5);

int nearest(ivec3 wanted)
{
    int best = 0, least = 0x7fffffff;
    for (int i = 0; i < palette.length(); i++) {
        ivec3 gap = abs(palette[i] - wanted);
        int sum = gap.r + gap.g + gap.b;
        if (sum < least) {
            least = sum;
            best = i;
        }
    }
    return best;
}

vec4 shade(vec4 color, vec2 position)
{
    ivec2 cell = ivec2(gl_FragCoord.xy) % 4;
    ivec3 wanted = ivec3(round(color.rgb * 255.0)) + (bayer[cell.y * 4 + cell.x] - 8) * 6;
    return vec4(vec3(palette[nearest(wanted)]) / 255.0, 1.0) * color.a;
}
