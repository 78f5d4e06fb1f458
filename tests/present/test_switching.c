/* Changing the backend or the host while running keeps the scene, the settings and the clocks. */
#include "present/screen.h"

static const dip_size logical = {96, 64};

static void ask_for(dip_renderer *renderer, dip_backend backend)
{
    configure(renderer, "backend", dip_backend_name(backend));
}

static void expect_backbuffer(dip_renderer *renderer, const Picture *expected)
{
    Picture found = rig_render(renderer);
    assert_pictures_match(&found, expected, 0);
    picture_free(&found);
}

START_TEST(the_scene_and_edits_on_either_side_of_a_switch_are_kept)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, logical.width, logical.height);
    Picture expected = noise_picture(logical);
    dip_texture ground = rig_texture(renderer, logical.width, logical.height, expected.pixels);
    rig_sprite(renderer, (dip_sprite_desc){.texture = ground});
    /* Its texture's id is given up, so the program could not upload it again if it wanted to. */
    dip_texture orphan = rig_solid_texture(renderer, 8, 8, BLUE);
    rig_sprite(renderer, (dip_sprite_desc){.texture = orphan, .position = {80, 50}});
    ASSERT_OK(renderer, dip_texture_destroy(renderer, orphan));
    picture_fill(&expected, (dip_rect){80, 50, 8, 8}, BLUE);
    expect_backbuffer(renderer, &expected);

    for (int32_t round = 0; round < 4; round++) {
        dip_backend next = other_than(dip_last_paint(renderer)->backend);
        dip_rect before = {20 * round, 5, 6, 6};
        add_box(renderer, before, GREEN);
        picture_fill(&expected, before, GREEN);
        ask_for(renderer, next);
        expect_backbuffer(renderer, &expected);
        ck_assert_int_eq(dip_last_paint(renderer)->backend, next);

        dip_image texel = {.size = {1, 1}, .pixels = &(Pixel){RED}};
        ASSERT_OK(renderer, dip_texture_update(renderer, ground, 20 * round, 40, &texel));
        picture_fill(&expected, (dip_rect){20 * round, 40, 1, 1}, RED);
        expect_backbuffer(renderer, &expected);
    }
    picture_free(&expected);
    dip_renderer_destroy(renderer);
}
END_TEST

static void count_notice(dip_renderer *renderer, dip_size size, void *user)
{
    (void)renderer, (void)size;
    ++*(int32_t *)user;
}

START_TEST(a_switch_renders_at_once_and_keeps_the_logical_size_the_fit_and_the_clocks)
{
    int32_t notices = 0;
    dip_config config = {
        .backend = THIS_BACKEND, .window = {80, 60}, .render_scale = 0.5, .fps = 1};
    dip_renderer *renderer = rig_create(
        (dip_renderer_desc){.config = config, .user = &notices, .resized = count_notice});
    const dip_paint_info *paint = dip_last_paint(renderer);
    ASSERT_OK(renderer, dip_open_headless(renderer));
    add_noise(renderer, logical);
    rig_paint(renderer);
    configure(renderer, "window", "131x77");
    configure(renderer, "filter", "sharp");
    rig_paint(renderer);
    Picture before = picture_of_destination(renderer);

    ask_for(renderer, other_than(THIS_BACKEND));
    ck_assert_int_eq(paint->backend, THIS_BACKEND);
    rig_paint(renderer);
    ck_assert(paint->rendered && paint->backend == other_than(THIS_BACKEND));
    Picture after = picture_of_destination(renderer);
    assert_pictures_match(&before, &after, 0);
    ASSERT_SIZE(paint->logical, 40, 30);
    ck_assert_int_eq(notices, 1);
    const dip_stats *stats = dip_get_stats(renderer);
    ck_assert(stats->steps == 6 && stats->scene_frames == 2 && stats->presents == 3);
    picture_free(&before);
    picture_free(&after);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(back_on_the_bitmap_backend_only_changes_are_repainted_again)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_GPU, logical.width, logical.height);
    dip_sprite box = add_box(renderer, (dip_rect){2, 2, 4, 4}, GREEN);
    rig_paint(renderer);
    ask_for(renderer, DIP_BACKEND_BITMAP);
    ck_assert_uint_eq(rig_repaint(renderer), 6144);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    move_sprite(renderer, box, 3, 3);
    uint64_t repainted = rig_repaint(renderer);
    ck_assert(repainted > 0 && repainted <= 1024);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_switch_that_is_taken_back_before_the_paint_costs_nothing)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, logical.width, logical.height);
    configure(renderer, "fps", "1");
    rig_paint(renderer);
    ask_for(renderer, other_than(THIS_BACKEND));
    ask_for(renderer, THIS_BACKEND);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_backend_that_the_host_cannot_show_fails_one_paint_and_the_old_one_goes_on)
{
    Screen screen;
    screen_open_noise(&screen, THIS_BACKEND, logical, logical);
    dip_renderer *renderer = screen.renderer;
    rig_paint(renderer);
    ask_for(renderer, other_than(THIS_BACKEND));
    add_box(renderer, (dip_rect){2, 2, 4, 4}, GREEN);
    assert_refused(renderer, dip_paint(renderer, 1), DIP_ERROR_UNSUPPORTED, "takes only the");
    ck_assert_int_eq(screen.paint->backend, THIS_BACKEND);
    ck_assert_uint_eq(picture_count(screen_look(&screen), GREEN), 16);
    ck_assert_int_eq(dip_get_config(renderer)->backend, DIP_BACKEND_AUTO);
    rig_paint(renderer);
    screen_close(&screen);
}
END_TEST

START_TEST(the_scene_moves_between_the_callers_buffer_and_context_and_outlasts_having_no_host)
{
    Screen screen;
    screen_open_noise(&screen, DIP_BACKEND_GPU, logical, logical);
    dip_renderer *renderer = screen.renderer;
    Picture expected = noise_picture(logical);
    Picture buffer = picture_create(logical);
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_use_pixels(renderer, &(dip_pixel_buffer){.pixels = buffer.pixels,
                                                                     .size = logical}));
    rig_paint(renderer);
    ck_assert_int_eq(screen.paint->backend, DIP_BACKEND_BITMAP);
    ck_assert_int_eq(spy()->live_objects, 0);
    assert_pictures_match(&buffer, &expected, 0);

    ASSERT_OK(renderer, dip_close_host(renderer));
    ck_assert_int_eq(screen.paint->backend, DIP_BACKEND_AUTO);
    add_box(renderer, (dip_rect){2, 2, 4, 4}, GREEN);
    picture_fill(&expected, (dip_rect){2, 2, 4, 4}, GREEN);
    screen_resize(&screen, logical.width, logical.height);
    assert_pictures_match(screen_paint(&screen), &expected, 0);
    picture_free(&expected);
    picture_free(&buffer);
    screen_close(&screen);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, the_scene_and_edits_on_either_side_of_a_switch_are_kept);
    ADD_ON_BOTH_BACKENDS(
        tests, a_switch_renders_at_once_and_keeps_the_logical_size_the_fit_and_the_clocks);
    tcase_add_test(tests, back_on_the_bitmap_backend_only_changes_are_repainted_again);
    ADD_ON_BOTH_BACKENDS(tests, a_switch_that_is_taken_back_before_the_paint_costs_nothing);
    ADD_ON_BOTH_BACKENDS(
        tests, a_backend_that_the_host_cannot_show_fails_one_paint_and_the_old_one_goes_on);
    tcase_add_test(
        tests, the_scene_moves_between_the_callers_buffer_and_context_and_outlasts_having_no_host);
}
