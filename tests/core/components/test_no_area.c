/* Live data that reaches zero: each call succeeds, and what was drawn before goes away. */
#include "support/fonts.h"
#include "support/mosaic.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static const dip_color white = {255, 255, 255, 255};
static const dip_box whole = {0, 0, 4, 2};
static const dip_rect empty_frames[] = {{0, 0, 0, 2}, {0, 0, 4, 0}, {4, 2, 0, 0}};

static void assert_nothing_shows(dip_renderer *renderer)
{
    ASSERT_SHOWS(renderer, "....|....");
    for (int i = 0; i < 8; i++) {
        dip_hit hit;
        ASSERT_OK(renderer, dip_pick(renderer, (dip_point){i & 3, i >> 2}, NULL, &hit));
        ck_assert(!hit.found);
    }
}

/* Checks under a plain camera, and under one that puts edges inside pixels. */
static void assert_empty(dip_renderer *renderer)
{
    assert_nothing_shows(renderer);
    mosaic_look(renderer,
                (dip_camera){.position = {0.3, -0.4}, .zoom = 1.3, .rotation_degrees = 17});
    assert_nothing_shows(renderer);
    mosaic_look(renderer, (dip_camera){0});
}

START_TEST(a_shape_with_no_area_replaces_the_old_one_and_draws_nothing)
{
    const dip_point in_line[] = {{0, 0.2}, {2, 0.7}, {4, 1.2}};
    const dip_point flat[] = {{0, 0.5}, {4, 0.5}, {2, 0.5}};
    const dip_point twice[] = {{1, 1}, {1, 1}, {1, 1}};
    const struct {
        dip_shape shape;
    } shapes[] = {
        {{.box = {1.5, 0, 0, 2}, .radius = 1}},
        {{.kind = DIP_SHAPE_ELLIPSE, .box = {0, 0.5, 4, 0}}},
        {{.kind = DIP_SHAPE_POLYGON, .points = in_line, .point_count = 3}},
        {{.kind = DIP_SHAPE_POLYGON, .points = flat, .point_count = 3}},
        {{.kind = DIP_SHAPE_POLYGON, .points = twice, .point_count = 3}},
        {{.kind = DIP_SHAPE_POLYGON, .points = flat, .point_count = 2}},
        {{.kind = DIP_SHAPE_POLYGON}},
        {{.kind = DIP_SHAPE_LINE, .points = twice, .point_count = 2}},
        {{.kind = DIP_SHAPE_LINE, .points = twice, .point_count = 1, .cap = DIP_CAP_ROUND}},
        {{.kind = DIP_SHAPE_LINE}}};
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 4, 2);
    dip_shape full = {.box = whole, .color = white};
    dip_node node = dip_shape_create(renderer, NULL, &full);
    for (size_t i = 0; i < 2 * COUNT(shapes); i++) {
        ASSERT_OK(renderer, dip_shape_set(renderer, node, &full));
        ASSERT_SHOWS(renderer, "WWWW|WWWW");
        dip_shape shape = shapes[i / 2].shape;
        shape.color = shape.border_color = white;
        shape.border_width = i & 1 ? 0.25F : 0;
        ASSERT_OK(renderer, dip_shape_set(renderer, node, &shape));
        must_exist(renderer, dip_shape_create(renderer, NULL, &shape).id);
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_shape(renderer, &shape));
        assert_empty(renderer);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_gradient_of_no_length_fills_with_its_last_colour)
{
    const dip_gradient_stop stops[] = {{0, mosaic_color('R')}, {1, mosaic_color('B')}};
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 4, 2);
    dip_gradient gradient = {.from = {2, 1}, .to = {2, 1}, .stops = stops, .stop_count = 2};
    dip_node node = dip_shape_create(renderer, NULL, &(dip_shape){.box = whole, .color = white});
    ASSERT_SHOWS(renderer, "WWWW|WWWW");
    ASSERT_OK(renderer,
              dip_shape_set(renderer, node, &(dip_shape){.box = whole, .gradient = &gradient}));
    ASSERT_SHOWS(renderer, "BBBB|BBBB");
    gradient.kind = DIP_GRADIENT_RADIAL;
    ASSERT_OK(renderer, dip_shape_set(renderer, node,
                                      &(dip_shape){.box = {0, 0, 3, 2}, .gradient = &gradient}));
    ASSERT_SHOWS(renderer, "BBB.|BBB.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_sprite_whose_frame_shrinks_to_nothing_goes_away)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 4, 2);
    dip_texture bar = mosaic_texture(renderer, "GGGG|GGGG");
    dip_sprite sprites[3];
    for (size_t i = 0; i < COUNT(sprites); i++)
        sprites[i] = rig_sprite(renderer, (dip_sprite_desc){.texture = bar});
    for (size_t i = 0; i < COUNT(empty_frames); i++) {
        ASSERT_SHOWS(renderer, "GGGG|GGGG");
        dip_rect frame = empty_frames[i];
        ASSERT_OK(renderer, dip_sprite_set_frame(renderer, sprites[0], frame));
        ASSERT_OK(renderer, dip_sprite_set_texture(renderer, sprites[1], bar, frame));
        ASSERT_OK(renderer, dip_sprites_set(renderer, &sprites[2], 1,
                                            &(dip_sprite_arrays){.frames = &frame}));
        rig_sprite(renderer, (dip_sprite_desc){.texture = bar, .frame = frame});
        assert_empty(renderer);
        ASSERT_OK(renderer, dip_sprite_set_frame(renderer, sprites[0], (dip_rect){0}));
    }
    /* An atlas's frames are not live data, and one with no area is a mistake. */
    dip_frame_desc sliver = {.texture = bar, .rect = empty_frames[0]};
    ck_assert(
        !dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &sliver, .frame_count = 1}).id);
    dip_renderer_destroy(renderer);
}
END_TEST

static const dip_vertex corners[] = {{{0, 0}, {0, 0}, {255, 255, 255, 255}},
                                     {{9, 0}, {1, 0}, {255, 255, 255, 255}},
                                     {{0, 9}, {0, 1}, {255, 255, 255, 255}}};

START_TEST(an_empty_frame_draws_nothing_in_a_node_or_on_the_canvas)
{
    for (size_t i = 0; i < COUNT(empty_frames); i++) {
        dip_renderer *renderer = mosaic_open(THIS_BACKEND, 4, 2);
        dip_texture bar = mosaic_texture(renderer, "GGGG|GGGG");
        dip_panel panel = {.texture = bar, .box = whole, .tiled = true};
        dip_triangles mesh = {.vertices = corners, .vertex_count = 3, .texture = bar};
        dip_emitter_desc sparks = {.texture = bar, .size = {9, 9}, .life_seconds = {9, 9}};
        dip_node nodes[] = {dip_panel_create(renderer, NULL, &panel),
                            dip_mesh_create(renderer, NULL, &mesh),
                            dip_emitter_create(renderer, NULL, &sparks)};
        ASSERT_OK(renderer, dip_emitter_burst(renderer, nodes[2], 2));
        ASSERT_SHOWS(renderer, "GGGG|GGGG");

        panel.frame = mesh.frame = sparks.frame = empty_frames[i];
        ASSERT_OK(renderer, dip_panel_set(renderer, nodes[0], &panel));
        ASSERT_OK(renderer, dip_mesh_set(renderer, nodes[1], &mesh));
        ASSERT_OK(renderer, dip_emitter_set(renderer, nodes[2], &sparks));
        ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
        ASSERT_OK(renderer, dip_canvas_panel(renderer, &panel));
        ASSERT_OK(renderer, dip_canvas_triangles(renderer, &mesh));
        dip_stamp image = {.texture = bar, .frame = empty_frames[i], .size = &(dip_vec2){4, 2}};
        ASSERT_OK(renderer, dip_canvas_image(renderer, &image));
        assert_empty(renderer);
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(every_kind_of_content_goes_away_at_a_scale_of_zero_or_in_an_empty_clip)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 4, 2);
    dip_texture bar = mosaic_texture(renderer, "WWWW|WWWW");
    const dip_gradient_stop stop = {0, white};
    dip_gradient gradient = {.to = {4, 0}, .stops = &stop, .stop_count = 1};
    dip_node nodes[6] = {
        dip_shape_create(renderer, NULL, &(dip_shape){.box = whole, .gradient = &gradient}),
        dip_panel_create(renderer, NULL, &(dip_panel){.texture = bar, .box = whole}),
        dip_mesh_create(renderer, NULL, &(dip_triangles){.vertices = corners, .vertex_count = 3}),
        dip_emitter_create(renderer, NULL,
                           &(dip_emitter_desc){.size = {9, 9}, .rate = 600, .attached = true})};
    size_t count = 4;
    if (TESTS_HAVE_IMAGES)
        nodes[count++] = dip_label_create(renderer, NULL, "O",
                                          &(dip_text_style){.font = pixel_font(renderer, NULL)});
    if (TESTS_HAVE_OUTLINES)
        nodes[count++] = dip_label_create(
            renderer, NULL, "Å",
            &(dip_text_style){.font = outline_font(renderer, "Sans", NULL), .size = 3});
    dip_sprite sprite = rig_sprite(renderer, (dip_sprite_desc){.texture = bar});
    const dip_vec2 scales[] = {{0, 1}, {1, 0}, {0, 0}, {1, 1}};
    for (size_t i = 0; i < COUNT(scales); i++) {
        for (size_t n = 0; n < count; n++)
            ASSERT_OK(renderer, dip_node_set_scale(renderer, nodes[n], scales[i]));
        ASSERT_OK(renderer, dip_sprite_set_scale(renderer, sprite, scales[i]));
        if (i + 1 < COUNT(scales))
            assert_empty(renderer);
    }
    ASSERT_SHOWS(renderer, "WWWW|WWWW");
    dip_rect slit = {1, 0, 0, 2};
    ASSERT_OK(renderer, dip_layer_set_clip(renderer, dip_default_layer(renderer), &slit));
    assert_empty(renderer);
    ASSERT_OK(renderer, dip_layer_set_clip(renderer, dip_default_layer(renderer), NULL));
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, dip_default_view(renderer), &slit));
    assert_empty(renderer);
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, dip_default_view(renderer), NULL));
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    for (size_t n = 0; n < count; n++)
        ASSERT_OK(renderer, dip_node_set_clip(renderer, nodes[n], &(dip_rect){0}));
    assert_empty(renderer);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(canvas_calls_with_no_area_draw_nothing)
{
    dip_renderer *renderer = mosaic_open(THIS_BACKEND, 4, 2);
    dip_texture bar = mosaic_texture(renderer, "WWWW|WWWW");
    const dip_box slit = {1.5, 0, 0, 2};
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, slit, white));
    ASSERT_OK(renderer, dip_canvas_outline(renderer, slit, 1, white));
    ASSERT_OK(renderer, dip_canvas_outline(renderer, whole, 0, white));
    ASSERT_OK(renderer,
              dip_canvas_line(renderer, (dip_point){0.5, 0.5}, (dip_point){3.5, 1.5}, 0, white));
    ASSERT_OK(renderer,
              dip_canvas_image(renderer, &(dip_stamp){.texture = bar, .size = &(dip_vec2){0, 2}}));
    ASSERT_OK(renderer, dip_canvas_triangles(renderer, &(dip_triangles){0}));
    dip_panel panel = {.texture = bar, .box = slit, .border = {.left = 1, .right = 1}};
    ASSERT_OK(renderer, dip_canvas_panel(renderer, &panel));
    ASSERT_OK(renderer, dip_canvas_scale(renderer, 1, 0));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, whole, white));
    ASSERT_OK(renderer, dip_canvas_shape(renderer, &(dip_shape){.box = whole, .color = white}));
    assert_empty(renderer);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_shape_with_no_area_replaces_the_old_one_and_draws_nothing);
    ADD_ON_BOTH_BACKENDS(tests, a_gradient_of_no_length_fills_with_its_last_colour);
    ADD_ON_BOTH_BACKENDS(tests, a_sprite_whose_frame_shrinks_to_nothing_goes_away);
    ADD_ON_BOTH_BACKENDS(tests, an_empty_frame_draws_nothing_in_a_node_or_on_the_canvas);
    ADD_ON_BOTH_BACKENDS(tests,
                         every_kind_of_content_goes_away_at_a_scale_of_zero_or_in_an_empty_clip);
    ADD_ON_BOTH_BACKENDS(tests, canvas_calls_with_no_area_draw_nothing);
}
