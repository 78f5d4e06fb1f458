/* The axes, instances and weights of fonts. */
#include "core/text/text_rig.h"

#include <math.h>

static const BlockFont variable = {.is_variable = true};

/* Returns the width of I, which its outline and its advance must agree on. */
static double stem(dip_renderer *renderer, BlockFont font, dip_font_desc desc, int32_t weight)
{
    dip_text_style style = {.font = block_font(renderer, font, &desc), .size = 4, .weight = weight};
    dip_text_metrics metrics = measure(renderer, "I", style);
    ck_assert_double_eq_tol(metrics.widest, metrics.bounds.width + 1, 1e-6);
    return metrics.bounds.width;
}

START_TEST(a_font_starts_at_regular_and_takes_an_instance_then_axes_then_a_weight)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_font_desc desc = {0};
    ck_assert_double_eq(stem(renderer, variable, desc, 0), 2);
    ck_assert_double_eq(
        stem(renderer, (BlockFont){.is_variable = true, .left_out = "name"}, desc, 0), 2);
    desc.instance = "Bold";
    ck_assert_double_eq(stem(renderer, variable, desc, 0), 3);
    desc.axes = &(dip_font_axis){"wght", 250};
    desc.axis_count = 1;
    ck_assert_double_eq(stem(renderer, variable, desc, 0), 1.5);
    ck_assert_double_eq(stem(renderer, variable, desc, 550), 2.5);
    ck_assert_double_eq(stem(renderer, variable, desc, 1), 1);
    ck_assert_double_eq(stem(renderer, variable, desc, 1000), 3);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(weights_that_were_measured_in_one_order_are_drawn_in_another)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 9, 1);
    dip_text_style style = {.font = block_font(renderer, variable, NULL), .size = 4};
    ASSERT_DRAWS(renderer, "III", WITH_RUNS(style, {0, 1, .weight = 700}, {2, 3, .weight = 100}),
                 "WWW.WW.W.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_font_with_no_weight_axis_is_thickened_but_never_thinned)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 60, 70);
    const dip_font_desc desc = {0};
    ck_assert_double_eq(stem(renderer, (BlockFont){0}, desc, 100), 1);
    ck_assert_double_eq(stem(renderer, (BlockFont){0}, desc, 500), 1);
    dip_text_style style = block_style(renderer);
    style.size = 48;
    style.weight = 700;
    ck_assert_float_eq_tol(measure(renderer, "I", style).widest, 24 + 2, 1e-4F);
    Picture picture = draw(renderer, "I", style);
    for (int32_t x = 9; x <= 24; x++)
        ck_assert_uint_eq(picture_at(&picture, x, 30) & 255, x >= 10 && x < 10 + 12 + 2 ? 255 : 0);
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

static void assert_desc_refused(dip_renderer *renderer, BlockFont font, dip_font_desc desc,
                                const char *words)
{
    FontBytes file = block_font_file(font);
    ck_assert(!dip_font_decode(renderer, file.bytes, (size_t)file.size, &desc).id);
    assert_refused(renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, words);
}

#define AXIS(tag, value) ((dip_font_desc){.axes = &(dip_font_axis){tag, value}, .axis_count = 1})

START_TEST(a_bad_axis_or_instance_is_refused_with_those_that_the_font_has)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    const dip_font_desc black = {.instance = "Black"};
    assert_desc_refused(renderer, variable, black,
                        "no instance \"Black\"; it has Thin, Regular, Bold");
    assert_desc_refused(renderer, (BlockFont){0}, black, "it has none");
    assert_desc_refused(renderer, variable, AXIS("wdth", 100), "no axis \"wdth\"; it has wght");
    assert_desc_refused(renderer, (BlockFont){0}, AXIS("wght", 100), "is not a variable font");
    assert_desc_refused(renderer, variable, AXIS("wght", 701),
                        "given 701, but goes from 100 to 700");
    assert_desc_refused(renderer, variable, AXIS("wght", NAN), "goes from 100 to 700");
    assert_desc_refused(renderer, variable, AXIS(NULL, 100), "an axis's tag is NULL");
    assert_desc_refused(renderer, variable, (dip_font_desc){.axis_count = 1}, "axes is NULL");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_font_starts_at_regular_and_takes_an_instance_then_axes_then_a_weight);
    tcase_add_test(tests, weights_that_were_measured_in_one_order_are_drawn_in_another);
    tcase_add_test(tests, a_font_with_no_weight_axis_is_thickened_but_never_thinned);
    tcase_add_test(tests, a_bad_axis_or_instance_is_refused_with_those_that_the_font_has);
}
