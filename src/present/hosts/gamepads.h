/* Turns a host's readings of its gamepads into events. It gives each gamepad a slot, and sees to it
 * that nothing stays held on one that is removed or that the program may no longer hear. */
#ifndef DIP_PRESENT_HOSTS_GAMEPADS_H
#define DIP_PRESENT_HOSTS_GAMEPADS_H

#include <diptych/event.h>

enum {
    GAMEPAD_AXIS_COUNT = DIP_AXIS_RIGHT_TRIGGER + 1
};

typedef struct GamepadState {
    uint32_t buttons; /* A mask of dip_gamepad_button. */
    float axes[GAMEPAD_AXIS_COUNT];
} GamepadState;

typedef struct Gamepad {
    bool is_connected;
    int32_t device;       /* The host's own number for it. */
    GamepadState reading; /* The state that it was last seen in. */
    GamepadState told;    /* The state that the program's events add up to. */
} Gamepad;

/* Zeroed, it has only free slots. */
typedef struct Gamepads {
    dip_renderer *renderer;
    const void *native; /* The `native` of each event. */
    Gamepad slots[DIP_MAX_GAMEPADS];
} Gamepads;

/* These two return a slot, or -1 if the device has none or none is free. */
int32_t dip_gamepad_find(const Gamepads *gamepads, int32_t device);
int32_t dip_gamepad_add(Gamepads *gamepads, int32_t device, const char *name);

/* A gamepad that is not `heard` counts as at rest. A button that is down when it is heard again
 * counts from its next press. */
void dip_gamepad_update(Gamepads *gamepads, int32_t slot, GamepadState reading, bool heard);

/* Does nothing if the slot is free. */
void dip_gamepad_remove(Gamepads *gamepads, int32_t slot);

#endif
