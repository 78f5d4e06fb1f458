/* Where the image lies in the destination, and what surrounds it. */
#include "present/screen.h"
#include "support/random.h"

typedef struct Case {
    dip_size logical, destination;
    double scale;
    dip_rect image;
} Case;

/* The scene is one green sprite that is larger than any surface. */
static void open_green(Screen *screen, dip_backend backend, const char *fit)
{
    screen_open(screen, backend, (dip_renderer_desc){0}, (dip_size){0, 0});
    dip_renderer *renderer = screen->renderer;
    rig_sprite(renderer, (dip_sprite_desc){.texture = rig_solid_texture(renderer, 1, 1, GREEN),
                                           .scale = &(dip_vec2){DIP_MAX_SIZE, DIP_MAX_SIZE}});
    configure(renderer, "fit", fit);
}

/* Paints, and checks that the pixels are what the paint says they are. */
static void paint_fitted(Screen *screen, dip_size logical, dip_size destination)
{
    ASSERT_OK(screen->renderer, dip_set_logical_size(screen->renderer, logical));
    screen_resize(screen, destination.width, destination.height);
    const Picture *shown = screen_paint(screen);
    Picture expected = picture_create(destination);
    picture_fill(&expected, rect_to_public(rect_of_size(destination)), CLEAR);
    Rect image = rect_intersect(rect_from_public(screen->paint->image), rect_of_size(destination));
    picture_fill(&expected, rect_to_public(image), GREEN);
    ck_assert_uint_eq(picture_difference(shown, &expected).pixels, 0);
    ck_assert_uint_gt(picture_count(shown, GREEN), 0);
    picture_free(&expected);
}

static void expect_cases(dip_backend backend, const char *fit, const Case *cases, size_t count)
{
    Screen screen;
    open_green(&screen, backend, fit);
    for (size_t i = 0; i < 2 * count; i++) {
        const Case *test = &cases[i / 2];
        bool is_under_a_pixel =
            min_int(test->logical.width, test->logical.height) * test->scale <= 0.5;
        configure(screen.renderer, "resolution", i % 2 && !is_under_a_pixel ? "native" : "logical");
        paint_fitted(&screen, test->logical, test->destination);
        ck_assert_double_eq(screen.paint->scale, test->scale);
        ASSERT_RECT(screen.paint->image, test->image.x, test->image.y, test->image.width,
                    test->image.height);
    }
    screen_close(&screen);
}

START_TEST(the_image_is_as_large_as_fits_and_centred_in_the_clear_colour)
{
    static const Case cases[] = {
        {{1920, 1080}, {1600, 1000}, 5.0 / 6, {0, 50, 1600, 900}},
        {{800, 600}, {1200, 720}, 1.2, {120, 0, 960, 720}},
        {{40, 30}, {40, 30}, 1, {0, 0, 40, 30}},
        {{40, 30}, {43, 30}, 1, {1, 0, 40, 30}}, /* The spare pixel goes to the right. */
        {{40, 30}, {40, 31}, 1, {0, 0, 40, 30}}, /* The spare pixel goes to the bottom. */
    };
    expect_cases(THIS_BACKEND, "contain", cases, COUNT_OF(cases));
}
END_TEST

START_TEST(integer_fit_floors_the_scale_and_below_one_shrinks_as_usual)
{
    static const Case cases[] = {
        {{40, 30}, {159, 200}, 3, {19, 55, 120, 90}}, {{40, 30}, {160, 120}, 4, {0, 0, 160, 120}},
        {{40, 30}, {79, 60}, 1, {19, 15, 40, 30}},    {{40, 30}, {40, 30}, 1, {0, 0, 40, 30}},
        {{40, 30}, {20, 45}, 0.5, {0, 15, 20, 15}},   {{40, 40}, {39, 41}, 0.975, {0, 1, 39, 39}},
    };
    expect_cases(THIS_BACKEND, "integer", cases, COUNT_OF(cases));
}
END_TEST

START_TEST(cover_leaves_no_margin_and_cuts_two_edges_equally)
{
    static const Case cases[] = {
        {{1920, 1080}, {400, 250}, 25.0 / 108, {-22, 0, 444, 250}},
        {{40, 30}, {120, 60}, 3, {0, -15, 120, 90}},
        {{40, 30}, {40, 30}, 1, {0, 0, 40, 30}},
        {{40, 30}, {37, 30}, 1, {-1, 0, 40, 30}},
        {{320, 180}, {1, 1}, 1.0 / 180, {0, 0, 2, 1}},
        {{1, 2048}, {2000, 2}, 2000, {0, -2047999, 2000, 4096000}},
    };
    expect_cases(THIS_BACKEND, "cover", cases, COUNT_OF(cases));
}
END_TEST

/* A destination of the whole picture's size, and at least its scale, contains it at the same scale.
 */
START_TEST(cover_shows_the_middle_of_what_a_larger_destination_would)
{
    static const char *const filters[] = {"linear", "nearest", "sharp"};
    Random random = {test_seed(32)};
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, (dip_size){90, 70}, (dip_size){0, 0});
    for (int32_t round = 0; round < 90; round++) {
        dip_size room = {random_int(&random, 2, 200), random_int(&random, 2, 160)};
        if (round % 10 == 0)
            room = (dip_size){90, room.height % 70 + 1};
        configure(screen.renderer, "filter", filters[round % 3]);
        configure(screen.renderer, "fit", "cover");
        screen_resize(&screen, room.width, room.height);
        screen_paint(&screen);
        Picture cut = picture_of_destination(screen.renderer);
        ck_assert_uint_eq(picture_difference(&cut, screen_look(&screen)).pixels, 0);
        dip_rect whole = screen.paint->image;
        double scale = screen.paint->scale;

        bool is_wide = scale == room.width / 90.0;
        configure(screen.renderer, "fit", "contain");
        screen_resize(&screen, whole.width + !is_wide, whole.height + is_wide);
        const Picture *all = screen_paint(&screen);
        ck_assert_double_eq(screen.paint->scale, scale);
        size_t wrong = 0;
        for (int32_t i = 0; i < room.width * room.height; i++)
            wrong += cut.pixels[i] !=
                     picture_at(all, i % room.width - whole.x, i / room.width - whole.y);
        ck_assert_msg(wrong == 0, "%zu pixels of %dx%d are wrong", wrong, room.width, room.height);
        picture_free(&cut);
    }
    screen_close(&screen);
}
END_TEST

START_TEST(under_cover_a_program_can_tell_what_is_visible_and_where_the_pointer_is)
{
    Screen screen;
    open_green(&screen, THIS_BACKEND, "cover");
    paint_fitted(&screen, (dip_size){40, 30}, (dip_size){120, 60});
    ASSERT_RECT(screen.paint->visible, 0, 5, 40, 20);
    dip_point point;
    ck_assert(dip_window_to_logical(screen.renderer, (dip_point){30, 0}, &point));
    ASSERT_POINT(point, 10, 5);
    configure(screen.renderer, "fit", "contain");
    screen_paint(&screen);
    ASSERT_RECT(screen.paint->visible, 0, 0, 40, 30);
    screen_close(&screen);
}
END_TEST

static void note_layout(dip_renderer *renderer, dip_size logical, void *user)
{
    (void)logical;
    *(dip_paint_info *)user = *dip_last_paint(renderer);
}

START_TEST(under_cover_layout_and_a_cameras_bounds_follow_the_visible_part)
{
    dip_paint_info told = {0};
    dip_config config = {
        .logical = {128, 72}, .fit = DIP_FIT_COVER, .resolution = (dip_resolution)_i};
    Screen screen;
    screen_open(&screen, DIP_BACKEND_BITMAP,
                (dip_renderer_desc){.config = config, .resized = note_layout, .user = &told},
                (dip_size){256, 144});
    dip_renderer *renderer = screen.renderer;
    dip_view view = dip_default_view(renderer);
    dip_sprite hero = add_box(renderer, (dip_rect){0, 30, 4, 4}, RED);
    ASSERT_OK(renderer, dip_view_set_camera(renderer, view, &(dip_camera){.anchor = {0.5F, 0.5F}}));
    ASSERT_OK(renderer, dip_view_set_bounds(renderer, view, &(dip_box){0, 0, 300, 100}));
    ASSERT_OK(renderer, dip_view_follow(renderer, view, &(dip_follow){.sprite = hero}));
    ck_assert_uint_eq(picture_at(screen_paint(&screen), 0, 63), RED);
    ck_assert_double_eq(told.scale, 2);

    screen_resize(&screen, 72, 72);
    ck_assert_uint_eq(picture_at(screen_paint(&screen), 0, 31), RED);
    ASSERT_RECT(told.visible, 28, 0, 72, 72);
    ASSERT_RECT(told.image, -28, 0, 128, 72);
    screen_close(&screen);
}
END_TEST

START_TEST(the_smallest_and_thinnest_destinations_still_show_the_picture)
{
    static const Case cases[] = {
        {{320, 180}, {1, 1}, 1.0 / 320, {0, 0, 1, 1}},
        {{320, 180}, {319, 179}, 179.0 / 180, {0, 0, 318, 179}},
        {{320, 180}, {1, 501}, 1.0 / 320, {0, 250, 1, 1}},
        {{320, 180}, {500, 1}, 1.0 / 180, {249, 0, 2, 1}},
        {{1, 1}, {301, 101}, 101, {100, 0, 101, 101}},
        {{2048, 1}, {8, 9}, 1.0 / 256, {0, 4, 8, 1}}, /* It would be less than a pixel high. */
        {{1, 2048}, {2047, 2}, 1.0 / 1024, {1023, 0, 1, 2}},
    };
    expect_cases(THIS_BACKEND, "contain", cases, COUNT_OF(cases));
    expect_cases(THIS_BACKEND, "integer", cases, COUNT_OF(cases));
}
END_TEST

static void expect_centred(int32_t start, int32_t length, double exact_length, int32_t room)
{
    ck_assert_double_le(fabs(length - max_real(exact_length, 1)), 0.5 + 1e-9);
    int32_t far_margin = room - start - length;
    ck_assert(start >= 0 && (far_margin == start || far_margin == start + 1));
}

START_TEST(any_size_fits_any_destination_to_the_nearest_pixel)
{
    Random random = {test_seed(30)};
    Screen screen;
    open_green(&screen, THIS_BACKEND, "contain");
    for (int32_t round = 0; round < 200; round++) {
        dip_size logical = {random_int(&random, 1, 70), random_int(&random, 1, 70)};
        dip_size room = {random_int(&random, 1, 150), random_int(&random, 1, 150)};
        bool whole = one_in(&random, 2);
        configure(screen.renderer, "fit", whole ? "integer" : "contain");
        paint_fitted(&screen, logical, room);

        double scale =
            min_real((double)room.width / logical.width, (double)room.height / logical.height);
        scale = whole && scale >= 1 ? floor(scale) : scale;
        ck_assert_double_eq(screen.paint->scale, scale);
        dip_rect image = screen.paint->image;
        expect_centred(image.x, image.width, logical.width * scale, room.width);
        expect_centred(image.y, image.height, logical.height * scale, room.height);
    }
    screen_close(&screen);
}
END_TEST

START_TEST(a_new_fit_or_clear_colour_leaves_nothing_of_the_old_in_the_margins)
{
    Screen screen;
    open_green(&screen, THIS_BACKEND, "contain");
    paint_fitted(&screen, (dip_size){40, 30}, (dip_size){100, 75});
    configure(screen.renderer, "fit", "integer");
    ck_assert_uint_eq(picture_count(screen_paint(&screen), CLEAR), 7500 - 4800);
    ASSERT_OK(screen.renderer, dip_set_clear_color(screen.renderer, pixel_to_color(RED)));
    ck_assert_uint_eq(picture_count(screen_paint(&screen), RED), 7500 - 4800);
    screen_close(&screen);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, the_image_is_as_large_as_fits_and_centred_in_the_clear_colour);
    ADD_ON_BOTH_BACKENDS(tests, integer_fit_floors_the_scale_and_below_one_shrinks_as_usual);
    ADD_ON_BOTH_BACKENDS(tests, cover_leaves_no_margin_and_cuts_two_edges_equally);
    ADD_ON_BOTH_BACKENDS(tests, cover_shows_the_middle_of_what_a_larger_destination_would);
    ADD_ON_BOTH_BACKENDS(tests,
                         under_cover_a_program_can_tell_what_is_visible_and_where_the_pointer_is);
    tcase_add_loop_test(tests, under_cover_layout_and_a_cameras_bounds_follow_the_visible_part, 0,
                        2);
    ADD_ON_BOTH_BACKENDS(tests, the_smallest_and_thinnest_destinations_still_show_the_picture);
    ADD_ON_BOTH_BACKENDS(tests, any_size_fits_any_destination_to_the_nearest_pixel);
    ADD_ON_BOTH_BACKENDS(tests, a_new_fit_or_clear_colour_leaves_nothing_of_the_old_in_the_margins);
}
