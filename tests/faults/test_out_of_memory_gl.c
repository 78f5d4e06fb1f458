/* Running out of memory on the gpu backend. The driver shares the renderer's ledger, so its own
 * requests are refused in turn as well. */
#include "faults/tour.h"
#include "gpu/owner.h"
#include "support/scratch.h"

#include <diptych/gl.h>

/* All runs share one context, since making it takes longer than a run. */
static Owner owner;

static void open_owner(void)
{
    owner_open(&owner);
}

static void close_owner(void)
{
    owner_close(&owner);
}

static void use_context(Trial *trial)
{
    dip_gl_destination destination = {.load = spy_load, .size = {120, 90}};
    spy()->ledger = &trial->ledger;
    PERSIST_OK(trial, dip_gl_use_context(trial->renderer, &destination));
}

static void check_driver(const Trial *trial)
{
    spy()->ledger = NULL;
    ck_assert_msg(spy()->live_objects == 0, "run %zu leaked a GL object", trial->run);
    /* The driver may object to what follows a call that it refused, but to nothing else. */
    ck_assert_msg(trial->ledger.refusals > 0 || owner.complaints == 0, "%s", owner.first_complaint);
    owner.complaints = 0;
}

static void play(Trial *trial, TrialProgram *program)
{
    trial_create_renderer(trial, DIP_BACKEND_GPU);
    use_context(trial);
    program(trial);
    dip_renderer_destroy(trial->renderer);
    check_driver(trial);
}

static void play_threaded(Trial *trial, TrialProgram *program)
{
    trial_create_renderer(trial, DIP_BACKEND_GPU);
    use_context(trial);
    trial_play_threaded(trial, program);
    check_driver(trial);
}

START_TEST(a_request_refused_by_the_allocator_or_the_driver_is_survived)
{
    TrialProgram *const tours[] = {tour_scene, tour_files, tour_groups, tour_lights};
    trial_sweep(play, tours[_i], SHORTAGE_IN_EVERY_CALL);
}
END_TEST

START_TEST(so_is_one_on_either_of_two_threads)
{
    trial_sweep(play_threaded, tour_scene, SHORTAGE_IN_EVERY_CALL);
}
END_TEST

static void show_a_bar(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    PERSIST_OK(trial, dip_canvas_begin(renderer, (dip_layer){0}));
    PERSIST_OK(trial, dip_canvas_rect(renderer, (dip_box){9, 9, 50, 9}, (dip_color){9, 99, 0, 99}));
    trial_paint(trial);
}

static void move_between_hosts(Trial *trial)
{
    dip_renderer *renderer = trial->renderer;
    static Pixel pixels[120 * 90];
    show_a_bar(trial);
    PERSIST_OK(trial, dip_configure(renderer, "backend", "bitmap"));
    PERSIST_OK(trial,
               dip_use_pixels(renderer, &(dip_pixel_buffer){.pixels = pixels, .size = {120, 90}}));
    trial_paint(trial);
    PERSIST_OK(trial, dip_open_headless(renderer));
    trial_paint_with(trial, "backend", "gpu");
    trial_paint_with(trial, "backend", "bitmap");
    owner_set_current(&owner, true);
}

START_TEST(so_is_one_while_changing_host_or_backend)
{
    trial_sweep(play, move_between_hosts, SHORTAGE_IN_EVERY_CALL);
}
END_TEST

static void play_threaded_headless(Trial *trial, TrialProgram *program)
{
    trial_create_renderer(trial, DIP_BACKEND_BITMAP);
    PERSIST_OK(trial, dip_open_headless(trial->renderer));
    trial_play_threaded(trial, program);
}

static void switch_and_back(Trial *trial)
{
    show_a_bar(trial);
    trial_paint_with(trial, "backend", "gpu");
    trial_paint_with(trial, "backend", "bitmap");
}

START_TEST(so_is_one_while_changing_backend_on_two_threads)
{
    trial_sweep(play_threaded_headless, switch_and_back, SHORTAGE_IN_EVERY_CALL);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_checked_fixture(tests, tour_write_files, NULL);
    tcase_add_checked_fixture(tests, open_owner, close_owner);
    tcase_add_loop_test(tests, a_request_refused_by_the_allocator_or_the_driver_is_survived, 0, 4);
    tcase_add_test(tests, so_is_one_on_either_of_two_threads);
    tcase_add_test(tests, so_is_one_while_changing_host_or_backend);
    tcase_add_test(tests, so_is_one_while_changing_backend_on_two_threads);
}
