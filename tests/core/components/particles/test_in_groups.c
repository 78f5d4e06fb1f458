/* Emitters in groups: their particles stay on the layer, but are drawn as part of the group. */
#include "core/components/group/groups.h"
#include "support/mosaic.h"

static dip_node add_emitter(dip_renderer *renderer, dip_node parent, dip_emitter_desc desc)
{
    dip_node_desc node = {.parent = parent, .position = {0.5, 0.5}};
    desc.life_seconds = (dip_range){10, 10};
    return (dip_node){must_exist(renderer, dip_emitter_create(renderer, &node, &desc).id)};
}

/* Moves the clock to a time, and leaves it paused there. The first paint starts it. */
static void go_to(dip_renderer *renderer, double seconds)
{
    ASSERT_OK(renderer, dip_set_paused(renderer, false));
    ASSERT_OK(renderer, dip_paint(renderer, seconds));
    ASSERT_OK(renderer, dip_set_paused(renderer, true));
}

static dip_renderer *open_at_zero(dip_backend backend, int32_t width, int32_t height)
{
    dip_renderer *renderer = mosaic_open(backend, width, height);
    go_to(renderer, 0);
    return renderer;
}

START_TEST(particles_stay_behind_whatever_moves_their_emitter)
{
    dip_renderer *renderer = open_at_zero(THIS_BACKEND, 6, 2);
    dip_node fleet = add_group(renderer, (dip_node_desc){.position = {1, 0}},
                               (dip_group_desc){.isolated = true});
    dip_node rocket = add_group(renderer, (dip_node_desc){.parent = fleet}, (dip_group_desc){0});
    dip_node exhaust = add_emitter(renderer, rocket, (dip_emitter_desc){0});
    ASSERT_OK(renderer, dip_emitter_burst(renderer, exhaust, 1));
    ASSERT_SHOWS(renderer, ".W....|......");
    ASSERT_OK(renderer, dip_node_set_position(renderer, fleet, (dip_point){4, 1}));
    ASSERT_SHOWS(renderer, ".W....|......");
    ASSERT_OK(renderer, dip_emitter_burst(renderer, exhaust, 1));
    const char *both = ".W....|....W.";
    ASSERT_SHOWS(renderer, both);

    ASSERT_OK(renderer, dip_node_set_rotation(renderer, rocket, 90));
    ASSERT_SHOWS(renderer, both);
    ASSERT_OK(renderer, dip_node_set_scale(renderer, fleet, (dip_vec2){0, 1}));
    ASSERT_SHOWS(renderer, "......|......");
    ASSERT_OK(renderer, dip_node_set_scale(renderer, fleet, (dip_vec2){4, -2}));
    ASSERT_SHOWS(renderer, both);
    ASSERT_OK(renderer, dip_node_set_visible(renderer, exhaust, false));
    ASSERT_OK(renderer, dip_node_set_position(renderer, fleet, (dip_point){9000, 0}));
    ASSERT_OK(renderer, dip_node_set_visible(renderer, exhaust, true));
    ASSERT_SHOWS(renderer, both);
    ASSERT_OK(renderer, dip_node_set_layer(renderer, rocket, (dip_layer){0}));
    ASSERT_SHOWS(renderer, both);
    ASSERT_OK(renderer, dip_node_set_parent(renderer, exhaust, fleet, DIP_KEEP_VALUES));
    ASSERT_SHOWS(renderer, both);
    ASSERT_OK(renderer, dip_node_set_parent(renderer, exhaust, (dip_node){0}, DIP_KEEP_PLACE));
    ASSERT_SHOWS(renderer, both);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_attached_emitter_s_particles_go_with_the_group)
{
    dip_renderer *renderer = open_at_zero(THIS_BACKEND, 4, 1);
    dip_node group = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){0});
    dip_node emitter = add_emitter(renderer, group, (dip_emitter_desc){.attached = true});
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
    ASSERT_SHOWS(renderer, "W...");
    ASSERT_OK(renderer, dip_node_set_position(renderer, group, (dip_point){2, 0}));
    ASSERT_SHOWS(renderer, "..W.");
    dip_renderer_destroy(renderer);
}
END_TEST

/* The group aims the particle downwards, and gravity pulls it to the layer's right. */
START_TEST(a_group_aims_tints_and_clips_particles)
{
    dip_renderer *renderer = open_at_zero(THIS_BACKEND, 3, 3);
    dip_color red = mosaic_color('R');
    dip_node group = add_group(
        renderer, (dip_node_desc){.position = {1, 0}, .rotation_degrees = 90, .tint = &red},
        (dip_group_desc){.clip = &(dip_shape){.box = {-4, -4, 8, 8}}});
    dip_node emitter =
        add_emitter(renderer, group, (dip_emitter_desc){.speed = {2, 2}, .gravity = {2, 0}});
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
    ASSERT_SHOWS(renderer, "R..|...|...");
    go_to(renderer, 1);
    ASSERT_SHOWS(renderer, "...|...|.R.");
    ASSERT_OK(renderer, dip_node_set_position(renderer, group, (dip_point){1, -3}));
    ASSERT_SHOWS(renderer, "...|...|...");
    ASSERT_OK(renderer, dip_node_set_position(renderer, group, (dip_point){3, 3}));
    ASSERT_SHOWS(renderer, "...|...|.R.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_sleeping_emitter_leaves_its_particles_where_its_group_was)
{
    dip_renderer *renderer = open_at_zero(THIS_BACKEND, 4, 1);
    dip_node group =
        add_group(renderer, (dip_node_desc){.position = {501, 0}}, (dip_group_desc){0});
    add_emitter(renderer, group, (dip_emitter_desc){.rate = 1});
    go_to(renderer, 0.5);
    go_to(renderer, 2.5);
    ASSERT_OK(renderer, dip_node_set_position(renderer, group, (dip_point){2, 0}));
    ASSERT_SHOWS(renderer, "....");
    go_to(renderer, 3.5);
    ASSERT_SHOWS(renderer, "..W.");
    ASSERT_OK(renderer, dip_view_set_camera(renderer, dip_default_view(renderer),
                                            &(dip_camera){.position = {500, 0}}));
    ASSERT_SHOWS(renderer, ".W..");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_emitter_with_no_particles_lets_its_moving_group_keep_its_picture)
{
    dip_renderer *renderer = rig_open(THIS_BACKEND, 64, 64);
    dip_node group = add_group(renderer, (dip_node_desc){0}, (dip_group_desc){.isolated = true});
    add_block(renderer, group, (dip_rect){0, 0, 9, 9}, RED);
    add_emitter(renderer, group, (dip_emitter_desc){0});
    rig_paint(renderer);
    uint64_t composed = dip_get_stats(renderer)->pixels_composed;
    ck_assert_uint_gt(composed, 0);
    ASSERT_OK(renderer, dip_node_set_position(renderer, group, (dip_point){20, 20}));
    ASSERT_PAINTS(renderer, 25, 25, RED, 0);
    ck_assert_uint_eq(dip_get_stats(renderer)->pixels_composed, composed);
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, particles_stay_behind_whatever_moves_their_emitter);
    ADD_ON_BOTH_BACKENDS(tests, an_attached_emitter_s_particles_go_with_the_group);
    ADD_ON_BOTH_BACKENDS(tests, a_group_aims_tints_and_clips_particles);
    ADD_ON_BOTH_BACKENDS(tests, a_sleeping_emitter_leaves_its_particles_where_its_group_was);
    ADD_ON_BOTH_BACKENDS(tests,
                         an_emitter_with_no_particles_lets_its_moving_group_keep_its_picture);
}
