/* Scenes of text: the same labels in a bitmap font and in an outline font, and styled runs in the
 * built-in font. */
#include "pictures/alphabet.h"
#include "pictures/art.h"

static void add_label(dip_renderer *renderer, dip_node_desc node, const char *text,
                      dip_text_style style)
{
    ASSERT_CREATED(renderer, dip_label_create(renderer, &node, text, &style));
}

/* A title with an outline and a shadow, each alignment, an ellipsis, a partial reveal with a
 * missing glyph, a turned label, and text on the canvas. */
static void add_labels(dip_renderer *renderer, dip_font font, float small_size)
{
    const dip_color colors[] = {leaf, cream, azure};
    add_label(renderer, (dip_node_desc){.position = {80, 1}}, "DIPTYCH",
              (dip_text_style){.font = font,
                               .size = 24,
                               .color = &gold,
                               .pivot = {0.5F, 0},
                               .outline_width = 1,
                               .outline_color = coral,
                               .shadow_offset = {2, 2},
                               .shadow_color = {0, 0, 0, 200}});
    for (int32_t i = 0; i < 3; i++)
        add_label(renderer, (dip_node_desc){.position = {4 + 52 * i, 33}},
                  "THE QUICK BROWN FOX JUMPS OVER A LAZY DOG",
                  (dip_text_style){.font = font,
                                   .size = small_size,
                                   .color = &colors[i],
                                   .width = 48,
                                   .align = (dip_align)(DIP_ALIGN_LEFT + i),
                                   .line_spacing = i == 1 ? 1.25F : 1,
                                   .max_lines = i == 1 ? 3 : 0,
                                   .ellipsis = i == 1});
    add_label(renderer, (dip_node_desc){.position = {4, 82}}, "SALT? HIDDEN",
              (dip_text_style){.font = font, .size = 12, .revealed = &(int32_t){8}});
    add_label(renderer, (dip_node_desc){.position = {88, 100}, .rotation_degrees = -18}, "TILTED",
              (dip_text_style){.font = font, .size = 15, .color = &coral});
    ASSERT_OK(renderer, dip_canvas_begin(renderer, (dip_layer){0}));
    dip_color faded = with_alpha(cream, 150);
    ASSERT_OK(renderer,
              dip_canvas_text(renderer, (dip_point){4.25, 101}, "CANVAS.",
                              &(dip_text_style){.font = font, .size = 12, .color = &faded}));
}

void scene_text_bitmap(dip_renderer *renderer)
{
    add_labels(renderer, alphabet_bitmap_font(renderer), 6);
}

void scene_text_outline(dip_renderer *renderer)
{
    add_labels(renderer, alphabet_outline_font(renderer), 7.5F);
}

void scene_text_runs(dip_renderer *renderer)
{
    dip_frame_desc frame = {.texture = art_bird(renderer)};
    dip_atlas atlas =
        dip_atlas_create(renderer, &(dip_atlas_desc){.frames = &frame, .frame_count = 1});
    const dip_text_run runs[] = {
        {.start = 12, .end = 19, .size = 18, .weight = 700, .color = &gold},
        {.start = 24, .end = 30, .size = 12, .image = {atlas, 0}},
        {.start = 31, .end = 46, .color = &azure, .underline = true},
        {.start = 48, .end = 51, .color = &coral, .strike = true},
        {.start = 52, .end = 57, .color = &night, .highlight = leaf}};
    add_label(
        renderer, (dip_node_desc){.position = {4, 0}},
        "Charging at 48.2 kW for :bird: in Zu\xcc\x88rich bay, six seven now",
        (dip_text_style){.size = 12, .color = &cream, .width = 152, .runs = runs, .run_count = 5});
    dip_color faded = with_alpha(gold, 150);
    dip_text_style style = {.size = 22,
                            .color = &faded,
                            .outline_width = 2,
                            .outline_color = with_alpha(coral, 150),
                            .weight = 700};
    add_label(renderer, (dip_node_desc){.position = {6, 58}}, "Faded", style);
    faded.a = 0;
    style.outline_width = 1;
    style.outline_color = leaf;
    add_label(renderer, (dip_node_desc){.position = {88, 62}, .rotation_degrees = -10}, "Open",
              style);
    add_label(renderer, (dip_node_desc){.position = {4, 94.5}}, "SPACED AND SHRUNK TO FIT",
              (dip_text_style){.size = 30,
                               .width = 152,
                               .max_lines = 1,
                               .weight = 300,
                               .letter_spacing = 3,
                               .min_size = 5,
                               .glides = true});
}
