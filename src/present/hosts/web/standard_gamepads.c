/* Reads the browser's gamepads, which have no events for their buttons and axes, by the standard
 * mapping: https://w3c.github.io/gamepad/#remapping */
#include "core/base/memory.h"
#include "present/hosts/web/input.h"

enum {
    LEFT_TRIGGER_BUTTON = 6,
    RIGHT_TRIGGER_BUTTON = 7,
    NAME_CAPACITY = 256
};

/* clang-format off */
static const uint32_t standard_buttons[] = {
    DIP_GAMEPAD_SOUTH, DIP_GAMEPAD_EAST, DIP_GAMEPAD_WEST, DIP_GAMEPAD_NORTH,
    DIP_GAMEPAD_LEFT_SHOULDER, DIP_GAMEPAD_RIGHT_SHOULDER,
    [RIGHT_TRIGGER_BUTTON + 1] = DIP_GAMEPAD_BACK, DIP_GAMEPAD_START,
    DIP_GAMEPAD_LEFT_STICK, DIP_GAMEPAD_RIGHT_STICK,
    DIP_GAMEPAD_DPAD_UP, DIP_GAMEPAD_DPAD_DOWN, DIP_GAMEPAD_DPAD_LEFT, DIP_GAMEPAD_DPAD_RIGHT,
    DIP_GAMEPAD_GUIDE,
};
/* clang-format on */

static GamepadState read_gamepad(int32_t index)
{
    GamepadState reading = {0};
    for (int32_t button = 0; button < (int32_t)COUNT_OF(standard_buttons); button++) {
        if (dip_page_gamepad_pressed(index, button))
            reading.buttons |= standard_buttons[button];
    }
    for (int32_t axis = DIP_AXIS_LEFT_X; axis <= DIP_AXIS_RIGHT_Y; axis++)
        reading.axes[axis] = dip_page_gamepad_axis(index, axis);
    reading.axes[DIP_AXIS_LEFT_TRIGGER] = dip_page_gamepad_button(index, LEFT_TRIGGER_BUTTON);
    reading.axes[DIP_AXIS_RIGHT_TRIGGER] = dip_page_gamepad_button(index, RIGHT_TRIGGER_BUTTON);
    return reading;
}

static bool is_listed(int32_t device, int32_t count)
{
    for (int32_t index = 0; index < count; index++) {
        if (dip_page_gamepad_device(index) == device)
            return true;
    }
    return false;
}

void dip_web_read_gamepads(Gamepads *gamepads, Container container)
{
    int32_t count = dip_page_read_gamepads();
    for (int32_t slot = 0; slot < DIP_MAX_GAMEPADS; slot++) {
        if (!is_listed(gamepads->slots[slot].device, count))
            dip_gamepad_remove(gamepads, slot);
    }
    for (int32_t index = 0; index < count; index++) {
        int32_t device = dip_page_gamepad_device(index);
        int32_t slot = dip_gamepad_find(gamepads, device);
        if (slot < 0) {
            char name[NAME_CAPACITY];
            dip_page_gamepad_name(index, name, sizeof name);
            slot = dip_gamepad_add(gamepads, device, name);
        }
        if (slot >= 0)
            dip_gamepad_update(gamepads, slot, read_gamepad(index),
                               dip_container_has_focus(container));
    }
}
