/* Counts the simulation steps that are owed, and schedules scene frames. */
#include "present/cadence.h"

#include "core/base/geometry.h"

/* This tolerance makes 1/60 s two steps of 1/120 s, however each was rounded. */
#define STEP_TOLERANCE 1e-6
/* A frame may be taken at most this much of a period early. Paints at the target rate then all get
 * one despite jitter, while paints at twice the rate still get every other. */
#define FRAME_TOLERANCE 0.25

static double advance(Cadence *cadence, double reading)
{
    double passed = max_real(reading - cadence->last_reading, 0);
    cadence->last_reading = reading;
    cadence->last_gap = passed;
    cadence->elapsed += passed;
    if (cadence_speed(cadence) == 0)
        return 0;
    passed *= cadence->time_scale;
    cadence->animation += passed;
    cadence->steps_owed += passed * cadence->steps_per_second;
    double due = floor(cadence->steps_owed + STEP_TOLERANCE);
    cadence->steps_owed -= due;
    return due;
}

int32_t dip_cadence_advance(Cadence *cadence, double reading)
{
    double most = cadence->max_steps * ceil(max_real(cadence->time_scale, 1));
    return (int32_t)min_real(advance(cadence, reading), min_real(most, INT32_MAX));
}

int32_t dip_cadence_catch_up(Cadence *cadence, double reading, double rested)
{
    if (cadence_speed(cadence) > 0)
        cadence->steps_owed += rested * cadence->steps_per_second;
    return (int32_t)min_real(advance(cadence, reading), INT32_MAX);
}

void dip_cadence_rest(Cadence *cadence, double reading)
{
    double owed = cadence->steps_owed;
    dip_cadence_advance(cadence, reading);
    cadence->steps_owed = owed;
}

void dip_cadence_skip(Cadence *cadence, double reading)
{
    cadence->last_reading = reading;
}

bool dip_cadence_take_frame(Cadence *cadence, int32_t fps)
{
    bool rate_is_new = fps != cadence->fps;
    cadence->fps = fps;
    if (fps < 0)
        return true;
    double period = 1.0 / fps;
    double late = cadence->elapsed - cadence->frame_due;
    /* When paints come faster, the limit lies halfway between two paints. If it fell on one, jitter
     * would choose between that paint and the next. */
    double tolerance = min_real(FRAME_TOLERANCE * period, cadence->last_gap / 2);
    if (!rate_is_new && late < -tolerance)
        return false;
    /* Keeping to the grid holds the average rate. After a stall it starts afresh, with no burst. */
    if (rate_is_new || late > period)
        cadence->frame_due = cadence->elapsed;
    cadence->frame_due += period;
    return true;
}
