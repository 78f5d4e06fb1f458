/* dip_run() in a real window, threaded and on demand. The test plays the user, on a third thread.
 */
#include "core/base/clock.h"
#include "present/hosts/sdl/x_screen.h"

#include <pthread.h>
#include <stdatomic.h>

static const dip_size first_size = {STAGE_WIDTH, STAGE_HEIGHT};

typedef struct Program {
    Stage stage; /* The program's own stage. */
    Stage seen;  /* What the user is to see. */
    void (*user_acts)(struct Program *program, Window window);
    pthread_t user, caller;
    dip_renderer *renderer;
    dip_config config;

    atomic_int steps, frames, clicks, releases;
    atomic_bool holds_window, window_is_held;
    bool ran_on_callers_thread;
    bool changes_slowly;
} Program;

static void await_picture(const Program *program, Window window, dip_size size)
{
    for (double deadline = 0; stage_count_wrong(&program->seen, size, x_shot(window)) > 0;)
        keep_waiting(&deadline, "the picture");
}

static void await_count(atomic_int *count, int least, const char *what)
{
    for (double deadline = 0; atomic_load(count) < least;)
        keep_waiting(&deadline, what);
}

/* Windows come and go while a backend starts, and asking about one that has gone is an error. */
static int ignore_x_error(Display *display, XErrorEvent *error)
{
    (void)display, (void)error;
    return 0;
}

static void *be_the_user(void *argument)
{
    Program *program = argument;
    Window window = x_find_window();
    await_picture(program, window, first_size);
    program->user_acts(program, window);
    x_close(window);
    return NULL;
}

static void hold_window(const dip_raw_surface *surface, void *user)
{
    (void)surface;
    Program *program = user;
    for (double deadline = 0; atomic_load(&program->holds_window);) {
        atomic_store(&program->window_is_held, true);
        keep_waiting(&deadline, "the window to be let go");
    }
}

static bool init(dip_renderer *renderer, void *user)
{
    Program *program = user;
    stage_build(&program->stage, renderer);
    program->seen = program->stage;
    program->renderer = renderer;
    program->ran_on_callers_thread = pthread_equal(pthread_self(), program->caller);
    if (!program->config.on_demand)
        ck_assert(dip_hook_create(
                      renderer,
                      &(dip_hook_desc){.raw = hold_window, .rect = &(dip_rect){0}, .user = program})
                      .id);
    XSetErrorHandler(ignore_x_error);
    return pthread_create(&program->user, NULL, be_the_user, program) == 0;
}

static void step(dip_renderer *renderer, double seconds, void *user)
{
    (void)seconds;
    Program *program = user;
    int half_seconds = atomic_fetch_add(&program->steps, 1) / 60;
    if (program->changes_slowly)
        assert_ok(dip_sprite_set_z(renderer, program->stage.sprite, (float)half_seconds));
}

static void frame(dip_renderer *renderer, void *user)
{
    (void)renderer;
    atomic_fetch_add(&((Program *)user)->frames, 1);
}

static void on_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Program *program = user;
    atomic_fetch_add(&program->releases, event->type == DIP_EVENT_POINTER_UP);
    if (event->type != DIP_EVENT_POINTER_DOWN)
        return;
    stage_move_sprite(&program->stage, event->position);
    assert_ok(dip_set_title(renderer, "clicked"));
    atomic_fetch_add(&program->clicks, 1);
}

static void cleanup(dip_renderer *renderer, void *user)
{
    (void)renderer;
    pthread_join(((Program *)user)->user, NULL);
}

static void run(Program *program)
{
    program->caller = pthread_self();
    program->config.logical = first_size;
    program->config.filter = DIP_FILTER_NEAREST;
    dip_app_desc desc = {.config = program->config,
                         .user = program,
                         .init = init,
                         .step = step,
                         .frame = frame,
                         .event = on_event,
                         .cleanup = cleanup};
    ck_assert_int_eq(dip_run(&desc, 0, NULL), 0);
    ck_assert_int_eq(program->ran_on_callers_thread, program->config.loop == DIP_LOOP_SINGLE);
}

/* Bits 0, 1 and 2 of a test's number choose the settings. */
static dip_config config_for(int number)
{
    return (dip_config){.backend = number & 1 ? DIP_BACKEND_GPU : DIP_BACKEND_BITMAP,
                        .loop = number & 2 ? DIP_LOOP_SINGLE : DIP_LOOP_THREADED,
                        .on_demand = !(number & 4)};
}

static void resize_click_and_uncover(Program *program, Window window)
{
    const dip_size wide = {400, 240};
    desktop_run("xdotool windowsize %lu 400 240", window);
    await_picture(program, window, wide);
    desktop_run("xdotool mousemove --window %lu 240 100 click 1", window);
    await_count(&program->clicks, 1, "the click");
    program->seen.sprite_position = (dip_point){100, 50};
    await_picture(program, window, wide);
    x_expose(window);
    await_picture(program, window, wide);
    desktop_run("xdotool search --sync --name clicked");
}

START_TEST(every_loop_follows_the_window_and_its_events)
{
    Program program = {.config = config_for(_i), .user_acts = resize_click_and_uncover};
    run(&program);
}
END_TEST

static void release_elsewhere(Program *program, Window window)
{
    desktop_run("xdotool windowfocus --sync %lu mousemove --window %lu 60 40 mousedown 1", window,
                window);
    await_count(&program->clicks, 1, "the press");
    x_take_focus();
    await_count(&program->releases, 1, "the release that comes with losing the focus");
    desktop_run("xdotool mousemove 0 0 mouseup 1 mousemove --window %lu 60 40 click 1", window);
    await_count(&program->clicks, 2, "the next press");
    await_count(&program->releases, 2, "the next release");
}

START_TEST(no_loop_keeps_a_button_held_after_losing_the_focus)
{
    Program program = {.config = config_for(2 * _i), .user_acts = release_elsewhere};
    run(&program);
    ck_assert_int_eq(atomic_load(&program.releases), 2);
}
END_TEST

static void leave_it_then_wake_it(Program *program, Window window)
{
    (void)window;
    /* A loop that did not sleep would never leave the count alone for 15 refreshes. */
    int frames = -1;
    for (double deadline = 0; frames != atomic_load(&program->frames);
         keep_waiting(&deadline, "rest")) {
        frames = atomic_load(&program->frames);
        dip_sleep(0.25);
    }
    assert_ok(dip_request_frame(program->renderer));
    await_count(&program->frames, frames + 1, "the frame that was asked for");
}

START_TEST(a_still_scene_sleeps_until_it_is_woken)
{
    Program program = {.config = config_for(_i), .user_acts = leave_it_then_wake_it};
    run(&program);
}
END_TEST

static void only_watch(Program *program, Window window)
{
    (void)window;
    await_count(&program->steps, 130, "two slow changes");
}

START_TEST(a_slow_change_keeps_the_loop_awake)
{
    Program program = {.config = config_for(_i), .user_acts = only_watch, .changes_slowly = true};
    run(&program);
}
END_TEST

static void hold_the_window(Program *program, Window window)
{
    atomic_store(&program->holds_window, true);
    for (double deadline = 0; !atomic_load(&program->window_is_held);)
        keep_waiting(&deadline, "the window to be held");
    await_count(&program->steps, atomic_load(&program->steps) + 60, "steps");
    await_count(&program->frames, atomic_load(&program->frames) + 10, "frames");
    atomic_store(&program->holds_window, false);
    await_picture(program, window, first_size);
}

START_TEST(the_simulation_goes_on_while_the_windows_thread_is_stalled)
{
    Program program = {.config = config_for(4 + _i), .user_acts = hold_the_window};
    run(&program);
}
END_TEST

static void hide_the_window(Program *program, Window window)
{
    desktop_run("xdotool windowunmap %lu", window);
    int frames = -1;
    for (double deadline = 0; frames != atomic_load(&program->frames);
         keep_waiting(&deadline, "frames to stop")) {
        frames = atomic_load(&program->frames);
        await_count(&program->steps, atomic_load(&program->steps) + 20, "steps");
    }
    desktop_run("xdotool windowmap %lu", window);
    await_picture(program, window, first_size);
}

START_TEST(a_hidden_window_runs_steps_and_no_frames)
{
    Program program = {.config = config_for(4 + _i), .user_acts = hide_the_window};
    run(&program);
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    tcase_add_checked_fixture(tests, x_screen_connect, x_screen_disconnect);
    tcase_add_loop_test(tests, every_loop_follows_the_window_and_its_events, 0, 6);
    tcase_add_loop_test(tests, no_loop_keeps_a_button_held_after_losing_the_focus, 0, 3);
    tcase_add_loop_test(tests, a_still_scene_sleeps_until_it_is_woken, 0, 4);
    tcase_add_loop_test(tests, a_slow_change_keeps_the_loop_awake, 0, 4);
    tcase_add_loop_test(tests, the_simulation_goes_on_while_the_windows_thread_is_stalled, 0, 2);
    tcase_add_loop_test(tests, a_hidden_window_runs_steps_and_no_frames, 0, 4);
}
