/* The history remembers which cells each of the last few presentations changed. A destination whose
 * contents are some frames old is brought up to date by writing the union of those changes. */
#ifndef DIP_BITMAP_HISTORY_H
#define DIP_BITMAP_HISTORY_H

#include "core/base/region.h"
#include "core/base/renderer.h"

enum {
    OLDEST_AGE = 4 /* An older destination is written whole. */
};

typedef struct History {
    /* [0] is what has changed since the last presentation, [1] what that one changed, and so on. */
    Region changes[OLDEST_AGE];
    int32_t known;    /* How many of the last presentations had the same settings as the next. */
    Region painted;   /* The cells that the last scene frame repainted. */
    Region differing; /* The bits of those that came out different. It is clear between frames. */
    Region latest;    /* The cells that the last scene frame changed. */
    Region missing;   /* Holds the result of the functions below. */
} History;

/* Call dip_history_free() afterwards even if this fails. */
bool dip_history_init(dip_renderer *renderer, History *history, dip_size size);
void dip_history_free(const dip_renderer *renderer, History *history);

/* Notes a scene frame. If it `was_compared`, only its differing cells have changed. If repaints are
 * being marked, the old marks have to be wiped as well. */
void dip_history_add_frame(History *history, const Region *painted, bool was_compared,
                           bool marking);

static inline bool history_knows(const History *history, int32_t age)
{
    return age > 0 && age <= history->known;
}

/* Returns the cells that a destination of this age lacks, or NULL if all must be written. */
const Region *dip_history_missing(History *history, int32_t age);
/* Returns those cells, or all if it lacks all, less the latest. */
const Region *dip_history_missing_bar_latest(History *history, int32_t age);

void dip_history_add_presentation(History *history);

#endif
