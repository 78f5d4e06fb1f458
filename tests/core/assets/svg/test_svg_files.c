/* An SVG as a file: its forms, its faults, its one warning, and the other files that it may read.
 */
#include "core/assets/archive.h"
#include "core/base/memory.h"
#include "support/scratch.h"
#include "support/svg_text.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define RED_AND_BLUE "<path d='M0 0h1v1H0z' fill='red'/><path d='M2 0h1v1H2z' fill='blue'/>"

/* That, within <svg> and </svg>, as gzip packs a file named a.svg. */
static const uint8_t packed[] = {
    0x1f, 0x8b, 0x08, 0x08, 0x00, 0x00, 0x00, 0x00, 0x02, 0xff, 0x61, 0x2e, 0x73, 0x76,
    0x67, 0x00, 0xb3, 0x29, 0x2e, 0x4b, 0xb7, 0xb3, 0x29, 0x48, 0x2c, 0xc9, 0x50, 0x48,
    0xb1, 0x55, 0xf7, 0x35, 0x50, 0x30, 0xc8, 0x30, 0x2c, 0x33, 0xf4, 0x30, 0xa8, 0x52,
    0x57, 0x48, 0xcb, 0xcc, 0xc9, 0xb1, 0x55, 0x2f, 0x4a, 0x4d, 0x51, 0xd7, 0x47, 0x52,
    0x61, 0x04, 0x55, 0x61, 0x04, 0x57, 0x91, 0x94, 0x53, 0x9a, 0x0a, 0x52, 0xa2, 0x0f,
    0x32, 0x0a, 0x00, 0x9d, 0x5e, 0xa1, 0x1b, 0x50, 0x00, 0x00, 0x00};

static void assert_file_shows(dip_renderer *renderer, dip_svg_file file, const char *mosaic)
{
    dip_svg svg = {must_exist(renderer, dip_svg_import(renderer, &file).id)};
    dip_node node = dip_svg_node_create(renderer, NULL, &(dip_svg_picture){.svg = svg});
    ASSERT_SHOWS(renderer, mosaic);
    ASSERT_OK(renderer, dip_node_destroy(renderer, node));
    ASSERT_OK(renderer, dip_svg_destroy(renderer, svg));
}

static const char *const forms[] = {
    "<svg>" RED_AND_BLUE "</svg>", "\xef\xbb\xbf" SVG_FILE("", RED_AND_BLUE),
    "\r\n  <?xml version='1.0'?>\r\n<!-- <svg> -->" SVG_FILE("", RED_AND_BLUE) "\r\n",
    "<?xml version='1.0' encoding='ISO-8859-1'?>" SVG_FILE("id='caf\xe9'", RED_AND_BLUE),
    "<!DOCTYPE svg PUBLIC '-//W3C//DTD SVG 1.1//EN' 'svg11.dtd' [<!ENTITY ink 'fill:red'>"
    "<!ENTITY ns 'http://www.w3.org/2000/svg'>]><svg xmlns='&ns;'>"
    "<path d='M0 0h1v1H0z' style='&ink;'/><path d='M2 0h1v1H2z' fill='&#98;lue'/></svg>"};

START_TEST(a_file_is_read_as_tools_write_it)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    archive_put_text(&archive, "a.svg", forms[_i]);
    assert_file_shows(renderer, (dip_svg_file){.path = "a.svg"}, "R_B_");
    ck_assert_str_eq(archive.warnings, "");
    archive_close(&archive);
}
END_TEST

START_TEST(a_gzipped_file_is_unpacked_whatever_its_name)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    archive_put(&archive, "a.svgz", packed, sizeof packed);
    assert_file_shows(renderer, (dip_svg_file){.path = "a.svgz"}, "R_B_");
    assert_file_shows(renderer, (dip_svg_file){.bytes = packed, .size = sizeof packed}, "R_B_");
    archive_put_text(&archive, "b.svg",
                     "<svg><image x='1' width='3' height='1' href='a.svgz'/></svg>");
    assert_file_shows(renderer, (dip_svg_file){.path = "b.svg"}, "_R_B");
    for (size_t size = 1; size < sizeof packed; size++) {
        archive_put(&archive, "a.svgz", packed, size);
        ck_assert_uint_eq(dip_svg_load(renderer, "a.svgz").id, 0);
        ASSERT_CONTAINS(dip_last_error(renderer)->message, "a.svgz");
    }
    archive_close(&archive);
}
END_TEST

static const struct {
    const char *text;
    dip_result code;
    const char *words;
} faults[] = {
    {NULL, DIP_ERROR_FILE, "cannot read \"a.svg\""},
    {"", DIP_ERROR_FORMAT, "a.svg: the file is empty"},
    {"GIF89a", DIP_ERROR_FORMAT, "a.svg:1: this is not XML"},
    {"<svg><g></svg>", DIP_ERROR_FORMAT, "a.svg"},
    {"\n<html/>", DIP_ERROR_FORMAT, "a.svg:2: this is not an SVG: its first tag is <html>"},
    {"<svg xmlns='urn:other'/>", DIP_ERROR_FORMAT, "in another namespace"}};

START_TEST(a_file_that_is_no_svg_is_refused_by_name)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    if (faults[_i].text)
        archive_put_text(&archive, "a.svg", faults[_i].text);
    ck_assert_uint_eq(dip_svg_load(renderer, "a.svg").id, 0);
    assert_refused(renderer, faults[_i].code, faults[_i].code, faults[_i].words);
    archive_close(&archive);
}
END_TEST

START_TEST(an_entity_cannot_name_a_file_or_another_entity)
{
    static const char *const texts[] = {
        "<!DOCTYPE svg [<!ENTITY a SYSTEM 'rgbw.png'>]><svg><text>&a;</text></svg>",
        "<!DOCTYPE svg [<!ENTITY a 'a'><!ENTITY b '&a;&a;'>]><svg id='&b;'/>",
        "<!DOCTYPE svg [<!ENTITY a 'a'><!ENTITY b '&#38;a;'>]><svg id='&b;'/>"};
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        archive_put_text(&archive, "a.svg", texts[i]);
        ck_assert_uint_eq(dip_svg_load(renderer, "a.svg").id, 0);
        ASSERT_CONTAINS(dip_last_error(renderer)->message, "refers to another, or to a file");
    }
    archive_close(&archive);
}
END_TEST

START_TEST(all_that_is_not_drawn_is_named_once_in_one_warning)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    archive_put_text(
        &archive, "a.svg",
        SVG_FILE("width='4' height='1'",
                 "<title>A</title><metadata/><script/><animate/><set/><script/>"
                 "<filter id='f'><feTurbulence/></filter><g filter='url(#f)'>" RED_AND_BLUE "</g>"
                 "<g filter='url(#f)' fill='var(--ink)'/><foreignObject/><use id='u' href='#u'/>"
                 "<use href='b.svg#a'/><text><textPath>A</textPath></text>"
                 "<image href='gone.png'/><image href='lost.png'/><image href='../a.png'/>"));
    assert_file_shows(renderer, (dip_svg_file){.path = "a.svg"}, "R_B_");
    ck_assert_str_eq(
        archive.warnings,
        "a.svg: these are not drawn: scripts, animation, CSS variables, feTurbulence, "
        "foreignObject, references that lead back to themselves, references into other "
        "files, textPath, images that cannot be read (a.svg:1: cannot read \"gone.png\": "
        "the file reader did not give it), images from outside the file's folder\n");
    archive_close(&archive);
}
END_TEST

static const struct {
    const char *text, *warning;
} STYLED[] = {
    {"<svg><text font-style='normal' text-decoration='none' writing-mode='lr-tb'>A</text>"
     "<g font-style='italic'/></svg>",
     ""},
    {"<svg writing-mode='tb-rl'><text style='font:italic 9px serif'>"
     "<tspan text-decoration='underline'>A</tspan></text></svg>",
     "a.svg: these are not drawn: font-style, text-decoration, writing-mode\n"},
    {"<svg><linearGradient id='g' href='#h'><stop/><stop offset='1'/></linearGradient>"
     "<linearGradient id='h' href='#g'/><rect width='1' height='1' fill='url(#g)'/></svg>",
     "a.svg: these are not drawn: references that lead back to themselves\n"}};

START_TEST(styles_of_text_and_loops_of_templates_are_named_if_they_matter)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 2, 1);
    archive_put_text(&archive, "a.svg", STYLED[_i].text);
    ck_assert(dip_svg_load(renderer, "a.svg").id);
    ck_assert_str_eq(archive.warnings, STYLED[_i].warning);
    archive_close(&archive);
}
END_TEST

START_TEST(the_callers_language_is_chosen)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 2, 1);
    archive_put_text(&archive, "a.svg",
                     "<svg><switch><path d='M0 0h1v1H0z' systemLanguage='pt-BR'/>"
                     "<path d='M1 0h1v1H1z'/></switch></svg>");
    assert_file_shows(renderer, (dip_svg_file){.path = "a.svg", .language = "pt_PT"}, "._");
    assert_file_shows(renderer, (dip_svg_file){.path = "a.svg"}, "_.");
    archive_close(&archive);
}
END_TEST

typedef enum Reach {
    ALWAYS,
    IF_ALLOWED,
    NEVER
} Reach;

/* The SVG is art/a.svg. Each of these is a path that the archive has. */
static const struct {
    const char *href, *path;
    Reach reach;
} links[] = {{"b.png", "art/b.png", ALWAYS},
             {"in/../my%20b.png", "art/my b.png", ALWAYS},
             {"../b.png", "b.png", IF_ALLOWED},
             {"..\\b.png", "b.png", IF_ALLOWED},
             {"in/%2e%2e/%2E%2E%2fb.png", "b.png", IF_ALLOWED},
             {"../artless/b.png", "artless/b.png", IF_ALLOWED},
             {"/b.png", "/b.png", IF_ALLOWED},
             {"file:///b.png", "/b.png", IF_ALLOWED},
             {"C:\\b.png", "C:/b.png", IF_ALLOWED},
             {"//host/b.png", "//host/b.png", NEVER},
             {"file://host/b.png", "art/host/b.png", NEVER},
             {"https://host/b.png", "art/https:/host/b.png", NEVER}};

START_TEST(an_image_is_read_from_outside_the_folder_only_if_that_is_allowed)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 2, 1);
    char text[128];
    snprintf(text, sizeof text, "<svg><image href='%s'/></svg>", links[_i].href);
    archive_put_text(&archive, "art/a.svg", text);
    archive_put_image(&archive, links[_i].path, "RB");
    Reach reach = links[_i].reach;
    assert_file_shows(renderer, (dip_svg_file){.path = "art/a.svg"}, reach == ALWAYS ? "RB" : "__");
    ck_assert((strstr(archive.warnings, "outside the file's folder") == NULL) == (reach == ALWAYS));
    assert_file_shows(renderer, (dip_svg_file){.path = "art/a.svg", .reads_outside = true},
                      reach == NEVER ? "__" : "RB");
    archive_close(&archive);
}
END_TEST

START_TEST(bytes_have_no_folder_and_an_svg_within_the_file_reads_nothing)
{
    static const char text[] = "<svg width='4' height='1'><image href='rgbw.png'/></svg>";
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    dip_svg_file file = {.bytes = text, .size = strlen(text)};
    assert_file_shows(renderer, file, "____");
    file.path = "named.svg";
    assert_file_shows(renderer, file, "RGBW");
    archive_put_text(&archive, "inner.svg", text);
    archive_put_text(&archive, "a.svg",
                     "<svg><image href='inner.svg'/><image href='a.svg'/></svg>");
    assert_file_shows(renderer, (dip_svg_file){.path = "a.svg", .reads_outside = true}, "____");
    archive_close(&archive);
}
END_TEST

START_TEST(a_link_on_the_disk_does_not_lead_out_of_the_folder)
{
    static const char text[] = "<svg><image href='in.png'/><image x='1' href='out.png'/>"
                               "<image x='2' href='up/b.png'/></svg>";
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 3, 1);
    ck_assert(mkdir("art", 0700) == 0 && mkdir("artless", 0700) == 0);
    dip_color red = mosaic_color('R');
    ASSERT_OK(renderer, dip_save_png(renderer, "art/b.png", (dip_size){1, 1}, &red));
    ASSERT_OK(renderer, dip_save_png(renderer, "artless/b.png", (dip_size){1, 1}, &red));
    write_scratch_file("art/a.svg", text, strlen(text));
    ck_assert(symlink("b.png", "art/in.png") == 0 && symlink("../artless", "art/up") == 0 &&
              symlink("../artless/b.png", "art/out.png") == 0 && symlink("art", "alias") == 0);
    assert_file_shows(renderer, (dip_svg_file){.path = "art/a.svg"}, "R..");
    assert_file_shows(renderer, (dip_svg_file){.path = "alias/a.svg"}, "R..");
    assert_file_shows(renderer, (dip_svg_file){.path = "art/a.svg", .reads_outside = true}, "RRR");
    dip_renderer_destroy(renderer);
    static const char *const made[] = {"art/a.svg", "art/b.png", "art/in.png",   "art/out.png",
                                       "art/up",    "alias",     "artless/b.png"};
    for (size_t i = 0; i < COUNT_OF(made); i++)
        ck_assert_int_eq(unlink(made[i]), 0);
    ck_assert(rmdir("art") == 0 && rmdir("artless") == 0);
}
END_TEST

static const void *count_reads(const char *path, size_t *size, void *user)
{
    (void)path;
    ++*(int *)user;
    *size = sizeof packed;
    return packed;
}

START_TEST(an_image_is_read_once_however_often_it_is_shown)
{
    static const char text[] = "<svg><image width='3' height='1' href='b'/>"
                               "<image x='3' width='3' height='1' href='./b'/></svg>";
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 6, 1);
    int reads = 0;
    ASSERT_OK(renderer, dip_set_file_reader(
                            renderer, &(dip_file_reader){.read = count_reads, .user = &reads}));
    assert_file_shows(renderer, (dip_svg_file){.path = "a", .bytes = text, .size = strlen(text)},
                      "R.BR.B");
    ck_assert_int_eq(reads, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    ADD_FOR_EACH(tests, a_file_is_read_as_tools_write_it, forms);
    tcase_add_test(tests, a_gzipped_file_is_unpacked_whatever_its_name);
    ADD_FOR_EACH(tests, a_file_that_is_no_svg_is_refused_by_name, faults);
    tcase_add_test(tests, an_entity_cannot_name_a_file_or_another_entity);
    tcase_add_test(tests, all_that_is_not_drawn_is_named_once_in_one_warning);
    tcase_add_loop_test(tests, styles_of_text_and_loops_of_templates_are_named_if_they_matter, 0,
                        (int)COUNT_OF(STYLED));
    tcase_add_test(tests, the_callers_language_is_chosen);
    ADD_FOR_EACH(tests, an_image_is_read_from_outside_the_folder_only_if_that_is_allowed, links);
    tcase_add_test(tests, bytes_have_no_folder_and_an_svg_within_the_file_reads_nothing);
    tcase_add_test(tests, a_link_on_the_disk_does_not_lead_out_of_the_folder);
    tcase_add_test(tests, an_image_is_read_once_however_often_it_is_shown);
}
