/* The system's clock and sleep, behind one interface for POSIX and Windows. */
#ifndef DIP_CORE_BASE_CLOCK_H
#define DIP_CORE_BASE_CLOCK_H

/* Returns a monotonic time, from an arbitrary start. */
double dip_clock_seconds(void);

void dip_sleep(double seconds);

#endif
