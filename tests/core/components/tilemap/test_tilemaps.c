/* Tile maps: what they show, and what an edit repaints and costs. */
#include "core/base/ledger.h"
#include "support/mosaic.h"

static dip_atlas cut_atlas(dip_renderer *renderer, const char *text, dip_size size)
{
    dip_atlas_desc desc = {.grid = {.texture = mosaic_texture(renderer, text), .size = size}};
    return (dip_atlas){must_exist(renderer, dip_atlas_create(renderer, &desc).id)};
}

static dip_node add_map(dip_renderer *renderer, dip_node_desc node, dip_tilemap_desc desc)
{
    return (dip_node){must_exist(renderer, dip_tilemap_create(renderer, &node, &desc).id)};
}

/* Tiles 1 to 3 are one red, green or blue texel, in cells of one unit. */
static dip_tilemap_desc dots(dip_renderer *renderer)
{
    return (dip_tilemap_desc){.atlas = cut_atlas(renderer, "RGB", (dip_size){1, 1}),
                              .grid.cell = {1, 1}};
}

START_TEST(all_eight_orientations_transpose_first_and_keep_the_bottom_left)
{
    static const char *const expected[] = {"...|RGB|CMY", "...|BGR|YMC", "...|CMY|RGB",
                                           "...|YMC|BGR", "RC.|GM.|BY.", "CR.|MG.|YB.",
                                           "BY.|GM.|RC.", "YB.|MG.|CR."};
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 3);
    dip_texture texture = mosaic_texture(renderer, "RGB|CMY");
    /* The second frame is a hair off whole units, and so cannot use the shared tile mapping. */
    dip_frame_desc frames[] = {{.texture = texture},
                               {.texture = texture, .tile_box = &(dip_box){0.01, -2, 3, 2}}};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = frames, .frame_count = 2});
    dip_node map = add_map(renderer, (dip_node_desc){0},
                           (dip_tilemap_desc){.atlas = atlas, .grid.cell = {3, 3}});
    for (uint32_t i = 0; i < 16; i++) {
        uint32_t flags = (i & 1 ? DIP_TILE_FLIP_X : 0) | (i & 2 ? DIP_TILE_FLIP_Y : 0) |
                         (i & 4 ? DIP_TILE_TRANSPOSE : 0);
        ASSERT_OK(renderer,
                  dip_tilemap_set_tile(renderer, map, (dip_cell){0, 0}, (1 + i / 8) | flags));
        ASSERT_SHOWS(renderer, expected[i % 8]);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(hexagons_turn_about_their_centre)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 12, 12);
    dip_frame_desc frame = {.texture = mosaic_texture(renderer, "__R|___|___"),
                            .tile_box = &(dip_box){0, -12, 12, 12}};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    dip_grid grid = {.shape = DIP_GRID_HEXAGONAL, .cell = {12, 12}, .hex_side = 6};
    dip_node map =
        add_map(renderer, (dip_node_desc){0}, (dip_tilemap_desc){.atlas = atlas, .grid = grid});
    /* The texel's centre is at (4, -4) from the tile's. */
    const dip_cell places[] = {{10, 2}, {11, 7}, {7, 11}, {2, 10}};
    for (uint32_t turns = 0; turns < 4; turns++) {
        ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){0, 0},
                                                 1 | (turns & 1 ? DIP_TILE_TURN_60 : 0) |
                                                     (turns & 2 ? DIP_TILE_TURN_120 : 0)));
        for (uint32_t i = 0; i < 4; i++)
            assert_blended(renderer, places[i].x, places[i].y, mosaic_pixel(i == turns ? 'R' : '.'),
                           0);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_tall_turned_hexagon_shows_where_only_its_tip_is_in_view)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 1, 1);
    dip_atlas atlas = dip_atlas_create(
        renderer, &(dip_atlas_desc){
                      .grid = {.texture = rig_solid_texture(renderer, 4, 100, mosaic_pixel('R')),
                               .size = {4, 100}}});
    dip_grid grid = {.shape = DIP_GRID_HEXAGONAL, .cell = {4, 4}, .hex_side = 2};
    dip_node map =
        add_map(renderer, (dip_node_desc){0}, (dip_tilemap_desc){.atlas = atlas, .grid = grid});
    ASSERT_OK(renderer,
              dip_tilemap_set_tile(renderer, map, (dip_cell){0, 0}, 1 | DIP_TILE_TURN_60));
    mosaic_look(renderer, (dip_camera){.position = {43, -70}});
    ASSERT_SHOWS(renderer, "R");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(large_tiles_overlap_in_the_grid_s_order)
{
    static const char *const expected[] = {"BWW|BWW", "RGG|BWW", "BBW|BBW", "RRG|BBW"};
    for (int order = 0; order < 4; order++) {
        dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 2);
        dip_tilemap_desc desc = {.atlas =
                                     cut_atlas(renderer, "RRGGBBWW|RRGGBBWW", (dip_size){2, 2}),
                                 .grid = {.cell = {1, 1}, .order = (dip_tile_order)order}};
        /* The tiles lie across the corner of four chunks. */
        dip_node map = add_map(renderer, (dip_node_desc){.position = {1, 1}}, desc);
        ASSERT_OK(renderer, dip_tilemap_set_tiles(renderer, map, (dip_rect){-1, -1, 2, 2},
                                                  (uint32_t[]){1, 2, 3, 4}));
        ASSERT_SHOWS(renderer, expected[order]);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(a_map_wraps_on_each_axis_and_an_edit_shows_in_every_repeat)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 70, 2);
    dip_tilemap_desc desc = dots(renderer);
    desc.wrap.x = 33;
    dip_node map = add_map(renderer, (dip_node_desc){0}, desc);
    mosaic_look(renderer, (dip_camera){.position = {-33e6, 0}});
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){1, 0}, 1));
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){-31, 0}, 2));
    ASSERT_SHOWS(renderer,
                 ".RG...............................RG...............................RG.|"
                 "......................................................................");
    ck_assert_uint_eq(dip_tilemap_get_tile(renderer, map, (dip_cell){35, 0}), 2);
    ASSERT_OK(renderer, dip_tilemap_set_tiles(renderer, map, (dip_rect){30, 0, 5, 1}, NULL));
    assert_blended(renderer, 67, 0, mosaic_pixel('.'), 0);
    assert_blended(renderer, 68, 0, mosaic_pixel('G'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(tall_tiles_sort_among_sprites_by_the_bottom_of_their_cells)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 2, 4);
    ASSERT_OK(renderer,
              dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_Y_SORT));
    dip_tilemap_desc desc = {.atlas = cut_atlas(renderer, "G|G|G", (dip_size){1, 3}),
                             .grid.cell = {1, 1}};
    dip_node map = add_map(renderer, (dip_node_desc){0}, desc);
    ASSERT_OK(renderer, dip_tilemap_set_tiles(renderer, map, (dip_rect){0, 2, 2, 2},
                                              (uint32_t[]){1, 0, 0, 1}));
    dip_sprite hero =
        mosaic_sprite(renderer, "RR|RR", (dip_sprite_desc){.position = {0, 3.2}, .pivot = {0, 1}});
    ASSERT_SHOWS(renderer, "G.|RG|RG|.G");
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, hero, (dip_point){0, 2.9}));
    ASSERT_SHOWS(renderer, "G.|GG|GG|.G");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(picking_names_the_topmost_tile_by_shape_or_alpha)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 4, 1);
    dip_tilemap_desc desc = {.atlas = cut_atlas(renderer, "RR_G", (dip_size){2, 1}),
                             .grid.cell = {1, 1}};
    dip_node map = add_map(renderer, (dip_node_desc){.user = 5}, desc);
    ASSERT_OK(renderer, dip_tilemap_set_tiles(renderer, map, (dip_rect){0, 0, 2, 1},
                                              (uint32_t[]){1 | DIP_TILE_FLIP_Y, 2}));
    rig_paint(renderer);
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){1.5, 0.5}, NULL, &hit));
    ck_assert(hit.node.id == map.id && hit.user == 5 && hit.cell.x == 1 && hit.tile == 2);
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){1.5, 0.5},
                                 &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &hit));
    ck_assert(hit.cell.x == 0 && hit.tile == (1 | DIP_TILE_FLIP_Y));
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){3.5, 0.5}, NULL, &hit));
    ck_assert(!hit.found);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_edit_or_an_animation_step_repaints_only_its_cells)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 320, 320);
    dip_animation_step steps[] = {{0, 0.1}, {1, 100}};
    dip_frame_desc frames[] = {{.texture = rig_solid_texture(renderer, 32, 32, mosaic_pixel('R'))},
                               {.texture = rig_solid_texture(renderer, 32, 32, mosaic_pixel('G')),
                                .tile_animation = &(int32_t){0}}};
    dip_animation_desc animation = {.steps = steps, .step_count = 2};
    dip_atlas atlas = dip_atlas_create(renderer, &(dip_atlas_desc){.frames = frames,
                                                                   .frame_count = 2,
                                                                   .animations = &animation,
                                                                   .animation_count = 1});
    dip_node map = add_map(renderer, (dip_node_desc){0},
                           (dip_tilemap_desc){.atlas = atlas, .grid.cell = {32, 32}});
    uint32_t tiles[20 * 20];
    for (int i = 0; i < 20 * 20; i++)
        tiles[i] = i == 21 || i == 88 || i == 399 ? 2 : 1;
    ASSERT_OK(renderer, dip_tilemap_set_tiles(renderer, map, (dip_rect){0, 0, 20, 20}, tiles));
    assert_blended(renderer, 40, 40, mosaic_pixel('R'), 0);
    for (int paint = 2; paint < 12; paint++)
        ck_assert_uint_eq(rig_repaint(renderer), paint == 6 ? 2 * 32 * 32 : 0);
    assert_blended(renderer, 40, 40, mosaic_pixel('G'), 0);

    ASSERT_OK(renderer, dip_tilemap_set_tiles(renderer, map, (dip_rect){0, 0, 20, 20}, tiles));
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){-5000, 3}, 1));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){3, 3}, 0));
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_large_map_takes_at_most_four_and_a_half_bytes_a_tile_and_gives_them_back)
{
    enum {
        SIDE = 4096
    };
    Ledger ledger = {0};
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {64, 64}},
                            .allocator = ledger_allocator(&ledger)});
    dip_node map = add_map(renderer, (dip_node_desc){0}, dots(renderer));
    size_t empty = ledger.bytes;
    uint32_t row[SIDE];
    for (int i = 0; i < SIDE; i++)
        row[i] = 1 + (uint32_t)i % 3;
    for (int32_t y = 0; y < SIDE; y++)
        ASSERT_OK(renderer, dip_tilemap_set_tiles(renderer, map, (dip_rect){0, y, SIDE, 1}, row));
    for (int frame = 0; frame < 3; frame++) {
        size_t requests = ledger.requests;
        mosaic_look(renderer, (dip_camera){.position = {1000 + frame, 1000}});
        rig_paint(renderer);
        ck_assert(frame < 2 || ledger.requests == requests);
    }
    ck_assert_uint_le(ledger.bytes - empty, (size_t)SIDE * SIDE * 9 / 2);
    size_t blocks = ledger.blocks;
    ASSERT_OK(renderer, dip_tilemap_set_tiles(renderer, map,
                                              (dip_rect){-DIP_MAX_CELL, -DIP_MAX_CELL,
                                                         2 * DIP_MAX_CELL, 2 * DIP_MAX_CELL},
                                              NULL));
    ck_assert_uint_eq(blocks - ledger.blocks, (SIDE / 32) * (SIDE / 32));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_sparse_map_reaches_the_farthest_cells)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 2, 1);
    dip_node map = add_map(renderer, (dip_node_desc){0}, dots(renderer));
    ASSERT_OK(renderer,
              dip_tilemap_set_tile(renderer, map, (dip_cell){-DIP_MAX_CELL, -DIP_MAX_CELL}, 1));
    ASSERT_OK(renderer,
              dip_tilemap_set_tile(renderer, map, (dip_cell){DIP_MAX_CELL, DIP_MAX_CELL}, 3));
    mosaic_look(renderer, (dip_camera){.position = {DIP_MAX_CELL - 1, DIP_MAX_CELL}});
    ASSERT_SHOWS(renderer, ".B");
    mosaic_look(renderer, (dip_camera){.position = {-DIP_MAX_CELL, -DIP_MAX_CELL}});
    ASSERT_SHOWS(renderer, "R.");
    dip_renderer_destroy(renderer);
}
END_TEST

static void count_warnings(dip_log_level level, const char *message, void *user)
{
    (void)message;
    *(int *)user += level == DIP_LOG_WARNING;
}

START_TEST(a_map_that_wraps_too_often_is_left_out_with_one_warning)
{
    int warnings = 0;
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {2, 1}, .full_redraw = true},
        .logger = {count_warnings, &warnings}});
    dip_tilemap_desc desc = dots(renderer);
    desc.wrap.x = desc.wrap.y = 1;
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, add_map(renderer, (dip_node_desc){0}, desc),
                                             (dip_cell){7, 7}, 2));
    ASSERT_SHOWS(renderer, "GG");
    mosaic_look(renderer, (dip_camera){.zoom = 1e-4});
    ASSERT_SHOWS(renderer, "..");
    ASSERT_SHOWS(renderer, "..");
    ck_assert_int_eq(warnings, 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(one_bad_tile_fails_the_whole_call)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_tilemap_desc desc = dots(renderer);
    dip_node map = add_map(renderer, (dip_node_desc){0}, desc);
    assert_refused(renderer,
                   dip_tilemap_set_tiles(renderer, map, (dip_rect){0, 0, 2, 1}, (uint32_t[]){1, 4}),
                   DIP_ERROR_ARGUMENT, "cell (1, 0) has tile 4");
    assert_refused(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){INT32_MAX, 0}, 1),
                   DIP_ERROR_LIMIT, "cell");
    assert_refused(renderer,
                   dip_tilemap_set_tile(renderer,
                                        dip_mesh_create(renderer, NULL, &(dip_triangles){0}),
                                        (dip_cell){0, 0}, 1),
                   DIP_ERROR_ARGUMENT, "not a tile map");
    desc.grid = (dip_grid){.shape = DIP_GRID_OBLIQUE, .cell = {2, 2}, .skew_x = 4, .skew_y = 1};
    ck_assert(!dip_tilemap_create(renderer, NULL, &desc).id);
    assert_refused(renderer, DIP_ERROR_ARGUMENT, DIP_ERROR_ARGUMENT, "skew");
    ASSERT_SHOWS(renderer, "..");
    dip_renderer_destroy(renderer);
}
END_TEST

/* The view spans more chunks than the map has, so the map's own chunks are walked instead. */
START_TEST(a_few_tiles_far_apart_all_show)
{
    static const dip_cell cells[] = {{0, 0}, {599, 3}, {300, 299}, {600, 0}, {-1, 9}};
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 600, 300);
    dip_atlas_desc frames = {.frames = &(dip_frame_desc){.texture = mosaic_texture(renderer, "R")},
                             .frame_count = 1};
    dip_tilemap_desc desc = {.atlas = dip_atlas_create(renderer, &frames), .grid.cell = {1, 1}};
    dip_node map = dip_tilemap_create(renderer, NULL, &desc);
    for (int i = 0; i < 5; i++)
        ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, cells[i], 1));
    Picture picture = rig_render(renderer);
    ck_assert_uint_eq(picture_count(&picture, mosaic_pixel('R')), 3);
    for (int i = 0; i < 3; i++)
        ck_assert_uint_eq(picture_at(&picture, cells[i].x, cells[i].y), mosaic_pixel('R'));
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, all_eight_orientations_transpose_first_and_keep_the_bottom_left);
    ADD_ON_BOTH_BACKENDS(tests, hexagons_turn_about_their_centre);
    ADD_ON_BOTH_BACKENDS(tests, a_tall_turned_hexagon_shows_where_only_its_tip_is_in_view);
    ADD_ON_BOTH_BACKENDS(tests, large_tiles_overlap_in_the_grid_s_order);
    ADD_ON_BOTH_BACKENDS(tests, a_map_wraps_on_each_axis_and_an_edit_shows_in_every_repeat);
    ADD_ON_BOTH_BACKENDS(tests, tall_tiles_sort_among_sprites_by_the_bottom_of_their_cells);
    tcase_add_test(tests, picking_names_the_topmost_tile_by_shape_or_alpha);
    tcase_add_test(tests, an_edit_or_an_animation_step_repaints_only_its_cells);
    tcase_add_test(tests,
                   a_large_map_takes_at_most_four_and_a_half_bytes_a_tile_and_gives_them_back);
    ADD_ON_BOTH_BACKENDS(tests, a_sparse_map_reaches_the_farthest_cells);
    tcase_add_test(tests, a_map_that_wraps_too_often_is_left_out_with_one_warning);
    tcase_add_test(tests, one_bad_tile_fails_the_whole_call);
    ADD_ON_BOTH_BACKENDS(tests, a_few_tiles_far_apart_all_show);
}
