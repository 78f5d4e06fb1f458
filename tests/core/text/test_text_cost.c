/* Text costs what changes in it, by the counts of letters shaped, edges traced and allocations. */
#include "core/text/font.h"
#include "core/text/text_rig.h"

#include <math.h>
#include <stdio.h>

enum {
    LOG_LINES = 300,
    ENTRY_BYTES = 10
};

static uint64_t shaped_by_setting(dip_renderer *renderer, dip_node label, const char *text,
                                  dip_text_style style)
{
    renderer->visits = (Visits){0};
    ASSERT_OK(renderer, dip_label_set(renderer, label, text, &style));
    return renderer->visits.primitives;
}

START_TEST(changing_one_run_shapes_only_that_and_a_colour_shapes_nothing)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 8, 8);
    dip_text_run runs[] = {{0, 8, .color = &red}, {12, 32, .weight = 700}};
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL), .width = 90};
    style = with_runs(style, runs, 2);
    char text[] = "Charging at power of 48.2 kW now, until the morning";
    dip_node label = add_label(renderer, (dip_point){0, 0}, text, style);
    text[22] = '9';
    ck_assert_uint_eq(shaped_by_setting(renderer, label, text, style), 20);
    runs[1].size = 30;
    ck_assert_uint_eq(shaped_by_setting(renderer, label, text, style), 20);
    runs[0] = (dip_text_run){2, 5, .color = &blue, .underline = true};
    style.width = 120;
    ck_assert_uint_eq(shaped_by_setting(renderer, label, text, style), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The log is unlimited, limited in lines, and limited in height, which lays it out twice. */
START_TEST(a_log_shapes_only_the_line_that_it_gains_even_as_it_drops_its_first)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 8, 8);
    static char text[(LOG_LINES + 2) * ENTRY_BYTES + 1];
    static dip_text_run runs[LOG_LINES + 1];
    for (size_t i = 0; i < LOG_LINES + 2; i++)
        snprintf(text + i * ENTRY_BYTES, ENTRY_BYTES + 1, "line %04zu\n", i);
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        runs[i] = (dip_text_run){i * ENTRY_BYTES, i * ENTRY_BYTES + 4, .weight = 700};
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL),
                            .max_lines = _i == 1 ? 2 * LOG_LINES : 0,
                            .height = _i == 2 ? 1e5F : 0};
    const uint64_t most = _i == 2 ? 2 * (ENTRY_BYTES - 1) : ENTRY_BYTES - 1;
    char *end = text + (size_t)LOG_LINES * ENTRY_BYTES;
    end[0] = end[ENTRY_BYTES] = 0;
    dip_node label =
        add_label(renderer, (dip_point){0, 0}, text, with_runs(style, runs, LOG_LINES));
    style = with_runs(style, runs, LOG_LINES + 1);
    end[0] = 'l';
    ck_assert_uint_eq(shaped_by_setting(renderer, label, text, style), most);
    end[ENTRY_BYTES] = 'l';
    ck_assert_uint_le(shaped_by_setting(renderer, label, text + ENTRY_BYTES, style), most);
    dip_renderer_destroy(renderer);
}
END_TEST

/* No frame repeats the scale or the angle of another. */
START_TEST(a_label_that_swells_or_tilts_stops_tracing_once_it_is_warm)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 640, 480);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL),
                            .pivot = {0.5F, 0.5F},
                            .outline_width = 2,
                            .outline_color = red};
    dip_node labels[40];
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        labels[i] = add_label(renderer, (dip_point){50 + 10 * (double)i, 99}, "Hit 25", style);
    uint64_t edges[3] = {0};
    for (int32_t frame = 0; frame < 90; frame++) {
        for (size_t i = 0; i < COUNT_OF(labels); i++) {
            float wave = (float)sin(frame * 0.13 + (double)i);
            dip_vec2 scale = {1 + wave / 4, 1 + wave / 4};
            ASSERT_OK(renderer, _i ? dip_node_set_rotation(renderer, labels[i], 15 * wave)
                                   : dip_node_set_scale(renderer, labels[i], scale));
        }
        renderer->visits = (Visits){0};
        rig_paint(renderer);
        edges[frame / 30] += renderer->visits.edges;
    }
    ck_assert_uint_lt(edges[2] * 20, edges[0]);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_steady_frame_allocates_nothing)
{
    Ledger ledger = {0};
    dip_renderer *renderer = open_with_ledger(&ledger, 200, 100);
    dip_text_style style = WITH_RUNS((dip_text_style){0}, {0, 2, .weight = 700, .highlight = blue});
    style.font = world_font(renderer);
    style.outline_width = 1;
    style.outline_color = (dip_color){255, 0, 0, 99};
    style.width = 100;
    style.height = 30;
    style.min_size = 8;
    dip_node label = add_label(renderer, (dip_point){0, 0}, "00", style);
    size_t requests = 0;
    for (int32_t frame = 0; frame < 60; frame++) {
        char text[64];
        snprintf(text, sizeof text, "%02d kW 😀 سلام", frame % 10);
        requests = frame == 30 ? ledger.requests : requests;
        ASSERT_OK(renderer, dip_label_set(renderer, label, text, &style));
        put_text(renderer, (dip_point){0, 50}, "on the canvas 😀", style);
        caret_before(renderer, text, style, step_from(renderer, text, DIP_NEXT_WORD, 0));
        rig_paint(renderer);
    }
    ck_assert_uint_eq(ledger.requests, requests);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_images_of_emoji_are_decoded_when_drawn_and_released_when_long_unused)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 90, 40);
    dip_text_style style = {.font = load_font(renderer, FONT_EMOJI, NULL)};
    measure(renderer, "😀👍😀", style);
    ck_assert_uint_eq(renderer->fonts->image_count, 0);
    Picture before = draw(renderer, "😀👍😀", style);
    ck_assert_uint_eq(renderer->fonts->image_count, 2);
    for (int32_t frame = 0; frame <= 2 * CACHE_MEMORY_FRAMES; frame++) {
        put_text(renderer, (dip_point){frame % 2, 0}, "👍", style);
        rig_paint(renderer);
    }
    ck_assert_uint_eq(renderer->fonts->image_count, 1);
    assert_alike(draw(renderer, "😀👍😀", style), before, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

/* What is quadratic in these runs into the test's time limit. */
START_TEST(a_very_long_text_of_any_kind_shapes_each_letter_once)
{
    static const char *const parts[] = {"\n", "a", "😀", "ฉันกินข้าว", "ab\u00ad"};
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 64, 64);
    size_t count = DIP_MAX_TEXT_BYTES / 4 / strlen(parts[_i]);
    char *text = repeat(parts[_i], count);
    dip_text_run *runs = calloc(count, sizeof *runs);
    for (size_t i = 0; i < count; i++)
        runs[i] = (dip_text_run){i, i + 1, .size = (float)(10 + i % 2), .underline = true};
    dip_text_style style = {.font = world_font(renderer), .width = 300};
    style = with_runs(style, runs, _i == 1 ? count : 0);
    dip_node label = add_label(renderer, (dip_point){0, 0}, "", (dip_text_style){0});
    static const uint64_t letters[] = {0, 1, 1, 10, 3};
    ck_assert_uint_eq(shaped_by_setting(renderer, label, text, style), letters[_i] * count);
    rig_paint(renderer);
    ck_assert_uint_eq(caret_before(renderer, text, style, strlen(text)).offset, strlen(text));
    ck_assert_uint_eq(shaped_by_setting(renderer, label, text, style), 0);
    free(runs);
    free(text);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, changing_one_run_shapes_only_that_and_a_colour_shapes_nothing);
    tcase_add_loop_test(tests, a_log_shapes_only_the_line_that_it_gains_even_as_it_drops_its_first,
                        0, 3);
    tcase_add_loop_test(tests, a_label_that_swells_or_tilts_stops_tracing_once_it_is_warm, 0, 2);
    tcase_add_test(tests, a_steady_frame_allocates_nothing);
    tcase_add_test(tests, the_images_of_emoji_are_decoded_when_drawn_and_released_when_long_unused);
    tcase_add_loop_test(tests, a_very_long_text_of_any_kind_shapes_each_letter_once, 0, 5);
}
