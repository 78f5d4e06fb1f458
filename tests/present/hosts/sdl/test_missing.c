/* Machines that lack something: a display, a seat, GL, a recent GL or a true-colour screen. */
#include "present/hosts/sdl/video.h"
#include "present/hosts/sdl/x_screen.h"
#include "support/scratch.h"

#include <diptych/sdl.h>

#include <SDL.h>
#include <stdlib.h>

static const dip_size window_size = {STAGE_WIDTH, STAGE_HEIGHT};

static void assert_destination_is_right(Stage *stage)
{
    stage_turn(stage);
    ck_assert_int_eq(stage_count_wrong(stage, window_size, shot_of_destination(stage->renderer)),
                     0);
}

START_TEST(with_no_display_a_window_is_refused_and_the_old_host_stays)
{
    Stage stage;
    stage_create(&stage, DIP_BACKEND_BITMAP);
    assert_ok(dip_open_headless(stage.renderer));
    ck_assert_int_eq(dip_open_window(stage.renderer, NULL), DIP_ERROR_UNSUPPORTED);
    ASSERT_CONTAINS(dip_last_error(stage.renderer)->message, "no display");
    ck_assert_uint_eq(SDL_WasInit(SDL_INIT_EVERYTHING), 0);
    assert_destination_is_right(&stage);
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_headless_context_does_not_pass_for_a_display)
{
    Stage stage;
    stage_create(&stage, DIP_BACKEND_GPU);
    assert_ok(dip_open_headless(stage.renderer));
    ck_assert_int_eq(dip_open_window(stage.renderer, NULL), DIP_ERROR_UNSUPPORTED);
    assert_destination_is_right(&stage);
    stage_destroy(&stage);
}
END_TEST

START_TEST(the_offscreen_driver_serves_when_it_is_asked_for)
{
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    Stage stage;
    stage_create(&stage, THIS_BACKEND);
    assert_ok(dip_open_window(stage.renderer, NULL));
    assert_destination_is_right(&stage);
    stage_destroy(&stage);
}
END_TEST

/* SDL before 2.30 would crash there. Later versions open the window. */
START_TEST(a_compositor_with_no_seat_gives_a_window_or_the_reason)
{
    desktop_start_weston_without_seat();
    if (_i)
        setenv("SDL_VIDEODRIVER", "Wayland", 1);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_BITMAP);
    dip_result result = dip_open_window(stage.renderer, NULL);
    if (!dip_sdl_is_before_2_30()) {
        assert_ok(result);
    } else {
        ck_assert_int_eq(result, DIP_ERROR_UNSUPPORTED);
        ASSERT_CONTAINS(dip_last_error(stage.renderer)->message, "no seat");
    }
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_compositor_with_no_seat_does_not_stop_headless_gl)
{
    desktop_start_weston_without_seat();
    Stage stage;
    stage_create(&stage, DIP_BACKEND_GPU);
    assert_ok(dip_open_headless(stage.renderer));
    assert_destination_is_right(&stage);
    stage_destroy(&stage);
}
END_TEST

START_TEST(without_gl_auto_takes_the_bitmap_backend_and_says_why)
{
    desktop_start_xvfb(24);
    desktop_remove_gl();
    Stage stage;
    stage_create(&stage, DIP_BACKEND_AUTO);
    assert_ok(_i ? dip_open_headless(stage.renderer) : dip_open_window(stage.renderer, NULL));
    assert_destination_is_right(&stage);
    ck_assert_int_eq(dip_last_paint(stage.renderer)->backend, DIP_BACKEND_BITMAP);
    ASSERT_CONTAINS(stage.log, "missing-gl.so");
    ck_assert_int_eq(count_occurrences(stage.log, "error: "), 0);
    stage_destroy(&stage);
}
END_TEST

/* As in a container or over ssh: the server has GLX and the client has libGL, but no driver. */
START_TEST(without_a_gl_driver_auto_takes_the_bitmap_backend)
{
    desktop_start_xvfb(24);
    setenv("LIBGL_DRIVERS_PATH", "no-drivers", 1);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_AUTO);
    assert_ok(_i ? dip_open_headless(stage.renderer) : dip_open_window(stage.renderer, NULL));
    assert_destination_is_right(&stage);
    ck_assert_int_eq(dip_last_paint(stage.renderer)->backend, DIP_BACKEND_BITMAP);
    ASSERT_CONTAINS(stage.log, "there is no GL");
    stage_destroy(&stage);
}
END_TEST

START_TEST(without_gl_a_failed_start_leaves_nothing_behind)
{
    desktop_start_xvfb(24);
    desktop_remove_gl();
    Stage stage;
    stage_create(&stage, DIP_BACKEND_GPU);
    ck_assert_int_eq(dip_open_window(stage.renderer, NULL), DIP_ERROR_BACKEND);
    ck_assert_int_eq(dip_open_headless(stage.renderer), DIP_ERROR_BACKEND);
    ASSERT_CONTAINS(dip_last_error(stage.renderer)->message, "no OpenGL 3.3 core context");
    ASSERT_CONTAINS(dip_last_error(stage.renderer)->message, "no OpenGL ES 3.0 context");
    ck_assert_int_eq(count_occurrences(stage.log, "error: "), 2);
    ck_assert_uint_eq(SDL_WasInit(SDL_INIT_EVERYTHING), 0);
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_host_that_cannot_start_leaves_the_last_picture_and_its_damage)
{
    desktop_remove_gl();
    Stage stage;
    stage_create(&stage, DIP_BACKEND_BITMAP);
    dip_renderer *renderer = stage.renderer;
    assert_ok(dip_open_headless(renderer));
    stage_turn(&stage);

    assert_ok(dip_configure(renderer, "backend", "gpu"));
    ck_assert_int_eq(dip_open_headless(renderer), DIP_ERROR_BACKEND);
    ck_assert_int_eq(stage_count_wrong(&stage, window_size, shot_of_destination(renderer)), 0);
    ck_assert_uint_eq(dip_last_paint(renderer)->damage_count, 1);

    assert_ok(dip_configure(renderer, "backend", "bitmap"));
    stage_turn(&stage);
    ck_assert_uint_eq(dip_last_paint(renderer)->damage_count, 0);
    stage_move_sprite(&stage, (dip_point){100, 70});
    assert_destination_is_right(&stage);
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_host_that_cannot_start_leaves_the_last_picture_of_the_gpu_backend)
{
    desktop_remove_gl_core();
    Stage stage;
    stage_create(&stage, DIP_BACKEND_GPU);
    dip_renderer *renderer = stage.renderer;
    assert_ok(dip_open_headless(renderer));
    stage_turn(&stage);

    assert_ok(dip_configure(renderer, "gl-api", "core"));
    ck_assert_int_eq(dip_open_headless(renderer), DIP_ERROR_BACKEND);
    ck_assert_int_eq(stage_count_wrong(&stage, window_size, shot_of_destination(renderer)), 0);
    stage_destroy(&stage);
}
END_TEST

START_TEST(without_gl_a_switch_fails_and_the_window_goes_on)
{
    desktop_start_xvfb(24);
    desktop_remove_gl();
    Stage stage;
    stage_create(&stage, DIP_BACKEND_BITMAP);
    assert_ok(dip_open_window(stage.renderer, NULL));
    stage_turn(&stage);
    Window window = x_window(stage.renderer);

    assert_ok(dip_configure(stage.renderer, "backend", "gpu"));
    ck_assert_int_eq(dip_paint(stage.renderer, dip_now(stage.renderer)), DIP_ERROR_BACKEND);
    assert_destination_is_right(&stage);
    ck_assert_uint_eq(x_window(stage.renderer), window);
    stage_destroy(&stage);
}
END_TEST

START_TEST(auto_prefers_the_bitmap_backend_to_software_gl)
{
    desktop_start_xvfb(24);
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_AUTO);
    assert_ok(dip_open_window(stage.renderer, "kept"));
    assert_destination_is_right(&stage);
    ck_assert_int_eq(dip_last_paint(stage.renderer)->backend, DIP_BACKEND_BITMAP);
    ck_assert_str_eq(SDL_GetWindowTitle(dip_sdl_window(stage.renderer)), "kept");
    ASSERT_CONTAINS(stage.log, "llvmpipe");
    stage_destroy(&stage);
}
END_TEST

START_TEST(auto_prefers_any_other_gl_to_the_bitmap_backend)
{
    desktop_start_xvfb(24);
    /* Mesa gives this as its name. It would take it from the environment too, but then leaks. */
    static const char rules[] = "<driconf><device><application name='all'>"
                                "<option name='force_gl_renderer' value='Imaginary GPU'/>"
                                "</application></device></driconf>";
    write_scratch_file(".drirc", rules, sizeof rules - 1);
    setenv("HOME", ".", 1);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_AUTO);
    assert_ok(dip_open_window(stage.renderer, ""));
    assert_destination_is_right(&stage);
    ck_assert_int_eq(dip_last_paint(stage.renderer)->backend, DIP_BACKEND_GPU);
    ASSERT_CONTAINS(stage.log, "Imaginary GPU");
    stage_destroy(&stage);
}
END_TEST

START_TEST(with_only_opengl_2_the_context_is_es)
{
    desktop_start_xvfb(24);
    desktop_remove_gl_core();
    Stage stage;
    stage_create(&stage, DIP_BACKEND_GPU);
    assert_ok(dip_configure(stage.renderer, "gl-api", "core"));
    ck_assert_int_eq(dip_open_window(stage.renderer, NULL), DIP_ERROR_BACKEND);
    assert_ok(dip_configure(stage.renderer, "gl-api", "auto"));
    assert_ok(dip_open_window(stage.renderer, NULL));
    assert_destination_is_right(&stage);
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_16_bit_screen_gets_rgb565)
{
    desktop_start_xvfb(16);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_BITMAP);
    assert_ok(dip_set_clear_color(stage.renderer, (dip_color){255, 255, 0, 255}));
    assert_ok(dip_view_set_visible(stage.renderer, dip_default_view(stage.renderer), false));
    assert_ok(dip_open_window(stage.renderer, NULL));
    stage_turn(&stage);
    const SDL_Surface *surface = SDL_GetWindowSurface(dip_sdl_window(stage.renderer));
    ck_assert_uint_eq(surface->format->format, SDL_PIXELFORMAT_RGB565);
    ck_assert_uint_eq(((const uint16_t *)surface->pixels)[STAGE_WIDTH - 1], 0xffe0);
    stage_destroy(&stage);
}
END_TEST

START_TEST(a_15_bit_screen_is_refused_by_name)
{
    desktop_start_xvfb(15);
    Stage stage;
    stage_create(&stage, DIP_BACKEND_BITMAP);
    ck_assert_int_eq(dip_open_window(stage.renderer, NULL), DIP_ERROR_UNSUPPORTED);
    ASSERT_CONTAINS(dip_last_error(stage.renderer)->message, "RGB555");
    stage_destroy(&stage);
}
END_TEST

void add_tests(TCase *tests)
{
    use_desktop(tests);
    tcase_add_test(tests, with_no_display_a_window_is_refused_and_the_old_host_stays);
    tcase_add_test(tests, a_headless_context_does_not_pass_for_a_display);
    ADD_ON_BOTH_BACKENDS(tests, the_offscreen_driver_serves_when_it_is_asked_for);
    tcase_add_loop_test(tests, a_compositor_with_no_seat_gives_a_window_or_the_reason, 0, 2);
    tcase_add_test(tests, a_compositor_with_no_seat_does_not_stop_headless_gl);
    tcase_add_loop_test(tests, without_gl_auto_takes_the_bitmap_backend_and_says_why, 0, 2);
    tcase_add_loop_test(tests, without_a_gl_driver_auto_takes_the_bitmap_backend, 0, 2);
    tcase_add_test(tests, without_gl_a_failed_start_leaves_nothing_behind);
    tcase_add_test(tests, a_host_that_cannot_start_leaves_the_last_picture_and_its_damage);
    tcase_add_test(tests, a_host_that_cannot_start_leaves_the_last_picture_of_the_gpu_backend);
    tcase_add_test(tests, without_gl_a_switch_fails_and_the_window_goes_on);
    tcase_add_test(tests, auto_prefers_the_bitmap_backend_to_software_gl);
    tcase_add_test(tests, auto_prefers_any_other_gl_to_the_bitmap_backend);
    tcase_add_test(tests, with_only_opengl_2_the_context_is_es);
    tcase_add_test(tests, a_16_bit_screen_gets_rgb565);
    tcase_add_test(tests, a_15_bit_screen_is_refused_by_name);
}
