/* Nothing in a text shows through another part of it: not its outline, nor an overlapping contour.
 */
#include "core/text/text_rig.h"

#include <math.h>

/* The text is "II" at size 16, with an outline of 3. The stems are 4 wide and 4 apart, so their
 * outlines overlap between them. */
enum {
    MARGIN = 8,
    ROW = MARGIN + 6,
    IN_OUTLINE = MARGIN - 2,
    IN_STEM = MARGIN + 1,
    IN_BOTH_OUTLINES = MARGIN + 5
};

static const dip_color ground = {0, 200, 0, 255};

static const struct {
    uint8_t fill, outline;
    float opacity;
} cases[] = {{255, 255, 0.5F}, {128, 128, 1}, {255, 100, 1},
             {100, 255, 1},    {0, 255, 1},   {60, 180, 0.75F}};

/* The picture is rounded to bytes when it is drawn, and again when it is blended. */
static void assert_over_ground(const Picture *picture, int32_t x, dip_color color, double alpha)
{
    dip_color found = pixel_to_color(picture_at(picture, x, ROW));
    ck_assert_msg(fabs(found.r - color.r * alpha) <= 2 && fabs(found.b - color.b * alpha) <= 2 &&
                      fabs(found.g - ground.g * (1 - alpha)) <= 2,
                  "at %d, an alpha of %g gave %d %d %d", x, alpha, found.r, found.g, found.b);
}

START_TEST(a_fill_and_its_outline_each_lie_once_over_the_ground)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 32, 32);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, ground));
    dip_text_style style = block_style(renderer);
    style.size = 16;
    style.outline_width = 3;
    dip_node label = add_label(renderer, (dip_point){MARGIN, MARGIN}, "II", style);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        style.color = &(dip_color){255, 0, 0, cases[i].fill};
        style.outline_color = (dip_color){0, 0, 255, cases[i].outline};
        ASSERT_OK(renderer, dip_label_set_style(renderer, label, &style));
        ASSERT_OK(renderer, dip_node_set_opacity(renderer, label, cases[i].opacity));
        Picture picture = rig_render(renderer);
        double level = cases[i].opacity / 255.0;
        assert_over_ground(&picture, IN_STEM, red, cases[i].fill * level);
        assert_over_ground(&picture, IN_OUTLINE, blue, cases[i].outline * level);
        assert_over_ground(&picture, IN_BOTH_OUTLINES, blue, cases[i].outline * level);
        assert_over_ground(&picture, 0, blue, 0);
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_faded_label_hides_its_shadow_and_its_highlight)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 3, 4);
    dip_text_style style = WITH_RUNS(block_style(renderer), {0, 1, .highlight = green});
    style.color = &red;
    style.shadow_offset.y = 1;
    style.shadow_color = blue;
    dip_node label = add_label(renderer, (dip_point){0, 0}, "I", style);
    ASSERT_OK(renderer, dip_node_set_opacity(renderer, label, 128 / 255.0F));
    ASSERT_SHOWS(renderer, "rg.|rg.|rg.|bg.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(overlapping_contours_do_not_double_an_edge)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 3, 4);
    ASSERT_DRAWS(renderer, "X", block_style(renderer), "Ww.|Ww.|Ww.|...");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_fill_and_its_outline_each_lie_once_over_the_ground);
    ADD_ON_BOTH_BACKENDS(tests, a_faded_label_hides_its_shadow_and_its_highlight);
    ADD_ON_BOTH_BACKENDS(tests, overlapping_contours_do_not_double_an_edge);
}
