/* How text is laid out and painted, shown in a pixel font. */
#include "core/base/ledger.h"
#include "support/fonts.h"
#include "support/mosaic.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static dip_node add_label(dip_renderer *renderer, dip_node_desc node, const char *text,
                          dip_text_style style)
{
    return (dip_node){must_exist(renderer, dip_label_create(renderer, &node, text, &style).id)};
}

static dip_text_metrics measure(dip_renderer *renderer, const char *text, dip_text_style style)
{
    dip_text_metrics metrics;
    ASSERT_OK(renderer, dip_measure_text(renderer, text, &style, &metrics));
    return metrics;
}

START_TEST(glyphs_are_kerned_wrapped_and_aligned)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 10, 7);
    dip_text_style style = {.font = pixel_font(renderer, NULL), .width = 10};
    dip_node label = add_label(renderer, (dip_node_desc){0}, "LT  O", style);
    ASSERT_SHOWS(renderer,
                 "W..WWW....|W...W.....|WWW.W.....|..........|WWW.......|W.W.......|WWW.......");
    style.align = DIP_ALIGN_RIGHT;
    style.line_spacing = 0.75F;
    ASSERT_OK(renderer, dip_label_set_style(renderer, label, &style));
    ASSERT_OK(renderer, dip_font_destroy(renderer, style.font));
    ASSERT_SHOWS(renderer,
                 "...W..WWW.|...W...W..|...WWW.W..|......WWW.|......W.W.|......WWW.|..........");
    ASSERT_OK(renderer, dip_label_set_text(renderer, label, "I\r\n-"));
    ASSERT_SHOWS(renderer,
                 "........W.|........W.|........W.|..........|.......WW.|..........|..........");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(lines_end_where_they_may_and_else_where_they_must)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = {.font = pixel_font(renderer, NULL)};
    static const struct {
        const char *text;
        float width;
        int32_t lines;
        float widest;
    } cases[] = {{"", 0, 1, 0},        {"O\n", 0, 2, 4},           {"O\rO\r\n\nO", 0, 4, 4},
                 {"OO OO", 18, 1, 18}, {"OO OO", 17, 2, 8},        {"OO    ", 8, 1, 8},
                 {"OO-OO", 15, 2, 11}, {"OOOOO", 9, 3, 8},         {"O O", 1, 2, 4},
                 {"O\tO", 0, 1, 16},   {"\xef\xbb\xbfO", 0, 1, 4}, {"O O\xc2\xa0O", 13, 2, 10}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        style.width = cases[i].width;
        dip_text_metrics metrics = measure(renderer, cases[i].text, style);
        ck_assert_msg(metrics.line_count == cases[i].lines && metrics.widest == cases[i].widest &&
                          metrics.box.height == 4 * cases[i].lines,
                      "case %zu: %d lines, %g wide", i, metrics.line_count, (double)metrics.widest);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(each_bad_sequence_of_bytes_is_one_glyph)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = {.font = pixel_font(renderer, NULL)};
    static const struct {
        const char *text;
        int32_t glyphs;
    } cases[] = {
        {"\xc3\xa9", 1},     {"\xe2\x82\xac", 1}, {"\xf0\x9f\x98\x80", 1}, {"\xf4\x8f\xbf\xbf", 1},
        {"\xe2\x82O", 2},    {"\xf0\x9f\x98", 1}, {"\x80\x80", 2},         {"\xc0\x80", 2},
        {"\xe0\x80\x80", 3}, {"\xed\xa0\x80", 3}, {"\xf4\x90\x80\x80", 4}, {"\xf0\x8f\xbf\xbf", 4},
        {"\xffO", 2}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        ck_assert_msg(measure(renderer, cases[i].text, style).glyph_count == cases[i].glyphs,
                      "case %zu", i);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_missing_character_is_a_hollow_box)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 6, 7);
    add_label(renderer, (dip_node_desc){0}, "Q",
              (dip_text_style){.font = pixel_font(renderer, NULL), .size = 8});
    ASSERT_SHOWS(renderer, ".WWWW.|.W..W.|.W..W.|.W..W.|.W..W.|.WWWW.|......");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(what_does_not_fit_ends_in_an_ellipsis)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 14, 5);
    dip_text_style style = {
        .font = pixel_font(renderer, NULL), .width = 14, .max_lines = 1, .ellipsis = true};
    add_label(renderer, (dip_node_desc){0}, "I OOOO", style);
    ASSERT_SHOWS(renderer,
                 "W...WWW.......|W...W.W.......|W...WWW.W.W.W.|..............|..............");
    ck_assert(measure(renderer, "I\nI", style).truncated);
    ck_assert(!measure(renderer, "I OO\n", style).truncated);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(revealed_glyphs_are_where_they_will_finally_be)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 10, 1);
    dip_text_style style = {
        .font = pixel_font(renderer, NULL), .pivot = {1, 0}, .revealed = &(int32_t){0}};
    dip_node label = add_label(renderer, (dip_node_desc){.position = {10, 0}}, "I TI", style);
    ASSERT_SHOWS(renderer, "..........");
    ASSERT_OK(renderer, dip_label_reveal(renderer, label, 3));
    ASSERT_SHOWS(renderer, "W...WWW...");
    ASSERT_OK(renderer, dip_label_reveal(renderer, label, 5));
    ASSERT_OK(renderer, dip_label_set_text(renderer, label, "IIII"));
    ASSERT_OK(renderer, dip_label_reveal(renderer, label, 4));
    ASSERT_OK(renderer, dip_label_set_text(renderer, label, "IIIII"));
    ASSERT_SHOWS(renderer, "W.W.W.W...");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_shadow_lies_under_the_outline_and_that_under_the_glyphs)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 7, 4);
    dip_text_style style = {.font = pixel_font(renderer, NULL),
                            .color = (dip_color[]){mosaic_color('Y')},
                            .outline_width = 1,
                            .outline_color = mosaic_color('R'),
                            .shadow_offset = {1, 1},
                            .shadow_color = mosaic_color('B')};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_text(renderer, (dip_point){1, -1}, "..", &style));
    ASSERT_SHOWS(renderer, "RRRRR..|RYRYRB.|RRRRRB.|.BBBBB.");
    dip_box bounds = measure(renderer, "..", style).bounds;
    ck_assert(bounds.x == -1 && bounds.y == 1 && bounds.width == 6 && bounds.height == 4);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_pixel_font_centred_in_an_odd_box_has_only_two_colours)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 41, 16);
    dip_text_style style = {
        .font = pixel_font(renderer, NULL), .size = 8, .width = 41, .align = DIP_ALIGN_CENTER};
    dip_node label = add_label(renderer, (dip_node_desc){0}, "OIL", style);
    for (int step = 0; step < 16; step++) {
        ASSERT_OK(renderer,
                  dip_node_set_position(renderer, label, (dip_point){step / 16.0, step / 8.0}));
        Picture picture = rig_render(renderer);
        ck_assert_uint_eq(picture_count(&picture, PIXEL_WHITE), 4 * (8 + 3 + 5));
        ck_assert_uint_eq(picture_count(&picture, OPAQUE(0, 0, 0)), 41 * 16 - 4 * (8 + 3 + 5));
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_label_damages_only_its_bounds_and_is_picked_by_its_box_or_its_ink)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 320, 320);
    dip_text_style style = {.font = pixel_font(renderer, NULL)};
    dip_node label = add_label(renderer, (dip_node_desc){.position = {40, 40}}, "LOT", style);
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_label_set_text(renderer, label, "LOT"));
    ASSERT_OK(renderer, dip_label_set_style(renderer, label, &style));
    ASSERT_OK(renderer, dip_label_reveal(renderer, label, 99));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, dip_label_set_text(renderer, label, "OIL"));
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){41, 41}, NULL, &hit));
    ck_assert_uint_eq(hit.node.id, label.id);
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){41, 41},
                                 &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &hit));
    ck_assert(!hit.found);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(memory_is_flat_over_a_million_updates)
{
    Ledger ledger = {0};
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {64, 64}},
                            .allocator = ledger_allocator(&ledger)});
    dip_text_style style = {.font = pixel_font(renderer, NULL)};
    dip_node label = add_label(renderer, (dip_node_desc){0}, "", style);
    size_t requests = 0;
    for (int update = 0; update < 1000000; update++) {
        char text[16];
        snprintf(text, sizeof text, "%06d", update);
        dip_text_metrics metrics;
        if (dip_label_set_text(renderer, label, text) != DIP_OK ||
            (update % 4 == 0 && dip_measure_text(renderer, text, &style, &metrics) != DIP_OK))
            ck_abort_msg("%s", dip_last_error(renderer)->message);
        if (update % 1000 == 0)
            rig_paint(renderer);
        requests = update == 200000 ? ledger.requests : requests;
    }
    ck_assert_uint_eq(ledger.requests, requests);
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(ledger.blocks, 0);
}
END_TEST

START_TEST(an_absurd_style_or_text_is_refused)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_font font = pixel_font(renderer, NULL);
    dip_node label = add_label(renderer, (dip_node_desc){0}, "I", (dip_text_style){.font = font});
    assert_refused(
        renderer,
        dip_label_set_style(renderer, label, &(dip_text_style){.font = font, .size = 1e9F}),
        DIP_ERROR_LIMIT, "16384");
    assert_refused(
        renderer, dip_label_set_style(renderer, label, &(dip_text_style){.font = font, .size = -1}),
        DIP_ERROR_ARGUMENT, "size");
    assert_refused(
        renderer, dip_label_set_style(renderer, label, &(dip_text_style){.font = font, .align = 9}),
        DIP_ERROR_ARGUMENT, "align");
    assert_refused(renderer,
                   dip_label_set_style(renderer, label, &(dip_text_style){.font = {font.id + 1}}),
                   DIP_ERROR_STALE_ID, "font");
    assert_refused(renderer, dip_label_set_text(renderer, label, NULL), DIP_ERROR_ARGUMENT, "NULL");
    char *novel = calloc(DIP_MAX_TEXT_BYTES + 2, 1);
    memset(novel, 'I', DIP_MAX_TEXT_BYTES + 1);
    assert_refused(renderer, dip_label_set_text(renderer, label, novel), DIP_ERROR_LIMIT,
                   "1048576");
    ASSERT_SHOWS(renderer, "W.");
    ASSERT_OK(renderer, dip_label_set_text(renderer, label, novel + 1));
    ASSERT_SHOWS(renderer, "W.");
    free(novel);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, glyphs_are_kerned_wrapped_and_aligned);
    tcase_add_test(tests, lines_end_where_they_may_and_else_where_they_must);
    tcase_add_test(tests, each_bad_sequence_of_bytes_is_one_glyph);
    ADD_ON_BOTH_BACKENDS(tests, a_missing_character_is_a_hollow_box);
    ADD_ON_BOTH_BACKENDS(tests, what_does_not_fit_ends_in_an_ellipsis);
    ADD_ON_BOTH_BACKENDS(tests, revealed_glyphs_are_where_they_will_finally_be);
    ADD_ON_BOTH_BACKENDS(tests, the_shadow_lies_under_the_outline_and_that_under_the_glyphs);
    ADD_ON_BOTH_BACKENDS(tests, a_pixel_font_centred_in_an_odd_box_has_only_two_colours);
    tcase_add_test(tests, a_label_damages_only_its_bounds_and_is_picked_by_its_box_or_its_ink);
    tcase_add_test(tests, memory_is_flat_over_a_million_updates);
    tcase_add_test(tests, an_absurd_style_or_text_is_refused);
}
