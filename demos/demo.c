/* What the demos share: the keys, their legend, the counters in the title and a few helpers. */
#include "demo.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define TITLE_INTERVAL_SECONDS 0.5

/* These are in the order of dip_filter. */
static const char *const FILTERS[] = {"linear", "nearest", "sharp"};

static const char *const KEYS[][2] = {{"B", "Backend"},      {"F", "Filter"},    {"D", "Dirty"},
                                      {"F11", "Fullscreen"}, {"Space", "Pause"}, {"Esc", "Quit"},
                                      {"Click", "Play"}};
#define KEY_COUNT (sizeof KEYS / sizeof *KEYS)

static const dip_color CREAM = {251, 238, 221, 255};
static const dip_color INK = {26, 28, 56, 255};

/* The legend is one label, centred on its group's origin. Each key's name is a run, and the run's
 * box gives the place of the key cap behind it. */
static bool add_legend(dip_renderer *renderer, Demo *demo)
{
    char text[256] = "";
    dip_text_run runs[KEY_COUNT];
    for (size_t i = 0; i < KEY_COUNT; i++) {
        size_t used = strlen(text);
        const char *gap = i ? "\u2003\u2003" : "";
        size_t start = used + strlen(gap);
        runs[i] = (dip_text_run){start, start + strlen(KEYS[i][0]), .weight = 700, .color = &INK};
        snprintf(text + used, sizeof text - used, "%s%s\u2003%s", gap, KEYS[i][0], KEYS[i][1]);
    }
    dip_text_style style = {.size = 13,
                            .weight = 500,
                            .color = &CREAM,
                            .pivot = {0.5F, 0.5F},
                            .runs = runs,
                            .run_count = KEY_COUNT};
    dip_text_metrics metrics;
    if (dip_measure_text(renderer, text, &style, &metrics) != DIP_OK)
        return false;

    demo->legend = dip_group_create(renderer, &(dip_node_desc){.layer = demo->overlay}, NULL);
    demo->legend_width = metrics.box.width + 38;
    dip_node_desc inside = {.parent = demo->legend};
    dip_shape_create(renderer, &inside,
                     &(dip_shape){.box = {metrics.box.x - 21, -15, demo->legend_width, 30},
                                  .radius = 15,
                                  .color = {12, 14, 34, 160}});
    for (const dip_text_run *run = runs; run < runs + KEY_COUNT; run++) {
        dip_box name = {0};
        dip_text_boxes(renderer, text, &style, run->start, run->end, &name, 1, &(size_t){0});
        dip_shape cap = {.box = {name.x - 6, -9, name.width + 12, 18}, .radius = 4, .color = CREAM};
        dip_shape_create(renderer, &inside, &cap);
    }
    return dip_label_create(renderer, &inside, text, &style).id != 0;
}

bool demo_init(dip_renderer *renderer, Demo *demo)
{
    demo->overlay = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
    return add_legend(renderer, demo);
}

/* The library keeps totals, so a rate is the difference between two copies of them. */
void demo_frame(dip_renderer *renderer, Demo *demo)
{
    const dip_stats *now = dip_get_stats(renderer);
    const dip_stats *then = &demo->titled_stats;
    double seconds = dip_now(renderer) - demo->titled_seconds;
    double frames = (double)(now->scene_frames - then->scene_frames);
    if (seconds < TITLE_INTERVAL_SECONDS || frames == 0)
        return;

    const dip_paint_info *paint = dip_last_paint(renderer);
    double pixels = frames * paint->backbuffer.width * paint->backbuffer.height;
    const dip_config *config = dip_get_config(renderer);
    bool hides_dirty = config->show_dirty && paint->backend == DIP_BACKEND_GPU;
    char title[256];
    snprintf(title, sizeof title,
             "%s | %s, %s | %.0f paints/s | %.0f frames/s | %.0f draw calls | %.2f screens "
             "repainted%s%s",
             demo->name, dip_backend_name(paint->backend), FILTERS[config->filter],
             (double)(now->paints - then->paints) / seconds, frames / seconds,
             (double)(now->draw_calls - then->draw_calls) / frames,
             (double)(now->pixels_repainted - then->pixels_repainted) / pixels,
             hides_dirty ? " | dirty rectangles are bitmap only" : "",
             dip_is_paused(renderer) ? " | paused" : "");
    dip_set_title(renderer, title);
    demo->titled_stats = *now;
    demo->titled_seconds += seconds;
}

void demo_resized(dip_renderer *renderer, const Demo *demo, dip_size logical)
{
    /* The legend grows with the stage. A narrow view shrinks it to fit. */
    float scale = (float)fmin(demo_cover_zoom(logical), 0.94 * logical.width / demo->legend_width);
    dip_point center = {logical.width / 2.0, logical.height - round(28.0 * scale)};
    dip_node_set_scale(renderer, demo->legend, (dip_vec2){scale, scale});
    dip_node_set_position(renderer, demo->legend, center);
}

void demo_event(dip_renderer *renderer, const dip_event *event)
{
    if (event->type == DIP_EVENT_GAMEPAD_DOWN && event->button == DIP_GAMEPAD_START)
        dip_set_paused(renderer, !dip_is_paused(renderer));
    if (!demo_pressed(event))
        return;
    const dip_config *config = dip_get_config(renderer);
    bool on_gpu = dip_last_paint(renderer)->backend == DIP_BACKEND_GPU;
    switch (event->key) {
    case 'b':
        dip_configure(renderer, "backend", on_gpu ? "bitmap" : "gpu");
        break;
    case 'f':
        dip_configure(renderer, "filter", FILTERS[(config->filter + 1) % 3]);
        break;
    case 'd':
        dip_configure(renderer, "show-dirty", config->show_dirty ? "off" : "on");
        break;
    case DIP_KEY_F(11):
        dip_set_fullscreen(renderer, !dip_is_fullscreen(renderer));
        break;
    case ' ':
        dip_set_paused(renderer, !dip_is_paused(renderer));
        break;
    case DIP_KEY_ESCAPE:
        dip_quit(renderer, 0);
        break;
    default:
        break;
    }
}

bool demo_pressed(const dip_event *event)
{
    uint32_t shortcut = DIP_MODIFIER_CONTROL | DIP_MODIFIER_ALT | DIP_MODIFIER_SUPER;
    return event->type == DIP_EVENT_KEY_DOWN && !event->repeat && !(event->modifiers & shortcut);
}

bool demo_clicked(dip_renderer *renderer, const dip_event *event, dip_hit *hit)
{
    bool click = event->type == DIP_EVENT_POINTER_DOWN && event->button == DIP_BUTTON_LEFT;
    return click && event->inside &&
           dip_pick(renderer, event->position, &(dip_pick_desc){.mode = DIP_PICK_ALPHA}, hit) ==
               DIP_OK &&
           hit->found;
}

double demo_cover_zoom(dip_size size)
{
    return fmax((double)size.width / STAGE_WIDTH, (double)size.height / STAGE_HEIGHT);
}

double demo_random(Demo *demo, double low, double high)
{
    demo->seed = demo->seed * 1664525U + 1013904223U;
    return low + (high - low) * (demo->seed / 4294967296.0);
}
