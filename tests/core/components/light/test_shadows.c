/* Shadows, against a ray from the light to each pixel. */
#include "night.h"
#include "support/random.h"

#define LAMP                                                                                       \
    {                                                                                              \
        {80.25, 64.5}, .radius = 110,                                                              \
        {                                                                                          \
            255, 255, 255, 100                                                                     \
        }                                                                                          \
    }
#define SQUARE(x, y, side)                                                                         \
    {{x, y}, {(x) + (side), y}, {(x) + (side), (y) + (side)}, {x, (y) + (side)}}, .count = 4

START_TEST(a_shadow_covers_its_caster_unless_that_is_lit)
{
    assert_plain_night(
        THIS_BACKEND,
        &(Night){.lamps = {LAMP},
                 .walls = {{SQUARE(100, 50, 20)},
                           {SQUARE(40, 50, 20), .is_lit = true},
                           {{{70, 30}, {70, 45}, {90, 40}}, .count = 3},
                           {{{70, 85}, {75, 100}, {90, 90}}, .count = 3, .is_lit = true}},
                 .dark = USUAL_DARK});
}
END_TEST

START_TEST(open_walls_cast_from_both_sides_and_may_wind_round_the_light)
{
    assert_plain_night(
        THIS_BACKEND,
        &(Night){.lamps = {LAMP, {{150, 10}, .radius = 100}},
                 .walls = {{{{100, 55}, {95, 40}, {60, 45}, {55, 85}, {115, 90}, {120, 70}},
                            .count = 6,
                            .is_open = true},
                           {{{130, 30}, {140, 50}}, .count = 2, .is_open = true, .is_lit = true}},
                 .dark = USUAL_DARK});
}
END_TEST

START_TEST(a_light_in_a_notch_is_outside_its_concave_caster)
{
    Night night = {.lamps = {LAMP},
                   .walls = {{{{50, 30},
                               {110, 30},
                               {110, 45},
                               {65, 45},
                               {65, 85},
                               {110, 85},
                               {110, 100},
                               {50, 100}},
                              .count = 8}},
                   .dark = USUAL_DARK};
    assert_plain_night(THIS_BACKEND, &night);
    night.walls[0].is_lit = true;
    night.lamps[1] = (Lamp){{100, 10}, .radius = 140};
    assert_plain_night(THIS_BACKEND, &night);
}
END_TEST

START_TEST(a_light_inside_a_caster_is_blocked_only_by_others)
{
    assert_plain_night(THIS_BACKEND, &(Night){.lamps = {LAMP},
                                              .walls = {{SQUARE(70, 55, 20)},
                                                        {SQUARE(60, 40, 50), .is_lit = true},
                                                        {SQUARE(120, 60, 10)}},
                                              .dark = USUAL_DARK});
}
END_TEST

START_TEST(a_long_wall_beside_the_light_shades_half_the_plane)
{
    assert_plain_night(
        THIS_BACKEND,
        &(Night){.lamps = {LAMP},
                 .walls = {{{{-1e6, 65 - 1e4}, {1e6, 65 + 1e4}}, .count = 2, .is_open = true}},
                 .dark = USUAL_DARK});
}
END_TEST

/* Its corners go once round its centre, so it never crosses itself. */
static Wall random_wall(Random *random)
{
    Wall wall = {.count = (size_t)random_int(random, 4, MOST_CORNERS)};
    wall.is_open = one_in(random, 4);
    wall.is_lit = one_in(random, 2);
    dip_point centre = {0, 0};
    centre.x = random_real(random, 0, NIGHT_WIDTH);
    centre.y = random_real(random, 0, NIGHT_HEIGHT);
    double step = (one_in(random, 2) ? 360 : -360) * RADIANS_A_DEGREE / (double)wall.count;
    for (size_t i = 0; i < wall.count; i++) {
        double angle = ((double)i + random_real(random, 0, 0.5)) * step;
        double radius = random_real(random, 8, 20);
        wall.points[i] =
            (dip_point){centre.x + radius * cos(angle), centre.y + radius * sin(angle)};
    }
    return wall;
}

START_TEST(random_polygons_cast_what_rays_find)
{
    Random random = {31};
    dip_renderer *renderer = open_night(THIS_BACKEND);
    for (int round = 0; round < 6; round++) {
        dip_node_desc node = {.layer = mosaic_layer(renderer, (dip_layer_desc){0})};
        Night night = {.lamps = {LAMP}, .dark = USUAL_DARK};
        night.lamps[0].cone_degrees = 60 * round;
        night.lamps[0].facing_degrees = 77 * round;
        add_lamp(renderer, &night.lamps[0], node);
        for (int i = 0; i < MOST_WALLS; i++) {
            night.walls[i] = random_wall(&random);
            add_wall(renderer, &night.walls[i], node);
        }
        add_darkness(renderer, node, (dip_darkness_desc){0});
        assert_night(renderer, &night);
        ASSERT_OK(renderer, dip_layer_destroy(renderer, node.layer));
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(casters_follow_their_groups_and_block_only_while_shown_on_the_layer)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    dip_node mirror =
        add_group(renderer, (dip_node_desc){.position = {100, 60}, .scale = &(dip_vec2){-2, 2}},
                  (dip_group_desc){0});
    add_light(renderer, (dip_node_desc){.parent = mirror, .position = {10, 2}},
              (dip_light_desc){.radius = 50, .casts_shadows = true});
    dip_node group =
        add_group(renderer, (dip_node_desc){.position = {120, 40}, .rotation_degrees = 90},
                  (dip_group_desc){0});
    dip_node caster =
        add_wall(renderer, &(Wall){SQUARE(0, 0, 10)},
                 (dip_node_desc){.parent = group, .position = {5, 0}, .scale = &(dip_vec2){2, 2}});
    add_darkness(renderer, (dip_node_desc){0}, (dip_darkness_desc){0});
    const Night open = {.lamps = {{{80, 64}, .radius = 100, {255, 255, 255, 255}}},
                        .dark = USUAL_DARK};
    Night night = open;
    night.walls[0] = (Wall){SQUARE(100, 45, 20)};
    for (int i = 0; i < 8; i++) /* So that the masks are baked, and the members are static. */
        rig_paint(renderer);
    assert_night(renderer, &night);

    ASSERT_OK(renderer, dip_node_set_position(renderer, group, (dip_point){60, 70}));
    night.walls[0] = (Wall){SQUARE(40, 75, 20)};
    assert_night(renderer, &night);
    ASSERT_OK(renderer, dip_node_set_visible(renderer, group, false));
    assert_night(renderer, &open);
    ASSERT_OK(renderer, dip_node_set_visible(renderer, group, true));
    dip_caster_desc line = {.points = (dip_point[]){{0, 0}, {10, 0}}, .point_count = 2};
    ASSERT_OK(renderer, dip_caster_set(renderer, caster, &line));
    night.walls[0] = (Wall){{{60, 75}, {60, 95}}, .count = 2, .is_open = true};
    assert_night(renderer, &night);
    ASSERT_OK(renderer,
              dip_node_set_layer(renderer, group, mosaic_layer(renderer, (dip_layer_desc){0})));
    assert_night(renderer, &open);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_light_casts_no_shadows_unless_asked)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    add_light(renderer, (dip_node_desc){.position = {80, 64}}, (dip_light_desc){.radius = 70});
    add_wall(renderer, &(Wall){SQUARE(90, 50, 20)}, (dip_node_desc){0});
    assert_night(renderer, &(Night){.lamps = {{{80, 64}, .radius = 70, {255, 255, 255, 255}}}});
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(casters_block_across_the_seam_of_a_layer_that_repeats)
{
    dip_renderer *renderer = open_night(THIS_BACKEND);
    dip_node_desc node = {
        .layer = mosaic_layer(renderer, (dip_layer_desc){.repeat = {400, 300}, .offset = {90, 0}})};
    add_lamp(renderer, &(Lamp){{380, 64}, .radius = 100}, node);
    add_wall(renderer, &(Wall){SQUARE(5, 55, 20)}, node);
    add_darkness(renderer, node, (dip_darkness_desc){0});
    assert_night(renderer, &(Night){.lamps = {{{70, 64}, .radius = 100}},
                                    .walls = {{SQUARE(95, 55, 20)}},
                                    .dark = USUAL_DARK});
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_shadow_covers_its_caster_unless_that_is_lit);
    ADD_ON_BOTH_BACKENDS(tests, open_walls_cast_from_both_sides_and_may_wind_round_the_light);
    ADD_ON_BOTH_BACKENDS(tests, a_light_in_a_notch_is_outside_its_concave_caster);
    ADD_ON_BOTH_BACKENDS(tests, a_light_inside_a_caster_is_blocked_only_by_others);
    ADD_ON_BOTH_BACKENDS(tests, a_long_wall_beside_the_light_shades_half_the_plane);
    ADD_ON_BOTH_BACKENDS(tests, random_polygons_cast_what_rays_find);
    ADD_ON_BOTH_BACKENDS(tests,
                         casters_follow_their_groups_and_block_only_while_shown_on_the_layer);
    ADD_ON_BOTH_BACKENDS(tests, a_light_casts_no_shadows_unless_asked);
    ADD_ON_BOTH_BACKENDS(tests, casters_block_across_the_seam_of_a_layer_that_repeats);
}
