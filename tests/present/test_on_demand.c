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

/* Paints at 60 Hz from `seconds` until a loop would sleep, or for a minute. Returns the time. */
static double run_until_rest(dip_renderer *renderer, double seconds)
{
    for (int paint = 0; paint < 3600; paint++) {
        paint_at(renderer, seconds + paint / 60.0);
        if (dip_idle_seconds(renderer) > 0)
            return seconds + paint / 60.0;
    }
    return INFINITY;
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
    ck_assert_double_eq_tol(run_until_rest(renderer, 0), 3, 0.02);
    ck_assert_double_eq_tol(dip_idle_seconds(renderer), 1, 1e-9);
    dip_stats before = *dip_get_stats(renderer);
    ck_assert(before.scene_frames == 1 && before.presents == 1);
    for (int frame = 4; frame <= 10; frame++) {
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
    if (walker->speed == 0)
        return;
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

    walker.speed = 10; /* A key would do this, and wake the loop. */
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

/* Another thread's request may come that late. */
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

/* Ways to change something for ten seconds, so slowly that most frames look the same. */
typedef enum Way {
    FADE_IN_STEP,
    FADE_ONLY_WHEN_DIFFERENT,
    FADE_ON_THE_CANVAS,
    FADE_IN_A_SCRIPT,
    FADE_BETWEEN_PAINTS,
    PAN_ON_A_SNAPPING_LAYER,
    WALK_OUT_OF_SIGHT,
    WAYS
} Way;

typedef struct Slow {
    Way way;
    dip_sprite sprite;
    double start, seconds, levels_a_second;
    uint8_t last_level;
    bool has_clock;
} Slow;

static dip_color slow_color(const Slow *slow)
{
    double seconds = fmin(fmax(slow->seconds - slow->start, 0), 10);
    return (dip_color){(uint8_t)(seconds * slow->levels_a_second), 0, 0, 255};
}

static void slow_step(dip_renderer *renderer, double seconds, void *user)
{
    Slow *slow = user;
    slow->seconds += seconds;
    dip_color color = slow_color(slow);
    dip_point position = {100 + fmin(slow->seconds, 10) / 20, 0};
    if (slow->way == FADE_IN_STEP ||
        (slow->way == FADE_ONLY_WHEN_DIFFERENT && color.r != slow->last_level))
        ASSERT_OK(renderer, dip_sprite_set_tint(renderer, slow->sprite, color));
    slow->last_level = color.r;
    if (slow->way == PAN_ON_A_SNAPPING_LAYER)
        ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer),
                                                &(dip_camera){.position = position}));
    if (slow->way == WALK_OUT_OF_SIGHT)
        ASSERT_OK(renderer, dip_sprite_set_position(renderer, slow->sprite, position));
}

static void slow_script(dip_renderer *renderer, void *user)
{
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, 4, 4}, slow_color(user)));
}

static void slow_frame(dip_renderer *renderer, void *user)
{
    const Slow *slow = user;
    if (slow->has_clock)
        ASSERT_OK(renderer, dip_request_frame_at(renderer, floor(dip_time(renderer) + 1e-6) + 1));
    if (slow->way != FADE_ON_THE_CANVAS)
        return;
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    slow_script(renderer, user);
}

static dip_renderer *open_slow(dip_backend backend, Slow *slow)
{
    dip_renderer *renderer = open_on_demand(
        backend, (dip_renderer_desc){.step = slow_step, .frame = slow_frame, .user = slow});
    slow->sprite = add_box(renderer, (dip_rect){0, 0, 4, 4}, PIXEL_WHITE);
    return renderer;
}

START_TEST(a_slow_change_runs_to_its_end_and_then_the_loop_sleeps)
{
    for (Way way = 0; way < WAYS; way++) {
        Slow slow = {.way = way, .levels_a_second = 0.5, .last_level = 255};
        dip_renderer *renderer = open_slow(THIS_BACKEND, &slow);
        ASSERT_OK(renderer,
                  dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_SNAP));
        if (way == FADE_IN_A_SCRIPT)
            ASSERT_OK(renderer, dip_set_script(renderer, slow_script, &slow));
        int paint = 0;
        do {
            if (way == FADE_BETWEEN_PAINTS)
                ASSERT_OK(renderer, dip_sprite_set_tint(renderer, slow.sprite, slow_color(&slow)));
            paint_at(renderer, ++paint / 60.0);
        } while (dip_idle_seconds(renderer) == 0 && paint < 900);
        ck_assert_msg(abs(paint - 13 * 60) < 5, "way %d slept at paint %d", way, paint);
        ck_assert_double_eq_tol(dip_idle_seconds(renderer), 1, 1e-9);
        ck_assert_uint_le(dip_get_stats(renderer)->presents, 7);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(a_fade_that_begins_after_a_sleep_or_spans_a_stall_runs_to_its_end)
{
    Slow slow = {.start = INFINITY, .levels_a_second = 1};
    dip_renderer *renderer = open_slow(DIP_BACKEND_BITMAP, &slow);
    ASSERT_OK(renderer, dip_request_frame_at(renderer, 1000)); /* This is too far off to matter. */
    ck_assert_double_lt(run_until_rest(renderer, 0), 3.1);
    ASSERT_OK(renderer, dip_slept_until(renderer, 100));
    slow.start = slow.seconds;
    paint_at(renderer, 100.02);
    ck_assert_double_eq_tol(run_until_rest(renderer, 200), 213, 0.2);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_clock_sleeps_between_its_seconds_once_a_fade_has_ended)
{
    Slow slow = {.levels_a_second = 10, .has_clock = true};
    dip_renderer *renderer = open_slow(DIP_BACKEND_BITMAP, &slow);
    ck_assert_double_eq_tol(run_until_rest(renderer, 0), 10.2, 0.1);
    for (int second = 11; second < 15; second++) {
        ASSERT_OK(renderer, dip_slept_until(renderer, second));
        slow.levels_a_second++;
        ck_assert_double_lt(run_until_rest(renderer, second), second + 0.04);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_animation_does_not_keep_a_program_that_redraws_awake)
{
    double x = 5;
    dip_renderer *renderer =
        open_on_demand(DIP_BACKEND_BITMAP, (dip_renderer_desc){.frame = redraw, .user = &x});
    dip_animation blink;
    dip_sprite sprite = add_blinker(renderer, &blink);
    ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, blink, NULL));
    double seconds = run_until_rest(renderer, 0);
    ck_assert_double_lt(seconds, 3.1);
    for (int i = 0; i < 4; i++) {
        double wake = seconds + dip_idle_seconds(renderer) + 1e-3;
        ASSERT_OK(renderer, dip_slept_until(renderer, wake));
        seconds = run_until_rest(renderer, wake);
        ck_assert_double_lt(seconds, wake + 0.02);
    }
    /* A request is heard even if it comes with one of the animation's steps. */
    ASSERT_OK(renderer, dip_request_frame(renderer));
    ck_assert_double_eq_tol(run_until_rest(renderer, seconds + 1), seconds + 4, 0.1);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Runs a loop that sleeps whenever it may. Returns when it stopped, or went to sleep for good. */
static double run_loop(dip_renderer *renderer, Slow *slow, double seconds, double end)
{
    for (;;) {
        if (slow->way == FADE_BETWEEN_PAINTS)
            ASSERT_OK(renderer, dip_sprite_set_tint(renderer, slow->sprite, slow_color(slow)));
        paint_at(renderer, seconds);
        double idle = dip_idle_seconds(renderer);
        if (seconds >= end || isinf(idle))
            return seconds;
        seconds += idle > 0 ? idle : 1 / 60.0;
        if (idle > 0)
            ASSERT_OK(renderer, dip_slept_until(renderer, seconds));
    }
}

/* The colour holds for 12 seconds, and then changes once in five. */
START_TEST(a_fade_with_long_stills_ends_on_time)
{
    Slow slow = {.way = (Way)(_i / 2),
                 .start = 7,
                 .levels_a_second = 0.2,
                 .last_level = 255,
                 .has_clock = _i % 2};
    dip_renderer *renderer = open_slow(DIP_BACKEND_BITMAP, &slow);
    if (slow.way == FADE_IN_A_SCRIPT)
        ASSERT_OK(renderer, dip_set_script(renderer, slow_script, &slow));
    double seconds = run_loop(renderer, &slow, 0, 19);
    ck_assert_double_eq_tol(slow.seconds, seconds, 0.01);
    Picture picture = picture_of_backbuffer(renderer);
    ck_assert_uint_eq(picture_at(&picture, 1, 1), OPAQUE(2, 0, 0));
    picture_free(&picture);

    seconds = run_loop(renderer, &slow, seconds, 25);
    dip_stats before = *dip_get_stats(renderer);
    run_loop(renderer, &slow, seconds, 55);
    ck_assert_uint_le(dip_get_stats(renderer)->paints - before.paints, 32);
    ck_assert_uint_eq(dip_get_stats(renderer)->presents, before.presents);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_program_sleeps_for_good_a_minute_after_its_last_edit)
{
    Slow slow = {.way = FADE_ONLY_WHEN_DIFFERENT, .levels_a_second = 1, .last_level = 255};
    dip_renderer *renderer = open_slow(DIP_BACKEND_BITMAP, &slow);
    ck_assert_double_eq_tol(run_loop(renderer, &slow, 0, 200), 70.5, 0.6);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Otherwise a key that is pressed now would seem to have been held for all of the sleep. */
START_TEST(no_steps_are_owed_for_a_sleep_that_input_ends)
{
    Slow slow = {0};
    dip_renderer *renderer = open_slow(DIP_BACKEND_BITMAP, &slow);
    double wake = run_until_rest(renderer, 0) + (_i ? 1 : 0.9);
    double before = slow.seconds;
    if (_i)
        ASSERT_OK(renderer, dip_request_frame(renderer));
    ASSERT_OK(renderer, dip_slept_until(renderer, wake));
    paint_at(renderer, wake);
    ck_assert_double_eq(slow.seconds, before);
    dip_renderer_destroy(renderer);
}
END_TEST

static void step_on_the_clock(dip_renderer *renderer, double seconds, void *user)
{
    slow_step(renderer, seconds, user);
    ck_assert_double_eq_tol(dip_time(renderer), ((Slow *)user)->seconds, 0.02);
}

START_TEST(each_step_that_was_owed_sees_its_own_time)
{
    Slow slow = {0};
    dip_renderer *renderer = open_on_demand(
        DIP_BACKEND_BITMAP, (dip_renderer_desc){.step = step_on_the_clock, .user = &slow});
    slow.sprite = add_box(renderer, (dip_rect){0, 0, 4, 4}, PIXEL_WHITE);
    double seconds = run_until_rest(renderer, 0);
    for (int i = 1; i <= 60; i++) /* As a browser does. */
        ASSERT_OK(renderer, dip_slept_until(renderer, seconds + i / 60.0));
    paint_at(renderer, seconds + 1);
    paint_at(renderer, seconds + 2); /* As a loop does that never says that it slept. */
    ck_assert_double_eq_tol(slow.seconds, seconds + 2, 0.01);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_fade_with_long_stills_ends_on_time, 0,
                        2 * (FADE_BETWEEN_PAINTS + 1));
    tcase_add_test(tests, a_program_sleeps_for_good_a_minute_after_its_last_edit);
    tcase_add_loop_test(tests, no_steps_are_owed_for_a_sleep_that_input_ends, 0, 2);
    tcase_add_test(tests, each_step_that_was_owed_sees_its_own_time);
    ADD_ON_BOTH_BACKENDS(tests, a_slow_change_runs_to_its_end_and_then_the_loop_sleeps);
    tcase_add_test(tests, a_fade_that_begins_after_a_sleep_or_spans_a_stall_runs_to_its_end);
    tcase_add_test(tests, a_clock_sleeps_between_its_seconds_once_a_fade_has_ended);
    tcase_add_test(tests, an_animation_does_not_keep_a_program_that_redraws_awake);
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
