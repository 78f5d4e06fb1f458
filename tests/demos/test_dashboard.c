/* The dashboard demo: what it repaints, and its dialog on both backends. */
#include "run.h"
#include "support/rig.h"
#include "support/suite.h"

#include <stdio.h>
#include <stdlib.h>

#define DASHBOARD "diptych-demo-dashboard"

/* The largest step in red between two neighbouring pixels, across the battery card's left edge. */
static int edge_step(const Run *run)
{
    const uint8_t *row = &run->pixels[4 * run->width * (run->height / 2)];
    int largest = 0;
    for (int x = 0; x < run->width / 20; x++) {
        int step = abs(row[4 * x] - row[4 * x + 4]);
        largest = step > largest ? step : largest;
    }
    return largest;
}

START_TEST(it_repaints_under_30_percent_and_equals_a_full_redraw)
{
    Run dirty = run_demo(DASHBOARD, "--frames 120");
    Run full = run_demo(DASHBOARD, "--frames 120 --full-redraw");
    ck_assert_int_eq(run_difference(&dirty, &full), 0);
    double everything = run_total(&full, "pixels_repainted");
    ck_assert_double_eq(everything, 120.0 * full.width * full.height);
    ck_assert_double_lt(run_total(&dirty, "pixels_repainted"), 0.3 * everything);
    run_free(&dirty);
    run_free(&full);
}
END_TEST

START_TEST(the_dialog_blurs_the_screen_by_itself_and_goes_again)
{
    Run before = run_demo(DASHBOARD, "--frames 60 --fps 4");
    Run during = run_demo(DASHBOARD, "--frames 120 --fps 4");
    Run after = run_demo(DASHBOARD, "--frames 280 --fps 4");
    ck_assert_int_gt(edge_step(&before), 100);
    ck_assert_int_lt(edge_step(&during), 10);
    ck_assert_int_gt(edge_step(&after), 100);
    run_free(&before);
    run_free(&during);
    run_free(&after);
}
END_TEST

/* The dialog is partly faded in at the first of these frames, and fully at the second. */
START_TEST(the_dialog_looks_the_same_on_gl)
{
    static const int FRAMES[] = {99, 120};
    char flags[64];
    snprintf(flags, sizeof flags, "--backend bitmap --fps 10 --frames %d", FRAMES[_i]);
    Run bitmap = run_demo(DASHBOARD, flags);
    snprintf(flags, sizeof flags, "--backend gpu --fps 10 --frames %d", FRAMES[_i]);
    Run gpu = run_demo(DASHBOARD, flags);
    ck_assert_int_le(run_difference(&bitmap, &gpu), 2);
    run_free(&bitmap);
    run_free(&gpu);
}
END_TEST

void add_tests(TCase *tests)
{
    if (!is_rerun_for_es()) {
        tcase_add_test(tests, it_repaints_under_30_percent_and_equals_a_full_redraw);
        tcase_add_test(tests, the_dialog_blurs_the_screen_by_itself_and_goes_again);
    }
    if (TESTS_HAVE_GL)
        tcase_add_loop_test(tests, the_dialog_looks_the_same_on_gl, 0, 2);
}
