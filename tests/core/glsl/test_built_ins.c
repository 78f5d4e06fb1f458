/* Every built-in function, with values from its definition or from the C library. */
#include "core/base/memory.h"
#include "core/glsl/cases.h"
#include "support/mosaic.h"

#include <math.h>

/* GL needs the looser tolerance, since GLSL asks for little precision. */
static void check(dip_backend backend, const GlslCase *cases, size_t count)
{
    check_cases(backend, cases, count, backend == DIP_BACKEND_GPU ? 1e-3 : 1e-6);
}

START_TEST(angles_and_powers_are_the_c_library_s)
{
    const double pi = acos(-1);
    const GlslCase cases[] = {
        GIVES("vec2(radians(90.0 * F), degrees(F))", pi / 2, 180 / pi),
        GIVES("sin(vec4(0.5, -2, 4, 100) * F)", sin(0.5), sin(-2), sin(4), sin(100)),
        GIVES("cos(vec4(0.5, -2, 4, 100) * F)", cos(0.5), cos(-2), cos(4), cos(100)),
        GIVES("tan(vec2(0.5, -2) * F)", tan(0.5), tan(-2)),
        GIVES("asin(vec3(0.25, -0.75, F))", asin(0.25), asin(-0.75), pi / 2),
        GIVES("acos(vec3(0.25, -0.75, -F))", acos(0.25), acos(-0.75), pi),
        GIVES("atan(vec2(0.25, -30) * F)", atan(0.25), atan(-30)),
        GIVES("atan(vec4(1, 2, -3, -F), vec4(2, -F, -4, 0))", atan2(1, 2), atan2(2, -1),
              atan2(-3, -4), -pi / 2),
        GIVES("sinh(vec2(0.5, -3) * F)", sinh(0.5), sinh(-3)),
        GIVES("cosh(vec2(0.5, -3) * F)", cosh(0.5), cosh(-3)),
        GIVES("tanh(vec3(0.5, -3, 200) * F)", tanh(0.5), tanh(-3), 1),
        GIVES("asinh(vec2(0.5, -30) * F)", asinh(0.5), asinh(-30)),
        GIVES("acosh(vec2(1, 30) * F)", 0, acosh(30)),
        GIVES("atanh(vec2(0.5, -0.75) * F)", atanh(0.5), atanh(-0.75)),
        GIVES("pow(vec4(2, 0.5, 0, 3) * F, vec4(0.5, -2.5, 2.2, 3))", sqrt(2), pow(0.5, -2.5), 0,
              27),
        GIVES("vec4(exp(F), exp(-2.0 * F), log(10.0 * F), log(F))", exp(1), exp(-2), log(10), 0),
        GIVES("vec4(exp2(5.0 * F), exp2(-0.5 * F), log2(8.0 * F), log2(0.1 * F))", 32, sqrt(0.5), 3,
              log2(0.1)),
        GIVES("vec2(sqrt(2.0 * F), inversesqrt(4.0 * F))", sqrt(2), 0.5)};
    check(THIS_BACKEND, cases, COUNT_OF(cases));
}
END_TEST

static const GlslCase common[] = {
    GIVES("vec4(abs(vec2(-2, 3) * F), abs(ivec2(-4, 5) * I))", 2, 3, 4, 5),
    GIVES("sign(vec3(-2, 0, 3) * F) + 10.0 * vec3(sign(ivec3(-2, 0, 3) * I))", -11, 0, 11),
    GIVES("floor(vec4(1.5, -1.5, -2, 1e10) * F)", 1, -2, -2, 1e10),
    GIVES("ceil(vec3(1.5, -1.5, 2) * F)", 2, -1, 2),
    GIVES("trunc(vec2(1.75, -1.75) * F)", 1, -1),
    GIVES("round(vec3(1.25, 1.75, -1.75) * F)", 1, 2, -2),
    GIVES("roundEven(vec4(0.5, 1.5, 2.5, -3.5) * F)", 0, 2, 2, -4),
    GIVES("fract(vec3(1.25, -1.25, 3) * F)", 0.25, 0.75, 0),
    GIVES("vec4(mod(vec2(7.5, -1) * F, 3.0), mod(vec2(6, 1) * F, vec2(3, -4)))", 1.5, 2, 0, -3),
    AFTER("vec2 whole; vec2 rest = modf(vec2(2.25, -3.5) * F, whole);", "vec4(whole, rest)", 2, -3,
          0.25, -0.5),
    GIVES("vec4(min(vec2(0, 2), F), max(vec2(0, 2), vec2(F)))", 0, 1, 1, 2),
    GIVES("ivec4(min(-I, 1), max(-I, 1), min(uint(-I), 2u), max(uint(I), 3u))", -1, 1, 2, 3),
    GIVES("clamp(vec3(-1, 0.5, 2), 0.0, F)", 0, 0.5, 1),
    GIVES("clamp(ivec3(-5, 2, 9), ivec3(-I), ivec3(3, 4, 5))", -1, 2, 5),
    GIVES("vec4(mix(vec2(0, 4), vec2(8), 0.25 * F), mix(vec2(2), vec2(4), vec2(F, 2)))", 2, 5, 4,
          6),
    GIVES("mix(vec2(1, 2), vec2(3, 4), bvec2(I, 0))", 3, 2),
    GIVES("step(F, vec3(0.5, 1, 2))", 0, 1, 1),
    GIVES("smoothstep(F, 5.0, vec4(0, 2, 3, 9))", 0, 0.15625, 0.5, 1),
    AFTER("vec3 v = intBitsToFloat(ivec3(0x7fc00000, 0xff800000, 0x3f800000) * I);",
          "vec3(isnan(v)) + 2.0 * vec3(isinf(v))", 1, 2, 0),
    GIVES(
        "vec3(floatBitsToInt(-F) >> 23, floatBitsToUint(-F) >> 23, uintBitsToFloat(uint(I) << 30))",
        -129, 383, 2),

    GIVES("vec4(length(vec2(3, 4) * F), length(-F), distance(vec3(F), vec3(3, 4, 7)), dot(vec2(F, "
          "2), vec2(3, 4)))",
          5, 1, 7, 11),
    GIVES("cross(vec3(F, 2, 3), vec3(4, 5, 7))", -1, 5, -3),
    GIVES("normalize(vec2(3, -4) * F)", 0.6, -0.8),
    GIVES("vec4(faceforward(vec2(1, 2), vec2(F), vec2(-1)), faceforward(vec2(1, 2), vec2(F), "
          "vec2(1)))",
          1, 2, -1, -2),
    GIVES("reflect(vec2(2, -3), vec2(0, F))", 2, 3),
    GIVES("vec4(refract(vec2(0.8, -0.6), vec2(0, F), 0.75), refract(vec2(0.8, -0.6), vec2(0, F), "
          "2.0))",
          0.6, -0.8, 0, 0),

    GIVES("matrixCompMult(mat2(F, 2, 3, 4), mat2(5, 6, 7, 8))", 5, 12, 21, 32),
    GIVES("outerProduct(vec3(F, 2, 3), vec2(4, 5))[1]", 5, 10, 15),
    GIVES("transpose(mat3x2(F, 2, 3, 4, 5, 6))[1]", 2, 4, 6),
    GIVES("vec2(determinant(mat2(F, 2, 3, 4)), determinant(mat3(2, 0, F, 1, 3, 2, 1, 1, 4)))", -2,
          18),
    GIVES("inverse(mat2(F, 2, 3, 4))", -2, 1, 1.5, -0.5),
    AFTER("mat4 m = mat4(2, F, 0, 1, 0, 3, 1, 0, 1, 0, 4, 2, 0, 1, 0, 5);",
          "inverse(m) * (m * vec4(1, 2, 3, 4))", 1, 2, 3, 4),

    GIVES("lessThan(vec3(0, 1, 2), vec3(F))", 1, 0, 0),
    GIVES("lessThanEqual(ivec3(-1, 1, 2), ivec3(I))", 1, 1, 0),
    GIVES("greaterThan(uvec3(0, 1, -1), uvec3(I))", 0, 0, 1),
    GIVES("greaterThanEqual(vec3(0, 1, 2), vec3(F))", 0, 1, 1),
    GIVES("bvec4(equal(vec2(1, 2), vec2(F)), notEqual(bvec2(true, false), bvec2(I)))", 1, 0, 0, 1),
    GIVES("bvec4(any(bvec2(0, I)), any(bvec2(I - 1)), all(bvec3(I, 1, 0)), all(bvec4(I)))", 1, 0, 0,
          1),
    GIVES("not(bvec2(I, 0))", 0, 1)};

START_TEST(the_other_functions_of_numbers_are_as_defined)
{
    check(THIS_BACKEND, common, COUNT_OF(common));
}
END_TEST

START_TEST(textures_are_read_at_the_nearest_texel_and_repeat)
{
    static const char source[] =
        "#define T dip_textures[1]\n"
        "vec4 shade(vec4 color, vec2 position) {\n"
        "    vec2 at = vec2(0.4, 0.2), flat_slope = vec2(0);\n"
        "    switch (int(position.x)) {\n"
        "    case 0: return texture(T, at);\n"
        "    case 1: return texture(T, vec2(-2.9, 7.7), 1.0);\n"
        "    case 2: return textureLod(T, vec2(0.7, 0.6), 0.0);\n"
        "    case 3: return textureGrad(T, at, flat_slope, flat_slope);\n"
        "    case 4: return textureOffset(T, at, ivec2(1, 0));\n"
        "    case 5: return textureOffset(T, at, ivec2(-2, 0), 0.0);\n"
        "    case 6: return textureLodOffset(T, at, 0.0, ivec2(0, 1));\n"
        "    case 7: return textureGradOffset(T, at, flat_slope, flat_slope, ivec2(1));\n"
        "    case 8: return texelFetch(T, textureSize(T, 0) - ivec2(3, 1), 0);\n"
        "    case 9: return texelFetchOffset(T, ivec2(0, 1), 0, ivec2(2, -1));\n"
        "    case 10: return dip_texel(T, ivec2(9, -9));\n"
        "    case 11: return dip_sample(T, vec2(1.5, 1.5));\n"
        "    case 12: return dip_frame_texel(ivec2(0));\n"
        "    default: return dip_frame_sample(vec2(-1));\n"
        "    }\n"
        "}\n";
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 14, 1);
    dip_material material = mosaic_material(
        renderer, (dip_material_desc){.textures[1] = mosaic_texture(renderer, "RGB|CMY"),
                                      .shader = &(dip_shader){.glsl = source}});
    mosaic_sprite(renderer, "WWWWWWWWWWWWWW", (dip_sprite_desc){.material = material});
    ASSERT_SHOWS(renderer, "GCYGBBMYCBBMW.");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, angles_and_powers_are_the_c_library_s);
    ADD_ON_BOTH_BACKENDS(tests, the_other_functions_of_numbers_are_as_defined);
    ADD_ON_BOTH_BACKENDS(tests, textures_are_read_at_the_nearest_texel_and_repeat);
}
