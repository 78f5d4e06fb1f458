/* Translates the DOM's events, and its gamepads, into their portable form. */
#ifndef DIP_PRESENT_HOSTS_WEB_INPUT_H
#define DIP_PRESENT_HOSTS_WEB_INPUT_H

#include "present/hosts/gamepads.h"
#include "present/hosts/web/page_input.h"

/* Translates the container's current event, on a canvas of this size, but for its logical position
 * and its `string`, which is the field `data`. */
dip_event dip_web_translate_event(Container container, dip_size points);

/* Posts events for the gamepads that have come or gone, and for what has changed on the others. */
void dip_web_read_gamepads(Gamepads *gamepads, Container container);

/* These take a KeyboardEvent's `code` and `key`, and the `character` that page_input.h describes.
 */
int32_t dip_web_scancode(const char *code);
int32_t dip_web_key(const char *code, const char *name, int32_t character);

#endif
