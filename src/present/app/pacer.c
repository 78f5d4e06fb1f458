/* Holds a loop to the display's refresh, whether or not presenting waits for it.
 *
 * Turns are due one period apart, counted from when the last was due and not from when the sleep
 * ended, so oversleeping never adds up. A turn that fills nearly a whole period was either slow or
 * held by a swap that waits for the display. Then the next starts at once and the grid moves to
 * it: nothing is caught up, and a display that is a little faster than its nominal rate sets the
 * pace instead of beating against the grid. */
#include "present/app/pacer.h"

static const double nearly_whole = 0.9;

double dip_pacer_next(Pacer *pacer, double now, double period)
{
    if (now - pacer->turn_start >= nearly_whole * period)
        pacer->turn_start = now;
    else
        pacer->turn_start += period;
    return pacer->turn_start - now;
}
