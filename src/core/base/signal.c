/* Raises a signal, and waits for one. */
#include "core/base/signal.h"

#include "core/base/clock.h"

#define LONGEST_WAIT_SECONDS 1e6

/* Nothing else runs in a page until its code returns, so nothing could end a wait. */
#ifdef __EMSCRIPTEN__
#define CAN_SLEEP false
#else
#define CAN_SLEEP true
#endif

void dip_signal_init(Signal *signal)
{
    *signal = (Signal){.raised = false};
    dip_condition_init(&signal->changed);
    dip_lock_init(&signal->lock);
}

void dip_signal_destroy(Signal *signal)
{
    dip_condition_destroy(&signal->changed);
    dip_lock_destroy(&signal->lock);
}

void dip_signal_raise(Signal *signal)
{
    dip_lock(&signal->lock);
    if (!signal->raised && signal->interrupt)
        signal->interrupt(signal->context);
    signal->raised = true;
    dip_condition_wake_one(&signal->changed);
    dip_unlock(&signal->lock);
}

void dip_signal_wait(Signal *signal, double seconds)
{
    double left = seconds < LONGEST_WAIT_SECONDS ? seconds : LONGEST_WAIT_SECONDS;
    double until = dip_clock_seconds() + left;
    dip_lock(&signal->lock);
    while (CAN_SLEEP && !signal->raised && left > 0) {
        dip_condition_wait_for(&signal->changed, &signal->lock, left);
        left = until - dip_clock_seconds();
    }
    signal->raised = false;
    dip_unlock(&signal->lock);
}

bool dip_signal_begin_wait(Signal *signal, void (*interrupt)(void *context), void *context)
{
    dip_lock(&signal->lock);
    bool sleeps = !signal->raised;
    signal->raised = false;
    signal->interrupt = sleeps ? interrupt : NULL;
    signal->context = context;
    dip_unlock(&signal->lock);
    return sleeps;
}

void dip_signal_end_wait(Signal *signal)
{
    dip_lock(&signal->lock);
    signal->raised = false;
    signal->interrupt = NULL;
    dip_unlock(&signal->lock);
}
