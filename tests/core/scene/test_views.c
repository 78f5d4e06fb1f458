/* Views: their cameras, viewports, backgrounds, order and choice of layers. */
#include "support/mosaic.h"

START_TEST(the_cameras_position_appears_at_its_anchor_and_zoom_is_about_it)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 4);
    mosaic_sprite(renderer, "RG|BY", (dip_sprite_desc){.position = {10, -20}});
    ASSERT_SHOWS(renderer, "....|....|....|....");
    mosaic_look(renderer, (dip_camera){.position = {10, -20}});
    ASSERT_SHOWS(renderer, "RG..|BY..|....|....");
    mosaic_look(renderer, (dip_camera){.position = {10, -20}, .anchor = {0.5F, 0.25F}});
    ASSERT_SHOWS(renderer, "....|..RG|..BY|....");
    mosaic_look(renderer, (dip_camera){.position = {10, -20}, .anchor = {0.5F, 0.25F}, .zoom = 2});
    ASSERT_SHOWS(renderer, "....|..RR|..RR|..BB");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(turning_the_camera_clockwise_turns_the_picture_the_other_way)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 4);
    mosaic_sprite(renderer, "RG", (dip_sprite_desc){0});
    mosaic_look(renderer, (dip_camera){.anchor = {0.5F, 0.5F}});
    ASSERT_SHOWS(renderer, "....|....|..RG|....");
    mosaic_look(renderer, (dip_camera){.anchor = {0.5F, 0.5F}, .rotation_degrees = 90});
    ASSERT_SHOWS(renderer, "..G.|..R.|....|....");
    mosaic_look(renderer, (dip_camera){.anchor = {0.5F, 0.5F}, .rotation_degrees = -180});
    ASSERT_SHOWS(renderer, "....|GR..|....|....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_distant_scene_looks_the_same_as_one_at_the_origin)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 48, 48);
    dip_sprite sprite = mosaic_sprite(
        renderer, "RGB|CMY", (dip_sprite_desc){.position = {-1.25, 0.5}, .rotation_degrees = 10});
    dip_camera camera = {.anchor = {0.5F, 0.5F}, .zoom = 7.3, .rotation_degrees = 33};
    mosaic_look(renderer, camera);
    Picture home = rig_render(renderer);
    const double distances[] = {1e6, -1e9, DIP_MAX_COORDINATE - 1};
    for (int i = 0; i < 3; i++) {
        camera.position = (dip_point){distances[i], -distances[i]};
        mosaic_look(renderer, camera);
        ASSERT_OK(renderer,
                  dip_sprite_set_position(renderer, sprite,
                                          (dip_point){distances[i] - 1.25, 0.5 - distances[i]}));
        Picture away = rig_render(renderer);
        assert_pictures_match(&away, &home, 0);
        picture_free(&away);
    }
    picture_free(&home);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(each_view_has_its_own_camera_and_background_and_stays_in_its_viewport)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 8, 2);
    ASSERT_OK(renderer, dip_view_destroy(renderer, dip_default_view(renderer)));
    dip_sprite sprite = mosaic_sprite(renderer, "RGBY", (dip_sprite_desc){0});
    ASSERT_SHOWS(renderer, "........|........");

    mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){0, 0, 3, 2},
                                          .background = mosaic_color('C')});
    dip_view right =
        mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){4, 0, 4, 2},
                                              .camera = {.position = {1, 0}, .anchor = {0, 0.5F}},
                                              .background = mosaic_color('M')});
    ASSERT_SHOWS(renderer, "RGB.MMMM|CCC.GBYM");
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){2, 0}));
    ASSERT_SHOWS(renderer, "CCR.MMMM|CCC.MRGB");
    ASSERT_OK(renderer, dip_view_set_background(renderer, right, mosaic_color('W')));
    ASSERT_SHOWS(renderer, "CCR.WWWW|CCC.WRGB");
    ASSERT_OK(renderer, dip_view_destroy(renderer, right));
    ASSERT_SHOWS(renderer, "CCR.....|CCC.....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_viewport_may_be_empty_or_reach_past_the_backbuffer)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 1);
    dip_view view = dip_default_view(renderer);
    ASSERT_OK(renderer, dip_view_set_background(renderer, view, mosaic_color('W')));
    mosaic_sprite(renderer, "RGB", (dip_sprite_desc){0});
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, view, &(dip_rect){-1, 0, 4, 9}));
    ASSERT_SHOWS(renderer, "GBW.");
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, view, &(dip_rect){2, 0, 99, 1}));
    ASSERT_SHOWS(renderer, "..RG");
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, view, &(dip_rect){1, 0, 0, 1}));
    ASSERT_SHOWS(renderer, "....");
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, view, NULL));
    ASSERT_SHOWS(renderer, "RGBW");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(views_draw_by_order_and_then_oldest_first_each_with_its_overlays)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 1);
    dip_layer overlay = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
    mosaic_sprite(renderer, "_Y", (dip_sprite_desc){.layer = overlay});
    dip_view older = dip_default_view(renderer);
    ASSERT_OK(renderer, dip_view_set_background(renderer, older, mosaic_color('R')));
    dip_view newer = mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){1, 0, 3, 1},
                                                           .background = mosaic_color('G')});
    ASSERT_SHOWS(renderer, "RGYG");
    ASSERT_OK(renderer, dip_view_set_order(renderer, older, 1));
    ASSERT_SHOWS(renderer, "RYRR");
    ASSERT_OK(renderer, dip_view_set_order(renderer, newer, 1));
    ASSERT_SHOWS(renderer, "RGYG");
    ASSERT_OK(renderer, dip_view_set_visible(renderer, older, false));
    ASSERT_SHOWS(renderer, ".GYG");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_translucent_background_is_blended_once_over_the_views_beneath)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    dip_sprite sprite = mosaic_sprite(renderer, "R", (dip_sprite_desc){0});
    mosaic_view(renderer,
                (dip_view_desc){.camera.position = {99, 0}, .background = {0, 0, 255, 51}});
    for (int32_t x = 0; x < 3; x++) {
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, sprite, (dip_point){x, 0}));
        assert_blended(renderer, x, 0, OPAQUE(204, 0, 51), 1);
    }
    assert_blended(renderer, 0, 0, OPAQUE(0, 0, 51), 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_view_shows_the_layers_that_it_names_or_else_all_even_future_ones)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    dip_view view = dip_default_view(renderer);
    dip_layer back = mosaic_layer(renderer, (dip_layer_desc){.order = 1});
    dip_layer front = mosaic_layer(renderer, (dip_layer_desc){.order = 2});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.layer = front});
    mosaic_sprite(renderer, "GG", (dip_sprite_desc){.layer = back});
    mosaic_sprite(renderer, "BBB", (dip_sprite_desc){0});
    ASSERT_OK(renderer, dip_view_set_layers(renderer, view, (dip_layer[]){front, back, front}, 3));
    ASSERT_SHOWS(renderer, "RG.");

    /* The newcomer takes the memory of a layer that the view named. */
    ASSERT_OK(renderer, dip_layer_destroy(renderer, front));
    dip_layer newcomer = mosaic_layer(renderer, (dip_layer_desc){.order = 2});
    mosaic_sprite(renderer, "Y", (dip_sprite_desc){.layer = newcomer});
    ASSERT_SHOWS(renderer, "GG.");
    ASSERT_OK(renderer, dip_view_set_layers(renderer, view, &back, 0));
    ASSERT_SHOWS(renderer, "...");
    ASSERT_OK(renderer, dip_view_set_layers(renderer, view, NULL, 0));
    ASSERT_SHOWS(renderer, "YGB");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_change_repaints_only_the_views_that_it_affects)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 256, 64);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){0});
    dip_view left = dip_default_view(renderer);
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, left, &(dip_rect){0, 0, 192, 64}));
    ASSERT_OK(renderer,
              dip_view_set_layers(renderer, left, (dip_layer[]){dip_default_layer(renderer)}, 1));
    dip_view right =
        mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){192, 0, 64, 64}});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.layer = layer, .scale = &(dip_vec2){999, 999}});
    rig_paint(renderer);

    ASSERT_OK(renderer, dip_view_set_camera(renderer, right, &(dip_camera){.zoom = 2}));
    ck_assert_uint_eq(rig_repaint(renderer), 64 * 64);
    ASSERT_OK(renderer, dip_layer_set_opacity(renderer, layer, 0.5F));
    ck_assert_uint_eq(rig_repaint(renderer), 64 * 64);
    ASSERT_OK(renderer, dip_view_set_background(renderer, left, mosaic_color('B')));
    ck_assert_uint_eq(rig_repaint(renderer), 192 * 64);

    ASSERT_OK(renderer, dip_view_set_camera(renderer, left, &(dip_camera){.zoom = 1}));
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, left, &(dip_rect){0, 0, 192, 64}));
    ASSERT_OK(renderer, dip_view_set_background(renderer, left, mosaic_color('B')));
    ASSERT_OK(renderer, dip_view_set_order(renderer, left, 0));
    ASSERT_OK(renderer, dip_view_set_visible(renderer, left, true));
    ASSERT_OK(renderer, dip_view_set_layers(renderer, right, NULL, 0));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_view_at_a_point_is_the_topmost_visible_one)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 8, 8);
    dip_view inset = mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){2, 2, 3, 99}});
    mosaic_view(renderer, (dip_view_desc){.hidden = true});
    mosaic_view(renderer, (dip_view_desc){.order = -1});
    rig_paint(renderer);
    ck_assert_uint_eq(dip_view_at(renderer, (dip_point){2, 2}).id, inset.id);
    ck_assert_uint_eq(dip_view_at(renderer, (dip_point){4.99, 7.99}).id, inset.id);
    ck_assert_uint_eq(dip_view_at(renderer, (dip_point){5, 2}).id, dip_default_view(renderer).id);
    ck_assert_uint_eq(dip_view_at(renderer, (dip_point){2, 8}).id, 0);
    ck_assert_uint_eq(dip_view_at(renderer, (dip_point){-0.01, 0}).id, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_view_reads_back_its_defaults_and_what_it_was_given)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 8, 6);
    rig_paint(renderer);
    dip_view_info info;
    ASSERT_OK(renderer, dip_view_get(renderer, dip_default_view(renderer), &info));
    ck_assert(info.viewport.x == 0 && info.viewport.y == 0);
    ck_assert(info.viewport.width == 8 && info.viewport.height == 6);
    ck_assert(info.camera.zoom == 1 && info.background.a == 0 && info.order == 0 && info.visible);

    dip_view_desc desc = {
        .viewport = &(dip_rect){-1, 2, 30, 4},
        .camera = {.position = {5, 6}, .anchor = {7, 8}, .zoom = 9, .rotation_degrees = 400},
        .background = {10, 11, 12, 13},
        .order = -14,
        .hidden = true,
    };
    ASSERT_OK(renderer, dip_view_get(renderer, mosaic_view(renderer, desc), &info));
    ck_assert_mem_eq(&info.viewport, desc.viewport, sizeof info.viewport);
    ck_assert(info.camera.position.x == 5 && info.camera.position.y == 6);
    ck_assert(info.camera.anchor.x == 7 && info.camera.anchor.y == 8);
    ck_assert(info.camera.zoom == 9 && info.camera.rotation_degrees == 400);
    ck_assert_mem_eq(&info.background, &desc.background, sizeof info.background);
    ck_assert(info.order == -14 && !info.visible);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, the_cameras_position_appears_at_its_anchor_and_zoom_is_about_it);
    ADD_ON_BOTH_BACKENDS(tests, turning_the_camera_clockwise_turns_the_picture_the_other_way);
    ADD_ON_BOTH_BACKENDS(tests, a_distant_scene_looks_the_same_as_one_at_the_origin);
    ADD_ON_BOTH_BACKENDS(tests,
                         each_view_has_its_own_camera_and_background_and_stays_in_its_viewport);
    ADD_ON_BOTH_BACKENDS(tests, a_viewport_may_be_empty_or_reach_past_the_backbuffer);
    ADD_ON_BOTH_BACKENDS(tests, views_draw_by_order_and_then_oldest_first_each_with_its_overlays);
    ADD_ON_BOTH_BACKENDS(tests, a_translucent_background_is_blended_once_over_the_views_beneath);
    ADD_ON_BOTH_BACKENDS(tests, a_view_shows_the_layers_that_it_names_or_else_all_even_future_ones);
    tcase_add_test(tests, a_change_repaints_only_the_views_that_it_affects);
    tcase_add_test(tests, the_view_at_a_point_is_the_topmost_visible_one);
    tcase_add_test(tests, a_view_reads_back_its_defaults_and_what_it_was_given);
}
