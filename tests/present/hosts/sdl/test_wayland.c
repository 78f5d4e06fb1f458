/* The library's window under a real Wayland compositor, judged by the compositor's screenshots. */
#include "core/base/geometry.h"
#include "present/hosts/sdl/stage.h"

#include <diptych/sdl.h>

#include <SDL.h>
#include <glob.h>
#include <stdio.h>

/* SDL 2.26's Wayland driver leaks a display's name and modes, and each window's frame. The stacks
 * end inside the libraries, so they cannot be told apart, and only this program overlooks them. */
// NOLINTBEGIN(bugprone-reserved-identifier)
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libSDL2\nleak:libdecor\nleak:libwayland-client\n";
}
// NOLINTEND(bugprone-reserved-identifier)

/* The output's size in points. The kiosk shell gives a window the whole output. */
static const dip_size output = {400, 240};

static Shot take_screenshot(void)
{
    desktop_run("weston-screenshooter");
    glob_t files;
    ck_assert_int_eq(glob("*.png", 0, NULL, &files), 0);
    Shot shot = shot_of_png(files.gl_pathv[0]);
    remove(files.gl_pathv[0]);
    globfree(&files);
    return shot;
}

static void await_picture(Stage *stage, dip_size size)
{
    for (double deadline = 0;; keep_waiting(&deadline, "the picture to appear on the output")) {
        stage_turn(stage);
        if (stage_count_wrong(stage, size, take_screenshot()) == 0)
            return;
    }
}

static void await_destination(Stage *stage, dip_size size)
{
    for (double deadline = 0;; keep_waiting(&deadline, "the window to take its size")) {
        stage_turn(stage);
        if (size_equal(dip_last_paint(stage->renderer)->destination, size))
            return;
    }
}

static void open_window(Stage *stage, dip_backend backend)
{
    stage_create(stage, backend);
    assert_ok(dip_open_window(stage->renderer, "wayland"));
    ck_assert_pstr_eq(SDL_GetCurrentVideoDriver(), "wayland");
}

START_TEST(the_compositor_shows_the_scene_and_its_changes)
{
    desktop_start_weston("kiosk", output.width, output.height, 1);
    Stage stage;
    open_window(&stage, THIS_BACKEND);
    await_picture(&stage, output);
    stage_move_sprite(&stage, (dip_point){130, 90});
    await_picture(&stage, output);

    SDL_Window *window = dip_sdl_window(stage.renderer);
    for (int round = 0; round < 3; round++) {
        stage_switch_backend(&stage, other_than(dip_last_paint(stage.renderer)->backend));
        stage_move_sprite(&stage, (dip_point){10 + round, 70});
        await_picture(&stage, output);
        ck_assert_ptr_eq(dip_sdl_window(stage.renderer), window);
    }
    stage_shrink(&stage, output);
    await_picture(&stage, output);
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_scaled_output_gets_every_pixel)
{
    desktop_start_weston("kiosk", output.width, output.height, 2);
    Stage stage;
    open_window(&stage, THIS_BACKEND);
    /* One logical pixel is one of the output's, and half a point. */
    stage.logical = (dip_size){640, 480};
    assert_ok(dip_set_logical_size(stage.renderer, stage.logical));
    await_picture(&stage, (dip_size){800, 480});

    dip_point logical;
    ck_assert(dip_window_to_logical(stage.renderer, (dip_point){100, 50}, &logical));
    ck_assert(logical.x == 120 && logical.y == 100);
    stage_destroy(&stage);
}
END_TEST

START_TEST(clicks_on_a_scaled_output_map_through_the_margins)
{
    desktop_start_weston_on_xvfb(output.width, output.height, 2);
    Stage stage;
    open_window(&stage, THIS_BACKEND);
    /* This keeps it out of the screenshots. */
    assert_ok(dip_set_cursor(stage.renderer, DIP_CURSOR_HIDDEN));
    await_picture(&stage, (dip_size){800, 480});

    /* Weston's X window is at the origin. The picture is four times as large, 80 pixels in. */
    desktop_run("xdotool mousemove 280 60 click 1");
    dip_event down = stage_await(&stage, DIP_EVENT_POINTER_DOWN);
    ck_assert(down.inside && down.window_position.x == 140 && down.window_position.y == 30);
    ck_assert(down.position.x == 50 && down.position.y == 15);

    desktop_run("xdotool mousemove 20 200 click 3");
    down = stage_await(&stage, DIP_EVENT_POINTER_DOWN);
    ck_assert(!down.inside && down.position.x == -15 && down.position.y == 50);
    stage_destroy(&stage);
}
END_TEST

/* The compositor is not made to break its grab here. SDL is left with the button really down, and
 * what it reports next is the same: a release with no press. */
START_TEST(a_click_whose_press_sdl_dropped_arrives_whole)
{
    desktop_start_weston_on_xvfb(output.width, output.height, 1);
    Stage stage;
    open_window(&stage, DIP_BACKEND_BITMAP);
    assert_ok(dip_set_cursor(stage.renderer, DIP_CURSOR_HIDDEN));
    await_picture(&stage, output);
    desktop_run("xdotool mousemove 100 60 mousedown 1");
    stage_await(&stage, DIP_EVENT_POINTER_DOWN);
    SDL_PushEvent(
        &(SDL_Event){.window = {.type = SDL_WINDOWEVENT,
                                .windowID = SDL_GetWindowID(dip_sdl_window(stage.renderer)),
                                .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    ck_assert(stage_await(&stage, DIP_EVENT_POINTER_UP).window_position.x == 100);

    desktop_run("xdotool mousemove 120 60 mouseup 1");
    ck_assert(stage_await(&stage, DIP_EVENT_POINTER_DOWN).window_position.x == 120);
    ck_assert(stage_await(&stage, DIP_EVENT_POINTER_UP).window_position.x == 120);
    stage_destroy(&stage);
}
END_TEST

START_TEST(fullscreen_outlasts_a_switch_and_ends_at_the_old_size)
{
    desktop_start_weston("desktop", 640, 480, 1);
    Stage stage;
    open_window(&stage, THIS_BACKEND);
    SDL_SetWindowSize(dip_sdl_window(stage.renderer), 320, 200);
    await_destination(&stage, (dip_size){320, 200});
    ck_assert(!dip_is_fullscreen(stage.renderer));
    assert_ok(dip_set_fullscreen(stage.renderer, true));
    await_picture(&stage, (dip_size){640, 480});

    stage_switch_backend(&stage, other_than(THIS_BACKEND));
    stage_move_sprite(&stage, (dip_point){10, 70});
    await_picture(&stage, (dip_size){640, 480});
    ck_assert(dip_is_fullscreen(stage.renderer));
    assert_ok(dip_set_fullscreen(stage.renderer, false));
    await_destination(&stage, (dip_size){320, 200});
    ck_assert(!dip_is_fullscreen(stage.renderer));
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_maximised_window_stays_so_after_a_switch)
{
    desktop_start_weston("desktop", 640, 480, 1);
    Stage stage;
    open_window(&stage, THIS_BACKEND);
    const dip_paint_info *paint = dip_last_paint(stage.renderer);
    stage_turn(&stage);
    SDL_MaximizeWindow(dip_sdl_window(stage.renderer));
    for (double deadline = 0; paint->destination.width != 640; keep_waiting(&deadline, "its size"))
        stage_turn(&stage);

    stage_switch_backend(&stage, other_than(THIS_BACKEND));
    for (double deadline = 0; paint->destination.width != 640; keep_waiting(&deadline, "its size"))
        stage_turn(&stage);
    ck_assert(SDL_GetWindowFlags(dip_sdl_window(stage.renderer)) & SDL_WINDOW_MAXIMIZED);
    SDL_RestoreWindow(dip_sdl_window(stage.renderer));
    await_destination(&stage, (dip_size){STAGE_WIDTH, STAGE_HEIGHT});
    stage_destroy(&stage);
}
END_TEST

/* The compositor tells the closed window that it has lost the focus. */
START_TEST(a_window_outlives_another_that_closes)
{
    desktop_start_weston("desktop", 640, 480, 1);
    Stage first;
    Stage second;
    open_window(&first, THIS_BACKEND);
    assert_ok(dip_set_fullscreen(first.renderer, true));
    await_picture(&first, (dip_size){640, 480});

    open_window(&second, THIS_BACKEND);
    stage_destroy(&first);
    stage_move_sprite(&second, (dip_point){10, 70});
    assert_ok(dip_set_fullscreen(second.renderer, true));
    await_picture(&second, (dip_size){640, 480});
    assert_ok(dip_set_fullscreen(second.renderer, false));
    await_destination(&second, (dip_size){STAGE_WIDTH, STAGE_HEIGHT});
    stage_destroy(&second);
    ck_assert_uint_eq(SDL_WasInit(SDL_INIT_EVERYTHING), 0);
}
END_TEST

START_TEST(vsync_follows_the_setting)
{
    desktop_start_weston("kiosk", output.width, output.height, 1);
    Stage stage;
    open_window(&stage, THIS_BACKEND);
    for (int round = 0; round < 3; round++) {
        bool on = round != 1;
        assert_ok(dip_configure(stage.renderer, "vsync", on ? "on" : "off"));
        stage_move_sprite(&stage, (dip_point){round, 0});
        stage_turn(&stage);
        ck_assert_int_eq(SDL_GL_GetSwapInterval(), on);
    }
    stage_destroy(&stage);
}
END_TEST

START_TEST(without_gl_there_is_no_window_and_the_error_says_why)
{
    desktop_start_weston("kiosk", STAGE_WIDTH, STAGE_HEIGHT, 1);
    desktop_remove_gl();
    Stage stage;
    stage_create(&stage, DIP_BACKEND_AUTO);
    ck_assert_int_eq(dip_open_window(stage.renderer, NULL), DIP_ERROR_BACKEND);
    ASSERT_CONTAINS(dip_last_error(stage.renderer)->message, "EGL");
    ck_assert_uint_eq(SDL_WasInit(SDL_INIT_EVERYTHING), 0);
    stage_destroy(&stage);
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    ADD_ON_BOTH_BACKENDS(tests, the_compositor_shows_the_scene_and_its_changes);
    ADD_ON_BOTH_BACKENDS(tests, a_scaled_output_gets_every_pixel);
    ADD_ON_BOTH_BACKENDS(tests, clicks_on_a_scaled_output_map_through_the_margins);
    tcase_add_test(tests, a_click_whose_press_sdl_dropped_arrives_whole);
    ADD_ON_BOTH_BACKENDS(tests, fullscreen_outlasts_a_switch_and_ends_at_the_old_size);
    ADD_ON_BOTH_BACKENDS(tests, a_maximised_window_stays_so_after_a_switch);
    ADD_ON_BOTH_BACKENDS(tests, a_window_outlives_another_that_closes);
    ADD_ON_BOTH_BACKENDS(tests, vsync_follows_the_setting);
    tcase_add_test(tests, without_gl_there_is_no_window_and_the_error_says_why);
}
