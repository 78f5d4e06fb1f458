/* Posts an event for each difference between a gamepad and what the program has been told of it.
 * An event that cannot be posted, for lack of memory, leaves its difference for the next reading.
 */
#include "present/hosts/gamepads.h"

#include "present/hosts/input.h"

static bool post(const Gamepads *gamepads, int32_t slot, dip_event event)
{
    event.gamepad = slot;
    event.native = gamepads->native;
    return dip_post_event(gamepads->renderer, event);
}

int32_t dip_gamepad_find(const Gamepads *gamepads, int32_t device)
{
    for (int32_t slot = 0; slot < DIP_MAX_GAMEPADS; slot++) {
        if (gamepads->slots[slot].is_connected && gamepads->slots[slot].device == device)
            return slot;
    }
    return -1;
}

int32_t dip_gamepad_add(Gamepads *gamepads, int32_t device, const char *name)
{
    int32_t slot = 0;
    while (slot < DIP_MAX_GAMEPADS && gamepads->slots[slot].is_connected)
        slot++;
    if (slot == DIP_MAX_GAMEPADS ||
        !post(gamepads, slot, (dip_event){.type = DIP_EVENT_GAMEPAD_ADDED, .string = name}))
        return -1;
    gamepads->slots[slot] = (Gamepad){.is_connected = true, .device = device};
    return slot;
}

void dip_gamepad_update(Gamepads *gamepads, int32_t slot, GamepadState reading, bool heard)
{
    Gamepad *gamepad = &gamepads->slots[slot];
    GamepadState *told = &gamepad->told;
    uint32_t held = heard ? reading.buttons & (told->buttons | ~gamepad->reading.buttons) : 0;
    gamepad->reading = reading;
    for (uint32_t button = DIP_GAMEPAD_SOUTH; button <= DIP_GAMEPAD_DPAD_RIGHT; button <<= 1) {
        dip_event_type type = held & button ? DIP_EVENT_GAMEPAD_DOWN : DIP_EVENT_GAMEPAD_UP;
        if ((held ^ told->buttons) & button &&
            post(gamepads, slot, (dip_event){.type = type, .button = button}))
            told->buttons ^= button;
    }
    for (int32_t axis = 0; axis < GAMEPAD_AXIS_COUNT; axis++) {
        float value = heard ? reading.axes[axis] : 0;
        if (value != told->axes[axis] &&
            post(gamepads, slot,
                 (dip_event){.type = DIP_EVENT_GAMEPAD_AXIS, .axis = axis, .value = value}))
            told->axes[axis] = value;
    }
}

void dip_gamepad_remove(Gamepads *gamepads, int32_t slot)
{
    if (!gamepads->slots[slot].is_connected)
        return;
    dip_gamepad_update(gamepads, slot, (GamepadState){0}, false);
    post(gamepads, slot, (dip_event){.type = DIP_EVENT_GAMEPAD_REMOVED});
    gamepads->slots[slot].is_connected = false;
}
