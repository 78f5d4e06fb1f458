/* Running out of memory on the bitmap backend, on one thread and on two. */
#include "faults/tour.h"
#include "support/scratch.h"

#include <stdio.h>

/* A test's `_i` chooses its tour. */
static TrialProgram *const tours[] = {tour_scene, tour_files, tour_groups, tour_lights};

static void open_headless(Trial *trial)
{
    trial_create_renderer(trial, DIP_BACKEND_BITMAP);
    PERSIST_OK(trial, dip_open_headless(trial->renderer));
}

static void play(Trial *trial, TrialProgram *program)
{
    open_headless(trial);
    program(trial);
    dip_renderer_destroy(trial->renderer);
}

static void play_threaded(Trial *trial, TrialProgram *program)
{
    open_headless(trial);
    trial_play_threaded(trial, program);
}

START_TEST(one_refused_request_is_survived)
{
    trial_sweep(play, tours[_i], SHORTAGE_ONCE);
}
END_TEST

START_TEST(a_shortage_that_lasts_until_a_call_returns_is_survived)
{
    trial_sweep(play, tours[_i], SHORTAGE_LASTING);
}
END_TEST

START_TEST(a_request_refused_on_either_of_two_threads_is_survived)
{
    trial_sweep(play_threaded, tours[_i], SHORTAGE_IN_EVERY_CALL);
}
END_TEST

static bool init(dip_renderer *renderer, void *user)
{
    (void)user;
    return dip_canvas_begin(renderer, (dip_layer){0}) == DIP_OK &&
           dip_canvas_rect(renderer, (dip_box){1, 1, 2, 2}, (dip_color){255, 0, 0, 255}) == DIP_OK;
}

static void look(dip_renderer *renderer, void *user)
{
    Pixel pixels[4 * 4];
    *(Pixel *)user = dip_read_pixels(renderer, 0, pixels, sizeof pixels) == DIP_OK ? pixels[5] : 0;
}

START_TEST(a_program_that_runs_out_ends_with_status_1_and_no_leak)
{
    ck_assert_ptr_nonnull(freopen("errors", "w", stderr));
    for (size_t request = 0, refusals = 1; refusals > 0; request++) {
        Ledger ledger = {.refuse_after = request, .refuse_count = 1};
        Pixel seen = 0;
        dip_app_desc app = {.config = {.backend = DIP_BACKEND_BITMAP,
                                       .logical = {4, 4},
                                       .loop = (dip_loop)_i,
                                       .headless = true,
                                       .frames = 2},
                            .allocator = ledger_allocator(&ledger),
                            .init = init,
                            .cleanup = look,
                            .user = &seen};
        long logged = ftell(stderr);
        int status = dip_run(&app, 0, NULL);
        refusals = ledger.refusals;
        ck_assert_msg(status == 0 ? seen == OPAQUE(255, 0, 0)
                                  : status == 1 && refusals > 0 && ftell(stderr) > logged,
                      "request %zu: status %d", request, status);
        ck_assert_uint_eq(ledger.blocks, 0);
    }
    ck_assert_int_gt(ftell(stderr), 0);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, tour_write_files, NULL);
    if (!is_rerun_for_races()) {
        tcase_add_loop_test(tests, one_refused_request_is_survived, 0, 4);
        tcase_add_loop_test(tests, a_shortage_that_lasts_until_a_call_returns_is_survived, 0, 4);
    }
    tcase_add_loop_test(tests, a_request_refused_on_either_of_two_threads_is_survived, 0, 4);
    tcase_add_loop_test(tests, a_program_that_runs_out_ends_with_status_1_and_no_leak,
                        DIP_LOOP_SINGLE, DIP_LOOP_THREADED + 1);
}
