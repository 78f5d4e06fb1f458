/* Lights and darkness, against the falloffs that their header states. */
#include "night.h"

static const dip_color WHITE = {255, 255, 255, 255};
static const dip_color CLEAR = {0};

START_TEST(glows_follow_their_falloff_and_are_screened)
{
    assert_plain_night(
        THIS_BACKEND,
        &(Night){.lamps = {{{60.25, 60.5}, .radius = 58, WHITE},
                           {{100, 70}, .radius = 50, {40, 200, 255, 200}, .dimming = 0.25}}});
}
END_TEST

START_TEST(erasures_follow_their_falloff_and_multiply)
{
    assert_plain_night(THIS_BACKEND, &(Night){.lamps = {{{50, 60}, .radius = 58},
                                                        {{110.5, 70}, .radius = 70},
                                                        {{80, -10}, .radius = 60, .dimming = 0.5}},
                                              .dark = {0, 0, 0, 255}});
}
END_TEST

START_TEST(a_darkness_may_be_a_box_that_multiplies)
{
    assert_plain_night(THIS_BACKEND,
                       &(Night){.lamps = {{{50, 60}, .radius = 58, {255, 200, 0, 128}}},
                                .dark = {40, 90, 255, 230},
                                .dark_box = {30.5, 20, 100, 70.25},
                                .multiplies = true});
}
END_TEST

START_TEST(cones_open_about_the_x_axis)
{
    assert_plain_night(
        THIS_BACKEND,
        &(Night){
            .lamps =
                {{{20, 20}, .radius = 110, WHITE, .cone_degrees = 40, .facing_degrees = 30},
                 {{110, 80}, .radius = 50, CLEAR, .cone_degrees = 250, .facing_degrees = -100}},
            .dark = USUAL_DARK});
}
END_TEST

START_TEST(a_material_replaces_the_screen_blend)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    dip_material adding = mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD});
    add_light(renderer, (dip_node_desc){.position = {50, 50}, .material = adding},
              (dip_light_desc){.radius = 50, .color = &(dip_color){30, 100, 100, 255}});
    assert_blended(renderer, 50, 50, OPAQUE(230, 220, 160), 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_texture_fills_the_square_and_its_alpha_erases)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    const Pixel texels[] = {OPAQUE(0, 0, 255), 0, 0x80000000U, OPAQUE(0, 255, 0)};
    dip_texture texture = rig_texture(renderer, 2, 2, texels);
    dip_light_desc desc = {.radius = 40, .texture = texture};
    dip_node light = add_light(renderer, (dip_node_desc){.position = {60, 60}}, desc);
    add_darkness(renderer, (dip_node_desc){0},
                 (dip_darkness_desc){.color = &(dip_color){0, 0, 0, 255}});
    assert_blended(renderer, 20, 20, OPAQUE(200, 120, 255), 1);
    assert_blended(renderer, 19, 20, OPAQUE(0, 0, 0), 1);
    assert_blended(renderer, 99, 20, OPAQUE(0, 0, 0), 1);
    assert_blended(renderer, 20, 99, OPAQUE(100, 60, 30), 1);
    assert_blended(renderer, 99, 99, OPAQUE(200, 255, 60), 1);

    /* With no glow, only the darkness uses the texture. */
    desc.color = &CLEAR;
    ASSERT_OK(renderer, dip_light_set(renderer, light, &desc));
    assert_blended(renderer, 20, 20, OPAQUE(200, 120, 60), 1);
    const Pixel swapped[] = {0, texels[0], 0, 0};
    ASSERT_OK(renderer, dip_texture_replace(renderer, texture,
                                            &(dip_image){.size = {2, 2}, .pixels = swapped}));
    assert_blended(renderer, 20, 20, OPAQUE(0, 0, 0), 1);
    assert_blended(renderer, 99, 20, OPAQUE(200, 120, 60), 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_child_is_placed_and_faded_by_its_groups)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    dip_node outer = add_group(
        renderer,
        (dip_node_desc){.position = {100, 20}, .rotation_degrees = 90, .scale = &(dip_vec2){2, 2}},
        (dip_group_desc){0});
    dip_node inner = add_group(
        renderer, (dip_node_desc){.parent = outer, .position = {5, 10}, .opacity = &(float){0.8F}},
        (dip_group_desc){0});
    dip_light_desc desc = {.radius = 40, .cone_degrees = 100};
    dip_node light =
        add_light(renderer, (dip_node_desc){.parent = inner, .position = {1, 2}}, desc);
    add_darkness(renderer, (dip_node_desc){0}, (dip_darkness_desc){0});
    Night night = {.lamps = {{{76, 32}, .radius = 80, WHITE, 0.2, 100, 90}}, .dark = USUAL_DARK};
    assert_night(renderer, &night);

    desc.color = &CLEAR;
    ASSERT_OK(renderer, dip_light_set(renderer, light, &desc));
    ASSERT_OK(renderer,
              dip_group_set(renderer, outer, &(dip_group_desc){.opacity = &(float){0.5F}}));
    night.lamps[0] = (Lamp){{76, 32}, .radius = 80, CLEAR, 0.6, 100, 90};
    assert_night(renderer, &night);

    ASSERT_OK(renderer, dip_group_set(renderer, inner, &(dip_group_desc){.mask = DIP_MASK_ALPHA}));
    assert_night(renderer, &(Night){.dark = USUAL_DARK});
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_darkness_is_erased_from_other_layers_through_their_cameras)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    dip_layer far = mosaic_layer(renderer, (dip_layer_desc){.parallax = &(dip_point){0.5, 0.5}});
    dip_layer top =
        mosaic_layer(renderer, (dip_layer_desc){.order = 1, .flags = DIP_LAYER_OVERLAY});
    dip_light_desc desc = {.radius = 30, .color = &CLEAR};
    add_light(renderer, (dip_node_desc){.position = {120, 130}}, desc);
    add_light(renderer, (dip_node_desc){.layer = far, .position = {110, 80}}, desc);
    add_darkness(renderer, (dip_node_desc){.layer = top}, (dip_darkness_desc){0});
    mosaic_look(renderer, (dip_camera){.position = {100, 100}, .zoom = 2});
    Night night = {.lamps = {{{40, 60}, .radius = 60}, {{120, 60}, .radius = 60}},
                   .dark = USUAL_DARK};
    assert_night(renderer, &night);

    ASSERT_OK(renderer,
              dip_layer_compose(renderer, far, &(dip_group_desc){.opacity = &(float){0.25F}}));
    ASSERT_OK(renderer, dip_layer_compose(renderer, top, &(dip_group_desc){.isolated = true}));
    night.lamps[1].dimming = 0.75;
    assert_night(renderer, &night);

    ASSERT_OK(renderer, dip_layer_set_visible(renderer, far, false));
    night.lamps[1].radius = 0;
    assert_night(renderer, &night);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_composed_layer_fades_its_darkness_after_the_erasing)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    dip_layer layer = mosaic_layer(renderer, (dip_layer_desc){.opacity = &(float){0.5F}});
    ASSERT_OK(renderer, dip_layer_compose(renderer, layer, &(dip_group_desc){.isolated = true}));
    Night night = {.lamps = {{{70, 60}, .radius = 60}}, .dark = {0, 0, 0, 95}};
    add_lamp(renderer, &night.lamps[0], (dip_node_desc){.layer = layer});
    add_darkness(renderer, (dip_node_desc){.layer = layer}, (dip_darkness_desc){0});
    assert_night(renderer, &night);
    dip_renderer_destroy(renderer);
}
END_TEST

/* The blur reads beyond the edge of the view, where the light must have erased too. */
START_TEST(a_blurred_darkness_has_no_fringe_at_the_edge_of_the_view)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    dip_effect blur = {.sigma = 3};
    ASSERT_OK(renderer, dip_layer_compose(renderer, dip_default_layer(renderer),
                                          &(dip_group_desc){.effects = &blur, .effect_count = 1}));
    add_lamp(renderer, &(Lamp){{0, 60}, .radius = 150}, (dip_node_desc){0});
    add_darkness(renderer, (dip_node_desc){0}, (dip_darkness_desc){0});
    assert_blended(renderer, 0, 60, OPAQUE(200, 120, 60), 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_darkness_may_belong_to_one_view)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    dip_view inset = mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){40, 30, 100, 80},
                                                           .background = GROUND,
                                                           .order = 1});
    add_lamp(renderer, &(Lamp){{20, 30}, .radius = 60}, (dip_node_desc){0});
    dip_node darkness =
        add_darkness(renderer, (dip_node_desc){0}, (dip_darkness_desc){.view = inset});
    Night night = {
        .lamps = {{{60, 60}, .radius = 60}}, .dark = USUAL_DARK, .dark_box = {40, 30, 100, 80}};
    assert_night(renderer, &night);

    ASSERT_OK(renderer, dip_view_set_visible(renderer, inset, false));
    assert_night(renderer, &(Night){0});
    ASSERT_OK(renderer, dip_darkness_set(renderer, darkness, NULL));
    assert_night(renderer, &(Night){.lamps = {{{20, 30}, .radius = 60}}, .dark = USUAL_DARK});
    dip_hit hit;
    ASSERT_OK(renderer, dip_pick(renderer, (dip_point){20, 30}, NULL, &hit));
    ck_assert(!hit.found);
    dip_renderer_destroy(renderer);
}
END_TEST

/* Five frames lie in each twelfth of a second. */
START_TEST(a_flicker_stays_in_its_range_and_changes_twelve_times_a_second)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 2, 2);
    add_light(renderer, (dip_node_desc){0}, (dip_light_desc){.radius = 100, .flicker = 0.4F});
    int32_t least = 255;
    int32_t most = 0;
    int32_t last = 0;
    int changes = 0;
    for (int frame = 0; frame < 120; frame++) {
        ASSERT_OK(renderer, dip_paint(renderer, frame / 60.0));
        Picture picture = picture_of_backbuffer(renderer);
        int32_t level = (int32_t)(picture.pixels[0] & 255);
        picture_free(&picture);
        ck_assert(frame % 5 == 0 || level == last);
        changes += level != last;
        last = level;
        least = level < least ? level : least;
        most = level > most ? level : most;
    }
    ck_assert_int_ge(changes, 22);
    ck_assert_int_ge(least, 153);
    ck_assert_int_lt(least, 175);
    ck_assert_int_gt(most, 233);
    dip_renderer_destroy(renderer);
}
END_TEST

static void assert_light_refused(dip_renderer *renderer, dip_node light, dip_light_desc desc,
                                 const char *words)
{
    ck_assert_int_ne(dip_light_set(renderer, light, &desc), DIP_OK);
    ASSERT_CONTAINS(dip_last_error(renderer)->message, words);
}

/* The difference between the two, round the flicker's range, must not stay in one part of it. */
START_TEST(two_lights_flicker_independently)
{
    dip_renderer *renderer = rig_open(DIP_BACKEND_BITMAP, 201, 1);
    for (int i = 0; i < 2; i++)
        add_light(renderer, (dip_node_desc){.position = {200 * i, 0}},
                  (dip_light_desc){.radius = 90, .flicker = 1});
    uint32_t quarters = 0;
    for (int step = 0; step < 48; step++) {
        ASSERT_OK(renderer, dip_paint(renderer, step / 12.0));
        Picture picture = picture_of_backbuffer(renderer);
        quarters |= 1U << ((picture.pixels[0] - picture.pixels[200]) & 255) / 64;
        picture_free(&picture);
    }
    ck_assert_uint_eq(quarters, 15);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(bad_descriptors_are_refused_by_name)
{
    dip_renderer *renderer = open_night(DIP_BACKEND_BITMAP);
    Night night = {.lamps = {{{70, 60}, .radius = 60, WHITE}}};
    dip_node light = add_lamp(renderer, &night.lamps[0], (dip_node_desc){0});
    assert_light_refused(renderer, light, (dip_light_desc){0}, "radius");
    assert_light_refused(renderer, light, (dip_light_desc){.radius = NAN}, "radius");
    assert_light_refused(renderer, light, (dip_light_desc){.radius = 1, .cone_degrees = 361},
                         "cone_degrees");
    assert_light_refused(renderer, light, (dip_light_desc){.radius = 1, .flicker = 2}, "flicker");
    assert_light_refused(renderer, light,
                         (dip_light_desc){.radius = 1, .flicker_hz = DIP_MAX_FLICKER_HZ + 1},
                         "flicker_hz");
    ck_assert(!dip_caster_create(renderer, NULL,
                                 &(dip_caster_desc){.points = &night.lamps[0].at, .point_count = 1})
                   .id);
    ASSERT_CONTAINS(dip_last_error(renderer)->message, "two points");
    dip_node group = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0});
    ck_assert(!dip_darkness_create(renderer, &(dip_node_desc){.parent = group}, NULL).id);
    ASSERT_CONTAINS(dip_last_error(renderer)->message, "cannot lie in a group");
    dip_node darkness =
        add_darkness(renderer, (dip_node_desc){.hidden = true}, (dip_darkness_desc){0});
    assert_refused(renderer, dip_node_set_parent(renderer, darkness, group, DIP_KEEP_VALUES),
                   DIP_ERROR_ARGUMENT, "cannot lie in a group");
    assert_night(renderer, &night);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, glows_follow_their_falloff_and_are_screened);
    ADD_ON_BOTH_BACKENDS(tests, erasures_follow_their_falloff_and_multiply);
    ADD_ON_BOTH_BACKENDS(tests, a_darkness_may_be_a_box_that_multiplies);
    ADD_ON_BOTH_BACKENDS(tests, cones_open_about_the_x_axis);
    ADD_ON_BOTH_BACKENDS(tests, a_material_replaces_the_screen_blend);
    ADD_ON_BOTH_BACKENDS(tests, a_texture_fills_the_square_and_its_alpha_erases);
    ADD_ON_BOTH_BACKENDS(tests, a_child_is_placed_and_faded_by_its_groups);
    ADD_ON_BOTH_BACKENDS(tests, a_darkness_is_erased_from_other_layers_through_their_cameras);
    ADD_ON_BOTH_BACKENDS(tests, a_composed_layer_fades_its_darkness_after_the_erasing);
    ADD_ON_BOTH_BACKENDS(tests, a_blurred_darkness_has_no_fringe_at_the_edge_of_the_view);
    ADD_ON_BOTH_BACKENDS(tests, a_darkness_may_belong_to_one_view);
    ADD_ON_BOTH_BACKENDS(tests, a_flicker_stays_in_its_range_and_changes_twelve_times_a_second);
    tcase_add_test(tests, two_lights_flicker_independently);
    tcase_add_test(tests, bad_descriptors_are_refused_by_name);
}
