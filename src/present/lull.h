/* Decides, in on-demand mode, whether a frame that changed nothing means that the program is at
 * rest.
 *
 * It may not: a slow fade sets the same colour for several frames in a row, and looks just like a
 * program that sets the same colour for ever. Only time tells them apart, so a program that is
 * still making edits keeps getting frames until they have changed nothing for a while. After that
 * it *polls*: it sleeps for a second at a time, and is owed the steps of each such sleep. Only a
 * program that has stopped making edits sleeps for good. */
#ifndef DIP_PRESENT_LULL_H
#define DIP_PRESENT_LULL_H

#include <stdbool.h>

/* What happened in one scene frame, and since the frame before. */
typedef struct Activity {
    bool has_changed;     /* The picture changed, or something that a view may come to show. */
    bool has_news;        /* An event or a request came. */
    bool was_woken;       /* A sleep ended, or a deadline came. */
    bool was_scheduled;   /* An animation's step was due, or one in a series of deadlines. */
    bool callback_edited; /* A callback set or drew something, even if that changed nothing. */
    bool loop_edited;     /* The program did so between paints. */
    bool awaits_step;     /* The program's response may not come until a later frame. */
} Activity;

typedef struct Lull {
    Activity activity;      /* Gathered for the next scene frame. */
    double seconds;         /* The time since the program last changed anything, or was woken. */
    double last_elapsed;    /* Cadence.elapsed at the last scene frame. */
    bool callbacks_animate; /* A callback has made an edit since the last rest. */

    /* These three are on the clock of Cadence.elapsed. */
    double polls_until; /* When polling stops. Each edit by a callback puts it off. */
    double next_poll;   /* When the next poll is due, or zero if the program does not poll. */
    double wake_due;    /* When an undisturbed sleep ends, or zero if the program does not poll. */
    double slept;       /* Seconds slept since the last paint. */
} Lull;

/* Ends a scene frame. Returns whether the program may be in the middle of a slow change. */
bool dip_lull_end_frame(Lull *lull, double elapsed, double until_deadline);

/* Begins a paint. Returns whether it ends an undisturbed sleep of a program that polls. */
bool dip_lull_begin_paint(Lull *lull, double elapsed);

#endif
