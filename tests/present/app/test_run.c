/* dip_run(), as its user sees it: flags in; output, files and an exit status out. */
#include "core/base/memory.h"
#include "present/hosts/sdl/x_screen.h"
#include "support/scratch.h"

#include <diptych/sdl.h>

#include <SDL.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Program {
    /* What the program is to do. */
    bool (*in_init)(dip_renderer *renderer);
    void (*in_frame)(dip_renderer *renderer, int frame);

    /* What happened. */
    Stage stage;
    const char *level;
    bool saw_headless, had_window;
    int frames, quits, cleanups;
    double worst_clock_error;
    int status;
    Capture output, errors;
} Program;

static bool init(dip_renderer *renderer, void *user)
{
    Program *program = user;
    stage_build(&program->stage, renderer);
    program->saw_headless = dip_get_config(renderer)->headless;
    program->had_window = dip_sdl_window(renderer) != NULL;
    return !program->in_init || program->in_init(renderer);
}

static void frame(dip_renderer *renderer, void *user)
{
    Program *program = user;
    program->frames++;
    double error = SDL_fabs(dip_time(renderer) - program->frames / 60.0);
    program->worst_clock_error = SDL_max(program->worst_clock_error, error);
    if (program->in_frame)
        program->in_frame(renderer, program->frames);
}

static void on_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    (void)renderer;
    ((Program *)user)->quits += event->type == DIP_EVENT_QUIT;
}

static void cleanup(dip_renderer *renderer, void *user)
{
    (void)renderer;
    ((Program *)user)->cleanups++;
}

/* The flags are split at their spaces. */
static void run(Program *program, const char *flags)
{
    char line[256];
    snprintf(line, sizeof line, "bin/sample %s", flags);
    char *argv[32] = {0};
    int argc = 0;
    char *rest = NULL;
    for (char *word = strtok_r(line, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        argv[argc++] = word;

    dip_option option = {.name = "level",
                         .value_name = "NAME",
                         .help = "the level to play",
                         .value = &program->level};
    dip_app_desc desc = {.config = {.backend = DIP_BACKEND_BITMAP,
                                    .logical = {STAGE_WIDTH, STAGE_HEIGHT},
                                    .filter = DIP_FILTER_NEAREST},
                         .options = &option,
                         .option_count = 1,
                         .user = program,
                         .init = init,
                         .frame = frame,
                         .event = on_event,
                         .cleanup = cleanup};
    capture_begin(&program->output, STDOUT_FILENO);
    capture_begin(&program->errors, STDERR_FILENO);
    program->status = dip_run(&desc, argc, argv);
    capture_end(&program->errors);
    capture_end(&program->output);
}

static void run_on(Program *program, dip_backend backend, const char *flags)
{
    char line[200];
    snprintf(line, sizeof line, "--backend %s %s", dip_backend_name(backend), flags);
    run(program, line);
}

#define assert_status(program, expected)                                                           \
    ck_assert_msg((program).status == (expected), "status %d after: %s", (program).status,         \
                  (program).errors.text)

START_TEST(help_lists_the_flags_and_runs_nothing)
{
    Program program = {0};
    run(&program, "--frames 3 --help");
    assert_status(program, 0);
    ASSERT_CONTAINS(program.output.text, "--level NAME");
    ASSERT_CONTAINS(program.output.text, "--backend");
    ck_assert_str_eq(program.errors.text, "");
    ck_assert_ptr_null(program.stage.renderer);
}
END_TEST

START_TEST(wrong_usage_is_status_2_and_names_the_cause_once)
{
    static const char *const cases[][2] = {{"--colour red", "--colour"},
                                           {"--backend vulkan", "vulkan"},
                                           {"--frames", "--frames"},
                                           {"--window 0x17", "0x17"},
                                           {"stray", "stray"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        Program program = {0};
        run(&program, cases[index][0]);
        assert_status(program, 2);
        ck_assert_int_eq(count_occurrences(program.errors.text, cases[index][1]), 1);
        ck_assert_str_eq(program.output.text, "");
    }
}
END_TEST

START_TEST(a_file_that_cannot_be_read_or_written_is_status_1)
{
    Program program = {0};
    run(&program, _i ? "--headless --frames 1 --screenshot nowhere/a.png" : "--config nowhere/a");
    assert_status(program, 1);
    ck_assert_int_eq(count_occurrences(program.errors.text, "nowhere/a"), 1);
}
END_TEST

START_TEST(headless_paints_120_times_on_an_exact_clock)
{
    Program program = {0};
    run_on(&program, THIS_BACKEND, "--headless --stats --level cave");
    assert_status(program, 0);
    ASSERT_CONTAINS(program.output.text,
                    "\"steps\": 240, \"paints\": 120, \"scene_frames\": 120, \"presents\": 120,");
    ck_assert_double_lt(program.worst_clock_error, 1e-9);
    ck_assert_int_eq(program.cleanups, 1);
    ck_assert_ptr_nonnull(program.level);
    ck_assert_int_eq(count_occurrences(program.errors.text, "error"), 0);
    ck_assert_int_ne(access("sample-screenshot.png", F_OK), 0);
}
END_TEST

static void use_decimal_commas(void)
{
    desktop_run("localedef -i de_DE -f ISO-8859-1 ./commas");
    setenv("LOCPATH", ".", 1);
    ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "commas"));
    ck_assert_str_eq(localeconv()->decimal_point, ",");
}

START_TEST(stats_are_one_json_object_in_any_locale)
{
    use_decimal_commas();
    Program program = {0};
    run(&program, "--headless --stats --frames 4 --fps 30 --window 200x170");
    ck_assert_str_eq(program.output.text,
                     "{\"backend\": \"bitmap\", \"logical_width\": 160, \"logical_height\": 120, "
                     "\"presentation_scale\": 1.25, \"steps\": 8, \"paints\": 4, "
                     "\"scene_frames\": 2, \"presents\": 4, \"draw_calls\": 1, "
                     "\"pixels_repainted\": 19200, \"pixels_presented\": 34000}\n");
    setlocale(LC_NUMERIC, "C");
}
END_TEST

START_TEST(the_screenshot_is_the_destination_with_its_margins)
{
    Program program = {0};
    run_on(&program, THIS_BACKEND, "--headless --frames 2 --window 400x240 --screenshot a.png");
    assert_status(program, 0);
    ck_assert_int_eq(stage_count_wrong(&program.stage, (dip_size){400, 240}, shot_of_png("a.png")),
                     0);
}
END_TEST

START_TEST(the_threaded_loop_averages_a_picture_that_it_shrinks)
{
    Program program = {0};
    run_on(
        &program, THIS_BACKEND,
        "--headless --frames 2 --loop threaded --window 40x30 --filter sharp --screenshot a.png");
    assert_status(program, 0);
    ck_assert_int_eq(stage_count_wrong(&program.stage, (dip_size){40, 30}, shot_of_png("a.png")),
                     0);
}
END_TEST

START_TEST(with_no_display_it_saves_a_picture_and_says_where)
{
    Program program = {0};
    run_on(&program, THIS_BACKEND, "");
    assert_status(program, 0);
    ck_assert(program.saw_headless && program.frames == 120);
    ASSERT_CONTAINS(program.errors.text, "no display");
    ASSERT_CONTAINS(program.errors.text, "/sample-screenshot.png\n");
    ck_assert_int_eq(count_occurrences(program.errors.text, "error"), 0);
    ck_assert_int_eq(stage_count_wrong(&program.stage, program.stage.logical,
                                       shot_of_png("sample-screenshot.png")),
                     0);
}
END_TEST

static void expect_art(const char *path)
{
    char bytes[8];
    ck_assert_uint_eq(read_whole_file(path, bytes, sizeof bytes), 3);
    ck_assert_mem_eq(bytes, "art", 3);
}

START_TEST(with_no_display_no_file_is_replaced_and_no_link_followed)
{
    const char *flags = _i ? "--frames 1 --loop threaded" : "--frames 1";
    Program program = {0};
    run(&program, flags);
    ck_assert_int_ne(access("sample.png", F_OK), 0); /* A later run could take that for its art. */

    write_scratch_file("sample.png", "art", 3);
    write_scratch_file("sample-screenshot.png", "art", 3);
    ck_assert_int_eq(symlink("sample.png", "sample-screenshot-2.png"), 0);
    ck_assert_int_eq(symlink("absent.png", "sample-screenshot-3.png"), 0);
    desktop_run("mkdir sample-screenshot-4.png");
    run(&program, flags);
    assert_status(program, 0);
    expect_art("sample.png");
    expect_art("sample-screenshot.png");
    ck_assert_int_ne(access("absent.png", F_OK), 0);
    ASSERT_CONTAINS(program.errors.text, "/sample-screenshot-5.png\n");
    Shot shot = shot_of_png("sample-screenshot-5.png");
    ck_assert_int_eq(stage_count_wrong(&program.stage, program.stage.logical, shot), 0);
}
END_TEST

START_TEST(with_no_display_a_named_screenshot_is_the_only_file)
{
    Program program = {0};
    run(&program, "--frames 1 --screenshot named.png");
    ASSERT_CONTAINS(program.errors.text, "/named.png\n");
    ck_assert_int_eq(access("named.png", F_OK), 0);
    ck_assert_int_ne(access("sample-screenshot.png", F_OK), 0);
}
END_TEST

START_TEST(without_gl_an_explicit_gpu_is_status_1)
{
    desktop_start_xvfb(24);
    desktop_remove_gl();
    Program program = {0};
    run(&program, _i ? "--backend gpu --stats --headless" : "--backend gpu --stats --frames 1");
    assert_status(program, 1);
    ck_assert_int_eq(count_occurrences(program.errors.text, "\n"), 1);
    ASSERT_CONTAINS(program.errors.text, "no OpenGL 3.3 core context");
    ck_assert_str_eq(program.output.text, "");
    ck_assert_ptr_null(program.stage.renderer);
}
END_TEST

static void switch_to_gpu(dip_renderer *renderer, int frame)
{
    if (frame == 2)
        dip_configure(renderer, "backend", "gpu");
}

START_TEST(without_gl_a_switch_is_refused_and_the_program_goes_on)
{
    desktop_remove_gl();
    Program program = {.in_frame = switch_to_gpu};
    run(&program, "--headless --frames 6 --stats");
    assert_status(program, 0);
    ck_assert_int_eq(count_occurrences(program.errors.text, "no OpenGL 3.3 core context"), 1);
    ASSERT_CONTAINS(program.output.text, "\"backend\": \"bitmap\"");
    ASSERT_CONTAINS(program.output.text, "\"paints\": 6,");
}
END_TEST

static void switch_to_core(dip_renderer *renderer, int frame)
{
    if (frame == 2)
        dip_configure(renderer, "gl-api", "core");
}

START_TEST(a_gl_api_that_the_driver_lacks_is_refused_and_the_program_goes_on)
{
    desktop_remove_gl_core();
    Program program = {.in_frame = switch_to_core};
    run(&program, "--headless --backend gpu --frames 6 --stats");
    assert_status(program, 0);
    ck_assert_int_eq(count_occurrences(program.errors.text, "no OpenGL 3.3 core context"), 1);
    ASSERT_CONTAINS(program.output.text, "\"backend\": \"gpu\"");
    ASSERT_CONTAINS(program.output.text, "\"presents\": 6,");
}
END_TEST

static bool load_missing_art(dip_renderer *renderer)
{
    return dip_texture_load(renderer, "hero.png").id != 0;
}

START_TEST(a_failed_init_is_status_1_with_no_cleanup)
{
    Program program = {.in_init = load_missing_art};
    run(&program, "--headless");
    assert_status(program, 1);
    ck_assert_int_eq(count_occurrences(program.errors.text, "hero.png"), 1);
    ck_assert(program.frames == 0 && program.cleanups == 0);
}
END_TEST

static bool quit_at_once(dip_renderer *renderer)
{
    return dip_quit(renderer, 0) == DIP_OK;
}

static void quit_in_third_frame(dip_renderer *renderer, int frame)
{
    if (frame == 3)
        dip_quit(renderer, 7);
}

START_TEST(quitting_ends_the_loop_with_the_programs_status)
{
    Program late = {.in_frame = quit_in_third_frame};
    run(&late, "--headless");
    assert_status(late, 7);
    ck_assert(late.frames == 3 && late.cleanups == 1);

    Program early = {.in_init = quit_at_once};
    run(&early, "");
    assert_status(early, 0);
    ck_assert(early.frames == 0 && early.cleanups == 1);
}
END_TEST

static void close_in_third_frame(dip_renderer *renderer, int frame)
{
    if (frame != 3)
        return;
    ck_assert_str_eq(SDL_GetWindowTitle(dip_sdl_window(renderer)), "sample");
    x_close(x_window(renderer));
}

START_TEST(closing_the_window_ends_the_program)
{
    x_screen_connect();
    Program program = {.in_frame = close_in_third_frame};
    run_on(&program, THIS_BACKEND, "--screenshot a.png");
    assert_status(program, 0);
    ck_assert(program.had_window && !program.saw_headless);
    ck_assert(program.quits == 1 && program.cleanups == 1);
    ck_assert_int_eq(stage_count_wrong(&program.stage, program.stage.logical, shot_of_png("a.png")),
                     0);
    x_screen_disconnect();
}
END_TEST

START_TEST(frames_counts_the_paints_of_a_window)
{
    desktop_start_xvfb(24);
    Program program = {0};
    run_on(&program, THIS_BACKEND, "--frames 5 --vsync off --stats");
    assert_status(program, 0);
    ck_assert(program.had_window);
    ASSERT_CONTAINS(program.output.text, "\"paints\": 5,");
    ASSERT_CONTAINS(program.output.text, "\"presents\": 5,");
}
END_TEST

START_TEST(every_argument_is_optional)
{
    setenv("DIPTYCH_FRAMES", "1", 1);
    ck_assert_int_eq(dip_run(NULL, 0, NULL), 0);
    ck_assert_int_eq(access("diptych-screenshot.png", F_OK), 0);
    unsetenv("DIPTYCH_FRAMES");
}
END_TEST

static bool load_slowly(dip_renderer *renderer)
{
    (void)renderer;
    SDL_Delay(100);
    return true;
}

START_TEST(the_clock_leaves_out_the_time_that_loading_took)
{
    desktop_start_xvfb(24);
    Program program = {.in_init = load_slowly};
    run(&program, "--frames 1");
    assert_status(program, 0);
    ck_assert(program.had_window && program.frames == 1);
    ck_assert_double_lt(program.worst_clock_error, 0.004);
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    tcase_add_test(tests, help_lists_the_flags_and_runs_nothing);
    tcase_add_test(tests, wrong_usage_is_status_2_and_names_the_cause_once);
    tcase_add_loop_test(tests, a_file_that_cannot_be_read_or_written_is_status_1, 0, 2);
    ADD_ON_BOTH_BACKENDS(tests, headless_paints_120_times_on_an_exact_clock);
    tcase_add_test(tests, stats_are_one_json_object_in_any_locale);
    ADD_ON_BOTH_BACKENDS(tests, the_screenshot_is_the_destination_with_its_margins);
    ADD_ON_BOTH_BACKENDS(tests, the_threaded_loop_averages_a_picture_that_it_shrinks);
    ADD_ON_BOTH_BACKENDS(tests, with_no_display_it_saves_a_picture_and_says_where);
    tcase_add_loop_test(tests, with_no_display_no_file_is_replaced_and_no_link_followed, 0, 2);
    tcase_add_test(tests, with_no_display_a_named_screenshot_is_the_only_file);
    tcase_add_loop_test(tests, without_gl_an_explicit_gpu_is_status_1, 0, 2);
    tcase_add_test(tests, without_gl_a_switch_is_refused_and_the_program_goes_on);
    tcase_add_test(tests, a_gl_api_that_the_driver_lacks_is_refused_and_the_program_goes_on);
    tcase_add_test(tests, a_failed_init_is_status_1_with_no_cleanup);
    tcase_add_test(tests, quitting_ends_the_loop_with_the_programs_status);
    ADD_ON_BOTH_BACKENDS(tests, closing_the_window_ends_the_program);
    ADD_ON_BOTH_BACKENDS(tests, frames_counts_the_paints_of_a_window);
    tcase_add_test(tests, the_clock_leaves_out_the_time_that_loading_took);
    tcase_add_test(tests, every_argument_is_optional);
}
