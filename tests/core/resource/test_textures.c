/* Textures: how pixels come in, what an update repaints, and how long they live. */
#include "support/mosaic.h"

#include <string.h>

enum {
    CELL_AREA = 32 * 32 /* The least that the bitmap backend repaints. */
};

static dip_texture show_image(dip_renderer *renderer, dip_image image)
{
    dip_texture texture = dip_texture_create(renderer, &image);
    rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
    return texture;
}

static void put_texel(dip_renderer *renderer, dip_texture texture, int32_t x, int32_t y,
                      char letter)
{
    dip_color color = mosaic_color(letter);
    ASSERT_OK(renderer, dip_texture_update(renderer, texture, x, y,
                                           &(dip_image){.size = {1, 1}, .pixels = &color}));
}

START_TEST(pixels_are_copied_from_any_alignment_and_pitch)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 3);
    uint8_t bytes[] = {9, 255, 0, 0, 255, 0,   255, 0,   255, 9,
                       9, 9,   0, 0, 255, 255, 255, 255, 0,   255};
    dip_image image = {.size = {2, 2}, .pixels = bytes + 1, .pitch = 11};
    dip_texture texture = show_image(renderer, image);
    memset(bytes, 255, sizeof bytes);
    ASSERT_SHOWS(renderer, "RG.|BY.|...");

    bytes[12] = 0;
    image.size.width = 1;
    ASSERT_OK(renderer, dip_texture_update(renderer, texture, 1, 0, &image));
    ASSERT_SHOWS(renderer, "RW.|BC.|...");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(straight_alpha_is_premultiplied_and_premultiplied_colour_is_held_to_its_alpha)
{
    const dip_color colors[] = {{200, 101, 0, 102}, {255, 255, 255, 0}};
    const Pixel expected[2][2] = {{pixel_pack(80, 40, 0, 102), 0},
                                  {pixel_pack(102, 101, 0, 102), 0}};
    for (int premultiplied = 0; premultiplied < 2; premultiplied++) {
        dip_renderer *renderer = mosaic_open((dip_backend)_i, 2, 1);
        ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0}));
        show_image(renderer,
                   (dip_image){.size = {2, 1}, .pixels = colors, .premultiplied = premultiplied});
        assert_blended(renderer, 0, 0, expected[premultiplied][0], 0);
        assert_blended(renderer, 1, 0, expected[premultiplied][1], 0);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(a_texture_without_pixels_is_transparent_until_it_is_updated)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 2);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('B')));
    dip_texture texture = show_image(renderer, (dip_image){.size = {3, 2}});
    dip_size size = dip_texture_get_size(renderer, texture);
    ck_assert(size.width == 3 && size.height == 2);
    ASSERT_SHOWS(renderer, "BBB|BBB");
    put_texel(renderer, texture, 2, 1, 'R');
    put_texel(renderer, texture, 0, 0, 'G');
    ASSERT_SHOWS(renderer, "GBB|BBR");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_hole_in_a_once_opaque_texture_shows_what_was_covered)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 64, 64);
    mosaic_sprite(renderer, "G", (dip_sprite_desc){.position = {40, 40}});
    dip_texture cover = rig_solid_texture(renderer, 64, 64, mosaic_pixel('R'));
    rig_sprite(renderer, (dip_sprite_desc){.texture = cover});
    assert_blended(renderer, 40, 40, mosaic_pixel('R'), 0);
    put_texel(renderer, cover, 40, 40, '_');
    assert_blended(renderer, 40, 40, mosaic_pixel('G'), 0);
    put_texel(renderer, cover, 40, 40, 'B');
    assert_blended(renderer, 40, 40, mosaic_pixel('B'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_update_reaches_every_user_even_one_that_was_hidden_at_the_time)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 6, 1);
    dip_texture texture = mosaic_texture(renderer, "RG");
    dip_sprite hidden = rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .hidden = true});
    dip_sprite flipped = rig_sprite(renderer, (dip_sprite_desc){.texture = texture,
                                                                .position = {2, 0},
                                                                .scale = &(dip_vec2){2, 1},
                                                                .flip = DIP_FLIP_X});
    ASSERT_SHOWS(renderer, "..GGRR");
    put_texel(renderer, texture, 0, 0, 'B');
    ASSERT_SHOWS(renderer, "..GGBB");

    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, flipped, false));
    put_texel(renderer, texture, 0, 0, 'Y');
    ASSERT_SHOWS(renderer, "......");
    put_texel(renderer, texture, 1, 0, 'C');
    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, hidden, true));
    ASSERT_SHOWS(renderer, "YC....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_update_repaints_only_where_the_texels_that_differ_are_shown)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 256, 256);
    show_image(renderer, (dip_image){.size = {256, 256}});
    dip_texture atlas = dip_texture_create(renderer, &(dip_image){.size = {128, 128}});
    const dip_rect top = {0, 0, 128, 64};
    rig_sprite(renderer, (dip_sprite_desc){.texture = atlas, .frame = top});
    rig_sprite(renderer, (dip_sprite_desc){.texture = atlas, .frame = top, .position = {128, 192}});
    rig_sprite(renderer,
               (dip_sprite_desc){.texture = atlas, .frame = {0, 64, 64, 64}, .position = {0, 128}});
    rig_paint(renderer);

    put_texel(renderer, atlas, 48, 48, 'R');
    ck_assert_uint_eq(rig_repaint(renderer), 2 * CELL_AREA);
    put_texel(renderer, atlas, 16, 80, 'R');
    ck_assert_uint_eq(rig_repaint(renderer), CELL_AREA);
    put_texel(renderer, atlas, 100, 100, 'R');
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    put_texel(renderer, atlas, 48, 48, 'R');
    ck_assert_uint_eq(rig_repaint(renderer), 0);

    Picture whole = picture_create((dip_size){128, 64});
    ASSERT_OK(renderer, dip_texture_update(renderer, atlas, 0, 0,
                                           &(dip_image){.size = {0, 0}, .pixels = whole.pixels}));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer,
              dip_texture_update(renderer, atlas, 0, 0,
                                 &(dip_image){.size = whole.size, .pixels = whole.pixels}));
    ck_assert_uint_eq(rig_repaint(renderer), 2 * CELL_AREA);
    assert_blended(renderer, 128 + 48, 192 + 48, mosaic_pixel('.'), 0);
    assert_blended(renderer, 16, 128 + 16, mosaic_pixel('R'), 0);
    picture_free(&whole);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The texel covers pixels 36 to 60, all in one cell. Its blur reaches from 24 to 72. */
START_TEST(an_update_repaints_as_far_as_linear_sampling_blurs_it)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 96, 96);
    dip_texture texture = rig_solid_texture(renderer, 5, 5, mosaic_pixel('.'));
    dip_material linear =
        mosaic_material(renderer, (dip_material_desc){.sampler = DIP_SAMPLER_LINEAR});
    rig_sprite(renderer, (dip_sprite_desc){.texture = texture,
                                           .material = linear,
                                           .position = {-12, -12},
                                           .scale = &(dip_vec2){24, 24}});
    rig_paint(renderer);
    put_texel(renderer, texture, 2, 2, 'W');
    Picture picture = rig_render(renderer);
    for (int32_t i = 0; i < 96; i++) {
        bool is_blurred = i >= 24 && i < 72;
        ck_assert_int_eq(picture_at(&picture, i, 48) != mosaic_pixel('.'), is_blurred);
        ck_assert_int_eq(picture_at(&picture, 48, i) != mosaic_pixel('.'), is_blurred);
    }
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_destroyed_texture_lives_on_in_its_users)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 1);
    dip_texture texture = mosaic_texture(renderer, "RG");
    dip_sprite first = rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
    dip_sprite second = rig_sprite(renderer, (dip_sprite_desc){.texture = texture});
    ASSERT_OK(renderer, dip_texture_destroy(renderer, texture));
    dip_texture other = mosaic_texture(renderer, "B");
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, second, (dip_point){2, 0}));
    ASSERT_SHOWS(renderer, "RGRG");
    dip_sprite_info info;
    ASSERT_OK(renderer, dip_sprite_get(renderer, first, &info));
    ck_assert_uint_eq(info.texture.id, 0);

    ASSERT_OK(renderer, dip_sprite_destroy(renderer, second));
    ASSERT_OK(renderer, dip_sprite_set_frame(renderer, first, (dip_rect){1, 0, 1, 1}));
    ASSERT_SHOWS(renderer, "G...");
    ASSERT_OK(renderer, dip_sprite_set_texture(renderer, first, other, (dip_rect){0}));
    mosaic_sprite(renderer, "YC", (dip_sprite_desc){.position = {2, 0}});
    ASSERT_SHOWS(renderer, "B.YC");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, pixels_are_copied_from_any_alignment_and_pitch);
    ADD_ON_BOTH_BACKENDS(
        tests, straight_alpha_is_premultiplied_and_premultiplied_colour_is_held_to_its_alpha);
    ADD_ON_BOTH_BACKENDS(tests, a_texture_without_pixels_is_transparent_until_it_is_updated);
    ADD_ON_BOTH_BACKENDS(tests, a_hole_in_a_once_opaque_texture_shows_what_was_covered);
    ADD_ON_BOTH_BACKENDS(tests, an_update_reaches_every_user_even_one_that_was_hidden_at_the_time);
    tcase_add_test(tests, an_update_repaints_only_where_the_texels_that_differ_are_shown);
    ADD_ON_BOTH_BACKENDS(tests, an_update_repaints_as_far_as_linear_sampling_blurs_it);
    ADD_ON_BOTH_BACKENDS(tests, a_destroyed_texture_lives_on_in_its_users);
}
