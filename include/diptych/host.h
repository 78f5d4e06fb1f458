/** @file
 * A host is where paints go: a window, a buffer in memory, or an unseen destination. A renderer has
 * one at a time, and a new one replaces the old. sdl.h and gl.h add the caller's own window and GL
 * context. */
#ifndef DIPTYCH_HOST_H
#define DIPTYCH_HOST_H

#include "base.h"

DIP_BEGIN_DECLS

/** Formats with alpha are premultiplied. RGB565 rounds each channel to nearest, unless
 * dip_config::dither is set. */
typedef enum dip_pixel_format {
    DIP_FORMAT_RGBA = 0,          /**< Bytes R, G, B, A. */
    DIP_FORMAT_BGRA = 1,          /**< Bytes B, G, R, A. */
    DIP_FORMAT_XRGB = 2,          /**< 32-bit words 0xFFRRGGBB: bytes B, G, R, 255. */
    DIP_FORMAT_RGB565 = 3,        /**< 16-bit words, low byte first. */
    DIP_FORMAT_RGB565_SWAPPED = 4 /**< High byte first, as SPI panels take them. */
} dip_pixel_format;

/** How far the picture is turned clockwise in a buffer. */
typedef enum dip_rotation {
    DIP_ROTATION_0 = 0,
    DIP_ROTATION_90 = 1,
    DIP_ROTATION_180 = 2,
    DIP_ROTATION_270 = 3
} dip_rotation;

typedef struct dip_pixel_buffer {
    /** The memory, at any alignment. May be NULL only if a side of `size` is zero. */
    void *pixels;
    dip_size size;
    size_t pitch; /**< Bytes from one row to the next. Default: tightly packed. */
    dip_pixel_format format;
    dip_rotation rotation;
    /** How many presentations ago this buffer was last painted: 2 when two take turns. Default
     * (0): its contents are unknown, so all of it is written. After a paint it counts as 1. */
    int32_t age;
    /** The window's size in points, for mapping pointers. Default: `size`. */
    dip_size window_size;
    /** For a display panel that can only update aligned rectangles. Each edge of dip_paint_info's
     * rectangles is a multiple of this, or an edge of the buffer. Setting the width to the buffer's
     * gives whole rows. Default 1x1. */
    dip_size alignment;
    DIP_RESERVED(4);
} dip_pixel_buffer;

typedef enum dip_cursor {
    DIP_CURSOR_ARROW = 0,
    DIP_CURSOR_HIDDEN = 1,
    DIP_CURSOR_HAND = 2,
    DIP_CURSOR_TEXT = 3,
    DIP_CURSOR_CROSSHAIR = 4,
    DIP_CURSOR_MOVE = 5,
    DIP_CURSOR_WAIT = 6,
    DIP_CURSOR_RESIZE_HORIZONTAL = 7,
    DIP_CURSOR_RESIZE_VERTICAL = 8,
    DIP_CURSOR_RESIZE_FALLING = 9, /**< From the top left to the bottom right. */
    DIP_CURSOR_RESIZE_RISING = 10, /**< From the bottom left to the top right. */
    DIP_CURSOR_FORBIDDEN = 11
} dip_cursor;

/** Opens a resizable window of dip_config::window and starts the backend in it. `title` may be
 * NULL. If it fails, here and in every other function that sets a host, the old host stays with its
 * last picture (gl.h has the exception).
 * @fails ARGUMENT, MEMORY, LIMIT, STATE, UNSUPPORTED, BACKEND.
 * @ownership The window is the renderer's. @thread The main one, which is then the renderer's. */
DIP_API dip_result dip_open_window(dip_renderer *renderer, const char *title);

/** Paints into an unseen destination of dip_config::window, on either backend. It needs no display.
 * Get the picture with dip_read_pixels() or dip_save_screenshot().
 * @fails ARGUMENT, MEMORY, LIMIT, STATE, UNSUPPORTED, BACKEND. @ownership Unchanged.
 * @thread The renderer's, which for the gpu backend is the main one. */
DIP_API dip_result dip_open_headless(dip_renderer *renderer);

/** Paints into the caller's memory, on the bitmap backend. It writes only the parts that changed.
 * Call it again, at no cost, to resize or swap buffers.
 * @fails ARGUMENT, MEMORY, LIMIT, STATE, UNSUPPORTED, BACKEND.
 * @ownership Keeps `pixels` until the next host or buffer. @thread The renderer's. */
DIP_API dip_result dip_use_pixels(dip_renderer *renderer, const dip_pixel_buffer *buffer);

/** Lets go of the host, closing a window that the library opened. The scene is kept.
 * @fails ARGUMENT, STATE. @ownership Gives back what the host kept. @thread The renderer's. */
DIP_API dip_result dip_close_host(dip_renderer *renderer);

/** @name Window settings
 * With a host that has no window these functions succeed and do nothing, so that a program runs
 * unchanged.
 * @{ */

/** Sets the window's title. In the threaded loop it has at most 1,023 bytes.
 * @fails ARGUMENT, MEMORY, LIMIT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_title(dip_renderer *renderer, const char *title);

/** Makes the window fill the screen, or brings it back.
 * @fails ARGUMENT, MEMORY, BACKEND. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_fullscreen(dip_renderer *renderer, bool fullscreen);

/** Returns whether the window fills the screen now. The user can end that too, as with Escape in a
 * browser, so toggle from this and not from a flag of your own. In a browser it changes only once
 * the browser has acted on dip_set_fullscreen(). With no window it is false.
 * @fails Nothing. @ownership Unchanged. @thread The renderer's. */
DIP_API bool dip_is_fullscreen(const dip_renderer *renderer);

/** Sets the mouse cursor that shows over the window.
 * @fails ARGUMENT, MEMORY, BACKEND. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_cursor(dip_renderer *renderer, dip_cursor cursor);

/** @} */

DIP_END_DECLS
#endif
