/* Translates the DOM's keyboard, pointer and focus events into their portable form. */
#ifndef DIP_PRESENT_HOSTS_WEB_INPUT_H
#define DIP_PRESENT_HOSTS_WEB_INPUT_H

#include "present/hosts/web/page.h"

#include <diptych/event.h>

/* Translates the container's current event, on a canvas of this size, but for its logical position.
 */
dip_event dip_web_translate_event(Container container, dip_size points);

/* These take a KeyboardEvent's `code` and `key`, and the `character` that page.h describes. */
int32_t dip_web_scancode(const char *code);
int32_t dip_web_key(const char *code, const char *name, int32_t character);

#endif
