/* Attaches and detaches virtual joysticks, from any thread. */
#include "present/hosts/sdl/virtual_gamepad.h"

#include "support/suite.h"

SDL_Joystick *virtual_gamepad_attach(void)
{
    SDL_LockJoysticks();
    SDL_Joystick *joystick = SDL_JoystickOpen(
        SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                  SDL_CONTROLLER_BUTTON_MISC1 + 1, 0));
    /* SDL3 reads virtual axes only once one has been set, and takes that reading for their rest. */
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTX, 0);
    SDL_JoystickUpdate();
    SDL_UnlockJoysticks();
    ck_assert_msg(joystick, "%s", SDL_GetError());
    return joystick;
}

void virtual_gamepad_detach(SDL_Joystick *joystick)
{
    SDL_LockJoysticks();
    SDL_JoystickID id = SDL_JoystickInstanceID(joystick);
    SDL_JoystickClose(joystick);
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == id)
            ck_assert_int_eq(SDL_JoystickDetachVirtual(index), 0);
    }
    SDL_UnlockJoysticks();
}
