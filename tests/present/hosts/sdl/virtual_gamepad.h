/* Gamepads that a test plugs in, through SDL's virtual joysticks. */
#ifndef DIP_TESTS_PRESENT_HOSTS_SDL_VIRTUAL_GAMEPAD_H
#define DIP_TESTS_PRESENT_HOSTS_SDL_VIRTUAL_GAMEPAD_H

#include <SDL.h>

#define VIRTUAL_GAMEPAD_NAME "Virtual Controller"

/* The joystick's buttons and axes have the numbers of SDL's game controllers. */
SDL_Joystick *virtual_gamepad_attach(void);
void virtual_gamepad_detach(SDL_Joystick *joystick);

#endif
