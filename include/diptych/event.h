/** @file
 * Input and window events, the same on every host.
 */
#ifndef DIPTYCH_EVENT_H
#define DIPTYCH_EVENT_H

#include "base.h"

DIP_BEGIN_DECLS

typedef enum dip_event_type {
    DIP_EVENT_OTHER = 0, /**< The event has no portable form; only `native` tells what it is. */
    DIP_EVENT_QUIT = 1,
    DIP_EVENT_KEY_DOWN = 2,
    DIP_EVENT_KEY_UP = 3,
    DIP_EVENT_TEXT = 4,
    DIP_EVENT_POINTER_DOWN = 5,
    DIP_EVENT_POINTER_UP = 6,
    DIP_EVENT_POINTER_MOVE = 7,
    DIP_EVENT_WHEEL = 8,
    DIP_EVENT_FOCUS = 9,
    DIP_EVENT_RESIZE = 10 /**< The destination was resized. The logical size stays. */
} dip_event_type;

/** A key that types something is its unshifted Unicode character: 'a', '1', ' '. These are the
 * others. */
enum dip_key {
    DIP_KEY_UNKNOWN = 0,
    DIP_KEY_BACKSPACE = 8,
    DIP_KEY_TAB = 9,
    DIP_KEY_ENTER = 13,
    DIP_KEY_ESCAPE = 27,
    DIP_KEY_DELETE = 127,
    DIP_KEY_LEFT = 0x110000,
    DIP_KEY_RIGHT = 0x110001,
    DIP_KEY_UP = 0x110002,
    DIP_KEY_DOWN = 0x110003,
    DIP_KEY_HOME = 0x110004,
    DIP_KEY_END = 0x110005,
    DIP_KEY_PAGE_UP = 0x110006,
    DIP_KEY_PAGE_DOWN = 0x110007,
    DIP_KEY_INSERT = 0x110008,
    DIP_KEY_SHIFT = 0x110009,
    DIP_KEY_CONTROL = 0x11000a,
    DIP_KEY_ALT = 0x11000b,
    DIP_KEY_SUPER = 0x11000c,
    DIP_KEY_F1 = 0x110101 /**< F2 to F24 follow F1: write DIP_KEY_F(11) for F11. */
};

#define DIP_KEY_F(number) (DIP_KEY_F1 - 1 + (number))

enum dip_modifier {
    DIP_MODIFIER_SHIFT = 1,
    DIP_MODIFIER_CONTROL = 2,
    DIP_MODIFIER_ALT = 4,
    DIP_MODIFIER_SUPER = 8
};

/** Pointer buttons. A finger counts as the left button. */
enum dip_button {
    DIP_BUTTON_LEFT = 1,
    DIP_BUTTON_MIDDLE = 2,
    DIP_BUTTON_RIGHT = 4,
    DIP_BUTTON_BACK = 8,
    DIP_BUTTON_FORWARD = 16
};

/** One event. Fields that do not belong to its type are zero. */
typedef struct dip_event {
    dip_event_type type;
    uint32_t modifiers; /**< Keys, pointers and the wheel: any of dip_modifier. */

    int32_t key;      /**< A character or a dip_key, by the user's layout. */
    int32_t scancode; /**< The key's place, whatever the layout, as a USB HID usage. */
    bool repeat;

    char text[32]; /**< The typed text: UTF-8, ended by a zero. */

    dip_point position;        /**< Pointers and the wheel: logical pixels, unclamped. */
    dip_point window_position; /**< The same position in window points. */
    bool inside;               /**< The pointer is on the picture, not on a margin. */
    bool touch;                /**< The pointer is a finger, not the mouse. */
    int64_t touch_id;          /**< Stays the same for as long as that finger is down. */
    uint32_t button;           /**< The dip_button that went down or up. */
    uint32_t buttons;          /**< Pointer moves: all the buttons that are held. */
    dip_vec2 wheel;            /**< In notches; positive is to the right and away from the user. */

    bool focused;
    dip_size size; /**< The destination's new size, in pixels. */

    const void *native; /**< The host's own event: see dip_sdl_event(). */
    DIP_RESERVED(6);
} dip_event;

/** Takes the next event of the renderer's window, and returns false if there is none.
 * @fails ARGUMENT. @ownership `native` is lent until the next call. @thread The renderer's. */
DIP_API bool dip_poll_event(dip_renderer *renderer, dip_event *event);

DIP_END_DECLS
#endif
