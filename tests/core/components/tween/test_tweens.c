/* Easings, and the values that tweens give their targets over time. */
#include "core/components/tween/tweens.h"

static double bounce_out(double t)
{
    if (t < 1 / 2.75)
        return 7.5625 * t * t;
    if (t < 2 / 2.75)
        return 7.5625 * pow(t - 1.5 / 2.75, 2) + 0.75;
    if (t < 2.5 / 2.75)
        return 7.5625 * pow(t - 2.25 / 2.75, 2) + 0.9375;
    return 7.5625 * pow(t - 2.625 / 2.75, 2) + 0.984375;
}

/* The textbook curves, in the order of dip_easing. */
static double curve_in(int family, double t)
{
    const double others[] = {1 - cos(t * M_PI / 2), 2.70158 * pow(t, 3) - 1.70158 * t * t,
                             -pow(2, 10 * t - 10) * sin((10 * t - 10.75) * 2 * M_PI / 3),
                             1 - bounce_out(1 - t)};
    return family < 4 ? pow(t, family + 2) : others[family - 4];
}

START_TEST(every_easing_follows_its_curve_and_ends_exactly)
{
    for (int i = 1; i < 100; i++) {
        double t = i / 100.0;
        ASSERT_NEAR(dip_ease(DIP_EASE_LINEAR, t), t);
        ASSERT_NEAR(dip_ease((dip_easing)(DIP_EASE_IN_OUT_BOUNCE + i), t), t);
        ASSERT_NEAR(dip_ease(DIP_EASE_SMOOTHSTEP, t), 3 * t * t - 2 * pow(t, 3));
        for (int family = 0; family < 8; family++) {
            const double forms[] = {curve_in(family, t), 1 - curve_in(family, 1 - t),
                                    t < 0.5 ? curve_in(family, 2 * t) / 2
                                            : 1 - curve_in(family, 2 - 2 * t) / 2};
            for (int form = 0; form < 3; form++)
                ASSERT_NEAR(dip_ease((dip_easing)(DIP_EASE_IN_QUAD + 3 * family + form), t),
                            forms[form]);
        }
    }
    for (dip_easing easing = DIP_EASE_LINEAR; easing <= DIP_EASE_IN_OUT_BOUNCE; easing++) {
        ck_assert(dip_ease(easing, 0) == 0 && dip_ease(easing, -3) == 0);
        ck_assert(dip_ease(easing, 1) == 1 && dip_ease(easing, INFINITY) == 1);
        ck_assert(dip_ease(easing, NAN) == 0);
    }
}
END_TEST

START_TEST(each_kind_changes_its_own_value_of_a_sprite_and_of_a_node)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    dip_sprite sprite = add_dot(renderer, (dip_point){8, 4});
    dip_node node = dip_group_create(renderer, &(dip_node_desc){.position = {8, 4}}, NULL);
    const dip_tween_desc descs[] = {{.kind = DIP_TWEEN_POSITION, .to.point = {24, -12}},
                                    {.kind = DIP_TWEEN_SCALE, .to.point = {5, -3}},
                                    {.kind = DIP_TWEEN_ROTATION, .to.number = 720},
                                    {.kind = DIP_TWEEN_OPACITY, .to.number = 0.5},
                                    {.kind = DIP_TWEEN_TINT, .to.color = {55, 155, 255, 15}}};
    for (int i = 0; i < 10; i++) {
        dip_tween_desc desc = descs[i / 2];
        desc.sprite.id = i % 2 ? sprite.id : 0;
        desc.node.id = i % 2 ? 0 : node.id;
        desc.seconds = 2;
        desc.easing = DIP_EASE_IN_QUAD;
        start(renderer, desc);
    }
    paint_at(renderer, 1);
    dip_sprite_info a;
    dip_node_info b;
    ASSERT_OK(renderer, dip_sprite_get(renderer, sprite, &a));
    ASSERT_OK(renderer, dip_node_get(renderer, node, &b));
    ck_assert(a.position.x == 12 && a.position.y == 0 && b.position.x == 12 && b.position.y == 0);
    ck_assert(a.scale.x == 2 && a.scale.y == 0 && b.scale.x == 2 && b.scale.y == 0);
    ck_assert(a.rotation_degrees == 180 && b.rotation_degrees == 180);
    ck_assert(a.opacity == 0.875F && b.opacity == 0.875F);
    const dip_color tint = {205, 230, 255, 195};
    ck_assert(color_equal(a.tint, tint) && color_equal(b.tint, tint));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_layers_offset_and_a_camera_land_exactly)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    dip_view view = dip_default_view(renderer);
    dip_layer layer = dip_default_layer(renderer);
    mosaic_look(renderer, (dip_camera){.position = {1e6, 0.7}});
    start(renderer, (dip_tween_desc){.layer = layer, .to.point = {8, 0.1}, .seconds = 1});
    start(renderer, (dip_tween_desc){.view = view, .to.point = {0.1, 0.3}, .seconds = 1});
    for (dip_tween_kind kind = DIP_TWEEN_ROTATION; kind <= DIP_TWEEN_ZOOM; kind += 3)
        start(renderer,
              (dip_tween_desc){.view = view, .kind = kind, .to.number = 3.3, .seconds = 1});
    dip_view_info seen;
    dip_layer_info info;
    for (int i = 1; i <= 60; i++) {
        rig_paint(renderer);
        ASSERT_OK(renderer, dip_view_get(renderer, view, &seen));
        ASSERT_OK(renderer, dip_layer_get(renderer, layer, &info));
        ASSERT_NEAR(seen.camera.position.y, 0.7 - 0.4 * i / 60);
        ASSERT_NEAR(seen.camera.zoom, 1 + 2.3 * i / 60);
        ASSERT_NEAR(seen.camera.rotation_degrees, 3.3 * i / 60);
        ASSERT_NEAR(info.offset.x, 8.0 * i / 60);
    }
    ck_assert(seen.camera.position.x == 0.1 && seen.camera.position.y == 0.3);
    ck_assert(seen.camera.zoom == 3.3 && seen.camera.rotation_degrees == 3.3);
    ck_assert(info.offset.y == 0.1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_tween_holds_its_from_through_a_delay_and_then_repeats)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    dip_sprite dot = add_dot(renderer, (dip_point){3, 0});
    int calls = 0;
    dip_tween_desc desc = move(dot, 20, 1, 2, &calls);
    desc.from = &(dip_tween_value){.point = {10, 0}};
    desc.alternates = _i & 1;
    desc.repeats = _i & 2 ? DIP_FOREVER : 3;
    dip_tween tween = start(renderer, desc);
    ASSERT_NEAR(x_of(renderer, dot), 10);
    ASSERT_NEAR(x_at(renderer, dot, 1.9), 10);
    ASSERT_NEAR(x_at(renderer, dot, 2.2), 12);
    ASSERT_NEAR(x_at(renderer, dot, 3.2), desc.alternates ? 18 : 12);
    ASSERT_NEAR(x_at(renderer, dot, 4.9), 19);
    ck_assert(calls == 0 && dip_tween_is_running(renderer, tween));
    double last = desc.alternates ? 10 : 20;
    ASSERT_NEAR(x_at(renderer, dot, 1002.3), _i & 2 ? 13 : last);
    paint_at(renderer, 1003);
    ck_assert_int_eq(calls, !(_i & 2));
    ck_assert_int_eq(dip_tween_is_running(renderer, tween), !calls);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_stop_leaves_the_start_the_present_or_the_end_and_calls_nothing)
{
    /* By when it is stopped: in its delay, in its delay with a `from`, and half way from that. */
    const double expected[3][3] = {{3, 3, 20}, {3, 10, 20}, {3, 15, 20}};
    for (int i = 0; i < 9; i++) {
        dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
        dip_sprite dot = add_dot(renderer, (dip_point){3, 0});
        int calls = 0;
        const dip_tween_value from = {.point = {10, 0}};
        dip_tween_desc desc = move(dot, 20, 1, 1, &calls);
        desc.from = i >= 3 ? &from : NULL;
        dip_tween tween = start(renderer, desc);
        paint_at(renderer, i >= 6 ? 1.5 : 0.5);
        stop(renderer, tween, (dip_tween_stop_at)(i % 3));
        ck_assert(!dip_tween_is_running(renderer, tween));
        ASSERT_NEAR(x_of(renderer, dot), expected[i / 3][i % 3]);
        stop(renderer, tween, DIP_STOP_AT_END);
        ASSERT_NEAR(x_at(renderer, dot, 9), expected[i / 3][i % 3]);
        ck_assert_int_eq(calls, 0);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(a_tween_of_no_length_is_complete_at_once_even_in_a_pause)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    dip_sprite dot = add_dot(renderer, (dip_point){3, 0});
    int calls = 0;
    ASSERT_OK(renderer, dip_set_paused(renderer, true));
    ck_assert(!dip_tween_is_running(renderer, start(renderer, move(dot, 20, 0, 0, &calls))));
    ck_assert(x_of(renderer, dot) == 20 && calls == 0);
    stop(renderer, start(renderer, move(dot, 30, 0, 0, &calls)), DIP_STOP_AT_START);
    ck_assert(x_at(renderer, dot, 1) == 30 && calls == 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_new_tween_replaces_the_old_and_goes_on_from_the_present_value)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    dip_sprite dot = add_dot(renderer, (dip_point){0, 0});
    int calls = 0;
    dip_tween old = start(renderer, move(dot, 100, 2, 0, &calls));
    dip_tween fade =
        start(renderer, (dip_tween_desc){.sprite = dot, .kind = DIP_TWEEN_OPACITY, .seconds = 9});
    paint_at(renderer, 1);
    start(renderer, move(dot, 10, 4, 0, NULL));
    ck_assert(!dip_tween_is_running(renderer, old) && dip_tween_is_running(renderer, fade));
    ASSERT_NEAR(x_at(renderer, dot, 2), 40);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, dot, (dip_point){-8, 0}));
    start(renderer, move(dot, 0, 2, 0, NULL));
    ASSERT_NEAR(x_at(renderer, dot, 3), -4);
    ck_assert_int_eq(calls, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The first move is complete as the second begins, and the third cuts the second short at 30. */
START_TEST(a_sequence_plays_alike_in_any_order_of_starting_and_at_any_frame_rate)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    dip_sprite dot = add_dot(renderer, (dip_point){0, 0});
    int calls[3] = {0};
    const dip_tween_desc descs[] = {move(dot, 10, 1, 0, &calls[0]), move(dot, 50, 2, 1, &calls[1]),
                                    move(dot, 0, 3, 2, &calls[2])};
    for (int i = 0; i < 3; i++)
        start(renderer, descs[_i & 1 ? 2 - i : i]);
    for (int i = 1; _i & 2 && i < 28; i++)
        paint_at(renderer, i / 7.1);
    ASSERT_NEAR(x_at(renderer, dot, 4), 10);
    ck_assert(calls[0] == 1 && calls[1] == 0 && calls[2] == 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_later_tweens_from_waits_for_its_turn)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    dip_sprite dot = add_dot(renderer, (dip_point){0, 0});
    for (int i = 1; i <= 2; i++) {
        dip_tween_desc desc = move(dot, 0, 1, i, NULL);
        desc.from = &(dip_tween_value){.point = {10 * i, 0}};
        start(renderer, desc);
    }
    ASSERT_NEAR(x_at(renderer, dot, 0.5), 10);
    ASSERT_NEAR(x_at(renderer, dot, 2.25), 15);
    dip_renderer_destroy(renderer);
}
END_TEST

static void chase(dip_renderer *renderer, double seconds, void *user)
{
    (void)seconds;
    start(renderer, move(*(const dip_sprite *)user, 64, PAINTS(2), 0, NULL));
}

START_TEST(a_tween_that_every_step_replaces_still_moves)
{
    dip_sprite dot = {0};
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {4, 4}}, .step = chase, .user = &dot});
    dot = add_dot(renderer, (dip_point){0, 0});
    for (int i = 0; i < 4; i++)
        ASSERT_NEAR(x_at(renderer, dot, PAINTS(i + 1)), 64 - (64 >> i));
    dip_renderer_destroy(renderer);
}
END_TEST

typedef struct Meddler {
    dip_sprite own, doomed;
    dip_tween unwanted;
    int calls, later_calls;
} Meddler;

static void meddle(dip_renderer *renderer, dip_tween tween, void *user)
{
    (void)tween;
    Meddler *meddler = user;
    if (meddler->calls++ == 0) {
        ASSERT_NEAR(x_of(renderer, meddler->doomed), 7);
        ASSERT_OK(renderer, dip_sprite_destroy(renderer, meddler->doomed));
        stop(renderer, meddler->unwanted, DIP_STOP_HERE);
        for (int i = 0; i < 200; i++)
            start(renderer,
                  move(add_dot(renderer, (dip_point){0, 0}), i, 1, 0, &meddler->later_calls));
    }
    start(renderer, (dip_tween_desc){.sprite = meddler->own, .done = meddle, .user = meddler});
}

START_TEST(a_callback_may_start_and_stop_tweens_and_destroy_targets)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    Meddler meddler = {.own = add_dot(renderer, (dip_point){0, 0}),
                       .doomed = add_dot(renderer, (dip_point){0, 0})};
    int calls = 0;
    start(renderer,
          (dip_tween_desc){.sprite = meddler.own, .seconds = 1, .done = meddle, .user = &meddler});
    start(renderer, move(meddler.doomed, 7, 1, 0, &calls));
    meddler.unwanted = start(renderer, move(add_dot(renderer, (dip_point){0, 0}), 7, 1, 0, &calls));
    for (int i = 1; i <= 3; i++) {
        paint_at(renderer, i);
        ck_assert_int_eq(meddler.calls, i);
        ck_assert_int_eq(meddler.later_calls, i > 1 ? 200 : 0);
    }
    ck_assert_int_eq(calls, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_tween_ends_with_its_target_and_leaves_the_next_in_that_slot_alone)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    dip_sprite dot = add_dot(renderer, (dip_point){0, 0});
    int calls = 0;
    dip_tween tween = start(renderer, move(dot, 100, 2, _i, &calls));
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, dot));
    ck_assert(!dip_tween_is_running(renderer, tween));
    paint_at(renderer, 0);
    dot = add_dot(renderer, (dip_point){5, 0});
    stop(renderer, tween, DIP_STOP_AT_END);
    ck_assert(x_at(renderer, dot, 9) == 5 && calls == 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(bad_descriptors_are_refused_by_name)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 4);
    dip_sprite dot = add_dot(renderer, (dip_point){0, 0});
    dip_view view = dip_default_view(renderer);
    const struct {
        dip_tween_desc desc;
        const char *words;
    } cases[] = {{{.seconds = 1}, "exactly one"},
                 {{.sprite = dot, .view = view}, "exactly one"},
                 {{.sprite = dot, .kind = DIP_TWEEN_WIPE}, "WIPE does not apply to a sprite"},
                 {{.sprite = dot, .to.number = 1}, "to.number"},
                 {{.sprite = dot, .seconds = -1}, "seconds"},
                 {{.sprite = dot, .delay_seconds = NAN}, "delay_seconds"},
                 {{.sprite = dot, .repeats = DIP_FOREVER}, "for ever"},
                 {{.view = view, .kind = DIP_TWEEN_CROSSFADE, .old_view = view}, "another view"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert_uint_eq(dip_tween_start(renderer, &cases[i].desc).id, 0);
        assert_refused(renderer, dip_last_error(renderer)->code, DIP_ERROR_ARGUMENT,
                       cases[i].words);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_easing_follows_its_curve_and_ends_exactly);
    tcase_add_test(tests, each_kind_changes_its_own_value_of_a_sprite_and_of_a_node);
    tcase_add_test(tests, a_layers_offset_and_a_camera_land_exactly);
    tcase_add_loop_test(tests, a_tween_holds_its_from_through_a_delay_and_then_repeats, 0, 4);
    tcase_add_test(tests, a_stop_leaves_the_start_the_present_or_the_end_and_calls_nothing);
    tcase_add_test(tests, a_tween_of_no_length_is_complete_at_once_even_in_a_pause);
    tcase_add_test(tests, a_new_tween_replaces_the_old_and_goes_on_from_the_present_value);
    tcase_add_loop_test(
        tests, a_sequence_plays_alike_in_any_order_of_starting_and_at_any_frame_rate, 0, 4);
    tcase_add_test(tests, a_later_tweens_from_waits_for_its_turn);
    tcase_add_test(tests, a_tween_that_every_step_replaces_still_moves);
    tcase_add_test(tests, a_callback_may_start_and_stop_tweens_and_destroy_targets);
    tcase_add_loop_test(tests, a_tween_ends_with_its_target_and_leaves_the_next_in_that_slot_alone,
                        0, 2);
    tcase_add_test(tests, bad_descriptors_are_refused_by_name);
}
