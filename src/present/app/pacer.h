/* The pacer holds a loop to the display's refresh, whether or not presenting waits for it. */
#ifndef DIP_PRESENT_APP_PACER_H
#define DIP_PRESENT_APP_PACER_H

typedef struct Pacer {
    double turn_start; /* When the current turn of the loop was due to begin. */
} Pacer;

/* Ends a turn at `now`, and returns how long to sleep before the next. All times are in seconds. */
double dip_pacer_next(Pacer *pacer, double now, double period);

#endif
