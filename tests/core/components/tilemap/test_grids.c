/* Where the cells of each kind of grid lie, and that their tiles leave no seam. */
#include "support/mosaic.h"
#include "support/random.h"

#include <math.h>

typedef struct Case {
    dip_grid grid;
    dip_point centres[2]; /* The centres of the cells (0, 0) and (3, 1). */
} Case;

static const Case cases[] = {
    {{.cell = {16, 8}}, {{8, 4}, {56, 12}}},
    {{DIP_GRID_ISOMETRIC, .cell = {16, 8}}, {{0, 4}, {16, 20}}},
    {{DIP_GRID_OBLIQUE, .cell = {16, 8}, .skew_x = 4, .skew_y = -2}, {{10, 3}, {62, 5}}},
    {{DIP_GRID_STAGGERED, .cell = {16, 8}}, {{8, 4}, {64, 8}}},
    {{DIP_GRID_STAGGERED, .cell = {16, 8}, .stagger_even = true}, {{16, 4}, {56, 8}}},
    {{DIP_GRID_STAGGERED, .cell = {16, 8}, .stagger_columns = true}, {{8, 4}, {32, 16}}},
    {{DIP_GRID_HEXAGONAL, .cell = {14, 16}, .hex_side = 8}, {{7, 8}, {56, 20}}},
    {{DIP_GRID_HEXAGONAL, .cell = {14, 16}, .hex_side = 8, .stagger_even = true},
     {{14, 8}, {49, 20}}},
    {{DIP_GRID_HEXAGONAL, .cell = {16, 14}, .hex_side = 8, .stagger_columns = true},
     {{8, 7}, {44, 28}}},
    {{DIP_GRID_HEXAGONAL, .cell = {16, 14}, .hex_side = 8, .stagger_columns = true,
      .stagger_even = true},
     {{8, 14}, {44, 21}}},
};

static dip_node add_map(dip_renderer *renderer, dip_texture texture, dip_tilemap_desc desc)
{
    desc.atlas = dip_atlas_create(
        renderer,
        &(dip_atlas_desc){.frames = &(dip_frame_desc){.texture = texture}, .frame_count = 1});
    return (dip_node){must_exist(renderer, dip_tilemap_create(renderer, NULL, &desc).id)};
}

/* Measures a point from the centre of a cell. The result is at most 1 inside the cell's outline. */
static double outline_distance(const dip_grid *grid, dip_point offset)
{
    double width = grid->cell.width;
    double height = grid->cell.height;
    if (grid->shape == DIP_GRID_ORTHOGONAL || grid->shape == DIP_GRID_OBLIQUE) {
        double area = width * height - grid->skew_x * grid->skew_y;
        return 2 *
               fmax(fabs(offset.x * height - offset.y * grid->skew_x),
                    fabs(offset.y * width - offset.x * grid->skew_y)) /
               area;
    }
    double across = 2 * fabs(grid->stagger_columns ? offset.y / height : offset.x / width);
    double along = 2 * fabs(grid->stagger_columns ? offset.x : offset.y);
    double length = grid->stagger_columns ? width : height;
    return fmax(across, (along + across * (length - grid->hex_side)) / length);
}

START_TEST(cells_and_points_convert_both_ways)
{
    const Case *test = &cases[_i];
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    dip_node map =
        add_map(renderer, mosaic_texture(renderer, "W"), (dip_tilemap_desc){.grid = test->grid});
    dip_point centre;
    for (int32_t i = 0; i < 2; i++) {
        ASSERT_OK(renderer, dip_tilemap_cell_center(renderer, map, (dip_cell){3 * i, i}, &centre));
        ck_assert_msg(centre.x == test->centres[i].x && centre.y == test->centres[i].y, "%g, %g",
                      centre.x, centre.y);
    }
    ASSERT_OK(renderer, dip_node_set_position(renderer, map, (dip_point){30, -7}));
    ASSERT_OK(renderer, dip_node_set_scale(renderer, map, (dip_vec2){2, 2}));
    Random random = {test_seed(4)};
    for (int i = 0; i < 2000; i++) {
        dip_point point = {random_real(&random, -200, 200), random_real(&random, -200, 200)};
        dip_cell cell;
        ASSERT_OK(renderer, dip_tilemap_cell_at(renderer, map, point, &cell));
        ASSERT_OK(renderer, dip_tilemap_cell_center(renderer, map, cell, &centre));
        if (outline_distance(&test->grid, (dip_point){(point.x - centre.x) / 2,
                                                      (point.y - centre.y) / 2}) > 1 + 1e-9)
            ck_abort_msg("(%g, %g) is not in cell (%d, %d)", point.x, point.y, cell.x, cell.y);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_window_equals_the_same_part_of_the_whole_map)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 400, 400);
    Random random = {test_seed(25)};
    Pixel tall[50 * 21];
    for (int i = 0; i < 50 * 21; i++)
        tall[i] = one_in(&random, 2) ? random_bits(&random) | OPAQUE(0, 0, 0) : 0;
    dip_node map = add_map(renderer, rig_texture(renderer, 21, 50, tall),
                           (dip_tilemap_desc){.grid = cases[_i].grid});
    for (int32_t i = 0; i < 24 * 24; i++)
        ASSERT_OK(renderer,
                  dip_tilemap_set_tile(renderer, map, (dip_cell){i % 24 - 12, i / 24 - 12},
                                       (random_bits(&random) & ~DIP_TILE_NUMBER &
                                        (cases[_i].grid.hex_side ? 0xc0000000U : ~0U)) |
                                           1));
    for (int quarter_turns = 0; quarter_turns < 4; quarter_turns++) {
        dip_camera camera = {.anchor = {0.5F, 0.5F}, .rotation_degrees = 90 * quarter_turns};
        ASSERT_OK(renderer, dip_view_set_viewport(renderer, dip_default_view(renderer), NULL));
        mosaic_look(renderer, camera);
        Picture whole = rig_render(renderer);
        dip_rect window = {random_int(&random, 130, 230), random_int(&random, 130, 230), 32, 32};
        camera.anchor = (dip_vec2){(float)(200 - window.x) / 32, (float)(200 - window.y) / 32};
        ASSERT_OK(renderer, dip_view_set_viewport(renderer, dip_default_view(renderer), &window));
        mosaic_look(renderer, camera);
        Picture part = rig_render(renderer);
        ck_assert(!picture_is_blank(&part));
        for (int32_t i = 0; i < 32 * 32; i++) {
            if (picture_at(&part, window.x + i % 32, window.y + i / 32) !=
                picture_at(&whole, window.x + i % 32, window.y + i / 32))
                ck_abort_msg("pixel %d of the window differs", i);
        }
        picture_free(&whole);
        picture_free(&part);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* Added onto black, a pixel that is missed or drawn twice has another colour. */
static void assert_no_seams(dip_renderer *renderer, int camera_count)
{
    static const double reported_zooms[] = {1.9392626, 1.1985223};
    const Pixel half_red = pixel_pack(100, 0, 0, 128);
    dip_material material = dip_default_material(renderer);
    ASSERT_OK(renderer, dip_material_set_blend(renderer, material, DIP_BLEND_ADD));
    dip_node map = add_map(renderer, rig_solid_texture(renderer, 16, 16, half_red),
                           (dip_tilemap_desc){.grid.cell = {16, 16}, .wrap = {8, 8}});
    for (uint32_t i = 0; i < 64; i++)
        ASSERT_OK(renderer,
                  dip_tilemap_set_tile(renderer, map, (dip_cell){(int32_t)i % 8, (int32_t)i / 8},
                                       1 | i * 5 / 3 << 29));
    Random random = {test_seed(2)};
    for (int i = 0; i < camera_count; i++) {
        double far = i % 3 ? 100 : 100000;
        dip_camera camera = {
            .position = {random_real(&random, -far, far), random_int(&random, -400, 400) / 4.0},
            .anchor = {0.5F, 0.5F}};
        camera.zoom =
            i % 5 < 2 ? reported_zooms[i % 5] : pow(2, random_int(&random, -12, 24) / 4.0);
        camera.rotation_degrees =
            i % 2 ? random_real(&random, 0, 360) : 45 * random_int(&random, 0, 7);
        mosaic_look(renderer, camera);
        ASSERT_OK(renderer,
                  dip_material_set_sampler(renderer, material,
                                           i % 7 < 3 ? DIP_SAMPLER_LINEAR : DIP_SAMPLER_NEAREST));
        Picture picture = rig_render(renderer);
        size_t right = picture_count(&picture, OPAQUE(100, 0, 0));
        ck_assert_msg(right == 120 * 90, "camera %d: %zu pixels are wrong", i, 120 * 90 - right);
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}

START_TEST(tiles_cover_each_pixel_exactly_once_under_any_camera)
{
    assert_no_seams(rig_open((dip_backend)_i, 120, 90), 1000);
}
END_TEST

START_TEST(tiles_leave_no_seam_with_multisampling)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_GPU, 120, 90);
    ASSERT_OK(renderer, dip_configure(renderer, "msaa", "4"));
    assert_no_seams(renderer, 100);
}
END_TEST

START_TEST(a_tile_has_the_pixels_of_a_sprite_in_its_place_and_looks_the_same_far_away)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 64, 64);
    dip_texture texture = mosaic_texture(renderer, "RGBW|CMYr|gbwR|GBCM");
    dip_node map = add_map(renderer, texture, (dip_tilemap_desc){.grid.cell = {4, 4}});
    dip_sprite sprite =
        rig_sprite(renderer, (dip_sprite_desc){.texture = texture, .position = {400, 0}});
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){0, 0}, 1));
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){250000, 0}, 1));
    Picture pictures[3];
    const double places[] = {0, 1000000, 400};
    for (int i = 0; i < 3; i++) {
        mosaic_look(renderer, (dip_camera){.position = {places[i] + 1.75, 2.125},
                                           .anchor = {0.5F, 0.5F},
                                           .zoom = 9.3,
                                           .rotation_degrees = 20});
        pictures[i] = rig_render(renderer);
    }
    ck_assert(dip_sprite_exists(renderer, sprite));
    assert_pictures_match(&pictures[0], &pictures[1], 0);
    /* A weight may round the other way: it is a 128th of the step between two texels. */
    assert_pictures_match(&pictures[0], &pictures[2], 2);
    for (int i = 0; i < 3; i++)
        picture_free(&pictures[i]);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, cells_and_points_convert_both_ways, 0, sizeof cases / sizeof *cases);
    tcase_add_loop_test(tests, a_window_equals_the_same_part_of_the_whole_map, 0,
                        sizeof cases / sizeof *cases);
    ADD_ON_BOTH_BACKENDS(tests, tiles_cover_each_pixel_exactly_once_under_any_camera);
    if (TESTS_HAVE_GL)
        tcase_add_test(tests, tiles_leave_no_seam_with_multisampling);
    ADD_ON_BOTH_BACKENDS(
        tests, a_tile_has_the_pixels_of_a_sprite_in_its_place_and_looks_the_same_far_away);
}
