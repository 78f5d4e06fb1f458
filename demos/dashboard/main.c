/* The screen of a charging station, made of groups: cards, clips, a mask, a glow and a blurred
 * backdrop. It sets every value on every frame, and only what has changed is repainted. */
#include "dashboard.h"

#include <math.h>
#include <stdio.h>

/* The dialog shows by itself between these times, unless the user has opened or closed it. */
#define DIALOG_FROM_SECONDS 1.5
#define DIALOG_UNTIL_SECONDS 4.0
#define DOLLARS_PER_KILOWATT_HOUR 0.42

typedef struct Dashboard {
    Demo demo;
    Battery battery;
    Chart chart;
    dip_node sessions;
    Text status, energy, cost, elapsed;
    Dialog dialog;
    bool touched;
} Dashboard;

/* The charge starts again from 68% whenever it reaches its limit. */
Reading reading_at(double seconds)
{
    double gained = fmod(fmax(seconds, 0) / 3, 22);
    return (Reading){.percent = 68 + gained,
                     .kilowatts = 102 + 20 * sin(0.37 * seconds + 0.9) + 9 * sin(1.1 * seconds) +
                                  3 * sin(2.7 * seconds + 2),
                     .celsius = 33 + gained / 4,
                     .kilowatt_hours = 36.2 + 0.75 * gained};
}

/* Returns the text of the status. */
static Text add_header(dip_renderer *renderer, dip_svg icons)
{
    dip_node header = add_group(renderer, (dip_node){0}, (dip_point){32, 24}, NULL);
    add_badge(renderer, header, (dip_point){22, 22}, 22, (Icon){icons, "charger"}, INDIGO);
    text_create(renderer, header, (dip_point){58, 20}, "Harbour Quay",
                (TextStyle){23, NAVY, BOLD, 0});
    text_create(renderer, header, (dip_point){58, 41}, "Bay 4, up to 150 kW",
                (TextStyle){14, SLATE, REGULAR, 0});

    dip_node status = add_group(renderer, header, (dip_point){996, 4}, NULL);
    add_shape(renderer, status,
              &(dip_shape){.box = {0, 0, 220, 36}, .radius = 18, .color = faded(TEAL, 0.15)});
    add_shape(renderer, status, &(dip_shape){.box = {16, 14, 8, 8}, .radius = 4, .color = TEAL});
    Text text = text_create(renderer, status, (dip_point){35, 23}, "",
                            (TextStyle){16, {6, 122, 104, 255}, REGULAR, 0});
    text.tail = (dip_text_run){.weight = BOLD};
    return text;
}

/* The picture is several sprites of the harbour demo. They are composed first, so that the clip
 * rounds them as one and none shows along the edge of another. */
static bool add_picture(dip_renderer *renderer, dip_box box)
{
    static const struct {
        const char *file;
        dip_point position;
    } PARTS[] = {{DEMO_ASSETS "harbour-sky.png", {0, 0}},
                 {DEMO_ASSETS "harbour-lake.png", {0, 448}},
                 {DEMO_ASSETS "harbour-shore.png", {0, 0}}};
    dip_node card = add_card(renderer, (dip_node){0}, box, NULL);
    dip_shape outline = {.box = {0, 0, box.width, box.height}, .radius = CARD_RADIUS};
    dip_node picture = add_group(renderer, card, (dip_point){0},
                                 &(dip_group_desc){.clip = &outline, .isolated = true});
    dip_node harbour = add_group(renderer, picture, (dip_point){-340, -24}, NULL);
    dip_node_set_scale(renderer, harbour, (dip_vec2){0.5F, 0.5F});
    for (size_t i = 0; i < sizeof PARTS / sizeof *PARTS; i++) {
        dip_texture texture = dip_texture_load(renderer, PARTS[i].file);
        if (!texture.id)
            return false;
        dip_sprite_create(renderer, &(dip_sprite_desc){.texture = texture,
                                                       .parent = harbour,
                                                       .position = PARTS[i].position});
    }

    dip_gradient_stop stops[] = {{0.6F, {0}}, {1, faded(NAVY, 0.85)}};
    dip_gradient shade = {.to = {0, box.height}, .stops = stops, .stop_count = 2};
    add_shape(renderer, picture, &(dip_shape){.box = outline.box, .gradient = &shade});
    text_create(renderer, picture, (dip_point){CARD_PADDING, box.height - 46}, "While you wait",
                (TextStyle){19, WHITE, BOLD, 0});
    text_create(renderer, picture, (dip_point){CARD_PADDING, box.height - 24},
                "Take a walk to the lighthouse", (TextStyle){14, MIST, REGULAR, 0});
    return true;
}

/* Adds a small card with one figure on it, and returns the figure's text. */
static Text add_figure(dip_renderer *renderer, double top, const char *name, Icon icon,
                       dip_color color)
{
    dip_node card = add_card(renderer, (dip_node){0}, (dip_box){416, top, 248, 80}, NULL);
    add_badge(renderer, card, (dip_point){42, 40}, 22, icon, color);
    text_create(renderer, card, (dip_point){80, 31}, name, (TextStyle){14, SLATE, REGULAR, 0});
    Text text =
        text_create(renderer, card, (dip_point){80, 59}, "", (TextStyle){24, NAVY, BOLD, 0});
    text.tail = (dip_text_run){.size = 16, .weight = REGULAR, .color = &SLATE};
    return text;
}

static bool init(dip_renderer *renderer, void *user)
{
    Dashboard *dashboard = user;
    dip_svg icons = dip_svg_load(renderer, DEMO_ASSETS "dashboard-icons.svg");
    if (!icons.id)
        return false;
    dip_set_clear_color(renderer, (dip_color){236, 239, 248, 255});
    dashboard->status = add_header(renderer, icons);
    battery_create(renderer, &dashboard->battery, (dip_box){32, 88, 360, 576});
    chart_create(renderer, &dashboard->chart, (dip_box){416, 88, 536, 280});
    if (!add_picture(renderer, (dip_box){976, 88, 272, 280}))
        return false;
    dashboard->energy = add_figure(renderer, 392, "Energy added", (Icon){icons, "bolt"}, TEAL);
    dashboard->cost = add_figure(renderer, 488, "Cost so far", (Icon){icons, "card"}, INDIGO);
    dashboard->elapsed = add_figure(renderer, 584, "Plugged in for", (Icon){icons, "clock"}, AMBER);
    dashboard->sessions = sessions_create(renderer, (dip_box){688, 392, 560, 272}, icons);
    dialog_create(renderer, &dashboard->dialog, icons);
    return demo_init(renderer, &dashboard->demo);
}

static void frame(dip_renderer *renderer, void *user)
{
    Dashboard *dashboard = user;
    double seconds = dip_time(renderer);
    Reading reading = reading_at(floor(2 * seconds) / 2);
    battery_update(renderer, &dashboard->battery, reading);
    chart_update(renderer, &dashboard->chart, seconds);
    sessions_scroll(renderer, dashboard->sessions, seconds);

    char text[32];
    snprintf(text, sizeof text, "%.1f kW", reading.kilowatts);
    text_set(renderer, &dashboard->status, "Charging at ", text);
    snprintf(text, sizeof text, "%.1f", reading.kilowatt_hours);
    text_set(renderer, &dashboard->energy, text, " kWh");
    snprintf(text, sizeof text, "$%.2f", DOLLARS_PER_KILOWATT_HOUR * reading.kilowatt_hours);
    text_set(renderer, &dashboard->cost, text, "");
    snprintf(text, sizeof text, "%.0f", floor(reading.kilowatt_hours * 0.6));
    text_set(renderer, &dashboard->elapsed, text, " min");

    if (!dashboard->touched)
        dialog_set_open(renderer, &dashboard->dialog,
                        seconds >= DIALOG_FROM_SECONDS && seconds < DIALOG_UNTIL_SECONDS);
    dialog_update(renderer, &dashboard->dialog, dip_is_paused(renderer));
    demo_frame(renderer, &dashboard->demo);
}

/* The whole stage shows in a window of any shape, with the clear colour around it. */
static void resized(dip_renderer *renderer, dip_size logical, void *user)
{
    double zoom = fmin((double)logical.width / STAGE_WIDTH, (double)logical.height / STAGE_HEIGHT);
    dip_camera camera = {
        .position = {STAGE_WIDTH / 2.0, STAGE_HEIGHT / 2.0}, .anchor = {0.5F, 0.5F}, .zoom = zoom};
    dip_view_set_camera(renderer, dip_default_view(renderer), &camera);
    demo_resized(renderer, &((Dashboard *)user)->demo, logical);
}

static void handle_event(dip_renderer *renderer, const dip_event *event, void *user)
{
    Dashboard *dashboard = user;
    demo_event(renderer, event);
    bool click = event->type == DIP_EVENT_POINTER_DOWN && event->button == DIP_BUTTON_LEFT;
    bool enter = demo_pressed(event) && event->key == DIP_KEY_ENTER;
    if (click || enter) {
        dashboard->touched = true;
        dialog_set_open(renderer, &dashboard->dialog, !dashboard->dialog.open);
    }
}

int main(int argc, char **argv)
{
    Dashboard dashboard = {.demo.name = "Diptych dashboard"};
    dip_app_desc app = {.title = dashboard.demo.name,
                        .config.backend = DIP_BACKEND_BITMAP,
                        .user = &dashboard,
                        .init = init,
                        .frame = frame,
                        .resized = resized,
                        .event = handle_event};
    return dip_run(&app, argc, argv);
}
