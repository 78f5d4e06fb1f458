/* The renderer's and the layers' time scales, and all that runs on those clocks. */
#include "core/components/tween/tweens.h"

static const char colors[] = "RGBCMYrg";

/* A layer with a row of pixels for each thing that keeps time. In each second of the layer's
 * clock, a sprite and a tile take the next colour, and a tween and a particle move by a pixel. */
typedef struct Clockwork {
    dip_layer layer;
    dip_node group;
} Clockwork;

static Clockwork add_clockwork(dip_renderer *renderer, double top)
{
    dip_animation_step steps[8];
    for (int32_t i = 0; i < 8; i++)
        steps[i] = (dip_animation_step){i, 1};
    dip_texture texture = mosaic_texture(renderer, colors);
    dip_atlas_desc desc = {.grid = {.texture = texture, .size = {1, 1}},
                           .frames = &(dip_frame_desc){.texture = texture,
                                                       .rect = {0, 0, 1, 1},
                                                       .tile_animation = &(int32_t){0}},
                           .frame_count = 1,
                           .animations = &(dip_animation_desc){.steps = steps, .step_count = 8},
                           .animation_count = 1};
    dip_atlas atlas = {must_exist(renderer, dip_atlas_create(renderer, &desc).id)};
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){0});
    dip_node group =
        dip_group_create(renderer, &(dip_node_desc){.layer = layer, .position = {0, top}}, NULL);

    dip_sprite sprite =
        rig_sprite(renderer, (dip_sprite_desc){.atlas_frame = {atlas, 0}, .parent = group});
    ASSERT_OK(renderer, dip_sprite_play(renderer, sprite, (dip_animation){atlas, 0}, NULL));
    dip_node map =
        dip_tilemap_create(renderer, &(dip_node_desc){.parent = group, .position = {1, 0}},
                           &(dip_tilemap_desc){.atlas = atlas, .grid.cell = {1, 1}});
    ASSERT_OK(renderer, dip_tilemap_set_tile(renderer, map, (dip_cell){0, 0}, 9));
    dip_sprite dot =
        mosaic_sprite(renderer, "W", (dip_sprite_desc){.parent = group, .position = {0, 1}});
    start(renderer, (dip_tween_desc){.sprite = dot, .to.point = {8, 1}, .seconds = 8});
    dip_node emitter =
        dip_emitter_create(renderer, &(dip_node_desc){.parent = group, .position = {0.5, 2.5}},
                           &(dip_emitter_desc){.life_seconds = {9, 9}, .speed = {1, 1}});
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
    return (Clockwork){layer, group};
}

/* Paints at a time, and checks that the clockwork from a row on shows so many seconds. */
static void assert_reads(dip_renderer *renderer, double time, int32_t top, int32_t seconds)
{
    paint_at(renderer, time);
    Picture picture = picture_of_backbuffer(renderer);
    const char *names[] = {"sprite", "tile", "tween", "particle"};
    const Pixel shown[] = {picture_at(&picture, 0, top), picture_at(&picture, 1, top),
                           picture_at(&picture, seconds, top + 1),
                           picture_at(&picture, seconds, top + 2)};
    picture_free(&picture);
    for (int i = 0; i < 4; i++)
        ck_assert_msg(shown[i] == mosaic_pixel(i < 2 ? colors[seconds] : 'W'),
                      "at %g s the %s does not show %d s", time, names[i], seconds);
}

static dip_renderer *open_clocks(bool on_demand)
{
    dip_renderer *renderer = rig_open_with((dip_renderer_desc){
        .config = {.backend = DIP_BACKEND_BITMAP, .logical = {8, 6}, .on_demand = on_demand}});
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, dip_default_material(renderer),
                                                 DIP_SAMPLER_NEAREST));
    return renderer;
}

START_TEST(everything_follows_the_renderers_scale)
{
    dip_renderer *renderer = open_clocks(_i);
    add_clockwork(renderer, 0);
    assert_reads(renderer, 1, 0, 1);
    ASSERT_OK(renderer, dip_set_time_scale(renderer, 0.25));
    assert_reads(renderer, 5, 0, 2);
    ASSERT_OK(renderer, dip_set_time_scale(renderer, 0));
    assert_reads(renderer, 50, 0, 2);
    ck_assert(!dip_last_paint(renderer)->rendered || !_i);
    ck_assert_double_eq(dip_idle_seconds(renderer), _i ? (double)INFINITY : 0);
    ASSERT_OK(renderer, dip_set_time_scale(renderer, 3));
    assert_reads(renderer, 51, 0, 5);
    ck_assert_double_eq(dip_time(renderer), 5);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_menu_animates_over_a_frozen_world)
{
    dip_renderer *renderer = open_clocks(_i);
    Clockwork world = add_clockwork(renderer, 0);
    Clockwork menu = add_clockwork(renderer, 3);
    assert_reads(renderer, 1, 0, 1);
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, world.layer, 0));
    assert_reads(renderer, 3, 0, 1);
    assert_reads(renderer, 3, 3, 3);
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, menu.layer, 0));
    assert_reads(renderer, 4, 3, 3);
    assert_reads(renderer, 9, 3, 3);
    ck_assert_double_eq(dip_idle_seconds(renderer), _i ? (double)INFINITY : 0);

    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, world.layer, 4));
    ASSERT_OK(renderer, dip_set_time_scale(renderer, 0.5));
    assert_reads(renderer, 9.5, 0, 2);
    assert_reads(renderer, 11, 0, 5);
    assert_reads(renderer, 11, 3, 3);
    dip_layer_info info;
    ASSERT_OK(renderer, dip_layer_get(renderer, world.layer, &info));
    ck_assert(info.time == 5 && info.time_scale == 4);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Animated tiles have no start of their own, so the two layers' clocks agree on a tile's frame. */
START_TEST(what_moves_to_another_layer_goes_on_from_where_it_was)
{
    dip_renderer *renderer = open_clocks(_i);
    Clockwork clockwork = add_clockwork(renderer, 0);
    dip_layer other = mosaic_layer(renderer, (dip_layer_desc){0});
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, other, 9));
    assert_reads(renderer, 1, 0, 1);
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, other, 2));
    assert_reads(renderer, 1, 0, 1);
    ASSERT_OK(renderer, dip_node_set_layer(renderer, clockwork.group, other));
    assert_reads(renderer, 2, 0, 3);
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, other, 0));
    assert_reads(renderer, 11, 0, 3);
    ASSERT_OK(renderer, dip_node_set_layer(renderer, clockwork.group, clockwork.layer));
    assert_reads(renderer, 13, 0, 5);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_frozen_layer_holds_its_members_delays_but_not_its_own_transition)
{
    dip_renderer *renderer = open_clocks(false);
    dip_layer layer = dip_default_layer(renderer);
    dip_sprite dot = add_dot(renderer, (dip_point){0, 0});
    int calls = 0;
    start(renderer, move(dot, 8, 2, 1, NULL));
    start(renderer, (dip_tween_desc){.layer = layer,
                                     .kind = DIP_TWEEN_OPACITY,
                                     .seconds = 2,
                                     .done = count_call,
                                     .user = &calls});
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, layer, 0));
    ck_assert(x_at(renderer, dot, 5) == 0 && calls == 1);
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, layer, 1));
    ASSERT_NEAR(x_at(renderer, dot, 7), 4);
    dip_renderer_destroy(renderer);
}
END_TEST

static void sum_steps(dip_renderer *renderer, double seconds, void *user)
{
    (void)renderer;
    ck_assert_double_eq(seconds, 1.0 / 120);
    ++*(int *)user;
}

START_TEST(steps_keep_their_length_and_follow_only_the_renderers_scale)
{
    int steps = 0;
    dip_renderer *renderer = rig_open_with(
        (dip_renderer_desc){.config = {.backend = DIP_BACKEND_BITMAP, .logical = {4, 4}},
                            .step = sum_steps,
                            .user = &steps});
    ASSERT_OK(renderer, dip_layer_set_time_scale(renderer, dip_default_layer(renderer), 0));
    const double scales[] = {1, 0.1, 0, 10};
    for (int i = 0; i < 4; i++) {
        ASSERT_OK(renderer, dip_set_time_scale(renderer, scales[i]));
        steps = 0;
        for (int paint = 0; paint < 60; paint++)
            rig_paint(renderer);
        ASSERT_NEAR(steps, 120 * scales[i]);
    }
    assert_refused(renderer, dip_set_time_scale(renderer, -1), DIP_ERROR_ARGUMENT, "scale");
    assert_refused(renderer, dip_layer_set_time_scale(renderer, dip_default_layer(renderer), 1e9),
                   DIP_ERROR_LIMIT, "scale");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, everything_follows_the_renderers_scale, 0, 2);
    tcase_add_loop_test(tests, a_menu_animates_over_a_frozen_world, 0, 2);
    tcase_add_loop_test(tests, what_moves_to_another_layer_goes_on_from_where_it_was, 0, 2);
    tcase_add_test(tests, a_frozen_layer_holds_its_members_delays_but_not_its_own_transition);
    tcase_add_test(tests, steps_keep_their_length_and_follow_only_the_renderers_scale);
}
