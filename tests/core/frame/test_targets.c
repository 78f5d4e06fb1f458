/* Offscreen targets: what they show, and in which order they may be drawn and sampled. */
#include "support/mosaic.h"

typedef struct Stage {
    dip_texture targets[2];
    /* A digit chooses a target and 'b' the backbuffer. 'g' and 'w' draw by the tags "group" and
     * "world". 'c' and 'h' put the first target on the canvas, whole or half transparent. */
    const char *steps;
    dip_material group, world;
} Stage;

static void script(dip_renderer *renderer, void *user)
{
    const Stage *stage = user;
    for (const char *step = stage->steps; *step; step++) {
        dip_stamp stamp = {.texture = stage->targets[0],
                           .opacity = &(float){*step == 'h' ? 0.5F : 1}};
        if (*step == 'g' || *step == 'w')
            ASSERT_OK(renderer,
                      dip_script_draw(renderer,
                                      &(dip_draw_desc){.tags = *step == 'g' ? "group" : "world"}));
        else if (*step == 'c' || *step == 'h')
            ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
        else
            ASSERT_OK(renderer,
                      dip_script_use_target(renderer, *step == 'b' ? (dip_texture){0}
                                                                   : stage->targets[*step - '0']));
    }
}

static dip_renderer *open_stage(Stage *stage, dip_backend backend, dip_size size, const char *steps)
{
    dip_renderer *renderer = mosaic_open(backend, size.width, size.height);
    for (int i = 0; i < 2; i++)
        stage->targets[i].id = must_exist(renderer, dip_target_create(renderer, size).id);
    stage->group = mosaic_material(renderer, (dip_material_desc){.tags = "group"});
    stage->world = mosaic_material(renderer, (dip_material_desc){.tags = "world"});
    stage->steps = steps;
    ASSERT_OK(renderer, dip_set_script(renderer, script, stage));
    return renderer;
}

START_TEST(a_target_is_used_upright_in_the_same_frame_and_starts_transparent)
{
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, (dip_backend)_i, (dip_size){3, 2}, "0gbw");
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('B')));
    dip_sprite member = mosaic_sprite(renderer, "R|G", (dip_sprite_desc){.material = stage.group});
    rig_sprite(renderer, (dip_sprite_desc){.texture = stage.targets[0],
                                           .material = stage.world,
                                           .flip = DIP_FLIP_X});
    ASSERT_SHOWS(renderer, "BBR|BBG");
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, member, (dip_point){1, 1}));
    ASSERT_SHOWS(renderer, "BBB|BRB");
    stage.steps = "0bw";
    ASSERT_SHOWS(renderer, "BBB|BBB");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_group_fades_as_one_picture)
{
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, (dip_backend)_i, (dip_size){2, 1}, "0gbh");
    mosaic_sprite(renderer, "RR", (dip_sprite_desc){.material = stage.group});
    mosaic_sprite(renderer, "_G", (dip_sprite_desc){.material = stage.group});
    assert_blended(renderer, 0, 0, mosaic_pixel('r'), 1);
    assert_blended(renderer, 1, 0, mosaic_pixel('g'), 1);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(filtered_white_stays_white_through_a_target)
{
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, (dip_backend)_i, (dip_size){5, 3}, "0gbc");
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('W')));
    mosaic_sprite(
        renderer, "____|_WW_|____",
        (dip_sprite_desc){.material = stage.group, .position = {0.4, 0.3}, .rotation_degrees = 9});
    ASSERT_SHOWS(renderer, "WWWWW|WWWWW|WWWWW");

    /* Drawing nothing would leave it white too. */
    ASSERT_OK(renderer, dip_set_clear_color(renderer, mosaic_color('.')));
    Picture on_black = rig_render(renderer);
    ck_assert(!picture_is_blank(&on_black));
    picture_free(&on_black);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(only_what_changed_in_a_chain_of_targets_is_repainted)
{
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, DIP_BACKEND_BITMAP, (dip_size){256, 256}, "0g1cbw");
    dip_sprite member = mosaic_sprite(
        renderer, "R", (dip_sprite_desc){.material = stage.group, .position = {80, 80}});
    ASSERT_OK(renderer, dip_material_set_sampler(renderer, stage.world, DIP_SAMPLER_NEAREST));
    rig_sprite(renderer, (dip_sprite_desc){.texture = stage.targets[1], .material = stage.world});
    rig_paint(renderer);
    uint64_t draw_calls = dip_get_stats(renderer)->draw_calls;
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ck_assert_uint_eq(dip_get_stats(renderer)->draw_calls, draw_calls);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, member, (dip_point){81, 80}));
    ck_assert_uint_eq(rig_repaint(renderer), 3 * 32 * 32);
    assert_blended(renderer, 81, 80, mosaic_pixel('R'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(sampling_a_target_out_of_turn_fails_the_paint_until_it_is_mended)
{
    const char *const cases[][2] = {{"bc", "not drawn earlier"},
                                    {"bc0g", "not drawn earlier"},
                                    {"0gc", "while it is drawn on"},
                                    {"0gbc0g", "drawn on again afterwards"}};
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, (dip_backend)_i, (dip_size){2, 1}, "");
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = stage.group});
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage.steps = "0gbc";
        ASSERT_SHOWS(renderer, "R.");
        stage.steps = cases[i][0];
        assert_refused(renderer, dip_paint(renderer, 0), DIP_ERROR_STATE, cases[i][1]);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_target_has_no_pixels_to_update)
{
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, DIP_BACKEND_BITMAP, (dip_size){1, 1}, "");
    dip_image image = {.size = {1, 1}, .pixels = &(Pixel){0}};
    assert_refused(renderer, dip_texture_update(renderer, stage.targets[0], 0, 0, &image),
                   DIP_ERROR_ARGUMENT, "is a target");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, a_target_is_used_upright_in_the_same_frame_and_starts_transparent);
    ADD_ON_BOTH_BACKENDS(tests, a_group_fades_as_one_picture);
    ADD_ON_BOTH_BACKENDS(tests, filtered_white_stays_white_through_a_target);
    tcase_add_test(tests, only_what_changed_in_a_chain_of_targets_is_repainted);
    ADD_ON_BOTH_BACKENDS(tests, sampling_a_target_out_of_turn_fails_the_paint_until_it_is_mended);
    tcase_add_test(tests, a_target_has_no_pixels_to_update);
}
