/* The demo programs on GL, and against their own pictures on the bitmap backend. */
#include "run.h"
#include "support/suite.h"

#include <stdio.h>
#include <string.h>

static Run run_on(const char *backend, const char *program, const char *flags)
{
    char all[128];
    snprintf(all, sizeof all, "--backend %s %s", backend, flags);
    return run_demo(program, all);
}

START_TEST(a_demo_looks_the_same_on_both_backends)
{
    static const char *const FLAGS[] = {"--frames 5 --window 701x533", "--frames 30 --fps 10",
                                        "--frames 5 --window 900x600 --logical 640x360"};
    for (size_t i = 0; i < sizeof FLAGS / sizeof *FLAGS; i += (size_t)test_thinning()) {
        Run bitmap = run_on("bitmap", DEMOS[_i], FLAGS[i]);
        Run gpu = run_on("gpu", DEMOS[_i], FLAGS[i]);
        ck_assert_ptr_nonnull(strstr(bitmap.output, "\"bitmap\""));
        ck_assert_ptr_nonnull(strstr(gpu.output, "\"gpu\""));
        int difference = run_difference(&bitmap, &gpu);
        ck_assert_msg(difference <= 2, "%s: %d levels apart", FLAGS[i], difference);
        run_free(&bitmap);
        run_free(&gpu);
    }
}
END_TEST

START_TEST(a_demo_repeats_exactly_on_gl)
{
    Run first = run_on("gpu", DEMOS[_i], "--frames 5");
    Run again = run_on("gpu", DEMOS[_i], "--frames 5");
    ck_assert_int_eq(run_difference(&first, &again), 0);
    run_free(&first);
    run_free(&again);
}
END_TEST

START_TEST(the_pond_starts_on_gl_and_takes_few_draw_calls)
{
    Run run = run_demo("diptych-demo-gpu", "--frames 1");
    ck_assert_ptr_nonnull(strstr(run.output, "\"gpu\""));
    ck_assert_double_gt(run_total(&run, "draw_calls"), 0);
    ck_assert_double_lt(run_total(&run, "draw_calls"), 16);
    run_free(&run);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_demo_looks_the_same_on_both_backends, 0, DEMO_COUNT);
    if (!is_rerun_for_es())
        tcase_add_loop_test(tests, a_demo_repeats_exactly_on_gl, 0, DEMO_COUNT);
    tcase_add_test(tests, the_pond_starts_on_gl_and_takes_few_draw_calls);
}
