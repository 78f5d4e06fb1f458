/* Times how long a program has changed nothing. lull.h says why. */
#include "present/lull.h"

#include "core/base/geometry.h"

#define REST_AFTER_SECONDS 3.0
/* A program with a deadline nearer than that is soon woken, and would otherwise never sleep. */
#define REST_BEFORE_DEADLINE_SECONDS 0.25
/* A stall is no sign of rest, since the steps that it dropped might have changed something. */
#define LONGEST_GAP_SECONDS 0.1

bool dip_lull_end_frame(Lull *lull, double elapsed, double until_deadline)
{
    Activity activity = lull->activity;
    lull->activity = (Activity){.was_scheduled = activity.was_scheduled && activity.awaits_step};
    lull->seconds += min_real(elapsed - lull->last_elapsed, LONGEST_GAP_SECONDS);
    lull->last_elapsed = elapsed;
    /* A blinking caret or a ticking clock must not keep the loop awake between its changes. */
    if (activity.has_news ||
        ((activity.has_changed || activity.was_woken) && !activity.was_scheduled))
        lull->seconds = 0;

    bool is_over =
        lull->seconds >=
        (until_deadline < REST_AFTER_SECONDS ? REST_BEFORE_DEADLINE_SECONDS : REST_AFTER_SECONDS);
    lull->callbacks_animate = !is_over && (lull->callbacks_animate || activity.callback_edited);
    return !is_over && (lull->callbacks_animate || activity.loop_edited);
}
