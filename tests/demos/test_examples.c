/* Each program in demos/examples draws a picture without an error, and the same one on GL. */
#include "run.h"
#include "support/rig.h"
#include "support/suite.h"

#include <string.h>

static const char *const PROGRAMS[] = {EXAMPLES};

/* A call that fails is logged, so the totals must be all that the program prints. */
static Run run_example(const char *program, const char *flags)
{
    Run run = run_in(SCRATCH_FOLDER, program, flags);
    ck_assert_msg(run.status == 0 && run.output[0] == '{', "%s: status %d\n%s", program, run.status,
                  run.output);
    ck_assert_msg(run_color_count(&run) > 100, "%s is blank", program);
    return run;
}

START_TEST(an_example_equals_its_full_redraw)
{
    Run dirty = run_example(PROGRAMS[_i], "--backend bitmap --frames 30 --fps 10");
    Run full = run_example(PROGRAMS[_i], "--backend bitmap --frames 30 --fps 10 --full-redraw");
    ck_assert_msg(run_difference(&dirty, &full) == 0, "%s differs", PROGRAMS[_i]);
    run_free(&dirty);
    run_free(&full);
}
END_TEST

START_TEST(an_example_looks_the_same_on_both_backends)
{
    Run bitmap = run_example(PROGRAMS[_i], "--backend bitmap --frames 30 --fps 10");
    Run gpu = run_example(PROGRAMS[_i], "--backend gpu --frames 30 --fps 10");
    ck_assert_ptr_nonnull(strstr(gpu.output, "\"gpu\""));
    int difference = run_difference(&bitmap, &gpu);
    ck_assert_msg(difference <= 2, "%s: %d levels apart", PROGRAMS[_i], difference);
    run_free(&bitmap);
    run_free(&gpu);
}
END_TEST

void add_tests(TCase *tests)
{
    int count = (int)(sizeof PROGRAMS / sizeof *PROGRAMS);
    if (!is_rerun_for_es())
        tcase_add_loop_test(tests, an_example_equals_its_full_redraw, 0, count);
    if (TESTS_HAVE_GL)
        tcase_add_loop_test(tests, an_example_looks_the_same_on_both_backends, 0, count);
}
