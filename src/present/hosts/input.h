/* The part of input that is the same on every host: the delivery of events, the state of text
 * input, and a clipboard for hosts that have none. */
#ifndef DIP_PRESENT_HOSTS_INPUT_H
#define DIP_PRESENT_HOSTS_INPUT_H

#include "present/hosts/event_queue.h"

typedef enum TextInput {
    TEXT_INPUT_UNSET, /* The program has not said, and gets whatever is typed. */
    TEXT_INPUT_ON,
    TEXT_INPUT_OFF
} TextInput;

typedef struct RendererInput {
    EventQueue posted; /* Events that the library made, which go before the host's own. */
    char *clipboard;   /* NULL while it is empty, and unused if the host has a clipboard. */

    TextInput text;
    dip_box caret;     /* In logical pixels. */
    dip_rect area;     /* The caret as the host was last given it, in points. */
    bool host_is_told; /* The host has been given `text` and `area`. */
} RendererInput;

/* Queues an event for the program, and ends the renderer's next sleep. Returns false after
 * reporting a lack of memory. */
bool dip_post_event(dip_renderer *renderer, dip_event event);

/* Takes the next event as the host gives it, before dip_finish_event(). */
bool dip_next_event(dip_renderer *renderer, dip_event *event);

/* Readies an event for the program: gives a pointer its logical position, and turns text that was
 * not asked for into DIP_EVENT_OTHER. */
void dip_finish_event(dip_renderer *renderer, dip_event *event);

/* Tells the host of a change to text input, or to where the caret is in the window. */
void dip_follow_caret(dip_renderer *renderer);

void dip_input_free(dip_renderer *renderer);

#endif
