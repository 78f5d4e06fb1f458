/* The render script: what its draws select, in what order, and what a change of script repaints. */
#include "support/mosaic.h"

#include <stdio.h>

/* A script that clears a view, or none, and makes some draws. */
typedef struct Script {
    dip_view view;
    dip_color clear;
    dip_draw_desc draws[3];
    size_t draw_count;
    int runs;
} Script;

static void run_script(dip_renderer *renderer, void *user)
{
    Script *script = user;
    script->runs++;
    ASSERT_OK(renderer, dip_script_use_view(renderer, script->view));
    if (script->clear.a > 0)
        ASSERT_OK(renderer, dip_script_clear(renderer, script->clear));
    for (size_t i = 0; i < script->draw_count; i++)
        ASSERT_OK(renderer, dip_script_draw(renderer, &script->draws[i]));
}

static dip_renderer *open_scripted(dip_backend backend, int32_t width, int32_t height,
                                   Script *script)
{
    dip_renderer *renderer = mosaic_open(backend, width, height);
    ASSERT_OK(renderer, dip_set_script(renderer, run_script, script));
    return renderer;
}

static dip_material add_tagged(dip_renderer *renderer, const char *text, double x, const char *tags)
{
    dip_material material = mosaic_material(renderer, (dip_material_desc){.tags = tags});
    mosaic_sprite(renderer, text, (dip_sprite_desc){.position = {x, 0}, .material = material});
    return material;
}

START_TEST(an_entry_passes_when_its_material_has_all_the_tags)
{
    Script script = {.draw_count = 1};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 4, 1, &script);
    add_tagged(renderer, "R", 0, "a");
    add_tagged(renderer, "G", 1, "b a");
    dip_material blue = add_tagged(renderer, "B", 2, "b");
    add_tagged(renderer, "W", 3, NULL);
    const char *const cases[][2] = {{NULL, "RGBW"},  {"", "RGBW"},      {"a", "RG.."},
                                    {"a b", ".G.."}, {"other", "...."}, {" b ", ".GB."}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        script.draws[0].tags = cases[i][0];
        ASSERT_SHOWS(renderer, cases[i][1]);
    }
    uint64_t pruned = dip_get_stats(renderer)->entries_pruned;
    ASSERT_OK(renderer, dip_material_set_tags(renderer, blue, "a"));
    ASSERT_SHOWS(renderer, ".G..");
    ck_assert_uint_eq(dip_get_stats(renderer)->entries_pruned - pruned, 3);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_predicate_can_need_32_tags)
{
    char tags[DIP_MAX_TAGS * 4 + 1];
    for (size_t i = 0; i < DIP_MAX_TAGS; i++)
        snprintf(tags + 4 * i, 5, "t%02zu ", i);
    Script script = {.draws[0].tags = tags, .draw_count = 1};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 2, 1, &script);
    add_tagged(renderer, "R", 0, tags);
    add_tagged(renderer, "G", 1, tags + 4);
    ASSERT_SHOWS(renderer, "R.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(draws_share_one_list_and_go_in_the_order_of_the_script)
{
    Script script = {.draws = {{.tags = "front"}, {.tags = "back"}}, .draw_count = 2};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 3, 1, &script);
    script.view = dip_default_view(renderer);
    add_tagged(renderer, "RR", 0, "back");
    add_tagged(renderer, "GG", 1, "front");
    ASSERT_SHOWS(renderer, "RRG");
    ck_assert_uint_eq(dip_get_stats(renderer)->entries_registered, 2);
    ck_assert_uint_eq(dip_get_stats(renderer)->draw_calls, 2);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_script_runs_once_in_each_scene_frame_and_never_for_a_reused_one)
{
    Script script = {.draw_count = 3};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 1, 1, &script);
    ASSERT_OK(renderer, dip_configure(renderer, "fps", "30"));
    for (int i = 0; i < 10; i++)
        rig_paint(renderer);
    ck_assert_int_eq(script.runs, 5);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_draw_sorts_by_depth_either_way_or_by_creation)
{
    Script script = {.draw_count = 1};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 4, 1, &script);
    dip_layer above = mosaic_layer(renderer, (dip_layer_desc){.order = 1});
    mosaic_sprite(renderer, "WW__", (dip_sprite_desc){.layer = above, .z = -9});
    mosaic_sprite(renderer, "_RR_", (dip_sprite_desc){.z = 1});
    mosaic_sprite(renderer, "G_GG", (dip_sprite_desc){0});
    mosaic_sprite(renderer, "___B", (dip_sprite_desc){0});
    mosaic_sprite(renderer, "__Y_", (dip_sprite_desc){.z = 0.5F});
    ASSERT_SHOWS(renderer, "WWRB");
    script.draws[0].order = DIP_ORDER_FRONT_TO_BACK;
    ASSERT_SHOWS(renderer, "GRGB");
    script.draws[0].order = DIP_ORDER_CREATION;
    ASSERT_SHOWS(renderer, "GRYB");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_frustum_culls_by_four_planes_or_six_and_touching_is_visible)
{
    /* x from 2 to 4, y from -1 to 1, and z from -1 to 1. */
    dip_frustum_desc frustum = {.matrix = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}, .origin = {3, 0}};
    Script script = {.draws[0].frustum = &frustum, .draw_count = 1};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 6, 1, &script);
    for (int x = 0; x < 6; x++)
        mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = {x, 0}, .z = x == 2 ? 1.5F : 1});
    ASSERT_SHOWS(renderer, ".WWWW.");
    ck_assert_uint_eq(dip_get_stats(renderer)->entries_culled, 2);
    frustum.near_and_far = true;
    ASSERT_SHOWS(renderer, ".W.WW.");
    script.draws[0].frustum = NULL;
    ASSERT_SHOWS(renderer, "WWWWWW");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_view_s_own_frustum_culls_nothing_that_it_shows_far_from_the_origin)
{
    dip_frustum_desc frustum;
    Script script = {.draws[0].frustum = &frustum, .draw_count = 1};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 1, 3, &script);
    for (int x = 0; x < 3; x++)
        mosaic_sprite(renderer, (char[]){"RGB"[x], '\0'},
                      (dip_sprite_desc){.position = {1e9 + x, 0}});
    mosaic_look(renderer, (dip_camera){.position = {1e9 + 3, 0}, .rotation_degrees = 90});
    script.draw_count = 0;
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_view_frustum(renderer, dip_default_view(renderer), &frustum));
    script.draw_count = 1;
    ASSERT_SHOWS(renderer, "B|G|R");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_frustum_keeps_what_snapping_moves_into_the_view)
{
    dip_frustum_desc frustum;
    Script script = {.draws[0].frustum = &frustum};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 2, 1, &script);
    ASSERT_OK(renderer, dip_layer_set_flags(renderer, dip_default_layer(renderer), DIP_LAYER_SNAP));
    dip_sprite mover =
        mosaic_sprite(renderer, "W", (dip_sprite_desc){.scale = &(dip_vec2){4.6F, 1}});
    mosaic_look(renderer, (dip_camera){.position = {0.4, 0}});
    rig_paint(renderer);
    ASSERT_OK(renderer, dip_sprite_set_position(renderer, mover, (dip_point){-4.4, 0}));
    ASSERT_OK(renderer, dip_view_frustum(renderer, dip_default_view(renderer), &frustum));
    script.draw_count = 1;
    ASSERT_SHOWS(renderer, "W.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(an_override_material_draws_everything_but_selects_nothing)
{
    Script script = {.clear = mosaic_color('B'), .draws[0].tags = "lit", .draw_count = 1};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 2, 1, &script);
    add_tagged(renderer, "R", 0, "lit");
    add_tagged(renderer, "G", 1, NULL);
    dip_material glow =
        mosaic_material(renderer, (dip_material_desc){.blend = DIP_BLEND_ADD, .tags = "lit"});
    script.draws[0].material = glow;
    ASSERT_SHOWS(renderer, "MB");
    ASSERT_OK(renderer, dip_material_set_blend(renderer, glow, DIP_BLEND_MULTIPLY));
    ASSERT_SHOWS(renderer, ".B");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_clear_and_a_draw_stay_in_the_chosen_view_even_a_hidden_one)
{
    Script script = {.clear = mosaic_color('B'), .draw_count = 1};
    dip_renderer *renderer = open_scripted((dip_backend)_i, 4, 1, &script);
    mosaic_sprite(renderer, "R_GG", (dip_sprite_desc){0});
    script.view =
        mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){1, 0, 2, 1}, .hidden = true});
    ASSERT_SHOWS(renderer, ".RB.");
    ASSERT_OK(renderer, dip_set_script(renderer, NULL, NULL));
    ASSERT_SHOWS(renderer, "R.GG");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_same_commands_repaint_nothing_and_others_repaint_what_they_cover)
{
    dip_constant tint = {"tint", .value = {1, 1, 1, 1}};
    Script script = {.draws[0] = {.constants = &tint, .constant_count = 1}, .draw_count = 1};
    dip_renderer *renderer = open_scripted(DIP_BACKEND_BITMAP, 256, 256, &script);
    script.view = mosaic_view(renderer, (dip_view_desc){.viewport = &(dip_rect){64, 0, 64, 32}});
    mosaic_sprite(renderer, "W", (dip_sprite_desc){0});
    rig_paint(renderer);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    tint.value[0] = 0;
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    script.draw_count = 0;
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    script.clear = mosaic_color('B');
    ck_assert_uint_eq(rig_repaint(renderer), 64 * 32);
    dip_renderer_destroy(renderer);
}
END_TEST

static void default_between_draw_ops(dip_renderer *renderer, void *user)
{
    (void)user;
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, 4, 1}, mosaic_color('B')));
    ASSERT_OK(renderer, dip_script_default(renderer));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){2, 0, 1, 1}, mosaic_color('W')));
}

START_TEST(the_canvas_draws_at_its_place_in_the_script)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 1);
    mosaic_sprite(renderer, "RR", (dip_sprite_desc){.position = {1, 0}});
    ASSERT_OK(renderer, dip_set_script(renderer, default_between_draw_ops, NULL));
    ASSERT_SHOWS(renderer, "BRWB");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, an_entry_passes_when_its_material_has_all_the_tags);
    ADD_ON_BOTH_BACKENDS(tests, a_predicate_can_need_32_tags);
    ADD_ON_BOTH_BACKENDS(tests, draws_share_one_list_and_go_in_the_order_of_the_script);
    ADD_ON_BOTH_BACKENDS(tests,
                         the_script_runs_once_in_each_scene_frame_and_never_for_a_reused_one);
    ADD_ON_BOTH_BACKENDS(tests, a_draw_sorts_by_depth_either_way_or_by_creation);
    ADD_ON_BOTH_BACKENDS(tests, a_frustum_culls_by_four_planes_or_six_and_touching_is_visible);
    ADD_ON_BOTH_BACKENDS(tests,
                         a_view_s_own_frustum_culls_nothing_that_it_shows_far_from_the_origin);
    ADD_ON_BOTH_BACKENDS(tests, a_frustum_keeps_what_snapping_moves_into_the_view);
    ADD_ON_BOTH_BACKENDS(tests, an_override_material_draws_everything_but_selects_nothing);
    ADD_ON_BOTH_BACKENDS(tests, a_clear_and_a_draw_stay_in_the_chosen_view_even_a_hidden_one);
    tcase_add_test(tests, the_same_commands_repaint_nothing_and_others_repaint_what_they_cover);
    ADD_ON_BOTH_BACKENDS(tests, the_canvas_draws_at_its_place_in_the_script);
}
