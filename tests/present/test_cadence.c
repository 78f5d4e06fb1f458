/* Which paints render a scene frame, for a target rate and a rate of paints. */
#include "present/props.h"
#include "support/random.h"

#include <string.h>

static dip_renderer *open_with_fps(const char *fps)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 8, 8);
    configure(renderer, "fps", fps);
    return renderer;
}

/* Paints at 60 Hz from `start`, once for each character: 'N' expects a new frame, and '.' a reused
 * one. Returns the time of the next paint. */
static double expect_frames(dip_renderer *renderer, double start, const char *expected)
{
    char found[32] = "";
    size_t count = strlen(expected);
    for (size_t i = 0; i < count; i++) {
        found[i] = paint_at(renderer, start + (double)i / 60) ? 'N' : '.';
        ck_assert(dip_last_paint(renderer)->presented);
    }
    ck_assert_str_eq(found, expected);
    return start + (double)count / 60;
}

static const double phases[] = {0, 0.001, 1.0 / 240, 1.0 / 120, 0.0125, 1.0 / 60, 0.03, 86400.123};

START_TEST(at_half_the_rate_of_paints_new_and_reused_frames_alternate)
{
    dip_renderer *renderer = open_with_fps("30");
    Random random = {test_seed(10 + (uint64_t)_i)};
    double now = expect_frames(renderer, phases[_i], "N.N.N.N.");
    for (int32_t paint = 0; paint < 600; paint++) {
        double jitter = random_real(&random, -0.001, 0.001);
        ck_assert_int_eq(paint_at(renderer, now + paint / 60.0 + jitter), paint % 2 == 0);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(paints_at_the_target_rate_all_render_despite_jitter)
{
    dip_renderer *renderer = open_with_fps("60");
    Random random = {test_seed(20 + (uint64_t)_i)};
    for (int32_t paint = 0; paint < 600; paint++) {
        /* The jitter is always a whole millisecond, one way or the other: the worst case. */
        double jitter = one_in(&random, 2) ? 0.001 : -0.001;
        ck_assert_msg(paint_at(renderer, phases[_i] + paint / 60.0 + jitter),
                      "paint %d reused a frame", paint);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_rate_that_divides_that_of_the_paints_gives_evenly_spaced_frames)
{
    static const char *const fps[] = {"60", "40", "30", "24", "20", "15", "12", "10"};
    static const int32_t paints_per_frame[] = {2, 3, 4, 5, 6, 8, 10, 12};
    Random random = {test_seed(40)};
    for (size_t i = 0; i < COUNT_OF(fps); i++) {
        dip_renderer *renderer = open_with_fps(fps[i]);
        for (int32_t paint = 0; paint < 600; paint++) {
            bool rendered = paint_at(renderer, paint / 120.0 + random_real(&random, 0, 0.002));
            ck_assert_msg(rendered == (paint % paints_per_frame[i] == 0),
                          "at %s fps, paint %d is out of step", fps[i], paint);
        }
        dip_renderer_destroy(renderer);
    }
}
END_TEST

static const struct {
    const char *fps;
    int32_t paints_per_second;
    int32_t frames_per_second;
} rates[] = {
    {"60", 144, 60}, {"auto", 144, 60}, {"60", 75, 60}, {"60", 61, 60},  {"60", 1000, 60},
    {"24", 60, 24},  {"1", 60, 1},      {"60", 50, 50}, {"0", 144, 144}, {"10000", 60, 60},
};

START_TEST(scene_frames_average_the_target_rate_or_that_of_the_paints)
{
    dip_renderer *renderer = open_with_fps(rates[_i].fps);
    int32_t paints = 10 * rates[_i].paints_per_second;
    int32_t frames = 0;
    paint_at(renderer, 0);
    for (int32_t paint = 1; paint <= paints; paint++)
        frames += paint_at(renderer, (double)paint / rates[_i].paints_per_second);
    ck_assert_int_eq(frames, 10 * rates[_i].frames_per_second);
    ck_assert_uint_eq(dip_get_stats(renderer)->presents, (uint64_t)paints + 1);
    ck_assert_uint_eq(dip_get_stats(renderer)->steps, 1200);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(zero_renders_on_every_paint_even_if_no_time_passes)
{
    dip_renderer *renderer = open_with_fps("0");
    for (int32_t paint = 0; paint < 3; paint++)
        ck_assert(paint_at(renderer, 1));
    configure(renderer, "fps", "60");
    paint_at(renderer, 1);
    ck_assert(!paint_at(renderer, 1));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_new_rate_applies_from_the_next_paint)
{
    dip_renderer *renderer = open_with_fps("1");
    double now = expect_frames(renderer, 0, "N....");
    configure(renderer, "fps", "20");
    now = expect_frames(renderer, now, "N..N..N.");
    configure(renderer, "fps", "0");
    now = expect_frames(renderer, now, "NNNN");
    configure(renderer, "fps", "30");
    expect_frames(renderer, now, "N.N.N.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_stall_is_followed_by_no_burst_of_frames)
{
    dip_renderer *renderer = open_with_fps("20");
    expect_frames(renderer, 0, "N..N");
    expect_frames(renderer, 5, "N..N..N..");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(frames_go_on_after_the_clock_is_set_back)
{
    dip_renderer *renderer = open_with_fps("30");
    expect_frames(renderer, 1000, "N.N");
    expect_frames(renderer, 0, "..N.N.N.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(any_number_of_requests_add_one_frame_and_leave_the_cadence_alone)
{
    dip_renderer *renderer = open_with_fps("15");
    double now = expect_frames(renderer, 0, "N.");
    ASSERT_OK(renderer, dip_request_frame(renderer));
    ASSERT_OK(renderer, dip_request_frame(renderer));
    ck_assert_uint_eq(dip_get_stats(renderer)->scene_frames, 1);
    now = expect_frames(renderer, now, "N.N...");

    /* A frame that is both due and requested is still one frame. */
    ASSERT_OK(renderer, dip_request_frame(renderer));
    expect_frames(renderer, now, "N...N");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_FOR_EACH(tests, at_half_the_rate_of_paints_new_and_reused_frames_alternate, phases);
    ADD_FOR_EACH(tests, paints_at_the_target_rate_all_render_despite_jitter, phases);
    tcase_add_test(tests, a_rate_that_divides_that_of_the_paints_gives_evenly_spaced_frames);
    ADD_FOR_EACH(tests, scene_frames_average_the_target_rate_or_that_of_the_paints, rates);
    tcase_add_test(tests, zero_renders_on_every_paint_even_if_no_time_passes);
    tcase_add_test(tests, a_new_rate_applies_from_the_next_paint);
    tcase_add_test(tests, a_stall_is_followed_by_no_burst_of_frames);
    tcase_add_test(tests, frames_go_on_after_the_clock_is_set_back);
    tcase_add_test(tests, any_number_of_requests_add_one_frame_and_leave_the_cadence_alone);
}
