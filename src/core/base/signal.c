/* Signals, on POSIX threads. */
#include "core/base/signal.h"

#include <time.h>

#define LONGEST_WAIT_SECONDS 1e6

/* Where a wait cannot go by the monotonic clock, setting the date can shorten or lengthen one. */
#if defined(__APPLE__) || defined(_WIN32)
#define WAIT_CLOCK CLOCK_REALTIME
#else
#define WAIT_CLOCK CLOCK_MONOTONIC
#define CHOOSES_CLOCK
#endif

/* Nothing else runs in a page until its code returns, so nothing could end a wait. */
#ifdef __EMSCRIPTEN__
#define CAN_SLEEP false
#else
#define CAN_SLEEP true
#endif

void dip_signal_init(Signal *signal)
{
    *signal = (Signal){.raised = false};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
#ifdef CHOOSES_CLOCK
    pthread_condattr_setclock(&attributes, WAIT_CLOCK);
#endif
    pthread_cond_init(&signal->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&signal->lock, NULL);
}

void dip_signal_destroy(Signal *signal)
{
    pthread_cond_destroy(&signal->changed);
    pthread_mutex_destroy(&signal->lock);
}

void dip_signal_raise(Signal *signal)
{
    pthread_mutex_lock(&signal->lock);
    if (!signal->raised && signal->interrupt)
        signal->interrupt(signal->context);
    signal->raised = true;
    pthread_cond_signal(&signal->changed);
    pthread_mutex_unlock(&signal->lock);
}

void dip_signal_wait(Signal *signal, double seconds)
{
    struct timespec until;
    clock_gettime(WAIT_CLOCK, &until);
    seconds = (seconds < LONGEST_WAIT_SECONDS ? seconds : LONGEST_WAIT_SECONDS) +
              (double)until.tv_nsec * 1e-9;
    until.tv_sec += (time_t)seconds;
    until.tv_nsec = (long)((seconds - (double)(time_t)seconds) * 1e9);

    pthread_mutex_lock(&signal->lock);
    for (int error = 0; CAN_SLEEP && !signal->raised && !error;)
        error = pthread_cond_timedwait(&signal->changed, &signal->lock, &until);
    signal->raised = false;
    pthread_mutex_unlock(&signal->lock);
}

bool dip_signal_begin_wait(Signal *signal, void (*interrupt)(void *context), void *context)
{
    pthread_mutex_lock(&signal->lock);
    bool sleeps = !signal->raised;
    signal->raised = false;
    signal->interrupt = sleeps ? interrupt : NULL;
    signal->context = context;
    pthread_mutex_unlock(&signal->lock);
    return sleeps;
}

void dip_signal_end_wait(Signal *signal)
{
    pthread_mutex_lock(&signal->lock);
    signal->raised = false;
    signal->interrupt = NULL;
    pthread_mutex_unlock(&signal->lock);
}
