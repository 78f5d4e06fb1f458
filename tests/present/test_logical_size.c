/* The logical size: how it is fixed, what changes it, and the surface that is made for it. */
#include "present/screen.h"

typedef struct Notices {
    int32_t count;
    dip_size last;
} Notices;

static void on_resized(dip_renderer *renderer, dip_size logical, void *user)
{
    (void)renderer;
    Notices *notices = user;
    *notices = (Notices){notices->count + 1, logical};
}

static dip_renderer_desc noticed(Notices *notices, dip_config config)
{
    *notices = (Notices){0};
    return (dip_renderer_desc){.config = config, .user = notices, .resized = on_resized};
}

static dip_view_info view_info(dip_renderer *renderer, dip_view view)
{
    dip_view_info info;
    ASSERT_OK(renderer, dip_view_get(renderer, view, &info));
    return info;
}

START_TEST(the_first_destination_times_the_render_scale_is_the_logical_size)
{
    static const struct {
        dip_size destination;
        double render_scale;
        dip_size logical;
        double scale;
    } cases[] = {
        {{3840, 2160}, 0.5, {1920, 1080}, 2}, {{1920, 1080}, 2, {3840, 2160}, 0.5},
        {{3, 5}, 0.5, {2, 3}, 1.5}, /* Halves round away from zero, not to even. */
        {{1, 1}, 0.001, {1, 1}, 1},           {{13, 7}, 0.25, {3, 2}, 3.5},
        {{64, 48}, 0, {64, 48}, 1}, /* The render scale is unset. */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Notices notices;
        Screen screen;
        dip_config config = {.render_scale = cases[i].render_scale};
        screen_open(&screen, THIS_BACKEND, noticed(&notices, config), cases[i].destination);
        ASSERT_SIZE(screen.paint->logical, 0, 0);
        rig_paint(screen.renderer);
        ASSERT_SIZE(screen.paint->logical, cases[i].logical.width, cases[i].logical.height);
        ck_assert_double_eq(screen.paint->scale, cases[i].scale);
        ck_assert(notices.count == 1 && size_equal(notices.last, cases[i].logical));
        screen_close(&screen);
    }
}
END_TEST

START_TEST(resizing_the_destination_changes_only_the_presentation)
{
    Notices notices;
    Screen screen;
    screen_open(&screen, THIS_BACKEND, noticed(&notices, (dip_config){0}), (dip_size){64, 48});
    dip_renderer *renderer = screen.renderer;
    dip_view view = dip_default_view(renderer);
    dip_camera camera = {.position = {10, 10}, .anchor = {0.5F, 0.5F}, .zoom = 2};
    ASSERT_OK(renderer, dip_view_set_camera(renderer, view, &camera));
    add_noise(renderer, (dip_size){20, 20});
    Picture before = rig_render(renderer);

    screen_resize(&screen, 200, 31);
    uint64_t repainted = rig_repaint(renderer);
    ck_assert(THIS_BACKEND == DIP_BACKEND_GPU || repainted == 0);
    Picture after = picture_of_backbuffer(renderer);
    assert_pictures_match(&before, &after, 0);
    ASSERT_SIZE(screen.paint->destination, 200, 31);
    ASSERT_RECT(view_info(renderer, view).viewport, 0, 0, 64, 48);
    dip_point point = {11, 10};
    ASSERT_OK(renderer, dip_convert(renderer, view, (dip_layer){0}, DIP_SPACE_WORLD,
                                    DIP_SPACE_LOGICAL, &point));
    ASSERT_POINT(point, 34, 24);
    ck_assert_int_eq(notices.count, 1);
    picture_free(&before);
    picture_free(&after);
    screen_close(&screen);
}
END_TEST

START_TEST(a_new_render_scale_applies_to_the_current_destination_with_one_notice)
{
    Notices notices;
    Screen screen;
    dip_config config = {.logical = {1920, 1080}};
    screen_open(&screen, THIS_BACKEND, noticed(&notices, config), (dip_size){1600, 1000});
    rig_paint(screen.renderer);
    notices.count = 0;

    ASSERT_OK(screen.renderer, dip_set_render_scale(screen.renderer, 0.5));
    ASSERT_SIZE(screen.paint->logical, 1920, 1080);
    ck_assert_int_eq(notices.count, 0);
    rig_paint(screen.renderer);
    ASSERT_SIZE(screen.paint->logical, 800, 500);
    ck_assert_double_eq(screen.paint->scale, 2);
    rig_paint(screen.renderer);
    ck_assert_int_eq(notices.count, 1);
    ASSERT_SIZE(notices.last, 800, 500);
    screen_close(&screen);
}
END_TEST

START_TEST(the_latest_request_wins_and_uses_the_destination_of_its_own_moment)
{
    Notices notices;
    Screen screen;
    screen_open(&screen, THIS_BACKEND, noticed(&notices, (dip_config){0}), (dip_size){80, 60});
    dip_renderer *renderer = screen.renderer;
    rig_paint(renderer);

    ASSERT_OK(renderer, dip_set_render_scale(renderer, 3));
    ASSERT_OK(renderer, dip_set_logical_size(renderer, (dip_size){33, 22}));
    rig_paint(renderer);
    ASSERT_SIZE(screen.paint->logical, 33, 22);

    configure(renderer, "logical", "50x50");
    configure(renderer, "render-scale", "0.25");
    screen_resize(&screen, 400, 400);
    rig_paint(renderer);
    ASSERT_SIZE(screen.paint->logical, 20, 15);
    ck_assert_int_eq(notices.count, 3);
    screen_close(&screen);
}
END_TEST

START_TEST(a_render_scale_set_at_size_zero_waits_for_a_size)
{
    Notices notices;
    Screen screen;
    screen_open(&screen, THIS_BACKEND, noticed(&notices, (dip_config){0}), (dip_size){0, 0});
    dip_renderer *renderer = screen.renderer;
    ASSERT_OK(renderer, dip_set_render_scale(renderer, 2));
    rig_paint(renderer);
    ASSERT_SIZE(screen.paint->logical, 0, 0);
    screen_resize(&screen, 800, 600);
    rig_paint(renderer);
    ASSERT_SIZE(screen.paint->logical, 1600, 1200);

    /* A minimised window does the same: the size from before is not used. */
    screen_resize(&screen, 800, 0);
    ASSERT_OK(renderer, dip_set_render_scale(renderer, 0.5));
    rig_paint(renderer);
    ASSERT_SIZE(screen.paint->logical, 1600, 1200);
    screen_resize(&screen, 100, 40);
    rig_paint(renderer);
    ASSERT_SIZE(screen.paint->logical, 50, 20);
    ck_assert_int_eq(notices.count, 2);
    screen_close(&screen);
}
END_TEST

START_TEST(adjacent_views_stay_adjacent_at_every_render_scale)
{
    static const double scales[] = {0.5, 0.37, 1.7, 0.1, 2.5, 1};
    static const int32_t edges[] = {0, 33, 67, 101};
    Screen screen;
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){0}, (dip_size){101, 41});
    dip_renderer *renderer = screen.renderer;
    dip_view views[3];
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        dip_rect viewport = {edges[i], 0, edges[i + 1] - edges[i], 41};
        views[i] = dip_view_create(
            renderer, &(dip_view_desc){.viewport = &viewport, .background = {255, 0, 0, 255}});
    }
    rig_paint(renderer);

    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        ASSERT_OK(renderer, dip_set_render_scale(renderer, scales[i]));
        Picture picture = rig_render(renderer);
        ck_assert(picture_is_blank(&picture) && picture.pixels[0] == RED);
        int32_t left = 0;
        for (size_t k = 0; k < COUNT_OF(views); k++) {
            int32_t right = (int32_t)lround((double)edges[k + 1] * picture.size.width / 101);
            ASSERT_RECT(view_info(renderer, views[k]).viewport, left, 0, right - left,
                        picture.size.height);
            left = right;
        }
        picture_free(&picture);
    }
    screen_close(&screen);
}
END_TEST

START_TEST(a_new_surface_is_made_in_the_paint_and_gets_a_whole_frame_that_was_not_due)
{
    Screen screen;
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){.config = {.fps = 1}},
                (dip_size){40, 30});
    dip_renderer *renderer = screen.renderer;
    add_noise(renderer, (dip_size){100, 100});
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_set_logical_size(renderer, (dip_size){90, 70}));
    Picture old = picture_of_backbuffer(renderer);
    ck_assert_uint_eq(picture_at(&old, 39, 29), noise_at(39, 29));

    screen_resize(&screen, 90, 70);
    ck_assert_uint_eq(rig_repaint(renderer), 6300);
    Picture expected = noise_picture((dip_size){90, 70});
    assert_pictures_match(screen_look(&screen), &expected, 0);
    picture_free(&old);
    picture_free(&expected);
    screen_close(&screen);
}
END_TEST

START_TEST(asking_for_the_size_at_hand_makes_no_surface_and_no_notice)
{
    Notices notices;
    Screen screen;
    screen_open(&screen, THIS_BACKEND, noticed(&notices, (dip_config){.fps = 1}),
                (dip_size){40, 30});
    dip_renderer *renderer = screen.renderer;
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_set_render_scale(renderer, 2));
    ASSERT_OK(renderer, dip_set_render_scale(renderer, 1.001));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ck_assert(screen.paint->presented && !screen.paint->rendered);
    ck_assert_int_eq(notices.count, 1);
    screen_close(&screen);
}
END_TEST

START_TEST(a_new_msaa_count_is_a_new_surface_of_the_same_size_on_the_gpu_alone)
{
    Notices notices;
    Screen screen;
    screen_open(&screen, THIS_BACKEND, noticed(&notices, (dip_config){.fps = 1}),
                (dip_size){40, 30});
    add_box(screen.renderer, (dip_rect){0, 0, 10, 10}, GREEN);
    rig_paint(screen.renderer);
    screen_resize(&screen, 60, 30);
    configure(screen.renderer, "msaa", "5");
    ck_assert_int_eq(screen.paint->samples, 1);

    ck_assert_uint_eq(picture_count(screen_paint(&screen), GREEN), 100);
    bool on_gpu = THIS_BACKEND == DIP_BACKEND_GPU;
    ck_assert_int_eq(screen.paint->rendered, on_gpu);
    ck_assert_int_eq(screen.paint->samples, on_gpu ? 4 : 1); /* Every driver has 4, and none 5. */
    ck_assert_int_eq(dip_get_config(screen.renderer)->msaa, 5);
    ASSERT_SIZE(screen.paint->logical, 40, 30);
    ck_assert_int_eq(notices.count, 1);
    screen_close(&screen);
}
END_TEST

START_TEST(if_the_surface_cannot_be_made_the_old_one_stays_and_one_paint_fails)
{
    Ration ration = {.largest = 1 << 20};
    Notices notices;
    Screen screen;
    dip_renderer_desc desc = noticed(&notices, (dip_config){.logical = {40, 30}});
    desc.allocator = rationed_allocator(&ration);
    screen_open(&screen, THIS_BACKEND, desc, (dip_size){40, 30});
#if TESTS_HAVE_GL
    spy()->memory_in_pixels = 1 << 18;
#endif
    dip_renderer *renderer = screen.renderer;
    rig_paint(renderer);

    add_box(renderer, (dip_rect){0, 0, 10, 10}, GREEN);
    ASSERT_OK(renderer, dip_set_logical_size(renderer, (dip_size){2000, 2000}));
    assert_refused(renderer, dip_paint(renderer, 1), DIP_ERROR_MEMORY, "memory");
    ck_assert_uint_eq(picture_count(screen_look(&screen), GREEN), 100);
    ASSERT_SIZE(dip_get_config(renderer)->logical, 40, 30);
    rig_paint(renderer);
    ASSERT_SIZE(screen.paint->logical, 40, 30);
    ck_assert_int_eq(notices.count, 1);
    screen_close(&screen);
}
END_TEST

START_TEST(a_first_size_past_the_limit_clears_until_a_smaller_one_is_asked_for)
{
    Screen screen;
    dip_renderer_desc desc = {.config = {.render_scale = 1000}};
    screen_open(&screen, THIS_BACKEND, desc, (dip_size){40, 30});
    dip_renderer *renderer = screen.renderer;
    add_box(renderer, (dip_rect){0, 0, 10, 10}, GREEN);
    assert_refused(renderer, dip_paint(renderer, 0), DIP_ERROR_LIMIT, "40000x30000");
    ck_assert(screen_is_all(&screen, CLEAR));
    ck_assert_uint_eq(screen.stats->presents, 0);

    ASSERT_OK(renderer, dip_set_render_scale(renderer, 1));
    ck_assert_uint_eq(picture_count(screen_paint(&screen), GREEN), 100);
    screen_close(&screen);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, the_first_destination_times_the_render_scale_is_the_logical_size);
    ADD_ON_BOTH_BACKENDS(tests, resizing_the_destination_changes_only_the_presentation);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_new_render_scale_applies_to_the_current_destination_with_one_notice);
    ADD_ON_BOTH_BACKENDS(tests, the_latest_request_wins_and_uses_the_destination_of_its_own_moment);
    ADD_ON_BOTH_BACKENDS(tests, a_render_scale_set_at_size_zero_waits_for_a_size);
    ADD_ON_BOTH_BACKENDS(tests, adjacent_views_stay_adjacent_at_every_render_scale);
    ADD_ON_BOTH_BACKENDS(
        tests, a_new_surface_is_made_in_the_paint_and_gets_a_whole_frame_that_was_not_due);
    ADD_ON_BOTH_BACKENDS(tests, asking_for_the_size_at_hand_makes_no_surface_and_no_notice);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_new_msaa_count_is_a_new_surface_of_the_same_size_on_the_gpu_alone);
    ADD_ON_BOTH_BACKENDS(tests,
                         if_the_surface_cannot_be_made_the_old_one_stays_and_one_paint_fails);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_first_size_past_the_limit_clears_until_a_smaller_one_is_asked_for);
}
