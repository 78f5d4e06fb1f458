/* What Tiled's maps show. */
#include "core/assets/archive.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BASE64_LAYER(compression, text)                                                            \
    "<layer><data encoding='base64' compression='" compression "'>\n  " text "\n</data></layer>"
#define OBJECTS(attributes, objects) "<objectgroup " attributes ">" objects "</objectgroup>"
#define ONE_TILESET(attributes, content)                                                           \
    "<tileset firstgid='5' tilewidth='2' tileheight='1' " attributes ">" content                   \
    "<image source='rgbw.png'/></tileset>"

typedef struct Case {
    const char *map;
    const char *picture; /* The picture has 4x1 pixels, unless it has more rows. */
} Case;

static const Case cases[] = {
    /* Encodings. */
    {MAP_XML("", CSV_LAYER("", "\r\n3, 0,\r\n2147483649,4\r\n")), "B_RW"},
    {MAP_XML("",
             "<layer><data><tile gid='3'/><tile/><tile gid='1'/><tile gid='4'/></data></layer>"),
     "B_RW"},
    {MAP_XML("", BASE64_LAYER("", "AwAAAAAAAAABAACABAAAAA==")), "B_RW"},
    {MAP_XML("", BASE64_LAYER("zlib", "eJxjZoAARgaGBhYgDQAC2ACJ")), "B_RW"},
    {MAP_XML("", BASE64_LAYER("gzip", "H4sIAAAAAAACA2NmgABGBoYGFiANAPzYXTcQAAAA")), "B_RW"},
    {MAP_XML("", BASE64_LAYER("zstd", "KLUv/SAQgQAAAwAAAAAAAAABAACABAAAAA==")), "B_RW"},
    {MAP_JSON("{'type': 'tilelayer', 'data': [3, 0, 2147483649, 4]}"), "B_RW"},
    {MAP_JSON("{'type': 'tilelayer', 'encoding': 'base64', 'compression': 'zlib', 'data': "
              "'eJxjZoAARgaGBhYgDQAC2ACJ'}"),
     "B_RW"},
    {"\xef\xbb\xbf\r\n" MAP_JSON(
         "{'type': 'tilelayer', 'name': null, 'data': [3, 0, 1, 4]}") "\r\n",
     "B_RW"},
    {"\xef\xbb\xbf<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>" MAP_XML(
         "", CSV_LAYER("", "3,0,1,4")),
     "B_RW"},

    /* Infinite maps. */
    {MAP_XML("infinite='1'", CSV_LAYER("", "") CSV_LAYER(
                                 "", "<chunk x='-1' y='0' width='2' height='1'>1,2</chunk><chunk "
                                     "x='3' y='-1' width='1' height='2'>1,3</chunk>")),
     "G__B"},
    {MAP_JSON("{'type': 'tilelayer', 'chunks': [{'x': 1, 'y': 0, 'width': 2, 'height': 1, 'data': "
              "[1, 2]}]}"),
     "_RG_"},

    /* Groups, and how layers are blended. */
    {MAP_XML("", "<group offsetx='2' tintcolor='#ffff00'><group>" CSV_LAYER(
                     "offsetx='-1' tintcolor='#00ffff'",
                     "4,0,0,0") "</group></group>" CSV_LAYER("", "0,0,0,4")),
     "_G_W"},
    {MAP_JSON("{'type': 'group', 'visible': false, 'layers': [{'type': 'tilelayer', 'data': [1, 1, "
              "1, 1]}]}, {'type': 'tilelayer', 'data': [0, 2, 0, 0]}"),
     "_G__"},
    {MAP_XML("", CSV_LAYER("tintcolor='#000000'", "4,4,4,4") "<group opacity='0.5'>" CSV_LAYER(
                     "", "1,0,0,0") "</group>" CSV_LAYER("tintcolor='#80ffffff'", "0,2,0,0")),
     "rg.."},
    {MAP_XML("", CSV_LAYER("", "1,1,4,0") CSV_LAYER("mode='add'", "2,0,0,0")
                     CSV_LAYER("mode='screen'", "0,3,0,0") CSV_LAYER("mode='multiply'", "0,0,2,0")),
     "YMG_"},
    {MAP_XML("", CSV_LAYER("", "4,4,0,0") "<group mode='difference'>" CSV_LAYER("", "1,0,0,0")
                     CSV_LAYER("mode='difference'", "0,1,0,0") "</group>"),
     "RC__"},
    {MAP_XML("", CSV_LAYER("", "4,4,4,4") "<imagelayer mode='exclusion' offsetx='1'><image "
                                          "source='rgbw.png'/></imagelayer>" OBJECTS(
                                              "mode='darken'", "<object gid='3' y='1'/>")),
     "BCMY"},

    /* Images. */
    {MAP_XML("", "<imagelayer offsetx='-2'><image source='rgbw.png' trans='0000ff'/></imagelayer>"),
     "_W__"},
    {MAP_JSON("{'type': 'imagelayer', 'image': 'rgbw.png', 'offsetx': 101, 'repeatx': true}, "
              "{'type': 'imagelayer', 'image': ''}"),
     "WRGB|____"},
    {MAP_XML("", "<imagelayer repeaty='1' x='2' y='7'><image source='rgbw.png'/></imagelayer>"),
     "__RG|__RG"},
    {MAP_XML("", "<imagelayer><image format='png'><data "
                 "encoding='base64'>iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNg+"
                 "P8fAAMBAf+2EqLVAAAAAElFTkSuQmCC</data></image></imagelayer>"),
     "C___"},

    /* Tilesets. */
    {MAP_XML("", ONE_TILESET("", "<tileoffset x='1' y='1'/>") CSV_LAYER("", "6,0,0,1")),
     "___R|_BW_"},
    {MAP_XML("", "<tileset firstgid='3' tilewidth='1' tileheight='1'><image "
                 "source='rgbw.png'/></tileset>" CSV_LAYER("", "2,3,4,6")),
     "GRGW"},
    {MAP_XML("", "<tileset firstgid='5'><tile id='7' x='2' width='2'><image "
                 "source='rgbw.png'/></tile></tileset>" CSV_LAYER("", "0,12,0,0")),
     "_BW_"},
    {"<map width='1' height='1' tilewidth='4' tileheight='4'>" ONE_TILESET(
         "tilerendersize='grid'", "") CSV_LAYER("", "5") "</map>",
     "RRGG|RRGG|RRGG|RRGG"},
    {"<map width='1' height='1' tilewidth='4' tileheight='4'>" ONE_TILESET(
         "tilerendersize='grid' fillmode='preserve-aspect-fit'", "") CSV_LAYER("", "5") "</map>",
     "____|RRGG|RRGG|____"},
    {"<map width='1' height='1' tilewidth='4' tileheight='4'>" ONE_TILESET(
         "tilerendersize='grid' fillmode='preserve-aspect-fit'", "")
         CSV_LAYER("", "536870917") "</map>",
     "_RR_|_RR_|_GG_|_GG_"},
    {MAP_XML("", ONE_TILESET("", "<tile id='0'><animation><frame tileid='1' duration='500'/><frame "
                                 "tileid='0' duration='500'/></animation></tile>")
                     CSV_LAYER("", "5,0,0,0") OBJECTS("", "<object gid='5' x='2' y='1'/>")),
     "BWBW"},
    {MAP_XML("", ONE_TILESET(
                     "", "<tile id='0'><properties><property name='animation-frame0' value='1'/>"
                         "<property name='animation-delay0' value='50'/></properties></tile>")
                     CSV_LAYER("", "5,0,0,0")),
     "BW__"},
    {"<map width='4' height='1' tilewidth='1' tileheight='1'>" ONE_TILESET("", "") TILESET_XML
     "<layer/>" CSV_LAYER("", "6,0,2,1") "</map>",
     "BWGR"},

    /* Grids. */
    {"<map orientation='oblique' skewx='1' width='2' height='2' tilewidth='1' "
     "tileheight='1'>" TILESET_XML CSV_LAYER("", "1,2,3,0")
         OBJECTS("", "<object gid='4' x='1' y='2'/>") "</map>",
     "_RG_|__BW"},
    {"<map orientation='isometric' width='2' height='2' tilewidth='2' tileheight='2'>" TILESET_XML
         CSV_LAYER("", "1,2,3,0")
             OBJECTS("", "<object gid='4' x='4' y='4' width='2' height='1'/>") "</map>",
     "____|_R__|B_G_|_WW_"},

    /* Tile objects. */
    {MAP_XML("",
             ONE_TILESET("", "") OBJECTS("", "<object gid='2147483653' x='0' y='1' width='4' "
                                             "height='1'/><object gid='4' y='1' visible='0'/>")),
     "GGRR"},
    {MAP_XML("", ONE_TILESET("objectalignment='topright'", "")
                     OBJECTS("", "<object gid='5' x='2' y='2' rotation='90'/>")),
     "_R__|_G__"},
    {MAP_XML("",
             OBJECTS("", "<object gid='1' y='2' height='2'/><object gid='2' y='1' width='2'/>")),
     "RG__"},
    {MAP_XML("", OBJECTS("draworder='index'",
                         "<object gid='1' y='2' height='2'/><object gid='2' y='1' width='2'/>")),
     "GG__"},
    {MAP_XML("", CSV_LAYER("tintcolor='#000000'", "4,0,0,0")
                     OBJECTS("", "<object gid='1' y='1' opacity='0.5'/>")),
     "r___"},
    {MAP_XML(
         "",
         ONE_TILESET("", "") OBJECTS(
             "", "<object gid='536870917' y='2'/><object gid='1610612741' x='1' y='2'/>"
                 "<object gid='2684354565' x='2' y='2'/><object gid='3758096389' x='3' y='2'/>")),
     "RGRG|GRGR"},
    {MAP_XML("",
             ONE_TILESET("objectalignment='topright'", "<tileoffset x='1' y='0'/>") OBJECTS(
                 "", "<object gid='536870917' x='1' y='2' width='4' height='1' rotation='90'/>")),
     "GGRR|____|____"},
    {"<map orientation='hexagonal' width='1' height='1' tilewidth='2' tileheight='2'>" ONE_TILESET(
         "", "") OBJECTS("", "<object gid='805306373' y='1'/>") "</map>",
     "GR__"},
    {MAP_XML("", ONE_TILESET("", "") OBJECTS("", "<object gid='268435461' y='1'/>")), "RG__"},
};

START_TEST(a_map_shows_what_the_editor_does)
{
    Archive archive;
    dip_renderer *renderer =
        archive_open(&archive, 4, (int32_t)(strlen(cases[_i].picture) + 1) / 5);
    archive_load_map(&archive, cases[_i].map, NULL);
    ASSERT_SHOWS(renderer, cases[_i].picture);
    ck_assert_str_eq(archive.warnings, "");
    archive_close(&archive);
}
END_TEST

START_TEST(other_files_are_found_from_the_file_that_names_them_in_either_syntax)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    archive_put_image(&archive, "m\xc3\xa4p art/a b.png", "CM");
    archive_put_text(
        &archive, "sets/one.tsj",
        "{'tilewidth': 1, 'tileheight': 1, 'image': '..\\\\m\xc3\xa4p art\\\\a b.png'}");
    archive_put_text(
        &archive, "two.tsx",
        "<tileset tilewidth='1' tileheight='1'><image source='./rgbw.png'/></tileset>");
    archive_put_text(
        &archive, "maps/known.tx",
        "<template><tileset firstgid='1' source='../sets/one.tsj'/><object gid='2'/></template>");
    archive_put_text(&archive, "new.tj",
                     "{'tileset': {'firstgid': 1, 'source': 'two.tsx'}, 'object': {'gid': 3, "
                     "'width': 2, 'height': 1}}");
    archive_put_text(&archive, "maps/town.tmx",
                     "<map width='1' height='1' tilewidth='1' tileheight='1'><tileset firstgid='9' "
                     "source='..\\sets\\one.tsj'/>" CSV_LAYER("", "9")
                         OBJECTS("", "<object template='known.tx' x='1' y='1'/><object "
                                     "template='../new.tj' x='2' y='1'/>") "</map>");
    dip_map map = {must_exist(renderer, dip_map_load(renderer, "maps/town.tmx", NULL).id)};
    ASSERT_SHOWS(renderer, "CMBB");
    ASSERT_OK(renderer, dip_map_destroy(renderer, map));
    ASSERT_SHOWS(renderer, "____");
    ck_assert_ptr_null(dip_map_get(renderer, map));
    archive_close(&archive);
}
END_TEST

START_TEST(the_position_of_an_image_layer_in_json_is_ignored_as_in_the_editor)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    const dip_map_info *map = archive_load_map(
        &archive, MAP_JSON("{'type': 'imagelayer', 'image': 'rgbw.png', 'x': 2, 'y': 7}"), NULL);
    ASSERT_SHOWS(renderer, "RGBW");
    ck_assert(map->exported_bounds.width == 4 && map->exported_bounds.height == 1);
    archive_close(&archive);
}
END_TEST

START_TEST(parallax_counts_from_the_map_s_origin_for_it)
{
    const char *text =
        MAP_XML("parallaxoriginx='6'",
                "<group parallaxx='0.25'>" CSV_LAYER("parallaxx='2'", "0,0,0,1") "</group>");
    for (int exported = 0; exported < 2; exported++) {
        Archive archive;
        dip_renderer *renderer = archive_open(&archive, 4, 1);
        archive_load_map(&archive, text,
                         &(dip_map_desc){.position = {100, 0}, .as_exported = exported});
        mosaic_look(renderer, (dip_camera){.position = {102, 0}, .anchor = {0.5F, 0}});
        ASSERT_SHOWS(renderer, exported ? "___R" : "_R__");
        archive_close(&archive);
    }
}
END_TEST

START_TEST(a_group_s_offset_and_parallax_count_downwards_too)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 3);
    archive_load_map(&archive,
                     MAP_XML("", "<group offsety='4' parallaxy='0.25'>" CSV_LAYER(
                                     "offsety='-1' parallaxy='2'", "1,2,3,4") "</group>"),
                     NULL);
    mosaic_look(renderer, (dip_camera){.position = {0, 4}});
    ASSERT_SHOWS(renderer, "____|RGBW|____");
    archive_close(&archive);
}
END_TEST

START_TEST(the_game_s_sprites_go_between_the_map_s_layers)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    const dip_map_info *map = archive_load_map(
        &archive,
        MAP_XML("", CSV_LAYER("name='ground'", "1,1,1,1") CSV_LAYER("name='roof'", "0,3,3,0")),
        NULL);
    const dip_map_layer *ground = dip_map_find_layer(map, "ground");
    mosaic_sprite(renderer, "GGG",
                  (dip_sprite_desc){.layer = mosaic_layer(
                                        renderer, (dip_layer_desc){.order = ground->order + 1})});
    mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = {2, 0}});
    ASSERT_SHOWS(renderer, "GBWR");
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, ground->tilemap, (dip_cell){3, 0}, 3));
    ASSERT_SHOWS(renderer, "GBWB");
    archive_close(&archive);
}
END_TEST

/* What each mode makes of the levels (204, 51) over (102, 153), by the formulas of SVG. */
static const struct {
    const char *name;
    int red, green;
} modes[] = {{"normal", 204, 51},     {"add", 255, 204},         {"multiply", 82, 31},
             {"screen", 224, 173},    {"overlay", 163, 92},      {"darken", 102, 51},
             {"lighten", 204, 153},   {"color-dodge", 255, 191}, {"color-burn", 64, 0},
             {"hard-light", 194, 61}, {"soft-light", 138, 116},  {"difference", 102, 102},
             {"exclusion", 143, 143}};

START_TEST(every_blend_mode_is_read_in_either_syntax)
{
    static const char *const formats[] = {
        MAP_XML("", CSV_LAYER("tintcolor='#669900'", "4,0,0,0")
                        CSV_LAYER("tintcolor='#cc3300' mode='%s'", "4,0,0,0")),
        MAP_JSON("{'type': 'tilelayer', 'tintcolor': '#669900', 'data': [4, 0, 0, 0]}, {'type': "
                 "'tilelayer', 'tintcolor': '#cc3300', 'mode': '%s', 'data': [4, 0, 0, 0]}")};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        char map[1024];
        const char *mark = strstr(formats[_i], "%s");
        snprintf(map, sizeof map, "%.*s%s%s", (int)(mark - formats[_i]), formats[_i], modes[i].name,
                 mark + 2);
        Archive archive;
        dip_renderer *renderer = archive_open(&archive, 4, 1);
        archive_load_map(&archive, map, NULL);
        Picture picture = rig_render(renderer);
        dip_color found = pixel_to_color(picture_at(&picture, 0, 0));
        ck_assert_msg(abs(found.r - modes[i].red) <= 1 && abs(found.g - modes[i].green) <= 1,
                      "%s gives %d and %d", modes[i].name, found.r, found.g);
        ck_assert_str_eq(archive.warnings, "");
        picture_free(&picture);
        archive_close(&archive);
    }
}
END_TEST

START_TEST(what_cannot_be_shown_is_named_in_a_warning)
{
    Archive archive;
    dip_renderer *renderer = archive_open(&archive, 4, 1);
    archive_load_map(&archive,
                     MAP_XML("", CSV_LAYER("mode='dissolve'", "1,0,0,0") "\n<soundlayer/>" OBJECTS(
                                     "name='signs'", "<object><text>Hello</text></object>")),
                     NULL);
    ASSERT_SHOWS(renderer, "R___");
    const char *const words[] = {"map:1: mode \"dissolve\"",
                                 "map:2: a layer of the type \"soundlayer\"",
                                 "text objects of the layer \"signs\""};
    for (size_t i = 0; i < 3; i++)
        ck_assert_msg(strstr(archive.warnings, words[i]), "%s", archive.warnings);
    archive_close(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_map_shows_what_the_editor_does, 0, sizeof cases / sizeof *cases);
    tcase_add_test(tests, other_files_are_found_from_the_file_that_names_them_in_either_syntax);
    tcase_add_test(tests, the_position_of_an_image_layer_in_json_is_ignored_as_in_the_editor);
    tcase_add_test(tests, parallax_counts_from_the_map_s_origin_for_it);
    tcase_add_test(tests, a_group_s_offset_and_parallax_count_downwards_too);
    tcase_add_test(tests, the_game_s_sprites_go_between_the_map_s_layers);
    tcase_add_loop_test(tests, every_blend_mode_is_read_in_either_syntax, 0, 2);
    tcase_add_test(tests, what_cannot_be_shown_is_named_in_a_warning);
}
