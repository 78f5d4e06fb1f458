/* The keeper's words, which appear a letter at a time. The box has a layer to itself, so it is
 * laid out from its own corner, and moved or hidden as one. */
#include "showcase.h"

#define GLYPHS_PER_SECOND 45.0
#define READING_SECONDS 1.6 /* A finished page stays for this long. */

enum {
    BOX_WIDTH = 280,
    BOX_HEIGHT = 46,
    TEXT_LEFT = 48
};

static const dip_color PAPER = {251, 238, 221, 255}, GOLD = {248, 189, 92, 255};

void dialogue_init(dip_renderer *renderer, Dialogue *dialogue, const Stage *stage)
{
    dip_node_desc node = {.layer = stage->speech};
    dip_panel_create(renderer, &node,
                     &(dip_panel){.texture = stage->frame,
                                  .box = {0, 0, BOX_WIDTH, BOX_HEIGHT},
                                  .border = {6, 6, 6, 6}});
    dip_shape_create(renderer, &node,
                     &(dip_shape){.box = {8, 7, 32, 32}, .radius = 3, .color = {70, 56, 98, 255}});
    dialogue->portrait = dip_sprite_create(
        renderer, &(dip_sprite_desc){
                      .atlas_frame = {stage->cast, 0}, .layer = node.layer, .position = {8, 7}});

    node.position = (dip_point){TEXT_LEFT, 6};
    dip_label_create(renderer, &node, "The Keeper",
                     &(dip_text_style){.font = stage->font, .color = &GOLD});
    node.position.y += 12;
    dialogue->style =
        (dip_text_style){.font = stage->font, .color = &PAPER, .width = BOX_WIDTH - TEXT_LEFT - 18};
    dialogue->words = dip_label_create(renderer, &node, "", &dialogue->style);

    node.position = (dip_point){BOX_WIDTH - 12, BOX_HEIGHT - 12};
    dialogue->prompt =
        dip_shape_create(renderer, &node,
                         &(dip_shape){.kind = DIP_SHAPE_POLYGON,
                                      .points = (dip_point[]){{-3, 0}, {3, 0}, {0, 4}},
                                      .point_count = 3,
                                      .color = GOLD});
}

void dialogue_say(dip_renderer *renderer, Dialogue *dialogue, const char *const *pages)
{
    dialogue->page = *pages ? pages : NULL;
    dialogue->seconds = 0;
    dip_text_metrics metrics;
    if (*pages && dip_measure_text(renderer, *pages, &dialogue->style, &metrics) == DIP_OK) {
        dialogue->glyph_count = metrics.glyph_count;
        dip_label_set_text(renderer, dialogue->words, *pages);
    }
}

static double speaking_seconds(const Dialogue *dialogue)
{
    return (dialogue->glyph_count + 0.5) / GLYPHS_PER_SECOND;
}

void dialogue_hurry(dip_renderer *renderer, Dialogue *dialogue)
{
    if (dialogue->seconds < speaking_seconds(dialogue))
        dialogue->seconds = speaking_seconds(dialogue);
    else if (dialogue->page)
        dialogue_say(renderer, dialogue, dialogue->page + 1);
}

void dialogue_step(dip_renderer *renderer, Dialogue *dialogue, double seconds)
{
    if (!dialogue->page)
        return;
    dialogue->seconds += seconds;
    if (dialogue->seconds > speaking_seconds(dialogue) + READING_SECONDS)
        dialogue_say(renderer, dialogue, dialogue->page + 1);
}

void dialogue_show(dip_renderer *renderer, const Dialogue *dialogue, const Stage *stage)
{
    dip_point corner = {floor((stage->size.width - BOX_WIDTH) / 2.0),
                        stage->size.height - BOX_HEIGHT - 5};
    dip_layer_set_offset(renderer, stage->speech, corner);
    dip_layer_set_visible(renderer, stage->speech, dialogue->page != NULL);

    bool speaking = dialogue->seconds < speaking_seconds(dialogue);
    const char *face = speaking ? "portrait speaking" : "portrait";
    dip_sprite_play(renderer, dialogue->portrait,
                    dip_atlas_find_animation(renderer, stage->cast, face), NULL);
    dip_label_reveal(renderer, dialogue->words, (int32_t)(dialogue->seconds * GLYPHS_PER_SECOND));
    dip_node_set_visible(renderer, dialogue->prompt, !speaking);
}
