/* A queue of portable events, which owns a copy of each one's `string`. */
#ifndef DIP_PRESENT_HOSTS_EVENT_QUEUE_H
#define DIP_PRESENT_HOSTS_EVENT_QUEUE_H

#include "core/base/memory.h"

#include <diptych/event.h>

/* A zeroed queue is empty. */
typedef struct EventQueue {
    ARRAY(dip_event) events;
    size_t next;
    char *lent; /* The string of the event that was taken last. */
} EventQueue;

static inline bool event_queue_is_empty(const EventQueue *queue)
{
    return queue->next == queue->events.count;
}

/* Returns false after reporting a lack of memory. */
bool dip_event_queue_push(dip_renderer *renderer, EventQueue *queue, dip_event event);
/* Returns false if the queue is empty. The event's string lasts until the next call. */
bool dip_event_queue_take(const dip_renderer *renderer, EventQueue *queue, dip_event *event);
void dip_event_queue_free(const dip_renderer *renderer, EventQueue *queue);

/* Returns NULL after reporting a lack of memory. */
char *dip_copy_string(dip_renderer *renderer, const char *string);

#endif
