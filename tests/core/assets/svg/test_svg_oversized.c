/* SVG files past the stated limits are refused by name, within a second and 1 GiB. */
#include "core/assets/capped.h"
#include "core/base/memory.h"
#include "support/scratch.h"

#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

enum {
    MILLION = 1 << 20,
    MOST_PIECES = 5
};

/* A text, so many times over. In it, @ stands for the number of the time, and ^ for the next. */
typedef struct Piece {
    const char *text;
    size_t count;
} Piece;

typedef struct Case {
    const char *words; /* NULL if the file is read. */
    Piece pieces[MOST_PIECES];
} Case;

#define TOO_MUCH "come to too much; the limit is 24 MiB"
#define TOO_MANY "too many shapes, groups and dashes; the limit is 524288"
#define DOT(attributes) "<path d='M0 0h9v9' " attributes "/>"
#define TWICE(text) text text

static const Case cases[] = {
    {"the limit is 200 levels", {{"<svg>", 1}, {"<g>", MILLION}}},
    {"the limit is 200 levels", {{"<svg>", 1}, {"<use id='@' href='#^'/>", 9999}, {"</svg>", 1}}},
    {"32 of opacities",
     {{"<svg>", 1}, {"<g opacity='.9'>" DOT(""), 40}, {"</g>", 40}, {"</svg>", 1}}},
    {"the limit is 1048576", {{"<svg>", 1}, {"<g/>", 4 * MILLION}, {"</svg>", 1}}},
    {"an XML entity could stand for too much",
     {{"<!DOCTYPE svg [<!ENTITY a '", 1}, {"a", 99999}, {"'>]><svg>", 1}, {"&a;", 99999}}},
    {"the limit is 262144",
     {{"<svg><path d='M0 0h9e9' stroke='red' stroke-dasharray='1'/></svg>", 1}}},
    {TOO_MANY,
     {{"<svg>", 1},
      {"<path d='M0 0h2e5' stroke='red' stroke-dasharray='1'/>", 999},
      {"</svg>", 1}}},

    /* Each of these doubles its work at every step, by another kind of reference. */
    {TOO_MUCH,
     {{"<svg>", 1},
      {"<g id='@'>" TWICE("<use href='#^'/>") "</g>", 60},
      {DOT("id='60'") "</svg>", 1}}},
    {TOO_MANY,
     {{"<svg>" DOT("fill='url(#0)'"), 1},
      {"<pattern id='@' width='1' height='1'>" TWICE(DOT("fill='url(#^) red'")) "</pattern>", 30},
      {"</svg>", 1}}},
    {TOO_MANY,
     {{"<svg>" DOT("mask='url(#0)'"), 1},
      {"<mask id='@'>" TWICE(DOT("mask='url(#^)'")) "</mask>", 15},
      {"</svg>", 1}}},
    {TOO_MANY,
     {{"<svg>" DOT("clip-path='url(#0)'"), 1},
      {"<clipPath id='@'>" TWICE(DOT("clip-path='url(#^)'")) "</clipPath>", 15},
      {"</svg>", 1}}},
    {TOO_MANY,
     {{"<svg>" DOT("marker-mid='url(#0)'"), 1},
      {"<marker id='@'><path d='M0 0h1v1h1v1' marker-mid='url(#^)'/></marker>", 40},
      {"</svg>", 1}}},
    {TOO_MANY,
     {{"<svg>" DOT("filter='url(#f)'") "<filter id='f'>", 1},
      {"<feMerge>" TWICE("<feMergeNode/>") "</feMerge>", 60},
      {"</filter></svg>", 1}}},

    /* Each of these has one long thing, which many elements lead to. */
    {TOO_MUCH,
     {{"<svg><path id='a' d='M0 0", 1},
      {"h1v1", 99999},
      {"'/>", 1},
      {"<use href='#a'/>", 99999},
      {"</svg>", 1}}},
    {TOO_MUCH,
     {{"<svg><style>", 1},
      {"*{fill:red}", 99999},
      {"</style>", 1},
      {"<g/>", 99999},
      {"</svg>", 1}}},
    {TOO_MUCH,
     {{"<svg fill='url(#", 1}, {"a", MILLION}, {")'>", 1}, {DOT(""), 99999}, {"</svg>", 1}}},
    {TOO_MUCH,
     {{"<svg paint-order='fill", 1}, {" ", MILLION}, {"'>", 1}, {DOT(""), 99999}, {"</svg>", 1}}},
    {TOO_MUCH,
     {{"<svg><g id='a' systemLanguage='", 1},
      {"a,", MILLION},
      {"'/>", 1},
      {"<use href='#a'/>", 99999},
      {"</svg>", 1}}},
    {TOO_MUCH,
     {{"<svg><linearGradient id='a'><stop", 1},
      {" a@=''", 99999},
      {"/></linearGradient>", 1},
      {DOT("fill='url(#a)'"), 99999},
      {"</svg>", 1}}},
    {TOO_MUCH,
     {{"<svg><filter id='a'><feComponentTransfer>", 1},
      {"<g/>", 99999},
      {"</feComponentTransfer></filter>", 1},
      {DOT("filter='url(#a)'"), 99999},
      {"</svg>", 1}}},
    {TOO_MUCH, {{"<svg>", 1}, {"<text>@ and so on</text>", 29999}, {"</svg>", 1}}},
    {"the SVGs within the file unpack to too many bytes; the limit is 67108864",
     {{"<svg>", 1}, {"<image href='@.svgz'/>", 999}, {"</svg>", 1}}},

    /* A PNG of 16384x16384 pixels, up to its data. */
    {"too many pixels; the limit is 67108864",
     {{"<svg><image href='data:image/png;base64,"
       "iVBORw0KGgoAAAANSUhEUgAAQAAAAEAAAQAAAACBsy0pAAAACUlEQVQ='/></svg>",
       1}}},

    /* A page of small print is within the limits. */
    {NULL,
     {{"<svg>", 1},
      {"<text>Line @ of a long page, in the small print.</text>", 2000},
      {"</svg>", 1}}},

    /* Cycles end, and leave a picture. */
    {NULL, {{"<svg><g id='a'>", 1}, {"<use href='#a'/>", 99999}, {"</g></svg>", 1}}},
    {NULL,
     {{"<svg>", 1},
      {"<pattern id='@' href='#^'/>" DOT("fill='url(#@)'"), 999},
      {"<pattern id='999' href='#0'/></svg>", 1}}},
    {NULL, {{"<svg style='fill:", 1}, {"var(,", MILLION / 4}, {"'/>", 1}}}};

static void write_pieces(FILE *file, const Piece *pieces)
{
    for (const Piece *piece = pieces; piece < pieces + MOST_PIECES; piece++) {
        for (size_t i = 0; i < piece->count; i++) {
            for (const char *text = piece->text; *text; text++) {
                if (*text == '@' || *text == '^')
                    fprintf(file, "%zu", i + (*text == '^'));
                else
                    fputc(*text, file);
            }
        }
    }
}

/* Writes an empty SVG, with so many MiB of blanks after it. */
static void write_packed(const char *path, int32_t mebibytes)
{
    static char blanks[MILLION];
    memset(blanks, ' ', sizeof blanks);
    gzFile file = gzopen(path, "wb1");
    gzputs(file, "<svg/>");
    for (int32_t i = 0; i < mebibytes; i++)
        gzwrite(file, blanks, sizeof blanks);
    ck_assert_int_eq(gzclose(file), Z_OK);
}

static void assert_outcome(const char *path, const char *words)
{
    Capped capped = capped_open();
    dip_svg svg = dip_svg_load(capped.renderer, path);
    if (words)
        assert_refused(capped.renderer, svg.id ? DIP_OK : DIP_ERROR_LIMIT, DIP_ERROR_LIMIT, words);
    else
        must_exist(capped.renderer, svg.id);
    capped_close(capped);
}

START_TEST(a_file_past_a_limit_is_refused_quickly)
{
    const Case *test = &cases[_i];
    FILE *file = fopen("a.svg", "w");
    write_pieces(file, test->pieces);
    ck_assert_int_eq(fclose(file), 0);
    if (test->pieces[1].text && strstr(test->pieces[1].text, ".svgz")) {
        write_packed("0.svgz", 8);
        for (int i = 1; i < 20; i++) {
            char name[24];
            snprintf(name, sizeof name, "%d.svgz", i);
            ck_assert_int_eq(link("0.svgz", name), 0);
        }
    }
    assert_outcome("a.svg", test->words);
}
END_TEST

START_TEST(a_file_of_too_many_bytes_is_not_read_or_unpacked)
{
    write_scratch_file("a.svg", "<", 1);
    ck_assert_int_eq(truncate("a.svg", DIP_MAX_SVG_BYTES + 1), 0);
    assert_outcome("a.svg", "the limit is 67108864");
    write_packed("a.svgz", DIP_MAX_SVG_BYTES / MILLION);
    assert_outcome("a.svgz", "unpacks to 67108870 bytes; the limit is 67108864");
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    ADD_FOR_EACH(tests, a_file_past_a_limit_is_refused_quickly, cases);
    tcase_add_test(tests, a_file_of_too_many_bytes_is_not_read_or_unpacked);
}
