/* What a frame registers and how it is batched, as the counters show it. */
#include "support/mosaic.h"

typedef struct Work {
    uint64_t entries, batches, draw_calls, pixels;
} Work;

static Work paint_and_count(dip_renderer *renderer)
{
    dip_stats before = *dip_get_stats(renderer);
    rig_paint(renderer);
    const dip_stats *after = dip_get_stats(renderer);
    return (Work){after->entries_registered - before.entries_registered,
                  after->batches - before.batches, after->draw_calls - before.draw_calls,
                  after->pixels_repainted - before.pixels_repainted};
}

/* Every frame of this renderer is redrawn whole, so the counts are the same on both backends. */
static dip_renderer *open_counted(dip_backend backend, int32_t width, int32_t height)
{
    dip_renderer *renderer = mosaic_open(backend, width, height);
    ASSERT_OK(renderer, dip_configure(renderer, "full-redraw", "on"));
    return renderer;
}

START_TEST(only_another_texture_or_material_in_between_splits_a_batch)
{
    dip_renderer *renderer = open_counted((dip_backend)_i, 3, 1);
    dip_texture atlas = mosaic_texture(renderer, "RGB");
    dip_sprite sprites[3];
    for (int32_t i = 0; i < 3; i++)
        sprites[i] = rig_sprite(renderer, (dip_sprite_desc){.texture = atlas,
                                                            .frame = {i, 0, 1, 1},
                                                            .position = {i, 0},
                                                            .z = (float)i});
    Work work = paint_and_count(renderer);
    ck_assert(work.entries == 3 && work.batches == 1 && work.draw_calls == 1);

    ASSERT_OK(renderer, dip_sprite_set_tint(renderer, sprites[1], mosaic_color('Y')));
    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, sprites[1], 0.5F));
    ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, sprites[1], 10));
    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, sprites[2],
                                             mosaic_layer(renderer, (dip_layer_desc){0})));
    work = paint_and_count(renderer);
    ck_assert(work.batches == 1 && work.draw_calls == 1);

    dip_material glow = mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD});
    ASSERT_OK(renderer, dip_sprite_set_material(renderer, sprites[1], glow));
    work = paint_and_count(renderer);
    ck_assert(work.batches == 3 && work.draw_calls == 3);

    ASSERT_OK(renderer,
              dip_sprite_set_material(renderer, sprites[1], dip_default_material(renderer)));
    ASSERT_OK(renderer, dip_sprite_set_texture(renderer, sprites[1], mosaic_texture(renderer, "W"),
                                               (dip_rect){0}));
    ck_assert_uint_eq(paint_and_count(renderer).batches, 3);
    ASSERT_OK(renderer, dip_sprite_set_z(renderer, sprites[1], -1));
    ck_assert_uint_eq(paint_and_count(renderer).batches, 2);
    ASSERT_SHOWS(renderer, "RyB");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_free_order_groups_ties_into_one_batch_a_material_but_respects_depth)
{
    dip_renderer *renderer = open_counted((dip_backend)_i, 40, 25);
    dip_texture white = mosaic_texture(renderer, "W");
    dip_material materials[] = {{0}, mosaic_material(renderer, (dip_material_desc){0})};
    for (int32_t y = 0; y < 25; y++) {
        for (int32_t x = 0; x < 40; x++)
            rig_sprite(renderer, (dip_sprite_desc){.texture = white,
                                                   .material = materials[x % 2],
                                                   .position = {x, y}});
    }
    ck_assert_uint_eq(paint_and_count(renderer).batches, 1000);
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_FREE_ORDER));
    ck_assert_uint_eq(paint_and_count(renderer).batches, 2);
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, dip_default_layer(renderer),
                                            DIP_LAYER_FREE_ORDER | DIP_LAYER_Y_SORT));
    ck_assert_uint_eq(paint_and_count(renderer).batches, 2 * 25);

    dip_sprite marker = mosaic_sprite(renderer, "RR", (dip_sprite_desc){.z = 1});
    assert_blended(renderer, 1, 0, mosaic_pixel('R'), 0);
    ASSERT_OK(renderer, dip_sprite_set_z(renderer, marker, -1));
    assert_blended(renderer, 0, 0, mosaic_pixel('W'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Paints a sprite on each pixel, coloured by a tint or by a texture of its own. */
static Work paint_grid(dip_backend backend, dip_size size, bool tinted)
{
    dip_renderer *renderer = open_counted(backend, size.width, size.height);
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_FREE_ORDER));
    dip_texture white = mosaic_texture(renderer, "W");
    Picture expected = picture_create(size);
    for (int32_t i = 0; i < size.width * size.height; i++) {
        int32_t row = i / size.width;
        expected.pixels[i] = OPAQUE(0, 0, 0) + (Pixel)i + 1;
        dip_color tint = pixel_to_color(expected.pixels[i]);
        dip_texture texture = tinted ? white : rig_texture(renderer, 1, 1, &expected.pixels[i]);
        rig_sprite(renderer, (dip_sprite_desc){.texture = texture,
                                               .position = {i % size.width, row},
                                               .tint = tinted ? &tint : NULL});
    }
    Work work = paint_and_count(renderer);
    Picture picture = picture_of_backbuffer(renderer);
    assert_pictures_match(&picture, &expected, 0);
    picture_free(&picture);
    picture_free(&expected);
    dip_renderer_destroy(renderer);
    return work;
}

START_TEST(two_hundred_thousand_tints_are_one_batch_with_none_missing)
{
    Work work = paint_grid(DIP_BACKEND_BITMAP, (dip_size){500, 400}, true);
    ck_assert(work.entries == 200000 && work.batches == 1 && work.draw_calls == 1);
}
END_TEST

START_TEST(no_two_of_many_textures_share_a_batch)
{
    ck_assert_uint_eq(paint_grid((dip_backend)_i, (dip_size){50, 40}, false).batches, 2000);
}
END_TEST

/* A sprite every 100 units, from -5000 to 4900 each way. Returns the one at the origin. */
static dip_sprite plant_world(dip_renderer *renderer)
{
    dip_texture texture = mosaic_texture(renderer, "GG|GG");
    dip_sprite origin = {0};
    for (int32_t y = -5000; y < 5000; y += 100) {
        for (int32_t x = -5000; x < 5000; x += 100) {
            dip_sprite sprite =
                rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .position = {x, y}});
            if (x == 0 && y == 0)
                origin = sprite;
        }
    }
    return origin;
}

START_TEST(what_is_off_screen_or_hidden_is_not_registered)
{
    dip_renderer *renderer = open_counted((dip_backend)_i, 300, 200);
    dip_sprite origin = plant_world(renderer);
    /* This is long enough for the sprites to go from dynamic to static. */
    for (int frame = -6; frame <= 6; frame++) {
        mosaic_look(renderer, (dip_camera){.position = {frame * 700 - 50, frame * 300 - 50}});
        ck_assert_uint_eq(paint_and_count(renderer).entries, 3 * 2);
    }
    mosaic_look(renderer, (dip_camera){.position = {-50, -50}, .zoom = 0.5});
    ck_assert_uint_eq(paint_and_count(renderer).entries, 6 * 4);
    ASSERT_OK(renderer, dip_sprite_set_visible(renderer, origin, false));
    ck_assert_uint_eq(paint_and_count(renderer).entries, 6 * 4 - 1);
    ASSERT_OK(renderer, dip_layer_set_visible(renderer, dip_default_layer(renderer), false));
    ck_assert_uint_eq(paint_and_count(renderer).entries, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_partial_repaint_registers_only_what_touches_it)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 640, 480);
    dip_sprite origin = plant_world(renderer);
    dip_sprite distant = mosaic_sprite(renderer, "R", (dip_sprite_desc){.position = {9000, 0}});
    mosaic_look(renderer, (dip_camera){.position = {-50, -50}});
    rig_paint(renderer);
    for (int frame = 1; frame < 9; frame++) {
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, distant, (dip_point){9000, frame}));
        Work work = paint_and_count(renderer);
        ck_assert(work.entries == 0 && work.pixels == 0);
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, origin, (dip_point){frame, 0}));
        work = paint_and_count(renderer);
        ck_assert(work.entries == 1 && work.pixels == (uint64_t)32 * 32);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, only_another_texture_or_material_in_between_splits_a_batch);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_free_order_groups_ties_into_one_batch_a_material_but_respects_depth);
    tcase_add_test(tests, two_hundred_thousand_tints_are_one_batch_with_none_missing);
    ADD_ON_BOTH_BACKENDS(tests, no_two_of_many_textures_share_a_batch);
    ADD_ON_BOTH_BACKENDS(tests, what_is_off_screen_or_hidden_is_not_registered);
    tcase_add_test(tests, a_partial_repaint_registers_only_what_touches_it);
}
