/* Opens SDL's game controllers, and gives their readings to the window's gamepads. */
#include "present/hosts/sdl/controllers.h"

#include "core/base/error.h"
#include "present/hosts/sdl/window.h"

#include <assert.h>

static_assert(SDL_CONTROLLER_BUTTON_A == 0 &&
                  DIP_GAMEPAD_SOUTH << SDL_CONTROLLER_BUTTON_DPAD_RIGHT == DIP_GAMEPAD_DPAD_RIGHT &&
                  (int)SDL_CONTROLLER_AXIS_TRIGGERRIGHT == (int)DIP_AXIS_RIGHT_TRIGGER,
              "buttons and axes are in SDL's order");

/* Returns zero for a button that only some gamepads have. */
static uint32_t portable_button(int button)
{
    return button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT ? (uint32_t)DIP_GAMEPAD_SOUTH << button : 0;
}

static float portable_value(Sint16 value)
{
    return (float)value / (value < 0 ? -(float)SDL_JOYSTICK_AXIS_MIN : SDL_JOYSTICK_AXIS_MAX);
}

static bool is_heard(SDL_Window *window)
{
    return SDL_GetKeyboardFocus() == window ||
           SDL_GetHintBoolean(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, SDL_FALSE);
}

void dip_sdl_open_controllers(Controllers *self, dip_renderer *renderer)
{
    /* By default SDL names a Nintendo gamepad's buttons by their letters, and not their places. */
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER))
        SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_DEFAULT);
    *self = (Controllers){.gamepads = {.renderer = renderer, .native = dip_sdl_blank_event()},
                          .is_started = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0};
    if (!self->is_started)
        dip_log(renderer, DIP_LOG_WARNING, "gamepads will not work: %s", SDL_GetError());
}

static void close_controller(Controllers *self, int32_t slot)
{
    dip_gamepad_remove(&self->gamepads, slot);
    SDL_GameControllerClose(self->handles[slot]);
    self->handles[slot] = NULL;
    self->joystick_count = -1;
}

void dip_sdl_close_controllers(Controllers *self)
{
    for (int32_t slot = 0; slot < DIP_MAX_GAMEPADS; slot++) {
        if (self->handles[slot])
            close_controller(self, slot);
    }
    if (self->is_started)
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void open_new_controllers(Controllers *self)
{
    int count = SDL_NumJoysticks();
    if (count == self->joystick_count)
        return;
    self->joystick_count = count;
    for (int index = 0; index < count; index++) {
        SDL_JoystickID device = SDL_JoystickGetDeviceInstanceID(index);
        if (dip_gamepad_find(&self->gamepads, device) >= 0 || !SDL_IsGameController(index))
            continue;
        SDL_GameController *handle = SDL_GameControllerOpen(index);
        if (!handle)
            continue;
        const char *name = SDL_GameControllerName(handle);
        int32_t slot = dip_gamepad_add(&self->gamepads, device, name ? name : "");
        if (slot >= 0)
            self->handles[slot] = handle;
        else
            SDL_GameControllerClose(handle);
    }
}

static void follow_devices(Controllers *self)
{
    for (int32_t slot = 0; slot < DIP_MAX_GAMEPADS; slot++) {
        if (self->handles[slot] && !SDL_GameControllerGetAttached(self->handles[slot]))
            close_controller(self, slot);
    }
    if (self->is_started)
        open_new_controllers(self);
}

static GamepadState read_controller(SDL_GameController *handle)
{
    GamepadState reading = {0};
    for (int button = 0; portable_button(button); button++) {
        if (SDL_GameControllerGetButton(handle, (SDL_GameControllerButton)button))
            reading.buttons |= portable_button(button);
    }
    for (int axis = 0; axis < GAMEPAD_AXIS_COUNT; axis++)
        reading.axes[axis] =
            portable_value(SDL_GameControllerGetAxis(handle, (SDL_GameControllerAxis)axis));
    return reading;
}

void dip_sdl_read_controllers(Controllers *self, SDL_Window *window)
{
    follow_devices(self);
    for (int32_t slot = 0; slot < DIP_MAX_GAMEPADS; slot++) {
        if (self->handles[slot])
            dip_gamepad_update(&self->gamepads, slot, read_controller(self->handles[slot]),
                               is_heard(window));
    }
}

static void track_control(Controllers *self, const SDL_Event *native, SDL_Window *window)
{
    bool is_axis = native->type == SDL_CONTROLLERAXISMOTION;
    int32_t slot =
        dip_gamepad_find(&self->gamepads, is_axis ? native->caxis.which : native->cbutton.which);
    if (slot < 0)
        return;
    GamepadState reading = self->gamepads.slots[slot].reading;
    if (native->type == SDL_CONTROLLERBUTTONDOWN)
        reading.buttons |= portable_button(native->cbutton.button);
    else if (native->type == SDL_CONTROLLERBUTTONUP)
        reading.buttons &= ~portable_button(native->cbutton.button);
    else if (native->caxis.axis < GAMEPAD_AXIS_COUNT)
        reading.axes[native->caxis.axis] = portable_value(native->caxis.value);
    dip_gamepad_update(&self->gamepads, slot, reading, is_heard(window));
}

static void follow_focus(Controllers *self, SDL_Window *window)
{
    for (int32_t slot = 0; slot < DIP_MAX_GAMEPADS; slot++) {
        if (self->handles[slot])
            dip_gamepad_update(&self->gamepads, slot, self->gamepads.slots[slot].reading,
                               is_heard(window));
    }
}

void dip_sdl_track_controllers(Controllers *self, const SDL_Event *native, SDL_Window *window)
{
    switch (native->type) {
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
    case SDL_CONTROLLERAXISMOTION:
        track_control(self, native, window);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        self->joystick_count = -1;
        follow_devices(self);
        break;
    case SDL_WINDOWEVENT: /* The first of these announces the gamepads that were already there. */
        follow_devices(self);
        follow_focus(self, window);
        break;
    default:
        break;
    }
}
