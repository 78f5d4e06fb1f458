/* An SVG's text, in the caller's font and in the built-in one. */
#include "core/base/memory.h"
#include "support/block_font.h"
#include "support/fonts.h"
#include "support/svg_text.h"

static dip_font blocks(dip_renderer *renderer)
{
    return block_font(renderer, (BlockFont){0}, NULL);
}

#define TEXT(attributes, content) "<text y='3' font-size='4' " attributes ">" content "</text>"

static const char *const cases[][2] = {
    {TEXT("x='1' font-family='any' fill='red'", "I-"), "_R____|_R_RR_|_R____|______"},
    {"<text y='6' font-size='8'>.</text>", "___|___|___|___|.._|.._"},
    {TEXT("", "\n  I \t I  "), ".___.___"},
    {TEXT("xml:space='preserve'", " I  I"), "__._____."},
    {TEXT("", "IM"), "...._"},
    {TEXT("letter-spacing='1'", "II"), ".__._"},
    {TEXT("x='4' text-anchor='middle'", "II"), "__._.___"},
    {TEXT("x='6' text-anchor='end'", "I<tspan fill='red'>I</tspan>"), "__._R___"},
    {TEXT("x='0 3' dx='0 0 1'", "III"), ".__.__._"},
    {TEXT("", "I<tspan dy='1' fill='currentColor'>I</tspan><tspan display='none'>M</tspan>I"),
     ".____|._M_.|._M_.|__M_."},
    {"<linearGradient id='g'><stop offset='.5' stop-color='red'/><stop offset='.5' "
     "stop-color='blue'/></linearGradient>" TEXT("fill='url(#g)'", "W<tspan>W</tspan>"),
     "RRRRBBBB"},
    {"<clipPath id='c'>" TEXT("",
                              "II") "</clipPath>"
                                    "<rect width='9' height='9' fill='red' clip-path='url(#c)'/>",
     "R_R_"},
    {TEXT("x='1' fill='blue' stroke='red' stroke-width='2'", "W"), "RRRRRR_|RRBBRR_"}};

START_TEST(text_is_set_in_the_callers_font)
{
    assert_svg_shows(DIP_BACKEND_BITMAP, cases[_i][0], cases[_i][1], blocks);
}
END_TEST

START_TEST(without_a_font_text_is_as_wide_as_a_label)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 160, 60);
    dip_svg svg = svg_of_text(
        renderer, SVG_FILE("width='160' height='60'",
                           "<text id='t' x='9' y='44' font-size='40' fill='red'>Hello</text>"));
    dip_box bounds;
    dip_text_metrics metrics;
    ASSERT_OK(renderer, dip_svg_get_bounds(renderer, svg, "t", &bounds));
    ASSERT_OK(renderer,
              dip_measure_text(renderer, "Hello", &(dip_text_style){.size = 40}, &metrics));
    ck_assert_double_eq(bounds.x, 9);
    ck_assert_double_eq_tol(bounds.width, metrics.advance, 1);
    must_exist(renderer, dip_svg_node_create(renderer, NULL, &(dip_svg_picture){.svg = svg}).id);
    Picture picture = rig_render(renderer);
    ck_assert_uint_gt(picture_count(&picture, mosaic_pixel('R')), 200);
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_font_without_outlines_is_refused)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    dip_svg_file file = {.bytes = "<svg/>", .size = 6, .font = pixel_font(renderer, NULL)};
    ck_assert_uint_eq(dip_svg_import(renderer, &file).id, 0);
    assert_refused(renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "needs outlines");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    if (TESTS_HAVE_OUTLINES)
        ADD_FOR_EACH(tests, text_is_set_in_the_callers_font, cases);
    tcase_add_test(tests, without_a_font_text_is_as_wide_as_a_label);
    if (TESTS_HAVE_IMAGES)
        tcase_add_test(tests, a_font_without_outlines_is_refused);
}
