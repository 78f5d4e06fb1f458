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
    DIP_EVENT_RESIZE = 10,        /**< The destination was resized. */
    DIP_EVENT_POINTER_LEAVE = 11, /**< The mouse has left the window. It has no position. */
    DIP_EVENT_COMPOSITION = 12,   /**< An input method's unfinished text has changed. */
    DIP_EVENT_CLIPBOARD = 13,     /**< The answer to dip_request_clipboard(). */
    DIP_EVENT_GAMEPAD_ADDED = 14, /**< Gamepads that are there from the start get one too. */
    DIP_EVENT_GAMEPAD_REMOVED = 15,
    DIP_EVENT_GAMEPAD_DOWN = 16,
    DIP_EVENT_GAMEPAD_UP = 17,
    DIP_EVENT_GAMEPAD_AXIS = 18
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

/** The most gamepads at once. A further one is added when another has been removed. */
#define DIP_MAX_GAMEPADS 8

/** A gamepad's buttons, named by their places. Each is a bit that no dip_button has. */
enum dip_gamepad_button {
    DIP_GAMEPAD_SOUTH = 0x100, /**< A on an Xbox gamepad, the cross on a PlayStation's. */
    DIP_GAMEPAD_EAST = 0x200,
    DIP_GAMEPAD_WEST = 0x400,
    DIP_GAMEPAD_NORTH = 0x800,
    DIP_GAMEPAD_BACK = 0x1000,  /**< The left one of the buttons in the middle. */
    DIP_GAMEPAD_GUIDE = 0x2000, /**< The maker's logo. The system may keep it for itself. */
    DIP_GAMEPAD_START = 0x4000,
    DIP_GAMEPAD_LEFT_STICK = 0x8000, /**< The stick, pressed in. */
    DIP_GAMEPAD_RIGHT_STICK = 0x10000,
    DIP_GAMEPAD_LEFT_SHOULDER = 0x20000,
    DIP_GAMEPAD_RIGHT_SHOULDER = 0x40000,
    DIP_GAMEPAD_DPAD_UP = 0x80000,
    DIP_GAMEPAD_DPAD_DOWN = 0x100000,
    DIP_GAMEPAD_DPAD_LEFT = 0x200000,
    DIP_GAMEPAD_DPAD_RIGHT = 0x400000
};

/** A gamepad's axes. A stick goes from -1 to 1, rightwards and downwards, and has no dead zone. A
 * trigger goes from 0 to 1. */
enum dip_gamepad_axis {
    DIP_AXIS_LEFT_X = 0,
    DIP_AXIS_LEFT_Y = 1,
    DIP_AXIS_RIGHT_X = 2,
    DIP_AXIS_RIGHT_Y = 3,
    DIP_AXIS_LEFT_TRIGGER = 4,
    DIP_AXIS_RIGHT_TRIGGER = 5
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
    uint32_t button;           /**< The dip_button or dip_gamepad_button that went down or up. */
    uint32_t buttons;          /**< Pointer moves: all the buttons that are held. */
    dip_vec2 wheel;            /**< In notches; positive is to the right and away from the user. */

    bool focused;
    dip_size size; /**< The destination's new size, in pixels. */

    const void *native; /**< The host's own event: see dip_sdl_event(). */

    int32_t gamepad; /**< Its slot, below DIP_MAX_GAMEPADS, which it keeps until it is removed. */
    int32_t axis;    /**< The dip_gamepad_axis that moved. */
    float value;     /**< Where that axis is now. */

    int32_t caret; /**< The input method's caret in a composition's `string`, in bytes. */
    /** UTF-8 of any length: the clipboard's text, a composition, or an added gamepad's name. It
     * lasts until the next event is taken, so copy it before the callback returns. */
    const char *string;
    DIP_RESERVED(3);
} dip_event;

/** Takes the next event of the renderer's window, and returns false if there is none.
 * @fails ARGUMENT. @ownership `native` and `string` are lent until the next call.
 * @thread The renderer's. */
DIP_API bool dip_poll_event(dip_renderer *renderer, dip_event *event);

/** Says that the user is typing at `caret`, a box in logical pixels. An input method then
 * sends DIP_EVENT_COMPOSITION and puts its candidates beside the caret, and a phone shows its
 * keyboard. The call is cheap, so it may be repeated in every frame.
 *
 * NULL turns text input off: no DIP_EVENT_TEXT comes, and no input method takes keys away. A
 * program that has never called this gets DIP_EVENT_TEXT, but no composition.
 * @fails ARGUMENT. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_set_text_input(dip_renderer *renderer, const dip_box *caret);

/** Puts UTF-8 text on the system's clipboard. With a host that has no window, the clipboard is the
 * renderer's own.
 * @fails ARGUMENT, MEMORY, BACKEND. @ownership Copies `text`. @thread The renderer's. */
DIP_API dip_result dip_set_clipboard(dip_renderer *renderer, const char *text);

/** Asks for the clipboard's text. Each call is answered by one DIP_EVENT_CLIPBOARD, whose `string`
 * is empty if there is no text or it may not be read. A browser asks its user for permission,
 * unless the call follows the key event of a paste shortcut such as Ctrl+V.
 * @fails ARGUMENT, MEMORY. @ownership Unchanged. @thread The renderer's. */
DIP_API dip_result dip_request_clipboard(dip_renderer *renderer);

DIP_END_DECLS
#endif
