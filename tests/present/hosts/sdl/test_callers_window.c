/* A window and an event loop that are the caller's own, on a real X server. */
#include "present/hosts/sdl/x_screen.h"

#include <diptych/sdl.h>

#include <SDL.h>

static const dip_size window_size = {400, 240};

static SDL_Window *create_window(uint32_t flags)
{
    ck_assert_int_eq(SDL_Init(SDL_INIT_VIDEO), 0);
    SDL_Window *window = SDL_CreateWindow("mine", 20, 20, window_size.width, window_size.height,
                                          SDL_WINDOW_RESIZABLE | flags);
    ck_assert_msg(window, "%s", SDL_GetError());
    return window;
}

/* Runs the caller's loop until the screen is right. */
static void await_picture(Stage *stage, dip_size size)
{
    for (double deadline = 0;; keep_waiting(&deadline, "the picture")) {
        for (SDL_Event native; SDL_PollEvent(&native);)
            dip_sdl_handle_event(stage->renderer, &native, NULL);
        assert_ok(dip_paint(stage->renderer, dip_now(stage->renderer)));
        if (stage_count_wrong(stage, size, x_shot(x_window(stage->renderer))) == 0)
            return;
    }
}

static dip_event await_pointer(Stage *stage, dip_event_type type)
{
    for (double deadline = 0;; keep_waiting(&deadline, "the pointer")) {
        dip_event event;
        for (SDL_Event native; SDL_PollEvent(&native);) {
            if (dip_sdl_handle_event(stage->renderer, &native, &event) && event.type == type)
                return event;
        }
    }
}

START_TEST(the_callers_loop_paints_resizes_and_maps_clicks)
{
    SDL_Window *window = create_window(THIS_BACKEND == DIP_BACKEND_GPU ? SDL_WINDOW_OPENGL : 0);
    Stage stage;
    stage_create(&stage, THIS_BACKEND);
    assert_ok(dip_sdl_use_window(stage.renderer, window));
    await_picture(&stage, window_size);

    Window id = x_window(stage.renderer);
    desktop_run("xdotool windowsize %lu 480 400", id);
    await_picture(&stage, (dip_size){480, 400});
    x_expose(id);
    await_picture(&stage, (dip_size){480, 400});
    desktop_run("xdotool mousemove --window %lu 30 80 click 1", id);
    dip_event click = await_pointer(&stage, DIP_EVENT_POINTER_DOWN);
    ck_assert(click.inside && click.position.x == 10 && click.position.y == 20);

    stage_destroy(&stage);
    ck_assert_str_eq(SDL_GetWindowTitle(window), "mine");
    SDL_Quit();
}
END_TEST

START_TEST(a_caller_who_draws_in_the_window_loses_no_press_after_losing_the_focus)
{
    SDL_Window *window = create_window(0);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_BITMAP);
    assert_ok(dip_sdl_use_window(stage.renderer, window));
    Window id = x_window(stage.renderer);
    Pixel pixel = 0;
    assert_ok(
        dip_use_pixels(stage.renderer, &(dip_pixel_buffer){.pixels = &pixel, .size = {1, 1}}));
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    desktop_run("xdotool windowfocus --sync %lu mousemove --window %lu 30 80 mousedown 1", id, id);
    await_pointer(&stage, DIP_EVENT_POINTER_DOWN);
    x_take_focus();
    await_pointer(&stage, DIP_EVENT_POINTER_UP);
    desktop_run("xdotool mousemove 600 300 mouseup 1 mousemove --window %lu 30 80 click 1", id);
    await_pointer(&stage, DIP_EVENT_POINTER_DOWN);
    stage_destroy(&stage);
    SDL_Quit();
}
END_TEST

START_TEST(one_window_serves_both_backends_in_turn)
{
    SDL_Window *window = create_window(SDL_WINDOW_OPENGL);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_BITMAP);
    assert_ok(dip_sdl_use_window(stage.renderer, window));
    for (int round = 0; round < 4; round++) {
        stage_switch_backend(&stage, round % 2 ? DIP_BACKEND_GPU : DIP_BACKEND_BITMAP);
        stage_move_sprite(&stage, (dip_point){30 * round, 50});
        await_picture(&stage, window_size);
        ck_assert_ptr_eq(dip_sdl_window(stage.renderer), window);
    }
    stage_destroy(&stage);
    SDL_Quit();
}
END_TEST

START_TEST(gpu_names_the_flag_that_the_window_lacks)
{
    SDL_Window *window = create_window(0);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_GPU);
    ck_assert_int_eq(dip_sdl_use_window(stage.renderer, window), DIP_ERROR_UNSUPPORTED);
    ASSERT_CONTAINS(dip_last_error(stage.renderer)->message, "SDL_WINDOW_OPENGL");

    assert_ok(dip_configure(stage.renderer, "backend", "auto"));
    assert_ok(dip_sdl_use_window(stage.renderer, window));
    await_picture(&stage, window_size);
    stage_destroy(&stage);
    SDL_Quit();
}
END_TEST

START_TEST(the_callers_gl_attributes_are_kept)
{
    SDL_Window *window = create_window(SDL_WINDOW_OPENGL);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_GPU);
    assert_ok(dip_sdl_use_window(stage.renderer, window));
    int major = 0;
    SDL_GL_GetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, &major);
    ck_assert_int_eq(major, 4);
    stage_destroy(&stage);
    SDL_Quit();
}
END_TEST

START_TEST(a_window_has_one_renderer_at_a_time)
{
    SDL_Window *window = create_window(0);
    Stage first;
    Stage second;
    stage_create(&first, DIP_BACKEND_BITMAP);
    stage_create(&second, DIP_BACKEND_BITMAP);
    ck_assert_int_eq(dip_sdl_use_window(first.renderer, NULL), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_sdl_use_window(NULL, window), DIP_ERROR_ARGUMENT);
    assert_ok(dip_sdl_use_window(first.renderer, window));
    assert_ok(dip_sdl_use_window(first.renderer, window));
    ck_assert_int_eq(dip_sdl_use_window(second.renderer, window), DIP_ERROR_STATE);
    await_picture(&first, window_size);

    assert_ok(dip_close_host(first.renderer));
    ck_assert_ptr_null(dip_sdl_window(first.renderer));
    assert_ok(dip_sdl_use_window(second.renderer, window));
    stage_move_sprite(&second, (dip_point){120, 90});
    await_picture(&second, window_size);
    stage_destroy(&first);
    stage_destroy(&second);
    SDL_Quit();
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    tcase_add_checked_fixture(tests, x_screen_connect, x_screen_disconnect);
    ADD_ON_BOTH_BACKENDS(tests, the_callers_loop_paints_resizes_and_maps_clicks);
    tcase_add_test(tests, a_caller_who_draws_in_the_window_loses_no_press_after_losing_the_focus);
    tcase_add_test(tests, one_window_serves_both_backends_in_turn);
    tcase_add_test(tests, gpu_names_the_flag_that_the_window_lacks);
    tcase_add_test(tests, the_callers_gl_attributes_are_kept);
    tcase_add_test(tests, a_window_has_one_renderer_at_a_time);
}
