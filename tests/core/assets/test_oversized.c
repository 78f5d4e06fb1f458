/* Files past the stated limits are refused by name, within a second and 1 GiB. */
#include "core/assets/archive.h"
#include "core/assets/capped.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MILLION = 1 << 20
};

typedef enum Reader {
    MAP,
    ATLAS,
    FONT,
    IMAGE,
    CONFIG
} Reader;

/* A piece many times over, between a head and a tail. In each, ' stands for ". With no piece, the
 * file is a hole of `count` bytes. */
typedef struct File {
    const char *head, *piece;
    size_t count;
    const char *tail;
} File;

typedef struct Case {
    Reader reader;
    dip_result code;
    const char *words;
    File file;
    File other; /* This file is named "other", if it has a count. */
} Case;

#define ONLY(text)                                                                                 \
    {                                                                                              \
        text, "", 1, ""                                                                            \
    }
#define HOLE(bytes)                                                                                \
    {                                                                                              \
        "", NULL, bytes, ""                                                                        \
    }
#define PAST(reader_, words_, ...)                                                                 \
    {                                                                                              \
        .reader = reader_, .code = DIP_ERROR_LIMIT, .words = words_, __VA_ARGS__                   \
    }

#define XML "<map width='4' height='1' tilewidth='1' tileheight='1'>"
#define JSON "{'width': 4, 'height': 1, 'tilewidth': 1, 'tileheight': 1, 'layers': ["
#define PACKED(name) XML "<layer><data encoding='base64' compression='" name "'>"
/* This tileset cuts the picture into 1,048,576 tiles. */
#define MOST_TILES                                                                                 \
    "<tileset firstgid='1' tilewidth='1' tileheight='1'><image source='picture'/></tileset>"
#define FRAME "{'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}"
#define SHEET "{'meta': {'image': 'picture'}, 'frames': "
#define TOO_MANY_VALUES "too many values; the limit is 33554432"
#define TOO_MANY_IN_SHEET "too many values; the limit is 2097152"
#define TOO_MANY_CELLS "too many cells; the limit is 134217728"
#define TOO_MUCH_USE "counted once for each use; the limit is 268435456"

static const Case cases[] = {
    PAST(IMAGE, "the limit is 1073741824", .file = HOLE(DIP_MAX_IMAGE_BYTES + 1)),
    PAST(MAP, "the limit is 268435456", .file = HOLE(DIP_MAX_DOCUMENT_BYTES + 1)),
    PAST(ATLAS, "the limit is 268435456", .file = HOLE(DIP_MAX_DOCUMENT_BYTES + 1)),
    PAST(FONT, "the limit is 268435456", .file = HOLE(DIP_MAX_FONT_BYTES + 1)),
    PAST(MAP, "the limit is 268435456",
         .file = ONLY(XML "<tileset firstgid='1' source='other'/></map>"),
         .other = HOLE(INT32_MAX)),
    PAST(ATLAS, "the limit is 1073741824",
         .file = ONLY("{'meta': {'image': './other'}, 'frames': []}"), .other = HOLE(INT32_MAX)),

    PAST(MAP, "the limit is 200 levels", .file = {XML, "<group>", MILLION, ""}),
    PAST(ATLAS, "the limit is 200 levels", .file = {"{'frames': ", "[", MILLION, ""}),
    PAST(MAP, TOO_MANY_VALUES, .file = {XML, "<a/>", DIP_MAX_DOCUMENT_VALUES, "</map>"}),
    PAST(FONT, TOO_MANY_IN_SHEET,
         .file = {"<font>", "<a b='' c='' d=''/>", 4 * MILLION, "</font>"}),
    PAST(FONT, TOO_MANY_IN_SHEET, .file = {"info", " a", 16 * MILLION, ""}),
    PAST(MAP, TOO_MANY_VALUES, .file = {JSON, "0,", DIP_MAX_DOCUMENT_VALUES, "0]}"}),
    PAST(MAP, TOO_MANY_VALUES,
         .file = {JSON, "[[[[[[[[]]]]]]]],", DIP_MAX_DOCUMENT_VALUES / 8, "0]}"}),
    PAST(MAP, TOO_MANY_VALUES,
         .file = {JSON "], 'tilesets': [{'firstgid': 1, 'source': 'other'}], 'a': [", "0,", 1000,
                  "0]}"},
         .other = {"{'a': [", "0,", DIP_MAX_DOCUMENT_VALUES - 1000, "0]}"}),

    PAST(MAP, "from 0 to 1000000000",
         .file = ONLY("<map width='1000000001' height='1' tilewidth='1' tileheight='1'/>")),
    PAST(MAP, "from 1 to 16384",
         .file = ONLY("<map width='1' height='1' tilewidth='16385' tileheight='1'/>")),
    /* The cells are counted and placed before any is decoded, so these need no data. */
    PAST(MAP, TOO_MANY_CELLS,
         .file = ONLY(XML CSV_LAYER("width='16384' height='8193'", "") "</map>")),
    PAST(MAP, TOO_MANY_CELLS,
         .file = {XML, CSV_LAYER("width='4096' height='4096'", ""), 9, "</map>"}),
    PAST(MAP, TOO_MANY_CELLS,
         .file = {JSON "{'type': 'tilelayer', 'chunks': [",
                  "{'width': 1024, 'height': 1024, 'data': []},", 128, "{'data': []}]}]}"}),
    PAST(MAP, "to 1000000000",
         .file = ONLY(XML "<layer><data><chunk x='1000000001'/></data></layer></map>")),
    PAST(MAP, "to 1000000000",
         .file = ONLY(XML "<layer><data><chunk y='-1000000001'/></data></layer></map>")),
    PAST(
        MAP, "reach 1000008190; the limit is 1000000000",
        .file = ONLY(
            XML
            "<layer><data><chunk x='999999999' width='8192' height='8192'/></data></layer></map>")),
    PAST(MAP, "layers are too many; the limit is 4096",
         .file = {XML, "<group/>", DIP_MAX_LAYERS + 1, "</map>"}),
    PAST(MAP, "tilesets are too many; the limit is 4096",
         .file = {XML, MOST_TILES, DIP_MAX_TILESETS + 1, "</map>"}),
    PAST(MAP, "the limit is 1048576",
         .file = ONLY(XML "<tileset firstgid='2' tilewidth='1' tileheight='1'><image "
                          "source='picture'/></tileset></map>")),
    PAST(MAP, TOO_MUCH_USE,
         .file = {XML "<objectgroup>", "<object template='other'/>", 10000, "</objectgroup></map>"},
         .other = {"<template><object name='", "a", MILLION, "'/></template>"}),
    PAST(MAP, TOO_MUCH_USE, .file = {XML, "<tileset firstgid='1' source='other'/>", 4000, "</map>"},
         .other = {"<tileset name='", "a", MILLION, "'/>"}),

    /* Each of these stands for 2 GiB or more. */
    {.reader = MAP,
     .code = DIP_ERROR_FORMAT,
     .words = "more than 4 cells",
     .file = {PACKED("zlib") "eJwAAAD//wAAAP//",
              "7MEBAQAAAICQ/q/uCAoAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAGAAA//8AAAD//wAAAP//",
              65536, "</data></layer></map>"}},
    {.reader = MAP,
     .code = DIP_ERROR_FORMAT,
     .words = "more than 4 cells",
     .file = {PACKED("zstd") "KLUv/QBY", "AgAQAAIAEAACABAA", 65536, "AQAA</data></layer></map>"}},
    {.reader = MAP,
     .code = DIP_ERROR_UNSUPPORTED,
     .words = "entities are not supported",
     .file = {"<!DOCTYPE map [<!ENTITY a 'ha'><!ENTITY b '", "&a;", MILLION,
              "'><!ENTITY c '&b;&b;&b;&b;&b;&b;&b;&b;'><!ENTITY d '&c;&c;&c;&c;&c;&c;&c;&c;'>"
              "<!ENTITY e '&d;&d;&d;&d;&d;&d;&d;&d;'>]><map>&e;&e;</map>"}},

    PAST(ATLAS, TOO_MANY_IN_SHEET, .file = {SHEET "[", FRAME ",", DIP_MAX_FRAMES, FRAME "]}"}),
    PAST(ATLAS, "steps are too many; the limit is 1048576",
         .file = {SHEET "{'a': " FRAME "}, 'animations': {'b': [", "'a',", DIP_MAX_FRAMES,
                  "'a']}}"}),
    PAST(ATLAS, "from 0 to 16384",
         .file = ONLY(SHEET "[{'frame': {'x': 0, 'y': 0, 'w': 16385, 'h': 1}}]}")),
    PAST(ATLAS, "the limit is 8.64e+07",
         .file =
             ONLY(SHEET "[{'duration': 86400001, 'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}}]}")),

    PAST(CONFIG, "longer than 8192 bytes", .file = {"screenshot = ", "a", 16 * MILLION, ""}),
    PAST(CONFIG, "more than 100000 lines", .file = {"", "fps = 1\n", MILLION, ""}),
};

static void put_text(FILE *stream, const char *text, size_t count)
{
    static char run[1 << 16];
    size_t length = strlen(text);
    size_t most = sizeof run / (length + 1);
    for (size_t i = 0; i < length * (count < most ? count : most); i++)
        run[i] = text[i % length] == '\'' ? '"' : text[i % length];
    for (size_t now = 0; count > 0 && length > 0; count -= now) {
        now = count < most ? count : most;
        ck_assert_uint_eq(fwrite(run, length, now, stream), now);
    }
}

static void write_file(const char *path, File file)
{
    FILE *stream = fopen(path, "wb");
    ck_assert_ptr_nonnull(stream);
    put_text(stream, file.head, 1);
    if (file.piece)
        put_text(stream, file.piece, file.count);
    else
        ck_assert_int_eq(ftruncate(fileno(stream), (off_t)file.count), 0);
    put_text(stream, file.tail, 1);
    ck_assert_int_eq(fclose(stream), 0);
}

/* Writes a BMP of one bit for each pixel, whose pixels are a hole in a sparse file. */
static void write_picture(uint16_t width, uint16_t height)
{
    const uint8_t header[62] = {'B',
                                'M',
                                [10] = 62,
                                [14] = 40,
                                [18] = (uint8_t)width,
                                (uint8_t)(width >> 8),
                                [22] = (uint8_t)height,
                                (uint8_t)(height >> 8),
                                [26] = 1,
                                [28] = 1};
    write_scratch_file("picture", header, sizeof header);
    ck_assert_int_eq(
        truncate("picture", (off_t)sizeof header + (off_t)(width + 31) / 32 * 4 * height), 0);
}

static void assert_file_refused(Reader reader, const char *path, dip_result code, const char *words)
{
    Capped capped = capped_open();
    dip_renderer *renderer = capped.renderer;
    dip_error error = {0};
    if (reader == CONFIG)
        dip_config_read_file(&(dip_config){0}, path, &error);
    else if (reader == MAP || reader == ATLAS)
        ck_assert(!(reader == MAP ? dip_map_load(renderer, path, NULL).id
                                  : dip_atlas_load(renderer, path).id));
    else
        ck_assert(!(reader == FONT ? dip_font_load(renderer, path, NULL).id
                                   : dip_texture_load(renderer, path).id));
    error = reader == CONFIG ? error : *dip_last_error(renderer);
    ck_assert_msg(error.code == code && strstr(error.message, words),
                  "expected error %d about \"%s\", but got %d: \"%s\"", code, words, error.code,
                  error.message);
    capped_close(capped);
}

START_TEST(a_file_past_a_limit_is_refused)
{
    const Case *test = &cases[_i];
    write_picture(1024, 1024);
    write_file("file", test->file);
    if (test->other.count > 0)
        write_file("other", test->other);
    assert_file_refused(test->reader, "file", test->code, test->words);
}
END_TEST

START_TEST(an_image_with_too_long_a_side_is_refused)
{
    write_picture(DIP_MAX_SIZE + 1, DIP_MAX_SIZE);
    assert_file_refused(IMAGE, "picture", DIP_ERROR_LIMIT, "at most 16384");
}
END_TEST

START_TEST(a_binary_font_with_too_many_values_is_refused)
{
    /* A block of 168 MB holds 16,777,216 kerning pairs, of four values each. */
    write_scratch_file("file", "BMF\3\5\0\0\0\12", 9);
    ck_assert_int_eq(truncate("file", 9 + (10 << 24)), 0);
    assert_file_refused(FONT, "file", DIP_ERROR_LIMIT, TOO_MANY_IN_SHEET);
}
END_TEST

START_TEST(a_default_attribute_is_not_copied_to_every_tag)
{
    FILE *stream = fopen("file", "wb");
    put_text(stream, "<!DOCTYPE map [<!ATTLIST a b CDATA '", 1);
    put_text(stream, "c", MILLION);
    put_text(stream, "'>]><map>", 1);
    put_text(stream, "<a/>", 2048);
    ck_assert_int_eq(fclose(stream), 0);
    assert_file_refused(MAP, "file", DIP_ERROR_UNSUPPORTED, "default attributes are not supported");
}
END_TEST

START_TEST(json_that_outgrows_the_memory_is_not_called_invalid)
{
    write_file("file", (File){JSON, "0,", 8 * MILLION, "0]}"});
    void *volatile ballast = malloc(800 * MILLION);
    assert_file_refused(MAP, "file", DIP_ERROR_MEMORY, "out of memory");
    free(ballast);
}
END_TEST

START_TEST(too_long_a_chain_of_files_is_refused)
{
    for (int i = 0; i < 100; i++) {
        char path[16];
        char text[200];
        snprintf(path, sizeof path, "%d", i);
        snprintf(text, sizeof text, "%s<tileset firstgid='1' source='%d'/>%s", i ? "" : XML, i + 1,
                 i ? "" : "</map>");
        write_file(path, (File)ONLY(text));
    }
    assert_file_refused(MAP, "0", DIP_ERROR_LIMIT, "more than 16 files deep");
}
END_TEST

START_TEST(an_atlas_that_unpacks_to_too_many_texels_is_refused)
{
    write_picture(1024, 1024);
    FILE *stream = fopen("file", "wb");
    put_text(stream, SHEET "[", 1);
    for (int x = 0; x < 1000; x++)
        fprintf(stream,
                "{\"rotated\": true, \"frame\": {\"x\": %d, \"y\": %d, \"w\": 900, \"h\": 900}},",
                x % 100, x / 100);
    put_text(stream, FRAME "]}", 1);
    ck_assert_int_eq(fclose(stream), 0);
    assert_file_refused(ATLAS, "file", DIP_ERROR_LIMIT,
                        "texels are too many; the limit is 134217728");
}
END_TEST

START_TEST(one_map_too_many_is_refused)
{
    write_file("file", (File)ONLY(XML "</map>"));
    Capped capped = capped_open();
    for (int count = 0; count < DIP_MAX_MAPS; count++)
        must_exist(capped.renderer, dip_map_load(capped.renderer, "file", NULL).id);
    capped.start = own_seconds();
    ck_assert(!dip_map_load(capped.renderer, "file", NULL).id);
    assert_refused(capped.renderer, DIP_ERROR_LIMIT, DIP_ERROR_LIMIT, "map: the limit is 4096");
    capped_close(capped);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_file_past_a_limit_is_refused, 0, sizeof cases / sizeof *cases);
    tcase_add_test(tests, an_image_with_too_long_a_side_is_refused);
    tcase_add_test(tests, a_binary_font_with_too_many_values_is_refused);
    tcase_add_test(tests, a_default_attribute_is_not_copied_to_every_tag);
    tcase_add_test(tests, json_that_outgrows_the_memory_is_not_called_invalid);
    tcase_add_test(tests, too_long_a_chain_of_files_is_refused);
    tcase_add_test(tests, an_atlas_that_unpacks_to_too_many_texels_is_refused);
    tcase_add_test(tests, one_map_too_many_is_refused);
}
