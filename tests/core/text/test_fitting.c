/* How text fills its box: spaces, line ends, hyphens, spacing, heights, shrinking and gliding. */
#include "core/text/text_rig.h"

START_TEST(each_of_unicodes_spaces_is_a_gap_in_a_font_that_lacks_it)
{
    static const struct {
        const char *text;
        float pixels;
    } spaces[] = {{"\u00a0", 2}, {"\u1680", 2}, {"\u2000", 2}, {"\u2001", 4}, {"\u2002", 2},
                  {"\u2003", 4}, {"\u2004", 1}, {"\u2005", 1}, {"\u2006", 1}, {"\u2007", 1},
                  {"\u2008", 2}, {"\u2009", 1}, {"\u200a", 1}, {"\u202f", 2}, {"\u205f", 1},
                  {"\u3000", 4}, {"\t", 8},     {"\u200b", 0}, {"\ufeff", 0}};
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = {.font = pixel_font(renderer, NULL)};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        dip_text_metrics metrics = measure(renderer, spaces[i].text, style);
        ck_assert_msg(metrics.advance == spaces[i].pixels && metrics.bounds.width == 0, "space %zu",
                      i);
    }
    style.width = 7;
    ck_assert_int_eq(caret_before(renderer, "I I\u2009II", style, 6).line, 1);
    ck_assert_int_eq(caret_before(renderer, "I I\u202fI", style, 2).line, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(both_separators_end_a_line_and_only_one_ends_a_direction)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL), .width = 100};
    dip_caret caret = caret_before(renderer, "א" LINE_SEPARATOR "a", style, 5);
    ck_assert(caret.line == 1 && caret.box.x == 100);
    caret = caret_before(renderer, "א" PARAGRAPH_SEPARATOR "a", style, 5);
    ck_assert(caret.line == 1 && caret.box.x == 0);
    ck_assert_int_eq(measure(renderer, "\u2027\u202f\u2030", style).line_count, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_soft_hyphen_shows_only_where_it_breaks)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 8, 8);
    dip_text_style styles[] = {block_style(renderer), {.font = pixel_font(renderer, NULL)}};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        styles[i].width = 8;
        ASSERT_DRAWS(renderer, "I" SHY "I" SHY "I" SHY "I", styles[i],
                     "W.W.W.W.|W.W.W.W.|W.W.W.W.|........|........|........|........|........");
        ASSERT_DRAWS(renderer, "I" SHY "I" SHY "I" SHY "II", styles[i],
                     "W.W.....|W.W.WW..|W.W.....|........|W.W.W...|W.W.W...|W.W.W...|........");
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_soft_hyphen_breaks_between_letters_that_would_form_a_ligature)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 70, 60);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL), .width = 45};
    assert_alike(draw(renderer, "Auf" SHY "lage", style),
                 draw(renderer, "Auf\u200b" SHY "lage", style), 0);
    ck_assert_double_eq(caret_before(renderer, "Auf" SHY "lage", style, 5).box.x, 0);
    assert_alike(draw(renderer, "بي" SHY "ت", style), draw(renderer, "بيت", style), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(letter_spacing_lies_between_letters_that_are_not_joined)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 10, 4);
    dip_text_style style = block_style(renderer);
    style.letter_spacing = 1;
    style.width = 10;
    style.align = DIP_ALIGN_RIGHT;
    ASSERT_DRAWS(renderer, "III", style, "..W..W..W.|..W..W..W.|..W..W..W.|..........");
    style.width = 8;
    ck_assert_int_eq(measure(renderer, "III", style).line_count, 1);
    dip_text_style plain = {.font = outline_font(renderer, "Sans", NULL)};
    dip_text_style spaced = plain;
    spaced.letter_spacing = 5;
    ck_assert_int_eq(measure(renderer, "fi", spaced).glyph_count, 2);
    float joined = measure(renderer, "سلام", plain).widest;
    ck_assert_float_eq(measure(renderer, "سلام", spaced).widest, joined);
    spaced.width = joined - 1;
    spaced.features = "liga";
    ck_assert_int_eq(measure(renderer, "سلام", spaced).line_count, 2);
    ck_assert_int_eq(measure(renderer, "fi", spaced).glyph_count, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(lines_beyond_the_height_are_left_out_but_never_the_first)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = block_style(renderer);
    style.width = 5;
    static const struct {
        float height;
        int32_t lines;
    } cases[] = {{16, 4}, {15.9F, 3}, {8, 2}, {1, 1}, {12, 3}, {99, 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        style.height = cases[i].height;
        dip_text_metrics metrics = measure(renderer, "M M\nM M", style);
        ck_assert_int_eq(metrics.line_count, cases[i].lines);
        ck_assert_int_eq(metrics.truncated, cases[i].lines < 4);
    }
    style.max_lines = 1;
    ck_assert_int_eq(measure(renderer, "M M\nM M", style).line_count, 1);
    style.max_lines = 0;
    style.height = 13;
    ck_assert_int_eq(measure(renderer, "M\nI\nM", WITH_RUNS(style, {2, 3, .size = 8})).line_count,
                     2);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(text_shrinks_until_it_is_whole_and_no_further)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = block_style(renderer);
    style.size = 68;
    style.min_size = 4;
    style.width = 80;
    ck_assert_float_eq(measure(renderer, "W", style).size, 68);
    ck_assert_float_eq(measure(renderer, "WWWW", style).size, 20);
    ck_assert_float_eq(measure(renderer, "WW WW", style).size, 40);
    ck_assert_float_eq(measure(renderer, "WW", WITH_RUNS(style, {0, 1, .size = 204})).size, 20);
    style.height = 60.5F;
    ck_assert_float_eq(measure(renderer, "WW WW", style).size, 30);
    style.max_lines = 1;
    ck_assert_float_eq(measure(renderer, "WW WW", style).size, 17);
    style.min_size = 34;
    dip_text_metrics metrics = measure(renderer, "WW WW", style);
    ck_assert(metrics.size == 34 && metrics.truncated);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(spacing_shrinks_with_a_label_whatever_it_showed_before)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 8, 4);
    dip_text_style style = block_style(renderer);
    style.letter_spacing = 2;
    dip_node label = add_label(renderer, (dip_point){0, 0}, "II", style);
    ASSERT_SHOWS(renderer, "W...W...|W...W...|W...W...|........");
    style.size = 8;
    style.min_size = style.height = 4;
    ASSERT_OK(renderer, dip_label_set_style(renderer, label, &style));
    ASSERT_SHOWS(renderer, "W..W....|W..W....|W..W....|........");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_gliding_label_lies_between_rows_and_another_steps)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 1, 4);
    dip_text_style style = block_style(renderer);
    dip_node label = add_label(renderer, (dip_point){0, 0.5}, "I", style);
    ASSERT_SHOWS(renderer, ".|W|W|W");
    style.glides = true;
    ASSERT_OK(renderer, dip_label_set_style(renderer, label, &style));
    ASSERT_SHOWS(renderer, "w|W|W|w");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_gliding_label_lies_between_rows_and_another_steps);
    if (is_rerun_for_es())
        return;
    tcase_add_test(tests, each_of_unicodes_spaces_is_a_gap_in_a_font_that_lacks_it);
    tcase_add_test(tests, both_separators_end_a_line_and_only_one_ends_a_direction);
    tcase_add_test(tests, a_soft_hyphen_shows_only_where_it_breaks);
    tcase_add_test(tests, a_soft_hyphen_breaks_between_letters_that_would_form_a_ligature);
    tcase_add_test(tests, letter_spacing_lies_between_letters_that_are_not_joined);
    tcase_add_test(tests, lines_beyond_the_height_are_left_out_but_never_the_first);
    tcase_add_test(tests, text_shrinks_until_it_is_whole_and_no_further);
    tcase_add_test(tests, spacing_shrinks_with_a_label_whatever_it_showed_before);
}
