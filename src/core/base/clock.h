/* The real clock. */
#ifndef DIP_CORE_BASE_CLOCK_H
#define DIP_CORE_BASE_CLOCK_H

/* Monotonic, from an arbitrary start. */
double dip_clock_seconds(void);

void dip_sleep(double seconds);

#endif
