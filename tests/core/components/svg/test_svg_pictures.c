/* Showing an SVG: in nodes, on the canvas and in textures, whole or an element at a time. */
#include "core/base/ledger.h"
#include "core/base/memory.h"
#include "support/svg_text.h"

#include <math.h>

/* Two pixels: red, and the picture's colour. */
#define PAIR                                                                                       \
    SVG_FILE(                                                                                      \
        "width='2' height='1' viewBox='0 0 20 10'",                                                \
        "<path d='M0 0h10v10H0z' fill='red'/><path d='M10 0h10v10H10z' fill='currentColor'/>")

#define SHEET                                                                                      \
    SVG_FILE("width='40' height='20' viewBox='0 0 20 10'",                                         \
             "<symbol id='symbol' viewBox='0 0 3 1'><path d='M1 0h1v1H1z' fill='lime'/></symbol>"  \
             "<defs><path id='defined' d='M5 5h1v.5H5z' fill='yellow'/>"                           \
             "<linearGradient id='paint'/></defs><rect width='20' height='10'/>"                   \
             "<g transform='translate(3 2)' fill='blue'><path id='placed' d='M1 1h1v.5H1z'/>"      \
             "<path id='stroked' d='M5 5h2v2H5z' stroke='red'/></g>")

/* All that needs an offscreen or a texture, in three pixels. */
#define COMPOSED                                                                                   \
    SVG_FILE("width='3' height='1'",                                                               \
             "<pattern id='p' width='1' height='1'><path d='M0 0h9v9H0z' fill='lime'/></pattern>"  \
             "<mask id='m'><path d='M0 0h2v1H0z' fill='white'/></mask>"                            \
             "<path d='M0 0h3v1H0z' fill='url(#p)' mask='url(#m)'/>"                               \
             "<path d='M1 0h2v1H1z' fill='red' style='mix-blend-mode: screen'/>")

#define BAD(call, code, words) assert_refused(renderer, call, DIP_ERROR_##code, words)
#define BAD_NEW(call, code, words) BAD((call).id ? DIP_OK : DIP_ERROR_##code, code, words)

static dip_renderer *open_clear(dip_backend backend, int32_t width, int32_t height)
{
    dip_renderer *renderer = mosaic_open(backend, width, height);
    ASSERT_OK(renderer, dip_set_clear_color(renderer, (dip_color){0}));
    return renderer;
}

static dip_node show(dip_renderer *renderer, dip_node_desc node, dip_svg_picture picture)
{
    return (dip_node){must_exist(renderer, dip_svg_node_create(renderer, &node, &picture).id)};
}

static void assert_bounds(dip_renderer *renderer, dip_svg svg, const char *id, dip_box expected)
{
    dip_box box;
    ASSERT_OK(renderer, dip_svg_get_bounds(renderer, svg, id, &box));
    ck_assert_double_eq_tol(box.x, expected.x, 1e-6);
    ck_assert_double_eq_tol(box.y, expected.y, 1e-6);
    ck_assert_double_eq_tol(box.width, expected.width, 1e-6);
    ck_assert_double_eq_tol(box.height, expected.height, 1e-6);
}

START_TEST(a_picture_has_its_own_size_or_fits_a_box)
{
    static const struct {
        dip_box box;
        dip_svg_fit fit;
        const char *mosaic;
    } cases[] = {{{0, 0, 0, 0}, DIP_SVG_CONTAIN, "R.___|_____|_____"},
                 {{1, 2, 0, 0}, DIP_SVG_CONTAIN, "_____|_____|_R.__"},
                 {{0, 0, 4, 0}, DIP_SVG_CONTAIN, "RR.._|RR.._|_____"},
                 {{1, 1, 0, 2}, DIP_SVG_STRETCH, "_____|_RR..|_RR.."},
                 {{0, 0, 2, 3}, DIP_SVG_CONTAIN, "_____|R.___|_____"},
                 {{1, 0, 2, 2}, DIP_SVG_COVER, "_R.__|_R.__|_____"},
                 {{0, 0, 4, 1}, DIP_SVG_STRETCH, "RR.._|_____|_____"}};
    dip_renderer *renderer = open_clear(THIS_BACKEND, 5, 3);
    dip_svg_picture picture = {.svg = svg_of_text(renderer, PAIR)};
    dip_node node = show(renderer, (dip_node_desc){0}, picture);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        picture.box = cases[i].box;
        picture.fit = cases[i].fit;
        ASSERT_OK(renderer, dip_svg_node_set(renderer, node, &picture));
        ASSERT_SHOWS(renderer, cases[i].mosaic);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_files_size_follows_from_what_it_gives)
{
    static const struct {
        const char *text;
        dip_box bounds;
    } cases[] = {{"<svg width='1in' height='6pt' viewBox='0 0 1 1'/>", {0, 0, 96, 8}},
                 {"<svg width='100%' height='100%' viewBox='5 5 24 12'/>", {0, 0, 24, 12}},
                 {"<svg height='6' viewBox='5 5 24 12'/>", {0, 0, 12, 6}},
                 {"<svg><circle cx='9' cy='5' r='2'/></svg>", {0, 0, 11, 7}},
                 {"<svg/>", {0, 0, 300, 150}}};
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_bounds(renderer, svg_of_text(renderer, cases[i].text), NULL, cases[i].bounds);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(nodes_and_canvas_calls_share_a_file_each_with_its_own_colour)
{
    dip_renderer *renderer = open_clear(THIS_BACKEND, 6, 1);
    dip_color color = mosaic_color('G');
    dip_svg_picture picture = {.svg = svg_of_text(renderer, PAIR), .color = &color};
    dip_node first = show(renderer, (dip_node_desc){0}, picture);
    color = mosaic_color('B');
    show(renderer, (dip_node_desc){.position = {4, 1}, .rotation_degrees = 180}, picture);
    picture.box.x = 4;
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_svg(renderer, &picture));
    ASSERT_SHOWS(renderer, "RGBRRB");
    color = mosaic_color('W');
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_svg(renderer, &picture));
    picture.box.x = 0;
    ASSERT_OK(renderer, dip_svg_node_set(renderer, first, &picture));
    ASSERT_SHOWS(renderer, "RWBRRW");

    ASSERT_OK(renderer, dip_svg_node_set(renderer, first, &picture));
    picture.box.x = 4;
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_svg(renderer, &picture));
    if (THIS_BACKEND == DIP_BACKEND_BITMAP)
        ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_element_is_found_by_its_id_and_shown_alone)
{
    dip_renderer *renderer = open_clear(THIS_BACKEND, 8, 1);
    dip_svg svg = svg_of_text(renderer, SHEET);
    assert_bounds(renderer, svg, "placed", (dip_box){8, 6, 2, 1});
    assert_bounds(renderer, svg, "stroked", (dip_box){15, 13, 6, 6});
    assert_bounds(renderer, svg, "symbol", (dip_box){0, 0, 3, 1});
    show(renderer, (dip_node_desc){0}, (dip_svg_picture){.svg = svg, .id = "placed"});
    show(renderer, (dip_node_desc){0}, (dip_svg_picture){.svg = svg, .id = "symbol", .box.x = 2});
    show(renderer, (dip_node_desc){0},
         (dip_svg_picture){.svg = svg, .id = "defined", .box = {5, 0, 2, 0}});
    ASSERT_SHOWS(renderer, "BB_G_YY_");
    BAD(dip_svg_get_bounds(renderer, svg, "paint", &(dip_box){0}), ARGUMENT, "\"paint\"");
    BAD_NEW(dip_svg_node_create(renderer, NULL, &(dip_svg_picture){.svg = svg, .id = "Placed"}),
            ARGUMENT, "\"Placed\"");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_picture_is_sharp_under_any_zoom)
{
    dip_renderer *renderer = open_clear(THIS_BACKEND, 4, 1);
    show(renderer, (dip_node_desc){0}, (dip_svg_picture){.svg = svg_of_text(renderer, PAIR)});
    for (int32_t zoom = 4; zoom < 100000; zoom *= 16) {
        mosaic_look(renderer,
                    (dip_camera){.position = {1, 0.5}, .anchor = {0.5F, 0}, .zoom = zoom});
        ASSERT_SHOWS(renderer, "RR..");
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_picture_is_faded_and_blended_as_a_whole)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 3, 1);
    dip_svg layered = svg_of_text(
        renderer,
        "<svg><path d='M0 0h1v1H0z' fill='red'/><path d='M0 0h1v1H0z' fill='blue'/></svg>");
    dip_svg multiplied = svg_of_text(
        renderer, "<svg><path d='M0 0h1v1H0z' fill='red' style='mix-blend-mode: multiply'/></svg>");
    dip_material add = mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD});
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('G')));
    show(renderer, (dip_node_desc){.opacity = &(float){0.5F}}, (dip_svg_picture){.svg = layered});
    show(renderer, (dip_node_desc){.material = add}, (dip_svg_picture){.svg = layered, .box.x = 1});
    show(renderer, (dip_node_desc){0}, (dip_svg_picture){.svg = multiplied, .box.x = 2});
    Picture picture = rig_render(renderer);
    assert_near(&picture, 0, 0, mosaic_pixel('c'), 1, "faded");
    assert_near(&picture, 1, 0, mosaic_pixel('C'), 0, "added");
    assert_near(&picture, 2, 0, mosaic_pixel('R'), 0, "apart from the scene");
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_texture_has_the_picture_before_or_after_a_host_is_open)
{
    dip_renderer *renderer =
        rig_create((dip_renderer_desc){.config = {.backend = THIS_BACKEND, .logical = {8, 1}}});
    dip_svg_picture picture = {.svg = svg_of_text(renderer, COMPOSED), .box.x = 1};
    dip_texture early = dip_svg_to_texture(renderer, &picture);
    dip_size size = dip_texture_get_size(renderer, early);
    ck_assert(size.width == 4 && size.height == 1);
    ASSERT_OK(renderer, dip_open_headless(renderer));
    rig_sprite(renderer, (dip_sprite_desc){.texture = early});
    picture.box.x = 0;
    dip_node node = show(renderer, (dip_node_desc){.position = {4, 0}}, picture);
    ASSERT_SHOWS(renderer, ".GYRGYR.");
    dip_texture late = dip_svg_to_texture(renderer, &picture);
    ASSERT_OK(renderer, dip_node_set_position(renderer, node, (dip_point){5, 0}));
    rig_sprite(renderer, (dip_sprite_desc){.texture = late});
    ASSERT_SHOWS(renderer, "GYRR.GYR");
    if (TESTS_HAVE_IMAGES) {
        picture.svg = svg_of_text(renderer, "<svg><image href='" RED_BLUE_URL "'/></svg>");
        ASSERT_OK(renderer, dip_svg_node_set(renderer, node, &picture));
        ASSERT_SHOWS(renderer, "GYRR.RB.");
        rig_sprite(renderer, (dip_sprite_desc){.texture = dip_svg_to_texture(renderer, &picture)});
        ASSERT_SHOWS(renderer, "RBRR.RB.");
    }
    dip_renderer_destroy(renderer);
}
END_TEST

static dip_node picked(dip_renderer *renderer, double x, dip_pick_mode mode)
{
    dip_hit hit;
    ASSERT_OK(renderer,
              dip_pick(renderer, (dip_point){x, 5.5}, &(dip_pick_desc){.mode = mode}, &hit));
    return hit.node;
}

START_TEST(a_pick_takes_the_box_or_only_what_is_drawn)
{
    dip_renderer *renderer = open_clear(DIP_BACKEND_BITMAP, 40, 10);
    dip_svg_picture picture = {
        .svg = svg_of_text(renderer, SHEET), .id = "symbol", .box = {0, 0, 30, 10}};
    dip_node node = show(renderer, (dip_node_desc){0}, picture);
    ck_assert_uint_eq(picked(renderer, 5.5, DIP_PICK_SHAPE).id, node.id);
    ck_assert_uint_eq(picked(renderer, 30.5, DIP_PICK_SHAPE).id, 0);
    ck_assert_uint_eq(picked(renderer, 5.5, DIP_PICK_ALPHA).id, 0);
    ck_assert_uint_eq(picked(renderer, 15.5, DIP_PICK_ALPHA).id, node.id);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_destroyed_file_lasts_as_long_as_it_is_shown)
{
    Ledger ledger = {0};
    dip_renderer *renderer =
        rig_open_with((dip_renderer_desc){.config = {.backend = THIS_BACKEND, .logical = {6, 1}},
                                          .allocator = ledger_allocator(&ledger)});
    size_t blocks[8];
    for (size_t round = 0; round < COUNT_OF(blocks); round++) {
        dip_svg_picture picture = {.svg = svg_of_text(renderer, COMPOSED)};
        dip_node node = show(renderer, (dip_node_desc){.position = {3, 0}}, picture);
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_svg(renderer, &picture));
        ASSERT_OK(renderer, dip_svg_destroy(renderer, picture.svg));
        ASSERT_SHOWS(renderer, "GYRGYR");
        BAD(dip_svg_node_set(renderer, node, &picture), STALE_ID, "SVG id");
        BAD(dip_svg_destroy(renderer, picture.svg), STALE_ID, "SVG id");
        ASSERT_OK(renderer, dip_node_set_position(renderer, node, (dip_point){2, 0}));
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_SHOWS(renderer, "..GYR.");
        ASSERT_OK(renderer, dip_node_destroy(renderer, node));
        ASSERT_SHOWS(renderer, "......");
        blocks[round] = ledger.blocks;
    }
    ck_assert_uint_le(blocks[7], blocks[4]);
    show(renderer, (dip_node_desc){0}, (dip_svg_picture){.svg = svg_of_text(renderer, COMPOSED)});
    dip_renderer_destroy(renderer);
    ck_assert_uint_eq(ledger.blocks, 0);
}
END_TEST

START_TEST(bad_arguments_are_refused_and_change_nothing)
{
    dip_renderer *renderer = open_clear(DIP_BACKEND_BITMAP, 2, 1);
    dip_svg svg = svg_of_text(renderer, PAIR);
    dip_svg_picture good = {.svg = svg};
    dip_node node = show(renderer, (dip_node_desc){0}, good);
    const struct {
        dip_svg_picture picture;
        const char *words;
    } cases[] = {{{.svg = svg, .box.width = -1}, "width"},
                 {{.svg = svg, .box.y = NAN}, "box"},
                 {{.svg = svg, .fit = (dip_svg_fit)3}, "fit"},
                 {{.svg = svg, .reserved[7] = 1}, "`reserved`"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        BAD(dip_svg_node_set(renderer, node, &cases[i].picture), ARGUMENT, cases[i].words);
        BAD_NEW(dip_svg_to_texture(renderer, &cases[i].picture), ARGUMENT, cases[i].words);
    }
    BAD(dip_svg_node_set(renderer, node, &(dip_svg_picture){0}), STALE_ID, "SVG id is zero");
    BAD_NEW(dip_svg_node_create(renderer, NULL, NULL), ARGUMENT, "picture");
    BAD_NEW(dip_svg_load(renderer, NULL), ARGUMENT, "path");
    BAD_NEW(dip_svg_import(renderer, &(dip_svg_file){.path = "a", .reserved[7] = 1}), ARGUMENT,
            "`reserved`");
    BAD_NEW(dip_svg_to_texture(renderer, &(dip_svg_picture){.svg = svg, .box.width = 1e5}), LIMIT,
            "width");
    BAD(dip_svg_get_bounds(renderer, svg, NULL, NULL), ARGUMENT, "bounds");
    BAD(dip_canvas_svg(renderer, &good), STATE, "dip_canvas_begin");
    BAD(dip_svg_node_set(renderer, dip_group_create(renderer, NULL, NULL), &good), ARGUMENT, "SVG");
    ASSERT_SHOWS(renderer, "R.");

    ck_assert(!dip_svg_load(NULL, "a").id && !dip_svg_to_texture(NULL, &good).id);
    ck_assert(!dip_svg_node_create(NULL, NULL, &good).id);
    ck_assert_int_eq(dip_svg_get_bounds(NULL, svg, NULL, &good.box), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_svg_node_set(NULL, node, &good), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_canvas_svg(NULL, &good), DIP_ERROR_ARGUMENT);
    ck_assert_int_eq(dip_svg_destroy(NULL, svg), DIP_ERROR_ARGUMENT);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_turned_picture_replaces_only_what_lies_in_its_box)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 64, 64);
    dip_material replace =
        dip_material_create(renderer, &(dip_material_desc){.blend = DIP_BLEND_REPLACE});
    dip_svg dot = svg_of_text(
        renderer, SVG_FILE("width='40' height='40'", "<circle cx='20' cy='20' r='4' fill='red'/>"));
    show(renderer,
         (dip_node_desc){.material = replace, .position = {32, 4}, .rotation_degrees = 45},
         (dip_svg_picture){.svg = dot});
    Picture picture = rig_render(renderer);
    ck_assert_uint_eq(picture_at(&picture, 32, 32), OPAQUE(255, 0, 0));
    ck_assert_uint_eq(picture_at(&picture, 32, 12), 0);
    ck_assert_uint_eq(picture_at(&picture, 10, 10), OPAQUE(0, 0, 0));
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_picture_has_its_own_size_or_fits_a_box);
    tcase_add_test(tests, a_files_size_follows_from_what_it_gives);
    ADD_ON_BOTH_BACKENDS(tests, nodes_and_canvas_calls_share_a_file_each_with_its_own_colour);
    ADD_ON_BOTH_BACKENDS(tests, an_element_is_found_by_its_id_and_shown_alone);
    ADD_ON_BOTH_BACKENDS(tests, a_picture_is_sharp_under_any_zoom);
    ADD_ON_BOTH_BACKENDS(tests, a_picture_is_faded_and_blended_as_a_whole);
    ADD_ON_BOTH_BACKENDS(tests, a_turned_picture_replaces_only_what_lies_in_its_box);
    ADD_ON_BOTH_BACKENDS(tests, a_texture_has_the_picture_before_or_after_a_host_is_open);
    tcase_add_test(tests, a_pick_takes_the_box_or_only_what_is_drawn);
    ADD_ON_BOTH_BACKENDS(tests, a_destroyed_file_lasts_as_long_as_it_is_shown);
    tcase_add_test(tests, bad_arguments_are_refused_and_change_nothing);
}
