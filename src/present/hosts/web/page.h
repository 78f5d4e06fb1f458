/* What the web host asks of the page. page.js defines it, and page_input.h has the input.
 *
 * A canvas can have only one kind of context in its life, so the page lends an element, the
 * container, and each start of a backend puts a new canvas in that. Input, focus and fullscreen
 * belong to the container, and so outlast a switch. Containers and canvases are known by numbers,
 * and zero means none. */
#ifndef DIP_PRESENT_HOSTS_WEB_PAGE_H
#define DIP_PRESENT_HOSTS_WEB_PAGE_H

#include <diptych/base.h>

typedef int32_t Container;
typedef int32_t Easel; /* A canvas element. The word `canvas` is taken by immediate drawing. */

/* Returns zero where there is no document, as in a worker. An element that has no height of its own
 * takes the proportions of this size. */
Container dip_container_open(int32_t width, int32_t height);
void dip_container_close(Container container);
void dip_container_set_title(const char *title);
void dip_container_set_cursor(Container container, const char *css_name);
void dip_container_set_fullscreen(Container container, bool fullscreen);

/* Creates a canvas in no container yet. Emscripten's functions find it as "!diptych" and its
 * number. */
Easel dip_easel_create(void);
bool dip_easel_use_2d(Easel easel);
/* Makes the first vertex the provoking one in the canvas's WebGL context, if the browser can. */
void dip_easel_use_first_vertex(Easel easel);
void dip_easel_show(Easel easel, Container container);
/* With `keeps_picture` the canvas stays on the page, until another is shown in the same element. */
void dip_easel_destroy(Easel easel, bool keeps_picture);

/* Gives the canvas's size on the screen, in device pixels and in CSS pixels. */
void dip_easel_measure(Easel easel, dip_size *pixels, dip_size *points);
/* Asks for a drawing buffer of `size`, and changes that to what the browser gave. */
void dip_easel_resize(Easel easel, dip_size *size);
/* Counts the times that the canvas lost its context, and its contents with it. */
uint32_t dip_easel_losses(Easel easel);
bool dip_easel_is_lost(Easel easel);
/* `pixels` is the whole canvas, as tightly packed, opaque RGBA. */
void dip_easel_put(Easel easel, const void *pixels, const dip_rect *rects, size_t count);

/* Copies a key of the address's query and its value. Returns false past the last. */
bool dip_page_query(size_t index, char *key, char *value, size_t capacity);
/* Tells the page that the program has ended, through Module.onExit. */
void dip_page_exit(int status);

#endif
