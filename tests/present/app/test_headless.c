/* The headless host, on both backends. */
#include "present/hosts/sdl/x_screen.h"

#include <diptych/gl.h>

#include <SDL.h>
#include <signal.h>
#include <unistd.h>

static const dip_size first_size = {STAGE_WIDTH, STAGE_HEIGHT};

static void open_headless(Stage *stage, dip_backend backend)
{
    stage_create(stage, backend);
    assert_ok(dip_open_headless(stage->renderer));
}

static void assert_picture(Stage *stage, dip_size size)
{
    stage_turn(stage);
    ck_assert_int_eq(stage_count_wrong(stage, size, shot_of_destination(stage->renderer)), 0);
}

START_TEST(it_paints_with_no_display_and_prints_nothing)
{
    Capture noise;
    capture_begin(&noise, STDERR_FILENO);
    Stage stage;
    open_headless(&stage, THIS_BACKEND);
    assert_picture(&stage, first_size);
    ck_assert_int_eq(dip_last_paint(stage.renderer)->backend, THIS_BACKEND);
    stage_destroy(&stage);
    capture_end(&noise);
    ck_assert_str_eq(noise.text, "");
}
END_TEST

START_TEST(the_destination_follows_the_window_setting)
{
    Stage stage;
    open_headless(&stage, THIS_BACKEND);
    assert_picture(&stage, first_size);
    assert_ok(dip_configure(stage.renderer, "window", "400x240"));
    assert_picture(&stage, (dip_size){400, 240});
    stage_destroy(&stage);
}
END_TEST

START_TEST(the_bitmap_backend_starts_neither_sdl_nor_gl)
{
    Stage stage;
    open_headless(&stage, DIP_BACKEND_BITMAP);
    assert_picture(&stage, first_size);
    ck_assert_uint_eq(SDL_WasInit(SDL_INIT_EVERYTHING), 0);
    ck_assert(!library_is_loaded("/libEGL.so"));

    stage_switch_backend(&stage, DIP_BACKEND_GPU);
    assert_picture(&stage, first_size);
    ck_assert(library_is_loaded("/libEGL.so"));
    stage_switch_backend(&stage, DIP_BACKEND_BITMAP);
    assert_picture(&stage, first_size);
    ck_assert_uint_eq(SDL_WasInit(SDL_INIT_EVERYTHING), 0);
    stage_destroy(&stage);
}
END_TEST

START_TEST(an_unchanged_scene_presents_no_pixel)
{
    Stage stage;
    open_headless(&stage, DIP_BACKEND_BITMAP);
    stage_turn(&stage);
    stage_turn(&stage);
    ck_assert_uint_eq(dip_get_stats(stage.renderer)->pixels_presented,
                      (uint64_t)STAGE_WIDTH * STAGE_HEIGHT);
    stage_destroy(&stage);
}
END_TEST

START_TEST(ctrl_c_still_ends_a_program_that_has_no_events)
{
    signal(SIGINT, SIG_DFL);
    Stage stage;
    open_headless(&stage, THIS_BACKEND);
    ck_assert(signal(SIGINT, SIG_DFL) == SIG_DFL);
    stage_destroy(&stage);
}
END_TEST

START_TEST(two_contexts_take_turns)
{
    Stage first;
    Stage second;
    open_headless(&first, DIP_BACKEND_GPU);
    open_headless(&second, DIP_BACKEND_GPU);
    stage_move_sprite(&second, (dip_point){100, 100});
    stage_turn(&first);
    assert_picture(&second, first_size);
    ck_assert_int_eq(stage_count_wrong(&first, first_size, shot_of_destination(first.renderer)), 0);
    stage_destroy(&second);
    stage_move_sprite(&first, (dip_point){1, 2});
    assert_picture(&first, first_size);
    stage_destroy(&first);
}
END_TEST

START_TEST(a_scene_moves_between_headless_and_a_window)
{
    desktop_start_xvfb(24);
    Stage stage;
    open_headless(&stage, THIS_BACKEND);
    assert_picture(&stage, first_size);
    assert_ok(dip_open_window(stage.renderer, NULL));
    ck_assert_uint_ne(x_window(stage.renderer), None);
    assert_picture(&stage, first_size);
    assert_ok(dip_open_headless(stage.renderer));
    assert_picture(&stage, first_size);
    stage_destroy(&stage);
}
END_TEST

START_TEST(moving_to_the_callers_context_leaves_that_one_current)
{
    Stage stage;
    open_headless(&stage, DIP_BACKEND_GPU);
    assert_picture(&stage, first_size);

    ck_assert_int_eq(SDL_InitSubSystem(SDL_INIT_VIDEO), 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, STAGE_WIDTH, STAGE_HEIGHT, SDL_WINDOW_OPENGL);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    ck_assert_msg(context, "%s", SDL_GetError());
    dip_gl_destination destination = {.load = SDL_GL_GetProcAddress, .size = first_size};
    assert_ok(dip_gl_use_context(stage.renderer, &destination));
    ck_assert_ptr_eq(SDL_GL_GetCurrentContext(), context);
    assert_picture(&stage, first_size);

    assert_ok(dip_close_host(stage.renderer));
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    stage_destroy(&stage);
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    ADD_ON_BOTH_BACKENDS(tests, it_paints_with_no_display_and_prints_nothing);
    ADD_ON_BOTH_BACKENDS(tests, the_destination_follows_the_window_setting);
    tcase_add_test(tests, the_bitmap_backend_starts_neither_sdl_nor_gl);
    tcase_add_test(tests, an_unchanged_scene_presents_no_pixel);
    ADD_ON_BOTH_BACKENDS(tests, ctrl_c_still_ends_a_program_that_has_no_events);
    tcase_add_test(tests, two_contexts_take_turns);
    ADD_ON_BOTH_BACKENDS(tests, a_scene_moves_between_headless_and_a_window);
    tcase_add_test(tests, moving_to_the_callers_context_leaves_that_one_current);
}
