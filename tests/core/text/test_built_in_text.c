/* Text that names no font, in every build. */
#include "core/text/text_rig.h"

START_TEST(a_style_of_zeros_draws_letters_and_not_boxes)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 60, 40);
    dip_text_style style = {0};
    dip_text_metrics metrics = measure(renderer, "Hi\nyou", style);
    ck_assert_float_eq(metrics.size, 16);
    ck_assert_int_eq(metrics.glyph_count, 5);
    ck_assert_double_eq_tol(metrics.box.height, 2 * metrics.line_height, 1e-4);
    assert_unlike(draw(renderer, "a", style), draw(renderer, "漢", style));
    assert_alike(draw(renderer, "字", style), draw(renderer, "漢", style), 0);
    assert_alike(draw(renderer, "👩" ZWJ "👧", style), draw(renderer, "漢", style), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(its_weights_grow_from_thin_to_bold)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    static const int32_t weights[] = {100, 400, 0, 700, 1000};
    static const double strokes[] = {0.04, 1 / 12.0, 1 / 12.0, 0.14, 0.14}; /* In ems. */
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        dip_text_style style = {.size = 100, .weight = weights[i]};
        ck_assert_double_eq_tol(measure(renderer, "|", style).bounds.width, 100 * strokes[i], 1e-3);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_letter_and_a_combining_mark_are_drawn_as_the_composed_letter)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 260, 50);
    dip_text_style style = {.size = 24};
    assert_alike(draw(renderer,
                      "Te\u0301i\u0308c\u0327n\u0303A\u030aVk\u0327s\u0326\u0391\u0301\u03b1\u0301"
                      "\u0438\u0306\u0435\u0308",
                      style),
                 draw(renderer,
                      "T\u00e9\u00ef\u00e7\u00f1\u00c5V\u0137\u0219\u0386\u03ac\u0439\u0451",
                      style),
                 0);
    /* A mark that it cannot compose is a box, and is not lost. */
    assert_alike(draw(renderer, "q" ACUTE, style), draw(renderer, "q漢", style), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_invisible_character_keeps_a_pair_kerned)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = {.size = 192};
    float apart = measure(renderer, "A", style).widest + measure(renderer, "V", style).widest;
    ck_assert_float_eq(measure(renderer, "A" SHY "V", style).widest, apart - 14);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_style_of_zeros_draws_letters_and_not_boxes);
    tcase_add_test(tests, its_weights_grow_from_thin_to_bold);
    tcase_add_test(tests, a_letter_and_a_combining_mark_are_drawn_as_the_composed_letter);
    tcase_add_test(tests, an_invisible_character_keeps_a_pair_kerned);
}
