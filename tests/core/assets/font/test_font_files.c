/* Reading BMFonts in their three forms, and refusing fonts that are corrupt. */
#include "core/assets/archive.h"
#include "support/random.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HEAD "info size=-2 smooth=0\ncommon lineHeight=2 base=2\npage id=0 file='rgbw.png'\n"

/* A is red and green, and B is blue, a row lower and kerned one closer. */
static const uint8_t binary[] = {
    'B', 'M', 'F', 3,   /**/ 1, 3,   0,   0,   0,    0xfe, 0xff, 0x40, /**/ 2, 15, 0,      0,
    0,   2,   0,   2,   0,      4,   0,   1,   0,    1,    0,    0,    0,      0,  0,      0,
    3,   9,   0,   0,   0,      'r', 'g', 'b', 'w',  '.',  'p',  'n',  'g',    0,  /**/ 4, 40,
    0,   0,   0,   'A', 0,      0,   0,   0,   0,    0,    0,    2,    0,      1,  0,      0,
    0,   0,   0,   3,   0,      0,   15,  'B', 0,    0,    0,    2,    0,      0,  0,      1,
    0,   1,   0,   0,   0,      1,   0,   1,   0,    0,    15,   5,    10,     0,  0,      0,
    'A', 0,   0,   0,   'B',    0,   0,   0,   0xff, 0xff};

static const char *const texts[] = {
    HEAD "chars count=3\n"
         "char id=-1 x=0 y=0 width=0 height=0 xadvance=0\n"
         "char id=65 x=0 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15\n"
         "char id=66 x=2 y=0 width=1 height=1 yoffset=1 xadvance=1\n"
         "kernings count=1\nkerning first=65 second=66 amount=-1",
    "\xef\xbb\xbf\r\ninfo face='Caf\xc3\xa9 x=9' size=2 charset='' padding=0,0,0,0\r\n\r\n"
    "common\tlineHeight=2   base=2 \r\npage id=0 file='.\\rgbw.png'\r\n"
    "char id=65 letter=''' x=0 y=0 width=2 height=1 xadvance=3.0\r\n"
    "char id=66 letter=' ' x=2 y=0 width=1 height=1 yoffset=1 xadvance=1\r\n"
    "kerning first=65 second=66 amount=-1\r\n",
    "<?xml version='1.0'?><font><info size='2'/><common lineHeight='2' base='2'/>"
    "<pages><page id='0' file='rgbw.png'/></pages><chars count='2'>"
    "<char id='65' x='0' y='0' width='2' height='1' xadvance='3'/>"
    "<char id='66' x='2' y='0' width='1' height='1' yoffset='1' xadvance='1'/></chars>"
    "<kernings><kerning first='65' second='66' amount='-1'/></kernings></font>"};

START_TEST(every_form_gives_the_same_font)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 6, 2);
    if (_i < 3)
        archive_put_text(&archive, "font", texts[_i]);
    else
        archive_put(&archive, "font", binary, sizeof binary);
    dip_text_style style = {
        .font = {must_exist(renderer, dip_font_load(renderer, "font", NULL).id)}};
    ck_assert(dip_label_create(renderer, NULL, "ABA", &style).id);
    ASSERT_SHOWS(renderer, "RG_RG_|__B___");
    ck_assert_str_eq(archive.warnings, "");
    archive_close(&archive);
}
END_TEST

START_TEST(pages_that_were_moved_or_renamed_with_the_font_are_found)
{
    /* The pages' names in the file, and then their paths. */
    static const char *const cases[][4] = {
        {"C:\\out\\a.png", "../b.png", "art/a.png", "art/b.png"},
        {"old_0.png", "old_1.png", "art/in.png", "art/in_1.png"},
        {"old_0.png", "old_1.png", "art/in_0.png", "art/in_1.png"}};
    char text[400];
    snprintf(text, sizeof text,
             "common lineHeight=1 base=1\npage id=0 file='%s'\npage id=1 file='%s'\n"
             "char id=65 x=0 y=0 width=1 height=1 xadvance=1\n"
             "char id=66 x=0 y=0 width=1 height=1 xadvance=1 page=1",
             cases[_i][0], cases[_i][1]);
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 2, 1);
    archive_put_text(&archive, "art/in.fnt", text);
    archive_put_image(&archive, cases[_i][2], "C");
    archive_put_image(&archive, cases[_i][3], "M");
    dip_text_style style = {
        .font = {must_exist(renderer, dip_font_load(renderer, "art/in.fnt", NULL).id)}};
    ck_assert(dip_label_create(renderer, NULL, "AB", &style).id);
    ASSERT_SHOWS(renderer, "CM");
    ck_assert_msg(strstr(archive.warnings, cases[_i][2]), "%s", archive.warnings);
    archive_close(&archive);
}
END_TEST

START_TEST(hiero_s_keys_may_follow_a_long_number_without_a_space)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 2, 1);
    archive_put_text(&archive, "font",
                     HEAD "char id=128512x=2 y=0 width=1 height=1 xoffset=-1yoffset=0 xadvance=1");
    dip_text_style style = {
        .font = {must_exist(renderer, dip_font_load(renderer, "font", NULL).id)}};
    ck_assert(
        dip_label_create(renderer, &(dip_node_desc){.position = {2, 0}}, "\xf0\x9f\x98\x80", &style)
            .id);
    ASSERT_SHOWS(renderer, "_B");
    archive_close(&archive);
}
END_TEST

START_TEST(ids_in_the_ansi_charset_are_turned_into_unicode)
{
#define EURO                                                                                       \
    "\ncommon lineHeight=1 base=1\npage file='rgbw.png'\nchar id=128 x=1 y=0 width=1 height=1 "    \
    "xadvance=1"
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
    archive_put_text(&archive, "font", "info charset='ANSI' unicode=0" EURO);
    dip_text_style style = {
        .font = {must_exist(renderer, dip_font_load(renderer, "font", NULL).id)}};
    ck_assert(dip_label_create(renderer, NULL, "\xe2\x82\xac", &style).id);
    ASSERT_SHOWS(renderer, "G");
    ck_assert_str_eq(archive.warnings, "");
    archive_put_text(&archive, "font", "info charset='GREEK' unicode=0" EURO);
    ck_assert(dip_font_load(renderer, "font", NULL).id);
    ck_assert_ptr_nonnull(strstr(archive.warnings, "font:1: the charset \"GREEK\""));
    archive_close(&archive);
}
END_TEST

static void assert_not_loaded(dip_renderer *renderer, dip_result code, const char *words)
{
    ck_assert_msg(!dip_font_load(renderer, "font", NULL).id, "it loaded, for all of: %s", words);
    assert_refused(renderer, dip_last_error(renderer)->code, code, words);
}

/* Puts ASCII text in the archive as UTF-16, with a byte order mark. */
static void put_utf_16(Archive *archive, const char *text, int low_byte)
{
    uint8_t bytes[1024] = {0};
    size_t length = strlen(text);
    ck_assert_uint_le(2 * length + 2, sizeof bytes);
    bytes[low_byte] = 0xff;
    bytes[1 - low_byte] = 0xfe;
    for (size_t i = 0; i < length; i++)
        bytes[2 * i + 2 + (size_t)low_byte] = (uint8_t)text[i];
    archive_put(archive, "font", bytes, 2 * length + 2);
}

START_TEST(utf_16_is_read_as_xml_and_refused_by_name_as_text)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 6, 2);
    put_utf_16(&archive, texts[0], _i);
    assert_not_loaded(renderer, DIP_ERROR_FORMAT, "font: the file is UTF-16; save it as UTF-8");
    put_utf_16(&archive, texts[2], _i);
    dip_text_style style = {
        .font = {must_exist(renderer, dip_font_load(renderer, "font", NULL).id)}};
    ck_assert(dip_label_create(renderer, NULL, "ABA", &style).id);
    ASSERT_SHOWS(renderer, "RG_RG_|__B___");
    archive_close(&archive);
}
END_TEST

START_TEST(a_bad_bmfont_is_refused_with_its_place)
{
    static const struct {
        const char *text;
        dip_result code;
        const char *words;
    } cases[] = {
        {"info size=2", DIP_ERROR_FORMAT, "font:1: this is not a whole BMFont"},
        {HEAD, DIP_ERROR_FORMAT, "no characters"},
        {HEAD "char id=65 x=3 y=0 width=2 height=1 xadvance=1", DIP_ERROR_FORMAT,
         "font:4: the glyph"},
        {HEAD "char id=65 x=0 y=0 width=1 height=1 xadvance=1 page=1", DIP_ERROR_FORMAT,
         "no page 1"},
        {HEAD "char id=65 x=0 y=0 width=1 height=1", DIP_ERROR_FORMAT, "xadvance is missing"},
        {HEAD "\nchar id=A", DIP_ERROR_FORMAT, "font:5: id is \"A\""},
        {HEAD "page id=1 file='gone.png'", DIP_ERROR_FILE, "gone.png"},
        {"common lineHeight=2 packed=1", DIP_ERROR_UNSUPPORTED, "channels"},
        {"BMF\2", DIP_ERROR_UNSUPPORTED, "version 3"}};
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 1, 1);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        archive_put_text(&archive, "font", cases[i].text);
        assert_not_loaded(renderer, cases[i].code, cases[i].words);
    }
    archive_put(&archive, "font", binary, sizeof binary - 1);
    assert_not_loaded(renderer, DIP_ERROR_FORMAT, "cut short");
    archive_put_text(&archive, "font",
                     HEAD "chars count=95\nchar id=65 x=0 y=0 width=1 height=1 xadvance=1");
    ck_assert(dip_font_load(renderer, "font", NULL).id);
    ck_assert_ptr_nonnull(strstr(archive.warnings, "only 1 of the 95"));
    archive_close(&archive);
}
END_TEST

START_TEST(a_corrupt_outline_font_is_refused_or_still_draws)
{
    if (!TESTS_HAVE_OUTLINES)
        return;
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 60, 20);
    uint8_t *bytes = malloc(1 << 21);
    size_t size = read_whole_file(DEJAVU_FOLDER "/DejaVuSerif.ttf", bytes, 1 << 21);
    archive_put_text(&archive, "font", "");
    assert_not_loaded(renderer, DIP_ERROR_FORMAT, "font: this is not a TTF");
    archive_put(&archive, "font", bytes, size / 2);
    assert_not_loaded(renderer, DIP_ERROR_FORMAT, "cut short");
    ck_assert(!dip_font_decode(renderer, bytes, size, &(dip_font_desc){.index = 1}).id);
    assert_refused(renderer, dip_last_error(renderer)->code, DIP_ERROR_ARGUMENT, "holds 1 font");

    Random random = {test_seed(3)};
    int drawn = 0;
    for (int round = 0; round < 60; round++) {
        for (int i = 0; i < 400; i++)
            bytes[random_int(&random, 400, (int32_t)size - 1)] = (uint8_t)random_bits(&random);
        dip_text_style style = {.font = dip_font_decode(renderer, bytes, size, NULL)};
        if (!style.font.id) {
            ck_assert_int_eq(dip_last_error(renderer)->code, DIP_ERROR_FORMAT);
            continue;
        }
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_text(renderer, (dip_point){0, 0}, "Wafflé Ж&@", &style));
        ASSERT_OK(renderer, dip_font_destroy(renderer, style.font));
        rig_paint(renderer);
        drawn++;
    }
    ck_assert_int_gt(drawn, 0);
    free(bytes);
    archive_close(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, every_form_gives_the_same_font, 0, 4);
    tcase_add_loop_test(tests, pages_that_were_moved_or_renamed_with_the_font_are_found, 0, 3);
    tcase_add_test(tests, hiero_s_keys_may_follow_a_long_number_without_a_space);
    tcase_add_test(tests, ids_in_the_ansi_charset_are_turned_into_unicode);
    tcase_add_loop_test(tests, utf_16_is_read_as_xml_and_refused_by_name_as_text, 0, 2);
    tcase_add_test(tests, a_bad_bmfont_is_refused_with_its_place);
    tcase_add_test(tests, a_corrupt_outline_font_is_refused_or_still_draws);
}
