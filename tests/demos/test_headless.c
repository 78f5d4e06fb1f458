/* The demo programs on the bitmap backend. */
#include "run.h"
#include "support/suite.h"

#include <stdio.h>
#include <string.h>

START_TEST(a_demo_moves_and_a_second_run_that_redraws_everything_repeats_it)
{
    Run first = run_demo(DEMOS[_i], "--backend bitmap --frames 20");
    Run again = run_demo(DEMOS[_i], "--backend bitmap --frames 20 --full-redraw");
    Run start = run_demo(DEMOS[_i], "--backend bitmap --frames 2");
    ck_assert_int_eq(run_difference(&first, &again), 0);
    ck_assert_int_gt(run_difference(&first, &start), 0);
    run_free(&first);
    run_free(&again);
    run_free(&start);
}
END_TEST

START_TEST(the_harbour_repaints_little_and_equals_a_full_redraw)
{
    Run dirty = run_demo("diptych-demo-bitmap", "--frames 120");
    Run full = run_demo("diptych-demo-bitmap", "--frames 120 --full-redraw");
    ck_assert_ptr_nonnull(strstr(dirty.output, "\"bitmap\""));
    ck_assert_int_eq(run_difference(&dirty, &full), 0);
    double everything = run_total(&full, "pixels_repainted");
    ck_assert_double_eq(everything, 120.0 * full.width * full.height);
    ck_assert_double_lt(run_total(&dirty, "pixels_repainted"), 0.15 * everything);
    run_free(&dirty);
    run_free(&full);
}
END_TEST

START_TEST(the_canvas_game_repaints_little_though_it_draws_everything)
{
    Run run = run_demo("diptych-demo-canvas", "--frames 120");
    ck_assert_double_lt(run_total(&run, "pixels_repainted"), 0.1 * 120 * run.width * run.height);
    run_free(&run);
}
END_TEST

/* The wall is worth 14 * (10 + 20 + ... + 60). */
START_TEST(the_canvas_game_clears_its_wall_by_itself_and_begins_again)
{
    static const char ending[] = "The wall is down. The final score is 2940.";
    Run run = run_demo("diptych-demo-canvas", "--frames 18000 --fps 1 --window 320x180");
    const char *first = strstr(run.output, ending);
    ck_assert_msg(first && strstr(first + 1, ending), "%s", run.output);
    ck_assert_ptr_null(strstr(run.output, "Game over"));
    run_free(&run);
}
END_TEST

/* No scene has pure black in it, so any that shows is the clear colour. */
START_TEST(a_demo_fills_a_picture_of_any_shape)
{
    static const char *const SHAPES[] = {"--window 431x899", "--window 1501x333",
                                         "--window 800x600 --render-scale 0.5",
                                         "--window 999x999 --logical 777x777"};
    for (size_t shape = 0; shape < sizeof SHAPES / sizeof *SHAPES; shape++) {
        char flags[128];
        snprintf(flags, sizeof flags, "--backend bitmap --frames 2 %s", SHAPES[shape]);
        Run run = run_demo(DEMOS[_i], flags);
        int bare = 0;
        for (int i = 0; i < run.width * run.height; i++)
            bare += memcmp(&run.pixels[4 * i], (const uint8_t[]){0, 0, 0}, 3) == 0;
        ck_assert_msg(bare == 0, "%s: %d pixels are bare", flags, bare);
        run_free(&run);
    }
}
END_TEST

START_TEST(the_first_program_shows_a_moving_sprite)
{
    Run early = run_in(SOURCE_FOLDER, "diptych-first", "--backend bitmap --frames 1");
    Run late = run_in(SOURCE_FOLDER, "diptych-first", "--backend bitmap --frames 30");
    ck_assert_int_eq(early.status, 0);
    ck_assert_int_eq(late.status, 0);
    ck_assert_int_gt(run_color_count(&early), 500);
    ck_assert_int_gt(run_color_count(&late), 500);
    ck_assert_int_gt(run_difference(&early, &late), 100);
    run_free(&early);
    run_free(&late);
}
END_TEST

START_TEST(the_first_program_names_the_file_that_it_cannot_find)
{
    Run run = run_in(SCRATCH_FOLDER, "diptych-first", "--backend bitmap");
    ck_assert_int_eq(run.status, 1);
    ck_assert_ptr_nonnull(strstr(run.output, "demos/assets/lily.png"));
    run_free(&run);
}
END_TEST

START_TEST(the_first_program_has_at_most_30_lines)
{
    FILE *source = fopen(SOURCE_FOLDER "/demos/first.c", "r");
    ck_assert_ptr_nonnull(source);
    int lines = 0;
    for (int character = getc(source); character != EOF; character = getc(source))
        lines += character == '\n';
    fclose(source);
    ck_assert_int_le(lines, 30);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_demo_moves_and_a_second_run_that_redraws_everything_repeats_it, 0,
                        DEMO_COUNT);
    tcase_add_test(tests, the_harbour_repaints_little_and_equals_a_full_redraw);
    tcase_add_test(tests, the_canvas_game_repaints_little_though_it_draws_everything);
    tcase_add_test(tests, the_canvas_game_clears_its_wall_by_itself_and_begins_again);
    tcase_add_loop_test(tests, a_demo_fills_a_picture_of_any_shape, 0, DEMO_COUNT);
    tcase_add_test(tests, the_first_program_shows_a_moving_sprite);
    tcase_add_test(tests, the_first_program_names_the_file_that_it_cannot_find);
    tcase_add_test(tests, the_first_program_has_at_most_30_lines);
}
