/* What the demos share: the keys, their legend, the counters in the title and a few helpers. */
#ifndef DEMO_H
#define DEMO_H

#include <diptych/diptych.h>

#define TAU 6.283185307179586

/* The scenes are composed for a stage of this size, in world units. */
enum {
    STAGE_WIDTH = 1280,
    STAGE_HEIGHT = 720
};

typedef struct Demo {
    const char *name;
    uint32_t seed;
    dip_layer overlay; /* This layer holds the legend. */
    dip_node legend;
    double legend_width;
    dip_stats titled_stats; /* The totals, and the time, when the title was last set. */
    double titled_seconds;
} Demo;

/* Call each of these from the dip_app_desc callback of the same name. */
bool demo_init(dip_renderer *renderer, Demo *demo);
void demo_frame(dip_renderer *renderer, Demo *demo);
void demo_resized(dip_renderer *renderer, const Demo *demo, dip_size logical);
void demo_event(dip_renderer *renderer, const dip_event *event);

/* Whether the event is a key's press that is meant for the demo. One with Control, Alt or Super
 * held is a shortcut of the browser or the system. */
bool demo_pressed(const dip_event *event);

/* If the event is a left click on something, returns true and says on what. */
bool demo_clicked(dip_renderer *renderer, const dip_event *event, dip_hit *hit);

/* The zoom at which the stage covers a view of this size. */
double demo_cover_zoom(dip_size size);

/* A number from `low` up to `high`. The sequence is the same on every run. */
double demo_random(Demo *demo, double low, double high);

#endif
