/* Bad arguments to the renderer, presentation and host functions: each is refused with its cause,
 * is logged, and changes nothing. */
#include "present/props.h"

#include <diptych/gl.h>

#include <string.h>

enum {
    WIDTH = 40,
    HEIGHT = 30
};

/* The call must fail, with a message that starts with the function's name and holds `words`. */
#define EXPECT_REFUSED(subject, code, words, function, ...)                                        \
    expect_refused(subject, function((subject)->renderer, __VA_ARGS__), code, #function, words)

/* A renderer that has painted once, and how things stood then. */
typedef struct Subject {
    dip_renderer *renderer;
    Pixel pixels[WIDTH * HEIGHT];
    dip_config config;
    int32_t errors_logged;
} Subject;

static void count_errors(dip_log_level level, const char *message, void *user)
{
    (void)message;
    *(int32_t *)user += level == DIP_LOG_ERROR;
}

static dip_renderer *start(Subject *subject, dip_backend backend)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){
        .config = {.backend = backend}, .logger = {count_errors, &subject->errors_logged}});
    *subject = (Subject){.renderer = renderer};
    dip_pixel_buffer buffer = {.pixels = subject->pixels, .size = {WIDTH, HEIGHT}};
    ASSERT_OK(renderer, dip_use_pixels(renderer, &buffer));
    add_noise(renderer, buffer.size);
    rig_paint(renderer);
    subject->config = *dip_get_config(renderer);
    return renderer;
}

static void expect_refused(Subject *subject, dip_result result, dip_result code,
                           const char *function, const char *words)
{
    assert_refused(subject->renderer, result, code, words);
    ck_assert_ptr_eq(strstr(dip_last_error(subject->renderer)->message, function),
                     dip_last_error(subject->renderer)->message);
    ck_assert_int_eq(subject->errors_logged, 1);
    subject->errors_logged = 0;
}

/* The settings, the clock, the picture and the host must all be as they were. */
static void finish_unchanged(Subject *subject)
{
    dip_renderer *renderer = subject->renderer;
    ck_assert_mem_eq(dip_get_config(renderer), &subject->config, sizeof subject->config);
    ck_assert_uint_eq(dip_get_stats(renderer)->paints, 1);
    ck_assert_double_eq(dip_time(renderer), 1.0 / 60);
    Picture shown = picture_of_destination(renderer);
    ck_assert_mem_eq(shown.pixels, subject->pixels, sizeof subject->pixels);
    picture_free(&shown);

    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ck_assert_uint_eq(dip_last_paint(renderer)->damage_count, 0);
    ck_assert_uint_eq(dip_get_stats(renderer)->steps, 4);
    add_box(renderer, (dip_rect){WIDTH - 1, HEIGHT - 1, 1, 1}, GREEN);
    rig_paint(renderer);
    ck_assert_uint_eq(subject->pixels[WIDTH * HEIGHT - 1], GREEN);
    dip_renderer_destroy(renderer);
}

START_TEST(a_null_renderer_is_an_error_or_an_empty_answer)
{
    Pixel pixel = 0;
    dip_point point = {1, 2};
    const dip_result results[] = {
        dip_set_config(NULL, &(dip_config){0}),
        dip_configure(NULL, "fps", "1"),
        dip_set_paused(NULL, true),
        dip_set_stopped(NULL, true),
        dip_paint(NULL, 0),
        dip_request_frame(NULL),
        dip_set_clear_color(NULL, (dip_color){0}),
        dip_set_render_scale(NULL, 1),
        dip_set_logical_size(NULL, (dip_size){1, 1}),
        dip_convert(NULL, (dip_view){0}, (dip_layer){0}, DIP_SPACE_WORLD, DIP_SPACE_VIEW, &point),
        dip_read_pixels(NULL, 0, &pixel, sizeof pixel),
        dip_save_screenshot(NULL, "never.png"),
        dip_open_headless(NULL),
        dip_use_pixels(NULL, &(dip_pixel_buffer){0}),
        dip_gl_use_context(NULL, &(dip_gl_destination){0}),
        dip_close_host(NULL),
        dip_set_title(NULL, ""),
        dip_set_fullscreen(NULL, true),
        dip_set_cursor(NULL, DIP_CURSOR_HAND),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        ck_assert_msg(results[i] == DIP_ERROR_ARGUMENT, "call %zu gave %d", i, results[i]);
    ck_assert_int_ne(dip_open_window(NULL, ""), DIP_OK);
    ck_assert_int_eq(dip_renderer_destroy(NULL), DIP_OK);
    ck_assert(!dip_get_config(NULL) && !dip_get_stats(NULL) && !dip_last_paint(NULL));
    ck_assert(dip_now(NULL) == 0 && dip_time(NULL) == 0 && dip_step_fraction(NULL) == 0);
    ck_assert(!dip_window_to_logical(NULL, point, &point));
    ASSERT_POINT(point, 0, 0);
    ck_assert_ptr_nonnull(strstr(dip_last_error(NULL)->message, "NULL"));
}
END_TEST

START_TEST(a_bad_description_makes_no_renderer)
{
    static const struct {
        dip_renderer_desc desc;
        const char *words;
    } cases[] = {
        {{.steps_per_second = -1}, "steps_per_second is -1"},
        {{.steps_per_second = 100001}, "steps_per_second is 100001"},
        {{.max_steps = -1}, "max_steps is -1"},
        {{.config = {.logical = {0, 5}}}, "logical"},
        {{.config = {.render_scale = NAN}}, "render-scale"},
        {{.config = {.filter = 3}}, "filter"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int32_t logged = 0;
        dip_renderer_desc desc = cases[i].desc;
        desc.logger = (dip_logger){count_errors, &logged};
        dip_error error = {0};
        ck_assert_ptr_null(dip_renderer_create(&desc, &error));
        ck_assert_msg(error.code == DIP_ERROR_ARGUMENT && strstr(error.message, cases[i].words),
                      "%s", error.message);
        ck_assert_int_eq(logged, 1);
        ck_assert_ptr_null(dip_renderer_create(&desc, NULL));
    }
}
END_TEST

START_TEST(a_paint_needs_a_finite_time)
{
    Subject subject;
    start(&subject, DIP_BACKEND_AUTO);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "the time is NaN", dip_paint, NAN);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "the time is infinite", dip_paint, -INFINITY);
    EXPECT_REFUSED(&subject, DIP_ERROR_LIMIT, "the time is 1e+300", dip_paint, 1e300);
    finish_unchanged(&subject);
}
END_TEST

START_TEST(a_render_scale_is_finite_and_above_zero_and_a_size_is_within_the_limit)
{
    Subject subject;
    start(&subject, DIP_BACKEND_AUTO);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "above 0", dip_set_render_scale, 0);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "is -2", dip_set_render_scale, -2);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "NaN", dip_set_render_scale, NAN);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "infinite", dip_set_render_scale, INFINITY);
    EXPECT_REFUSED(&subject, DIP_ERROR_LIMIT, "16400x12300", dip_set_render_scale, 410);
    EXPECT_REFUSED(&subject, DIP_ERROR_LIMIT, "1e+308", dip_set_render_scale, 1e308);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "0x5", dip_set_logical_size, (dip_size){0, 5});
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "5x-1", dip_set_logical_size, (dip_size){5, -1});
    EXPECT_REFUSED(&subject, DIP_ERROR_LIMIT, "16384", dip_set_logical_size, (dip_size){1, 16385});
    finish_unchanged(&subject);
}
END_TEST

START_TEST(a_render_scale_past_the_settings_limit_is_refused_before_there_is_a_destination)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    assert_refused(renderer, dip_set_render_scale(renderer, 2e6), DIP_ERROR_LIMIT, "2e+06");
    configure(renderer, "filter", "nearest"); /* This checks all the settings. */
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(one_bad_setting_refuses_the_good_ones_beside_it)
{
    Subject subject;
    start(&subject, DIP_BACKEND_AUTO);
    dip_config config = {.filter = DIP_FILTER_SHARP, .logical = {9, 9}, .fps = -2};
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "fps", dip_set_config, &config);
    config = (dip_config){.filter = DIP_FILTER_SHARP, .render_scale = 410};
    EXPECT_REFUSED(&subject, DIP_ERROR_LIMIT, "16384", dip_set_config, &config);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "config is NULL", dip_set_config, NULL);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "colour", dip_configure, "colour", "red");
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "\"fill\"", dip_configure, "fit", "fill");
    EXPECT_REFUSED(&subject, DIP_ERROR_LIMIT, "16384", dip_configure, "render-scale", "410");
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "NULL", dip_configure, NULL, "1");
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "NULL", dip_configure, "fps", NULL);
    finish_unchanged(&subject);
}
END_TEST

START_TEST(a_bad_buffer_leaves_the_old_one_in_use)
{
    static Pixel other[16];
    static const struct {
        dip_pixel_buffer buffer;
        dip_result code;
        const char *words;
    } cases[] = {
        {{.size = {4, 4}}, DIP_ERROR_ARGUMENT, "pixels is NULL"},
        {{.pixels = other, .size = {-4, 4}}, DIP_ERROR_ARGUMENT, "-4x4"},
        {{.pixels = other, .size = {4, 16385}}, DIP_ERROR_LIMIT, "4x16385"},
        {{.pixels = other, .size = {4, 4}, .pitch = 15}, DIP_ERROR_ARGUMENT, "pitch of 15"},
        {{.pixels = other, .size = {4, 4}, .pitch = (size_t)-16}, DIP_ERROR_ARGUMENT, "pitch"},
        {{.pixels = other, .size = {4, 4}, .format = 5}, DIP_ERROR_ARGUMENT, "format"},
        {{.pixels = other, .size = {4, 4}, .rotation = 90}, DIP_ERROR_ARGUMENT, "rotation"},
        {{.pixels = other, .size = {4, 4}, .age = -1}, DIP_ERROR_ARGUMENT, "age"},
        {{.pixels = other, .size = {4, 4}, .window_size = {4, -4}},
         DIP_ERROR_ARGUMENT,
         "window_size"},
    };
    Subject subject;
    start(&subject, DIP_BACKEND_AUTO);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EXPECT_REFUSED(&subject, cases[i].code, cases[i].words, dip_use_pixels, &cases[i].buffer);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "buffer is NULL", dip_use_pixels, NULL);
    finish_unchanged(&subject);
}
END_TEST

START_TEST(a_bad_gl_destination_leaves_the_old_host_in_use)
{
    Subject subject;
    dip_renderer *renderer = start(&subject, DIP_BACKEND_BITMAP);
    dip_gl_destination wide = {.size = {16385, 1}};
    dip_gl_destination negative = {.size = {1, 1}, .window_size = {-1, 1}};
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "NULL", dip_gl_use_context, NULL);
    EXPECT_REFUSED(&subject, DIP_ERROR_LIMIT, "16385x1", dip_gl_use_context, &wide);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "window_size", dip_gl_use_context, &negative);
    assert_refused(renderer, dip_gl_use_context(renderer, &(dip_gl_destination){.size = {1, 1}}),
                   DIP_ERROR_UNSUPPORTED, "takes only the gpu backend");
    finish_unchanged(&subject);
}
END_TEST

START_TEST(a_conversion_that_fails_leaves_the_point_alone)
{
    Subject subject;
    dip_renderer *renderer = start(&subject, DIP_BACKEND_AUTO);
    dip_view view = dip_view_create(renderer, &(dip_view_desc){.hidden = true});
    dip_layer layer = dip_layer_create(renderer, &(dip_layer_desc){.hidden = true});
    dip_space world = DIP_SPACE_WORLD;
    dip_space window = DIP_SPACE_WINDOW;
    dip_point point = {3, 4};
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "point is NULL", dip_convert, view, layer, world,
                   window, NULL);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "NaN", dip_convert, view, layer, world, window,
                   &(dip_point){0, NAN});
    EXPECT_REFUSED(&subject, DIP_ERROR_LIMIT, "1e+13", dip_convert, view, layer, world, window,
                   &(dip_point){1e13, 0});
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "from has", dip_convert, view, layer, 5, window,
                   &point);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "to has", dip_convert, view, layer, world, 5,
                   &point);
    ASSERT_OK(renderer, dip_layer_destroy(renderer, layer));
    EXPECT_REFUSED(&subject, DIP_ERROR_STALE_ID, "layer", dip_convert, view, layer, world, window,
                   &point);
    ASSERT_OK(renderer, dip_view_destroy(renderer, view));
    EXPECT_REFUSED(&subject, DIP_ERROR_STALE_ID, "view", dip_convert, view, (dip_layer){0}, window,
                   world, &point);
    ASSERT_POINT(point, 3, 4);

    ck_assert(!dip_window_to_logical(renderer, (dip_point){NAN, 1}, &point));
    expect_refused(&subject, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "dip_window_to_logical",
                   "NaN");
    ASSERT_POINT(point, 0, 0);
    finish_unchanged(&subject);
}
END_TEST

START_TEST(a_read_that_is_refused_writes_nothing)
{
    Subject subject;
    start(&subject, DIP_BACKEND_AUTO);
    Picture picture = picture_create((dip_size){WIDTH, HEIGHT});
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "pixels is NULL", dip_read_pixels, 0, NULL, 4800);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "flags", dip_read_pixels, 4, picture.pixels, 4800);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "need 4800 bytes", dip_read_pixels, 0,
                   picture.pixels, 4799);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "path is NULL", dip_save_screenshot, NULL);
    ck_assert_uint_eq(picture_count(&picture, 0), 1200);
    picture_free(&picture);
    finish_unchanged(&subject);
}
END_TEST

START_TEST(with_no_window_its_settings_are_checked_and_do_nothing)
{
    Subject subject;
    dip_renderer *renderer = start(&subject, DIP_BACKEND_AUTO);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "title is NULL", dip_set_title, NULL);
    EXPECT_REFUSED(&subject, DIP_ERROR_ARGUMENT, "cursor", dip_set_cursor,
                   DIP_CURSOR_FORBIDDEN + 1);
    ASSERT_OK(renderer, dip_set_title(renderer, "Title"));
    ASSERT_OK(renderer, dip_set_fullscreen(renderer, true));
    ASSERT_OK(renderer, dip_set_cursor(renderer, DIP_CURSOR_HAND));
    /* A success keeps the last error. */
    ck_assert_int_eq(dip_last_error(renderer)->code, DIP_ERROR_ARGUMENT);
    finish_unchanged(&subject);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_null_renderer_is_an_error_or_an_empty_answer);
    tcase_add_test(tests, a_bad_description_makes_no_renderer);
    tcase_add_test(tests, a_paint_needs_a_finite_time);
    tcase_add_test(tests, a_render_scale_is_finite_and_above_zero_and_a_size_is_within_the_limit);
    tcase_add_test(tests,
                   a_render_scale_past_the_settings_limit_is_refused_before_there_is_a_destination);
    tcase_add_test(tests, one_bad_setting_refuses_the_good_ones_beside_it);
    tcase_add_test(tests, a_bad_buffer_leaves_the_old_one_in_use);
    tcase_add_test(tests, a_bad_gl_destination_leaves_the_old_host_in_use);
    tcase_add_test(tests, a_conversion_that_fails_leaves_the_point_alone);
    tcase_add_test(tests, a_read_that_is_refused_writes_nothing);
    tcase_add_test(tests, with_no_window_its_settings_are_checked_and_do_nothing);
}
