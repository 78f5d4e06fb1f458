/* Text in outline fonts: shaping, order, fallback, sharpness and their memory. */
#include "core/base/ledger.h"
#include "support/fonts.h"
#include "support/mosaic.h"
#include "support/scratch.h"

#include <math.h>
#include <string.h>

/* Unicode's isolates, as bytes, since compilers warn of the characters. */
#define FSI "\xe2\x81\xa8"
#define PDI "\xe2\x81\xa9"

static dip_text_metrics measure(dip_renderer *renderer, const char *text, dip_text_style style)
{
    dip_text_metrics metrics;
    ASSERT_OK(renderer, dip_measure_text(renderer, text, &style, &metrics));
    return metrics;
}

static Picture draw(dip_renderer *renderer, const char *text, dip_text_style style)
{
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_text(renderer, (dip_point){10, 10}, text, &style));
    return rig_render(renderer);
}

/* Compares two pictures, and frees both. */
static void assert_alike(Picture a, Picture b, int32_t tolerance)
{
    assert_pictures_match(&a, &b, tolerance);
    picture_free(&a);
    picture_free(&b);
}

/* On a failure, what was drawn stays in the test's folder as scripts.png. */
START_TEST(five_scripts_look_as_pinned)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 420, 240);
    dip_font sans = outline_font(renderer, "Sans", NULL);
    dip_text_style style = {.font =
                                outline_font(renderer, "Serif", &(dip_font_desc){.fallback = sans}),
                            .size = 22,
                            .width = 400,
                            .max_lines = 8,
                            .ellipsis = true};
    Picture drawn = draw(renderer,
                         "AVATAR, office, naïve, e\xcc\x81, \xff, 漢\n"
                         "Το φως του φάρου γυρίζει.\n"
                         "Маяк светит всю ночь.\n"
                         "ضوء المنارة (السَّلام) 123\n"
                         "אוֹר המגדלור (Diptych 2D)!\n"
                         "Left, then ימינה ושמאלה, and on.\n"
                         "يدور ضوء المنارة طوال الليل فوق البحر ويهدي السفن إلى الميناء حتى يطلع "
                         "الصباح وتعود القوارب الصغيرة إلى الشاطئ",
                         style);
    ASSERT_OK(renderer, dip_save_screenshot(renderer, "scripts.png"));
    assert_alike(drawn, rig_load_png(PICTURES "scripts.png"), _i == DIP_BACKEND_GPU);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(pairs_are_kerned_and_joined)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 120, 60);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL), .size = 32};
    ck_assert_float_lt(measure(renderer, "AV", style).widest,
                       measure(renderer, "A", style).widest + measure(renderer, "V", style).widest -
                           1);
    ck_assert_int_eq(measure(renderer, "fi", style).glyph_count, 1);
    ck_assert_int_eq(measure(renderer, "q\xcc\x81", style).glyph_count, 1);
    /* Against Unicode's own glyphs for a ligature, and for each letter's joined form. */
    assert_alike(draw(renderer, "fi", style), draw(renderer, "\ufb01", style), 0);
    assert_alike(draw(renderer, "\u0628\u064a\u062a", style),
                 draw(renderer, "\ufe91\ufef4\ufe96", style), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(right_to_left_text_starts_and_is_revealed_from_the_right)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 120, 60);
    dip_text_style style = {
        .font = outline_font(renderer, "Sans", NULL), .width = 100, .revealed = &(int32_t){1}};
    dip_text_style right = {.font = style.font, .width = 100, .align = DIP_ALIGN_RIGHT};
    assert_alike(draw(renderer, "\u05d0\u05d1\u05d2", style), draw(renderer, "\u05d0", right), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(any_character_is_laid_out_and_a_flag_is_not_parted)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL)};
    for (uint32_t first = 0; first < 0x20000; first += 256) {
        char text[256 * 4 + 1] = {0};
        char *end = text;
        for (uint32_t code = first; code < first + 256; code++) {
            int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
            *end++ = (char)(following ? 0xff80U >> following | code >> 6 * following : code | 1);
            while (following-- > 0)
                *end++ = (char)(0x80 | (code >> 6 * following & 0x3f));
        }
        ck_assert_int_gt(measure(renderer, text, style).glyph_count, 0);
    }
    float flag = measure(renderer, "\U0001f1eb\U0001f1f7", style).widest;
    style.width = 1.75F * flag;
    dip_text_metrics two = measure(renderer, "\U0001f1eb\U0001f1f7\U0001f1ee\U0001f1f9", style);
    ck_assert_int_eq(two.line_count, 2);
    ck_assert_float_eq(two.widest, flag);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_long_paragraph_keeps_its_direction_and_order_throughout)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 120, 200);
    /* The lines are 19 pixels apart, so that all are drawn alike. */
    dip_text_style style = {
        .font = outline_font(renderer, "Sans", NULL), .width = 70, .line_spacing = 19 / 18.625F};
    static char text[20000] = "\u05d0";
    for (int i = 0; i < 3000; i++)
        memcpy(&text[2 + 6 * i], " ab cd", 7);
    dip_text_metrics metrics = measure(renderer, text, style);
    ck_assert_int_gt(metrics.line_count, 1000);
    dip_node label = dip_label_create(renderer, NULL, text, &style);
    Picture first = {0};
    for (int line = 2; line + 20 < metrics.line_count; line += 8) {
        ASSERT_OK(renderer, dip_node_set_position(renderer, label, (dip_point){0, -19 * line}));
        Picture picture = rig_render(renderer);
        if (first.pixels)
            assert_pictures_match(&first, &picture, 0);
        picture_free(&first);
        first = picture;
    }
    picture_free(&first);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_longest_run_of_marks_isolates_or_brackets_does_not_hang)
{
    /* NOLINTNEXTLINE(misc-misleading-bidirectional): an isolate that is left open is the point. */
    static const char *const units[] = {"\u0301", "\u0301\u200d", FSI, (FSI "1" PDI), "[(]"};
    static char text[DIP_MAX_TEXT_BYTES + 1] = "\u05d0";
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL)};
    for (size_t unit = 0; unit < sizeof units / sizeof *units; unit++) {
        size_t length = strlen(units[unit]);
        for (size_t at = 2; at + length < sizeof text; at += length)
            memcpy(&text[at], units[unit], length + 1);
        ck_assert_int_eq(measure(renderer, text, style).line_count, 1);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_fallback_of_either_kind_gives_what_a_font_lacks)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 60, 60);
    dip_text_style sans = {.font = outline_font(renderer, "Sans", NULL)};
    dip_text_style alone = {.font = outline_font(renderer, "Serif", NULL)};
    dip_text_style backed = {
        .font = outline_font(renderer, "Serif", &(dip_font_desc){.fallback = sans.font})};
    dip_text_style pixels = {
        .font = pixel_font(renderer, &(dip_font_desc){.fallback = backed.font}), .size = 16};
    assert_alike(draw(renderer, "\u05d0", alone), draw(renderer, "\u6f22", alone), 0);
    assert_alike(draw(renderer, "\u05d0", backed), draw(renderer, "\u05d0", sans), 0);
    assert_alike(draw(renderer, "\xff", sans), draw(renderer, "\ufffd", sans), 0);
    float aleph = measure(renderer, "\u05d0", sans).widest;
    ASSERT_OK(renderer, dip_font_destroy(renderer, sans.font));
    ASSERT_OK(renderer, dip_font_destroy(renderer, backed.font));
    ck_assert_float_eq(measure(renderer, "O\u05d0", pixels).widest, 16 + aleph);
    dip_renderer_destroy(renderer);
}
END_TEST

static dip_box painted_box(const Picture *picture)
{
    double edges[] = {INFINITY, INFINITY, 0, 0};
    for (int32_t y = 0; y < picture->size.height; y++) {
        for (int32_t x = 0; x < picture->size.width; x++) {
            if (picture_at(picture, x, y) == OPAQUE(0, 0, 0))
                continue;
            edges[0] = fmin(edges[0], x);
            edges[1] = fmin(edges[1], y);
            edges[2] = fmax(edges[2], x + 1);
            edges[3] = fmax(edges[3], y + 1);
        }
    }
    return (dip_box){edges[0], edges[1], edges[2] - edges[0], edges[3] - edges[1]};
}

START_TEST(measuring_wrapping_and_drawing_agree)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 300, 400);
    dip_text_style style = {.font = outline_font(renderer, "Serif", NULL),
                            .outline_width = 2,
                            .outline_color = {255, 0, 0, 255},
                            .shadow_offset = {3, 4},
                            .shadow_color = {0, 255, 0, 255}};
    const char *text = "Jumpy fog, λυγμός and щавель; a well-lit quay.";
    for (int step = 0; step < 20; step++) {
        style.size = 9 + 1.37F * (float)step;
        style.width = 100 + 7.3F * (float)step;
        dip_text_metrics metrics = measure(renderer, text, style);
        style.width = metrics.widest;
        ck_assert_int_eq(measure(renderer, text, style).line_count, metrics.line_count);
        Picture picture = draw(renderer, text, style);
        dip_box painted = painted_box(&picture);
        ck_assert_double_eq_tol(painted.x - 10, metrics.bounds.x, 1.5);
        ck_assert_double_eq_tol(painted.y - 10, metrics.bounds.y, 1.5);
        ck_assert_double_eq_tol(painted.width, metrics.bounds.width, 2.5);
        ck_assert_double_eq_tol(painted.height, metrics.bounds.height, 2.5);
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(zoomed_text_is_as_sharp_as_large_text_and_crisp_text_has_two_colours)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 300, 300);
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL), .size = 256};
    Picture large = draw(renderer, "&", style);
    style.size = 8;
    mosaic_look(renderer, (dip_camera){.position = {10 - 10 / 32.0, 10 - 10 / 32.0}, .zoom = 32});
    assert_alike(draw(renderer, "&", style), large, 0);
    mosaic_look(renderer, (dip_camera){.zoom = 1});
    style =
        (dip_text_style){.font = outline_font(renderer, "Sans", &(dip_font_desc){.crisp = true}),
                         .width = 101,
                         .align = DIP_ALIGN_CENTER};
    Picture crisp = draw(renderer, "Centred", style);
    ck_assert_uint_gt(picture_count(&crisp, PIXEL_WHITE), 100);
    ck_assert_uint_eq(picture_count(&crisp, PIXEL_WHITE) + picture_count(&crisp, OPAQUE(0, 0, 0)),
                      300 * 300);
    picture_free(&crisp);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(endless_new_glyphs_stay_within_the_budget_and_corrupt_no_label)
{
    Ledger ledger = {0};
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = (dip_backend)_i, .logical = {200, 200}, .full_redraw = true},
        .allocator = ledger_allocator(&ledger)});
    dip_text_style style = {.font = outline_font(renderer, "Sans", NULL)};
    ck_assert(dip_label_create(renderer, NULL, "Still here", &style).id);
    Picture before = rig_render(renderer);
    /* These 15,000 glyphs would take many times the budget. A clip hides nearly all of each. */
    for (int frame = 0; frame < 100; frame++) {
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_set_clip(renderer, &(dip_rect){100, 130, 1, 1}));
        for (int i = 0; i < 150; i++) {
            style.size = 36 + (float)(frame * 150 + i) / 8192;
            ASSERT_OK(renderer, dip_canvas_text(renderer, (dip_point){90, 110}, "@", &style));
        }
        rig_paint(renderer);
    }
    ck_assert_uint_lt(ledger.bytes, 3 << 20);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    assert_alike(rig_render(renderer), before, 0);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    ADD_ON_BOTH_BACKENDS(tests, five_scripts_look_as_pinned);
    tcase_add_test(tests, pairs_are_kerned_and_joined);
    tcase_add_test(tests, right_to_left_text_starts_and_is_revealed_from_the_right);
    tcase_add_test(tests, any_character_is_laid_out_and_a_flag_is_not_parted);
    tcase_add_test(tests, a_long_paragraph_keeps_its_direction_and_order_throughout);
    if (!is_rerun_for_es())
        tcase_add_test(tests, the_longest_run_of_marks_isolates_or_brackets_does_not_hang);
    tcase_add_test(tests, a_fallback_of_either_kind_gives_what_a_font_lacks);
    tcase_add_test(tests, measuring_wrapping_and_drawing_agree);
    ADD_ON_BOTH_BACKENDS(tests,
                         zoomed_text_is_as_sharp_as_large_text_and_crisp_text_has_two_colours);
    ADD_ON_BOTH_BACKENDS(tests, endless_new_glyphs_stay_within_the_budget_and_corrupt_no_label);
}
