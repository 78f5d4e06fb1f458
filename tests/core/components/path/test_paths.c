/* The calls that build a path, and picking the shapes that have an outline. */
#include "support/mosaic.h"

#include <math.h>

#define WHITE ((dip_color){255, 255, 255, 255})

static void draw(dip_renderer *renderer, dip_shape shape)
{
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &shape));
}

static dip_shape filled(dip_path path)
{
    return (dip_shape){.kind = DIP_SHAPE_PATH, .path = path, .color = WHITE};
}

/* Fails unless the path is stroked as this data is. */
static void assert_path_is(dip_renderer *renderer, dip_path path, const char *data)
{
    const dip_stroke stroke = {.width = 3, .color = WHITE, .cap = DIP_CAP_SQUARE};
    draw(renderer, (dip_shape){.kind = DIP_SHAPE_PATH, .path = path, .stroke = &stroke});
    Picture built = rig_render(renderer);
    draw(renderer, (dip_shape){.kind = DIP_SHAPE_PATH,
                               .path = dip_path_create(renderer, data),
                               .stroke = &stroke});
    Picture read = rig_render(renderer);
    assert_pictures_match(&built, &read, 0);
    picture_free(&built);
    picture_free(&read);
}

START_TEST(a_segment_with_no_move_before_it_starts_a_contour)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 40, 40);
    dip_path path = dip_path_create(renderer, NULL);
    ASSERT_OK(renderer, dip_path_close(renderer, path));
    ASSERT_OK(renderer, dip_path_line_to(renderer, path, (dip_point){5, 5}));
    ASSERT_OK(renderer, dip_path_quad_to(renderer, path, (dip_point){30, 5}, (dip_point){30, 20}));
    ASSERT_OK(renderer, dip_path_close(renderer, path));
    ASSERT_OK(renderer, dip_path_line_to(renderer, path, (dip_point){5, 30}));
    assert_path_is(renderer, path, "M5 5Q30 5 30 20zM5 5V30");

    ASSERT_OK(renderer, dip_path_clear(renderer, path));
    ASSERT_OK(renderer, dip_path_cubic_to(renderer, path, (dip_point){5, 5}, (dip_point){30, 5},
                                          (dip_point){30, 30}));
    assert_path_is(renderer, path, "M5 5C5 5 30 5 30 30");

    ASSERT_OK(renderer, dip_path_clear(renderer, path));
    ASSERT_OK(renderer, dip_path_arc(renderer, path, (dip_box){4, 4, 32, 32}, 0, 90));
    ASSERT_OK(renderer, dip_path_arc(renderer, path, (dip_box){28, 28, -16, -16}, 90, -90));
    assert_path_is(renderer, path, "M36 20A16 16 0 0 1 20 36V28A8 8 0 0 0 28 20");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_call_that_fails_leaves_the_path_as_it_was)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 40, 40);
    dip_path path = dip_path_create(renderer, "M5 5h20v20z");
    const dip_point good = {1, 1};
    const dip_point bad[] = {{NAN, 0}, {0, -INFINITY}};
    const dip_result code = DIP_ERROR_ARGUMENT;
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_refused(renderer, dip_path_move_to(renderer, path, bad[i]), code, "move_to: to");
        assert_refused(renderer, dip_path_line_to(renderer, path, bad[i]), code, "line_to: to");
        assert_refused(renderer, dip_path_quad_to(renderer, path, bad[i], good), code, "control");
        assert_refused(renderer, dip_path_cubic_to(renderer, path, good, bad[i], good), code,
                       "control");
        assert_refused(renderer,
                       dip_path_arc(renderer, path, (dip_box){bad[i].x, bad[i].y, 1, 1}, 0, 9),
                       code, "box");
    }
    const dip_box box = {0, 0, 1e12, 1e12};
    assert_refused(renderer, dip_path_arc(renderer, path, box, NAN, 9), code, "start_degrees");
    assert_refused(renderer, dip_path_arc(renderer, path, box, 0, INFINITY), code, "sweep_degrees");
    assert_refused(renderer, dip_path_arc(renderer, path, box, 45, 360), DIP_ERROR_LIMIT, "1e12");
    assert_refused(renderer, dip_path_add_svg(renderer, path, NULL), code, "svg");
    ASSERT_OK(renderer, dip_path_line_to(renderer, path, (dip_point){5, 30}));
    assert_path_is(renderer, path, "M5 5h20v20zv25");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_shape_outlives_its_path_whose_id_goes_stale)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 3, 1);
    dip_shape shape = filled(dip_path_create(renderer, "M1 0h1v1h-1"));
    dip_path path = shape.path;
    dip_node node = {must_exist(renderer, dip_shape_create(renderer, NULL, &shape).id)};
    ASSERT_OK(renderer, dip_path_add_svg(renderer, path, "M0 0h1v1H0"));
    ASSERT_OK(renderer, dip_path_destroy(renderer, path));
    dip_path next = dip_path_create(renderer, NULL);
    const dip_result stale = DIP_ERROR_STALE_ID;
    assert_refused(renderer, dip_path_destroy(renderer, path), stale, "path");
    assert_refused(renderer, dip_path_clear(renderer, path), stale, "path");
    assert_refused(renderer, dip_path_close(renderer, path), stale, "path");
    assert_refused(renderer, dip_path_add_svg(renderer, path, ""), stale, "path");
    assert_refused(renderer, dip_path_arc(renderer, path, (dip_box){0}, 0, 0), stale, "path");
    assert_refused(renderer, dip_shape_set(renderer, node, &shape), stale, "path");
    ck_assert_int_ne(dip_path_clear(renderer, (dip_path){0}), DIP_OK);
    ck_assert_int_eq(dip_path_clear(NULL, next), DIP_ERROR_ARGUMENT);
    ck_assert(!dip_path_create(NULL, NULL).id);
    ASSERT_SHOWS(renderer, ".W.");
    shape.path = next;
    ASSERT_OK(renderer, dip_shape_set(renderer, node, &shape));
    ASSERT_SHOWS(renderer, "...");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_contour_of_no_length_is_a_dot_if_it_has_caps_and_is_more_than_a_move)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 7, 1);
    dip_stroke stroke = {.width = 1, .color = WHITE, .cap = DIP_CAP_SQUARE};
    dip_shape shape = {.kind = DIP_SHAPE_PATH,
                       .path = dip_path_create(renderer, "M.5.5zM2.5.5h0M4.5.5M6.5.5c0 0 0 0 0 0z"),
                       .stroke = &stroke};
    for (stroke.dash_count = 0; stroke.dash_count < 3; stroke.dash_count++) {
        stroke.dashes = (const float[]){2, 1};
        draw(renderer, shape);
        ASSERT_SHOWS(renderer, "W.W...W");
    }
    stroke = (dip_stroke){.width = 1, .color = WHITE};
    draw(renderer, shape);
    ASSERT_SHOWS(renderer, ".......");
    dip_renderer_destroy(renderer);
}
END_TEST

static const dip_point wedge[] = {{10, 10}, {90, 10}, {10, 90}};
static const dip_stroke thick = {.width = 8, .color = {255, 255, 255, 255}};
static const dip_stroke outer = {.width = 8, .align = DIP_STROKE_OUTSIDE, .color = {.a = 255}};
static const dip_stroke dashed = {
    .width = 8, .color = {.a = 255}, .dashes = (const float[]){20}, .dash_count = 1};

static const struct {
    dip_shape shape;
    const char *data;
    dip_point hit, miss;
} picked[] = {
    {{.box = {10, 10, 80, 80}, .radii = (const float[]){0, 40, 0, 0}}, NULL, {11, 11}, {85, 15}},
    {{.box = {10, 10, 80, 80}, .stroke = &outer}, NULL, {3, 3}, {1, 50}},
    {{.kind = DIP_SHAPE_ELLIPSE, .box = {10, 30, 80, 40}}, NULL, {12, 50}, {15, 35}},
    {{.kind = DIP_SHAPE_LINE, .points = wedge, .point_count = 3, .width = 4},
     NULL,
     {50, 50},
     {30, 30}},
    {{.kind = DIP_SHAPE_POLYGON, .points = wedge, .point_count = 3}, NULL, {30, 30}, {60, 60}},
    {{.kind = DIP_SHAPE_ARC, .box = {10, 10, 80, 80}, .sweep_degrees = 90, .width = 6},
     NULL,
     {78, 78},
     {72, 72}},
    {{.kind = DIP_SHAPE_PIE, .box = {10, 10, 80, 80}, .sweep_degrees = -90},
     NULL,
     {60, 40},
     {60, 60}},
    {{.kind = DIP_SHAPE_PATH}, "M10 10h80v80H10zM30 30h40v40H30z", {50, 50}, {5, 50}},
    {{.kind = DIP_SHAPE_PATH, .fill_rule = DIP_FILL_EVEN_ODD},
     "M10 10h80v80H10zM30 30h40v40H30z",
     {20, 50},
     {50, 50}},
    {{.kind = DIP_SHAPE_PATH, .stroke = &thick}, "M10 10h80v80", {92, 50}, {70, 30}},
    {{.kind = DIP_SHAPE_PATH, .stroke = &dashed}, "M10 10h80", {60, 12}, {40, 10}},
};

START_TEST(each_kind_of_shape_is_picked_by_its_outline)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 100, 100);
    dip_shape shape = picked[_i].shape;
    shape.path = dip_path_create(renderer, picked[_i].data);
    shape.color = shape.stroke ? shape.color : WHITE;
    dip_node node = {must_exist(renderer, dip_shape_create(renderer, NULL, &shape).id)};
    for (int turn = 0; turn < 4; turn++) {
        if (turn == 2) {
            ASSERT_OK(renderer, dip_node_destroy(renderer, node));
            draw(renderer, shape);
        }
        const dip_pick_desc desc = {.mode = turn % 2 ? DIP_PICK_ALPHA : DIP_PICK_SHAPE};
        dip_hit hit;
        ASSERT_OK(renderer, dip_pick(renderer, picked[_i].hit, &desc, &hit));
        ck_assert(hit.found && hit.node.id == (turn < 2 ? node.id : 0));
        ASSERT_OK(renderer, dip_pick(renderer, picked[_i].miss, &desc, &hit));
        ck_assert(!hit.found);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_segment_with_no_move_before_it_starts_a_contour);
    tcase_add_test(tests, a_call_that_fails_leaves_the_path_as_it_was);
    tcase_add_test(tests, a_shape_outlives_its_path_whose_id_goes_stale);
    tcase_add_test(tests, a_contour_of_no_length_is_a_dot_if_it_has_caps_and_is_more_than_a_move);
    ADD_FOR_EACH(tests, each_kind_of_shape_is_picked_by_its_outline, picked);
}
