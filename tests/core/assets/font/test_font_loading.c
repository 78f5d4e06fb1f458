/* WOFF and WOFF2, the one copy of a file, and loading bitmap fonts alone. */
#include "core/text/text_rig.h"
#include "support/scratch.h"

#define SANS DEJAVU_FOLDER "/DejaVuSans.ttf"

START_TEST(a_woff_keeps_its_kerning_axes_and_colours)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 9, 1);
    FontBytes table = plain_color_table();
    BlockFont font = {.is_variable = true, .colors = &table, .wrapper = (FontWrapper)_i};
    FontBytes file = block_font_file(font);
    write_scratch_file("font", file.bytes, (size_t)file.size);
    dip_text_style style = {.font = dip_font_load(renderer, "font", NULL), .size = 4};
    must_exist(renderer, style.font.id);
    ASSERT_DRAWS(renderer, "IM" SMILE, style, "WWWWW.WWR");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_woff_that_is_cut_short_or_claims_too_much_is_refused)
{
    Ledger ledger = {0};
    dip_renderer *renderer = open_with_ledger(&ledger, 1, 1);
    FontBytes file = block_font_file((BlockFont){.wrapper = (FontWrapper)_i});
    ck_assert(!dip_font_decode(renderer, file.bytes, (size_t)file.size - 40, NULL).id);
    assert_refused(renderer, DIP_ERROR_FORMAT, DIP_ERROR_FORMAT,
                   "the WOFF is corrupt, or cut short");
    file.bytes[16] = 0x7f;
    ck_assert(!dip_font_decode(renderer, file.bytes, (size_t)file.size, NULL).id);
    assert_refused(renderer, DIP_ERROR_LIMIT, DIP_ERROR_LIMIT, "the font unpacks to over");
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(ledger.blocks, 0);
}
END_TEST

START_TEST(fonts_from_one_file_share_one_copy_until_the_last_has_gone)
{
    static uint8_t bytes[1 << 20];
    size_t size = read_whole_file(SANS, bytes, sizeof bytes);
    Ledger ledger = {0};
    dip_renderer *renderer = open_with_ledger(&ledger, 40, 40);
    rig_paint(renderer);
    size_t before = ledger.bytes;
    /* There is never room for a second copy, even for a moment. */
    ledger.most_bytes = before + size * 3 / 2;
    dip_font first = outline_font(renderer, "Sans", NULL);
    ck_assert_uint_gt(ledger.bytes, before + size);
    dip_font second = {must_exist(renderer, dip_font_decode(renderer, bytes, size, NULL).id)};
    ledger.most_bytes = 0;
    dip_font third = outline_font(renderer, "Sans", &(dip_font_desc){.hinted = true});
    ck_assert_uint_lt(ledger.bytes, before + size * 3 / 2);
    memset(bytes, 0, size);
    ASSERT_OK(renderer, dip_font_destroy(renderer, first));
    ASSERT_OK(renderer, dip_font_destroy(renderer, third));
    ck_assert_int_eq(measure(renderer, "fi", (dip_text_style){.font = second}).glyph_count, 1);
    ASSERT_OK(renderer, dip_font_destroy(renderer, second));
    ck_assert_uint_lt(ledger.bytes, before + size / 4);
    dip_renderer_destroy(renderer);
}
END_TEST

/* FreeType sets a variable font and its hinter up when they are first used. */
START_TEST(a_font_that_ran_out_of_memory_at_any_point_can_be_used_again)
{
    Picture expected = {0};
    bool was_refused = true;
    for (size_t run = 0; was_refused; run++) {
        Ledger ledger = {0};
        dip_renderer *renderer = open_with_ledger(&ledger, 30, 16);
        dip_text_style style = {.font = block_font(renderer, (BlockFont){.is_variable = true},
                                                   &(dip_font_desc){.hinted = true}),
                                .size = 13};
        rig_paint(renderer);
        ledger_ration(&ledger, run / 2, run == 0 ? 0 : run % 2 ? 1 : 1000);
        dip_node label = dip_label_create(renderer, NULL, "IM", &style);
        dip_paint(renderer, 1);
        was_refused = ledger_ration(&ledger, 0, 0) > 0 || run == 0;
        if (!label.id)
            add_label(renderer, (dip_point){0, 0}, "IM", style);
        ASSERT_OK(renderer, dip_paint(renderer, 2));
        Picture picture = picture_of_backbuffer(renderer);
        expected = run == 0 ? picture_of_backbuffer(renderer) : expected;
        assert_pictures_match(&picture, &expected, 0);
        picture_free(&picture);
        dip_renderer_destroy(renderer);
        ck_assert_uint_eq(ledger.blocks, 0);
    }
    picture_free(&expected);
}
END_TEST

START_TEST(the_bitmap_loader_reads_a_bmfont_and_names_the_loader_of_any_other)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 1);
    static const char font[] = "info size=1 smooth=0\ncommon lineHeight=1 base=1\n"
                               "page id=0 file=\"page.png\"\n"
                               "char id=65 x=0 y=0 width=1 height=1 xadvance=2\n";
    write_scratch_file("font.fnt", font, strlen(font));
    ASSERT_OK(renderer, dip_save_png(renderer, "page.png", (dip_size){2, 1}, (dip_color[2]){red}));
    dip_text_style style = {.font = dip_font_load_bitmap(renderer, "font.fnt", NULL)};
    ASSERT_DRAWS(renderer, "AA", style, "R.R.");
    ck_assert(!dip_font_load_bitmap(renderer, SANS, NULL).id);
    assert_refused(renderer, DIP_ERROR_FORMAT, DIP_ERROR_FORMAT,
                   "DejaVuSans.ttf: this is not a BMFont; dip_font_load() reads other fonts");
    ck_assert(!dip_font_load_bitmap(renderer, "font.fnt", &(dip_font_desc){.instance = "Bold"}).id);
    assert_refused(renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "a BMFont has no axes");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_woff_keeps_its_kerning_axes_and_colours, WRAPPER_NONE,
                        WRAPPER_WOFF2 + 1);
    tcase_add_loop_test(tests, a_woff_that_is_cut_short_or_claims_too_much_is_refused, WRAPPER_WOFF,
                        WRAPPER_WOFF2 + 1);
    tcase_add_test(tests, fonts_from_one_file_share_one_copy_until_the_last_has_gone);
    tcase_add_test(tests, a_font_that_ran_out_of_memory_at_any_point_can_be_used_again);
    tcase_add_test(tests, the_bitmap_loader_reads_a_bmfont_and_names_the_loader_of_any_other);
}
