/* Panels: nine slices, and repeats. */
#include "support/mosaic.h"
#include "support/random.h"

static dip_node add_panel(dip_renderer *renderer, dip_node_desc node, dip_panel panel)
{
    return (dip_node){must_exist(renderer, dip_panel_create(renderer, &node, &panel).id)};
}

START_TEST(corners_keep_their_size_and_the_rest_stretches_or_repeats)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 7, 4);
    dip_panel panel = {.texture = mosaic_texture(renderer, "MRYCG|MrWwg|MBycM"),
                       .frame = {1, 0, 4, 3},
                       .box = {0, 0, 6, 4},
                       .border = {1, 1, 1, 1}};
    dip_node node = add_panel(renderer, (dip_node_desc){0}, panel);
    ASSERT_SHOWS(renderer, "RYYCCG.|rWWwwg.|rWWwwg.|ByyccM.");
    panel.tiled = true;
    panel.box.width = 7;
    ASSERT_OK(renderer, dip_panel_set(renderer, node, &panel));
    ASSERT_SHOWS(renderer, "RYCYCYG|rWwWwWg|rWwWwWg|BycycyM");
    panel.scroll.x = -1001;
    ASSERT_OK(renderer, dip_panel_set(renderer, node, &panel));
    ASSERT_SHOWS(renderer, "RCYCYCG|rwWwWwg|rwWwWwg|BcycycM");
    panel.texel_size = 3;
    panel.box = (dip_box){4, 2, -4, -2};
    ASSERT_OK(renderer, dip_panel_set(renderer, node, &panel));
    ASSERT_SHOWS(renderer, "RRGG...|BBMM...|.......|.......");
    ASSERT_OK(renderer, dip_node_set_position(renderer, node, (dip_point){2, 0}));
    ASSERT_OK(renderer, dip_node_set_rotation(renderer, node, 90));
    ASSERT_SHOWS(renderer, "BR.....|BR.....|MG.....|MG.....");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_trimmed_frame_is_sliced_as_the_whole_picture)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 8, 1);
    dip_frame_desc frame = {.texture = mosaic_texture(renderer, "RGB"),
                            .rect = {0, 0, 3, 1},
                            .size = {7, 1},
                            .trim_x = 3};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer,
              dip_canvas_panel(renderer, &(dip_panel){.atlas_frame = {atlas, 0},
                                                      .box = {0, 0, 8, 1},
                                                      .border = {.left = 4, .right = 2}}));
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, atlas));
    ASSERT_SHOWS(renderer, "...RGGB.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(slices_and_repeats_cover_each_pixel_once_under_any_camera)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 60, 60);
    Random random = {test_seed(2)};
    dip_texture glass = rig_solid_texture(renderer, 9, 9, 0x80808080);
    add_panel(renderer, (dip_node_desc){0},
              (dip_panel){.texture = glass,
                          .box = {-400, -400, 800, 800},
                          .border = {3, 3, 3, 3},
                          .texel_size = 130});
    add_panel(renderer, (dip_node_desc){0},
              (dip_panel){.texture = glass, .box = {1e4, -1e4, 2e4, 2e4}, .tiled = true});
    for (int round = 0; round < 60; round++) {
        mosaic_look(renderer,
                    (dip_camera){.position = {random_real(&random, -9, 9) + round % 2 * 2e4,
                                              random_real(&random, -9, 9)},
                                 .anchor = {0.5F, 0.5F},
                                 .zoom = random_real(&random, 0.15, 3),
                                 .rotation_degrees = round % 3 ? random_real(&random, 0, 360) : 0});
        Picture picture = rig_render(renderer);
        ck_assert_uint_eq(picture_count(&picture, OPAQUE(128, 128, 128)), 60 * 60);
        picture_free(&picture);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

/* The corner of a panel that is `side` long, and ends at `end`. */
static Picture turned_corner(dip_backend backend, double side, double end)
{
    dip_renderer *renderer = mosaic_open(backend, 40, 40);
    add_panel(renderer, (dip_node_desc){0},
              (dip_panel){.texture = mosaic_texture(renderer, "RGW|BYW|WWM"),
                          .box = {end - side, end - side, side, side},
                          .border = {0, 0, 1, 1},
                          .texel_size = 4,
                          .tiled = true});
    mosaic_look(renderer, (dip_camera){.position = {end - 30, end - 20}, .rotation_degrees = 20});
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

START_TEST(a_turned_panel_is_the_same_however_large_or_far)
{
    Picture pictures[] = {turned_corner((dip_backend)_i, 80, 0),
                          turned_corner((dip_backend)_i, 8e8, 4e8),
                          turned_corner((dip_backend)_i, 80, 1e9)};
    assert_pictures_match(&pictures[0], &pictures[1], 0);
    assert_pictures_match(&pictures[0], &pictures[2], 0);
    for (int i = 0; i < 3; i++)
        picture_free(&pictures[i]);
}
END_TEST

START_TEST(borders_that_leave_no_middle_are_refused)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_panel panel = {.texture = mosaic_texture(renderer, "RG"), .box = {0, 0, 2, 1}};
    dip_node node = add_panel(renderer, (dip_node_desc){.user = 5}, panel);
    panel.border.left = 2;
    assert_refused(renderer, dip_panel_set(renderer, node, &panel), DIP_ERROR_ARGUMENT,
                   "left and right");
    panel.border.left = 0;
    panel.border.bottom = -1;
    assert_refused(renderer, dip_panel_set(renderer, node, &panel), DIP_ERROR_ARGUMENT,
                   "top and bottom");
    ASSERT_SHOWS(renderer, "RG");
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){1, 0},
                                 &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, &hit));
    ck_assert_uint_eq(hit.node.id, node.id);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, corners_keep_their_size_and_the_rest_stretches_or_repeats);
    ADD_ON_BOTH_BACKENDS(tests, a_trimmed_frame_is_sliced_as_the_whole_picture);
    ADD_ON_BOTH_BACKENDS(tests, slices_and_repeats_cover_each_pixel_once_under_any_camera);
    ADD_ON_BOTH_BACKENDS(tests, a_turned_panel_is_the_same_however_large_or_far);
    tcase_add_test(tests, borders_that_leave_no_middle_are_refused);
}
