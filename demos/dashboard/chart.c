/* The card with the live chart: a line and the area beneath it, over a dashed grid. */
#include "dashboard.h"

#include <math.h>
#include <stdio.h>

#define MOST_KILOWATTS 150
#define GRID_ROWS 3
#define GRID_COLUMNS 4
#define SPAN_SECONDS 20
#define SAMPLES 400

static void add_grid_line(dip_renderer *renderer, dip_node plot, dip_point from, dip_point to)
{
    dip_stroke dashed = {
        .width = 1, .color = faded(SLATE, 0.35), .dashes = (float[]){4, 4}, .dash_count = 2};
    add_shape(renderer, plot,
              &(dip_shape){.kind = DIP_SHAPE_LINE,
                           .points = (dip_point[]){from, to},
                           .point_count = 2,
                           .stroke = &dashed});
}

static void add_grid(dip_renderer *renderer, dip_node plot, const Chart *chart)
{
    char text[16];
    for (int row = 0; row <= GRID_ROWS; row++) {
        double y = round((double)chart->height * row / GRID_ROWS);
        add_grid_line(renderer, plot, (dip_point){0, y + 0.5}, (dip_point){chart->width, y + 0.5});
        snprintf(text, sizeof text, "%d", MOST_KILOWATTS * (GRID_ROWS - row) / GRID_ROWS);
        text_create(renderer, plot, (dip_point){-12, y + 5}, text,
                    (TextStyle){13, SLATE, REGULAR, 1});
    }
    for (int column = 0; column <= GRID_COLUMNS; column++) {
        double x = round((double)chart->width * column / GRID_COLUMNS);
        add_grid_line(renderer, plot, (dip_point){x + 0.5, 0}, (dip_point){x + 0.5, chart->height});
        snprintf(text, sizeof text, "%d s", SPAN_SECONDS * (GRID_COLUMNS - column) / GRID_COLUMNS);
        text_create(renderer, plot, (dip_point){x, chart->height + 24},
                    column == GRID_COLUMNS ? "now" : text, (TextStyle){13, SLATE, REGULAR, 0.5F});
    }
}

void chart_create(dip_renderer *renderer, Chart *chart, dip_box box)
{
    dip_node card = add_card(renderer, (dip_node){0}, box, NULL);
    text_create(renderer, card, (dip_point){CARD_PADDING, 40}, "Power delivered",
                (TextStyle){19, NAVY, BOLD, 0});
    text_create(renderer, card, (dip_point){box.width - CARD_PADDING, 40}, "kW",
                (TextStyle){15, SLATE, REGULAR, 1});

    dip_node plot = add_group(renderer, card, (dip_point){60, 72}, NULL);
    chart->width = (int)box.width - 96;
    chart->height = (int)box.height - 118;
    add_grid(renderer, plot, chart);
    chart->area = add_shape(renderer, plot, &(dip_shape){0});
    chart->line = add_shape(renderer, plot, &(dip_shape){0});
    dip_shadow halo = {.color = faded(INDIGO, 0.2), .spread = 5};
    chart->marker = add_shape(renderer, plot,
                              &(dip_shape){.box = {-6, -6, 12, 12},
                                           .radius = 6,
                                           .color = WHITE,
                                           .border_width = 3,
                                           .border_color = INDIGO,
                                           .shadow = &halo});
}

/* Between two samples the shapes are set as they already are, which repaints nothing. */
void chart_update(dip_renderer *renderer, const Chart *chart, double seconds)
{
    double interval = (double)SPAN_SECONDS / SAMPLES;
    double first = floor(seconds / interval) - SAMPLES;
    dip_point points[SAMPLES + 3];
    for (int i = 0; i <= SAMPLES; i++) {
        double share = reading_at((first + i) * interval).kilowatts / MOST_KILOWATTS;
        points[i] = (dip_point){(double)chart->width * i / SAMPLES, chart->height * (1 - share)};
    }
    points[SAMPLES + 1] = (dip_point){chart->width, chart->height};
    points[SAMPLES + 2] = (dip_point){0, chart->height};

    dip_gradient_stop stops[] = {{0, faded(INDIGO, 0.34)}, {1, faded(INDIGO, 0)}};
    dip_gradient fade = {.to = {0, chart->height}, .stops = stops, .stop_count = 2};
    dip_shape_set(renderer, chart->area,
                  &(dip_shape){.kind = DIP_SHAPE_POLYGON,
                               .points = points,
                               .point_count = SAMPLES + 3,
                               .gradient = &fade});
    dip_shape_set(renderer, chart->line,
                  &(dip_shape){.kind = DIP_SHAPE_LINE,
                               .points = points,
                               .point_count = SAMPLES + 1,
                               .width = 2.5F,
                               .cap = DIP_CAP_ROUND,
                               .join = DIP_JOIN_ROUND,
                               .color = INDIGO});
    dip_node_set_position(renderer, chart->marker, points[SAMPLES]);
}
