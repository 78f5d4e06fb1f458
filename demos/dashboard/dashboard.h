/* The parts of the dashboard demo. Each card is a group, and its content is placed from the card's
 * top left corner. */
#ifndef DASHBOARD_H
#define DASHBOARD_H

#include "../demo.h"

#define CARD_RADIUS 22
#define CARD_PADDING 24

static const dip_color WHITE = {255, 255, 255, 255};
static const dip_color NAVY = {22, 28, 58, 255};
static const dip_color SLATE = {108, 118, 148, 255};
static const dip_color MIST = {226, 230, 241, 255};
static const dip_color INDIGO = {88, 92, 240, 255};
static const dip_color TEAL = {12, 166, 140, 255};
static const dip_color MINT = {84, 240, 190, 255};
static const dip_color AMBER = {244, 146, 52, 255};

/* ---- widgets.c ---- */

/* The weights of text. */
enum {
    REGULAR = 400,
    MEDIUM = 550,
    BOLD = 680
};

typedef struct TextStyle {
    float size;
    dip_color color;
    int32_t weight;
    float pivot; /* 0 starts the text at its position, 0.5 centres it, and 1 ends it there. */
} TextStyle;

/* A label in the built-in font. */
typedef struct Text {
    dip_node node;
    TextStyle style;
    dip_text_run tail; /* How the end of the text differs from `style`. Its range is not used. */
} Text;

/* `at` is on the baseline. */
Text text_create(dip_renderer *renderer, dip_node parent, dip_point at, const char *string,
                 TextStyle style);

/* Shows `head` in the text's style, and then `tail` as a run. */
void text_set(dip_renderer *renderer, const Text *text, const char *head, const char *tail);

/* One symbol of dashboard-icons.svg. */
typedef struct Icon {
    dip_svg sheet;
    const char *id;
} Icon;

dip_color faded(dip_color color, double opacity);
dip_node add_group(dip_renderer *renderer, dip_node parent, dip_point at,
                   const dip_group_desc *desc);
dip_node add_shape(dip_renderer *renderer, dip_node parent, const dip_shape *shape);

/* Returns a group that holds a shadowed card. It is white unless it has a gradient. */
dip_node add_card(dip_renderer *renderer, dip_node parent, dip_box box,
                  const dip_gradient *gradient);

/* Adds an icon on a pale disc of its own colour. */
void add_badge(dip_renderer *renderer, dip_node parent, dip_point center, double radius, Icon icon,
               dip_color color);
void add_button(dip_renderer *renderer, dip_node parent, dip_box box, const char *caption);

/* ---- The cards ---- */

/* The state of the charge, which is a function of time alone. */
typedef struct Reading {
    double percent, kilowatts, celsius, kilowatt_hours;
} Reading;

Reading reading_at(double seconds);

typedef struct Gauge {
    dip_node arc;
    Text value;
    float radius, width;
    dip_color from, to;
} Gauge;

typedef struct Battery {
    Gauge charge, power, heat;
    Text remaining;
} Battery;

void battery_create(dip_renderer *renderer, Battery *battery, dip_box box);
void battery_update(dip_renderer *renderer, const Battery *battery, Reading reading);

typedef struct Chart {
    dip_node area, line, marker;
    int width, height; /* Of the plot. */
} Chart;

void chart_create(dip_renderer *renderer, Chart *chart, dip_box box);
void chart_update(dip_renderer *renderer, const Chart *chart, double seconds);

/* Returns the group that sessions_scroll() moves. */
dip_node sessions_create(dip_renderer *renderer, dip_box box, dip_svg icons);
void sessions_scroll(dip_renderer *renderer, dip_node rows, double seconds);

typedef struct Dialog {
    dip_node group, card;
    bool open;
    double changed_seconds; /* When it last began to open or close. */
} Dialog;

void dialog_create(dip_renderer *renderer, Dialog *dialog, dip_svg icons);
void dialog_set_open(dip_renderer *renderer, Dialog *dialog, bool open);

/* The clock stands still in a pause, so the dialog then opens and closes without its fade. */
void dialog_update(dip_renderer *renderer, Dialog *dialog, bool paused);

#endif
