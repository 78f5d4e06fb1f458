/* Particles that are dragged, turned, stretched, animated, or carried along by their emitter. */
#include "support/mosaic.h"

#include <math.h>

static dip_renderer *open_at_zero(dip_backend backend)
{
    dip_renderer *renderer = mosaic_open(backend, 200, 120);
    ASSERT_OK(renderer, dip_paint(renderer, 0));
    return renderer;
}

static dip_node add_emitter(dip_renderer *renderer, dip_point position, dip_emitter_desc desc)
{
    dip_node_desc node = {.position = position};
    return (dip_node){must_exist(renderer, dip_emitter_create(renderer, &node, &desc).id)};
}

static dip_node add_particle(dip_renderer *renderer, dip_point position, dip_emitter_desc desc)
{
    dip_node emitter = add_emitter(renderer, position, desc);
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
    return emitter;
}

/* Paints at a time, and fails unless what is not black is a box about this centre, of this size, to
 * the nearest pixel. */
static void assert_covers(dip_renderer *renderer, double seconds, dip_point centre, dip_point size)
{
    ASSERT_OK(renderer, dip_paint(renderer, seconds));
    Picture picture = picture_of_backbuffer(renderer);
    for (int32_t y = 0; y < picture.size.height; y++) {
        for (int32_t x = 0; x < picture.size.width; x++) {
            double outside =
                fmax(fabs(x + 0.5 - centre.x) - size.x / 2, fabs(y + 0.5 - centre.y) - size.y / 2);
            bool is_black = picture.pixels[y * picture.size.width + x] == OPAQUE(0, 0, 0);
            if (fabs(outside) > 0.05 && is_black != (outside > 0))
                ck_abort_msg("at %g s, (%d, %d) is %s", seconds, x, y,
                             is_black ? "black" : "drawn");
        }
    }
    picture_free(&picture);
}

static Pixel color_at(dip_renderer *renderer, int32_t x, int32_t y)
{
    Picture picture = picture_of_backbuffer(renderer);
    Pixel color = picture_at(&picture, x, y);
    picture_free(&picture);
    return color;
}

START_TEST(drag_agrees_with_small_steps_of_its_equation)
{
    static const float drags[] = {1e-5F, 0.7F, 6};
    dip_renderer *renderer = open_at_zero(THIS_BACKEND);
    for (int i = 0; i < 3; i++) {
        dip_node emitter = add_particle(renderer, (dip_point){10, 10},
                                        (dip_emitter_desc){.life_seconds = {9, 9},
                                                           .speed = {90, 90},
                                                           .size = {6, 6},
                                                           .gravity = {0, 50},
                                                           .drag = drags[i]});
        dip_point place = {10, 10};
        dip_point velocity = {90, 0};
        const double step = 1e-5;
        for (int steps = 1; steps <= 200000; steps++) {
            velocity.x -= drags[i] * velocity.x * step;
            velocity.y += (50 - drags[i] * velocity.y) * step;
            place = (dip_point){place.x + velocity.x * step, place.y + velocity.y * step};
            if (steps % 25000 == 0)
                assert_covers(renderer, 2 * i + steps * step, place, (dip_point){6, 6});
        }
        ASSERT_OK(renderer, dip_node_destroy(renderer, emitter));
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_dragged_particle_wakes_its_emitter_when_it_falls_into_view)
{
    dip_renderer *renderer = open_at_zero(THIS_BACKEND);
    add_particle(renderer, (dip_point){50, -300},
                 (dip_emitter_desc){
                     .life_seconds = {4, 4}, .size = {6, 6}, .gravity = {0, 1000}, .drag = 10});
    assert_covers(renderer, 1, (dip_point){50, -210}, (dip_point){6, 6});
    assert_covers(renderer, 3.5, (dip_point){50, 40}, (dip_point){6, 6});
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_particle_faces_its_velocity_as_that_turns)
{
    dip_renderer *renderer = open_at_zero(THIS_BACKEND);
    add_particle(renderer, (dip_point){50, 100},
                 (dip_emitter_desc){.texture = mosaic_texture(renderer, "RG"),
                                    .life_seconds = {9, 9},
                                    .speed = {80, 80},
                                    .direction_degrees = {-90, -90},
                                    .size = {20, 20},
                                    .gravity = {0, 80},
                                    .faces_motion = true});
    assert_covers(renderer, 0.5, (dip_point){50, 70}, (dip_point){10, 20});
    ck_assert_uint_eq(color_at(renderer, 50, 65), mosaic_pixel('G'));
    assert_covers(renderer, 1.5, (dip_point){50, 70}, (dip_point){10, 20});
    ck_assert_uint_eq(color_at(renderer, 50, 65), mosaic_pixel('R'));
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_stretch_lies_along_the_motion_whichever_way_the_image_points)
{
    dip_renderer *renderer = open_at_zero(THIS_BACKEND);
    dip_emitter_desc desc = {.texture = mosaic_texture(renderer, "RG"),
                             .life_seconds = {9, 9},
                             .size = {8, 8},
                             .gravity = {80, 0},
                             .stretch_seconds = 0.5F};
    dip_node emitter = add_particle(renderer, (dip_point){20, 50}, desc);
    assert_covers(renderer, 0, (dip_point){20, 50}, (dip_point){8, 4});
    assert_covers(renderer, 1, (dip_point){60, 50}, (dip_point){8 + 40, 4});
    assert_covers(renderer, 2, (dip_point){180, 50}, (dip_point){8 + 80, 4});
    ASSERT_OK(renderer, dip_node_destroy(renderer, emitter));
    desc.rotation_degrees = (dip_range){90, 90};
    add_particle(renderer, (dip_point){20, 50}, desc);
    assert_covers(renderer, 3, (dip_point){60, 50}, (dip_point){4 + 40, 8});
    dip_renderer_destroy(renderer);
}
END_TEST

/* Red for a tenth of a second, and then green, twice as wide, for three. */
static dip_animation add_flipbook(dip_renderer *renderer, bool has_two_textures)
{
    dip_texture sheet = mosaic_texture(renderer, "RGG");
    const dip_frame_desc frames[] = {
        {.texture = sheet, .rect = {0, 0, 1, 1}},
        {.texture = has_two_textures ? mosaic_texture(renderer, "RGG") : sheet,
         .rect = {1, 0, 2, 1}}};
    dip_animation_desc animation = {.steps = (dip_animation_step[]){{0, 0.1}, {1, 0.3}},
                                    .step_count = 2};
    dip_atlas_desc desc = {
        .frames = frames, .frame_count = 2, .animations = &animation, .animation_count = 1};
    return (dip_animation){{must_exist(renderer, dip_atlas_create(renderer, &desc).id)}, 0};
}

static void assert_page(dip_renderer *renderer, double seconds, char letter)
{
    assert_covers(renderer, seconds, (dip_point){100, 60},
                  (dip_point){letter == 'R' ? 60 : 120, 60});
    ck_assert_uint_eq(color_at(renderer, 100, 60), mosaic_pixel(letter));
}

START_TEST(a_flipbook_plays_from_birth_or_spans_the_life)
{
    dip_renderer *renderer = open_at_zero(THIS_BACKEND);
    ASSERT_OK(renderer, dip_paint(renderer, 0.25));
    dip_emitter_desc desc = {
        .animation = add_flipbook(renderer, false), .life_seconds = {4, 4}, .size = {60, 60}};
    dip_node emitter = add_particle(renderer, (dip_point){100, 60}, desc);
    assert_page(renderer, 0.25 + 0.09, 'R');
    assert_page(renderer, 0.25 + 0.11, 'G');
    assert_page(renderer, 0.25 + 0.41, 'R');
    desc.animation_spans_life = true;
    ASSERT_OK(renderer, dip_emitter_set(renderer, emitter, &desc));
    ASSERT_OK(renderer, dip_atlas_destroy(renderer, desc.animation.atlas));
    assert_page(renderer, 0.25 + 0.99, 'R');
    assert_page(renderer, 0.25 + 1.01, 'G');
    assert_page(renderer, 0.25 + 3.999, 'G');

    desc.animation = add_flipbook(renderer, true);
    assert_refused(renderer, dip_emitter_set(renderer, emitter, &desc), DIP_ERROR_ARGUMENT,
                   "one texture");
    desc.animation = add_flipbook(renderer, false);
    desc.texture = mosaic_texture(renderer, "W");
    assert_refused(renderer, dip_emitter_set(renderer, emitter, &desc), DIP_ERROR_ARGUMENT,
                   "not both");
    dip_renderer_destroy(renderer);
}
END_TEST

/* The emitter has nothing to show while it moves, as a gun has between shots. */
START_TEST(a_burst_takes_its_share_of_the_emitters_velocity_at_any_frame_rate)
{
    for (int fps = 16; fps <= 256; fps *= 4) {
        dip_renderer *renderer = open_at_zero(THIS_BACKEND);
        dip_node emitter = add_emitter(renderer, (dip_point){10, 10},
                                       (dip_emitter_desc){.life_seconds = {1.5F, 1.5F},
                                                          .size = {6, 6},
                                                          .inherited_velocity = 0.5F});
        for (int frame = 1; frame <= fps / 4; frame++) {
            double seconds = (double)frame / fps;
            ASSERT_OK(renderer,
                      dip_node_set_position(renderer, emitter,
                                            (dip_point){10 + 160 * seconds, 10 + 80 * seconds}));
            ASSERT_OK(renderer, dip_paint(renderer, seconds));
        }
        ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
        assert_covers(renderer, 1.25, (dip_point){50 + 80, 30 + 40}, (dip_point){6, 6});

        ASSERT_OK(renderer, dip_paint(renderer, 2));
        ASSERT_OK(renderer, dip_node_set_position(renderer, emitter, (dip_point){20, 20}));
        ASSERT_OK(renderer, dip_paint(renderer, 2.05));
        ASSERT_OK(renderer, dip_paint(renderer, 2.1));
        ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
        assert_covers(renderer, 3, (dip_point){20, 20}, (dip_point){6, 6});
        dip_renderer_destroy(renderer);
    }
}
END_TEST

START_TEST(wrapping_round_a_layer_that_repeats_is_not_a_jump)
{
    dip_renderer *renderer = open_at_zero(THIS_BACKEND);
    ASSERT_OK(renderer,
              dip_layer_set_repeat(renderer, dip_default_layer(renderer), (dip_point){400, 0}));
    dip_node group = dip_group_create(renderer, &(dip_node_desc){.position = {398, 50}}, NULL);
    dip_emitter_desc desc = {.life_seconds = {2, 2}, .size = {6, 6}, .inherited_velocity = 1};
    dip_node emitter = dip_emitter_create(renderer, &(dip_node_desc){.parent = group}, &desc);
    ASSERT_OK(renderer, dip_paint(renderer, 1));
    ASSERT_OK(renderer, dip_node_set_position(renderer, group, (dip_point){2, 50}));
    ASSERT_OK(renderer, dip_paint(renderer, 1.0625));
    ASSERT_OK(renderer, dip_emitter_burst(renderer, emitter, 1));
    assert_covers(renderer, 2.0625, (dip_point){2 + 64, 50}, (dip_point){6, 6});
    dip_renderer_destroy(renderer);
}
END_TEST

static Picture sparks(dip_backend backend, int frames)
{
    dip_renderer *renderer = open_at_zero(backend);
    add_emitter(renderer, (dip_point){100, 60},
                (dip_emitter_desc){.animation = add_flipbook(renderer, false),
                                   .rate = 30,
                                   .life_seconds = {0.3F, 1},
                                   .speed = {50, 300},
                                   .direction_degrees = {0, 360},
                                   .size = {1, 4},
                                   .spin = {-200, 200},
                                   .gravity = {0, 90},
                                   .drag = 3,
                                   .stretch_seconds = 0.3F,
                                   .inherited_velocity = 1});
    for (int frame = 1; frame <= frames; frame++)
        ASSERT_OK(renderer, dip_paint(renderer, 2.0 * frame / frames));
    Picture picture = picture_of_backbuffer(renderer);
    dip_renderer_destroy(renderer);
    return picture;
}

START_TEST(all_of_these_together_are_the_same_at_any_frame_rate)
{
    Picture pictures[] = {sparks(THIS_BACKEND, 1), sparks(THIS_BACKEND, 64)};
    assert_pictures_match(&pictures[0], &pictures[1], 0);
    picture_free(&pictures[0]);
    picture_free(&pictures[1]);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, drag_agrees_with_small_steps_of_its_equation);
    ADD_ON_BOTH_BACKENDS(tests, a_dragged_particle_wakes_its_emitter_when_it_falls_into_view);
    ADD_ON_BOTH_BACKENDS(tests, a_particle_faces_its_velocity_as_that_turns);
    ADD_ON_BOTH_BACKENDS(tests, a_stretch_lies_along_the_motion_whichever_way_the_image_points);
    ADD_ON_BOTH_BACKENDS(tests, a_flipbook_plays_from_birth_or_spans_the_life);
    ADD_ON_BOTH_BACKENDS(tests, a_burst_takes_its_share_of_the_emitters_velocity_at_any_frame_rate);
    ADD_ON_BOTH_BACKENDS(tests, wrapping_round_a_layer_that_repeats_is_not_a_jump);
    ADD_ON_BOTH_BACKENDS(tests, all_of_these_together_are_the_same_at_any_frame_rate);
}
