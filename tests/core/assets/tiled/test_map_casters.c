/* The shadows that a map's shapes cast. */
#include "core/assets/archive.h"
#include "support/scratch.h"

#include <stdio.h>

enum {
    SIDE = 64
};

/* A tile of 4x2 texels, whose one red texel is its collision shape. */
#define TILESET(attributes, content)                                                               \
    "<tileset firstgid='1' tilewidth='4' tileheight='2' " attributes ">" content                   \
    "<image source='tile.png'/><tile id='0'><objectgroup><object type='solid' x='1' width='1' "    \
    "height='1'/></objectgroup></tile></tileset>"
#define MAP(attributes, content)                                                                   \
    "<map width='2' height='1' tilewidth='24' tileheight='12' " attributes ">" content "</map>"
#define STRETCHED TILESET("tilerendersize='grid'", "<tileoffset x='1' y='2'/>")
#define OBJECTS(objects) "<objectgroup offsetx='3' offsety='5'>" objects "</objectgroup>"

typedef struct Loaded {
    Archive archive;
    dip_renderer *renderer;
    dip_map map;
    const dip_map_layer *layer; /* The first. */
} Loaded;

static void load(Loaded *loaded, const char *text)
{
    dip_renderer *renderer = loaded->renderer = archive_open(&loaded->archive, SIDE, SIDE);
    archive_put_image(&loaded->archive, "tile.png", "WRWW|WWWW");
    archive_put_text(&loaded->archive, "map", text);
    loaded->map.id = must_exist(renderer, dip_map_load(renderer, "map", NULL).id);
    loaded->layer = dip_map_get(renderer, loaded->map)->layers;
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('W')));
}

static dip_node cast(const Loaded *loaded, dip_map_casters_desc desc)
{
    dip_node group =
        dip_map_create_casters(loaded->renderer, loaded->map, loaded->layer, NULL, &desc);
    return (dip_node){must_exist(loaded->renderer, group.id)};
}

/* Black covers all that the lights do not reach. */
static void light_from(dip_renderer *renderer, const dip_point *places, size_t count)
{
    dip_color black = mosaic_color('.');
    dip_light_desc light = {.radius = 4000, .color = &(dip_color){0}, .casts_shadows = true};
    must_exist(renderer,
               dip_darkness_create(renderer, NULL, &(dip_darkness_desc){.color = &black}).id);
    for (size_t i = 0; i < count; i++)
        must_exist(renderer,
                   dip_light_create(renderer, &(dip_node_desc){.position = places[i]}, &light).id);
}

/* Lit from four sides, only a shape itself stays dark, and that must be where the art is red. Where
 * it is slanted, the pixels of its edge are partly lit. */
static void assert_dark_where_red(Loaded *loaded, bool is_slanted)
{
    static const dip_point sides[] = {{-400, 32}, {464, 32}, {32, -400}, {32, 464}};
    Picture art = rig_render(loaded->renderer);
    cast(loaded, (dip_map_casters_desc){0});
    light_from(loaded->renderer, sides, 4);
    Picture lit = rig_render(loaded->renderer);
    size_t red = picture_count(&art, mosaic_pixel('R'));
    size_t dark = picture_count(&lit, mosaic_pixel('.'));
    ck_assert_uint_ge(red, 30);
    ck_assert_uint_ge(dark, is_slanted ? red / 2 : red);
    for (int i = 0; i < SIDE * SIDE; i++)
        ck_assert(lit.pixels[i] != mosaic_pixel('.') || art.pixels[i] == mosaic_pixel('R'));
    picture_free(&art);
    picture_free(&lit);
    archive_close(&loaded->archive);
}

START_TEST(a_tile_casts_from_where_it_is_shown)
{
    static const char *const grids[] = {"orthogonal", "isometric", "hexagonal"};
    bool is_hexagonal = _i >= 16;
    unsigned flags = is_hexagonal ? (unsigned)(_i - 16) << 28 : (unsigned)(_i % 8) << 29;
    char text[1024];
    snprintf(text, sizeof text,
             MAP("orientation='%s'", STRETCHED CSV_LAYER("offsetx='-5' offsety='14'", "0,%u")),
             grids[is_hexagonal ? 2 : _i / 8], flags | 1);
    Loaded loaded;
    load(&loaded, text);
    assert_dark_where_red(&loaded, is_hexagonal);
}
END_TEST

START_TEST(a_tile_object_casts_from_where_it_is_shown)
{
    static const int turns[] = {0, 90, 35};
    char text[1024];
    snprintf(text, sizeof text,
             MAP("", TILESET("objectalignment='center'", "<tileoffset x='1' y='-1'/>") OBJECTS(
                         "<object gid='%u' x='26' y='28' width='32' height='12' rotation='%d'/>")),
             (unsigned)(_i % 8) << 29 | 1, turns[_i / 8]);
    Loaded loaded;
    load(&loaded, text);
    assert_dark_where_red(&loaded, turns[_i / 8] % 90 != 0);
}
END_TEST

START_TEST(edits_and_the_offset_of_the_lights_layer_are_taken_in)
{
    Loaded loaded;
    load(&loaded, MAP("", STRETCHED CSV_LAYER("", "1,0")));
    dip_renderer *renderer = loaded.renderer;
    dip_node tilemap = loaded.layer->tilemap;
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, tilemap, (dip_cell){0, 0}, 0));
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, tilemap, (dip_cell){-2, 1}, 1));
    ASSERT_OK(renderer, dip_node_set_position(renderer, tilemap, (dip_point){60, 2}));
    ASSERT_OK(renderer,
              dip_layer_set_offset(renderer, dip_default_layer(renderer), (dip_point){7, -9}));
    assert_dark_where_red(&loaded, false);
}
END_TEST

static const struct {
    const char *map;
    dip_map_casters_desc desc;
    dip_point points[4]; /* The one caster that the map must come to. */
    size_t point_count;
    bool is_open;
} PLAIN[] = {
    {MAP("", OBJECTS("<object x='20' y='10' width='8' height='4' rotation='90'/>")),
     .points = {{23, 15}, {23, 23}, {19, 23}, {19, 15}}, 4},
    {MAP("", OBJECTS("<object x='20' y='10' width='8' height='4'/>")), .desc.is_lit = true,
     .points = {{23, 15}, {31, 15}, {31, 19}, {23, 19}}, 4},
    {MAP("", OBJECTS("<object x='20' y='10'><polygon points='0,0 9,9 -9,4'/></object>")),
     .points = {{23, 15}, {32, 24}, {14, 19}}, 3},
    {MAP("", OBJECTS("<object x='20' y='10'><polyline points='0,0 9,9 -9,4'/></object>")),
     .points = {{23, 15}, {32, 24}, {14, 19}}, 3, true},
    {MAP("orientation='isometric'", OBJECTS("<object x='24' y='12' width='12' height='6'/>")),
     .points = {{27, 23}, {39, 29}, {33, 32}, {21, 26}}, 4},
    {MAP("orientation='oblique' skewx='6'", OBJECTS("<object x='8' y='12' width='8' height='6'/>")),
     .points = {{17, 17}, {25, 17}, {28, 23}, {20, 23}}, 4},
    {MAP("", TILESET("", "") "<objectgroup visible='0'>"
                             "<object type='wall' x='20' y='10' width='8' height='4'/>"
                             "<object type='door' x='5' y='20' width='8' height='4'/>"
                             "<object type='wall' x='5' y='30' width='8' height='4' visible='0'/>"
                             "<object type='wall' x='5' y='40'><point/></object>"
                             "<object gid='1' x='9' y='9'/></objectgroup>"),
     .desc.class_name = "wall", .points = {{20, 10}, {28, 10}, {28, 14}, {20, 14}}, 4},
};

START_TEST(a_plain_object_casts_as_its_polygon_does)
{
    Loaded loaded;
    load(&loaded, PLAIN[_i].map);
    dip_renderer *renderer = loaded.renderer;
    light_from(renderer, &(dip_point){2, 2}, 1);
    dip_node group = cast(&loaded, PLAIN[_i].desc);
    Picture shown = rig_render(renderer);
    ASSERT_OK(renderer, dip_node_destroy(renderer, group));
    dip_caster_desc polygon = {.points = PLAIN[_i].points,
                               .point_count = PLAIN[_i].point_count,
                               .is_open = PLAIN[_i].is_open,
                               .is_lit = PLAIN[_i].desc.is_lit};
    must_exist(renderer, dip_caster_create(renderer, NULL, &polygon).id);
    Picture expected = rig_render(renderer);
    assert_pictures_match(&shown, &expected, 1);
    picture_free(&shown);
    picture_free(&expected);
    archive_close(&loaded.archive);
}
END_TEST

START_TEST(ellipses_and_capsules_are_round)
{
    Loaded loaded;
    load(&loaded,
         _i ? MAP("", OBJECTS("<object x='7' y='15' width='48' height='16'><capsule/></object>"))
            : MAP("", OBJECTS("<object x='7' y='15' width='48' height='16'><ellipse/></object>")));
    light_from(loaded.renderer, &(dip_point){34, -300}, 1);
    cast(&loaded, (dip_map_casters_desc){0});
    Picture lit = rig_render(loaded.renderer);
    ck_assert_uint_eq(picture_at(&lit, 34, 19), mosaic_pixel('W'));
    ck_assert_uint_eq(picture_at(&lit, 34, 21), mosaic_pixel('.'));
    ck_assert_uint_eq(picture_at(&lit, 10, 20), mosaic_pixel('W'));
    ck_assert_uint_eq(picture_at(&lit, 11, 28), mosaic_pixel('.'));
    ck_assert_uint_eq(picture_at(&lit, 17, 21), mosaic_pixel(_i ? '.' : 'W'));
    picture_free(&lit);
    archive_close(&loaded.archive);
}
END_TEST

START_TEST(a_destroyed_tile_object_casts_nothing)
{
    Loaded loaded;
    load(&loaded, MAP("", TILESET("", "") OBJECTS("<object gid='1' x='9' y='9'/>")));
    ASSERT_OK(loaded.renderer,
              dip_sprite_destroy(loaded.renderer, loaded.layer->objects[0].sprite));
    light_from(loaded.renderer, &(dip_point){2, 2}, 1);
    cast(&loaded, (dip_map_casters_desc){0});
    Picture lit = rig_render(loaded.renderer);
    ck_assert_uint_eq(picture_count(&lit, mosaic_pixel('W')), (size_t)SIDE * SIDE);
    picture_free(&lit);
    archive_close(&loaded.archive);
}
END_TEST

START_TEST(a_lack_of_memory_leaves_no_shadow)
{
    Loaded loaded;
    load(&loaded, MAP("", STRETCHED CSV_LAYER("", "1,1")));
    dip_renderer *renderer = loaded.renderer;
    light_from(renderer, &(dip_point){2, 2}, 1);
    size_t granted = 0;
    for (;; granted++) {
        ledger_ration(&loaded.archive.ledger, granted, 1000);
        dip_node group = dip_map_create_casters(renderer, loaded.map, loaded.layer, NULL, NULL);
        ledger_ration(&loaded.archive.ledger, 0, 0);
        ck_assert(group.id || dip_last_error(renderer)->code == DIP_ERROR_MEMORY);
        Picture lit = rig_render(renderer);
        ck_assert_int_eq(picture_count(&lit, mosaic_pixel('.')) > 0, group.id != 0);
        picture_free(&lit);
        if (group.id)
            break;
    }
    ck_assert_uint_gt(granted, 2);
    archive_close(&loaded.archive);
}
END_TEST

static void assert_not_cast(const Loaded *loaded, const dip_map_layer *layer, dip_result code,
                            const char *words)
{
    dip_renderer *renderer = loaded->renderer;
    ck_assert_uint_eq(dip_map_create_casters(renderer, loaded->map, layer, NULL, NULL).id, 0);
    assert_refused(renderer, dip_last_error(renderer)->code, code, words);
}

START_TEST(a_layer_that_cannot_cast_is_refused)
{
    Loaded loaded;
    load(&loaded, MAP("", OBJECTS("") "<group name='folder'/>"));
    dip_map_layer copy = *loaded.layer;
    assert_not_cast(&loaded, NULL, DIP_ERROR_ARGUMENT, "layer");
    assert_not_cast(&loaded, &copy, DIP_ERROR_ARGUMENT, "not one of this map's");
    assert_not_cast(&loaded, loaded.layer + 1, DIP_ERROR_ARGUMENT, "\"folder\" has no shapes");
    ASSERT_OK(loaded.renderer, dip_layer_destroy(loaded.renderer, copy.layer));
    assert_not_cast(&loaded, loaded.layer, DIP_ERROR_STALE_ID, "layer");
    ASSERT_OK(loaded.renderer, dip_map_destroy(loaded.renderer, loaded.map));
    assert_not_cast(&loaded, &copy, DIP_ERROR_STALE_ID, "map");
    archive_close(&loaded.archive);
}
END_TEST

void add_tests(TCase *tests)
{
    use_scratch_folder(tests);
    tcase_add_loop_test(tests, a_tile_casts_from_where_it_is_shown, 0, 32);
    tcase_add_loop_test(tests, a_tile_object_casts_from_where_it_is_shown, 0, 24);
    tcase_add_test(tests, edits_and_the_offset_of_the_lights_layer_are_taken_in);
    tcase_add_loop_test(tests, a_plain_object_casts_as_its_polygon_does, 0,
                        (int)(sizeof PLAIN / sizeof *PLAIN));
    tcase_add_loop_test(tests, ellipses_and_capsules_are_round, 0, 2);
    tcase_add_test(tests, a_destroyed_tile_object_casts_nothing);
    tcase_add_test(tests, a_lack_of_memory_leaves_no_shadow);
    tcase_add_test(tests, a_layer_that_cannot_cast_is_refused);
}
