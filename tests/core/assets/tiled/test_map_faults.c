/* A broken part of a map is a warning, until a cell or an object uses it. */
#include "core/assets/archive.h"
#include "support/scratch.h"

#include <stdio.h>
#include <string.h>

#define SHEET(content) "<tileset firstgid='5' tilewidth='1' tileheight='1'>" content "</tileset>"
#define IMAGE(path) "<image source='" path "'/>"
#define ANIMATED(id)                                                                               \
    "<tile id='0'><animation><frame tileid='" id "' duration='9'/></animation></tile>"

/* In each case, tile 5 is broken. */
static const struct {
    const char *tileset;
    dip_result code;
    const char *words;
} cases[] = {
    {"<tileset firstgid='5' source='gone.tsx'/>", DIP_ERROR_FILE,
     "map:2: cannot read \"gone.tsx\""},
    {"<tileset firstgid='5' source=':/automap-tiles.tsx'/>", DIP_ERROR_UNSUPPORTED,
     "built into the Tiled editor"},
    {"<tileset firstgid='5' source='qrc:/automap-tiles.tsx'/>", DIP_ERROR_UNSUPPORTED,
     "built into the Tiled editor"},
    {"<tileset firstgid='5' source='cut.tsx'/><tileset firstgid='9' source='cut.tsx'/>",
     DIP_ERROR_FORMAT, "cut.tsx"},
    {"<tileset firstgid='5' source='loop.tsx'/>", DIP_ERROR_FORMAT, "loop.tsx:1: there is a cycle"},
    {"<tileset firstgid='5' source='map'/>", DIP_ERROR_FORMAT, "map:2: \"map\" is not a tileset"},
    {"<tileset firstgid='5'>" IMAGE("rgbw.png") "</tileset>", DIP_ERROR_FORMAT,
     "map:2: tilewidth is missing"},
    {SHEET(IMAGE("gone.png")), DIP_ERROR_FILE, "map:2: cannot read \"gone.png\""},
    {SHEET(IMAGE("wide.bmp")), DIP_ERROR_LIMIT, "16384"},
    {SHEET(IMAGE("good.tsx")), DIP_ERROR_FORMAT, "good.tsx: this is not a PNG"},
    {SHEET(IMAGE("loop.tsx")), DIP_ERROR_FORMAT, "map:2: loop.tsx: this is not a PNG"},
    {SHEET(IMAGE("rgbw.png") "<tile id='one'/>"), DIP_ERROR_FORMAT, "id is \"one\""},
    {SHEET("<tile id='0'>" IMAGE("gone.png") "</tile>"), DIP_ERROR_FILE,
     "cannot read \"gone.png\""},
    {SHEET("<tile id='0' x='3' width='2'>" IMAGE("rgbw.png") "</tile>"), DIP_ERROR_FORMAT,
     "does not lie inside its 4x1 image"},
    {SHEET(IMAGE("rgbw.png") ANIMATED("9")), DIP_ERROR_FORMAT, "map:2: the animation needs tile 9"},
    {SHEET(IMAGE(
         "rgbw.png") "<tile id='0'><objectgroup><object template='gone.tx'/></objectgroup></tile>"),
     DIP_ERROR_FILE, "cannot read \"gone.tx\""}};

static void put_map(Archive *archive, const char *tileset, const char *layers)
{
    char text[1024];
    snprintf(text, sizeof text, MAP_XML("", "\n%s\n%s"), tileset, layers);
    archive_put_text(archive, "map", text);
    static const uint8_t wide[54] = {
        'B', 'M', [10] = 54, [14] = 40, [19] = 128, [22] = 1, [26] = 1, [28] = 24};
    archive_put(archive, "wide.bmp", wide, sizeof wide);
    archive_put_text(archive, "loop.tsx", "<tileset source='./loop.tsx'/>");
    archive_put_text(archive, "cut.tsx",
                     "<tileset tilewidth='1' tileheight='1'>" IMAGE("rgbw.png"));
    archive_put_text(archive, "good.tsx",
                     "<tileset tilewidth='1' tileheight='1'>" IMAGE("rgbw.png") "</tileset>");
    archive_put_text(
        archive, "good.tx",
        "<template><tileset firstgid='1' source='good.tsx'/><object gid='3'/></template>");
}

#define FROM_TEMPLATE "<objectgroup><object template='good.tx' x='3' y='1'/></objectgroup>"

START_TEST(what_is_broken_and_unused_is_a_warning)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    put_map(&archive, cases[_i].tileset, CSV_LAYER("", "1,2,4,0") FROM_TEMPLATE);
    must_exist(renderer, dip_map_load(renderer, "map", NULL).id);
    ASSERT_SHOWS(renderer, "RGWB");
    ck_assert_msg(strstr(archive.warnings, cases[_i].words), "%s", archive.warnings);
    ck_assert_int_eq(dip_last_error(renderer)->code, DIP_OK);
    archive_close(&archive);
}
END_TEST

START_TEST(what_is_broken_and_used_is_an_error)
{
    /* A tileset that only a template names must not take the broken tiles' numbers. */
    static const char *const uses[][2] = {{FROM_TEMPLATE CSV_LAYER("", "1,5,0,0"),
                                           "map:3: cell (1, 0) has tile 5, which cannot be shown"},
                                          {FROM_TEMPLATE
                                           "<objectgroup><object gid='5'/></objectgroup>",
                                           "map:3: the object has tile 5, which cannot be shown"}};
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    for (size_t i = 0; i < 2; i++) {
        put_map(&archive, cases[_i].tileset, uses[i][0]);
        ck_assert(!dip_map_load(renderer, "map", NULL).id);
        assert_refused(renderer, dip_last_error(renderer)->code, cases[_i].code, uses[i][1]);
        assert_refused(renderer, dip_last_error(renderer)->code, cases[_i].code, cases[_i].words);
        ASSERT_SHOWS(renderer, "____");
    }
    archive_close(&archive);
}
END_TEST

START_TEST(the_other_tiles_of_a_tileset_with_a_broken_one_show)
{
    static const char *const tilesets[] = {
        SHEET(IMAGE("rgbw.png") ANIMATED("9")),
        SHEET("<tile id='0'>" IMAGE("gone.png") "</tile><tile id='1' x='1' width='1'>" IMAGE(
            "rgbw.png") "</tile>")};
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    put_map(&archive, tilesets[_i], CSV_LAYER("", "6,0,0,0"));
    must_exist(renderer, dip_map_load(renderer, "map", NULL).id);
    ASSERT_SHOWS(renderer, "G___");
    archive_close(&archive);
}
END_TEST

START_TEST(a_template_s_tile_needs_its_image)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    put_map(&archive, "", FROM_TEMPLATE);
    archive_put_text(&archive, "good.tsx",
                     "<tileset tilewidth='1' tileheight='1'>" IMAGE("gone.png") "</tileset>");
    ck_assert(!dip_map_load(renderer, "map", NULL).id);
    assert_refused(renderer, dip_last_error(renderer)->code, DIP_ERROR_FILE,
                   "good.tsx:1: cannot read \"gone.png\"");
    archive_close(&archive);
}
END_TEST

START_TEST(a_hidden_layer_s_image_and_a_property_s_value_may_be_broken)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    const dip_map_info *map = archive_load_map(
        &archive,
        MAP_XML("", "<properties><property name='lives' type='int' value='many'/></properties>"
                    "<group visible='0'><imagelayer>" IMAGE(
                        "guide.png") "</imagelayer></group>" CSV_LAYER("", "1,2,3,4")),
        NULL);
    ASSERT_SHOWS(renderer, "RGBW");
    const dip_property *lives = dip_find_property(map->properties, "lives");
    ck_assert_int_eq(lives->type, DIP_PROPERTY_STRING);
    ck_assert_str_eq(lives->text, "many");
    ck_assert_ptr_nonnull(strstr(archive.warnings, "\"lives\" is taken as a string"));
    ck_assert_ptr_nonnull(strstr(archive.warnings, "cannot read \"guide.png\""));
    archive_close(&archive);
}
END_TEST

START_TEST(an_image_layer_whose_image_is_broken_is_left_empty)
{
    static const char *const layers[][2] = {
        {"<imagelayer>" IMAGE("gone.png") "</imagelayer>", "map:3: cannot read \"gone.png\""},
        {"<imagelayer>" IMAGE("good.tsx") "</imagelayer>", "map:3: good.tsx: this is not a PNG"},
        {"<imagelayer>" IMAGE("wide.bmp") "</imagelayer>", "16384"}};
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    put_map(&archive, CSV_LAYER("", "1,2,3,4"), layers[_i][0]);
    must_exist(renderer, dip_map_load(renderer, "map", NULL).id);
    ASSERT_SHOWS(renderer, "RGBW");
    ck_assert_msg(strstr(archive.warnings, layers[_i][1]), "%s", archive.warnings);
    ck_assert_ptr_nonnull(strstr(archive.warnings, "the image layer is left empty"));
    ck_assert_int_eq(dip_last_error(renderer)->code, DIP_OK);
    archive_close(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, an_image_layer_whose_image_is_broken_is_left_empty, 0, 3);
    tcase_add_loop_test(tests, what_is_broken_and_unused_is_a_warning, 0,
                        sizeof cases / sizeof *cases);
    tcase_add_loop_test(tests, what_is_broken_and_used_is_an_error, 0,
                        sizeof cases / sizeof *cases);
    tcase_add_loop_test(tests, the_other_tiles_of_a_tileset_with_a_broken_one_show, 0, 2);
    tcase_add_test(tests, a_template_s_tile_needs_its_image);
    tcase_add_test(tests, a_hidden_layer_s_image_and_a_property_s_value_may_be_broken);
}
