/* On-demand mode, on a clock of the test's own. */
#include "present/props.h"

#include <math.h>

static dip_renderer *open_on_demand(dip_backend backend, dip_renderer_desc desc)
{
    desc.config = (dip_config){.backend = backend, .logical = {64, 64}, .on_demand = true};
    return rig_open_with(desc);
}

/* Paints until there is nothing to do, and returns how many frames that rendered. */
static uint64_t settle(dip_renderer *renderer, double seconds)
{
    uint64_t before = dip_get_stats(renderer)->scene_frames;
    int paints = 0;
    do {
        paint_at(renderer, seconds);
        ck_assert_int_lt(++paints, 4);
    } while (dip_idle_seconds(renderer) == 0);
    return dip_get_stats(renderer)->scene_frames - before;
}

static void redraw(dip_renderer *renderer, void *user)
{
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){*(const double *)user, 5, 9, 9},
                                        (dip_color){255, 0, 0, 255}));
}

START_TEST(an_unchanged_scene_is_neither_rendered_nor_presented)
{
    double x = 5;
    dip_renderer *renderer =
        open_on_demand(THIS_BACKEND, (dip_renderer_desc){.frame = redraw, .user = &x});
    dip_sprite distant = add_box(renderer, (dip_rect){900, 0, 4, 4}, GREEN);
    ck_assert_uint_eq(settle(renderer, 0), 1);
    ck_assert(isinf(dip_idle_seconds(renderer)));
    dip_stats before = *dip_get_stats(renderer);
    for (int frame = 1; frame <= 10; frame++) {
        move_sprite(renderer, distant, 900, frame);
        ck_assert(!paint_at(renderer, frame) && !dip_last_paint(renderer)->presented);
    }
    ck_assert_uint_eq(dip_get_stats(renderer)->draw_calls, before.draw_calls);
    ck_assert_uint_eq(dip_get_stats(renderer)->presents, before.presents);
    x = 6;
    ck_assert(paint_at(renderer, 11) && dip_last_paint(renderer)->presented);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_new_fit_is_presented_without_being_rendered)
{
    dip_renderer *renderer = open_on_demand(THIS_BACKEND, (dip_renderer_desc){0});
    settle(renderer, 0);
    configure(renderer, "window", "100x64");
    ck_assert_double_eq(dip_idle_seconds(renderer), 0);
    ck_assert(!paint_at(renderer, 1) && dip_last_paint(renderer)->presented);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_edit_ends_the_rest_and_a_question_does_not)
{
    dip_renderer *renderer = open_on_demand(DIP_BACKEND_BITMAP, (dip_renderer_desc){0});
    dip_sprite box = add_box(renderer, (dip_rect){0, 0, 4, 4}, GREEN);
    settle(renderer, 0);
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){1, 1},
                                 &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &hit));
    Picture picture = picture_of_destination(renderer);
    picture_free(&picture);
    ck_assert_ptr_nonnull(dip_dump_frame(renderer));
    ck_assert(isinf(dip_idle_seconds(renderer)));
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, box));
    ck_assert_double_eq(dip_idle_seconds(renderer), 0);
    ck_assert_uint_eq(settle(renderer, 1), 1);
    dip_renderer_destroy(renderer);
}
END_TEST

static dip_sprite add_blinker(dip_renderer *renderer, dip_animation *blink)
{
    const Pixel texels[] = {RED, GREEN};
    const dip_animation_step steps[] = {{0, 0.5}, {1, 0.25}};
    dip_atlas_desc desc = {
        .grid = {.texture = rig_texture(renderer, 2, 1, texels), .size = {1, 1}},
        .animations = &(dip_animation_desc){.name = "blink", .steps = steps, .step_count = 2},
        .animation_count = 1};
    dip_atlas atlas = {must_exist(renderer, dip_atlas_create(renderer, &desc).id)};
    *blink = (dip_animation){atlas, 0};
    return rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0}});
}

START_TEST(the_rest_lasts_until_the_next_step_of_an_animation_or_the_programs_deadline)
{
    dip_renderer *renderer = open_on_demand(THIS_BACKEND, (dip_renderer_desc){0});
    dip_animation blink;
    dip_sprite sprite = add_blinker(renderer, &blink);
    ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, blink, NULL));
    settle(renderer, 0.1);
    ck_assert_double_eq_tol(dip_idle_seconds(renderer), 0.4, 1e-5);
    ck_assert_uint_eq(settle(renderer, 0.5), 1);
    ck_assert_double_eq_tol(dip_idle_seconds(renderer), 0.25, 1e-5);
    ASSERT_OK(renderer, dip_set_paused(renderer, true));
    ck_assert(isinf(dip_idle_seconds(renderer)));
    ASSERT_OK(renderer, dip_request_frame_at(renderer, 9));
    ASSERT_OK(renderer, dip_request_frame_at(renderer, 3));
    ck_assert_double_eq_tol(dip_idle_seconds(renderer), 2.5, 1e-9);
    settle(renderer, 3);
    ck_assert(isinf(dip_idle_seconds(renderer)));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(what_an_event_starts_after_a_long_rest_begins_then_and_no_steps_are_owed)
{
    dip_renderer *renderer = open_on_demand(DIP_BACKEND_BITMAP, (dip_renderer_desc){0});
    dip_animation blink;
    dip_sprite sprite = add_blinker(renderer, &blink);
    settle(renderer, 0);
    ASSERT_OK(renderer, dip_slept_until(renderer, 100));
    ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, blink, NULL));
    settle(renderer, 100);
    ck_assert_double_eq_tol(dip_idle_seconds(renderer), 0.5, 1e-5);
    ck_assert_uint_eq(dip_get_stats(renderer)->steps, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_wait_ends_at_the_deadline)
{
    dip_renderer *renderer = open_on_demand(DIP_BACKEND_BITMAP, (dip_renderer_desc){0});
    settle(renderer, 0);
    double deadline = dip_now(renderer) + 0.02;
    ASSERT_OK(renderer, dip_request_frame_at(renderer, deadline));
    ASSERT_OK(renderer, dip_wait(renderer));
    ck_assert_double_ge(dip_now(renderer), deadline - 1e-6);
    dip_renderer_destroy(renderer);
}
END_TEST

typedef struct Walker {
    dip_sprite sprite;
    double x, speed;
} Walker;

static void walk(dip_renderer *renderer, double seconds, void *user)
{
    Walker *walker = user;
    walker->x += walker->speed * seconds;
    ASSERT_OK(renderer,
              dip_sprite_set_position(renderer, walker->sprite, (dip_point){walker->x, 0}));
}

START_TEST(a_frame_that_had_no_step_does_not_end_the_movement)
{
    Walker walker = {0};
    dip_renderer *renderer =
        open_on_demand(DIP_BACKEND_BITMAP,
                       (dip_renderer_desc){.step = walk, .user = &walker, .steps_per_second = 10});
    walker.sprite = rig_sprite(
        renderer, (dip_sprite_desc){.texture = rig_solid_texture(renderer, 4, 4, PIXEL_WHITE)});
    int paint = 0;
    do
        paint_at(renderer, ++paint / 60.0);
    while (dip_idle_seconds(renderer) == 0 && paint < 60);
    ck_assert_int_eq(paint, 6);

    walker.speed = 10; /* As a key would, which wakes the loop. */
    for (int end = paint + 60; paint < end;) {
        paint_at(renderer, ++paint / 60.0);
        ck_assert_double_eq(dip_idle_seconds(renderer), 0);
    }
    ck_assert_double_eq_tol(walker.x, 10, 1e-9);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_end_of_a_pause_ends_the_rest)
{
    Walker walker = {.speed = 60};
    dip_renderer *renderer =
        open_on_demand(DIP_BACKEND_BITMAP, (dip_renderer_desc){.step = walk, .user = &walker});
    walker.sprite = add_box(renderer, (dip_rect){0, 0, 4, 4}, GREEN);
    ASSERT_OK(renderer, dip_set_paused(renderer, true));
    paint_at(renderer, 1);
    settle(renderer, 2);
    ASSERT_OK(renderer, dip_set_paused(renderer, true));
    ck_assert(isinf(dip_idle_seconds(renderer)));
    ASSERT_OK(renderer, dip_set_paused(renderer, false));
    ck_assert_double_eq(dip_idle_seconds(renderer), 0);
    ck_assert(paint_at(renderer, 2.05));
    dip_renderer_destroy(renderer);
}
END_TEST

static void request_once(dip_renderer *renderer, double seconds, void *user)
{
    (void)seconds;
    if (*(bool *)user)
        ASSERT_OK(renderer, dip_request_frame(renderer));
    *(bool *)user = false;
}

/* As another thread's may. */
START_TEST(a_request_that_comes_after_the_last_step_gets_another)
{
    bool requests = false;
    dip_renderer *renderer = open_on_demand(
        DIP_BACKEND_BITMAP,
        (dip_renderer_desc){.step = request_once, .user = &requests, .steps_per_second = 60});
    for (int paint = 1; paint <= 5; paint++) {
        requests = paint == 4;
        paint_at(renderer, paint / 60.0);
        ck_assert_int_eq(dip_idle_seconds(renderer) == 0, paint == 1 || paint == 4);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_request_that_comes_after_the_last_step_gets_another);
    tcase_add_test(tests, a_frame_that_had_no_step_does_not_end_the_movement);
    tcase_add_test(tests, the_end_of_a_pause_ends_the_rest);
    ADD_ON_BOTH_BACKENDS(tests, an_unchanged_scene_is_neither_rendered_nor_presented);
    ADD_ON_BOTH_BACKENDS(tests, a_new_fit_is_presented_without_being_rendered);
    tcase_add_test(tests, an_edit_ends_the_rest_and_a_question_does_not);
    ADD_ON_BOTH_BACKENDS(
        tests, the_rest_lasts_until_the_next_step_of_an_animation_or_the_programs_deadline);
    tcase_add_test(tests, what_an_event_starts_after_a_long_rest_begins_then_and_no_steps_are_owed);
    tcase_add_test(tests, a_wait_ends_at_the_deadline);
}
