/* Diptych's driver of labels that swell, as a game's damage numbers do. Each of the scene's sprites
 * stands for one label. */
#include "drivers/diptych.h"

#include "support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define RADIANS_A_SECOND 12

typedef struct Labels {
    Diptych *diptych;
    dip_node *nodes;
} Labels;

static void *open_labels(const Stage *stage)
{
    Labels *labels = allocate(1, sizeof *labels);
    Diptych *diptych = labels->diptych = diptych_open(stage);
    labels->nodes = allocate(stage->scene->sprite_count, sizeof *labels->nodes);
    dip_text_style style = {.font = dip_font_load(diptych->renderer, PAGE_FONT, NULL),
                            .size = 36,
                            .outline_width = 3,
                            .outline_color = {0, 0, 0, 255}};
    require(diptych, style.font.id != 0);
    for (size_t i = 0; i < stage->scene->sprite_count; i++) {
        char text[8];
        snprintf(text, sizeof text, "%d!", (int)(i * 7919 % 10000));
        labels->nodes[i] = dip_label_create(diptych->renderer, NULL, text, &style);
        require(diptych, labels->nodes[i].id != 0);
    }
    return labels;
}

static void draw_labels(void *state, const Scene *scene)
{
    const Labels *labels = state;
    Diptych *diptych = labels->diptych;
    for (size_t i = 0; i < scene->sprite_count; i++) {
        dip_node node = labels->nodes[i];
        float scale = (float)(1 + 0.3 * sin(RADIANS_A_SECOND * scene->seconds + (double)i));
        require(diptych,
                dip_node_set_position(diptych->renderer, node, scene->centers[i]) == DIP_OK &&
                    dip_node_set_scale(diptych->renderer, node, (dip_vec2){scale, scale}) ==
                        DIP_OK);
    }
    diptych_paint(diptych, scene);
}

static void close_labels(void *state)
{
    Labels *labels = state;
    diptych_close(labels->diptych);
    free(labels->nodes);
    free(labels);
}

const Driver diptych_labels = {
    .open = open_labels, .draw = draw_labels, .close = close_labels, .keeps_screen = true};
