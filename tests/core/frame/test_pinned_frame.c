/* The bitmap backend gives the same bytes on every compiler, processor and count of threads.
 *
 * So that the scene is the same everywhere too, each of its numbers is an integer over a power of
 * two, and no expression draws two random numbers, whose order C leaves open. */
#include "bitmap/kernels/kernels.h"
#include "support/mosaic.h"
#include "support/random.h"

#include <inttypes.h>

enum {
    WIDTH = 509,
    HEIGHT = 383,
    ATLAS_SIDE = 64,
    MATERIALS = 10, /* Each blend mode under each sampler. */
    SPRITES = 500
};

/* A record of what was drawn, not a proof that it is right: the other tests show that. Change it
 * only with a change that is meant to alter pixels, and never for one platform. */
#define PINNED_HASH UINT64_C(0x04fbc029ce715e0e)

/* Returns a number in steps of 1/64. */
static float any_number(Random *random, int32_t low, int32_t high)
{
    return (float)random_int(random, low * 64, high * 64) / 64;
}

static dip_color any_color(Random *random)
{
    uint32_t bits = random_bits(random);
    return (dip_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                       (uint8_t)(bits >> 24)};
}

static dip_texture create_atlas(dip_renderer *renderer, Random *random, bool opaque)
{
    dip_color texels[ATLAS_SIDE * ATLAS_SIDE];
    for (int i = 0; i < ATLAS_SIDE * ATLAS_SIDE; i++) {
        texels[i] = any_color(random);
        if (opaque)
            texels[i].a = 255;
    }
    return dip_texture_create(renderer,
                              &(dip_image){.size = {ATLAS_SIDE, ATLAS_SIDE}, .pixels = texels});
}

static void add_sprite(dip_renderer *renderer, Random *random, dip_sprite_desc desc)
{
    desc.frame.x = random_int(random, 0, 20);
    desc.frame.y = random_int(random, 0, 20);
    desc.frame.width = random_int(random, 1, 44);
    desc.frame.height = random_int(random, 1, 44);
    desc.position.x = any_number(random, -20, WIDTH);
    desc.position.y = any_number(random, -20, HEIGHT);
    desc.z = (float)random_int(random, 0, 3);
    dip_vec2 scale = {1, 1};
    if (one_in(random, 2)) {
        scale.x = any_number(random, -3, 3);
        scale.y = any_number(random, 0, 3);
        desc.pivot.x = any_number(random, 0, 1);
        desc.flip = random_bits(random) % 4;
    }
    if (one_in(random, 3))
        desc.rotation_degrees = any_number(random, -360, 360);
    dip_color tint = any_color(random);
    float opacity = any_number(random, 0, 1);
    desc.scale = &scale;
    desc.tint = one_in(random, 3) ? &tint : NULL;
    desc.opacity = one_in(random, 3) ? &opacity : NULL;
    rig_sprite(renderer, desc);
}

static void build_scene(dip_renderer *renderer)
{
    Random random = {2024};
    dip_texture atlases[2];
    for (int i = 0; i < 2; i++)
        atlases[i] = create_atlas(renderer, &random, i);
    dip_material materials[MATERIALS];
    for (uint32_t i = 0; i < MATERIALS; i++)
        materials[i] =
            mosaic_material(renderer, (dip_material_desc){.blend = i / 2, .sampler = i % 2});
    dip_layer layers[3] = {dip_default_layer(renderer)};
    layers[1] = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_SNAP});
    layers[2] = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_Y_SORT,
                                                        .opacity = &(float){0.75F},
                                                        .parallax = &(dip_point){0.5, 1.25}});
    for (int i = 0; i < SPRITES; i++)
        add_sprite(renderer, &random,
                   (dip_sprite_desc){.texture = atlases[i / MATERIALS % 2],
                                     .material = materials[i % MATERIALS],
                                     .layer = layers[i % 3]});
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){40, 90, 160, 255}));
    mosaic_view(renderer, (dip_view_desc){
                              .viewport = &(dip_rect){301, 203, 190, 170},
                              .camera = {.position = {200.25, 150.5},
                                         .anchor = {0.5F, 0.5F},
                                         .zoom = 1.375,
                                         .rotation_degrees = 17.5},
                              .background = {200, 30, 10, 150},
                          });
}

START_TEST(a_fixed_scene_has_one_hash_for_every_instruction_set_and_thread_count)
{
    for (dip_simd simd = DIP_SIMD_SCALAR; simd <= DIP_SIMD_WASM; simd++) {
        for (int32_t threads = 1; dip_choose_kernels(simd) && threads <= 7; threads += 3) {
            dip_renderer *renderer =
                rig_open_with((dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP,
                                                             .logical = {WIDTH, HEIGHT},
                                                             .threads = threads,
                                                             .simd = simd}});
            build_scene(renderer);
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

/* Without vector kernels, the test above would pass by comparing nothing. */
START_TEST(every_processor_that_has_vector_kernels_gets_them)
{
#if defined(__x86_64__)
    ck_assert_ptr_nonnull(dip_choose_kernels(DIP_SIMD_SSE2));
#elif defined(__aarch64__)
    ck_assert_ptr_nonnull(dip_choose_kernels(DIP_SIMD_NEON));
#elif defined(__wasm__)
    ck_assert_ptr_nonnull(dip_choose_kernels(DIP_SIMD_WASM));
#endif
    for (dip_simd simd = DIP_SIMD_SSE2; simd <= DIP_SIMD_WASM; simd++)
        ck_assert(!dip_choose_kernels(simd) ||
                  dip_choose_kernels(DIP_SIMD_AUTO) != dip_scalar_kernels());
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_processor_that_has_vector_kernels_gets_them);
    tcase_add_test(tests, a_fixed_scene_has_one_hash_for_every_instruction_set_and_thread_count);
}
