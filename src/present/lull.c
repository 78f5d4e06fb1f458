/* Times how long a program has changed nothing. lull.h says why. */
#include "present/lull.h"

#include "core/base/geometry.h"

#define REST_AFTER_SECONDS 3.0
/* The shorter wait for a program whose deadline is nearer than REST_AFTER_SECONDS. It is soon
 * woken, and would otherwise never sleep. */
#define REST_BEFORE_DEADLINE_SECONDS 0.25
/* A stall is no sign of rest, since the steps that it dropped might have changed something. */
#define LONGEST_GAP_SECONDS 0.1

#define POLL_SECONDS 1.0
/* A fade that sets its colour only when that differs makes an edit only now and then. */
#define POLL_AFTER_EDIT_SECONDS 60.0
/* A timer that counts milliseconds may end a sleep this early. An earlier end is taken for input.
 */
#define EARLIEST_WAKE_SECONDS 0.002

bool dip_lull_begin_paint(Lull *lull, double elapsed)
{
    /* Input must not act on the steps from before it came, and a much later end is a stall. */
    double late = elapsed - lull->wake_due;
    bool is_on_time = lull->wake_due > 0 && !lull->activity.has_news &&
                      late >= -EARLIEST_WAKE_SECONDS && late <= POLL_SECONDS;
    /* A poll is no sign that anything is about to begin. */
    if (is_on_time && elapsed >= lull->next_poll - EARLIEST_WAKE_SECONDS &&
        !lull->activity.was_scheduled)
        lull->activity.was_woken = false;
    return is_on_time;
}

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
    if (activity.callback_edited)
        lull->polls_until = elapsed + POLL_AFTER_EDIT_SECONDS;
    bool polls = elapsed < lull->polls_until || activity.loop_edited;
    lull->next_poll = polls ? elapsed + POLL_SECONDS : 0;
    return !is_over && (lull->callbacks_animate || activity.loop_edited);
}
