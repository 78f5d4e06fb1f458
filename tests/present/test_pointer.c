/* A pointer names what is drawn under it, through margins and at any density. */
#include "present/screen.h"

/* A window of 100x80 points, as it is dragged between monitors. */
static const dip_size points = {100, 80};
static const double ratios[] = {1, 1.25, 1.5, 2, 0.75, 1};

static void set_ratio(Screen *screen, double ratio)
{
    dip_size pixels = {(int32_t)(points.width * ratio), (int32_t)(points.height * ratio)};
    screen_resize_window(screen, pixels, points);
}

static dip_point expect_pointer(Screen *screen, double x, double y, bool inside)
{
    dip_point logical = {NAN, NAN};
    ck_assert_msg(dip_window_to_logical(screen->renderer, (dip_point){x, y}, &logical) == inside,
                  "(%g, %g) should be %s", x, y, inside ? "inside" : "outside");
    ck_assert(dip_window_to_logical(screen->renderer, (dip_point){x, y}, NULL) == inside);
    return logical;
}

START_TEST(a_pointer_maps_through_the_margins_unclamped_and_inside_is_half_open)
{
    Screen screen;
    dip_renderer_desc desc = {.config = {.logical = {1920, 1080}}};
    screen_open(&screen, THIS_BACKEND, desc, (dip_size){1600, 1000});
    rig_paint(screen.renderer);
    ASSERT_POINT(expect_pointer(&screen, 800, 500, true), 960, 540);
    ASSERT_POINT(expect_pointer(&screen, 800, 20, false), 960, -36);
    ASSERT_POINT(expect_pointer(&screen, 800, 950, false), 960, 1080);
    ASSERT_POINT(expect_pointer(&screen, 0, 50, true), 0, 0);
    ASSERT_POINT(expect_pointer(&screen, 1600, 500, false), 1920, 540);
    ASSERT_POINT(expect_pointer(&screen, 1599.5, 949.5, true), 1919.4, 1079.4);
    ASSERT_POINT(expect_pointer(&screen, -0.5, 50, false), -0.6, 0);
    ASSERT_POINT(expect_pointer(&screen, -5000, 5050, false), -6000, 6000);
    screen_close(&screen);
}
END_TEST

START_TEST(with_no_picture_a_pointer_is_outside)
{
    Screen screen;
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){0}, (dip_size){40, 30});
    ASSERT_POINT(expect_pointer(&screen, 5, 5, false), 0, 0);
    rig_paint(screen.renderer);
    ASSERT_POINT(expect_pointer(&screen, 5, 5, true), 5, 5);
    screen_resize_window(&screen, (dip_size){0, 0}, (dip_size){40, 30});
    ASSERT_POINT(expect_pointer(&screen, 5, 5, false), 0, 0);
    ASSERT_OK(screen.renderer, dip_close_host(screen.renderer));
    ASSERT_POINT(expect_pointer(&screen, 5, 5, false), 0, 0);
    screen_close(&screen);
}
END_TEST

START_TEST(a_new_density_applies_before_the_next_paint)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, (dip_size){50, 20}, points);
    rig_paint(screen.renderer);
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        set_ratio(&screen, ratios[i]);
        ASSERT_POINT(expect_pointer(&screen, 30, 40, true), 15, 10);
        dip_point point = {30, 40};
        ASSERT_OK(screen.renderer, dip_convert(screen.renderer, (dip_view){0}, (dip_layer){0},
                                               DIP_SPACE_WINDOW, DIP_SPACE_DESTINATION, &point));
        ASSERT_POINT(point, 30 * ratios[i], 40 * ratios[i]);
    }
    screen_close(&screen);
}
END_TEST

START_TEST(the_logical_size_comes_from_pixels_and_not_from_points)
{
    Screen screen;
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){0}, (dip_size){0, 0});
    set_ratio(&screen, 2);
    rig_paint(screen.renderer);
    ASSERT_SIZE(screen.paint->logical, 200, 160);
    ASSERT_POINT(expect_pointer(&screen, 99.5, 79.5, true), 199, 159);
    screen_close(&screen);
}
END_TEST

/* Points at the centre of the destination's pixel number `index`, counting row by row. */
static bool point_at_pixel(Screen *screen, int32_t index, double ratio, dip_point *logical)
{
    int32_t x = index % screen->pixels.size.width;
    int32_t y = index / screen->pixels.size.width;
    dip_point window = {(x + 0.5) / ratio, (y + 0.5) / ratio};
    return dip_window_to_logical(screen->renderer, window, logical);
}

START_TEST(every_pixel_maps_to_the_texel_that_it_shows_and_every_texel_can_be_reached)
{
    Screen screen;
    dip_size art = {47, 23};
    screen_open_noise(&screen, THIS_BACKEND, art, points);
    configure(screen.renderer, "filter", "nearest");
    for (size_t i = 0; i < 2 * COUNT_OF(ratios); i++) {
        double ratio = ratios[i / 2];
        configure(screen.renderer, "fit", i % 2 ? "integer" : "contain");
        set_ratio(&screen, ratio);
        const Picture *shown = screen_paint(&screen);
        Picture reached = picture_create(art);
        for (int32_t k = 0; k < shown->size.width * shown->size.height; k++) {
            dip_point logical;
            bool inside = point_at_pixel(&screen, k, ratio, &logical);
            dip_rect texel = {floor_int(logical.x), floor_int(logical.y), 1, 1};
            if (shown->pixels[k] != (inside ? noise_at(texel.x, texel.y) : CLEAR))
                ck_abort_msg("at ratio %g, (%g, %g) is not what is shown", ratio, logical.x,
                             logical.y);
            picture_fill(&reached, texel, RED);
        }
        ck_assert_uint_eq(picture_count(&reached, 0), 0);
        picture_free(&reached);
    }
    screen_close(&screen);
}
END_TEST

/* Turned and overlapping boxes, each with its own colour as its user value. */
static void add_boxes(dip_renderer *renderer)
{
    dip_camera camera = {
        .position = {20, 10}, .anchor = {0.5F, 0.5F}, .zoom = 1.3, .rotation_degrees = 17};
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer), &camera));
    for (int32_t i = 0; i < 8; i++) {
        dip_sprite box = add_box(renderer, (dip_rect){6 * i, 5 * (i % 3), 9, 7}, noise_at(i, 0));
        ASSERT_OK(renderer, dip_sprite_set_rotation(renderer, box, 25.0F * (float)i));
        ASSERT_OK(renderer, dip_sprite_set_user(renderer, box, noise_at(i, 0)));
    }
}

START_TEST(picking_under_the_pointer_names_the_sprite_that_is_shown_there)
{
    Screen screen;
    dip_config config = {.logical = {47, 23}, .filter = DIP_FILTER_NEAREST};
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){.config = config}, points);
    dip_renderer *renderer = screen.renderer;
    add_boxes(renderer);
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        set_ratio(&screen, ratios[i]);
        const Picture *shown = screen_paint(&screen);
        int32_t hits = 0;
        for (int32_t k = 0; k < shown->size.width * shown->size.height; k++) {
            dip_point logical;
            dip_hit hit;
            point_at_pixel(&screen, k, ratios[i], &logical);
            ASSERT_OK(renderer, dip_pick(renderer, logical, NULL, &hit));
            if (shown->pixels[k] != (hit.found ? hit.user : CLEAR))
                ck_abort_msg("at ratio %g, the pick at (%g, %g) is not what is shown", ratios[i],
                             logical.x, logical.y);
            hits += hit.found;
        }
        ck_assert_int_gt(hits, 300);
    }
    screen_close(&screen);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests,
                         a_pointer_maps_through_the_margins_unclamped_and_inside_is_half_open);
    ADD_ON_BOTH_BACKENDS(tests, with_no_picture_a_pointer_is_outside);
    ADD_ON_BOTH_BACKENDS(tests, a_new_density_applies_before_the_next_paint);
    ADD_ON_BOTH_BACKENDS(tests, the_logical_size_comes_from_pixels_and_not_from_points);
    ADD_ON_BOTH_BACKENDS(
        tests, every_pixel_maps_to_the_texel_that_it_shows_and_every_texel_can_be_reached);
    ADD_ON_BOTH_BACKENDS(tests, picking_under_the_pointer_names_the_sprite_that_is_shown_there);
}
