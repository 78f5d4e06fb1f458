/* What the web host asks of the page for input. page_input.js defines the events, page_text.js the
 * clipboard and text input, and page_gamepads.js the gamepads. */
#ifndef DIP_PRESENT_HOSTS_WEB_PAGE_INPUT_H
#define DIP_PRESENT_HOSTS_WEB_PAGE_INPUT_H

#include "present/hosts/web/page.h"

/* Moves on to the next DOM event, if there is one. Its fields are read by their DOM names, and one
 * that it lacks is 0 or "". `x` and `y` are fractions of the canvas; `character` is the code
 * point that a key types with no modifier held, where that is known. */
bool dip_container_next_event(Container container);
bool dip_container_has_event(Container container);
double dip_container_event_number(Container container, const char *field);
/* Copies as much of a field as fits, and returns the length of all of it, in bytes of UTF-8. */
size_t dip_container_event_text(Container container, const char *field, char *text,
                                size_t capacity);

/* Whether the tab has been hidden or shown since this was last asked. */
bool dip_container_was_hidden(Container container);
bool dip_container_has_focus(Container container);
bool dip_container_is_fullscreen(Container container);

void dip_container_set_clipboard(Container container, const char *text);
/* The answer is an event of the type "clipboard", with the text in `data`. */
void dip_container_request_clipboard(Container container);
/* `area` is in CSS pixels, or NULL to turn text input off. While it is on, there are events of the
 * type "composition", with `data` and with a `caret` in bytes. */
void dip_container_set_text_input(Container container, const dip_rect *area);

/* Reads the gamepads that have the standard mapping, and returns how many there are. The functions
 * that follow take an index into that reading. */
int32_t dip_page_read_gamepads(void);
/* Returns a number that stays the same for as long as the gamepad is connected. */
int32_t dip_page_gamepad_device(int32_t index);
void dip_page_gamepad_name(int32_t index, char *name, size_t capacity);
/* `button` and `axis` are numbers of the standard mapping. One that the gamepad lacks is at rest.
 */
bool dip_page_gamepad_pressed(int32_t index, int32_t button);
float dip_page_gamepad_button(int32_t index, int32_t button);
float dip_page_gamepad_axis(int32_t index, int32_t axis);

#endif
