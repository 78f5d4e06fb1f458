/* The shadows of shapes: where they show, what ignores them, and what is refused. */
#include "support/mosaic.h"

#include <math.h>

#define WHITE ((dip_color){255, 255, 255, 255})

static dip_node add_shape(dip_renderer *renderer, dip_node_desc node, dip_shape shape)
{
    return (dip_node){must_exist(renderer, dip_shape_create(renderer, &node, &shape).id)};
}

START_TEST(a_sharp_shadow_is_moved_and_spread_and_left_out_under_the_shape)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 6, 5);
    dip_shadow shadow = {.color = mosaic_color('R'), .offset = {1, 1}};
    dip_shape shape = {.box = {1, 1, 3, 2}, .color = {0, 0, 255, 128}, .shadow = &shadow};
    dip_node node = add_shape(renderer, (dip_node_desc){0}, shape);
    ASSERT_SHOWS(renderer, "......|.bbb..|.bbbR.|..RRR.|......");
    shape.color.a = 0;
    shadow.spread = 1;
    ASSERT_OK(renderer, dip_shape_set(renderer, node, &shape));
    ASSERT_SHOWS(renderer, "......|....RR|....RR|.RRRRR|.RRRRR");
    shadow.spread = -1;
    ASSERT_OK(renderer, dip_shape_set(renderer, node, &shape));
    ASSERT_SHOWS(renderer, "......|......|......|......|......");
    shadow.spread = 5;
    shape.box.width = 0;
    ASSERT_OK(renderer, dip_shape_set(renderer, node, &shape));
    ASSERT_SHOWS(renderer, "......|......|......|......|......");
    dip_renderer_destroy(renderer);
}
END_TEST

/* A white card on a solid white shadow must look like the shadow alone. Several paints let the
 * cache take the turned outlines. */
START_TEST(no_background_shows_between_a_shape_and_its_shadow)
{
    for (int i = 0; i < 8; i++) {
        dip_renderer *renderer = rig_open(THIS_BACKEND, 200, 200);
        dip_shape shape = {.box = {-60.3, -50.5, 120, 100},
                           .radius = 45,
                           .color = i & 1 ? WHITE : (dip_color){0},
                           .border_width = i & 1 ? 0 : 60,
                           .border_color = WHITE,
                           .shadow = &(dip_shadow){WHITE, .sigma = i & 2 ? 3 : 0, .spread = 150}};
        dip_node node = add_shape(
            renderer, (dip_node_desc){.position = {100, 100}, .rotation_degrees = i & 4 ? 30 : 0},
            shape);
        for (int paint = 0; paint < 3; paint++) {
            ASSERT_OK(renderer, dip_node_set_position(renderer, node, (dip_point){99 + paint, 99}));
            Picture picture = rig_render(renderer);
            ck_assert_uint_eq(picture_count(&picture, OPAQUE(255, 255, 255)), (size_t)200 * 200);
            picture_free(&picture);
        }
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(a_shadow_shows_while_its_shape_is_out_of_view_and_leaves_no_trace)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 200, 100);
    dip_shape shape = {.box = {-60, 20, 50, 60},
                       .shadow = &(dip_shadow){WHITE, .offset = {130, 0}, .sigma = 6}};
    dip_node node = add_shape(renderer, (dip_node_desc){0}, shape);
    assert_blended(renderer, 95, 50, OPAQUE(255, 255, 255), 0);
    shape.shadow = NULL;
    ASSERT_OK(renderer, dip_shape_set(renderer, node, &shape));
    Picture picture = rig_render(renderer);
    ck_assert(picture_is_blank(&picture));
    picture_free(&picture);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_shadow_is_never_picked)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 60, 20);
    dip_shadow shadow = {WHITE, .offset = {30, 0}, .sigma = (float)_i};
    add_shape(renderer, (dip_node_desc){0},
              (dip_shape){.box = {0, 0, 20, 20}, .color = WHITE, .shadow = &shadow});
    assert_blended(renderer, 40, 10, OPAQUE(255, 255, 255), 0);
    for (dip_pick_mode mode = DIP_PICK_SHAPE; mode <= DIP_PICK_ALPHA; mode++) {
        dip_hit hit;
        dip_pick_desc desc = {.mode = mode};
        ASSERT_OK(renderer, dip_pick(renderer, (dip_point){10, 10}, &desc, &hit));
        ck_assert(hit.found);
        ASSERT_OK(renderer, dip_pick(renderer, (dip_point){40, 10}, &desc, &hit));
        ck_assert(!hit.found);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_clip_cuts_a_shadow_and_has_none_of_its_own)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 6, 1);
    dip_shadow shadow = {mosaic_color('R'), .sigma = 1, .spread = 20};
    dip_shape card = {.box = {2, 0, 1, 1}, .color = WHITE, .shadow = &shadow};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer,
              dip_canvas_clip(renderer, &(dip_shape){.box = {1, 0, 4, 1}, .shadow = &shadow}));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &card));
    ASSERT_SHOWS(renderer, ".RWRR.");
    dip_renderer_destroy(renderer);
}
END_TEST

static const struct {
    dip_shape_kind kind;
    dip_result result;
    dip_shadow shadow;
    const char *words;
} refusals[] = {
    {DIP_SHAPE_ELLIPSE, DIP_ERROR_ARGUMENT, {.sigma = 1}, "DIP_EFFECT_SHADOW"},
    {DIP_SHAPE_POLYGON, DIP_ERROR_ARGUMENT, {.sigma = 1}, "DIP_EFFECT_SHADOW"},
    {DIP_SHAPE_RECT, DIP_ERROR_ARGUMENT, {.sigma = -1}, "the shadow's sigma"},
    {DIP_SHAPE_RECT, DIP_ERROR_ARGUMENT, {.sigma = NAN}, "the shadow's sigma"},
    {DIP_SHAPE_RECT, DIP_ERROR_ARGUMENT, {.sigma = DIP_MAX_SIGMA + 1}, "the shadow's sigma"},
    {DIP_SHAPE_RECT, DIP_ERROR_ARGUMENT, {.spread = INFINITY}, "the shadow's spread"},
    {DIP_SHAPE_RECT, DIP_ERROR_ARGUMENT, {.offset = {0, NAN}}, "the shadow's offset"},
    {DIP_SHAPE_RECT, DIP_ERROR_ARGUMENT, {.reserved = {0, 1}}, "reserved"}};

START_TEST(a_bad_shadow_is_refused_by_name)
{
    dip_renderer *renderer = rig_create((dip_renderer_desc){0});
    dip_shape shape = {refusals[_i].kind, {0, 0, 20, 10}, .shadow = &refusals[_i].shadow};
    dip_node node = add_shape(renderer, (dip_node_desc){0}, (dip_shape){0});
    assert_refused(renderer, dip_shape_set(renderer, node, &shape), refusals[_i].result,
                   refusals[_i].words);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_sharp_shadow_is_moved_and_spread_and_left_out_under_the_shape);
    ADD_ON_BOTH_BACKENDS(tests, no_background_shows_between_a_shape_and_its_shadow);
    ADD_ON_BOTH_BACKENDS(tests, a_shadow_shows_while_its_shape_is_out_of_view_and_leaves_no_trace);
    ADD_ON_BOTH_BACKENDS(tests, a_clip_cuts_a_shadow_and_has_none_of_its_own);
    tcase_add_loop_test(tests, a_shadow_is_never_picked, 0, 2);
    ADD_FOR_EACH(tests, a_bad_shadow_is_refused_by_name, refusals);
}
