/* The card with the list of earlier sessions. The rows are one group, which moves inside another
 * that clips it and fades its ends with a mask. */
#include "dashboard.h"

#include <math.h>
#include <stdio.h>

#define ROW_HEIGHT 58
#define ROWS_IN_VIEW 4
#define HEADING_HEIGHT 54
#define ROW_SECONDS 2.0    /* From one row to the next. */
#define SCROLL_SECONDS 0.5 /* The part of that time in which the list moves. */

static const struct Session {
    const char *icon, *car, *when;
    double kilowatt_hours;
} SESSIONS[] = {
    {"car", "Silver hatchback", "Bay 2, 18:05", 31.4},
    {"van", "Delivery van", "Bay 1, 17:40", 58.9},
    {"car", "Red estate", "Bay 4, 17:12", 44.2},
    {"bus", "Harbour shuttle", "Bay 3, 16:30", 86.5},
    {"car", "Blue roadster", "Bay 2, 15:58", 27.8},
    {"van", "Camper", "Bay 1, 15:21", 63.0},
};
#define SESSION_COUNT (int)(sizeof SESSIONS / sizeof *SESSIONS)

static void add_row(dip_renderer *renderer, dip_node rows, int index, double width, dip_svg icons)
{
    const struct Session *session = &SESSIONS[index % SESSION_COUNT];
    const dip_color colors[] = {INDIGO, TEAL, AMBER};
    dip_node row = add_group(renderer, rows, (dip_point){0, ROW_HEIGHT * index}, NULL);
    add_badge(renderer, row, (dip_point){19, 29}, 19, (Icon){icons, session->icon},
              colors[index % SESSION_COUNT % 3]);
    text_create(renderer, row, (dip_point){52, 26}, session->car, (TextStyle){16, NAVY, MEDIUM, 0});
    text_create(renderer, row, (dip_point){52, 44}, session->when,
                (TextStyle){13, SLATE, REGULAR, 0});

    dip_box bar = {width - 214, 26, 104, 6};
    add_shape(renderer, row, &(dip_shape){.box = bar, .radius = 3, .color = MIST});
    bar.width *= session->kilowatt_hours / 100;
    add_shape(renderer, row,
              &(dip_shape){.box = bar, .radius = 3, .color = colors[index % SESSION_COUNT % 3]});
    char text[32];
    snprintf(text, sizeof text, "%.1f", session->kilowatt_hours);
    Text energy =
        text_create(renderer, row, (dip_point){width - 1, 35}, "", (TextStyle){16, NAVY, BOLD, 1});
    energy.tail = (dip_text_run){.size = 13, .weight = REGULAR, .color = &SLATE};
    text_set(renderer, &energy, text, " kWh");
    add_shape(renderer, row,
              &(dip_shape){.box = {52, ROW_HEIGHT - 1, width - 52, 1}, .color = MIST});
}

dip_node sessions_create(dip_renderer *renderer, dip_box box, dip_svg icons)
{
    dip_node card = add_card(renderer, (dip_node){0}, box, NULL);
    text_create(renderer, card, (dip_point){CARD_PADDING, 40}, "Earlier today",
                (TextStyle){19, NAVY, BOLD, 0});

    dip_box inside = {0, 0, box.width - 2 * CARD_PADDING, box.height - HEADING_HEIGHT - 6};
    dip_node window = add_group(renderer, card, (dip_point){CARD_PADDING, HEADING_HEIGHT},
                                &(dip_group_desc){.clip = &(dip_shape){.box = inside}});
    dip_gradient_stop stops[] = {{0, {0}}, {0.05F, WHITE}, {0.82F, WHITE}, {1, {0}}};
    dip_gradient ends = {.to = {0, inside.height}, .stops = stops, .stop_count = 4};
    dip_node mask =
        add_group(renderer, window, (dip_point){0}, &(dip_group_desc){.mask = DIP_MASK_ALPHA});
    add_shape(renderer, mask, &(dip_shape){.box = inside, .gradient = &ends});

    /* The first rows come again at the end, so that the list can jump back unseen. */
    dip_node rows = add_group(renderer, window, (dip_point){0}, NULL);
    for (int i = 0; i < SESSION_COUNT + ROWS_IN_VIEW; i++)
        add_row(renderer, rows, i, inside.width, icons);
    return rows;
}

void sessions_scroll(dip_renderer *renderer, dip_node rows, double seconds)
{
    double share = fmin(fmod(seconds, ROW_SECONDS) / SCROLL_SECONDS, 1);
    double row =
        fmod(floor(seconds / ROW_SECONDS), SESSION_COUNT) + share * share * (3 - 2 * share);
    dip_node_set_position(renderer, rows, (dip_point){0, -round(ROW_HEIGHT * row)});
}
