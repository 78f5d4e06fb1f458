/* dip_wait() on a real X server: what ends the sleep, and that the window can go right after it. */
#include "core/base/clock.h"
#include "core/base/memory.h"
#include "present/hosts/sdl/x_screen.h"

#include <diptych/sdl.h>

#include <SDL.h>
#include <SDL_syswm.h>
#include <pthread.h>
#include <signal.h>

typedef struct Sleeper Sleeper;

typedef struct Waker {
    void (*wake)(const Sleeper *sleeper);
    uint32_t queued; /* The type of the SDL event that is then in the queue, if any. */
} Waker;

struct Sleeper {
    Stage stage;
    const Waker *waker;
    pthread_t thread;
    Display *display; /* SDL's main connection. */
    Window window;
};

/* The message goes through SDL's connection, since the server may be serving no other. */
static void close_the_window(const Sleeper *sleeper)
{
    Display *display = sleeper->display;
    XEvent message = {
        .xclient = {.type = ClientMessage,
                    .window = sleeper->window,
                    .message_type = XInternAtom(display, "WM_PROTOCOLS", False),
                    .format = 32,
                    .data.l = {(long)XInternAtom(display, "WM_DELETE_WINDOW", False)}}};
    XSendEvent(display, sleeper->window, False, NoEventMask, &message);
    XFlush(display);
}

static void push_an_event(const Sleeper *sleeper)
{
    (void)sleeper;
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}

static void request_a_frame(const Sleeper *sleeper)
{
    dip_request_frame(sleeper->stage.renderer);
}

static void press_control_c(const Sleeper *sleeper)
{
    pthread_kill(sleeper->thread, SIGINT);
}

static const Waker wakers[] = {{close_the_window, SDL_QUIT},
                               {push_an_event, SDL_USEREVENT},
                               {request_a_frame, 0},
                               {press_control_c, SDL_QUIT}};

static void show_until_idle(Sleeper *sleeper, const Waker *waker)
{
    *sleeper = (Sleeper){.waker = waker, .thread = pthread_self()};
    /* SDL takes the signal only if nobody else has, and Check has. */
    (void)signal(SIGINT, SIG_DFL);
    Stage *stage = &sleeper->stage;
    stage_create(stage, DIP_BACKEND_BITMAP);
    dip_config config = *dip_get_config(stage->renderer);
    config.on_demand = true;
    assert_ok(dip_set_config(stage->renderer, &config));
    assert_ok(dip_open_window(stage->renderer, NULL));
    x_await_picture(stage, (dip_size){STAGE_WIDTH, STAGE_HEIGHT});
    for (double deadline = 0; dip_idle_seconds(stage->renderer) < 3600;) {
        keep_waiting(&deadline, "the renderer to be idle");
        stage_turn(stage);
    }
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    ck_assert(SDL_GetWindowWMInfo(dip_sdl_window(stage->renderer), &info));
    sleeper->display = info.info.x11.display;
    sleeper->window = info.info.x11.window;
}

static void *wake_soon(void *argument)
{
    const Sleeper *sleeper = argument;
    dip_sleep(0.1);
    sleeper->waker->wake(sleeper);
    return NULL;
}

static void sleep_until_woken(Sleeper *sleeper)
{
    pthread_t other;
    ck_assert_int_eq(pthread_create(&other, NULL, wake_soon, sleeper), 0);
    assert_ok(dip_wait(sleeper->stage.renderer));
    if (sleeper->waker->queued)
        ck_assert(SDL_HasEvent(sleeper->waker->queued));
    else
        ck_assert(dip_idle_seconds(sleeper->stage.renderer) == 0);
    pthread_join(other, NULL);
}

/* The sleep has no time limit, so one that does not end fails by the test's timeout. */
START_TEST(the_sleep_lasts_until_something_ends_it)
{
    Sleeper sleeper;
    show_until_idle(&sleeper, &wakers[_i]);
    sleep_until_woken(&sleeper);
    stage_destroy(&sleeper.stage);
}
END_TEST

START_TEST(the_sleep_ends_at_the_time_that_was_asked_for)
{
    Sleeper sleeper;
    show_until_idle(&sleeper, NULL);
    dip_renderer *renderer = sleeper.stage.renderer;
    double until = dip_now(renderer) + 0.1;
    assert_ok(dip_request_frame_at(renderer, until));
    assert_ok(dip_wait(renderer));
    ck_assert(dip_now(renderer) >= until);
    stage_destroy(&sleeper.stage);
}
END_TEST

/* While SDL's main connection has grabbed the server, any other connection's requests are put off
 * until after the window has gone. A busy server may do the same. An X error ends the process. */
START_TEST(the_window_can_go_while_the_server_puts_off_other_connections)
{
    Sleeper sleeper;
    show_until_idle(&sleeper, &wakers[_i / 2]);
    XGrabServer(sleeper.display);
    XSync(sleeper.display, False);
    /* A wake-up that needs the server never comes, so the sleep has a limit. */
    assert_ok(dip_request_frame_at(sleeper.stage.renderer, dip_now(sleeper.stage.renderer) + 20));
    sleep_until_woken(&sleeper);
    if (_i % 2)
        stage_switch_backend(&sleeper.stage, DIP_BACKEND_GPU);
    stage_destroy(&sleeper.stage);
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    tcase_add_checked_fixture(tests, x_screen_connect, x_screen_disconnect);
    tcase_add_loop_test(tests, the_sleep_lasts_until_something_ends_it, 0, (int)COUNT_OF(wakers));
    tcase_add_test(tests, the_sleep_ends_at_the_time_that_was_asked_for);
    tcase_add_loop_test(tests, the_window_can_go_while_the_server_puts_off_other_connections, 0,
                        2 * (int)COUNT_OF(wakers));
}
