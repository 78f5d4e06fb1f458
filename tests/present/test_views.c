/* How views make up a scene frame: in order, each within its viewport, overlays last. */
#include "present/screen.h"

static const dip_rect everything = {0, 0, 100, 80};

typedef struct Collage {
    Screen screen;
    dip_renderer *renderer;
    Picture expected;
} Collage;

/* The renderer starts with no view. */
static dip_renderer *start(Collage *collage, dip_backend backend)
{
    dip_size size = {everything.width, everything.height};
    screen_open(&collage->screen, backend, (dip_renderer_desc){0}, size);
    dip_renderer *renderer = collage->renderer = collage->screen.renderer;
    ASSERT_OK(renderer, dip_view_destroy(renderer, dip_default_view(renderer)));
    collage->expected = picture_create(size);
    picture_fill(&collage->expected, everything, CLEAR);
    return renderer;
}

static void expect_collage(Collage *collage)
{
    assert_pictures_match(screen_paint(&collage->screen), &collage->expected, 0);
}

static void finish(Collage *collage)
{
    picture_free(&collage->expected);
    screen_close(&collage->screen);
}

static dip_layer add_layer_with_box(dip_renderer *renderer, dip_layer_desc desc, dip_rect area,
                                    Pixel color)
{
    dip_layer layer = dip_layer_create(renderer, &desc);
    ASSERT_OK(renderer, dip_sprite_set_layer(renderer, add_box(renderer, area, color), layer));
    return layer;
}

/* The view's only layer is one colour, and reaches past every edge of the viewport. */
static dip_view add_filled_view(dip_renderer *renderer, dip_rect viewport, int32_t order,
                                Pixel color)
{
    dip_layer layer =
        add_layer_with_box(renderer, (dip_layer_desc){0}, (dip_rect){-99, -99, 300, 300}, color);
    return dip_view_create(
        renderer, &(dip_view_desc){
                      .viewport = &viewport, .order = order, .layers = &layer, .layer_count = 1});
}

START_TEST(views_draw_by_order_then_by_age_and_each_within_its_viewport)
{
    static const dip_rect viewports[] = {{30, 21, 41, 37}, {-9, -5, 60, 45}, {45, 33, 90, 90}};
    Collage collage;
    dip_renderer *renderer = start(&collage, THIS_BACKEND);
    dip_view top = add_filled_view(renderer, viewports[0], 1, RED);
    add_filled_view(renderer, viewports[1], 0, GREEN);
    add_filled_view(renderer, viewports[2], 0, BLUE);
    add_filled_view(renderer, (dip_rect){50, 0, 0, 80}, 2, BLACK);
    picture_fill(&collage.expected, viewports[1], GREEN);
    picture_fill(&collage.expected, viewports[2], BLUE);
    picture_fill(&collage.expected, viewports[0], RED);
    expect_collage(&collage);

    ASSERT_OK(renderer, dip_view_set_order(renderer, top, 0));
    picture_fill(&collage.expected, viewports[1], GREEN);
    picture_fill(&collage.expected, viewports[2], BLUE);
    expect_collage(&collage);
    finish(&collage);
}
END_TEST

START_TEST(overlays_follow_all_of_a_views_layers_and_come_before_the_next_view)
{
    Collage collage;
    dip_renderer *renderer = start(&collage, THIS_BACKEND);
    const dip_layer layers[] = {
        add_layer_with_box(renderer, (dip_layer_desc){.order = -9, .flags = DIP_LAYER_OVERLAY},
                           (dip_rect){5, 5, 200, 10}, RED),
        add_layer_with_box(renderer, (dip_layer_desc){.order = 9}, (dip_rect){100, 100, 20, 30},
                           GREEN),
    };
    dip_view_create(renderer, &(dip_view_desc){.viewport = &(dip_rect){10, 20, 70, 50},
                                               .camera = {.position = {98, 99}},
                                               .layers = layers,
                                               .layer_count = 2});
    add_filled_view(renderer, (dip_rect){50, 0, 10, 80}, 0, BLUE);
    picture_fill(&collage.expected, (dip_rect){12, 21, 20, 30}, GREEN);
    picture_fill(&collage.expected, (dip_rect){15, 25, 65, 10}, RED);
    picture_fill(&collage.expected, (dip_rect){50, 0, 10, 80}, BLUE);
    expect_collage(&collage);
    finish(&collage);
}
END_TEST

START_TEST(two_views_show_one_layer_through_their_own_cameras)
{
    Collage collage;
    dip_renderer *renderer = start(&collage, THIS_BACKEND);
    add_box(renderer, (dip_rect){40, 10, 20, 5}, RED);
    dip_view_create(renderer, &(dip_view_desc){.viewport = &(dip_rect){0, 0, 50, 80}});
    dip_view_create(renderer, &(dip_view_desc){.viewport = &(dip_rect){50, 0, 50, 80},
                                               .camera = {.position = {45, -10}, .zoom = 2}});
    picture_fill(&collage.expected, (dip_rect){40, 10, 10, 5}, RED);
    picture_fill(&collage.expected, (dip_rect){50, 40, 30, 10}, RED);
    expect_collage(&collage);
    finish(&collage);
}
END_TEST

START_TEST(with_no_view_a_scene_frame_is_the_clear_colour)
{
    Collage collage;
    dip_renderer *renderer = start(&collage, THIS_BACKEND);
    dip_view view = add_filled_view(renderer, everything, 0, RED);
    rig_paint(renderer);
    ck_assert(screen_is_all(&collage.screen, RED));
    ASSERT_OK(renderer, dip_view_destroy(renderer, view));
    rig_paint(renderer);
    ck_assert(screen_is_all(&collage.screen, CLEAR));
    ck_assert(collage.screen.paint->rendered && collage.screen.paint->presented);
    finish(&collage);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, views_draw_by_order_then_by_age_and_each_within_its_viewport);
    ADD_ON_BOTH_BACKENDS(tests,
                         overlays_follow_all_of_a_views_layers_and_come_before_the_next_view);
    ADD_ON_BOTH_BACKENDS(tests, two_views_show_one_layer_through_their_own_cameras);
    ADD_ON_BOTH_BACKENDS(tests, with_no_view_a_scene_frame_is_the_clear_colour);
}
