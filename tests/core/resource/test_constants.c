/* The built-in constants, and which of several of one name applies. */
#include "support/mosaic.h"

#include <math.h>

static dip_constant tint_of(char letter)
{
    dip_color color = mosaic_color(letter);
    return (dip_constant){
        "tint", .value = {(float)color.r / 255, (float)color.g / 255, (float)color.b / 255, 1}};
}

static void draw_with(dip_renderer *renderer, void *user)
{
    ASSERT_OK(renderer, dip_script_draw(renderer, user));
}

START_TEST(the_draw_beats_the_render_object_which_beats_the_material)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 2, 1);
    dip_draw_desc draw = {0};
    ASSERT_OK(renderer, dip_set_script(renderer, draw_with, &draw));
    dip_constant red = tint_of('R');
    dip_constant green = tint_of('G');
    ASSERT_OK(renderer, dip_material_set_constant(renderer, dip_default_material(renderer), &red));
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, 1, 1}, mosaic_color('W')));
    ASSERT_OK(renderer, dip_canvas_set_constants(renderer, &green, 1));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){1, 0, 1, 1}, mosaic_color('W')));
    ASSERT_SHOWS(renderer, "RG");

    dip_constant override = tint_of('B');
    draw = (dip_draw_desc){.constants = &override, .constant_count = 1};
    ASSERT_SHOWS(renderer, "BB");
    override.type = DIP_CONSTANT_MAT4;
    override.name = "other";
    ASSERT_SHOWS(renderer, "RG");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(the_matrix_applies_first_then_the_tint_and_then_the_flash)
{
    dip_renderer *renderer = mosaic_open((dip_backend)_i, 4, 1);
    dip_material material = dip_default_material(renderer);
    mosaic_sprite(renderer, "RGB_", (dip_sprite_desc){0});
    /* Red to green, green to blue, and blue to red. */
    dip_constant turn = {"color_matrix", DIP_CONSTANT_MAT4, {[1] = 1, [6] = 1, [8] = 1, [15] = 1}};
    ASSERT_OK(renderer, dip_material_set_constant(renderer, material, &turn));
    ASSERT_SHOWS(renderer, "GBR.");
    dip_constant no_blue = tint_of('Y');
    ASSERT_OK(renderer, dip_material_set_constant(renderer, material, &no_blue));
    ASSERT_SHOWS(renderer, "G.R.");
    ASSERT_OK(renderer, dip_material_set_constant(renderer, material,
                                                  &(dip_constant){"flash", .value = {0, 0, 1, 1}}));
    ASSERT_SHOWS(renderer, "CBM.");
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_constant_repaints_its_users_only_when_it_changes)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 128, 128);
    dip_material material = mosaic_material(renderer, (dip_material_desc){0});
    mosaic_sprite(renderer, "W", (dip_sprite_desc){.material = material});
    mosaic_sprite(renderer, "W", (dip_sprite_desc){.position = {100, 100}});
    rig_paint(renderer);
    dip_constant red = tint_of('R');
    ASSERT_OK(renderer, dip_material_set_constant(renderer, material, &red));
    ck_assert_uint_eq(rig_repaint(renderer), 32 * 32);
    ASSERT_OK(renderer, dip_material_set_constant(renderer, material, &red));
    ck_assert_uint_eq(rig_repaint(renderer), 0);
    dip_renderer_destroy(renderer);
}
END_TEST

START_TEST(a_bad_constant_is_refused_by_name)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 1, 1);
    mosaic_sprite(renderer, "W", (dip_sprite_desc){0});
    const struct {
        dip_constant constant;
        const char *words;
    } cases[] = {{{.name = "tnit"}, "tnit"},
                 {{.name = "tint", .type = DIP_CONSTANT_MAT4}, "VEC4"},
                 {{.name = "tint", .value = {NAN}}, "NaN"},
                 {{.name = "a; b"}, "a; b"},
                 {{.name = NULL}, "NULL"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(
            renderer,
            dip_material_set_constant(renderer, dip_default_material(renderer), &cases[i].constant),
            DIP_ERROR_ARGUMENT, cases[i].words);
    ASSERT_SHOWS(renderer, "W");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    ADD_ON_BOTH_BACKENDS(tests, the_draw_beats_the_render_object_which_beats_the_material);
    ADD_ON_BOTH_BACKENDS(tests, the_matrix_applies_first_then_the_tint_and_then_the_flash);
    tcase_add_test(tests, a_constant_repaints_its_users_only_when_it_changes);
    tcase_add_test(tests, a_bad_constant_is_refused_by_name);
}
