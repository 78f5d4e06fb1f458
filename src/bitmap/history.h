/* What each of the last few presentations changed, so that a destination can be brought up to date
 * from however old it is. */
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
    int32_t known;  /* How many of the last presentations were made as the next will be. */
    Region painted; /* By the last scene frame. */
    Region missing; /* Scratch. */
} History;

/* dip_history_free() frees it even after a failure. */
bool dip_history_init(dip_renderer *renderer, History *history, dip_size size);
void dip_history_free(const dip_renderer *renderer, History *history);

/* Notes a scene frame. If repaints are being marked, the old marks have to be wiped as well. */
void dip_history_add_frame(History *history, const Region *painted, bool marking);

/* What a destination of this age lacks, or NULL if it has to be written whole. */
const Region *dip_history_missing(History *history, int32_t age);

void dip_history_add_presentation(History *history);

#endif
