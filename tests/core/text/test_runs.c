/* Styled runs: each field, how they wrap, order and reveal together, and picking them. */
#include "core/text/text_rig.h"

START_TEST(a_run_has_its_own_colour_highlight_and_rules)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 8, 4);
    dip_text_style style = block_style(renderer);
    ASSERT_DRAWS(renderer, "IIII", WITH_RUNS(style, {1, 2, .color = &red}, {3, 4, .color = &blue}),
                 "W.R.W.B.|W.R.W.B.|W.R.W.B.|........");
    ASSERT_DRAWS(renderer, "IIII", WITH_RUNS(style, {1, 3, .highlight = green}),
                 "W.WGWGW.|W.WGWGW.|W.WGWGW.|..GGGG..");
    ASSERT_DRAWS(renderer, "I I", WITH_RUNS(style, {1, 3, .color = &red, .underline = true}),
                 "W...R...|W...R...|W...R...|..RRRR..");
    ASSERT_DRAWS(renderer, "I I", WITH_RUNS(style, {0, 2, .strike = true}),
                 "W...W...|W...W...|WWWWW...|........");
    ASSERT_DRAWS(renderer, "II  ",
                 WITH_RUNS(style, {0, 0, .color = &red}, {1, 4, .underline = true}),
                 "W.W.....|W.W.....|W.W.....|..WW....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_run_has_its_own_font_size_and_weight_on_a_shared_baseline)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 8, 8);
    dip_text_style style = block_style(renderer);
    ASSERT_DRAWS(renderer, "III", WITH_RUNS(style, {1, 2, .size = 8}),
                 "..WW....|..WW....|..WW....|W.WW..W.|W.WW..W.|W.WW..W.|........|........");
    dip_text_metrics metrics = measure(renderer, "I\nII\nI", WITH_RUNS(style, {3, 4, .size = 8}));
    ck_assert_double_eq(metrics.box.height, 4 + 8 + 4);
    ck_assert_float_eq(metrics.widest, 2 + 4);
    ck_assert_float_eq(metrics.baseline, 3);
    dip_font variable = block_font(renderer, (BlockFont){.is_variable = true}, NULL);
    ASSERT_DRAWS(
        renderer, "II",
        WITH_RUNS(style, {0, 1, .font = variable}, {1, 2, .font = variable, .weight = 700}),
        "WW.WWW..|WW.WWW..|WW.WWW..|........|........|........|........|........");
    ASSERT_DRAWS(renderer, "IO", WITH_RUNS(style, {1, 2, .font = pixel_font(renderer, NULL)}),
                 "W.WWW...|W.W.W...|W.WWW...|........|........|........|........|........");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(runs_wrap_align_and_are_revealed_together)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 7, 8);
    dip_text_style style =
        WITH_RUNS(block_style(renderer), {1, 4, .color = &red, .highlight = blue});
    style.width = 7;
    ASSERT_DRAWS(renderer, "II II", style,
                 "W.RB...|W.RB...|W.RB...|..BB...|RBW....|RBW....|RBW....|BB.....");
    style.align = DIP_ALIGN_RIGHT;
    dip_node label = add_label(renderer, (dip_point){0, 0}, "II II", style);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_label_reveal(renderer, label, 3));
    ASSERT_SHOWS(renderer, "...W.RB|...W.RB|...W.RB|.....BB|.......|.......|.......|.......");
    ASSERT_OK(renderer, dip_label_reveal(renderer, label, 4));
    ASSERT_SHOWS(renderer, "...W.RB|...W.RB|...W.RB|.....BB|...RB..|...RB..|...RB..|...BB..");
    /* The runs belonged to the old text. */
    ASSERT_OK(renderer, dip_label_set_text(renderer, label, "II"));
    ASSERT_SHOWS(renderer, "...W.W.|...W.W.|...W.W.|.......|.......|.......|.......|.......");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_run_may_span_paragraphs_and_is_cut_by_the_ellipsis)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 9, 8);
    dip_text_style style = WITH_RUNS(block_style(renderer), {1, 9, .color = &red, .strike = true});
    style.width = 9;
    style.max_lines = 2;
    style.ellipsis = true;
    ASSERT_DRAWS(renderer, "II\r\nIIIII", style,
                 "W.R......|W.R......|W.RR.....|.........|R........|R........|RRRRRRRR.|.........");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(runs_are_reordered_with_their_paragraph)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 8, 8);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL), .size = 20};
    const char *text = "אב גד הו";
    dip_text_style styled = WITH_RUNS(style, {5, 9, .size = 40});
    double word = measure(renderer, "גד", style).widest;
    double widest = measure(renderer, text, styled).widest;
    ck_assert_double_eq_tol(widest, measure(renderer, text, style).widest + word, 1e-3);
    ck_assert_double_eq_tol(caret_before(renderer, text, styled, 0).box.x, widest, 1e-3);
    ck_assert_double_eq_tol(caret_before(renderer, text, styled, 5).box.x -
                                caret_before(renderer, text, styled, 9).box.x,
                            2 * word, 1e-3);
    ck_assert_double_eq_tol(caret_before(renderer, text, styled, strlen(text)).box.x, 0, 1e-3);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The runs differ only in green and blue, so the red channel must not change. */
START_TEST(a_colour_moves_no_glyph_even_inside_a_ligature_or_a_joined_word)
{
    static const char *const texts[] = {"AVAToW", "office fly", "بيتلاسلام"};
    dip_renderer *renderer = rig_open(THIS_BACKEND, 180, 60);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL), .size = 30};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        for (size_t at = 0, next = 0; texts[i][at]; at = next) {
            next = step_from(renderer, texts[i], DIP_NEXT_GRAPHEME, at);
            Picture plain = draw(renderer, texts[i], style);
            Picture colored = draw(renderer, texts[i], WITH_RUNS(style, {at, next, .color = &red}));
            ck_assert(texts[i][at] == ' ' || picture_count(&colored, OPAQUE(255, 0, 0)) > 0);
            for (int32_t j = 0; j < 180 * 60; j++) {
                Pixel level = colored.pixels[j] & 255;
                colored.pixels[j] = OPAQUE(level, level, level);
            }
            assert_alike(colored, plain, 0);
        }
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_weight_that_a_font_ignores_keeps_its_kerning)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 8, 8);
    dip_text_style style = {.font = pixel_font(renderer, NULL)};
    ck_assert_float_eq(measure(renderer, "LT", WITH_RUNS(style, {1, 2, .weight = 700})).widest, 7);
    dip_renderer_destroy(renderer);
}
END_TEST

static uint64_t run_at(dip_renderer *renderer, double x, double y, dip_pick_mode mode)
{
    dip_hit hit;
    ASSERT_OK(renderer,
              dip_pick(renderer, (dip_point){x, y}, &(dip_pick_desc){.mode = mode}, &hit));
    return hit.run_user;
}

START_TEST(a_pick_gives_the_user_value_of_a_run_that_shows)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 16, 16);
    dip_text_run runs[] = {{1, 2, .user = 7}, {2, 5, .user = UINT64_MAX}};
    dip_text_style style = with_runs(block_style(renderer), runs, 2);
    dip_node label = add_label(renderer, (dip_point){2, 2}, "III\nII", style);
    rig_paint(renderer);
    const uint64_t users[] = {0, 0, 0, 0, 7, 7, UINT64_MAX, UINT64_MAX, 0};
    for (size_t x = 0; x < COUNT_OF(users); x++) {
        ck_assert_uint_eq(run_at(renderer, (double)x + 0.5, 3, DIP_PICK_SHAPE), users[x]);
        ck_assert_uint_eq(run_at(renderer, (double)x + 0.5, 3, DIP_PICK_ALPHA),
                          x % 2 ? 0 : users[x]);
    }
    ck_assert_uint_eq(run_at(renderer, 2.5, 7, DIP_PICK_SHAPE), UINT64_MAX);
    ck_assert_uint_eq(run_at(renderer, 4.5, 7, DIP_PICK_SHAPE), 0);
    runs[0].user = 8;
    ASSERT_OK(renderer, dip_label_set_style(renderer, label, &style));
    ASSERT_OK(renderer, dip_label_reveal(renderer, label, 2));
    ASSERT_OK(renderer, dip_node_set_position(renderer, label, (dip_point){10, 2}));
    ASSERT_OK(renderer, dip_node_set_rotation(renderer, label, 90));
    rig_paint(renderer);
    ck_assert_uint_eq(run_at(renderer, 8.5, 4.5, DIP_PICK_SHAPE), 8);
    ck_assert_uint_eq(run_at(renderer, 8.5, 6.5, DIP_PICK_SHAPE), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_run_on_the_canvas_is_not_picked_through_what_covers_or_clips_it)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 16, 16);
    dip_text_style plain = block_style(renderer);
    dip_text_style link = WITH_RUNS(plain, {0, 4, .user = 7});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, 16, 16}, blue));
    ASSERT_OK(renderer, dip_canvas_set_clip(renderer, &(dip_rect){0, 0, 12, 16}));
    ASSERT_OK(renderer, dip_canvas_text(renderer, (dip_point){0, 0}, "WWWW", &link));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){4, 0, 4, 4}, red));
    ASSERT_OK(renderer, dip_canvas_text(renderer, (dip_point){8, 0}, "W", &plain));
    rig_paint(renderer);
    for (int32_t i = 0; i < 4; i++)
        ck_assert_uint_eq(run_at(renderer, 4 * i + 1, 1, DIP_PICK_SHAPE), i == 0 ? 7 : 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_run_has_its_own_colour_highlight_and_rules);
    ADD_ON_BOTH_BACKENDS(tests, a_run_has_its_own_font_size_and_weight_on_a_shared_baseline);
    ADD_ON_BOTH_BACKENDS(tests, runs_wrap_align_and_are_revealed_together);
    ADD_ON_BOTH_BACKENDS(tests, a_run_may_span_paragraphs_and_is_cut_by_the_ellipsis);
    ADD_ON_BOTH_BACKENDS(tests, a_colour_moves_no_glyph_even_inside_a_ligature_or_a_joined_word);
    if (is_rerun_for_es())
        return;
    tcase_add_test(tests, runs_are_reordered_with_their_paragraph);
    tcase_add_test(tests, a_weight_that_a_font_ignores_keeps_its_kerning);
    tcase_add_test(tests, a_pick_gives_the_user_value_of_a_run_that_shows);
    tcase_add_test(tests, a_run_on_the_canvas_is_not_picked_through_what_covers_or_clips_it);
}
