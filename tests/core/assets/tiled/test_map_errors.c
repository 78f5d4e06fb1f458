/* Maps that cannot be loaded: the error names the file and the place, and nothing is left. */
#include "core/assets/archive.h"
#include "core/assets/io/file.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A layer that would show comes first. */
#define THEN(content) MAP_XML("", CSV_LAYER("", "1,2,3,4") "\n" content)
#define DATA(attributes, text)                                                                     \
    THEN("<layer><data encoding='base64' " attributes ">" text "</data></layer>")

typedef struct Case {
    const char *map;
    dip_result code;
    const char *words;
} Case;

static const Case cases[] = {
    {" \n", DIP_ERROR_FORMAT, "map: the file is empty"},
    {"hello", DIP_ERROR_FORMAT, "map:1: this is neither XML nor"},
    {"<tileset/>", DIP_ERROR_FORMAT, "map:1: this is not a Tiled map"},
    {"{'frames': []}", DIP_ERROR_FORMAT, "map: this is not a Tiled map"},
    {"<map>\n<layer", DIP_ERROR_FORMAT, "map:2: the file is truncated"},
    {"<map>\n</layer>", DIP_ERROR_FORMAT, "map:2: mismatched tag"},
    {"<map wid", DIP_ERROR_FORMAT, "map:1: the file is truncated"},
    {"<map width='1' width='2'/>", DIP_ERROR_FORMAT, "map:1: duplicate attribute"},
    {"<map class='R&D'/>", DIP_ERROR_FORMAT, "map:1: this is not valid XML: look for a bare &"},
    {"<map>\n<layer name='caf\xe9'/></map>", DIP_ERROR_FORMAT, "text that is not UTF-8"},
    {"\n<?xml version='1.0'?><map/>", DIP_ERROR_FORMAT, "map:2: XML or text declaration not at"},
    {"<?xml version='1.0' encoding='windows-1252'?><map/>", DIP_ERROR_UNSUPPORTED,
     "map:1: the declared encoding"},
    {"// <map/>\n{}", DIP_ERROR_FORMAT, "it must begin with < or {"},
    {"{'layers':\n[1, NaN]}", DIP_ERROR_FORMAT, "map:2: this is not valid JSON, near column 5"},
    {"{'layers':\n[1,", DIP_ERROR_FORMAT, "map:2: the file is truncated"},
    {"{'layers': []}\n{}", DIP_ERROR_FORMAT, "not valid JSON"},
    {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", DIP_ERROR_UNSUPPORTED, "entities"},
    {"<!DOCTYPE map [<!ATTLIST a b CDATA 'c'>]><map/>", DIP_ERROR_UNSUPPORTED,
     "default attributes"},
    {"<map width='1' height='1'/>", DIP_ERROR_FORMAT, "map:1: tilewidth is missing"},
    {MAP_XML("orientation='round'", ""), DIP_ERROR_UNSUPPORTED, "orientation \"round\""},

    {THEN("<objectgroup><object template='loop.tx'/></objectgroup>"), DIP_ERROR_FORMAT,
     "loop.tx:1: there is a cycle"},
    {THEN("<objectgroup><object template='map'/></objectgroup>"), DIP_ERROR_FORMAT,
     "not a template"},
    {THEN("<tileset firstgid='2000000'/>"), DIP_ERROR_LIMIT, "map:2: firstgid is 2000000"},

    {THEN(CSV_LAYER("", "1,2,5,4")), DIP_ERROR_FORMAT, "map:2: cell (2, 0) has tile 5"},
    {THEN("<objectgroup><object gid='77'/></objectgroup>"), DIP_ERROR_FORMAT,
     "map:2: the object has tile 77, which is in no tileset"},
    {THEN(CSV_LAYER("", "1,2,3")), DIP_ERROR_FORMAT, "map:2: the data has 3 cells, but 4x1 need 4"},
    {THEN(CSV_LAYER("", "1,2,3,4,1,2,3")), DIP_ERROR_FORMAT, "more than 4 cells"},
    {THEN(CSV_LAYER("", "1,-2,3,4")), DIP_ERROR_FORMAT, "value 2 of the data"},
    {THEN(CSV_LAYER("", "1,2,4294967297,4")), DIP_ERROR_FORMAT, "value 3 of the data"},
    {THEN(CSV_LAYER("width='100000' height='100000'", "1")), DIP_ERROR_LIMIT, "too many cells"},
    {THEN(CSV_LAYER("opacity='half'", "1,2,3,4")), DIP_ERROR_FORMAT, "opacity is \"half\""},
    {THEN(CSV_LAYER("offsetx='1e99'", "1,2,3,4")), DIP_ERROR_LIMIT, "offsetx is 1e+99"},
    {THEN(CSV_LAYER("tintcolor='red'", "1,2,3,4")), DIP_ERROR_FORMAT, "#RRGGBB"},
    {THEN("<objectgroup><object><polygon points='0,0 1'/></object></objectgroup>"),
     DIP_ERROR_FORMAT, "point 2"},
    {DATA("", "AQAA*AAA"), DIP_ERROR_FORMAT, "not base64, from character 5"},
    {DATA("", "AQAAAA=="), DIP_ERROR_FORMAT, "has 1 cells"},
    {DATA("compression='lzma'", "AQAAAA=="), DIP_ERROR_UNSUPPORTED, "compression \"lzma\""},
    {DATA("compression='zlib'", "AQAAAA=="), DIP_ERROR_FORMAT, "corrupt"},
    {DATA("compression='zstd'", "AQAAAA=="), DIP_ERROR_FORMAT, "corrupt"},
    {DATA("compression='zlib'", "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"),
     DIP_ERROR_FORMAT, "more than 4 cells"},
    {DATA("compression='zstd'",
          "KLUv/aAAABAAVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEAA="),
     DIP_ERROR_FORMAT, "more than 4 cells"},
    {MAP_JSON("{'type': 'group', 'layers': [{'type': 'objectgroup'}, {'type': 'tilelayer', 'data': "
              "[1, 2.5, 3, 4]}]}"),
     DIP_ERROR_FORMAT, "map: layers[0].layers[1].data: value 2"},
    {MAP_JSON("{'type': 'tilelayer', 'name': 7, 'data': [1, 2, 3, 4]}"), DIP_ERROR_FORMAT,
     "layers[0].name: name is 7; it must be text"},
    {MAP_JSON("{'type': 'objectgroup', 'objects': 3}"), DIP_ERROR_FORMAT,
     "objects: this must be an array"},
};

static void assert_not_loaded(const Archive *archive, dip_result code, const char *words)
{
    dip_renderer *renderer = archive->renderer;
    ck_assert(!dip_map_load(renderer, "map", NULL).id);
    assert_refused(renderer, code, code, words);
    size_t blocks = archive->ledger.blocks;
    for (int i = 0; i < 40; i++)
        dip_map_load(renderer, "map", NULL);
    ck_assert_uint_eq(archive->ledger.blocks, blocks);
    ASSERT_SHOWS(renderer, "____");
}

START_TEST(a_bad_map_is_refused_and_leaves_nothing)
{
    Archive archive;
    archive_open(&archive, 4, 1);
    archive_put_text(&archive, "loop.tsx", "<tileset source='./loop.tsx'/>");
    archive_put_text(&archive, "loop.tx", "<template><object template='loop.tx'/></template>");
    archive_put_text(&archive, "map", cases[_i].map);
    assert_not_loaded(&archive, cases[_i].code, cases[_i].words);
    archive_close(&archive);
}
END_TEST

START_TEST(utf_16_is_refused_with_its_cause_unless_xml_declares_it)
{
    static const char *const texts[][2] = {
        {"{}", "JSON must be UTF-8"},
        {"<?xml version='1.0' encoding='UTF-8'?><map/>", "encoding specified in XML declaration"},
        {"<?xml version='1.0' encoding='UTF-16'?><map/>", "tilewidth is missing"}};
    uint8_t bytes[128] = {0xff, 0xfe};
    size_t size = 2;
    for (const char *next = texts[_i][0]; *next; next++, size += 2)
        bytes[size] = (uint8_t)*next;
    Archive archive;
    archive_open(&archive, 4, 1);
    archive_put(&archive, "map", bytes, size);
    assert_not_loaded(&archive, DIP_ERROR_FORMAT, texts[_i][1]);
    archive_close(&archive);
}
END_TEST

START_TEST(deep_nesting_is_refused)
{
    const char *piece = _i ? "<group>" : "{'a':[ ";
    char text[7 * 2 * DIP_MAX_NESTING + 1];
    for (size_t i = 0; i < 2 * DIP_MAX_NESTING; i++)
        snprintf(text + 7 * i, 8, "%s", piece);
    Archive archive;
    archive_open(&archive, 4, 1);
    archive_put_text(&archive, "map", text);
    assert_not_loaded(&archive, DIP_ERROR_LIMIT, "the limit is 200 levels");
    archive_close(&archive);
}
END_TEST

START_TEST(a_map_that_is_cut_short_anywhere_is_refused)
{
    const char *whole = _i ? THEN("<objectgroup><object gid='1'/></objectgroup>")
                           : MAP_JSON("{'type': 'tilelayer', 'data': [1, 2, 3, 4]}");
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    for (size_t length = 0; whole[length]; length++) {
        char part[512];
        snprintf(part, sizeof part, "%.*s", (int)length, whole);
        archive_put_text(&archive, "map", part);
        ck_assert(!dip_map_load(renderer, "map", NULL).id);
        assert_refused(renderer, DIP_ERROR_FORMAT, DIP_ERROR_FORMAT, "map:");
    }
    archive_close(&archive);
}
END_TEST

START_TEST(paths_are_joined_and_worked_out)
{
    static const char *const joins[][3] = {{"a/b/map", "../c/./d.png", "a/c/d.png"},
                                           {"map", "../../d.png", "../../d.png"},
                                           {"../map", "..\\d.png", "../../d.png"},
                                           {"/a/map", "x//d.png", "/a/x/d.png"},
                                           {"a/map", "/art/d.png", "/art/d.png"},
                                           {"a/map", "C:\\art\\d.png", "C:/art/d.png"},
                                           {"./a/map", "..", "."},
                                           {"\\\\nas\\map", "d.png", "//nas/d.png"}};
    for (size_t i = 0; i < sizeof joins / sizeof *joins; i++) {
        char *joined = malloc(strlen(joins[i][0]) + strlen(joins[i][1]) + 2);
        dip_path_join(joins[i][0], joins[i][1], joined);
        ck_assert_str_eq(joined, joins[i][2]);
        free(joined);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_bad_map_is_refused_and_leaves_nothing, 0,
                        sizeof cases / sizeof *cases);
    tcase_add_loop_test(tests, utf_16_is_refused_with_its_cause_unless_xml_declares_it, 0, 3);
    tcase_add_loop_test(tests, deep_nesting_is_refused, 0, 2);
    tcase_add_loop_test(tests, a_map_that_is_cut_short_anywhere_is_refused, 0, 2);
    tcase_add_test(tests, paths_are_joined_and_worked_out);
}
