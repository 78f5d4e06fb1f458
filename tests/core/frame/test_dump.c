/* The text that describes a frame. */
#include "support/mosaic.h"

#include <string.h>

static void assert_says(dip_renderer *renderer, const char *words)
{
    const char *text = dip_dump_frame(renderer);
    ck_assert_msg(strstr(text, words), "\"%s\" is not in:\n%s", words, text);
}

START_TEST(the_dump_says_why_each_batch_ended)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 3, 1);
    assert_says(renderer, "no scene frame");
    dip_material glow = mosaic_material(renderer, (dip_material_desc){.name = "glow"});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){0});
    mosaic_sprite(renderer, "G", (dip_sprite_desc){0});
    mosaic_sprite(renderer, "B", (dip_sprite_desc){.material = glow});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    ASSERT_OK(renderer, dip_canvas_rect(renderer, (dip_box){0, 0, 1, 1}, mosaic_color('W')));
    rig_paint(renderer);
    assert_says(renderer,
                "4 entries registered, 0 pruned by tag, 0 culled, 4 batches, 4 draw calls");
    assert_says(
        renderer,
        "\"sprite\", material \"default\", 1 render object; the next entry has another texture\n"
        "    batch of 1, type \"sprite\", material \"default\", 1 render object; the next entry "
        "has another material\n"
        "    batch of 1, type \"sprite\", material \"glow\", 1 render object; the next entry has "
        "another component type\n"
        "    batch of 1, type \"canvas\", material \"default\", 1 render object; ends with the "
        "draw\n");
    dip_renderer_destroy(renderer);
}
END_TEST

static void script(dip_renderer *renderer, void *user)
{
    ASSERT_OK(renderer, dip_script_clear(renderer, mosaic_color('B')));
    ASSERT_OK(renderer, dip_script_draw(renderer, user));
}

START_TEST(the_dump_describes_each_command_and_outlives_what_it_names)
{
    dip_renderer *renderer = mosaic_open(DIP_BACKEND_BITMAP, 3, 1);
    dip_material lit =
        mosaic_material(renderer, (dip_material_desc){.tags = "lit", .name = "100%s"});
    mosaic_sprite(renderer, "R", (dip_sprite_desc){0});
    dip_sprite sprite = mosaic_sprite(renderer, "G", (dip_sprite_desc){.material = lit});
    dip_draw_desc draw = {
        .tags = "lit", .constants = &(dip_constant){.name = "flash"}, .constant_count = 1};
    ASSERT_OK(renderer, dip_set_script(renderer, script, &draw));
    rig_paint(renderer);
    assert_says(renderer, "clear #0000ffff");
    assert_says(renderer, "draw tags lit, overriding flash: 1 pruned, 0 culled, 1 drawn");
    assert_says(renderer, "material \"100%s\"");
    ASSERT_OK(renderer, dip_sprite_destroy(renderer, sprite));
    ASSERT_OK(renderer, dip_material_destroy(renderer, lit));
    assert_says(renderer, "type \"sprite\", material 1,");
    dip_renderer_destroy(renderer);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_dump_says_why_each_batch_ended);
    tcase_add_test(tests, the_dump_describes_each_command_and_outlives_what_it_names);
}
