/* The two cadences: fixed simulation steps, and scene frames at a target rate. */
#ifndef DIP_PRESENT_CADENCE_H
#define DIP_PRESENT_CADENCE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Cadence {
    int32_t steps_per_second, max_steps;
    bool paused;

    double last_reading; /* Of the caller's clock. */
    double last_gap;     /* Between the last two readings. */
    double elapsed;      /* All forward movement of that clock. */
    double animation;    /* The same, less pauses. */
    double steps_owed;   /* Below one, between paints. */

    int32_t fps; /* What `frame_due` was worked out for; 0 before the first frame. */
    double frame_due;
} Cadence;

/* Moves the clocks to a new reading, and returns how many steps to run. */
int32_t dip_cadence_advance(Cadence *cadence, double reading);

/* The same, but the steps of an earlier rest of this many seconds are owed too, and none is
 * dropped.
 */
int32_t dip_cadence_catch_up(Cadence *cadence, double reading, double rested);

/* Moves the clocks likewise, but no steps are owed for it. */
void dip_cadence_rest(Cadence *cadence, double reading);

/* Takes a reading and lets the time since the last one go uncounted. */
void dip_cadence_skip(Cadence *cadence, double reading);

/* Whether a scene frame is due; if so, the next is scheduled. A negative rate is every paint. */
bool dip_cadence_take_frame(Cadence *cadence, int32_t fps);

#endif
