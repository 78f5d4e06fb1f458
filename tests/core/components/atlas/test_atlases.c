/* Atlases: their frames, packed or not, and what shows them. */
#include "core/resource/resources.h"
#include "support/mosaic.h"
#include "support/random.h"

#include <math.h>

enum {
    WHOLE_WIDTH = 19,
    WHOLE_HEIGHT = 14
};

static dip_atlas create_atlas(dip_renderer *renderer, dip_atlas_desc desc)
{
    return (dip_atlas){must_exist(renderer, dip_atlas_create(renderer, &desc).id)};
}

/* Noise in part of a picture, both as it is and as a packer would store it: among magenta. */
static dip_atlas pack_noise(dip_renderer *renderer, Random *random, dip_texture *original)
{
    dip_frame_desc frame = {.rotated = one_in(random, 2), .size = {WHOLE_WIDTH, WHOLE_HEIGHT}};
    frame.trim_x = random_int(random, 0, 5);
    frame.trim_y = random_int(random, 0, 5);
    int32_t width = WHOLE_WIDTH - frame.trim_x - random_int(random, 0, 5);
    int32_t height = WHOLE_HEIGHT - frame.trim_y - random_int(random, 0, 5);
    frame.rect = frame.rotated ? (dip_rect){2, 3, height, width} : (dip_rect){2, 3, width, height};

    Pixel whole[WHOLE_HEIGHT][WHOLE_WIDTH] = {0};
    Pixel sheet[24][24];
    for (int i = 0; i < 24 * 24; i++)
        sheet[i / 24][i % 24] = OPAQUE(255, 0, 255);
    for (int32_t i = 0; i < width * height; i++) {
        int32_t x = i % width;
        int32_t y = i / width;
        Pixel texel = random_bits(random) | OPAQUE(0, 0, 0);
        whole[frame.trim_y + y][frame.trim_x + x] = texel;
        *(frame.rotated ? &sheet[3 + x][2 + height - 1 - y] : &sheet[3 + y][2 + x]) = texel;
    }
    *original = rig_texture(renderer, WHOLE_WIDTH, WHOLE_HEIGHT, &whole[0][0]);
    frame.texture = rig_texture(renderer, 24, 24, &sheet[0][0]);
    return create_atlas(renderer, (dip_atlas_desc){.frames = &frame, .frame_count = 1});
}

START_TEST(a_packed_frame_has_the_pixels_of_its_original_under_every_flip_and_pivot)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 96, 96);
    Random random = {test_seed(26)};
    for (int round = 0; round < 256; round++) {
        dip_vec2 scale =
            round & 8 ? (dip_vec2){1, 1}
                      : (dip_vec2){(float)random_real(&random, 0.6, 3), round & 16 ? -1.5F : 2};
        dip_sprite_desc desc = {.position = {48 + random_int(&random, 0, 4) / 4.0, 48},
                                .scale = &scale,
                                .flip = (dip_flip)round % 4};
        desc.pivot.x = (float)random_int(&random, 0, 4) / 4;
        desc.pivot.y = (float)random_int(&random, 0, 4) / 4;
        desc.rotation_degrees = round & 32 ? (float)random_int(&random, 0, 23) * 15 : 0;
        ASSERT_OK(renderer,
                  dip_material_set_sampler(renderer, dip_default_material(renderer),
                                           round & 4 ? DIP_SAMPLER_LINEAR : DIP_SAMPLER_NEAREST));
        dip_atlas atlas = pack_noise(renderer, &random, &desc.texture);
        dip_sprite sprite = rig_sprite(renderer, desc);
        Picture original = rig_render(renderer);
        ASSERT_OK(renderer,
                  dip_sprite_set_atlas_frame(renderer, sprite, (dip_atlas_frame){atlas, 0}));
        Picture packed = rig_render(renderer);
        assert_pictures_match(&original, &packed, 0);
        picture_free(&original);
        picture_free(&packed);
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_grid_is_cut_row_by_row_and_follows_its_texture)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 1);
    dip_texture texture = mosaic_texture(renderer, "MMMM|MRMG|MMMM|MBMW");
    dip_atlas atlas = create_atlas(renderer, (dip_atlas_desc){.grid = {texture, {1, 1}, 1, 1}});
    for (int32_t i = 0; i < 4; i++)
        rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, i}, .position = {i, 0}});
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlas));
    ASSERT_SHOWS(renderer, "RGBW");
    ASSERT_OK(renderer, dip_texture_update(
                            renderer, texture, 3, 3,
                            &(dip_image){.size = {1, 1}, .pixels = &(Pixel){OPAQUE(255, 255, 0)}}));
    ASSERT_SHOWS(renderer, "RGBY");
    dip_renderer_destroy(renderer);
}
END_TEST

static void set_texel(dip_renderer *renderer, dip_texture texture, int32_t x, int32_t y, char name)
{
    dip_image image = {.size = {1, 1}, .pixels = &(Pixel){mosaic_pixel(name)}};
    ASSERT_OK(renderer, dip_texture_update(renderer, texture, x, y, &image));
}

START_TEST(an_update_reaches_every_turn_and_repeat_in_every_atlas)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 14, 3);
    dip_texture texture = mosaic_texture(renderer, "MMMM|MRGB|MCWY");
    dip_frame_desc frames[5];
    for (int32_t i = 0; i < 5; i++)
        frames[i] = (dip_frame_desc){.texture = texture, .rect = {1, 1, 3, 2}, .quarter_turns = i};
    frames[2].rotated = true;
    frames[2].quarter_turns = 1;
    frames[3].quarter_turns = -1;
    dip_atlas_desc desc = {.frames = frames, .frame_count = 5};
    dip_atlas atlases[] = {create_atlas(renderer, desc), create_atlas(renderer, desc),
                           create_atlas(renderer, desc)};
    static const int32_t lefts[] = {0, 3, 5, 8, 11};
    for (int32_t i = 0; i < 5; i++)
        rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlases[i % 2 * 2], i},
                                               .position = {lefts[i], 0}});
    ASSERT_SHOWS(renderer, "RGBBYYWCCR.RGB|CWYGWBGRWG.CWY|...RC...YB....");

    /* Nothing shows the middle atlas, so its pages go. The sprites keep those of the first. */
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlases[1]));
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlases[0]));
    set_texel(renderer, texture, 1, 1, 'M');
    set_texel(renderer, texture, 2, 2, '.');
    set_texel(renderer, texture, 0, 0, 'G');
    ASSERT_SHOWS(renderer, "MGBBYY.CCM.MGB|C.YG.BGM.G.C.Y|...MC...YB....");
    ASSERT_OK(renderer, dip_texture_destroy(renderer, texture));
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlases[2]));
    ASSERT_SHOWS(renderer, "MGBBYY.CCM.MGB|C.YG.BGM.G.C.Y|...MC...YB....");
    dip_renderer_destroy(renderer);
}
END_TEST

static uint64_t pixels_repainted_by_an_update(dip_size whole)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 256, 256);
    dip_frame_desc frame = {.texture = rig_solid_texture(renderer, 200, 200, mosaic_pixel('R')),
                            .size = whole};
    dip_atlas atlas = create_atlas(renderer, (dip_atlas_desc){.frames = &frame, .frame_count = 1});
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0}});
    Picture picture = rig_render(renderer);
    picture_free(&picture);
    uint64_t before = dip_get_stats(renderer)->pixels_repainted;
    set_texel(renderer, frame.texture, 80, 112, 'G');
    picture = rig_render(renderer);
    picture_free(&picture);
    uint64_t repainted = dip_get_stats(renderer)->pixels_repainted - before;
    dip_renderer_destroy(renderer);
    return repainted;
}

START_TEST(an_update_repaints_as_little_of_a_trimmed_frame_as_of_a_whole_one)
{
    ck_assert_uint_eq(pixels_repainted_by_an_update((dip_size){0}), 1024);
    ck_assert_uint_eq(pixels_repainted_by_an_update((dip_size){220, 230}), 1024);
}
END_TEST

START_TEST(a_trimmed_atlas_does_not_keep_a_texture_that_nobody_can_update)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_frame_desc frame = {.texture = mosaic_texture(renderer, "R|G"), .rotated = true};
    dip_atlas atlas = create_atlas(renderer, (dip_atlas_desc){.frames = &frame, .frame_count = 1});
    ASSERT_OK(renderer, dip_texture_destroy(renderer, frame.texture));
    ck_assert_ptr_null(
        texture_in_slot(renderer->resources, id_slot(frame.texture.id))->state.pixmap);

    /* The next texture takes the same slot, and has nothing to do with the atlas. */
    set_texel(renderer, mosaic_texture(renderer, "B|B"), 0, 0, 'W');
    rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0}});
    ASSERT_SHOWS(renderer, "RG");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_frame_s_pivot_applies_until_the_sprite_has_its_own)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 1);
    dip_frame_desc frame = {
        .name = "pair", .texture = mosaic_texture(renderer, "RG"), .pivot = {1, 0}};
    dip_atlas atlas = create_atlas(renderer, (dip_atlas_desc){.frames = &frame, .frame_count = 1});
    dip_atlas_frame pair = dip_atlas_find_frame(renderer, atlas, "pair");
    dip_sprite sprite =
        rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = pair, .position = {2, 0}});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer,
              dip_canvas_image(renderer, &(dip_stamp){.atlas_frame = pair, .position = {6, 0}}));
    ASSERT_SHOWS(renderer, "RG..R");
    ASSERT_OK(renderer, dip_sprite_set_pivot(renderer, sprite, (dip_vec2){0, 0}));
    ASSERT_OK(renderer, dip_sprite_set_atlas_frame(renderer, sprite, pair));
    ASSERT_SHOWS(renderer, "..RGR");

    assert_refused(renderer, dip_sprite_set_frame(renderer, sprite, (dip_rect){0}), DIP_ERROR_STATE,
                   "atlas frame");
    ASSERT_OK(renderer,
              dip_sprite_set_texture(renderer, sprite, frame.texture, (dip_rect){1, 0, 1, 1}));
    ASSERT_SHOWS(renderer, "..G.R");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(frames_too_large_for_one_page_each_keep_their_texels)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 5, 1);
    dip_frame_desc frames[5];
    for (int i = 0; i < 5; i++)
        frames[i] = (dip_frame_desc){
            .texture = rig_solid_texture(renderer, 2100, 2100, mosaic_pixel("RGBCM"[i])),
            .rotated = true};
    dip_atlas atlas = create_atlas(renderer, (dip_atlas_desc){.frames = frames, .frame_count = 5});
    for (int32_t i = 0; i < 5; i++)
        rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, i}, .position = {i, -2099}});
    ASSERT_SHOWS(renderer, "RGBCM");
    dip_renderer_destroy(renderer);
}
END_TEST

static void assert_not_created(dip_renderer *renderer, dip_atlas_desc desc, dip_result code,
                               const char *words)
{
    ck_assert(!dip_atlas_create(renderer, &desc).id);
    assert_refused(renderer, code, code, words);
}

START_TEST(a_bad_description_names_the_frame_or_animation)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_texture texture = mosaic_texture(renderer, "RG");
    dip_frame_desc frames[] = {{0}, {.texture = texture, .rect = {1, 0, 2, 1}}};
    dip_atlas_desc desc = {.frames = frames, .frame_count = 2};
    assert_not_created(renderer, desc, DIP_ERROR_ARGUMENT, "2x1 texture (at frame 1)");
    frames[1] = (dip_frame_desc){.texture = texture, .size = {3, 1}, .trim_x = 2};
    assert_not_created(renderer, desc, DIP_ERROR_ARGUMENT, "whole picture of 3x1");
    frames[1] =
        (dip_frame_desc){.texture = dip_target_create(renderer, (dip_size){2, 2}), .rotated = true};
    assert_not_created(renderer, desc, DIP_ERROR_ARGUMENT, "target");
    frames[1] = (dip_frame_desc){.texture = texture};
    dip_animation_step step = {0, 1};
    desc.animations = &(dip_animation_desc){.steps = &step, .step_count = 1};
    desc.animation_count = 1;
    assert_not_created(renderer, desc, DIP_ERROR_ARGUMENT, "gap in the atlas (at animation 0)");
    step = (dip_animation_step){1, NAN};
    assert_not_created(renderer, desc, DIP_ERROR_ARGUMENT, "NaN");
    desc.frame_count = DIP_MAX_FRAMES + 1;
    assert_not_created(renderer, desc, DIP_ERROR_LIMIT, "frames");
    assert_not_created(renderer, (dip_atlas_desc){.grid = {.texture = texture, .size = {3, 1}}},
                       DIP_ERROR_ARGUMENT, "fits");

    dip_atlas atlas =
        create_atlas(renderer, (dip_atlas_desc){.grid = {.texture = texture, .size = {1, 1}}});
    ck_assert(!dip_atlas_find_frame(renderer, atlas, "hero").atlas.id);
    assert_refused(renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "no frame named \"hero\"");
    ck_assert(!dip_sprite_create(renderer, &(dip_sprite_desc){.atlas_frame = {atlas, 2}}).id);
    assert_refused(renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "no frame 2");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_descriptor_can_give_the_top_left_as_its_own_pivot)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 2);
    dip_frame_desc pair = {.texture = mosaic_texture(renderer, "RG"), .pivot = {1, 0}};
    dip_atlas_frame frame = {
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &pair, .frame_count = 1}), 0};
    rig_sprite(renderer,
               (dip_sprite_desc){.atlas_frame = frame, .position = {2, 0}, .own_pivot = true});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    dip_stamp stamp = {.atlas_frame = frame, .position = {2, 1}, .own_pivot = true};
    ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
    ASSERT_SHOWS(renderer, "..RG|..RG");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests,
                         a_packed_frame_has_the_pixels_of_its_original_under_every_flip_and_pivot);
    ADD_ON_BOTH_BACKENDS(tests, a_grid_is_cut_row_by_row_and_follows_its_texture);
    ADD_ON_BOTH_BACKENDS(tests, a_frame_s_pivot_applies_until_the_sprite_has_its_own);
    ADD_ON_BOTH_BACKENDS(tests, an_update_reaches_every_turn_and_repeat_in_every_atlas);
    tcase_add_test(tests, an_update_repaints_as_little_of_a_trimmed_frame_as_of_a_whole_one);
    tcase_add_test(tests, a_trimmed_atlas_does_not_keep_a_texture_that_nobody_can_update);
    tcase_add_test(tests, frames_too_large_for_one_page_each_keep_their_texels);
    tcase_add_test(tests, a_bad_description_names_the_frame_or_animation);
    ADD_ON_BOTH_BACKENDS(tests, a_descriptor_can_give_the_top_left_as_its_own_pivot);
}
