/* GLSL gives the same bytes on every compiler, processor and count of threads. The shader hashes
 * the bits of its results, so the last place of any float changes the picture. */
#include "bitmap/kernels/kernels.h"
#include "support/rig.h"

#include <inttypes.h>

enum {
    WIDTH = 203,
    HEIGHT = 131
};

/* A record of what was drawn, not a proof that it is right: the other tests show that. Change it
 * only with a change that is meant to alter pixels, and never for one platform. */
#define PINNED_HASH UINT64_C(0x5057998a734df7a2)

static const char source[] =
    "uint hash = 0u;\n"
    "void note(uint bits) { hash = (hash ^ bits) * 2654435761u; hash ^= hash >> 15; }\n"
    "void note(ivec4 v) { for (int i = 0; i < 4; i++) note(uint(v[i])); }\n"
    "void note(vec4 v) { note(floatBitsToInt(v)); }\n"
    "void try_pair(float a, float b) {\n"
    "    note(vec4(sin(a), cos(a * 977.0), tan(b), atan(a, b)));\n"
    "    note(vec4(pow(a, b), exp(a), log(b), inversesqrt(a)));\n"
    "    note(vec4(asin(a / 9.0), tanh(b), mod(a, b), a * b + a / b));\n"
    "    note(vec4(min(a, b), max(a, b), clamp(a, -1.0, b), smoothstep(a, b, 0.3)));\n"
    "    note(vec4(round(a), fract(b), sign(a), a * 1e-20 * (b * 1e-20)));\n"
    "    note(ivec4(a * 3e8, uint(b * 5e8), a < b, isnan(a - b)));\n"
    "    int n = int(hash), d = int(b);\n"
    "    note(ivec4(n / d, n % d, uint(n) / uint(d), n >> d));\n"
    "    note(vec4(n, hash, n >> 9, hash >> 9));\n"
    "}\n"
    "vec4 shade(vec4 color, vec2 position) {\n"
    "    vec2 at = (gl_FragCoord.xy - vec2(100.5, 60.5)) / 7.0;\n"
    "    float odd[6] = float[](sqrt(-given.x), 1.0 / given.z, -1.0 / given.z, -given.z, 3e38, "
    "1e-40);\n"
    "    try_pair(0.7, -2.3);\n"
    "    try_pair(given.x, given.y);\n"
    "    try_pair(at.x, at.y);\n"
    "    try_pair(odd[int(gl_FragCoord.x) % 6], at.y > 0.0 ? odd[int(gl_FragCoord.y) % 6] : "
    "at.y);\n"
    "    for (float x = at.x; x < at.y; x += 4.0) note(vec4(x));\n"
    "    note(dip_sample(dip_image, vec2(at.x, odd[hash % 6u])));\n"
    "    return vec4(vec2(uvec2(hash, hash >> 8) & 255u) / 255.0, odd[hash % 6u], 1.0);\n"
    "}\n";

START_TEST(a_fixed_shader_has_one_hash_for_every_instruction_set_and_thread_count)
{
    static const Pixel texels[] = {OPAQUE(9, 200, 31), OPAQUE(250, 3, 77), OPAQUE(0, 90, 255),
                                   OPAQUE(130, 131, 7)};
    for (dip_simd simd = DIP_SIMD_SCALAR; simd <= DIP_SIMD_WASM; simd++) {
        for (int32_t threads = 1; dip_choose_kernels(simd) && threads <= 3; threads += 2) {
            dip_renderer *renderer =
                rig_open_with((dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP,
                                                             .logical = {WIDTH, HEIGHT},
                                                             .threads = threads,
                                                             .simd = simd}});
            dip_material_desc desc = {.constants = &(dip_constant){"given", .value = {1.25F, 3.5F}},
                                      .constant_count = 1,
                                      .shader = &(dip_shader){.glsl = source}};
            dip_material material = {must_exist(renderer, dip_material_create(renderer, &desc).id)};
            rig_sprite(renderer, (dip_sprite_desc){.texture = rig_texture(renderer, 2, 2, texels),
                                                   .material = material,
                                                   .scale = &(dip_vec2){128, 128}});
            Picture picture = rig_render(renderer);
            uint64_t hash = picture_hash(&picture);
            ck_assert_msg(hash == PINNED_HASH, "simd %d, %d threads: %016" PRIx64, simd, threads,
                          hash);
            picture_free(&picture);
            dip_renderer_destroy(renderer);
        }
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_fixed_shader_has_one_hash_for_every_instruction_set_and_thread_count);
}
