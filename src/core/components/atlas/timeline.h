/* A timeline says which step of an animation shows when. Time is in whole microseconds, so a step
 * never ends a little early or late, however long the animation has played. */
#ifndef DIP_CORE_COMPONENTS_ATLAS_TIMELINE_H
#define DIP_CORE_COMPONENTS_ATLAS_TIMELINE_H

#include <diptych/atlas.h>

#define MICROSECONDS 1e6

typedef struct Timeline {
    const dip_animation_step *steps;
    const int64_t *starts; /* The start of each step, and then the end of the last. */
    int32_t step_count;
    dip_play_mode mode;
    bool reversed;
    int32_t passes; /* Zero means that the animation never ends. */
} Timeline;

typedef struct Moment {
    int32_t frame;
    double seconds_left; /* The time until the next step or the end; INFINITY once it has ended. */
} Moment;

/* Finds what shows at a time. `playback` must have been checked, with its speed filled in. */
Moment dip_timeline_at(Timeline timeline, const dip_playback *playback, double seconds);

#endif
