/* The fixed simulation steps and the animation clock, on a clock that the test supplies. */
#include "present/props.h"
#include "support/random.h"

#define STEP (1.0 / 120)

typedef struct Simulation {
    dip_renderer *renderer;
    int32_t steps;
    double step_seconds; /* The last that the callback was given. */
    int32_t pause_at_step;
    double fraction_in_frame;
} Simulation;

static void on_step(dip_renderer *renderer, double seconds, void *user)
{
    Simulation *simulation = user;
    simulation->step_seconds = seconds;
    if (++simulation->steps == simulation->pause_at_step)
        ASSERT_OK(renderer, dip_set_paused(renderer, true));
}

static void on_frame(dip_renderer *renderer, void *user)
{
    ((Simulation *)user)->fraction_in_frame = dip_step_fraction(renderer);
}

static dip_renderer *start(Simulation *simulation, int32_t steps_per_second, int32_t max_steps)
{
    dip_renderer *renderer =
        rig_create((dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .window = {8, 8}},
                                       .user = simulation,
                                       .step = on_step,
                                       .frame = on_frame,
                                       .steps_per_second = steps_per_second,
                                       .max_steps = max_steps});
    *simulation = (Simulation){.renderer = renderer};
    ASSERT_OK(renderer, dip_open_headless(renderer));
    return renderer;
}

/* Paints, and returns how many steps that ran. */
static int32_t steps_at(Simulation *simulation, double seconds)
{
    int32_t before = simulation->steps;
    paint_at(simulation->renderer, seconds);
    return simulation->steps - before;
}

static void finish(Simulation *simulation)
{
    ck_assert_uint_eq(dip_get_stats(simulation->renderer)->steps, (uint64_t)simulation->steps);
    dip_renderer_destroy(simulation->renderer);
}

START_TEST(sixty_paints_a_second_run_exactly_two_steps_each)
{
    static const double starts[] = {0, 3600, 30 * 86400};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        Simulation simulation;
        start(&simulation, 0, 0);
        steps_at(&simulation, starts[i]);
        for (int32_t paint = 1; paint <= 600; paint++)
            ck_assert_int_eq(steps_at(&simulation, starts[i] + paint / 60.0), 2);
        ck_assert_double_eq(simulation.step_seconds, STEP);
        finish(&simulation);
    }
}
END_TEST

START_TEST(the_remainder_carries_and_is_the_fraction_to_interpolate_by)
{
    Simulation simulation;
    dip_renderer *renderer = start(&simulation, 0, 0);
    ck_assert_int_eq(steps_at(&simulation, 0.75 * STEP), 0);
    ck_assert_double_eq_tol(simulation.fraction_in_frame, 0.75, 1e-9);
    ck_assert_int_eq(steps_at(&simulation, 1.5 * STEP), 1);
    ck_assert_double_eq_tol(simulation.fraction_in_frame, 0.5, 1e-9);
    ck_assert_int_eq(steps_at(&simulation, 4.25 * STEP), 3);
    ck_assert_double_eq_tol(dip_step_fraction(renderer), 0.25, 1e-9);
    finish(&simulation);
}
END_TEST

START_TEST(uneven_paints_neither_gain_nor_lose_time)
{
    Simulation simulation;
    dip_renderer *renderer = start(&simulation, 0, 0);
    Random random = {test_seed(1)};
    double now = 0;
    for (int32_t paint = 0; paint < 2000; paint++) {
        now += random_real(&random, 0, 7 * STEP);
        steps_at(&simulation, now);
        double fraction = dip_step_fraction(renderer);
        ck_assert(fraction >= 0 && fraction < 1);
        ck_assert_double_eq_tol(simulation.steps + fraction, now / STEP, 1e-5);
    }
    finish(&simulation);
}
END_TEST

START_TEST(a_stall_runs_eight_steps_and_drops_the_rest_but_animation_keeps_it_all)
{
    Simulation simulation;
    dip_renderer *renderer = start(&simulation, 0, 0);
    ck_assert_int_eq(steps_at(&simulation, 20.5 * STEP), 8);
    ck_assert_double_eq_tol(dip_time(renderer), 20.5 * STEP, 1e-12);
    ck_assert_int_eq(steps_at(&simulation, 20.5 * STEP), 0);
    ck_assert_int_eq(steps_at(&simulation, 21 * STEP), 1);
    ck_assert_int_eq(steps_at(&simulation, 1e12), 8);
    finish(&simulation);
}
END_TEST

START_TEST(the_rate_and_the_cap_can_be_chosen)
{
    Simulation simulation;
    start(&simulation, 50, 3);
    ck_assert_int_eq(steps_at(&simulation, 0.05), 2);
    ck_assert_double_eq(simulation.step_seconds, 0.02);
    ck_assert_int_eq(steps_at(&simulation, 1), 3);
    finish(&simulation);
}
END_TEST

START_TEST(a_clock_that_runs_backwards_adds_nothing_and_goes_on_from_there)
{
    Simulation simulation;
    dip_renderer *renderer = start(&simulation, 0, 0);
    ck_assert_int_eq(steps_at(&simulation, 4.5 * STEP), 4);
    ck_assert_int_eq(steps_at(&simulation, -100 * STEP), 0);
    ck_assert_double_eq_tol(dip_time(renderer), 4.5 * STEP, 1e-12);
    ck_assert_double_eq_tol(dip_step_fraction(renderer), 0.5, 1e-9);
    ck_assert_int_eq(steps_at(&simulation, -98 * STEP), 2);
    ck_assert_double_eq_tol(dip_time(renderer), 6.5 * STEP, 1e-12);
    finish(&simulation);
}
END_TEST

START_TEST(a_pause_holds_steps_and_animation_but_not_scene_frames)
{
    Simulation simulation;
    dip_renderer *renderer = start(&simulation, 0, 0);
    configure(renderer, "fps", "60");
    steps_at(&simulation, 2.5 * STEP);
    ASSERT_OK(renderer, dip_set_paused(renderer, true));
    ck_assert_int_eq(steps_at(&simulation, 5), 0);
    ck_assert(dip_last_paint(renderer)->rendered);
    ck_assert_double_eq_tol(dip_time(renderer), 2.5 * STEP, 1e-12);

    ck_assert(dip_is_paused(renderer));
    ASSERT_OK(renderer, dip_set_paused(renderer, false));
    ck_assert(!dip_is_paused(renderer));
    ck_assert_int_eq(steps_at(&simulation, 5 + 0.5 * STEP), 1);
    ck_assert_double_eq_tol(dip_time(renderer), 3 * STEP, 1e-12);
    finish(&simulation);
}
END_TEST

START_TEST(a_step_that_pauses_is_the_last_to_run)
{
    Simulation simulation;
    start(&simulation, 0, 0);
    simulation.pause_at_step = 2;
    ck_assert_int_eq(steps_at(&simulation, 6 * STEP), 2);
    finish(&simulation);
}
END_TEST

START_TEST(time_spent_stopped_is_not_caught_up)
{
    Simulation simulation;
    dip_renderer *renderer = start(&simulation, 0, 0);
    ASSERT_OK(renderer, dip_set_stopped(renderer, true));
    ck_assert_int_eq(steps_at(&simulation, 5), 0);
    ASSERT_OK(renderer, dip_set_stopped(renderer, false));
    ck_assert_int_eq(steps_at(&simulation, 5 + STEP), 1);
    ck_assert_double_eq_tol(dip_time(renderer), STEP, 1e-12);
    finish(&simulation);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sixty_paints_a_second_run_exactly_two_steps_each);
    tcase_add_test(tests, the_remainder_carries_and_is_the_fraction_to_interpolate_by);
    tcase_add_test(tests, uneven_paints_neither_gain_nor_lose_time);
    tcase_add_test(tests, a_stall_runs_eight_steps_and_drops_the_rest_but_animation_keeps_it_all);
    tcase_add_test(tests, the_rate_and_the_cap_can_be_chosen);
    tcase_add_test(tests, a_clock_that_runs_backwards_adds_nothing_and_goes_on_from_there);
    tcase_add_test(tests, a_pause_holds_steps_and_animation_but_not_scene_frames);
    tcase_add_test(tests, a_step_that_pauses_is_the_last_to_run);
    tcase_add_test(tests, time_spent_stopped_is_not_caught_up);
}
