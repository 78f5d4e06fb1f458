/* Refresh queues: for each layer, the world rectangles that have changed on it. They stay in world
 * units because each view shows the layer somewhere else. */
#ifndef DIP_BITMAP_REFRESH_H
#define DIP_BITMAP_REFRESH_H

#include "bitmap/pages.h"
#include "core/record/plan.h"

enum {
    /* A queue that fills is projected there and then. So memory is bounded, no number of changes
     * forces a full repaint, and it is soon known when everything is dirty. */
    QUEUE_LENGTH = 32
};

typedef struct RefreshQueue {
    size_t count;
    Box boxes[QUEUE_LENGTH];
    int32_t margins[QUEUE_LENGTH];
} RefreshQueue;

typedef ARRAY(RefreshQueue) RefreshQueues; /* By layer slot. */

/* Gives every layer of the scene a queue. */
bool dip_refresh_reserve(dip_renderer *renderer, RefreshQueues *queues);

void dip_refresh_add(RefreshQueues *queues, const Damage *damage, const Plan *plan,
                     const Pages *pages);

/* Empties every queue into the dirty regions of the pages that show its layer. */
void dip_refresh_flush(RefreshQueues *queues, const Plan *plan, const Pages *pages);

#endif
