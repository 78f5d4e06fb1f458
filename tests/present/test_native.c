/* Native resolution: logical coordinates, drawn with the destination's own pixels. */
#include "present/screen.h"
#include "support/random.h"

#include <stdlib.h>

enum {
    WIDTH = 120,
    HEIGHT = 80
};

static void open_native(Screen *screen, dip_backend backend, dip_fit fit, dip_size size)
{
    dip_config config = {
        .logical = {WIDTH, HEIGHT}, .resolution = DIP_RESOLUTION_NATIVE, .fit = fit};
    screen_open(screen, backend, (dip_renderer_desc){.config = config}, size);
}

static dip_rect scaled(dip_rect rect, double scale)
{
    return (dip_rect){(int32_t)(rect.x * scale), (int32_t)(rect.y * scale),
                      (int32_t)(rect.width * scale), (int32_t)(rect.height * scale)};
}

static void draw_over(dip_renderer *renderer, void *user)
{
    double unit = *(const double *)user;
    dip_canvas_set_clip(renderer, &(dip_rect){0, 0, (int32_t)(30 * unit), 1000});
    dip_canvas_scale(renderer, unit, unit);
    dip_canvas_shape(renderer, &(dip_shape){.kind = DIP_SHAPE_ELLIPSE,
                                            .box = {2, 60, 40, 15},
                                            .color = {255, 255, 0, 200}});
}

static void note_raw_rect(const dip_raw_surface *surface, void *user)
{
    *(dip_rect *)user = surface->rect;
}

static void add_content(dip_renderer *renderer, dip_layer layer, double unit)
{
    static const dip_color orange = {255, 140, 0, 255};
    dip_effect glow = {.kind = DIP_EFFECT_GLOW, .sigma = 2, .color = {0, 200, 255, 255}};
    dip_node group =
        dip_group_create(renderer, &(dip_node_desc){.layer = layer, .position = {20, 8}},
                         &(dip_group_desc){.effects = &glow, .effect_count = 1});
    dip_rect clip = scaled((dip_rect){0, 0, 50, 40}, unit);
    dip_node disc = dip_shape_create(
        renderer, &(dip_node_desc){.parent = group},
        &(dip_shape){.kind = DIP_SHAPE_ELLIPSE, .box = {0, 0, 45, 41}, .color = orange});
    ASSERT_OK(renderer, dip_node_set_clip(renderer, disc, &clip));
    must_exist(renderer,
               dip_label_create(renderer, &(dip_node_desc){.layer = layer, .position = {4, 44}},
                                "Sharp", NULL)
                   .id);
    add_noise(renderer, (dip_size){90, 50});
    must_exist(renderer, dip_darkness_create(renderer, &(dip_node_desc){.layer = layer}, NULL).id);
    must_exist(renderer,
               dip_light_create(renderer, &(dip_node_desc){.layer = layer, .position = {40, 30}},
                                &(dip_light_desc){.radius = 40})
                   .id);
}

/* Builds one picture in logical pixels that are `unit` times smaller. `unit` must last. */
static void build(dip_renderer *renderer, double *unit)
{
    dip_view view = dip_default_view(renderer);
    dip_rect viewport = scaled((dip_rect){10, 4, 100, 70}, *unit);
    dip_rect clip = scaled((dip_rect){6, 2, 80, 60}, *unit);
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, view, &viewport));
    ASSERT_OK(renderer, dip_view_set_background(renderer, view, pixel_to_color(GREEN)));
    ASSERT_OK(renderer, dip_view_set_camera(renderer, view,
                                            &(dip_camera){.position = {-4, -2}, .zoom = *unit}));
    add_content(renderer, dip_layer_create(renderer, &(dip_layer_desc){.order = 1, .clip = &clip}),
                *unit);
    must_exist(renderer,
               dip_hook_create(renderer, &(dip_hook_desc){.canvas = draw_over, .user = unit}).id);
    dip_tween_start(renderer,
                    &(dip_tween_desc){.view = view, .kind = DIP_TWEEN_IRIS, .to.number = 0.75});
    dip_tween_start(renderer,
                    &(dip_tween_desc){.view = view, .kind = DIP_TWEEN_SLIDE, .to.point = {0.1, 0}});
}

START_TEST(the_picture_is_that_of_a_scene_made_for_the_larger_size)
{
    static const double scales[] = {0.5, 1, 1.5, 3};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        double units[] = {1, scales[i]};
        dip_size size = {(int32_t)(WIDTH * scales[i]), (int32_t)(HEIGHT * scales[i])};
        Picture pictures[2];
        for (int large = 0; large < 2; large++) {
            Screen screen;
            open_native(&screen, THIS_BACKEND, DIP_FIT_CONTAIN,
                        (dip_size){size.width + 9, size.height});
            if (large) {
                configure(screen.renderer, "resolution", "logical");
                ASSERT_OK(screen.renderer, dip_set_logical_size(screen.renderer, size));
                screen_paint(&screen);
            }
            build(screen.renderer, &units[large]);
            screen_paint(&screen);
            ASSERT_SIZE(screen.paint->backbuffer, size.width, size.height);
            pictures[large] = picture_of_destination(screen.renderer);
            screen_close(&screen);
        }
        assert_pictures_match(&pictures[0], &pictures[1], 0);
        picture_free(&pictures[0]);
        picture_free(&pictures[1]);
    }
}
END_TEST

START_TEST(views_that_meet_in_logical_pixels_meet_at_any_scale)
{
    Random random = {test_seed(33)};
    Screen screen;
    open_native(&screen, THIS_BACKEND, DIP_FIT_COVER, (dip_size){0, 0});
    dip_renderer *renderer = screen.renderer;
    dip_color glass = {255, 255, 255, 128};
    for (int32_t i = 0; i < 6; i++) {
        dip_rect viewport = {i % 3 * 41, i / 3 * 37, i % 3 < 2 ? 41 : 38, i < 3 ? 37 : 43};
        dip_view_create(renderer, &(dip_view_desc){.viewport = &viewport, .background = glass});
    }
    for (int32_t round = 0; round < 100; round++) {
        screen_resize(&screen, random_int(&random, 1, 300), random_int(&random, 1, 200));
        ck_assert(picture_is_blank(screen_paint(&screen)) && screen.pixels.pixels[0] != CLEAR);
    }
    screen_close(&screen);
}
END_TEST

static dip_point converted(dip_renderer *renderer, dip_space from, dip_space to, dip_point point)
{
    ASSERT_OK(renderer, dip_convert(renderer, (dip_view){0}, (dip_layer){0}, from, to, &point));
    return point;
}

START_TEST(conversions_stay_logical_and_a_pick_agrees_with_each_pixel)
{
    Screen screen;
    open_native(&screen, THIS_BACKEND, DIP_FIT_COVER, (dip_size){300, 100});
    dip_renderer *renderer = screen.renderer;
    dip_view view = dip_default_view(renderer);
    ASSERT_OK(renderer, dip_view_set_viewport(renderer, view, &(dip_rect){10, 20, 100, 50}));
    ASSERT_OK(renderer,
              dip_view_set_camera(renderer, view, &(dip_camera){.position = {-5, 1}, .zoom = 2}));
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, dip_default_material(renderer),
                                                 DIP_SAMPLER_NEAREST));
    rig_sprite(renderer, (dip_sprite_desc){.texture = rig_solid_texture(renderer, 9, 5, RED),
                                           .position = {4, 3},
                                           .rotation_degrees = 30});
    const Picture *shown = screen_paint(&screen);
    ASSERT_POINT(converted(renderer, DIP_SPACE_WORLD, DIP_SPACE_VIEW, (dip_point){4, 3}), 18, 4);
    ASSERT_POINT(converted(renderer, DIP_SPACE_VIEW, DIP_SPACE_LOGICAL, (dip_point){18, 4}), 28,
                 24);
    ASSERT_POINT(converted(renderer, DIP_SPACE_DESTINATION, DIP_SPACE_WORLD, (dip_point){70, 10}),
                 4, 3);

    ck_assert_uint_gt(picture_count(shown, RED), 1000);
    for (int32_t i = 0; i < 100 * 60; i++) {
        dip_point logical;
        dip_hit hit;
        int32_t x = 40 + i % 100;
        int32_t y = i / 100;
        ck_assert(dip_window_to_logical(renderer, (dip_point){x + 0.5, y + 0.5}, &logical));
        ASSERT_OK(renderer, dip_pick(renderer, logical, NULL, &hit));
        ck_assert(hit.found == (picture_at(shown, x, y) == RED));
    }
    ASSERT_OK(renderer, dip_view_zoom_about(renderer, view, (dip_point){28, 24}, 5));
    ASSERT_POINT(converted(renderer, DIP_SPACE_LOGICAL, DIP_SPACE_WORLD, (dip_point){28, 24}), 4,
                 3);
    screen_close(&screen);
}
END_TEST

static void show_through_target(dip_renderer *renderer, void *user)
{
    dip_texture target = *(const dip_texture *)user;
    ASSERT_OK(renderer, dip_script_use_target(renderer, target));
    ASSERT_OK(renderer, dip_script_use_view(renderer, dip_default_view(renderer)));
    ASSERT_OK(renderer, dip_script_draw(renderer, NULL));
    ASSERT_OK(renderer, dip_script_use_target(renderer, (dip_texture){0}));
    ASSERT_OK(renderer, dip_script_use_view(renderer, (dip_view){0}));
    ASSERT_OK(renderer, dip_canvas_image(renderer, &(dip_stamp){.texture = target,
                                                                .position = {20, 30},
                                                                .scale = &(dip_vec2){2, 2}}));
}

START_TEST(a_pointer_reaches_a_view_on_a_target)
{
    Screen screen;
    open_native(&screen, THIS_BACKEND, DIP_FIT_COVER, (dip_size){480, 200});
    dip_renderer *renderer = screen.renderer;
    dip_texture target = dip_target_create(renderer, (dip_size){32, 16});
    ASSERT_OK(renderer, dip_set_script(renderer, show_through_target, &target));
    add_box(renderer, (dip_rect){4, 2, 3, 3}, RED);
    ck_assert_uint_eq(picture_at(screen_paint(&screen), 31 * 4, 37 * 4 - 60), RED);
    ASSERT_POINT(converted(renderer, DIP_SPACE_LOGICAL, DIP_SPACE_WORLD, (dip_point){31, 37}), 5.5,
                 3.5);
    ASSERT_POINT(converted(renderer, DIP_SPACE_WORLD, DIP_SPACE_LOGICAL, (dip_point){5.5, 3.5}), 31,
                 37);
    ck_assert_uint_ne(dip_view_at(renderer, (dip_point){83, 61}).id, 0);
    ck_assert_uint_eq(dip_view_at(renderer, (dip_point){85, 61}).id, 0);
    screen_close(&screen);
}
END_TEST

START_TEST(a_followed_sprite_keeps_its_place_on_a_layer_that_snaps)
{
    Screen screen;
    open_native(&screen, THIS_BACKEND, DIP_FIT_CONTAIN, (dip_size){173, 200});
    dip_renderer *renderer = screen.renderer;
    dip_view view = dip_default_view(renderer);
    dip_sprite hero = add_noise(renderer, (dip_size){9, 7});
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_SNAP));
    ASSERT_OK(renderer, dip_view_set_camera(renderer, view, &(dip_camera){.anchor = {0.5F, 0.5F}}));
    ASSERT_OK(renderer,
              dip_view_follow(renderer, view, &(dip_follow){.sprite = hero, .offset = {3.3, 1.6}}));
    Picture first = rig_render(renderer);
    for (int32_t i = 1; i < 40; i++) {
        move_sprite(renderer, hero, i * 0.37, i * -0.21);
        Picture now = rig_render(renderer);
        assert_pictures_match(&now, &first, 0);
        picture_free(&now);
    }
    picture_free(&first);
    screen_close(&screen);
}
END_TEST

START_TEST(a_raw_hook_gets_its_rectangle_in_pixels_and_a_small_change_costs_little)
{
    Screen screen;
    open_native(&screen, THIS_BACKEND, DIP_FIT_COVER, (dip_size){1200, 600});
    dip_renderer *renderer = screen.renderer;
    dip_sprite box = add_box(renderer, (dip_rect){50, 40, 2, 2}, RED);
    screen_paint(&screen);
    move_sprite(renderer, box, 51, 40);
    if (THIS_BACKEND == DIP_BACKEND_BITMAP) {
        ck_assert_uint_le(rig_repaint(renderer), 4 * 32 * 32);
        ck_assert_uint_eq(rig_repaint(renderer), 0);
    }
    dip_rect given = {0};
    dip_hook_create(
        renderer,
        &(dip_hook_desc){.raw = note_raw_rect, .rect = &(dip_rect){3, 5, 10, 20}, .user = &given});
    screen_paint(&screen);
    ASSERT_RECT(given, 30, 0, 100, 150);
    screen_close(&screen);
}
END_TEST

static size_t count_runs(const Picture *picture, int32_t x, Pixel color)
{
    size_t runs = 0;
    for (int32_t y = 0; y < picture->size.height; y++)
        runs += picture_at(picture, x, y) == color &&
                (y == 0 || picture_at(picture, x, y - 1) != color);
    return runs;
}

START_TEST(thin_lines_never_vanish_and_rectangles_stay_sharp_and_seamless)
{
    Screen screen;
    open_native(&screen, THIS_BACKEND, DIP_FIT_CONTAIN, (dip_size){0, 0});
    dip_renderer *renderer = screen.renderer;
    dip_node group = dip_group_create(renderer, &(dip_node_desc){.position = {61, 0}},
                                      &(dip_group_desc){.isolated = true});
    dip_canvas_begin(renderer, (dip_layer){0});
    for (int32_t i = 0; i < 11; i++) {
        dip_canvas_rect(renderer, (dip_box){0, 3 + 7 * i, 20, 1}, pixel_to_color(RED));
        dip_canvas_line(renderer, (dip_point){21, 3.5 + 7 * i}, (dip_point){39, 3.5 + 7 * i}, 1,
                        pixel_to_color(RED));
        dip_canvas_shape(renderer,
                         &(dip_shape){.box = {41, 3 + 7 * i, 17, 1}, .color = pixel_to_color(RED)});
        dip_shape_create(renderer, &(dip_node_desc){.parent = group, .position = {0, 7 * i}},
                         &(dip_shape){.box = {0, 1, 33, 7}, .color = pixel_to_color(GREEN)});
    }
    for (int32_t width = 49; width < 260; width += 7) {
        ASSERT_OK(renderer, dip_layer_set_flags(renderer, dip_default_layer(renderer),
                                                width % 2 ? DIP_LAYER_SNAP : 0));
        screen_resize(&screen, width, width);
        const Picture *shown = screen_paint(&screen);
        for (int32_t x = 10; x <= 50; x += 20)
            ck_assert_uint_eq(count_runs(shown, x * width / WIDTH, RED), 11);
        ck_assert_uint_eq(count_runs(shown, 75 * width / WIDTH, GREEN), 1);
        ck_assert_uint_eq(picture_count(shown, RED) + picture_count(shown, GREEN) +
                              picture_count(shown, CLEAR),
                          (size_t)width * (size_t)width);
    }
    screen_close(&screen);
}
END_TEST

static int32_t lowest_ink(const Picture *picture)
{
    int32_t i = picture->size.width * picture->size.height - 1;
    while (i > 0 && pixel_channel(picture->pixels[i], 0) < 200)
        i--;
    return i / picture->size.width;
}

/* The letter's stem ends on the baseline, in a cap that grows with it, so each size is set against
 * the same letter with its baseline on a whole pixel. */
START_TEST(texts_that_share_a_baseline_are_drawn_on_one_row)
{
    Screen screen;
    open_native(&screen, THIS_BACKEND, DIP_FIT_CONTAIN, (dip_size){150, 100});
    dip_renderer *renderer = screen.renderer;
    for (int32_t i = 0; i < 48; i++) {
        int32_t size = 18 + i / 4;
        dip_text_style style = {.size = (float)size, .on_baseline = true};
        dip_text_metrics metrics;
        ASSERT_OK(renderer, dip_measure_text(renderer, "L", &style, &metrics));
        ck_assert_double_eq(metrics.box.y, -metrics.baseline);
        int32_t rows[2];
        for (int32_t pass = 0; pass < 2; pass++) {
            style.on_baseline = pass == 0;
            dip_canvas_begin(renderer, (dip_layer){0});
            dip_canvas_text(renderer,
                            (dip_point){9, pass == 0 ? 40 : 40.0 + i % 4 - metrics.baseline}, "L",
                            &style);
            rows[pass] = lowest_ink(screen_paint(&screen));
        }
        ck_assert_int_le(abs(rows[0] - 49), 1);
        ck_assert_int_eq(rows[1] - rows[0], (int32_t)floor(i % 4 * 1.25 + 0.5));
    }
    screen_close(&screen);
}
END_TEST

START_TEST(an_effects_shader_is_told_how_many_pixels_make_a_unit)
{
    static const char glsl[] = "vec4 shade(vec4 color, vec2 position)\n"
                               "{ return vec4(dip_values.x * 20.0 / 255.0, 0.0, 0.0, 1.0); }\n";
    Screen screen;
    open_native(&screen, THIS_BACKEND, DIP_FIT_CONTAIN, (dip_size){300, 200});
    dip_renderer *renderer = screen.renderer;
    dip_effect effect = {
        DIP_EFFECT_MATERIAL,
        .material = dip_material_create(
            renderer, &(dip_material_desc){.shader = &(dip_shader){.glsl = glsl}})};
    ASSERT_OK(renderer, dip_view_compose(renderer, dip_default_view(renderer),
                                         &(dip_group_desc){.effects = &effect, .effect_count = 1}));
    ck_assert_uint_eq(picture_at(screen_paint(&screen), 150, 100), OPAQUE(50, 0, 0));
    screen_close(&screen);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, thin_lines_never_vanish_and_rectangles_stay_sharp_and_seamless);
    ADD_ON_BOTH_BACKENDS(tests, texts_that_share_a_baseline_are_drawn_on_one_row);
    ADD_ON_BOTH_BACKENDS(tests, an_effects_shader_is_told_how_many_pixels_make_a_unit);
    ADD_ON_BOTH_BACKENDS(tests, the_picture_is_that_of_a_scene_made_for_the_larger_size);
    ADD_ON_BOTH_BACKENDS(tests, views_that_meet_in_logical_pixels_meet_at_any_scale);
    ADD_ON_BOTH_BACKENDS(tests, conversions_stay_logical_and_a_pick_agrees_with_each_pixel);
    ADD_ON_BOTH_BACKENDS(tests, a_pointer_reaches_a_view_on_a_target);
    ADD_ON_BOTH_BACKENDS(tests, a_followed_sprite_keeps_its_place_on_a_layer_that_snaps);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_raw_hook_gets_its_rectangle_in_pixels_and_a_small_change_costs_little);
}
