/* A second client of the test's X server, which sees a window as its user would. */
#ifndef DIP_TESTS_PRESENT_HOSTS_SDL_X_SCREEN_H
#define DIP_TESTS_PRESENT_HOSTS_SDL_X_SCREEN_H

#include "present/hosts/sdl/stage.h"

#include <X11/Xlib.h>

/* Starts Xvfb on the desktop and connects to it. The two serve as a checked fixture. */
void x_screen_connect(void);
void x_screen_disconnect(void);

Display *x_display(void);

/* The renderer's window. It fails the test unless SDL's driver is x11. */
Window x_window(const dip_renderer *renderer);
/* Waits for a window to be shown, for a thread that may not ask the renderer. */
Window x_find_window(void);
XWindowAttributes x_attributes(Window window);

/* What the screen shows in the window's place. */
Shot x_shot(Window window);

/* Paints until the screen shows the stage in a window of that size. */
void x_await_picture(Stage *stage, dip_size size);

/* Draws in the window behind its owner's back, in white. */
void x_scribble(Window window, dip_rect rect);

/* Covers the window with another, and uncovers it. */
void x_expose(Window window);

/* Gives the focus to a window of this client's, as Alt+Tab would. */
void x_take_focus(void);

/* Does what a window manager's close button does. */
void x_close(Window window);

#endif
