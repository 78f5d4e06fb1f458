/* Turns paints, which come whenever the host likes, into two steady cadences: fixed simulation
 * steps, and scene frames at a target rate. Each paint gives a reading of the caller's clock. The
 * time since the last reading adds to the steps owed, and is compared with when the next frame is
 * due. */
#ifndef DIP_PRESENT_CADENCE_H
#define DIP_PRESENT_CADENCE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct Cadence {
    int32_t steps_per_second, max_steps;
    bool paused;
    double time_scale;

    double last_reading; /* The last reading of the caller's clock. */
    double last_gap;     /* The time between the last two readings. */
    double elapsed;      /* The sum of that clock's forward movement. */
    double animation;    /* `elapsed`, less the time spent paused, and times the scale. */
    double steps_owed;   /* The fraction of a step carried to the next paint. */

    int32_t fps; /* The rate that `frame_due` was set for; 0 before the first frame. */
    double frame_due;
} Cadence;

/* Returns how fast the animation clock is running. */
static inline double cadence_speed(const Cadence *cadence)
{
    return cadence->paused ? 0 : cadence->time_scale;
}

/* Moves the clocks to a new reading, and returns how many steps to run. */
int32_t dip_cadence_advance(Cadence *cadence, double reading);

/* Works as dip_cadence_advance(), but also owes the steps of an earlier rest of `rested` seconds,
 * and drops no steps. */
int32_t dip_cadence_catch_up(Cadence *cadence, double reading, double rested);

/* Moves the clocks to a new reading without owing any steps for that time. */
void dip_cadence_rest(Cadence *cadence, double reading);

/* Takes a reading and lets the time since the last one go uncounted. */
void dip_cadence_skip(Cadence *cadence, double reading);

/* Returns whether a scene frame is due, and if so schedules the next. A negative rate means every
 * paint. */
bool dip_cadence_take_frame(Cadence *cadence, int32_t fps);

#endif
