/* The dark card: the state of the battery, on three arc gauges. */
#include "dashboard.h"

#include <math.h>
#include <stdio.h>

#define START_DEGREES 135.0F
#define SWEEP_DEGREES 270.0F
#define TICKS 40

static const dip_color QUIET = {158, 168, 208, 255};

static dip_shape arc_of(const Gauge *gauge, double share)
{
    double radius = gauge->radius;
    return (dip_shape){.kind = DIP_SHAPE_ARC,
                       .box = {-radius, -radius, 2 * radius, 2 * radius},
                       .width = gauge->width,
                       .cap = DIP_CAP_ROUND,
                       .start_degrees = START_DEGREES,
                       .sweep_degrees = (float)(SWEEP_DEGREES * share),
                       .color = faded(WHITE, 0.09)};
}

/* Returns the gauge's group, whose origin is the centre of the arc. */
static dip_node add_gauge(dip_renderer *renderer, dip_node card, dip_point center, Gauge *gauge,
                          float text_size, const dip_group_desc *arc_desc)
{
    dip_node dial = add_group(renderer, card, center, NULL);
    dip_shape track = arc_of(gauge, 1);
    add_shape(renderer, dial, &track);
    gauge->arc = add_shape(renderer, add_group(renderer, dial, (dip_point){0}, arc_desc), &track);
    gauge->value = text_create(renderer, dial, (dip_point){0, round(0.25 * text_size)}, "",
                               (TextStyle){text_size, WHITE, BOLD, 0.5F});
    gauge->value.tail = (dip_text_run){.size = fmaxf(text_size / 2, 26), .weight = REGULAR};
    return dial;
}

/* The arc shows the rounded value too, so a gauge is repainted only when its number changes. */
static void set_gauge(dip_renderer *renderer, const Gauge *gauge, double value, double most,
                      const char *unit)
{
    dip_gradient_stop stops[] = {{0.1F, gauge->from}, {0.65F, gauge->to}};
    dip_gradient sweep = {
        .kind = DIP_GRADIENT_CONIC, .to = {0, 1}, .stops = stops, .stop_count = 2};
    dip_shape arc = arc_of(gauge, round(value) / most);
    arc.gradient = &sweep;
    dip_shape_set(renderer, gauge->arc, &arc);

    char text[32];
    snprintf(text, sizeof text, "%.0f", round(value));
    text_set(renderer, &gauge->value, text, unit);
}

static void add_ticks(dip_renderer *renderer, dip_node dial, double radius)
{
    for (int i = 0; i <= TICKS; i++) {
        bool major = i % 10 == 0;
        dip_node_desc node = {.parent = dial,
                              .rotation_degrees = START_DEGREES + SWEEP_DEGREES * (float)i / TICKS};
        dip_shape_create(renderer, &node,
                         &(dip_shape){.box = {radius, -0.75, major ? -10 : -5, 1.5},
                                      .color = faded(QUIET, major ? 0.9 : 0.4)});
    }
}

void battery_create(dip_renderer *renderer, Battery *battery, dip_box box)
{
    dip_gradient_stop stops[] = {{0, {44, 50, 112, 255}}, {1, {17, 21, 48, 255}}};
    dip_gradient night = {.to = {0.4 * box.width, box.height}, .stops = stops, .stop_count = 2};
    dip_node card = add_card(renderer, (dip_node){0}, box, &night);
    double middle = box.width / 2;
    TextStyle caption = {15, QUIET, REGULAR, 0.5F};
    text_create(renderer, card, (dip_point){CARD_PADDING, 40}, "Battery",
                (TextStyle){19, WHITE, BOLD, 0});
    text_create(renderer, card, (dip_point){box.width - CARD_PADDING, 40}, "Limit 90%",
                (TextStyle){15, QUIET, REGULAR, 1});

    *battery =
        (Battery){.charge = {.radius = 124, .width = 18, .from = {70, 150, 255, 255}, .to = MINT},
                  .power = {.radius = 48, .width = 8, .from = INDIGO, .to = {186, 160, 255, 255}},
                  .heat = {.radius = 48, .width = 8, .from = {255, 214, 110, 255}, .to = AMBER}};
    dip_effect glow = {.kind = DIP_EFFECT_GLOW, .sigma = 10, .color = {70, 200, 220, 60}};
    dip_node dial = add_gauge(renderer, card, (dip_point){middle, 204}, &battery->charge, 64,
                              &(dip_group_desc){.effects = &glow, .effect_count = 1});
    add_ticks(renderer, dial, 104);
    text_create(renderer, dial, (dip_point){0, 48}, "charged", caption);
    battery->remaining =
        text_create(renderer, dial, (dip_point){0, 120}, "", (TextStyle){18, MINT, BOLD, 0.5F});
    battery->remaining.tail = (dip_text_run){.weight = REGULAR};

    dial = add_gauge(renderer, card, (dip_point){middle - 80, 408}, &battery->power, 26, NULL);
    text_create(renderer, dial, (dip_point){0, 62}, "Power, kW", caption);
    dial = add_gauge(renderer, card, (dip_point){middle + 80, 408}, &battery->heat, 26, NULL);
    text_create(renderer, dial, (dip_point){0, 62}, "Cells, °C", caption);

    add_button(renderer, card,
               (dip_box){CARD_PADDING, box.height - 74, box.width - 2 * CARD_PADDING, 50},
               "Show payment");
}

void battery_update(dip_renderer *renderer, const Battery *battery, Reading reading)
{
    set_gauge(renderer, &battery->charge, reading.percent, 100, "%");
    set_gauge(renderer, &battery->power, reading.kilowatts, 150, "");
    set_gauge(renderer, &battery->heat, reading.celsius, 60, "°");
    char text[32];
    snprintf(text, sizeof text, "%.0f min", ceil(0.5 * (90 - reading.percent)));
    text_set(renderer, &battery->remaining, text, " left");
}
