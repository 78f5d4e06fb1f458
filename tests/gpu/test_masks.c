/* Shapes and clips on GL: what is uploaded for them, and how they meet multisampling. */
#include "gpu/owner.h"
#include "support/rig.h"

#include <diptych/gl.h>

enum {
    SIDE = 1024
};

static const dip_gradient_stop stops[] = {{0, {255, 0, 0, 255}}, {1, {0, 0, 255, 255}}};

/* Returns the bytes of texture that one frame of a disc with a gradient uploads. */
static int64_t upload_disc(dip_renderer *renderer, dip_gradient_kind kind, double side)
{
    dip_gradient gradient = {kind, {side / 2, side / 2}, {side, side / 3}, stops, .stop_count = 2};
    dip_shape disc = {DIP_SHAPE_ELLIPSE, .box = {3.5, 3.5, side, side - 1}, .gradient = &gradient};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &disc));
    spy()->taps_uploaded = 0;
    rig_paint(renderer);
    int64_t uploaded = spy()->taps_uploaded;
    spy()->texels_uploaded = 0;
    rig_paint(renderer);
    ck_assert_int_le(spy()->texels_uploaded, 16384); /* At most one page of ramps. */
    return uploaded;
}

START_TEST(what_is_uploaded_goes_with_the_perimeter_and_not_the_area)
{
    Owner owner;
    owner_open(&owner);
    dip_renderer *renderer = rig_create((dip_renderer_desc){.config.backend = DIP_BACKEND_GPU});
    dip_gl_destination destination = {.load = spy_load, .size = {SIDE, SIDE}};
    destination.framebuffer = owner_framebuffer(&owner, destination.size, GL_RGBA8, 0);
    ASSERT_OK(renderer, dip_gl_use_context(renderer, &destination));
    int64_t small = upload_disc(renderer, (dip_gradient_kind)_i, 250);
    int64_t large = upload_disc(renderer, (dip_gradient_kind)_i, 1000);
    ck_assert_int_gt(small, 785); /* The small disc's perimeter. */
    ck_assert_int_lt(large, 5 * small);
    ck_assert_int_lt(large, 20 * 3142); /* The large one's area is 250 times its perimeter. */
    dip_renderer_destroy(renderer);
    owner_close(&owner);
}
END_TEST

/* Returns the draw calls of a frame of overlapping rings, which are one batch. */
static uint64_t draw_rings(int32_t cache_kib, Picture *picture)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_GPU, .logical = {300, 300}, .cache_kib = cache_kib}});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    for (int32_t i = 0; i < 60; i++) {
        dip_shape ring = {DIP_SHAPE_ELLIPSE,
                          {i, i / 2.0, 230, 230},
                          .border_width = 9,
                          .border_color = {(uint8_t)(4 * i), (uint8_t)(90 * i), 99, 150}};
        ASSERT_OK(renderer, dip_canvas_shape(renderer, &ring));
    }
    for (int frame = 0; frame < 3; frame++)
        rig_paint(renderer);
    uint64_t before = dip_get_stats(renderer)->draw_calls;
    *picture = rig_render(renderer);
    uint64_t draw_calls = dip_get_stats(renderer)->draw_calls - before;
    dip_renderer_destroy(renderer);
    return draw_calls;
}

START_TEST(a_frame_over_the_budget_is_drawn_in_parts_and_is_the_same)
{
    Picture whole;
    Picture in_parts;
    ck_assert_uint_eq(draw_rings(65536, &whole), 1);
    ck_assert_uint_gt(draw_rings(1, &in_parts), 4);
    assert_pictures_match(&in_parts, &whole, 0);
    picture_free(&whole);
    picture_free(&in_parts);
}
END_TEST

/* Everything that is drawn covers all of the clip, so the clip makes the only edges. */
static Picture draw_clipped(int32_t msaa, int32_t content)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_GPU, .logical = {96, 96}, .msaa = msaa}});
    const dip_color color = {250, 160, 40, 200};
    const dip_vertex corners[] = {
        {{-200, -90}, {0, 0}, color}, {{400, -90}, {0, 0}, color}, {{9, 400}, {0, 0}, color}};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_clip(renderer, &(dip_shape){DIP_SHAPE_PIE, .box = {5, 8, 85, 80},
                                                               .sweep_degrees = 290}));
    ASSERT_OK(renderer, dip_canvas_rotate(renderer, content == 0 ? 0 : 17));
    ASSERT_OK(renderer,
              dip_canvas_clip(renderer, &(dip_shape){.box = {20.5, 0, 70, 60}, .radius = 9}));
    dip_box box = {-50.5, -50.5, 200, 200};
    if (content <= 1)
        ASSERT_OK(renderer, dip_canvas_rect(renderer, box, color));
    else if (content == 2)
        ASSERT_OK(renderer, dip_canvas_triangles(renderer, &(dip_triangles){.vertices = corners,
                                                                            .vertex_count = 3}));
    else
        ASSERT_OK(renderer, dip_canvas_shape(renderer, &(dip_shape){.box = box, .color = color}));
    Picture picture = rig_render(renderer);
    ck_assert_int_eq(dip_last_paint(renderer)->samples, msaa);
    dip_renderer_destroy(renderer);
    return picture;
}

START_TEST(multisampling_leaves_the_edge_of_a_clip_as_it_is)
{
    Picture plain = draw_clipped(1, _i);
    Picture multisampled = draw_clipped(4, _i);
    assert_pictures_match(&multisampled, &plain, 0);
    picture_free(&plain);
    picture_free(&multisampled);
}
END_TEST

/* The clip is larger than the surface, but has every quad cut into pieces. */
static Picture draw_edges(bool is_clipped)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_GPU, .logical = {96, 96}, .msaa = 4}});
    const dip_color color = {250, 160, 40, 200};
    const dip_vertex corners[] = {
        {{3, 4}, {0, 0}, color}, {{90, 20}, {0, 0}, color}, {{9, 50}, {0, 0}, color}};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    if (is_clipped)
        ASSERT_OK(renderer, dip_canvas_clip(renderer, &(dip_shape){DIP_SHAPE_ELLIPSE,
                                                                   .box = {-30, -30, 156, 157}}));
    ASSERT_OK(renderer, dip_canvas_triangles(
                            renderer, &(dip_triangles){.vertices = corners, .vertex_count = 3}));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){60.5, 40.25, 30, 40}, color));
    ASSERT_OK(renderer, dip_canvas_rotate(renderer, 17));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){25, 30, 50, 40}, color));
    Picture picture = rig_render(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

START_TEST(edges_within_a_clip_are_multisampled_as_they_are_without_it)
{
    Picture plain = draw_edges(false);
    Picture clipped = draw_edges(true);
    assert_pictures_match(&clipped, &plain, 0);
    picture_free(&plain);
    picture_free(&clipped);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, what_is_uploaded_goes_with_the_perimeter_and_not_the_area,
                        DIP_GRADIENT_LINEAR, DIP_GRADIENT_CONIC + 1);
    tcase_add_test(tests, a_frame_over_the_budget_is_drawn_in_parts_and_is_the_same);
    tcase_add_loop_test(tests, multisampling_leaves_the_edge_of_a_clip_as_it_is, 0, 4);
    tcase_add_test(tests, edges_within_a_clip_are_multisampled_as_they_are_without_it);
}
