/* Cameras that follow a sprite, keep to bounds and zoom about a point. */
#include "support/mosaic.h"

#include <math.h>

static dip_point camera_position(dip_renderer *renderer)
{
    dip_view_info info;
    ASSERT_OK(renderer, dip_view_get(renderer, dip_default_view(renderer), &info));
    return info.camera.position;
}

START_TEST(a_followed_sprite_keeps_its_place_on_the_screen)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 21, 21);
    dip_layer_desc layer = {.flags = _i & 1 ? DIP_LAYER_SNAP : 0};
    /* Its edges lie on pixel centres, where the least wobble would show. */
    dip_sprite hero = mosaic_sprite(
        renderer, "RG|BW",
        (dip_sprite_desc){.layer = mosaic_layer(renderer, layer), .pivot = {0.5F, 0.5F}});
    mosaic_look(renderer, (dip_camera){.anchor = {0.5F, 0.5F}, .zoom = _i & 2 ? 3 : 1});
    ASSERT_OK(renderer, dip_view_follow(renderer, dip_default_view(renderer),
                                        &(dip_follow){.sprite = hero, .offset = {1, -2}}));
    Picture first = rig_render(renderer);
    for (int i = -200; i < 200; i++) {
        ASSERT_OK(renderer,
                  dip_sprite_set_position(renderer, hero, (dip_point){0.1 * i, -0.037 * i}));
        Picture moved = rig_render(renderer);
        assert_pictures_match(&first, &moved, 0);
        picture_free(&moved);
    }
    picture_free(&first);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_lagging_camera_trails_by_its_lag_and_then_comes_to_rest)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 8, 8);
    dip_sprite hero = mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = {0, 50}});
    ASSERT_OK(renderer, dip_view_follow(renderer, dip_default_view(renderer),
                                        &(dip_follow){.sprite = hero, .lag_seconds = 0.1}));
    ck_assert_double_eq(camera_position(renderer).y, 50);
    for (int i = 1; i <= 120; i++) {
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, (dip_point){i, 50}));
        rig_paint(renderer);
    }
    ck_assert_double_eq_tol(camera_position(renderer).x, 120 - 6, 1e-3);
    for (int i = 0; i < 60; i++)
        rig_paint(renderer);
    ck_assert_double_eq(camera_position(renderer).x, 120);
    ck_assert_uint_eq(rig_repaint(renderer), 0);

    ASSERT_OK(renderer, dip_sprite_destroy(renderer, hero));
    mosaic_look(renderer, (dip_camera){0});
    rig_paint(renderer);
    ck_assert_double_eq(camera_position(renderer).x, 0);
    assert_refused(
        renderer,
        dip_view_follow(renderer, dip_default_view(renderer), &(dip_follow){.sprite = hero}),
        DIP_ERROR_STALE_ID, "sprite");
    dip_renderer_destroy(renderer);
}
END_TEST

/* What `frame` learns about a hero that it has just moved. */
typedef struct Chase {
    dip_sprite hero;
    double x;
    dip_point on_screen, camera, frustum_origin;
    bool picked;
} Chase;

static void move_and_ask(dip_renderer *renderer, void *user)
{
    Chase *chase = user;
    chase->x += 5;
    chase->on_screen = (dip_point){chase->x, 0};
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, chase->hero, chase->on_screen));
    ASSERT_OK(renderer, dip_convert(renderer, (dip_view){0}, (dip_layer){0}, DIP_SPACE_WORLD,
                                    DIP_SPACE_LOGICAL, &chase->on_screen));
    dip_hit hit;
    dip_point middle = {chase->on_screen.x + 1, chase->on_screen.y + 1};
    ASSERT_OK(renderer, dip_pick(renderer, middle, NULL, &hit));
    chase->picked = hit.sprite.id == chase->hero.id;
    dip_frustum_desc frustum;
    ASSERT_OK(renderer, dip_view_frustum(renderer, (dip_view){0}, &frustum));
    chase->frustum_origin = frustum.origin;
    chase->camera = camera_position(renderer);
}

START_TEST(questions_in_frame_see_the_camera_that_the_frame_is_drawn_with)
{
    Chase chase = {0};
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .window = {80, 8}},
                            .frame = move_and_ask,
                            .user = &chase});
    chase.hero = mosaic_sprite(renderer, "RR|RR", (dip_sprite_desc){0});
    mosaic_look(renderer, (dip_camera){.anchor = {0.5F, 0.5F}});
    dip_follow follow = {.sprite = chase.hero, .lag_seconds = 0.05 * _i};
    ASSERT_OK(renderer, dip_view_follow(renderer, dip_default_view(renderer), &follow));
    for (int i = 0; i < 40; i++) {
        Picture picture = rig_render(renderer);
        int32_t left = (int32_t)ceil(chase.on_screen.x - 0.5);
        ck_assert_uint_eq(picture_at(&picture, left, 4), mosaic_pixel('R'));
        ck_assert_uint_eq(picture_at(&picture, left - 1, 4), mosaic_pixel('.'));
        picture_free(&picture);
        ck_assert(chase.picked);
        ck_assert_double_eq(chase.camera.x, camera_position(renderer).x);
        ck_assert_double_eq(chase.frustum_origin.x, chase.camera.x);
    }
    /* Asking has not hurried the camera, which trails by the speed times the lag. */
    ck_assert_double_eq_tol(chase.x - chase.camera.x, 300 * follow.lag_seconds, 1e-2);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(bounds_hold_all_that_the_view_shows_and_centre_what_is_too_small)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 40, 20);
    ASSERT_OK(renderer, dip_view_set_bounds(renderer, dip_default_view(renderer),
                                            &(dip_box){100, 0, 200, 8}));
    mosaic_look(renderer, (dip_camera){.anchor = {0.5F, 0.5F}, .zoom = 2});
    rig_paint(renderer);
    ck_assert(camera_position(renderer).x == 110 && camera_position(renderer).y == 4);
    mosaic_look(renderer,
                (dip_camera){.position = {999, 0}, .anchor = {0.5F, 0.5F}, .rotation_degrees = 90});
    ck_assert_double_eq(camera_position(renderer).x, 290);
    ASSERT_OK(renderer, dip_view_set_bounds(renderer, dip_default_view(renderer), NULL));
    mosaic_look(renderer, (dip_camera){.position = {999, 0}});
    ck_assert_double_eq(camera_position(renderer).x, 999);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(zooming_keeps_the_world_still_under_the_point)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 100, 80);
    rig_paint(renderer);
    dip_camera camera = {
        .position = {7, -3}, .anchor = {0.3F, 0.6F}, .zoom = 1.5, .rotation_degrees = 33};
    dip_view view = mosaic_view(
        renderer, (dip_view_desc){.viewport = &(dip_rect){20, 10, 60, 50}, .camera = camera});
    dip_point point = {70, 15};
    ASSERT_OK(renderer, dip_convert(renderer, view, (dip_layer){0}, DIP_SPACE_LOGICAL,
                                    DIP_SPACE_WORLD, &point));
    ASSERT_OK(renderer, dip_view_zoom_about(renderer, view, (dip_point){70, 15}, 6));
    point.x += 1;
    ASSERT_OK(renderer, dip_convert(renderer, view, (dip_layer){0}, DIP_SPACE_WORLD,
                                    DIP_SPACE_LOGICAL, &point));
    ck_assert_double_eq_tol(point.x, 70 + 6 * cos(33 * M_PI / 180), 1e-9);
    ck_assert_double_eq_tol(point.y, 15 - 6 * sin(33 * M_PI / 180), 1e-9);
    assert_refused(renderer, dip_view_zoom_about(renderer, view, point, 0), DIP_ERROR_ARGUMENT,
                   "zoom");
    dip_renderer_destroy(renderer);
}
END_TEST

static void follow(dip_renderer *renderer, dip_follow desc)
{
    ASSERT_OK(renderer, dip_view_follow(renderer, dip_default_view(renderer), &desc));
}

static void assert_camera_comes_to(dip_renderer *renderer, double x, double y)
{
    rig_paint(renderer);
    ck_assert_double_eq_tol(camera_position(renderer).x, x, 1e-6);
    ck_assert_double_eq_tol(camera_position(renderer).y, y, 1e-6);
}

START_TEST(a_target_moves_freely_in_the_dead_zone_and_along_an_axis_that_is_not_followed)
{
    const dip_point path[] = {{0, 0}, {5, -2}, {8, -2}, {-1, -9}, {-10, -5}, {-10, 4}};
    const dip_point cameras[] = {{0, 0}, {0, 0}, {3, 0}, {3, -7}, {-5, -7}, {-5, 2}};
    dip_follow_axes axes = (dip_follow_axes)(_i % 3);
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 8, 8);
    dip_sprite hero = mosaic_sprite(renderer, "W", (dip_sprite_desc){0});
    mosaic_look(renderer, (dip_camera){.position = {70, 90}});
    follow(renderer, (dip_follow){.sprite = hero, .dead_zone = {10, 4}, .axes = axes});
    for (int i = 0; i < 6; i++) {
        if (_i >= 3)
            follow(renderer, (dip_follow){.point = &path[i], .dead_zone = {10, 4}, .axes = axes});
        else
            ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, path[i]));
        assert_camera_comes_to(renderer, axes == DIP_FOLLOW_Y ? 70 : cameras[i].x,
                               axes == DIP_FOLLOW_X ? 90 : cameras[i].y);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* With a lag of three paints, each paint closes a quarter of the distance. */
START_TEST(with_a_lag_a_new_target_or_offset_is_reached_smoothly)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 8, 8);
    dip_sprite first = mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = {36, 0}});
    const dip_follow next[] = {
        {.sprite = mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = {100, 0}})},
        {.node = dip_group_create(renderer, &(dip_node_desc){.position = {100, 0}}, NULL)},
        {.point = &(dip_point){100, 0}},
        {.sprite = first, .offset = {64, 0}}};
    follow(renderer, (dip_follow){.sprite = first, .lag_seconds = 0.05});
    assert_camera_comes_to(renderer, 36, 0);
    dip_follow desc = next[_i];
    desc.lag_seconds = 0.05;
    follow(renderer, desc);
    ck_assert_double_eq(camera_position(renderer).x, 36);
    assert_camera_comes_to(renderer, 52, 0);
    assert_camera_comes_to(renderer, 64, 0);
    desc.jumps = true;
    follow(renderer, desc);
    assert_camera_comes_to(renderer, 100, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

static void follow_in_turn(dip_renderer *renderer, void *user)
{
    const dip_follow *targets = user;
    follow(renderer, targets[dip_get_stats(renderer)->paints % 2]);
}

START_TEST(a_target_that_is_given_in_every_frame_loses_no_time)
{
    dip_follow targets[2];
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {8, 8}},
                            .frame = follow_in_turn,
                            .user = targets});
    const dip_point goal = {64, 0};
    for (int i = 0; i < 2; i++) {
        targets[i] = (dip_follow){.point = _i ? &goal : NULL, .lag_seconds = 0.05};
        if (!_i)
            targets[i].sprite = mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = goal});
    }
    follow(renderer, (dip_follow){.point = &(dip_point){0, 0}});
    assert_camera_comes_to(renderer, 16, 0);
    assert_camera_comes_to(renderer, 28, 0);
    assert_camera_comes_to(renderer, 37, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_pan_and_following_end_each_other)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 8, 8);
    dip_view view = dip_default_view(renderer);
    dip_sprite hero = mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = {-50, 0}});
    dip_tween_desc desc = {.view = view, .to.point = {40, 8}, .seconds = 2 / 60.0};
    follow(renderer, (dip_follow){.sprite = hero});
    ASSERT_OK(renderer, dip_view_set_bounds(renderer, view, &(dip_box){0, 0, 200, 200}));
    assert_camera_comes_to(renderer, 0, 0);
    must_exist(renderer, dip_tween_start(renderer, &desc).id);
    assert_camera_comes_to(renderer, 20, 4);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, (dip_point){80, 8}));
    assert_camera_comes_to(renderer, 40, 8);
    assert_camera_comes_to(renderer, 40, 8);

    desc.to.point.x = 0;
    dip_tween pan = dip_tween_start(renderer, &desc);
    assert_camera_comes_to(renderer, 20, 8);
    follow(renderer, (dip_follow){.sprite = hero, .lag_seconds = 0.05});
    ck_assert(!dip_tween_is_running(renderer, pan));
    assert_camera_comes_to(renderer, 35, 8);

    pan = dip_tween_start(renderer, &desc);
    follow(renderer, (dip_follow){.sprite = hero});
    ASSERT_OK(renderer, dip_view_follow(renderer, view, NULL));
    ck_assert(!dip_tween_is_running(renderer, pan));
    assert_camera_comes_to(renderer, 80, 8);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_followed_sprite_keeps_its_place_on_the_screen, 0, 4);
    tcase_add_test(tests, a_lagging_camera_trails_by_its_lag_and_then_comes_to_rest);
    tcase_add_loop_test(tests, questions_in_frame_see_the_camera_that_the_frame_is_drawn_with, 0,
                        2);
    tcase_add_test(tests, bounds_hold_all_that_the_view_shows_and_centre_what_is_too_small);
    tcase_add_test(tests, zooming_keeps_the_world_still_under_the_point);
    tcase_add_loop_test(
        tests, a_target_moves_freely_in_the_dead_zone_and_along_an_axis_that_is_not_followed, 0, 6);
    tcase_add_loop_test(tests, with_a_lag_a_new_target_or_offset_is_reached_smoothly, 0, 4);
    tcase_add_loop_test(tests, a_target_that_is_given_in_every_frame_loses_no_time, 0, 2);
    tcase_add_test(tests, a_pan_and_following_end_each_other);
}
