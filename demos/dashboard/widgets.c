/* The pieces that several of the dashboard's cards are made of. */
#include "dashboard.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

dip_color faded(dip_color color, double opacity)
{
    color.a = (uint8_t)(color.a * opacity);
    return color;
}

static dip_text_style label_style(const TextStyle *style)
{
    return (dip_text_style){.size = style->size,
                            .color = &style->color,
                            .weight = style->weight,
                            .pivot = {style->pivot, 0}};
}

Text text_create(dip_renderer *renderer, dip_node parent, dip_point at, const char *string,
                 TextStyle style)
{
    dip_text_style whole = label_style(&style);
    dip_text_metrics metrics = {0};
    dip_measure_text(renderer, string, &whole, &metrics);
    dip_node_desc node = {.parent = parent, .position = {at.x, at.y - metrics.baseline}};
    return (Text){.node = dip_label_create(renderer, &node, string, &whole), .style = style};
}

void text_set(dip_renderer *renderer, const Text *text, const char *head, const char *tail)
{
    char string[64];
    snprintf(string, sizeof string, "%s%s", head, tail);
    dip_text_run run = text->tail;
    run.start = strlen(head);
    run.end = strlen(string);
    dip_text_style whole = label_style(&text->style);
    whole.runs = &run;
    whole.run_count = 1;
    dip_label_set(renderer, text->node, string, &whole);
}

dip_node add_group(dip_renderer *renderer, dip_node parent, dip_point at,
                   const dip_group_desc *desc)
{
    return dip_group_create(renderer, &(dip_node_desc){.parent = parent, .position = at}, desc);
}

dip_node add_shape(dip_renderer *renderer, dip_node parent, const dip_shape *shape)
{
    return dip_shape_create(renderer, &(dip_node_desc){.parent = parent}, shape);
}

/* The shadow is the shape's own, which is far cheaper than an effect on the group. */
dip_node add_card(dip_renderer *renderer, dip_node parent, dip_box box,
                  const dip_gradient *gradient)
{
    dip_node card = add_group(renderer, parent, (dip_point){box.x, box.y}, NULL);
    dip_shadow shadow = {
        .color = {36, 44, 104, gradient ? 96 : 44}, .offset = {0, 10}, .sigma = 12, .spread = -4};
    add_shape(renderer, card,
              &(dip_shape){.box = {0, 0, box.width, box.height},
                           .radius = CARD_RADIUS,
                           .color = WHITE,
                           .gradient = gradient,
                           .shadow = &shadow});
    return card;
}

void add_badge(dip_renderer *renderer, dip_node parent, dip_point center, double radius, Icon icon,
               dip_color color)
{
    dip_node badge = add_group(renderer, parent, center, NULL);
    dip_shape disc = {.box = {-radius, -radius, 2 * radius, 2 * radius},
                      .radius = (float)radius,
                      .color = faded(color, 0.14)};
    add_shape(renderer, badge, &disc);
    double half = round(0.6 * radius);
    dip_svg_picture picture = {.svg = icon.sheet,
                               .id = icon.id,
                               .box = {-half, -half, 2 * half, 2 * half},
                               .color = &color};
    dip_svg_node_create(renderer, &(dip_node_desc){.parent = badge}, &picture);
}

void add_button(dip_renderer *renderer, dip_node parent, dip_box box, const char *caption)
{
    dip_shadow glow = {.color = faded(INDIGO, 0.45), .offset = {0, 7}, .sigma = 8, .spread = -4};
    add_shape(renderer, parent,
              &(dip_shape){.box = box, .radius = 14, .color = INDIGO, .shadow = &glow});
    text_create(renderer, parent, (dip_point){box.x + box.width / 2, box.y + box.height / 2 + 6},
                caption, (TextStyle){17, WHITE, MEDIUM, 0.5F});
}
