/* Text in the system's fonts: scripts, emoji, features, languages, directions and hinting. */
#include "core/text/text_rig.h"
#include "support/scratch.h"

#include <stdio.h>

static const struct {
    const char *name, *font, *text;
} samples[] = {{"latin", FONT_INTER, "AVATAR To Wave -> 48.2 fjörd"},
               {"arabic", FONT_ARABIC, "السَّلامُ عليكم ورحمة الله ١٢٣"},
               {"hindi", FONT_DEVANAGARI, "हिन्दी क्षत्रिय किताब द्वार कार्य"},
               {"thai", FONT_THAI, "น้ำใจ ผู้ใหญ่ ที่นี่ ป่าไม้ กตัญญู"},
               {"cjk", FONT_CJK, "灯塔整夜发光。ひかり、カナ"},
               {"emoji", FONT_EMOJI,
                "😀👍🏽👩" ZWJ "👩" ZWJ "👧🇫🇷1\xef\xb8\x8f\xe2\x83\xa3❤\xef\xb8\x8f"}};

/* On a failure, what was drawn stays in the test's folder. */
START_TEST(each_script_looks_as_pinned)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 400, 64);
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        dip_text_style style = {.font = load_font(renderer, samples[i].font, NULL), .size = 24};
        Picture drawn = draw(renderer, samples[i].text, style);
        char path[1024];
        snprintf(path, sizeof path, "%s%s.png", PICTURES, samples[i].name);
        ASSERT_OK(renderer, dip_save_screenshot(renderer, path + strlen(PICTURES)));
        assert_alike(drawn, rig_load_png(path), THIS_BACKEND == DIP_BACKEND_GPU ? 2 : 0);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_emoji_sequence_is_one_picture_behind_a_font_that_has_its_characters)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 200, 60);
    dip_text_style style = {.font = world_font(renderer), .size = 24, .color = &blue};
    dip_text_style emoji = {.font = load_font(renderer, FONT_EMOJI, NULL), .size = 24};
    const char *text = samples[COUNT_OF(samples) - 1].text;
    ck_assert_int_eq(measure(renderer, text, style).glyph_count, 6);
    ck_assert_float_eq_tol(measure(renderer, text, style).widest,
                           6 * measure(renderer, "😀", emoji).widest, 1e-3F);
    /* The emoji font has no hyphen. */
    style.width = 45;
    assert_alike(draw(renderer, "😀" SHY "😀", style), draw(renderer, "😀-\n😀", style), 0);
    style.width = 0;
    dip_text_style sans = style;
    sans.font = outline_font(renderer, "Sans", NULL);
    assert_alike(draw(renderer, "1#❤😀\xef\xb8\x8e", style), draw(renderer, "1#❤😀", sans), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_line_is_as_tall_as_its_fallbacks_need)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style arabic = {.font = load_font(renderer, FONT_ARABIC, NULL)};
    dip_text_style style = {
        .font = block_font(renderer, (BlockFont){0}, &(dip_font_desc){.fallback = arabic.font})};
    double tall = measure(renderer, "س", arabic).box.height;
    ck_assert_double_gt(tall, 24);
    ck_assert_double_eq_tol(measure(renderer, "I\nIس\nI", style).box.height, 32 + tall, 1e-9);
    ck_assert_float_eq(measure(renderer, "Iس", style).line_height, 16);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_fallback_behind_a_bitmap_font_reads_right_to_left)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 90, 60);
    dip_text_style sans = {.font = outline_font(renderer, "Sans", NULL), .size = 20};
    dip_text_style style = {.font = pixel_font(renderer, &(dip_font_desc){.fallback = sans.font}),
                            .size = 20};
    assert_alike(draw(renderer, "سلام", style), draw(renderer, "سلام", sans), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The text is longer than what libthai is given at once. */
START_TEST(thai_wraps_between_words)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = {.font = load_font(renderer, FONT_THAI, NULL)};
    style.width = measure(renderer, "โรงเรียน", style).widest * 1.3F;
    const char *phrase = "ประเทศ";
    char *text = repeat(phrase, 200);
    ck_assert_int_eq(measure(renderer, text, style).line_count, 200);
    for (size_t i = 0; i < 200; i++)
        ck_assert_double_eq(caret_before(renderer, text, style, i * strlen(phrase)).box.x, 0);
    free(text);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(features_a_language_and_a_direction_reach_the_glyphs_and_stay_with_a_label)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 90, 60);
    dip_text_style style = {.font = load_font(renderer, FONT_INTER, NULL)};
    ck_assert_float_lt(measure(renderer, "1", style).widest, measure(renderer, "0", style).widest);
    style.features = " +tnum,,zzzz=3 ";
    ck_assert_float_eq(measure(renderer, "1", style).widest, measure(renderer, "0", style).widest);

    dip_text_style plain = {.font = outline_font(renderer, "Sans", NULL), .size = 24};
    style = plain;
    style.direction = DIP_TEXT_RIGHT_TO_LEFT;
    assert_alike(draw(renderer, "ab!", style), draw(renderer, "!ab", plain), 0);
    style.direction = DIP_TEXT_LEFT_TO_RIGHT;
    assert_alike(draw(renderer, "אב!", style), draw(renderer, "!אב", plain), 0);
    char features[] = "-liga";
    char language[] = "sr";
    style.language = language;
    assert_unlike(draw(renderer, "б", style), draw(renderer, "б", plain));
    style.features = features;
    ck_assert_int_eq(measure(renderer, "fi", style).glyph_count, 2);

    Picture expected = draw(renderer, "бfi", style);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    dip_node label = add_label(renderer, (dip_point){10, 10}, "", style);
    features[0] = language[0] = 0;
    ASSERT_OK(renderer, dip_label_set_text(renderer, label, "бfi"));
    assert_alike(rig_render(renderer), expected, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Counts the levels other than black and white down the middle of an E. */
static int32_t count_blurred_rows(dip_renderer *renderer, dip_text_style style)
{
    Picture picture = draw(renderer, "E", style);
    int32_t count = 0;
    for (int32_t y = 0; y < picture.size.height; y++) {
        Pixel level = picture_at(&picture, 15, y) & 255;
        count += level > 64 && level < 192;
    }
    picture_free(&picture);
    return count;
}

START_TEST(hinting_sharpens_small_letters_and_leaves_the_layout_and_large_ones)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 90, 90);
    dip_text_style plain = {.font = outline_font(renderer, "Sans", NULL), .size = 13};
    dip_text_style hinted = plain;
    hinted.font = outline_font(renderer, "Sans", &(dip_font_desc){.hinted = true});
    ck_assert_int_gt(count_blurred_rows(renderer, plain), 0);
    ck_assert_int_eq(count_blurred_rows(renderer, hinted), 0);
    ck_assert_float_eq(measure(renderer, "Level", hinted).widest,
                       measure(renderer, "Level", plain).widest);
    plain.size = hinted.size = 50;
    assert_alike(draw(renderer, "E", hinted), draw(renderer, "E", plain), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    ADD_ON_BOTH_BACKENDS(tests, each_script_looks_as_pinned);
    if (is_rerun_for_es())
        return;
    tcase_add_test(tests, an_emoji_sequence_is_one_picture_behind_a_font_that_has_its_characters);
    tcase_add_test(tests, a_line_is_as_tall_as_its_fallbacks_need);
    tcase_add_test(tests, a_fallback_behind_a_bitmap_font_reads_right_to_left);
    tcase_add_test(tests, thai_wraps_between_words);
    tcase_add_test(tests,
                   features_a_language_and_a_direction_reach_the_glyphs_and_stay_with_a_label);
    tcase_add_test(tests, hinting_sharpens_small_letters_and_leaves_the_layout_and_large_ones);
}
