/* The loop's pacing, on a made-up clock. */
#include "present/app/pacer.h"
#include "support/suite.h"

#include <math.h>

static const double period = 1.0 / 60;

START_TEST(uneven_work_and_oversleeping_leave_the_grid_where_it_was)
{
    Pacer pacer = {0};
    double now = 0;
    for (int turn = 1; turn <= 100000; turn++) {
        now += 0.001 * (1 + turn * 7 % 12);
        now += dip_pacer_next(&pacer, now, period);
        if (fabs(now - turn * period) > 1e-6)
            ck_abort_msg("turn %d is due at %.9f", turn, now);
        now += 0.001 * (turn % 3);
    }
}
END_TEST

START_TEST(a_stall_is_not_caught_up)
{
    Pacer pacer = {0};
    ck_assert_double_eq(dip_pacer_next(&pacer, 5, period), 0);
    ck_assert_double_eq_tol(dip_pacer_next(&pacer, 5.002, period), period - 0.002, 1e-9);
}
END_TEST

/* Sleeping to a 60 Hz grid against these would miss a refresh every so often. */
START_TEST(a_swap_that_waits_sets_the_pace)
{
    static const double rates[] = {59.94, 60.05, 60.9};
    double refresh = 1 / rates[_i];
    Pacer pacer = {0};
    double now = 0.007;
    double shown = 0;
    int missed = 0;
    for (int turn = 0; turn < 20000; turn++) {
        double next = ceil((now + 0.003) / refresh);
        missed += turn > 0 && next > shown + 1;
        shown = next;
        now = shown * refresh;
        now += dip_pacer_next(&pacer, now, period);
    }
    /* At most one refresh is missed, before the grid has found the display. */
    ck_assert_int_le(missed, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, uneven_work_and_oversleeping_leave_the_grid_where_it_was);
    tcase_add_test(tests, a_stall_is_not_caught_up);
    tcase_add_loop_test(tests, a_swap_that_waits_sets_the_pace, 0, 3);
}
