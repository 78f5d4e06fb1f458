/* A logical size that follows the destination, and the density. */
#include "present/screen.h"

typedef struct Resizes {
    int32_t count;
    dip_size last;
    double density; /* What dip_last_paint() said in the callback. */
} Resizes;

static void note_resize(dip_renderer *renderer, dip_size logical, void *user)
{
    Resizes *resizes = user;
    *resizes = (Resizes){resizes->count + 1, logical, dip_last_paint(renderer)->density};
}

static void open_following(Screen *screen, dip_backend backend, dip_config config, Resizes *resizes)
{
    config.resize = DIP_RESIZE_FOLLOW;
    screen_open(screen, backend,
                (dip_renderer_desc){.config = config, .resized = note_resize, .user = resizes},
                (dip_size){60, 40});
    add_box(screen->renderer, (dip_rect){0, 0, 1000, 1000}, GREEN);
}

START_TEST(each_new_size_is_announced_once_and_drawn_in_the_same_paint)
{
    Screen screen;
    Resizes resizes = {0};
    open_following(&screen, THIS_BACKEND, (dip_config){.logical = {7, 7}, .fps = 1}, &resizes);
    add_box(screen.renderer, (dip_rect){10, 10, 5, 5}, RED);
    for (int32_t i = 1; i <= 3; i++) {
        screen_resize(&screen, 50 + 7 * i, 90 - 11 * i);
        ck_assert_uint_eq(picture_count(screen_paint(&screen), RED), 25);
        ck_assert_uint_eq(picture_count(screen_paint(&screen), CLEAR), 0);
        ck_assert_int_eq(resizes.count, i);
        ASSERT_SIZE(resizes.last, 50 + 7 * i, 90 - 11 * i);
    }
    screen_resize(&screen, 0, 0);
    screen_paint(&screen);
    ck_assert_int_eq(resizes.count, 3);
    screen_close(&screen);
}
END_TEST

START_TEST(a_render_scale_is_kept_exactly_and_leaves_no_margin)
{
    Screen screen;
    Resizes resizes = {0};
    open_following(&screen, THIS_BACKEND, (dip_config){.render_scale = 1.0 / 3}, &resizes);
    for (int32_t width = 60; width < 72; width++) {
        int32_t height = width % 2 ? 131 - width : 7;
        screen_resize(&screen, width, height);
        ck_assert_uint_eq(picture_count(screen_paint(&screen), CLEAR), 0);
        ck_assert_double_eq(screen.paint->scale, 3);
        ASSERT_RECT(screen.paint->visible, 0, 0, (width + 2) / 3, (height + 2) / 3);
        ASSERT_SIZE(screen.paint->logical, (width + 2) / 3, (height + 2) / 3);
    }
    screen_resize_window(&screen, (dip_size){135, 90}, (dip_size){90, 60});
    ck_assert_uint_eq(picture_count(screen_paint(&screen), CLEAR), 0);
    ck_assert_double_eq_tol(screen.paint->scale, 4.5, 1e-9);
    configure(screen.renderer, "fit", "integer");
    ck_assert_uint_eq(picture_count(screen_paint(&screen), CLEAR), 0);
    ck_assert_double_eq(screen.paint->scale, 4);
    screen_close(&screen);
}
END_TEST

/* The two fittings have the same sizes and scale, and differ only in where the picture lies. */
START_TEST(ending_following_under_cover_moves_the_picture_to_the_middle)
{
    Screen screen;
    dip_config config = {.render_scale = 0.25,
                         .fit = DIP_FIT_COVER,
                         .filter = DIP_FILTER_NEAREST,
                         .resize = DIP_RESIZE_FOLLOW};
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){.config = config}, (dip_size){200, 150});
    add_box(screen.renderer, (dip_rect){0, 0, 1, 1}, RED);
    ck_assert_uint_eq(picture_count(screen_paint(&screen), RED), 16);
    configure(screen.renderer, "resize", "fixed");
    ck_assert_uint_eq(picture_count(screen_paint(&screen), RED), 12);
    screen_close(&screen);
}
END_TEST

START_TEST(a_pointer_is_right_between_a_resize_and_the_next_paint)
{
    Screen screen;
    Resizes resizes = {0};
    open_following(&screen, THIS_BACKEND, (dip_config){0}, &resizes);
    screen_paint(&screen);
    screen_resize(&screen, 120, 40);
    dip_point point;
    ck_assert(dip_window_to_logical(screen.renderer, (dip_point){100, 10}, &point));
    ASSERT_POINT(point, 100, 10);
    screen_close(&screen);
}
END_TEST

START_TEST(it_counts_points_on_every_display)
{
    Screen screen;
    Resizes resizes = {0};
    open_following(&screen, THIS_BACKEND, (dip_config){.resolution = DIP_RESOLUTION_NATIVE},
                   &resizes);
    ck_assert_double_eq(screen.paint->density, 1);
    add_box(screen.renderer, (dip_rect){8, 8, 4, 4}, RED);
    for (int32_t quarters = 8; quarters >= 4; quarters--) {
        screen_resize_window(&screen, (dip_size){20 * quarters, 10 * quarters}, (dip_size){80, 40});
        ck_assert_uint_eq(picture_count(screen_paint(&screen), RED),
                          (size_t)quarters * (size_t)quarters);
        ck_assert_double_eq(screen.paint->density, quarters / 4.0);
        ASSERT_SIZE(screen.paint->logical, 80, 40);
        ASSERT_SIZE(screen.paint->backbuffer, 20 * quarters, 10 * quarters);
    }
    ck_assert_int_eq(resizes.count, 1);
    ck_assert_double_eq(resizes.density, 2);

    screen_resize_window(&screen, (dip_size){101, 49}, (dip_size){81, 39});
    ck_assert_uint_eq(picture_count(screen_paint(&screen), CLEAR), 0);
    configure(screen.renderer, "resolution", "logical");
    screen_paint(&screen);
    ASSERT_SIZE(screen.paint->backbuffer, 81, 39);
    screen_close(&screen);
}
END_TEST

static void expect_size_after_resize(Screen *screen, int32_t side, int32_t width, int32_t height)
{
    screen_resize(screen, side, side);
    screen_paint(screen);
    ASSERT_SIZE(screen->paint->logical, width, height);
}

START_TEST(an_exact_size_ends_following_and_a_scale_does_not)
{
    Screen screen;
    Resizes resizes = {0};
    open_following(&screen, THIS_BACKEND, (dip_config){0}, &resizes);
    dip_renderer *renderer = screen.renderer;
    ASSERT_OK(renderer, dip_set_render_scale(renderer, 0.5));
    expect_size_after_resize(&screen, 80, 40, 40);
    configure(renderer, "resize", "fixed");
    expect_size_after_resize(&screen, 90, 40, 40);
    configure(renderer, "resize", "follow");
    configure(renderer, "logical", "32x18");
    expect_size_after_resize(&screen, 100, 32, 18);
    configure(renderer, "resize", "follow");
    expect_size_after_resize(&screen, 110, 55, 55);
    configure(renderer, "resize", "fixed");
    expect_size_after_resize(&screen, 120, 32, 18);
    configure(renderer, "resize", "follow");
    configure(renderer, "logical", "32x18");
    ck_assert_int_eq(dip_get_config(renderer)->resize, DIP_RESIZE_FIXED);
    configure(renderer, "resize", "follow");
    ASSERT_OK(renderer, dip_set_logical_size(renderer, (dip_size){32, 18}));
    expect_size_after_resize(&screen, 130, 32, 18);
    ck_assert_int_eq(dip_get_config(renderer)->resize, DIP_RESIZE_FIXED);
    screen_close(&screen);
}
END_TEST

START_TEST(without_memory_for_a_new_size_the_old_picture_is_fitted_until_there_is_some)
{
    Ration ration = {0};
    Screen screen;
    dip_config config = {.resize = DIP_RESIZE_FOLLOW, .resolution = DIP_RESOLUTION_NATIVE};
    screen_open(&screen, DIP_BACKEND_BITMAP,
                (dip_renderer_desc){.config = config, .allocator = rationed_allocator(&ration)},
                (dip_size){40, 30});
    add_box(screen.renderer, (dip_rect){0, 0, 40, 30}, GREEN);
    screen_paint(&screen);
    screen_resize(&screen, 800, 600);
    ration.largest = 1 << 20;
    ck_assert_int_eq(dip_paint(screen.renderer, 1), DIP_ERROR_MEMORY);
    ck_assert(screen_is_all(&screen, GREEN));
    ration.largest = 0;
    ck_assert_uint_eq(picture_count(screen_paint(&screen), GREEN), 1200);
    screen_close(&screen);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, each_new_size_is_announced_once_and_drawn_in_the_same_paint);
    ADD_ON_BOTH_BACKENDS(tests, a_render_scale_is_kept_exactly_and_leaves_no_margin);
    ADD_ON_BOTH_BACKENDS(tests, ending_following_under_cover_moves_the_picture_to_the_middle);
    ADD_ON_BOTH_BACKENDS(tests, a_pointer_is_right_between_a_resize_and_the_next_paint);
    ADD_ON_BOTH_BACKENDS(tests, it_counts_points_on_every_display);
    ADD_ON_BOTH_BACKENDS(tests, an_exact_size_ends_following_and_a_scale_does_not);
    tcase_add_test(tests,
                   without_memory_for_a_new_size_the_old_picture_is_fitted_until_there_is_some);
}
