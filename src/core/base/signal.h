/* A signal is a flag that any thread may raise, and that one thread sleeps on. It lets another
 * thread end the sleep of a loop that paints on demand. */
#ifndef DIP_CORE_BASE_SIGNAL_H
#define DIP_CORE_BASE_SIGNAL_H

#include "core/base/thread.h"

typedef struct Signal {
    Lock lock;
    Condition changed;
    bool raised;
    void (*interrupt)(void *context); /* Set while the sleeper sleeps on something else. */
    void *context;
} Signal;

void dip_signal_init(Signal *signal);
void dip_signal_destroy(Signal *signal);

void dip_signal_raise(Signal *signal);

/* Sleeps until the signal is raised, or for `seconds`, which may be INFINITY. Then lowers it. */
void dip_signal_wait(Signal *signal, double seconds);

/* These bracket a sleep on something else, which `interrupt` can end from another thread. If the
 * signal is raised already, dip_signal_begin_wait() lowers it and returns false. Otherwise
 * dip_signal_end_wait() must follow. */
bool dip_signal_begin_wait(Signal *signal, void (*interrupt)(void *context), void *context);
void dip_signal_end_wait(Signal *signal);

#endif
