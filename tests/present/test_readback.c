/* Reading pixels back, and screenshots. */
#include "present/screen.h"
#include "support/scratch.h"

#include <stdlib.h>

static const dip_size logical = {23, 17};
static const dip_size window = {61, 33};

static void expect_nothing_to_read(dip_renderer *renderer)
{
    Picture picture = picture_create(window);
    size_t capacity = sizeof(Pixel) * 61 * 33;
    for (uint32_t flags = 0; flags <= DIP_READ_BACKBUFFER; flags++)
        assert_refused(renderer, dip_read_pixels(renderer, flags, picture.pixels, capacity),
                       DIP_ERROR_STATE, "nothing has been painted");
    assert_refused(renderer, dip_save_screenshot(renderer, "shot.png"), DIP_ERROR_STATE,
                   "nothing has been painted");
    ck_assert_uint_eq(count_scratch_files(), 0);
    picture_free(&picture);
}

static void expect_destination(dip_renderer *renderer, const Picture *expected)
{
    Picture read = picture_of_destination(renderer);
    assert_pictures_match(&read, expected, 0);
    picture_free(&read);
}

START_TEST(there_is_nothing_to_read_before_a_paint_or_without_a_host)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, logical, window);
    expect_nothing_to_read(screen.renderer);
    rig_paint(screen.renderer);
    ASSERT_OK(screen.renderer, dip_close_host(screen.renderer));
    expect_nothing_to_read(screen.renderer);
    screen_close(&screen);
}
END_TEST

START_TEST(the_destination_is_read_with_its_margins_and_the_backbuffer_without)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, logical, window);
    const Picture *shown = screen_paint(&screen);
    ck_assert_uint_eq(picture_at(shown, 0, 0), CLEAR);
    expect_destination(screen.renderer, shown);

    Picture backbuffer = picture_of_backbuffer(screen.renderer);
    Picture expected = noise_picture(logical);
    assert_pictures_match(&backbuffer, &expected, 0);
    picture_free(&backbuffer);
    picture_free(&expected);
    screen_close(&screen);
}
END_TEST

START_TEST(a_read_gives_the_last_paint_whatever_has_changed_since_and_counts_nothing)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, logical, window);
    dip_renderer *renderer = screen.renderer;
    rig_paint(renderer);
    Picture painted = picture_of_destination(renderer);
    dip_stats before = *screen.stats;

    add_box(renderer, (dip_rect){0, 0, 9, 9}, GREEN);
    configure(renderer, "filter", "nearest");
    ASSERT_OK(renderer, dip_set_clear_color(renderer, pixel_to_color(RED)));
    ASSERT_OK(renderer, dip_set_render_scale(renderer, 2));
    screen_resize(&screen, 10, 10);
    expect_destination(renderer, &painted);
    ck_assert_mem_eq(screen.stats, &before, sizeof before);
    ck_assert(screen_is_all(&screen, UNPAINTED));

    screen_resize(&screen, 0, 0);
    rig_paint(renderer);
    expect_destination(renderer, &painted);
    picture_free(&painted);
    screen_close(&screen);
}
END_TEST

START_TEST(alpha_is_straight_unless_asked_and_the_buffer_may_have_any_alignment)
{
    static const uint8_t expected[][4] = {{255, 0, 85, 153}, {153, 0, 51, 153}};
    Screen screen;
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){0}, (dip_size){3, 2});
    dip_renderer *renderer = screen.renderer;
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){255, 0, 85, 153}));
    rig_paint(renderer);
    for (uint32_t flags = 0; flags <= (DIP_READ_BACKBUFFER | DIP_READ_PREMULTIPLIED); flags++) {
        _Alignas(Pixel) uint8_t bytes[1 + 24 + 1] = {0};
        ASSERT_OK(renderer, dip_read_pixels(renderer, flags, bytes + 1, 25));
        for (size_t i = 0; i < 6; i++)
            ck_assert_mem_eq(bytes + 1 + 4 * i, expected[flags >= DIP_READ_PREMULTIPLIED], 4);
        ck_assert(bytes[0] == 0 && bytes[25] == 0);
    }
    screen_close(&screen);
}
END_TEST

START_TEST(a_stopped_destination_reads_as_the_clear_colour)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, logical, window);
    rig_paint(screen.renderer);
    ASSERT_OK(screen.renderer, dip_set_stopped(screen.renderer, true));
    rig_paint(screen.renderer);
    Picture read = picture_of_destination(screen.renderer);
    ck_assert(picture_is_blank(&read) && read.pixels[0] == CLEAR);
    picture_free(&read);
    screen_close(&screen);
}
END_TEST

START_TEST(a_screenshot_needs_no_display_and_keeps_alpha)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    dip_config config = {.backend = THIS_BACKEND, .logical = logical, .window = {29, 17}};
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){.config = config});
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){255, 0, 85, 153}));
    add_noise(renderer, logical);
    paint_at(renderer, 2.5);
    ck_assert_double_eq(dip_time(renderer), 2.5);
    write_scratch_file("shot.png", "old", 3);
    ASSERT_OK(renderer, dip_save_screenshot(renderer, "shot.png"));
    dip_renderer_destroy(renderer);

    Picture saved = rig_load_png("shot.png");
    ASSERT_SIZE(saved.size, 29, 17);
    for (int32_t i = 0; i < 29 * 17; i++) {
        int32_t x = i % 29 - 3;
        Pixel expected = x < 0 || x >= 23 ? pixel_pack(153, 0, 51, 153) : noise_at(x, i / 29);
        ck_assert_uint_eq(saved.pixels[i], expected);
    }
    ck_assert_uint_eq(count_scratch_files(), 1);
    picture_free(&saved);
}
END_TEST

START_TEST(a_screenshot_that_fails_names_the_cause_and_keeps_the_old_file)
{
    Ration ration = {0};
    Screen screen;
    screen_open(&screen, THIS_BACKEND,
                (dip_renderer_desc){.allocator = rationed_allocator(&ration)}, window);
    dip_renderer *renderer = screen.renderer;
    rig_paint(renderer);
    assert_refused(renderer, dip_save_screenshot(renderer, "absent/shot.png"), DIP_ERROR_FILE,
                   "absent/shot.png");

    write_scratch_file("shot.png", "old", 3);
    ration.countdown = 1;
    assert_refused(renderer, dip_save_screenshot(renderer, "shot.png"), DIP_ERROR_MEMORY, "memory");
    char bytes[8];
    ck_assert_uint_eq(read_whole_file("shot.png", bytes, sizeof bytes), 3);
    ck_assert_uint_eq(count_scratch_files(), 1);
    screen_close(&screen);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    ADD_ON_BOTH_BACKENDS(tests, there_is_nothing_to_read_before_a_paint_or_without_a_host);
    ADD_ON_BOTH_BACKENDS(tests,
                         the_destination_is_read_with_its_margins_and_the_backbuffer_without);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_read_gives_the_last_paint_whatever_has_changed_since_and_counts_nothing);
    ADD_ON_BOTH_BACKENDS(tests,
                         alpha_is_straight_unless_asked_and_the_buffer_may_have_any_alignment);
    ADD_ON_BOTH_BACKENDS(tests, a_stopped_destination_reads_as_the_clear_colour);
    ADD_ON_BOTH_BACKENDS(tests, a_screenshot_needs_no_display_and_keeps_alpha);
    ADD_ON_BOTH_BACKENDS(tests, a_screenshot_that_fails_names_the_cause_and_keeps_the_old_file);
}
