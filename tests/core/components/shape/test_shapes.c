/* Shapes: their coverage, their paint, and what is refused. */
#include "core/base/ledger.h"
#include "support/mosaic.h"
#include "support/random.h"

#include <math.h>

#define PI 3.14159265358979
#define WHITE ((dip_color){255, 255, 255, 255})

static dip_node add_shape(dip_renderer *renderer, dip_node_desc node, dip_shape shape)
{
    return (dip_node){must_exist(renderer, dip_shape_create(renderer, &node, &shape).id)};
}

/* Returns the area of white on black, in pixels. */
static double painted_area(dip_renderer *renderer)
{
    Picture picture = rig_render(renderer);
    double levels = 0;
    for (int32_t i = 0; i < picture.size.width * picture.size.height; i++)
        levels += pixel_channel(picture.pixels[i], 0);
    picture_free(&picture);
    return levels / 255;
}

START_TEST(an_edge_covers_a_pixel_by_the_area_that_it_takes_in)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 3);
    dip_node node =
        add_shape(renderer, (dip_node_desc){0}, (dip_shape){.box = {1, 1, 3, 1}, .color = WHITE});
    ASSERT_SHOWS(renderer, ".....|.WWW.|.....");
    ASSERT_OK(renderer, dip_node_set_position(renderer, node, (dip_point){0.5, 0}));
    ASSERT_SHOWS(renderer, ".....|.wWWw|.....");
    ASSERT_OK(renderer,
              dip_shape_set(renderer, node,
                            &(dip_shape){.box = {2.5, 2.5, -2, -2}, .color = mosaic_color('R')}));
    ASSERT_SHOWS(renderer, ".rr..|.RR..|.rr..");
    const dip_point wedge[] = {{-0.5, 0}, {2.5, 3}, {-0.5, 3}};
    ASSERT_OK(renderer, dip_shape_set(renderer, node,
                                      &(dip_shape){.kind = DIP_SHAPE_POLYGON,
                                                   .points = wedge,
                                                   .point_count = 3,
                                                   .color = WHITE}));
    ASSERT_SHOWS(renderer, "w....|Ww...|WWw..");
    dip_renderer_destroy(renderer);
}
END_TEST

static const dip_point corner[] = {{-100, -100}, {100, -100}, {100, 100}, {-100, 100}};
static const dip_point notch[] = {{-100, -100}, {0, 0}, {100, -100}, {100, 100}, {-100, 100}};
static const dip_point bow[] = {{-100, -100}, {100, 100}, {100, -100}, {-100, 100}};
static const dip_point repeats[] = {{0, 0}, {0, 0}, {100, 0}, {100, 0}, {20, 0}};

static const struct {
    dip_shape shape;
    double area;
} known[] = {
    {{.box = {-150, -100, 300, 200}, .radius = 40}, 60000 - (4 - PI) * 1600},
    {{.box = {-150, -10, 300, 20}, .radius = 1e9F}, 6000 - (4 - PI) * 100},
    {{.kind = DIP_SHAPE_ELLIPSE, .box = {-150, -70, 300, 140}}, PI * 150 * 70},
    {{.kind = DIP_SHAPE_ELLIPSE, .box = {-99, -99, 198, 198}, .border_width = 9}, PI * 90 * 90},
    {{.kind = DIP_SHAPE_POLYGON, .points = notch, .point_count = 5}, 30000},
    {{.kind = DIP_SHAPE_POLYGON, .points = bow, .point_count = 4}, 20000},
    {{.kind = DIP_SHAPE_POLYGON, .points = corner, .point_count = 4, .border_width = 10}, 32400},
    {{.kind = DIP_SHAPE_LINE, .points = corner, .point_count = 2}, 200},
    {{.kind = DIP_SHAPE_LINE,
      .points = corner,
      .point_count = 2,
      .width = 20,
      .cap = DIP_CAP_SQUARE},
     4400},
    {{.kind = DIP_SHAPE_LINE,
      .points = corner,
      .point_count = 2,
      .width = 20,
      .cap = DIP_CAP_ROUND},
     4000 + PI * 100},
    {{.kind = DIP_SHAPE_LINE, .points = corner, .point_count = 3, .width = 20}, 8000},
    {{.kind = DIP_SHAPE_LINE,
      .points = corner,
      .point_count = 3,
      .width = 20,
      .join = DIP_JOIN_BEVEL},
     7950},
    {{.kind = DIP_SHAPE_LINE,
      .points = corner,
      .point_count = 3,
      .width = 20,
      .join = DIP_JOIN_ROUND},
     7900 + PI * 25},
    {{.kind = DIP_SHAPE_LINE, .points = corner, .point_count = 4, .width = 20, .closed = true},
     16000},
    {{.kind = DIP_SHAPE_LINE,
      .points = repeats,
      .point_count = 2,
      .width = 40,
      .cap = DIP_CAP_ROUND},
     PI * 400},
};

/* A border of no colour leaves the fill. Curves are polygons within 1/64 px, which sets the margin.
 */
START_TEST(a_shape_has_its_true_area_at_any_angle_and_place)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 400, 400);
    Random random = {test_seed(1)};
    dip_shape shape = known[_i].shape;
    shape.color = WHITE;
    dip_node node = add_shape(renderer, (dip_node_desc){0}, shape);
    for (int turn = 0; turn < 6; turn++) {
        dip_point place = {random_real(&random, 190, 210), random_real(&random, 190, 210)};
        ASSERT_OK(renderer, dip_node_set_position(renderer, node, place));
        ck_assert_double_eq_tol(painted_area(renderer), known[_i].area,
                                1 + sqrt(known[_i].area) / 20);
        ASSERT_OK(renderer,
                  dip_node_set_rotation(renderer, node, (float)random_real(&random, 0, 360)));
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_translucent_line_that_doubles_back_is_blended_once)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 6, 2);
    add_shape(renderer, (dip_node_desc){.position = {0, 1}, .scale = &(dip_vec2){0.05F, 1}},
              (dip_shape){.kind = DIP_SHAPE_LINE,
                          .points = repeats,
                          .point_count = 5,
                          .width = 2,
                          .color = {255, 255, 255, 128}});
    ASSERT_SHOWS(renderer, "wwwww.|wwwww.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_border_takes_the_place_of_the_fill_and_leaves_no_seam)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 5, 4);
    dip_shape shape = {.box = {0, 0, 5, 4},
                       .color = mosaic_color('G'),
                       .border_width = 1,
                       .border_color = {255, 0, 0, 128}};
    dip_node node = add_shape(renderer, (dip_node_desc){0}, shape);
    ASSERT_SHOWS(renderer, "rrrrr|rGGGr|rGGGr|rrrrr");
    shape = (dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                        .box = {-9, -9, 20, 20},
                        .color = WHITE,
                        .border_width = 8.3F,
                        .border_color = WHITE};
    ASSERT_OK(renderer, dip_shape_set(renderer, node, &shape));
    ASSERT_SHOWS(renderer, "WWWWW|WWWWW|WWWWW|WWWWW");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(gradients_go_through_their_stops_and_fade_without_a_fringe)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 7, 1);
    const dip_gradient_stop stops[] = {{0, {255, 0, 0, 255}},
                                       {0.5F, {0, 0, 255, 0}},
                                       {0.75F, {0, 255, 0, 255}},
                                       {0.75F, {0, 0, 255, 255}}};
    dip_gradient gradient = {.from = {1.5, 0}, .to = {5.51, 0}, .stops = stops, .stop_count = 4};
    dip_shape shape = {.box = {0, 0, 7, 1}, .gradient = &gradient};
    dip_node node = add_shape(renderer, (dip_node_desc){0}, shape);
    Picture picture = rig_render(renderer);
    ck_assert_uint_eq(picture.pixels[0], OPAQUE(255, 0, 0));
    ck_assert_uint_eq(picture.pixels[2], OPAQUE(128, 0, 0));
    ck_assert_uint_ge(pixel_channel(picture.pixels[4], 1), 250);
    ck_assert_uint_eq(picture.pixels[6], OPAQUE(0, 0, 255));
    picture_free(&picture);
    gradient = (dip_gradient){.kind = DIP_GRADIENT_RADIAL,
                              .from = {3.5, 0.5},
                              .to = {3.5, 4.51},
                              .stops = stops,
                              .stop_count = 2};
    ASSERT_OK(renderer, dip_shape_set(renderer, node, &shape));
    ASSERT_SHOWS(renderer, ".?rRr?.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_shape_is_sharp_when_zoomed_and_the_same_far_from_the_origin)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 6, 1);
    add_shape(renderer, (dip_node_desc){0},
              (dip_shape){.box = {1e9, -50, 1e3, 100}, .radius = 1, .color = WHITE});
    mosaic_look(renderer, (dip_camera){.position = {1e9 - 2.5 / 4096, 0}, .zoom = 4096});
    ASSERT_SHOWS(renderer, "..wWWW");
    dip_renderer_destroy(renderer);
}
END_TEST

static void draw_disc(dip_renderer *renderer, double x, uint64_t user)
{
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_set_user(renderer, user));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &(dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                                                                .box = {x, 4.25, 20, 20},
                                                                .color = WHITE}));
}

/* Doubles that large are many pixels apart, so it is only roughly in place. */
START_TEST(a_shape_that_starts_absurdly_far_away_is_the_same_under_a_clip)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 300, 300);
    const dip_point points[] = {{-1e12, -1e12}, {1e-3, 1e-3}, {1e-3, -1e12}};
    dip_node node = add_shape(
        renderer, (dip_node_desc){.scale = &(dip_vec2){1e6F, 1e6F}},
        (dip_shape){.kind = DIP_SHAPE_POLYGON, .points = points, .point_count = 3, .color = WHITE});
    Picture whole = rig_render(renderer);
    ck_assert(!picture_is_blank(&whole));
    for (int32_t left = 10; left < 300; left += 40) {
        ASSERT_OK(renderer, dip_node_set_clip(renderer, node, &(dip_rect){left, 0, 1, 300}));
        Picture part = rig_render(renderer);
        for (int32_t y = 0; y < 300; y++)
            ck_assert_uint_eq(picture_at(&part, left, y), picture_at(&whole, left, y));
        picture_free(&part);
    }
    picture_free(&whole);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_canvas_draws_what_a_node_does_and_repaints_only_what_changed)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 320, 320);
    dip_shape disc = {.kind = DIP_SHAPE_ELLIPSE, .box = {4.5, 4.25, 20, 20}, .color = WHITE};
    dip_node node = add_shape(renderer, (dip_node_desc){0}, disc);
    Picture retained = rig_render(renderer);
    ASSERT_OK(renderer, dip_shape_set(renderer, node, &disc));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, dip_node_destroy(renderer, node));
    draw_disc(renderer, 4.5, 0);
    Picture immediate = rig_render(renderer);
    assert_pictures_match(&retained, &immediate, 0);
    draw_disc(renderer, 4.5, 7);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    draw_disc(renderer, 5, 7);
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    picture_free(&retained);
    picture_free(&immediate);
    dip_renderer_destroy(renderer);
}
END_TEST

static uint64_t user_at(dip_renderer *renderer, double x, double y, dip_pick_mode mode)
{
    dip_hit hit;
    ASSERT_OK(renderer,
              dip_pick(renderer, (dip_point){x, y}, &(dip_pick_desc){.mode = mode}, &hit));
    return hit.user;
}

START_TEST(picking_follows_the_outline_and_honours_clips)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 200, 200);
    dip_shape ring = {.kind = DIP_SHAPE_ELLIPSE,
                      .box = {50, 50, 100, 100},
                      .border_width = 5,
                      .border_color = WHITE};
    dip_node node = add_shape(renderer, (dip_node_desc){.user = 1}, ring);
    draw_disc(renderer, 0, 2);
    ck_assert_uint_eq(user_at(renderer, 100, 100, DIP_PICK_SHAPE), 1);
    ck_assert_uint_eq(user_at(renderer, 100, 100, DIP_PICK_ALPHA), 0);
    ck_assert_uint_eq(user_at(renderer, 52, 100, DIP_PICK_ALPHA), 1);
    ck_assert_uint_eq(user_at(renderer, 62, 62, DIP_PICK_SHAPE), 0);
    ck_assert_uint_eq(user_at(renderer, 10, 14, DIP_PICK_SHAPE), 2);
    ck_assert_uint_eq(user_at(renderer, 0, 5, DIP_PICK_SHAPE), 0);
    ASSERT_OK(renderer, dip_node_set_clip(renderer, node, &(dip_rect){0, 0, 100, 200}));
    ck_assert_uint_eq(user_at(renderer, 99, 100, DIP_PICK_SHAPE), 1);
    ck_assert_uint_eq(user_at(renderer, 100, 100, DIP_PICK_SHAPE), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_shape_that_never_stops_changing_takes_no_more_memory)
{
    Ledger ledger = {0};
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {256, 256}},
                            .allocator = ledger_allocator(&ledger)});
    const dip_gradient_stop stops[] = {{0, {255, 0, 0, 255}}, {1, {0, 0, 255, 255}}};
    dip_gradient gradient = {.stops = stops, .stop_count = 2};
    dip_shape shape = {.box = {0, 0, 256, 256}, .gradient = &gradient};
    size_t requests = 0;
    for (int frame = 0; frame < 240; frame++) {
        gradient.to.x = frame + 1;
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_shape(renderer, &shape));
        rig_paint(renderer);
        requests = frame == 120 ? ledger.requests : requests;
    }
    ck_assert_uint_eq(ledger.requests, requests);
    ck_assert_uint_lt(ledger.bytes, 2 << 20);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_bad_shape_is_refused_and_the_old_one_stays)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 2, 1);
    dip_node node =
        add_shape(renderer, (dip_node_desc){0}, (dip_shape){.box = {0, 0, 1, 1}, .color = WHITE});
    const dip_point lost[] = {{0, 0}, {1, NAN}, {2, 0}};
    const dip_gradient_stop stops[] = {{.at = 0.6F}, {.at = 0.5F}};
    const struct {
        dip_shape shape;
        const char *words;
    } cases[] = {
        {{.kind = 7}, "kind"},
        {{.box = {0, 0, INFINITY, 1}}, "box"},
        {{.radius = -1}, "radius"},
        {{.border_width = 1e9F}, "border_width"},
        {{.kind = DIP_SHAPE_POLYGON, .points = lost, .point_count = 3}, "point"},
        {{.kind = DIP_SHAPE_POLYGON, .point_count = 3}, "NULL"},
        {{.gradient = &(dip_gradient){.to = {1, 0}}}, "no stops"},
        {{.gradient = &(dip_gradient){.to = {1, 0}, .stops = stops, .stop_count = 2}}, "in order"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(renderer, dip_shape_set(renderer, node, &cases[i].shape), DIP_ERROR_ARGUMENT,
                       cases[i].words);
    dip_shape endless = {
        .kind = DIP_SHAPE_LINE, .points = corner, .point_count = DIP_MAX_POINTS + 1};
    assert_refused(renderer, dip_shape_set(renderer, node, &endless), DIP_ERROR_LIMIT, "65536");
    assert_refused(renderer, dip_label_set_text(renderer, node, ""), DIP_ERROR_ARGUMENT,
                   "is a shape");
    ck_assert(!dip_shape_create(NULL, NULL, &endless).id);
    ASSERT_SHOWS(renderer, "W.");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, an_edge_covers_a_pixel_by_the_area_that_it_takes_in);
    tcase_add_loop_test(tests, a_shape_has_its_true_area_at_any_angle_and_place, 0,
                        sizeof known / sizeof *known);
    ADD_ON_BOTH_BACKENDS(tests, a_translucent_line_that_doubles_back_is_blended_once);
    ADD_ON_BOTH_BACKENDS(tests, a_border_takes_the_place_of_the_fill_and_leaves_no_seam);
    ADD_ON_BOTH_BACKENDS(tests, gradients_go_through_their_stops_and_fade_without_a_fringe);
    ADD_ON_BOTH_BACKENDS(tests, a_shape_is_sharp_when_zoomed_and_the_same_far_from_the_origin);
    tcase_add_test(tests, a_shape_that_starts_absurdly_far_away_is_the_same_under_a_clip);
    tcase_add_test(tests, the_canvas_draws_what_a_node_does_and_repaints_only_what_changed);
    tcase_add_test(tests, picking_follows_the_outline_and_honours_clips);
    tcase_add_test(tests, a_shape_that_never_stops_changing_takes_no_more_memory);
    tcase_add_test(tests, a_bad_shape_is_refused_and_the_old_one_stays);
}
