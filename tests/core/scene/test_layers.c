/* What each property of a layer does to the picture. */
#include "support/mosaic.h"

START_TEST(layers_draw_by_order_and_then_oldest_first_whatever_the_z)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 1);
    dip_layer low = mosaic_layer(renderer, (dip_layer_desc){.order = -1});
    dip_layer high = mosaic_layer(renderer, (dip_layer_desc){.order = 1});
    dip_layer tied = mosaic_layer(renderer, (dip_layer_desc){0});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.layer = high, .z = -9});
    mosaic_sprite(renderer, "GG", (dip_sprite_desc){.layer = tied});
    mosaic_sprite(renderer, "BBB", (dip_sprite_desc){.z = 5});
    mosaic_sprite(renderer, "YYYY", (dip_sprite_desc){.layer = low, .z = 9});
    ASSERT_SHOWS(renderer, "RGBY.");

    ASSERT_OK(renderer, dip_layer_set_order(renderer, low, INT32_MAX));
    ASSERT_SHOWS(renderer, "YYYY.");
    ASSERT_OK(renderer, dip_layer_set_order(renderer, low, 1));
    ASSERT_SHOWS(renderer, "RYYY.");
    ASSERT_OK(renderer, dip_layer_set_order(renderer, low, INT32_MIN));
    ASSERT_SHOWS(renderer, "RGBY.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_hidden_layer_shows_the_edits_made_meanwhile_when_it_returns)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.hidden = true});
    dip_sprite sprite = mosaic_sprite(renderer, "R", (dip_sprite_desc){.layer = layer});
    mosaic_sprite(renderer, "BB", (dip_sprite_desc){0});
    ASSERT_SHOWS(renderer, "BB.");
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){1, 0}));
    ASSERT_SHOWS(renderer, "BB.");
    ASSERT_OK(renderer, dip_layer_set_visible(renderer, layer, true));
    ASSERT_SHOWS(renderer, "BR.");
    ASSERT_OK(renderer, dip_layer_set_visible(renderer, dip_default_layer(renderer), false));
    ASSERT_SHOWS(renderer, ".R.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(opacity_fades_each_member_so_that_they_show_through_one_another)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.opacity = &(float){0.5F}});
    mosaic_sprite(renderer, "RR", (dip_sprite_desc){.layer = layer});
    dip_sprite top = mosaic_sprite(renderer, "_GG", (dip_sprite_desc){.layer = layer});
    ASSERT_SHOWS(renderer, "r?g");
    assert_blended(renderer, 1, 0, OPAQUE(64, 128, 0), 2);

    ASSERT_OK(renderer, dip_sprite_set_opacity(renderer, top, 0.5F));
    assert_blended(renderer, 2, 0, OPAQUE(0, 64, 0), 1);
    ASSERT_OK(renderer, dip_layer_set_opacity(renderer, layer, -3));
    ASSERT_SHOWS(renderer, "...");
    ASSERT_OK(renderer, dip_layer_set_opacity(renderer, layer, 7));
    ASSERT_SHOWS(renderer, "R?g");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(parallax_takes_a_share_of_the_cameras_position_on_each_axis)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 3);
    dip_layer still = mosaic_layer(renderer, (dip_layer_desc){.parallax = &(dip_point){0, 0}});
    dip_layer slow = mosaic_layer(renderer, (dip_layer_desc){.parallax = &(dip_point){0.5, 1}});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.position = {4, 2}, .layer = still});
    mosaic_sprite(renderer, "G", (dip_sprite_desc){.position = {4, 2}, .layer = slow});
    mosaic_sprite(renderer, "B", (dip_sprite_desc){.position = {4, 2}});
    mosaic_look(renderer, (dip_camera){.position = {4, 2}});
    ASSERT_SHOWS(renderer, "B.G..|.....|....R");
    ASSERT_OK(renderer, dip_layer_set_parallax(renderer, slow, (dip_point){0.25, 0.5}));
    ASSERT_SHOWS(renderer, "B....|...G.|....R");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_offset_is_added_to_positions_and_so_is_zoomed_with_them)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 6, 2);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.offset = {2, 1}});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.position = {1, 0}, .layer = layer});
    ASSERT_SHOWS(renderer, "......|...R..");
    ASSERT_OK(renderer, dip_layer_set_offset(renderer, layer, (dip_point){1, 0}));
    ASSERT_SHOWS(renderer, "..R...|......");
    mosaic_look(renderer, (dip_camera){.zoom = 2});
    ASSERT_SHOWS(renderer, "....RR|....RR");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_clip_is_in_view_pixels_and_cuts_only_its_own_layer)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 6, 2);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.clip = &(dip_rect){1, 0, 2, 1}});
    mosaic_sprite(renderer, "RGBCMY|RGBCMY", (dip_sprite_desc){.layer = layer});
    mosaic_sprite(renderer, "WWWW", (dip_sprite_desc){.position = {0, 1}});
    ASSERT_SHOWS(renderer, ".GB...|WWWW..");
    mosaic_look(renderer, (dip_camera){.position = {2, 0}});
    ASSERT_SHOWS(renderer, ".CM...|WW....");
    ASSERT_OK(renderer,
              dip_view_set_viewport(renderer, dip_default_view(renderer), &(dip_rect){2, 0, 3, 2}));
    ASSERT_SHOWS(renderer, "...CM.|..WW..");

    ASSERT_OK(renderer, dip_layer_set_clip(renderer, layer, &(dip_rect){0}));
    ASSERT_SHOWS(renderer, "......|..WW..");
    ASSERT_OK(renderer, dip_layer_set_clip(renderer, layer, &(dip_rect){-99, -99, 999, 100}));
    ASSERT_SHOWS(renderer, "..BCM.|..WW..");
    ASSERT_OK(renderer, dip_layer_set_clip(renderer, layer, NULL));
    ASSERT_SHOWS(renderer, "..BCM.|..BCM.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_overlay_is_above_every_world_layer_and_ignores_the_camera)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 1);
    dip_layer overlay = mosaic_layer(renderer, (dip_layer_desc){.order = INT32_MIN,
                                                                .flags = DIP_LAYER_OVERLAY,
                                                                .parallax = &(dip_point){3, 3},
                                                                .offset = {1, 0}});
    dip_layer world = mosaic_layer(renderer, (dip_layer_desc){.order = INT32_MAX});
    mosaic_sprite(renderer, "RG", (dip_sprite_desc){.layer = overlay});
    mosaic_sprite(
        renderer, "B",
        (dip_sprite_desc){.layer = world, .pivot = {0.5F, 0.5F}, .scale = &(dip_vec2){99, 99}});
    mosaic_look(renderer,
                (dip_camera){
                    .position = {7, 3}, .anchor = {0.5F, 0.5F}, .zoom = 3, .rotation_degrees = 40});
    ASSERT_SHOWS(renderer, "BRGBB");
    ASSERT_OK(renderer,
              dip_view_set_viewport(renderer, dip_default_view(renderer), &(dip_rect){1, 0, 4, 1}));
    ASSERT_SHOWS(renderer, ".BRGB");

    mosaic_look(renderer, (dip_camera){0});
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, overlay, 0));
    ASSERT_SHOWS(renderer, ".BBBB");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(y_sort_puts_the_lower_feet_in_front_unless_z_differs)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 1, 5);
    /* By their tops or their middles, the short one would be the lower. */
    dip_sprite tall =
        mosaic_sprite(renderer, "R|R|R|R", (dip_sprite_desc){.position = {0, 4}, .pivot = {0, 1}});
    dip_sprite small =
        mosaic_sprite(renderer, "G", (dip_sprite_desc){.position = {0, 3}, .pivot = {0, 1}});
    ASSERT_SHOWS(renderer, "R|R|G|R|.");
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_Y_SORT));
    ASSERT_SHOWS(renderer, "R|R|R|R|.");
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, small, (dip_point){0, 4}));
    ASSERT_SHOWS(renderer, "R|R|R|G|.");
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, tall, (dip_point){0, 4 + 1e-12}));
    ASSERT_SHOWS(renderer, "R|R|R|R|.");
    ASSERT_OK(renderer, dip_sprite_set_z(renderer, small, 1));
    ASSERT_SHOWS(renderer, "R|R|R|G|.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(destroying_a_layer_destroys_its_sprites_hidden_ones_too)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){0});
    dip_sprite seen = mosaic_sprite(renderer, "RRR", (dip_sprite_desc){.layer = layer});
    dip_sprite unseen =
        mosaic_sprite(renderer, "G", (dip_sprite_desc){.layer = layer, .hidden = true});
    dip_sprite moved = mosaic_sprite(renderer, "B", (dip_sprite_desc){.layer = layer});
    ASSERT_SHOWS(renderer, "BRR");

    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, moved, dip_default_layer(renderer)));
    ASSERT_OK(renderer, dip_layer_destroy(renderer, layer));
    mosaic_layer(renderer, (dip_layer_desc){0});
    ASSERT_SHOWS(renderer, "B..");
    ck_assert(!dip_sprite_exists(renderer, seen) && !dip_sprite_exists(renderer, unseen));
    ck_assert(dip_sprite_exists(renderer, moved));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_layer_reads_back_its_defaults_and_what_it_was_given)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    dip_layer_info info;
    ASSERT_OK(renderer, dip_layer_get(renderer, dip_default_layer(renderer), &info));
    ck_assert(info.order == 0 && info.flags == 0 && info.visible && !info.clipped);
    ck_assert(info.opacity == 1 && info.parallax.x == 1 && info.parallax.y == 1);
    ck_assert(info.offset.x == 0 && info.offset.y == 0);

    dip_layer_desc desc = {
        .order = -4,
        .flags = DIP_LAYER_OVERLAY | DIP_LAYER_SNAP,
        .hidden = true,
        .opacity = &(float){0.25F},
        .parallax = &(dip_point){2, -3},
        .offset = {5, 6},
        .clip = &(dip_rect){-7, 8, 9, 10},
    };
    ASSERT_OK(renderer, dip_layer_get(renderer, mosaic_layer(renderer, desc), &info));
    ck_assert(info.order == -4 && info.flags == desc.flags && !info.visible && info.clipped);
    ck_assert(info.opacity == 0.25F && info.parallax.x == 2 && info.parallax.y == -3);
    ck_assert(info.offset.x == 5 && info.offset.y == 6);
    ck_assert_mem_eq(&info.clip, desc.clip, sizeof info.clip);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_layer_setter_that_changes_nothing_repaints_nothing)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 64, 64);
    dip_layer layer = dip_default_layer(renderer);
    mosaic_sprite(renderer, "R", (dip_sprite_desc){0});
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_layer_set_order(renderer, layer, 0));
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, layer, 0));
    ASSERT_OK(renderer, dip_layer_set_visible(renderer, layer, true));
    ASSERT_OK(renderer, dip_layer_set_opacity(renderer, layer, 2));
    ASSERT_OK(renderer, dip_layer_set_parallax(renderer, layer, (dip_point){1, 1}));
    ASSERT_OK(renderer, dip_layer_set_offset(renderer, layer, (dip_point){0, 0}));
    ASSERT_OK(renderer, dip_layer_set_clip(renderer, layer, NULL));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, layers_draw_by_order_and_then_oldest_first_whatever_the_z);
    ADD_ON_BOTH_BACKENDS(tests, a_hidden_layer_shows_the_edits_made_meanwhile_when_it_returns);
    ADD_ON_BOTH_BACKENDS(tests, opacity_fades_each_member_so_that_they_show_through_one_another);
    ADD_ON_BOTH_BACKENDS(tests, parallax_takes_a_share_of_the_cameras_position_on_each_axis);
    ADD_ON_BOTH_BACKENDS(tests, an_offset_is_added_to_positions_and_so_is_zoomed_with_them);
    ADD_ON_BOTH_BACKENDS(tests, a_clip_is_in_view_pixels_and_cuts_only_its_own_layer);
    ADD_ON_BOTH_BACKENDS(tests, an_overlay_is_above_every_world_layer_and_ignores_the_camera);
    ADD_ON_BOTH_BACKENDS(tests, y_sort_puts_the_lower_feet_in_front_unless_z_differs);
    ADD_ON_BOTH_BACKENDS(tests, destroying_a_layer_destroys_its_sprites_hidden_ones_too);
    tcase_add_test(tests, a_layer_reads_back_its_defaults_and_what_it_was_given);
    tcase_add_test(tests, a_layer_setter_that_changes_nothing_repaints_nothing);
}
