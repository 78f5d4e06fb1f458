/* On demand, the renderer is awake while a tween shows, and for no longer. */
#include "core/components/tween/tweens.h"

static dip_renderer *open_on_demand(void (*frame)(dip_renderer *renderer, void *user))
{
    return rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {32, 32}, .on_demand = true},
        .frame = frame});
}

/* Returns how long the renderer would sleep, once it has had two paints to settle. */
static double idle_at(dip_renderer *renderer, double seconds)
{
    paint_at(renderer, seconds);
    paint_at(renderer, seconds);
    return dip_idle_seconds(renderer);
}

/* Runs a loop of 60 paints a second that sleeps when it may. Returns how many paints it made. */
static int run(dip_renderer *renderer, double from, double until)
{
    int paints = 0;
    for (double now = from; now < until; paints++) {
        ASSERT_OK(renderer, dip_slept_until(renderer, now));
        paint_at(renderer, now);
        now += fmax(dip_idle_seconds(renderer), PAINTS(1));
    }
    return paints;
}

START_TEST(a_delay_is_slept_through_and_a_play_is_not)
{
    dip_renderer *renderer = open_on_demand(NULL);
    dip_sprite dot = add_dot(renderer, (dip_point){0, 0});
    ck_assert(isinf(idle_at(renderer, 0)));
    int calls = 0;
    start(renderer, move(dot, 0.1, 1, 2, &calls));
    ck_assert_double_eq(dip_idle_seconds(renderer), 0);
    ASSERT_NEAR(idle_at(renderer, 0.5), 1.5);
    for (int i = 0; i < 60; i++)
        ck_assert_double_eq(idle_at(renderer, 2 + PAINTS(i)), 0);
    ck_assert(isinf(idle_at(renderer, 3)) && calls == 1);
    dip_renderer_destroy(renderer);
}
END_TEST

enum {
    UNSEEN_CASES = 10
};

/* Describes a tween that no view shows. */
static dip_tween_desc unseen(dip_renderer *renderer, int which)
{
    dip_sprite far = add_dot(renderer, (dip_point){50, 0});
    dip_layer hidden = mosaic_layer(renderer, (dip_layer_desc){.hidden = true});
    dip_layer unlisted = mosaic_layer(renderer, (dip_layer_desc){0});
    dip_layer faded = mosaic_layer(renderer, (dip_layer_desc){0});
    const dip_layer listed[] = {dip_default_layer(renderer), hidden, faded};
    ASSERT_OK(renderer, dip_view_set_layers(renderer, dip_default_view(renderer), listed, 3));
    start(renderer, (dip_tween_desc){.layer = faded, .kind = DIP_TWEEN_FADE});
    dip_node group = dip_group_create(renderer, &(dip_node_desc){.position = {100, 0}}, NULL);
    const dip_tween_desc descs[UNSEEN_CASES] = {
        {.sprite = far, .to.point = {33, 0}},
        {.sprite = far, .kind = DIP_TWEEN_SCALE, .to.point = {4, 4}},
        {.sprite = far, .kind = DIP_TWEEN_ROTATION, .to.number = 360},
        {.sprite = mosaic_sprite(renderer, "W", (dip_sprite_desc){.parent = group}),
         .kind = DIP_TWEEN_OPACITY},
        {.sprite = mosaic_sprite(renderer, "W", (dip_sprite_desc){.hidden = true}),
         .kind = DIP_TWEEN_TINT},
        {.sprite = mosaic_sprite(renderer, "W", (dip_sprite_desc){.opacity = &(float){0}}),
         .to.point = {9, 9}},
        {.node = dip_group_create(renderer, &(dip_node_desc){.layer = hidden}, NULL),
         .to.point = {9, 9}},
        {.layer = unlisted, .kind = DIP_TWEEN_WIPE},
        {.layer = faded, .kind = DIP_TWEEN_SHAKE},
        {.view = mosaic_view(renderer, (dip_view_desc){.hidden = true}), .to.point = {9, 9}}};
    return descs[which];
}

START_TEST(a_tween_that_does_not_show_is_slept_through_and_still_ends_on_time)
{
    dip_renderer *renderer = open_on_demand(NULL);
    dip_tween_desc desc = unseen(renderer, _i);
    int calls = 0;
    desc.seconds = 2;
    desc.repeats = 1;
    desc.done = count_call;
    desc.user = &calls;
    start(renderer, desc);
    ASSERT_NEAR(idle_at(renderer, 1), 3);
    ASSERT_OK(renderer, dip_slept_until(renderer, 4));
    ck_assert(dip_idle_seconds(renderer) == 0 && calls == 0);
    ck_assert(isinf(idle_at(renderer, 4)) && calls == 1);
    desc.repeats = DIP_FOREVER;
    start(renderer, desc);
    ck_assert(isinf(idle_at(renderer, 5)));
    dip_renderer_destroy(renderer);
}
END_TEST

/* The dot shows from 4.975 s to 5.8 s. */
START_TEST(a_sprite_that_crosses_the_view_keeps_it_awake_only_on_the_way_through)
{
    dip_renderer *renderer = open_on_demand(NULL);
    dip_sprite dot = add_dot(renderer, (dip_point){-200, 0});
    start(renderer, move(dot, 200, 10, 0, NULL));
    ck_assert_int_le(run(renderer, 0, 4.95), 15);
    ck_assert_double_gt(x_of(renderer, dot), -5);
    ck_assert_int_eq(run(renderer, 4.99, 5.75), 46);
    ASSERT_NEAR(idle_at(renderer, 5.85), 4.15);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_sleep_is_as_long_as_the_clocks_scales_make_it)
{
    dip_renderer *renderer = open_on_demand(NULL);
    start(renderer, move(add_dot(renderer, (dip_point){0, 0}), 9, 1, 3, NULL));
    ASSERT_OK(renderer, dip_set_time_scale(renderer, 2));
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, dip_default_layer(renderer), 0.25));
    ASSERT_NEAR(idle_at(renderer, 1), 5);
    ck_assert_double_eq(idle_at(renderer, 7), 0);
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, dip_default_layer(renderer), 0));
    ck_assert(isinf(idle_at(renderer, 7)));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(what_a_program_does_on_waking_starts_from_then)
{
    dip_renderer *renderer = open_on_demand(NULL);
    dip_sprite dot = add_dot(renderer, (dip_point){100, 0});
    dip_sprite hero = add_dot(renderer, (dip_point){0, 0});
    dip_view view = dip_default_view(renderer);
    ASSERT_OK(renderer, dip_view_follow(renderer, view,
                                        &(dip_follow){.sprite = hero, .lag_seconds = PAINTS(9)}));
    dip_tween tween = start(renderer, move(dot, 200, 10, 0, NULL));
    ASSERT_NEAR(idle_at(renderer, 1), 9);
    ASSERT_OK(renderer, dip_slept_until(renderer, 6));
    stop(renderer, tween, DIP_STOP_HERE);
    ASSERT_NEAR(x_of(renderer, dot), 160);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, (dip_point){20, 0}));
    paint_at(renderer, 6 + PAINTS(1));
    dip_view_info info;
    ASSERT_OK(renderer, dip_view_get(renderer, view, &info));
    ASSERT_NEAR(info.camera.position.x, 2);

    start(renderer, move(hero, 40, 0, 10, NULL));
    run(renderer, 6.1, 15);
    ASSERT_OK(renderer, dip_slept_until(renderer, 17));
    paint_at(renderer, 17 + PAINTS(1));
    ASSERT_OK(renderer, dip_view_get(renderer, view, &info));
    ASSERT_NEAR(info.camera.position.x, 22);
    dip_renderer_destroy(renderer);
}
END_TEST

static void clear_alike(dip_renderer *renderer, void *user)
{
    (void)user;
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('B')));
}

START_TEST(a_tween_out_of_sight_is_no_sign_that_the_program_is_changing_something)
{
    dip_renderer *renderer = open_on_demand(clear_alike);
    start(renderer, move(add_dot(renderer, (dip_point){100, 0}), 200, 100, 0, NULL));
    run(renderer, 0, 4);
    ck_assert_double_gt(dip_idle_seconds(renderer), 0.5);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_delay_is_slept_through_and_a_play_is_not);
    tcase_add_loop_test(tests, a_tween_that_does_not_show_is_slept_through_and_still_ends_on_time,
                        0, UNSEEN_CASES);
    tcase_add_test(tests, a_sprite_that_crosses_the_view_keeps_it_awake_only_on_the_way_through);
    tcase_add_test(tests, a_sleep_is_as_long_as_the_clocks_scales_make_it);
    tcase_add_test(tests, what_a_program_does_on_waking_starts_from_then);
    tcase_add_test(tests, a_tween_out_of_sight_is_no_sign_that_the_program_is_changing_something);
}
