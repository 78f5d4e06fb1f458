/* Crowded frames take paths of their own: on the bitmap backend hidden sprites are trimmed, and on
 * GL small batches share draw calls. Neither may change a pixel. */
#include "bitmap/kernels/kernels.h"
#include "support/random.h"
#include "support/rig.h"

enum {
    SCENES = 12,
    FRAMES = 5,
    WIDTH = 150,
    HEIGHT = 100,
    SPRITES = 260,
    MOST_TEXTURES = 11,
    LARGEST_SIDE = 80
};

typedef struct Crowd {
    dip_renderer *renderer;
    Random random;
    bool is_exact; /* Nothing is translucent, so GL rounds nothing differently. */
    int32_t texture_count;
    dip_texture textures[MOST_TEXTURES];
    dip_atlas atlas; /* The atlas has a trimmed frame of each texture. */
    dip_material odd_materials[5];
    dip_sprite sprites[SPRITES];
} Crowd;

/* Blocks of one kind of texel, so that some rows and columns are wholly hidden or wholly clear. */
static void fill_texels(Crowd *crowd, Pixel *texels, dip_size size, bool opaque)
{
    Random *random = &crowd->random;
    for (int32_t i = 0; i < size.width * size.height; i++)
        texels[i] = random_bits(random) | OPAQUE(0, 0, 0);
    for (int32_t holes = opaque ? 0 : random_int(random, 1, 6); holes > 0; holes--) {
        Pixel color = crowd->is_exact || one_in(random, 2) ? 0 : pixel_pack(9, 99, 200, 254);
        int32_t left = random_int(random, -9, size.width - 1);
        int32_t top = random_int(random, -9, size.height - 1);
        int32_t side = random_int(random, 1, 24);
        for (int32_t y = top < 0 ? 0 : top; y < top + side && y < size.height; y++) {
            for (int32_t x = left < 0 ? 0 : left; x < left + side && x < size.width; x++)
                texels[y * size.width + x] = color;
        }
    }
}

static dip_rect any_part(Random *random, dip_size size)
{
    int32_t width = random_int(random, (size.width + 1) / 2, size.width);
    int32_t height = random_int(random, (size.height + 1) / 2, size.height);
    int32_t x = random_int(random, 0, size.width - width);
    return (dip_rect){x, random_int(random, 0, size.height - height), width, height};
}

static dip_point any_place(Random *random)
{
    static const double fractions[] = {0.25, 0.5, 0.5 + 1e-8, 0.5 - 1e-8};
    double x = random_int(random, -30, WIDTH) +
               (one_in(random, 6) ? fractions[random_int(random, 0, 3)] : 0);
    return (dip_point){x, random_int(random, -30, HEIGHT)};
}

static dip_sprite add_sprite(Crowd *crowd)
{
    Random *random = &crowd->random;
    dip_sprite_desc desc = {.texture =
                                crowd->textures[random_int(random, 0, crowd->texture_count - 1)]};
    desc.frame = any_part(random, dip_texture_get_size(crowd->renderer, desc.texture));
    if (one_in(random, 3))
        desc = (dip_sprite_desc){
            .atlas_frame = {crowd->atlas, random_int(random, 0, crowd->texture_count - 1)}};
    desc.position = any_place(random);
    desc.flip = (dip_flip)(one_in(random, 2) ? random_int(random, 0, DIP_FLIP_XY) : 0);
    desc.rotation_degrees = one_in(random, 20) ? 30.0F * (float)random_int(random, 1, 11) : 0;
    static const dip_vec2 scales[] = {{-1, 1}, {1, -1}, {1.5F, 1}};
    desc.scale = one_in(random, 8) ? &scales[random_int(random, 0, 2)] : NULL;
    static const float faint = 0.99F;
    if (!crowd->is_exact) {
        desc.opacity = one_in(random, 10) ? &faint : NULL;
        if (one_in(random, 10))
            desc.material = crowd->odd_materials[random_int(random, 0, 4)];
    } else {
        desc.material = crowd->odd_materials[0];
    }
    return rig_sprite(crowd->renderer, desc);
}

static dip_atlas trim_textures(const Crowd *crowd)
{
    dip_frame_desc frames[MOST_TEXTURES];
    for (int32_t i = 0; i < crowd->texture_count; i++)
        frames[i] = (dip_frame_desc){.texture = crowd->textures[i],
                                     .rect = {1, 1, 19, 19},
                                     .size = {30, 27},
                                     .trim_x = i,
                                     .trim_y = 3};
    dip_atlas_desc desc = {.frames = frames, .frame_count = (size_t)crowd->texture_count};
    return (dip_atlas){must_exist(crowd->renderer, dip_atlas_create(crowd->renderer, &desc).id)};
}

static Crowd open_crowd(uint64_t seed, dip_config config, bool is_exact)
{
    config.logical = (dip_size){WIDTH, HEIGHT};
    Crowd crowd = {
        rig_open_with((dip_renderer_desc){.config = config}), {seed}, .is_exact = is_exact};
    const dip_material_desc materials[] = {{.sampler = DIP_SAMPLER_NEAREST},
                                           {.blend = DIP_BLEND_ADD},
                                           {.blend = DIP_BLEND_REPLACE},
                                           {.blend = DIP_BLEND_ERASE},
                                           {.blend = DIP_BLEND_KEEP_INSIDE}};
    for (int i = 0; i < 5; i++)
        crowd.odd_materials[i] = dip_material_create(crowd.renderer, &materials[i]);
    crowd.texture_count = 1 + (int32_t)(seed % MOST_TEXTURES);
    for (int32_t i = 0; i < crowd.texture_count; i++) {
        Pixel texels[LARGEST_SIDE * LARGEST_SIDE];
        dip_size size = {random_int(&crowd.random, 20, LARGEST_SIDE), 0};
        size.height = random_int(&crowd.random, 20, LARGEST_SIDE);
        fill_texels(&crowd, texels, size, i % 4 == 3);
        crowd.textures[i] = rig_texture(crowd.renderer, size.width, size.height, texels);
    }
    crowd.atlas = trim_textures(&crowd);
    for (int32_t i = 0; i < SPRITES; i++)
        crowd.sprites[i] = add_sprite(&crowd);
    return crowd;
}

static void stir(Crowd *crowd)
{
    Random *random = &crowd->random;
    dip_renderer *renderer = crowd->renderer;
    dip_sprite sprite = crowd->sprites[random_int(random, 0, SPRITES - 1)];
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, any_place(random)));
    if (one_in(random, 2))
        return;
    dip_texture texture = crowd->textures[random_int(random, 0, crowd->texture_count - 1)];
    dip_rect part = any_part(random, dip_texture_get_size(renderer, texture));
    Pixel texels[LARGEST_SIDE * LARGEST_SIDE];
    dip_image image = {.size = {part.width, part.height}, .pixels = texels, .premultiplied = true};
    fill_texels(crowd, texels, image.size, false);
    ASSERT_OK(renderer, dip_texture_update(renderer, texture, part.x, part.y, &image));
}

/* The reference kernels draw everything, and here they repaint everything too. */
static void compare_with_reference(uint64_t seed, dip_config config, bool is_exact)
{
    dip_config plain = {
        .backend = DIP_BACKEND_BITMAP, .simd = DIP_SIMD_SCALAR, .full_redraw = true};
    Crowd crowds[] = {open_crowd(seed, plain, is_exact), open_crowd(seed, config, is_exact)};
    for (int frame = 0; frame < FRAMES; frame++) {
        Picture pictures[2];
        for (int i = 0; i < 2; i++) {
            pictures[i] = rig_render(crowds[i].renderer);
            stir(&crowds[i]);
        }
        Difference difference = picture_difference(&pictures[0], &pictures[1]);
        ck_assert_msg(difference.pixels == 0, "scene %llu, frame %d, simd %d: (%d, %d) differs",
                      (unsigned long long)seed, frame, config.simd, difference.x, difference.y);
        ck_assert(!picture_is_blank(&pictures[0]));
        picture_free(&pictures[0]);
        picture_free(&pictures[1]);
    }
    if (config.backend == DIP_BACKEND_GPU)
        ck_assert_uint_eq(dip_get_stats(crowds[1].renderer)->draw_calls, FRAMES);
    dip_renderer_destroy(crowds[0].renderer);
    dip_renderer_destroy(crowds[1].renderer);
}

START_TEST(trimming_what_is_hidden_changes_no_pixel)
{
    uint64_t first = test_seed(7700);
    for (uint64_t seed = first; seed < first + (uint64_t)rounds_of(SCENES); seed++) {
        for (int simd = DIP_SIMD_SSE2; simd <= DIP_SIMD_WASM; simd++) {
            dip_config config = {
                .backend = DIP_BACKEND_BITMAP, .simd = (dip_simd)simd, .threads = 2};
            if (dip_choose_kernels(config.simd))
                compare_with_reference(seed, config, false);
        }
    }
}
END_TEST

#if TESTS_HAVE_GL
START_TEST(textures_in_any_order_are_one_draw_call)
{
    uint64_t first = test_seed(7800);
    for (uint64_t seed = first; seed < first + (uint64_t)rounds_of(SCENES); seed++)
        compare_with_reference(seed, (dip_config){.backend = DIP_BACKEND_GPU}, true);
}
END_TEST

/* A row of sprites whose two textures take turns. The later half differs in its material. */
static Picture render_row(dip_backend backend, const dip_material_desc *later)
{
    static const Pixel texels[] = {OPAQUE(200, 0, 0), OPAQUE(0, 200, 0), OPAQUE(0, 0, 200)};
    dip_renderer *renderer = rig_open(backend, 128, 1);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){40, 40, 40, 255}));
    const dip_texture textures[] = {rig_texture(renderer, 2, 1, texels),
                                    rig_texture(renderer, 2, 1, texels + 1)};
    const dip_material materials[] = {
        dip_material_create(renderer, &(dip_material_desc){.sampler = DIP_SAMPLER_NEAREST}),
        dip_material_create(renderer, later)};
    for (int i = 0; i < 16; i++)
        rig_sprite(renderer, (dip_sprite_desc){.texture = textures[i % 2],
                                               .material = materials[i / 8],
                                               .position = {8 * i, 0},
                                               .scale = &(dip_vec2){4, 1}});
    Picture picture = rig_render(renderer);
    if (backend == DIP_BACKEND_GPU)
        ck_assert_uint_eq(dip_get_stats(renderer)->draw_calls, 2);
    dip_renderer_destroy(renderer);
    return picture;
}

START_TEST(a_shared_draw_call_ends_at_another_sampler_or_blend)
{
    static const dip_material_desc later[] = {
        {.sampler = DIP_SAMPLER_LINEAR}, {.sampler = DIP_SAMPLER_NEAREST, .blend = DIP_BLEND_ADD}};
    Picture bitmap = render_row(DIP_BACKEND_BITMAP, &later[_i]);
    Picture gpu = render_row(DIP_BACKEND_GPU, &later[_i]);
    assert_pictures_match(&gpu, &bitmap, 0);
    picture_free(&bitmap);
    picture_free(&gpu);
}
END_TEST
#endif

static void count_pixels(const dip_span *span)
{
    *(int32_t *)span->user += span->count;
}

START_TEST(what_a_crowd_hides_is_not_drawn)
{
    int32_t shaded[2] = {0};
    for (int i = 0; i < 2; i++) {
        dip_config config = {.backend = DIP_BACKEND_BITMAP,
                             .simd = i ? DIP_SIMD_AUTO : DIP_SIMD_SCALAR,
                             .threads = 1};
        Crowd crowd = open_crowd(1, config, true);
        dip_shader shader = {.span = count_pixels, .user = &shaded[i]};
        dip_material counting =
            dip_material_create(crowd.renderer, &(dip_material_desc){.shader = &shader});
        rig_sprite(crowd.renderer,
                   (dip_sprite_desc){
                       .texture = rig_solid_texture(crowd.renderer, WIDTH, HEIGHT, OPAQUE(1, 2, 3)),
                       .material = counting,
                       .z = -1});
        rig_paint(crowd.renderer);
        dip_renderer_destroy(crowd.renderer);
    }
    ck_assert_int_eq(shaded[0], (intmax_t)WIDTH * HEIGHT);
    if (dip_choose_kernels(DIP_SIMD_AUTO) != dip_scalar_kernels())
        ck_assert_int_lt(shaded[1], shaded[0] / 2);
}
END_TEST

/* The texture's occlusion mask takes several frames to trace, and part of it changes meanwhile. */
START_TEST(a_large_texture_is_right_before_and_after_it_is_traced)
{
    enum {
        SIDE = 1400
    };
    static Pixel texels[SIDE * SIDE];
    for (int32_t i = 0; i < SIDE * SIDE; i++)
        texels[i] = i % SIDE / 9 % 3 && i / SIDE / 7 % 4 ? OPAQUE(i % 251, i % 241, 9) : 0;
    dip_renderer *renderers[2];
    dip_texture textures[2];
    for (int i = 0; i < 2; i++) {
        dip_config config = {.logical = {64, 64},
                             .backend = DIP_BACKEND_BITMAP,
                             .full_redraw = true,
                             .simd = i ? DIP_SIMD_AUTO : DIP_SIMD_SCALAR};
        renderers[i] = rig_open_with((dip_renderer_desc){.config = config});
        textures[i] = rig_texture(renderers[i], SIDE, SIDE, texels);
        for (int32_t at = SIDE - 64; at > 0; at -= 220)
            rig_sprite(renderers[i],
                       (dip_sprite_desc){.texture = textures[i], .frame = {at, at, 64, 64}});
    }
    for (int frame = 0; frame < 10; frame++) {
        Picture pictures[2];
        for (int i = 0; i < 2; i++) {
            static const Pixel hole[40 * 40];
            if (frame == 1)
                ASSERT_OK(renderers[i],
                          dip_texture_update(renderers[i], textures[i], 0, 0,
                                             &(dip_image){.size = {40, 40}, .pixels = hole}));
            pictures[i] = rig_render(renderers[i]);
        }
        assert_pictures_match(&pictures[0], &pictures[1], 0);
        picture_free(&pictures[0]);
        picture_free(&pictures[1]);
    }
    dip_renderer_destroy(renderers[0]);
    dip_renderer_destroy(renderers[1]);
}
END_TEST

static void add_pile(dip_renderer *renderer, dip_layer layer, int32_t hole_x)
{
    Pixel texels[32 * 32];
    for (int32_t i = 0; i < 32 * 32; i++)
        texels[i] = i % 32 / 16 == hole_x / 16 ? 0 : PIXEL_WHITE;
    dip_texture texture = rig_texture(renderer, 32, 32, texels);
    for (int i = 0; i < 8; i++)
        rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .layer = layer});
    ASSERT_OK(renderer, dip_texture_destroy(renderer, texture));
}

START_TEST(a_texture_does_not_inherit_the_occlusion_mask_of_the_last_in_its_slot)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 32, 32);
    for (int32_t hole_x = 0; hole_x < 32; hole_x += 16) {
        dip_layer layer = dip_layer_create(renderer, NULL);
        add_pile(renderer, layer, hole_x);
        Picture picture = rig_render(renderer);
        ck_assert_uint_eq(picture_at(&picture, hole_x, 0), OPAQUE(0, 0, 0));
        ck_assert_uint_eq(picture_count(&picture, PIXEL_WHITE), 32 * 32 / 2);
        picture_free(&picture);
        ASSERT_OK(renderer, dip_layer_destroy(renderer, layer));
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_large_texture_is_right_before_and_after_it_is_traced);
    tcase_add_test(tests, trimming_what_is_hidden_changes_no_pixel);
    tcase_add_test(tests, what_a_crowd_hides_is_not_drawn);
#if TESTS_HAVE_GL
    tcase_add_test(tests, textures_in_any_order_are_one_draw_call);
    tcase_add_loop_test(tests, a_shared_draw_call_ends_at_another_sampler_or_blend, 0, 2);
#endif
    tcase_add_test(tests, a_texture_does_not_inherit_the_occlusion_mask_of_the_last_in_its_slot);
}
