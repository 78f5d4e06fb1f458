/* What the demos share: the keys, their legend, the counters in the title and a few helpers. */
#include "demo.h"

#include <math.h>
#include <stdio.h>

#define TITLE_INTERVAL_SECONDS 0.5

/* These are in the order of dip_filter. */
static const char *const FILTERS[] = {"linear", "nearest", "sharp"};

bool demo_init(dip_renderer *renderer, Demo *demo)
{
    dip_texture texture = dip_texture_load(renderer, DEMO_ASSETS "legend.png");
    if (!texture.id)
        return false;
    demo->overlay = dip_layer_create(renderer, &(dip_layer_desc){.flags = DIP_LAYER_OVERLAY});
    dip_sprite_desc legend = {.texture = texture, .layer = demo->overlay, .pivot = {0.5F, 1}};
    demo->legend = dip_sprite_create(renderer, &legend);
    demo->legend_size = dip_texture_get_size(renderer, texture);
    return true;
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
    double pixels = frames * paint->logical.width * paint->logical.height;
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
             demo->paused ? " | paused" : "");
    dip_set_title(renderer, title);
    demo->titled_stats = *now;
    demo->titled_seconds += seconds;
}

void demo_resized(dip_renderer *renderer, const Demo *demo, dip_size logical)
{
    /* The legend is painted at twice its size on the stage. A narrow view shrinks it to fit. */
    double widest = 0.94 * logical.width / demo->legend_size.width;
    float scale = (float)fmin(demo_cover_zoom(logical) / 2, widest);
    dip_point bottom = {logical.width / 2.0, logical.height - round(28.0 * scale)};
    dip_sprite_set_scale(renderer, demo->legend, (dip_vec2){scale, scale});
    dip_sprite_set_position(renderer, demo->legend, bottom);
}

void demo_event(dip_renderer *renderer, Demo *demo, const dip_event *event)
{
    if (event->type != DIP_EVENT_KEY_DOWN || event->repeat)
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
        demo->fullscreen = !demo->fullscreen;
        dip_set_fullscreen(renderer, demo->fullscreen);
        break;
    case ' ':
        demo->paused = !demo->paused;
        dip_set_paused(renderer, demo->paused);
        break;
    case DIP_KEY_ESCAPE:
        dip_quit(renderer, 0);
        break;
    default:
        break;
    }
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
