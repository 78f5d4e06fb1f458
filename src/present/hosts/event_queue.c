/* Queues events, and keeps their strings until they have been delivered. */
#include "present/hosts/event_queue.h"

#include <string.h>

char *dip_copy_string(dip_renderer *renderer, const char *string)
{
    size_t size = strlen(string) + 1;
    char *copy = dip_allocate(renderer, size, 1);
    return copy ? memcpy(copy, string, size) : NULL;
}

bool dip_event_queue_push(dip_renderer *renderer, EventQueue *queue, dip_event event)
{
    if (!ARRAY_RESERVE(renderer, queue->events, queue->events.count + 1))
        return false;
    if (event.string) {
        event.string = dip_copy_string(renderer, event.string);
        if (!event.string)
            return false;
    }
    queue->events.items[queue->events.count++] = event;
    return true;
}

bool dip_event_queue_take(const dip_renderer *renderer, EventQueue *queue, dip_event *event)
{
    dip_free(renderer, queue->lent);
    queue->lent = NULL;
    if (event_queue_is_empty(queue))
        return false;
    *event = queue->events.items[queue->next++];
    queue->lent = (char *)event->string;
    if (event_queue_is_empty(queue))
        queue->next = queue->events.count = 0;
    return true;
}

void dip_event_queue_free(const dip_renderer *renderer, EventQueue *queue)
{
    for (dip_event event; dip_event_queue_take(renderer, queue, &event);)
        continue;
    dip_free(renderer, queue->events.items);
    *queue = (EventQueue){0};
}
