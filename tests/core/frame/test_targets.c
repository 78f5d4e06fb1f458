/* Offscreen targets: what they show, and in which order they may be drawn and sampled. */
#include "support/mosaic.h"

#include <string.h>

typedef struct Stage {
    dip_texture targets[2];
    /* A digit chooses a target and 'b' the backbuffer. 'g' and 'w' draw by the tags "group" and
     * "world". 'c' and 'h' put the first target on the canvas, whole or half transparent. 's' puts
     * the second one there, a pixel to the right. 'x' clears to blue, and 'l' and 'r' paint a
     * green pixel at the left or the right. */
    const char *steps;
    dip_material group, world;
} Stage;

static void script(dip_renderer *renderer, void *user)
{
    const Stage *stage = user;
    dip_stamp shifted = {.texture = stage->targets[1], .position = {1, 0}};
    for (const char *step = stage->steps; *step; step++) {
        dip_stamp stamp = {.texture = stage->targets[0],
                           .opacity = &(float){*step == 'h' ? 0.5F : 1}};
        if (*step == 'g' || *step == 'w')
            ASSERT_OK(renderer,
                      dip_script_draw(renderer,
                                      &(dip_draw_desc){.tags = *step == 'g' ? "group" : "world"}));
        else if (*step == 'c' || *step == 'h')
            ASSERT_OK(renderer, dip_canvas_image(renderer, &stamp));
        else if (*step == 's')
            ASSERT_OK(renderer, dip_canvas_image(renderer, &shifted));
        else if (*step == 'x')
            ASSERT_OK(renderer, dip_script_clear(renderer, mosaic_color('B')));
        else if (*step == 'l' || *step == 'r')
            ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){*step == 'l' ? 0 : 39, 0, 1, 1},
                                                mosaic_color('G')));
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
                                    {"0gc", "\"glow\" is sampled while it is drawn on"},
                                    {"0g1c0c", "while it is drawn on"},
                                    {"bs", "a target of 2x1 is sampled but"}};
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, (dip_backend)_i, (dip_size){2, 1}, "");
    mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = stage.group});
    ASSERT_OK(renderer,
              dip_target_set(renderer, stage.targets[0], &(dip_target_desc){.name = "glow"}));
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        stage.steps = "0gbc";
        ASSERT_SHOWS(renderer, "R.");
        stage.steps = cases[i][0];
        assert_refused(renderer, dip_paint(renderer, 0), DIP_ERROR_STATE, cases[i][1]);
    }
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(two_targets_may_be_drawn_from_each_other_in_turn)
{
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, THIS_BACKEND, (dip_size){4, 1}, "0g1c0s1c0sbc");
    ASSERT_OK(renderer, dip_configure(renderer, "on-demand", "on"));
    dip_sprite member = mosaic_sprite(renderer, "R", (dip_sprite_desc){.material = stage.group});
    ASSERT_SHOWS(renderer, "RRR.");
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    ASSERT_OK(renderer, dip_configure(renderer, "on-demand", "off"));
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, member, (dip_point){1, 0}));
    ASSERT_SHOWS(renderer, ".RRR");
    if (THIS_BACKEND == DIP_BACKEND_BITMAP)
        ck_assert_uint_eq(rig_repaint(renderer), 0);

    /* The later clear hides the sprite on the target, but not from what has sampled it. */
    stage.steps = "0gbc0x";
    ASSERT_SHOWS(renderer, ".R..");
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, member, (dip_point){2, 0}));
    ASSERT_SHOWS(renderer, "..R.");
    stage.steps = "0g0xbc";
    ASSERT_SHOWS(renderer, "BBBB");
    stage.steps = "0gbc0x";
    ASSERT_SHOWS(renderer, "..R.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(it_matters_which_run_of_passes_has_a_canvas_call)
{
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, DIP_BACKEND_BITMAP, (dip_size){40, 1}, "0lbc0r");
    assert_blended(renderer, 39, 0, mosaic_pixel('.'), 0);
    stage.steps = "0rbc0l";
    assert_blended(renderer, 39, 0, mosaic_pixel('G'), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(repaints_are_small_again_once_the_order_is_plain)
{
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, DIP_BACKEND_BITMAP, (dip_size){256, 256}, "0gbc0g");
    dip_sprite member = mosaic_sprite(
        renderer, "R", (dip_sprite_desc){.material = stage.group, .position = {80, 80}});
    rig_paint(renderer);
    stage.steps = "0gbc";
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, member, (dip_point){81, 80}));
    ck_assert_uint_eq(rig_repaint(renderer), 2 * 32 * 32);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(only_a_target_can_be_set_and_its_name_is_in_the_dump)
{
    Stage stage;
    dip_renderer *renderer = open_stage(&stage, DIP_BACKEND_BITMAP, (dip_size){1, 1}, "0x");
    dip_target_desc desc = {.name = "glow"};
    assert_refused(renderer, dip_target_set(renderer, mosaic_texture(renderer, "R"), &desc),
                   DIP_ERROR_ARGUMENT, "not a target");
    assert_refused(renderer, dip_target_set(renderer, stage.targets[0], NULL), DIP_ERROR_ARGUMENT,
                   "NULL");
    ASSERT_OK(renderer, dip_target_set(renderer, stage.targets[0], &desc));
    char name[DIP_MAX_NAME_LENGTH + 2] = "";
    desc.name = memset(name, 'a', sizeof name - 1);
    assert_refused(renderer, dip_target_set(renderer, stage.targets[0], &desc), DIP_ERROR_LIMIT,
                   "longer than");
    rig_paint(renderer);
    ck_assert(strstr(dip_dump_frame(renderer), "target \"glow\""));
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
    ADD_ON_BOTH_BACKENDS(tests, two_targets_may_be_drawn_from_each_other_in_turn);
    tcase_add_test(tests, it_matters_which_run_of_passes_has_a_canvas_call);
    tcase_add_test(tests, repaints_are_small_again_once_the_order_is_plain);
    tcase_add_test(tests, only_a_target_can_be_set_and_its_name_is_in_the_dump);
    tcase_add_test(tests, a_target_has_no_pixels_to_update);
}
