/* What one paint does and counts: with a new frame, with a reused one, and when it cannot draw. */
#include "present/screen.h"

static const dip_size small = {40, 30};

static void open_at_fps(Screen *screen, dip_backend backend, const char *fps)
{
    screen_open_noise(screen, backend, small, small);
    configure(screen->renderer, "fps", fps);
}

static void assert_shows_noise(Screen *screen)
{
    Picture expected = noise_picture(small);
    assert_pictures_match(screen_look(screen), &expected, 0);
    picture_free(&expected);
}

static void assert_totals(const Screen *screen, uint64_t steps, uint64_t paints,
                          uint64_t scene_frames, uint64_t presents)
{
    ck_assert_uint_eq(screen->stats->steps, steps);
    ck_assert_uint_eq(screen->stats->paints, paints);
    ck_assert_uint_eq(screen->stats->scene_frames, scene_frames);
    ck_assert_uint_eq(screen->stats->presents, presents);
}

START_TEST(steps_paints_scene_frames_and_presents_are_counted_apart)
{
    Screen screen;
    open_at_fps(&screen, THIS_BACKEND, "20");
    assert_totals(&screen, 0, 0, 0, 0);
    for (int32_t paint = 0; paint < 60; paint++)
        rig_paint(screen.renderer);
    assert_totals(&screen, 120, 60, 20, 60);
    screen_resize(&screen, 0, 0);
    rig_paint(screen.renderer);
    assert_totals(&screen, 122, 61, 20, 60);

    /* However long they took, a paint includes the other three. */
    const dip_stats *stats = screen.stats;
    ck_assert(stats->scene_frame_seconds > 0 && stats->present_seconds > 0);
    ck_assert_double_ge(stats->paint_seconds,
                        stats->step_seconds + stats->scene_frame_seconds + stats->present_seconds);
    screen_close(&screen);
}
END_TEST

START_TEST(a_reused_frame_does_no_scene_work_and_shows_no_edit)
{
    Screen screen;
    open_at_fps(&screen, THIS_BACKEND, "30");
    rig_paint(screen.renderer);
    dip_stats before = *screen.stats;
    add_box(screen.renderer, (dip_rect){5, 5, 4, 4}, GREEN);

    rig_paint(screen.renderer);
    ck_assert(screen.paint->presented && !screen.paint->rendered);
    assert_shows_noise(&screen);
    ck_assert_uint_eq(screen.stats->entries_registered, before.entries_registered);
    ck_assert_uint_eq(screen.stats->draw_calls, before.draw_calls);
    ck_assert_uint_eq(screen.stats->pixels_repainted, before.pixels_repainted);
    ck_assert_double_eq(screen.stats->scene_frame_seconds, before.scene_frame_seconds);

    ck_assert_uint_eq(picture_count(screen_paint(&screen), GREEN), 16);
    screen_close(&screen);
}
END_TEST

START_TEST(a_reused_frame_follows_the_current_size_and_filter)
{
    Screen screen;
    open_at_fps(&screen, THIS_BACKEND, "1");
    rig_paint(screen.renderer);
    screen_resize(&screen, 100, 60);
    configure(screen.renderer, "filter", "nearest");

    const Picture *shown = screen_paint(&screen);
    ck_assert(screen.paint->presented && !screen.paint->rendered);
    for (int32_t x = 0; x < 100; x++) {
        Pixel expected = x < 10 || x >= 90 ? CLEAR : noise_at((x - 10) / 2, 29);
        ck_assert_uint_eq(picture_at(shown, x, 59), expected);
    }
    screen_close(&screen);
}
END_TEST

START_TEST(only_the_gpu_backend_redraws_an_unchanged_scene)
{
    Screen screen;
    open_at_fps(&screen, THIS_BACKEND, "0");
    ck_assert_uint_eq(rig_repaint(screen.renderer), 1200);
    uint64_t redraws = THIS_BACKEND == DIP_BACKEND_GPU;
    ck_assert_uint_eq(rig_repaint(screen.renderer), redraws * 1200);
    ck_assert(screen.paint->rendered && screen.paint->presented);
    ck_assert_uint_eq(screen.stats->draw_calls, 1 + redraws);
    ck_assert_uint_eq(screen.stats->pixels_presented, (1 + redraws) * 1200);
    assert_totals(&screen, 4, 2, 2, 2);
    assert_shows_noise(&screen);
    screen_close(&screen);
}
END_TEST

START_TEST(a_scene_frame_starts_from_the_clear_colour)
{
    Screen screen;
    screen_open(&screen, THIS_BACKEND, (dip_renderer_desc){0}, small);
    dip_sprite box = add_box(screen.renderer, (dip_rect){0, 0, 4, 4}, GREEN);
    rig_paint(screen.renderer);
    move_sprite(screen.renderer, box, 35, 20);
    const Picture *shown = screen_paint(&screen);
    ck_assert_uint_eq(picture_count(shown, GREEN), 16);
    ck_assert_uint_eq(picture_count(shown, CLEAR), 1200 - 16);

    ASSERT_OK(screen.renderer, dip_set_clear_color(screen.renderer, pixel_to_color(RED)));
    ck_assert_uint_eq(picture_count(screen_paint(&screen), RED), 1200 - 16);
    screen_close(&screen);
}
END_TEST

START_TEST(with_no_size_a_paint_only_steps_and_the_next_with_one_is_complete)
{
    static const dip_size empty[] = {{0, 0}, {40, 0}, {0, 30}};
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, small, empty[0]);
    for (uint64_t i = 0; i < COUNT_OF(empty); i++) {
        screen_resize(&screen, empty[i].width, empty[i].height);
        rig_paint(screen.renderer);
        ck_assert(!screen.paint->rendered && !screen.paint->presented);
        ck_assert_uint_eq(screen.paint->damage_count, 0);
        assert_totals(&screen, 4 * i + 2, 2 * i + 1, i, i);

        screen_resize(&screen, small.width, small.height);
        rig_paint(screen.renderer);
        assert_shows_noise(&screen);
    }
    screen_close(&screen);
}
END_TEST

START_TEST(a_frame_that_fell_due_while_minimised_is_rendered_on_restoring)
{
    Screen screen;
    open_at_fps(&screen, THIS_BACKEND, "1");
    paint_at(screen.renderer, 0);
    screen_resize(&screen, 0, 0);
    add_box(screen.renderer, (dip_rect){5, 5, 4, 4}, GREEN);
    ck_assert(!paint_at(screen.renderer, 1));
    screen_resize(&screen, small.width, small.height);
    ck_assert(paint_at(screen.renderer, 1.1));
    ck_assert_uint_eq(picture_count(screen_look(&screen), GREEN), 16);
    screen_close(&screen);
}
END_TEST

START_TEST(with_no_context_a_paint_only_steps_and_a_new_one_gets_a_frame_at_once)
{
    Screen screen;
    open_at_fps(&screen, DIP_BACKEND_GPU, "1");
    dip_renderer *renderer = screen.renderer;
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_gl_use_context(renderer, &(dip_gl_destination){.size = small}));
    rig_paint(renderer);
    ck_assert(!screen.paint->rendered && !screen.paint->presented);
    assert_totals(&screen, 4, 2, 1, 1);

    screen_resize(&screen, small.width, small.height);
    rig_paint(renderer);
    assert_totals(&screen, 6, 3, 2, 2);
    assert_shows_noise(&screen);
    screen_close(&screen);
}
END_TEST

START_TEST(a_stopped_renderer_shows_the_clear_colour_and_presents_nothing)
{
    Screen screen;
    open_at_fps(&screen, THIS_BACKEND, "0");
    dip_renderer *renderer = screen.renderer;
    /* The first round is before there is any surface. */
    for (uint64_t round = 0; round < 2; round++) {
        ASSERT_OK(renderer, dip_set_stopped(renderer, true));
        rig_paint(renderer);
        ck_assert(screen_is_all(&screen, CLEAR));
        ck_assert(!screen.paint->rendered && !screen.paint->presented);
        ck_assert(all_is_damaged(renderer));
        assert_totals(&screen, 2 * round, 2 * round + 1, round, round);

        ASSERT_OK(renderer, dip_set_stopped(renderer, false));
        rig_paint(renderer);
        assert_shows_noise(&screen);
    }
    screen_close(&screen);
}
END_TEST

/* Returns whether the paint asked for as many allocations as `refused`. */
static bool paint_short_of_memory(dip_backend backend, int32_t refused)
{
    Ration ration = {0};
    Screen screen;
    dip_renderer_desc desc = {.config = {.fps = 1, .filter = DIP_FILTER_NEAREST},
                              .allocator = rationed_allocator(&ration)};
    screen_open(&screen, backend, desc, small);
    add_noise(screen.renderer, small);
    paint_at(screen.renderer, 0);

    /* No scene frame is due, so only presenting can want memory. */
    screen_resize(&screen, 800, 600);
    ration.countdown = refused;
    dip_result result = dip_paint(screen.renderer, 0);
    bool was_refused = ration.countdown == 0;
    ration.countdown = 0;
    if (was_refused) {
        assert_refused(screen.renderer, result, DIP_ERROR_MEMORY, "memory");
        ck_assert(screen_is_all(&screen, CLEAR));
        ck_assert(!screen.paint->presented);
        assert_totals(&screen, 0, 2, 1, 1);
    }
    const Picture *shown = screen_paint(&screen);
    ck_assert_uint_eq(picture_count(shown, CLEAR), 0);
    ck_assert_uint_eq(picture_at(shown, 799, 599), noise_at(39, 29));
    screen_close(&screen);
    return was_refused;
}

START_TEST(a_failed_present_clears_is_reported_and_is_not_counted)
{
    int32_t refused = 1;
    while (paint_short_of_memory(THIS_BACKEND, refused))
        refused++;
    ck_assert_int_gt(refused, 1);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, steps_paints_scene_frames_and_presents_are_counted_apart);
    ADD_ON_BOTH_BACKENDS(tests, a_reused_frame_does_no_scene_work_and_shows_no_edit);
    ADD_ON_BOTH_BACKENDS(tests, a_reused_frame_follows_the_current_size_and_filter);
    ADD_ON_BOTH_BACKENDS(tests, only_the_gpu_backend_redraws_an_unchanged_scene);
    ADD_ON_BOTH_BACKENDS(tests, a_scene_frame_starts_from_the_clear_colour);
    ADD_ON_BOTH_BACKENDS(tests, with_no_size_a_paint_only_steps_and_the_next_with_one_is_complete);
    ADD_ON_BOTH_BACKENDS(tests, a_frame_that_fell_due_while_minimised_is_rendered_on_restoring);
    if (TESTS_HAVE_GL)
        tcase_add_test(tests,
                       with_no_context_a_paint_only_steps_and_a_new_one_gets_a_frame_at_once);
    ADD_ON_BOTH_BACKENDS(tests, a_stopped_renderer_shows_the_clear_colour_and_presents_nothing);
    ADD_ON_BOTH_BACKENDS(tests, a_failed_present_clears_is_reported_and_is_not_counted);
}
