/* What a game can read of a Tiled map, from either syntax. */
#include "core/assets/archive.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char *const maps[] = {
    "<map class='level' width='3' height='2' tilewidth='8' tileheight='4' "
    "backgroundcolor='#80102030'>"
    "<properties><property name='title'>two\nlines &amp; more</property><property name='lives' "
    "type='int' value='3'/>"
    "<property name='gravity' type='float' value='-9.5'/><property name='dark' type='bool' "
    "value='true'/>"
    "<property name='fog' type='color' value='#40ff0000'/><property name='music' type='file' "
    "value='a/../tune.ogg'/>"
    "<property name='exit' type='object' value='7'/><property name='wind' type='class' "
    "propertytype='Wind'><properties>"
    "<property name='speed' type='float' value='1.5'/></properties></property>"
    "<property name='waves' type='list'><item type='int' value='4'/><item "
    "value='boss'/></property></properties>"
    "<tileset firstgid='1' name='dots' tilewidth='1' tileheight='1'><image source='rgbw.png'/>"
    "<tile id='2' type='coin'><properties><property name='worth' type='int' value='5'/><property "
    "name='shiny' value='yes'/></properties>"
    "<objectgroup><object width='1' height='0.5'><ellipse/></object></objectgroup></tile></tileset>"
    "<group id='1' name='things' offsetx='-1.5'><objectgroup id='2' name='items'>"
    "<object id='6' name='big' gid='3' x='1' y='2'><properties><property name='worth' type='int' "
    "value='50'/></properties></object>"
    "<object id='7' template='door' x='4' y='5' width='9'/>"
    "<object id='8' name='path'><polyline points='0,0 1.5,-2'/></object>"
    "<object id='9' name='sign'><text>Keep out</text></object></objectgroup></group></map>",

    "{'class': 'level', 'width': 3, 'height': 2, 'tilewidth': 8, 'tileheight': 4, "
    "'backgroundcolor': '#80102030',"
    "'properties': [{'name': 'title', 'value': 'two\\nlines & more'}, {'name': 'lives', 'type': "
    "'int', 'value': 3},"
    "{'name': 'gravity', 'type': 'float', 'value': -9.5}, {'name': 'dark', 'type': 'bool', "
    "'value': true},"
    "{'name': 'fog', 'type': 'color', 'value': '#40ff0000'}, {'name': 'music', 'type': 'file', "
    "'value': 'a/../tune.ogg'},"
    "{'name': 'exit', 'type': 'object', 'value': 7}, {'name': 'wind', 'type': 'class', "
    "'propertytype': 'Wind', 'value': {'speed': 1.5}},"
    "{'name': 'waves', 'type': 'list', 'value': [{'type': 'int', 'value': 4}, {'type': 'string', "
    "'value': 'boss'}]}],"
    "'tilesets': [{'firstgid': 1, 'name': 'dots', 'tilewidth': 1, 'tileheight': 1, 'image': "
    "'rgbw.png', 'tiles': ["
    "{'id': 2, 'class': 'coin', 'properties': [{'name': 'worth', 'type': 'int', 'value': 5}, "
    "{'name': 'shiny', 'value': 'yes'}],"
    "'objectgroup': {'objects': [{'width': 1, 'height': 0.5, 'ellipse': true}]}}]}],"
    "'layers': [{'type': 'group', 'id': 1, 'name': 'things', 'offsetx': -1.5, 'layers': [{'type': "
    "'objectgroup', 'id': 2, 'name': 'items', 'objects': ["
    "{'id': 6, 'name': 'big', 'type': '', 'gid': 3, 'x': 1, 'y': 2, 'properties': [{'name': "
    "'worth', 'type': 'int', 'value': 50}]},"
    "{'id': 7, 'template': 'door', 'x': 4, 'y': 5, 'width': 9},"
    "{'id': 8, 'name': 'path', 'point': false, 'polyline': [{'x': 0, 'y': 0}, {'x': 1.5, 'y': "
    "-2}]},"
    "{'id': 9, 'name': 'sign', 'text': {'text': 'Keep out'}}]}]}]}",
};

static const dip_map_info *load(Archive *archive, int syntax)
{
    archive_open(archive, 1, 1);
    archive_put_text(
        archive, "door",
        "<template><object name='door' type='exit' width='2' height='3'><capsule/>"
        "<properties><property name='to' value='cave'/></properties></object></template>");
    return archive_load_map(archive, maps[syntax], NULL);
}

static const dip_property *property(dip_properties properties, const char *name,
                                    dip_property_type type)
{
    const dip_property *found = dip_find_property(properties, name);
    ck_assert_msg(found && found->type == type, "%s", name);
    return found;
}

START_TEST(properties_have_their_types_and_values)
{
    Archive archive;
    dip_properties all = load(&archive, _i)->properties;
    ck_assert_str_eq(property(all, "title", DIP_PROPERTY_STRING)->text, "two\nlines & more");
    ck_assert_double_eq(property(all, "lives", DIP_PROPERTY_INT)->number, 3);
    ck_assert_double_eq(property(all, "gravity", DIP_PROPERTY_FLOAT)->number, -9.5);
    ck_assert_str_eq(property(all, "gravity", DIP_PROPERTY_FLOAT)->text, "-9.5");
    ck_assert_double_eq(property(all, "dark", DIP_PROPERTY_BOOL)->number, 1);
    ck_assert(
        color_equal(property(all, "fog", DIP_PROPERTY_COLOR)->color, (dip_color){255, 0, 0, 64}));
    ck_assert_str_eq(property(all, "music", DIP_PROPERTY_FILE)->text, "tune.ogg");
    ck_assert_double_eq(property(all, "exit", DIP_PROPERTY_OBJECT)->number, 7);
    const dip_property *wind = property(all, "wind", DIP_PROPERTY_CLASS);
    ck_assert_str_eq(wind->type_name, "Wind");
    ck_assert_double_eq(property(wind->members, "speed", DIP_PROPERTY_FLOAT)->number, 1.5);
    dip_properties waves = property(all, "waves", DIP_PROPERTY_LIST)->members;
    ck_assert(waves.count == 2 && waves.items[0].number == 4);
    ck_assert_str_eq(waves.items[1].text, "boss");
    ck_assert_ptr_null(dip_find_property(all, "absent"));
    archive_close(&archive);
}
END_TEST

START_TEST(the_map_tells_of_its_layers_and_tiles)
{
    Archive archive;
    const dip_map_info *map = load(&archive, _i);
    ck_assert_str_eq(map->class_name, "level");
    ck_assert(map->size.width == 3 && map->grid.cell.height == 4 && map->background.a == 128);
    dip_box exported = map->exported_bounds;
    ck_assert(exported.x == -2 && exported.width == 26 && exported.height == 8);
    ck_assert(map->bounds.x == 0 && map->bounds.width == 3 * map->grid.cell.width);
    const dip_map_layer *items = dip_map_find_layer(map, "items");
    ck_assert(items->id == 2 && items->kind == DIP_MAP_OBJECTS && items->object_count == 4);
    ck_assert_ptr_eq(items->group, dip_map_find_layer(map, "things"));
    ck_assert_str_eq(map->tilesets[0].name, "dots");
    const dip_map_tile *coin = dip_map_find_tile(map, 3 | DIP_TILE_FLIP_X);
    ck_assert(coin->shape_count == 1 && coin->shapes[0].shape == DIP_OBJECT_ELLIPSE &&
              coin->shapes[0].box.height == 0.5);
    ck_assert_ptr_null(dip_map_find_tile(map, 2));
    archive_close(&archive);
}
END_TEST

START_TEST(objects_inherit_from_their_tiles_and_templates)
{
    Archive archive;
    const dip_map_info *map = load(&archive, _i);
    const dip_map_object *big = dip_map_find_object(map, "big");
    ck_assert(big->shape == DIP_OBJECT_TILE && dip_sprite_exists(archive.renderer, big->sprite));
    ck_assert_str_eq(big->class_name, "coin");
    ck_assert_uint_eq(big->properties.count, 2);
    ck_assert_double_eq(property(big->properties, "worth", DIP_PROPERTY_INT)->number, 50);

    const dip_map_object *door = dip_map_find_object_by_id(map, 7);
    ck_assert_ptr_eq(door, dip_map_find_object(map, "door"));
    ck_assert(door->shape == DIP_OBJECT_CAPSULE && door->box.x == 4 && door->box.width == 9 &&
              door->box.height == 3);
    ck_assert_str_eq(door->class_name, "exit");
    ck_assert_str_eq(property(door->properties, "to", DIP_PROPERTY_STRING)->text, "cave");

    const dip_map_object *path = dip_map_find_object(map, "path");
    ck_assert(path->shape == DIP_OBJECT_POLYLINE && path->point_count == 2 &&
              path->points[1].x == 1.5);
    ck_assert_str_eq(dip_map_find_object(map, "sign")->text, "Keep out");
    archive_close(&archive);
}
END_TEST

START_TEST(whichever_allocation_fails_nothing_is_left_of_the_map)
{
    Archive archive;
    load(&archive, _i);
    dip_renderer *renderer = archive.renderer;
    size_t refusals = 0;
    for (bool loaded = false; !loaded; refusals++) {
        archive.ledger.refuse_after = archive.ledger.requests + refusals;
        archive.ledger.refuse_count = archive.ledger.refusals + 1;
        size_t before = archive.ledger.refusals;
        dip_map map = dip_map_load(renderer, "map", NULL);
        loaded = archive.ledger.refusals == before;
        if (map.id)
            ck_assert_uint_eq(dip_map_find_layer(dip_map_get(renderer, map), "items")->object_count,
                              4);
        else
            assert_refused(renderer, DIP_ERROR_MEMORY, DIP_ERROR_MEMORY, "memory");
    }
    ck_assert_uint_gt(refusals, 10);
    archive_close(&archive);
}
END_TEST

static double seconds_to_load_chunks(const char *attributes)
{
    enum {
        CHUNKS = 20000
    };
    char *text = malloc((size_t)80 * CHUNKS);
    int used =
        sprintf(text,
                "<map infinite='1' width='1' height='1' tilewidth='1' tileheight='1'>" TILESET_XML
                "<layer><data encoding='base64' %s>",
                attributes);
    for (int i = 0; i < CHUNKS; i++)
        used += sprintf(text + used, "<chunk x='%d' y='%d'>AQAAAA==</chunk>", i % 100, i / 100);
    sprintf(text + used, "</data></layer></map>");
    Archive archive;
    archive_open(&archive, 1, 1);
    clock_t start = clock();
    archive_load_map(&archive, text, NULL);
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    archive_close(&archive);
    free(text);
    return seconds;
}

START_TEST(an_absent_attribute_is_not_sought_among_all_the_chunks)
{
    double given = seconds_to_load_chunks("compression=''");
    ck_assert_double_lt(seconds_to_load_chunks(""), 5 * given + 0.1);
}
END_TEST

START_TEST(json_from_before_tiled_1_2_has_its_properties_and_their_types)
{
    Archive archive;
    archive_open(&archive, 1, 1);
    const dip_map_info *map = archive_load_map(
        &archive,
        "{'width': 1, 'height': 1, 'tilewidth': 1, 'tileheight': 1, 'layers': [],"
        "'properties': {'fog': '#40ff0000', 'music': 'a/../tune.ogg', 'speed': 2},"
        "'propertytypes': {'fog': 'color', 'music': 'file', 'speed': 'float'},"
        "'tilesets': [{'firstgid': 5, 'tilewidth': 1, 'tileheight': 1, 'image': 'rgbw.png',"
        "'tiles': {'2': {'type': 'coin'}},"
        "'tileproperties': {'0': {'id': 'wall'}, '2': {'worth': 5}, '9': {'gone': true}},"
        "'tilepropertytypes': {'2': {'worth': 'float'}}}]}",
        NULL);
    ck_assert_int_eq(property(map->properties, "fog", DIP_PROPERTY_COLOR)->color.a, 64);
    ck_assert_str_eq(property(map->properties, "music", DIP_PROPERTY_FILE)->text, "tune.ogg");
    ck_assert_double_eq(property(map->properties, "speed", DIP_PROPERTY_FLOAT)->number, 2);
    ck_assert_uint_eq(map->tile_count, 2);
    const dip_map_tile *wall = dip_map_find_tile(map, 5);
    ck_assert_str_eq(property(wall->properties, "id", DIP_PROPERTY_STRING)->text, "wall");
    const dip_map_tile *coin = dip_map_find_tile(map, 7);
    ck_assert_str_eq(coin->class_name, "coin");
    ck_assert_double_eq(property(coin->properties, "worth", DIP_PROPERTY_FLOAT)->number, 5);
    ck_assert_str_eq(archive.warnings, "");
    archive_close(&archive);
}
END_TEST

START_TEST(a_bad_descriptor_is_not_blamed_on_the_file)
{
    Archive archive;
    load(&archive, 0);
    dip_renderer *renderer = archive.renderer;
    ck_assert(!dip_map_load(renderer, "map", &(dip_map_desc){.layer_flags = 64}).id);
    assert_refused(renderer, dip_last_error(renderer)->code, DIP_ERROR_ARGUMENT, "layer_flags");
    char tag[DIP_MAX_NAME_LENGTH + 2] = "";
    memset(tag, 'a', sizeof tag - 1);
    ck_assert(!dip_map_load(renderer, "map", &(dip_map_desc){.tags = tag}).id);
    ck_assert_ptr_eq(strstr(dip_last_error(renderer)->message, "dip_map_load"),
                     dip_last_error(renderer)->message);
    archive_close(&archive);
}
END_TEST

START_TEST(objects_are_listed_by_class_across_layers)
{
    Archive archive;
    archive_open(&archive, 1, 1);
    const dip_map_info *map = archive_load_map(
        &archive,
        "<map tilewidth='1' tileheight='1' width='1' height='1'>"
        "<objectgroup><object id='1' type='coin'/><object id='2' type='door'/></objectgroup>"
        "<objectgroup/>"
        "<objectgroup><object id='3' type='door'/><object id='4' type='coin'><properties>"
        "<property name='worth' type='int' value='5'/></properties></object></objectgroup>"
        "</map>",
        NULL);
    const char *const classes[] = {NULL, "coin", "door", "key"};
    const int expected[] = {1234, 14, 23, 0};
    for (int i = 0; i < 4; i++) {
        int ids = 0;
        for (const dip_map_object *at = NULL; (at = dip_map_next_object(map, classes[i], at));)
            ids = 10 * ids + at->id;
        ck_assert_int_eq(ids, expected[i]);
    }
    dip_properties properties = dip_map_find_object_by_id(map, 4)->properties;
    ck_assert_double_eq(dip_find_number(properties, "worth", -1), 5);
    ck_assert_double_eq(dip_find_number(properties, "weight", -1), -1);
    archive_close(&archive);
}
END_TEST

START_TEST(the_members_of_a_class_in_json_take_their_types_from_their_values)
{
    Archive archive;
    archive_open(&archive, 4, 1);
    const dip_map_info *map = archive_load_map(
        &archive,
        "{'width': 1, 'height': 1, 'tilewidth': 1, 'tileheight': 1, 'layers': [], 'properties': "
        "[{'name': 'a', 'type': 'class', 'value': {'on': true, 'path': [3, 0.5], 'names': "
        "['x']}}]}",
        NULL);
    dip_properties members = dip_find_property(map->properties, "a")->members;
    const dip_property *on = dip_find_property(members, "on");
    const dip_property *path = dip_find_property(members, "path");
    ck_assert(on->type == DIP_PROPERTY_BOOL && on->number == 1);
    ck_assert(path->type == DIP_PROPERTY_LIST && path->members.count == 2);
    ck_assert(path->members.items[0].type == DIP_PROPERTY_INT &&
              path->members.items[0].number == 3);
    ck_assert_int_eq(path->members.items[1].type, DIP_PROPERTY_FLOAT);
    ck_assert_str_eq(path->members.items[1].text, "0.5");
    ck_assert_str_eq(dip_find_property(members, "names")->members.items[0].text, "x");
    archive_close(&archive);
}
END_TEST

START_TEST(a_staggered_map_s_bounds_make_room_for_shifted_rows_only_if_it_has_some)
{
    static const char *const staggered[] = {
        "<map orientation='staggered' width='3' height='1' tilewidth='8' tileheight='4'/>",
        "<map orientation='staggered' width='3' height='2' tilewidth='8' tileheight='4'/>"};
    Archive archive;
    archive_open(&archive, 4, 1);
    dip_box bounds = archive_load_map(&archive, staggered[_i], NULL)->bounds;
    ck_assert(bounds.x == 0 && bounds.y == 0);
    ck_assert_double_eq(bounds.width, _i ? 28 : 24);
    ck_assert_double_eq(bounds.height, _i ? 6 : 4);
    archive_close(&archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, properties_have_their_types_and_values, 0, 2);
    tcase_add_loop_test(tests, the_map_tells_of_its_layers_and_tiles, 0, 2);
    tcase_add_loop_test(tests, objects_inherit_from_their_tiles_and_templates, 0, 2);
    tcase_add_loop_test(tests, whichever_allocation_fails_nothing_is_left_of_the_map, 0, 2);
    tcase_add_test(tests, an_absent_attribute_is_not_sought_among_all_the_chunks);
    tcase_add_test(tests, json_from_before_tiled_1_2_has_its_properties_and_their_types);
    tcase_add_test(tests, a_bad_descriptor_is_not_blamed_on_the_file);
    tcase_add_test(tests, objects_are_listed_by_class_across_layers);
    tcase_add_test(tests, the_members_of_a_class_in_json_take_their_types_from_their_values);
    tcase_add_loop_test(
        tests, a_staggered_map_s_bounds_make_room_for_shifted_rows_only_if_it_has_some, 0, 2);
}
