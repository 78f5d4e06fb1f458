/* The showcase, along the route that it plays when headless. */
#include "run.h"
#include "support/suite.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

/* Moments of the route, in paints. Each is a multiple of six, so ten frames a second, which
 * keep these tests short, still render it. */
enum {
    FADING_IN = 30,
    LISTENING = 120,
    KINDLING = 630,
    RETURNING = 966,
    THANKED = 1110,
    FADING_OUT = 1272,
    BEGUN_AGAIN = 1440
};

static const int MOMENTS[] = {FADING_IN, LISTENING, KINDLING, RETURNING, FADING_OUT};
#define MOMENT_COUNT (int)(sizeof MOMENTS / sizeof *MOMENTS)

#define GOAL "All 5 fires are lit."

/* Plays at the art's own size, unless the flags give another. */
static Run play(const char *backend, int paints, const char *flags)
{
    char all[160];
    snprintf(all, sizeof all, "--backend %s --frames %d --window 416x234 %s", backend, paints,
             flags);
    Run run = run_in(SCRATCH_FOLDER, "diptych-demo-showcase", all);
    ck_assert_msg(run.status == 0, "%s: status %d\n%s", all, run.status, run.output);
    ck_assert_msg(!strstr(run.output, "error") && !strstr(run.output, "warning"), "%s", run.output);
    ck_assert_ptr_nonnull(strstr(run.output, backend));
    ck_assert_int_gt(run_color_count(&run), 1000);
    return run;
}

static double brightness_at(int paints)
{
    Run run = play("bitmap", paints, "--fps 10");
    double sum = 0;
    for (int i = 0; i < run.width * run.height; i++)
        sum += run.pixels[4 * i] + run.pixels[4 * i + 1] + run.pixels[4 * i + 2];
    run_free(&run);
    return sum / (3 * run.width * run.height);
}

/* Reads the flames at the top left, which turn from grey to yellow. */
static int fires_shown(const Run *run)
{
    int count = 0;
    for (int i = 0; i < 5; i++) {
        const uint8_t *pixel = &run->pixels[4 * ((20 + 14 * i) * run->width + 15)];
        count += pixel[0] > 200;
    }
    return count;
}

START_TEST(the_route_lights_every_fire_and_begins_again)
{
    static const struct {
        int paints, fires;
        bool won;
    } STORY[] = {{LISTENING, 0, false},
                 {KINDLING, 2, false},
                 {RETURNING, 5, false},
                 {THANKED, 5, true},
                 {BEGUN_AGAIN, 0, true}};
    for (size_t i = 0; i < sizeof STORY / sizeof *STORY; i++) {
        Run run = play("bitmap", STORY[i].paints, "--fps 10");
        ck_assert_int_eq(fires_shown(&run), STORY[i].fires);
        ck_assert_int_eq(strstr(run.output, GOAL) != NULL, STORY[i].won);
        run_free(&run);
    }
}
END_TEST

START_TEST(the_picture_fades_in_and_out)
{
    ck_assert_double_lt(brightness_at(FADING_IN), 0.5 * brightness_at(LISTENING));
    ck_assert_double_lt(brightness_at(FADING_OUT), 0.5 * brightness_at(THANKED));
}
END_TEST

/* Both places are grass, and about as far from the beacon. */
START_TEST(a_standing_stone_casts_a_shadow)
{
    Run run = play("bitmap", RETURNING, "--fps 10");
    const uint8_t *behind = &run.pixels[4 * (42 * run.width + 290)];
    const uint8_t *beside = &run.pixels[4 * (42 * run.width + 298)];
    ck_assert_double_lt(behind[0] + behind[1], 0.75 * (beside[0] + beside[1]));
    run_free(&run);
}
END_TEST

START_TEST(a_partial_repaint_equals_a_full_one)
{
    Run dirty = play("bitmap", MOMENTS[_i], "--fps 20");
    Run full = play("bitmap", MOMENTS[_i], "--fps 20 --full-redraw");
    ck_assert_int_eq(run_difference(&dirty, &full), 0);
    if (MOMENTS[_i] > FADING_IN)
        ck_assert_double_lt(run_total(&dirty, "pixels_repainted"),
                            run_total(&full, "pixels_repainted"));
    run_free(&dirty);
    run_free(&full);
}
END_TEST

static void compare_backends(int paints, const char *flags)
{
    Run bitmap = play("bitmap", paints, flags);
    Run gpu = play("gpu", paints, flags);
    int difference = run_difference(&bitmap, &gpu);
    ck_assert_msg(difference <= 2, "paint %d, %s: %d levels apart", paints, flags, difference);
    run_free(&bitmap);
    run_free(&gpu);
}

/* At this rate, the picture is that of the last multiple of 30 paints. */
START_TEST(the_backends_agree_along_the_route)
{
    compare_backends(MOMENTS[_i] + 1, "--fps 2");
}
END_TEST

START_TEST(the_backends_agree_at_other_sizes)
{
    compare_backends(LISTENING + 1, "--fps 2 --window 701x533");
    compare_backends(LISTENING + 1, "--fps 2 --window 901x533 --render-scale 1");
}
END_TEST

void add_tests(TCase *tests)
{
    if (!is_rerun_for_es()) {
        tcase_add_test(tests, the_route_lights_every_fire_and_begins_again);
        tcase_add_test(tests, the_picture_fades_in_and_out);
        tcase_add_test(tests, a_standing_stone_casts_a_shadow);
        tcase_add_loop_test(tests, a_partial_repaint_equals_a_full_one, 0, rounds_of(MOMENT_COUNT));
    }
    if (TESTS_HAVE_GL) {
        tcase_add_loop_test(tests, the_backends_agree_along_the_route, 0,
                            is_rerun_for_es() ? 1 : rounds_of(MOMENT_COUNT));
        tcase_add_test(tests, the_backends_agree_at_other_sizes);
    }
}
