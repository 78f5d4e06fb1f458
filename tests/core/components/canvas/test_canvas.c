/* The immediate canvas. */
#include "support/mosaic.h"

#include <math.h>

static dip_renderer *open_canvas(dip_backend backend, int32_t width, int32_t height)
{
    dip_renderer *renderer = mosaic_open(backend, width, height);
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    return renderer;
}

static void fill(dip_renderer *renderer, dip_box box, char color)
{
    ASSERT_OK(renderer, dip_canvas_rect(renderer, box, mosaic_color(color)));
}

START_TEST(call_order_is_draw_order_on_any_kind_of_layer)
{
    dip_renderer *renderer = open_canvas((dip_backend)_i, 4, 1);
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, dip_default_layer(renderer),
                                            DIP_LAYER_Y_SORT | DIP_LAYER_FREE_ORDER));
    mosaic_sprite(renderer, "WWWW", (dip_sprite_desc){.z = 1e30F});
    fill(renderer, (dip_box){0, 0, 3, 1}, 'R');
    ASSERT_OK(renderer,
              dip_canvas_image(renderer, &(dip_stamp){.texture = mosaic_texture(renderer, "GG")}));
    fill(renderer, (dip_box){1, 1, -1, -9}, 'B');
    ASSERT_SHOWS(renderer, "BGRW");
    ASSERT_SHOWS(renderer, "BGRW");
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_SHOWS(renderer, "WWWW");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_image_has_the_pixels_of_a_sprite_with_the_same_fields)
{
    dip_renderer *renderer = rig_open((dip_backend)_i, 64, 64);
    dip_sprite_desc desc = {.texture = mosaic_texture(renderer, "RGBW|CMY_|rgbw"),
                            .frame = {1, 0, 3, 3},
                            .position = {30.3, 28.7},
                            .pivot = {0.4F, 0.6F},
                            .scale = &(dip_vec2){-9, 12},
                            .rotation_degrees = 33,
                            .flip = DIP_FLIP_Y,
                            .tint = &(dip_color){250, 200, 150, 220},
                            .opacity = &(float){0.8F}};
    dip_sprite sprite = rig_sprite(renderer, desc);
    Picture retained = rig_render(renderer);
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    dip_stamp stamp = {.texture = desc.texture,
                       .frame = desc.frame,
                       .position = desc.position,
                       .pivot = desc.pivot,
                       .scale = desc.scale,
                       .rotation_degrees = desc.rotation_degrees,
                       .flip = desc.flip,
                       .tint = desc.tint,
                       .opacity = desc.opacity};
    ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
    ASSERT_OK(renderer, dip_texture_destroy(renderer, desc.texture));
    Picture immediate = rig_render(renderer);
    assert_pictures_match(&retained, &immediate, 0);
    picture_free(&retained);
    picture_free(&immediate);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_line_takes_in_both_ends_and_an_outline_lies_inside_its_box)
{
    dip_renderer *renderer = open_canvas((dip_backend)_i, 7, 4);
    ASSERT_OK(renderer, dip_canvas_outline(renderer, (dip_box){0, 0, 4, 3}, 1, mosaic_color('R')));
    ASSERT_OK(renderer, dip_canvas_line(renderer, (dip_point){3.5, 3.5}, (dip_point){1.5, 3.5}, 1,
                                        mosaic_color('G')));
    ASSERT_OK(renderer, dip_canvas_line(renderer, (dip_point){5.5, 0.5}, (dip_point){5.5, 2.5}, 1,
                                        mosaic_color('B')));
    ASSERT_OK(renderer, dip_canvas_line(renderer, (dip_point){6.5, 3.5}, (dip_point){6.5, 3.5}, 1,
                                        mosaic_color('W')));
    ASSERT_SHOWS(renderer, "RRRR.B.|R..R.B.|RRRR.B.|.GGG..W");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(transforms_nest_and_restore_brings_back_all_the_state)
{
    dip_renderer *renderer = open_canvas((dip_backend)_i, 5, 2);
    dip_stamp stamp = {.texture = mosaic_texture(renderer, "RG")};
    ASSERT_OK(renderer, dip_canvas_save(renderer));
    ASSERT_OK(renderer, dip_canvas_translate(renderer, 3, 0));
    ASSERT_OK(renderer, dip_canvas_rotate(renderer, 90));
    ASSERT_OK(renderer, dip_canvas_scale(renderer, 1, 3));
    ASSERT_OK(renderer, dip_canvas_set_clip(renderer, &(dip_rect){1, 0, 2, 2}));
    ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
    ASSERT_OK(renderer, dip_canvas_set_constants(renderer, &(dip_constant){.name = "tint"}, 1));
    ASSERT_OK(renderer, dip_canvas_restore(renderer));
    stamp.position = (dip_point){4, 0};
    stamp.size = &(dip_vec2){1, 2};
    stamp.frame = (dip_rect){1, 0, 1, 1};
    ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
    ASSERT_SHOWS(renderer, ".RR.G|.GG.G");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_layer_s_canvas_goes_through_the_camera_and_ends_with_the_layer)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 1);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){0});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, layer));
    fill(renderer, (dip_box){11, 0, 1, 1}, 'R');
    mosaic_look(renderer, (dip_camera){.position = {10, 0}, .zoom = 2});
    ASSERT_SHOWS(renderer, "..RR");
    ASSERT_OK(renderer, dip_canvas_begin(renderer, layer));
    ASSERT_OK(renderer, dip_layer_destroy(renderer, layer));
    assert_refused(renderer, dip_canvas_save(renderer), DIP_ERROR_STATE, "nowhere to draw");
    ASSERT_SHOWS(renderer, "....");
    dip_renderer_destroy(renderer);
}
END_TEST

static uint64_t repaint_grid(dip_renderer *renderer, bool with_extra)
{
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    fill(renderer, (dip_box){0, 0, 320, 320}, 'b');
    if (with_extra)
        fill(renderer, (dip_box){70, 70, 9, 9}, 'R');
    for (int y = 0; y < 320; y += 16) {
        for (int x = 0; x < 320; x += 16)
            fill(renderer, (dip_box){x, y, 5, 5}, 'W');
    }
    return rig_repaint(renderer);
}

START_TEST(the_same_picture_repaints_nothing_and_an_inserted_call_only_its_cell)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 320, 320);
    repaint_grid(renderer, false);
    ck_assert_uint_eq(dip_get_stats(renderer)->draw_calls, 1);
    ck_assert_uint_eq(repaint_grid(renderer, false), 0);
    ck_assert_uint_eq(repaint_grid(renderer, true), 32 * 32);
    ck_assert_uint_eq(repaint_grid(renderer, false), 32 * 32);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(one_triangle_that_changes_in_a_list_repaints_only_its_cell)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 320, 320);
    dip_vertex corners[] = {{.position = {5, 5}},     {.position = {20, 5}},
                            {.position = {5, 20}},    {.position = {295, 295}},
                            {.position = {310, 295}}, {.position = {295, 310}}};
    for (int frame = 0; frame < 2; frame++) {
        corners[4].position.x += 1;
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_triangles(renderer, &(dip_triangles){.vertices = corners,
                                                                            .vertex_count = 6}));
        ck_assert_uint_eq(rig_repaint(renderer), frame == 0 ? 320 * 320 : 32 * 32);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_bad_call_draws_nothing_and_keeps_the_state)
{
    dip_renderer *renderer = open_canvas(DIP_BACKEND_BITMAP, 2, 1);
    dip_color white = mosaic_color('W');
    assert_refused(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, NAN, 1}, white),
                   DIP_ERROR_ARGUMENT, "NaN");
    assert_refused(renderer, dip_canvas_outline(renderer, (dip_box){0, 0, 2, 1}, -1, white),
                   DIP_ERROR_ARGUMENT, "negative");
    assert_refused(renderer, dip_canvas_image(renderer, &(dip_stamp){0}), DIP_ERROR_STALE_ID,
                   "texture");
    assert_refused(renderer, dip_canvas_translate(renderer, INFINITY, 0), DIP_ERROR_ARGUMENT,
                   "offset");
    assert_refused(renderer, dip_canvas_restore(renderer), DIP_ERROR_STATE, "dip_canvas_save");
    for (int i = 0; i < DIP_MAX_CANVAS_DEPTH; i++)
        ASSERT_OK(renderer, dip_canvas_save(renderer));
    assert_refused(renderer, dip_canvas_save(renderer), DIP_ERROR_LIMIT, "64");
    fill(renderer, (dip_box){1, 0, 1, 1}, 'G');
    ASSERT_SHOWS(renderer, ".G");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(calls_keep_their_order_on_a_layer_that_groups_by_material)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 3, 1);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.flags = DIP_LAYER_FREE_ORDER});
    dip_material older = mosaic_material(renderer, (dip_material_desc){0});
    dip_material newer = mosaic_material(renderer, (dip_material_desc){0});
    const dip_stamp stamps[] = {{.texture = mosaic_texture(renderer, "RRR"), .material = older},
                                {.texture = mosaic_texture(renderer, "GG"), .material = newer},
                                {.texture = mosaic_texture(renderer, "B"), .material = older}};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, layer));
    for (int i = 0; i < 3; i++)
        ASSERT_OK(renderer, dip_canvas_image(renderer, &stamps[i]));
    ASSERT_SHOWS(renderer, "BGR");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, call_order_is_draw_order_on_any_kind_of_layer);
    ADD_ON_BOTH_BACKENDS(tests, an_image_has_the_pixels_of_a_sprite_with_the_same_fields);
    ADD_ON_BOTH_BACKENDS(tests, a_line_takes_in_both_ends_and_an_outline_lies_inside_its_box);
    ADD_ON_BOTH_BACKENDS(tests, transforms_nest_and_restore_brings_back_all_the_state);
    ADD_ON_BOTH_BACKENDS(tests, a_layer_s_canvas_goes_through_the_camera_and_ends_with_the_layer);
    tcase_add_test(tests, the_same_picture_repaints_nothing_and_an_inserted_call_only_its_cell);
    tcase_add_test(tests, one_triangle_that_changes_in_a_list_repaints_only_its_cell);
    tcase_add_test(tests, a_bad_call_draws_nothing_and_keeps_the_state);
    ADD_ON_BOTH_BACKENDS(tests, calls_keep_their_order_on_a_layer_that_groups_by_material);
}
